package estate

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// thread is the state of a run on some of its ways through a job. It splits at a decision, and joins another when both
// have the same work left. No run is on two threads at once, so their writes can share one chain of table versions.
type thread struct {
	when *condition
	// scopes holds the variables of each running job, outermost first. They are copied before they are changed.
	scopes []rules.Variables
	last   result
	// pending is the work left in the innermost job, the next last.
	pending []task
	// branchError is the verdict of the first branch of a parallel launch that has ended with errors.
	branchError verdict
	// branchSuccesses gathers those of the branches that have ended.
	branchSuccesses successes
}

// result is what an entry hands to the next.
type result struct {
	verdict
	rows ir.Stream
	successes
}

// successes is what must have succeeded for a run to come this way.
type successes struct {
	guards []link.Guard
	// passed holds the latest turns, each of which knows those before it.
	passed []*turn
}

func (r successes) with(other successes) successes {
	return successes{union(r.guards, other.guards), union(r.passed, other.passed)}
}

func union[T comparable](a, b []T) []T {
	for _, item := range b {
		if !slices.Contains(a, item) {
			a = append(slices.Clip(a), item)
		}
	}
	return a
}

// verdict tells, as Kettle does, a false result from one with errors. A job fails if it ends on either.
type verdict struct {
	isFalse, hasErrors bool
	// cause is the latest entry that failed, and abort the Abort job entry that followed.
	cause, abort *ir.Origin
	message      string
}

func (v verdict) failed() bool { return v.isFalse || v.hasErrors }

// task is an entry to run, or with no node, the end of a parallel branch or launch.
type task struct {
	node  *kettle.Node
	after result
	// path holds the entries that led here.
	path       []*kettle.Node
	branch     *branch
	endsLaunch bool
}

var noRows = ir.Stream{Rows: &ir.Values{}}

func hiddenRows(gap *diag.Gap) ir.Stream { return ir.Stream{Rows: &ir.Gap{Gap: gap}} }

func gapOf(rows ir.Stream) *diag.Gap {
	if hidden, ok := rows.Rows.(*ir.Gap); ok {
		return hidden.Gap
	}
	return nil
}

func (t thread) variables() rules.Variables { return t.scopes[len(t.scopes)-1] }

func (t thread) next() task { return t.pending[len(t.pending)-1] }

// canJoin reports whether two threads will do the same from here on.
func (t thread) canJoin(other thread) bool {
	sameTask := func(a, b task) bool {
		return a.node == b.node && a.branch.equal(b.branch) && a.endsLaunch == b.endsLaunch && a.after.verdict == b.after.verdict
	}
	return t.branchError == other.branchError && slices.EqualFunc(t.pending, other.pending, sameTask) &&
		(len(t.pending) > 0 && t.next().node != nil || t.last.verdict == other.last.verdict)
}

// include adds a thread to a list, joining it to one that will do the same.
func (r *runner) include(threads []thread, t thread) []thread {
	i := slices.IndexFunc(threads, t.canJoin)
	if i < 0 {
		return append(threads, t)
	}
	threads[i] = r.join(threads[i], t)
	return threads
}

func (r *runner) join(a, b thread) thread {
	joined := a
	joined.when = r.or(a.when, b.when)
	isFirst := r.within(a.when, joined.when)
	joined.scopes, joined.pending = slices.Clone(a.scopes), slices.Clone(a.pending)
	for i := range a.scopes {
		joined.scopes[i] = r.eitherVariables(isFirst, a.scopes[i], b.scopes[i])
	}
	joined.branchSuccesses = a.branchSuccesses.with(b.branchSuccesses)
	joined.last = r.eitherResult(isFirst, a.last, b.last)
	for i, other := range b.pending {
		joined.pending[i].after = r.eitherResult(isFirst, a.pending[i].after, other.after)
		if len(other.path) > len(a.pending[i].path) {
			joined.pending[i].path = other.path
		}
	}
	return joined
}

func (r *runner) eitherResult(isFirst *condition, a, b result) result {
	a.successes = a.with(b.successes)
	if a.rows.Rows == b.rows.Rows {
		return a
	}
	if gap := cmp.Or(gapOf(a.rows), gapOf(b.rows), isFirst.gap()); gap != nil {
		a.rows = hiddenRows(gap)
		return a
	}
	chosen := r.expr(isFirst)
	rows, err := ir.Chain(a.rows.Where(chosen), b.rows.Where(ir.Not(chosen)))
	if a.rows = rows; err != nil {
		a.rows = hiddenRows(diag.Construct.Gapf("the branches of a job leave result rows of different layouts"))
	}
	return a
}

// split goes on from an entry's result, in both ways unless it is a constant.
func (r *runner) split(t thread, entry *ir.Origin, succeeds ir.Expr) []thread {
	holds := always
	if ir.IsBool(succeeds, false) || succeeds != nil && ir.IsNullLiteral(succeeds) {
		holds = never
	} else if succeeds != nil && !ir.IsBool(succeeds, true) {
		holds = r.decide(storedOnce(entry, succeeds))
	}
	return r.branch(t, entry, holds)
}

func (r *runner) branch(t thread, entry *ir.Origin, holds *condition) []thread {
	passed, failed := t, t
	passed.when, passed.last.isFalse = r.and(t.when, holds), false
	failed.when, failed.last.isFalse, failed.last.cause = r.and(t.when, r.not(holds)), true, entry
	return slices.DeleteFunc([]thread{passed, failed}, func(t thread) bool { return t.when == never })
}

// storedOnce makes a one-row table of an entry's result, so that all that depends on it sees the same answer.
func storedOnce(entry *ir.Origin, succeeds ir.Expr) ir.Expr {
	if _, hidden := succeeds.(*ir.Unavailable); hidden {
		return succeeds
	}
	row := ir.Stream{Rows: ir.OneRow()}.Add("succeeded", ir.Value{Expr: ir.IsTrue(succeeds), Kind: ir.KindBoolean})
	stored := &ir.Named{Input: row.Rows, Name: entry.Step, Fields: row.Fields, Origin: entry, Role: ir.Output, Store: true}
	return &ir.Subquery{Kind: ir.Scalar, Rows: stored, Column: row.Fields[0].Column}
}

// perhaps runs something of which it is not known whether, or how often, Kettle runs it. All that it writes or sets is a gap.
func (r *runner) perhaps(t thread, gap *diag.Gap, run func(thread) []thread) thread {
	inside := t
	inside.when = r.and(t.when, r.decide(&ir.Unavailable{Type: ir.Boolean.Type(), Gap: gap}))
	return t.hidingChanges(run(inside), gap)
}
