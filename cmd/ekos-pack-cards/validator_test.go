package main

import (
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules/ruletest"
)

const fields = `<fieldname>card</fieldname><resultfieldname>is_valid</resultfieldname><cardtype>brand</cardtype>`

func run(t *testing.T, settings string, kind ir.Kind) *ruletest.Result {
	t.Helper()
	return ruletest.Run(t, validator, ruletest.Step{XML: settings, Input: []ir.Field{ruletest.Field("card", kind)}})
}

func TestAddsTheVerdict(t *testing.T) {
	result := run(t, fields+`<onlydigits>Y</onlydigits>`, ir.KindString)
	result.WantFields("card String", "is_valid Boolean", "brand String")
	result.WantNotes("CARDS1")
}

func TestGaps(t *testing.T) {
	run(t, fields, ir.KindString).WantGap("G002", "other characters")
	run(t, fields+`<onlydigits>Y</onlydigits>`, ir.KindInteger).WantGap("G002", "not a String")
	run(t, fields+`<onlydigits>Y</onlydigits>`, ir.KindUnknown).WantGap("G004", "db.input.card")
}
