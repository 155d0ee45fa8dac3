package pipeline

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Unknown is a table that only a file of SQL names.
func Unknown(name ir.TableName, columns []ir.TableColumn) *Table {
	name = withoutDefault(name)
	return &Table{ID: TableID(name), Name: name, Last: &ir.Version{Schema: &ir.Schema{Columns: columns}}}
}

func withoutDefault(name ir.TableName) ir.TableName {
	if strings.EqualFold(name.Schema, "public") || strings.EqualFold(name.Schema, "dbo") {
		name.Schema = ""
	}
	return name
}

// FromModel undoes the names of models that stand for tables: gold__orders, public__orders.
func FromModel(name ir.TableName) ir.TableName {
	if schema, table, ok := strings.Cut(name.Name, "__"); ok && name.Schema == "" && table != "" && !strings.Contains(table, "__") {
		name.Schema, name.Name = schema, table
	}
	return name
}

// Match finds the table that SQL means by a name, or returns nil. A schema must be the table's own, its connection's
// name or where it has landed. Of several, one that is likewise written or not is preferred, and then the first.
func Match(tables []*Table, name ir.TableName, written bool) *Table {
	for _, spelled := range []ir.TableName{name, withoutDefault(name), withoutDefault(FromModel(name))} {
		fitting := slices.DeleteFunc(slices.Clone(tables), func(table *Table) bool {
			schemas := append([]string{"", table.Name.Connection, table.Name.Schema}, table.Schemas...)
			if table.Last.Write != nil {
				schemas = append(schemas, "gold")
			}
			return !strings.EqualFold(table.Name.Name, spelled.Name) ||
				!slices.ContainsFunc(schemas, func(schema string) bool { return strings.EqualFold(schema, spelled.Schema) })
		})
		if len(fitting) > 0 {
			return fitting[max(0, slices.IndexFunc(fitting, func(table *Table) bool { return (table.Last.Write != nil) == written }))]
		}
	}
	return nil
}
