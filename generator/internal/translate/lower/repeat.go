package lower

import (
	"regexp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var startsByDeleting = regexp.MustCompile(`(?i)^\s*(?:delete|truncate)\b`)

// repeatInput gives a step that writes the rows of all runs, one run after another. Since Kettle writes row by row, that
// is the same as running the step once for each.
func (t *transformation) repeatInput(s *step, flow *rules.Flow) (err error) {
	if t.Runs == nil || len(s.described.Declared.Writes) == 0 || !flow.HasInput || t.keepsRunsApart(s) {
		return nil
	}
	if len(flow.Side) > 0 {
		return diag.Construct.Gapf("it runs once for each row, and writes from two inputs")
	}
	s.takesAllRuns = true
	flow.Input, err = t.Runs.All(flow.Input.Where(t.InRunsWhere))
	return err
}

// keepsRunsApart reports whether a step removes rows, or writes a table that its run has emptied. It then matters which run does what.
func (t *transformation) keepsRunsApart(s *step) bool {
	settings := s.node.Element
	return s.node.Type == "Delete" || s.node.Type == "TableOutput" && settings.Flag("truncate") ||
		s.node.Type == "ExecSQL" && startsByDeleting.MatchString(settings.Value("sql")) ||
		slices.ContainsFunc(s.described.Declared.Writes, func(name ir.TableName) bool {
			return s.tables[name] != nil && t.Runs.Owns(s.tables[name].Last)
		})
}

// repeatEffects makes the writes and asserts of one run those of all runs.
func (t *transformation) repeatEffects(s *step, flow *rules.Flow) error {
	if t.Runs == nil {
		return nil
	}
	result := &flow.Result
	for name, version := range flow.Tables {
		if !s.writes(s.tables[name]) {
			t.Runs.Read(version)
		}
	}
	if s.takesAllRuns {
		// Adopting has replaced the input if it joins several hops.
		if err := t.Runs.Accept(s.claims().Rows(flow.Input.Rows), s.handedOn(result)...); err != nil {
			return err
		}
	}
	for i, written := range result.Writes {
		all, err := t.Runs.Write(written.Version, s.takesAllRuns, t.InRunsWhere)
		if err != nil {
			return err
		}
		replaceWrite(&result.Writes[i], all)
	}
	if s.takesAllRuns {
		return nil
	}
	for i, assert := range result.Asserts {
		all, err := t.Runs.Assert(assert, t.InRunsWhere)
		if err != nil {
			return err
		}
		result.Asserts[i] = all
	}
	return nil
}

// handedOn lists the rows that a step writes, checks and sends down its hops.
func (s *step) handedOn(result *rules.Result) (rows []ir.Relation) {
	for _, written := range result.Writes {
		rows = append(rows, written.Write.Rows)
	}
	for _, assert := range result.Asserts {
		rows = append(rows, assert.Rows)
	}
	for _, h := range s.out {
		if h.rows != nil {
			rows = append(rows, h.rows.Rows)
		}
	}
	return rows
}
