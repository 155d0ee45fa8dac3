// Package statements holds the rules of the steps and job entries that run SQL statements, or judge a query's rows.
package statements

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

const family = "SQL statements"

// Rules returns the family's rules.
func Rules() []rules.Rule {
	return []rules.Rule{sqlEntry, executeSQL, executeRow, dynamicRow, truncateTables, tableContent, waitForSQL, callProcedure}
}

// Declare declares the tables that a script reads and writes, and returns its gap.
func Declare(step *rules.Step, connection *ir.Connection, script *sql.Script) error {
	step.Declared.Guards = step.Declared.Guards || script.Raises()
	step.Reads(script.Reads(connection)...)
	step.Writes(script.Writes(connection)...)
	step.Uses(script.Objects(connection)...)
	if script.WritesAny() {
		step.WritesAny(connection)
	}
	return script.Err()
}

// RunEach runs a declared script for each row: see sql.Script.RunEach. The error is a gap.
func RunEach(flow *rules.Flow, connection *ir.Connection, script *sql.Script, rows ir.Stream, values []ir.Expr) error {
	return script.RunEach(store(flow, connection), rows, values)
}

func store(flow *rules.Flow, connection *ir.Connection) sql.Store {
	return sql.Store{
		Database: sql.Database{Values: flow.Values, Connection: connection, Table: flow.Latest, Tables: flow}, Write: flow.Write, Reached: flow.Reached,
		Assert: func(name string, rows ir.Stream, message string) { flow.Assert(name, rows, message) },
	}
}

func withVariables(step *rules.Step, text string, replaces bool) ir.Template {
	if replaces {
		return step.Variables.Template(text)
	}
	return ir.PlainText(text)
}
