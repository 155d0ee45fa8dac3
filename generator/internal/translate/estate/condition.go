package estate

import (
	"math"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// decision is an entry's result that only the run can tell.
type decision struct {
	index    int
	succeeds ir.Expr
	// gap is set where not even the run can.
	gap *diag.Gap
	// perRun is set where each run of a job for each row has its own answer.
	perRun bool
}

// condition is a function of decisions, held as a reduced, ordered decision diagram: equal functions are one pointer.
// So where both branches of a decision meet again, the decision is gone from the condition.
type condition struct {
	on      *decision
	yes, no *condition
}

var always, never = &condition{}, &condition{}

// logic makes the conditions of one entry point.
type logic struct {
	decisions int
	nodes     map[condition]*condition
	choices   map[[3]*condition]*condition
}

func newLogic() *logic {
	return &logic{nodes: map[condition]*condition{}, choices: map[[3]*condition]*condition{}}
}

// decide makes the condition that a new decision succeeds.
func (l *logic) decide(succeeds ir.Expr) *condition {
	on := &decision{index: l.decisions, succeeds: succeeds}
	if hidden, ok := succeeds.(*ir.Unavailable); ok {
		on.gap = hidden.Gap
	}
	l.decisions++
	return l.node(on, always, never)
}

func (l *logic) node(on *decision, yes, no *condition) *condition {
	if yes == no {
		return yes
	}
	key := condition{on, yes, no}
	if l.nodes[key] == nil {
		l.nodes[key] = &key
	}
	return l.nodes[key]
}

func (l *logic) and(a, b *condition) *condition { return l.choose(a, b, never) }
func (l *logic) or(a, b *condition) *condition  { return l.choose(a, always, b) }
func (l *logic) not(a *condition) *condition    { return l.choose(a, never, always) }

func (l *logic) overlap(a, b *condition) bool { return l.and(a, b) != never }

func (l *logic) choose(test, then, otherwise *condition) *condition {
	switch {
	case test == always || then == otherwise:
		return then
	case test == never:
		return otherwise
	}
	key := [3]*condition{test, then, otherwise}
	if l.choices[key] == nil {
		on := earliest(test, then, otherwise)
		given := func(outcome bool) *condition {
			return l.choose(test.given(on, outcome), then.given(on, outcome), otherwise.given(on, outcome))
		}
		l.choices[key] = l.node(on, given(true), given(false))
	}
	return l.choices[key]
}

func earliest(conditions ...*condition) (first *decision) {
	for _, c := range conditions {
		if c.on != nil && (first == nil || c.on.index < first.index) {
			first = c.on
		}
	}
	return first
}

// given fixes a decision that comes no later than the condition's first.
func (c *condition) given(on *decision, outcome bool) *condition {
	switch {
	case c.on != on:
		return c
	case outcome:
		return c.yes
	}
	return c.no
}

// parts lists the condition and all under it but the constants, earliest decision first.
func (c *condition) parts() []*condition {
	var parts []*condition
	seen := map[*condition]bool{always: true, never: true}
	for queue := []*condition{c}; len(queue) > 0; queue = queue[1:] {
		if part := queue[0]; !seen[part] {
			seen[part] = true
			parts, queue = append(parts, part), append(queue, part.yes, part.no)
		}
	}
	slices.SortStableFunc(parts, func(a, b *condition) int { return a.on.index - b.on.index })
	return parts
}

// gap returns the gap of the first untranslated decision in the condition, or nil.
func (c *condition) gap() *diag.Gap {
	for _, part := range c.parts() {
		if part.on.gap != nil {
			return part.on.gap
		}
	}
	return nil
}

// rebuild remakes a condition from the bottom up.
func (c *condition) rebuild(remake func(part, yes, no *condition) *condition) *condition {
	return c.rebuildThrough(math.MaxInt, remake)
}

// rebuildThrough leaves as they are the parts on decisions with a later index than last.
func (c *condition) rebuildThrough(last int, remake func(part, yes, no *condition) *condition) *condition {
	made := map[*condition]*condition{}
	var visit func(part *condition) *condition
	visit = func(part *condition) *condition {
		if part.on == nil || part.on.index > last {
			return part
		}
		if made[part] == nil {
			made[part] = remake(part, visit(part.yes), visit(part.no))
		}
		return made[part]
	}
	return visit(c)
}

// surely holds where a condition does, whichever way the untranslated decisions go.
func (l *logic) surely(c *condition) *condition {
	return c.rebuild(func(part, yes, no *condition) *condition {
		if part.on.gap != nil {
			return l.and(yes, no)
		}
		return l.node(part.on, yes, no)
	})
}

// within leaves out of a condition each decision that makes no difference where another condition holds.
func (l *logic) within(c, known *condition) *condition {
	for _, part := range c.parts() {
		for _, outcome := range []bool{true, false} {
			if simpler := l.assume(c, part.on, outcome); l.and(simpler, known) == l.and(c, known) {
				c = simpler
				break
			}
		}
	}
	return c
}

func (l *logic) assume(c *condition, on *decision, outcome bool) *condition {
	return c.rebuildThrough(on.index, func(part, yes, no *condition) *condition {
		return l.node(part.on, yes, no).given(on, outcome)
	})
}

// expr gives a condition in SQL. It factors out the parts that several paths share, so that each is printed once.
func (l *logic) expr(c *condition) ir.Expr {
	if c.on == nil {
		return ir.Bool(c == always)
	}
	for _, shared := range c.parts()[1:] {
		holding, failing := l.replace(c, shared, always), l.replace(c, shared, never)
		if failing == never {
			return ir.And(l.expr(holding), l.expr(shared))
		}
		if holding == always {
			return ir.Or(l.expr(failing), l.expr(shared))
		}
	}
	return ir.Or(ir.And(c.on.succeeds, l.expr(c.yes)), ir.And(ir.Not(c.on.succeeds), l.expr(c.no)))
}

func (l *logic) replace(c, old, constant *condition) *condition {
	return c.rebuildThrough(old.on.index, func(part, yes, no *condition) *condition {
		if part == old {
			return constant
		}
		return l.node(part.on, yes, no)
	})
}
