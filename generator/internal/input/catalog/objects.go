package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Object finds the view or the sequence that a connection's DDL defines under a name. Without one, neither is set.
func (c *Catalog) Object(connection *ir.Connection, name ir.TableName, defaultSchema string) sql.Table {
	c.tablesOf(connection)
	candidates := c.objects[strings.ToLower(connection.Name)][strings.ToLower(name.Name)]
	for _, schema := range []string{cmp.Or(name.Schema, defaultSchema), ""} {
		if i := slices.IndexFunc(candidates, func(object sql.Table) bool { return strings.EqualFold(object.Schema, schema) }); i >= 0 {
			return candidates[i]
		}
	}
	// A table of that name may be the one that is meant.
	if name.Schema == "" && len(candidates) == 1 && !slices.ContainsFunc(c.SchemasWith(connection, name.Name), func(schema string) bool {
		return !strings.EqualFold(schema, candidates[0].Schema)
	}) {
		return candidates[0]
	}
	return sql.Table{}
}

// ColumnsNumberedBy counts the columns of a connection's DDL whose numbers come from a sequence of some name.
func (c *Catalog) ColumnsNumberedBy(connection *ir.Connection, sequence ir.TableName) (count int) {
	c.tablesOf(connection)
	for _, schema := range c.numbered[[2]string{strings.ToLower(connection.Name), strings.ToLower(sequence.Name)}] {
		if schema == "" || sequence.Schema == "" || sequence.Path() != nil || strings.EqualFold(schema, sequence.Schema) {
			count++
		}
	}
	return count
}

// IsDeclared reports whether the project has a model or a source for a landed table.
func (c *Catalog) IsDeclared(landed project.Landed) bool {
	_, found := c.project.Locate(landed)
	return found || landed.IsMapped()
}

func (c *Catalog) keepObjects(connection string, tables, objects []sql.Table) {
	c.objects[connection] = byName(objects)
	for _, table := range tables {
		for _, column := range table.Definition.Columns {
			if sequence := column.Sequence; sequence.Name != "" {
				key := [2]string{connection, strings.ToLower(sequence.Name)}
				c.numbered[key] = append(c.numbered[key], sequence.Schema)
			}
		}
	}
}
