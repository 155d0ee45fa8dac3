package sourcedb

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const (
	redacted = "[redacted]"
	// unknownBody stands for the statements of a routine or a trigger. It calls what nothing defines, and so may do anything.
	unknownBody = "CALL body_not_saved();"
	// shortestToken is the length from which a word of letters and digits is a secret whatever stands near it.
	shortestToken = 16
)

var (
	// partOfType matches what stands before a member of an enum, or before the name of a sequence.
	partOfType = regexp.MustCompile(`(?i)\b(?:nextval\(|(?:enum|set) ?\((?:'(?:[^']|'')*', ?)*)$`)
	// takesKey matches the functions to which a key or a password is passed, and the usual names for a key.
	takesKey  = regexp.MustCompile(`(?i)(?:^|_)(?:(?:en|de)?crypt(?:_iv)?|hmac|salt|pepper|(?:aes|enc|cipher|sign|signing|master)_?key)$|^pgp_|^dblink`)
	oneName   = regexp.MustCompile(`^[\w.-]+$`)
	statement = regexp.MustCompile(`(?i)^\s*(?:select|insert|update|delete|merge|replace|truncate|create|alter|drop|call|with)\s`)
)

// columnWithoutSecrets cleans the definition of a column, or of a constraint. A secret becomes a call, since a text in
// its place would be taken for the column's default.
func columnWithoutSecrets(definition string, dialect ir.Dialect) string {
	cleaned, _ := sql.RewriteTexts(definition, dialect, func(text sql.Text) string {
		before, _, _ := strings.Cut(definition, text.Spelled)
		isSecretOf := func(name string) bool {
			return kettle.IsSecretConstant(name, text.Value) || takesKey.MatchString(name) && mayBePassword(text.Value)
		}
		if kettle.HoldsSecret(text.Value) || slices.ContainsFunc(text.Names, isSecretOf) && !partOfType.MatchString(before) {
			return "redacted()"
		}
		return text.Spelled
	})
	return cleaned
}

// bodyWithoutSecrets cleans a view, a routine or a trigger, and drops its comments. It cuts
// each text that shares a statement with the name of a secret, and all where the object is named for one or uses a key.
// ok is false where it cannot tell the texts from the code.
func bodyWithoutSecrets(o object, definition string, dialect ir.Dialect) (cleaned string, ok bool) {
	isAllSecret := namesSecret(o.name) || slices.ContainsFunc(sql.ObjectNames(definition, dialect), func(name sql.ObjectName) bool {
		return name.IsCall && takesKey.MatchString(name.Name)
	})
	var rewrite func(sql.Text) string
	rewrite = func(text sql.Text) string {
		value := kettle.Redact(text.Value)
		isSuspect := isAllSecret || slices.ContainsFunc(slices.Concat(text.Names, text.Others), namesSecret)
		switch {
		case statement.MatchString(text.Value):
			// The tables that it names must stay. A piece of a statement may end inside a text.
			value, _ = sql.RewriteTexts(value, dialect, rewrite)
		case isSuspect && mayBePassword(value), kettle.HoldsSecret(text.Value), len(value) >= shortestToken && kettle.IsSecretConstant("token", value):
			value = redacted
		}
		if value == text.Value {
			return text.Spelled
		}
		return literal(value, dialect)
	}
	if cleaned, ok = sql.RewriteTexts(definition, dialect, rewrite); !ok {
		return "", false
	}
	return sql.RewriteTexts(kettle.Redact(cleaned), dialect, func(text sql.Text) string { return text.Spelled })
}

func mayBePassword(text string) bool { return kettle.IsSecretConstant("password", text) }

func namesSecret(name string) bool {
	return oneName.MatchString(name) && (kettle.IsSecretName(name) || takesKey.MatchString(name))
}
