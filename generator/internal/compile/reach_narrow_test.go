package compile_test

import (
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// opaque is a statement that is not translated, and changes only c.
const opaque = "update c set name = clean(name); do language plperl '';"

func procedureOf(body string) string {
	return "create procedure mend(t text) language plpgsql as $$ declare s text; begin " + body + "; end $$;"
}

func TestUntranslatedSQLSparesWhatItCannotChange(t *testing.T) {
	const all = "a b log_2020"
	for name, c := range map[string]struct{ sql, definitions, disabled string }{
		"selects":             {sql: "insert into c select a.id, clean(b.name) from a, b join log_2020 on true"},
		"own functions":       {sql: "select max(id), to_tsvector(min(name)) from a"},
		"index":               {sql: "create index i on a (id); analyze b; grant select on log_2020 to reader"},
		"refers":              {sql: "alter table c add foreign key (id) references a (id)"},
		"only defines":        {sql: procedureOf("delete from a; perform undefined()")},
		"drops with cascade":  {sql: "drop view if exists v cascade"},
		"another schema":      {sql: "delete from stage.${TABLE}"},
		"drops other schema":  {sql: "drop schema if exists stage cascade"},
		"drops its schema":    {sql: "drop schema public cascade", disabled: all},
		"truncates, cascade":  {sql: "drop view v; truncate table c cascade", disabled: all},
		"through a view":      {sql: "delete from v", definitions: "create view v as select * from b;", disabled: "b"},
		"through a CTE":       {sql: "with few as (select * from b) delete from few", disabled: "b"},
		"built name":          {sql: "call mend('x')", definitions: procedureOf("execute 'truncate log_' || t"), disabled: "log_2020"},
		"built value":         {sql: "call mend('x')", definitions: procedureOf("s := format('delete from b where name = %L', t); execute s"), disabled: "b"},
		"built from itself":   {sql: "call mend('x')", definitions: procedureOf("s := 'delete from b'; s := s || t; execute s"), disabled: all},
		"read from a table":   {sql: "call mend('x')", definitions: procedureOf("s := 'delete from b'; select name into s from c; execute s"), disabled: all},
		"given by the caller": {sql: "call mend('x')", definitions: procedureOf("execute t"), disabled: all},
	} {
		t.Run(name, func(t *testing.T) {
			got := fixture{pkg: "entry: [1.ktr, 2.ktr, 3.ktr, x.kjb]", kettle: map[string]string{
				"x.kjb": k.Job(statements("run", opaque+c.sql).With("useVariableSubstitution", "T")),
				"1.ktr": copying("src", "a"), "2.ktr": copying("src", "b"), "3.ktr": copying("src", "log_2020"),
			}, files: map[string]string{"db.sql": ddl + c.definitions}}.compile(t)
			for table := range strings.FieldsSeq(all) {
				if strings.Contains(" "+c.disabled+" ", " "+table+" ") {
					got.disabled(table, "x.kjb")
				} else {
					got.enabled(table)
				}
			}
		})
	}
}

func TestTableThatARoutineWritesGetsAModel(t *testing.T) {
	body := "create temporary table scratch (id int); insert into scratch values (1); insert into totals select id from a; perform undefined()"
	c := fixture{kettle: loadsThen(statements("run it", "call mend('x')")), files: map[string]string{"db.sql": ddl + procedureOf(body)}}.compile(t)
	c.disabled("totals", "job.kjb")
	c.disabled("b", "no DDL defines the routine undefined", `{file: job.kjb, step: "run it", tables: [db.totals]}`)
	for _, table := range c.Tables {
		if table.Name.Name == "scratch" {
			t.Error("a table that lasts only for its session is listed")
		}
	}
}

func TestTableThatIsFilledAnewIsPastAnEarlierUnknownWrite(t *testing.T) {
	c := fixture{kettle: map[string]string{
		"job.kjb": k.Job(statements("prepare", "call prepare()"), k.Run("1.ktr"), k.Run("2.ktr"), k.Run("3.ktr"), k.Run("4.ktr")),
		"1.ktr":   k.Transformation(readSource.With("connection", "other"), k.Reload("write", "a")),
		"2.ktr":   k.Transformation(k.Input("read", "select id, name from a"), k.Output("write", "b")),
		"3.ktr":   copying("a", "numbered"),
		"4.ktr":   copying("src", "c"),
	}, files: map[string]string{"db.sql": ddl + "create table numbered (id bigint, name text, n serial);"}}.compile(t)
	c.enabled("a")
	for _, table := range []string{"b", "numbered", "c"} {
		c.disabled(table, "G011")
	}
	atOnce := k.Transformation(readSource.With("connection", "other"), procedure("prepare"), k.Reload("write", "a").After("read"))
	fixture{kettle: map[string]string{"1.ktr": atOnce}}.compile(t).disabled("a", "G011")
}

func TestConfigurationRestatesAStatement(t *testing.T) {
	shell := k.Node{Name: "run", Type: "SHELL"}.With("insertScript", "Y").With("script", "psql -f x")
	for name, c := range map[string]struct {
		entry   k.Node
		setting string
	}{
		"by its words": {statements("run", "CALL \"log_start\" ('a;b');\ndelete from b where id = 77"), "{starts: call log_start, ignore: true}"},
		"in a file":    {statements("run", "").With("sqlfromfile", "T").With("sqlfilename", "${Internal.Entry.Current.Directory}/x.sql"), "{starts: call log_start, ignore: true}"},
		"whole entry":  {statements("run", "call log_start()"), "{file: job.kjb, step: run, ignore: true}"},
		"script":       {shell, "{file: job.kjb, step: run, ignore: true}"},
		"empties":      {statements("run", "call clear()"), "{starts: call clear, empties: [db.b]}"},
		"step":         {k.Run("3.ktr"), "{starts: call log_start, ignore: true}"},
	} {
		t.Run(name, func(t *testing.T) {
			f := fixture{kettle: loadsThen(c.entry), pkg: "entry: [job.kjb]"}
			f.kettle["3.ktr"] = k.Transformation(readSource, procedure("log_start"), k.Output("write", "c"))
			f.kettle["x.sql"] = "call log_start(); delete from b where id = 77"
			f.compile(t).disabled("a", "G011")
			f.pkg += ", statements: [" + c.setting + "]"
			got := f.compile(t)
			if got.enabled("a", "b"); len(got.Warnings) > 0 {
				t.Error(got.Warnings)
			}
			if name == "by its words" || name == "in a file" {
				got.holds("gold__b.sql", "77", "K007")
			}
		})
	}
}

func TestStatementThatNothingHasIsWarnedOf(t *testing.T) {
	c := fixture{kettle: loadsThen(statements("run", "call log_started()")), pkg: "statements: [{starts: call log_start, ignore: true}]"}.compile(t)
	if c.disabled("a", "G011"); !strings.Contains(c.Warnings.Error(), "no step or entry that runs has such a statement") {
		t.Errorf("the warnings are %v", c.Warnings)
	}
}

func TestParameterMayBeAColumnOfATableWithoutDDL(t *testing.T) {
	function := "create function name_of(wanted bigint) returns text as 'select max(name) from %s where id = wanted' language sql;"
	f := func(table string) fixture {
		return fixture{
			kettle: map[string]string{"1.ktr": k.Transformation(k.Input("read", "select id, name_of(id) as name from src"), k.Reload("write", "a"))},
			files:  map[string]string{"db.sql": ddl + strings.Replace(function, "%s", table, 1)},
		}
	}
	f("src").compile(t).enabled("a")
	f("undescribed").compile(t).disabled("a", `"wanted" is a variable unless`)
}
