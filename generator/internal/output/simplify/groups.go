package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// group makes a key of each value that is the same throughout a group, and drops the keys that only repeat others.
func (r *round) group(old, node *ir.Group) ir.Relation {
	f := r.folderFor(node.Input)
	agreed, keys, idle := r.given(f.shape, ir.AsExprs(node.Keys)...), []*ir.Column{}, []ir.Expr{}
	for i, key := range node.Keys {
		isIdle := slices.Contains(r.idleKeys[old], old.Keys[i])
		switch {
		case !slices.Contains(keys, key):
			if keys = append(keys, key); isIdle {
				idle = append(idle, key)
			}
		case !isIdle:
			idle = slices.DeleteFunc(idle, func(other ir.Expr) bool { return other == ir.Expr(key) })
		}
	}
	afterwards := f
	afterwards.filtered = nil // Without keys, there is a row even where no filter has let one pass.
	var carried, bindings []ir.Binding
	for _, binding := range node.Bindings {
		if !r.isUsed(binding.Column) {
			continue
		}
		if picked := pickedValue(binding.Value); picked != nil && len(node.Keys) > 0 && r.uses(agreed.hasOneValue(picked)) {
			binding.Value = typed(picked, binding.Column)
			r.define(binding.Column, &origin{sources: []ir.Expr{binding.Value}, isBound: true})
			carried, keys = append(carried, binding), append(keys, binding.Column)
			continue
		}
		binding.Value = afterwards.value(binding.Value)
		r.define(binding.Column, &origin{sources: []ir.Expr{binding.Value}})
		bindings = append(bindings, binding)
	}
	input := node.Input
	if len(carried) > 0 {
		input = &ir.Extend{Input: input, Bindings: carried}
	}
	isIdle := func(key ir.Expr) bool { return slices.Contains(idle, key) }
	if len(idle) > 0 {
		busy := slices.DeleteFunc(ir.AsExprs(keys), isIdle)
		needed, holds := r.fewest(f.shape, slices.Concat(busy, idle), isIdle)
		if len(needed) > 0 && len(needed) < len(keys) && r.uses(holds) {
			keys = slices.DeleteFunc(keys, func(key *ir.Column) bool { return !slices.Contains(needed, ir.Expr(key)) })
		}
	}
	return &ir.Group{Input: input, Keys: keys, Bindings: bindings}
}

// pickedValue returns the column of which an aggregate gives some row's value, or nil.
func pickedValue(e ir.Expr) *ir.Column {
	aggregate, isAggregate := e.(*ir.Aggregate)
	isExtreme := isAggregate && (aggregate.Func == "max" || aggregate.Func == "min") && aggregate.Filter == nil
	if !isExtreme && (!intrinsic.Calls(e, intrinsic.First, intrinsic.Last) || !ir.TypeOf(ir.Operands(e)[1]).NotNull) {
		return nil
	}
	column, _ := ir.Operands(e)[0].(*ir.Column)
	return column
}

// hasOneValue proves that a column can be grouped by without splitting a group, or changing the column's value.
func (c *closure) hasOneValue(column *ir.Column) proof {
	return c.determines(column).and(sureIf(column.Type.Known() && column.Type.Base != ir.Double && column.Type.Base != ir.Array))
}

func (r *round) groupShape(group *ir.Group) *shape {
	input, s := r.shapeOf(group.Input), newShape()
	keys := ir.AsExprs(group.Keys)
	for _, column := range group.Keys {
		definition := r.definitionIn(input, column)
		if definition == nil || ir.Contains[*ir.Subquery](definition) ||
			slices.ContainsFunc(columnsOf(definition), func(c *ir.Column) bool { return !slices.Contains(group.Keys, c) }) {
			s.detached = append(s.detached, column)
		}
	}
	if fewer, holds := r.fewest(input, keys, anyValue); len(fewer) < len(keys) {
		s.addKey(holds, fewer...)
	}
	s.addKey(sure, keys...)
	for _, key := range keys[:min(len(keys), mostKeys)] {
		if holds := forAll(keys, r.given(input, key).determines); holds.holds && len(keys) > 1 {
			s.addKey(holds, key)
		}
	}
	return s
}
