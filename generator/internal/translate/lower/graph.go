package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// step is one step of a transformation while it is lowered.
type step struct {
	statements
	*scope
	node   *kettle.Node
	origin *ir.Origin
	// in and out are its enabled hops, in the file's order.
	in, out []*hop

	described *rules.Step
	// reached holds the tables that its sequences, schemas and keys lead to.
	reached  map[ir.ObjectUse][]ir.TableName
	lowering rules.Lowering
	flow     *rules.Flow
	tables   map[ir.TableName]*link.Table
	// claimer is made by claims, on first use.
	claimer *ir.Rewriter
	// replaces is set once the step is known to empty a table, and changes once it does more than append to one.
	replaces, changes bool
	rejections        []rules.Rejection
	// takesAllRuns is set where its input holds the rows of all runs of a child that runs for each row.
	takesAllRuns bool
	// executed is set once an executor or an injection has run its child.
	executed *Executed

	// feed is set for a step that reads landed files. landedRow numbers their rows, and duplicates are those that its key drops.
	feed       *link.Feed
	landedRow  *ir.Column
	duplicates ir.Relation
	// feedGuards tells which of its asserts check the feed, by their indexes.
	feedGuards []int
	// written is set for a step that writes a file.
	written *link.Written

	// isInlined is set for a Mapping step whose child's steps have taken its place. Those that carry rows in and out
	// for it are its ports, and have a fixed lowering.
	isInlined bool
	portOf    *step
}

// hop carries rows, or nothing where no row can ever take it.
type hop struct {
	from, to *step
	isError  bool
	rows     *ir.Stream
}

// connect adds a file's steps and enabled hops. As in Kettle, a step runs if it is on an enabled hop, or is drawn and on none.
func (t *transformation) connect(instance *Instance) []*step {
	own := t.scopeOf(instance)
	steps := map[*kettle.Node]*step{}
	var added []*step
	for _, node := range instance.File.Nodes {
		steps[node] = &step{scope: own, node: instance.Injection.applyTo(node), origin: instance.Origin(node)}
		added = append(added, steps[node])
	}
	t.steps = append(t.steps, added...)
	onHop := map[*kettle.Node]bool{}
	for _, listed := range instance.File.Hops {
		onHop[listed.From], onHop[listed.To] = true, true
		if !listed.Enabled {
			continue
		}
		from, to := steps[listed.From], steps[listed.To]
		for range 1 + listed.Repeats {
			h := &hop{from: from, to: to, isError: listed.From.Errors != nil && listed.From.Errors.Target == listed.To}
			from.out, to.in = append(from.out, h), append(to.in, h)
		}
	}
	for _, s := range added {
		s.origin.NeverRuns = len(s.in)+len(s.out) == 0 && (onHop[s.node] || !s.node.Drawn)
	}
	for _, s := range added {
		if isMapping(s.node) && !s.origin.NeverRuns {
			t.inline(s)
		}
	}
	return added
}

func (s *step) isEntry() bool { return s.File.Kind == kettle.Job }

// runsFirst reports whether the step is done before any row flows.
func (s *step) runsFirst() bool { return s.described.Declared.RunsFirst || s.isEntry() }

// before lists the steps that a step's rows come from or wait for.
func (t *transformation) before(s *step) []*step {
	var earlier []*step
	for _, h := range s.in {
		earlier = append(earlier, h.from)
	}
	for _, name := range s.described.Declared.Waits {
		for _, awaited := range t.steps {
			if awaited.scope == s.scope && strings.EqualFold(awaited.node.Name, name) && !awaited.origin.NeverRuns {
				earlier = append(earlier, awaited)
			}
		}
	}
	return earlier
}

// inFlowOrder lists the steps that run, each after those before it. A step that closes a loop is a gap.
func (t *transformation) inFlowOrder() []*step {
	var order []*step
	done := map[*step]bool{}
	var visit func(s *step)
	visit = func(s *step) {
		done[s] = false
		for _, earlier := range t.before(s) {
			if finished, started := done[earlier]; !started {
				visit(earlier)
			} else if !finished {
				s.fail(diag.KettleFails.Gapf("its hops form a loop through %q", earlier.node.Name))
			}
		}
		done[s], order = true, append(order, s)
	}
	for _, s := range t.executorsLast() {
		if _, started := done[s]; !started && !s.origin.NeverRuns && !s.isInlined {
			visit(s)
		}
	}
	return order
}

// follows reports whether rows reach a step from an earlier one, and whether that one has then surely finished.
func (t *transformation) follows(s, earlier *step) (follows, waits bool) {
	type visit struct {
		step    *step
		blocked bool
	}
	waits = true
	seen := map[visit]bool{}
	for queue := []visit{{s, false}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		before := t.before(at.step)
		isHeld := at.blocked || slices.Contains(before[len(at.step.in):], earlier)
		for i, previous := range before {
			next := visit{previous, isHeld || i >= len(at.step.in)}
			if previous == earlier {
				follows, waits = true, waits && (next.blocked || earlier.endsFirst())
			} else if next.blocked = next.blocked || previous.described.Declared.Blocks; !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return follows, follows && waits
}

// fail makes the step a gap, unless it already is one.
func (s *step) fail(err error) {
	if s.origin.Gap == nil {
		s.origin.Gap = s.origin.Locate(diag.AsGap(err))
	}
}
