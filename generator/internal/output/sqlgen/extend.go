package sqlgen

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// extend prints a run of Extend nodes in as few selects as their dependencies allow.
func (p *printer) extend(top *ir.Extend) *block {
	bindings, input := p.plan.LiveBindings(top), top.Input
	for {
		next, ok := input.(*ir.Extend)
		if !ok || p.readers[next] > 1 {
			break
		}
		bindings, input = slices.Concat(p.plan.LiveBindings(next), bindings), next.Input
	}
	b := p.build(input)
	// Trino takes few shapes of correlated subquery, so those gain no select.
	if !p.isCorrelated(top) {
		bindings = p.hoistBindings(b, bindings)
	}
	return p.compute(b, top, bindings)
}

// compute adds bindings to a block. It keeps what the readers of a node need, and what some later expressions use.
func (p *printer) compute(b *block, top ir.Relation, bindings []ir.Binding, later ...ir.Expr) *block {
	for len(bindings) > 0 {
		if b.limit == nil && b.setOp == nil {
			bindings = p.bindReady(b, bindings, p.keeps(top, later))
		}
		if len(bindings) > 0 {
			b = p.sealFor(b, top, slices.Concat(boundValues(bindings), later)...)
		}
	}
	return b
}

func boundValues(bindings []ir.Binding) []ir.Expr { return ir.Exprs(&ir.Extend{Bindings: bindings}) }

func (p *printer) keeps(top ir.Relation, later []ir.Expr) func(*ir.Column) bool {
	used := p.usesIn(later...)
	return func(column *ir.Column) bool { return used[column].count > 0 || p.plan.Needs(top, column) }
}

// bindReady adds the bindings that the block can compute as it stands, and returns the others.
func (p *printer) bindReady(b *block, bindings []ir.Binding, isKept func(*ir.Column) bool) []ir.Binding {
	var waiting []ir.Binding
	unbound, used := map[*ir.Column]bool{}, p.usesIn(boundValues(bindings)...)
	for _, binding := range bindings {
		mustWait := func(column *ir.Column) bool {
			u := used[column]
			u.isKept = isKept(column)
			isRenamed := binding.Value == column && u.count == 1 && !u.isKept
			return unbound[column] || !isRenamed && !p.mayInline(b, column, u)
		}
		correlates := p.correlates(binding.Value)
		if correlates && b.grouped || slices.ContainsFunc(p.plan.Mentions(binding.Value), mustWait) {
			waiting, unbound[binding.Column] = append(waiting, binding), true
			continue
		}
		b.bind(binding)
		if ir.Contains[*ir.Window](binding.Value) {
			b.windowed, b.title = true, ""
		}
		b.correlates = b.correlates || correlates
	}
	if len(waiting) == 0 || !b.takesStar() || len(b.from) > 1 {
		return waiting
	}
	return p.putOff(b, bindings, unbound)
}

// putOff takes back the values that no waiting one needs, so that they stand together in the step's last select.
// It returns all that are then to be bound.
func (p *printer) putOff(b *block, bindings []ir.Binding, unbound map[*ir.Column]bool) []ir.Binding {
	own, needed := map[*ir.Column]bool{}, map[*ir.Column]bool{}
	for _, binding := range bindings {
		own[binding.Column] = true
	}
	isEarlierValue := func(column *ir.Column) bool { return !own[column] && b.slots[column].value != nil }
	for _, binding := range slices.Backward(bindings) {
		mentions := p.plan.Mentions(binding.Value)
		if !unbound[binding.Column] && !needed[binding.Column] && !slices.ContainsFunc(mentions, isEarlierValue) &&
			!ir.Contains[*ir.Window](b.spelledOut(binding.Value)) && !p.correlates(binding.Value) {
			unbound[binding.Column] = true
			delete(b.slots, binding.Column)
			continue
		}
		for _, column := range mentions {
			needed[column] = true
		}
	}
	b.columns = slices.DeleteFunc(b.columns, func(column *ir.Column) bool { return unbound[column] })
	return slices.DeleteFunc(slices.Clone(bindings), func(binding ir.Binding) bool { return !unbound[binding.Column] })
}

// sealFor seals a block on the way to a node, keeping what the node's readers need and what some expressions use.
func (p *printer) sealFor(b *block, top ir.Relation, later ...ir.Expr) *block {
	isKept := p.keeps(top, later)
	needed := slices.DeleteFunc(slices.Clone(b.columns), func(column *ir.Column) bool { return !isKept(column) })
	list := p.choose(b, needed, b.fields(), false)
	b.last = top
	return p.sealAs(b, p.partName(b.titles(list)...), list, nil)
}
