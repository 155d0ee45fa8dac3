package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// storeRandomValues has each random value drawn once. A view is computed again for each reader, and so is a CTE on Trino. So
// the rows that hold one are stored before anything can read them twice.
func (p *planner) storeRandomValues() *ir.Rewriter {
	nodes := ir.PostOrder(nil, p.enabledRows()...)
	if !slices.ContainsFunc(nodes, draws) {
		return nil
	}
	readers, origins := map[ir.Relation][]ir.Relation{}, map[ir.Relation]*ir.Origin{}
	for _, rows := range slices.Backward(nodes) {
		if named, ok := rows.(*ir.Named); ok && named.Origin != nil {
			origins[rows] = named.Origin
		}
		for _, child := range ir.Children(rows) {
			readers[child], origins[child] = append(readers[child], rows), origins[rows]
		}
	}
	stored := map[ir.Relation]bool{}
	for _, rows := range nodes {
		if draws(rows) {
			stored[lastReadOnce(rows, readers)] = true
		}
	}
	return &ir.Rewriter{Relation: func(old, rows ir.Relation) ir.Relation {
		if draws(old) {
			rows = withDrawnColumns(rows)
		}
		if !stored[old] {
			return rows
		}
		holder := ir.Named{Input: rows, Name: "drawn", Origin: origins[old]}
		if named, ok := rows.(*ir.Named); ok {
			holder = *named
		}
		holder.Store = true
		return &holder
	}}
}

func draws(rows ir.Relation) bool { return slices.ContainsFunc(ir.Exprs(rows), random.In) }

// lastReadOnce goes on from a node to the output of its step, as far as each node is the input of just one other.
func lastReadOnce(rows ir.Relation, readers map[ir.Relation][]ir.Relation) ir.Relation {
	for len(readers[rows]) == 1 && slices.Contains(ir.Inputs(readers[rows][0]), rows) {
		if named, ok := rows.(*ir.Named); ok && (named.Role != ir.Part || named.Store) {
			break
		}
		rows = readers[rows][0]
	}
	return rows
}

// withDrawnColumns gives a column to each random value that a node computes with, since a macro may repeat its arguments.
func withDrawnColumns(rows ir.Relation) ir.Relation {
	var drawn []ir.Binding
	toColumns := &ir.Rewriter{Skip: func(ir.Relation) bool { return true }, Expr: func(_, e ir.Expr) ir.Expr {
		if !intrinsic.Calls(e, intrinsic.Random) {
			return e
		}
		drawn = append(drawn, ir.Bind("drawn", e))
		return drawn[len(drawn)-1].Column
	}}
	switch node := rows.(type) {
	case *ir.Extend:
		bindings := slices.Clone(node.Bindings)
		for i, binding := range bindings {
			if !intrinsic.Calls(binding.Value, intrinsic.Random) {
				bindings[i].Value = toColumns.Value(binding.Value)
			}
		}
		return &ir.Extend{Input: node.Input, Bindings: slices.Concat(drawn, bindings)}
	case *ir.Filter:
		condition := toColumns.Value(node.Where)
		return &ir.Filter{Input: &ir.Extend{Input: node.Input, Bindings: drawn}, Where: condition}
	}
	return rows
}
