package ir

import "github.com/ekos-gen/ekos-gen/generator/diag"

// Effect is what a write means to its author.
type Effect string

// The effects on a table.
const (
	Replace   Effect = "replace"
	Append    Effect = "append"
	Upsert    Effect = "upsert"
	Update    Effect = "update"
	Delete    Effect = "delete"
	Dimension Effect = "dimension"
)

// Write changes a table. Its rows are whole rows of the table, already as the database would store them, and mean:
//
//   - for Append, the rows to add;
//   - with a Key, rows to add in place of all stored rows that have the key of one of them. Other stored rows stay;
//   - otherwise, all that the table now holds.
//
// The rows may be computed from a Scan of the version that the write changes.
type Write struct {
	Effect Effect
	Rows   Relation
	// Columns holds, for a closed schema, every column of the table in order.
	Columns []WrittenColumn
	Key     []KeyPart
	// KeepsCounter is set for a Replace that deletes the rows instead of truncating, and so restarts no serial column.
	KeepsCounter bool
	// RestartsCounter is set for one that restarts it in every database, and Drops for one that drops the table.
	RestartsCounter, Drops bool
	// NeedsRows is set for a statement that only changes or deletes rows, which must come from elsewhere.
	NeedsRows bool
	// Defines is set for a Replace that makes the table anew, with these columns.
	Defines *Schema
	// Alters is set for one that keeps the stored rows under those columns.
	Alters bool
	// ReplacesOnBranch is set for an Update that stands for a Replace which only some runs reach.
	ReplacesOnBranch bool
	// Follows is set for a view, which has these rows only while the versions are their tables' last.
	Follows []*Version
	// History asks for a dbt snapshot of the table.
	History *History
	// Batch, if set, says the same write more briefly.
	Batch *Batch
	// Origin is set in the copy that the generator keeps. Gap is set, instead of Rows, for a writer that was not translated.
	Origin *Origin
	Gap    *diag.Gap
}

// History names the columns of a table of versions. Of the rows with one Key, that with the highest Number is current.
type History struct {
	Key, Tracked []string
	Number       string
}

// WrittenColumn stores a column of the write's rows in the table's column Name.
type WrittenColumn struct {
	Name  string
	Value *Column
}

// KeyPart is one column of a write's key. Unless NullsMatch is set, a row with a null there replaces nothing.
type KeyPart struct {
	Name       string
	NullsMatch bool
}

// Assert fails the run if it has a row. It becomes a dbt test that runs before the loads which it guards.
type Assert struct {
	Rows Relation
	// Name tells several asserts of one step apart, and may be empty.
	Name    string
	Message string
	// Shown are the fields that the test selects.
	Shown []Field
	// Raiser, if set, is a bound expression that itself fails on these rows.
	// The test is left out where a load is sure to evaluate it for every row.
	Raiser Expr
	// Origin is set in the copy that the generator keeps. Gap is set, instead of Rows, for a guard that was not translated.
	Origin *Origin
	Gap    *diag.Gap
}
