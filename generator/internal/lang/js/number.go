package js

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ftoa"
	"github.com/dop251/goja/token"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// constant spells a number as plainly as SQL can. NaN is null.
func constant(n float64) ir.Expr {
	switch {
	case math.IsNaN(n):
		return ir.Null(ir.Int.Type())
	case n == math.Trunc(n) && math.Abs(n) <= largestExact:
		return ir.Whole(int64(n))
	}
	return ir.Float(n)
}

func numberIn(e ir.Expr) (float64, bool) {
	literal, ok := ir.AsLiteral(e)
	if !ok || literal.Null || !literal.Type.IsNumeric() {
		return 0, false
	}
	n, _ := strconv.ParseFloat(literal.Text, 64) // out of range, it is infinite
	return n, true
}

func (x *run) negate(n ir.Expr) ir.Expr {
	if _, isFixed := n.(*ir.Literal); isFixed {
		return x.arithmetic(ir.OpSub, whole(0), n)
	}
	if ir.TypeOf(n).Base == ir.Int {
		n = ir.CastTo(n, bigint)
	}
	return ir.Neg(n)
}

// arithmetic computes in doubles, as JavaScript does, or in whole numbers where that is the same.
func (x *run) arithmetic(op ir.Op, a, b ir.Expr) ir.Expr {
	left, leftIsFixed := numberIn(a)
	right, rightIsFixed := numberIn(b)
	areWhole := ir.TypeOf(a).IsWhole() && ir.TypeOf(b).IsWhole()
	switch {
	case ir.IsNullLiteral(a) || ir.IsNullLiteral(b):
		return constant(math.NaN())
	case leftIsFixed && rightIsFixed:
		return constant(map[ir.Op]float64{
			ir.OpAdd: left + right, ir.OpSub: left - right, ir.OpMul: left * right, ir.OpDiv: left / right, ir.OpMod: math.Mod(left, right),
		}[op])
	case op == ir.OpAdd && (ir.TypeOf(a).Base == ir.Double || ir.TypeOf(b).Base == ir.Double):
		// Adding zero is not idle: it takes the sign off a negative zero.
	case rightIsFixed && right == 0 && (op == ir.OpAdd || op == ir.OpSub), rightIsFixed && right == 1 && (op == ir.OpMul || op == ir.OpDiv):
		return a
	case leftIsFixed && left == 0 && op == ir.OpAdd, leftIsFixed && left == 1 && op == ir.OpMul:
		return b
	case rightIsFixed && areWhole && (op == ir.OpAdd || op == ir.OpSub):
		return x.shifted(a, map[ir.Op]float64{ir.OpAdd: right, ir.OpSub: -right}[op])
	case op == ir.OpMod && (!rightIsFixed || right == 0):
		b = ir.NullIf(b, whole(0))
	case op == ir.OpMul && areWhole && x.magnitude(a)*x.magnitude(b) > math.MaxInt64:
		areWhole = false
	}
	if !areWhole || op == ir.OpDiv {
		a, b = ir.CastTo(a, double), ir.CastTo(b, double)
	}
	result := ir.Arithmetic(op, a, b)
	tame := func(e ir.Expr, n float64, isFixed bool) bool {
		return !x.mayBeInfinite(e) && (op != ir.OpMul || isFixed && n != 0)
	}
	switch {
	case areWhole && op != ir.OpDiv, op == ir.OpDiv && rightIsFixed && right != 0 && !math.IsInf(right, 0):
		return result
	case op == ir.OpDiv, op == ir.OpMod && x.mayBeInfinite(a):
		return withoutNaN(result)
	case tame(a, left, leftIsFixed), tame(b, right, rightIsFixed), !x.mayBeInfinite(a) && !x.mayBeInfinite(b):
		return result
	}
	return withoutNaN(result)
}

// withoutNaN is for a double that may be NaN, which the engines compare differently.
func withoutNaN(n ir.Expr) ir.Expr { return intrinsic.JSNaNAsNull.Call(n) }

// shifted adds a constant to a whole number, together with the one that was added last.
func (x *run) shifted(n ir.Expr, by float64) ir.Expr {
	if inner, ok := n.(*ir.Operation); ok && (inner.Op == ir.OpAdd || inner.Op == ir.OpSub) {
		if earlier, ok := numberIn(inner.Args[1]); ok && !x.isHuge(n) {
			n, by = inner.Args[0], by+map[ir.Op]float64{ir.OpAdd: earlier, ir.OpSub: -earlier}[inner.Op]
		}
	}
	switch {
	case by > 0:
		return ir.Add(n, constant(by))
	case by < 0:
		return ir.Sub(n, constant(-by))
	}
	return n
}

// mayBeInfinite reports whether a number comes from a division, a power or a text. A field is taken to be finite.
func (x *run) mayBeInfinite(n ir.Expr) bool {
	return ir.TypeOf(n).Base == ir.Double && x.Reaches(n, func(e ir.Expr) bool {
		switch e := e.(type) {
		case *ir.Literal:
			fixed, _ := numberIn(e)
			return math.Abs(fixed) > largestExact
		case *ir.Macro:
			return intrinsic.Calls(e, intrinsic.JSNaNAsNull, intrinsic.JSNumber, intrinsic.JSParseFloat, intrinsic.LoopVariable)
		case *ir.Call:
			return e.Func == "power" || e.Func == "exp"
		}
		return false
	}, x.maybeInfinite)
}

// truncate is Java's cast to long.
func (x *run) truncate(n ir.Expr) ir.Expr {
	switch {
	case ir.IsNullLiteral(n):
		return ir.Null(bigint)
	case x.mayBeInfinite(n):
		return intrinsic.JSToLong.Call(n)
	}
	return value.Truncate(n)
}

// rounded applies floor, ceil or round.
func (x *run) rounded(function string, n ir.Expr) ir.Expr {
	fixed, isFixed := numberIn(n)
	switch {
	case ir.TypeOf(n).IsWhole():
		return n
	case isFixed:
		return constant(map[string]float64{"floor": math.Floor(fixed), "ceil": math.Ceil(fixed), "round": math.Floor(fixed + 0.5)}[function])
	case function == "round" && x.mayBeInfinite(n):
		return ir.Func("floor", double, ir.Add(n, ir.Float(0.5)))
	case function == "round":
		return intrinsic.RoundToInteger.Call(n)
	case x.mayBeInfinite(n):
		return ir.Func(function, double, n)
	}
	return ir.CastTo(ir.Func(function, ir.TypeOf(n), n), bigint)
}

// extreme is the greatest or the least of numbers, and null if one of them is.
func (x *run) extreme(function string, numbers ...ir.Expr) ir.Expr {
	var open, present []ir.Expr
	var best ir.Expr
	for _, n := range numbers {
		_, isFixed := numberIn(n)
		switch {
		case !isFixed:
			open, present = append(open, x.Assume(n)), append(present, ir.IsNotNull(n))
		case best == nil || ir.IsBool(x.compare(ir.OpGt, n, best), function == "greatest"):
			best = n
		}
	}
	if lowest, _ := numberIn(best); best != nil && (function != "greatest" || lowest > 0 || !slices.ContainsFunc(open, x.isCount)) {
		open = append(open, best)
	}
	result := open[0]
	if len(open) > 1 {
		result = ir.Func(function, ir.CommonOf(open...), open...)
	}
	return x.Case(ir.And(present...), result, ir.Null(ir.TypeOf(result)))
}

// isCount reports whether a number is plainly not negative.
func (x *run) isCount(n ir.Expr) bool {
	call, ok := x.Definition(n).(*ir.Call)
	return ok && (call.Func == "length" || call.Func == "strpos" || call.Func == "abs") || intrinsic.Calls(x.Definition(n), intrinsic.Length)
}

func (x *run) numberText(n ir.Expr) ir.Expr {
	if ir.IsNullLiteral(n) {
		return ir.Null(varchar)
	}
	if fixed, ok := numberIn(n); ok {
		return ir.Text(string(ftoa.FToStr(fixed, ftoa.ModeStandard, 0, nil)))
	}
	if ir.TypeOf(n).IsWhole() {
		return ir.CastTo(x.shown(n), varchar)
	}
	return intrinsic.JSText.Call(ir.CastTo(n, double))
}

const decimalDigits = `[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?`

var plainNumber = regexp.MustCompile("^" + decimalDigits + "$")

// parseNumber is JavaScript's Number(text).
func (x *run) parseNumber(s ir.Expr) ir.Expr {
	if literal, ok := ir.AsLiteral(s); ok {
		digits := strings.Trim(literal.Text, " ")
		if n, _ := strconv.ParseFloat(digits, 64); digits == "" || plainNumber.MatchString(digits) {
			return constant(n)
		}
		if first := digits[0]; first >= 'A' && first <= 'z' && first != 'I' {
			return constant(math.NaN())
		}
	}
	if x.isDigitMask(s) {
		return ir.CastTo(s, bigint)
	}
	if cast, ok := x.Definition(s).(*ir.Cast); ok && ir.TypeOf(cast.Value).IsWhole() && ir.TypeOf(s).NotNull {
		return x.Assume(x.asDouble(cast.Value))
	}
	return intrinsic.JSNumber.Call(s)
}

// int32Of is the number that a bitwise operator sees.
func (x *run) int32Of(n ir.Expr) ir.Expr {
	if fixed, ok := numberIn(n); ok && !math.IsInf(fixed, 0) {
		return ir.Whole(int64(int32(int64(math.Mod(fixed, 1<<32)))))
	}
	if x.mayBeInfinite(n) {
		n = withoutNaN(ir.Arithmetic(ir.OpMod, n, ir.Float(1<<32)))
	}
	if n = ir.Coalesce(x.truncate(n), whole(0)); x.magnitude(n) <= math.MaxInt32+1 {
		return n
	}
	return x.bits(n, ir.Whole(-1), "and")
}

func (x *run) bits(a, b ir.Expr, operator string) ir.Expr {
	return intrinsic.JSBits.Call(a, b).With("operator", operator)
}

func (x *run) bitwise(operator token.Token, a, b ir.Expr) ir.Expr {
	if left, right := x.flag(a), x.flag(b); left != nil && right != nil && (operator == token.AND || operator == token.OR) {
		return x.Case(map[token.Token]ir.Expr{token.AND: ir.And(left, right), token.OR: ir.Or(left, right)}[operator], whole(1), whole(0))
	}
	a, b = x.int32Of(a), x.int32Of(b)
	left, leftIsFixed := numberIn(a)
	right, rightIsFixed := numberIn(b)
	if name, ok := map[token.Token]string{token.AND: "and", token.OR: "or", token.EXCLUSIVE_OR: "xor"}[operator]; ok {
		if l, r := int64(left), int64(right); leftIsFixed && rightIsFixed {
			return ir.Whole(map[string]int64{"and": l & r, "or": l | r, "xor": l ^ r}[name])
		}
		if rightIsFixed && right == 0 && name != "and" {
			return a
		}
		return x.bits(a, b, name)
	}
	factor := constant(math.Pow(2, float64(int64(right)&31)))
	if !rightIsFixed {
		factor = ir.CastTo(ir.Func("power", double, whole(2), x.bits(b, whole(31), "and")), bigint)
	}
	switch {
	case operator == token.SHIFT_LEFT && leftIsFixed && rightIsFixed:
		return ir.Whole(int64(int32(left) << (int64(right) & 31)))
	case operator == token.SHIFT_LEFT:
		return x.bits(ir.Mul(a, factor), whole(-1), "and")
	case operator == token.UNSIGNED_SHIFT_RIGHT:
		a = x.arithmetic(ir.OpMod, x.arithmetic(ir.OpAdd, a, ir.Whole(1<<32)), ir.Whole(1<<32))
	}
	return ir.CastTo(ir.Func("floor", double, ir.Arithmetic(ir.OpDiv, a, factor)), bigint)
}

// flag gives the condition of a number that is 1 or 0, or nil.
func (x *run) flag(n ir.Expr) ir.Expr {
	if fixed, ok := numberIn(n); ok && (fixed == 0 || fixed == 1) {
		return ir.Bool(fixed == 1)
	}
	if condition, then, otherwise, ok := x.twoConstants(n); ok && x.Same(then, whole(1)) && x.Same(otherwise, whole(0)) {
		return condition
	}
	return nil
}
