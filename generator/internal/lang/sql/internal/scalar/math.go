package scalar

import (
	"math"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func mathFunctions() []function {
	list := []function{
		{"abs", all, 1, 1, (*Builder).abs},
		{"sign", all, 1, 1, (*Builder).sign},
		{"floor", all, 1, 1, wholePart("floor")},
		{"ceil, ceiling", all, 1, 1, wholePart("ceil")},
		{"round", named, 1, 2, (*Builder).round},
		{"round", sqlserver, 3, 3, (*Builder).roundOrCut},
		{"trunc", postgres | oracle | h2, 1, 2, (*Builder).truncate},
		{"truncate", mysql | h2, 1, 2, (*Builder).truncate},
		{"^", postgres, 2, 2, (*Builder).power},
		{"power, pow", all, 2, 2, (*Builder).power},
		{"square", sqlserver, 1, 1, func(b *Builder, args []Value) Value { return of(ir.Mul(b.real(args[0]), b.real(args[0]))) }},
		{"pi", all, 0, 0, func(*Builder, []Value) Value { return of(ir.Func("pi", double)) }},
		{"sqrt", all, 1, 1, withinDomain("sqrt", ir.OpLt)},
		{"ln", all, 1, 1, withinDomain("ln", ir.OpLe)},
		{"log10", all, 1, 1, withinDomain("log10", ir.OpLe)},
		{"log2", mysql | sqlite, 1, 1, withinDomain("log2", ir.OpLe)},
		{"log", mysql | sqlserver, 1, 1, withinDomain("ln", ir.OpLe)},
		{"log", postgres | sqlite, 1, 1, withinDomain("log10", ir.OpLe)},
		{"atan2", all, 2, 2, func(b *Builder, args []Value) Value {
			return of(ir.Func("atan2", double, b.real(args[0]), b.real(args[1])))
		}},
	}
	for name := range strings.FieldsSeq("exp sin cos tan atan") {
		list = append(list, function{name, all, 1, 1, ofDouble(name)})
	}
	return append(list, function{"radians", named &^ sqlserver, 1, 1, ofDouble("radians")},
		function{"degrees", named &^ sqlserver, 1, 1, ofDouble("degrees")})
}

// real converts an argument to a double. PostgreSQL and Oracle would go on with more digits of a decimal.
func (b *Builder) real(v Value) ir.Expr {
	if v = b.number(v); v.is(ir.Decimal) && b.in(postgres|oracle) {
		b.Notes.Add(fixedPlaces, "")
	}
	return ir.CastTo(v.exact(), double)
}

// fromReal gives a result the type that the database does, which decides how it is rounded later.
func (b *Builder) fromReal(result ir.Expr, args []Value) Value {
	staysDecimal := b.in(oracle)
	for _, arg := range args {
		if arg.is(ir.Double) {
			return of(result)
		}
		staysDecimal = staysDecimal || b.in(postgres) && arg.is(ir.Decimal)
	}
	if !staysDecimal {
		return of(result)
	}
	b.Notes.Add(fixedPlaces, "")
	return Value{Expr: intrinsic.SQLInexact.CallAs(quotientType, result), traits: traits{loose: true}}
}

func ofDouble(name string) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value { return b.fromReal(ir.Func(name, double, b.real(args[0])), args) }
}

// withinDomain gives null or an error, as the database does, for an argument that compares so with zero.
func withinDomain(name string, outside ir.Op) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		x := b.real(args[0])
		var refusal ir.Expr = ir.Null(double)
		if !b.in(mysql | sqlite) {
			refusal = ir.Fail(ir.Text("the argument of "+name+" is out of range"), double)
		}
		return b.fromReal(ir.If(compared(x, outside, 0), refusal, ir.Func(name, double, x)), args)
	}
}

func (b *Builder) power(args []Value) Value {
	base := b.number(args[0])
	if product, ok := b.wholePower(base, args[1]); ok {
		return product
	}
	result := ir.Func("power", double, b.real(base), b.real(args[1]))
	switch {
	case !b.in(sqlserver) || base.is(ir.Double):
		return b.fromReal(result, args)
	case base.Type().IsWhole():
		return base.with(cutToWhole(result))
	}
	return of(b.doubleAsDecimal(result, ir.DecimalType(ir.MaxPrecision, base.Type().Scale)))
}

// wholePower multiplies a small power of a decimal out, where the database keeps all of its digits.
func (b *Builder) wholePower(base, exponent Value) (Value, bool) {
	const mostFactors, postgresPlaces = 4, 16
	n, _ := wholeConstant(exponent.Expr)
	if !b.in(postgres|oracle) || !base.is(ir.Decimal) || n < 2 || n > mostFactors {
		return Value{}, false
	}
	if precision, scale := base.Type().Digits(); precision*n > ir.MaxPrecision || scale*n > postgresPlaces {
		return Value{}, false
	}
	product := base.Expr
	for range n - 1 {
		product = b.combine(ir.OpMul, product, base.Expr)
	}
	return Value{Expr: product, traits: traits{loose: true}}, true
}

func (b *Builder) abs(args []Value) Value {
	v := b.number(args[0])
	result := v.with(ir.Func("abs", v.Type(), v.Expr))
	if v.precise != nil {
		result.precise = ir.Func("abs", ir.TypeOf(v.precise), v.precise)
	}
	return result
}

func (b *Builder) sign(args []Value) Value {
	v := b.number(args[0])
	to := integer
	switch {
	case b.in(postgres):
		to = pick(v.is(ir.Decimal), ir.DecimalType(1, 0), double)
	case b.in(sqlserver):
		to = v.Type()
	}
	return of(recast(ir.Func("sign", v.Type(), v.exact()), to))
}

// inPostgresNumber follows PostgreSQL, whose rounding functions take a whole number for a double or a decimal.
func (b *Builder) inPostgresNumber(v Value, arguments int) Value {
	switch {
	case !b.in(postgres) || !v.Type().IsWhole():
		return v
	case arguments == 1:
		return of(ir.CastTo(v.Expr, double))
	}
	return of(ir.CastTo(v.Expr, ir.DecimalType(v.Type().Digits())))
}

func wholePart(name string) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		v := b.inPostgresNumber(b.number(args[0]), 1)
		t := ir.TypeOf(v.exact())
		if t.Base != ir.Decimal {
			return v.with(pick[ir.Expr](t.IsWhole(), v.Expr, ir.Func(name, t, v.exact())))
		}
		precision, scale := v.Type().Digits()
		return of(recast(ir.Func(name, t, v.exact()), ir.DecimalType(precision-scale+1, 0)))
	}
}

// places reads the second argument of a rounding function.
func (b *Builder) places(args []Value) int {
	if len(args) < 2 {
		return 0
	}
	n, ok := wholeConstant(b.count(args[1]))
	if !ok || n > quotientType.Scale || n < -18 {
		b.Refuse("rounding to a number of places that is not a small constant")
		return 0
	}
	return n
}

// roundedType has the scale in which the database gives a rounded decimal.
func (b *Builder) roundedType(v Value, places int) ir.Type {
	precision, scale := v.Type().Digits()
	kept := max(places, 0)
	if b.in(sqlserver) {
		return ir.DecimalType(precision, scale)
	}
	if b.in(oracle) || b.Server == ir.MySQL8Server {
		kept = min(kept, scale)
	}
	return ir.DecimalType(precision-scale+kept+1, kept)
}

func (b *Builder) round(args []Value) Value {
	if b.in(oracle) && isMoment(args[0]) {
		return b.Refuse("rounding a date")
	}
	v, places := b.inPostgresNumber(b.number(args[0]), len(args)), b.places(args)
	if b.in(sqlite) {
		v, places = of(ir.CastTo(v.Expr, double)), max(places, 0)
	}
	switch t := v.Type(); {
	case t.Base == ir.Double:
		return of(b.roundDouble(v.exact(), places))
	case t.IsWhole() && places >= 0, v.failed():
		return v.with(v.Expr)
	case t.IsWhole():
		return v.with(ir.Func("round", t, v.Expr, whole(places)))
	case places < 0 || b.in(sqlserver):
		rounded := v.with(recast(ir.Func("round", t, v.exact(), whole(places)), b.roundedType(v, places)))
		rounded.loose, rounded.declared = false, pick(b.in(sqlserver), v.declared, nil)
		return rounded
	}
	return of(ir.CastTo(v.exact(), b.roundedType(v, places)))
}

// roundDouble scales the double first, as the databases do, and so differs from rounding its digits.
func (b *Builder) roundDouble(x ir.Expr, places int) ir.Expr {
	return scaled(x, places, func(x ir.Expr) ir.Expr {
		if b.in(postgres | mysql) {
			return intrinsic.RoundHalfEven.Call(x)
		}
		return ir.Func("round", double, x)
	})
}

func scaled(x ir.Expr, places int, toWhole func(ir.Expr) ir.Expr) ir.Expr {
	unit := ir.Float(math.Pow10(max(places, -places)))
	switch {
	case places > 0:
		return ir.Arithmetic(ir.OpDiv, toWhole(ir.Mul(x, unit)), unit)
	case places < 0:
		return ir.Mul(toWhole(ir.Arithmetic(ir.OpDiv, x, unit)), unit)
	}
	return toWhole(x)
}

func (b *Builder) roundOrCut(args []Value) Value {
	if b.fixed(args[2], "the third argument of round") == "0" {
		return b.round(args[:2])
	}
	return b.truncate(args[:2])
}

func (b *Builder) truncate(args []Value) Value {
	if b.in(oracle|h2) && isMoment(args[0]) {
		return b.truncateDate(args)
	}
	v, places := b.inPostgresNumber(b.number(args[0]), len(args)), b.places(args)
	withoutRest := func(x, unit ir.Expr) ir.Expr { return ir.Sub(x, ir.Arithmetic(ir.OpMod, x, unit)) }
	var unit ir.Expr = ir.Whole(int64(math.Pow10(-min(places, 0))))
	if places > 0 {
		unit = ir.Exact("0." + strings.Repeat("0", places-1) + "1")
	}
	switch t := v.Type(); {
	case t.Base == ir.Double:
		return of(scaled(v.exact(), places, func(x ir.Expr) ir.Expr { return withoutRest(x, ir.Float(1)) }))
	case t.IsWhole() && places >= 0, v.failed():
		return v.with(v.Expr)
	case t.IsWhole():
		return v.with(withoutRest(v.Expr, unit))
	case b.Server == ir.MySQL8Server && places > t.Scale:
		return b.truncate([]Value{v, of(whole(t.Scale))})
	case places >= ir.TypeOf(v.exact()).Scale:
		return of(ir.CastTo(v.exact(), b.roundedType(v, places)))
	}
	return of(recast(withoutRest(v.exact(), unit), b.roundedType(v, places)))
}
