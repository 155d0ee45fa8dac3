package compile_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func TestWhereATableIsReadFrom(t *testing.T) {
	const declared = "sources: [{name: shop, schema: raw, tables: [{name: landed, identifier: SRC}]}]"
	all := map[string]string{"models/mine.sql": "select 1", "models/public__src.sql": "select 1", "models/sources.yml": declared}
	for name, test := range map[string]struct {
		fixture
		want string
	}{
		"own mapping":      {fixture{files: all, db: "tables: {src: {model: mine}}"}, "ref('mine')"},
		"project's model":  {fixture{files: all}, "ref('public__src')"},
		"landed schema":    {fixture{files: map[string]string{"models/raw__src.sql": "select 1"}}, "ref('raw__src')"},
		"declared source":  {fixture{files: map[string]string{"models/sources.yml": declared}}, "source('shop', 'landed')"},
		"generated source": {fixture{}, "source('pentaho_raw', 'src')"},
	} {
		t.Run(name, func(t *testing.T) {
			test.kettle = map[string]string{"load.ktr": copying("src", "a")}
			test.compile(t).holds("pentaho__p__load__read.sql", test.want)
		})
	}
}

func TestMappingToAMissingModelIsAGap(t *testing.T) {
	fixture{kettle: map[string]string{"t.ktr": copying("src", "a")}, db: "tables: {src: {model: typo}}"}.compile(t).disabled("a", "typo")
}

func TestFileNamesOrderNothing(t *testing.T) {
	for _, writer := range []string{"a_first.ktr", "z_last.ktr"} {
		c := fixture{kettle: map[string]string{writer: copying("src", "a"), "middle.ktr": copying("a", "b")}}.compile(t)
		c.holds("pentaho__p__middle__read.sql", "depends_on: {{ ref('gold__a') }}")
	}
}

func TestReadBeforeItsWriterSeesTheLastRun(t *testing.T) {
	c := fixture{kettle: map[string]string{"late.ktr": copying("src", "a"), "early.ktr": copying("a", "b")}, pkg: "entry: [early.ktr, late.ktr]"}.compile(t)
	c.holds("pentaho__p__early__read.sql", "kettle_stored('gold__a')", "materialized='table'")
	c.holds("gold__a.sql", "depends_on: {{ ref('pentaho__p__early__read') }}")
}

func TestWritersThatNothingOrders(t *testing.T) {
	appending := k.Transformation(readSource, k.Output("write", "a"))
	fixture{kettle: map[string]string{"1.ktr": appending, "2.ktr": appending}}.compile(t).enabled("a")

	f := fixture{kettle: map[string]string{"1.ktr": appending, "2.ktr": copying("src", "a")}}
	f.compile(t).disabled("a", "1.ktr and 2.ktr", "needs-input")
	f.pkg = "entry: [2.ktr, 1.ktr]"
	f.compile(t).holds("pentaho__p__1__write__load.sql", "'effect': 'append'", "depends_on: {{ ref('pentaho__p__2__write__load') }}")
}

func TestTableThatPentahoStillWrites(t *testing.T) {
	c := fixture{
		kettle: map[string]string{"1.ktr": k.Transformation(readSource, mystery, k.Reload("write", "a")), "2.ktr": copying("a", "b")},
		db:     "tables: {a: {written_by: pentaho}}",
	}.compile(t)
	c.holds("pentaho__p__2__read.sql", "source('pentaho_raw', 'a')")
	if len(c.Tables) != 1 {
		t.Errorf("the tables are %v", c.Tables)
	}
}

func TestTwoSchemasNeedTheirOwnLandings(t *testing.T) {
	f := fixture{kettle: map[string]string{"t.ktr": k.Transformation(k.Input("read", "select id, name from stage.a"), k.Reload("write", "a"))}}
	f.compile(t).disabled("a", "G010")
	f.db = "schemas: {stage: raw_stage}"
	f.compile(t).holds("pentaho__p__t__read.sql", "source('pentaho_raw_stage', 'a')")
}

func TestTablesOfOneNameTakeInTheirConnections(t *testing.T) {
	f := fixture{kettle: map[string]string{
		"t.ktr": k.Transformation(readSource, k.Reload("one", "a"), k.Reload("two", "A").With("connection", "other").After("read")),
	}}
	f.compile(t).enabled("db_a", "other_a")
	f.db = "tables: {a: {name: mine}}"
	f.compile(t).enabled("mine", "a")
}

func TestFilesOfOneNameTakeInTheirFolders(t *testing.T) {
	c := fixture{kettle: map[string]string{"north/load.ktr": copying("src", "a"), "south/load.ktr": copying("src", "b")}}.compile(t)
	c.holds("gold__a.sql", "ref('pentaho__p__north_load__read')")
	c.holds("gold__b.sql", "ref('pentaho__p__south_load__read')")
}

func TestHandWrittenModelOfTheSameNameIsRefused(t *testing.T) {
	_, err := fixture{kettle: map[string]string{"t.ktr": copying("src", "a")}, files: map[string]string{"models/gold__a.sql": "select 1"}}.try(t)
	if err == nil || !strings.HasPrefix(err.Error(), "models/gold__a.sql: ") {
		t.Errorf("the error is %v", err)
	}
}

func TestEntryThatIsNoKettleFileIsAnErrorWithItsLine(t *testing.T) {
	_, err := fixture{kettle: map[string]string{"t.ktr": copying("src", "a"), "notes.txt": ""}, pkg: "entry: [notes.txt]"}.try(t)
	if err == nil || !strings.HasPrefix(err.Error(), "pentaho_sources.yml:2: ") {
		t.Errorf("the error is %v", err)
	}
}

func TestStepsThatNeverRunAreListedAndWriteNothing(t *testing.T) {
	cut := strings.Replace(k.Transformation(k.Input("cut off", "select id, name from src"), k.Reload("write", "c")), "<enabled>Y", "<enabled>N", 1)
	c := fixture{
		kettle: map[string]string{"1.ktr": copying("src", "a"), "2.ktr": cut, "spare.ktr": k.Transformation(readSource, mystery, k.Reload("write", "b"))},
		pkg:    "entry: [1.ktr, 2.ktr]",
	}.compile(t)
	if len(c.Tables) != 1 || !c.step("cut off").NeverRuns || !c.step("mystery").NeverRuns {
		t.Errorf("the tables are %v, and the steps %v and %v", c.Tables, c.step("cut off"), c.step("mystery"))
	}
}

func TestEditingOneStepChangesOnlyItsLines(t *testing.T) {
	generate := func(limit string) map[string][]byte {
		return fixture{kettle: map[string]string{"t.ktr": k.Transformation(readSource,
			k.Filter("low", "id", "<", "Integer", limit), k.Filter("named", "name", "<>", "String", "x"), k.Reload("write", "a"))}}.compile(t).Files
	}
	before, after := generate("10"), generate("20")
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(after)) {
		old := strings.Split(string(before[name]), "\n")
		for i, line := range strings.Split(string(after[name]), "\n") {
			if i >= len(old) || line != old[i] {
				changed = append(changed, strings.TrimSpace(line))
			}
		}
	}
	if !slices.Equal(changed, []string{"where id < 20"}) {
		t.Errorf("the changed lines are %q", changed)
	}
}

func TestTwoNamesForOneDatabase(t *testing.T) {
	renamed := strings.NewReplacer("<connection>db<", "<connection>same<", "<name>db</name>", "<name>same</name>")
	files := map[string]string{
		"all.kjb": k.Job(k.Run("a.ktr"), k.Run("b.ktr")), "a.ktr": copying("src", "a"), "b.ktr": renamed.Replace(copying("shop.public.a", "public.b")),
	}
	together := fixture{kettle: files, connections: "same: {schema: raw}"}.compile(t)
	together.enabled("a", "b")
	together.holds("pentaho__p__b__read.sql", "ref('gold__a')")
	if described := string(together.Files["models/gold/pentaho/p/_models.yml"]); strings.Count(described, "data_type: bigint") != 2 {
		t.Errorf("a and b do not both have the type of their DDL:\n%s", described)
	}

	apart := fixture{kettle: files, connections: "same: {schema: elsewhere}"}.compile(t)
	apart.disabled("b", `"db" and "same" are one database`)
	fixture{kettle: files, db: "tables: {a: {name: a}}", connections: "same: {schema: elsewhere}"}.compile(t).enabled("a", "b")
}
