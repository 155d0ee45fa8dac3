package bind

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// expandJSON repeats the rows of a FROM for the items of their JSON.
func (b *Binder) expandJSON(left *from, node *syntax.TableCall, join *syntax.Join, at place) *from {
	on, isConstant := join.On.(*syntax.Literal)
	isOptional := join.Kind == ir.LeftJoin && isConstant && on.Text == "true"
	if !isOptional && join.Kind != ir.CrossJoin && join.Kind != ir.InnerJoin || join.Natural || join.Using != nil {
		b.Refuse("this %s with the rows of JSON", join.Kind)
	}
	items := b.Apply(node.Call.Name, b.exprs(node.Call.Args, at.scope(left))...).Expr
	if b.Err() != nil {
		return left
	}
	before := left.sequenceOf(left.rows)
	rows, list := ir.Stream{Rows: left.rows}.Compute("json_items", items)
	item, position := &ir.Column{Name: "json_item", Type: ir.Varchar.Type()}, &ir.Column{Name: "ordinality", Type: ir.BigInt.Type().WithNotNull(true)}
	var number ir.Expr = position
	if isOptional {
		count := ir.Func("greatest", ir.BigInt.Type(), intrinsic.JSCount.Call(list), ir.Whole(1))
		rows.Rows = &ir.Unnest{Input: rows.Rows, Array: intrinsic.CountTo.Call(count), Element: position, Position: new(*position)}
		rows, item = rows.Compute(item.Name, intrinsic.JSElement.Call(list, ir.Sub(position, ir.Whole(1))))
		number = ir.If(ir.IsNotNull(item), position, nil)
	} else {
		rows.Rows = &ir.Unnest{Input: rows.Rows, Array: list, Element: item, Position: position}
	}

	names, values := b.JSONRow(node.Call.Name, item)
	isScalar := len(values) == 1
	if node.Ordinality {
		names, values = append(names, "ordinality"), append(values, scalar.Value{Expr: number})
	}
	copy(names, node.Columns)
	s := &source{name: node.Alias, sequence: sequence{assumed: before.assumed}}
	if before.isTotal() {
		s.sequence = sequence{assumed: slices.Concat(before.tieBreakers(nil), ir.Ascending(position)), identity: append(slices.Clip(before.identity), position)}
	}
	for i, v := range values {
		var stored *ir.Column
		rows, stored = rows.Compute(cmp.Or(names[i], node.Alias), v.Expr)
		held := v.Held(stored)
		s.columns = append(s.columns, &column{name: cmp.Or(names[i], node.Alias), stored: stored, owner: s, value: func() scalar.Value { return held }})
	}
	joined := *left
	joined.sources, joined.star = append(slices.Clip(left.sources), s), slices.Concat(left.star, s.columns)
	if only := *s.columns[0]; isScalar && only.name != node.Alias {
		// The name of the source also stands for its one value.
		only.name = node.Alias
		s.columns = append(s.columns, &only)
	}
	joined.rows, joined.leaves = rows.Rows, maps.Clone(left.leaves)
	joined.leaves[joined.rows] = s
	if join.On != nil && !isOptional {
		joined.rows = rows.Where(b.condition(join.On, at.scope(&joined))).Rows
		joined.leaves[joined.rows] = s
	}
	return &joined
}
