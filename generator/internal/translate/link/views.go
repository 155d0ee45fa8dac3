package link

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var viewOfWritten = diag.Define(diag.Code{
	ID: "G306", Title: "a view of a table that the estate writes", Cause: diag.Unsupported,
	Doc: "The DDL defines the table as a view, which the estate writes through, or which is [read from its landed copy](statements.md#views). " +
		"That copy would not follow what the models write. For a view that is only read, write a model with its query, and name that as the table's `model`.",
	Example: "A Table input that reads `open_orders`, a view that calls an unknown function on the `orders` that the job loads.",
})

// viewOf gives the DDL's definition of a view. It is nil where the user has said where the view's own rows have landed.
func (e *Estate) viewOf(table *Table, defined *ir.Connection, name ir.TableName) *ir.View {
	found := e.catalog.Object(defined, name, defaultSchema(defined))
	if found.Definition.View == nil || table.IsLeftToPentaho() || !found.Definition.View.Materialized && e.catalog.IsDeclared(table.Landed()) {
		return nil
	}
	view := *found.Definition.View
	if table.InOtherSchema && (defined.Dialect != ir.PostgreSQL || found.Schema == "") {
		view.Schema = table.SourceSchema
	}
	return &view
}

// refuseViewsOfWritten disables a view of the database whose tables the estate writes, and one that it writes through.
func (e *Estate) refuseViewsOfWritten() {
	for _, view := range e.Tables {
		if view.Connection == nil || view.Name.Connection == ir.FileConnection || view.IsLeftToPentaho() || isMade(view) {
			continue
		}
		definitions := e.definitionsOf(view.Connection)
		for _, schema := range definitions.ViewsNamed(view.Name.Name) {
			if !view.isIn(schema) {
				continue
			}
			for _, name := range definitions.Beneath(schema, view.Name.Name) {
				for _, table := range e.byName[strings.ToLower(name.Name)] {
					if table != view && table.isIn(name.Schema) && view.Connection.reaches(table.Connection) {
						refuseView(view, table)
					}
				}
			}
		}
	}
}

func refuseView(view, table *Table) {
	switch {
	case view.IsBuilt():
		gap := viewOfWritten.Gapf("%s is a view of %s, and the estate writes through it", view.Name, table.Name)
		view.AddGap(gap)
		if !table.IsLeftToPentaho() {
			table.AddGap(gap)
		}
	case table.IsBuilt() && view.Settings.Model == "":
		view.AddGap(viewOfWritten.Gapf("%s is a view of %s, which the estate writes", view.Name, table.Name))
	}
}

// isIn takes the empty schema for the connection's own.
func (t *Table) isIn(schema string) bool {
	return schema == "" && !t.InOtherSchema || strings.EqualFold(schema, t.SourceSchema)
}

// isMade reports whether the estate itself makes or drops a table, or may.
func isMade(table *Table) bool {
	for version := table.Last; version.Write != nil; version = version.Previous {
		if write := version.Write; write.Defines != nil || write.Drops || write.Gap != nil {
			return true
		}
	}
	return false
}
