package tables

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// folded is a batch with one row for each key: the last, or the first where nothing is updated.
// Rows whose key can match nothing all stay.
type folded struct {
	rows       ir.Stream
	conditions load.Conditions
	// first leads from a field's column to its value in the key's first row, where that may differ.
	first ir.Renaming
	// firstSeen orders the keys as their first rows arrive. It is set only where they get serial numbers.
	firstSeen []ir.SortKey
}

func (m merge) fold(input ir.Stream) (folded, error) {
	rows, conditions, err := m.Conditions(input, m.terms)
	if err != nil {
		return folded{}, err
	}
	batch := folded{rows: rows, conditions: conditions, first: ir.Renaming{}}
	if conditions.TellApart(rows) {
		if m.numbersRows() {
			batch.firstSeen = m.Flow.OrderOf(rows)
		}
		return batch, nil
	}
	order, sought := m.Flow.OrderOf(rows), ir.AsExprs(conditions.Sought())
	standsAlone := m.standsAlone(conditions)
	firstOf := func(column *ir.Column) *ir.Column {
		var first *ir.Column
		rows, first = rows.Compute("first_"+column.Name, ir.If(standsAlone, column, load.FirstValue(column, order, sought...)))
		return first
	}
	kept := order
	if len(m.mappings.Updated()) > 0 {
		kept = ir.Reversed(order)
		if m.numbersRows() {
			var position *ir.Column
			rows, position = rows.Compute("position", ir.RowNumber(order))
			batch.firstSeen = ir.Ascending(firstOf(position))
		}
		for _, column := range m.insertOnlyFields(rows) {
			batch.first[column] = firstOf(column)
		}
	} else if m.numbersRows() {
		batch.firstSeen = order
	}
	rows, rank := rows.Compute("rank_in_key", ir.RowNumber(kept, sought...))
	batch.rows = rows.Where(ir.Or(ir.Eq(rank, ir.Whole(1)), standsAlone)).Named("by key")
	return batch, nil
}

// standsAlone holds for a row that is inserted whatever the others do, because its key has a null.
func (m merge) standsAlone(conditions load.Conditions) ir.Expr {
	if m.onMiss != insertMiss {
		return ir.Bool(false)
	}
	takeNulls := slices.DeleteFunc(slices.Clone(conditions), func(c load.Condition) bool { return c.TableColumn.Type.NotNull })
	return takeNulls.NeverMatches()
}

func (m merge) numbersRows() bool {
	return m.onMiss == insertMiss && slices.ContainsFunc(m.Version.Schema.Columns, func(column ir.TableColumn) bool {
		_, written := m.mappings.For(column.Name)
		return !written && m.IsNumbered(column)
	})
}

func (m merge) insertOnlyFields(rows ir.Stream) []*ir.Column {
	var columns []*ir.Column
	for _, mapping := range m.mappings {
		column, _ := m.Version.Schema.Column(mapping.Column)
		i := rows.Index(mapping.Field)
		if i >= 0 && mapping.InsertOnly && (!m.writesKey(mapping) || m.respells(column)) && !slices.Contains(columns, rows.Fields[i].Column) {
			columns = append(columns, rows.Fields[i].Column)
		}
	}
	return columns
}

// asFirstSeen gives the insert-only fields of the rows the values that their key came with first.
func (f folded) asFirstSeen(rows ir.Stream) ir.Stream {
	rows.Fields = slices.Clone(rows.Fields)
	for i, field := range rows.Fields {
		if first := f.first[field.Column]; first != nil {
			rows.Fields[i].Column = first
		}
	}
	return rows
}

// optional prepares the batch for a join in which it may be missing, and gives the test for its presence.
func (f folded) optional() (folded, ir.Expr) {
	rows, marker := f.rows.Compute("is_in_batch", ir.Bool(true))
	extra := append(f.conditions.Sought(), marker)
	for _, field := range rows.Fields {
		if first := f.first[field.Column]; first != nil {
			extra = append(extra, first)
		}
	}
	rows.Order = ir.Order{Keys: f.firstSeen}
	rows, renaming := rows.Optional("batch", extra...)
	aliased := folded{rows: rows, conditions: f.conditions.Renamed(renaming), first: ir.Renaming{}, firstSeen: rows.Order.Keys}
	for column, first := range f.first {
		aliased.first[renaming[column]] = renaming[first]
	}
	return aliased, ir.IsNotNull(renaming[marker])
}
