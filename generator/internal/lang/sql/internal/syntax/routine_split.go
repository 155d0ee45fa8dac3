package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// SurvivesSplitting reports whether a script means the same once Kettle has cut it at each semicolon outside quotes and comments.
func SurvivesSplitting(script ir.Template, dialect ir.Dialect) bool {
	l := lexRoutines(script, dialect, false)
	start := 0
	for _, t := range l.tokens {
		if t.kind == text && l.source[t.start] == '$' && slices.ContainsFunc(wordsOf(t.text, dialect), func(t token) bool { return t.key == ";" }) {
			return false
		}
		if t.key != ";" && t.kind != end {
			continue
		}
		if strings.TrimSpace(l.source[start:t.start]) != "" && !isWhole(ParseProgram(l.templateBetween(start, t.start), dialect)) {
			return false
		}
		start = t.end
	}
	return true
}

func isWhole(statements []*Statement) (is bool) {
	is = true
	EachStatement(statements, func(s *Statement) { is = is && s.Err == nil })
	return is
}
