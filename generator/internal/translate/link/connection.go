package link

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Connection is a connection in use, and where its tables have landed.
type Connection struct {
	// Kettle is its first definition, with variables expanded as far as they are known.
	Kettle      kettle.Connection
	Settings    config.Connection
	listed      bool
	definitions *sql.Definitions
}

// Use returns the connection of a definition. The configuration knows connections by name alone.
func (e *Estate) Use(defined *kettle.Connection) *Connection {
	for _, connection := range e.Connections {
		if strings.EqualFold(connection.Kettle.Name, defined.Name) {
			return connection
		}
	}
	connection := &Connection{Kettle: *defined}
	connection.Settings, connection.listed = e.config.Connection(defined.Name)
	if !connection.listed && e.survey {
		connection.Settings, connection.listed = config.Connection{Schema: e.surveySchema(defined), Schemas: map[string]string{}}, true
	}
	e.Connections = append(e.Connections, connection)
	return connection
}

func (c *Connection) landing() Landing { return Landing{c.Settings.Catalog, c.Settings.Schema} }

// surveySchema proposes where a connection's tables land. Two names for the same tables share a schema.
func (e *Estate) surveySchema(defined *kettle.Connection) string {
	taken := naming.Taken{}
	for _, other := range e.Connections {
		if isOneDatabase(&other.Kettle, defined) && !differByUser(&other.Kettle, defined) {
			return other.Settings.Schema
		}
		taken.Claim(other.Settings.Schema)
	}
	if landed := e.surveyed(defined, homeSchema(defined)); landed != "" {
		return landed
	}
	return taken.Claim("raw_" + naming.ASCII(defined.Name))
}

// surveyed finds where a schema that a connection sees has been proposed to land, for it or for another, or returns "".
func (e *Estate) surveyed(defined *kettle.Connection, schema string) string {
	for _, other := range e.Connections {
		if schema == "" || !shareSchemas(&other.Kettle, defined) {
			continue
		}
		if strings.EqualFold(homeSchema(&other.Kettle), schema) {
			return other.Settings.Schema
		}
		for source, landed := range other.Settings.Schemas {
			if strings.EqualFold(source, schema) {
				return landed
			}
		}
	}
	return ""
}

// Unlisted returns the gap of a step that uses a connection which the configuration does not list, or nil.
func (c *Connection) Unlisted() *diag.Gap {
	if c.listed {
		return nil
	}
	return UnknownConnection.Gapf("the %s connection %q is not listed in %s", productName(&c.Kettle.Connection), c.Kettle.Name, config.FileName).
		Needing(c.Kettle.Name)
}

var productNames = map[ir.Dialect]string{
	ir.PostgreSQL: "PostgreSQL", ir.MySQL: "MySQL", ir.SQLServer: "SQL Server", ir.Oracle: "Oracle", ir.SQLite: "SQLite", ir.H2: "H2",
}

func productName(connection *ir.Connection) string {
	return cmp.Or(productNames[connection.Dialect], "database")
}

// defaultSchema is the schema of a name that has none, or "" where that cannot be told.
func defaultSchema(connection *ir.Connection) string {
	switch connection.Dialect {
	case ir.PostgreSQL, ir.H2:
		return "public"
	case ir.SQLServer:
		return "dbo"
	case ir.SQLite:
		return "main"
	case ir.MySQL:
		if !strings.ContainsAny(connection.Database, "$%") {
			return connection.Database
		}
	}
	return ""
}

// landing says where the tables of one schema of the database have landed, and whether the user has said so.
func (e *Estate) landing(connection *Connection, schema string, isDefault bool) (landing Landing, mapped bool) {
	settings := connection.Settings
	if !connection.listed {
		return Landing{Schema: "raw_" + naming.ASCII(connection.Kettle.Name+" "+schema)}, true
	}
	for source, landed := range settings.Schemas {
		if strings.EqualFold(source, schema) {
			return Landing{settings.Catalog, landed}, true
		}
	}
	if e.survey && !isDefault && settings.Schemas != nil {
		settings.Schemas[schema] = cmp.Or(e.surveyed(&connection.Kettle, schema), settings.Schema+"_"+naming.ASCII(schema))
		return Landing{settings.Catalog, settings.Schemas[schema]}, true
	}
	return Landing{settings.Catalog, settings.Schema}, false
}
