package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// spellHeldEqualities keeps Trino 476 from the lists that splitLists cannot see. Trino puts a column's condition in place of the
// column, so that is_a or is_b may become x in (a, b). It makes no list of x between a and a, which each such equality becomes.
func (p *planner) spellHeldEqualities() *ir.Rewriter {
	nodes, held, atRisk := ir.PostOrder(nil, p.enabledRows()...), heldConditions{}, map[ir.Expr]bool{}
	for _, rows := range nodes {
		eachDefinition(rows, func(column *ir.Column, value ir.Expr) {
			if column.Type.Base == ir.Boolean {
				held[column] = append(held[column], value)
			}
		})
	}
	for _, rows := range nodes {
		for _, e := range ir.Exprs(rows) {
			ir.Walk(e, func(e ir.Expr) { held.markListed(e, atRisk) })
		}
	}
	if len(atRisk) == 0 {
		return nil
	}
	return &ir.Rewriter{Expr: func(old, rebuilt ir.Expr) ir.Expr {
		if !atRisk[old] {
			return rebuilt
		}
		return asRanges(rebuilt.(*ir.Operation))
	}}
}

// heldConditions gives what each boolean column is computed as. That of a union has several.
type heldConditions map[*ir.Column][]ir.Expr

// markListed marks the equalities that a condition reads from columns, if its equalities stand in several places.
func (held heldConditions) markListed(e ir.Expr, atRisk map[ir.Expr]bool) {
	if condition, ok := e.(*ir.Operation); !ok || condition.Op != ir.OpOr && condition.Op != ir.OpNot {
		return
	}
	var inColumns []ir.Expr
	places, seen := map[*ir.Column]bool{}, map[*ir.Column]bool{}
	var visit func(e ir.Expr, holder *ir.Column)
	visit = func(e ir.Expr, holder *ir.Column) {
		switch e := e.(type) {
		case *ir.Column:
			if !seen[e] {
				seen[e] = true
				for _, value := range held[e] {
					visit(value, e)
				}
			}
		case *ir.Conversion:
			visit(e.Result, holder)
		case *ir.Cast:
			visit(e.Value, holder)
		case *ir.Operation:
			switch {
			case isComputedEquality(e):
				if places[holder] = true; holder != nil {
					inColumns = append(inColumns, e)
				}
			case slices.Contains([]ir.Op{ir.OpAnd, ir.OpOr, ir.OpNot, ir.OpEq, ir.OpNe}, e.Op):
				// Trino folds flag = true to the flag.
				for _, arg := range e.Args {
					visit(arg, holder)
				}
			}
		}
	}
	if visit(e, nil); len(places) > 1 {
		for _, equality := range inColumns {
			atRisk[equality] = true
		}
	}
}

func isComputedEquality(e *ir.Operation) bool {
	isComputed := func(e ir.Expr) bool { return !isConstant(e) }
	return (e.Op == ir.OpEq || e.Op == ir.OpNe || e.Op == ir.OpIn) && isComputed(e.Args[0]) && slices.ContainsFunc(e.Args[1:], isComputed)
}

// asRanges spells an equality, its opposite or a list with between.
func asRanges(condition *ir.Operation) ir.Expr {
	var ranges []ir.Expr
	for _, member := range condition.Args[1:] {
		ranges = append(ranges, ir.Compare(ir.OpBetween, condition.Args[0], member, member))
	}
	if condition.Op == ir.OpNe {
		return ir.Not(ranges[0])
	}
	return ir.Or(ranges...)
}
