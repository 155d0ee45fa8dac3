package e2e

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func TestPlanOnDuckDB(t *testing.T) {
	if dbttest.OnTrino() {
		t.Skip("needs DuckDB")
	}
	p := planProject(t)
	p.Load("sizes", `select 255::utinyint as a, 65535::usmallint as b, 4294967295::uinteger as c, 18446744073709551615::ubigint as d,
		0.1::float as e, timestamp_s '2020-01-02 03:04:05' as f, 'x'::enum('x', 'y') as g, timestamp_ns '2020-01-02 03:04:05.006007' as h`)
	p.Write("etl/sized.ktr", k.Transformation(k.Input("read", "select -a as a, b + 1 as b, c + 1 as c, d, e, f, upper(g) as g, h from sizes"), k.Reload("write", "sized")))

	t.Run("a file that does not exist", func(t *testing.T) {
		p.Write("new/profiles.yml", strings.ReplaceAll(p.Read("profiles.yml"), "warehouse.duckdb", "new/warehouse.duckdb"))
		out := p.Generator("plan", "--profiles-dir", "new")
		wantOutput(t, out, 0, "planned gold__nicknames", "not landed yet: "+p.Raw+".people", "0 refused, 0 without a verdict", "the columns of 0 tables")
		if made, err := os.ReadDir(p.Path("new")); err != nil || slices.ContainsFunc(made, func(file os.DirEntry) bool { return strings.Contains(file.Name(), "duckdb") }) {
			t.Errorf("plan has made %v: %v", made, err)
		}
	})

	before := p.Read("warehouse.duckdb")
	wantOutput(t, p.Generator("plan"), 0, "2 refused, 0 without a verdict", "4 of 7 tables enabled")
	if p.Read("warehouse.duckdb") != before {
		t.Error("plan has changed the database")
	}
	planned := generatedFiles(t, p)
	for _, table := range []string{"nicknames", "copied", "guarded"} {
		text := planned["models/gold/pentaho/p/gold__"+table+".sql"]
		if !strings.Contains(text, "enabled=false") || !strings.Contains(text, "DuckDB refuses") || !strings.Contains(text, `"nickname"`) {
			t.Errorf("%s is not disabled with DuckDB's message:\n%s", table, text)
		}
	}
	if p.Generate(); !maps.Equal(generatedFiles(t, p), planned) {
		t.Error("generate gave other bytes")
	}
	p.MustDbt("build")
	for table, want := range map[string]string{
		"priced": "1 | 2.5",
		"sized":  "-255 | 65536 | 4294967296 | 18446744073709551615 | 0.1 | 2020-01-02 03:04:05 | X | 2020-01-02 03:04:05.006007",
	} {
		if rows := p.Query("select * from " + p.Schema + "_own_gold." + table); !slices.Equal(rows, []string{want}) {
			t.Errorf("%s holds %q", table, rows)
		}
	}
}
