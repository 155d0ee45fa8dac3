package scalar

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// signedness says whether MySQL computes with a whole number as unsigned.
type signedness uint8

const (
	signed signedness = iota
	unsignedNarrow
	// unsignedComputed is narrow on MariaDB, and wide on MySQL.
	unsignedComputed
	// unsignedWide gives a bigint unsigned in arithmetic, which Kettle reads as a BigNumber.
	unsignedWide
)

var unsignedBigint = ir.DecimalType(20, 0)

func signednessOf(column ir.TableColumn) signedness {
	switch {
	case !column.IsUnsigned() || column.Range.Most == "" || !column.Type.IsExact() || column.Reading.Kind == ir.KindUnknown:
		return signed
	case column.Type.Base == ir.Int:
		return unsignedNarrow
	}
	return unsignedWide
}

func (v Value) isInteger() bool { return v.Type().IsWhole() || v.sign != signed || v.is(ir.Boolean) }

// unsignedResult follows MySQL, where whole numbers of which one is unsigned give an unsigned one, or fail.
func (b *Builder) unsignedResult(name string, args []Value, result Value) Value {
	if keepsForm(name) || !b.in(mysql) {
		return result
	}
	if result.sign = signed; name == "abs" {
		result = b.computedUnsigned(result, args[0].sign, args[0].wholeDigits())
	}
	if !result.Type().IsExact() || len(args) != 2 || !args[0].isInteger() || !args[1].isInteger() {
		return result
	}
	switch name {
	case "%", "mod":
		result = b.computedUnsigned(result, args[0].sign, max(args[0].wholeDigits(), args[1].wholeDigits()))
	case "+", "-", "*", "div":
		left, right := args[0].wholeDigits(), args[1].wholeDigits()
		digits := map[string]int{"+": max(left, right) + 1, "-": max(left, right) + 1, "*": left + right, "div": left}[name]
		result = b.computedUnsigned(result, max(args[0].sign, args[1].sign), digits)
		mayBeNegative := func(v Value) bool { return v.sign == signed && !ir.IsBool(compared(v.Expr, ir.OpGe, 0), true) }
		if result.sign != signed && (name == "-" || slices.ContainsFunc(args, mayBeNegative)) {
			result.Expr = ir.If(compared(result.Expr, ir.OpLt, 0), ir.Fail(ir.Text("BIGINT UNSIGNED value is out of range"), result.Type()), result.Expr)
		}
	}
	return result
}

// computedUnsigned gives a result its width. MySQL computes in bigints, and MariaDB only what may pass nine digits.
func (b *Builder) computedUnsigned(result Value, sign signedness, digits int) Value {
	const mostNarrowDigits = 9
	switch result.digits = digits; {
	case sign == signed:
		result.sign = signed
	case sign == unsignedWide, digits > mostNarrowDigits, b.Server.IsMySQL():
		result.sign = unsignedWide
	default:
		result.sign = unsignedComputed
	}
	return result
}

// wholeDigits is how many digits MariaDB allows a whole number.
func (v Value) wholeDigits() int {
	switch literal, isConstant := ir.AsLiteral(v.Expr); {
	case isConstant:
		return len(strings.TrimPrefix(literal.Text, "-"))
	case v.declared != nil && v.declared.Range.Most != "":
		return len(v.declared.Range.Most)
	case v.digits > 0:
		return v.digits
	case v.declared == nil && v.isNarrow():
		return 1
	}
	digits, _ := v.Type().Digits()
	return digits
}

// toUnsigned is CAST AS UNSIGNED. A negative decimal gives 0, and any other negative number wraps round.
func (b *Builder) toUnsigned(v Value) Value {
	if v.sign != signed {
		// MariaDB keeps a column of at most ten digits an int.
		result := b.computedUnsigned(of(v.Expr), pick(v.declared != nil && v.Type().IsWhole(), unsignedNarrow, unsignedWide), 0)
		result.digits = v.wholeDigits()
		return result
	}
	if v.is(ir.Decimal) {
		return Value{Expr: ir.CastTo(atLeast(v.exact(), 0), unsignedBigint), traits: traits{sign: unsignedWide}}
	}
	number := b.convert(v, ir.TableColumn{Type: bigint}).Expr
	if of(number).failed() {
		return of(number)
	}
	if isNeverNegative(v.Expr) || v.isDeclared("year") {
		return Value{Expr: number, traits: traits{sign: unsignedWide}}
	}
	negative := ir.CastTo(ir.Add(ir.CastTo(number, ir.DecimalType(bigint.Digits())), ir.Exact("18446744073709551616")), unsignedBigint)
	if v.is(ir.Double) {
		negative = ir.Fail(ir.Text("MySQL and MariaDB differ on a negative double as unsigned"), unsignedBigint)
	}
	return Value{Expr: ir.If(compared(number, ir.OpLt, 0), negative, ir.CastTo(number, unsignedBigint)), traits: traits{sign: unsignedWide}}
}

// isNeverNegative knows constants, conditions, and text that starts with a constant digit or with a field of a date.
func isNeverNegative(e ir.Expr) bool {
	if joined, ok := e.(*ir.Operation); ok && joined.Op == ir.OpConcat {
		e = joined.Args[0]
	}
	if literal, ok := ir.AsLiteral(e); ok {
		return literal.Text != "" && '0' <= literal.Text[0] && literal.Text[0] <= '9'
	}
	return intrinsic.Calls(e, intrinsic.FormatDate) || ir.TypeOf(e).Base == ir.Boolean
}

// toSigned is CAST AS SIGNED of a bigint unsigned, whose upper half wraps round.
func toSigned(v Value) Value {
	isHigh := ir.Compare(ir.OpGe, v.Expr, ir.Exact("9223372036854775808"))
	return of(ir.CastTo(ir.If(isHigh, ir.Sub(v.Expr, ir.Exact("18446744073709551616")), v.Expr), bigint))
}
