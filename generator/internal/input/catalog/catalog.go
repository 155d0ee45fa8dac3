// Package catalog knows the columns of the source databases' tables: from DDL, else from an export of information_schema,
// else from the copies that have landed in the warehouse.
package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Catalog reads each connection's DDL when it is first asked, since the Kettle files tell its dialect.
type Catalog struct {
	project *project.Project
	locked  map[string]lock.Table
	config  *config.Config
	// tables holds the tables of each connection's DDL, and then of its exports, by name.
	tables map[string][2]map[string][]sql.Table
	// objects holds each connection's views and sequences by name, and numbered a sequence's schema for each column that it numbers.
	objects  map[string]map[string][]sql.Table
	numbered map[[2]string][]string
	// types holds the warehouse's types that have been read.
	types map[string]ir.TableColumn
	// Embedded, if set, gives the SQL that a Kettle file has for a database, and false for any other file.
	Embedded func(file string, database config.Connection) (string, bool)
	// texts holds the DDL files that have been read.
	texts map[string]string
	// routines holds those of each connection's DDL.
	routines map[string]*sql.Routines
	// Problems are the statements that could not be read.
	Problems diag.Problems
	// Err is why an export could not be read.
	Err error
}

// New makes the catalog of a project.
func New(dbt *project.Project, cfg *config.Config, locked map[string]lock.Table) *Catalog {
	return &Catalog{
		project: dbt, config: cfg, locked: locked, texts: map[string]string{}, types: map[string]ir.TableColumn{},
		tables: map[string][2]map[string][]sql.Table{}, routines: map[string]*sql.Routines{},
		objects: map[string]map[string][]sql.Table{}, numbered: map[[2]string][]string{},
	}
}

// Schema describes a table as its own database has it, or gives an open schema.
func (c *Catalog) Schema(connection *ir.Connection, name ir.TableName, defaultSchema string) ir.Schema {
	for _, tables := range c.tablesOf(connection) {
		if schema := Choose(tables[strings.ToLower(name.Name)], name, defaultSchema); len(schema.Columns) > 0 {
			return needing(schema, name)
		}
	}
	return ir.Schema{}
}

// SchemasWith lists the schemas in which a connection's DDL and exports have a table. It has "" where they name none.
func (c *Catalog) SchemasWith(connection *ir.Connection, name string) (schemas []string) {
	for _, tables := range c.tablesOf(connection) {
		for _, table := range tables[strings.ToLower(name)] {
			schemas = append(schemas, table.Schema)
		}
	}
	for _, object := range c.objects[strings.ToLower(connection.Name)][strings.ToLower(name)] {
		schemas = append(schemas, object.Schema)
	}
	return schemas
}

// Choose finds a name among the definitions that have it. It lets a table without a schema fit any. Where the name has none, a table in the default schema is preferred, and
// then the only one of that name.
func Choose(candidates []sql.Table, name ir.TableName, defaultSchema string) ir.Schema {
	return choose(candidates, name, defaultSchema).Definition
}

func choose(candidates []sql.Table, name ir.TableName, defaultSchema string) sql.Table {
	for _, schema := range []string{cmp.Or(name.Schema, defaultSchema), ""} {
		for _, table := range slices.Backward(candidates) {
			if strings.EqualFold(table.Schema, schema) {
				return table
			}
		}
	}
	if name.Schema == "" && len(candidates) == 1 {
		return candidates[0]
	}
	return sql.Table{}
}

// needing makes what a schema lacks ask for the table by the estate's name for it.
func needing(schema ir.Schema, name ir.TableName) ir.Schema {
	schema.Columns = slices.Clone(schema.Columns)
	for i, column := range schema.Columns {
		if !column.Type.Known() {
			schema.Columns[i].Type.Needs = name.Column(column.Name)
		}
		schema.Columns[i].Default = defaultWithoutSecret(column)
		if lacking, ok := column.Default.(*ir.Unavailable); ok && lacking.Gap.Code == diag.UnknownType {
			schema.Columns[i].Default = unknownDefault(name, schema.Columns[i])
		}
	}
	return schema
}

func (c *Catalog) tablesOf(connection *ir.Connection) [2]map[string][]sql.Table {
	key := strings.ToLower(connection.Name)
	if _, read := c.tables[key]; !read {
		settings, _ := c.config.Connection(connection.Name)
		defined, objects := c.read(settings, connection.Dialect)
		c.keepObjects(key, defined, objects)
		var exported []sql.Table
		for _, file := range settings.Columns {
			tables, err := c.readColumns(file, connection.Dialect)
			exported, c.Err = append(exported, tables...), cmp.Or(c.Err, err)
		}
		c.tables[key] = [2]map[string][]sql.Table{byName(defined), byName(exported)}
	}
	return c.tables[key]
}

func byName(tables []sql.Table) map[string][]sql.Table {
	named := map[string][]sql.Table{}
	for _, table := range tables {
		name := strings.ToLower(table.Name)
		named[name] = append(named[name], table)
	}
	return named
}

// script reads a file of DDL, without any rows that it holds.
func (c *Catalog) script(file string, database config.Connection, dialect ir.Dialect) (string, error) {
	if c.Embedded != nil {
		if text, isKettle := c.Embedded(file, database); isKettle {
			return text, nil
		}
	}
	if _, read := c.texts[file]; !read {
		text, err := ReadText(c.project.Resolve(file))
		if err != nil {
			return "", err
		}
		c.texts[file] = sql.WithoutRows(text, dialect)
	}
	return c.texts[file], nil
}

func (c *Catalog) read(database config.Connection, dialect ir.Dialect) (tables, objects []sql.Table) {
	var files []sql.DDLFile
	for _, name := range database.DDL {
		if text, err := c.script(name, database, dialect); err != nil {
			c.Problems = append(c.Problems, diag.Problemf(diag.Position{File: name}, "%v", err))
		} else {
			files = append(files, sql.DDLFile{Name: name, Text: text})
		}
	}
	tables, objects, problems := sql.ParseDatabase(files, dialect)
	c.Problems = append(c.Problems, problems...)
	return tables, objects
}

// Scripts gives the texts of a connection's DDL. A file that cannot be read defines nothing.
func (c *Catalog) Scripts(connection config.Connection, dialect ir.Dialect) (texts []string) {
	for _, file := range connection.DDL {
		if text, err := c.script(file, connection, dialect); err == nil {
			texts = append(texts, text)
		}
	}
	return texts
}

// Tables lists those that a connection's DDL and exports describe, by name.
func (c *Catalog) Tables(connection *ir.Connection) []sql.Table {
	var all []sql.Table
	for _, tables := range c.tablesOf(connection) {
		for _, name := range slices.Sorted(maps.Keys(tables)) {
			all = append(all, tables[name]...)
		}
	}
	return all
}
