package pipeline

import (
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// ThisModel is the name by which a dbt model reads its own table.
const ThisModel = "dbt_this"

const quotedText = `\s*(?:\w+\s*=\s*)?["']([^"']*)["']\s*`

var (
	modelMark = regexp.MustCompile(`\{\{-?\s*(config|ref|source)\s*\(`)
	anyJinja  = regexp.MustCompile(`(?s)\{\{.*?\}\}|\{%.*?%\}`)
	// A model is read as an incremental run builds it.
	jinjaRules = []struct {
		pattern *regexp.Regexp
		with    string
	}{
		{regexp.MustCompile(`(?s)\{#.*?#\}|\{\{-?\s*config\s*\(.*?\)\s*-?\}\}`), ""},
		{regexp.MustCompile(`\{\{-?\s*ref\s*\((?:` + quotedText + `,)?` + quotedText + `\)\s*-?\}\}`), "$2"},
		{regexp.MustCompile(`\{\{-?\s*source\s*\(` + quotedText + `,` + quotedText + `\)\s*-?\}\}`), "$1.$2"},
		{regexp.MustCompile(`\{\{-?\s*this\s*-?\}\}`), ThisModel},
		{regexp.MustCompile(`\{\{-?\s*var\s*\(` + quotedText + `,(?:` + quotedText + `|\s*(-?[\d.]+)\s*)\)\s*-?\}\}`), "$2$3"},
		{regexp.MustCompile(`(?s)\{%-?\s*if\s+is_incremental\(\)\s*-?%\}([^{]*)(?:\{%-?\s*else\s*-?%\}[^{]*)?\{%-?\s*endif\s*-?%\}`), "$1"},
	}
)

func isModel(text string) bool { return modelMark.MatchString(text) }

// withoutJinja gives a model's SQL. Where some Jinja is left, the error is a gap.
func withoutJinja(text string) (string, error) {
	for _, rule := range jinjaRules {
		text = rule.pattern.ReplaceAllStringFunc(text, func(match string) string {
			plain := rule.pattern.ReplaceAllString(match, rule.with)
			return plain + strings.Repeat("\n", strings.Count(match, "\n")-strings.Count(plain, "\n"))
		})
	}
	if left := anyJinja.FindString(text); left != "" {
		return text, diag.Construct.Gapf("only dbt can expand %s", strings.Join(strings.Fields(left), " "))
	}
	return text, nil
}
