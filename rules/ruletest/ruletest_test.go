package ruletest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
	"github.com/ekos-gen/ekos-gen/rules/ruletest"
)

// shout adds a field in upper case.
var shout = rules.Rule{Types: []string{"Shout"}, Describe: func(step *rules.Step) (rules.Lowering, error) {
	name, err := step.Variables.Expand(step.Settings.Text("field"))
	stray := step.Settings.Flag("stray")
	return func(flow *rules.Flow) error {
		field, err := flow.Input.Field(name)
		if err != nil {
			return err
		}
		if stray {
			field.Column = &ir.Column{Name: "elsewhere", Type: field.Column.Type}
		}
		flow.Emit(flow.Input.Add(name, field.Value().With(ir.Func("upper", ir.Varchar.Type(), field.Column))))
		return nil
	}, err
}}

func stepOf(xml string) ruletest.Step {
	return ruletest.Step{XML: xml, Input: []ir.Field{ruletest.Field("name", ir.KindString)}, Variables: map[string]string{"F": "name"}}
}

func TestRunGivesWhatTheRuleBuilt(t *testing.T) {
	result := ruletest.Run(t, shout, stepOf("<field>${F}</field>"))
	result.WantFields("name String", "name_1 String")
	result.WantNotes()
	if dump := ir.Dump(result.Output().Rows); !strings.Contains(dump, "name_1 varchar := upper(name)") {
		t.Errorf("the rows are:\n%s", dump)
	}
}

func TestRunTellsWhichPhaseRefused(t *testing.T) {
	early, late := ruletest.Run(t, shout, stepOf("<field>${G}</field>")), ruletest.Run(t, shout, stepOf("<field>age</field>"))
	early.WantGap("G005", "G has no value")
	late.WantGap("G008", `no field "age"`)
	if !early.RefusedEarly || late.RefusedEarly {
		t.Errorf("RefusedEarly is %v for Describe and %v for the lowering", early.RefusedEarly, late.RefusedEarly)
	}
}

// recorder keeps the failures of a test instead of reporting them.
type recorder struct {
	testing.TB
	failures string
}

func (r *recorder) Errorf(format string, args ...any) { r.failures += fmt.Sprintf(format, args...) }

func TestFaultsFailTheTest(t *testing.T) {
	sound := stepOf("<field>name</field>")
	for want, test := range map[string]func(testing.TB){
		"not valid":          func(t testing.TB) { ruletest.Run(t, shout, stepOf(sound.XML+"<stray>Y</stray>")) },
		"nor ignores volume": func(t testing.TB) { ruletest.Run(t, shout, stepOf(sound.XML+"<volume>11</volume>")) },
		"the fields are":     func(t testing.TB) { ruletest.Run(t, shout, sound).WantFields("name String") },
		"the notes are":      func(t testing.TB) { ruletest.Run(t, shout, sound).WantNotes("K001") },
		"was translated":     func(t testing.TB) { ruletest.Run(t, shout, sound).WantGap("G002", "") },
		"the gap is":         func(t testing.TB) { ruletest.Run(t, shout, stepOf("")).WantGap("G002", "") },
	} {
		recorded := &recorder{TB: t}
		if test(recorded); !strings.Contains(recorded.failures, want) {
			t.Errorf("the failures are %q, want %q", recorded.failures, want)
		}
	}
}
