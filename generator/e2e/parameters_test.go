package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// Kettle would read the second value as a list of two.
func TestVarsGiveAQueryOneValue(t *testing.T) {
	if dbttest.OnTrino() {
		t.Skip("dbt decides this as it compiles")
	}
	p := dbttest.NewProject(t)
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: "+p.Raw+", ddl: [db.sql]}}\n")
	p.Write("db.sql", "create table src (id bigint, region text); create table kept (id bigint);")
	read := k.Input("read", "select id from src where region in ('${REGION}')").With("variables_active", "Y")
	const declared = "<parameters><parameter><name>REGION</name><default_value>EU</default_value></parameter></parameters></info>"
	p.Write("etl/kept.ktr", strings.Replace(k.Transformation(read, k.Reload("write", "kept")), "</info>", declared, 1))
	p.Load("src", "select * from (values (1, 'EU'), (2, 'US')) as t (id, region)")
	p.Generate()

	p.MustDbt("build", "--vars", "{REGION: US}")
	if out := p.Dbt("build", "--vars", `{REGION: "EU','US"}`); out.ExitCode == 0 || !strings.Contains(out.Text, "would change the query") {
		t.Errorf("a list is taken for one value:\n%s", out.Text)
	}
	if rows := p.Query("select id from " + p.Schema + "_gold.kept"); !slices.Equal(rows, []string{"2"}) {
		t.Errorf("the rows are %q", rows)
	}
}

func TestVarsGiveAnArgumentThatTheSchedulerComputes(t *testing.T) {
	p := dbttest.NewProject(t)
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl, entry: [{file: kept.ktr, arguments: ['${DAY}']}]}]\n"+
		"connections: {db: {schema: "+p.Raw+", ddl: [db.sql]}}\n")
	p.Write("db.sql", "create table kept (word text);")
	read := k.Node{Name: "read", Type: "SystemInfo", Settings: k.Fields("word:command line argument 1")}
	p.Write("etl/kept.ktr", k.Transformation(read, k.Reload("write", "kept")))
	p.Generate()

	p.MustDbt("build", "--vars", "{DAY: monday}")
	if out := p.Dbt("build"); out.ExitCode == 0 || !strings.Contains(out.Text, "give the command-line argument DAY") {
		t.Errorf("a build without the argument goes on:\n%s", out.Text)
	}
	if rows := p.Query("select word from " + p.Schema + "_gold.kept"); !slices.Equal(rows, []string{"monday"}) {
		t.Errorf("the rows are %q", rows)
	}
}
