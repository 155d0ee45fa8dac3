package link

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	tables "github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Reach says what something untranslated can touch.
type Reach struct {
	// Everything is set where nothing tells.
	Everything bool
	// SQL is what it runs, and Dynamic is set where it makes more, or a table's name, during the run.
	SQL     string
	Dynamic bool
	// Texts gives those from which the run could make them.
	Texts func() []string
	// Whole is set where nothing but values and variables is missing from it. Only that narrows its reach in its own package.
	Whole string
}

// script is SQL that the estate runs, and that may define routines.
type script struct {
	connection *Connection
	text       string
}

// Runs tells the estate of SQL that a step runs.
func (e *Estate) Runs(connection *Connection, text string) {
	e.scripts = append(e.scripts, script{connection, text})
}

// narrowPossibleWrites limits each possible write whose SQL is known to the tables that this spells. Those are distrusted
// whichever other entry point reads them, since nothing has ordered their readers after it.
func (e *Estate) narrowPossibleWrites() {
	for _, possible := range e.possibleWrites {
		if possible.reach.Whole == "" {
			continue
		}
		named := e.definitionsOf(possible.connection).Mentions()
		named.AddSQL(possible.reach.Whole)
		e.addTargets(possible, named.Targets())
		if possible.why = named.Unbounded(); possible.why != "" {
			continue
		}
		possible.isBounded = true
		possible.covers = func(table *Table, root *Root) bool {
			inDatabase := possible.connection.reaches(table.Connection)
			if root.Package != possible.origin.Package || table.Name.Connection == ir.FileConnection ||
				!inDatabase && !named.Qualifies(table.Connection.Kettle.Database) {
				return false
			}
			return !named.Spares(table.Name.Name, table.schemaNames()...) ||
				inDatabase && table.IsBuilt() && named.Renumbers && table.hasSerial()
		}
		for _, root := range e.roots {
			for table := range root.Reads {
				if root != possible.root && possible.reaches(table, root) {
					table.distrust(possible.gap)
				}
			}
		}
	}
}

// schemaNames lists the names under which SQL can drop or qualify the table. It is empty where its schema is not known.
func (t *Table) schemaNames() []string {
	if t.SourceSchema == "" || len(t.mayBeIn) > 0 || strings.ContainsAny(t.SourceSchema+t.Connection.Kettle.Database, "$%") {
		return nil
	}
	if t.Connection.Kettle.Dialect == ir.MySQL {
		return []string{t.SourceSchema}
	}
	return []string{t.SourceSchema, t.Connection.Kettle.Database}
}

// addTargets gives a disabled model to each table that untranslated SQL is known to write.
func (e *Estate) addTargets(possible *possibleWrite, targets []sql.ObjectName) {
	defined := &possible.connection.Kettle
	e.Current = possible.root
	for _, target := range targets {
		if target.Schema == sql.AnySchema {
			if target.Schema = ""; slices.ContainsFunc(e.byName[strings.ToLower(target.Name)], (*Table).IsBuilt) {
				continue // It may be that one, which its name puts in reach.
			}
		}
		table := e.Resolve(defined, ir.TableName{Connection: defined.Name, Schema: target.Schema, Name: target.Name})
		if !slices.Contains(possible.targets, table) {
			possible.targets = append(possible.targets, table)
		}
		if !table.IsBuilt() {
			e.Write(table, &ir.Write{Origin: possible.origin, Gap: diag.After(possible.origin.Gap)})
		}
		for _, cause := range diag.Roots(possible.origin.Gap) {
			table.distrust(cause)
		}
	}
}

func (t *Table) hasSerial() bool { return tables.HasSerial(t.Last) }

// distrustOtherPackages spreads each possible write to the tables in its reach that other packages use. Nothing orders two packages,
// so it makes no difference which ran first.
func (e *Estate) distrustOtherPackages() {
	if len(e.possibleWrites) == 0 || len(e.config.Packages) < 2 {
		return
	}
	users := map[*Table]map[string]bool{}
	for _, table := range e.Tables {
		users[table] = map[string]bool{}
	}
	for _, root := range e.roots {
		for _, used := range []map[*Table]bool{root.Reads, root.Writes} {
			for table := range used {
				if users[table] != nil {
					users[table][root.Package] = true
				}
			}
		}
	}
	for _, possible := range e.possibleWrites {
		if possible.always {
			continue
		}
		pkg := possible.origin.Package
		inReach := possible.reaching(e.definitionsOf(possible.connection), users)
		for _, table := range e.Tables {
			usedElsewhere := len(users[table]) > 1 || len(users[table]) == 1 && !users[table][pkg]
			if usedElsewhere && table.Name.Connection != ir.FileConnection && inReach(table) {
				table.distrust(possible.gap)
			}
		}
	}
}

// definitionsOf gathers the routines of a connection's database, once all has run. The connection may be nil.
func (e *Estate) definitionsOf(connection *Connection) *sql.Definitions {
	if connection == nil {
		return sql.NewDefinitions(ir.Generic)
	}
	if connection.definitions != nil {
		return connection.definitions
	}
	definitions := sql.NewDefinitions(connection.Kettle.Dialect)
	connection.definitions = definitions
	for _, other := range slices.Concat(e.Connections, e.otherNames(connection, &connection.Kettle.Connection, connection.landing())) {
		if connection.reaches(other) {
			for _, text := range e.catalog.Scripts(other.Settings, other.Kettle.Dialect) {
				definitions.Add(text)
			}
			definitions.Add(e.catalog.ExportedTriggers(&other.Kettle.Connection))
		}
	}
	for _, script := range e.scripts {
		if connection.reaches(script.connection) {
			definitions.Add(script.text)
		}
	}
	return definitions
}

// reaching returns the test of whether the write can touch a table.
func (d possibleWrite) reaching(definitions *sql.Definitions, users map[*Table]map[string]bool) func(*Table) bool {
	inDatabase := func(table *Table) bool { return d.connection == nil || d.connection.reaches(table.Connection) }
	if d.reach.Everything {
		return inDatabase
	}
	named := definitions.Mentions()
	named.AddSQL(d.reach.SQL)
	neighbours := map[string]bool{}
	if d.reach.Dynamic || named.Dynamic {
		for _, text := range d.reach.Texts() {
			named.AddText(text)
		}
		for table, packages := range users {
			if packages[d.origin.Package] && !isSystem(table) {
				for pkg := range packages {
					neighbours[pkg] = pkg != d.origin.Package
				}
			}
		}
	}
	return func(table *Table) bool {
		isNamed := named.MayChange(table.Name.Name)
		if !inDatabase(table) {
			return isNamed && named.Qualifies(table.Connection.Kettle.Database)
		}
		for pkg := range users[table] {
			isNamed = isNamed || neighbours[pkg]
		}
		return isNamed || named.CallsUndefined
	}
}

// isSystem reports whether a table is the database's own, and so ties no packages together.
func isSystem(table *Table) bool {
	return slices.Contains([]string{"information_schema", "pg_catalog", "sys"}, strings.ToLower(table.SourceSchema)) ||
		strings.EqualFold(table.Name.Name, "dual")
}
