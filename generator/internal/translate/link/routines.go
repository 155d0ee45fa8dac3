package link

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Routines gives those of a connection's DDL, and those that the running entry point has defined so far.
func (e *Estate) Routines(connection *ir.Connection) *sql.Routines {
	if defined := e.routines[strings.ToLower(connection.Name)]; defined != nil {
		return defined
	}
	return e.catalog.Routines(connection)
}

// DefineRoutines takes in those of a script that a step runs.
func (e *Estate) DefineRoutines(connection *ir.Connection, script ir.Template) {
	e.routines[strings.ToLower(connection.Name)] = e.Routines(connection).With(script, connection.Dialect, nil)
}
