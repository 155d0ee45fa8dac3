package lower

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// declareReached adds to a step's tables those that only its database's definitions lead to: the tables beneath its views,
// its sequences, and what its cascades empty.
func (t *transformation) declareReached(s *step) {
	declared := &s.described.Declared
	if s.origin.NeverRuns || len(declared.Reads)+len(declared.Writes)+len(declared.Objects) == 0 {
		return
	}
	declared.Reads, declared.Writes = slices.Clip(declared.Reads), slices.Clip(declared.Writes)
	if len(declared.Objects) > 0 {
		text, _ := s.sqlText()
		t.Estate.SequenceUses.AddSQL(text)
	}
	reads := t.declareViews(s, 0)
	for _, name := range declared.Writes {
		if name.Connection == ir.FileConnection {
			continue
		}
		table := t.tableOf(s, name)
		t.declareDefaults(s, name, table)
		if view := table.Last.Schema.View; view != nil && view.Materialized {
			t.declareBeneath(s, name, view)
		}
	}
	t.declareViews(s, reads)
	s.reached = map[ir.ObjectUse][]ir.TableName{}
	// The sequences come first, since a schema's tables include them.
	for _, isSequence := range []bool{true, false} {
		for _, use := range declared.Objects {
			if _, done := s.reached[use]; !done && isSequence == (use.Verb == ir.DrawsNumbers || use.Verb == ir.SetsSequence) {
				s.reached[use] = t.tablesReached(s, use)
				declared.Writes = including(declared.Writes, s.reached[use]...)
			}
		}
	}
}

// declareViews declares the tables beneath the views that a step reads, from its nth read on. It returns how many reads there now are.
func (t *transformation) declareViews(s *step, n int) int {
	for declared := &s.described.Declared; n < len(declared.Reads); n++ {
		if name := declared.Reads[n]; name.Connection != ir.FileConnection {
			if view := sql.ViewOf(t.tableOf(s, name).Last); view != nil && !view.Materialized {
				t.declareBeneath(s, name, view)
			}
		}
	}
	return n
}

func including(names []ir.TableName, more ...ir.TableName) []ir.TableName {
	for _, name := range more {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// tableOf finds each of a step's tables once.
func (t *transformation) tableOf(s *step, name ir.TableName) *link.Table {
	if s.tables[name] == nil {
		defined, _ := s.connections.find(name.Connection)
		s.tables[name] = t.Estate.Resolve(defined, name)
	}
	return s.tables[name]
}

func (t *transformation) declareBeneath(s *step, name ir.TableName, view *ir.View) {
	defined, _ := s.connections.find(name.Connection)
	if query, err := sql.ParseView(view, &defined.Connection, s.described.Values.Functions...); err == nil {
		s.described.Declared.Reads = including(s.described.Declared.Reads, query.Tables(&defined.Connection)...)
	}
}

// declareDefaults declares the sequences from which the columns of a written table may draw.
func (t *transformation) declareDefaults(s *step, name ir.TableName, table *link.Table) {
	defined, _ := s.connections.find(name.Connection)
	for _, column := range table.Last.Schema.Columns {
		sequence := column.Sequence
		if sequence.Connection = name.Connection; sequence.Name != "" && !table.IsLeftToPentaho() && t.Estate.Counts(defined, sequence, table) {
			t.Estate.Sequence(defined, sequence)
			s.described.Declared.Writes = including(s.described.Declared.Writes, sequence)
		}
	}
}

func (t *transformation) tablesReached(s *step, use ir.ObjectUse) []ir.TableName {
	defined, _ := s.connections.find(use.Name.Connection)
	switch use.Verb {
	case ir.EmptiesReferrers:
		return t.Estate.Referrers(defined, t.tableOf(s, use.Name), s.origin)
	case ir.DropsSchema:
		return t.Estate.InSchema(defined, use.Name.Schema, s.origin)
	case ir.SetsAnySequence:
		t.Estate.SetsAnySequence(defined)
		return nil
	case ir.SetsSequence:
		if !t.Estate.Counts(defined, use.Name, nil) {
			return nil
		}
	}
	t.Estate.Sequence(defined, use.Name)
	return []ir.TableName{use.Name}
}
