package link

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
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
	before := e.Routines(connection)
	after := before.With(script, connection.Dialect, nil)
	e.routines[strings.ToLower(connection.Name)] = after
	for _, name := range after.Since(before) {
		e.definings = append(e.definings, defining{name, connection.Name, after, e.Current, e.entries, e.isOnBranch})
	}
}

// defining is a step's definition of a routine.
type defining struct {
	name, connection string
	routines         *sql.Routines
	root             *Root
	entry            int
	isOnBranch       bool
}

var contestedRoutine = diag.Define(diag.Code{
	ID: "G321", Title: "a routine has several definitions", Cause: diag.NeedsInput,
	Doc: "A step calls a routine that a job defines anew, either later or only on one branch. Which definition it finds then depends on " +
		"earlier runs, so what its job writes from there on is disabled. Keep one definition, or define it before the call on every way.",
	Example: "A job that calls `load_day`, and then replaces it with another text.",
})

// refuseContestedRoutines disables what follows a call whose routine may be another than the one that was translated.
func (e *Estate) refuseContestedRoutines() {
	if len(e.definings) == 0 {
		return
	}
	for _, call := range e.Naming {
		i := slices.IndexFunc(e.Connections, func(c *Connection) bool { return strings.EqualFold(c.Kettle.Name, call.Connection) })
		if i < 0 || call.Origin.Gap != nil {
			continue
		}
		connection := &e.Connections[i].Kettle.Connection
		var named *sql.Mentions
		for _, other := range e.definings {
			if !strings.EqualFold(other.connection, call.Connection) || !e.mayFind(call, other) ||
				call.Routines.Agrees(other.routines, other.name, connection) && !e.mayMiss(call, other, connection) {
				continue
			}
			if named == nil {
				named = e.definitionsOf(e.Connections[i]).Mentions()
				named.AddSQL(call.SQL())
			}
			if named.MayChange(other.name) {
				e.distrustFrom(call, contestedRoutine.Gapf("it calls %s, which %s defines in another way", other.name, other.root.File).Needing(other.name))
				break
			}
		}
	}
}

// mayFind reports whether a definition can still stand at a call: no later one is sure to come between the two.
func (e *Estate) mayFind(call Naming, d defining) bool {
	comesBefore := func(d defining) bool { return d.root == call.root && d.entry <= call.entry }
	return !slices.ContainsFunc(e.definings, func(later defining) bool {
		return later.name == d.name && later.connection == d.connection && comesBefore(later) && !later.isOnBranch && (!comesBefore(d) || later.entry > d.entry)
	})
}

// mayMiss reports whether a call was translated with a definition that its run may skip, and so find another in the DDL.
func (e *Estate) mayMiss(call Naming, d defining, connection *ir.Connection) bool {
	isSettled := slices.ContainsFunc(e.definings, func(sure defining) bool {
		return sure.name == d.name && sure.root == call.root && sure.entry <= call.entry && !sure.isOnBranch
	})
	return d.isOnBranch && !isSettled && !e.catalog.Routines(connection).Agrees(call.Routines, d.name, connection)
}

func (e *Estate) distrustFrom(call Naming, gap *diag.Gap) {
	gap = call.Origin.Locate(gap)
	for _, write := range e.writings {
		if write.root == call.root && write.entry >= call.entry {
			write.table.distrust(gap)
		}
	}
}
