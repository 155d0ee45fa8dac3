package formulas

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/java"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var javaFilter = rules.Rule{
	Types: []string{"JavaFilter"}, Title: "Java filter", Family: family,
	Doc:      "The same [Java](formulas.md#java) as in an expression. A variable in the condition must be known when generating.",
	Describe: describeJavaFilter,
}

func describeJavaFilter(step *rules.Step) (rules.Lowering, error) {
	step.Declared.AllowsCopies = true
	onTrue, onFalse := step.OtherStep("send_true_to"), step.OtherStep("send_false_to")
	condition, err := readCondition(step.Variables.Template(step.Settings.Text("condition")))
	if err != nil {
		return nil, err
	}
	if (onTrue != "" || onFalse != "") && (!step.HasHopTo(onTrue) || !step.HasHopTo(onFalse)) {
		return nil, diag.KettleFails.Gapf("it needs an enabled hop to both of its targets, or no target")
	}
	return func(flow *rules.Flow) error {
		program, err := condition.Condition(flow.Values, flow.Input)
		if err != nil {
			return err
		}
		failRun(flow, program)
		holds := program.Results[0]
		if onTrue == "" {
			flow.Emit(program.Stream.Where(holds))
			return nil
		}
		for _, target := range flow.To {
			getsTrue, getsFalse := strings.EqualFold(target, onTrue), strings.EqualFold(target, onFalse)
			flow.EmitTo(target, program.Stream.Where(ir.Or(ir.And(ir.Bool(getsTrue), holds), ir.And(ir.Bool(getsFalse), ir.NotTrue(holds)))))
		}
		return nil
	}, nil
}

// readCondition asks for a variable's value only once the rest of the condition is known to translate.
func readCondition(template ir.Template) (*java.Expression, error) {
	var source strings.Builder
	for _, segment := range template {
		if segment.Unset || segment.RunTime {
			segment.Text = "1"
		}
		source.WriteString(segment.Text)
	}
	condition, err := java.ParseExpression(source.String())
	if err == nil {
		_, err = template.Resolved()
	}
	return condition, err
}
