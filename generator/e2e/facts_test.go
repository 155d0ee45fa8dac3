package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// factCase loads <name>_out from <name>_in, whose columns are id and v. Its third value breaks the fact.
type factCase struct {
	kind, words, sqlType string
	values               [3]string
	steps                []k.Node
	// needless is SQL that the fact does away with.
	needless string
	// loaded is the column r0 that Kettle gives for the first two values, and later for all three. It is nil where Kettle fails.
	loaded, later []string
}

// often repeats a text for r0 to r7, so that a small saving is worth a test.
func often(separator, text string) string {
	var copies []string
	for i := range 8 {
		copies = append(copies, strings.ReplaceAll(text, "r0", fmt.Sprint("r", i)))
	}
	return strings.Join(copies, separator)
}

func factCases() map[string]factCase {
	read := func(list string) k.Node { return k.Input("read", "select id, "+list+" from @_in order by id") }
	write := k.Reload("write", "@_out")
	selecting := func(value string) []k.Node { return []k.Node{read(often(", ", value+" as r0")), write} }
	calculating := func(list, kind, function, b string) []k.Node {
		return []k.Node{read(list), {Name: "calculate", Type: "Calculator", Settings: often("", k.Calculation("r0", kind, function, "v", b))}, write}
	}
	parsing := func(kind string) []k.Node {
		change := often("", "<meta>"+k.Tag("name", "r0")+k.Tag("type", kind)+k.Tag("conversion_mask", "#")+"</meta>")
		return []k.Node{read(often(", ", "v as r0")), {Name: "parse", Type: "SelectValues", Settings: "<fields>" + change + "</fields>"}, write}
	}
	lookup := k.Node{Name: "look up", Type: "DBLookup", Settings: k.Tag("connection", "db") + "<lookup><table>@_in</table><orderby>id desc</orderby>" +
		"<key><name>id</name><field>v</field><condition>=</condition></key><value><name>id</name><rename>r0</rename><type>Integer</type></value></lookup>"}
	distinct := k.Node{Name: "distinct", Type: "UniqueRowsByHashSet", Settings: k.Tag("store_values", "N") + "<fields><field><name>r0</name></field></fields>"}
	return map[string]factCase{
		"key": {"unique", "no two rows have the same v", "bigint", [3]string{"1", "2", "1"},
			[]k.Node{k.Input("read", "select id from two"), lookup, write}, "row_number", []string{"1", "2"}, []string{"3", "2"}},
		"hash": {"no_hash_collision", "no two different values of v have the same hash code", "varchar", [3]string{"'Aa'", "'b'", "'BB'"},
			[]k.Node{read("v as r0"), distinct, write}, "kettle_text_hash", []string{"Aa", "b"}, []string{"Aa", "b"}},
		"null": {"not_null", "v is never null", "bigint", [3]string{"1", "2", "null"},
			selecting("coalesce(v, -1)"), "coalesce", []string{"1", "2"}, []string{"1", "2", "-1"}},
		"empty": {"not_empty", "v is never an empty text", "varchar", [3]string{"'a'", "null", "''"},
			selecting("v"), "nullif", []string{"a", "null"}, []string{"a", "null", "null"}},
		"ascii": {"ascii", "v has only ASCII characters", "varchar", [3]string{"'ab'", "'c'", "'a😀'"},
			calculating("v", "Integer", "STRING_LEN", ""), "kettle_length", []string{"2", "1"}, []string{"2", "1", "3"}},
		"trim": {"trimmed", "v never starts or ends with white space", "varchar", [3]string{"'a b'", "'c'", "'d '"},
			selecting("length(trim(v))"), "trim(", []string{"3", "1"}, []string{"3", "1", "1"}},
		"fit": {"fits", "v has at most 3 characters", "varchar", [3]string{"'abc'", "'d'", "'long'"},
			[]k.Node{read("v as r0"), k.Output("write", "@_out"), k.Output("write again", "@_out").After("read")},
			"max_length", []string{"abc", "abc", "d", "d"}, nil},
		"whole": {"whole_number", "v is always a plain whole number", "varchar", [3]string{"'007'", "'-2'", "'1E3'"},
			parsing("Integer"), "kettle_parse_number", []string{"7", "-2"}, []string{"7", "-2", "1000"}},
		"number": {"number", "v is always a plain number", "varchar", [3]string{"'1.5'", "'2'", "'1.2505E3'"},
			parsing("Number"), "kettle_parse_number", []string{"1.5", "2"}, []string{"1.5", "2", "1250.5"}},
		"modern": {"modern", "v is never before the year 1600", "date", [3]string{"'1600-01-01'", "'1600-01-03'", "'1582-10-04'"},
			calculating("v, date '1600-01-01' as w", "Integer", "DATE_DIFF", "w"), "julian", []string{"0", "2"}, []string{"0", "2", "-6288"}},
		"second": {"whole_seconds", "v has no fractions of a second", "timestamp(6)", [3]string{"'2024-01-02 03:04:05'", "null", "'2024-01-02 03:04:06.5'"},
			selecting("date_trunc('second', v)"), "date_trunc", []string{"2024-01-02 03:04:05", "null"}, []string{"2024-01-02 03:04:05", "null", "2024-01-02 03:04:06"}},
		// The fact drops the Abort's test, and the load does not read the table at all.
		"abort": {"not_null", "v is never null", "bigint", [3]string{"1", "2", "null"},
			[]k.Node{k.Input("check", "select id from @_in where v is null"), k.Abort("stop", "no v"), k.Input("read", "select id, id as r0 from two"), write},
			"is null", []string{"1", "2"}, nil},
	}
}

type factsProject struct {
	*dbttest.Project
	t     *testing.T
	cases map[string]factCase
	names []string
}

func newFactsProject(t *testing.T) factsProject {
	p := factsProject{Project: dbttest.NewProject(t), t: t, cases: factCases()}
	p.names = slices.Sorted(maps.Keys(p.cases))
	ddl := "create table two (id bigint primary key);\ncreate table fit_out (id bigint, r0 varchar(3));\n"
	var packages []string
	for _, name := range p.names {
		ddl += fmt.Sprintf("create table %s_in (id bigint primary key, v %s);\n", name, p.cases[name].sqlType)
		p.Write("etl/"+name+"/main.ktr", strings.ReplaceAll(k.Transformation(p.cases[name].steps...), "@", name))
		packages = append(packages, fmt.Sprintf("{name: '%s', path: etl/%[1]s}", name))
	}
	p.Write("etl/null/owned.ktr", k.Transformation(k.Input("read", "select id, coalesce(v, -1) as r0 from null_in"), k.Reload("write", "owned_out")))
	p.Write("db.sql", ddl)
	p.Write("pentaho_sources.yml", "version: 1\npackages: ["+strings.Join(packages, ", ")+"]\nconnections: {db: {schema: "+p.Raw+", ddl: [db.sql]}}\n")
	p.Write("models/mine.sql", "select * from {{ source('pentaho_"+p.Raw+"', 'key_in') }}")
	p.Load("two", "select * from (values (1), (2)) as t (id)")
	return p
}

// land gives each table its first values.
func (p factsProject) land(count int) {
	var statements []string
	for _, name := range p.names {
		var rows []string
		for i, value := range p.cases[name].values {
			rows = append(rows, fmt.Sprintf("(%d, cast(%s as %s))", i+1, value, p.cases[name].sqlType))
		}
		statements = append(statements, fmt.Sprintf("create or replace table %s.%s_in as select * from (values %s) as t (id, v) where id <= %d",
			p.Raw, name, strings.Join(rows, ", "), count))
	}
	p.Exec(statements...)
}

func (p factsProject) id(name string) string {
	return p.Raw + "." + name + "_in.v:" + p.cases[name].kind
}

func (p factsProject) run(args ...string) string {
	p.t.Helper()
	return mustRun(p.t, p.Project, args...)
}

// sql joins the models of a case.
func (p factsProject) sql(name string) (all string) {
	for _, text := range filesUnder(p.t, p.Path("models"), "*/pentaho/"+name+"/*.sql") {
		all += regexp.MustCompile(`--.*`).ReplaceAllString(text, "")
	}
	return all
}

func (p factsProject) wantRows(when string, want func(factCase) []string) {
	p.t.Helper()
	var queries []string
	for _, name := range p.names {
		queries = append(queries, "select r0 from "+p.Schema+"_gold."+name+"_out order by id")
	}
	for i, result := range p.Exec(queries...) {
		if rows := want(p.cases[p.names[i]]); !slices.Equal(result.Lines(), rows) {
			p.t.Errorf("%s, %s_out has %q, want %q", when, p.names[i], result.Lines(), rows)
		}
	}
}

func firstRows(c factCase) []string { return c.loaded }

// wantStopped runs dbt on the broken facts.
func (p factsProject) wantStopped(args ...string) dbttest.Build {
	p.t.Helper()
	build := p.Invoke(args...)
	for _, name := range p.names {
		message := p.cases[name].words + ". Mend the data, or take the fact back with: ekos-gen simplify --forget " + p.id(name)
		if status := build.Status("gold__" + name + "_out"); !strings.Contains(build.Text, message) || status != "skipped" && status != "error" {
			p.t.Fatalf("under %q, %s_out is %q, and dbt should say %q:\n%s", args, name, status, message, build.Text)
		}
	}
	p.wantRows("after "+args[0], firstRows)
	return build
}

func TestFacts(t *testing.T) {
	t.Parallel()
	p := newFactsProject(t)
	p.land(2)
	p.Generate()
	plain := map[string]string{}
	for _, name := range p.names {
		plain[name] = p.sql(name)
	}
	found := p.run("simplify")
	if p.Generator("check").ExitCode != 1 {
		t.Error("check passes before the facts are generated")
	}
	p.Generate()
	for name, c := range p.cases {
		if !strings.Contains(found, p.id(name)+": "+c.words) || strings.Count(p.sql(name), c.needless) >= strings.Count(plain[name], c.needless) {
			t.Errorf("%s should take %q out of\n%s\nand leaves\n%s", p.id(name), c.needless, plain[name], p.sql(name))
		}
	}
	if t.Failed() {
		t.Fatal(found)
	}
	p.run("eject", "owned_out")
	p.run("check")
	p.MustDbt("build")
	p.wantRows("with the facts", firstRows)

	p.land(3)
	if build := p.wantStopped("build"); build.Status("mine") != "success" || build.Status("gold__owned_out") != "skipped" {
		t.Errorf("the user's own model should be built, and the ejected load skipped:\n%s", build.Text)
	}
	p.wantStopped("run")
	if !dbttest.OnTrino() {
		p.wantStopped("build", "--select", "config.materialized:kettle_load")
		p.wantStopped("retry")
	}

	var ids []string
	for _, name := range p.names {
		ids = append(ids, p.id(name))
	}
	if said := p.run("simplify", "--forget", strings.Join(ids, ",")); !strings.Contains(said, "tests/ejected/") {
		t.Errorf("simplify does not say that the ejected test stays:\n%s", said)
	}
	p.run("check")
	build := p.Build()
	if build.Status("gold__owned_out") != "skipped" || !strings.Contains(build.Text, "change the ejected SQL that relies on the fact "+p.id("null")) {
		t.Errorf("the ejected load has lost its guard:\n%s", build.Text)
	}
	p.wantRows("without the facts", func(c factCase) []string {
		if c.later == nil {
			return c.loaded
		}
		return c.later
	})
}

func TestFactsFollowTheData(t *testing.T) {
	if dbttest.OnTrino() {
		t.Skip("the same on every engine")
	}
	t.Parallel()
	p := newFactsProject(t)
	p.Remove("models/mine.sql")
	p.land(2)
	p.Exec("delete from "+p.Raw+".null_in", "update "+p.Raw+".ascii_in set v = null", "drop table "+p.Raw+".trim_in", "delete from "+p.Raw+".key_in where id = 2")
	wantFacts := func(said string, lacking ...string) {
		t.Helper()
		for _, name := range p.names {
			if strings.Contains("\n"+said, "\n"+p.id(name)+":") == slices.Contains(lacking, name) {
				t.Errorf("want the facts of all but %q, and not so for %s:\n%s", lacking, name, said)
			}
		}
	}
	said := p.run("simplify")
	wantFacts(said, "null", "ascii", "trim", "key")
	if !strings.Contains(said, "null_in proves nothing: it has no rows") || !strings.Contains(said, "trim_in proves nothing: ") {
		t.Errorf("simplify does not say which tables it could not judge:\n%s", said)
	}
	recorded := p.Read(lock.FileName)
	if said := p.run("simplify"); p.Read(lock.FileName) != recorded || strings.Contains(said, "Run `ekos-gen generate`") {
		t.Errorf("a second run changes the lock:\n%s", said)
	}

	if out := p.Generator("simplify", "--forget", p.id("hash")+","+p.Raw+".wh"); out.ExitCode != 2 || p.Read(lock.FileName) != recorded {
		t.Errorf("a name that is no fact's should change nothing:\n%s", out.Text)
	}
	p.run("simplify", "--forget", p.Raw+".hash_in")
	p.Write("db.sql", strings.Replace(p.Read("db.sql"), "empty_in (id bigint primary key, v ", "empty_in (id bigint primary key, w ", 1))
	p.Write("etl/empty/main.ktr", strings.ReplaceAll(p.Read("etl/empty/main.ktr"), "v as", "id as"))
	p.Remove("etl/second/main.ktr")
	p.Write("etl/second/other.ktr", k.Transformation(k.Input("read", "select id from two"), k.Reload("write", "second_out")))
	p.Generate()
	if tests := filesUnder(t, p.Path("tests"), "pentaho/empty/*.sql"); len(tests) > 0 {
		t.Errorf("a column that has gone is still tested: %q", tests)
	}
	p.land(2)
	p.Exec("insert into " + p.Raw + ".whole_in values (3, 'x')")
	said = p.run("simplify")
	wantFacts(said, "hash", "empty", "second", "whole")
	if !strings.Contains(said, "dropped "+p.id("whole")+": no longer true") || strings.Contains(p.Read(lock.FileName), "second_in") {
		t.Errorf("simplify keeps what has gone or is false:\n%s", said)
	}
	wantFacts(p.run("simplify", "--reconsider"), "empty", "second", "whole")
}

func filesUnder(t *testing.T, dir, pattern string) (texts []string) {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, pattern))
	must(t, err)
	for _, name := range names {
		text, err := os.ReadFile(name)
		must(t, err)
		texts = append(texts, string(text))
	}
	return texts
}
