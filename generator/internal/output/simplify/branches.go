package simplify

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// branch is the steps between a filter and the union in which its two sides meet again.
type branch struct {
	filter *ir.Filter
	// steps lists them in the order of the flow. Each looks at one row at a time, or numbers the rows.
	steps []ir.Relation
}

// rejoinBranches computes both sides of such a filter on the same rows, and chooses between their values. The rows are
// then read once, and keep their keys. It returns nil if there is no such filter.
func rejoinBranches(s *survey) *ir.Rewriter {
	meeting := map[ir.Relation]bool{}
	for _, rows := range s.nodes {
		if union, ok := rows.(*ir.SetOp); ok && union.Kind == ir.UnionAll && len(union.Inputs) == 2 {
			isOwn := func(rows ir.Relation) bool { return s.readers[rows] == 1 }
			if a, b := branchOf(union.Inputs[0], isOwn), branchOf(union.Inputs[1], isOwn); a.complements(b) {
				meeting[union] = true
			}
		}
	}
	if len(meeting) == 0 {
		return nil
	}
	return &ir.Rewriter{Skip: s.isSkipped, Relation: func(old, rows ir.Relation) ir.Relation {
		if meeting[old] {
			return rejoined(rows.(*ir.SetOp), s)
		}
		return rows
	}}
}

// branchOf follows rows back to a filter. The branch has none if another kind of node comes first.
func branchOf(rows ir.Relation, isOwn func(ir.Relation) bool) (found branch) {
	for ; isOwn(rows); rows = ir.Inputs(rows)[0] {
		switch r := rows.(type) {
		case *ir.Filter:
			found.filter = r
			return found
		case *ir.Named:
			if r.Store || r.Whole || r.Verbatim || r.Role == ir.Source {
				return branch{}
			}
		case *ir.Extend:
			if slices.ContainsFunc(r.Bindings, func(b ir.Binding) bool { return !staysInBranch(b.Value) }) {
				return branch{}
			}
		default:
			return branch{}
		}
		found.steps = append([]ir.Relation{rows}, found.steps...)
	}
	return branch{}
}

// staysInBranch reports whether a value can be computed beside the rows of the other branch.
func staysInBranch(value ir.Expr) bool {
	if window, ok := value.(*ir.Window); ok {
		return window.Func == "row_number" && !slices.ContainsFunc(ir.Operands(window), isComputed)
	}
	return !ir.Contains[*ir.Window](value) && !ir.Contains[*ir.Subquery](value) && !ir.Contains[*ir.Unavailable](value)
}

// isComputed reports whether a value might fail on a row that its filter would have kept from it.
func isComputed(e ir.Expr) bool {
	_, isColumn := e.(*ir.Column)
	_, isLiteral := e.(*ir.Literal)
	_, isChoice := call(e, "coalesce", "nullif")
	_, isJoined := operation(e, ir.OpConcat)
	cast, isCast := e.(*ir.Cast)
	isPlain := isColumn || isLiteral || isChoice || isJoined || isCast && losesNothing(ir.TypeOf(cast.Value), cast.Type)
	return !isPlain || slices.ContainsFunc(ir.Operands(e), isComputed)
}

func (b branch) complements(other branch) bool {
	return b.filter != nil && other.filter != nil && b.filter.Input == other.filter.Input &&
		ir.TypeOf(b.filter.Where).NotNull && same(ir.Not(b.filter.Where), other.filter.Where) && !ir.Contains[*ir.Subquery](b.filter.Where)
}

func rejoined(union *ir.SetOp, s *survey) ir.Relation {
	anyNode := func(ir.Relation) bool { return true }
	first, second := branchOf(union.Inputs[0], anyNode), branchOf(union.Inputs[1], anyNode)
	input, condition := ir.Stream{Rows: first.filter.Input}, first.filter.Where
	if test, ok := condition.(*ir.Operation); !ok || slices.ContainsFunc(test.Args, isComputed) {
		input, condition = input.Compute("meets_condition", condition)
	}
	ofFirst := &sideBySide{survey: s, isTaken: condition, splits: condition, merged: union.From[0]}
	ofSecond := &sideBySide{survey: s, isTaken: ir.Not(condition), splits: condition, merged: union.From[1]}
	// The values are chosen in the last step of the branch that does more.
	var rows ir.Relation
	if len(first.steps) >= len(second.steps) {
		rows = ofFirst.follow(ofSecond.follow(input.Rows, second), first)
	} else {
		rows = ofSecond.follow(ofFirst.follow(input.Rows, first), second)
	}
	var chosen []ir.Binding
	for i, column := range union.Columns {
		value, other := ofFirst.valueOf(union.From[0][i]), ofSecond.valueOf(union.From[1][i])
		if !same(value, other) && !sameNumbering(value, other) {
			value = ir.If(condition, value, other)
		}
		chosen = append(chosen, ir.Binding{Column: column, Value: ir.CastTo(value, column.Type)})
	}
	if named, ok := rows.(*ir.Named); ok {
		last := *named
		last.Input = &ir.Extend{Input: named.Input, Bindings: chosen}
		return &last
	}
	return &ir.Extend{Input: rows, Bindings: chosen}
}

func sameNumbering(a, b ir.Expr) bool {
	x, isWindow := a.(*ir.Window)
	y, isWindowToo := b.(*ir.Window)
	return isWindow && isWindowToo && slices.EqualFunc(x.Partition, y.Partition, same) && sameOrder(x.Order, y.Order)
}

// sideBySide computes the steps of one branch on the rows of both.
type sideBySide struct {
	*survey
	isTaken, splits ir.Expr
	// merged are the columns that the branch gives to the union.
	merged []*ir.Column
	// values holds what stands for each of its columns: a fresh one, or the value itself if only the union reads it.
	values map[ir.Expr]ir.Expr
}

func (s *sideBySide) follow(rows ir.Relation, own branch) ir.Relation {
	s.values = map[ir.Expr]ir.Expr{}
	for _, step := range own.steps {
		switch node := step.(type) {
		case *ir.Named:
			named := *node
			named.Input = rows
			named.Fields = slices.DeleteFunc(slices.Clone(node.Fields), func(field ir.Field) bool { return !ir.Provides(rows, field.Column) })
			rows = &named
		case *ir.Extend:
			for _, binding := range node.Bindings {
				rows = s.bind(rows, binding)
			}
		}
	}
	return rows
}

func (s *sideBySide) bind(rows ir.Relation, binding ir.Binding) ir.Relation {
	if !s.isUsed(binding.Column) {
		return rows
	}
	value := s.valueOf(binding.Value)
	window, isNumbering := value.(*ir.Window)
	if isNumbering {
		value = ir.RowNumber(window.Order, append([]ir.Expr{s.splits}, window.Partition...)...)
	}
	_, isConstant := value.(*ir.Literal)
	if isConstant || s.uses[binding.Column].times == 1 && slices.Contains(s.merged, binding.Column) {
		s.values[binding.Column] = ir.CastTo(value, binding.Column.Type)
		return rows
	}
	if !isNumbering && isComputed(value) {
		value = ir.If(s.isTaken, value, nil)
	}
	column := &ir.Column{Name: binding.Column.Name, Type: binding.Column.Type.Nullable()}
	s.values[binding.Column] = column
	return &ir.Extend{Input: rows, Bindings: []ir.Binding{{Column: column, Value: value}}}
}

func (s *sideBySide) valueOf(e ir.Expr) ir.Expr {
	renaming := ir.Rewriter{Expr: func(old, rebuilt ir.Expr) ir.Expr { return cmp.Or(s.values[old], rebuilt) }}
	return renaming.Value(e)
}
