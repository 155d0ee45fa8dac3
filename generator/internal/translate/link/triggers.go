package link

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var sideEffect = diag.Define(diag.Code{
	ID: "G305", Title: "the database changes rows by itself", Cause: diag.Unsupported,
	Doc: "A write sets off a trigger, or a foreign key that follows a delete, and no model does what that does. The tables that it " +
		"may change are disabled. If it cannot change a row that you need, take it out of the connection's `ddl`.",
	Example: "A `BEFORE UPDATE` trigger that sets `last_update`.",
})

// runningSQL holds the types of steps that may make any kind of change to a table, where they are not translated.
var runningSQL = []string{"SQL", "ExecSQL", "DBProc"}

// refuseSideEffects disables the tables that a trigger or a cascading key may change.
func (e *Estate) refuseSideEffects() {
	definitions := map[*Connection]*sql.Definitions{}
	for _, table := range e.Tables {
		if !table.IsBuilt() || table.Connection == nil || table.Name.Connection == ir.FileConnection {
			continue
		}
		if definitions[table.Connection] == nil {
			definitions[table.Connection] = e.definitionsOf(table.Connection)
		}
		for version := table.Last; version.Write != nil; version = version.Previous {
			if write := version.Write; write.Gap == nil || slices.Contains(runningSQL, write.Origin.Type) {
				for _, effect := range definitions[table.Connection].SetOffBy(table.Name.Name, verbsOf(write)...) {
					e.refuseSideEffect(table, write.Origin, effect)
				}
			}
		}
	}
}

func (e *Estate) refuseSideEffect(changed *Table, origin *ir.Origin, effect sql.SideEffect) {
	gap := origin.Locate(sideEffect.Gapf("its change to %s sets off the trigger %s", changed.Name, effect.Trigger))
	if effect.Trigger == "" {
		gap = origin.Locate(sideEffect.Gapf("it deletes from %s, and a foreign key passes that on", changed.Name))
	}
	for _, table := range e.Tables {
		if table.Name.Connection == ir.FileConnection || !changed.Connection.reaches(table.Connection) || table.IsLeftToPentaho() {
			continue
		}
		// A table that is emptied and filled anew keeps no row for a key to delete.
		if effect.MayChange(table.Name.Name) && (effect.Trigger != "" || !isEmptied(table)) {
			table.AddGap(gap)
		}
	}
}

func isEmptied(table *Table) bool {
	for version := table.Last; version.Write != nil; version = version.Previous {
		if version.Write.Effect == ir.Replace {
			return true
		}
	}
	return false
}

// verbsOf lists the statements that a write may stand for.
func verbsOf(write *ir.Write) []string {
	switch write.Effect {
	case ir.Append:
		return []string{"insert"}
	case ir.Delete:
		return []string{"delete"}
	case ir.Replace:
		verbs := []string{"truncate"}
		if write.KeepsCounter {
			verbs = []string{"delete"}
		}
		if !ir.IsEmpty(write.Rows) {
			verbs = append(verbs, "insert")
		}
		return verbs
	case ir.Update:
		if write.Key != nil || write.NeedsRows {
			return []string{"update"}
		}
	default:
		if write.Key != nil {
			return []string{"insert", "update"}
		}
	}
	return []string{"insert", "update", "delete"}
}
