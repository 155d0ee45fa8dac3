package ir

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Null returns the null of a type.
func Null(t Type) *Literal { return &Literal{Type: t.Nullable(), Null: true} }

func constant(base Base, text string) *Literal {
	return &Literal{Type: Type{Base: base, NotNull: true}, Text: text}
}

// Text returns a varchar constant. Any characters are safe.
func Text(text string) *Literal { return constant(Varchar, text) }

// Bool returns true or false.
func Bool(truth bool) *Literal { return constant(Boolean, strconv.FormatBool(truth)) }

// Whole returns a whole number, of the type that the engines give its digits.
func Whole(n int64) *Literal {
	if n > math.MinInt32 && n <= math.MaxInt32 {
		return constant(Int, strconv.FormatInt(n, 10))
	}
	return constant(BigInt, strconv.FormatInt(n, 10))
}

// Float returns a double constant.
func Float(x float64) *Literal { return constant(Double, strconv.FormatFloat(x, 'g', -1, 64)) }

// Exact returns a decimal constant from plain digits such as -12.30, keeping their scale.
func Exact(digits string) *Literal {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(digits, "-"), ".")
	precision := len(strings.TrimLeft(whole, "0")) + len(fraction)
	return &Literal{Type: DecimalType(precision, len(fraction)).WithNotNull(true), Text: digits}
}

// Day returns the date of t's wall clock.
func Day(t time.Time) *Literal { return constant(Date, t.Format(time.DateOnly)) }

// Moment returns the timestamp of t's wall clock.
func Moment(t time.Time) *Literal { return constant(Timestamp, t.Format("2006-01-02 15:04:05.999999")) }

// AsLiteral returns the constant that an expression is, looking through conversions.
func AsLiteral(e Expr) (*Literal, bool) {
	if conversion, ok := e.(*Conversion); ok {
		return AsLiteral(conversion.Result)
	}
	literal, ok := e.(*Literal)
	return literal, ok
}

// IsNullLiteral reports whether an expression is the constant null.
func IsNullLiteral(e Expr) bool {
	literal, ok := AsLiteral(e)
	return ok && literal.Null
}

// IsBool reports whether an expression is the constant true or false, as given.
func IsBool(e Expr, truth bool) bool {
	literal, ok := AsLiteral(e)
	return ok && literal.Type.Base == Boolean && literal.Text == strconv.FormatBool(truth)
}
