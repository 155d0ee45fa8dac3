package survey

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// database is the connections that land in one schema, and the tables that the entries use on them.
type database struct {
	schema  string
	dialect ir.Dialect
	// connection is the first of the connections' names. names holds all, and those of their databases, in lower case.
	connection string
	names      []string
	tables     []*link.Table
	sequences  []*link.Table
	columns    map[*link.Table][]string
	// offers are the scripts that have been found to be its own.
	offers []*offer
}

// offer is a script, or a series of migrations, and how it fits a database.
type offer struct {
	files []*sqlFile
	to    *database
	// defines holds the columns that it gives each of the database's tables. stale are those that lack one in use.
	defines        map[*link.Table]string
	stale, written int
	// isNamed is set where it names the database, in its text or its path.
	isNamed, isDoubtful bool
	// problem is set where it names a table in use, and none of its definitions can be read.
	problem *diag.Problem
}

func (o *offer) name() string { return o.files[0].name }

// chooseDDL gives each database the files that define its tables and its routines.
func (s *Survey) chooseDDL(pkg *estate.Package, trial *compile.Result, starts []*start) {
	databases, files := databasesOf(trial, starts), s.sqlFiles()
	files = append(files, embeddedFiles(pkg, trial)...)
	for _, script := range seriesOf(files) {
		s.place(script, databases)
	}
	s.ddl = map[string]choices{}
	for _, db := range databases {
		chosen := db.choose()
		chosen = slices.Concat(db.routines(files, starts, chosen), chosen, db.alterations(files, chosen))
		chosen = slices.Concat(db.objects(files, chosen), chosen)
		for i := range chosen {
			chosen[i].name = s.fromProject(chosen[i].name)
		}
		s.ddl[db.schema] = chosen
	}
	s.listConnections(trial)
}

func databasesOf(trial *compile.Result, starts []*start) (databases []*database) {
	bySchema, columns := map[string]*database{}, columnsInUse(trial.Run)
	for _, connection := range trial.Connections {
		db := bySchema[connection.Schema]
		if db == nil {
			db = &database{schema: connection.Schema, dialect: connection.Dialect, connection: connection.Name, columns: columns}
			bySchema[db.schema], databases = db, append(databases, db)
		}
		db.names = append(db.names, strings.ToLower(connection.Name), strings.ToLower(connection.Database))
		for schema := range connection.Schemas {
			db.names = append(db.names, strings.ToLower(schema))
		}
	}
	for _, table := range trial.Run.Estate.Tables {
		isUsed := slices.ContainsFunc(starts, func(s *start) bool { return s.root.Reads[table] || s.root.Writes[table] })
		if !isUsed || table.Name.Connection == ir.FileConnection {
			continue
		}
		if db := bySchema[table.Connection.Settings.Schema]; table.IsSequence() {
			db.sequences = append(db.sequences, table)
		} else {
			db.tables = append(db.tables, table)
		}
	}
	return databases
}

// embeddedFiles gives the SQL of each Kettle file that makes tables, for each database.
func embeddedFiles(pkg *estate.Package, trial *compile.Result) (files []*sqlFile) {
	scripts := map[[2]string]string{}
	for _, file := range pkg.Files.Files {
		for _, statements := range pkg.StatementsOf(file) {
			i := slices.IndexFunc(trial.Connections, func(c compile.Connection) bool { return strings.EqualFold(c.Name, statements.Connection) })
			if i >= 0 {
				scripts[[2]string{file.Path, trial.Connections[i].Schema}] += statements.SQL + "\n;"
			}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(scripts), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		if file := newSQLFile(key[0], scripts[key]); file.words["create"] {
			file.only, files = key[1], append(files, file)
		}
	}
	return files
}

// seriesOf joins the migrations of a folder that change tables, and leaves each other file alone.
func seriesOf(files []*sqlFile) (series [][]*sqlFile) {
	changing := map[string]bool{}
	for _, file := range files {
		if file.isMigration() && file.words["alter"] && file.words["table"] && !createsTable.MatchString(file.text) {
			changing[path.Dir(file.name)] = true
		}
	}
	places := map[string]int{}
	for _, file := range files {
		folder := path.Dir(file.name)
		i, isBegun := places[folder]
		switch isInSeries := file.isMigration() && changing[folder] && markOf(path.Base(file.name)) == "" && !undoes.MatchString(stem(file.name)); {
		case !file.words["table"] || file.isMigration() && undoes.MatchString(stem(file.name)):
		case isInSeries && isBegun:
			series[i] = append(series[i], file)
		default:
			if isInSeries {
				places[folder] = len(series)
			}
			series = append(series, []*sqlFile{file})
		}
	}
	return series
}

var undoes = regexp.MustCompile(`(?i)[._-](?:down|undo|rollback)$`)

// place offers a script to the database that it fits best, and to any other that it fits with other tables.
func (s *Survey) place(files []*sqlFile, databases []*database) {
	var offers []*offer
	var problem *diag.Problem
	for _, db := range databases {
		o := db.fit(files)
		if problem = cmp.Or(problem, o.problem); len(o.defines) > 0 {
			offers = append(offers, o)
		}
	}
	if len(offers) == 0 && problem != nil && files[0].only == "" {
		s.warnf(problem.At, "it is not listed as DDL: %s", problem.Message)
	}
	compare := func(a, b *offer) int {
		return cmp.Or(compareBools(b.isNamed, a.isNamed), len(b.defines)-b.stale-len(a.defines)+a.stale, b.written-a.written)
	}
	slices.SortStableFunc(offers, compare)
	for i, o := range offers {
		if slices.ContainsFunc(offers[:i], o.shares) || offers[0].isNamed && !o.isNamed {
			continue
		}
		if j := slices.IndexFunc(offers, func(other *offer) bool { return other != o && compare(o, other) == 0 && o.shares(other) }); j >= 0 {
			why := fmt.Sprintf("it fits %s as well as %s", o.to.connection, offers[j].to.connection)
			s.unplaced = append(s.unplaced, choice{name: s.fromProject(o.name()), why: why, isLeftOut: true})
			continue
		}
		o.to.offers = append(o.to.offers, o)
	}
}

// shares reports whether one definition would serve both databases.
func (o *offer) shares(other *offer) bool {
	for table, columns := range o.defines {
		for namesake, others := range other.defines {
			if strings.EqualFold(table.Name.Name, namesake.Name.Name) && columns == others {
				return true
			}
		}
	}
	return false
}

// accepts reports whether nothing in a file speaks against the database.
func (db *database) accepts(file *sqlFile) bool {
	return (file.only == "" || file.only == db.schema) && (file.dialect == "" || file.dialect == db.dialect || db.dialect == ir.Generic)
}

// fit compares a script's tables with those in use. It defines none where most of those of the same names have other columns.
func (db *database) fit(files []*sqlFile) *offer {
	o := &offer{files: files, to: db, defines: map[*link.Table]string{}}
	var scripts []sql.DDLFile
	isMentioned := false
	for _, file := range files {
		if !db.accepts(file) {
			return o
		}
		scripts = append(scripts, sql.DDLFile{Name: file.name, Text: file.text})
		isMentioned = isMentioned || slices.ContainsFunc(db.tables, func(table *link.Table) bool {
			return file.words[strings.ToLower(table.Name.Name)] || !isWord(table.Name.Name)
		})
		o.isNamed = o.isNamed || file.only != "" || db.isNamedBy(file)
	}
	if !isMentioned {
		return o
	}
	defined, problems := sql.ParseDDLFiles(scripts, db.dialect)
	if o.isDoubtful = isDoubtful(o.name()); len(problems) > 0 && len(defined) == 0 && !o.isDoubtful {
		o.problem = problems[0]
	}
	strangers := 0
	for _, table := range db.tables {
		definition := catalog.Choose(slices.DeleteFunc(slices.Clone(defined), func(other sql.Table) bool { return !strings.EqualFold(other.Name, table.Name.Name) }),
			table.Name, table.SourceSchema)
		if !definition.Closed {
			continue
		}
		used := db.columns[table]
		missing := len(slices.DeleteFunc(slices.Clone(used), func(name string) bool { _, has := definition.Column(name); return has }))
		if 2*missing > len(used) {
			strangers++
			continue
		}
		o.defines[table], o.stale = spellColumns(definition), o.stale+min(missing, 1)
		if table.IsBuilt() {
			o.written++
		}
	}
	if strangers >= len(o.defines) {
		clear(o.defines)
	}
	return o
}

func isWord(name string) bool { return !strings.ContainsAny(name, " -$#.") }

func (db *database) isNamedBy(file *sqlFile) bool {
	if file.database != "" && slices.Contains(db.names, strings.ToLower(file.database)) {
		return true
	}
	spelled := "_" + config.PackageName(strings.TrimSuffix(file.name, path.Ext(file.name))) + "_"
	return slices.ContainsFunc(db.names, func(name string) bool {
		return len(name) > 2 && strings.Contains(spelled, "_"+config.PackageName(name)+"_")
	})
}

// columnsInUse gathers the columns that the steps have read or written, in lower case.
func columnsInUse(trial *estate.Result) map[*link.Table][]string {
	used := map[*link.Table][]string{}
	add := func(table *link.Table, name string) {
		if name = strings.ToLower(name); !slices.Contains(used[table], name) {
			used[table] = append(used[table], name)
		}
	}
	var roots []ir.Relation
	for _, trace := range trial.Findings[0].Traces {
		for _, output := range trace.Result.Outputs {
			if output.Stream.Rows != nil {
				roots = append(roots, output.Stream.Rows)
			}
		}
		for _, version := range trace.Writes {
			for _, column := range version.Write.Columns {
				add(trial.Estate.TableOf(version), column.Name)
			}
		}
	}
	for _, rows := range ir.PostOrder(nil, roots...) {
		if scan, isScan := rows.(*ir.Scan); isScan {
			for _, column := range scan.Columns {
				add(trial.Estate.TableOf(scan.Version), column.Name)
			}
		}
	}
	return used
}

func spellColumns(schema ir.Schema) string {
	var text strings.Builder
	for _, column := range schema.Columns {
		fmt.Fprint(&text, strings.ToLower(column.Name), column.Type.Base, column.Type.Precision, column.Type.Scale, column.Length, ";")
	}
	return text.String()
}

// choose takes the best script first, and each other that defines a further table. Later files win, so the best is listed last.
func (db *database) choose() (chosen choices) {
	compare := func(a, b *offer) int {
		return cmp.Or(compareBools(a.isDoubtful, b.isDoubtful), compareBools(a.stale == len(a.defines), b.stale == len(b.defines)),
			len(b.defines)-b.stale-len(a.defines)+a.stale, compareBools(b.isNamed, a.isNamed))
	}
	slices.SortStableFunc(db.offers, compare)
	var passedOver choices
	taken := map[*link.Table]*offer{}
	for _, o := range db.offers {
		tables := slices.DeleteFunc(slices.Clone(db.tables), func(table *link.Table) bool { return o.defines[table] == "" })
		var added []string
		for _, table := range tables {
			if taken[table] == nil && !db.isDisputed(table, o, compare) {
				added = append(added, table.Name.Name)
			}
		}
		disputed := slices.IndexFunc(tables, func(table *link.Table) bool { return taken[table] == nil && db.isDisputed(table, o, compare) })
		differing := slices.IndexFunc(tables, func(table *link.Table) bool {
			return taken[table] != nil && taken[table].defines[table] != o.defines[table]
		})
		switch {
		case disputed >= 0:
			passedOver = append(passedOver, choice{name: o.name(), isLeftOut: true, why: "another file defines " + tables[disputed].Name.Name + " otherwise: list the one that is true"})
		case len(added) > 0:
			var files choices
			for _, file := range o.files {
				files = append(files, choice{name: file.name})
			}
			files[0].why = "defines " + diag.Some(added)
			chosen = append(files, chosen...)
			for _, table := range tables {
				taken[table] = cmp.Or(taken[table], o)
			}
		case differing >= 0 && !o.isDoubtful:
			passedOver = append(passedOver, choice{name: o.name(), isLeftOut: true, why: "it defines " + tables[differing].Name.Name + " otherwise, and fits less well"})
		}
	}
	return append(chosen, passedOver...)
}

// isDisputed reports whether a script that fits just as well gives a table other columns.
func (db *database) isDisputed(table *link.Table, o *offer, compare func(a, b *offer) int) bool {
	return slices.ContainsFunc(db.offers, func(other *offer) bool {
		return compare(o, other) == 0 && other.defines[table] != "" && other.defines[table] != o.defines[table]
	})
}

var pastChange = regexp.MustCompile(`(?i)(?:^|/)(?:migrations?|upgrades?|updates?|patch(?:es)?)/`)

// isDoubtful reports whether a file may show a table as it once was.
func isDoubtful(name string) bool { return markOf(name) != "" || pastChange.MatchString(name) }
