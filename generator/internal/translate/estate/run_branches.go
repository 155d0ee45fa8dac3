package estate

import (
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// In a job that runs once for each row, each run takes its own branches. Such a decision does not make a load conditional:
// it chooses the runs whose rows the load has.

// splitRuns is split for an entry of such a job.
func (r *runner) splitRuns(t thread, entry *ir.Origin, outcome lower.Outcome) []thread {
	switch outcome.Succeeds.(type) {
	case nil, *ir.Literal, *ir.Unavailable:
		return r.split(t, entry, outcome.Succeeds)
	}
	if outcome.FileCheck != nil {
		entry.Gap = entry.Locate(eachRow.Gapf("it looks for a file, in a job that runs once for each row"))
		return r.split(t, entry, &ir.Unavailable{Type: ir.Boolean.Type(), Gap: entry.Gap})
	}
	holds := r.decide(ir.IsTrue(outcome.Succeeds))
	holds.on.perRun = true
	return r.branch(t, entry, holds)
}

// inAnyRun holds where a condition may do so for some run.
func (l *logic) inAnyRun(c *condition) *condition {
	return c.rebuild(func(part, yes, no *condition) *condition {
		if part.on.perRun {
			return l.or(yes, no)
		}
		return l.node(part.on, yes, no)
	})
}

// runsTaking gives the condition that a run must meet to come a thread's way. It is true outside such a job.
func (l *logic) runsTaking(t thread) ir.Expr {
	if !slices.ContainsFunc(t.when.parts(), func(part *condition) bool { return part.on.perRun }) {
		return ir.Bool(true)
	}
	return l.expr(l.within(t.when, l.inAnyRun(t.when)))
}

// endRuns joins the ways in which single runs end. One that fails ends its entry, so a test stops the loads of all.
func (r *runner) endRuns(ends []thread, call lower.Call, effects []*effect, at site) []thread {
	if !slices.ContainsFunc(ends, func(t thread) bool { return r.inAnyRun(t.when) != t.when }) {
		return ends
	}
	failing, joined := thread{when: never}, ends[0]
	for i, end := range ends {
		if end.last.failed() {
			failing.when = r.or(failing.when, end.when)
		}
		if i > 0 {
			joined = r.join(joined, end)
		}
	}
	if joined.last.verdict = (verdict{}); failing.when == never {
		return []thread{joined}
	}
	if at.caught {
		call.Origin.Notes.Add(failureNotCaught, "")
	}
	assert := &ir.Assert{Origin: call.Origin, Message: fmt.Sprintf("a run of %q fails", call.Origin.Step)}
	row := ir.Stream{Rows: ir.OneRow()}.Where(r.expr(failing.when)).Add("reason", value.String(ir.Text(assert.Message)))
	if rows, err := call.From.Runs.All(row); err != nil {
		assert.Gap = call.Origin.Locate(diag.AsGap(err))
	} else {
		assert.Shown, assert.Rows = rows.Fields, &ir.Named{Input: rows.Rows, Name: "failure", Fields: rows.Fields, Origin: call.Origin, Role: ir.Output}
	}
	r.linked.Assert(link.Check{Assert: assert, Explicit: true})
	guard := link.Guard{Assert: assert, Binding: true}
	for _, e := range effects {
		r.linked.Guards[e.version] = append(r.linked.Guards[e.version], guard)
	}
	joined.last.guards = append(slices.Clip(joined.last.guards), guard)
	return []thread{joined}
}
