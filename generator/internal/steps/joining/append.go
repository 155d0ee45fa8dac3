package joining

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/setting"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var appendStreams = rules.Rule{
	Types: []string{"Append"}, Title: "Append streams", Family: family,
	Doc: "A `union all`, with the head's rows before the tail's.",
	Describe: func(step *rules.Step) (rules.Lowering, error) {
		return oneAfterAnother(step, step.Settings.Text("head_name"), step.Settings.Text("tail_name"))
	},
}

var prioritizeStreams = rules.Rule{
	Types: []string{"PrioritizeStreams"}, Title: "Prioritize streams", Family: family,
	Doc: "A `union all`, in the order in which the steps are listed.",
	Describe: func(step *rules.Step) (rules.Lowering, error) {
		return oneAfterAnother(step, setting.Names(step, "steps/step")...)
	},
}

func oneAfterAnother(step *rules.Step, steps ...string) (rules.Lowering, error) {
	if len(steps) == 0 {
		return nil, diag.KettleFails.Gapf("it lists no step to read from")
	}
	return func(flow *rules.Flow) error {
		var streams []ir.Stream
		for _, name := range steps {
			// A step that never runs gives no rows, and no fields either.
			if stream := flow.InputFrom(name); len(stream.Fields) > 0 || !ir.IsEmpty(stream.Rows) {
				streams = append(streams, stream)
			}
		}
		for _, stream := range streams {
			if err := requireSameLayout(streams[0], stream); err != nil && step.Type == "PrioritizeStreams" {
				return diag.Construct.Gapf("%v, on which Kettle fails or not by thread timing", err)
			} else if err != nil {
				return err
			}
		}
		chained, err := ir.Chain(streams...)
		flow.Emit(chained)
		return err
	}, setting.ReadsFrom(step, steps...)
}
