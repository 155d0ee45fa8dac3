package kettle

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// secretStems mark a secret wherever they stand in a name.
	secretStems = []string{
		"password", "passwd", "passphrase", "passwort", "pwd", "contrasena", "contraseña", "motdepasse", "credential",
		"secretkey", "apikey", "accesskey", "privatekey", "sessionkey", "accountkey", "sharedkey", "encryptionkey",
	}
	secretWords   = []string{"pw", "psw", "senha", "authorization"}
	secretEndings = []string{"pass", "secret", "token"}
	plainWords    = []string{"bypass", "compass", "surpass"}
	// passedThings follow "pass" where it is a verb.
	passedThings = []string{"all", "batchid", "export", "through", "arguments", "parameters", "params", "rows"}
	// aboutSecrets end a name that says where a secret is, or what it is like.
	aboutSecrets = []string{
		"field", "fieldname", "column", "table", "schema", "file", "filename", "path", "dir", "url",
		"length", "type", "count", "date", "days", "delimiter", "separator",
	}
)

// IsSecretName reports whether an element, variable, property or option of this name holds a password, token or key.
// It is not meant for the names of columns and fields, which are data.
func IsSecretName(name string) bool {
	words := splitWords(name)
	if len(words) == 0 || slices.Contains(aboutSecrets, words[len(words)-1]) {
		return false
	}
	if containsAny(strings.Join(words, ""), secretStems) {
		return true
	}
	for i, word := range words {
		if slices.Contains(plainWords, word) || word == "pass" && i+1 < len(words) && slices.Contains(passedThings, words[i+1]) {
			continue
		}
		if slices.Contains(secretWords, word) || slices.ContainsFunc(secretEndings, func(end string) bool { return strings.HasSuffix(word, end) }) {
			return true
		}
	}
	return false
}

// splitWords gives the lower-case words of a name in snake, dotted or camel case.
func splitWords(name string) []string {
	var spaced strings.Builder
	spaced.Grow(len(name) + 4)
	previous := ' '
	for _, r := range name {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	return strings.Fields(spaced.String())
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

const variablePattern = `\$\{[^}]*\}|%%[^%]*%%`

var (
	variable     = regexp.MustCompile(variablePattern)
	onlyVariable = regexp.MustCompile(`^(?:` + variablePattern + `)$`)
)

// soleVariable gives the name of the variable that is the whole of a text.
func soleVariable(text string) (string, bool) {
	if !onlyVariable.MatchString(text) {
		return "", false
	}
	return strings.Trim(text, "${}%"), true
}
