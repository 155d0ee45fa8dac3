package syntax

import "github.com/ekos-gen/ekos-gen/generator/ir"

// ObjectUse is what a statement does to a sequence, a schema or the tables that refer to one.
type ObjectUse struct {
	Verb ir.ObjectVerb
	*Table
}

// Use chooses the schemas of later bare names, or in SQL Server their database. With none it goes back to the connection's.
type Use struct{ Path []string }

// ListLimit sets MySQL's group_concat_max_len for later statements.
type ListLimit struct{ Bytes int64 }

// SetZone sets the time zone of the session. Name is in lower case.
type SetZone struct{ Name string }

// Rename moves the rows of every other target to the one after it, pair by pair.
type Rename struct{}

// Refresh gives a materialized view the rows of its query, or none.
type Refresh struct{ NoData bool }

// DropSchema drops every table of the schemas among its statement's objects.
type DropSchema struct{}

// Like is the table whose columns a new one takes, ahead of any of its own, and what it takes with them.
type Like struct {
	*Table
	Defaults, Keys, Checks, Identity bool
}

// SetSequence makes, drops or moves a sequence.
type SetSequence struct {
	Sequence                  *Table
	Creates, Drops, IfMissing bool
	Options                   SequenceOptions
	// Position is the query of setval's number. The sequence gives that next, unless IsCalled is set.
	Position *Query
	IsCalled bool
}

// CatchUp sets sequences that rows name to the highest numbers of their columns, which is where serial columns go on from anyway.
type CatchUp struct{}

// Several is the actions of one statement that names several sequences.
type Several []*SetSequence

// Alter changes the columns of a table.
type Alter struct {
	Changes []ColumnChange
	// NextSerial is MySQL's AUTO_INCREMENT, or 0. Reseeds is set where it is SQL Server's, which heeds no stored number.
	NextSerial int64
	Reseeds    bool
}

// ColumnVerb is what an ALTER TABLE does to a column.
type ColumnVerb uint8

// The verbs. Redefine replaces all that is said of a column, where Retype keeps its default and its constraints.
const (
	AddColumn ColumnVerb = iota
	DropColumn
	RenameColumn
	Redefine
	Retype
	SetDefault
	SetNotNull
	DropNotNull
)

// ColumnChange is one part of an ALTER TABLE.
type ColumnChange struct {
	Verb ColumnVerb
	Name string
	// Definition is a table of the column alone, as the statement describes it. It is nil where the verb says all.
	Definition *TableDefinition
	// Using is PostgreSQL's way to convert the stored values, or nil.
	Using Expr
	// FillsNulls is set where SQL Server gives the stored rows the default of a column that may be null.
	FillsNulls bool
	IfMissing  bool
}

func (*SetZone) isAction()     {}
func (*CatchUp) isAction()     {}
func (*Use) isAction()         {}
func (*ListLimit) isAction()   {}
func (*Rename) isAction()      {}
func (*Refresh) isAction()     {}
func (*DropSchema) isAction()  {}
func (*SetSequence) isAction() {}
func (Several) isAction()      {}
func (*Alter) isAction()       {}
