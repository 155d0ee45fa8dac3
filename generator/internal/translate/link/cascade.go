package link

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var unknownKeys = diag.Define(diag.Code{
	ID: "G332", Title: "a table may be emptied along with another", Cause: diag.NeedsInput,
	Doc: "`TRUNCATE ... CASCADE` empties the tables whose foreign keys refer to its own, and `DROP SCHEMA` all that the schema holds. " +
		"Nothing says whether this table is among them, and its rows would show it. Add the table, with its keys, to the connection's `ddl`.",
	Example: "`truncate person cascade`, before a step appends to a `visit` that has no DDL.",
})

// sweep is a statement that may have emptied tables which nothing has shown it to reach.
type sweep struct {
	origin     *ir.Origin
	root       *Root
	connection *Connection
	reason     string
	mayReach   func(*Table) bool
	// found holds the tables as the statement has found them, and readings counts those before it.
	found    map[*Table]*ir.Version
	readings int
}

// definedTable is a table of a database, with what is known of its columns and keys.
type definedTable struct {
	name   ir.TableName
	schema *ir.Schema
}

// definedTables lists the tables that the estate has met in a connection's database, and then those of its DDL.
func (e *Estate) definedTables(defined *kettle.Connection) (all []definedTable) {
	connection, usual := e.Use(defined), defaultSchema(&defined.Connection)
	met := map[[2]string]bool{}
	add := func(schema, name string, columns *ir.Schema) {
		if key := [2]string{strings.ToLower(cmp.Or(schema, usual)), strings.ToLower(name)}; !met[key] {
			met[key], all = true, append(all, definedTable{ir.TableName{Connection: defined.Name, Schema: cmp.Or(schema, usual), Name: name}, columns})
		}
	}
	for _, table := range e.Tables {
		if table.Name.Connection != ir.FileConnection && connection.reaches(table.Connection) {
			add(table.SourceSchema, table.Name.Name, table.Last.Schema)
		}
	}
	for _, other := range e.describers(defined) {
		for _, table := range e.catalog.Tables(&other.Kettle.Connection) {
			// A definition without a schema describes a table of that name in any.
			if table.Schema != "" || !slices.ContainsFunc(all, func(known definedTable) bool { return strings.EqualFold(known.name.Name, table.Name) }) {
				add(table.Schema, table.Name, &table.Definition)
			}
		}
	}
	return all
}

// Referrers lists the tables that a cascading truncate of one empties too.
func (e *Estate) Referrers(defined *kettle.Connection, parent *Table, origin *ir.Origin) (referrers []ir.TableName) {
	all, connection := e.definedTables(defined), e.Use(defined)
	rekeyed := e.rekeyed(connection)
	emptied := []ir.TableName{{Schema: parent.SourceSchema, Name: parent.Name.Name}}
	for i := 0; i < len(emptied); i++ {
		for _, table := range all {
			refers := func(key ir.ForeignKey) bool {
				return strings.EqualFold(key.Table, emptied[i].Name) && (key.Schema == "" || strings.EqualFold(key.Schema, emptied[i].Schema)) &&
					(key.Schema != "" || strings.EqualFold(table.name.Schema, emptied[i].Schema) || !isAmong(all, table.name.Schema, key.Table))
			}
			if !slices.Contains(emptied, table.name) && !rekeyed[strings.ToLower(table.name.Name)] && slices.ContainsFunc(table.schema.ForeignKeys, refers) {
				emptied = append(emptied, table.name)
			}
		}
	}
	var later []definedTable
	e.addSweep(connection, origin, "it truncates "+parent.Name.String()+" with CASCADE, and the foreign keys of %s are not known", func(table *Table) bool {
		if later == nil {
			later, rekeyed = e.definedTables(defined), e.rekeyed(connection)
		}
		return !table.IsSequence() && hasUnknownKeys(definedTable{table.Name, table.Last.Schema}, later, rekeyed, map[string]bool{})
	})
	return emptied[1:]
}

func isAmong(all []definedTable, schema, name string) bool {
	return slices.ContainsFunc(all, func(table definedTable) bool {
		return strings.EqualFold(table.name.Schema, schema) && strings.EqualFold(table.name.Name, name)
	})
}

// hasUnknownKeys also looks at the tables that one refers to, through which a cascade would come.
func hasUnknownKeys(table definedTable, all []definedTable, rekeyed, seen map[string]bool) bool {
	name := strings.ToLower(table.name.Name)
	if seen[name] {
		return false
	}
	seen[name] = true
	return !table.schema.Closed || table.schema.KeysUnknown || rekeyed[name] || slices.ContainsFunc(table.schema.ForeignKeys, func(key ir.ForeignKey) bool {
		i := slices.IndexFunc(all, func(parent definedTable) bool { return strings.EqualFold(parent.name.Name, key.Table) })
		return i < 0 || hasUnknownKeys(all[i], all, rekeyed, seen)
	})
}

var altersKeys = regexp.MustCompile(`(?i)\balter\s+table\s+(?:if\s+exists\s+)?(?:only\s+)?(?:"?\w+"?\.)?"?(\w+)[^;]*\b(?:references|drop\s+constraint)\b`)

// rekeyed holds the names of the tables whose foreign keys the estate's own SQL adds or drops.
func (e *Estate) rekeyed(connection *Connection) map[string]bool {
	names := map[string]bool{}
	for _, script := range e.scripts {
		if connection.reaches(script.connection) {
			for _, match := range altersKeys.FindAllStringSubmatch(script.text, -1) {
				names[strings.ToLower(match[1])] = true
			}
		}
	}
	return names
}

// InSchema lists the tables that dropping a schema is known to drop, besides those that its step names.
func (e *Estate) InSchema(defined *kettle.Connection, schema string, origin *ir.Origin) (names []ir.TableName) {
	for _, table := range e.definedTables(defined) {
		if strings.EqualFold(table.name.Schema, schema) && table.schema.View == nil {
			names = append(names, table.name)
		}
	}
	e.addSweep(e.Use(defined), origin, "it drops the schema "+schema+", which holds %s", func(table *Table) bool {
		return table.SourceSchema == "" || strings.EqualFold(table.SourceSchema, schema)
	})
	return names
}

func (e *Estate) addSweep(connection *Connection, origin *ir.Origin, reason string, mayReach func(*Table) bool) {
	found := map[*Table]*ir.Version{}
	for _, table := range e.Tables {
		found[table] = table.Last
	}
	e.sweeps = append(e.sweeps, sweep{origin, e.Current, connection, reason, mayReach, found, len(e.readings)})
}

// refuseSwept disables each written table whose rows would show whether a sweep has reached it.
func (e *Estate) refuseSwept() {
	for _, s := range e.sweeps {
		if s.origin.NeverRuns {
			continue
		}
		for _, table := range e.Tables {
			if table.IsBuilt() && table.Name.Connection != ir.FileConnection && s.connection.reaches(table.Connection) && s.mayReach(table) && !e.hides(table, s) {
				before, after, _ := strings.Cut(s.reason, "%s")
				table.AddGap(s.origin.Locate(unknownKeys.Gapf("%s%s%s", before, table.Name, after).Needing(table.Name.String())))
			}
		}
	}
}

// hides reports whether a table is empty when a sweep comes, or is emptied by the same entry point before anything looks at it.
func (e *Estate) hides(table *Table, s sweep) bool {
	found := cmp.Or(s.found[table], table.Last.First())
	if write := found.Write; write != nil && write.Effect == ir.Replace && write.Gap == nil && ir.IsEmpty(write.Rows) && e.RootOf[write.Origin] == s.root {
		return true
	}
	next := table.Last
	for next != nil && next.Previous != found {
		next = next.Previous
	}
	if next == nil || e.RootOf[next.Write.Origin] != s.root {
		return false
	}
	// A step that is a gap disables the table for its own reason. One on a branch replaces the rows whenever the sweep in it runs.
	if write := next.Write; write.Gap == nil && (write.Alters || write.Effect != ir.Replace && (write.Origin != s.origin || !write.ReplacesOnBranch)) {
		return false
	}
	return next.Write.Origin == s.origin || !slices.ContainsFunc(e.readings[s.readings:], func(read use) bool {
		return read.table == table && read.version == found
	})
}
