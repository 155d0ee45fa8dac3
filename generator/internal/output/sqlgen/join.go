package sqlgen

import (
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (p *printer) join(r *ir.Join) *block {
	left, on := p.build(r.Left), r.On
	mayHoist := !p.isCorrelated(r.Right)
	if mayHoist {
		left, on = p.hoistCondition(left, r.Left, on, nil)
	}
	keepsLeftClauses := r.Kind != ir.RightJoin && r.Kind != ir.FullJoin || len(left.where) == 0 && !left.computesAny()
	lateral := slices.ContainsFunc(p.plan.Free(r.Right), func(column *ir.Column) bool { _, ok := left.slots[column]; return ok })
	if !left.isOpen() || len(left.from) == 0 || !keepsLeftClauses || (lateral || left.isPart) && left.computesAny() ||
		on != nil && p.usesComputed(left, on) {
		left = p.seal(left)
	}
	right, filter := p.joinedSide(r, on)
	if mayHoist && filter == nil {
		right, on = p.hoistCondition(right, r.Right, on, nil)
	}
	if !right.isBare() {
		right = p.seal(right)
	}
	entry := right.from[0]
	entry.join, entry.on, entry.filter = r.Kind, on, filter
	left.from, left.steps, left.title = append(left.from, entry), append(left.steps, right.steps...), ""
	for _, column := range right.columns {
		left.define(column, right.slots[column])
	}
	return left
}

// joinedSide gathers the right side of a join. If that only picks rows of a table, the join's condition can do so instead.
func (p *printer) joinedSide(r *ir.Join, on ir.Expr) (side, filter *block) {
	alias, isAlias := r.Right.(*ir.Alias)
	if !isAlias || p.readers[alias] > 1 || on == nil || r.Kind != ir.LeftJoin && r.Kind != ir.InnerJoin || p.isCorrelated(alias) {
		return p.build(r.Right), nil
	}
	inner := p.build(alias.Input)
	condition := ir.And(inner.where...)
	if inner.isOpen() && len(inner.from) == 1 && !mayFail(condition) && !mayFail(on) && !ir.Contains[*ir.Subquery](condition) &&
		len(p.sketch(inner, condition)) <= lineWidth && !p.usesComputed(inner, condition) && !p.hasArguments(inner, on) &&
		p.replaceMarkers(inner, alias, on) {
		if len(inner.where) > 0 {
			filter = &block{slots: inner.slots, where: inner.where}
		}
		inner.where = nil
	}
	side = p.aliased(alias, inner)
	side.last = alias
	return side, filter
}

func (p *printer) hasArguments(b *block, e ir.Expr) (has bool) {
	ir.Walk(e, func(e ir.Expr) {
		if call, ok := e.(*ir.Macro); ok {
			has = has || slices.ContainsFunc(call.Args, func(arg ir.Expr) bool { return !isPlain(arg, p.sketch(b, arg)) })
		}
	})
	return has
}

// replaceMarkers reports whether the side of a join need compute nothing. A constant that only shows whether a row was
// found gives way to a column that no found row has null.
func (p *printer) replaceMarkers(side *block, alias *ir.Alias, on ir.Expr) bool {
	var markers []*ir.Column
	var witness slot
	for _, column := range equated(ir.And(side.where...)) {
		witness = side.slots[column]
	}
	for i, column := range alias.Columns {
		switch place := side.slots[alias.From[i]]; {
		case place.value == nil && slices.Contains(equated(on), column):
			witness = place
		case place.value == nil || !p.plan.Needs(alias, column):
		case !ir.IsBool(place.value, true) || !p.isOnlyTestedForNull(column):
			return false
		default:
			markers = append(markers, alias.From[i])
		}
	}
	if len(markers) > 0 && witness.item == nil {
		return false
	}
	for _, marker := range markers {
		side.slots[marker] = witness
	}
	side.columns = slices.DeleteFunc(side.columns, func(column *ir.Column) bool { return side.slots[column].value != nil })
	maps.DeleteFunc(side.slots, func(_ *ir.Column, place slot) bool { return place.value != nil })
	return true
}

// equated lists the columns that are not null where a condition holds, since it compares them.
func equated(condition ir.Expr) (columns []*ir.Column) {
	if e, ok := condition.(*ir.Operation); ok {
		for _, arg := range e.Args {
			if column, ok := arg.(*ir.Column); ok && e.Op == ir.OpEq {
				columns = append(columns, column)
			} else if e.Op == ir.OpAnd {
				columns = append(columns, equated(arg)...)
			}
		}
	}
	return columns
}

func (p *printer) isOnlyTestedForNull(column *ir.Column) bool {
	otherUses := 0
	for _, rows := range p.model.Nodes {
		for _, e := range ir.Exprs(rows) {
			ir.Walk(e, func(e ir.Expr) {
				if test, ok := e.(*ir.Operation); ok && (test.Op == ir.OpIsNull || test.Op == ir.OpIsNotNull) && test.Args[0] == column {
					otherUses--
				} else if e == column {
					otherUses++
				}
			})
		}
	}
	isOutput := slices.ContainsFunc(p.model.Columns, func(out plan.Column) bool { return out.Value == column })
	return otherUses == 0 && !isOutput
}
