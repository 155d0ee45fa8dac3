package java

import (
	"cmp"
	"math"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var bitsOf = map[class]int{intClass: 32, longClass: 64}

func limitOf(c class) float64 { return math.Ldexp(1, bitsOf[c]-1) }

// promoted is the class in which Java computes with some numbers.
func (in *interpreter) promoted(operation string, operands ...val) class {
	in.record(evidence.Number, operands...)
	result := intClass
	for _, v := range operands {
		switch c := v.class(); {
		case !isNumeric(c):
			in.cannot(operation+" on a value of type "+v.typ, operands...)
		case c == doubleClass, c == longClass && result == intClass:
			result = c
		}
	}
	return result
}

// number unboxes a value, and converts it to int, long or double as a cast does.
func (in *interpreter) number(v val, to class) ir.Expr {
	if v.typ == "null" {
		v.typ = string(to)
	}
	return in.Fold(in.present(v).Value, func(form symexec.Form) ir.Expr {
		if form.Expr == nil {
			in.Refuse("it uses a value of the type %s as a number", v.typ)
		}
		x := in.Assume(form.Expr)
		switch form.Tag {
		case charClass:
			x = in.jdk.Code(x)
		case decimalClass:
			if to == doubleClass {
				return in.must(in.env.As(ir.Value{Expr: x, Kind: ir.KindBigNumber}, ir.KindNumber))
			}
			x = value.Truncate(x)
		case doubleClass:
			if to != doubleClass {
				return in.saturated(x, to, false)
			}
		case intClass, longClass:
		default:
			in.cannot("a number from a value of type "+v.typ, v)
		}
		switch {
		case to == doubleClass:
			return ir.CastTo(x, double)
		case to == intClass && form.Tag != intClass && in.bound(x, longClass) > limitOf(intClass):
			return in.wrapped("+", x, ir.Whole(0), intClass)
		case form.Tag == intClass:
			return in.within(x, in.bound(x, intClass))
		}
		return x
	})
}

// saturated cuts or rounds a double to the nearest whole number that a class holds.
func (in *interpreter) saturated(x ir.Expr, to class, rounds bool) ir.Expr {
	if known, ok := in.Constant(x); ok && !rounds {
		if f, err := strconv.ParseFloat(known, 64); err == nil && math.Abs(f) < limitOf(to) {
			return ir.Whole(int64(f))
		}
	}
	call := intrinsic.JavaWhole.Call(x)
	if to == intClass {
		call = call.With("bits", 32)
	}
	if rounds {
		call = call.With("rounds", true)
	}
	return call
}

// bound is the largest magnitude that a whole number of a class can have.
func (in *interpreter) bound(x ir.Expr, c class) float64 {
	x = in.Definition(x)
	bound, isKnown := in.bounds[x]
	if !isKnown {
		bound = limitOf(longClass)
		if n, ok := in.WholeConstant(x); ok {
			bound = math.Abs(float64(n))
		} else if choice, ok := x.(*ir.Case); ok {
			bound = 0
			for i, operand := range ir.Operands(choice) {
				if (i%2 == 1 || i == 2*len(choice.Whens)) && !ir.IsNullLiteral(operand) {
					bound = max(bound, in.bound(operand, longClass))
				}
			}
		} else if ir.TypeOf(x).Base == ir.Int {
			bound = limitOf(intClass)
		}
		in.bounds[x] = bound
	}
	return min(bound, limitOf(c))
}

// within records a bound, by which arithmetic that cannot overflow stays plain.
func (in *interpreter) within(x ir.Expr, bound float64) ir.Expr {
	in.bounds[in.Definition(x)] = bound
	return x
}

// arithmetic applies + - * / or %. An accumulator's sum stays plain, since a window must be able to take it over.
func (in *interpreter) arithmetic(op string, left, right val, accumulates bool) val {
	c := in.promoted(op, left, right)
	a := in.number(left, c)
	b := in.number(right, c)
	switch {
	case c == doubleClass:
		return of("double", in.inDoubles(op, a, b))
	case op == "/" || op == "%":
		return of(primitiveOf(c), in.divided(op, a, b, c))
	}
	_, isConstant := in.WholeConstant(a)
	_, isStep := in.WholeConstant(b)
	if !accumulates || op == "*" || isConstant && isStep {
		return of(primitiveOf(c), in.wrapped(op, a, b, c))
	}
	sum := ir.Arithmetic(ir.Op(op), a, b)
	if c == intClass && !isStep && !isConstant {
		in.FailIf(ir.Not(ir.Compare(ir.OpBetween, sum, ir.Whole(math.MinInt32), ir.Whole(math.MaxInt32))), "a total outgrows an int")
	}
	return of(primitiveOf(c), sum)
}

func (in *interpreter) wrapped(op string, a, b ir.Expr, c class) ir.Expr {
	x, xIsKnown := in.WholeConstant(a)
	if y, yIsKnown := in.WholeConstant(b); xIsKnown && yIsKnown {
		n := map[string]int64{"+": x + y, "-": x - y, "*": x * y}[op]
		if c == intClass {
			n = int64(int32(n))
		}
		return ir.Whole(n)
	}
	bound := in.bound(a, longClass) + in.bound(b, longClass)
	if op == "*" {
		bound = in.bound(a, longClass) * in.bound(b, longClass)
	}
	if bound < limitOf(c) {
		return in.within(ir.Arithmetic(ir.Op(op), a, b), bound)
	}
	call := intrinsic.JavaArithmetic.Call(a, b).With("operator", op)
	if c == intClass {
		call = call.With("bits", 32)
	}
	return in.within(call, limitOf(c))
}

func (in *interpreter) divided(op string, a, b ir.Expr, c class) ir.Expr {
	in.FailIf(in.compare("==", b, ir.Whole(0)), "division by zero")
	x, xIsKnown := in.WholeConstant(a)
	y, yIsKnown := in.WholeConstant(b)
	divisor := b
	switch {
	case !yIsKnown || y == 0:
		divisor, y = in.Assume(ir.NullIf(b, ir.Whole(0))), 1
	case xIsKnown && op == "/":
		return in.wrapped("+", ir.Whole(x/y), ir.Whole(0), c)
	case xIsKnown:
		return ir.Whole(x % y)
	}
	if op == "%" {
		return in.within(ir.Arithmetic(ir.OpMod, a, divisor), in.bound(b, c))
	}
	return in.within(value.Divide(a, divisor), in.bound(a, c)/math.Abs(float64(y)))
}

func (in *interpreter) doubleLiteral(x ir.Expr) (float64, bool) {
	digits, _ := in.Constant(x)
	f, err := strconv.ParseFloat(digits, 64)
	return f, err == nil
}

func (in *interpreter) inDoubles(op string, a, b ir.Expr) ir.Expr {
	x, xIsKnown := in.doubleLiteral(a)
	if y, yIsKnown := in.doubleLiteral(b); xIsKnown && yIsKnown {
		return ir.Float(map[string]float64{"+": x + y, "-": x - y, "*": x * y, "/": x / y, "%": math.Mod(x, y)}[op])
	}
	result := ir.Arithmetic(ir.Op(op), a, b)
	if op == "%" {
		return in.Case(in.compare("==", b, ir.Float(0)), ir.Float(math.NaN()), result)
	}
	return result
}

var comparisons = map[string]ir.Op{"==": ir.OpEq, "!=": ir.OpNe, "<": ir.OpLt, "<=": ir.OpLe, ">": ir.OpGt, ">=": ir.OpGe}

// compare compares two expressions of one family, at once if they are constants.
func (in *interpreter) compare(op string, a, b ir.Expr) ir.Expr {
	x, xIsKnown := in.Constant(a)
	y, yIsKnown := in.Constant(b)
	order := cmp.Compare(x, y)
	switch common := ir.CommonOf(a, b); {
	case common.Base == ir.Double && (in.mayBeNaN(a) || in.mayBeNaN(b)):
		// DuckDB takes NaN for the largest number.
		result := ir.Compare(comparisons[op], a, b)
		if op == "!=" {
			return ir.Or(result, in.isNaN(a), in.isNaN(b))
		}
		return ir.And(result, ir.Not(in.isNaN(a)), ir.Not(in.isNaN(b)))
	case !xIsKnown || !yIsKnown || common.IsTemporal():
		return ir.Compare(comparisons[op], a, b)
	case common.IsWhole():
		m, _ := in.WholeConstant(a)
		n, _ := in.WholeConstant(b)
		order = cmp.Compare(m, n)
	case common.IsNumeric():
		f, _ := in.doubleLiteral(a)
		g, _ := in.doubleLiteral(b)
		order = cmp.Compare(f, g)
	}
	return ir.Bool(map[string]bool{"==": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}[op])
}

// mayBeNaN reports whether the script itself can make a double NaN.
func (in *interpreter) mayBeNaN(x ir.Expr) bool {
	return ir.TypeOf(x).Base == ir.Double && in.Reaches(x, func(e ir.Expr) bool {
		switch e := e.(type) {
		case *ir.Literal:
			return e.Type.Base == ir.Double && e.Text == "NaN"
		case *ir.Call:
			return e.Func == "power"
		case *ir.Operation:
			if e.Op == ir.OpDiv {
				divisor, _ := in.doubleLiteral(e.Args[1])
				return divisor == 0
			}
		}
		return false
	}, in.notNumbers)
}

func (in *interpreter) isNaN(x ir.Expr) ir.Expr {
	if !in.mayBeNaN(x) && !in.ReadsDouble(x, in.input) {
		return ir.Bool(false)
	}
	return intrinsic.IsNaN.Call(x)
}

// refuseNaN guards the comparisons that compare has left plain, since only a field could bring NaN to them.
func (in *interpreter) refuseNaN(made, built ir.Expr) ir.Expr {
	return symexec.RefuseNaN(made, built, func(e ir.Expr) bool { return in.ReadsDouble(e, in.input) && !in.mayBeNaN(e) })
}

// sign is the result of compareTo for all but texts.
func (in *interpreter) sign(a, b ir.Expr) val {
	a, b = value.InJavaOrder(a), value.InJavaOrder(b)
	return of("int", in.Case(in.compare("<", a, b), ir.Whole(-1), in.Case(in.compare("==", a, b), ir.Whole(0), ir.Whole(1))))
}
