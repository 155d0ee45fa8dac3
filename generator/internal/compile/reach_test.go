package compile_test

import (
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// twoPackages gives the package p some files. The package q loads a and log_2020 from src, and b on another database.
func twoPackages(files map[string]string, keys, definitions string) fixture {
	return fixture{kettle: files, files: map[string]string{
		config.FileName: "version: 1\npackages: [{name: q, path: more}, {name: p, path: etl, " + keys + "}]\n" +
			"connections: {db: {schema: raw, ddl: [db.sql]}, twin: {schema: raw_twin, ddl: [db.sql]}, other: {schema: raw_other, ddl: [db.sql]}}",
		"db.sql":     definitions + ";" + ddl,
		"more/1.ktr": copying("src", "a"), "more/2.ktr": copying("src", "log_2020"), "more/3.ktr": appending("other", "b"),
	}}
}

const untranslatedLoop = "foreach n in array numbers loop null; end loop"

func procedure(name string) k.Node {
	return k.Node{Name: "call", Type: "DBProc"}.With("connection", "db").With("procedure", name)
}

func TestPossibleWriteReachesOtherPackages(t *testing.T) {
	const database, everything = "a log_2020", "a log_2020 b"
	routine := func(name, body string) string {
		return "create procedure " + name + "() language plpgsql as $$ begin " + body + "; " + untranslatedLoop + "; end $$;"
	}
	running := func(text string) string { return k.Job(statements("run", text)) }
	byField := k.Output("write", "").With("tablename_in_field", "Y")
	for name, c := range map[string]struct{ file, definitions, keys, disabled string }{
		"undefined procedure": {file: running("call mend()"), disabled: database},
		"undefined function":  {file: running("select mend(1)"), disabled: database},
		"procedure step":      {file: k.Transformation(k.Input("read", "select 1 as one"), procedure("mend")), disabled: database},
		"another name":        {file: strings.ReplaceAll(running("call mend()"), ">db<", ">twin<"), disabled: database},
		"listed":              {file: running("call mend()"), keys: "writes: [{file: x.kjb, tables: []}]"},
		"built-in function":   {file: running("select setval('numbers', 1)")},
		"defined":             {file: running("call mend()"), definitions: routine("mend", "delete from a"), disabled: "a"},
		"only selects":        {file: running("call mend()"), definitions: routine("mend", "insert into c select * from src -- call a()\n")},
		"changes a source":    {file: running("call mend()"), definitions: routine("mend", "delete from src"), disabled: database},
		"defined in a job":    {file: k.Job(statements("make", routine("mend", "delete from a")), statements("run", "call mend()")), disabled: "a"},
		"calls a defined":     {file: running("call mend()"), definitions: routine("mend", "call more()") + routine("more", "delete from a"), disabled: "a"},
		"calls an undefined":  {file: running("call mend()"), definitions: routine("mend", "perform more()"), disabled: database},
		"trigger": {
			file: running("do $$ begin delete from c; end $$"), disabled: "a",
			definitions: routine("more", "delete from a") + "create trigger t after delete on c for each row execute procedure more()",
		},
		"cascade":          {file: running("frobnicate c cascade"), definitions: "alter table only a add foreign key (id) references c (id)", disabled: "a"},
		"does not parse":   {file: running("frobnicate a"), disabled: "a"},
		"dynamic":          {file: running("call mend()"), definitions: routine("mend", "execute 'truncate log_' || y"), disabled: "log_2020"},
		"variable":         {file: k.Transformation(k.Input("read", "select 1 as id"), k.Output("write", "log${SUFFIX}")), disabled: "log_2020"},
		"name in a field":  {file: k.Transformation(k.Input("read", "select 'a' as target"), byField), disabled: "a"},
		"shares no table":  {file: k.Transformation(k.Input("read", "select name from c"), byField)},
		"shares a table":   {file: k.Transformation(readSource, byField), disabled: database},
		"missing child":    {file: k.Job(k.Run("lost.ktr")), disabled: everything},
		"child by the run": {file: k.Job(k.Run("${CHILD}.ktr"))},
		"client":           {file: k.Job(k.Node{Name: "sh", Type: "SHELL"}.With("insertScript", "Y").With("script", "psql -f x")), disabled: everything},
	} {
		t.Run(name, func(t *testing.T) {
			got := twoPackages(map[string]string{"x.kjb": c.file}, c.keys, c.definitions).compile(t)
			for table := range strings.FieldsSeq(everything) {
				if strings.Contains(" "+c.disabled+" ", " "+table+" ") {
					got.disabled(table, "x.kjb")
				} else {
					got.enabled(table)
				}
			}
		})
	}
}

func TestKnownSQLReachesOnlyWhatItSpellsInItsOwnPackage(t *testing.T) {
	const all = "a b log_2020 numbered"
	routine := func(body string) string {
		return "create procedure mend() language plpgsql as $$ begin " + body + "; " + untranslatedLoop + "; end $$;"
	}
	running := func(text string) string { return k.Job(statements("run", text).With("useVariableSubstitution", "T")) }
	writing := func(output k.Node) string { return k.Transformation(k.Input("read", "select 1 as id"), output) }
	for name, c := range map[string]struct{ file, definitions, disabled string }{
		"defined":            {file: running("call mend()"), definitions: routine("delete from a"), disabled: "a b"},
		"changes a source":   {file: running("call mend()"), definitions: routine("delete from src"), disabled: all},
		"block":              {file: running("do $$ begin delete from b where id = ${ID}; end $$"), disabled: "b"},
		"unset schema":       {file: writing(k.Output("write", "b").With("schema", "${SCHEMA}")), disabled: "b"},
		"schema in SQL":      {file: running("truncate ${SCHEMA}.b"), disabled: "b"},
		"start of a name":    {file: writing(k.Output("write", "log${SUFFIX}")), disabled: "log_2020"},
		"end of a name":      {file: writing(k.Output("write", "${PREFIX}_2020")), disabled: "log_2020"},
		"empty parameter":    {file: withParameter(writing(k.Output("write", "log${YEAR}").With("schema", "${SCHEMA}")), "YEAR", ""), disabled: "log_2020"},
		"sequence":           {file: running("alter sequence numbers rename to others"), disabled: "numbered"},
		"whole name":         {file: writing(k.Output("write", "${TABLE}")), disabled: all},
		"name in a field":    {file: writing(k.Output("write", "b").With("tablename_in_field", "Y")), disabled: all},
		"whole statement":    {file: running("delete from b; ${MORE}"), disabled: all},
		"name of a routine":  {file: running("call mend_${WHAT}()"), disabled: all},
		"undefined":          {file: running("call mend()"), disabled: all},
		"calls an undefined": {file: running("call mend()"), definitions: routine("n := more(1)"), disabled: all},
		"function for a row": {file: running("select more(id) as done from c"), disabled: all},
		"dynamic":            {file: running("call mend()"), definitions: routine("execute 'truncate ' || t"), disabled: all},
		"schema is dropped":  {file: running("drop schema ${SCHEMA} cascade"), disabled: all},
		"unknown statement":  {file: running("frobnicate c"), disabled: all},
		"text is not shut":   {file: running("delete from c where name = ' ; delete from a"), disabled: all},
	} {
		t.Run(name, func(t *testing.T) {
			got := fixture{pkg: "entry: [x.kjb, 1.ktr, 2.ktr, 3.ktr, 4.ktr]", kettle: map[string]string{
				"x.kjb": c.file, "1.ktr": copying("src", "a"), "2.ktr": copying("a", "b"), "3.ktr": copying("src", "log_2020"), "4.ktr": copying("src", "numbered"),
			}, files: map[string]string{"db.sql": ddl + c.definitions + "create table numbered (id bigint, name text, n serial);"}}.compile(t)
			for table := range strings.FieldsSeq(all) {
				if strings.Contains(" "+c.disabled+" ", " "+table+" ") {
					got.disabled(table, "x.kjb")
				} else {
					got.enabled(table)
				}
			}
		})
	}
}

func TestBlockOnAnUnknownDatabaseMayCallAProcedure(t *testing.T) {
	files := map[string]string{"1.ktr": copying("src", "a"), "2.kjb": k.Job(statements("run", "begin mend(1); end;"))}
	fixture{kettle: files, db: "dialect: generic"}.compile(t).disabled("a", "G011")
}

func TestKnownSQLReachesAReaderThatHappensToComeFirst(t *testing.T) {
	files := map[string]string{"1.ktr": copying("src", "a"), "2.kjb": k.Job(statements("run", "do $$ begin delete from src; end $$"))}
	fixture{kettle: files}.compile(t).disabled("a", "2.kjb")
}
