package scalar

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (v Value) isReal() bool { return v.form == ir.Real && !v.isNull() }

func asReal(number ir.Expr) Value {
	return Value{Expr: jdbc.AsReal(number), traits: traits{form: ir.Real}}
}

// widened gives a float of four bytes as the double that the database computes with, and leaves any other value alone.
func widened(v Value) Value {
	if !v.isReal() {
		return v
	}
	return Value{Expr: jdbc.Widened(v.Expr), traits: traits{places: v.places}}
}

// inOneWidth readies values of which some are reals for a comparison, or for a choice among them. PostgreSQL makes a real of
// a quoted constant, and in a choice of any exact number too.
func (b *Builder) inOneWidth(values []Value, isChoice bool) []Value {
	if values = besideDoubles(values); !slices.ContainsFunc(values, Value.isReal) {
		return values
	}
	staysReal := !slices.ContainsFunc(values, func(v Value) bool {
		return !v.isReal() && !v.isNull() && (!b.in(postgres) || !v.Untyped && (!isChoice || !v.Type().IsExact()))
	})
	// MySQL compares numbers that all have fixed places by those places.
	byPlaces := !isChoice && !slices.ContainsFunc(values, func(v Value) bool { return !v.places.Set && !v.Type().IsExact() })
	values = slices.Clone(values)
	for i, v := range values {
		switch {
		case byPlaces && v.isReal():
			values[i] = of(b.shown(v))
		case !staysReal:
			values[i] = widened(v)
		case !v.isReal() && !v.isNull():
			values[i] = asReal(b.number(v).exact())
		}
	}
	return values
}

// besideDoubles gives values all their digits if one is a double without fixed places, since MySQL then takes them all for such.
func besideDoubles(values []Value) []Value {
	if !slices.ContainsFunc(values, func(v Value) bool { return v.is(ir.Double) && !v.places.Set }) {
		return values
	}
	values = slices.Clone(values)
	for i, v := range values {
		if v.precise != nil {
			values[i] = of(v.precise)
		}
	}
	return values
}

// shown gives the number in the text that the database prints for a float.
func (b *Builder) shown(v Value) ir.Expr {
	return jdbc.ShownReal(v.Expr, ir.Storage{Form: v.form, Places: v.places}, b.Dialect)
}

func (b *Builder) floatText(v Value) ir.Expr {
	if v.places.Set {
		return decimalDigits(jdbc.AsShownDecimal(b.shown(v), ir.DecimalType(ir.MaxPrecision, v.places.N)))
	}
	text := intrinsic.DoubleAsStoredText.Call(b.shown(v))
	if v.isReal() && b.in(postgres) {
		isLong := ir.Compare(ir.OpGe, ir.Func("abs", double, v.Expr), whole(1e6))
		return ir.If(isLong, ir.Fail(ir.Text("a number with an exponent cannot be stored as text"), varchar), text)
	}
	return text
}

// floatResult narrows the result of PostgreSQL's operators on reals, and gives that of MySQL's its fixed places.
func (b *Builder) floatResult(name string, args []Value, result Value) Value {
	isOperator := slices.Contains(floatOperators, name)
	switch {
	case !result.is(ir.Double) || keepsForm(name):
		return result
	case b.in(postgres) && isOperator && slices.ContainsFunc(args, Value.isReal) &&
		!slices.ContainsFunc(args, func(v Value) bool { return !v.isReal() && !v.Untyped }):
		return asReal(result.Expr)
	case b.in(mysql) && name == "pi":
		return withPlaces(result, ir.SizeOf(piPlaces), 0)
	case isOperator:
		return withPlaces(result, commonPlaces(args), pick(name == "/", quotientPlaces, 0))
	case len(args) > 0 && args[0].places.Set && (name == "round" || name == "truncate"):
		places, isConstant := 0, true
		if len(args) > 1 {
			places, isConstant = wholeConstant(args[1].Expr)
		}
		result.places = pick(isConstant, ir.SizeOf(max(places, 0)), args[0].places)
		return result
	}
	result.places = ir.Size{}
	return result
}

var floatOperators = strings.Fields("+ - * / % mod negate abs")

// piPlaces is how many places MySQL shows of pi, and of what is computed from it and exact numbers.
const piPlaces = 6

// quotientPlaces is how many more places MySQL gives a quotient.
const quotientPlaces = 4

// commonPlaces is the most places of some numbers, if one is a float with fixed places and no other float is among them.
func commonPlaces(values []Value) (places ir.Size) {
	for _, v := range values {
		if !v.places.Set && !v.Type().IsExact() && !v.isNull() {
			return ir.Size{}
		}
		places = ir.Size{N: max(places.N, v.places.N, v.Type().Scale), Set: places.Set || v.places.Set}
	}
	return pick(places.Set, places, ir.Size{})
}

func withPlaces(result Value, places ir.Size, more int) Value {
	if result.places = (ir.Size{}); !places.Set {
		return result
	}
	places.N += more
	return Value{Expr: jdbc.ToPlaces(result.exact(), places.N), precise: result.exact(), traits: traits{places: places}}
}

// foldFloats is SUM or AVG of floats that are reals or have fixed places. PostgreSQL rounds each partial sum of reals.
func (b *Builder) foldFloats(a Aggregation, build func(*Builder, Aggregation) Value) Value {
	v := a.Args[0]
	number := widened(v).exact()
	if b.in(postgres) && a.Call.Name == "sum" {
		if a.Call.Over != nil || a.Call.Distinct {
			return b.Refuse("a running or distinct sum of reals, which depends on the order of the rows,")
		}
		listed := ir.And(append(nonNil(a.Filter), ir.IsNotNull(number))...)
		list := &ir.Aggregate{Func: "array_agg", Args: []ir.Expr{number}, Order: a.Order, Type: ir.Array.Type()}
		if !ir.IsBool(listed, true) {
			list.Filter = listed
		}
		return asReal(intrinsic.SumReals.Call(a.Fold(list)))
	}
	a.Args = []Value{of(number)}
	return withPlaces(build(b, a), v.places, pick(a.Call.Name == "avg", quotientPlaces, 0))
}
