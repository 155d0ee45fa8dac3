package values

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var setFieldValue = rules.Rule{
	Types: []string{"SetValueField"}, Title: "Set field value", Family: family,
	Doc:      "Copies fields of one type, working down the list.",
	Describe: rowLocal(describeSetFieldValue),
}

func describeSetFieldValue(step *rules.Step) (rules.Lowering, error) {
	var targets, sources []string
	for _, line := range step.Settings.All("fields/field") {
		target, err := step.Variables.Expand(line.Text("name"))
		if err != nil {
			return nil, err
		}
		source, err := step.Variables.Expand(line.Text("replaceby"))
		if err != nil {
			return nil, err
		}
		targets, sources = append(targets, target), append(sources, source)
	}
	return func(flow *rules.Flow) error {
		stream := flow.Check(flow.Input)
		for i, target := range targets {
			var err error
			if stream, err = copyField(flow.Values, stream, target, sources[i]); err != nil {
				return err
			}
		}
		flow.Emit(stream)
		return nil
	}, requireDistinct(targets)
}

func copyField(values value.Env, stream ir.Stream, targetName, sourceName string) (ir.Stream, error) {
	index, target, err := find(stream, targetName)
	if err != nil {
		return stream, err
	}
	_, source, err := find(stream, sourceName)
	if err != nil {
		return stream, err
	}
	values.Evidence().Alike(evidence.Firm, target.Expr, source.Expr)
	// The value takes the target's format, by which a Number is rounded.
	if err := ir.RequireTypes(target.Expr, source.Expr); err != nil {
		return stream, err
	}
	if target.Kind != source.Kind && target.Kind != ir.KindUnknown && source.Kind != ir.KindUnknown {
		return stream, diag.KettleFails.Gapf("it sets %q, of type %s, to %q, of type %s", targetName, target.Kind, sourceName, source.Kind)
	}
	source.Format = target.Format
	return stream.Set(index, source), nil
}
