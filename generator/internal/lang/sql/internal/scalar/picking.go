package scalar

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// pieceFunctions take one piece of a text. The parser names PostgreSQL's, which it finds around an array.
func pieceFunctions() []function {
	return []function{
		{"element of string_to_array", postgres, 3, 3, func(b *Builder, args []Value) Value {
			position := b.count(args[2])
			return of(ir.If(ir.Compare(ir.OpBetween, position, whole(1), b.countPieces(args)), b.splitPart(args).Expr, nil))
		}},
		{"length of string_to_array", postgres, 2, 2, func(b *Builder, args []Value) Value { return small(b.countPieces(args)) }},
		{"element of regexp_match", postgres, 3, 3, func(b *Builder, args []Value) Value {
			pattern := b.extractingPattern(args[1], "")
			n, _ := wholeConstant(args[2].Expr)
			if pattern == nil || n < 1 || n > max(pattern.Groups(), 1) {
				return b.Refuse("this element of regexp_match")
			}
			return of(b.built(pattern.FoundGroup(b.textArgument(args[0]), min(n, pattern.Groups()))))
		}},
		{"regexp_substr", oracle, 4, 4, (*Builder).nthRun},
	}
}

// countPieces is null for an empty text, whose array has no dimension.
func (b *Builder) countPieces(args []Value) ir.Expr {
	text, delimiter := ir.NullIf(b.textArgument(args[0]), ir.Text("")), b.delimiter(args[1])
	removed := ir.Sub(length(text), length(ir.Func("replace", varchar, text, delimiter, ir.Text(""))))
	if width, _ := wholeConstant(length(delimiter)); width > 1 {
		removed = dividedBy(removed, width)
	}
	return plus(removed, 1)
}

// nthRun is Oracle's way to split a list: REGEXP_SUBSTR(list, '[^,]+', 1, n).
func (b *Builder) nthRun(args []Value) Value {
	source := b.fixed(args[1], "a regular expression")
	start, _ := wholeConstant(args[2].Expr)
	nth, _ := wholeConstant(args[3].Expr)
	separators, isRun := strings.CutSuffix(strings.TrimPrefix(source, "[^"), "]+")
	switch {
	case start == 1 && nth == 1:
		return b.regexpSubstring(args[:2])
	case start != 1 || nth < 1 || nth > 100 || !isRun || !strings.HasPrefix(source, "[^") || strings.ContainsAny(separators, "[]^"):
		return b.Refuse("regexp_substr for a later match of anything but [^...]+")
	}
	between := "[" + separators + "]"
	pattern := b.pattern(of(ir.Text("^"+between+"*"+strings.Repeat(source+between+"+", nth-1)+"("+source+")")), "")
	if pattern == nil {
		return b.unavailable()
	}
	return b.textResult(b.built(pattern.FoundGroup(b.textArgument(args[0]), 1)))
}

// pickedRow gives the value of one row of a group: an element of array_agg, or any_value.
func (b *Builder) pickedRow(a Aggregation) Value {
	v := a.Args[0]
	if a.Call.Name == "any_value" {
		b.Notes.Add(diag.AssumedOrder, "")
		return v.with(a.fold("min", v.Type().Nullable(), v.Expr))
	}
	position, _ := wholeConstant(a.Args[1].Expr)
	if position < 1 || a.Call.Distinct {
		return b.Refuse("an element of array_agg that is distinct, or not at a constant place,")
	}
	list := a.Fold(&ir.Aggregate{Func: "array_agg", Args: []ir.Expr{v.Expr}, Order: a.Order, Filter: a.Filter, Type: ir.Array.Type()})
	within := ir.If(compared(a.fold("count", bigint.WithNotNull(true)), ir.OpGe, position), whole(position), nil)
	return v.with(intrinsic.SQLElement.CallAs(v.Type().Nullable(), list, within))
}

// spansOfRows folds intervals as microseconds. A sum or a mean can be compared, or give its epoch, but has no fields.
func (b *Builder) spansOfRows(a Aggregation) Value {
	span, name := a.Args[0].interval, a.Call.Name
	terms := b.terms(a.Args[0])
	micros := b.sumIn(microsecondsIn, terms)
	totals := func() *spanFields {
		return eachField(func(field []ir.Expr) ir.Expr {
			if n, constant := wholeConstant(field[0]); constant && n == 0 {
				return field[0]
			}
			return total(a, field[0])
		}, a.Args[0])
	}
	switch {
	case micros == nil || b.sumIn(monthsIn, terms) != nil || !b.in(postgres):
	case name == "sum":
		return b.newInterval(of(total(a, micros)), "microsecond").withFields(totals())
	case name == "avg":
		count := ir.NullIf(a.fold("count", bigint.WithNotNull(true), micros), whole(0))
		return b.newInterval(of(quotient(total(a, micros), count, ir.DecimalType(19, 0), false)), "microsecond").withFields(dividedFields(totals(), count))
	case name == "count":
		return of(a.fold(name, bigint.WithNotNull(true), micros))
	case (name == "min" || name == "max") && span.later != nil:
		return spanBetween(addUnits(ir.Day(unixEpoch), a.fold(name, bigint, micros), "microsecond"), ir.Day(unixEpoch), false)
	}
	return b.Refuse("%s of these intervals", name)
}

// shareOfTotal is Oracle's RATIO_TO_REPORT.
func (b *Builder) shareOfTotal(a Aggregation) Value {
	return b.Apply("/", a.Args[0], b.Apply("nullif", b.sum(a), of(whole(0))))
}
