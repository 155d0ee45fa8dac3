package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Listed gives the tables of a schema by a connection's DDL and exports, as the run has left them so far. The error is a gap.
func (e *Estate) Listed(defined *kettle.Connection, schema string) (listed []rules.ListedTable, err error) {
	connection, usual := e.Use(defined), defaultSchema(&defined.Connection)
	sought := []string{cmp.Or(schema, usual)}
	if schema == "" && defined.SearchPath != nil {
		sought = defined.SearchPath
	}
	isSought := func(schema string) bool {
		return slices.ContainsFunc(sought, func(name string) bool { return name == "" || strings.EqualFold(name, cmp.Or(schema, usual, name)) })
	}
	put := func(name string, columns []ir.TableColumn) {
		listed = slices.DeleteFunc(listed, func(table rules.ListedTable) bool { return strings.EqualFold(table.Name, name) })
		if table := (rules.ListedTable{Name: name}); len(columns) > 0 {
			for _, column := range columns {
				table.Columns = append(table.Columns, column.Name)
			}
			listed = append(listed, table)
		}
	}
	described := e.catalog.Tables(&defined.Connection)
	if len(described) == 0 {
		return nil, diag.UnknownType.Gapf("it asks what the database of %q has, for which there is no DDL", defined.Name).Needing(defined.Name)
	}
	for _, table := range described {
		if isSought(table.Schema) {
			put(table.Name, table.Definition.Columns)
		}
	}
	for _, table := range e.Tables {
		switch last := table.Last; {
		case table.Connection != connection || last.Write == nil || !isSought(table.SourceSchema):
		case last.Write.Drops:
			put(table.Name.Name, nil)
		default:
			put(table.Name.Name, last.Schema.Columns)
		}
	}
	return listed, nil
}
