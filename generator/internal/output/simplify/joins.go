package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (r *round) filter(old, node *ir.Filter) ir.Relation {
	f := r.folderFor(node.Input)
	if mayRaise(node.Where) {
		f.filtered = nil
	}
	input, condition := node.Input, f.condition(node.Where)
	if join, ok := input.(*ir.Join); ok && join.Kind == ir.LeftJoin && r.readers[old.Input] == 1 && r.isOwnResult(old.Input) {
		input, condition = r.asInnerJoin(join, condition)
	}
	if ir.IsBool(condition, true) {
		return input
	}
	return &ir.Filter{Input: input, Where: condition}
}

// isOwnResult reports whether a node is a join itself, and does not just give way to one that others may read.
func (r *round) isOwnResult(old ir.Relation) bool {
	join, ok := old.(*ir.Join)
	return ok && !r.idleSides[join]
}

// asInnerJoin takes in a condition that drops just the rows for which a left join has found nothing.
func (r *round) asInnerJoin(join *ir.Join, condition ir.Expr) (ir.Relation, ir.Expr) {
	right, matched := ir.Available(join.Right), withValues(ir.AsExprs(alwaysGiven(join.Right)), join.On)
	asksForMatch := func(part ir.Expr) bool {
		test, ok := operation(part, ir.OpIsNotNull)
		if !ok {
			return false
		}
		column, _ := test.Args[0].(*ir.Column)
		return slices.Contains(right, column) && isAmong(matched, column)
	}
	parts := conjuncts(condition)
	others := slices.DeleteFunc(slices.Clone(parts), asksForMatch)
	if !r.uses(sureIf(len(others) < len(parts))) {
		return join, condition
	}
	return &ir.Join{Kind: ir.InnerJoin, Left: join.Left, Right: join.Right, On: join.On}, ir.And(others...)
}

func (r *round) join(old, node *ir.Join) ir.Relation {
	if node.On == nil {
		return node
	}
	f := folder{round: r, shape: newShape(), provides: func(*ir.Column) bool { return false }}
	f.guarded = ir.AsExprs(alwaysGiven(node.Right))
	join := &ir.Join{Kind: node.Kind, Left: node.Left, Right: node.Right, On: node.On}
	// DuckDB and Trino need an equality to hash, so a condition is kept where folding would leave a constant in it.
	if on := f.joinCondition(node.On); !slices.ContainsFunc(conjuncts(on), func(part ir.Expr) bool { return len(columnsOf(part)) == 0 }) {
		join.On = on
	}
	if r.idleSides[old] && neverFails(join.Right) && r.uses(r.findsOne(join, join.Right).and(r.cannotFail(join.On))) {
		return join.Left
	}
	return join
}

// alwaysGiven lists the columns of a join's right side that are null only where that side is missing.
func alwaysGiven(side ir.Relation) (columns []*ir.Column) {
	if alias, ok := side.(*ir.Alias); ok {
		for i, column := range alias.Columns {
			if alias.From[i].Type.NotNull {
				columns = append(columns, column)
			}
		}
	}
	return columns
}

// joinCondition puts no constant in place of a column, which would make an equality of the two sides a filter on one.
func (f folder) joinCondition(on ir.Expr) ir.Expr {
	return ir.And(mapped(conjuncts(on), func(part ir.Expr) ir.Expr {
		if equality, ok := operation(part, ir.OpEq, ir.OpSame); ok {
			return f.comparison(equality.Op, f.value(equality.Args[0]), f.value(equality.Args[1]), true)
		}
		return f.condition(part)
	})...)
}

// findsOne proves that a row of the other side is paired with at most one row of this one.
func (r *round) findsOne(join *ir.Join, side ir.Relation) proof {
	own := map[*ir.Column]bool{}
	for _, column := range ir.Available(side) {
		own[column] = true
	}
	readsOnly := func(e ir.Expr, isOwn bool) bool {
		isRepeated := true
		ir.Walk(e, func(e ir.Expr) { isRepeated = isRepeated && isRepeatable(e) })
		return isRepeated && !slices.ContainsFunc(columnsOf(e), func(column *ir.Column) bool { return own[column] != isOwn })
	}
	var pinned []ir.Expr
	matched := *r.shapeOf(side)
	matched.withValues = withValues(matched.withValues, join.On)
	for _, part := range conjuncts(join.On) {
		if equality, ok := operation(part, ir.OpEq, ir.OpSame); ok && pinsValue(equality) {
			for i, value := range equality.Args {
				if readsOnly(value, true) && readsOnly(equality.Args[1-i], false) {
					pinned = append(pinned, value)
				}
			}
		}
	}
	return r.given(&matched, pinned...).isKey()
}

func (r *round) joinShape(join *ir.Join) *shape {
	left, right := r.shapeOf(join.Left), r.shapeOf(join.Right)
	detached := slices.Concat(left.detached, right.detached)
	if join.Kind == ir.RightJoin || join.Kind == ir.FullJoin {
		return &shape{detached: detached, rows: &rowSet{}}
	}
	s, rightColumns := left.subset(), ir.Available(join.Right)
	isLateral, keepsMisses := r.models.IsCorrelated(join.Right), join.Kind == ir.LeftJoin
	findsOne := r.findsOne(join, join.Right)
	if !findsOne.holds || len(findsOne.facts) > 0 {
		s = left.repeated(ir.Available(join.Left))
	}
	if s.keys = withProof(left.keys, findsOne); findsOne.holds && !isLateral && (join.On == nil || !ir.Contains[*ir.Subquery](join.On)) {
		var sought []*ir.Column
		if join.On != nil {
			sought = slices.DeleteFunc(columnsOf(join.On), func(column *ir.Column) bool { return slices.Contains(rightColumns, column) })
		}
		s.addDependency(ir.AsExprs(sought), rightColumns, findsOne)
	}
	if !keepsMisses && !isLateral {
		s.keys = slices.Concat(s.keys, withProof(right.keys, r.findsOne(join, join.Left)))
		s.dependencies = remember(s.dependencies, right.repeated(rightColumns).dependencies...)
		s.withValues = remember(s.withValues, right.withValues...)
	}
	if !keepsMisses {
		s.restrict(join.On)
	}
	if !findsOne.holds || len(findsOne.facts) > 0 {
		s.keys = slices.Concat(s.keys, pairedKeys(left.keys, right.keys))
	}
	s.keys, s.detached = s.keys[:min(len(s.keys), mostKeys)], detached
	return s
}

// withProof gives the keys that stand if something more holds.
func withProof(keys []key, holds proof) []key {
	if !holds.holds {
		return nil
	}
	return mapped(keys, func(k key) key {
		k.proof = k.proof.and(holds)
		return k
	})
}
