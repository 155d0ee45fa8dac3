package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// survey is who uses each node and each column of the models, as they stand.
type survey struct {
	models Models
	// nodes lists those that something needs, children first.
	nodes   []ir.Relation
	readers map[ir.Relation]int
	uses    map[*ir.Column]usage
	// definers counts the nodes that define a column. Nothing is assumed of one that has several.
	definers map[*ir.Column]int
	// isOptional holds the columns that an outer join may fill with nulls, whatever they were computed as.
	isOptional          map[*ir.Column]bool
	isGroupKey, isField map[*ir.Column]bool
	// idleKeys are the keys of a group that nothing reads from it, and idleSides the joins from whose right side nothing does.
	idleKeys  map[*ir.Group][]*ir.Column
	idleSides map[*ir.Join]bool
	// isChecked holds the nodes whose rows go on to a condition that can fail.
	isChecked map[ir.Relation]bool
	// skipsIdle leaves out the uses that decide no row: those of inputs' lists of fields, of what a test shows, and of ties.
	skipsIdle, hasSkipped bool
}

type usage struct {
	// times leaves out that an input keeps all the fields that its author has listed.
	times int
	// forValue is false for a column that only orders rows or tells them apart.
	forValue bool
}

func takeSurvey(models Models) *survey { return newSurvey(models).take() }

func newSurvey(models Models) *survey {
	return &survey{
		models: models, readers: map[ir.Relation]int{}, uses: map[*ir.Column]usage{}, definers: map[*ir.Column]int{},
		isOptional: map[*ir.Column]bool{}, isGroupKey: map[*ir.Column]bool{}, isField: map[*ir.Column]bool{},
		idleKeys: map[*ir.Group][]*ir.Column{}, idleSides: map[*ir.Join]bool{}, isChecked: map[ir.Relation]bool{},
	}
}

func (s *survey) take() *survey {
	var tops []ir.Relation
	for _, root := range s.models.Roots() {
		tops = append(tops, root.Rows)
		s.readers[root.Rows]++
		for _, column := range root.Columns {
			if !root.OnlyShows || !s.skipsIdle {
				s.useColumn(column, true)
			}
		}
	}
	for _, rows := range slices.Backward(ir.PostOrder(nil, tops...)) {
		if s.readers[rows] > 0 {
			s.nodes = append(s.nodes, rows)
			s.visit(rows)
		}
	}
	slices.Reverse(s.nodes)
	return s
}

func (s *survey) isUsed(column *ir.Column) bool {
	_, found := s.uses[column]
	return found
}

func (s *survey) onlyOrders(column *ir.Column) bool { return !s.uses[column].forValue }

func (s *survey) isSkipped(rows ir.Relation) bool { return s.readers[rows] == 0 }

// visit comes after all that read the node.
func (s *survey) visit(rows ir.Relation) {
	for _, input := range ir.Inputs(rows) {
		s.readers[input]++
	}
	own, passesInput := ir.Defines(rows)
	if filter, ok := rows.(*ir.Filter); passesInput && (s.isChecked[rows] || ok && callsFailing(filter.Where)) {
		s.isChecked[ir.Inputs(rows)[0]] = true
	}
	switch r := rows.(type) {
	case *ir.Extend:
		s.useBindings(r.Bindings)
	case *ir.Group:
		own = own[len(r.Keys):]
		s.visitGroup(r)
	case *ir.Alias:
		for i, column := range r.Columns {
			if s.isUsed(column) {
				s.useColumn(r.From[i], !s.onlyOrders(column))
			}
		}
	case *ir.SetOp:
		for _, from := range r.From {
			for i, column := range r.Columns {
				if s.isUsed(column) || r.Kind != ir.UnionAll {
					s.useColumn(from[i], true)
				}
			}
		}
	case *ir.Named:
		s.keepListed(r)
	case *ir.Join:
		s.visitJoin(r)
	case *ir.Limit:
		s.useOrder(r.Order)
	default:
		for _, e := range ir.Exprs(rows) {
			s.use(e)
		}
	}
	for _, column := range own {
		s.definers[column]++
	}
}

func (s *survey) keepListed(named *ir.Named) {
	for _, field := range named.Fields {
		if s.isUsed(field.Column) {
			s.isField[field.Column] = true
		}
		if (named.Role == ir.Source && !s.skipsIdle || named.Whole) && !s.models.IsUnavailable(field.Column) {
			s.uses[field.Column] = usage{times: s.uses[field.Column].times, forValue: true}
		}
	}
}

func (s *survey) visitGroup(group *ir.Group) {
	for _, key := range group.Keys {
		s.isGroupKey[key] = true
		isRead := func(b ir.Binding) bool { return s.isUsed(b.Column) && readsOutsideAggregates(b.Value, key) }
		if !s.isUsed(key) && !slices.ContainsFunc(group.Bindings, isRead) {
			s.idleKeys[group] = append(s.idleKeys[group], key)
		}
	}
	for _, key := range group.Keys {
		s.useColumn(key, false)
	}
	s.useBindings(group.Bindings)
}

func readsOutsideAggregates(e ir.Expr, column *ir.Column) bool {
	switch e.(type) {
	case *ir.Aggregate:
		return false
	case *ir.Subquery:
		return true
	}
	return e == ir.Expr(column) || slices.ContainsFunc(ir.Operands(e), func(e ir.Expr) bool { return readsOutsideAggregates(e, column) })
}

func (s *survey) visitJoin(join *ir.Join) {
	var optional []*ir.Column
	if join.Kind == ir.LeftJoin || join.Kind == ir.FullJoin {
		optional = ir.Available(join.Right)
		s.idleSides[join] = join.Kind == ir.LeftJoin && !slices.ContainsFunc(optional, s.isUsed)
	}
	if join.Kind == ir.RightJoin || join.Kind == ir.FullJoin {
		optional = append(optional, ir.Available(join.Left)...)
	}
	for _, column := range optional {
		s.isOptional[column] = true
	}
	if join.On != nil {
		s.use(join.On)
	}
}

func (s *survey) useBindings(bindings []ir.Binding) {
	for _, binding := range slices.Backward(bindings) {
		if s.isUsed(binding.Column) {
			s.use(binding.Value)
		}
	}
}

func (s *survey) useColumn(column *ir.Column, forValue bool) {
	s.uses[column] = usage{times: s.uses[column].times + 1, forValue: forValue || s.uses[column].forValue}
}

func (s *survey) use(expr ir.Expr) {
	operands := ir.Operands(expr)
	switch e := expr.(type) {
	case *ir.Column:
		s.useColumn(e, true)
	case *ir.Subquery:
		if s.readers[e.Rows]++; e.Column != nil {
			s.useColumn(e.Column, true)
		}
	case *ir.Window:
		if !measuresDistance(e) {
			operands = e.Args
			s.useOrder(slices.Concat(ir.Ascending(e.Partition...), e.Order))
		}
	case *ir.Aggregate:
		if operands = slices.Clip(e.Args); e.Filter != nil {
			operands = append(operands, e.Filter)
		}
		s.useOrder(e.Order)
	case *ir.Macro:
		if intrinsic.Calls(e, intrinsic.First, intrinsic.Last) {
			operands = e.Args[:1]
			s.useOrder(ir.Ascending(e.Args[1]))
		}
	}
	for _, operand := range operands {
		s.use(operand)
	}
}

func (s *survey) useOrder(keys []ir.SortKey) {
	for _, key := range keys {
		column, isColumn := key.Value.(*ir.Column)
		switch {
		case key.IfUsed && s.skipsIdle:
			s.hasSkipped = true
		case isColumn:
			s.useColumn(column, false)
		default:
			s.use(key.Value)
		}
	}
}

// measuresDistance reports whether a window's frame depends on the values of its sort key, and not only on their order.
func measuresDistance(window *ir.Window) bool {
	isOffset := func(end int) bool { return end != 0 && end != ir.FirstRow && end != ir.LastRow }
	return window.Frame != nil && window.Frame.Range && (isOffset(window.Frame.From) || isOffset(window.Frame.To))
}
