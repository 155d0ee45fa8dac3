package grouping

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/fold"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var (
	double       = ir.Double.Type()
	notANumber   = ir.CastTo(ir.Text("NaN"), double)
	noPercentile = ir.Fail(ir.Text("a group has no value to take a percentile of"), double)
)

// ofNumbers lowers the aggregates that compute with numbers.
func (a aggregate) ofNumbers(flow *rules.Flow, group *fold.Group, field ir.Field) (ir.Value, error) {
	flow.Values.Evidence().Is(evidence.Likely, evidence.Number, field.Column)
	number, err := a.number(flow, group, field)
	if err != nil {
		return ir.Value{}, err
	}
	switch a.function {
	case "SUM":
		return number.With(group.Sum(number)), nil
	case "AVERAGE":
		return number.With(group.Average(number)), nil
	case "CUM_SUM", "CUM_AVG":
		// Kettle fills these in only where it includes all rows.
		return value.Null(number.Kind, number.Format), nil
	case "STD_DEV":
		if a.inMemory {
			flow.Assert(a.name, flow.Input.Where(flow.Values.IsNull(field.Value())), "Memory group by cannot take the standard deviation of a null")
		}
		return number.With(group.Of("stddev_pop", double, number.Expr)), nil
	case "STD_DEV_SAMPLE":
		return number.With(ir.If(ir.Eq(group.Count(number.Expr), ir.Whole(1)), notANumber, group.Of("stddev_samp", double, number.Expr))), nil
	}
	percentile := intrinsic.Percentile.Call(group.Sorted(number.Expr), ir.Float(a.percentile))
	if a.interpolates() {
		return number.With(ir.Coalesce(percentile, notANumber)), nil
	}
	return number.With(ir.Coalesce(percentile.With("nearest_rank", true), noPercentile)), nil
}

// number gives the subject in the type and format of the result.
func (a aggregate) number(flow *rules.Flow, group *fold.Group, field ir.Field) (ir.Value, error) {
	adds := a.function == "SUM" || a.function == "AVERAGE" || a.isCumulative()
	alwaysNumber := a.inMemory && flow.Values.Property("KETTLE_COMPATIBILITY_MEMORY_GROUP_BY_SUM_AVERAGE_RETURN_NUMBER_TYPE")
	format := ir.Format{Length: field.Format.Length, Precision: field.Format.Precision}
	switch {
	case a.unrounded:
		format = ir.Format{}
	case field.Kind == ir.KindInteger || field.Kind == ir.KindBoolean:
		format.Precision = ir.SizeOf(0)
	case field.Kind == ir.KindString:
		format.Precision = ir.Size{}
	}
	if adds && value.IsNumeric(field.Kind) && !alwaysNumber {
		if a.inMemory {
			format = field.Format
		}
		return ir.Value{Expr: field.Column, Kind: field.Kind, Format: format}, nil
	}
	number, err := flow.Values.Convert(field.Value(), ir.KindNumber, format)
	if err != nil {
		return ir.Value{}, err
	}
	if number.Fails == nil {
		return number.With(ir.CastTo(number.Expr, double)), nil
	}
	if !group.Windowed {
		flow.FailRun(flow.Input, rules.Failure{When: number.Fails, Raiser: number.Expr, Field: a.name, Message: field.Name + " is not a number"})
		return number.With(group.PerRow(field.Name+"_number", number.Expr)), nil
	}
	return number.Value, nil
}
