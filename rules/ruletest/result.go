package ruletest

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Result is what a rule made of a step. Its Want methods fail the test that ran it.
type Result struct {
	rules.Result
	Declared rules.Declarations
	Notes    diag.Notes
	// Gap is nil for a step that was translated. RefusedEarly is set if Describe gave it, before any input was known.
	Gap          *diag.Gap
	RefusedEarly bool

	t testing.TB
}

// Output returns the first stream that the rule emitted. Give its Rows to ir.Dump to read them.
func (r *Result) Output() ir.Stream {
	r.t.Helper()
	r.requireTranslated()
	if len(r.Outputs) == 0 {
		r.t.Fatal("the rule emitted no rows")
	}
	return r.Outputs[0].Stream
}

func (r *Result) requireTranslated() {
	r.t.Helper()
	if r.Gap != nil {
		r.t.Fatalf("the step is a gap: %s", r.Gap.String())
	}
}

// WantFields checks the fields of Output, each given as its name and Kettle type: "amount Number".
// One of an unknown type is given as its name alone.
func (r *Result) WantFields(want ...string) {
	r.t.Helper()
	var got []string
	for _, field := range r.Output().Fields {
		got = append(got, strings.TrimSpace(field.Name+" "+string(field.Kind)))
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the fields are %q, want %q", got, want)
	}
}

// WantNotes checks the codes under which a translated step is labelled rewritten, in any order. With none, it must be exact.
func (r *Result) WantNotes(ids ...string) {
	r.t.Helper()
	r.requireTranslated()
	var got []string
	for _, code := range r.Notes.Codes() {
		got = append(got, code.ID)
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(ids))) {
		r.t.Errorf("the notes are %q, want %q", got, ids)
	}
}

// WantGap checks that the step is a gap with this code, and that its reason holds a text.
func (r *Result) WantGap(id, reason string) {
	r.t.Helper()
	switch {
	case r.Gap == nil:
		r.t.Errorf("the step was translated, want the gap %s: %s", id, reason)
	case r.Gap.Code.ID != id || !strings.Contains(r.Gap.Reason, reason):
		r.t.Errorf("the gap is %s, want %s: %s", r.Gap.String(), id, reason)
	}
}

func validate(result rules.Result) error {
	var faults []error
	check := func(stream ir.Stream) {
		faults = append(faults, ir.Validate(stream.Rows, slices.Concat(stream.Columns(), stream.Key)...))
	}
	for _, output := range result.Outputs {
		check(output.Stream)
	}
	for _, rejection := range result.Rejections {
		check(rejection.Stream)
	}
	for _, assert := range result.Asserts {
		check(ir.Stream{Rows: assert.Rows, Fields: assert.Shown})
	}
	for _, written := range result.Writes {
		var columns []*ir.Column
		for _, column := range written.Write.Columns {
			columns = append(columns, column.Value)
		}
		faults = append(faults, ir.Validate(written.Write.Rows, columns...))
	}
	if result.ResultRows != nil {
		check(*result.ResultRows)
	}
	return errors.Join(faults...)
}
