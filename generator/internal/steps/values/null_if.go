package values

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var nullIf = rules.Rule{
	Types: []string{"NullIf"}, Title: "Null if", Family: family,
	Doc:      "On a field of any type. The value is read by the field's mask.",
	Describe: rowLocal(describeNullIf),
}

func describeNullIf(step *rules.Step) (rules.Lowering, error) {
	var names, texts []string
	for _, line := range step.Settings.All("fields/field") {
		names, texts = append(names, line.Text("name")), append(texts, line.Text("value"))
	}
	return func(flow *rules.Flow) error {
		stream := flow.Input
		for i, name := range names {
			index, current, err := find(stream, name)
			if err != nil {
				return err
			}
			result, err := withoutValue(flow.Values, current, texts[i])
			if err != nil {
				return err
			}
			stream = stream.Set(index, current.With(result))
		}
		flow.Emit(stream)
		return nil
	}, nil
}

func withoutValue(values value.Env, v ir.Value, text string) (ir.Expr, error) {
	values.Evidence().Is(evidence.Hint, evidence.OfText(text), v.Expr)
	if err := ir.RequireTypes(v.Expr); err != nil {
		return nil, err
	}
	if text == "" && (values.EmptyIsNull() || v.Kind != ir.KindString) {
		return values.EmptyAsNull(v), nil
	}
	if text == "" {
		return ir.NullIf(v.Expr, ir.Text("")), nil
	}
	format := ir.Format{Mask: values.Retyped(v).Mask}
	if v.Kind == ir.KindTimestamp {
		format = v.Format
	}
	unwanted, err := values.Constant(text, v.Kind, format)
	if err != nil {
		return nil, err
	}
	if v.Type().SameStorage(unwanted.Type()) && v.Format.Trim == "" && !v.Format.IgnoreCase {
		return ir.NullIf(v.Expr, unwanted.Expr), nil
	}
	matches, err := values.Holds(ir.OpEq, v, unwanted)
	if err != nil {
		return nil, err
	}
	return ir.If(matches, ir.Null(v.Type()), v.Expr), nil
}
