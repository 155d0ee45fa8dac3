package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// deepestDefinition bounds how far a column is followed back through those that it is computed from.
const deepestDefinition = 32

// closure is all that rows agree on, once they agree on some values.
type closure struct {
	*knowledge
	shape *shape
	known map[*ir.Column]proof
	// computed are the values that are no columns, and opaque those of which equal ones may still differ, as 0 and -0 do.
	computed, opaque []agreed
	// unknown holds the columns that were found not to follow, since the last was added.
	unknown map[*ir.Column]bool
	applied map[int]bool
	// all is set where they agree on a key.
	all         proof
	isSaturated bool
}

type agreed struct {
	value ir.Expr
	proof proof
}

func (k *knowledge) given(rows *shape, values ...ir.Expr) *closure {
	c := &closure{knowledge: k, shape: rows, known: map[*ir.Column]proof{}, unknown: map[*ir.Column]bool{}, applied: map[int]bool{}}
	c.give(values...)
	return c
}

// definitionIn returns what a column is computed as, from other columns of the same rows, or nil.
func (k *knowledge) definitionIn(rows *shape, column *ir.Column) ir.Expr {
	if slices.Contains(rows.detached, column) {
		return nil
	}
	return k.boundTo(column)
}

func (c *closure) give(values ...ir.Expr) {
	for _, value := range values {
		if t := ir.TypeOf(value); !t.Known() || t.Base == ir.Double {
			c.opaque, c.isSaturated = append(c.opaque, agreed{value, sure}), false
		} else {
			c.add(value, sure)
		}
	}
}

func (c *closure) add(value ir.Expr, holds proof) {
	clear(c.unknown)
	c.isSaturated = false
	if column, ok := value.(*ir.Column); ok {
		if c.known[column].holds {
			return
		}
		c.known[column] = holds
		if definition := c.definitionIn(c.shape, column); definition != nil && isRepeatable(definition) {
			c.add(definition, holds)
		}
		return
	}
	c.computed = append(c.computed, agreed{value, holds})
	if inner, recovers := c.recoverable(value); recovers.holds {
		c.add(inner, holds.and(recovers))
	}
}

// recoverable returns the operand that can be told from a value.
func (c *closure) recoverable(value ir.Expr) (ir.Expr, proof) {
	if text := emptiedText(value); text != nil {
		return text, c.notNull(text, c.shape.withValues...).or(c.has(text, notEmpty))
	}
	switch e := value.(type) {
	case *ir.Cast:
		from := ir.TypeOf(e.Value)
		return e.Value, sureIf(!e.Try && (losesNothing(from, e.Type) || from.IsWhole() && (e.Type.IsWhole() || e.Type.Base == ir.Varchar)))
	case *ir.Operation:
		_, byConstant := smallWhole(e.Args[len(e.Args)-1])
		return e.Args[0], sureIf(e.Type.IsWhole() && (e.Op == ir.OpAdd || e.Op == ir.OpSub) && byConstant)
	case *ir.Case:
		first, isConstant := smallWhole(e.Whens[0].Then)
		second, isConstantToo := smallWhole(e.Else)
		return e.Whens[0].If, sureIf(len(e.Whens) == 1 && isConstant && isConstantToo && first != second).and(c.notNull(e.Whens[0].If))
	case *ir.Macro:
		if intrinsic.Calls(e, intrinsic.TextOrder) {
			return e.Args[0], sure
		}
	}
	return nil, proof{}
}

// determines proves that the rows compare as equal on a value.
func (c *closure) determines(value ir.Expr) proof {
	c.saturate()
	return c.comparesEqual(value).or(c.all)
}

// isKey proves that no two rows agree on what is given.
func (c *closure) isKey() proof {
	c.saturate()
	return c.all
}

func (c *closure) saturate() {
	for !c.isSaturated {
		c.isSaturated = true
		for i, dependency := range c.shape.dependencies {
			if c.applied[i] {
				continue
			}
			if holds := forAll(dependency.from, c.isIdentical).and(dependency.proof); holds.holds {
				c.applied[i] = true
				for _, column := range dependency.to {
					c.add(column, holds)
				}
			}
		}
	}
	c.all = forAny(c.shape.keys, func(key key) proof {
		holds := forAll(key.parts, c.comparesEqual).and(key.proof)
		if holds.holds && key.nullsRepeat {
			return holds.and(forAll(key.parts, func(e ir.Expr) proof { return sureIf(isAmong(c.shape.withValues, e)) }))
		}
		return holds
	})
}

func (c *closure) isIdentical(value ir.Expr) proof { return c.follows(value, deepestDefinition) }

func (c *closure) comparesEqual(value ir.Expr) proof {
	return find(c.opaque, value).or(c.follows(value, deepestDefinition))
}

func find(list []agreed, value ir.Expr) proof {
	return forAny(list, func(other agreed) proof { return other.proof.and(sureIf(same(other.value, value))) })
}

// follows proves that the rows have one and the same value.
func (c *closure) follows(value ir.Expr, depth int) proof {
	column, isColumn := value.(*ir.Column)
	switch {
	case !isColumn:
		if found := find(c.computed, value); found.holds || !isRepeatable(value) {
			return found
		}
		return forAll(ir.Operands(value), func(operand ir.Expr) proof { return c.follows(operand, depth) })
	case c.known[column].holds, c.unknown[column], depth == 0:
		return c.known[column]
	}
	_, holds := c.constantOf(column)
	if definition := c.definitionIn(c.shape, column); !holds.holds && definition != nil {
		holds = c.follows(definition, depth-1)
	}
	if holds.holds {
		c.known[column] = holds
	} else {
		c.unknown[column] = true
	}
	return holds
}

// fewest leaves out the values that the others determine, the last first. It keeps those that may not be dropped.
func (k *knowledge) fewest(rows *shape, values []ir.Expr, mayDrop func(ir.Expr) bool) (kept []ir.Expr, holds proof) {
	holds = sure
	drops := func(c *closure, value ir.Expr) bool {
		follows := c.determines(value)
		if follows.holds && mayDrop(value) {
			follows = follows.and(k.cannotFail(value))
			holds = holds.and(follows.or(sure))
			return follows.holds
		}
		return false
	}
	before := k.given(rows)
	for _, value := range values {
		if !drops(before, value) {
			kept = append(kept, value)
			before.give(value)
		}
	}
	for i := len(kept) - 2; i >= 0 && len(kept) <= mostRemembered; i-- {
		if others := slices.Delete(slices.Clone(kept), i, i+1); drops(k.given(rows, others...), kept[i]) {
			kept = others
		}
	}
	return kept, holds
}

func anyValue(ir.Expr) bool { return true }
