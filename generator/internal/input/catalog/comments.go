package catalog

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Comments gives those that a connection's DDL has for a table, without their secrets.
func (c *Catalog) Comments(connection *ir.Connection, name ir.TableName, defaultSchema string) sql.Comments {
	found := choose(c.tablesOf(connection)[0][strings.ToLower(name.Name)], name, defaultSchema).Comments
	cleaned := sql.Comments{Table: kettle.RedactComment("", found.Table), Columns: map[string]string{}}
	for column, comment := range found.Columns {
		cleaned.Columns[column] = kettle.RedactComment(column, comment)
	}
	return cleaned
}
