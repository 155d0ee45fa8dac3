package sqlgen

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// hashable spells the null-safe equalities of a join so that Trino does not compare every row with every other.
func hashable(condition ir.Expr) ir.Expr {
	e, ok := condition.(*ir.Operation)
	if !ok {
		return condition
	}
	switch e.Op {
	case ir.OpAnd:
		conjuncts := make([]ir.Expr, len(e.Args))
		for i, arg := range e.Args {
			conjuncts[i] = hashable(arg)
		}
		return ir.And(conjuncts...)
	case ir.OpSame:
		if ir.TypeOf(e.Args[0]).NotNull || ir.TypeOf(e.Args[1]).NotNull {
			return ir.Eq(e.Args[0], e.Args[1])
		}
		sameKey := intrinsic.SameKey.Call(e.Args...)
		if common := ir.CommonOf(e.Args...); common.Known() {
			return sameKey.With("type", string(common.Base))
		}
		return sameKey
	}
	return condition
}

// sides says which sides of a join an expression reads.
type sides struct{ left, right bool }

func (s *scope) sidesOf(e ir.Expr, joined *item) (found sides) {
	for _, column := range s.printer.plan.Mentions(e) {
		isRight := s.block.slots[column].item == joined
		found = sides{found.left || !isRight, found.right || isRight}
	}
	return found
}

// joinCondition moves what an outer join asks of the side that it keeps into that side's key. DuckDB hashes an outer
// join only if each condition compares the two sides.
func (s *scope) joinCondition(joined *item) ir.Expr {
	condition := s.inOrderOfTables(hashable(joined.on))
	conjunction, ok := condition.(*ir.Operation)
	if !ok || conjunction.Op != ir.OpAnd {
		return condition
	}
	parts := slices.Clone(conjunction.Args)
	if joined.join == ir.LeftJoin || joined.join == ir.FullJoin {
		parts = s.foldIntoKey(parts, joined, sides{left: true})
	}
	if joined.join == ir.RightJoin || joined.join == ir.FullJoin {
		parts = s.foldIntoKey(parts, joined, sides{right: true})
	}
	return ir.And(parts...)
}

var mirrored = map[ir.Op]ir.Op{ir.OpEq: ir.OpEq, ir.OpNe: ir.OpNe, ir.OpLt: ir.OpGt, ir.OpLe: ir.OpGe, ir.OpGt: ir.OpLt, ir.OpGe: ir.OpLe}

// inOrderOfTables turns round each comparison of two columns that names the later table first.
func (s *scope) inOrderOfTables(condition ir.Expr) ir.Expr {
	place := func(e ir.Expr) int {
		if mentioned := s.printer.plan.Mentions(e); isAtom(e) && len(mentioned) == 1 {
			return slices.Index(s.block.from, s.block.slots[mentioned[0]].item)
		}
		return -1
	}
	if e, ok := condition.(*ir.Operation); ok && mirrored[e.Op] != "" && place(e.Args[1]) >= 0 && place(e.Args[0]) > place(e.Args[1]) {
		return &ir.Operation{Op: mirrored[e.Op], Args: []ir.Expr{e.Args[1], e.Args[0]}, Type: e.Type}
	}
	return mapOperands(condition, func(_ int, operand ir.Expr) ir.Expr { return s.inOrderOfTables(operand) })
}

func (s *scope) foldIntoKey(parts []ir.Expr, joined *item, kept sides) []ir.Expr {
	var filters, others []ir.Expr
	for _, part := range parts {
		if s.sidesOf(part, joined) == kept && !ir.Contains[*ir.Subquery](part) {
			filters = append(filters, part)
		} else {
			others = append(others, part)
		}
	}
	for i, part := range others {
		equality, ok := part.(*ir.Operation)
		if !ok || equality.Op != ir.OpEq || len(filters) == 0 {
			continue
		}
		for own, key := range equality.Args {
			if s.sidesOf(key, joined) == kept && s.sidesOf(equality.Args[1-own], joined) == (sides{!kept.left, !kept.right}) {
				operands := slices.Clone(equality.Args)
				operands[own] = ir.If(ir.And(filters...), key, nil)
				others[i] = ir.Compare(ir.OpEq, operands...)
				return others
			}
		}
	}
	return parts
}
