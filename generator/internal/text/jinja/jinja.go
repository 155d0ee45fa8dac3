// Package jinja keeps users' text from being read as Jinja.
package jinja

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// String spells a text as a Jinja string. No delimiter of Jinja's stays in it, since dbt finds blocks with its own lexer.
func String(text string) string {
	quote := '\''
	if strings.ContainsRune(text, '\'') && !strings.ContainsRune(text, '"') {
		quote = '"'
	}
	var out strings.Builder
	out.WriteRune(quote)
	for i, r := range text {
		switch {
		case r == quote || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsControl(r), r == '{' && startsWithAny(text[i+1:], "{%#"), r == '}' && i > 0 && startsWithAny(text[i-1:], "}%#"):
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteRune(quote)
	return out.String()
}

func startsWithAny(text, chars string) bool { return text != "" && strings.Contains(chars, text[:1]) }

// Value spells a string, a list of strings, a whole number or a truth value.
func Value(value any) string {
	switch value := value.(type) {
	case string:
		return String(value)
	case []string:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = String(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case int:
		return strconv.Itoa(value)
	case bool:
		return strconv.FormatBool(value)
	}
	panic(fmt.Sprintf("jinja: cannot spell a %T", value))
}

var delimiters = regexp.MustCompile(`\{+[{%#]\}*|\{*[}%#]\}+`)

// Text returns template text that renders as the given text.
func Text(text string) string {
	if !strings.ContainsAny(text, "{}") {
		return text
	}
	return delimiters.ReplaceAllStringFunc(text, func(found string) string { return "{{ " + String(found) + " }}" })
}

// Comment makes a text safe for one line of a SQL comment, which dbt also reads as Jinja. Delimiters are spaced out.
func Comment(text string) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if !strings.ContainsAny(text, "{}") {
		return text
	}

	return delimiters.ReplaceAllStringFunc(text, func(found string) string { return strings.Join(strings.Split(found, ""), " ") })
}
