package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// round rewrites each node once, children first, and leaves out the columns that nothing uses.
type round struct {
	*knowledge
	shapes map[ir.Relation]*shape
	// isShared holds the nodes some of whose columns reach other nodes by another way too.
	isShared map[ir.Relation]bool
	// originals stand for the columns that were mere copies of them.
	originals  ir.Renaming
	hasChanged bool
}

func newRound(survey *survey, evidence *evidence) *round {
	return &round{
		knowledge: &knowledge{survey, evidence, map[*ir.Column]*origin{}}, shapes: map[ir.Relation]*shape{}, isShared: map[ir.Relation]bool{}, originals: ir.Renaming{},
	}
}

// uses reports whether a rewrite is allowed. Call it last, since it notes that the rewrite is made.
func (r *round) uses(allows proof) bool {
	if allows.holds {
		r.hasChanged = true
		r.relyOn(allows)
	}
	return allows.holds
}

func (r *round) rewriter() *ir.Rewriter {
	rewriter := substituting(r.originals)
	rewriter.Skip, rewriter.Relation = r.isSkipped, func(old, rebuilt ir.Relation) ir.Relation {
		rows := r.rewrite(old, rebuilt)
		r.isShared[rows] = r.isShared[rows] || r.readers[old] > 1 || r.sharesColumns(rows)
		r.learn(rows)
		r.shapeOf(rows)
		return rows
	}
	return rewriter
}

func (r *round) sharesColumns(rows ir.Relation) bool {
	_, isAlias := rows.(*ir.Alias)
	return !isAlias && slices.ContainsFunc(ir.Inputs(rows), func(input ir.Relation) bool { return r.isShared[input] })
}

func (r *round) folderFor(rows ir.Relation) folder {
	s := r.shapeOf(rows)
	return folder{round: r, shape: s, filtered: s.withValues, provides: func(column *ir.Column) bool { return ir.Provides(rows, column) }}
}

func (r *round) rewrite(old, rebuilt ir.Relation) ir.Relation {
	switch node := rebuilt.(type) {
	case *ir.Extend:
		return r.extend(old, node)
	case *ir.Filter:
		return r.filter(old.(*ir.Filter), node)
	case *ir.Join:
		return r.join(old.(*ir.Join), node)
	case *ir.Group:
		return r.group(old.(*ir.Group), node)
	case *ir.Limit:
		order := r.folderFor(node.Input).order(nil, node.Order)
		return &ir.Limit{Input: node.Input, Order: order, Count: node.Count, Offset: node.Offset}
	case *ir.Named:
		named := *node
		named.Fields = slices.DeleteFunc(slices.Clone(node.Fields), func(field ir.Field) bool { return !r.isUsed(field.Column) })
		return &named
	case *ir.Alias:
		return &ir.Alias{Input: node.Input, Name: node.Name, From: r.usedOf(node.From, node.Columns), Columns: r.usedOf(node.Columns, node.Columns)}
	case *ir.SetOp:
		if node.Kind == ir.UnionAll {
			from := mapped(node.From, func(branch []*ir.Column) []*ir.Column { return r.usedOf(branch, node.Columns) })
			return &ir.SetOp{Kind: node.Kind, Inputs: node.Inputs, From: from, Columns: r.usedOf(node.Columns, node.Columns)}
		}
	}
	return rebuilt
}

// usedOf keeps the columns whose counterparts are used.
func (r *round) usedOf(columns, counterparts []*ir.Column) (used []*ir.Column) {
	for i, column := range columns {
		if r.isUsed(counterparts[i]) {
			used = append(used, column)
		}
	}
	return used
}

func (r *round) extend(old ir.Relation, node *ir.Extend) ir.Relation {
	var bindings []ir.Binding
	f := r.folderFor(node.Input)
	f.provides = func(column *ir.Column) bool {
		return ir.Provides(&ir.Extend{Input: node.Input, Bindings: bindings}, column)
	}
	f.keepsWindows = r.isChecked[old] && f.shape.isFiltered
	hasSubquery := slices.ContainsFunc(node.Bindings, func(b ir.Binding) bool { return ir.Contains[*ir.Subquery](b.Value) })
	for _, binding := range node.Bindings {
		if !r.isUsed(binding.Column) {
			continue
		}
		binding.Value = f.asRuns(binding.Column, f.value(binding.Value))
		if source, ok := binding.Value.(*ir.Column); ok && !hasSubquery && r.isMereCopy(binding.Column, source, node.Input) && r.uses(sureIf(f.provides(source))) {
			r.originals[binding.Column] = source
			continue
		}
		from := &origin{sources: []ir.Expr{binding.Value}, isBound: true, over: f.shape.rows}
		if window, ok := binding.Value.(*ir.Window); ok && window.Func == "row_number" {
			from.total = r.given(f.shape, slices.Concat(window.Partition, valuesOf(window.Order))...).isKey()
		}
		r.define(binding.Column, from)
		bindings, f.shape = append(bindings, binding), f.shape.extended(binding)
	}
	if len(bindings) == 0 {
		return node.Input
	}
	return &ir.Extend{Input: node.Input, Bindings: bindings}
}

// isMereCopy reports whether a copy says no more than its source does, by its name or by its type. A group may need one,
// to be joined to the rows that it was made from.
func (r *round) isMereCopy(column, source *ir.Column, input ir.Relation) bool {
	if r.isGroupKey[column] && r.isShared[input] {
		return false
	}
	return (column.Name == source.Name || !r.isField[column] || r.onlyOrders(column)) && column.Type.SameStorage(source.Type) &&
		(source.Type.NotNull || !column.Type.NotNull) && !r.isOptional[column] && r.definers[column] == 1
}
