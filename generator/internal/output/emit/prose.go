package emit

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
)

var (
	lineEnd    = regexp.MustCompile(`\r\n?`)
	emptyLines = regexp.MustCompile(`\n{3,}`)
	// markup matches the start of a text that Markdown would not show as it is, and blockMarkup that of a line. Lists stay lists.
	markup      = regexp.MustCompile("^(?:\\\\[[:punct:]\\n]|`|<[A-Za-z/!?]|&#?\\w+;|\\][(:]|[*~]\\S)")
	blockMarkup = regexp.MustCompile(`^(?:[#>]|[-=_*][-=_* ]*(?:\n|$))`)
	// breaksComment matches what dbt's adapters cannot store as a comment: DuckDB's own quotes, and for Trino a backslash
	// before a quote, which would end the statement in the wrong place.
	breaksComment = strings.NewReplacer("$dbt_comment_literal_block$", `$dbt\_comment_literal_block$`, `\'`, `\ '`)
)

// prose joins paragraphs into a description, which dbt reads as Jinja, shows as Markdown, and may store as a comment.
func prose(paragraphs ...string) string {
	var lines []string
	for line := range strings.Lines(lineEnd.ReplaceAllString(strings.ToValidUTF8(strings.Join(paragraphs, "\n\n"), "\uFFFD"), "\n")) {
		lines = append(lines, strings.Join(strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
	}
	text := breaksComment.Replace(escapeMarkup(emptyLines.ReplaceAllString(strings.TrimSpace(strings.Join(lines, "\n")), "\n\n")))
	if strings.HasSuffix(text, `\`) {
		text += " "
	}
	return jinja.Text(text)
}

// escapeMarkup escapes little, since the text is also read as it is.
func escapeMarkup(text string) string {
	var out strings.Builder
	previous := '\n'
	for i, r := range text {
		opensEmphasis := r == '_' && previous != '_' && !unicode.IsLetter(previous) && !unicode.IsDigit(previous)
		if opensEmphasis || previous == '\n' && blockMarkup.MatchString(text[i:]) || strings.ContainsRune("\\`<&]*~", r) && markup.MatchString(text[i:]) {
			out.WriteByte('\\')
			previous = '\\'
		} else {
			previous = r
		}
		out.WriteRune(r)
	}
	return out.String()
}
