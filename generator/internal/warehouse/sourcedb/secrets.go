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
)

// columnWithoutSecrets cleans the definition of a column, or of a constraint. A secret becomes a call, since a text in
// its place would be taken for the column's default.
func columnWithoutSecrets(column, definition string, dialect ir.Dialect) string {
	cleaned, _ := sql.RewriteTexts(definition, dialect, func(text sql.Text) string {
		// The members of an enum, and the name of a sequence, belong to the column whatever that is called.
		before, _, _ := strings.Cut(definition, text.Spelled)
		isValue := !partOfType.MatchString(before)
		if kettle.HoldsSecret(text.Value) || isValue && (kettle.IsSecretConstant(column, text.Value) || isKey(text) || isComparedSecret(text)) {
			return "redacted()"
		}
		return text.Spelled
	})
	return cleaned
}

var (
	partOfType = regexp.MustCompile(`(?i)\b(?:nextval\(|(?:enum|set)\((?:'(?:[^']|'')*',)*)$`)
	// takesKey matches the functions to which a key or a password is passed, and the usual names for a key.
	takesKey = regexp.MustCompile(`(?i)crypt|^hmac$|^pgp_|^dblink|(?:^|_)(?:salt|pepper)$|(?:^|_)(?:aes|enc|cipher|sign(?:ing)?|master|secret)_?key$`)
	oneName  = regexp.MustCompile(`^[\w.-]+$`)
)

func isKey(text sql.Text) bool {
	return slices.ContainsFunc(text.Neighbours, func(name string) bool { return oneName.MatchString(name) && takesKey.MatchString(name) })
}

func isComparedSecret(text sql.Text) bool {
	return slices.ContainsFunc(text.Neighbours, func(name string) bool { return oneName.MatchString(name) && kettle.IsSecretConstant(name, text.Value) })
}

// bodyWithoutSecrets cleans a view, a routine or a trigger, and drops its comments. No row rests on its texts, so each one
// is cut that shares a statement with the name of a secret. ok is false where it cannot tell the texts from the code.
func bodyWithoutSecrets(definition string, dialect ir.Dialect) (cleaned string, ok bool) {
	var rewrite func(sql.Text) string
	rewrite = func(text sql.Text) string {
		value := kettle.Redact(text.Value)
		switch {
		case statement.MatchString(text.Value):
			// The tables that it names must stay. A piece of a statement may end inside a text.
			value, _ = sql.RewriteTexts(value, dialect, rewrite)
		case kettle.HoldsSecret(text.Value), isBesideSecret(text) && kettle.IsSecretConstant("password", text.Value):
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
	cleaned = kettle.Redact(cleaned)
	_, ok = sql.RewriteTexts(cleaned, dialect, func(text sql.Text) string { return text.Spelled })
	return cleaned, ok
}

var statement = regexp.MustCompile(`(?i)^\s*(?:select|insert|update|delete|merge|replace|truncate|create|alter|drop|call|with)\s`)

func isBesideSecret(text sql.Text) bool {
	return isKey(text) || slices.ContainsFunc(text.Neighbours, func(name string) bool { return oneName.MatchString(name) && kettle.IsSecretName(name) })
}

func literal(text string, dialect ir.Dialect) string {
	if dialect == ir.MySQL {
		text = strings.ReplaceAll(text, `\`, `\\`)
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
