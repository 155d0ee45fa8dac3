package table

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Redrawn gives the rows that a write adds with a sequence's number which the table holds already. The target is the table
// before the write. The sequence is nil unless a column takes its numbers as they are, and the run has not set it.
func (t Target) Redrawn(write *ir.Write) (rows ir.Stream, sequence *ir.Table) {
	sources := map[*ir.Column]ir.Expr{}
	for _, node := range ir.PostOrder(nil, write.Rows) {
		switch node := node.(type) {
		case *ir.Extend:
			for _, binding := range node.Bindings {
				sources[binding.Column] = binding.Value
			}
		case *ir.Alias:
			for i, column := range node.Columns {
				sources[column] = node.From[i]
			}
		}
	}
	for _, written := range write.Columns {
		version := sequenceBehind(written.Value, sources)
		if column, _ := t.Version.Schema.Column(written.Name); version == nil || isSetInRun(version) || !column.Type.IsNumeric() || !written.Value.Type.IsNumeric() {
			continue
		}
		stored := t.Stored(written.Name)
		same := stored.Where(ir.Eq(stored.Fields[stored.Index(written.Name)].Column, written.Value))
		rows = ir.Stream{Rows: write.Rows, Fields: []ir.Field{{Name: written.Name, Column: written.Value}}}
		return rows.Where(&ir.Subquery{Kind: ir.Exists, Rows: same.Rows}), version.Table
	}
	return rows, nil
}

// sequenceBehind follows a value through what only stores it, to the version of the sequence that it was drawn from, or to nil.
func sequenceBehind(value ir.Expr, sources map[*ir.Column]ir.Expr) *ir.Version {
	switch e := value.(type) {
	case *ir.Column:
		return sequenceBehind(sources[e], sources)
	case *ir.Cast:
		return sequenceBehind(e.Value, sources)
	case *ir.Macro:
		if intrinsic.Calls(e, intrinsic.Store) {
			return sequenceBehind(ir.Operands(e)[0], sources)
		}
	case *ir.Operation:
		if e.Op == ir.OpAdd {
			return sequenceIn(e.Args[0])
		}
	}
	return nil
}

// sequenceIn finds the sequence whose next number a value is, as Next gives it where no stored number is its floor.
func sequenceIn(next ir.Expr) *ir.Version {
	operands := ir.Operands(next)
	if i := slices.IndexFunc(operands, func(e ir.Expr) bool { _, reads := e.(*ir.Subquery); return reads }); i >= 0 {
		if scan, ok := ir.PostOrder(nil, operands[i].(*ir.Subquery).Rows)[0].(*ir.Scan); ok && scan.Version.Schema.Sequence != nil {
			return scan.Version
		}
	}
	return nil
}
