package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// isOneDatabase reports whether two definitions reach the same database. On Oracle each user has one of its own.
func isOneDatabase(a, b *kettle.Connection) bool {
	return a.Database != "" && a.Database == b.Database && isOneServer(a, b) && (a.Dialect != ir.Oracle || a.User != "" && !differByUser(a, b))
}

var usualPorts = map[ir.Dialect]string{ir.PostgreSQL: "5432", ir.MySQL: "3306", ir.SQLServer: "1433", ir.Oracle: "1521"}

var ownMachine = map[string]string{"127.0.0.1": "localhost", "::1": "localhost", "[::1]": "localhost"}

func isOneServer(a, b *kettle.Connection) bool {
	address := func(c *kettle.Connection) string {
		return cmp.Or(ownMachine[c.Server], c.Server) + `\` + cmp.Or(c.Option("instance"), c.Option("instanceName")) + ":" + cmp.Or(c.Port, usualPorts[c.Dialect])
	}
	return a.Dialect == b.Dialect && strings.EqualFold(address(a), address(b))
}

// differByUser reports whether a bare name may mean each user's own table. In MySQL it never does.
func differByUser(a, b *kettle.Connection) bool {
	return !strings.EqualFold(a.User, b.User) && a.Dialect != ir.MySQL && a.Dialect != ir.SQLite && a.Dialect != ir.H2
}

// shareSchemas reports whether a schema's name means the same on two connections. MySQL's schemas are its databases.
func shareSchemas(a, b *kettle.Connection) bool {
	return isOneServer(a, b) && (a.Database != "" && a.Database == b.Database || a.Dialect == ir.MySQL && a.Server != "")
}

// homeSchema is the name by which other connections know the schema of a connection's bare names, in MySQL and Oracle.
func homeSchema(c *kettle.Connection) string {
	return map[ir.Dialect]string{ir.MySQL: c.Database, ir.Oracle: c.User}[c.Dialect]
}

// reaches reports whether SQL on one connection may change the tables of another.
func (c *Connection) reaches(other *Connection) bool {
	return other == c || isOneDatabase(&c.Kettle, &other.Kettle) || other.listed && other.Kettle.Dialect == c.Kettle.Dialect &&
		other.Settings.Schema == c.Settings.Schema && other.Settings.Catalog == c.Settings.Catalog
}

// Define tells the estate of a file's connections, whether or not a step uses them.
func (e *Estate) Define(connections []*kettle.Connection, variables rules.Variables) {
	for _, connection := range connections {
		name := strings.ToLower(connection.Name)
		if e.dialects[name] == "" {
			e.dialects[name] = connection.Expanded(func(text string) string { return variables.Template(text).String() }).Dialect
		}
	}
}

// otherNames lists the other connections that land in some schema, whose DDL and settings describe the same tables.
func (e *Estate) otherNames(connection *Connection, defined *ir.Connection, landing Landing) (others []*Connection) {
	for name, settings := range e.config.Connections {
		if !connection.listed || strings.EqualFold(name, defined.Name) ||
			settings.Schema != landing.Schema || settings.Catalog != landing.Catalog {
			continue
		}
		other := &Connection{Kettle: kettle.Connection{Connection: *defined}, Settings: settings, listed: true}
		other.Kettle.Name = name
		if cmp.Or(settings.Dialect, e.dialects[strings.ToLower(name)]) == defined.Dialect {
			others = append(others, other)
		}
	}
	slices.SortFunc(others, func(a, b *Connection) int { return cmp.Compare(a.Kettle.Name, b.Kettle.Name) })
	return others
}

// refuseSplitTables disables a written table that the configuration lands in two places, through two names for its database.
func (e *Estate) refuseSplitTables() {
	byName := map[[2]string][]*Table{}
	for _, table := range e.Tables {
		if !table.Connection.listed || table.Settings.Name != "" {
			continue
		}
		key := [2]string{strings.ToLower(cmp.Or(table.SourceSchema, homeSchema(&table.Connection.Kettle))), strings.ToLower(table.Name.Name)}
		for _, other := range byName[key] {
			a, b := other.Connection, table.Connection
			if a == b || !table.IsBuilt() && !other.IsBuilt() || !e.isOneTable(table, other) {
				continue
			}
			gap := AmbiguousTable.Gapf("the connections %q and %q are one database, and land %s in two schemas: give them the same schema, "+
				"or if they do differ, give the table a name under the tables of one", a.Kettle.Name, b.Kettle.Name, table.Name.Name)
			table.AddGap(gap.Needing(b.Kettle.Name))
			other.AddGap(gap)
		}
		byName[key] = append(byName[key], table)
	}
}

// isOneTable reports whether two tables of one name, in schemas of one name, are sure to be the same.
func (e *Estate) isOneTable(a, b *Table) bool {
	isPlaced := func(table *Table) bool {
		c := &table.Connection.Kettle
		return table.isQualified || c.Dialect == ir.Oracle || slices.ContainsFunc(e.describedIn(c, table.Name.Name), func(schema string) bool {
			return strings.EqualFold(schema, table.SourceSchema)
		})
	}
	first, second := &a.Connection.Kettle, &b.Connection.Kettle
	isNamed := cmp.Or(a.SourceSchema, homeSchema(first)) != ""
	if differByUser(first, second) {
		return isNamed && shareSchemas(first, second) && isPlaced(a) && isPlaced(b)
	}
	return isOneDatabase(first, second) || isNamed && shareSchemas(first, second)
}
