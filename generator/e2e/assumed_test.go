package e2e

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/conformance"
	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

var allWithoutDDL = flag.Bool("all-without-ddl", false, "let TestCasesWithoutSourceDDL run every case but those on types that only DDL tells")

// withoutDDL lists cases that must match with no DDL for their sources, and some whose builds must find a guess false.
var withoutDDL = map[string]conformance.Kind{
	"values/calc_invoice_lines": conformance.Match, "values/calc_round": conformance.Match, "values/calc_date_diff": conformance.Match,
	"sql/my_division": conformance.Match, "sql/pg_windows": conformance.Match, "sql/pg_select_star": conformance.Match,
	"sql/my_subqueries": conformance.Match, "scripts/js_output_types": conformance.Match,
	"values/calc_left_type": conformance.Gap, "values/setvalue_field": conformance.Gap, "sql/pg_rounding": conformance.Gap, "sql/pg_star_using": conformance.Gap, "tables/tout_field_mapping": conformance.Gap,
}

func TestCasesWithoutSourceDDL(t *testing.T) {
	cases, ids, _ := readCases(t)
	if ids = slices.DeleteFunc(ids, func(id string) bool { return strings.HasPrefix(id, "reported/") }); !*allWithoutDDL {
		ids = slices.Sorted(maps.Keys(withoutDDL))
	}
	inOneBatch(t, ids, func(selected []string) map[string][]string {
		chosen := slices.DeleteFunc(slices.Clone(cases), func(c *conformance.Case) bool { return !slices.Contains(selected, c.ID) })
		for _, c := range chosen {
			c.WithoutSourceDDL = true
		}
		verdicts := map[string]conformance.Verdict{}
		for _, together := range conformance.Projects(chosen) {
			maps.Copy(verdicts, conformance.Judge(dbttest.NewProject(t), together))
		}
		problems, count := map[string][]string{}, map[conformance.Kind]int{}
		for _, id := range selected {
			got := verdicts[id]
			count[got.Kind]++
			if want, isListed := withoutDDL[id]; isListed && got.Kind != want || got.Kind != conformance.Match && got.Kind != conformance.Gap {
				problems[id] = []string{string(got.Kind) + ": " + got.Why}
			}
		}
		t.Logf("%d of %d match Kettle; %d gap, %d wrong, %d broken",
			count[conformance.Match], len(selected), count[conformance.Gap], count[conformance.Wrong], count[conformance.Broken])
		return problems
	})
}

func TestAssumedTypes(t *testing.T) {
	p := dbttest.NewProject(t)
	doubling := func(table string) string {
		return k.Transformation(k.Input("read", "select id, qty * 2 as twice from "+table+"_in"), k.Reload("write", table+"_out"))
	}
	files := map[string]string{
		"right": doubling("right"), "fraction": doubling("fraction"), "absent": doubling("absent"),
		"padded":  k.Transformation(k.Input("read", "select id, code from padded_in"), k.Filter("keep", "code", "=", "String", "abc"), k.Reload("write", "padded_out")),
		"wider":   k.Transformation(k.Input("read", "select * from wider_in"), k.Sort("sort", "id"), k.Reload("write", "wider_out")),
		"swapped": k.Transformation(k.Input("read", "select * from swapped_in order by 1 limit 1"), k.Select("pick", "id", "n"), k.Reload("write", "swapped_out")),
		"adopted": k.Transformation(k.Input("read", "select id, qty from right_in"), k.Upsert("write", "kept", "id", "qty")),
		"richer":  k.Transformation(k.Input("read", "select id, qty from right_in"), k.Upsert("write", "richer", "id", "qty")),
		"seconds": strings.ReplaceAll(k.Transformation(k.Input("read", "select concat(seen_at, '') as spelled from seconds_in where seen_at > '2020-01-01'"),
			k.Reload("write", "seconds_out")), "POSTGRESQL", "MYSQL"),
	}
	files["seconds"] = strings.ReplaceAll(files["seconds"], ">db<", ">my<")
	for name, text := range files {
		p.Write("etl/"+name+".ktr", text)
	}
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\nconnections:\n"+
		"  db: {schema: "+p.Raw+", adopt: [kept, richer]}\n  my: {schema: "+p.Raw+"}\n")
	for table, query := range map[string]string{
		"right_in":    "select 1 as id, 20 as qty",
		"fraction_in": "select 1 as id, cast(1.25 as decimal(8, 2)) as qty",
		"absent_in":   "select 1 as id",
		"padded_in":   "select 1 as id, cast('a  ' as varchar) as code union all select 2, 'abc'",
		"wider_in":    "select 1 as id, 2 as extra, 3 as _airbyte_raw_id",
		"swapped_in":  "select 1 as n, 2 as id",
		"seconds_in":  "select cast(timestamp '2024-01-02 03:04:05.250' as timestamp(6)) as seen_at",
		"kept":        "select 7 as id, 8 as qty, 9 as _airbyte_raw_id",
		"richer":      "select 7 as id, 8 as qty, 9 as note",
	} {
		p.Load(table, query)
	}
	p.Generate()
	listed := p.Generator("columns").Text
	if !strings.Contains(listed, "db.fraction_in\n  qty: whole number") {
		t.Errorf("columns does not list the assumptions:\n%s", listed)
	}

	build := p.Build()
	said := strings.Join(strings.Fields(build.Text), " ")
	for table, fault := range map[string]string{
		"fraction_out": "qty was assumed to be whole number, and has landed as decimal(8,2). Nothing was loaded from it. Run `ekos-gen plan`",
		"absent_out":   "qty was assumed to be in this table, and is not",
		"padded_out":   "code was assumed to be varchar, and is padded to one width like a char. Nothing was loaded from it. Run `ekos-gen catalog`",
		"wider_out":    "it was assumed to have no other columns, and has extra.",
		"swapped_out":  "its columns were assumed in the order id, n, and stand as n, id",
		"seconds_out":  "seen_at was assumed to hold whole seconds",
		"richer":       "it was assumed to have no other columns, and has note.",
	} {
		if status := build.Status("gold__" + table); !strings.Contains(said, fault) || status != "skipped" && status != "error" {
			t.Errorf("%s is %q, and the build should say %q", table, status, fault)
		}
	}
	if t.Failed() || !strings.Contains(said, "assumed_type") {
		t.Fatal(build.Text)
	}
	want := func(query string, rows ...string) {
		t.Helper()
		if got := p.Query(strings.ReplaceAll(query, "gold.", p.Schema+"_gold.")); !slices.Equal(got, rows) {
			t.Errorf("%s gives %q, want %q", query, got, rows)
		}
	}
	want("select twice from gold.right_out", "40")
	want("select id * 10 + qty from gold.kept order by id", "30", "78")

	// The command that the message names mends the types. An adopted table is not looked at once its model is built.
	p.Exec("drop table " + p.Raw + ".kept")
	p.Remove("etl/absent.ktr")
	if out := p.Generator("plan"); out.ExitCode != 0 {
		t.Fatal(out.Text)
	}
	build = p.Build("--select", "+gold__fraction_out", "+gold__wider_out", "+gold__swapped_out", "+gold__kept")
	if build.ExitCode != 0 {
		t.Fatal(build.Text)
	}
	want("select cast(twice * 100 as integer) from gold.fraction_out", "250")
	want("select extra from gold.wider_out", "2")
}
