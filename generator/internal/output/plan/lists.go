package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// splitLists works round a fault of Trino 476. It gives wrong rows for x in (a, b) if a nullif computes a or b, even in an earlier
// CTE, and it makes that list of x = a or x = b. So no value stays on the left of two equalities with what is not a constant:
// the condition becomes x = a or b = x.
func (p *planner) splitLists() *ir.Rewriter {
	for _, rows := range ir.PostOrder(nil, p.enabledRows()...) {
		if slices.ContainsFunc(ir.Exprs(rows), hasList) {
			return &ir.Rewriter{Expr: func(_, e ir.Expr) ir.Expr { return withoutLists(e) }}
		}
	}
	return nil
}

func hasList(e ir.Expr) bool {
	return withoutLists(e) != e || slices.ContainsFunc(ir.Operands(e), hasList)
}

func withoutLists(e ir.Expr) ir.Expr {
	if condition, ok := e.(*ir.Operation); ok && (condition.Op == ir.OpOr || condition.Op == ir.OpNot || condition.Op == ir.OpIn) {
		return leftSides{}.turned(condition)
	}
	return e
}

// leftSides holds what already stands on the left of an equality in one condition.
type leftSides map[string]bool

func (taken leftSides) take(e ir.Expr) bool {
	text := ir.DumpExpr(e)
	defer func() { taken[text] = true }()
	return !taken[text]
}

func (taken leftSides) turned(e ir.Expr) ir.Expr {
	condition, ok := e.(*ir.Operation)
	if !ok {
		return e
	}
	switch condition.Op {
	case ir.OpAnd, ir.OpOr, ir.OpNot:
		args := make([]ir.Expr, len(condition.Args))
		for i, arg := range condition.Args {
			args[i] = taken.turned(arg)
		}
		if !slices.Equal(args, condition.Args) {
			return &ir.Operation{Op: condition.Op, Args: args, Type: condition.Type}
		}
	case ir.OpEq, ir.OpNe:
		return taken.equality(condition)
	case ir.OpIn:
		return taken.list(condition)
	default:
	}
	return e
}

func (taken leftSides) equality(condition *ir.Operation) ir.Expr {
	left, right := condition.Args[0], condition.Args[1]
	switch {
	case isConstant(left), isConstant(right), taken.take(left):
		return condition
	case taken.take(right):
		return ir.Compare(condition.Op, right, left)
	}
	return asRanges(condition)
}

func (taken leftSides) list(condition *ir.Operation) ir.Expr {
	sought, members := condition.Args[0], condition.Args[1:]
	computed := slices.DeleteFunc(slices.Clone(members), isConstant)
	if len(computed) == 0 || len(computed) == 1 && taken.take(sought) {
		return condition
	}
	var tests []ir.Expr
	if constants := slices.DeleteFunc(slices.Clone(members), func(e ir.Expr) bool { return !isConstant(e) }); len(constants) > 0 {
		tests = append(tests, ir.Compare(ir.OpIn, slices.Concat([]ir.Expr{sought}, constants)...))
	}
	for _, member := range computed {
		tests = append(tests, taken.turned(ir.Compare(ir.OpEq, sought, member)))
	}
	return ir.Or(tests...)
}

// isConstant reports whether an engine computes an expression once, when it plans the query.
func isConstant(e ir.Expr) bool {
	return !ir.Contains[*ir.Column](e) && !ir.Contains[*ir.Subquery](e) && !ir.Contains[*ir.Aggregate](e) && !ir.Contains[*ir.Window](e)
}
