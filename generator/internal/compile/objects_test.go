package compile_test

import (
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// running compiles a job of SQL entries on a database that has the tables src and a, and some more definitions.
func running(t *testing.T, definitions, settings string, scripts ...string) compiled {
	t.Helper()
	var entries []k.Node
	for i, script := range scripts {
		entries = append(entries, statements("run"+strings.Repeat(" again", i), script))
	}
	return fixture{kettle: map[string]string{"x.kjb": k.Job(entries...)}, files: map[string]string{
		config.FileName: "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: raw, ddl: [db.sql]" + settings + "}}",
		"db.sql":        "create table src (id int); create table a (id int primary key);" + definitions,
	}}.compile(t)
}

func TestASequenceStartsFromAKnownNumber(t *testing.T) {
	const draw = "insert into a select nextval('numbers') from src"
	for name, c := range map[string]struct{ definitions, settings, before, start string }{
		"START":            {definitions: "create sequence numbers start 7001", start: "7001"},
		"setval":           {definitions: "create sequence public.numbers increment 2; select setval('public.numbers', 7001)", start: "7003"},
		"the user's":       {definitions: "create sequence numbers start 5", settings: ", sequences: {Numbers: 7004}", start: "7004"},
		"the user's alone": {settings: ", sequences: {public.numbers: 7005}", start: "7005"},
		"a restart":        {before: "alter sequence numbers restart with 7006; ", start: "7006"},
		"another schema's": {definitions: "create sequence other.numbers; create sequence third.numbers"},
		"nothing":          {},
	} {
		t.Run(name, func(t *testing.T) {
			got := running(t, c.definitions, c.settings, c.before+draw)
			if c.start == "" {
				got.disabled("a", "G330")
				return
			}
			got.enabled("a")
			got.holds("gold__numbers.sql", c.start)
		})
	}
}

func TestADrawThatSomeRowsMaySkipIsAGap(t *testing.T) {
	for _, query := range []string{
		"select nullif(id, nextval('numbers')) from src",
		"select case when id > 0 then nextval('numbers') end + nextval('numbers') from src",
		"select nextval('numbers') from src limit 2",
		"select n from (select nextval('numbers') as n from src) s limit 1",
		"select id from src where id = nextval('numbers')",
		"select nextval('numbers') from src order by 1 desc",
	} {
		running(t, "create sequence numbers", "", "insert into a "+query).disabled("a", "G301", "sequence")
	}
}

func TestAnUntranslatedDrawDisablesThoseThatShareItsSequence(t *testing.T) {
	running(t, "create sequence numbers; create table b (id int)", "",
		"insert into a select nextval('numbers') from src", "insert into b select nextval('numbers') + rate(id) from src").disabled("a", "rate")
}

func TestACascadeDoubtsTheTablesWhoseKeysAreNotKnown(t *testing.T) {
	const cascade, fill = "truncate a cascade", "insert into b (id) select id from src"
	for name, c := range map[string]struct {
		definitions string
		scripts     []string
		isDoubted   bool
	}{
		"appended to":             {scripts: []string{cascade, fill}, isDoubted: true},
		"filled before":           {scripts: []string{"truncate b; " + fill, cascade}, isDoubted: true},
		"read before its reload":  {scripts: []string{cascade, "insert into a select id from b", "truncate b; " + fill}, isDoubted: true},
		"refers to an unknown":    {definitions: "create table b (id int references c)", scripts: []string{cascade, fill}, isDoubted: true},
		"gets a key from the job": {definitions: "create table b (id int)", scripts: []string{cascade, fill, "alter table b add foreign key (id) references a"}, isDoubted: true},
		"emptied with it":         {scripts: []string{cascade + "; delete from b", fill}},
		"emptied before":          {scripts: []string{"delete from b", cascade, fill}},
		"reloaded after":          {scripts: []string{cascade, "truncate b; " + fill}},
		"has no key":              {definitions: "create table b (id int)", scripts: []string{cascade, fill}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := running(t, c.definitions, "", c.scripts...); c.isDoubted {
				got.disabled("b", "G332")
			} else {
				got.enabled("a", "b")
			}
		})
	}
}

func TestDroppingASchemaEmptiesItsTablesAlone(t *testing.T) {
	got := running(t, "create table stage.b (id int); create table stage.c (id int)", ", schemas: {stage: raw_stage}",
		"drop schema if exists stage cascade; create schema stage; set search_path = stage; create table b (id int)",
		"insert into stage.b select id from src; insert into a select id from src",
		"create table stage.d (id int); insert into stage.d select id from src")
	got.holds("gold__b.sql", "'effect': 'replace'")
	got.holds("gold__c.sql", "'effect': 'replace'")
	got.holds("gold__a.sql", "'effect': 'append'")
	got.disabled("d", "G332")
}

func TestALastingTableIsTakenAsItsDDLHasIt(t *testing.T) {
	const script = "alter table b add column if not exists note text; insert into b (id) select id from src"
	running(t, "create table b (id int, note text)", "", script).holds("gold__b.sql", "'effect': 'append'")
	running(t, "create table b (id int)", "", script).disabled("b", "G333")
	running(t, "create table b (id int)", "", script+"; alter table b drop column note").enabled("b")
}

func TestARenameOfALandedTableIsAGap(t *testing.T) {
	running(t, "", "", "drop table a; alter table src rename to a").disabled("a", "G304")
}

func TestASearchPathFindsATableInItsSchemasInTurn(t *testing.T) {
	got := running(t, "create table stage.b (id int)", ", schemas: {stage: raw_stage}",
		"set search_path to stage, public; create table c as select id from src; insert into a select b.id from b, c", "delete from stage.c")
	got.enabled("a", "c")
	got.holds("gold__a.sql", "source('pentaho_raw_stage', 'b')")
}

func TestAColumnThatIsAddedToATwinWithoutDDLKeepsItsDefault(t *testing.T) {
	running(t, "", "", "drop table if exists twin; create table twin (like b); insert into twin (id) select id from src; "+
		"alter table twin add note text default 'new'; insert into twin (id) values (1)").holds("gold__twin.sql", "1 as id,\n        'new' as note")
}

func TestATableThatIsMadeFromAQueryOnlyIfMissing(t *testing.T) {
	const fill = "; insert into b select id from src"
	running(t, "create table b (id int)", "", "create table if not exists b as select id from a"+fill).holds("gold__b.sql", "'effect': 'append'")
	running(t, "", "", "create table if not exists b as select id from a where 1 = 0"+fill).holds("gold__b.sql", "'effect': 'append'")
	running(t, "", "", "create table if not exists b as select id from a"+fill).disabled("b", "G301")
}

func TestAScriptMaySetOnlyTheTimeZoneThatItHas(t *testing.T) {
	running(t, "", "", "set time zone 'UTC'; insert into a select id from src").enabled("a")
	running(t, "", "", "set time zone 'Asia/Tokyo'; insert into a select id from src").disabled("a", "time zone")
}

func TestARefreshNeedsItsQuery(t *testing.T) {
	running(t, "", "", "refresh materialized view m; insert into a select id from m").disabled("a", "G331")
}

func TestASQLFileInAnotherCharsetIsAGapOutsideItsComments(t *testing.T) {
	job := k.Job(statements("run", "").With("sqlfromfile", "T").With("sqlfilename", "${Internal.Entry.Current.Directory}/x.sql"))
	fixture{kettle: map[string]string{"x.kjb": job, "x.sql": "insert into a (name) values ('caf\xe9')"}}.compile(t).disabled("a", "G303", "UTF-8")
}
