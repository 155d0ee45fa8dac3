package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// dropIdleTieBreakers leaves out the sort keys that break ties by a column which nothing else uses. Rows that then tie are alike
// in all that is read of them. Each such column is dropped from all orders or from none, so that the steps still agree on one.
// It returns nil if there is none.
func dropIdleTieBreakers(models Models) *ir.Rewriter {
	s, sources := newSurvey(models), map[*ir.Column]ir.Expr{}
	s.skipsIdle = true
	if s.take(); !s.hasSkipped {
		return nil
	}
	for _, rows := range s.nodes {
		if _, isGroup := rows.(*ir.Group); !isGroup {
			for _, binding := range ir.Bindings(rows) {
				sources[binding.Column] = binding.Value
			}
		}
	}
	isUsed := map[*ir.Column]bool{}
	var matters func(ir.Expr) bool
	matters = func(e ir.Expr) bool {
		column, isColumn := e.(*ir.Column)
		if !isColumn {
			return e != nil && (!isRepeatable(e) || slices.ContainsFunc(ir.Operands(e), matters))
		}
		if _, isKnown := isUsed[column]; !isKnown {
			isUsed[column] = s.isUsed(column) || s.definers[column] != 1 || matters(sources[column])
		}
		return isUsed[column]
	}
	needed := func(keys []ir.SortKey) []ir.SortKey {
		if kept := slices.DeleteFunc(slices.Clone(keys), func(key ir.SortKey) bool { return key.IfUsed && !matters(key.Value) }); len(kept) > 0 {
			return kept
		}
		return keys[:min(len(keys), 1)]
	}
	return &ir.Rewriter{
		Skip: s.isSkipped,
		Expr: func(_, e ir.Expr) ir.Expr {
			switch node := e.(type) {
			case *ir.Window:
				window := *node
				window.Order = needed(node.Order)
				return &window
			case *ir.Aggregate:
				aggregate := *node
				aggregate.Order = needed(node.Order)
				return &aggregate
			}
			return e
		},
		Relation: func(_, rows ir.Relation) ir.Relation {
			if limit, ok := rows.(*ir.Limit); ok {
				return &ir.Limit{Input: limit.Input, Order: needed(limit.Order), Count: limit.Count, Offset: limit.Offset}
			}
			return rows
		},
	}
}
