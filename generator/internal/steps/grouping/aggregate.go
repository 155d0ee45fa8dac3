package grouping

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/fold"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var (
	sharedFunctions = []string{
		"SUM", "AVERAGE", "MEDIAN", "PERCENTILE", "STD_DEV", "MIN", "MAX", "COUNT_ALL", "COUNT_ANY", "COUNT_DISTINCT",
		"CONCAT_COMMA", "CONCAT_STRING", "FIRST", "LAST", "FIRST_INCL_NULL", "LAST_INCL_NULL",
	}
	groupByFunctions = []string{"CUM_SUM", "CUM_AVG", "STD_DEV_SAMPLE", "PERCENTILE_NEAREST_RANK"}
)

// aggregate is one result field of Group by or Memory group by, which differ in small ways.
type aggregate struct {
	name, subject, function string
	inMemory                bool
	// unrounded is set where the result does not take the subject's precision.
	unrounded  bool
	separator  ir.Expr
	percentile float64
}

func readAggregate(step *rules.Step, field rules.Settings, inMemory bool) (aggregate, error) {
	a := aggregate{
		name: field.Text("aggregate"), subject: field.Text("subject"), function: strings.ToUpper(field.Text("type")),
		inMemory: inMemory, separator: ir.Text(", "), percentile: 50,
	}
	if !slices.Contains(sharedFunctions, a.function) && (inMemory || !slices.Contains(groupByFunctions, a.function)) {
		return a, diag.Construct.Gapf("%q is the aggregate %q, which the step does not have", a.name, a.function)
	}
	switch argument := field.Text("valuefield"); a.function {
	case "CONCAT_STRING":
		a.separator = step.Variables.Template(argument).Expr()
	case "PERCENTILE", "PERCENTILE_NEAREST_RANK":
		a.percentile, _ = strconv.ParseFloat(strings.TrimSpace(argument), 64) // Any other text gives 0.
		if !(a.percentile > 0 && a.percentile <= 100) {
			return a, diag.KettleFails.Gapf("the percentile of %q is not above 0 and at most 100", a.name)
		}
	}
	return a, nil
}

func (a aggregate) isCount() bool      { return strings.HasPrefix(a.function, "COUNT") }
func (a aggregate) isConcat() bool     { return strings.HasPrefix(a.function, "CONCAT") }
func (a aggregate) isCumulative() bool { return strings.HasPrefix(a.function, "CUM") }
func (a aggregate) interpolates() bool { return a.function == "MEDIAN" || a.function == "PERCENTILE" }

func (a aggregate) lower(flow *rules.Flow, group *fold.Group) (ir.Value, error) {
	if a.function == "COUNT_ANY" {
		return ordering.Count(group.Count()), nil
	}
	field, err := flow.Input.Field(a.subject)
	if err != nil {
		return ir.Value{}, err
	}
	subject := field.Value()
	switch a.function {
	case "FIRST_INCL_NULL":
		return subject.With(group.First(subject.Expr)), nil
	case "LAST_INCL_NULL":
		return subject.With(group.Last(subject.Expr)), nil
	case "FIRST", "LAST":
		if !a.inMemory {
			return a.end(flow, group, subject), nil
		}
	}
	flow.Values.Evidence().Matters(subject.Expr)
	if err := ir.RequireTypes(subject.Expr); err != nil {
		return ir.Value{}, err
	}
	switch a.function {
	case "FIRST", "LAST":
		return a.end(flow, group, subject), nil
	case "MIN", "MAX":
		return a.extreme(flow, group, subject)
	case "COUNT_ALL":
		return ordering.Count(group.Count(flow.Values.EmptyAsNull(subject))), nil
	case "COUNT_DISTINCT":
		distinct := group.CountDistinct(value.Identity(flow.Values.EmptyAsNull(subject)))
		if !a.inMemory {
			distinct = ir.NullIf(distinct, ir.Whole(0))
		}
		return ordering.Count(distinct), nil
	case "CONCAT_COMMA", "CONCAT_STRING":
		return a.concat(flow, group, field)
	}
	return a.ofNumbers(flow, group, field)
}

// end is the first or last value that is not null. Memory group by also skips empty text, except in a group's first row.
func (a aggregate) end(flow *rules.Flow, group *fold.Group, subject ir.Value) ir.Value {
	pick := group.LastValue
	if a.function == "FIRST" {
		pick = group.FirstValue
	}
	filled := flow.Values.EmptyAsNull(subject)
	switch {
	case !a.inMemory || filled == subject.Expr:
		return subject.With(pick(subject.Expr))
	case a.function == "FIRST":
		return subject.With(ir.Coalesce(group.First(subject.Expr), pick(filled)))
	}
	return subject.With(ir.Coalesce(pick(filled), group.First(subject.Expr)))
}

// extreme is the smallest or largest value. Memory group by takes a descending sort's word for which is which.
func (a aggregate) extreme(flow *rules.Flow, group *fold.Group, subject ir.Value) (ir.Value, error) {
	if subject.Kind == ir.KindBinary {
		return ir.Value{}, diag.Construct.Gapf("it orders Binary values")
	}
	key, err := flow.Values.Key(subject)
	if err != nil {
		return ir.Value{}, err
	}
	smallest := a.function == "MIN" != (a.inMemory && subject.Format.Descending)
	nullWins := smallest && (a.function == "MAX" || fold.NullIsSmallest(flow.Values))
	candidate := subject.Expr
	if a.inMemory && smallest && !nullWins {
		candidate = flow.Values.EmptyAsNull(subject)
	}
	function, args := value.Extreme(map[bool]string{true: "min", false: "max"}[smallest], candidate)
	var result ir.Expr
	if subject.Kind == ir.KindString && key != subject.Expr && ordering.TextOf(key) != subject.Expr {
		result = group.FirstValueBy(candidate, ordering.By(key, !smallest))
	} else {
		result = group.Of(function, subject.Type().Nullable(), args...)
	}
	if nullWins && !subject.Type().NotNull {
		result = ir.If(ir.Eq(group.Count(subject.Expr), group.Count()), result, nil)
	}
	return subject.With(result), nil
}

func (a aggregate) concat(flow *rules.Flow, group *fold.Group, field ir.Field) (ir.Value, error) {
	text, err := flow.Values.Text(field.Value())
	if err != nil {
		return ir.Value{}, err
	}
	texts := group.InOrder(group.PerRow(field.Name+"_text", text))
	joined := intrinsic.Concatenate.Call(texts, a.separator)
	joined.Type.NotNull = true // A group without texts gives an empty one.
	return ir.Value{Expr: joined, Kind: ir.KindString, Format: ir.Format{Length: field.Format.Length}}, nil
}

// ofNoRows is the result in the row that is given back for no input.
func (a aggregate) ofNoRows(flow *rules.Flow, result ir.Value) ir.Expr {
	switch {
	case a.isCount() && (a.inMemory || a.function != "COUNT_DISTINCT"):
		return ir.Whole(0)
	case a.inMemory:
		return nil
	case a.isConcat():
		return ir.Text("")
	case a.interpolates():
		return notANumber
	case a.function == "PERCENTILE_NEAREST_RANK":
		return noPercentile
	}
	return fold.OrZero(flow.Values, result.With(ir.Null(result.Type()))).Expr
}

// differsOnNoRows reports whether ofNoRows is not what the aggregate itself gives for no rows.
func (a aggregate) differsOnNoRows(flow *rules.Flow) bool {
	return a.inMemory && (a.isConcat() || a.interpolates() || fold.NullsAreZero(flow.Values))
}
