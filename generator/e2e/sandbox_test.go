//go:build unix

package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func mustSay(t *testing.T, p *dbttest.Project, fragment string, args ...string) {
	t.Helper()
	if text := mustRun(t, p, args...); !strings.Contains(text, fragment) {
		t.Fatalf("ekos-gen %q does not say %q:\n%s", args, fragment, text)
	}
}

func TestFourCommandsBuildABareFolder(t *testing.T) {
	p := dbttest.NewProject(t)
	p.Write("etl/nightly.kjb", k.Job(k.Run("customers.ktr"), k.OnFile("arrived", "FILE_EXISTS", k.Here+"stock.csv"), k.Run("stock.ktr")))
	p.Write("etl/customers.ktr", k.Transformation(k.Input("read", "select id, name from customer"), k.Reload("write", "customers")))
	p.Write("etl/stock.ktr", k.Transformation(k.CSV("read", k.Here+"stock.csv", "item", "qty:Integer"), k.Reload("write", "stock")))
	if !dbttest.OnTrino() {
		p.Remove("dbt_project.yml")
		p.Remove("profiles.yml")
		p.Write("tests/old_check.sql", "select * from a_table_of_the_old_warehouse")
	}
	mustSay(t, p, "pentaho_sources.yml", "init", "etl")
	if dbttest.OnTrino() { // Other runs share its catalog.
		p.Write("pentaho_sources.yml", regexp.MustCompile(`schema: \w+`).ReplaceAllString(p.Read("pentaho_sources.yml"), "schema: "+p.Raw))
	}
	mustSay(t, p, "2 of 2 ")
	mustSay(t, p, "1 of 1 feed created", "sandbox")
	build := p.Build()
	if build.ExitCode != 0 || build.Status("gold__customers") != "success" || build.Status("gold__stock") != "success" {
		t.Fatal(build.Text)
	}
}

// newSandbox has the example's supplier feed, and a landed table of each kind.
func newSandbox(t *testing.T) feeds {
	f := feeds{dbttest.NewProject(t), t}
	f.Copy("ddl", os.DirFS(exampleDir+"/ddl"))
	f.Copy("supplier", os.DirFS(exampleDir+"/supplier"))
	f.Remove("supplier/landing")
	f.Write("supplier/landing/.keep", "")
	f.Write("ddl/db.sql", `
create table typed (id bigint, n integer, amount numeric(8, 2), ratio real, ok boolean, day date, at time, seen timestamp,
	sent timestamptz, bytes bytea, token uuid, "Odd ""name"" {{ x }}" text, place point);
create table history (id bigint, note text);`)
	for name, query := range map[string]string{
		"typed":    `select id, n, amount, ratio, ok, day, at, seen, sent, bytes, token from typed`,
		"counted":  "select count(*) as n from uncounted",
		"present":  "select id from present",
		"viewed":   "select id from viewed",
		"declared": "select id from declared",
		"mixed":    "select id from typed union all select code from undescribed",
	} {
		f.Write("etl/"+name+".ktr", k.Transformation(k.Input("read", query), k.Reload("write", name+"_copy")))
	}
	f.Write("etl/history.ktr", k.Transformation(k.Input("read", "select id from typed"), k.Output("write", "history")))
	f.Write("models/own.yml", "sources: [{name: own, schema: '{{ target.schema }}_own', tables: [{name: mine, identifier: theirs}]}]")
	f.Write("pentaho_sources.yml", `version: 1
connections:
  dwh: {schema: `+f.Raw+`_dwh, ddl: [ddl/dwh.sql]}
  db: {schema: `+f.Raw+`, ddl: [ddl/db.sql], adopt: [history], tables: {declared: {source: own.mine}}}
packages: [{name: supplier, path: supplier}, {name: etl, path: etl}]
`)
	f.Generate()
	return f
}

func TestSandbox(t *testing.T) {
	f := newSandbox(t)
	f.Load("present", "select 7 as id")
	f.Exec("create view " + f.Raw + ".viewed as select 8 as id")
	mustSay(t, f.Project, "5 of 7 landed tables and 1 of 1 feed created", "sandbox")
	f.MustDbt("build")
	f.want(map[string][]string{
		"select * from gold.present_copy":                                              {"7"},
		"select * from gold.viewed_copy":                                               {"8"},
		"select * from gold.counted_copy":                                              {"0"},
		"select count(id) from gold.mixed_copy":                                        {"0"},
		"select count(note) from gold.history":                                         {"0"},
		"select count(id) from " + f.Schema + "_own.theirs":                            {"0"},
		"select count(*) from gold.invoice_lines":                                      {"0"},
		`select count("odd ""name"" {{ x }}") + count(place) from ` + f.Raw + ".typed": {"0"},
	})

	mustSay(t, f.Project, "the lock has the columns of 2 tables", "plan")
	f.MustDbt("docs", "generate", "--no-compile")
	mustSay(t, f.Project, "Imported the columns of 0 tables", "columns", "--import", "target/catalog.json")

	f.Exec("insert into " + f.Raw + ".typed (id) values (1)")
	f.deliver(f.Read("supplier/samples/F001.csv"))
	f.intake("3 rows from F001.csv")
	mustSay(t, f.Project, "0 of 7 landed tables and 0 of 1 feed created", "sandbox")
	f.MustDbt("build")
	f.intake("archived", "--finish")
	f.want(map[string][]string{
		"select id from gold.history":             {"1"},
		"select count(*) from gold.invoice_lines": {"2"},
	})

	f.Write("ddl/db.sql", strings.Replace(f.Read("ddl/db.sql"), "note text", "note date", 1))
	if text := mustRun(t, f.Project, "sandbox"); strings.Count(text, "want other columns") != 1 || !strings.Contains(text, ".history; drop it") {
		t.Errorf("only history is outdated, but sandbox says:\n%s", text)
	}
}
