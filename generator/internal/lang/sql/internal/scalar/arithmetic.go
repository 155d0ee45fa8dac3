package scalar

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// quotientType holds a quotient where the database would choose a scale from its value.
var quotientType = ir.DecimalType(ir.MaxPrecision, 20)

func arithmetic() []function {
	binary := func(build func(b *Builder, left, right Value) Value) func(*Builder, []Value) Value {
		return func(b *Builder, args []Value) Value { return build(b, args[0], args[1]) }
	}
	return []function{
		{"+", all, 2, 2, binary((*Builder).add)},
		{"-", all, 2, 2, binary((*Builder).subtract)},
		{"*", all, 2, 2, binary((*Builder).multiply)},
		{"/", all, 2, 2, binary((*Builder).divide)},
		{"%, mod", all, 2, 2, binary((*Builder).remainder)},
		{"div", mysql | postgres, 2, 2, binary((*Builder).wholeQuotient)},
		{"negate", all, 1, 1, func(b *Builder, args []Value) Value { return b.negate(args[0]) }},
	}
}

func isMoment(v Value) bool { return v.Type().IsTemporal() }

func (b *Builder) add(left, right Value) Value {
	switch {
	case left.interval != nil && right.interval != nil:
		return b.sumOfIntervals(left, right)
	case b.in(postgres) && left.is(ir.Date) && right.is(ir.Time):
		return b.addTime(left, right, 1)
	case left.interval != nil, isMoment(right) && !isMoment(left) && !b.in(mysql):
		return b.shift(right, left)
	case right.interval != nil, isMoment(left) && !b.in(mysql):
		return b.shift(left, right)
	case b.in(sqlserver) && (left.isText() || left.isNull()) && (right.isText() || right.isNull()) && (left.isText() || right.isText()):
		return of(ir.Concat(b.text(left), b.text(right)))
	}
	return b.operate(ir.OpAdd, left, right)
}

func (b *Builder) subtract(left, right Value) Value {
	switch {
	case right.interval != nil:
		return b.add(left, b.negate(right))
	case b.in(mysql):
	case isMoment(right), isMoment(left) && right.isText() && b.in(postgres) && !isNumberText(right):
		if right.isText() {
			return b.difference(left, b.toFamily(right, left))
		}
		return b.difference(b.toFamily(left, right), b.toFamily(right, left))
	case isMoment(left):
		return b.shift(left, b.negate(right))
	}
	return b.operate(ir.OpSub, left, right)
}

func (b *Builder) multiply(left, right Value) Value {
	switch {
	case left.interval != nil:
		return b.scaleInterval(left, right)
	case right.interval != nil:
		return b.scaleInterval(right, left)
	}
	return b.operate(ir.OpMul, left, right)
}

func (b *Builder) negate(v Value) Value {
	if v.interval != nil {
		return b.scaleInterval(v, of(whole(-1)))
	}
	v = b.number(v)
	negated := v.with(ir.Neg(v.Expr))
	if literal, ok := ir.AsLiteral(v.Expr); ok && !literal.Null && literal.Type.IsExact() {
		negated.Expr, _ = types.Number(strings.TrimPrefix("-"+literal.Text, "--"))
	}
	if v.precise != nil {
		negated.precise = ir.Neg(v.precise)
	}
	return negated
}

// numbers converts both operands of an operator.
func (b *Builder) numbers(left, right Value) (Value, Value, bool) {
	if !b.known(left, right) {
		return left, right, false
	}
	if b.in(postgres|sqlserver) && left.isText() && isNumeric(right) {
		left = b.toFamily(left, right)
	} else if b.in(postgres|sqlserver) && right.isText() && isNumeric(left) {
		right = b.toFamily(right, left)
	}
	left, right = b.number(left), b.number(right)
	if b.in(sqlite) {
		left, right = asSQLiteNumber(left), asSQLiteNumber(right)
	}
	return left, right, !left.failed() && !right.failed()
}

// asSQLiteNumber follows SQLite, which has no decimals.
func asSQLiteNumber(v Value) Value {
	if v.is(ir.Decimal) {
		return of(ir.CastTo(v.Expr, double))
	}
	return v
}

func numberTraits(left, right Value) traits {
	return traits{narrow: left.isNarrow() && right.isNarrow(), loose: left.loose || right.loose}
}

// operate adds, subtracts or multiplies.
func (b *Builder) operate(op ir.Op, left, right Value) Value {
	left, right, ok := b.numbers(left, right)
	if !ok {
		return b.unavailable()
	}
	result := Value{Expr: b.combine(op, left.Expr, right.Expr), traits: numberTraits(left, right)}
	switch {
	case left.precise == nil && right.precise == nil:
	case result.is(ir.Double):
		result.Expr = b.combine(op, left.exact(), right.exact())
	default:
		result.precise = b.combine(op, left.exact(), right.exact())
		result.Expr = ir.CastTo(result.precise, result.Type())
	}
	if b.in(sqlserver) && result.is(ir.Decimal) {
		result.Expr = ir.CastTo(result.Expr, sqlServerResult(op, left, right, result.Type()))
	}
	return result
}

func (b *Builder) combine(op ir.Op, left, right ir.Expr) ir.Expr {
	x, leftConstant := wholeConstant(left)
	y, rightConstant := wholeConstant(right)
	switch {
	case leftConstant && rightConstant:
		return whole(map[ir.Op]int{ir.OpAdd: x + y, ir.OpSub: x - y, ir.OpMul: x * y}[op])
	case op == ir.OpMul && ir.TypeOf(left).Base == ir.Decimal && ir.TypeOf(right).Base == ir.Decimal:
		return b.MultiplyDecimals(left, right)
	}
	return ir.Arithmetic(op, left, right)
}

// nonZero makes a divisor of zero give null where the database does, and an error elsewhere.
func (b *Builder) nonZero(divisor ir.Expr) ir.Expr {
	if ir.IsBool(compared(divisor, ir.OpNe, 0), true) || !b.in(mysql|sqlite) {
		return divisor
	}
	return ir.NullIf(divisor, whole(0))
}

// failingOnZero is for the operators on which an engine does not fail by itself.
func (b *Builder) failingOnZero(dividend, divisor, result ir.Expr) ir.Expr {
	if b.in(mysql | sqlite) {
		return result
	}
	byZero := ir.And(compared(divisor, ir.OpEq, 0), ir.IsNotNull(dividend))
	return ir.If(byZero, ir.Fail(ir.Text("Division by zero"), ir.TypeOf(result).Nullable()), result)
}

func (b *Builder) divide(left, right Value) Value {
	if left.interval != nil {
		return b.divideInterval(left, right)
	}
	left, right, ok := b.numbers(left, right)
	bothWhole := left.Type().IsWhole() && right.Type().IsWhole()
	switch divisor := b.nonZero(right.exact()); {
	case !ok:
		return b.unavailable()
	case left.Type().Base == ir.Double || right.Type().Base == ir.Double:
		return of(b.failingOnZero(left.Expr, divisor, ir.Arithmetic(ir.OpDiv, left.exact(), divisor)))
	case b.in(generic):
		return b.Fail(NeedsDialect.Gapf("the result of a division depends on the database"))
	case b.in(mysql):
		return mysqlQuotient(left, divisor)
	case bothWhole && !b.in(oracle):
		return Value{Expr: value.Divide(left.Expr, divisor), traits: numberTraits(left, right)}
	case slices.ContainsFunc([]Value{left, right}, isVariableNumber) && !b.in(oracle):
		return b.Refuse("a division with a variable that may or may not be a whole number")
	case b.in(sqlserver):
		return of(quotient(left.Expr, divisor, sqlServerResult(ir.OpDiv, left, right, ir.Type{}), true))
	}
	return b.looseQuotient(left.Expr, right.Expr)
}

func isVariableNumber(v Value) bool {
	cast, ok := v.Expr.(*ir.Cast)
	return ok && v.spelled != nil && ir.Contains[*ir.Subquery](cast)
}

func (b *Builder) looseQuotient(dividend, divisor ir.Expr) Value {
	b.Notes.Add(fixedPlaces, "")
	return Value{Expr: quotient(dividend, divisor, quotientType, false), traits: traits{loose: true}}
}

// quotient divides exact numbers to a type's scale, and rounds the rest or cuts it.
func quotient(dividend, divisor ir.Expr, to ir.Type, cut bool) ir.Expr {
	call := intrinsic.SQLQuotient.CallAs(ir.DecimalType(ir.MaxPrecision, to.Scale), dividend, divisor).With("scale", to.Scale)
	if scale := ir.TypeOf(dividend).Scale; scale > 0 {
		call = call.With("dividend_scale", scale)
	}
	if scale := ir.TypeOf(divisor).Scale; scale > 0 {
		call = call.With("divisor_scale", scale)
	}
	if cut {
		call = call.With("cut", true)
	}
	return ir.CastTo(call, to)
}

// mysqlQuotient shows four more places than the dividend has, but computes in whole groups of nine places.
func mysqlQuotient(dividend Value, divisor ir.Expr) Value {
	const extra, group, most = 4, 9, 27
	roundUp := func(places int) int { return (places + group - 1) / group * group }
	left, right := ir.TypeOf(dividend.exact()).Scale, ir.TypeOf(divisor).Scale
	places := min(max(roundUp(left)+roundUp(right), roundUp(left+right+extra)), most)
	precision, scale := dividend.Type().Digits()
	shown := ir.DecimalType(precision+right+extra, min(scale+extra, most))
	precise := quotient(dividend.exact(), divisor, ir.DecimalType(ir.MaxPrecision, places), true)
	if dividend.precise != nil {
		return Value{Expr: ir.CastTo(precise, shown), precise: precise}
	}
	return Value{Expr: quotient(dividend.Expr, divisor, shown, places == shown.Scale), precise: precise}
}

// sqlServerResult gives up places, down to six, where a product or a quotient would pass 38 digits.
func sqlServerResult(op ir.Op, left, right Value, computed ir.Type) ir.Type {
	const leastScale = 6
	if money, ok := moneyType([]Value{left, right}); ok {
		return money.Type
	}
	p1, s1 := sqlServerDigits(left)
	p2, s2 := sqlServerDigits(right)
	var precision, scale int
	switch op {
	case ir.OpMul:
		precision, scale = p1+p2+1, s1+s2
	case ir.OpDiv:
		scale = max(leastScale, s1+p2+1)
		precision = p1 - s1 + s2 + scale
	default:
		return computed
	}
	if over := precision - ir.MaxPrecision; over > 0 {
		scale = max(scale-over, min(scale, leastScale))
	}
	return ir.DecimalType(precision, scale)
}

// sqlServerDigits gives a whole constant just the digits that it has.
func sqlServerDigits(v Value) (precision, scale int) {
	if literal, ok := ir.AsLiteral(v.Expr); ok && literal.Type.IsWhole() && !literal.Null {
		return len(strings.TrimPrefix(literal.Text, "-")), 0
	}
	if v.isMoney() {
		return v.declared.Type.Digits()
	}
	if v.narrow && v.Type().IsWhole() {
		return integer.Digits()
	}
	if v.isDeclared("smallint") || v.isDeclared("tinyint") {
		return map[string]int{"smallint": 5, "tinyint": 3}[v.declared.Declared], 0
	}
	return v.Type().Digits()
}

func (b *Builder) wholeQuotient(left, right Value) Value {
	left, right, ok := b.numbers(left, right)
	switch divisor := b.nonZero(right.exact()); {
	case !ok:
		return b.unavailable()
	case left.Type().IsWhole() && right.Type().IsWhole():
		return of(value.Divide(left.Expr, divisor))
	case left.Type().IsExact() && right.Type().IsExact():
		return of(ir.CastTo(quotient(left.exact(), divisor, ir.DecimalType(ir.MaxPrecision, 0), true), bigint))
	}
	return b.wholeQuotient(b.toDecimal(left, types.Unsized), b.toDecimal(right, types.Unsized))
}

func (b *Builder) remainder(left, right Value) Value {
	left, right, ok := b.numbers(left, right)
	if !ok {
		return b.unavailable()
	}
	if b.in(sqlite) && (left.is(ir.Double) || right.is(ir.Double)) {
		return of(ir.CastTo(b.remainder(of(cutToWhole(left.Expr)), of(cutToWhole(right.Expr))).Expr, double))
	}
	rest := ir.Arithmetic(ir.OpMod, left.Expr, b.nonZero(right.Expr))
	if b.in(oracle) {
		rest = ir.If(compared(right.Expr, ir.OpEq, 0), left.Expr, rest)
	} else {
		rest = b.failingOnZero(left.Expr, right.Expr, rest)
	}
	return Value{Expr: rest, traits: numberTraits(left, right)}
}
