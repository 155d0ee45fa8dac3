package compile_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

const inferenceDDL = ddl + `
create table sums (id bigint, total numeric(12, 2), day date, ok boolean, ratio double precision);
`

func inferring(files map[string]string, db string) fixture {
	return fixture{kettle: files, files: map[string]string{"db.sql": inferenceDDL}, db: db}
}

var assumeCall = regexp.MustCompile(`(?s)kettle_assume\(source\('\w+', '(\w+)'\), \{(.*?)\n\}([^\n]*)\) \}\}`)

// checks gives what the models check of a landed table, on one line.
func (c compiled) checks(table string) string {
	found := ""
	for _, text := range c.Files {
		for _, call := range assumeCall.FindAllStringSubmatch(string(text), -1) {
			if words := strings.Join(strings.Fields(strings.ReplaceAll(call[2]+call[3], "'", "")), " "); call[1] == table && len(words) > len(found) {
				found = words
			}
		}
	}
	return found
}

func query(sql string) string {
	return k.Transformation(k.Input("read", sql), k.Reload("write", "out"))
}

func TestEvidenceGivesTypes(t *testing.T) {
	read := k.Input("read", "select v from t")
	for name, c := range map[string]struct{ file, want string }{
		"comparison with a number": {query("select v + 1 as w from t where v > 5"), "v: whole number"},
		"comparison with a date":   {query("select 1 as one from t where v >= '2024-01-01'"), "v: timestamp or date"},
		"function of text":         {k.Transformation(k.Input("read", "select id, 1 as n from t where upper(id) = 'A'"), k.Sum("sum", "n", "id"), k.Reload("write", "out")), "id: varchar"},
		"column of a join":         {k.Transformation(k.Input("read", "select v, 1 as n from t join a on a.id = t.v"), k.Sum("sum", "n", "v"), k.Reload("write", "out")), "v: whole number"},
		"filter's constant":        {k.Transformation(read, k.Filter("keep", "v", "=", "Boolean", "Y"), k.Reload("write", "out")), "v: boolean"},
		"date calculation":         {k.Transformation(read, k.Calculate("calc", "y", "Integer", "YEAR_OF_DATE", "v", ""), k.Reload("write", "out")), "v: timestamp"},
		"target's DDL":             {k.Transformation(k.Input("read", "select v as total, w as day from t"), k.Reload("write", "sums")), "v: decimal(1-15, 1-4), w: date"},
		"script's method":          {k.Transformation(k.Input("read", "select id from t"), k.Script("js", "", "var u = id.toUpperCase();", "u:String"), k.Reload("write", "out")), "id: varchar"},
		"name, as the last resort": {k.Transformation(k.Input("read", "select order_date, city, 1 as n from t"), k.Sum("sum", "n", "order_date", "city"), k.Reload("write", "out")), "order_date: date, city: varchar"},
		"unneeded columns":         {k.Transformation(k.Input("read", "select id, anything, 1 as n from t"), k.Sum("sum", "n", "id"), k.Reload("write", "out")), "id: whole number"},
		"nothing needed":           {query("select id, anything from t"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			result := inferring(map[string]string{"one.ktr": c.file}, "").compile(t)
			if got := result.checks("t"); got != c.want {
				t.Errorf("the checks are %q, want %q", got, c.want)
			}
			if label := result.step("read").Label(); c.want != "" && label != diag.Rewritten {
				t.Errorf("the input is labelled %s", label)
			}
		})
	}
}

func TestEvidencePassesThroughAWrittenTable(t *testing.T) {
	result := inferring(map[string]string{
		"first.ktr":  k.Transformation(k.Input("read", "select v from t"), k.Reload("write", "stage")),
		"second.ktr": k.Transformation(k.Input("again", "select v as day from stage"), k.Reload("store", "sums")),
	}, "").compile(t)
	result.enabled("stage", "sums")
	if got := result.checks("t"); got != "v: date" {
		t.Errorf("the checks are %q", got)
	}
}

func TestAFileThatIsReadBackGetsItsTypes(t *testing.T) {
	through := func(query string, fields ...string) compiled {
		return inferring(map[string]string{
			"job.kjb":    k.Job(k.Run("first.ktr"), k.Run("second.ktr")),
			"first.ktr":  k.Transformation(k.Input("read", query), k.WriteCSV("export", k.Here+"t")),
			"second.ktr": k.Transformation(k.CSV("import", k.Here+"t.csv", fields...), k.Reload("store", "a")),
		}, "").compile(t)
	}
	if got := through("select id from t", "id:Integer").checks("t"); got != "id: whole number" {
		t.Errorf("the checks are %q", got)
	}
	// A file that lists no fields pads each text to its length.
	through("select id, name from t", "id:Integer", "name").disabled("a", "the declared length of db.t.name matters")
}

// SQL Server's ISNULL cuts its fallback to the length of its first argument.
func TestALengthThatCutsOtherTextsIsAGap(t *testing.T) {
	inSQLServer := func(sql string) compiled {
		return inferring(map[string]string{"one.ktr": strings.ReplaceAll(query(sql), "POSTGRESQL", "MSSQLNATIVE")}, "").compile(t)
	}
	inSQLServer("select isnull(code, 'unknown') as code from t").disabled("out", "the declared length of db.t.code matters")
	inSQLServer("select isnull(code, '') as code from t").enabled("out")
}

func TestEvidenceInConflictIsAGap(t *testing.T) {
	inferring(map[string]string{
		"first.ktr":  query("select v * 2 as w from t"),
		"second.ktr": k.Transformation(k.Input("texts", "select upper(v) as name from t"), k.Reload("store", "a")),
	}, "").compile(t).disabled("out", "G004", `db.t.v is used as a number in first.ktr, "read", and as text in second.ktr, "texts"`)
}

// PostgreSQL sums integers to a bigint and bigints to a numeric, and spells a decimal with all its places.
func TestSizesThatChangeTheSQLAreChecked(t *testing.T) {
	for sql, want := range map[string]string{
		"select v % 2 as w from t":                       "v: whole number",
		"select sum(v % 2) / 2 as w, max(v) as m from t": "v: integer",
		"select price * 2 as w from t":                   "price: decimal(1-15, 1-4)",
		"select 'EUR ' || (price * 2) as w from t":       "price: decimal(1-15, 2)",
	} {
		if got := inferring(map[string]string{"one.ktr": query(sql)}, "").compile(t).checks("t"); got != want {
			t.Errorf("%s checks %q, want %q", sql, got, want)
		}
	}
}

// Rows from several hops all take the format of the first, and Kettle rounds a Number to its format's places when it writes it.
func TestPlacesThatRoundOtherValuesAreChecked(t *testing.T) {
	result := inferring(map[string]string{"one.ktr": k.Transformation(
		k.Input("first", "select price as total from t"), k.Input("second", "select price as total from u").After(),
		k.Reload("write", "sums").After("first", "second"),
	)}, "").compile(t)
	if got := result.checks("t"); got != "price: decimal(1-15, 2)" {
		t.Errorf("the checks are %q", got)
	}
}

func TestStarsAndTargetsAreClosed(t *testing.T) {
	star := k.Input("read", "select * from t")
	for name, c := range map[string]struct{ file, db, table, want string }{
		"by the fields of later steps": {k.Transformation(star, k.Select("pick", "x", "y"), k.Reload("write", "out")), "", "t", "x: any type, y: any type, no_others=true"},
		"by the target's DDL":          {k.Transformation(star, k.Reload("write", "a")), "", "t", "id: whole number, name: varchar, no_others=true"},
		"in order, for a position":     {query("select * from t where x is null or y is null order by 2"), "", "t", "x: any type, y: any type, no_others=true, in_order=true"},
		"by the step's cached fields": {
			k.Transformation(star.With("row-meta", "CACHED"), k.Reload("write", "out")), "", "t", "x: any type, y: any type, no_others=true",
		},
		"an adopted table": {
			k.Transformation(k.Input("read", "select id, name from src"), k.Upsert("write", "t", "id", "name")), "adopt: [t]",
			"t", "id: whole number, name: varchar, no_others=true, until=gold__t",
		},
		"an adopted table's generated key": {
			k.Transformation(k.Input("read", "select name from src"), k.Output("write", "t").With("return_keys", "Y").With("return_field", "new_id")), "adopt: [t]",
			"t", "id: integer, name: varchar, no_others=true, in_order=true, until=gold__t",
		},
		"a column of either table": {query("select customer_name from orders o join customers c on c.k = o.k"), "", "customers", "customer_name: any type"},
	} {
		t.Run(name, func(t *testing.T) {
			file := strings.Replace(c.file, "CACHED", "<value-meta><type>String</type><name>x</name></value-meta><value-meta><type>Date</type><name>y</name></value-meta>", 1)
			if got := inferring(map[string]string{"one.ktr": file}, c.db).compile(t).checks(c.table); got != c.want {
				t.Errorf("the checks are %q, want %q", got, c.want)
			}
		})
	}
}

func TestWhatCannotBeCheckedStaysAGap(t *testing.T) {
	stage := k.Transformation(k.Input("read", "select id, name from src"), k.Reload("write", "stage"))
	for name, second := range map[string]string{
		"a star of which nothing is known":      query("select * from t"),
		"a column that no step writes":          query("select serial_id from stage"),
		"the order of a table that dbt builds":  query("select * from stage order by 1 limit 1"),
		"a filter on a field that may be there": k.Transformation(k.Input("all", "select * from stage"), k.Filter("keep", "flag", "=", "String", "x"), k.Reload("write", "out")),
	} {
		t.Run(name, func(t *testing.T) {
			result := inferring(map[string]string{"first.ktr": stage, "second.ktr": second}, "").compile(t)
			result.enabled("stage")
			result.disabled("out", "G004")
		})
	}
}
