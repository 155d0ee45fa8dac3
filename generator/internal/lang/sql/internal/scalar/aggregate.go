package scalar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Aggregation is a call of an aggregate or a window function, with its parts lowered.
type Aggregation struct {
	Call  *syntax.Call
	Args  []Value
	Order []ir.SortKey
	// Sorted holds the values of Order.
	Sorted    []Value
	Filter    ir.Expr
	Separator *Value
	// OrdersByArgument is set where the only sort key is the first argument.
	OrdersByArgument bool
	// IsFirst holds for one row of a group for each value of a key. It is nil for a window.
	IsFirst func(key ir.Expr) ir.Expr
	// Fold applies one of the engines' own functions to the group or the window.
	Fold func(*ir.Aggregate) ir.Expr
}

func (a Aggregation) fold(name string, result ir.Type, args ...ir.Expr) ir.Expr {
	return a.Fold(&ir.Aggregate{Func: name, Args: args, Distinct: a.Call.Distinct, Filter: a.Filter, Type: result})
}

// use says where a function may stand.
type use uint8

const (
	inGroup use = 1 << iota
	inWindow
	anywhere = inGroup | inWindow
)

type aggregate struct {
	names       string
	in          dialects
	use         use
	least, most int
	build       func(*Builder, Aggregation) Value
}

// aggregates is filled by init, since its builders look it up.
var aggregates []aggregate

func init() {
	aggregates = []aggregate{
		{"count, count_big", all, anywhere, 0, many, (*Builder).countRows},
		{"sum", all, anywhere, 1, 1, (*Builder).sum},
		{"avg", lakehouse, anywhere, 1, 1, (*Builder).lakehouseAverage},
		{"avg", named, anywhere, 1, 1, (*Builder).average},
		{"min, max", all, anywhere, 1, 1, (*Builder).extremeOfRows},
		{"bool_or, bool_and, every", postgres | h2 | lakehouse, anywhere, 1, 1, (*Builder).truthOfRows},
		{"stddev_samp, stddev_pop, var_samp, var_pop", named, anywhere, 1, 1, (*Builder).spread},
		{"stddev, variance", postgres | mysql | lakehouse, anywhere, 1, 1, (*Builder).spread},
		{"std", mysql, anywhere, 1, 1, (*Builder).spread},
		{"stdev, stdevp, var, varp", sqlserver, anywhere, 1, 1, (*Builder).spread},
		{"string_agg", postgres | sqlserver | sqlite, inGroup, 2, 2, (*Builder).joined},
		{"json_agg, jsonb_agg", postgres, inGroup, 1, 1, (*Builder).jsonOfRows},
		{"array_agg", postgres, inGroup, 1, 1, (*Builder).arrayOfRows},
		{"listagg", oracle | h2, inGroup, 1, 2, (*Builder).joined},
		{"group_concat", mysql | sqlite | h2, inGroup, 1, many, (*Builder).joined},
		{"percentile_cont, percentile_disc", postgres | oracle | h2, inGroup, 1, 1, (*Builder).percentile},
		{"median", oracle | h2, inGroup, 1, 1, (*Builder).percentile},
		{"element of array_agg", postgres, inGroup, 2, 2, (*Builder).pickedRow},
		{"any_value", postgres | mysql | oracle, inGroup, 1, 1, (*Builder).pickedRow},
		{"ratio_to_report", oracle, inWindow, 1, 1, (*Builder).shareOfTotal},
		{"row_number, rank, dense_rank, percent_rank, cume_dist", all, inWindow, 0, 0, (*Builder).ranking},
		{"ntile", all, inWindow, 1, 1, (*Builder).ranking},
		{"lag, lead", all, inWindow, 1, 3, (*Builder).neighbour},
		{"first_value, last_value", all, inWindow, 1, 1, (*Builder).neighbour},
		{"nth_value", all, inWindow, 2, 2, (*Builder).neighbour},
	}
}

func findAggregate(call *syntax.Call, in dialects) *aggregate {
	for i, f := range aggregates {
		if f.in&in != 0 && f.least <= len(call.Args) && len(call.Args) <= f.most && strings.Contains(f.names, call.Name) &&
			slices.Contains(strings.Split(f.names, ", "), call.Name) {
			return &aggregates[i]
		}
	}
	return nil
}

func (f *aggregate) accepts(call *syntax.Call) bool {
	if call.Over == nil {
		return f.use&inGroup != 0
	}
	return f.use&inWindow != 0 && !call.Distinct && (f.use == inWindow || !call.IgnoreNulls)
}

// IsAggregate reports whether a call folds rows.
func IsAggregate(call *syntax.Call, dialect ir.Dialect) bool {
	return findAggregate(call, dialectBits[dialect]) != nil
}

// Aggregate applies an aggregate or a window function of the whitelist.
func (b *Builder) Aggregate(a Aggregation) Value {
	b.recordUse(a.Call.Name, a.Args)
	if len(a.Args) == 1 && a.Args[0].interval != nil {
		return b.spansOfRows(a)
	}
	for i, arg := range a.Args {
		if a.Args[i] = b.Plain(arg); a.Args[i].failed() {
			return a.Args[i]
		}
	}
	result := b.aggregateForms(a, findAggregate(a.Call, dialectBits[b.Dialect]).build).collatedAs(a.Args...)
	result.rounded = foldedRounded(a, result)
	return result
}

func (b *Builder) countRows(a Aggregation) Value {
	counted := exprsOf(a.Args)
	if a.Call.Distinct {
		for i, arg := range a.Args {
			counted[i] = b.Key(arg)
		}
	}
	for len(counted) > 1 {
		counted = append([]ir.Expr{intrinsic.SQLPair.CallAs(ir.Type{}, counted[:2]...)}, counted[2:]...)
	}
	return Value{Expr: a.fold("count", bigint.WithNotNull(true), counted...), traits: traits{narrow: b.in(sqlserver) && a.Call.Name == "count"}}
}

// total sums in the widest type of the family, which is the one that the engines give a sum.
func total(a Aggregation, number ir.Expr) ir.Expr {
	switch t := ir.TypeOf(number); {
	case t.IsWhole():
		return recast(a.fold("sum", bigint, number), bigint)
	case t.Base == ir.Decimal:
		return a.fold("sum", ir.DecimalType(ir.MaxPrecision, t.Scale), number)
	default:
		return a.fold("sum", t.Nullable(), number)
	}
}

func (b *Builder) sum(a Aggregation) Value {
	v := a.Args[0]
	if !v.isUnknown() {
		v = b.number(v)
	}
	if t := v.Type(); t.IsWhole() && (b.in(mysql|oracle) || b.in(postgres|h2) && !v.isNarrow()) {
		return of(recast(a.fold("sum", bigint, v.Expr), ir.DecimalType(ir.MaxPrecision, 0)))
	}
	result := v.with(total(a, v.exact()))
	if v.precise != nil {
		result.precise, result.Expr = result.Expr, ir.CastTo(result.Expr, ir.DecimalType(ir.MaxPrecision, v.Type().Scale))
	}
	if result.narrow = v.isNarrow() && b.in(sqlserver); v.isMoney() {
		result.declared = v.declared
		if b.in(sqlserver) {
			result = result.declaredAs(sqlServerType("money"))
		}
	}
	return result
}

func (b *Builder) average(a Aggregation) Value {
	v := b.number(a.Args[0])
	if v.failed() {
		return v
	}
	if v.is(ir.Double) || b.in(sqlite) {
		return of(a.fold("avg", double, ir.CastTo(v.Expr, double)))
	}
	sum, count := total(a, v.exact()), ir.NullIf(a.fold("count", bigint.WithNotNull(true), v.exact()), whole(0))
	precision, scale := v.Type().Digits()
	switch {
	case b.in(mysql):
		mean := mysqlQuotient(of(sum), count)
		mean.Expr = quotient(sum, count, ir.DecimalType(precision+4, scale+4), false)
		return mean
	case b.in(sqlserver) && v.Type().IsWhole():
		return v.with(value.Divide(sum, count))
	case v.isDeclared("money", "smallmoney"):
		money := sqlServerType("money")
		return of(quotient(sum, count, money.Type, true)).declaredAs(money)
	case b.in(sqlserver):
		return of(quotient(sum, count, ir.DecimalType(ir.MaxPrecision, max(scale, 6)), true))
	case b.in(h2) && v.Type().IsWhole():
		return b.Refuse("the average of whole numbers, which differs between versions of H2,")
	}
	return b.looseQuotient(sum, count)
}

func (b *Builder) extremeOfRows(a Aggregation) Value {
	v := a.Args[0]
	if v.is(ir.Boolean) && b.in(mysql) {
		v = b.number(v)
	}
	if v.isDeclared("enum") && b.in(postgres) {
		return b.Refuse("%s of an enum", a.Call.Name)
	}
	key := b.orderKey(v)
	if v.isUnknown() && key == nil && b.rulesOf(v).Folds() {
		b.known(v)
	}
	a.Call = &syntax.Call{Name: a.Call.Name}
	result := v.with(nil)
	if b.in(sqlserver | mysql) {
		result.declared = v.declared
	}
	// The text itself breaks ties. A row whose key is null does not count.
	byKey := func(text ir.Expr) ir.Expr {
		return a.fold(a.Call.Name+"_by", v.Type().Nullable(), v.Expr, ir.Concat(key, ir.Text("\x01"), text))
	}
	switch {
	case key == nil:
		if result.Expr = a.fold(a.Call.Name, v.Type().Nullable(), v.Expr); v.precise != nil {
			result.precise = a.fold(a.Call.Name, ir.TypeOf(v.precise).Nullable(), v.precise)
		}
	case v.isUnknown():
		result.Expr = ir.Coalesce(byKey(collation.IfText(v.Expr)), a.fold(a.Call.Name, v.Type().Nullable(), v.Expr))
	default:
		result.Expr = byKey(v.Expr)
	}
	return result
}

func nonNil(e ir.Expr) []ir.Expr {
	if e == nil {
		return nil
	}
	return []ir.Expr{e}
}

func (b *Builder) truthOfRows(a Aggregation) Value {
	return of(a.fold(strings.Replace(a.Call.Name, "every", "bool_and", 1), boolean, b.Condition(a.Args[0])))
}

func (b *Builder) spread(a Aggregation) Value {
	name := a.Call.Name
	if portable, ok := map[string]string{"stdev": "stddev_samp", "stdevp": "stddev_pop", "var": "var_samp", "varp": "var_pop", "std": "stddev_pop"}[name]; ok {
		name = portable
	} else if !strings.Contains(name, "_") {
		name = strings.TrimSuffix(name, "iance") + pick(b.in(mysql), "_pop", "_samp")
	}
	v := b.number(a.Args[0])
	if b.in(mysql) && !v.is(ir.Double) {
		return b.Refuse("%s of exact numbers, which MariaDB rounds and MySQL does not,", a.Call.Name)
	}
	if v.Type().IsWhole() {
		v = of(ir.CastTo(v.Expr, ir.DecimalType(v.Type().Digits())))
	}
	return b.fromReal(a.fold(name, double, ir.CastTo(v.Expr, double)), []Value{v})
}

// usualLongestList is MySQL's default for group_concat_max_len.
const usualLongestList = 1024

// joined is STRING_AGG, LISTAGG or GROUP_CONCAT. A list that MySQL would cut fails the build.
func (b *Builder) joined(a Aggregation) Value {
	list := b.wholeList(a)
	if !b.in(mysql) || list.failed() {
		return list
	}
	if b.LongestList == 0 {
		b.Notes.Add(assumedLongestList, "")
	}
	list.Expr, list.uncut = b.withinLongestList(list.Expr, 0), list.Expr
	return list
}

// withinLongestList fails on the start of a list, if MySQL cuts it or the bytes that follow it.
func (b *Builder) withinLongestList(start ir.Expr, following int) ir.Expr {
	limit := cmp.Or(b.LongestList, usualLongestList)
	return intrinsic.SQLUncut.Call(start).With("bytes", int(limit)-following)
}

func (b *Builder) wholeList(a Aggregation) Value {
	parts, separator := a.Args, of(ir.Text(pick(a.Call.Name == "listagg", "", ",")))
	if a.Separator != nil {
		separator = *a.Separator
	} else if len(parts) == 2 && !b.in(mysql) {
		parts, separator = parts[:1], parts[1]
	}
	item := b.concatenated(parts)
	between := ir.Coalesce(b.text(separator), ir.Text(""))
	if ir.Contains[*ir.Column](between) {
		return b.Refuse("a separator that differs from row to row")
	}
	list := &ir.Aggregate{Func: "array_agg", Args: []ir.Expr{item}, Order: a.Order, Type: ir.Array.Type()}
	if list.Filter = ir.And(append(nonNil(a.Filter), ir.IsNotNull(item))...); ir.IsBool(list.Filter, true) {
		list.Filter = nil
	}
	if !a.Call.Distinct {
		return b.textResult(intrinsic.SQLJoin.Call(a.Fold(list), between))
	}
	if len(a.Order) > 0 && !a.OrdersByArgument {
		return b.Refuse("a list of distinct values that is sorted by something else")
	}
	if listed := of(item).collatedAs(parts...); slices.ContainsFunc(parts, Value.isText) && b.Folds(listed) {
		if len(a.Order) == 0 {
			b.Notes.Add(diag.AssumedOrder, "")
			list.Order = ir.Ascending(b.orderKey(listed))
		}
		list.Filter = ir.And(append(nonNil(list.Filter), a.IsFirst(b.Key(listed)))...)
		return b.textResult(intrinsic.SQLJoin.Call(a.Fold(list), between))
	}
	if len(a.Order) == 0 {
		b.Notes.Add(diag.AssumedOrder, "")
		list.Order = ir.Ascending(pick[ir.Expr](len(parts) == 1, parts[0].Expr, item))
	}
	return b.textResult(intrinsic.SQLJoin.Call(a.Fold(list), between).With("distinct", true))
}

func (b *Builder) ranking(a Aggregation) Value {
	result, args := bigint, []ir.Expr{}
	if a.Call.Name == "percent_rank" || a.Call.Name == "cume_dist" {
		result = double
	}
	for _, arg := range a.Args {
		args = append(args, b.count(arg))
	}
	return of(a.fold(a.Call.Name, result.WithNotNull(true), args...))
}

func (b *Builder) neighbour(a Aggregation) Value {
	v := a.Args[0]
	args := []ir.Expr{v.Expr}
	if len(a.Args) > 1 {
		args = append(args, b.count(a.Args[1]))
	}
	if len(a.Args) < 3 || a.Args[2].isNull() {
		result := v.with(a.fold(a.Call.Name, v.Type().Nullable(), args...))
		result.declared = pick(b.in(sqlserver), v.declared, nil)
		return result
	}
	pair, common := b.Unify([]Value{v, a.Args[2]})
	t := ir.CommonOf(exprsOf(pair)...)
	return common.with(a.fold(a.Call.Name, t, ir.CastTo(pair[0].Expr, t), args[1], ir.CastTo(pair[1].Expr, t)))
}
