package formula

import (
	"math"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

func (e *evaluation) operate(op string, left, right operand) operand {
	switch op {
	case "&":
		return textual(ir.Concat(orNull(e.asText(left), varchar), orNull(e.asText(right), varchar)))
	case "-":
		if left.class == date && right.class == date {
			return e.daysBetween(right.expr, left.expr)
		}
		fallthrough
	case "+", "*", "/", "^":
		return e.arithmetic(op, e.asTerm(left), e.asTerm(right))
	}
	if left.class == mixed {
		right.expr = e.share(right.expr)
	}
	if right.class == mixed {
		left.expr = e.share(left.expr)
	}
	return e.each(left, func(left operand) operand {
		return e.each(right, func(right operand) operand { return e.compare(ir.Op(op), left, right) })
	})
}

func (e *evaluation) arithmetic(op string, left, right operand) operand {
	switch {
	case left.class == absent || right.class == absent:
		return notAvailable()
	case op == "/":
		return e.divide(left, right)
	case op == "^":
		return e.power(left, right)
	case !ir.TypeOf(left.expr).IsExact() || !ir.TypeOf(right.expr).IsExact():
		return e.inDoubles(op, left.expr, right.expr)
	}
	result := ir.Arithmetic(ir.Op(op), left.expr, right.expr)
	if op == "*" {
		result = e.MultiplyDecimals(left.expr, right.expr)
	}
	if left.fixedPlaces && right.fixedPlaces {
		return exact(result)
	}
	return inexact(result)
}

func (e *evaluation) inDoubles(op string, a, b ir.Expr) operand {
	e.Notes.Add(inDoubles, "")
	return inexact(intrinsic.DecimalArithmetic.Call(a, b).With("operator", op))
}

// nonZero gives a divisor that is null where it would be zero, and notes the error.
func (e *evaluation) nonZero(divisor ir.Expr) ir.Expr {
	divisor = e.share(divisor)
	isZero := known(ir.OpEq, divisor, 0)
	if ir.IsBool(isZero, false) {
		return divisor
	}
	e.errorIf(isZero, "division by zero")
	return ir.NullIf(divisor, ir.Whole(0))
}

func (e *evaluation) divide(left, right operand) operand {
	a, b := left.expr, e.nonZero(right.expr)
	var quotient operand
	areWhole := ir.TypeOf(a).IsWhole() && ir.TypeOf(b).IsWhole()
	switch {
	case e.target.Kind == ir.KindBigNumber && ir.TypeOf(a).IsExact() && ir.TypeOf(b).IsExact():
		quotient = inexact(e.DivideDecimals(a, b))
	case areWhole:
		quotient = inexact(ir.Arithmetic(ir.OpDiv, a, b))
		e.maySignZero = e.maySignZero || !ir.IsBool(known(ir.OpGt, b, 0), true)
	default:
		quotient = e.inDoubles("/", a, b)
	}
	if areWhole {
		quotient.dividend, quotient.divisor = a, b
	}
	return quotient
}

func (e *evaluation) power(base, exponent operand) operand {
	result := e.share(ir.Func("power", double, ir.CastTo(orNull(base, double), double), ir.CastTo(orNull(exponent, double), double)))
	// Both engines order NaN oddly, but neither finds it between two numbers.
	e.errorIf(ir.Not(ir.Compare(ir.OpBetween, result, ir.Float(-math.MaxFloat64), ir.Float(math.MaxFloat64))), "a power is not a number")
	return inexact(result)
}

func (e *evaluation) negate(o operand) operand {
	if o.class == text || o.untyped {
		return e.refuse(diag.KettleFails.Gapf("it negates something that is not a number"))
	}
	if o = e.asNumber(o); o.class == absent {
		return o
	}
	negated := ir.Neg(o.expr)
	if literal, ok := o.expr.(*ir.Literal); ok && literal.Type.IsExact() && ir.IsBool(known(ir.OpGt, literal, 0), true) {
		negated = &ir.Literal{Type: literal.Type, Text: "-" + literal.Text}
	}
	if o.fixedPlaces {
		return exact(negated)
	}
	e.maySignZero = e.maySignZero || ir.TypeOf(negated).Base == ir.Double
	return inexact(negated)
}

func (e *evaluation) percent(o operand) operand {
	if o.class == text {
		return e.refuse(diag.KettleFails.Gapf("it takes a percentage of a text"))
	}
	return e.arithmetic("*", e.asNumber(o), inexact(ir.Exact("0.01")))
}

// compare takes numbers for numbers, and text for a number where it is one. All else is compared as text.
func (e *evaluation) compare(op ir.Op, left, right operand) operand {
	by := func(a, b operand, t ir.Type) operand { return compared(op, orNull(a, t), orNull(b, t)) }
	isNumeric := func(o operand) bool { return o.class != text && !o.untyped }
	switch {
	case left.class == right.class:
		if left.class == date && left.untyped && right.untyped && (op == ir.OpEq || op == ir.OpNe) {
			byTime, err := jdk.DatesEqual(jdk.ClassOf(e.rows.Rows, left.expr), jdk.ClassOf(e.rows.Rows, right.expr))
			if err != nil {
				return e.refuse(err)
			}
			if !byTime {
				return e.unlessMissing(left.expr, e.unlessMissing(right.expr, truth(ir.Bool(op == ir.OpNe))))
			}
		}
		return by(left, right, boolean)
	case !isNumeric(left) && !isNumeric(right):
		return by(e.asText(left), e.asText(right), varchar)
	case left.class != text && right.class != text:
		return by(e.asNumber(left), e.asNumber(right), bigint)
	case left.class == date || right.class == date:
		return by(e.asDate(left), e.asDate(right), timestamp)
	case left.class == text:
		return e.compareWithText(mirrored[op], right, left)
	}
	return e.compareWithText(op, left, right)
}

func compared(op ir.Op, a, b ir.Expr) operand {
	if ir.TypeOf(a).Base == ir.Varchar {
		a, b = value.JavaOperands(op, a, b)
	}
	return truth(ir.Compare(op, a, b))
}

var mirrored = map[ir.Op]ir.Op{ir.OpEq: ir.OpEq, ir.OpNe: ir.OpNe, ir.OpLt: ir.OpGt, ir.OpLe: ir.OpGe, ir.OpGt: ir.OpLt, ir.OpGe: ir.OpLe}

func (e *evaluation) compareWithText(op ir.Op, numeric, source operand) operand {
	numeric.expr, source.expr = e.share(numeric.expr), e.share(source.expr)
	read, isNone := e.readNumber(source.expr)
	asNumbers := truth(ir.Compare(op, orNull(e.asNumber(numeric), bigint), orNull(read, bigint)))
	switch {
	case ir.IsBool(isNone, false):
		return asNumbers
	case numeric.class == number && (op == ir.OpEq || op == ir.OpNe):
		// No number is spelled as a text that is no number.
		return e.choose(branch{isNone, e.unlessMissing(numeric.expr, truth(ir.Bool(op == ir.OpNe)))}, branch{ir.Bool(true), asNumbers})
	}
	asTexts := truth(ir.Compare(op, orNull(e.asText(numeric), varchar), source.expr))
	return e.choose(branch{isNone, asTexts}, branch{ir.Bool(true), asNumbers})
}
