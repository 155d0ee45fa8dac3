// Package load holds what the steps that look up and change tables have in common.
package load

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Address is the table that a step's settings name.
type Address struct {
	Name       ir.TableName
	Connection *ir.Connection
}

// Written declares the table that a step changes. Its settings stand under prefix, such as "lookup/". The error is a gap.
func Written(step *rules.Step, prefix string) (Address, error) {
	connection := step.Connection("connection")
	name, err := step.Target(connection, prefix+"schema", prefix+"table")
	return Address{Name: name, Connection: connection}, err
}

// Read declares the table that a step looks rows up in. The error is a gap.
func Read(step *rules.Step, prefix string) (Address, error) {
	connection := step.Connection("connection")
	name, err := step.TableName(connection, prefix+"schema", prefix+"table")
	if err == nil {
		step.Reads(name)
	}
	return Address{Name: name, Connection: connection}, err
}

// Table is a table as one step finds it.
type Table struct {
	table.Target
	Flow *rules.Flow
	Name ir.TableName
	// IsLoadedWhole is set where the step reads all rows at once, and not by a prepared statement.
	IsLoadedWhole bool
}

// Open returns the table for a step's lowering.
func (a Address) Open(flow *rules.Flow) Table {
	target := table.Target{Values: flow.Values, Version: flow.Table(a.Name), Connection: a.Connection, Tables: flow}
	return Table{Target: target, Flow: flow, Name: a.Name}
}

// OpenToRead is Open for a step that only looks rows up, and so may name a view. The error is a gap.
func (a Address) OpenToRead(flow *rules.Flow) (Table, error) {
	opened := a.Open(flow)
	rows, schema, err := sql.Database{Values: flow.Values, Connection: a.Connection, Table: flow.Table}.ViewRows(a.Name)
	if schema != nil {
		opened.Version, opened.View = &ir.Version{Table: opened.Version.Table, Schema: schema}, &rows
	}
	return opened, err
}

// Write records the step's change. Rows are whole rows of the table.
func (t Table) Write(effect ir.Effect, rows ir.Stream, key ...ir.KeyPart) {
	write := table.Write(effect, rows, key...)
	write.KeepsCounter = t.KeepsCounter
	t.Flow.Write(t.Name, write)
}

// Field gives a stored value as Kettle reads it from the column.
func (t Table) Field(stored ir.Expr, column ir.TableColumn) ir.Value {
	if column.IsFixedWidth() && t.Connection.Dialect == ir.MySQL {
		stored = ir.Func("rtrim", ir.Varchar.Type(), stored, ir.Text(" "))
	}
	if t.IsLoadedWhole {
		return t.Values.FromDatabase(stored, &column, t.Connection)
	}
	return t.Values.Prepared().FromDatabase(stored, &column, t.Connection)
}

// Refuse fails the query, and so the load, if a row meets a condition.
func Refuse(rows ir.Stream, when ir.Expr, message string) ir.Stream {
	return table.Refuse(rows, when, message)
}

// ColumnOf returns the column of a field that the rows are known to have.
func ColumnOf(rows ir.Stream, name string) *ir.Column { return rows.Fields[rows.Index(name)].Column }

// NewInteger is a key that a step adds to its rows, with the length that the step gives it.
func NewInteger(expr ir.Expr, length int) ir.Value {
	if !ir.TypeOf(expr).IsWhole() {
		expr = ir.CastTo(expr, ir.BigInt.Type())
	}
	format := ir.Format{Length: ir.SizeOf(length), Precision: ir.SizeOf(0)}
	return ir.Value{Expr: expr, Kind: ir.KindInteger, Format: format}
}
