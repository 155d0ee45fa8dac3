package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// TestTablesThatNoDDLDescribes plays two nights on tables of which only the estate and the configuration tell anything.
func TestTablesThatNoDDLDescribes(t *testing.T) {
	p := dbttest.NewProject(t)
	read := k.Input("read", "select code, qty + 0 as qty from arrivals")
	upsert := func(table string, fields ...string) string {
		return k.Transformation(read, k.Upsert("write", table, "code", fields...))
	}
	ids := func(table string) string {
		return k.Transformation(k.Input("read", "select id from "+table), k.Reload("write", table+"_ids"))
	}
	for name, text := range map[string]string{
		"counted.ktr": upsert("counted", "qty"), "counted_ids.ktr": ids("counted"), "repeats.ktr": upsert("repeats", "qty"), "repeats_ids.ktr": ids("repeats"),
		"codes.ktr": upsert("grown"), "qty.ktr": k.Transformation(k.Input("read", "select code, qty + 0 as qty from arrivals where qty < 30"), k.Upsert("write", "grown", "code", "qty")),
		"open.ktr": upsert("open"), "close.ktr": k.Transformation(k.Input("read", "select code, qty + 0 as qty from arrivals where qty > 30"), k.Upsert("write", "open", "code", "qty")),
		"open.kjb":      k.Job(k.Run("open.ktr"), k.Run("close.ktr"), k.Run("kinds.ktr"), k.Run("kind_keys.ktr")),
		"kinds.ktr":     k.Transformation(read, k.Upsert("write", "dim_kinds", "code")),
		"kind_keys.ktr": k.Transformation(k.Input("read", "select sk_kind from dim_kinds"), k.Reload("write", "kind_keys")),
		"full.kjb":      k.Job(k.Run("full_codes.ktr"), k.Run("full_qty.ktr")), "full_codes.ktr": upsert("filled"), "full_qty.ktr": upsert("filled", "qty"),
		"grown.kjb": k.Job(k.Run("codes.ktr"), k.Run("qty.ktr")),
		"stage.ktr": k.Transformation(read, k.Output("write", "staged")),
		"stage.kjb": k.Job(k.Node{Name: "clear", Type: "SQL"}.With("connection", "db").With("sql", "call note('start'); call clear_stage()"), k.Run("stage.ktr")),
	} {
		p.Write("etl/"+name, text)
	}
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl, statements: [{starts: call note, ignore: true}, "+
		"{starts: call clear_stage, empties: [db.staged]}]}]\nconnections:\n  db: {schema: "+p.Raw+", adopt: [counted, repeats, open, filled]}\n")
	p.Load("counted", "select 7 as id, cast('z' as varchar) as code, 1 as qty")
	p.Load("repeats", "select 7 as id, cast('z' as varchar) as code, 1 as qty union all select 7, 'y', 1")
	p.Load("open", "select cast('z' as varchar) as code, cast(null as integer) as qty")
	p.Load("filled", "select cast('z' as varchar) as code, 0 as qty")
	p.Generate()
	for _, night := range []struct {
		arrivals string
		want     map[string][]string
	}{
		{"select cast('a' as varchar) as code, 20 as qty", map[string][]string{
			"id * 100 + qty from gold.counted": {"701", "820"}, "qty from gold.grown": {"20"}, "qty from gold.staged": {"20"},
			"coalesce(qty, -1) from gold.open": {"-1", "-1"}, "sk_kind from gold.kind_keys": {"1"},
		}},
		{"select cast('a' as varchar) as code, 40 as qty union all select 'b', 21", map[string][]string{
			"id * 100 + qty from gold.counted": {"701", "840", "921"}, "qty from gold.grown": {"20", "21"}, "qty from gold.staged": {"21", "40"},
			"coalesce(qty, -1) from gold.open": {"-1", "-1", "40"}, "sk_kind from gold.kind_keys": {"1", "2"},
		}},
	} {
		p.Load("arrivals", night.arrivals)
		build := p.Build()
		if said := strings.Join(strings.Fields(build.Text), " "); build.Status("gold__repeats") != "error" ||
			!strings.Contains(said, "assumed_type: in repeats, id was assumed to be serial") ||
			!strings.Contains(said, "qty was assumed to have no default, and is null in no row") {
			t.Fatal(build.Text)
		}
		for query, rows := range night.want {
			if got := p.Query("select " + strings.ReplaceAll(query, "gold.", p.Schema+"_gold.") + " order by 1"); !slices.Equal(got, rows) {
				t.Errorf("%s gives %q, want %q", query, got, rows)
			}
		}
	}
}
