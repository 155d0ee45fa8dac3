package report_test

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/report"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/builtin"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
)

func reportOn(t testing.TB, dir, only string) *report.Report {
	t.Helper()
	return rt.Must(report.Of("shop", rt.Must(compile.Run(rt.Load(t, dir, builtin.Rules())))(t), only))(t)
}

func text(t testing.TB, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// through copies orders to a table by way of steps that have no rule.
func through(table string, types ...string) string {
	steps := []k.Node{k.Input("read", "select id from orders")}
	for _, name := range types {
		steps = append(steps, k.Node{Name: name, Type: name, Settings: k.Tag("script", "the original of "+name)})
	}
	return k.Transformation(append(steps, k.Reload("write", table))...)
}

func TestBlockersAreRankedByTablesFreed(t *testing.T) {
	r := reportOn(t, rt.Project(t, rt.Files{
		"etl/a.ktr": through("a", "Rare"), "etl/b.ktr": through("b", "Rare"), "etl/ok.ktr": through("ok"),
		"etl/c.ktr": through("c", "Common", "Other"), "etl/d.ktr": through("d", "Common", "Other"), "etl/e.ktr": through("e", "Common"),
	}), "")
	var got []string
	for _, b := range r.Blockers {
		got = append(got, fmt.Sprintf("%s frees %d, blocks %d, so far %d", strings.Fields(b.Title)[4], b.Frees, len(b.Tables), b.FreesInTurn))
	}
	want := []string{"Rare frees 2, blocks 2, so far 2", "Common frees 1, blocks 3, so far 3", "Other frees 0, blocks 2, so far 5"}
	if !slices.Equal(got, want) || r.Summary.Built != 1 || r.Summary.Tables != 6 {
		t.Errorf("got %q and %+v, want %q and 1 of 6", got, r.Summary, want)
	}
}

// exporting has a table and an exported file that build, and one table and two files that do not.
func exporting() rt.Files {
	read, rare := k.Input("read", "select 1 as id"), k.Node{Name: "Rare", Type: "Rare"}
	return rt.Files{
		"etl/a.ktr": through("a"), "etl/b.ktr": through("b", "Rare"),
		"etl/c.ktr": k.Transformation(read, k.WriteCSV("write", "/out/c")),
		"etl/d.ktr": k.Transformation(read, rare, k.WriteCSV("write", "/out/d")),
		"etl/e.ktr": k.Transformation(read, rare, k.WriteCSV("write", "/out/e")),
	}
}

func TestExportedFilesAreCountedApart(t *testing.T) {
	r := reportOn(t, rt.Project(t, exporting()), "")
	const summary = "1 of 2 target tables build. 1 of 3 exported files build as tables"
	for got, wanted := range map[string][]string{
		text(t, r.Text):     {summary, "   1    1  ", "; blocks 2 exported files", "\nExported files\n"},
		text(t, r.Markdown): {summary, "| 1 | 1, and 2 exported files |", "## Exported files"},
		string(rt.Must(json.Marshal(r))(t)): {
			`"database_tables":{"built":1,"total":2},"exported_files":{"built":1,"total":3},"tables":5,"built":2`, `"export":true`,
		},
	} {
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%q is not in:\n%s", want, got)
			}
		}
	}
}

func TestEveryFormatHasTheFindingsAndNoPassword(t *testing.T) {
	r := reportOn(t, rt.Project(t, rt.Files{
		"etl/daily.kjb": k.Job(k.Run("a.ktr"), k.Run("b.ktr"), k.Run("c.ktr"), k.Node{Name: "tell", Type: "MAIL", Settings: k.Tag("auth_password", "CANARY-SECRET")}),
		"etl/a.ktr":     through("a", "Mystery"),
		"etl/b.ktr":     k.Transformation(k.Input("read", "select id from leads").With("connection", "crm"), k.Reload("write", "b")),
		"etl/c.ktr":     k.Transformation(k.Input("read", "select status from orders"), k.Filter("open", "status", "<>", "String", "void"), k.Reload("write", "c")),
	}), "")
	asJSON := func(out io.Writer) error { return json.NewEncoder(out).Encode(r) }
	for name, write := range map[string]func(io.Writer) error{"text": r.Text, "markdown": r.Markdown, "json": asJSON, "html": r.HTML} {
		got, wants := text(t, write), []string{"no rule translates a Mystery step", "Where have the tables of the connection", "K101", "tell", "gold__c"}
		if name != "text" {
			wants = append(wants, "the original of Mystery", "dbt build --select tag:pentaho_p__daily")
		}
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("the %s lacks %q", name, want)
			}
		}
		if strings.Contains(got, "CANARY") {
			t.Errorf("the %s has a password", name)
		}
		if got != text(t, write) {
			t.Errorf("the %s differs from one writing to the next", name)
		}
	}
}

func TestOnePackage(t *testing.T) {
	dir := rt.Project(t, rt.Files{
		"pentaho_sources.yml": "version: 1\npackages: [{name: p, path: etl}, {name: q, path: more}]\nconnections: {db: {schema: raw}}\n",
		"etl/a.ktr":           through("a", "Mystery"),
		"more/b.ktr":          k.Transformation(k.Input("read", "select id from a"), k.Reload("write", "b")),
	})
	r := reportOn(t, dir, "Q")
	if len(r.Tables) != 1 || len(r.Files) != 1 || !slices.Equal(r.Tables[0].Reads, []string{"table:db.a"}) {
		t.Fatalf("got the tables %+v and %d files", r.Tables, len(r.Files))
	}
	if got := r.Blockers[0].Steps; !slices.Equal(got, []string{"step:p/a.ktr#Mystery"}) {
		t.Errorf("the blocker in the other package is in %q", got)
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	step := k.Node{Name: "a|b `c`\n# d", Type: "Mystery", Settings: k.Tag("script", "```\n<img src=x>")}
	r := reportOn(t, rt.Project(t, rt.Files{"etl/a.ktr": k.Transformation(k.Input("read", "select id from orders"), step, k.Reload("write", "a"))}), "")
	got := text(t, r.Markdown)
	for _, want := range []string{"\"a\\|b `c` # d\" `` |\n", "\n````\nscript: ```\n<img src=x>\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestExportsOfOneNameAreSeparateTables(t *testing.T) {
	exporting := func(folder, value string) string {
		return k.Transformation(k.Input("read", "select "+value+" as id from orders"), k.WriteCSV("save", "/out/"+folder+"/stock"))
	}
	r := reportOn(t, rt.Project(t, rt.Files{"etl/a.ktr": exporting("a", "id"), "etl/b.ktr": exporting("b", "odd(id)"), "etl/c.ktr": exporting("c", "odd(id)")}), "")
	var got []string
	for _, table := range r.Tables {
		got = append(got, fmt.Sprint(table.ID, " ", table.Model, " ", len(table.Reasons)))
	}
	want := []string{
		"table:(file).a_stock_csv gold__a_stock_csv 0", "table:(file).b_stock_csv gold__b_stock_csv 1", "table:(file).c_stock_csv gold__c_stock_csv 1",
	}
	if !slices.Equal(got, want) || r.Summary.Built != 1 {
		t.Errorf("%d are built of %q", r.Summary.Built, got)
	}
}
