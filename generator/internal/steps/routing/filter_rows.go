package routing

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/condition"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var filterRows = rules.Rule{
	Types: []string{"FilterRows"}, Title: "Filter rows", Family: family,
	Doc:      "Every function and operator, with nulls compared as values. A REGEXP or LIKE whose pattern comes from a field is a gap.",
	Describe: describeFilterRows,
}

type filter struct {
	condition       *condition.Condition
	onTrue, onFalse string
}

func describeFilterRows(step *rules.Step) (rules.Lowering, error) {
	step.Declared.AllowsCopies = true
	f := filter{onTrue: step.OtherStep("send_true_to"), onFalse: step.OtherStep("send_false_to")}
	for _, target := range []string{f.onTrue, f.onFalse} {
		if target != "" && !step.HasHopTo(target) {
			return nil, diag.KettleFails.Gapf("it sends rows to %q, but no enabled hop leads there", target)
		}
	}
	if step.Settings.Has("compare/key") {
		return nil, diag.Construct.Gapf("its condition is in the format of Kettle 2; save it again in Spoon")
	}
	var err error
	f.condition, err = condition.Read(step.Values, step.Settings.Child("compare/condition"))
	return f.lower, err
}

func (f filter) lower(flow *rules.Flow) error {
	for _, name := range f.condition.Fields() {
		if _, err := flow.Input.Field(name); err != nil {
			return err
		}
	}
	test, err := f.condition.Lower(flow.Values, flow.Input)
	if err != nil {
		return err
	}
	if f.onTrue == "" && f.onFalse == "" {
		flow.Emit(flow.Input.Where(test.True))
		return nil
	}
	for _, target := range flow.To {
		flow.EmitTo(target, flow.Input.Where(f.rowsFor(target, test)))
	}
	return nil
}

func (f filter) rowsFor(target string, test condition.Test) ir.Expr {
	getsTrue, getsFalse := strings.EqualFold(target, f.onTrue), strings.EqualFold(target, f.onFalse)
	switch {
	case getsTrue == getsFalse:
		return ir.Bool(getsTrue)
	case getsTrue:
		return test.True
	}
	return test.False
}
