// Package fold turns groups of rows into one row each, with the aggregates that Kettle's grouping steps share.
package fold

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var emptyKeyIsNull = diag.Define(diag.Code{
	ID: "K203", Title: "null and empty keys are one group",
	Doc: "Kettle groups rows whose text key is empty with those whose key is null. " +
		"Where a group has both, the model reports the empty text and Kettle one of the two; a table gets null either way.",
	Example: "Group by on `region` becomes `group by nullif(region, '')`.",
})

// Group gathers the fields of the row that each group becomes. Its methods build aggregates; Add makes one a field.
type Group struct {
	ordering.Groups
	flow *rules.Flow
	keys []ordering.Key
	// Windowed makes aggregates windows over the partition. NeedsGrouping is set by those that cannot be.
	Windowed, NeedsGrouping bool

	position ir.Expr
	bindings []ir.Binding
	fields   []ir.Field
	// reported holds each key that has been added as a field, as it is compared afterwards.
	reported map[int]ir.Expr
}

// New starts folding groups whose rows agree on the keys.
func New(flow *rules.Flow, groups ordering.Groups, keys []ordering.Key) *Group {
	return &Group{Groups: groups, flow: flow, keys: keys, reported: map[int]ir.Expr{}}
}

// PerRow binds a value of each input row to a column.
func (g *Group) PerRow(name string, value ir.Expr) *ir.Column {
	var column *ir.Column
	g.Stream, column = g.Stream.Compute(name, value)
	return column
}

// Position is a value that is never null and grows with each row of a group.
func (g *Group) Position() ir.Expr {
	if g.position != nil {
		return g.position
	}
	switch order := g.OrderWithin(g.flow); {
	case len(order) == 0:
		g.position = ir.Whole(1)
	case len(order) == 1 && !order[0].Descending && ir.TypeOf(order[0].Value).NotNull:
		if g.position = order[0].Value; order[0].AsJava {
			g.position = value.InJavaOrder(g.position)
		}
	default:
		g.position = g.PerRow("row_in_group", g.RowNumber(g.flow))
	}
	return g.position
}

// Bind makes an aggregate a column of the result that is no field.
func (g *Group) Bind(name string, aggregate ir.Expr) *ir.Column {
	binding := ir.Bind(name, aggregate)
	g.bindings = append(g.bindings, binding)
	return binding.Column
}

// Add makes an aggregate the next field of the result.
func (g *Group) Add(name string, aggregate ir.Value) {
	name = ir.Stream{Fields: g.fields}.FreeName(name)
	g.fields = append(g.fields, ir.Field{Name: name, Column: g.Bind(name, aggregate.Expr), Kind: aggregate.Kind, Format: aggregate.Format})
}

// Keep makes a field of the input the next field of the result, as the group's last row has it.
func (g *Group) Keep(field ir.Field) {
	i := slices.IndexFunc(g.keys, func(key ordering.Key) bool { return key.Field.Column == field.Column })
	switch {
	case i >= 0 && g.keys[i].Expr == field.Column:
		field.Name = ir.Stream{Fields: g.fields}.FreeName(field.Name)
		g.fields = append(g.fields, field)
		return
	case i >= 0 && ordering.TextOf(g.keys[i].Expr) == field.Column:
		g.flow.Note(emptyKeyIsNull, "")
		g.Add(field.Name, field.Value().With(ir.Max(field.Column)))
	default:
		g.Add(field.Name, field.Value().With(g.Last(field.Column)))
	}
	if i < 0 {
		return
	}
	if key, err := ordering.KeyOf(g.flow.Values, field); err == nil && ordering.Same(key.Expr, g.keys[i].Expr) {
		key, _ = ordering.KeyOf(g.flow.Values, g.fields[len(g.fields)-1])
		g.reported[i] = key.Expr
	}
}

// Rows returns one row for each group, and the columns that hold its Partition. With no keys it gives a row even for
// no input: see RowsOfInput.
func (g *Group) Rows() (rows ir.Stream, partition []*ir.Column) {
	var keys []ir.Expr
	group := &ir.Group{Bindings: g.bindings}
	columnOf := func(name string, key ir.Expr) *ir.Column {
		i := slices.IndexFunc(keys, func(other ir.Expr) bool { return ordering.Among([]ir.Expr{other}, key) })
		if i < 0 {
			i, keys, group.Keys = len(keys), append(keys, key), append(group.Keys, g.PerRow(name, key))
		}
		return group.Keys[i]
	}
	for _, key := range g.keys {
		columnOf(key.Field.Name+"_key", key.Expr)
	}
	for _, key := range g.Partition {
		partition = append(partition, columnOf("group_key", key))
	}
	afterwards := func(order []ir.SortKey) []ir.SortKey {
		order = slices.Clone(order)
		for n, sortKey := range order {
			i := slices.IndexFunc(g.keys, func(key ordering.Key) bool { return ordering.Among([]ir.Expr{key.Expr}, sortKey.Value) })
			if order[n].Value = g.reported[i]; order[n].Value == nil {
				order[n].Value = columnOf("", sortKey.Value)
			}
		}
		return order
	}
	order := ir.Order{Keys: afterwards(g.Order.Keys), Assumed: afterwards(g.Order.Assumed)}
	group.Input = g.Stream.Rows
	return ir.Stream{Rows: group, Fields: g.fields, Order: order, Key: ordering.AsStreamKey(ir.AsExprs(partition))}, partition
}

// RowsOfInput returns one row for each group, and none for no input.
func (g *Group) RowsOfInput() ir.Stream {
	hasRows := ir.Expr(ir.Bool(true))
	if len(g.Partition) == 0 {
		hasRows = ir.Compare(ir.OpGt, g.Bind("input_rows", ir.CountRows()), ir.Whole(0))
	}
	rows, _ := g.Rows()
	return rows.Where(hasRows)
}
