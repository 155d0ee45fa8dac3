package survey_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/survey"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/builtin"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
)

// started is a project after init and generate.
type started struct {
	*config.Config
	t       *testing.T
	dir     string
	written string
	survey  *survey.Survey
	result  *compile.Result
}

func initialize(t *testing.T, files rt.Files) started {
	t.Helper()
	dir := rt.Project(t, nil)
	files.Write(t, path.Join(dir, "etl"))
	input := rt.Load(t, dir, builtin.Rules())
	found := rt.Must(survey.Take(input.Project, input.Config.Packages[0], input.Rules))(t)
	rt.Files{config.FileName: string(found.Configuration())}.Write(t, dir)
	input = rt.Load(t, dir, builtin.Rules())
	return started{input.Config, t, dir, string(found.Configuration()), found, rt.Must(compile.Run(input))(t)}
}

func (s started) lists(what string, got []string, want string) {
	s.t.Helper()
	if got := strings.Join(got, " "); got != want {
		s.t.Errorf("%s: got %q, want %q, in\n%s", what, got, want, s.written)
	}
}

func (s started) entries() (files []string) {
	for _, entry := range s.Packages[0].Entry {
		files = append(files, entry.File)
	}
	return files
}

func (s started) says(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if !strings.Contains(s.written, text) {
			s.t.Errorf("%q is not in\n%s", text, s.written)
		}
	}
}

func (s started) builds(want string) {
	s.t.Helper()
	var enabled []string
	for _, table := range s.result.Tables {
		if table.Label != diag.Gapped {
			enabled = append(enabled, table.Name.Name)
		}
		for _, gap := range table.Gaps {
			s.t.Log(table.Name, gap)
		}
	}
	s.lists("enabled tables", enabled, want)
}

func reload(from, to string) string {
	return k.Transformation(k.Input("read", "select id, name from "+from), k.Reload("write", to))
}

func add(from, to string) string {
	return k.Transformation(k.Input("read", "select id, name from "+from), k.Output("write", to))
}

func sqlEntry(text string) k.Node {
	return k.Node{Name: "sql", Type: "SQL"}.With("connection", "db").With("sql", text)
}

func table(name string) string { return "create table " + name + " (id bigint, name varchar(20));\n" }

func withParameter(file, name, text string) string {
	return strings.Replace(file, "</info>", "<parameters><parameter>"+k.Tag("name", name)+k.Tag("default_value", text)+"</parameter></parameters></info>", 1)
}

func TestEntries(t *testing.T) {
	purge := k.Job(sqlEntry("delete from a where id < 5"))
	for name, c := range map[string]struct {
		files        rt.Files
		want, reason string
	}{
		"writer before reader": {rt.Files{"a.ktr": reload("mid", "top"), "b.ktr": reload("src", "mid")}, "b.ktr a.ktr", "it reads mid, which b.ktr writes"},
		"by number":            {rt.Files{"10.ktr": reload("src", "a"), "9.ktr": reload("src", "b")}, "9.ktr 10.ktr", "else by name"},
		"empty, fill, change": {
			rt.Files{"1.kjb": purge, "2.ktr": add("more", "a"), "3.ktr": reload("src", "a"), "4.kjb": k.Job(sqlEntry("truncate a"))},
			"4.kjb 3.ktr 2.ktr 1.kjb", "CHECK the order: 3.ktr writes a too",
		},
		"circle": {rt.Files{"a.ktr": reload("x", "y"), "b.ktr": reload("y", "x")}, "a.ktr b.ktr", "CHECK the order: it reads x, which b.ktr writes later"},
		"through a file": {
			rt.Files{"a.ktr": k.Transformation(k.CSV("read", "/tmp/x.csv", "id"), k.Reload("write", "a")), "b.ktr": k.Transformation(k.Input("read", "select 'x' as id"), k.WriteCSV("write", "/tmp/x"))},
			"b.ktr a.ktr", "it reads a file that b.ktr writes",
		},
		"script beats tables": {
			rt.Files{"a.ktr": reload("src", "mid"), "b.ktr": reload("mid", "top"), "run.sh": "pan.sh -file=/srv/b.ktr\npan.sh -file=/srv/a.ktr"},
			"b.ktr a.ktr", "run by run.sh:2",
		},
		"crontab beats scripts": {
			rt.Files{"first.ktr": add("archive", "a"), "daily.ktr": add("src", "a"), "first.sh": "pan.sh -file=first.ktr", "etl.cron": "0 2 * * * pan.sh -file=daily.ktr"},
			"daily.ktr", "# - first.ktr  # no script runs it",
		},
		"script runs a child":           {rt.Files{"all.kjb": k.Job(k.Run("a.ktr")), "a.ktr": add("src", "a"), "run": "pan.sh -file=a.ktr"}, "a.ktr", ""},
		"unscripted with its own table": {rt.Files{"a.ktr": add("src", "a"), "b.ktr": add("src", "b"), "run.sh": "pan.sh -file=b.ktr"}, "a.ktr b.ktr", ""},
		"script that may run any": {
			rt.Files{"a.ktr": add("src", "a"), "b.ktr": add("more", "a"), "run.sh": "pan.sh -file=a.ktr\npan.sh -file=$1"}, "a.ktr b.ktr", "CHECK",
		},
		"backups": {
			rt.Files{
				"load.ktr": add("src", "a"), "load_old.ktr": add("v1", "a"), "Copy of load.ktr": add("v2", "a"), "load (2).ktr": add("v3", "a"),
				"load_20190131.ktr": add("v4", "a"), "Backup 2019/x.ktr": add("v5", "a"), "tests/try.ktr": add("v6", "a"), "load.bak.ktr": "<transformation",
			},
			"load.ktr", "# - load_old.ktr  # its name marks it as a copy, and load.ktr writes a too",
		},
		"the very same": {rt.Files{"load.ktr": add("src", "a"), "x/other.ktr": add("src", "a")}, "load.ktr", "it does the very same as load.ktr"},
		"only look like backups": {
			rt.Files{
				"load.ktr": add("src", "a"), "load_old.ktr": add("src", "b"), "purge_old.kjb": purge, "copy_more.ktr": add("more", "a"),
				"old/c.ktr": add("src", "c"), "copy_tables/d.ktr": add("most", "a"), "tidy_old.kjb": k.Job(sqlEntry("call tidy()")),
			},
			"copy_more.ktr copy_tables/d.ktr load.ktr load_old.ktr old/c.ktr purge_old.kjb tidy_old.kjb", "",
		},
		"run under a computed name": {
			rt.Files{"job.kjb": k.Job(k.Node{Name: "set", Type: "SET_VARIABLES", Settings: "<fields><field>" + k.Tag("variable_name", "T") +
				k.Tag("variable_value", "load") + "</field></fields>"}, k.Run("${T}.ktr")), "load.ktr": add("src", "a")},
			"job.kjb", "job.kjb runs it",
		},
		"setup":         {rt.Files{"setup.kjb": k.Job(sqlEntry(table("a"))), "load.ktr": add("src", "a")}, "load.ktr", "it only makes tables"},
		"nightly reset": {rt.Files{"reset.kjb": k.Job(sqlEntry("drop table a;" + table("a"))), "load.ktr": add("src", "a")}, "reset.kjb load.ktr", ""},
		"backslash":     {rt.Files{`jobs\a.ktr`: reload("src", "a")}, `jobs\a.ktr`, ""},
		"odd names":     {rt.Files{"a: #1\n.ktr": reload("src", "mid"), "C#/[b].ktr": reload("mid", "top")}, "a: #1\n.ktr C#/[b].ktr", "which a: #1?.ktr writes"},
	} {
		t.Run(name, func(t *testing.T) {
			got := initialize(t, c.files)
			got.lists("entry", got.entries(), c.want)
			got.says(c.reason)
		})
	}
}

func TestParametersComeFromScripts(t *testing.T) {
	read := k.Input("read", "select id, name from src where name = '${REGION}'").With("variables_active", "Y")
	files := rt.Files{"d.sql": table("src") + table("a"), "a.ktr": withParameter(k.Transformation(read, k.Output("write", "a")), "REGION", "US")}
	files["a.ktr"] = withParameter(files["a.ktr"], "DB_PASSWORD", "")

	files["run.sh"] = "pan.sh -file=a.ktr -param:REGION=EU -param:DB_PASSWORD=hunter2 -param:OTHER=hunter2 -pass=hunter2"
	got := initialize(t, files)
	if got.builds("a"); got.Packages[0].Parameters["REGION"] != "EU" || strings.Contains(got.written, "hunter2") {
		t.Error(got.written)
	}

	files["run.sh"] = "pan.sh -file=a.ktr -param:REGION=EU\npan.sh -file=a.ktr -param:REGION=ASIA"
	got = initialize(t, files)
	got.says("- {file: a.ktr, parameters: {REGION: EU}}  # run by run.sh:1\n      - {file: a.ktr, parameters: {REGION: ASIA}}  # run by run.sh:2\n")
	if models := fmt.Sprintf("%s", got.result.Files); !strings.Contains(models, "'EU'") || !strings.Contains(models, "'ASIA'") || strings.Contains(models, "'US'") {
		t.Error(models)
	}

	files["run.sh"] = "pan.sh -file=a.ktr -param:REGION=$(hostname)"
	initialize(t, files).says(`# REGION: ""  # run.sh:1 computes it`)
}

func TestDDLGoesToItsConnection(t *testing.T) {
	// The transformation reads src on the SQL Server crm, and writes a on the PostgreSQL db.
	across := func(from, to string) string {
		return k.Transformation(k.Input("read", "select id, name from "+from).With("connection", "crm"), k.Reload("write", to))
	}
	wider := "create table a (id bigint, name varchar(99));"
	for name, c := range map[string]struct {
		files           rt.Files
		crm, db, reason string
	}{
		"by tables":            {rt.Files{"x.sql": table("src"), "y.DDL": table("a"), "z.sql": table("unused")}, "x.sql", "y.DDL", "defines src"},
		"line ends and UTF-16": {rt.Files{"x.sql": "-- src\r" + strings.TrimSpace(table("src")), "y.sql": "\xff\xfe" + strings.Join(strings.Split(table("a"), ""), "\x00") + "\x00"}, "x.sql", "y.sql", ""},
		"one for all":          {rt.Files{"x.sql": table("src") + table("a")}, "x.sql", "x.sql", ""},
		"by dialect": {
			rt.Files{"t.ktr": across("a", "a"), "x.sql": "create table [dbo].[a] (id int, name nvarchar(9))\nGO\n", "y.sql": "create table a (id serial, name text);"},
			"x.sql", "y.sql", "",
		},
		"by name":       {rt.Files{"t.ktr": across("a", "a"), "crm/x.sql": table("a")}, "crm/x.sql", "", ""},
		"else a target": {rt.Files{"t.ktr": across("a", "a"), "x.sql": table("a")}, "", "x.sql", ""},
		"fits two": {
			rt.Files{"t.ktr": across("a", "b"), "u.ktr": reload("a", "c"), "x.sql": table("a")}, "", "", "# - etl/x.sql  # it fits",
		},
		"a namesake":  {rt.Files{"x.sql": "create table src (code int, label text);"}, "", "", ""},
		"an old copy": {rt.Files{"x.sql": table("a"), "old/x.sql": wider, "x_bak.sql": wider}, "", "x.sql", ""},
		"disputed":    {rt.Files{"x.sql": table("a"), "y.sql": wider}, "", "", "another file defines a otherwise"},
		"migrations": {
			rt.Files{"V1__a.sql": "create table a (id bigint, nom text);", "V2__b.sql": "alter table a rename column nom to name;",
				"V10__c.sql": "alter table a add primary key (id);", "V10__c.down.sql": "alter table a drop column id;"},
			"", "V1__a.sql V2__b.sql V10__c.sql", "",
		},
		"constraints": {rt.Files{"tables.sql": table("a"), "keys.sql": "alter table only a add primary key (id);"}, "", "tables.sql keys.sql", "alters a"},
		"in a job":    {rt.Files{"setup.kjb": k.Job(sqlEntry(table("a") + table("src")))}, "", "setup.kjb", ""},
		"routines": {
			rt.Files{
				"j.kjb": k.Job(sqlEntry("call mend()")), "1.sql": "create procedure more() language sql as $$ delete from c $$;",
				"2.sql": "create procedure mend() language sql as $$ call more() $$;", "3.sql": "create procedure unused() language sql as $$ $$;",
				"4.sql": "create trigger t before insert on a for each row execute function f();",
			},
			"", "2.sql 4.sql 1.sql", "defines a trigger on a",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.files["t.ktr"] == "" {
				c.files["t.ktr"] = across("src", "a")
			}
			got := initialize(t, c.files)
			for connection, want := range map[string]string{"crm": c.crm, "db": c.db} {
				got.lists(connection, strings.Fields(strings.ReplaceAll(strings.Join(got.Connections[connection].DDL, " "), "etl/", "")), want)
			}
			got.says(c.reason)
		})
	}
}

func TestDDLInAJobGivesTypes(t *testing.T) {
	got := initialize(t, rt.Files{"setup.kjb": k.Job(sqlEntry(table("src") + "create table a (id bigint, name varchar(7))")), "t.ktr": reload("src", "a")})
	got.builds("a")
	if model := string(got.result.Files["models/gold/pentaho/p/_models.yml"]); !strings.Contains(model, "max_length: 7") {
		t.Error(model)
	}
}

func TestPathsLeadIntoTheFolder(t *testing.T) {
	fromFile := func(name string) k.Node { return sqlEntry("").With("sqlfromfile", "T").With("sqlfilename", name) }
	for start, reason := range map[string]string{
		`D:\BI\My ETL`: `"D:/BI/My ETL": etl`, "file:///opt/etl": `"/opt/etl": etl`, `\\nas\etl`: `"//nas/etl": etl`, "${ETL_HOME}": `ETL_HOME: "/kettle-package/"`,
	} {
		got := initialize(t, rt.Files{
			"jobs/j.kjb":   k.Job(fromFile(start+"/SQL/Fill.sql"), k.Run("x").With("filename", start+"/load.ktr")),
			"sql/fill.sql": "insert into a select * from src", "fill.sql": "insert into wrong select * from src",
			"load.ktr": reload("a", "b"), "old/load.ktr": reload("src", "b"), "d.sql": table("src") + table("a") + table("b"),
		})
		got.says(reason)
		got.builds("a b")
		got.lists("entry", got.entries(), "jobs/j.kjb")
	}
}

func TestWhatCannotBeUsedIsWarnedOf(t *testing.T) {
	got := initialize(t, rt.Files{"a.ktr": reload("src", "a"), "run.sh": "pan.sh -file=lost.ktr\npan.sh -file=$1", "d.sql": "\ncreate table a (,,);"})
	warnings := got.survey.Report().Warnings
	if len(warnings) != 2 || !strings.HasPrefix(warnings[0], "etl/run.sh:1: it is not clear") || !strings.HasSuffix(warnings[0], "(likewise etl/run.sh:2)") ||
		!strings.HasPrefix(warnings[1], "etl/d.sql:2: it is not listed as DDL") {
		t.Error(warnings)
	}
}

func TestCharsetIsToldByAFileThatIsHandedOver(t *testing.T) {
	writing := func(file, encoding string) string {
		return k.Transformation(k.Input("read", "select 'x' as id"), k.WriteCSV("write", file).With("encoding", encoding))
	}
	reading := func(file, to string) string {
		return k.Transformation(k.CSV("read", file+".csv", "id").With("encoding", ""), k.Reload("write", to))
	}
	files := rt.Files{"1.ktr": writing("/tmp/x", "windows-1251"), "2.ktr": reading("/tmp/x", "a")}
	got := initialize(t, files)
	got.lists("charset", []string{got.Kettle.Charset}, "windows-1251")

	files["3.ktr"], files["4.ktr"] = writing("/tmp/y", "UTF-8"), reading("/tmp/y", "b")
	got = initialize(t, files)
	got.lists("charset", []string{got.Kettle.Charset}, "UTF-8")
}

func TestChildInAHiddenFolderIsRead(t *testing.T) {
	files := rt.Files{"j.kjb": k.Job(k.Run(".parts/a.ktr")), ".parts/a.ktr": reload("src", "a"), ".history/b.ktr": reload("src", "b"), "d.sql": table("src")}
	initialize(t, files).builds("a")
}

func TestPropertiesOfTheEstateArePicked(t *testing.T) {
	for other, picked := range map[string]string{
		"tests/kettle.properties": "conf/kettle.properties", "dev/kettle.properties": "x/kettle.properties", "a/kettle.properties": "prod/kettle.properties",
		"b/kettle.properties": "kettle.properties", "kettle.properties": ".kettle/kettle.properties", "prod/kettle.properties": "home/.kettle/kettle.properties",
	} {
		got := initialize(t, rt.Files{
			other: "TO=wrong\nSUFFIX=_wrong", picked: "TO=a", "d.sql": table("src"), "t.ktr": reload("src", "${TO}"), "u.ktr": reload("src", "b${SUFFIX}"),
			"run.sh": "export KETTLE_HOME=/srv/home\npan.sh -file=t.ktr",
		})
		got.builds("a")
		if got.says(`# SUFFIX: ""  # needed at u.ktr:`); len(got.result.Warnings) > 0 {
			t.Error(got.result.Warnings)
		}
	}
}

func TestDialectComesThroughVariables(t *testing.T) {
	attribute := "<attributes><attribute>" + k.Tag("code", "CUSTOM_URL") + k.Tag("attribute", "${URL}") + "</attribute></attributes>"
	got := initialize(t, rt.Files{
		"shared.xml":        "<sharedobjects><connection>" + k.Tag("name", "db") + k.Tag("type", "GENERIC") + attribute + "</connection></sharedobjects>",
		"kettle.properties": "URL=jdbc:mysql://h/shop", "t.ktr": reload("src", "a"),
	})
	if connection := got.result.Connections[0]; connection.Dialect != "mysql" || connection.Database != "shop" {
		t.Errorf("%+v", connection)
	}
}

func TestScanLeadsWithTables(t *testing.T) {
	got := initialize(t, rt.Files{
		"d.sql": table("src"), "a.ktr": reload("src", "a"), "export.ktr": k.Transformation(k.Input("read", "select name from src"), k.WriteCSV("write", "/tmp/x")),
		"b.ktr": k.Transformation(k.Input("read", "select id from ${FROM}").With("variables_active", "Y"), k.Reload("write", "b")),
		"c.ktr": k.Transformation(k.Input("read", "select id from src"), k.Node{Name: "odd", Type: "Odd"}, k.Reload("write", "c")),
	})
	if err := got.survey.Complete(); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	got.survey.Report().Print(&out)
	const want = `tables  3 in all: 1 build now, 1 wait for input, 1 wait for a rule
            1  input: variable needed (G005)
            1  rule: no rule for this type (G001)
exports 1 in all: 1 build now, 0 wait for input, 0 wait for a rule
`
	if !strings.HasPrefix(out.String(), want) {
		t.Error(out.String())
	}
}
