package ir

// Batch is a write's short form: the rows as they arrive, and the settings with which the macro kettle_load makes the write's
// own rows from them. The planner takes it where a load is just that write.
type Batch struct {
	// StandsFor is the Rows of the write. The batch says nothing of a copy of the write that has other rows.
	StandsFor Relation
	// Effect is spelled as the macro takes it.
	Effect  string
	Rows    Relation
	Columns []WrittenColumn
	// Settings are what the step's author chose, and Facts what follows from the table and its database.
	Settings, Facts []Option
	Limits          []Limits
}

// Limits say what a column does to a value besides giving it its type, and how it compares texts. The macro kettle_column lists them.
type Limits struct {
	Column  string
	Options []Option
}
