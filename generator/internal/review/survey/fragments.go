package survey

import (
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/rules"
)

// leaveOutFragments leaves out a file that cannot run by itself, if another entry writes one of its tables, or for a job all.
// Such a file has usually been a part of that entry, and would only disable the table.
func leaveOutFragments(starts []*start) {
	givers := map[string]*start{}
	for _, s := range slices.Backward(starts) {
		if !s.isKept() || s.file.Kind != kettle.Job {
			continue
		}
		for _, parameter := range s.file.Parameters {
			givers[parameter.Name] = s
		}
		for _, trace := range s.traces {
			for _, assignment := range trace.Declared.Sets {
				givers[assignment.Name] = s
			}
		}
	}
	faults := map[*start]string{}
	for _, s := range starts {
		if s.isKept() && s.runBy == "" {
			faults[s] = s.whyNotAlone(givers)
		}
	}
	for _, s := range starts {
		isOwn := func(table *link.Table) bool {
			return !slices.ContainsFunc(starts, func(other *start) bool { return other.isKept() && faults[other] == "" && other.root.Writes[table] })
		}
		if faults[s] == "" || s.file.Kind == kettle.Job && slices.ContainsFunc(s.writes, isOwn) {
			continue
		}
		for _, other := range starts {
			shared := slices.IndexFunc(s.writes, func(table *link.Table) bool { return other.root.Writes[table] })
			if s.isKept() && faults[other] == "" && other.isKept() && shared >= 0 {
				s.leftOut = fmt.Sprintf("%s, and %s writes %s too", faults[s], other.file.ID, s.writes[shared].Name.Name)
			}
		}
	}
}

func (s *start) gives(variable string) bool {
	return s.declares(variable) || slices.ContainsFunc(s.traces, func(trace *lower.Trace) bool {
		return slices.ContainsFunc(trace.Declared.Sets, func(set rules.Assignment) bool { return set.Name == variable })
	})
}

// whyNotAlone says why a file fails when it is run by itself, or gives "". Givers holds the jobs that set each variable.
func (s *start) whyNotAlone(givers map[string]*start) string {
	for _, trace := range s.traces {
		gap := trace.Origin.Gap
		switch {
		case gap == nil || trace.Origin.NeverRuns:
		case gap.Code == diag.KettleFails && s.file.Kind == kettle.Transformation:
			return fmt.Sprintf("its step %q cannot run in Kettle", trace.Origin.Step)
		case gap.Code == diag.UnknownVariable && len(gap.Needs) > 0 && givers[gap.Needs[0]] != nil && !s.gives(gap.Needs[0]):
			return fmt.Sprintf("it needs the variable %s, which only %s sets", gap.Needs[0], givers[gap.Needs[0]].file.ID)
		}
	}
	return ""
}
