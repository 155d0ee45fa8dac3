package bind

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (b *Binder) join(node *syntax.Join, at place, seed *from) *from {
	left := b.tree(node.Left, at, seed)
	if called, ok := node.Right.(*syntax.TableCall); ok && syntax.ExpandsJSON(called.Call.Name) {
		return b.expandJSON(left, called, node, at)
	}
	rightPlace := at
	derived, lateral := node.Right.(*syntax.Derived)
	if lateral = lateral && derived.Lateral; lateral {
		rightPlace = place{outer: at.scope(left)}
	}
	var right *from
	var belongs ir.Expr = ir.Bool(true)
	if called, ok := node.Right.(*syntax.TableCall); ok {
		right, belongs = b.tableCall(called, at, left)
	} else {
		right = b.tree(node.Right, rightPlace, nil)
	}
	if node.Comma && ir.IsBool(belongs, true) {
		return b.crossJoin(left, right)
	}
	joined, join := b.pair(node.Kind, left, right)
	conditions := []ir.Expr{join.On, belongs, b.joinCondition(node.On, at.scope(joined), join)}
	if node.Natural || len(node.Using) > 0 {
		conditions = append(conditions, b.mergeColumns(node, joined, left, right))
	}
	setCondition(join, ir.And(conditions...))
	if node.Kind == ir.LeftJoin || node.Kind == ir.FullJoin {
		right.makeOptional()
	}
	if node.Kind == ir.RightJoin || node.Kind == ir.FullJoin {
		left.makeOptional()
		joined.commas = nil
	}
	return joined
}

// joinCondition lets a stored function add columns to either side, whose rows stay as they are.
func (b *Binder) joinCondition(on syntax.Expr, s *scope, join *ir.Join) ir.Expr {
	if !b.readsTables(on) {
		return b.condition(on, s)
	}
	left, right := s.from.sequenceOf(join.Left), s.from.sequenceOf(join.Right)
	s.join = join
	condition := b.condition(on, s)
	s.from.leaves[join.Left], s.from.leaves[join.Right] = &source{sequence: left}, &source{sequence: right}
	return condition
}

func setCondition(join *ir.Join, on ir.Expr) {
	switch join.On = on; {
	case join.Kind != ir.CrossJoin:
	case ir.IsBool(on, true):
		join.On = nil
	default:
		join.Kind = ir.InnerJoin
	}
}

// pair joins two parts of a FROM, on no condition but that they belong to one run.
func (b *Binder) pair(kind ir.JoinKind, left, right *from) (*from, *ir.Join) {
	join := &ir.Join{Kind: kind, Left: left.rows, Right: right.rows, On: ir.Bool(true)}
	if right.foreignRun != nil && left.run != nil {
		join.On = left.run.sameAs(right.foreignRun)
	} else if left.foreignRun != nil || right.foreignRun != nil {
		b.refuseParameterHere()
	}
	joined := &from{
		rows: join, run: cmp.Or(left.run, right.run), leaves: maps.Clone(left.leaves), commas: left.commas,
		sources: slices.Concat(left.sources, right.sources),
		star:    slices.Concat(left.star, right.star), merged: slices.Concat(left.merged, right.merged),
	}
	maps.Copy(joined.leaves, right.leaves)
	return joined, join
}

func (b *Binder) crossJoin(left, right *from) *from {
	joined, join := b.pair(ir.CrossJoin, left, right)
	setCondition(join, join.On)
	joined.commas = append(slices.Clip(joined.commas), join)
	return joined
}

// mergeColumns gives the condition of USING or NATURAL, and puts one column in the place of each pair.
func (b *Binder) mergeColumns(node *syntax.Join, joined, left, right *from) ir.Expr {
	names, first := node.Using, left
	if b.Dialect == ir.MySQL && node.Kind == ir.RightJoin {
		first, joined.star = right, slices.Concat(right.star, left.star)
	}
	if node.Natural {
		if tables := joined.openTables(); len(tables) > 0 {
			b.Fail(diag.UnknownType.Gapf("NATURAL JOIN needs all the columns of %s", tables[0]).Needing(tables...))
		}
		for _, c := range first.star {
			if left.known(c.name) != nil && right.known(c.name) != nil {
				names = append(names, c.name)
			}
		}
	}
	var conditions []ir.Expr
	var merged []*column
	for _, name := range names {
		l, r := b.columnOf(left, name), b.columnOf(right, name)
		if l == nil || r == nil {
			continue
		}
		conditions = append(conditions, b.Condition(b.Apply("=", l.value(), r.value())))
		one := *l
		if node.Kind == ir.RightJoin {
			one = *r
		}
		if node.Kind == ir.FullJoin {
			one = column{name: l.name, value: func() scalar.Value { return b.Apply("coalesce", l.value(), r.value()) }}
		}
		l.merged, r.merged, merged = true, true, append(merged, &one)
	}
	joined.merged = append(joined.merged, merged...)
	joined.star = slices.Concat(merged, slices.DeleteFunc(joined.star, func(c *column) bool { return c.merged }))
	return ir.And(conditions...)
}

func (b *Binder) columnOf(f *from, name string) *column {
	found, _, gap := (&scope{from: f}).lookup(&syntax.Column{Name: name})
	if gap != nil {
		b.failToFind(name, gap)
	}
	return found
}

// isListed reports whether all columns of the tables are known, or assumed to be.
func (f *from) isListed() bool {
	return !slices.ContainsFunc(f.sources, func(s *source) bool { return s.open != nil && !s.open.isListed })
}

func (f *from) openTables() []string {
	var tables []string
	for _, s := range f.sources {
		if s.open != nil {
			tables = append(tables, s.open.tables...)
		}
	}
	return tables
}

// where applies conditions. One that relates the two sides of a comma becomes the condition of that join.
func (f *from) where(conditions []ir.Expr) ir.Relation {
	var rest []ir.Expr
	for _, condition := range conditions {
		i := slices.IndexFunc(f.commas, func(join *ir.Join) bool {
			return readsOnly(condition, join) && !readsOnly(condition, join.Left) && !readsOnly(condition, join.Right)
		})
		switch {
		case i < 0:
			rest = append(rest, condition)
		case f.commas[i].On == nil:
			setCondition(f.commas[i], condition)
		default:
			f.commas[i].On = ir.And(f.commas[i].On, condition)
		}
	}
	return ir.Stream{Rows: f.rows}.Where(ir.And(rest...)).Rows
}

// readsOnly reports whether an expression needs nothing but the columns of a relation.
func readsOnly(e ir.Expr, rows ir.Relation) bool {
	available, only := ir.Available(rows), true
	ir.Walk(e, func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.Column:
			only = only && slices.Contains(available, e)
		case *ir.Subquery:
			only = false
		}
	})
	return only
}

// sequenceOf takes a join to go through its left side in order, and for each row through its right side.
func (f *from) sequenceOf(rows ir.Relation) sequence {
	join, ok := rows.(*ir.Join)
	if !ok || f.leaves[rows] != nil {
		return f.leaves[rows].sequence
	}
	left, right := f.sequenceOf(join.Left), f.sequenceOf(join.Right)
	keepsRight := join.Kind == ir.RightJoin || join.Kind == ir.FullJoin
	keepsLeft := join.Kind == ir.LeftJoin || join.Kind == ir.FullJoin
	switch {
	case !keepsRight && matchesOnce(join.On, right, join.Left):
		return left
	case !left.isTotal():
		return sequence{assumed: left.assumed}
	}
	joined := sequence{assumed: slices.Concat(left.tieBreakers(nil), right.assumed)}
	switch {
	case !keepsLeft && matchesOnce(join.On, left, join.Right):
		joined.identity, joined.single = right.identity, right.single
	case right.isTotal() && join.Kind != ir.FullJoin:
		joined.identity = slices.Concat(left.identity, right.identity)
	}
	return joined
}

// matchesOnce reports whether a condition, which may be nil, pins a side's identity to values of the other side.
func matchesOnce(on ir.Expr, side sequence, other ir.Relation) bool {
	return pinsIdentity(on, side, func(value ir.Expr) bool { return readsOnly(value, other) })
}

// pinsIdentity reports whether a condition equates each column of a side's identity with a fixed value.
func pinsIdentity(on ir.Expr, side sequence, isFixed func(ir.Expr) bool) bool {
	conditions := []ir.Expr{on}
	if and, ok := on.(*ir.Operation); ok && and.Op == ir.OpAnd {
		conditions = and.Args
	}
	var pinned []ir.SortKey
	for _, condition := range conditions {
		if eq, ok := condition.(*ir.Operation); ok && eq.Op == ir.OpEq {
			for i, arg := range eq.Args {
				if isFixed(eq.Args[1-i]) {
					pinned = append(pinned, ir.SortKey{Value: arg})
				}
			}
		}
	}
	return side.isOrderedBy(pinned)
}
