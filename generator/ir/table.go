package ir

import (
	"slices"
	"strings"
)

// Dialect is the SQL that a connection's database speaks.
type Dialect string

// The dialects. MariaDB is MySQL.
const (
	PostgreSQL Dialect = "postgresql"
	MySQL      Dialect = "mysql"
	SQLServer  Dialect = "sqlserver"
	Oracle     Dialect = "oracle"
	SQLite     Dialect = "sqlite"
	H2         Dialect = "h2"
	Generic    Dialect = "generic"
	// Trino and Databricks are for plain SQL and drafts. No Kettle connection has them.
	Trino      Dialect = "trino"
	Databricks Dialect = "databricks"
)

// Collation says how a database compares text: the name of one of its collations, or one of the two kinds below.
type Collation string

// The kinds of collation. The zero value means that nothing says.
const (
	CaseSensitive   Collation = "case-sensitive"
	CaseInsensitive Collation = "case-insensitive"
)

// Connection is a Kettle database connection, without its credentials.
type Connection struct {
	Name string
	// Type is Kettle's own word, such as MSSQLNATIVE.
	Type      string
	Dialect   Dialect
	Collation Collation
	Database  string
	// Attributes holds Kettle's options, such as SUPPORTS_BOOLEAN_DATA_TYPE and SQL_CONNECT.
	Attributes map[string]string
	// Options holds what the JDBC driver is given, in the Options tab or in the URL, by names in lower case.
	Options map[string]string
	// UsesJTDS is set where SQL Server is reached by that driver, and not by Microsoft's.
	UsesJTDS bool
	// SendsWholeSeconds is set where the driver drops the fraction of each time that it is given.
	SendsWholeSeconds bool
	// LongestList is the number of bytes at which MySQL cuts a GROUP_CONCAT, or 0 where nothing says.
	LongestList int64
	Server      Server
	// Routines are the stored procedures and functions that are known. They may be nil, and a pack is sent none.
	Routines Routines
}

// Routines is what the generator's SQL front end knows of a database's routines.
type Routines interface{ Defines(name string) bool }

// Server tells apart the servers that share a dialect and differ in results. The zero value means that nothing says.
type Server string

// The servers.
const (
	MariaDBServer Server = "MariaDB"
	MySQL55Server Server = "MySQL before 5.6"
	MySQL56Server Server = "MySQL from 5.6"
	MySQL8Server  Server = "MySQL from 8.0.21"
	// EarlySQLServer is a database below compatibility level 130.
	EarlySQLServer Server = "SQL Server before 2016"
)

// IsMySQL reports whether the server is known to be MySQL itself.
func (s Server) IsMySQL() bool { return s == MySQL55Server || s.RoundsFractions() }

// RoundsFractions reports whether it is a MySQL that rounds the digits of a second which a type lacks.
func (s Server) RoundsFractions() bool { return s == MySQL56Server || s == MySQL8Server }

// Option returns the value of a driver's option, whatever the case of its name, or "".
func (c *Connection) Option(name string) string { return c.Options[strings.ToLower(name)] }

// FileConnection stands for the connection of a table that is a data file.
const FileConnection = "(file)"

// TableName is a table as a step or a query spells it, without quotes. Schema may be empty.
type TableName struct {
	Connection, Schema, Name string
}

func (n TableName) String() string {
	name := n.Name
	if n.Path() != nil {
		n.Schema = ""
	}
	for _, qualifier := range [...]string{n.Schema, n.Connection} {
		if qualifier != "" {
			name = qualifier + "." + name
		}
	}
	return name
}

// TableColumn is a column of a table in the source database.
type TableColumn struct {
	Name string
	// Type is how the warehouse holds it. Declared is the database's own base type in lower case, such as "char".
	Type     Type
	Declared string
	// Length bounds a text column; Precision is the fraction digits of a time.
	Length, Precision Size
	// Collation is the one that the column has, itself or through its table or database.
	Collation Collation
	Storage
	// Default is what an insert stores if it leaves the column out: nil for null, perhaps an Unavailable.
	Default Expr
	// Serial is set for serial, identity and auto-increment columns.
	Serial bool
	// Sequence is the one that numbers it, where the DDL tells. It names no connection.
	Sequence TableName
	// Identity is set for a serial column whose numbers no other can share.
	Identity bool
}

// IsFixedWidth reports whether the column pads its text with blanks.
func (c TableColumn) IsFixedWidth() bool {
	return slices.Contains([]string{"char", "character", "nchar", "bpchar"}, c.Declared)
}

// Schema is what is known about a table's columns.
type Schema struct {
	Columns []TableColumn
	// Closed is set where Columns is the whole list, in the table's order.
	Closed bool
	// Listed is set where an open schema is assumed to have all its columns, though perhaps not their types.
	Listed bool
	// Key is the primary key or the configured one, and Unique lists any others.
	Key    []string
	Unique [][]string
	// Checks holds the conditions of the check constraints in the database's SQL.
	Checks      []string
	ForeignKeys []ForeignKey
	// Unindexed names the columns that a MySQL script leaves out of every index.
	Unindexed []string
	// KeysUnknown is set where the table may have keys that are not listed, as its columns come from no DDL.
	KeysUnknown bool
	// Order is the configured order in which the database returns rows.
	Order []string
	// FirstSerial is the first number of the serial column; 0 means 1. NextSerial is the one that its sequence has reached, if known.
	FirstSerial, NextSerial int64
	// View and Sequence are set for a table that is one.
	View     *View
	Sequence *Sequence
}

// ForeignKey refers to the rows of a table in the same database.
type ForeignKey struct {
	Columns []string
	// Table is empty where an export does not name it.
	Schema, Table string
	// To are the columns that it refers to. Without any, those are the table's primary key.
	To []string
}

// Column finds a column, whatever its case. An exact spelling wins.
func (s *Schema) Column(name string) (TableColumn, bool) {
	i := slices.IndexFunc(s.Columns, func(c TableColumn) bool { return c.Name == name })
	if i < 0 {
		i = slices.IndexFunc(s.Columns, func(c TableColumn) bool { return strings.EqualFold(c.Name, name) })
	}
	if i < 0 {
		return TableColumn{}, false
	}
	return s.Columns[i], true
}

// Referring lists the columns of the foreign keys.
func (s *Schema) Referring() (columns []string) {
	for _, key := range s.ForeignKeys {
		columns = append(columns, key.Columns...)
	}
	return columns
}

// UniqueKeys lists the primary key and the other unique ones.
func (s *Schema) UniqueKeys() [][]string {
	if len(s.Key) == 0 {
		return slices.Clone(s.Unique)
	}
	return append([][]string{s.Key}, s.Unique...)
}

// Complete fills in a schema that is not closed from the table's definition. The configured key and order stand.
func (s *Schema) Complete(defined Schema) {
	if defined.Order = s.Order; len(s.Key) > 0 {
		defined.Key = s.Key
	}
	*s = defined
}

// Table is one table of the estate, however many ways it is spelled.
type Table struct {
	// Name is the first spelling met.
	Name TableName
	// Adopted is set where the first build starts from the landed rows.
	Adopted bool
}

// Version is a table at one moment of a run. It is a record and not a node: scans refer to it, so it keeps its identity
// when its Write is replaced, as by one that has its job's condition, or when its first Schema is completed.
type Version struct {
	Table *Table
	// Schema is the catalog's. Where that is not closed, it also has the columns written so far.
	Schema *Schema
	// Previous and Write are nil for the table as it was before the run.
	Previous *Version
	Write    *Write
	// Settled is set on a version that an earlier entry point made, and not the one that is being translated. That entry
	// point may not have run, so a rule cannot count on its writes having happened.
	Settled bool
}

// First returns the table as it was before the run.
func (v *Version) First() *Version {
	for v.Previous != nil {
		v = v.Previous
	}
	return v
}

// After returns the table as a write leaves it. A schema that is not closed gains the write's columns.
func (v *Version) After(write *Write) *Version {
	next := &Version{Table: v.Table, Schema: v.Schema, Previous: v, Write: write}
	if write.Defines != nil {
		next.Schema = write.Defines
	}
	if next.Schema.Closed {
		return next
	}
	wider := *next.Schema
	wider.Columns = slices.Clone(wider.Columns)
	for _, written := range write.Columns {
		stored := written.Value.Type.Nullable()
		i := slices.IndexFunc(wider.Columns, func(c TableColumn) bool { return strings.EqualFold(c.Name, written.Name) })
		if i < 0 {
			wider.Columns = append(wider.Columns, TableColumn{Name: written.Name, Type: stored})
		} else if common, ok := Common(wider.Columns[i].Type, stored); ok {
			wider.Columns[i].Type = common
		}
	}
	next.Schema = &wider
	return next
}

// Scan starts one use of the table, with a fresh column for each known one.
func (v *Version) Scan() *Scan {
	scan := &Scan{Version: v}
	for _, column := range v.Schema.Columns {
		scan.Columns = append(scan.Columns, &Column{Name: column.Name, Type: column.Type})
	}
	return scan
}

// Column finds a column of the scan by name. Where the schema is open, one that is not known yet is added, with an
// unknown type; where it is closed, the result is nil. Only the step that has made the scan may ask for a new column.
func (s *Scan) Column(name string) *Column {
	if known, ok := s.Version.Schema.Column(name); ok {
		name = known.Name
	}
	i := slices.IndexFunc(s.Columns, func(c *Column) bool { return c.Name == name })
	if i < 0 {
		i = slices.IndexFunc(s.Columns, func(c *Column) bool { return strings.EqualFold(c.Name, name) })
	}
	if i >= 0 {
		return s.Columns[i]
	}
	if s.Version.Schema.Closed {
		return nil
	}
	column := &Column{Name: name, Type: Type{Needs: s.Version.Table.Name.Column(name)}}
	s.Columns = append(s.Columns, column)
	return column
}
