package override

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// rewrite is the effect of a query that gives all that a table holds once the step has changed it.
const rewrite ir.Effect = "rewrite"

var (
	plainEffects = []ir.Effect{ir.Replace, ir.Append, rewrite}
	keyedEffects = []ir.Effect{ir.Upsert, ir.Update, ir.Delete}
)

func (o *Override) target(flow *rules.Flow) table.Target {
	name, _ := tableName(o.Writes)
	connection := flow.Connections[strings.ToLower(name.Connection)]
	if connection == nil {
		connection = &ir.Connection{Name: name.Connection, Dialect: ir.Generic}
	}
	return table.Target{Values: flow.Values, Version: flow.Latest(name), Connection: connection, Tables: flow}
}

func (o *Override) write(flow *rules.Flow, rows ir.Stream) error {
	target := o.target(flow)
	var cells []table.Cell
	for _, field := range rows.Fields {
		column, err := target.Column(field.Name)
		if err != nil {
			return o.misfitf("lists the column %s, which %s does not have", field.Name, o.Writes)
		}
		stored, err := flow.Values.Assign(field.Column, column, target.Connection)
		if err != nil {
			return err
		}
		cells = append(cells, table.Cell{Column: column.Name, Value: stored.Expr})
	}
	var write *ir.Write
	if len(o.Key) > 0 {
		var err error
		if write, err = o.change(target, rows, cells); err != nil {
			return err
		}
	} else {
		whole, err := target.Insert(rows, cells)
		if err != nil {
			return err
		}
		effect := o.Effect
		if effect == rewrite {
			effect = ir.Update
		}
		write = table.Write(effect, whole)
	}
	name, _ := tableName(o.Writes)
	flow.Write(name, write)
	return nil
}

// change applies rows to the stored ones of their keys. Of several rows with one key, the last counts.
func (o *Override) change(target table.Target, rows ir.Stream, cells []table.Cell) (*ir.Write, error) {
	var names []string
	given := map[string]*ir.Column{}
	for i, cell := range cells {
		rows, given[strings.ToLower(cell.Column)] = rows.Compute(cell.Column, cell.Value)
		names, cells[i].Value = append(names, cell.Column), given[strings.ToLower(cell.Column)]
	}
	stored := target.Stored(names...)
	var key []ir.KeyPart
	var same, partition, incomplete []ir.Expr
	for _, name := range o.Key {
		value := given[strings.ToLower(name)]
		if value == nil {
			return nil, o.misfitf("has the key %s, which is not among its columns", name)
		}
		column, _ := target.Column(name)
		compared := target.Values.Collated(value, column, target.Connection)
		same = append(same, ir.Eq(target.Values.Collated(stored.Fields[stored.Index(name)].Column, column, target.Connection), compared))
		key, partition, incomplete = append(key, ir.KeyPart{Name: column.Name}), append(partition, compared), append(incomplete, ir.IsNull(value))
	}
	if o.Effect == ir.Delete {
		return table.Write(ir.Delete, stored.Where(ir.Not(&ir.Subquery{Kind: ir.Exists, Rows: rows.Where(ir.And(same...)).Rows}))), nil
	}
	rows, fromLast := rows.Compute("from_last", ir.RowNumber(ir.Reversed(rows.OrderKeys()), partition...))
	rows = rows.Where(ir.Or(append(incomplete, ir.Eq(fromLast, ir.Whole(1)))...))
	keepsNothing := !slices.ContainsFunc(stored.Fields, func(field ir.Field) bool { return given[strings.ToLower(field.Name)] == nil })
	if o.Effect == ir.Upsert && keepsNothing && !target.Version.Schema.Closed {
		// Such a table cannot be read back, and need not be.
		whole, err := target.Insert(rows, cells)
		return table.Write(ir.Upsert, whole, key...), err
	}
	changed := ir.Stream{Rows: &ir.Join{Kind: ir.InnerJoin, Left: rows.Rows, Right: stored.Rows, On: ir.And(same...)}, Fields: slices.Clone(stored.Fields)}
	for i, field := range changed.Fields {
		isKey := slices.ContainsFunc(o.Key, func(name string) bool { return strings.EqualFold(name, field.Name) })
		if value := given[strings.ToLower(field.Name)]; value != nil && !isKey {
			changed.Fields[i].Column = value
		}
	}
	if o.Effect == ir.Update {
		return table.Write(ir.Update, changed, key...), nil
	}
	again := target.Stored(names...)
	for i, part := range key {
		column, _ := target.Column(part.Name)
		same[i] = ir.Eq(target.Values.Collated(again.Fields[again.Index(part.Name)].Column, column, target.Connection), partition[i])
	}
	added, err := target.Insert(rows.Where(ir.Not(&ir.Subquery{Kind: ir.Exists, Rows: again.Where(ir.And(same...)).Rows})), cells)
	if err != nil {
		return nil, err
	}
	return table.Write(ir.Upsert, table.Union(changed, added), key...), nil
}
