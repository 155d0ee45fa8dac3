package formulas

import (
	"fmt"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
	"github.com/ekos-gen/ekos-gen/rules/ruletest"
)

func runLine(t *testing.T, rule rules.Rule, source, kind, replaces string) *ruletest.Result {
	t.Helper()
	return ruletest.Run(t, rule, ruletest.Step{
		XML: fmt.Sprintf(`<formula><field_name>out</field_name><formula_string><![CDATA[%s]]></formula_string>
			<value_type>%s</value_type><replace_field>%s</replace_field></formula>`, source, kind, replaces),
		Input: []ir.Field{ruletest.Field("qty", ir.KindInteger), ruletest.Field("day", ir.KindDate), ruletest.Field("what", ir.KindUnknown)},
	})
}

func TestOnlyAResultThatDependsOnATypeAsksForIt(t *testing.T) {
	runLine(t, formulaStep, "IF(ISBLANK([what]);0;1)", "Integer", "").WantNotes()
	runLine(t, javaExpression, "what == null ? 0 : 1", "Integer", "").WantNotes()
	runLine(t, formulaStep, "[what]+1", "Integer", "").WantGap("G004", "what")
	for _, source := range []string{"what + 1", "what.length()", "what == null ? qty : what", "what", `what.equals("a") ? 1 : 0`} {
		runLine(t, javaExpression, source, "Integer", "").WantGap("G004", "what")
	}
}

func TestAnUnknownFunctionIsRefusedBeforeAnyType(t *testing.T) {
	for _, result := range []*ruletest.Result{
		runLine(t, formulaStep, "[what]+SECOND([day])", "Integer", ""),
		runLine(t, javaExpression, "what.hashCode()", "Integer", ""),
		ruletest.Run(t, javaFilter, ruletest.Step{XML: "<condition>${UNSET} == what.hashCode()</condition>"}),
	} {
		if result.WantGap("G002", "no SQL is known"); !result.RefusedEarly {
			t.Errorf("%v needed the input", result.Gap)
		}
	}
	ruletest.Run(t, javaFilter, ruletest.Step{XML: "<condition>${UNSET} == 1</condition>"}).WantGap("G005", "UNSET")
}

func TestAReplacedFieldKeepsItsType(t *testing.T) {
	runLine(t, formulaStep, "[qty]/2", "Number", "qty").WantFields("qty Integer", "day Date", "what")
	runLine(t, formulaStep, `"a"`, "String", "qty").WantGap("G002", "unconverted")
	runLine(t, javaExpression, `"a"`, "String", "qty").WantGap("G002", "unconverted")
}

func TestAJavaFilterNeedsBothTargets(t *testing.T) {
	step := ruletest.Step{XML: "<send_true_to>next</send_true_to><condition>true</condition>", To: []string{"next"}}
	ruletest.Run(t, javaFilter, step).WantGap("G008", "both of its targets")
}

func TestEqualDatesAreAGapWhereTheirClassesAreNotKnown(t *testing.T) {
	runLine(t, formulaStep, "IF([day]=[day];1;0)", "Integer", "").WantGap("G002", "whether two dates are equal")
	runLine(t, javaExpression, "day.equals(day) ? 1 : 0", "Integer", "").WantGap("G002", "whether two dates are equal")
	runLine(t, formulaStep, "IF([day]-[day]=0;1;0)", "Integer", "").WantNotes()
}
