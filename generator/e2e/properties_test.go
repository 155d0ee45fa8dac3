package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// statuses sorts a build's results for one kind of node, such as test, by their status.
func statuses(build dbttest.Build, kind string) map[string][]string {
	names := map[string][]string{}
	for _, result := range build.Results {
		if strings.HasPrefix(result.ID, kind+".") {
			names[result.Status] = append(names[result.Status], strings.Split(result.ID, ".")[2])
			slices.Sort(names[result.Status])
		}
	}
	return names
}

func TestKeysAreTestedAndDescribed(t *testing.T) {
	t.Parallel()
	const comment = `It's {{ 1 + 1 }} {"a":{}}; 100% {# ? #} in C:\`
	p := dbttest.NewProject(t)
	p.Write("dbt_project.yml", "name: scratch\nprofile: scratch\nmodels: {+persist_docs: {relation: true, columns: true}, +schema: other}\n")
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: "+p.Raw+", ddl: [db.sql], adopt: [kept]}}\n")
	literal := "'" + strings.ReplaceAll(comment, "'", "''") + "'"
	p.Write("db.sql", `create table src (id bigint, "order" text, name text);
		create table keyed (id bigint primary key, "order" text, name text, unique ("order", name));
		create table kept (id bigint primary key, "order" text, name text);
		create table later (id bigint primary key, "order" text, name text);
		comment on table keyed is `+literal+`; comment on column keyed.id is `+literal+`; comment on column src.id is `+literal)
	copying := func(from, to string) string {
		return k.Transformation(k.Input("read", `select id, "order", name from `+from), k.Output("write", to))
	}
	p.Write("etl/keyed.ktr", copying("src", "keyed"))
	p.Write("etl/kept.ktr", copying("src", "kept"))
	p.Write("etl/later.ktr", copying("keyed", "later"))
	p.Write("etl/first.kjb", k.Job(k.Run("kept.ktr"), k.Run("keyed.ktr")))
	p.Write("etl/second.kjb", k.Job(k.Run("later.ktr")))
	p.Load("src", `select * from (values (1, 'a', 'x'), (2, 'a', null), (3, 'a', null)) as t (id, "order", name)`)
	p.Load("kept", `select * from (values (7, 'a', 'x'), (7, 'a', 'x')) as t (id, "order", name)`)
	mustRun(t, p, "eject", "keyed")

	build := p.Build("--select", "tag:pentaho_p__first+")
	tests := statuses(build, "test")
	if build.ExitCode != 0 || len(tests["pass"]) != 6 || !slices.Equal(tests["warn"], []string{"unique_gold__kept_id"}) || strings.Contains(build.Text, "eprecat") {
		t.Fatalf("the tests are %v:\n%s", tests, build.Text)
	}
	stored := "select comment from duckdb_tables() where table_name = 'keyed'"
	if dbttest.OnTrino() {
		stored = "select comment from system.metadata.table_comments where catalog_name = 'lakehouse' and schema_name = '" + p.Schema + "_gold' and table_name = 'keyed'"
	}
	// Markdown would take a backslash at the end of a line for a break.
	if got := p.Query(stored); len(got) != 1 || !strings.HasPrefix(got[0], comment+"\\\n\nThe table keyed") {
		t.Errorf("the table's comment is %q", got)
	}
	if got := p.Manifest().Nodes["model.scratch.gold__keyed"].Columns["id"].Description; got != comment+"\\\n\nCopied from db.src.id." {
		t.Errorf("the column's description is %q", got)
	}

	p.Exec("insert into " + p.Schema + "_gold.keyed values (1, 'a', 'x'), (null, 'b', 'y')")
	want := []string{"kettle_unique_key_gold__keyed__order___name", "not_null_gold__keyed_id", "unique_gold__keyed_id"}
	if got := statuses(p.Invoke("test", "--select", "gold__keyed"), "test")["fail"]; !slices.Equal(got, want) {
		t.Errorf("the tests %q fail, want %q", got, want)
	}
}

func TestAnOverridesUnitTestRuns(t *testing.T) {
	t.Parallel()
	const sql, tests = "pentaho_overrides/p/leads__score.sql", "pentaho_overrides/p/leads__score.yml"
	p := dbttest.NewProject(t)
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\nvariables: {BONUS: '5'}\nconnections: {db: {schema: "+p.Raw+", ddl: [db.sql]}}\n")
	p.Write("db.sql", `create table src (id bigint, "No" text); create table scored (id bigint, "No" text, score double precision);`)
	p.Write("etl/leads.ktr", k.Transformation(k.Input("read", `select id, "No" from src`),
		k.Node{Name: "score", Type: "ScorePlugin", Settings: "<fields><field><name>score</name><type>Number</type></field></fields>"},
		k.Reload("write", "scored")))
	p.Load("src", `select 1 as id, 'a' as "no"`)
	mustRun(t, p, "override", "leads.ktr", "score")
	write := func(factor string) {
		query := "select *, id * " + factor + " + cast({{ variable('BONUS') }} as bigint) as score from {{ input }}\n\n"
		p.Write(sql, regexp.MustCompile(`(?s)(-- TODO|select \*).*?\n\n`).ReplaceAllLiteralString(p.Read(sql), query))
	}
	write("2")
	filled := regexp.MustCompile(`# TODO.*\n`).ReplaceAllString(p.Read(tests), "")
	filled = strings.NewReplacer("id: TODO", "id: 4", `"no": TODO`, `"no": it's`, "score: TODO", "score: 9",
		"    expect:", "      - {input: variable('BONUS'), rows: [{text: '1'}]}\n    expect:").Replace(filled)
	p.Write(tests, filled)
	p.Generate()
	build := p.Build("--select", "tag:pentaho_p")
	if build.ExitCode != 0 || len(statuses(build, "unit_test")["pass"]) != 1 {
		t.Fatalf("with the right SQL:\n%s", build.Text)
	}

	write("3")
	mustRun(t, p, "eject", "scored")
	p.Remove("pentaho_overrides")
	if build = p.Build(); len(statuses(build, "unit_test")["fail"]) != 1 || build.Status("gold__scored") != "skipped" {
		t.Errorf("with the wrong SQL:\n%s", build.Text)
	}
	if got := p.Query("select * from " + p.Schema + "_gold.scored"); !slices.Equal(got, []string{"1 | a | 7"}) {
		t.Errorf("the table holds %q", got)
	}
}
