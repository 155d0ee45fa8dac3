package variables

import (
	"cmp"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var rowsToResult = rules.Rule{
	Types: []string{"RowsToResult"}, Title: "Copy rows to result", Family: family,
	Doc: "The rows reach the next job entries in their order, and with their types.",
	Describe: func(step *rules.Step) (rules.Lowering, error) {
		step.Declared.WritesResult, step.Declared.RunsWithoutInput = true, true
		return func(flow *rules.Flow) error {
			flow.CopyToResult(flow.Input)
			return rules.PassThrough(flow)
		}, nil
	},
}

var rowsFromResult = rules.Rule{
	Types: []string{"RowsFromResult"}, Title: "Get rows from result", Family: family,
	Doc: "Reads the rows that an earlier entry left, or the group of an [executor](jobs.md#executors). As in Kettle they keep their own " +
		"fields, whichever the step lists.",
	Describe: describeRowsFromResult,
}

func describeRowsFromResult(step *rules.Step) (rules.Lowering, error) {
	step.Declared.ReadsResult, step.Declared.IsSource = true, true
	none, err := listedFields(step)
	if err != nil {
		return nil, err
	}
	return func(flow *rules.Flow) error {
		if len(flow.ResultRows.Fields) == 0 && ir.IsEmpty(flow.ResultRows.Rows) {
			flow.Emit(none)
		} else {
			flow.Emit(flow.ResultRows)
		}
		return nil
	}, nil
}

// listedFields makes a stream without rows of the fields that a step lists.
func listedFields(step *rules.Step) (ir.Stream, error) {
	none := ir.Stream{Rows: &ir.Values{}}
	for _, field := range step.Settings.All("fields/field") {
		field.Ignore("length", "precision")
		kind, err := value.KindNamed(field.Text("type"))
		if err != nil {
			return ir.Stream{}, err
		}
		none = none.Add(field.Text("name"), value.Null(cmp.Or(kind, ir.KindString), ir.Format{}))
	}
	return none, nil
}
