package simplify

import (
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
		return window.Func == "row_number" && !slices.ContainsFunc(ir.Operands(window), func(e ir.Expr) bool { return !isPlain(e) })
	}
	return !ir.Contains[*ir.Window](value) && !ir.Contains[*ir.Subquery](value) && !ir.Contains[*ir.Unavailable](value)
}

// isPlain reports whether a value can be computed for any row, whatever a filter would have kept from it.
func isPlain(e ir.Expr) bool {
	_, isColumn := e.(*ir.Column)
	_, isLiteral := e.(*ir.Literal)
	_, isChoice := call(e, "coalesce", "nullif")
	_, isJoined := operation(e, ir.OpConcat)
	cast, isCast := e.(*ir.Cast)
	return (isColumn || isLiteral || isChoice || isJoined || isCast && losesNothing(ir.TypeOf(cast.Value), cast.Type)) &&
		!slices.ContainsFunc(ir.Operands(e), func(operand ir.Expr) bool { return !isPlain(operand) })
}

func (b branch) complements(other branch) bool {
	return b.filter != nil && other.filter != nil && b.filter.Input == other.filter.Input &&
		ir.TypeOf(b.filter.Where).NotNull && same(ir.Not(b.filter.Where), other.filter.Where) && !ir.Contains[*ir.Subquery](b.filter.Where)
}

func rejoined(union *ir.SetOp, s *survey) ir.Relation {
	anyNode := func(ir.Relation) bool { return true }
	first, second := branchOf(union.Inputs[0], anyNode), branchOf(union.Inputs[1], anyNode)
	rows, isFirst := ir.Stream{Rows: first.filter.Input}.Compute("is_true", first.filter.Where)
	ofFirst, ofSecond := &sideBySide{isTaken: isFirst, splits: isFirst}, &sideBySide{isTaken: ir.Not(isFirst), splits: isFirst}
	joined := ofSecond.follow(ofFirst.follow(rows.Rows, first), second)
	var chosen []ir.Binding
	for i, column := range union.Columns {
		if !s.isUsed(column) {
			continue
		}
		a, b := ofFirst.valueOf(union.From[0][i]), ofSecond.valueOf(union.From[1][i])
		value := a
		if !same(a, b) && !sameNumbering(a, b) {
			value = ir.If(isFirst, a, b)
		}
		chosen = append(chosen, ir.Binding{Column: column, Value: ir.CastTo(value, column.Type)})
	}
	return &ir.Extend{Input: joined, Bindings: chosen}
}

func sameNumbering(a, b ir.Expr) bool {
	x, isWindow := a.(*ir.Window)
	y, isWindowToo := b.(*ir.Window)
	return isWindow && isWindowToo && slices.EqualFunc(x.Partition, y.Partition, same) && sameOrder(x.Order, y.Order)
}

// sideBySide computes the steps of one branch on the rows of both.
type sideBySide struct {
	isTaken ir.Expr
	splits  *ir.Column
	renamed ir.Renaming
	// inlined holds the constants and the row numbers, which are spelled again where the branches meet.
	inlined map[*ir.Column]ir.Expr
}

func (s *sideBySide) follow(rows ir.Relation, own branch) ir.Relation {
	s.renamed, s.inlined = ir.Renaming{}, map[*ir.Column]ir.Expr{}
	for _, step := range own.steps {
		switch node := step.(type) {
		case *ir.Named:
			named := *node
			named.Input, named.Fields = rows, nil
			rows = &named
		case *ir.Extend:
			rows = &ir.Extend{Input: rows, Bindings: mapped(node.Bindings, s.bind)}
		}
	}
	return rows
}

func (s *sideBySide) bind(binding ir.Binding) ir.Binding {
	value := substituting(s.renamed).Value(binding.Value)
	window, isNumbering := value.(*ir.Window)
	_, isConstant := value.(*ir.Literal)
	switch {
	case isNumbering:
		value = ir.RowNumber(window.Order, append([]ir.Expr{s.splits}, window.Partition...)...)
	case !isPlain(value):
		value = ir.If(s.isTaken, value, nil)
	}
	column := &ir.Column{Name: binding.Column.Name, Type: binding.Column.Type.WithNotNull(isNumbering || isConstant && binding.Column.Type.NotNull)}
	if s.renamed[binding.Column] = column; isNumbering || isConstant {
		s.inlined[column] = value
	}
	return ir.Binding{Column: column, Value: value}
}

func (s *sideBySide) valueOf(column *ir.Column) ir.Expr {
	switch renamed := s.renamed[column]; {
	case renamed == nil:
		return column
	case s.inlined[renamed] != nil:
		return s.inlined[renamed]
	default:
		return renamed
	}
}
