package override

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// sqlName is what a field or a column is called in an override's SQL.
func sqlName(field string) string { return cmp.Or(naming.Words(field), "value") }

// rows gives the result of the override's query, with the header's columns as its fields.
func (o *Override) rows(flow *rules.Flow) (ir.Stream, error) {
	node := &ir.Handwritten{Path: o.Path, Pieces: o.query.pieces}
	inputs := map[hole]*ir.HandwrittenInput{}
	for _, h := range o.query.holes {
		if inputs[h] == nil {
			var err error
			if inputs[h], err = o.input(flow, h); err != nil {
				return ir.Stream{}, err
			}
			if o.tests != "" {
				inputs[h] = standAlone(*inputs[h])
			}
		}
		node.Inputs = append(node.Inputs, inputs[h])
	}
	rows, names := ir.Stream{Rows: node}, naming.Taken{}
	columns := o.expandedColumns(flow.Input)
	if o.Writes != "" && len(columns) == 0 {
		schema := o.target(flow).Version.Schema
		if !schema.Closed {
			return ir.Stream{}, o.misfitf("lists no columns, and those of %s are not known", o.Writes)
		}
		columns = tableColumns(schema)
	}
	for _, listed := range columns {
		given, result, err := o.value(flow, listed, names.Claim(sqlName(listed.name)))
		if err != nil {
			return ir.Stream{}, err
		}
		node.Columns, rows = append(node.Columns, given), rows.Add(listed.name, result)
	}
	rows, positions, err := o.ordered(flow, rows)
	node.Columns = append(node.Columns, positions...)
	if err == nil && o.tests != "" {
		rows.Rows = &ir.Named{Input: rows.Rows, Name: "override", Fields: rows.Fields, Whole: true}
	}
	return rows, err
}

// standAlone names all that an input has, so that it can be a model for which a unit test gives rows.
func standAlone(input ir.HandwrittenInput) *ir.HandwrittenInput {
	named := &ir.Named{Input: input.Rows, Name: "given " + input.Name, Whole: true}
	for _, column := range input.Columns {
		named.Fields = append(named.Fields, ir.Field{Name: column.Name, Column: column.Value})
	}
	return &ir.HandwrittenInput{Name: input.Name, Rows: named, Columns: input.Columns}
}

func tableColumns(schema *ir.Schema) []column {
	var columns []column
	for _, stored := range schema.Columns {
		columns = append(columns, column{name: stored.Name})
	}
	return columns
}

// expandedColumns puts the input's fields in the star's place. One that is listed again keeps that place.
func (o *Override) expandedColumns(input ir.Stream) []column {
	var columns []column
	for _, listed := range o.Columns {
		if listed.name == everyField {
			for _, field := range input.Fields {
				columns = append(columns, column{name: field.Name})
			}
		} else if i := slices.IndexFunc(columns, func(c column) bool { return strings.EqualFold(c.name, listed.name) }); i >= 0 {
			columns[i] = listed
		} else {
			columns = append(columns, listed)
		}
	}
	return columns
}

// value makes the query's column of a name, and gives it a type: the header's, else that of the written table's column,
// else that of the input's field.
func (o *Override) value(flow *rules.Flow, listed column, name string) (*ir.Column, ir.Value, error) {
	given := &ir.Column{Name: name}
	if o.Writes != "" && !listed.storage.Known() {
		stored, _ := o.target(flow).Version.Schema.Column(listed.name)
		listed.storage = stored.Type.Nullable()
	}
	if listed.storage.Known() {
		return given, ir.Value{Expr: &ir.Cast{Value: given, Type: listed.storage}, Kind: kindHolding(listed.storage)}, nil
	}
	streams := []ir.Stream{flow.Input}
	for _, side := range flow.Declared.SideInputs {
		streams = append(streams, flow.InputFrom(side))
	}
	for _, stream := range streams {
		if field, err := stream.Field(listed.name); err == nil {
			given.Type = field.Column.Type.Nullable()
			return given, field.Value().With(given), nil
		}
	}
	return nil, ir.Value{}, o.misfitf("gives no type for %s, which is no field of its input", listed.name)
}

// ordered gives the rows the header's order. It also returns the columns that the query must give for that alone.
func (o *Override) ordered(flow *rules.Flow, rows ir.Stream) (_ ir.Stream, positions []*ir.Column, err error) {
	var keys []ir.SortKey
	sure := true
	for _, spelled := range o.Order {
		name, descending := strings.CutSuffix(strings.ToLower(spelled), " desc")
		key := ir.SortKey{Descending: descending, NullsFirst: !descending}
		if field, err := rows.Field(name); err == nil {
			key.Value = field.Column
		} else if name == positionColumn {
			position := &ir.Column{Name: positionColumn, Type: ir.BigInt.Type()}
			positions, key.Value, sure = append(positions, position), position, flow.Input.OrderIsSure()
		} else {
			return ir.Stream{}, nil, o.misfitf("is ordered by %s, which is not among its columns", name)
		}
		keys = append(keys, key)
	}
	if rows.Order = (ir.Order{Assumed: ir.Ascending(rows.Columns()...)}).Under(keys...); !sure {
		rows.Order = rows.Order.Unsure()
	}
	return rows, positions, nil
}

func (o *Override) input(flow *rules.Flow, h hole) (*ir.HandwrittenInput, error) {
	switch h.kind {
	case "table":
		name, _ := tableName(h.argument)
		version := flow.Latest(name)
		if !version.Schema.Closed {
			return nil, diag.UnknownType.Gapf("its override reads %s, whose columns are not known", name).Needing(name.String())
		}
		scan := version.Scan()
		input := &ir.HandwrittenInput{Name: name.Name, Rows: scan}
		for _, column := range scan.Columns {
			input.Columns = append(input.Columns, ir.WrittenColumn{Name: naming.Folded(column.Name), Value: column})
		}
		return input, nil
	case "variable":
		if _, isSet := flow.Variables.Lookup(h.argument); !isSet {
			return nil, diag.UnknownVariable.Gapf("the variable %s has no value", h.argument).Needing(h.argument)
		}
		row, text := ir.Stream{Rows: ir.OneRow()}.Compute("text", flow.Variables.Template("${"+h.argument+"}").Expr())
		return &ir.HandwrittenInput{Name: h.argument, Rows: row.Rows, Columns: []ir.WrittenColumn{{Name: "text", Value: text}}}, nil
	}
	rows := flow.Input
	if h.argument != "" {
		rows = flow.InputFrom(h.argument)
	} else if !flow.HasInput {
		return nil, o.misfitf("reads its input, and no hop brings any")
	}
	input, names := &ir.HandwrittenInput{Name: "input " + h.argument}, naming.Taken{}
	for _, field := range rows.Fields {
		input.Columns = append(input.Columns, ir.WrittenColumn{Name: names.Claim(sqlName(field.Name)), Value: field.Column})
	}
	if o.query.isOrdered || slices.Contains(o.Order, positionColumn) {
		var position *ir.Column
		rows, position = rows.Numbered(positionColumn)
		input.Columns = append(input.Columns, ir.WrittenColumn{Name: names.Claim(positionColumn), Value: position})
	}
	input.Rows = rows.Rows
	return input, nil
}
