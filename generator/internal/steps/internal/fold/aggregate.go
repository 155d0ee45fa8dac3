package fold

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var sumOrder = diag.Define(diag.Code{
	ID: "K204", Title: "a sum of Numbers may differ in its last digit",
	Doc: "Kettle adds Numbers one by one as doubles, and each addition rounds. The warehouse adds decimals exactly, and doubles " +
		"in any order. The results agree to about 15 digits, which a test for equality can tell apart.",
	Example: "0.1 + 0.2 is 0.30000000000000004 in Kettle, and 0.3 in a sum over a `decimal(10, 2)` column.",
})

var (
	double = ir.Double.Type()
	count  = ir.BigInt.Type().WithNotNull(true)
	array  = ir.Array.Type()
)

// Of applies one of SQL's own aggregates.
func (g *Group) Of(function string, result ir.Type, args ...ir.Expr) ir.Expr {
	if g.Windowed {
		return &ir.Window{Func: function, Args: args, Partition: g.Partition, Type: result}
	}
	return &ir.Aggregate{Func: function, Args: args, Type: result}
}

// Count counts the values that are not null, or with no argument the rows.
func (g *Group) Count(of ...ir.Expr) ir.Expr { return g.Of("count", count, of...) }

// CountDistinct counts the different values that are not null.
func (g *Group) CountDistinct(of ir.Expr) ir.Expr {
	g.NeedsGrouping = true
	return &ir.Aggregate{Func: "count", Args: []ir.Expr{of}, Distinct: true, Type: count}
}

// Sum adds numbers, and is null if there are none.
func (g *Group) Sum(number ir.Value) ir.Expr {
	return Total(g.flow.Values, number, func(result ir.Type) ir.Expr { return g.Of("sum", result, number.Expr) })
}

// Total types the sum that a function builds, alike on both engines.
func Total(values value.Env, number ir.Value, sum func(result ir.Type) ir.Expr) ir.Expr {
	if number.Kind == ir.KindNumber {
		values.Notes.Add(sumOrder, "")
	}
	switch held := number.Type(); {
	case held.IsWhole():
		// DuckDB's own sum is a 128-bit number.
		return &ir.Cast{Value: sum(ir.BigInt.Type()), Type: ir.BigInt.Type()}
	case held.Base == ir.Decimal:
		return sum(ir.DecimalType(ir.MaxPrecision, held.Scale))
	default:
		return sum(held.Nullable())
	}
}

// Average divides in the numbers' own type, so that of Integers is cut toward zero.
// Where Table output will round a Number to its precision, the last bit decides halves: those are added in Kettle's order.
func (g *Group) Average(number ir.Value) ir.Expr {
	values := g.Count(number.Expr)
	if number.Kind == ir.KindNumber && number.Format.Precision.Set {
		total := intrinsic.SumInOrder.Call(g.InOrder(ir.CastTo(number.Expr, double)))
		return Quotient(g.flow.Values, ir.KindNumber, total, values)
	}
	return Quotient(g.flow.Values, number.Kind, g.Sum(number), values)
}

// Quotient divides a total of the given type by the count of its values. With a count of zero the total is null.
func Quotient(values value.Env, kind ir.Kind, total, count ir.Expr) ir.Expr {
	switch kind {
	case ir.KindInteger:
		return value.Divide(total, count)
	case ir.KindBigNumber:
		return values.DivideDecimals(total, ir.NullIf(count, ir.Whole(0)))
	}
	return ir.Arithmetic(ir.OpDiv, total, count)
}

// First is the value in a group's first row, even if it is null.
func (g *Group) First(of ir.Expr) ir.Expr { return g.atEnd(intrinsic.First, of) }

// Last is the value in a group's last row, even if it is null.
func (g *Group) Last(of ir.Expr) ir.Expr { return g.atEnd(intrinsic.Last, of) }

func (g *Group) atEnd(end *intrinsic.Func, of ir.Expr) ir.Expr {
	if isConstant(g.Stream.Rows, of) {
		g.NeedsGrouping = true
		return ir.Max(of)
	}
	return g.At(end, of, g.Position())
}

// LastWhere is the value in the last of a group's rows that meet a condition, even if it is null.
func (g *Group) LastWhere(of, condition ir.Expr) ir.Expr {
	g.NeedsGrouping = true
	result := ir.TypeOf(of).Nullable()
	switch {
	case isConstant(g.Stream.Rows, of):
		return &ir.Aggregate{Func: "max", Args: []ir.Expr{of}, Filter: condition, Type: result}
	case ir.TypeOf(of).NotNull:
		return &ir.Aggregate{Func: "max_by", Args: []ir.Expr{of, g.Position()}, Filter: condition, Type: result}
	}
	return g.At(intrinsic.Last, of, ir.If(condition, g.Position(), nil))
}

// isConstant reports whether a column has one known value in all rows.
func isConstant(rows ir.Relation, e ir.Expr) bool {
	switch r := rows.(type) {
	case *ir.Extend:
		if i := slices.IndexFunc(r.Bindings, func(b ir.Binding) bool { return b.Column == e }); i >= 0 {
			_, isLiteral := ir.AsLiteral(r.Bindings[i].Value)
			return isLiteral
		}
	case *ir.Join:
		if r.Kind == ir.RightJoin || r.Kind == ir.FullJoin {
			return false
		}
	case *ir.Named, *ir.Filter, *ir.Limit, *ir.Unnest:
	default:
		return false
	}
	return isConstant(ir.Inputs(rows)[0], e)
}

// At calls intrinsic.First or intrinsic.Last, which skip the rows whose position is null.
func (g *Group) At(end *intrinsic.Func, of, position ir.Expr) ir.Expr {
	g.NeedsGrouping = true
	return end.Call(of, position)
}

// FirstValue is the first value that is not null.
func (g *Group) FirstValue(of ir.Expr) ir.Expr { return g.valueBy("min_by", of, g.Position()) }

// LastValue is the last value that is not null.
func (g *Group) LastValue(of ir.Expr) ir.Expr { return g.valueBy("max_by", of, g.Position()) }

// FirstValueBy is the first value that is not null, once the rows are stably sorted by a key.
func (g *Group) FirstValueBy(of ir.Expr, key ir.SortKey) ir.Expr {
	order := slices.Concat([]ir.SortKey{key}, g.OrderWithin(g.flow))
	return g.valueBy("min_by", of, g.PerRow("rank_in_group", ir.RowNumber(order, g.Partition...)))
}

func (g *Group) valueBy(function string, of, position ir.Expr) ir.Expr {
	g.NeedsGrouping = true
	return &ir.Aggregate{Func: function, Args: []ir.Expr{of, position}, Filter: whereNotNull(of), Type: ir.TypeOf(of).Nullable()}
}

func whereNotNull(of ir.Expr) ir.Expr {
	if cast, ok := of.(*ir.Cast); ok && !cast.Try {
		return whereNotNull(cast.Value)
	}
	if ir.TypeOf(of).NotNull {
		return nil
	}
	return ir.IsNotNull(of)
}

// InOrder is an array of the values that are not null, in the order of their rows. With none it is null.
func (g *Group) InOrder(of ir.Expr) ir.Expr { return g.arrayOf(of, g.Position()) }

// Sorted is an array of the values that are not null, from the smallest. With none it is null.
func (g *Group) Sorted(of ir.Expr) ir.Expr { return g.arrayOf(of, of) }

func (g *Group) arrayOf(of, by ir.Expr) ir.Expr {
	g.NeedsGrouping = true
	return &ir.Aggregate{Func: "array_agg", Args: []ir.Expr{of}, Filter: whereNotNull(of), Order: []ir.SortKey{{Value: by}}, Type: array}
}

// NullsAreZero reports whether Kettle is set to give zero for an aggregate of no values.
func NullsAreZero(values value.Env) bool {
	return values.Property("KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO")
}

// NullIsSmallest reports whether Kettle is set to give null for the minimum of a group that has a null.
func NullIsSmallest(values value.Env) bool {
	return values.Property("KETTLE_AGGREGATION_MIN_NULL_IS_VALUED")
}

// OrZero replaces a null result where NullsAreZero. Kettle fails for a type that has no zero.
func OrZero(values value.Env, result ir.Value) ir.Value {
	switch {
	case !NullsAreZero(values):
		return result
	case value.IsNumeric(result.Kind):
		return result.With(ir.Coalesce(result.Expr, ir.Whole(0)))
	case result.Kind == ir.KindString:
		return result.With(ir.Coalesce(result.Expr, ir.Text("")))
	}
	return result.With(ir.Coalesce(result.Expr, ir.Fail(ir.Text("an aggregate of no values has no zero of its type"), result.Type())))
}
