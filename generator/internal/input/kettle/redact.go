package kettle

import (
	"cmp"
	"slices"
	"strings"
)

// redaction stands where a secret was cut out of a longer text.
const redaction = "[redacted]"

// textKind says how freely a text may be searched. In a query, `password = 'x'` is data; in a note it is a secret.
// Each kind is a bit, so that a pattern can list those that it is for.
type textKind uint8

const (
	// valueText is a setting or a constant. It has no comments.
	valueText textKind = 1 << iota
	// plainText is SQL, or a text that may be.
	plainText
	scriptText
	// proseText changes no row. The comments of SQL and of scripts are prose.
	proseText

	anyText = valueText | plainText | scriptText | proseText
)

// kindOfText tells by an element's name what it holds.
func kindOfText(tag string) textKind {
	switch tag {
	case "note", "description", "extended_description", "comment", "parameter_description", "logmessage", "bodymessage", "message", "content":
		return proseText
	case "script", "jsScript_script", "class_source":
		return scriptText
	}
	if strings.HasSuffix(strings.ToLower(tag), "sql") {
		return plainText
	}
	return valueText
}

// span is a part of a text.
type span struct{ start, end int }

// finding is a secret, if it stands in one of the kinds of text.
type finding struct {
	span
	kinds textKind
}

// cleaned is a text without its secrets.
type cleaned struct {
	text string
	// altered is set where more than prose has changed.
	altered bool
	// variables names those that stand where a secret would.
	variables []string
}

func clean(text string, kind textKind) cleaned {
	result := cleaned{text: text}
	if len(text) < len("pwd=x") {
		return result
	}
	kinds := kind
	if kind&(plainText|scriptText) != 0 {
		kinds |= proseText
	}
	findings := append(findByPattern(text, kinds), findByShape(text, kinds)...)
	if len(findings) == 0 {
		return result
	}
	comments := commentsOf(text, kind)
	var cuts []span
	for _, found := range findings {
		place, value := kind, text[found.start:found.end]
		if slices.ContainsFunc(comments, func(c span) bool { return c.start <= found.start && found.end <= c.end }) {
			place = proseText
		}
		if found.kinds&place == 0 {
			continue
		}
		if isLiteral(value) {
			cuts, result.altered = append(cuts, found.span), result.altered || place != proseText
		} else if name, ok := soleVariable(value); ok && place != proseText {
			result.variables = append(result.variables, name)
		}
	}
	result.text = cut(text, cuts)
	return result
}

// cut puts one redaction in place of each group of spans that overlap.
func cut(text string, spans []span) string {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	copied := 0
	for _, s := range spans {
		if s.start >= copied {
			out.WriteString(text[copied:s.start] + redaction)
		}
		copied = max(copied, s.end)
	}
	return out.String() + text[copied:]
}

// redact cuts the secrets out of a text. It reports whether that changed more than prose.
func redact(text string, kind textKind) (redacted string, altered bool) {
	result := clean(text, kind)
	return result.text, result.altered
}

// HoldsSecret reports whether a variable's value has a secret in it.
func HoldsSecret(value string) bool { return clean(value, valueText).altered }

// Redact cuts the secrets out of a text that is in no Kettle file.
func Redact(text string) string { return clean(text, plainText).text }

// RedactComment cuts the secrets out of a database's comment. That of a column which is named for a secret is left out.
func RedactComment(column, text string) string {
	if IsSecretName(column) {
		return ""
	}
	return clean(text, proseText).text
}
