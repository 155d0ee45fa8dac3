package kettle

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// redaction stands where a secret was cut out of a longer text.
const redaction = "[redacted]"

// textKind says how freely a text may be searched. In a query, `password = 'x'` is data; in a note it is a secret.
type textKind uint8

const (
	plainText textKind = iota
	scriptText
	proseText
)

var textKinds = map[string]textKind{
	"note": proseText, "description": proseText, "extended_description": proseText, "comment": proseText,
	"script": scriptText, "jsScript_script": scriptText, "class_source": scriptText,
}

// secretPattern finds a secret in a text: the first group that matched.
type secretPattern struct {
	// hints are lower-case texts of which a match holds one. They spare most texts the search.
	hints []string
	// from is the first kind of text that is searched. A line that is a comment is prose.
	from    textKind
	pattern func() *regexp.Regexp
}

func compiledOnUse(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

const (
	secretKey   = `[\w.-]*(?:password|passwd|passphrase|pwd|secret|token|(?:api|access|secret|account)[_-]?key)\d*`
	quotedValue = `"([^"\n]*)"|'([^'\n]*)'`
	optionValue = `(?:` + quotedValue + `|(\{[^}\n]*\}|[^\s;&"']+))`
)

// keyHints leave out a bare "key", which most queries hold.
var keyHints = []string{
	"pass", "pwd", "secret", "token",
	"apikey", "api_key", "api-key", "accesskey", "access_key", "access-key", "accountkey", "account_key", "account-key",
}

var secretPatterns = []secretPattern{
	// Kettle's obfuscated passwords. "Encrypted files" is not one.
	{[]string{"encrypted "}, plainText, compiledOnUse(`\b(Encrypted (?:[0-9a-f]{16,}|[\w+/=-]*[A-Z0-9][\w+/=-]*[A-Z0-9][\w+/=-]{6,}))`)},
	// Credentials before a URL's host.
	{[]string{"://"}, plainText, compiledOnUse(`://[^\s/:@"']*:([^\s\d/$%"'][^\s"']*|[^\s/"']+)@|https?://([^\s/:?#@"']+)@`)},
	{[]string{"jdbc:oracle", "sqlplus", "sqlldr"}, plainText, compiledOnUse(`(?i)(?:jdbc:oracle:\w+:|(?:sqlplus|sqlldr)\s+(?:-\w+\s+)*(?:userid=)?)[^\s/@]+/([^\s@]+)`)},
	// Options of a URL, a connection string or a command.
	{keyHints, plainText, compiledOnUse(`(?i)(?:[?&;]|(?:^|\W)-[-D]|-param:|\b(?:host|port|dbname|user|uid)=[^\s;]+;? +)(?:` + secretKey + `|pass)=` + optionValue)},
	{[]string{"://"}, plainText, compiledOnUse(`(?i)://\S*[?&](?:key|sig|signature|auth)=([^\s&"']+)`)},
	{[]string{"pgpassword", "mysql_pwd"}, plainText, compiledOnUse(`(?:PGPASSWORD|MYSQL_PWD)=` + optionValue)},
	{[]string{"mysql", "sshpass"}, plainText, compiledOnUse(`\b(?:mysql\w*\s(?:.*?\s)?-p|sshpass\s+-p\s*)` + optionValue)},
	{[]string{"sqlcmd", "bcp "}, plainText, compiledOnUse(`\b(?:sqlcmd|bcp)\s(?:.*?\s)?-P\s*` + optionValue)},
	{[]string{"curl "}, plainText, compiledOnUse(`\bcurl\s(?:.*?\s)?(?:-u|--user)\s*["']?[^\s:]+:([^\s"']+)`)},
	{[]string{"bearer ", "authorization"}, plainText, compiledOnUse(`(?:Bearer|Authorization\W+Basic) ([\w.~+/=-]{12,})`)},
	{[]string{"private key-----"}, plainText, compiledOnUse(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----(.*?)(?:-----END|$)`)},
	// SQL that makes a login.
	{[]string{"identified"}, plainText, compiledOnUse(`(?i)\bidentified\s+(?:with\s+\w+\s+)?by\s+` + optionValue)},
	{[]string{"password"}, plainText, compiledOnUse(`(?i)(?:\b(?:(?:create|alter)\s+(?:user|role)|options)\b[^;]*?\bpassword\s+|\b(?:create|alter)\s+login\s[^;]*?\bpassword\s*=\s*N?)'([^'\s]+)'`)},
	// Assignments, JSON and XML.
	{keyHints, plainText, compiledOnUse(`(?i)"` + secretKey + `"\s*:\s*"([^"\n]*)"`)},
	{keyHints, scriptText, compiledOnUse(`(?i)(?:` + secretKey + `\s*=|[{,]\s*'?` + secretKey + `'?\s*:)\s*(?:` + quotedValue + `)`)},
	{keyHints, scriptText, compiledOnUse(`(?im)^\s*(?:export|set)\s+(?:` + secretKey + `|\w*pass)=(\S+)|^(?-i:[A-Z_]*(?:PASSWORD|PASS|PWD|SECRET|TOKEN))=(\S+)`)},
	{[]string{"getconnection"}, scriptText, compiledOnUse(`getConnection\([^,\n]+,[^,\n]+,\s*(?:` + quotedValue + `)`)},
	{[]string{"password>"}, plainText, compiledOnUse(`(?i)<\w*password>([^<+]+)</`)},
	{keyHints, proseText, compiledOnUse(`(?i)(?:` + secretKey + `|\bpass)[ \t]*[:=][ \t]*(?:` + quotedValue + `|(\S+))`)},
}

var commentLine = regexp.MustCompile(`^\s*(?://|--|#|/\*)`)

// redact cuts the secrets out of a text. It reports whether that changed more than prose.
func redact(text string, kind textKind) (redacted string, altered bool) {
	if len(text) < len("pwd=x") || !strings.ContainsAny(text, " \t\n=:>") {
		return text, false
	}
	lower, mayHoldComment := strings.ToLower(text), strings.ContainsAny(text, "/-#")
	for _, secret := range secretPatterns {
		if kind < secret.from && !mayHoldComment || !containsAny(lower, secret.hints) {
			continue
		}
		matches := secret.pattern().FindAllStringSubmatchIndex(text, -1)
		for i := len(matches) - 1; i >= 0; i-- {
			start, end := firstGroup(matches[i])
			prose := kind == proseText || commentLine.MatchString(text[strings.LastIndexByte(text[:start], '\n')+1:start])
			if (prose || kind >= secret.from) && isLiteral(text[start:end]) {
				text = text[:start] + redaction + text[end:]
				altered = altered || !prose
			}
		}
	}
	return text, altered
}

func holdsSecret(text string) bool {
	redacted, _ := redact(text, plainText)
	return redacted != text
}

func firstGroup(match []int) (start, end int) {
	for i := 2; i < len(match); i += 2 {
		if match[i] >= 0 {
			return match[i], match[i+1]
		}
	}
	return match[0], match[1]
}

// isLiteral is false for what only stands for a secret: a variable, a ? or a row of stars.
func isLiteral(value string) bool {
	return strings.ContainsFunc(variable.ReplaceAllString(value, ""), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// Redact cuts the secrets out of a text that is in no Kettle file.
func Redact(text string) string {
	redacted, _ := redact(text, plainText)
	return redacted
}
