package js

import (
	"math"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// JavaScript holds every number as a double, and SQL holds a whole one as a bigint. The two agree up to 2^53. This file finds the
// numbers that may be larger, and rounds them where JavaScript does.

const (
	// largestExact is the first whole number after which a double skips some.
	largestExact = 1 << 53
	// largestCount bounds the rows of a run, and the milliseconds of any date up to the year 9999.
	largestCount = 1 << 48
	// largestStep bounds the amounts that no run has the rows to add up to largestExact.
	largestStep = 1 << 20
)

func (x *run) isHuge(n ir.Expr) bool { return ir.TypeOf(n).IsWhole() && x.magnitude(n) >= largestExact }

// magnitude bounds a number. One of which nothing is known counts as largestExact.
func (x *run) magnitude(n ir.Expr) float64 {
	n = x.Definition(n)
	bound, isKnown := x.magnitudes[n]
	if !isKnown {
		bound = x.boundOf(n)
		x.magnitudes[n] = bound
	}
	return bound
}

func (x *run) boundOf(n ir.Expr) float64 {
	if fixed, ok := numberIn(n); ok || ir.IsNullLiteral(n) {
		return math.Abs(fixed)
	}
	bound := float64(largestExact)
	switch t := ir.TypeOf(n); t.Base {
	case ir.Int:
		bound = math.MaxInt32
	case ir.Decimal:
		return min(math.Pow10(t.Precision-t.Scale), bound)
	case ir.BigInt, ir.Double:
	default:
		return bound
	}
	largest := func(operands ...ir.Expr) (most float64) {
		for _, operand := range operands {
			if ir.TypeOf(operand).IsNumeric() {
				most = max(most, x.magnitude(operand))
			}
		}
		return most
	}
	switch e := n.(type) {
	case *ir.Column:
		return min(bound, x.boundOfColumn(e))
	case *ir.Operation:
		switch e.Op {
		case ir.OpMul:
			return largest(e.Args[0]) * largest(e.Args[1])
		case ir.OpMod:
			return largest(e.Args[1])
		case ir.OpDiv:
			if divisor, _ := numberIn(x.Definition(e.Args[1])); divisor != 0 {
				return largest(e.Args[0]) / math.Abs(divisor)
			}
			return bound
		}
		return largest(e.Args[0]) + largest(e.Args[1:]...)
	case *ir.Cast:
		if ir.TypeOf(e.Value).IsNumeric() {
			return min(bound, largest(e.Value))
		}
		if x.isDigitMask(e.Value) {
			return min(bound, math.Pow10(2*len(x.Definition(e.Value).(*ir.Conversion).Mask)))
		}
	case *ir.Case, *ir.Conversion:
		return largest(ir.Operands(e)...)
	case *ir.Call:
		if slices.Contains([]string{"coalesce", "nullif", "abs", "greatest", "least", "floor", "ceil"}, e.Func) {
			return min(largest(e.Args...), math.MaxInt64)
		}
		if e.Type.IsWhole() {
			return math.MaxInt32 // a length, a position or a part of a date
		}
	case *ir.Window:
		if e.Func == "row_number" || e.Func == "count" || e.Func == "sum" && largest(e.Args...) <= largestStep {
			return largestCount
		}
	case *ir.Macro:
		switch {
		case intrinsic.Calls(e, intrinsic.JSWhole, intrinsic.JSShownWhole, intrinsic.RoundToInteger, intrinsic.CutToInteger, intrinsic.Divide):
			return largest(e.Args[0])
		case intrinsic.Calls(e, intrinsic.Length, intrinsic.IndexOf, intrinsic.DatePart, intrinsic.JSCount, intrinsic.JSPosition, intrinsic.PieceCount):
			return math.MaxInt32
		case intrinsic.Calls(e, intrinsic.EpochMillis, intrinsic.DateDiff):
			return largestCount
		}
	}
	return bound
}

// boundOfColumn looks at what computes a field. What an earlier row has left may be huge once the script has met a number that is.
func (x *run) boundOfColumn(column *ir.Column) float64 {
	if x.IsCarried(column) && !x.meetsHuge {
		return largestCount
	}
	if source, _ := origin(x.input.Rows, column); source != column {
		return x.magnitude(source)
	}
	return largestExact
}

// countOfUnits is arithmetic on the parts of a date. It needs no rounding, since no date is that many units from another.
func (x *run) countOfUnits(op ir.Op, a, b ir.Expr) ir.Expr {
	n := x.arithmetic(op, a, b)
	if n != a && n != b {
		x.magnitudes[n] = min(x.magnitude(n), math.MaxInt32)
	}
	return n
}

// isUnrounded reports whether a number may have digits that a double lacks.
func (x *run) isUnrounded(n ir.Expr) bool {
	return x.isHuge(n) && x.Reaches(n, func(e ir.Expr) bool {
		_, isColumn := e.(*ir.Column)
		return (isColumn || intrinsic.Calls(e, intrinsic.JSParseLong, intrinsic.JSShownWhole)) && x.isHuge(e)
	}, x.readsLong) && !isSumOrProduct(x.Definition(n)) && !intrinsic.Calls(x.Definition(n), intrinsic.JSWhole, intrinsic.JSParseInt)
}

func isSumOrProduct(e ir.Expr) bool {
	operation, ok := e.(*ir.Operation)
	return ok && (operation.Op == ir.OpAdd || operation.Op == ir.OpSub || operation.Op == ir.OpMul)
}

// asDouble is the whole number that JavaScript holds for one of Java's.
func (x *run) asDouble(n ir.Expr) ir.Expr {
	if !x.isUnrounded(n) {
		return n
	}
	return intrinsic.JSWhole.Call(n)
}

// shown is the whole number whose digits JavaScript prints for another.
func (x *run) shown(n ir.Expr) ir.Expr {
	if !x.isHuge(n) {
		return n
	}
	return intrinsic.JSShownWhole.Call(n)
}

// unlessLong rounds a number for a field. The long that a Java method returns keeps its digits until something computes with it.
func (x *run) unlessLong(n ir.Expr, round func(ir.Expr) ir.Expr) ir.Expr {
	if (x.source.Compatible || intrinsic.Calls(x.Definition(n), intrinsic.JSParseLong)) && x.isUnrounded(n) {
		return n
	}
	return round(n)
}

// inDoubles rounds the operands and the result of an operator on whole numbers.
func (x *run) inDoubles(made, built ir.Expr) ir.Expr {
	operands := ir.Operands(made)
	isSmallConstant := func(e ir.Expr) bool {
		n, isFixed := numberIn(x.Definition(e))
		return isFixed && math.Abs(n) < largestExact
	}
	rounded := func(args []ir.Expr) []ir.Expr {
		args = slices.Clone(args)
		for i := range args {
			if x.isUnrounded(operands[i]) {
				args[i] = intrinsic.JSWhole.Call(args[i])
			}
		}
		return args
	}
	switch e := built.(type) {
	case *ir.Cast:
		if total, ok := operands[0].(*ir.Window); ok && total.Func == "sum" && x.isHuge(total) {
			return intrinsic.JSTotal.Call(e)
		}
	case *ir.Macro:
		if intrinsic.Calls(e, intrinsic.JSBits) && slices.ContainsFunc(operands, x.isUnrounded) {
			return &ir.Macro{Name: e.Name, Args: rounded(e.Args), Options: e.Options, Type: e.Type}
		}
	case *ir.Operation:
		isRounded := isSumOrProduct(made) && x.isHuge(made)
		feelsDigits := isRounded || e.Op == ir.OpMod || symexec.Compares(made) && !slices.ContainsFunc(operands, isSmallConstant)
		if feelsDigits && len(e.Args) == len(operands) && slices.ContainsFunc(operands, x.isUnrounded) {
			built = &ir.Operation{Op: e.Op, Args: rounded(e.Args), Type: e.Type}
		}
		if isRounded {
			return intrinsic.JSWhole.Call(built)
		}
	}
	return built
}

// Set gives a variable a value, and notes whether the next row may find a huge number in it.
func (x *run) Set(variable symexec.Variable, v val) {
	if variable.Scope == nil && !x.meetsHuge {
		x.meetsHuge = slices.ContainsFunc(v.Forms, func(f form) bool { return f.Expr != nil && x.isHuge(f.Expr) })
	}
	x.Machine.Set(variable, v)
}
