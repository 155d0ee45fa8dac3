// Package catalog knows the columns of the source databases' tables.
package catalog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/config"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/sql"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Catalog reads each connection's DDL when it is first asked, since the Kettle files tell its dialect.
type Catalog struct {
	dir    string
	config *config.Config
	tables map[string]map[string][]sql.Table
	// Problems are the statements that could not be read.
	Problems diag.Problems
	// Assumed gives columns to the tables that nothing describes, by their bare names in lower case.
	Assumed map[string][]ir.TableColumn
}

// New makes the catalog of the project in a folder.
func New(dir string, cfg *config.Config) *Catalog {
	return &Catalog{dir: dir, config: cfg, tables: map[string]map[string][]sql.Table{}}
}

// Schema describes a table, or gives an open schema. A table without a schema in the DDL fits any; where the name has
// none, a table in the default schema is preferred, and then the only one of that name.
func (c *Catalog) Schema(connection *ir.Connection, name ir.TableName, defaultSchema string) ir.Schema {
	candidates := c.tablesOf(connection)[strings.ToLower(name.Name)]
	schemas := []string{name.Schema, ""}
	if name.Schema == "" {
		schemas = []string{defaultSchema, ""}
	}
	for _, schema := range schemas {
		for _, table := range slices.Backward(candidates) {
			if strings.EqualFold(table.Schema, schema) {
				return table.Definition
			}
		}
	}
	if name.Schema == "" && len(candidates) == 1 {
		return candidates[0].Definition
	}
	return ir.Schema{Columns: c.Assumed[strings.ToLower(name.Name)]}
}

func (c *Catalog) tablesOf(connection *ir.Connection) map[string][]sql.Table {
	key := strings.ToLower(connection.Name)
	if c.tables[key] == nil {
		c.tables[key] = map[string][]sql.Table{}
		settings, _ := c.config.Connection(connection.Name)
		for _, file := range settings.DDL {
			for _, table := range c.read(file, connection.Dialect) {
				for i, column := range table.Definition.Columns {
					if column.Type.Needs != "" {
						table.Definition.Columns[i].Type.Needs = connection.Name + "." + column.Type.Needs
					}
				}
				name := strings.ToLower(table.Name)
				c.tables[key][name] = append(c.tables[key][name], table)
			}
		}
	}
	return c.tables[key]
}

func (c *Catalog) read(file string, dialect ir.Dialect) []sql.Table {
	data, err := os.ReadFile(filepath.Join(c.dir, file))
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		c.Problems = append(c.Problems, diag.Problemf(diag.Position{File: file}, "%v", err))
		return nil
	}
	tables, problems := sql.ParseDDL(file, string(data), dialect)
	c.Problems = append(c.Problems, problems...)
	return tables
}
