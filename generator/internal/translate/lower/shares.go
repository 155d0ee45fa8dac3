package lower

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// runOnShares makes each copy of a step see only its own rows, where one thread deals them out in turn. It reports whether it could.
func (s *step) runOnShares(flow *rules.Flow) bool {
	result := &flow.Result
	if len(s.in) != 1 || len(s.in[0].from.out) != 1 || s.in[0].from.copies() > 1 || !s.in[0].from.dealsInTurn() || s.in[0].isError ||
		!s.hasFixedCopies() || s.Runs != nil || len(result.Writes)+len(result.Assignments) > 0 || result.ResultRows != nil || result.File != nil {
		return false
	}
	var made []ir.Relation
	for _, output := range result.Outputs {
		made = append(made, output.Stream.Rows)
	}
	for _, rejection := range result.Rejections {
		made = append(made, rejection.Stream.Rows)
	}
	for _, assert := range result.Asserts {
		made = append(made, assert.Rows)
	}
	if slices.ContainsFunc(made, func(rows ir.Relation) bool { return !onlyExtends(rows, flow.Input.Rows) }) {
		return false
	}
	flow.OrderOf(flow.Input)
	dealt, position := flow.Input.Numbered("row_position")
	dealt, share := dealt.Compute("step_copy", ir.Arithmetic(ir.OpMod, position, ir.Whole(int64(s.copies()))))
	dealt = dealt.Named("dealt")
	rewriter := ir.Rewriter{
		Skip: func(rows ir.Relation) bool { return rows != flow.Input.Rows && isAdopted(rows) },
		Relation: func(old, rebuilt ir.Relation) ir.Relation {
			if old == flow.Input.Rows {
				return dealt.Rows
			}
			return rebuilt
		},
		Expr: func(_, e ir.Expr) ir.Expr {
			if window, ok := e.(*ir.Window); ok {
				own := *window
				own.Partition = slices.Concat([]ir.Expr{share}, window.Partition)
				return &own
			}
			return e
		},
	}
	onShares := func(stream ir.Stream) ir.Stream {
		return ir.Stream{Rows: rewriter.Rows(stream.Rows), Fields: stream.Fields, Order: dealt.Order, Key: dealt.Key}
	}
	for i := range result.Outputs {
		result.Outputs[i].Stream = onShares(result.Outputs[i].Stream)
	}
	for i := range result.Rejections {
		result.Rejections[i].Stream = onShares(result.Rejections[i].Stream)
	}
	for i, assert := range result.Asserts {
		own := *assert
		own.Rows = rewriter.Rows(assert.Rows)
		result.Asserts[i] = &own
	}
	return true
}

// onlyExtends reports whether rows are some of the input's with further columns, which only windows take from other rows.
func onlyExtends(rows, input ir.Relation) bool {
	for ; rows != input; rows = ir.Inputs(rows)[0] {
		switch rows.(type) {
		case *ir.Extend, *ir.Filter, *ir.Named:
			if slices.ContainsFunc(ir.Exprs(rows), ir.Contains[*ir.Subquery]) {
				return false
			}
		default:
			return false
		}
	}
	return true
}
