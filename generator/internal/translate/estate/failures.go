package estate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// failure is one way in which an entry point ends in failure.
type failure struct {
	when   *condition
	ending verdict
	// guarded are the versions whose writes its test stops.
	guarded []*ir.Version
}

// testFailures makes a test of each way in which the entry point fails. A write that only such failures skip needs no
// condition, since dbt skips a load whose test has failed.
func (r *runner) testFailures(ends []thread) {
	var failures []*failure
	for _, end := range ends {
		if when := r.surely(end.when); end.last.failed() && when != never {
			failures = append(failures, &failure{when: when, ending: end.last.verdict})
		}
	}
	r.hopeToAvoid(failures)
	conditional := false
	for i, e := range r.effects {
		stopped := never
		for _, f := range failures {
			if r.canGuard(f, i) {
				stopped, f.guarded = r.or(stopped, f.when), append(f.guarded, e.version)
			}
		}
		when := r.within(e.when, r.not(stopped))
		if when != e.when || e.isPending != nil {
			e.version.Write = lower.Conditional(e.version, e.plain, r.writeCondition(e, when))
		}
		conditional = conditional || when != always
	}
	for _, f := range failures {
		// dbt skips all that descends from a failed test's parents, which must then not include the decisions.
		assert := r.failureTest(f, conditional)
		r.linked.Assert(link.Check{Assert: assert, Explicit: true})
		for _, version := range f.guarded {
			r.linked.Guards[version] = append(r.linked.Guards[version], link.Guard{Assert: assert, Binding: true})
		}
	}
}

// canGuard reports whether a failure's test may stop the whole of an effect's table: it is known before the effect, and
// the failing run neither writes that table nor anything later.
func (r *runner) canGuard(f *failure, effectIndex int) bool {
	guarded := r.effects[effectIndex]
	if slices.ContainsFunc(f.when.parts(), func(part *condition) bool { return part.on.index >= guarded.decided }) {
		return false
	}
	for i, e := range r.effects {
		if (i >= effectIndex || e.version.Table == guarded.version.Table) && r.overlap(e.when, f.when) {
			return false
		}
	}
	return true
}

// failureTest makes the assert that has a row on the runs which end in a failure. With store, its rows are a table.
func (r *runner) failureTest(f *failure, store bool) *ir.Assert {
	ending := f.ending
	assert := &ir.Assert{Origin: cmp.Or(ending.abort, ending.cause), Message: cmp.Or(ending.message, "the job is aborted")}
	if ending.abort == nil {
		assert.Message = fmt.Sprintf("the job ends on the failure of %q", ending.cause.Step)
	} else if ending.cause != nil {
		assert.Name = ending.cause.Step
	}
	row := ir.Stream{Rows: ir.OneRow()}.Where(r.expr(f.when)).Add("reason", value.String(ir.Text(assert.Message)))
	assert.Shown = row.Fields
	assert.Rows = &ir.Named{Input: row.Rows, Name: strings.TrimSpace(assert.Name + " failure"), Fields: row.Fields, Origin: assert.Origin, Role: ir.Output, Store: store}
	return assert
}
