package sqlgen

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// ranks finds the conditions of a model that compare a row number with a constant.
type ranks struct {
	columns map[*ir.Column]bool
	// copies are the columns that only stand for a constant or another column, and so may not count as sort keys.
	copies map[*ir.Column]bool
	tests  map[*ir.Operation]bool
	seen   map[*plan.Model]bool
}

func findRanks(model *plan.Model) ranks {
	r := ranks{columns: map[*ir.Column]bool{}, copies: map[*ir.Column]bool{}, tests: map[*ir.Operation]bool{}, seen: map[*plan.Model]bool{}}
	r.search(model)
	return r
}

// search also looks into the views that a model reads, since the engine optimises them with it.
func (r ranks) search(model *plan.Model) {
	r.seen[model] = true
	for _, parent := range model.Parents {
		if parent.Materialized == plan.View && !r.seen[parent] {
			r.search(parent)
		}
	}
	for _, rows := range model.Nodes {
		r.follow(rows)
		for _, e := range ir.Exprs(rows) {
			r.findTests(e)
		}
	}
}

func (r ranks) follow(rows ir.Relation) {
	define := func(column *ir.Column, value ir.Expr) {
		if r.isRank(value) {
			r.columns[column] = true
		}
	}
	switch rows := rows.(type) {
	case *ir.Extend:
		for _, binding := range rows.Bindings {
			define(binding.Column, binding.Value)
			r.copies[binding.Column] = isAtom(binding.Value) && !ir.Contains[*ir.Window](binding.Value)
		}
	case *ir.Alias:
		for i, column := range rows.Columns {
			define(column, rows.From[i])
		}
	case *ir.SetOp:
		for _, from := range rows.From {
			for i, column := range rows.Columns {
				define(column, from[i])
			}
		}
	}
}

// isRank looks through what the engine moves to the constant's side of a comparison.
func (r ranks) isRank(e ir.Expr) bool {
	switch e := e.(type) {
	case *ir.Column:
		return r.columns[e]
	case *ir.Window:
		return e.Func == "row_number" && r.isRewritten(e)
	case *ir.Cast, *ir.Conversion:
		return ir.TypeOf(e).IsNumeric() && r.isRank(ir.Operands(e)[0])
	case *ir.Operation:
		return slices.Contains([]ir.Op{ir.OpAdd, ir.OpSub, ir.OpMul}, e.Op) && r.isAmongConstants(e.Args)
	}
	return false
}

// isRewritten reports whether DuckDB may turn a window into an aggregate, which it does only for a single sort key.
func (r ranks) isRewritten(window *ir.Window) bool {
	keys := map[ir.Expr]bool{}
	for _, key := range window.Order {
		if column, ok := key.Value.(*ir.Column); ok && !slices.Contains(window.Partition, key.Value) && !r.copies[column] {
			keys[column] = true
		}
	}
	return len(window.Order) > 0 && len(keys) < 2
}

func (r ranks) isAmongConstants(operands []ir.Expr) bool {
	i := slices.IndexFunc(operands, r.isRank)
	return i >= 0 && len(operands) > 1 && !slices.ContainsFunc(slices.Delete(slices.Clone(operands), i, i+1), ir.Contains[*ir.Column])
}

func (r ranks) findTests(e ir.Expr) {
	operation, ok := e.(*ir.Operation)
	switch {
	case !ok || operation.Type.Base != ir.Boolean:
	case operation.Op == ir.OpAnd, operation.Op == ir.OpOr, operation.Op == ir.OpNot:
		for _, part := range operation.Args {
			r.findTests(part)
		}
	case r.isAmongConstants(operation.Args):
		r.tests[operation] = true
	}
}

// hidden gives an operand of a comparison as it is to be printed. It hides a row number from DuckDB 1.5, whose rewrite of
// a filter on one can drop the expressions under it.
func (r ranks) hidden(comparison *ir.Operation, operand ir.Expr) ir.Expr {
	if r.tests[comparison] && r.isRank(operand) {
		return intrinsic.Rank.Call(operand)
	}
	return operand
}
