package bind

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Change lowers an UPDATE or a DELETE. The result is nil after a gap.
func (w Writer) Change(node *syntax.Change) *ir.Write {
	alone := node.From == syntax.Source(w.Target) && w.Each == nil
	if alone && node.Set == nil && node.Where == nil {
		write := table.Write(ir.Replace, w.table().NoRows())
		write.KeepsCounter = true
		return write
	}
	w.requireWhole()
	var rows ir.Stream
	if alone {
		rows = w.changeInPlace(node)
	} else {
		rows = w.applyMatches(w.match(node, false))
	}
	if w.Err() != nil {
		return nil
	}
	write := table.Write(ir.Update, w.table().RefuseRepeatedKeys(rows, assignedNames(node.Set)))
	if write.NeedsRows = true; node.Set == nil {
		write.Effect = ir.Delete
	}
	return write
}

func (w Writer) changeInPlace(node *syntax.Change) ir.Stream {
	w.declare(node.With, place{})
	f := w.scan(w.Target)
	s, target := place{}.scope(f), f.sources[0]
	rows := ir.Stream{Rows: f.rows}
	s.rows = &rows.Rows
	condition := w.condition(node.Where, s)
	if node.Set == nil {
		return wholeRows(rows.Rows, target).Where(ir.NotTrue(condition))
	}
	if len(node.Set) > 1 && node.Where != nil || ir.Contains[*ir.Subquery](condition) {
		rows, condition = rows.Compute("is_updated", condition)
	}
	var updated []*column
	for _, a := range node.Set {
		declared, old := w.declared(a.Column.Name), target.find(a.Column.Name)
		if old == nil {
			continue
		}
		var stored *ir.Column
		value := w.Stored(w.assignedValue(a, s), declared)
		rows, stored = rows.Compute(old.name, ir.If(condition, value, old.stored))
		// In MySQL a later assignment sees an earlier one.
		if updated = append(updated, w.tableColumn(old.name, stored, declared)); w.Dialect == ir.MySQL {
			target.columns[slices.Index(target.columns, old)] = updated[len(updated)-1]
		}
	}
	rows = wholeRows(rows.Rows, target)
	for _, c := range updated {
		rows = withCells(rows, ir.Bool(true), []table.Cell{{Column: c.name, Value: c.stored}})
	}
	return rows
}

// Merge lowers a MERGE. The result is nil after a gap.
func (w Writer) Merge(node *syntax.Merge) *ir.Write {
	if w.Each != nil {
		w.Refuse("a MERGE that is run for each row")
		return nil
	}
	w.declare(node.With, place{})
	if len(node.Changes) == 0 && len(node.Inserts) == 1 {
		return w.Insert(node.Inserts[0])
	}
	w.requireWhole()
	var matches []match
	var changed []string
	for _, change := range node.Changes {
		matches, changed = append(matches, w.match(change, true)), append(changed, assignedNames(change.Set)...)
	}
	parts := []ir.Stream{w.applyMatches(matches...)}
	for _, insert := range node.Inserts {
		p := w.propose(insert)
		parts, changed = append(parts, p.rows.Named("inserted")), append(changed, p.given...)
	}
	if len(node.Inserts) > 1 && table.HasSerial(w.table().Version) {
		w.Refuse("a MERGE that numbers the rows of several INSERT clauses")
	}
	if w.Err() != nil {
		return nil
	}
	return table.Write(ir.Update, w.table().RefuseRepeatedKeys(table.Union(parts...).Named("merged"), changed))
}
