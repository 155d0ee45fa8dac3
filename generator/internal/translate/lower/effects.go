package lower

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// adoptEffects validates and names all that a step does besides passing rows on.
func (s *step) adoptEffects(flow *rules.Flow) error {
	result := &flow.Result
	for i, written := range result.Writes {
		write := *written.Write
		fields := make([]ir.Field, len(write.Columns))
		for i, column := range write.Columns {
			fields[i] = ir.Field{Name: column.Name, Column: column.Value}
		}
		rows, err := s.checked(flow, written, ir.Stream{Rows: write.Rows, Fields: fields})
		if err != nil {
			return err
		}
		named, err := s.adopt(s.node.Name, rows)
		if err != nil {
			return err
		}
		if write.Batch, err = s.adoptBatch(write.Batch, named.Rows); err != nil {
			return err
		}
		if rows.Rows != write.Rows {
			write.Batch = nil // It lacks the table's check constraints.
		}
		write.Rows, write.Origin = named.Rows, s.origin
		replaceWrite(&result.Writes[i], &write)
	}
	for i, built := range result.Asserts {
		named, err := s.adopt(s.node.Name, ir.Stream{Rows: built.Rows, Fields: built.Shown})
		if err != nil {
			return err
		}
		assert := *built
		assert.Rows, assert.Shown, assert.Raiser, assert.Origin = named.Rows, named.Fields, s.claims().Value(built.Raiser), s.origin
		result.Asserts[i] = &assert
	}
	if result.ResultRows != nil {
		named, err := s.adopt(s.node.Name, *result.ResultRows)
		if err != nil {
			return err
		}
		result.ResultRows = &named
	}
	if err := s.validateValue(result.Succeeds); err != nil {
		return err
	}
	result.Succeeds = s.claims().Value(result.Succeeds)
	for i, output := range result.Outputs {
		result.Outputs[i].Stream.Rows = s.claims().Rows(output.Stream.Rows) // The step's trace shows the nodes that its hops carry.
	}
	return nil
}

// adoptBatch names the rows of a write's short form, which may be nil.
func (s *step) adoptBatch(built *ir.Batch, standsFor ir.Relation) (*ir.Batch, error) {
	if built == nil {
		return built, nil
	}
	batch, rows := *built, ir.Stream{Rows: built.Rows}
	for _, column := range built.Columns {
		rows.Fields = append(rows.Fields, ir.Field{Name: column.Name, Column: column.Value})
	}
	named, err := s.adopt(s.node.Name, rows)
	batch.Rows, batch.StandsFor = named.Rows, standsFor
	return &batch, err
}

// replaceWrite puts another write in place of one of a step's. Its version stays, since the step may have read that back.
func replaceWrite(written *rules.TableWrite, write *ir.Write) {
	written.Write = write
	if written.Version != nil {
		written.Version.Write = write
	}
}

// commit hands on a step's effects, once all of them are known to be valid.
func (t *transformation) commit(s *step, result *rules.Result) {
	for _, written := range result.Writes {
		t.write(s.tables[written.Table], written.Version)
	}
	for i, assert := range result.Asserts {
		check := s.check(assert)
		if slices.Contains(s.feedGuards, i) {
			check.Feed = s.feed
		}
		t.outcome.Checks = append(t.outcome.Checks, check)
	}
	if result.ResultRows != nil {
		t.addResultRows(s, *result.ResultRows)
	}
	t.outcome.Succeeds = result.Succeeds
}

func (t *transformation) read(s *step, table *link.Table) {
	t.Estate.Read(table)
	if !s.writes(table) {
		t.outcome.Reads = append(t.outcome.Reads, table)
	}
}

func (t *transformation) write(table *link.Table, version *ir.Version) {
	t.outcome.Writes = append(t.outcome.Writes, version)
	t.Estate.Advance(table, version)
}

func (s *step) check(assert *ir.Assert) link.Check {
	declared := s.described.Declared
	return link.Check{Assert: assert, Explicit: declared.Guards, Quiet: declared.StopsQuietly}
}

// addResultRows gathers the rows of the steps that copy some to the result, which each does when it happens to finish.
func (t *transformation) addResultRows(s *step, rows ir.Stream) {
	earlier := t.outcome.ResultRows
	t.outcome.ResultRows = &rows
	if _, hidden := rows.Rows.(*ir.Gap); earlier == nil || hidden {
		return
	}
	if _, hidden := earlier.Rows.(*ir.Gap); hidden {
		rows = *earlier
		return
	}
	both, err := interleave([]ir.Stream{*earlier, rows})
	if err == nil {
		rows, err = s.adopt("result", both)
	}
	if err != nil {
		rows = ir.Stream{Rows: &ir.Gap{Gap: s.origin.Locate(diag.AsGap(err))}}
	}
}

// keepAssignments hands on the variables that a step has set.
func (t *transformation) keepAssignments(s *step, assignments []rules.Assignment) {
	for _, assignment := range assignments {
		kept := Assignment{Assignment: assignment}
		if err := s.validateValue(assignment.Value.Expr()); err != nil {
			kept.Gap = s.origin.Locate(diag.AsGap(err))
		} else {
			kept.Value = s.claims().Template(assignment.Value)
		}
		t.outcome.Assignments = append(t.outcome.Assignments, kept)
	}
}

// hideFromJob makes a gap of whatever an untranslated step would have told its job.
func (t *transformation) hideFromJob(s *step, gap *diag.Gap) {
	declared := s.described.Declared
	for _, assignment := range slices.Concat(declared.Sets, scriptedAssignments(s.node)) {
		t.outcome.Assignments = append(t.outcome.Assignments, Assignment{Assignment: assignment, Gap: gap})
	}
	if declared.WritesResult {
		t.addResultRows(s, ir.Stream{Rows: &ir.Gap{Gap: gap}})
	}
	if declared.Decides {
		t.outcome.Succeeds = &ir.Unavailable{Type: ir.Boolean.Type(), Gap: gap}
	}
}
