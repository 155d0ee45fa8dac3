package rules

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Variables holds the variables and parameters that a step sees, by their exact names.
type Variables map[string]ir.Template

var variableReference = regexp.MustCompile(`\$\{([^}]*)\}|%%(.*?)%%`)

// Template looks up each ${NAME} and %%NAME%% in a text, and reads codes of characters such as $[0D,0A].
func (v Variables) Template(text string) ir.Template {
	var template ir.Template
	done := 0
	for _, match := range variableReference.FindAllStringIndex(text, -1) {
		reference := text[match[0]:match[1]]
		name := reference[2 : len(reference)-1]
		if reference[0] == '%' {
			name = reference[2 : len(reference)-2]
		}
		template = append(template, ir.Segment{Text: withCharacterCodes(text[done:match[0]])})
		if value, ok := v[name]; ok {
			template = append(template, value...)
		} else {
			template = append(template, ir.Segment{Text: reference, Variable: name, Unset: true})
		}
		done = match[1]
	}
	return append(template, ir.Segment{Text: withCharacterCodes(text[done:])})
}

// Expand gives the text of a setting that must be known when generating. The error is a gap.
func (v Variables) Expand(text string) (string, error) { return v.Template(text).Resolved() }

var characterCodes = regexp.MustCompile(`\$\[[^\]]+\]`)

// withCharacterCodes reads each code as one byte of UTF-8, and one that is no number as 0, as Kettle does.
func withCharacterCodes(text string) string {
	return characterCodes.ReplaceAllStringFunc(text, func(list string) string {
		var characters []rune
		for code := range strings.SplitSeq(strings.TrimRight(list[2:len(list)-1], ","), ",") {
			n, _ := strconv.ParseInt(code, 16, 64)
			character, _ := utf8.DecodeRune([]byte{byte(n)})
			characters = append(characters, character)
		}
		return string(characters)
	})
}
