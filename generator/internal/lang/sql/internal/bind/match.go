package bind

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// match is the stored rows that a change finds through a join, or for the rows that it is run for.
//
// Its fields tell those rows apart: the table's key, or else all that the change reads of a row, since rows that are
// alike in that are changed alike. No row number is needed, which an engine could hand out differently at each read.
type match struct {
	rows ir.Stream
	// cells is nil for a DELETE.
	cells []table.Cell
	// marker is never null.
	marker *ir.Column
}

// match lowers a change's join. With onlyOnce, the database refuses to find a row twice.
func (w Writer) match(node *syntax.Change, onlyOnce bool) match {
	var at place
	if w.Each != nil {
		at.each = newDriver(w.Each.Rows, w.Each.Parameters)
	}
	w.declare(node.With, at)
	drawn := w.chance.values
	s := &selection{Select: &syntax.Select{From: node.From, Where: node.Where}}
	w.fromAndWhere(s, at)
	f := s.scope.from
	i := slices.IndexFunc(f.sources, func(s *source) bool { return s.node == w.Target })
	if i < 0 || mayBeMissing(node.From, w.Target) || len(s.ties) > 0 {
		w.Refuse("changing the optional side of an outer join, or a limited number of rows,")
		return match{}
	}
	target, names := f.sources[i], assignedNames(node.Set)
	if w.Each != nil && timesRead(names, target) > 0 && !isAlwaysAlike(node) {
		w.refuseDependentRuns()
	}
	w.requireOwnColumns(node.Set, s.scope, target)
	m := match{rows: ir.Stream{Rows: s.Rows}}
	if node.Set == nil {
		m.rows.Fields = identityOf(target)
	} else {
		m = w.lastUpdates(s, node, target, onlyOnce)
	}
	if w.chance.values > drawn && len(target.identity) == 0 {
		w.Refuse("a random value for the rows that a join finds in a table without a key")
	}
	if others := w.otherScans(); w.Each != nil && len(others) > 0 && (node.Set == nil || timesRead(names, others...) > 0) {
		w.refuseDependentRuns()
	}
	if i := slices.IndexFunc(m.rows.Fields, func(f ir.Field) bool { return f.Column.Type.NotNull }); i >= 0 {
		m.marker = m.rows.Fields[i].Column
	} else {
		m.rows, m.marker = m.rows.Compute("is_matched", ir.Bool(true))
	}
	m.rows = m.rows.Named("matched")
	return m
}

// isAlwaysAlike reports whether every run of an update stores the same constants, so that only the first one counts.
func isAlwaysAlike(node *syntax.Change) bool {
	return !slices.ContainsFunc(node.Set, func(a syntax.Assignment) bool {
		return syntax.Any(a.Value, func(e syntax.Expr) bool {
			switch e.(type) {
			case *syntax.Column, *syntax.Subquery:
				return true
			}
			return syntax.IsParameter(e)
		})
	})
}

func mayBeMissing(source syntax.Source, target *syntax.Table) bool {
	join, ok := source.(*syntax.Join)
	if !ok {
		return false
	}
	if slices.Contains(syntax.Tables(join.Left), target) {
		return join.Kind == ir.RightJoin || join.Kind == ir.FullJoin || mayBeMissing(join.Left, target)
	}
	return slices.Contains(syntax.Tables(join.Right), target) &&
		(join.Kind == ir.LeftJoin || join.Kind == ir.FullJoin || mayBeMissing(join.Right, target))
}

// requireOwnColumns refuses an UPDATE of MySQL in which a bare column belongs to another table than the first.
func (w Writer) requireOwnColumns(set []syntax.Assignment, s *scope, target *source) {
	for _, a := range set {
		if target.known(a.Column.Name) != nil || w.Dialect != ir.MySQL {
			continue
		}
		if found, _, gap := s.lookup(a.Column); gap != nil {
			w.Fail(gap)
		} else if found.owner != target {
			w.Refuse("assigning to %q without naming its table", a.Column.Name)
		}
	}
}

func identityOf(target *source) []ir.Field {
	var fields []ir.Field
	for _, c := range target.columns {
		if slices.Contains(target.identity, c.stored) || len(target.identity) == 0 && c.reads > 0 {
			fields = append(fields, ir.Field{Name: c.name, Column: c.stored})
		}
	}
	return fields
}

// lastUpdates keeps, for each stored row, the values that it is left with.
func (w Writer) lastUpdates(s *selection, node *syntax.Change, target *source, onlyOnce bool) match {
	// The identity is complete only once the values have been read.
	for _, a := range node.Set {
		w.assignedValue(a, s.scope.on(new(s.Rows)))
	}
	rows := ir.Stream{Rows: s.Rows, Fields: identityOf(target)}
	sameRow, keyed := ir.AsExprs(rows.Columns()), len(target.identity) > 0
	once := matchesEachOnce(s.scope.from, target)
	if !once && !isAlwaysAlike(node) && !(onlyOnce && keyed) {
		w.Notes.Add(diag.AssumedOrder, "")
	}
	switch {
	case once && keyed:
	case onlyOnce && keyed:
		var nth *ir.Column
		rows, nth = rows.Compute("match_number", ir.RowNumber(nil, sameRow...))
		rows = table.Refuse(rows, ir.Compare(ir.OpGt, nth, ir.Whole(1)), "MERGE finds a row of "+w.Target.Name+" twice")
	case w.Each == nil || !isAlwaysAlike(node):
		var order []ir.SortKey
		if !once {
			order = s.tieBreakers(*s.scope.used)
		}
		rows = firstOfEach(rows, order, slices.Concat(sameRow, s.each.partition()))
	}
	at := assigning{scope: s.scope, target: target, applies: ir.Bool(true)}
	if w.Each != nil && !w.Each.Apart {
		at.again = &repetition{within: sameRow}
	}
	rows, cells := w.assign(rows, node.Set, at)
	if w.Each != nil {
		var latest []ir.SortKey
		if runs := s.each.carried; !isAlwaysAlike(node) {
			if latest = ir.Reversed(runs.OrderKeys()); !runs.OrderIsSure() {
				w.Notes.Add(diag.AssumedOrder, "")
			}
		}
		rows = firstOfEach(rows, latest, sameRow)
	}
	return match{rows: rows, cells: cells}
}

// matchesEachOnce reports whether the joins give each row of one table at most once in a run.
func matchesEachOnce(f *from, target *source) bool {
	own := target.sequence
	defer func() { target.sequence = own }()
	target.sequence = sequence{single: true}
	return f.sequenceOf(f.rows).single
}

// applyMatches gives the table's whole rows once the matches, of which at most one finds a row, have changed them.
func (w Writer) applyMatches(matches ...match) ir.Stream {
	if w.Err() != nil {
		return ir.Stream{Rows: ir.OneRow()}
	}
	var names []string
	for _, m := range matches {
		for _, field := range m.rows.Fields {
			names = append(names, field.Name)
		}
		for _, cell := range m.cells {
			names = append(names, cell.Column)
		}
	}
	stored := w.stored(names...)
	rows := stored
	for _, m := range matches {
		extra := []*ir.Column{m.marker}
		for _, cell := range m.cells {
			extra = append(extra, cell.Value.(*ir.Column))
		}
		matched, renamed := m.rows.Optional("matched", extra...)
		var same []ir.Expr
		for i, field := range matched.Fields {
			op := ir.OpSame
			if m.rows.Fields[i].Column.Type.NotNull {
				op = ir.OpEq
			}
			same = append(same, ir.Compare(op, field.Column, columnOf(stored, field.Name)))
		}
		rows.Rows = &ir.Join{Kind: ir.LeftJoin, Left: rows.Rows, Right: matched.Rows, On: ir.And(same...)}
		if m.cells == nil {
			rows = rows.Where(ir.IsNull(renamed[m.marker]))
		}
		for _, cell := range m.cells {
			rows = withCells(rows, ir.IsNotNull(renamed[m.marker]), []table.Cell{{Column: cell.Column, Value: renamed[cell.Value.(*ir.Column)]}})
		}
	}
	return rows
}
