package bind

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// buffersGroups reports whether every plan of MySQL adds the groups up in a temporary table. It does so where no index gives the
// order of some key, and no aggregate needs the rows sorted.
func (b *Binder) buffersGroups(g *grouping, order []syntax.SortKey) bool {
	s := g.selection
	needsSort := func(e syntax.Expr) bool {
		call, ok := e.(*syntax.Call)
		return ok && b.isAggregate(call) && (call.Distinct || call.Name == "group_concat")
	}
	if s.GroupingSets != nil || s.ChangesPlan || g.rows.isOrderedBy(ir.Ascending(g.node.Keys...)) ||
		slices.ContainsFunc(s.grouped(order), func(e syntax.Expr) bool { return syntax.Any(e, needsSort) }) {
		return false
	}
	equalities := equalitiesIn(g.node.Input)
	return slices.ContainsFunc(s.GroupBy, func(e syntax.Expr) bool {
		entry, scope := b.keyItem(g, e)
		columns, isPlain := keyColumns(entry, scope)
		return len(columns) > 0 && !slices.ContainsFunc(columns, func(c *column) bool {
			return c == nil || c.owner == nil || isPlain && !slices.Contains(c.owner.unindexed, c.name) || mayBeFixed(c, isPlain, equalities)
		})
	})
}

// keyColumns lists the columns that a key reads, with nil for one that is not found. A plain key is one column.
func keyColumns(entry item, s *scope) (columns []*column, isPlain bool) {
	if entry.column != nil {
		return []*column{entry.column}, true
	}
	key := entry.Value
	if name, ok := key.(*syntax.Column); ok && s.aliased(name) != nil {
		key = s.aliased(name)
	}
	syntax.Any(key, func(e syntax.Expr) bool {
		if name, ok := e.(*syntax.Column); ok {
			found, _, _ := s.lookup(name)
			columns = append(columns, found)
		}
		return false
	})
	_, isPlain = key.(*syntax.Column)
	return columns, isPlain
}

// equalitiesIn lists the operands of each equality by which some rows are joined or filtered.
func equalitiesIn(rows ir.Relation) (equalities [][]ir.Expr) {
	for _, node := range ir.PostOrder(nil, rows) {
		if _, computes := node.(*ir.Extend); computes {
			continue
		}
		for _, condition := range ir.Exprs(node) {
			ir.Walk(condition, func(e ir.Expr) {
				if test, ok := e.(*ir.Operation); ok && len(test.Args) <= 2 && slices.Contains([]ir.Op{ir.OpEq, ir.OpSame, ir.OpIn, ir.OpIsNull}, test.Op) {
					equalities = append(equalities, test.Args)
				}
			})
		}
	}
	return equalities
}

// mayBeFixed reports whether the server may put a constant in place of a column, or for a plain key another column.
func mayBeFixed(c *column, isPlain bool, equalities [][]ir.Expr) bool {
	return slices.ContainsFunc(equalities, func(operands []ir.Expr) bool {
		var read []*ir.Column
		for _, operand := range operands {
			ir.Walk(operand, func(e ir.Expr) {
				if column, ok := e.(*ir.Column); ok {
					read = appendNew(read, column)
				}
			})
		}
		if len(read) == 1 {
			return read[0] == c.stored || slices.Contains(c.owner.identity, read[0])
		}
		return isPlain && slices.Contains(read, c.stored)
	})
}
