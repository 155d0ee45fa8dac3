package scalar

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// The warehouse holds no intervals and no arrays. Kettle reads both as the text that PostgreSQL gives them, and a result's
// column holds that text. It must not be compared or sorted in their place, so they stay values of their own in the query.

// spanFields are the months, the days and the microseconds that PostgreSQL keeps apart in an interval.
type spanFields [3]ir.Expr

const microsecondsInDay = secondsInDay * 1e6

func fieldsOfTerm(amount ir.Expr, unit string) *spanFields {
	fields := spanFields{whole(0), whole(0), whole(0)}
	switch size := microsecondsIn[unit]; {
	case monthsIn[unit] > 0:
		fields[0] = times(amount, monthsIn[unit])
	case size >= microsecondsInDay:
		fields[1] = times(amount, size/microsecondsInDay)
	default:
		fields[2] = times(amount, size)
	}
	return &fields
}

// inDays gives whole days their own field, as a difference of moments does.
func inDays(microseconds ir.Expr) *spanFields {
	return &spanFields{whole(0), dividedBy(microseconds, microsecondsInDay), modulo(microseconds, microsecondsInDay)}
}

// eachField computes each field from those of some intervals. The result is nil unless all of theirs are known.
func eachField(compute func([]ir.Expr) ir.Expr, spans ...Value) *spanFields {
	var result spanFields
	for i := range result {
		var operands []ir.Expr
		for _, span := range spans {
			if span.interval == nil || span.interval.fields == nil {
				return nil
			}
			operands = append(operands, span.interval.fields[i])
		}
		result[i] = compute(operands)
	}
	return &result
}

func (b *Builder) sumOfFields(spans ...Value) *spanFields {
	return eachField(func(both []ir.Expr) ir.Expr {
		if n, constant := wholeConstant(both[0]); constant && n == 0 {
			return both[1]
		}
		return b.combine(ir.OpAdd, both[0], both[1])
	}, spans...)
}

func (f *spanFields) value() Value {
	span := &interval{fields: f}
	for i, unit := range []string{"month", "day", "microsecond"} {
		if n, constant := wholeConstant(f[i]); !constant || n != 0 || unit == "microsecond" {
			span.terms = append(span.terms, term{f[i], unit})
		}
	}
	return span.value()
}

func (v Value) withFields(fields *spanFields) Value {
	if v.interval == nil {
		return v
	}
	span := *v.interval
	span.fields = fields
	return span.value()
}

// dividedFields is nil for an interval with months, and for a divisor that is no whole number. What is left of its days goes to its time.
func dividedFields(fields *spanFields, by ir.Expr) *spanFields {
	if fields == nil || !ir.IsBool(compared(fields[0], ir.OpEq, 0), true) || !ir.TypeOf(by).IsWhole() {
		return nil
	}
	return &spanFields{fields[0], value.Divide(fields[1], by), intrinsic.SQLIntervalShare.Call(fields[1], fields[2], by)}
}

func (b *Builder) divideInterval(span, by Value) Value {
	if fields := dividedFields(span.interval.fields, b.number(by).Expr); fields != nil && b.in(postgres) {
		return fields.value()
	}
	return b.Refuse("dividing this interval")
}

// isGiven is false where an interval is null.
func (i *interval) isGiven() ir.Expr {
	if i.later != nil {
		return ir.And(ir.IsNotNull(i.later), ir.IsNotNull(i.earlier))
	}
	var given []ir.Expr
	for _, t := range i.terms {
		given = append(given, ir.IsNotNull(t.amount))
	}
	return ir.And(given...)
}

// choiceOfSpans is choice for intervals.
func (b *Builder) choiceOfSpans(values []Value, build func([]ir.Expr) ir.Expr) Value {
	spans := make([]Value, len(values))
	for i, v := range values {
		if v.isNull() {
			v = (&spanFields{ir.Null(bigint), ir.Null(bigint), ir.Null(bigint)}).value()
		}
		if v = b.intervalFrom(v); v.interval != nil {
			spans[i] = v.withFields(eachField(func(field []ir.Expr) ir.Expr { return ir.If(v.interval.isGiven(), field[0], nil) }, v))
		}
	}
	fields := eachField(build, spans...)
	if fields == nil || !b.in(postgres) {
		return b.Refuse("a choice among these intervals")
	}
	if !slices.ContainsFunc(spans, func(v Value) bool { return v.interval.inMonths || v.interval.hasMonths() }) {
		fields[0] = whole(0)
	}
	return fields.value()
}

func (i *interval) hasMonths() bool {
	return slices.ContainsFunc(i.terms, func(t term) bool { return monthsIn[t.unit] > 0 && !ir.IsNullLiteral(t.amount) })
}

// IsShownAsText reports whether a value is an interval or an array.
func (v Value) IsShownAsText() bool { return v.interval != nil || v.array != nil }

// ShownText gives the text of an interval or an array.
func (b *Builder) ShownText(v Value) ir.Expr {
	switch {
	case v.array != nil:
		return v.array
	case v.interval.fields == nil || !b.in(postgres):
		return b.Refuse("the text of this interval").Expr
	}
	return intrinsic.SQLIntervalText.Call(v.interval.fields[:]...)
}

// Through gives an interval or an array whose parts are reached through other expressions.
func (v Value) Through(reach func(ir.Expr) ir.Expr) Value {
	if v.array != nil {
		return arrayShownAs(reach(v.array))
	}
	part := func(e ir.Expr) ir.Expr {
		if _, constant := ir.AsLiteral(e); e == nil || constant {
			return e
		}
		return reach(e)
	}
	span := interval{later: part(v.interval.later), earlier: part(v.interval.earlier), inMonths: v.interval.inMonths}
	for _, t := range v.interval.terms {
		span.terms = append(span.terms, term{part(t.amount), t.unit})
	}
	span.fields = eachField(func(field []ir.Expr) ir.Expr { return part(field[0]) }, v)
	return span.value()
}

func arrayShownAs(text ir.Expr) Value { return Value{Expr: &ir.Unavailable{}, array: text} }

// arrayType is what a table that a query makes declares for the text of an array.
const arrayType = "anyarray"

func arrayFunctions() []function {
	return []function{
		{"array of values", postgres, 1, many, (*Builder).arrayOfValues},
		{"array of a query", postgres, 1, 1, func(_ *Builder, args []Value) Value { return args[0] }},
		{"array or an empty one", postgres, 1, 1, func(b *Builder, args []Value) Value {
			return arrayShownAs(ir.Coalesce(b.text(args[0]), ir.Text("{}")))
		}},
	}
}

// takesArrays lists the functions that may be given one.
var takesArrays = []string{"is null", "coalesce", "concat", "concat_ws", "array of a query", "array or an empty one"}

func (b *Builder) arrayItem(v Value) ir.Expr {
	text := b.text(v)
	switch {
	case v.is(ir.Boolean):
		text = either(v.Expr, ir.Text("t"), ir.Text("f"))
	case v.padded:
		text = v.Expr
	}
	if v.isText() || v.is(ir.Timestamp) || v.isPostgresMoney() {
		return intrinsic.SQLArrayItem.Call(text)
	}
	return ir.Coalesce(text, ir.Text("NULL"))
}

func (b *Builder) arrayOfValues(args []Value) Value {
	parts := []ir.Expr{ir.Text("{")}
	for _, element := range args {
		parts = append(parts, b.arrayItem(element), ir.Text(","))
	}
	parts[len(parts)-1] = ir.Text("}")
	return arrayShownAs(ir.Concat(parts...))
}

// arrayOfRows is array_agg. PostgreSQL sorts the values to find the distinct ones.
func (b *Builder) arrayOfRows(a Aggregation) Value {
	v := a.Args[0]
	list := &ir.Aggregate{Func: "array_agg", Args: []ir.Expr{b.arrayItem(v)}, Order: a.Order, Filter: a.Filter, Type: ir.Array.Type()}
	if a.Call.Distinct && len(a.Order) == 0 {
		list.Order = b.SortKeys(v, ascending)
	}
	joined := intrinsic.SQLJoin.Call(a.Fold(list), ir.Text(","))
	if a.Call.Distinct {
		joined = joined.With("distinct", true)
	}
	return arrayShownAs(ir.Concat(ir.Text("{"), joined, ir.Text("}")))
}

// choiceOfArrays is choice for arrays, beside which only a null or '{}' may stand.
func (b *Builder) choiceOfArrays(values []Value, build func([]ir.Expr) ir.Expr) Value {
	texts := make([]ir.Expr, len(values))
	for i, v := range values {
		if constant, _ := textConstant(v.Expr); v.array == nil && !v.isNull() && strings.TrimSpace(constant) != "{}" {
			return b.Refuse("a choice among these arrays")
		}
		texts[i] = b.text(v)
	}
	return arrayShownAs(build(texts))
}
