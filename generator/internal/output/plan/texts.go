package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// orderTexts is the pass that spells out Java's order of texts, where rows are put in the order that one of Kettle's steps gave them.
// Until then such a key is the plain text, so that the rules can match it with the keys of groups and joins.
func (p *planner) orderTexts() *ir.Rewriter {
	return &ir.Rewriter{
		Expr: func(_, e ir.Expr) ir.Expr {
			switch e := e.(type) {
			case *ir.Window:
				if order, changed := asJavaOrders(e.Order); changed {
					window := *e
					window.Order = order
					return &window
				}
			case *ir.Aggregate:
				if order, changed := asJavaOrders(e.Order); changed {
					aggregate := *e
					aggregate.Order = order
					return &aggregate
				}
			}
			return e
		},
		Relation: func(_, rows ir.Relation) ir.Relation {
			if limit, ok := rows.(*ir.Limit); ok {
				if order, changed := asJavaOrders(limit.Order); changed {
					return &ir.Limit{Input: limit.Input, Order: order, Count: limit.Count, Offset: limit.Offset}
				}
			}
			return rows
		},
	}
}

func asJavaOrders(keys []ir.SortKey) (order []ir.SortKey, changed bool) {
	order = slices.Clone(keys)
	for i, key := range keys {
		if key.AsJava {
			order[i].Value, order[i].AsJava, changed = value.InJavaOrder(key.Value), false, true
		}
	}
	return order, changed
}
