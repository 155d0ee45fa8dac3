package load

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Joined is rows paired with the stored rows that they find.
type Joined struct {
	// Rows keeps the fields of the rows that look, and Stored has those of the table, which are null for a miss.
	Rows, Stored ir.Stream
	// Found is true or false.
	Found ir.Expr
	// Renaming leads from the stored rows' columns to their joined ones.
	Renaming ir.Renaming
}

// Join pairs rows with the stored ones that meet the conditions. The extra columns of the stored rows stay available.
func Join(kind ir.JoinKind, rows, stored ir.Stream, conditions Conditions, extra ...*ir.Column) Joined {
	marker := markerOf(stored, conditions, kind)
	if marker == nil {
		stored, marker = stored.Compute("is_stored", ir.Bool(true))
	}
	// The fresh columns are named after the fields, which bear a prefix meanwhile.
	fields := stored.Fields
	stored.Fields = slices.Clone(fields)
	for i, field := range fields {
		stored.Fields[i].Name = "stored_" + field.Name
	}
	stored, renaming := stored.Optional("stored", append(slices.Clip(extra), marker)...)
	for i, field := range fields {
		stored.Fields[i].Name = field.Name
	}
	rows.Rows = &ir.Join{Kind: kind, Left: rows.Rows, Right: stored.Rows, On: conditions.HoldFor(stored)}
	joined := Joined{Rows: rows, Stored: stored, Found: ir.IsNotNull(renaming[marker]), Renaming: renaming}
	if kind == ir.InnerJoin || kind == ir.RightJoin {
		joined.Found = ir.Bool(true)
	}
	return joined
}

// markerOf finds a column that has a value in every stored row which the join gives, or returns nil.
func markerOf(stored ir.Stream, conditions Conditions, kind ir.JoinKind) *ir.Column {
	for _, c := range conditions {
		column := ColumnOf(stored, c.Column)
		rejectsNull := c.Compare == nil && c.Op != ir.OpSame && c.Op != ir.OpIsNull
		if column.Type.NotNull || rejectsNull && kind != ir.FullJoin {
			return column
		}
	}
	for _, field := range stored.Fields {
		if field.Column.Type.NotNull {
			return field.Column
		}
	}
	return nil
}

// Identified returns rows with a key. One that it has to add numbers them in no particular order.
func Identified(rows ir.Stream) ir.Stream {
	if len(rows.Key) == 0 {
		var id *ir.Column
		rows, id = rows.Compute("row_id", ir.RowNumber(nil))
		rows.Key = []*ir.Column{id}
		rows = rows.Named("input")
	}
	return rows
}

// FirstOfEach keeps the first row of each partition.
func FirstOfEach(rows ir.Stream, name string, order []ir.SortKey, partition ...ir.Expr) ir.Stream {
	rows, rank := rows.Compute(name, ir.RowNumber(order, partition...))
	return rows.Where(ir.Eq(rank, ir.Whole(1)))
}

// Over turns an aggregate into a window over the whole of each partition.
func Over(aggregate *ir.Aggregate, partition ...ir.Expr) *ir.Window {
	return &ir.Window{Func: aggregate.Func, Args: aggregate.Args, Partition: partition, Type: aggregate.Type}
}

// Any is true for a group in which a condition holds for some row.
func Any(condition ir.Expr) *ir.Aggregate {
	return &ir.Aggregate{Func: "bool_or", Args: []ir.Expr{condition}, Type: ir.TypeOf(condition)}
}

// FirstValue is a value of the first row of each partition.
func FirstValue(value ir.Expr, order []ir.SortKey, partition ...ir.Expr) *ir.Window {
	return &ir.Window{Func: "first_value", Args: []ir.Expr{value}, Partition: partition, Order: order, Type: ir.TypeOf(value)}
}

// Exists tests whether there is a row.
func Exists(rows ir.Stream) ir.Expr { return &ir.Subquery{Kind: ir.Exists, Rows: rows.Rows} }

// TableOrder gives the order in which the database is known or assumed to return stored rows. It may be empty.
func (t Table) TableOrder(stored ir.Stream) []ir.SortKey {
	var columns []*ir.Column
	for _, name := range slices.Concat(t.Version.Schema.Order, t.Version.Schema.Key) {
		if i := stored.Index(name); i >= 0 && !slices.Contains(columns, stored.Fields[i].Column) {
			columns = append(columns, stored.Fields[i].Column)
		}
	}
	return ir.Ascending(columns...)
}
