package survey

import (
	"regexp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var (
	createsTable = regexp.MustCompile(`(?i)\bcreate\s+(?:\w+\s+){0,2}table\b`)
	dropsTable   = regexp.MustCompile(`(?i)\bdrop\s+(?:table|schema|database)\b`)
	storesRows   = regexp.MustCompile(`(?i)\b(?:insert\s|merge\s|update\s+\S+\s+set\b|load\s+data\b|as\s*\(?\s*(?:select|with)\b|select\b[^;]*\binto\b|call\s|exec\s)`)
)

// leaveOutSetups leaves out the files that only make the tables of others. Run every night, they would fail or lose the rows.
// One that drops a table to which another only appends stays, since that load would otherwise double its rows.
func leaveOutSetups(starts []*start) {
	for _, s := range starts {
		if !s.isKept() || s.runBy != "" || !s.onlyDefines() {
			continue
		}
		drops := slices.ContainsFunc(s.traces, func(trace *lower.Trace) bool { return dropsTable.MatchString(trace.Script()) })
		isUsed, isReset := len(s.writes) == 0 && slices.ContainsFunc(starts, func(other *start) bool { return other.isKept() && !other.onlyDefines() }), false
		for _, other := range starts {
			for _, table := range s.writes {
				if other.isKept() && other.root.Writes[table] && !other.onlyDefines() {
					isUsed, isReset = true, isReset || drops && other.onlyAppends(table)
				}
			}
		}
		if isUsed && !isReset {
			s.leftOut = "it only makes tables, so it is taken to have run once"
		}
	}
}

func (s *start) onlyDefines() bool {
	defines := false
	for _, trace := range s.traces {
		script := trace.Script()
		if script == "" && len(trace.Declared.Writes)+len(trace.Declared.WritesAny) > 0 || storesRows.MatchString(script) {
			return false
		}
		defines = defines || createsTable.MatchString(script)
	}
	return defines
}

// onlyAppends reports whether a start adds to a table without regard to the rows that it has.
func (s *start) onlyAppends(table *link.Table) bool {
	return !s.root.Reads[table] && !slices.ContainsFunc(s.intents(table), func(effect ir.Effect) bool { return effect != ir.Append })
}

// intents lists what a start means to do to a table, in order.
func (s *start) intents(table *link.Table) (effects []ir.Effect) {
	for _, trace := range s.traces {
		if slices.ContainsFunc(trace.Writes, func(version *ir.Version) bool { return version.Table == table.Table }) {
			effects = append(effects, trace.Intent(table.Name))
		}
	}
	return effects
}
