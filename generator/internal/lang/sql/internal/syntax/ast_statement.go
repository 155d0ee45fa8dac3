package syntax

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Statement is one statement of a script.
type Statement struct {
	// Action is nil for a statement that changes no row, and for one that has an error.
	Action Action
	// Targets are the tables that it may change, as far as it has been read. The action changes the first.
	Targets []*Table
	// WritesAny is set where it may change tables that it does not name.
	WritesAny bool
	// Calls is set for the call of a procedure.
	Calls bool
	// InBlock is set inside procedural SQL, and Temporary where it makes a temporary table there.
	InBlock, Temporary bool
	// LongestList is the group_concat_max_len that an earlier statement has set, or 0.
	LongestList int64
	Uses        Uses
	Err         *Error
}

// Action is what a statement does.
type Action interface{ isAction() }

// Empty is TRUNCATE or DROP, of every target.
type Empty struct {
	Drops, RestartsCounter bool
	// Cascades is set where the tables that refer to them are emptied too.
	Cascades bool
}

// Create makes a table from a definition or from a query.
type Create struct {
	Definition *TableDefinition
	Query      *Query
	// Columns rename those of the query.
	Columns []string
	// Replaces is set where no table of that name can be in the way: for OR REPLACE, and for a temporary table.
	Replaces, IfMissing, View bool
	Like                      *Like
	// Stored is the query of a view as it is written, where it holds no variable. NoData is set where no row is taken from it.
	Stored               *ir.View
	Materialized, NoData bool
}

// Insert adds the rows of a query. Columns is nil for all of the table's.
type Insert struct {
	Columns []string
	Query   *Query
	// Defaulted holds the positions at which VALUES says DEFAULT.
	Defaulted []int
	Conflict  *Conflict
}

// Conflict says what becomes of an inserted row whose key is taken. With no Set, and unless it Replaces, it is left out.
type Conflict struct {
	// Key is nil where any unique key counts.
	Key      []string
	Replaces bool
	Set      []Assignment
	Where    Expr
	// Proposed is the name by which Set and Where know the inserted row.
	Proposed string
}

// Assignment is one part of a SET. Value is nil for DEFAULT.
type Assignment struct {
	Column *Column
	Value  Expr
}

// Change is an UPDATE, or with no Set a DELETE. The target is among the tables of From.
type Change struct {
	With  []*CTE
	From  Source
	Where Expr
	Set   []Assignment
}

// Merge is a MERGE, as changes of different rows and inserts, which all see the table as the statement finds it.
type Merge struct {
	With    []*CTE
	Changes []*Change
	Inserts []*Insert
}

func (*Empty) isAction()  {}
func (*Create) isAction() {}
func (*Insert) isAction() {}
func (*Change) isAction() {}
func (*Merge) isAction()  {}
