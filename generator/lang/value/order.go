package value

import (
	"math"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// firstSurrogate is the first code from which Java and SQL may order characters differently.
const firstSurrogate = 0xD800

// InJavaOrder gives an expression that SQL compares as Java's compareTo compares a value. Java orders texts by their UTF-16 units.
// It takes negative zero for less than zero, and NaN for the greatest double.
func InJavaOrder(e ir.Expr) ir.Expr {
	switch {
	case isOrderedAlike(e):
		return e
	case ir.TypeOf(e).Base == ir.Double:
		return intrinsic.NumberOrder.Call(e)
	}
	return intrinsic.TextOrder.Call(e)
}

// Identity gives an expression whose equality in SQL is that of Java's equals, which tells negative zero from zero.
func Identity(e ir.Expr) ir.Expr {
	if ir.TypeOf(e).Base != ir.Double {
		return e
	}
	return InJavaOrder(e)
}

func isOrderedAlike(e ir.Expr) bool {
	base := ir.TypeOf(e).Base
	if literal, ok := ir.AsLiteral(e); ok && base == ir.Double && !literal.Null {
		n, _ := strconv.ParseFloat(literal.Text, 64) // a double's own digits
		return n < math.Inf(1) && (n != 0 || !math.Signbit(n))
	} else if ok {
		return !strings.ContainsFunc(literal.Text, func(r rune) bool { return r >= firstSurrogate })
	}
	switch e := e.(type) {
	case *ir.Conversion:
		return isOrderedAlike(e.Result)
	case *ir.Cast:
		if ir.TypeOf(e.Value).IsExact() {
			return true
		}
	}
	return base != ir.Double && base != ir.Varchar || intrinsic.Calls(e, intrinsic.NumberOrder, intrinsic.TextOrder)
}

// JavaOperands gives the operands on which an operator of SQL compares as Java's compareTo does. Most need no change.
func JavaOperands(op ir.Op, a, b ir.Expr) (left, right ir.Expr) {
	isEquality := op == ir.OpEq || op == ir.OpNe
	if ir.TypeOf(a).Base == ir.Varchar && (isEquality || isOrderedAlike(a) || isOrderedAlike(b)) {
		return a, b
	}
	// Both engines find NaN not less than a constant, and only zero has a second sign.
	if n, ok := finiteLiteral(b); ok && isOrderedAlike(b) && (op == ir.OpLe || n != 0 && (isEquality || op == ir.OpLt)) {
		return a, b
	}
	return InJavaOrder(a), InJavaOrder(b)
}

// Extreme gives the aggregate, min or max, that picks what Kettle does, and its arguments.
func Extreme(function string, of ir.Expr) (string, []ir.Expr) {
	if key := InJavaOrder(of); key != of {
		return function + "_by", []ir.Expr{of, key}
	}
	return function, []ir.Expr{of}
}
