package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// condition gives an expression that is true on the same rows. It may be null where the other is false.
func (f folder) condition(expr ir.Expr) ir.Expr {
	var folded ir.Expr
	switch e := expr.(type) {
	case *ir.Conversion:
		return f.condition(e.Result)
	case *ir.Operation:
		folded = f.operation(e, true)
	default:
		folded = f.operand(e)
		if orFalse, ok := call(folded, "coalesce"); ok && len(orFalse.Args) == 2 && ir.IsBool(orFalse.Args[1], false) {
			return f.condition(orFalse.Args[0])
		}
	}
	switch {
	case isAmong(f.taken, folded):
		return ir.Bool(true)
	case isAmong(f.passed, folded), ir.IsNullLiteral(folded):
		return ir.Bool(false)
	}
	return folded
}

// operation folds an operator. With asCondition, only the rows for which it is true count.
func (f folder) operation(e *ir.Operation, asCondition bool) ir.Expr {
	switch e.Op {
	case ir.OpAnd, ir.OpOr:
		return f.connective(e, asCondition)
	case ir.OpNot:
		return Negation(f.operand(e.Args[0]))
	case ir.OpIsNull, ir.OpIsNotNull:
		return f.nullTest(e.Op, f.value(e.Args[0]))
	case ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe, ir.OpSame, ir.OpDiffers:
		return f.comparison(e.Op, f.operand(e.Args[0]), f.operand(e.Args[1]), asCondition)
	case ir.OpConcat:
		return concatenation(e, mapped(e.Args, f.operand))
	case ir.OpLike:
		return &ir.Operation{Op: e.Op, Args: mapped(e.Args, f.value), Type: e.Type}
	}
	return arithmetic(&ir.Operation{Op: e.Op, Args: mapped(e.Args, f.operand), Type: e.Type})
}

// Negation is ir.Not, but does not turn round a comparison of doubles, which on Trino is false either way for NaN.
func Negation(condition ir.Expr) ir.Expr {
	isDouble := func(e ir.Expr) bool { return ir.TypeOf(e).Base == ir.Double }
	if test, ok := operation(condition, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe); ok && slices.ContainsFunc(test.Args, isDouble) {
		return &ir.Operation{Op: ir.OpNot, Args: []ir.Expr{condition}, Type: test.Type}
	}
	return ir.Not(condition)
}

func (f folder) connective(e *ir.Operation, asCondition bool) ir.Expr {
	decides := e.Op == ir.OpOr
	var parts []ir.Expr
	for _, arg := range e.Args {
		var part ir.Expr
		if asCondition {
			part = f.condition(arg)
		} else {
			part = f.operand(arg)
		}
		if ir.IsBool(part, decides) {
			return part // An engine need not evaluate the others either.
		}
		if asCondition && !decides {
			f.filtered = withValues(f.filtered, part)
		}
		if !isAmong(parts[max(len(parts)-mostRemembered, 0):], part) {
			parts = append(parts, part)
		}
	}
	if decides {
		return ir.Or(f.withoutImpliedChanges(parts)...)
	}
	if asCondition {
		parts = withoutImpliedValues(parts)
	}
	return ir.And(parts...)
}

// withoutImpliedValues drops the tests for a value without which a comparison beside them is not true either.
func withoutImpliedValues(parts []ir.Expr) []ir.Expr {
	var compared []ir.Expr
	for _, part := range parts {
		if mayRaise(part) {
			return parts
		}
		if _, isTest := operation(part, ir.OpIsNotNull); !isTest {
			compared = withValues(compared, part)
		}
	}
	return slices.DeleteFunc(parts, func(part ir.Expr) bool {
		test, ok := operation(part, ir.OpIsNotNull)
		return ok && isAmong(compared, test.Args[0])
	})
}

func (f folder) nullTest(op ir.Op, tested ir.Expr) ir.Expr {
	if f.uses(f.hasValue(tested).and(f.cannotFail(tested))) {
		return ir.Bool(op == ir.OpIsNotNull)
	}
	if f.uses(f.isAlwaysNull(tested)) {
		return ir.Bool(op == ir.OpIsNull)
	}
	if cast, ok := tested.(*ir.Cast); ok && !cast.Try && f.uses(f.alwaysCasts(cast)) {
		return f.nullTest(op, cast.Value)
	}
	return &ir.Operation{Op: op, Args: []ir.Expr{tested}, Type: ir.Boolean.Type().WithNotNull(true)}
}

func (f folder) comparison(op ir.Op, a, b ir.Expr, asCondition bool) ir.Expr {
	a, b = withoutWidening(a, b), withoutWidening(b, a)
	takesNulls := op == ir.OpSame || op == ir.OpDiffers
	bothHaveValues := f.hasValue(a).and(f.hasValue(b))
	if outcome, known := f.outcome(op, a, b); known.holds {
		if takesNulls || !asCondition || outcome {
			known = known.and(bothHaveValues)
		}
		if f.uses(known.and(f.cannotFail(a, b))) {
			return ir.Bool(outcome)
		}
	}
	switch {
	case op == ir.OpSame && asCondition && f.uses(f.hasValue(a).or(f.hasValue(b))):
		op = ir.OpEq
	case takesNulls && f.uses(bothHaveValues):
		plain := map[ir.Op]ir.Op{ir.OpSame: ir.OpEq, ir.OpDiffers: ir.OpNe}[op]
		return &ir.Operation{Op: plain, Args: []ir.Expr{a, b}, Type: ir.Boolean.Type()}
	}
	if asCondition && op != ir.OpSame && op != ir.OpDiffers {
		a = f.withoutStandIn(op, a, b)
		if op == ir.OpEq {
			b = f.withoutStandIn(op, b, a)
		}
	}
	return ir.Compare(op, a, b)
}

// withoutWidening leaves a comparison to widen a whole number by itself. A column keeps a cast to the type that it
// is declared with, since it may have landed with another.
func withoutWidening(e, other ir.Expr) ir.Expr {
	cast, ok := e.(*ir.Cast)
	if ok && cast.Type.Base == ir.BigInt && ir.TypeOf(cast.Value).Base == ir.Int && ir.TypeOf(other).IsWhole() {
		return cast.Value
	}
	return e
}

// withoutStandIn drops a coalesce or a nullif that changes only values for which a condition is not true anyway.
func (f folder) withoutStandIn(op ir.Op, e, other ir.Expr) ir.Expr {
	wrapper, ok := call(e, "coalesce", "nullif")
	if !ok || len(wrapper.Args) != 2 || !ir.TypeOf(wrapper.Args[0]).SameStorage(wrapper.Type) {
		return e
	}
	if _, isConstant := wrapper.Args[1].(*ir.Literal); !isConstant {
		return e
	}
	if outcome, known := f.outcome(op, wrapper.Args[1], other); !outcome && f.uses(known) {
		return f.withoutStandIn(op, wrapper.Args[0], other)
	}
	return e
}

// outcome gives the result of a comparison, if it is the same for all values that are not null.
func (f folder) outcome(op ir.Op, a, b ir.Expr) (bool, proof) {
	orders, known := f.possibleOrders(op, a, b)
	if !known.holds || len(orders) == 0 {
		return false, proof{}
	}
	outcome := satisfies(op, orders[0])
	return outcome, known.and(sureIf(!slices.ContainsFunc(orders, func(order int) bool { return satisfies(op, order) != outcome })))
}

// possibleOrders lists how two values may compare, as -1, 0 and 1.
func (f folder) possibleOrders(op ir.Op, a, b ir.Expr) (orders []int, known proof) {
	needsOrder := !slices.Contains([]ir.Op{ir.OpEq, ir.OpNe, ir.OpSame, ir.OpDiffers}, op)
	if left, right := f.remaining(a), f.remaining(b); left.isKnown && right.isKnown {
		for _, x := range left.values {
			for _, y := range right.values {
				order, ok := compareLiterals(x, y, needsOrder)
				if !ok {
					return nil, proof{}
				}
				orders = append(orders, order)
			}
		}
		return orders, sure
	}
	switch {
	case ir.TypeOf(a).IsWhole() && ir.TypeOf(b).IsWhole():
		x, y := f.spanOf(a), f.spanOf(b)
		for i, isPossible := range []bool{x.least < y.most, x.least <= y.most && y.least <= x.most, x.most > y.least} {
			if isPossible {
				orders = append(orders, i-1)
			}
		}
		return orders, sure
	case isText(b, ""):
		return []int{1}, f.has(a, notEmpty)
	case isText(a, ""):
		return []int{-1}, f.has(b, notEmpty)
	}
	return nil, proof{}
}

// remaining leaves out the constants for which an earlier branch was taken.
func (f folder) remaining(e ir.Expr) constants {
	found := f.constantsOf(e)
	if _, isColumn := e.(*ir.Column); isColumn {
		found.values = slices.DeleteFunc(slices.Clone(found.values), func(value *ir.Literal) bool { return isAmong(f.passed, ir.Eq(e, value)) })
	}
	return found
}
