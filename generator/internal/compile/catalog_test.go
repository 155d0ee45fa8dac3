package compile_test

import (
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func TestAViewOfAWrittenTableIsNoLandedTable(t *testing.T) {
	const tables = `create table src (id int); create table a (id int); create table b (id int); create table v (id int); drop table v;
		create function top() returns int language sql as 'select max(id) from a';`
	for name, c := range map[string]struct{ views, settings, statement, disabled string }{
		"of a written table":       {views: "create view v as select s.id from (src s join public.a using (id)) where rate(id) > 0", disabled: "b"},
		"through another":          {views: "create view w as select rate(a.id) as id from src, a; create view v as select id from w", disabled: "b"},
		"through a function":       {views: "create materialized view v as select top() as id", disabled: "b"},
		"that is translated":       {views: "create view v as select id from a"},
		"that the user has mapped": {views: "create view v as select id from a", settings: ", tables: {v: {source: s.v}}", disabled: "b"},
		"of a source":              {views: "create view v as select rate(a.id) as id from src a"},
		"of a namesake":            {views: "create view v as select rate(id) as id from other.a"},
		"whose namesake is read":   {views: "create view other.v as select id from a"},
		"left to Pentaho":          {views: "create view v as select id from a", settings: ", tables: {v: {written_by: pentaho}}"},
		"written through":          {views: "create view v as select id from a", statement: "; insert into v select id from src", disabled: "a b"},
	} {
		t.Run(name, func(t *testing.T) {
			job := k.Job(statements("fill", "insert into a select id from src"+c.statement+"; insert into b select id from v"))
			got := fixture{kettle: map[string]string{"x.kjb": job}, files: map[string]string{
				config.FileName:          "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: raw" + c.settings + "}}",
				config.CatalogFile("DB"): tables + c.views,
			}}.compile(t)
			for table := range strings.FieldsSeq("a b") {
				if strings.Contains(c.disabled, table) {
					got.disabled(table, "G306")
				} else {
					got.enabled(table)
				}
			}
		})
	}
}

func TestAnExportedTriggerDisablesItsTable(t *testing.T) {
	const export = "table_name,column_name,data_type,constraint_type,constraint_name,constraint_text\nsrc,id,int,,,\n" +
		"a,id,int,TRIGGER,stamp,UPDATE OR INSERT\nb,id,int,TRIGGER,keep,DELETE\nc,id,int,TRIGGER,harmless,INSERT\n"
	fill := statements("fill", "insert into a select id from src; insert into b select id from src; insert into c select id from src")
	for _, kind := range []string{"MSSQLNATIVE", "ORACLE"} {
		got := fixture{kettle: map[string]string{"x.kjb": strings.ReplaceAll(k.Job(fill), "POSTGRESQL", kind)}, files: map[string]string{
			config.FileName: "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: raw, ddl: [db.sql], columns: [db.csv]}}",
			"db.sql":        "create table c (id int)", "db.csv": export,
		}}.compile(t)
		got.disabled("a", "G305")
		got.enabled("b")
		got.enabled("c")
	}
}

func TestRestartIdentityGoesBackToTheStart(t *testing.T) {
	const ddl = "create table src (id int); create sequence s start 500; create table a (tk int default nextval('s'), id int); select setval('s', 7000);"
	for statement, want := range map[string]string{"truncate a": "7000", "truncate a restart identity": "499"} {
		got := fixture{kettle: map[string]string{"x.kjb": k.Job(statements("fill", statement+"; insert into a (id) select id from src"))}, files: map[string]string{
			config.FileName: "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: raw, ddl: [db.sql]}}", "db.sql": ddl,
		}}.compile(t)
		var models string
		for name, text := range got.Files {
			if strings.HasPrefix(name, "models/") && strings.HasSuffix(name, ".sql") {
				models += string(text)
			}
		}
		if !strings.Contains(models, want) || strings.Contains(models, "7000") && strings.Contains(models, "499") {
			t.Errorf("after %s the numbers do not follow %s:\n%s", statement, want, models)
		}
	}
}
