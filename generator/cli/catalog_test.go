//go:build unix

package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbserver"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const readerLogin = "reader:madeup%2F6%40login@"

// catalogProject has an estate that uses a part of a database in testdata/catalog, which it calls shop.
type catalogProject struct {
	*testing.T
	dir     string
	dialect ir.Dialect
}

func newCatalogProject(t *testing.T, dialect ir.Dialect) catalogProject {
	t.Helper()
	read := k.Input("read", "select id from orders where code = 'EUR'")
	files := rt.Files{
		"etl/fact.ktr":    k.Transformation(k.Input("read", "select * from big_orders"), k.Select("pick", "id"), k.Output("write", "fact")),
		"etl/stage.ktr":   k.Transformation(read, k.Output("write", "fact").With("schema", "stage")),
		"etl/audited.ktr": k.Transformation(read, k.Reload("write", "audited")),
		"etl/viewed.ktr":  k.Transformation(k.Input("read", "select id from facts"), k.Reload("write", "new_table")),
		"etl/odd.ktr":     k.Transformation(k.Input("read", "select untranslated(id) from customers, LINES procedure analyse()")),
		"etl/tidy.ktr":    k.Transformation(k.Input("read", "select ${ROUTINE}() from orders").With("variables_active", "Y")),
	}
	for name, text := range files {
		files[name] = strings.ReplaceAll(text, "POSTGRESQL", strings.ToUpper(string(dialect)))
	}
	files["kettle.properties"] = "ROUTINE=tidy\n"
	files["db.sql"] = "create table orders (stale integer);"
	files["pentaho_sources.yml"] = "version: 1\npackages: [{name: p, path: etl}]\nkettle: {properties: [kettle.properties]}\n" +
		"connections: {db: {schema: raw, ddl: [db.sql], schemas: {stage: raw_stage}}}\n"
	return catalogProject{t, rt.Project(t, files), dialect}
}

// run runs ekos-gen, and checks what it prints.
func (p catalogProject) run(code int, command string, fragments ...string) string {
	p.Helper()
	out := run(p.T, p.dir, "", code, strings.Fields(command)...)
	p.holds(command, out, fragments...)
	return out
}

func (p catalogProject) holds(what, text string, fragments ...string) {
	p.Helper()
	for _, fragment := range fragments {
		if !strings.Contains(text, fragment) {
			p.Errorf("%s lacks %q:\n%s", what, fragment, text)
		}
	}
	if found := madeUp.FindAllString(text, -1); found != nil {
		p.Errorf("%s holds %q:\n%s", what, found, text)
	}
}

func (p catalogProject) read(name string) string {
	p.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		p.Fatal(err)
	}
	return string(text)
}

func (p catalogProject) saved() string {
	p.Helper()
	return p.read(filepath.Join(p.dir, "pentaho_catalog", "db.sql"))
}

// wantTables reads the saved file back. It has just the wanted tables, and those with a description fit that.
func (p catalogProject) wantTables(want map[string]string) {
	p.Helper()
	tables, problems := sql.ParseDDL("db.sql", p.saved(), p.dialect)
	if len(problems) > 0 || len(tables) != len(want) {
		p.Errorf("%d tables for %d, and the problems %v in:\n%s", len(tables), len(want), problems, p.saved())
	}
	for _, table := range tables {
		wanted, isWanted := want[table.Schema+"."+table.Name]
		if got := describeSaved(table.Definition); !isWanted || wanted != "" && got != wanted || !table.Definition.Closed {
			p.Errorf("%s.%s is\n%s\nwant\n%s", table.Schema, table.Name, got, wanted)
		}
	}
}

func describeSaved(schema ir.Schema) string {
	lines := []string{fmt.Sprintf("key %v, unique %v, referring %v, %d checks, next %d",
		schema.Key, schema.Unique, schema.Referring(), len(schema.Checks), max(schema.FirstSerial, schema.NextSerial, 1))}
	for _, column := range schema.Columns {
		words := []string{column.Name + ":", column.Type.String(), string(column.Form), string(column.Collation), strings.Join(column.Members, "|")}
		for _, trait := range []struct {
			holds bool
			word  string
		}{
			{column.Length.Set || column.Precision.Set, fmt.Sprint("size ", column.Length.N+column.Precision.N)},
			{column.Type.NotNull, "not null"}, {column.Serial, "serial"},
		} {
			if trait.holds {
				words = append(words, trait.word)
			}
		}
		switch value := column.Default.(type) {
		case *ir.Literal:
			words = append(words, fmt.Sprintf("= %q", value.Text))
		case *ir.Macro:
			words = append(words, "= "+value.Name)
		case *ir.Unavailable:
			words = append(words, "= ?")
		}
		lines = append(lines, strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
	}
	return strings.Join(lines, "\n")
}

// wantWholeCatalog checks what both databases have in common, after a user who sees everything has saved them.
func (p catalogProject) wantWholeCatalog(url, enabled string) {
	p.Helper()
	out := p.run(0, "catalog --url "+url, "2 views, ", "1 trigger in pentaho_catalog/db.sql", "no table or view called new_table\n")
	p.run(0, "explain new_table", "Adds rows to db.fact.")
	saved := p.saved()
	p.holds("the catalog", saved, "region_count", "noted", "kept text", "[redacted]")
	p.holds("the sources", p.read(filepath.Join(p.dir, "models/silver/pentaho/_sources.yml")), "It's not the unused table; password=[redacted]", `An ISO code\ `)
	if strings.Contains(strings.NewReplacer("unused_column", "", "the unused table", "").Replace(saved), "unused") || strings.Contains(saved, "127.0.0.1") || strings.Contains(saved, "DEFINER=") {
		p.Errorf("the catalog has too much:\n%s", saved)
	}
	if strings.Count(out, "warning:") != 1 || !strings.Contains(out, enabled) {
		p.Errorf("catalog has printed:\n%s", out)
	}
	p.run(0, "check")

	p.Setenv("EKOS_CATALOG_URL", "jdbc:"+url)
	if p.run(0, "catalog DB", "0 files written"); p.saved() != saved {
		p.Errorf("a second run gives:\n%s", p.saved())
	}
}

// wantFailures checks that they print no password, and leave the file alone.
func (p catalogProject) wantFailures(host, empty string) {
	p.Helper()
	before, scheme := p.saved(), string(p.dialect)+"://"
	p.run(2, "catalog --url "+scheme+"reader:madeupwrong@"+host+"/live", "cannot read the database", "reader", "Nothing was changed")
	p.run(2, "catalog --url "+scheme+host+"/live?user=reader&password=madeupwrong", "cannot read the database")
	p.run(2, "catalog --url "+scheme+readerLogin+host+"/nowhere", "nowhere")
	p.run(2, "catalog --url "+scheme+readerLogin+host+"/live?sslmode=odd", "cannot read the database")
	if empty != "" {
		p.run(2, "catalog --url "+scheme+readerLogin+host+"/"+empty, "shows nothing that the estate uses")
	}
	if p.saved() != before {
		p.Errorf("a failure has changed the catalog:\n%s", p.saved())
	}
}

func TestCatalogOfPostgreSQL(t *testing.T) {
	server, p := dbserver.PostgreSQL(t), newCatalogProject(t, ir.PostgreSQL)
	server.Exec("", "create database live template template0 locale_provider icu icu_locale 'de-DE'")
	server.Exec("live", p.read("testdata/catalog/postgresql.sql"))
	server.Exec("", "alter database live set default_transaction_read_only = on; alter role reader set search_path = stage")
	p.wantWholeCatalog("postgresql://postgres@"+server.Host+"/live", "4 of 4 tables enabled")
	p.wantTables(map[string]string{
		"public.orders": `key [id], unique [[customer code] [total]], referring [customer], 2 checks, next 1
id: bigint not null serial
customer: integer not null
code: varchar de-de size 3 = "EUR"
Odd "name"; --: varchar case-insensitive size 20 = "it's"
begin: timestamp(6) instant size 3 = kettle_now
total: decimal(10, 2) not null = "1.5"
label: varchar de-de
mood: varchar de-de = "fine"
twice: integer = ?
tags: unknown`,
		"public.customers": `key [id], unique [], referring [], 1 checks, next 1
id: integer not null serial
name: varchar c
api_token: varchar de-de = ?
is_encrypted: varchar de-de = "perhaps"
sign_in: varchar de-de`,
		"public.fact":       "key [], unique [], referring [], 0 checks, next 42\ntk: integer not null serial\nid: bigint\nbatch: integer = ?",
		"stage.fact":        "key [], unique [], referring [], 0 checks, next 7\ntk: integer not null serial\nid: bigint",
		"public.big_orders": "key [], unique [], referring [], 0 checks, next 1\nid: bigint\nname: varchar c\nn: bigint",
		"public.facts":      "", "public.audited": "", "public.journal": "", "app.lines": "", "public.archive": "", "public.regions": "", "public.partners": "",
	})

	t.Setenv("PGPASSWORD", "madeup/6@login")
	whole := p.saved()
	p.holds("the catalog", whole, "kept method", "FUNCTION public.sealed", "FUNCTION public.smtp_password")
	p.run(0, "catalog --url postgresql://reader@"+server.Host+"/live", "the position of the sequence public.fact_tk_seq is not saved")
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(whole)), func(line string) bool { return strings.HasPrefix(line, "SELECT setval") })
	if p.saved() != strings.Join(lines, "") {
		t.Errorf("a user with no privilege gets:\n%s", p.saved())
	}
	p.wantFailures(server.Host, "postgres")
}

func TestCatalogOfMySQL(t *testing.T) {
	server, p := dbserver.MySQL(t), newCatalogProject(t, ir.MySQL)
	server.Exec("", "create database live collate utf8mb4_unicode_ci; create database shop; create table shop.orders (unused int)")
	server.Exec("live", p.read("testdata/catalog/mysql.sql"))
	server.Exec("", `create user owner@'127.0.0.1'; grant select, show view, trigger, show_routine on *.* to owner@'127.0.0.1';
		set global sql_mode = 'ANSI'; set global group_concat_max_len = 4096; set global super_read_only = on`)
	p.wantWholeCatalog("mysql://owner@"+server.Host+"/live", "4 of 7 tables enabled")
	var described ir.Connection
	if sql.ReadServer([]string{p.saved()}, ir.MySQL).Describe(&described); described.Server != ir.MySQL8Server || described.LongestList != 4096 {
		t.Errorf("the catalog describes the server %q, which cuts lists at %d", described.Server, described.LongestList)
	}
	p.wantTables(map[string]string{
		"shop.orders": `key [id], unique [[total] [customer code]], referring [customer], 1 checks, next 1
id: decimal(20, 0) not null serial
customer: integer not null
code: varchar utf8mb4_unicode_ci size 3 = "EUR"
Odd ` + "`name`" + `; --: varchar latin1_swedish_ci size 20 = "it's,\n  \\"
placed: timestamp(6) size 3 = kettle_now
total: decimal(10, 2) not null = "1.50"
paid: integer flag
password: varchar utf8mb4_unicode_ci kept|changed
sign: varchar utf8mb4_unicode_ci size 2 = ?
twice: integer = ?`,
		"shop.customers": "key [id], unique [], referring [], 0 checks, next 1\nid: integer not null serial\nname: varchar utf8mb4_bin\n" +
			"api_token: varchar utf8mb4_unicode_ci size 20 = ?",
		"shop.fact":       "key [tk], unique [], referring [], 0 checks, next 42\ntk: integer not null serial\nid: bigint",
		"stage.fact":      "key [tk], unique [], referring [], 0 checks, next 7\ntk: integer not null serial\nid: bigint\nnote: varchar latin1_swedish_ci",
		"shop.big_orders": "key [], unique [], referring [], 0 checks, next 1\nid: decimal(20, 0)\nname: varchar utf8mb4_bin\nn: bigint",
		"shop.facts":      "", "shop.audited": "", "shop.journal": "", "shop.lines": "", "shop.archive": "", "shop.regions": "", "shop.partners": "",
	})

	t.Setenv("MYSQL_PWD", "madeup/6@login")
	p.run(0, "catalog --url mysql://reader@"+server.Host+"/live", "triggers in live may be missing", "only the columns of the view live.facts are saved")
	p.wantFailures(server.Host, "")
}

// None of these reaches a server.
func TestCatalogRefusesBadUsageWithoutRepeatingIt(t *testing.T) {
	t.Setenv("EKOS_CATALOG_URL", "")
	p := newCatalogProject(t, ir.PostgreSQL)
	nowhere := "?host=" + t.TempDir()
	for command, message := range map[string]string{
		"catalog db":                                                          "give the database's address",
		"catalog db -pmadeup":                                                 "takes the flags",
		"catalog postgresql://u:madeup@/db":                                   "give the database's address",
		"catalog madeup --url postgresql:///db" + nowhere:                     `the estate uses "db" (postgresql)`,
		"catalog db --url mysql://u:madeup@/db":                               "is postgresql, and the address is mysql",
		"catalog db --url oracle://u:madeup@/db":                              "not of the form",
		"catalog db --url password=madeup":                                    "not of the form",
		"catalog db --url postgresql://u:madeup%zz@/db" + nowhere:             "not of the form",
		"catalog db --url postgresql://127.0.0.1:0/madeup@/db" + nowhere:      "not of the form",
		"catalog db --url postgresql://u:madeup@/db" + nowhere + "&sslmode=x": "cannot read the database",
	} {
		p.run(2, command, message)
	}
}
