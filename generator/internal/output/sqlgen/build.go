package sqlgen

import (
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// build gathers the select that gives a relation. The caller may go on adding to it.
func (p *printer) build(rows ir.Relation) *block {
	var b *block
	if shared := p.sealed[rows]; shared != nil {
		b = shared.again()
	} else if model := p.plan.ModelOf(rows); model != nil && model != p.model {
		b = reading(modelTable(model))
	} else if b = p.gather(rows); p.readers[rows] > 1 {
		if b.last = rows; !b.isBare() {
			b = p.seal(b)
		}
		p.sealed[rows] = b.again()
	}
	b.last = rows
	return b
}

func (p *printer) gather(rows ir.Relation) *block {
	switch r := rows.(type) {
	case *ir.Scan:
		return p.scan(r)
	case *ir.Values:
		return p.values(r)
	case *ir.Series:
		return p.series(r)
	case *ir.Extend:
		return p.extend(r)
	case *ir.Filter:
		return p.filter(r)
	case *ir.Join:
		return p.join(r)
	case *ir.Group:
		return p.group(r)
	case *ir.SetOp:
		return p.setOperation(r)
	case *ir.Limit:
		return p.limit(r)
	case *ir.Unnest:
		return p.unnest(r)
	case *ir.Alias:
		return p.aliased(r, p.build(r.Input))
	case *ir.Named:
		return p.named(r)
	case *ir.Handwritten:
		return p.handwritten(r)
	}
	panic(fmt.Sprintf("sqlgen: cannot print a %T", rows))
}

// usesComputed reports whether an expression would have to repeat a value that the block computes.
func (p *printer) usesComputed(b *block, e ir.Expr) bool {
	return slices.ContainsFunc(p.plan.Mentions(e), func(column *ir.Column) bool { return b.slots[column].value != nil })
}

// correlates reports whether an expression has a subquery that refers to the row.
func (p *printer) correlates(e ir.Expr) bool {
	if subquery, ok := e.(*ir.Subquery); ok && p.isCorrelated(subquery.Rows) {
		return true
	}
	return slices.ContainsFunc(ir.Operands(e), p.correlates)
}

func (p *printer) isCorrelated(rows ir.Relation) bool { return len(p.plan.Free(rows)) > 0 }

func (p *printer) filter(r *ir.Filter) *block {
	b := p.build(r.Input)
	correlates := p.correlates(r.Where)
	if b.grouped && !b.windowed && b.limit == nil && !correlates && b.aggregates(r.Where) && p.takesCondition(b, r, r.Where) {
		b.having = append(b.having, r.Where)
		return b
	}
	where := r.Where
	if !p.isCorrelated(r) {
		b, where = p.hoistCondition(b, r.Input, where, always)
	}
	if !b.isOpen() || !p.takesCondition(b, r, where) {
		b = p.seal(b)
	}
	b.where, b.correlates = append(b.where, where), b.correlates || p.correlates(where)
	return b
}

// takesCondition reports whether a condition can spell out the values that it needs of a block.
func (p *printer) takesCondition(b *block, r *ir.Filter, condition ir.Expr) bool {
	for column, u := range p.usesIn(condition) {
		// The engines try the conditions of a select in any order.
		u.isKept, u.isSkippable = p.plan.Needs(r, column) && !b.grouped, true
		if !p.mayInline(b, column, u) && (!b.grouped || !p.isCorrelated(r)) {
			return false
		}
	}
	return true
}

func (p *printer) unnest(r *ir.Unnest) *block {
	b, array := p.hoistCondition(p.build(r.Input), r.Input, r.Array, always)
	if !b.isOpen() || len(b.from) == 0 || p.usesComputed(b, array) || b.isPart && b.computesAny() {
		b = p.seal(b)
	}
	elements := &table{name: "elements", namesColumns: true, columns: []output{{"element", r.Element}, {"ordinal", r.Position}}}
	b.add(&item{table: elements, join: ir.CrossJoin, unnest: array})
	for _, column := range []*ir.Column{r.Element, r.Position} {
		b.rename(column, column.Name)
	}
	b.title = ""
	return b
}

func (b *block) rename(column *ir.Column, name string) {
	place := b.slots[column]
	place.name = columnName(name)
	b.slots[column] = place
}

func (p *printer) group(r *ir.Group) *block {
	b := p.build(r.Input)
	var before, after []ir.Binding
	bindings := p.plan.LiveBindings(r)
	if !p.isCorrelated(r) {
		before, bindings, after = p.hoistFromGroup(b, bindings)
	}
	inputs := slices.Concat(ir.AsExprs(r.Keys), boundValues(bindings))
	b = p.compute(b, r.Input, before, inputs...)
	awkwardKey := func(key *ir.Column) bool {
		value := b.slots[key].value
		return value != nil && (ir.Contains[*ir.Subquery](value) || !ir.Contains[*ir.Column](value) || p.usesComputed(b, value) ||
			len(p.sketch(b, value)) > lineWidth && !p.isCorrelated(r))
	}
	used := p.usesIn(boundValues(bindings)...)
	repeatsValue := func(column *ir.Column) bool {
		return used[column].count > 0 && !slices.Contains(r.Keys, column) && (b.isLiteral(column) || !p.mayInline(b, column, used[column]))
	}
	if !b.isOpen() || slices.ContainsFunc(r.Keys, awkwardKey) || slices.ContainsFunc(b.columns, repeatsValue) {
		b = p.sealFor(b, r.Input, inputs...)
	}
	b.grouped, b.keys, b.columns, b.title = true, r.Keys, slices.Clone(r.Keys), ""
	for _, binding := range bindings {
		b.bind(binding)
		b.correlates = b.correlates || p.correlates(binding.Value)
	}
	return p.compute(b, r, after)
}

func (p *printer) limit(r *ir.Limit) *block {
	b := p.build(r.Input)
	hasSubquery := func(key ir.SortKey) bool {
		return slices.ContainsFunc(p.plan.Mentions(key.Value), func(column *ir.Column) bool {
			return b.slots[column].value != nil && ir.Contains[*ir.Subquery](b.slots[column].value)
		})
	}
	if b.limit != nil || b.setOp != nil || slices.ContainsFunc(r.Order, hasSubquery) || b.isPart && b.computesAny() {
		b = p.seal(b)
	}
	b.limit, b.title = r, ""
	return b
}

func (p *printer) setOperation(r *ir.SetOp) *block {
	b := newBlock()
	b.setOp = r
	for _, input := range r.Inputs {
		branch := p.build(input)
		if branch.limit != nil || branch.setOp != nil {
			branch = p.seal(branch)
		}
		b.branches, b.steps = append(b.branches, branch), append(b.steps, branch.steps...)
	}
	for _, column := range r.Columns {
		b.define(column, slot{name: columnName(column.Name)})
	}
	if r.Kind == ir.UnionAll {
		return b
	}
	// Every column decides which rows are distinct, whether or not it is used.
	b.last = r
	return p.sealAs(b, p.partName("combined"), p.choose(b, r.Columns, nil, true), nil)
}

func (p *printer) aliased(r *ir.Alias, inner *block) *block {
	if !inner.isBare() {
		if inner.title == "" && len(r.Name) > 2 && r.Name != "stored" {
			inner.title = r.Name
		}
		inner = p.seal(inner)
	}
	entry := inner.from[0]
	if r.Name != "" {
		entry.alias = columnName(r.Name)
	}
	b := newBlock()
	b.from, b.steps = []*item{entry}, inner.steps
	for i, column := range r.Columns {
		if place, ok := inner.slots[r.From[i]]; ok {
			place.name = columnName(column.Name)
			b.define(column, place)
		}
	}
	return b
}
