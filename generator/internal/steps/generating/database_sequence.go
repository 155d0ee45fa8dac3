package generating

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

func describeDatabaseSequence(step *rules.Step, field string) (rules.Lowering, error) {
	if step.Settings.Flag("use_counter") {
		return nil, diag.Construct.Gapf("it is set to use both a counter and a database sequence")
	}
	step.Settings.Ignore("counter_name", "start_at", "increment_by", "max_value")
	name, err := step.TableName(step.Connection("connection"), "schema", "seqname")
	if err != nil {
		return nil, err
	}
	step.Uses(ir.ObjectUse{Verb: ir.DrawsNumbers, Name: name})
	return func(flow *rules.Flow) error {
		flow.OrderOf(flow.Input)
		rows, position := flow.Input.Numbered("row_position")
		rows, numbers, err := table.Sequence{Tables: flow, Name: name, Notes: flow.Values.Notes}.Draw(rows, field, position)
		if err != nil {
			return err
		}
		flow.Emit(rows.Add(field, ir.Value{Expr: numbers[0], Kind: ir.KindInteger}))
		return nil
	}, nil
}
