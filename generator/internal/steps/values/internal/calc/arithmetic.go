package calc

import (
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var hundred = ir.Whole(100)

var arithmetic = map[string]Function{
	Constant:     {1, ir.KindString, func(c *call) ir.Value { return c.a }},
	"COPY_FIELD": {1, ir.KindUnknown, func(c *call) ir.Value { return c.a }},
	"NVL":        {2, ir.KindUnknown, (*call).firstValue},
	"ADD":        {2, ir.KindNumber, func(c *call) ir.Value { return c.sum(c.b) }},
	"ADD3":       {3, ir.KindNumber, func(c *call) ir.Value { return c.sum(c.b, c.c) }},
	"SUBTRACT":   {2, ir.KindNumber, (*call).difference},
	"MULTIPLY":   {2, ir.KindNumber, (*call).product},
	"REMAINDER":  {2, ir.KindNumber, (*call).remainder},

	"DIVIDE": numeric(2, func(c *call) ir.Expr { return c.over(c.number(c.a), c.number(c.b)) }),
	"SQUARE": numeric(1, func(c *call) ir.Expr { return c.times(c.number(c.a), c.number(c.a)) }),
	"PERCENT_1": numeric(2, func(c *call) ir.Expr {
		return c.over(c.times(hundred, c.number(c.a)), c.number(c.b))
	}),
	"PERCENT_2": numeric(2, func(c *call) ir.Expr { return ir.Sub(c.number(c.a), c.percentage()) }),
	"PERCENT_3": numeric(2, func(c *call) ir.Expr { return ir.Add(c.number(c.a), c.percentage()) }),
	"COMBINATION_1": numeric(3, func(c *call) ir.Expr {
		return ir.Add(c.number(c.a), c.times(c.number(c.b), c.number(c.c)))
	}),
	"COMBINATION_2": numeric(2, (*call).hypotenuse),
	"SQUARE_ROOT":   numeric(1, (*call).squareRoot),
	"ABS":           {1, ir.KindInteger, inTypeOfA(func(c *call) ir.Expr { return ir.Func("abs", c.a.Type(), c.a.Expr) })},
}

func numeric(needs int, compute func(*call) ir.Expr) Function {
	return Function{needs, ir.KindNumber, inTypeOfA(compute)}
}

func inTypeOfA(compute func(*call) ir.Expr) func(*call) ir.Value {
	return func(c *call) ir.Value {
		if !value.IsNumeric(c.a.Kind) {
			return c.refuseTypeOfA()
		}
		return c.a.With(compute(c))
	}
}

// number gives an operand the type of A.
func (c *call) number(operand ir.Value) ir.Expr {
	return c.computable(operand, c.as(operand, c.a.Kind))
}

func (c *call) computable(operand ir.Value, converted ir.Expr) ir.Expr {
	switch held := operand.Type(); {
	case c.a.Kind == ir.KindNumber:
		return ir.CastTo(converted, double)
	case c.a.Kind == ir.KindInteger && (held.Base == ir.Double || held.Scale > 0):
		c.Notes.Add(value.CutToInteger, "")
	case c.a.Kind == ir.KindInteger && ir.TypeOf(converted).Base == ir.Decimal:
		return ir.CastTo(converted, bigint)
	}
	return converted
}

func (c *call) times(a, b ir.Expr) ir.Expr {
	if c.a.Kind == ir.KindBigNumber {
		return c.MultiplyDecimals(a, b)
	}
	return ir.Mul(a, b)
}

func (c *call) over(a, b ir.Expr) ir.Expr {
	if c.a.Kind == ir.KindNumber {
		c.mayNotBeFinite = c.mayNotBeFinite || !ir.IsBool(isZero(b), false)
		return ir.Arithmetic(ir.OpDiv, a, b)
	}
	c.selfRaised = append(c.selfRaised, isZero(b))
	if c.a.Kind == ir.KindInteger {
		return value.Divide(a, b)
	}
	if digits := c.Properties["KETTLE_BIGDECIMAL_DIVISION_PRECISION"]; digits != "" && digits != "0" && digits != "-1" {
		c.refuse(diag.Construct.Gapf("it divides BigNumbers to the digits of KETTLE_BIGDECIMAL_DIVISION_PRECISION"))
	}
	return c.DivideDecimals(a, b)
}

func isZero(number ir.Expr) ir.Expr {
	if literal, ok := ir.AsLiteral(number); ok {
		x, err := strconv.ParseFloat(literal.Text, 64)
		return ir.Bool(err == nil && x == 0)
	}
	return ir.Eq(number, ir.Whole(0))
}

// percentage is A * B / 100.
func (c *call) percentage() ir.Expr {
	product := c.times(c.number(c.a), c.number(c.b))
	if c.a.Kind == ir.KindBigNumber {
		return c.times(product, ir.Exact("0.01"))
	}
	return c.over(product, hundred)
}

func (c *call) sum(others ...ir.Value) ir.Value {
	if c.a.Kind == ir.KindString {
		parts := []ir.Expr{c.as(c.a, ir.KindString)}
		for _, other := range others {
			parts = append(parts, c.as(other, ir.KindString))
		}
		return value.String(ir.Concat(parts...))
	}
	total, hasText := c.a, false
	for _, other := range others {
		hasText = hasText || other.Kind == ir.KindString
		switch {
		case c.a.Kind == ir.KindBoolean && other.Kind == ir.KindBoolean:
			total.Expr = ir.If(c.reached, ir.Or(total.Expr, other.Expr), nil)
		case !value.IsNumeric(c.a.Kind):
			return c.refuseTypeOfA()
		case other.Kind == ir.KindString && len(others) == 1:
			// A + B alone takes empty text for nothing.
			addend := ir.Coalesce(c.computable(other, c.convert(other, c.a.Kind)), ir.Whole(0))
			total.Expr = ir.If(c.reached, ir.Add(c.number(total), addend), nil)
		default:
			total.Expr = ir.Add(c.number(total), c.number(other))
		}
	}
	if hasText {
		return c.mistakenForText(total)
	}
	return total
}

// mistakenForText is a number that Kettle takes for a String. It can be printed, but converts to nothing else.
func (c *call) mistakenForText(number ir.Value) ir.Value {
	if c.kind != ir.KindString {
		c.failIf(c.reached, "Calculator takes the sum of a number and a text for a String, and cannot convert it")
		return value.Null(c.kind, ir.Format{})
	}
	return value.String(c.javaText(number))
}

func (c *call) difference() ir.Value {
	switch {
	case value.IsNumeric(c.a.Kind):
		return c.a.With(ir.Sub(c.number(c.a), c.number(c.b)))
	case value.IsTemporal(c.a.Kind):
		return integer(ir.Sub(c.as(c.a, ir.KindInteger), c.as(c.b, ir.KindInteger)))
	case c.a.Kind == ir.KindString:
		return c.mistakenForText(integer(ir.Sub(c.as(c.a, ir.KindInteger), c.as(c.b, ir.KindInteger))))
	}
	return c.refuseTypeOfA()
}

func (c *call) product() ir.Value {
	switch {
	case c.a.Kind == ir.KindString && value.IsNumeric(c.b.Kind):
		return c.repeated(c.a, c.b)
	case !value.IsNumeric(c.a.Kind):
		return c.refuseTypeOfA()
	case c.b.Kind == ir.KindString:
		return c.repeated(c.b, c.a)
	}
	return c.a.With(c.times(c.number(c.a), c.number(c.b)))
}

// repeated is a text times a number. A negative number leaves the text as it is.
func (c *call) repeated(textOperand, countOperand ir.Value) ir.Value {
	text, count := c.as(textOperand, ir.KindString), c.as(countOperand, ir.KindInteger)
	length := ir.CastTo(ir.Mul(ir.Func("length", bigint, text), count), ir.Int.Type())
	isUnchanged := ir.Or(ir.Compare(ir.OpLt, count, ir.Whole(0)), ir.Eq(text, ir.Text("")))
	return value.String(ir.If(c.reached, ir.If(isUnchanged, text, ir.Func("rpad", varchar, text, length, text)), nil))
}

// remainder alone computes in the line's type.
func (c *call) remainder() ir.Value {
	if !value.IsNumeric(c.kind) {
		return c.refuse(diag.KettleFails.Gapf("a remainder cannot be of type %s", c.kind))
	}
	a, b := c.convert(c.a, c.kind), c.convert(c.b, c.kind)
	if c.kind == ir.KindNumber {
		a, b = ir.CastTo(a, double), ir.CastTo(b, double)
	} else {
		c.failIf(ir.And(ir.IsNotNull(a), isZero(b)), "Division by zero")
	}
	if common := ir.CommonOf(a, b); common.Base == ir.Decimal {
		a, b = ir.CastTo(a, common), ir.CastTo(b, common)
	}
	return ir.Value{Expr: ir.Arithmetic(ir.OpMod, a, b), Kind: c.kind}
}

func (c *call) squareRoot() ir.Expr {
	c.failIf(ir.Compare(ir.OpLt, c.a.Expr, ir.Whole(0)), "Calculator cannot take the square root of a negative number")
	return c.root(c.as(c.a, ir.KindNumber))
}

func (c *call) hypotenuse() ir.Expr {
	kind := ir.KindNumber
	if c.a.Kind == ir.KindInteger {
		kind = ir.KindInteger
	}
	a, b := ir.CastTo(c.as(c.a, kind), double), ir.CastTo(c.as(c.b, kind), double)
	return c.root(ir.Add(ir.Mul(a, a), ir.Mul(b, b)))
}

// root is computed in doubles, whatever the type of A.
func (c *call) root(square ir.Expr) ir.Expr {
	return c.convert(ir.Value{Expr: ir.Func("sqrt", double, ir.CastTo(square, double)), Kind: ir.KindNumber}, c.a.Kind)
}

// firstValue takes an empty string for a value.
func (c *call) firstValue() ir.Value {
	if c.a.Kind == ir.KindTimestamp && c.b.Kind != ir.KindTimestamp {
		message := ir.Text("NVL of a Timestamp cannot take a field B of type " + string(c.b.Kind))
		return c.a.With(ir.Coalesce(c.a.Expr, ir.Fail(message, c.a.Type())))
	}
	c.reached = ir.IsNull(c.a.Expr)
	return c.a.With(ir.Coalesce(c.convert(c.a, c.a.Kind), c.convert(c.b, c.a.Kind)))
}
