package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func TestLandedTablesStandForOtherSources(t *testing.T) {
	t.Parallel()
	p := dbttest.NewProject(t)
	mongo := k.Node{Name: "orders", Type: "MongoDbInput", Settings: "<mongo_fields><mongo_field>" + k.Tag("field_name", "Order no") + k.Tag("field_type", "Integer") +
		"</mongo_field><mongo_field>" + k.Tag("field_name", "url") + k.Tag("field_type", "String") + "</mongo_field></mongo_fields>"}.With("output_json", "N")
	call := k.Node{Name: "track", Type: "Rest", Settings: "<result>" + k.Tag("name", "reply") + k.Tag("code", "status") + "</result>"}.
		With("method", "GET").With("urlInField", "Y").With("urlField", "url")
	p.Write("etl/track.ktr", k.Transformation(mongo, call, k.Reload("write", "tracked")))
	p.Write("etl/parts.ktr", k.Transformation(k.Node{Name: "dbf", Type: "XBaseInput"}, k.Reload("write", "parts")))
	eachDay := k.Run("visits.ktr").With("exec_per_row", "Y")
	eachDay.Settings += "<parameters><parameter>" + k.Tag("name", "DAY") + k.Tag("stream_name", "day") + "</parameter></parameters>"
	analytics := k.Node{Name: "report", Type: "TypeExitGoogleAnalyticsInputStep", Settings: "<feedField>" + k.Tag("outField", "visits") + k.Tag("type", "Integer") + "</feedField>"}
	p.Write("etl/daily.kjb", k.Job(k.Run("days.ktr"), eachDay))
	p.Write("etl/days.ktr", k.Transformation(k.Input("days", "select 'mon' as day union all select 'tue'"), k.Node{Name: "result", Type: "RowsToResult"}))
	p.Write("etl/visits.ktr", strings.Replace(k.Transformation(analytics.With("startDate", "${DAY}"), k.Output("write", "visits")),
		"</info>", "<parameters><parameter>"+k.Tag("name", "DAY")+"</parameter></parameters></info>", 1))
	p.Write("pentaho_sources.yml", strings.ReplaceAll(`version: 1
connections: {db: {schema: RAW}}
packages:
  - name: etl
    path: etl
    feeds:
      - {file: track.ktr, step: orders, table: RAW.orders}
      - {file: track.ktr, step: track, table: RAW.replies}
      - {file: visits.ktr, step: report, table: RAW.report}
      - {file: parts.ktr, step: dbf, table: RAW.dbf, fields: [{name: CODE, type: String}, {name: WEIGHT, type: Number}]}
`, "RAW", p.Raw))
	p.Generate()
	if out := p.Generator("sandbox"); out.ExitCode != 0 {
		t.Fatal(out)
	}
	p.Exec("insert into "+p.Raw+".orders (order_no, url) values (1, 'a'), (2, 'b'), (3, 'a')",
		"insert into "+p.Raw+".replies (url, reply, status) values ('a', 'sent', 200), ('b', null, 404), ('c', 'unasked', 200)",
		"insert into "+p.Raw+".report (day, visits) values ('mon', 1), ('tue', 2), ('wed', 3)",
		"insert into "+p.Raw+".dbf (code, weight) values ('n1', 1.5)")
	p.MustDbt("build")
	tracked := "select url, reply, status from " + p.Schema + "_gold.tracked order by 1"
	loaded := p.Query(tracked)
	if want := []string{"a | sent | 200", "a | sent | 200", "b | null | 404"}; !slices.Equal(loaded, want) {
		t.Errorf("got %q, want %q", loaded, want)
	}
	if got := p.Query("select code, weight from " + p.Schema + "_gold.parts"); !slices.Equal(got, []string{"n1 | 1.5"}) {
		t.Errorf("got %q", got)
	}
	if got := p.Query("select visits from " + p.Schema + "_gold.visits order by 1"); !slices.Equal(got, []string{"1", "2"}) {
		t.Errorf("the runs for two days give %q", got)
	}

	p.Exec("insert into " + p.Raw + ".orders (order_no, url) values (4, 'unanswered')")
	if out := p.Dbt("build"); out.ExitCode == 0 || !slices.Equal(p.Query(tracked), loaded) {
		t.Errorf("a request without a reply must fail the build and leave the table: %v", out)
	}
}
