package plan

import (
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

type columnSet map[*ir.Column]bool

func (s columnSet) addAll(columns []*ir.Column) {
	for _, column := range columns {
		s[column] = true
	}
}

func setOf(columns []*ir.Column) columnSet {
	set := make(columnSet, len(columns))
	set.addAll(columns)
	return set
}

// liveness knows which columns of each node something needs. A node that nothing needs is not printed.
type liveness struct {
	needs    map[ir.Relation]columnSet
	bindings map[ir.Relation][]ir.Binding
	children map[ir.Relation][]ir.Relation
	free     map[ir.Relation][]*ir.Column
	// uses counts the readers of each node, live or not.
	uses map[ir.Relation]int
	// isInner holds the Extend nodes that only another reads. They share one set of needs, which may hold too much.
	isInner map[ir.Relation]bool
	// order lists the live nodes, children first.
	order []ir.Relation
}

func newLiveness() *liveness {
	return &liveness{
		needs: map[ir.Relation]columnSet{}, bindings: map[ir.Relation][]ir.Binding{},
		children: map[ir.Relation][]ir.Relation{}, free: map[ir.Relation][]*ir.Column{},
		uses: map[ir.Relation]int{}, isInner: map[ir.Relation]bool{},
	}
}

// Needs reports whether a reader of a node uses one of its columns.
func (l *liveness) Needs(rows ir.Relation, column *ir.Column) bool { return l.needs[rows][column] }

// LiveBindings lists the bindings of an Extend or a Group that are used.
func (l *liveness) LiveBindings(rows ir.Relation) []ir.Binding { return l.bindings[rows] }

// Children lists the nodes that a node reads for what is needed of it, once for each time that it reads them.
func (l *liveness) Children(rows ir.Relation) []ir.Relation { return l.children[rows] }

// Mentions lists the columns of the current row that an expression uses, inside its subqueries too.
func (l *liveness) Mentions(e ir.Expr) []*ir.Column {
	var columns []*ir.Column
	ir.Walk(e, func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.Column:
			columns = append(columns, e)
		case *ir.Subquery:
			columns = append(columns, l.Free(e.Rows)...)
		}
	})
	return columns
}

// Free lists the columns of an enclosing query that a relation refers to.
func (l *liveness) Free(rows ir.Relation) []*ir.Column {
	if named, ok := rows.(*ir.Named); ok && named.Role != ir.Part {
		return nil
	}
	if free, ok := l.free[rows]; ok {
		return free
	}
	var mentioned, free []*ir.Column
	for _, e := range ir.Exprs(rows) {
		mentioned = append(mentioned, l.Mentions(e)...)
	}
	inputs := ir.Inputs(rows)
	for i, input := range inputs {
		if _, isJoin := rows.(*ir.Join); isJoin && i == 1 {
			mentioned = append(mentioned, l.Free(input)...)
		} else {
			free = append(free, l.Free(input)...)
		}
	}
	for _, column := range mentioned {
		provided := func(input ir.Relation) bool { return ir.Provides(input, column) }
		if !slices.Contains(free, column) && !slices.ContainsFunc(inputs, provided) && !ir.Provides(rows, column) {
			free = append(free, column)
		}
	}
	l.free[rows] = free
	return free
}

// markLive works back from the models' columns. A source keeps all its available fields, as its author listed them.
func (l *liveness) markLive(models []*Model, isUnavailable func(*ir.Column) bool) {
	var roots []ir.Relation
	for _, model := range models {
		if model.Enabled() {
			roots = append(roots, model.Rows)
			needs := l.needsOf(model.Rows) // A test may show no column.
			for _, column := range model.Columns {
				needs[column.Value] = true
			}
		}
	}
	nodes := ir.PostOrder(nil, roots...)
	for _, rows := range nodes {
		for _, child := range ir.Children(rows) {
			l.uses[child]++
		}
	}
	for _, rows := range slices.Backward(nodes) {
		if l.needs[rows] == nil {
			continue
		}
		if named, ok := rows.(*ir.Named); ok && (named.Role == ir.Source || named.Whole) {
			for _, field := range named.Fields {
				l.needs[rows][field.Column] = !isUnavailable(field.Column)
			}
		}
		l.order = append(l.order, rows)
		l.passBack(rows)
	}
	slices.Reverse(l.order)
}

func (l *liveness) needsOf(rows ir.Relation) columnSet {
	if l.needs[rows] == nil {
		l.needs[rows] = columnSet{}
	}
	return l.needs[rows]
}

// passBack turns what is needed of a node into what it needs of its children.
func (l *liveness) passBack(rows ir.Relation) {
	needed := l.needs[rows]
	wanted := columnSet{}
	if l.isInner[rows] {
		wanted = needed
	} else if _, passesInput := ir.Defines(rows); passesInput {
		wanted = make(columnSet, len(needed))
		for column, isNeeded := range needed {
			if isNeeded {
				wanted[column] = true
			}
		}
	}
	l.children[rows] = slices.Clone(ir.Inputs(rows))
	use := func(e ir.Expr) {
		wanted.addAll(l.Mentions(e))
		l.useSubqueries(rows, e)
	}
	switch r := rows.(type) {
	case *ir.Extend:
		l.keepBindings(r, r.Bindings, wanted, use)
		if _, ok := r.Input.(*ir.Extend); ok && l.uses[r.Input] == 1 && l.needs[r.Input] == nil {
			l.needs[r.Input], l.isInner[r.Input] = wanted, true
			return
		}
	case *ir.Group:
		wanted.addAll(r.Keys)
		l.keepBindings(r, r.Bindings, maps.Clone(needed), use)
	case *ir.Alias:
		for i, column := range r.Columns {
			wanted[r.From[i]] = wanted[r.From[i]] || needed[column]
		}
	case *ir.SetOp:
		for i, input := range r.Inputs {
			wantedOfBranch := l.needsOf(input)
			for j, column := range r.Columns {
				wantedOfBranch[r.From[i][j]] = wantedOfBranch[r.From[i][j]] || needed[column] || r.Kind != ir.UnionAll
			}
		}
	case *ir.Values:
		for _, row := range r.Rows {
			for i, column := range r.Columns {
				if needed[column] {
					use(row[i])
				}
			}
		}
	case *ir.Handwritten:
		for _, input := range r.Inputs {
			needs := l.needsOf(input.Rows)
			for _, column := range input.Columns {
				needs[column.Value] = true
			}
		}
		return
	case *ir.Join:
		wanted.addAll(l.Free(r.Right))
		if r.On != nil {
			use(r.On)
		}
		l.split(r, wanted)
		return
	default:
		for _, e := range ir.Exprs(rows) {
			use(e)
		}
	}
	if inputs := ir.Inputs(rows); len(inputs) == 1 {
		l.want(inputs[0], wanted)
	}
}

// want adds to what is needed of a node. It may keep the set.
func (l *liveness) want(rows ir.Relation, columns columnSet) {
	needs := l.needs[rows]
	if needs == nil {
		l.needs[rows] = columns
		return
	}
	for column, isWanted := range columns {
		if isWanted {
			needs[column] = true
		}
	}
}

// split gives each side of a join its own columns. The left may hide, behind an Alias, a step that the right also reads.
func (l *liveness) split(join *ir.Join, wanted columnSet) {
	ofRight := l.needsOf(join.Right)
	for _, column := range ir.Available(join.Right) {
		if wanted[column] {
			ofRight[column] = true
			delete(wanted, column)
		}
	}
	l.want(join.Left, wanted)
}

// keepBindings takes the bindings that are needed out of the set, since no input has them.
func (l *liveness) keepBindings(rows ir.Relation, bindings []ir.Binding, needed columnSet, use func(ir.Expr)) {
	var live []ir.Binding
	for _, binding := range slices.Backward(bindings) {
		if needed[binding.Column] {
			live = append(live, binding)
			use(binding.Value)
			delete(needed, binding.Column)
		}
	}
	slices.Reverse(live)
	l.bindings[rows] = live
}

func (l *liveness) useSubqueries(rows ir.Relation, e ir.Expr) {
	ir.Walk(e, func(e ir.Expr) {
		if subquery, ok := e.(*ir.Subquery); ok {
			l.children[rows] = append(l.children[rows], subquery.Rows)
			needs := l.needsOf(subquery.Rows)
			if subquery.Column != nil {
				needs[subquery.Column] = true
			}
		}
	})
}
