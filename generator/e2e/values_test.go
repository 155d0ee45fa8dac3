package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// edge is a transformation from a query to a table of its own. It loads some rows, or else fails with a message.
type edge struct {
	query string
	steps []k.Node
	// columns are those of the table, in DDL. The rows are read in the order of the first.
	columns string
	rows    []string
	fails   string
}

func edgeProject(t *testing.T, zone, ddl string, edges map[string]edge) *dbttest.Project {
	t.Helper()
	p := dbttest.NewProject(t)
	p.Write("pentaho_sources.yml", "version: 1\nkettle: {time_zone: "+zone+"}\npackages: [{name: p, path: etl}]\n"+
		"connections: {db: {schema: "+p.Raw+", ddl: [db.sql]}}\n")
	for name, e := range edges {
		ddl += fmt.Sprintf("create table %s (%s);\n", name, e.columns)
		var fields []string
		for column := range strings.SplitSeq(e.columns, ", ") {
			fields = append(fields, strings.Fields(column)[0])
		}
		steps := slices.Concat([]k.Node{k.Input("read", e.query)}, e.steps, []k.Node{k.Select("keep", fields...), k.Reload("write", name)})
		p.Write("etl/"+name+".ktr", k.Transformation(steps...))
	}
	p.Write("db.sql", ddl)
	return p
}

func checkEdges(t *testing.T, p *dbttest.Project, edges map[string]edge) {
	t.Helper()
	p.Generate()
	build := p.Build()
	for name, e := range edges {
		switch status := build.Status("gold__" + name); {
		case status == "":
			t.Errorf("%s is a gap", name)
		case e.fails != "":
			if status == "success" || !strings.Contains(build.Text, e.fails) {
				t.Errorf("%s must fail with %q, and its status is %s", name, e.fails, status)
			}
		case status != "success":
			t.Errorf("%s has the status %s:\n%s", name, status, build.Text)
		default:
			if got := p.Query("select * from " + p.Schema + "_gold." + name + " order by 1"); !slices.Equal(got, e.rows) {
				t.Errorf("%s holds %q, and not %q", name, got, e.rows)
			}
		}
	}
}

func script(code string, outputs ...string) []k.Node {
	return []k.Node{k.Script("script", "", code, outputs...)}
}

// formula is a Formula or a User defined Java expression that adds a String.
func formula(kind, field, source string) k.Node {
	line := k.Tag("field_name", field) + k.Tag("formula_string", source) + k.Tag("value_type", "String")
	return k.Node{Name: field, Type: kind, Settings: "<formula>" + line + "</formula>"}
}

// javaClass is a User defined Java class that adds the String in a variable of its code.
func javaClass(field, code string) k.Node {
	source := `import java.util.Calendar;
		public boolean processRow(StepMetaInterface smi, StepDataInterface sdi) throws KettleException {
		Object[] r = getRow(); if (r == null) { setOutputDone(); return false; }
		r = createOutputRow(r, data.outputRowMeta.size()); ` + code + `
		get(Fields.Out, "` + field + `").setValue(r, ` + field + `); putRow(data.outputRowMeta, r); return true; }`
	class := k.Tag("class_type", "TRANSFORM_CLASS") + k.Tag("class_name", "Processor") + k.Tag("class_source", source)
	return k.Node{Name: field, Type: "UserDefinedJavaClass", Settings: "<definitions><definition>" + class + "</definition></definitions>" +
		"<fields><field>" + k.Tag("field_name", field) + k.Tag("field_type", "String") + "</field></fields>" + k.Tag("clear_result_fields", "N")}
}

// numbered adds the field place, which counts the rows.
var numbered = k.Script("count", "var place = 0;", "place++;", "place:Integer")

// The scripts' rows are those that Rhino gives. The others follow String.compareTo, Double.compare and GregorianCalendar.
func TestValuesAtTheEdgesAreJavas(t *testing.T) {
	const texts, wholes, days = "select * from texts", "select * from wholes order by id", "select * from days"
	// The negative zero is computed, since DuckDB may store it as the zero before it.
	const doubles = "select id, case when id = 2 then -x else x end as x from doubles"
	edges := map[string]edge{
		"halves": {
			query: texts + " where id = 1", columns: "masked text, kept text, plain text, four text",
			steps: script(`var masked = s.replace(/[^a-z]/g, "_"), kept = s.replace(/^(...).*/, "$1🌍"), plain = s.replace(/[\u0080-\uFFFF]/g, ""),
				four = "" + /^.{4}$/.test(s);`, "masked:String", "kept:String", "plain:String", "four:String"),
			rows: []string{"a__b | a😀🌍 | ab | true"},
		},
		"one_half":  {query: texts, columns: "cut text", steps: script(`var cut = s.replace(/^(..).*/, "$1");`, "cut:String"), fails: "in half"},
		"in_halves": {query: texts, columns: "at integer", steps: script(`var at = s.search(/.b/);`, "at:Integer"), fails: "match its halves"},
		"less": {
			query: texts, columns: "id integer, less text", steps: script(`var less = "" + (s < "a！");`, "less:String"),
			rows: []string{"1 | true", "2 | false", "3 | true"},
		},
		"sorted_texts": {
			query: texts, columns: "id integer, place integer", steps: []k.Node{k.Sort("sort", "s"), numbered}, rows: []string{"1 | 2", "2 | 3", "3 | 1"},
		},
		"filtered_texts": {query: texts, columns: "id integer", steps: []k.Node{k.Filter("filter", "s", ">", "String", "a😀b")}, rows: []string{"2"}},

		"rounded": {
			query: wholes, columns: "id integer, same bigint, next bigint, rest integer, shown text, parsed bigint",
			steps: script(`var same = n, next = n + 1, rest = n % 10, shown = "" + n, parsed = java.lang.Long.parseLong(digits);`,
				"same:Integer", "next:Integer", "rest:Integer", "shown:String", "parsed:Integer"),
			rows: []string{
				"1 | 41 | 42 | 1 | 41 | 41",
				"2 | 9007199254740992 | 9007199254740992 | 2 | 9007199254740992 | 9007199254740993",
				"3 | 1234567890123456768 | 1234567890123456768 | 8 | 1234567890123456800 | 1234567890123456789",
			},
		},
		"huge_total": {
			query: wholes, columns: "total bigint", steps: []k.Node{k.Script("script", "var total = 0;", "total += n;", "total:Integer")}, fails: "running total",
		},

		"sorted_doubles": {
			query: doubles, columns: "id integer, place integer", steps: []k.Node{k.Sort("sort", "x"), numbered},
			rows: []string{"1 | 2", "2 | 1", "3 | 4", "4 | 3"},
		},
		"negative":   {query: doubles, columns: "id integer", steps: []k.Node{k.Filter("filter", "x", "<", "Integer", "0")}, rows: []string{"2"}},
		"above":      {query: doubles, columns: "id integer", steps: []k.Node{k.Filter("filter", "x", ">", "Integer", "1")}, rows: []string{"3", "4"}},
		"grouped":    {query: doubles, columns: "id integer", steps: []k.Node{k.Sort("sort", "x"), k.Sum("sum", "id", "x")}, rows: []string{"1", "2", "3", "4"}},
		"no_number":  {query: doubles, columns: "id integer, bad text", steps: script(`var bad = "" + isNaN(x);`, "bad:String"), rows: []string{"1 | false", "2 | false", "3 | true", "4 | false"}},
		"nan_script": {query: doubles, columns: "large text", steps: script(`var large = "" + (x > 1);`, "large:String"), fails: "holds NaN"},

		"julian": {
			query: days, columns: "id integer, shown text, apart integer, later text, own_year integer, back text",
			steps: script(`var shown = date2str(d, "EEE yyyy-MM-dd D"), apart = dateDiff(d, str2date("2024-01-01", "yyyy-MM-dd"), "d"),
				later = date2str(dateAdd(d, "d", 200000), "yyyy-MM-dd"), own = new Date(d.getTime()), own_year = own.getFullYear(),
				back = date2str(own, "yyyy-MM-dd");`, "shown:String", "apart:Integer", "later:String", "own_year:Integer", "back:String"),
			rows: []string{
				"1 | Sat 0001-01-01 1 | 738887 | 0548-07-28 | 0 | 0001-01-01",
				"2 | Mon 1000-01-01 1 | 374003 | 1547-07-28 | 1000 | 1000-01-01",
				"3 | Fri 2023-02-10 41 | 325 | 2570-09-10 | 2023 | 2023-02-10",
			},
		},
		"equal_dates": {
			query: "select d, d as same, 0 as zero from days where id = 3", columns: "both_read text, read_first text, made_first text, in_java text",
			steps: []k.Node{
				k.Calculate("copy", "made", "Date", "ADD_DAYS", "d", "zero"),
				formula("Formula", "both_read", `IF([d] = [same]; "yes"; "no")`), formula("Formula", "read_first", `IF([d] = [made]; "yes"; "no")`),
				formula("Formula", "made_first", `IF([made] = [d]; "yes"; "no")`), formula("Janino", "in_java", `d.equals(made) + " " + made.equals(d)`),
			},
			rows: []string{"yes | no | yes | false true"},
		},
		"quotients": {
			query: "select cast(id as numeric(20, 2)) as a, 8 as b from days where id = 1", columns: "share numeric",
			steps: []k.Node{k.Calculate("divide", "share", "BigNumber", "DIVIDE", "a", "b")}, rows: []string{"0.125"},
		},
		"thirds": {
			query: "select cast(id as numeric(20, 2)) as a, 3 as b from days where id = 1", columns: "share numeric",
			steps: []k.Node{k.Calculate("divide", "share", "BigNumber", "DIVIDE", "a", "b")}, fails: "share has no scale",
		},
		"rounded_thirds": {
			query: "select cast(id as numeric(20, 2)) as a, 3 as b from days where id = 1", columns: "share numeric(38,10)",
			steps: []k.Node{k.Calculate("divide", "share", "BigNumber", "DIVIDE", "a", "b")}, rows: []string{"0.3333333333"},
		},
		"lazy_java": {
			query: days + " where id = 3", columns: "shown text",
			steps: []k.Node{javaClass("shown", `Calendar c = Calendar.getInstance(); c.setTime(get(Fields.In, "d").getDate(r));
				c.set(2023, 1, 31); c.set(Calendar.DATE, 1); String shown = c.get(Calendar.MONTH) + " " + c.get(Calendar.DATE);`)},
			rows: []string{"1 1"},
		},
		"lazy_calendar": {
			query: days + " where id = 3", columns: "first text, march text, read_between text, made text",
			steps: script(`var C = java.util.Calendar, c = C.getInstance();
				function shown() { var text = date2str(c.getTime(), "yyyy-MM-dd HH"); c.setTime(d); return text; }
				c.setTime(d); c.set(C.DATE, 31); c.set(C.HOUR_OF_DAY, 30); c.set(C.DATE, 1); var first = shown();
				c.set(C.DATE, 31); if (id > 0) c.set(C.MONTH, 2); var march = shown();
				c.set(C.DATE, 31); c.get(C.YEAR); c.set(C.DATE, 1); var read_between = shown();
				c = new java.util.GregorianCalendar(2023, 1, 30); c.set(C.MONTH, 0); var made = shown();`,
				"first:String", "march:String", "read_between:String", "made:String"),
			rows: []string{"2023-02-02 06 | 2023-03-31 00 | 2023-03-01 00 | 2023-01-30 00"},
		},
	}
	p := edgeProject(t, "UTC", `create table texts (id integer, s text); create table wholes (id integer primary key, n bigint, digits text);
		create table doubles (id integer, x double precision); create table days (id integer, d date);`, edges)
	p.Load("texts", "select * from (values (1, 'a😀b'), (2, 'a！'), (3, 'a日')) as t (id, s)")
	p.Load("wholes", "select id, n, cast(n as varchar) as digits from (values (1, 41), (2, 9007199254740993), (3, 1234567890123456789)) as t (id, n)")
	p.Load("doubles", "select id, cast(x as double) as x from (values (1, '0'), (2, '0'), (3, 'NaN'), (4, 'Infinity')) as t (id, x)")
	p.Load("days", "select id, cast(d as date) as d from (values (1, '0001-01-01'), (2, '1000-01-01'), (3, '2023-02-10')) as t (id, d)")
	checkEdges(t, p, edges)
}

// In São Paulo, 4 November 2018 began at one o'clock. Java reads any time of the hour before as an hour later.
func TestTheHourThatSpringSkips(t *testing.T) {
	lookUp := k.Dimension("look up", "versions", "id").With("update", "N")
	lookUp.Settings = strings.Replace(lookUp.Settings, "<date><name/>", "<date><name>at</name>", 1)
	edges := map[string]edge{
		"midnights": {
			query: "select d, d as moment, next from days", columns: "d date, moment timestamp, apart integer, hour integer, shown text",
			steps: append([]k.Node{k.Calculate("days", "apart", "Integer", "DATE_DIFF", "next", "d"), k.Calculate("hour", "hour", "Integer", "HOUR_OF_DAY", "d", "")},
				script(`var shown = date2str(d, "dd HH") + " " + new Date(2018, 10, d.getDate()).getHours();`, "shown:String")...),
			rows: []string{"2018-11-04 | 2018-11-04 01:00:00 | 0 | 1 | 04 01 23", "2018-11-05 | 2018-11-05 | 1 | 0 | 05 00 0"},
		},
		"uncached": {query: "select * from facts", columns: "n integer, tk integer", steps: []k.Node{lookUp.With("cache_size", "-1")}, rows: []string{"1 | 1", "2 | 2", "3 | 2"}},
		"preloaded": {
			query: "select * from facts", columns: "n integer, tk integer", steps: []k.Node{lookUp.With("preload_cache", "Y")}, rows: []string{"1 | 1", "2 | 1", "3 | 2"},
		},
		"cached":       {query: "select * from facts", columns: "tk integer", steps: []k.Node{lookUp}, fails: "the hour that spring skips"},
		"cached_apart": {query: "select * from facts where n <> 2", columns: "n integer, tk integer", steps: []k.Node{lookUp}, rows: []string{"1 | 1", "3 | 2"}},
	}
	p := edgeProject(t, "America/Sao_Paulo", `create table days (d date, next date); create table facts (n integer, id integer, at timestamp);
		create table versions (tk integer primary key, version integer, id integer, date_from timestamp, date_to timestamp);`, edges)
	p.Load("days", "select * from (values (date '2018-11-04', date '2018-11-05'), (date '2018-11-05', date '2018-11-06')) as t (d, next)")
	p.Load("facts", `select n, 7 as id, cast(x as timestamp(6)) as "at"
		from (values (1, '2018-11-03 12:00:00'), (2, '2018-11-04 01:10:00'), (3, '2018-11-04 02:00:00')) as t (n, x)`)
	p.Load("versions", `select tk, tk as version, 7 as id, cast(a as timestamp(6)) as date_from, cast(b as timestamp(6)) as date_to
		from (values (1, '2000-01-01 00:00:00', '2018-11-04 00:30:00'), (2, '2018-11-04 00:30:00', '2199-01-01 00:00:00')) as t (tk, a, b)`)
	checkEdges(t, p, edges)
}
