package plan

import (
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// guardInexact is the pass that fails the build where a decimal which was computed in doubles is rounded to more digits than those hold.
func (p *planner) guardInexact() *ir.Rewriter {
	found := inexactDecimals{columns: columnSet{}, roundings: map[ir.Expr]int{}}
	for _, rows := range ir.PostOrder(nil, p.enabledRows()...) {
		eachDefinition(rows, func(column *ir.Column, value ir.Expr) {
			if found.is(value) {
				found.columns[column] = true
			}
		})
	}
	if len(found.roundings) == 0 {
		return nil
	}
	return &ir.Rewriter{Expr: func(old, rebuilt ir.Expr) ir.Expr {
		places, isRounding := found.roundings[old]
		if !isRounding {
			return rebuilt
		}
		number := ir.Operands(rebuilt)[0]
		held := intrinsic.SQLHeldPlaces.CallAs(ir.TypeOf(number), number).With("places", places)
		if call, ok := rebuilt.(*ir.Call); ok {
			return ir.Func(call.Func, call.Type, slices.Concat([]ir.Expr{held}, call.Args[1:])...)
		}
		return &ir.Cast{Value: held, Type: ir.TypeOf(rebuilt)}
	}}
}

type inexactDecimals struct {
	columns columnSet
	// roundings gives the places of each cast or call that rounds one.
	roundings map[ir.Expr]int
}

// is reports whether an expression is such a decimal, and notes the roundings in it.
func (found inexactDecimals) is(e ir.Expr) bool {
	switch e := e.(type) {
	case *ir.Column:
		return found.columns[e]
	case *ir.Subquery:
		return e.Kind == ir.Scalar && found.columns[e.Column]
	}
	fromInexact := false
	for _, operand := range ir.Operands(e) {
		fromInexact = found.is(operand) || fromInexact
	}
	if !fromInexact {
		return intrinsic.Calls(e, intrinsic.SQLInexact)
	}
	if places, rounds := roundedPlaces(e); rounds {
		found.roundings[e] = places
		return false
	}
	return ir.TypeOf(e).Base == ir.Decimal
}

// roundedPlaces leaves out the widest decimals of ten places or more, which stand for numbers that the database does not round.
func roundedPlaces(e ir.Expr) (int, bool) {
	const unsizedPlaces = 10
	to := ir.TypeOf(e)
	switch e := e.(type) {
	case *ir.Cast:
		return to.Scale, !e.Try && to.IsExact() && to.Scale < ir.TypeOf(e.Value).Scale && (to.Precision < ir.MaxPrecision || to.Scale < unsizedPlaces)
	case *ir.Call:
		if literal, ok := ir.AsLiteral(e.Args[len(e.Args)-1]); ok && e.Func == "round" && to.Base == ir.Decimal {
			places, err := strconv.Atoi(literal.Text)
			return places, err == nil && places < unsizedPlaces
		}
	}
	return 0, false
}
