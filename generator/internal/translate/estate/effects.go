package estate

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// effect is a write, and the runs that make it.
type effect struct {
	version *ir.Version
	// plain is the write as its step has made it. The version has it with its condition.
	plain *ir.Write
	load  *link.Load
	when  *condition
	// decided counts the decisions that come before it.
	decided int
	// isPending, if set, holds while the write has yet to load a batch of files. It implies feedsRead.
	isPending ir.Expr
	feedsRead *condition
}

// record makes a write change nothing on the runs that do not reach it.
func (r *runner) record(version *ir.Version, when *condition) *effect {
	e := &effect{version: version, plain: version.Write, when: when, decided: r.decisions}
	version.Write = lower.Conditional(version, e.plain, r.expr(when))
	r.effects = append(r.effects, e)
	return e
}

// empties reports whether the write only removes all rows.
func (e *effect) empties() bool {
	return e.plain.Effect == ir.Replace && e.plain.Gap == nil && ir.IsEmpty(e.plain.Rows)
}

// conditionalAssert returns an assert that passes, unless a condition holds.
func conditionalAssert(plain *ir.Assert, taken ir.Expr) *ir.Assert {
	if plain.Gap != nil {
		return plain
	}
	assert := *plain
	assert.Rows = new(lower.OnlyWhere(plain.Rows, taken))
	return &assert
}
