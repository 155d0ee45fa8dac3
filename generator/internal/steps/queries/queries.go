// Package queries holds the rules of the steps that run a SQL query.
package queries

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

const family = "Queries"

// Rules returns the family's rules.
func Rules() []rules.Rule { return []rules.Rule{tableInput, databaseJoin, tableExists, columnExists} }

// stepQuery is a step's SQL and the connection that it runs on.
type stepQuery struct {
	*sql.Query
	connection *ir.Connection
}

// readQuery parses a step's SQL, and declares the tables that it reads. The error is a gap.
func readQuery(step *rules.Step, variablesPath string) (stepQuery, error) {
	connection, text := step.Connection("connection"), step.Settings.Text("sql")
	template := ir.PlainText(text)
	if step.Settings.Flag(variablesPath) {
		template = step.Variables.Template(text)
	}
	query, err := sql.ParseQueryOn(template, connection, step.Values.Functions...)
	if err != nil {
		declareWrites(step, connection, sql.ParseScriptOn(template, connection))
		return stepQuery{}, err
	}
	step.Reads(query.Tables(connection)...)
	step.Uses(query.Objects(connection)...)
	return stepQuery{query, connection}, nil
}

// declareWrites declares what SQL that is no plain query may change: the targets of its statements, or through a procedure
// any table. A function in a query is taken to write nothing.
func declareWrites(step *rules.Step, connection *ir.Connection, script *sql.Script) {
	step.Writes(script.Writes(connection)...)
	step.Uses(script.Objects(connection)...)
	if script.CallsProcedure() && script.WritesAny() {
		step.WritesAny(connection)
	}
}

func (q stepQuery) database(flow *rules.Flow) sql.Database {
	return sql.Database{Values: flow.Values, Connection: q.connection, Table: flow.Table, Tables: flow}
}
