package link

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Naming is what a step says to its database.
type Naming struct {
	Connection string
	// SQL may hold secrets.
	SQL func() string
	// Routines are those that the step has been translated with.
	Routines *sql.Routines
	Origin   *ir.Origin

	root  *Root
	entry int
}

// Names records what a step of the running entry says.
func (e *Estate) Names(naming Naming) {
	naming.root, naming.entry = e.Current, e.entries
	e.Naming = append(e.Naming, naming)
}

// NamedOn lists the names that the estate uses in a connection's database, whether or not their steps are translated.
// written are the tables and sequences that it changes.
func (e *Estate) NamedOn(connection *Connection) (tables, written, inSQL []sql.ObjectName) {
	for _, table := range e.Tables {
		name := sql.ObjectName{Schema: table.Name.Schema, Name: table.Name.Name, IsTable: true}
		if !connection.reaches(table.Connection) || isSystem(table) {
			continue
		}
		if table.IsSequence() {
			written = append(written, sql.ObjectName{Schema: name.Schema, Name: name.Name})
			continue
		}
		if tables = append(tables, name); table.IsBuilt() {
			written = append(written, name)
		}
	}
	for _, naming := range e.Naming {
		if strings.EqualFold(naming.Connection, connection.Kettle.Name) {
			inSQL = append(inSQL, sql.ObjectNames(naming.SQL(), connection.Kettle.Dialect)...)
		}
	}
	return tables, written, inSQL
}

// BareSchemas lists the schemas that a name without one may mean on a connection, as far as its definition says.
func (c *Connection) BareSchemas() []string {
	schemas := searchPath(&c.Kettle)
	for i, schema := range schemas {
		if schema == ownSchema {
			schemas[i] = c.Kettle.User
		}
	}
	if usual := defaultSchema(&c.Kettle.Connection); len(schemas) == 0 && usual != "" {
		return []string{usual}
	}
	return schemas
}
