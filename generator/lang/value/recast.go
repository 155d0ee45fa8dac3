package value

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// exactDoubleDigits is the number of digits that any double holds.
const exactDoubleDigits = 15

// recast converts between two types of which neither is String.
func (e Env) recast(v ir.Value, to ir.Kind) (ir.Expr, error) {
	switch {
	case IsNumeric(v.Kind) && IsNumeric(to):
		return e.renumber(v, to), nil
	case IsNumeric(v.Kind) && to == ir.KindBoolean:
		if v.Kind == ir.KindNumber {
			return ir.Compare(ir.OpGe, ir.Func("abs", v.Type(), v.Expr), ir.Whole(1)), nil
		}
		return ir.Compare(ir.OpNe, v.Expr, ir.Whole(0)), nil
	case v.Kind == ir.KindBoolean && IsNumeric(to):
		return e.renumber(ir.Value{Expr: ir.CastTo(v.Expr, ir.Int.Type()), Kind: ir.KindInteger}, to), nil
	case v.Kind == ir.KindDate && to == ir.KindTimestamp:
		return ir.CastTo(e.Moment(v.Expr), timestamp), nil
	case v.Kind == ir.KindTimestamp && to == ir.KindDate:
		return toMilliseconds(v.Expr), nil
	case IsTemporal(v.Kind) && IsNumeric(to):
		if v.Kind == ir.KindTimestamp && e.timestampUnit() == "NANOSECONDS" {
			return nil, diag.Construct.Gapf("a Timestamp becomes a number of nanoseconds")
		}
		return e.renumber(ir.Value{Expr: e.EpochMillis(v.Expr), Kind: ir.KindInteger}, to), nil
	case IsNumeric(v.Kind) && IsTemporal(to):
		if to == ir.KindTimestamp && e.timestampUnit() != "MILLISECONDS" {
			return nil, diag.Construct.Gapf("a number of nanoseconds becomes a Timestamp")
		}
		return e.FromEpochMillis(Truncate(v.Expr)), nil
	}
	return nil, cannotConvert(v.Kind, to)
}

func (e Env) timestampUnit() string {
	return strings.ToUpper(e.Properties["KETTLE_TIMESTAMP_NUMBER_CONVERSION_MODE"])
}

func (e Env) renumber(v ir.Value, to ir.Kind) ir.Expr {
	held := v.Type()
	switch {
	case to == ir.KindNumber && held.Base == ir.Decimal && held.Precision > exactDoubleDigits:
		return ir.CastTo(ir.CastTo(v.Expr, varchar), double) // the engines round a wide decimal twice
	case to == ir.KindNumber:
		return ir.CastTo(v.Expr, double)
	case to == ir.KindInteger && v.Kind == ir.KindNumber:
		return roundHalfUp(v.Expr)
	case to == ir.KindInteger:
		return Truncate(v.Expr)
	case held.IsWhole():
		if literal, ok := ir.AsLiteral(v.Expr); ok {
			return ir.Exact(literal.Text)
		}
		return ir.CastTo(v.Expr, ir.DecimalType(held.Digits()))
	case held.IsExact():
		return v.Expr
	}
	if x, ok := finiteLiteral(v.Expr); ok {
		return e.exact(strconv.FormatFloat(x, 'f', -1, 64))
	}
	e.Notes.Add(fixedScale, "")
	// Through text, because Java takes the shortest digits that name the double.
	return ir.CastTo(ir.CastTo(v.Expr, varchar), Storage(ir.KindBigNumber))
}

// exact makes a decimal constant, cutting the places that no decimal holds.
func (e Env) exact(digits string) ir.Expr {
	whole, fraction, _ := strings.Cut(digits, ".")
	room := ir.MaxPrecision - len(strings.TrimPrefix(whole, "-"))
	switch {
	case room < 0:
		gap := diag.Construct.Gapf("the constant %s has more than %d digits", digits, ir.MaxPrecision)
		return &ir.Unavailable{Type: ir.DecimalType(ir.MaxPrecision, 0), Gap: gap}
	case len(fraction) > room:
		e.Notes.Add(fixedScale, "")
		digits = strings.TrimSuffix(whole+"."+fraction[:room], ".")
	}
	return ir.Exact(digits)
}

func finiteLiteral(number ir.Expr) (float64, bool) {
	literal, ok := ir.AsLiteral(number)
	if !ok || literal.Null {
		return 0, false
	}
	x, err := strconv.ParseFloat(literal.Text, 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

// roundHalfUp is Java's Math.round: halves go toward positive infinity.
func roundHalfUp(number ir.Expr) ir.Expr {
	if ir.TypeOf(number).IsWhole() {
		return number
	}
	if x, ok := finiteLiteral(number); ok && math.Abs(x) < 1<<52 {
		return ir.Whole(int64(math.Floor(x + 0.5)))
	}
	return intrinsic.RoundToInteger.Call(number)
}

// Truncate cuts any number toward zero, to a whole one.
func Truncate(number ir.Expr) ir.Expr {
	held := ir.TypeOf(number)
	if held.IsWhole() {
		return number
	}
	if literal, ok := ir.AsLiteral(number); ok {
		if ratio, ok := new(big.Rat).SetString(literal.Text); ok {
			if whole := new(big.Int).Quo(ratio.Num(), ratio.Denom()); whole.IsInt64() {
				return ir.Whole(whole.Int64())
			}
		}
	}
	if held.Base == ir.Decimal && held.Scale == 0 {
		return ir.CastTo(number, bigint)
	}
	return intrinsic.CutToInteger.Call(number)
}
