package e2e

import (
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// watermarkJob loads the rows past a watermark and, only on success, moves the watermark.
func watermarkJob(s *scenario) {
	s.ddl(sourceTable, logTable, "@mark (last_id integer)")
	s.transformation("add", "select id, v from @src where id > (select coalesce(max(last_id), 0) from @mark)", k.Output("out", "@log"))
	s.transformation("mark", "select max(id) as last_id from @src", k.Reload("out", "@mark"))
	s.job("nightly", "add.ktr", "mark.ktr")
}

func failedLoadMovesWatermark(s *scenario) {
	watermarkJob(s)
	firstNight(s, "(1, 'a')")
	s.source("(1, 'a'), (2, 'b'), (3, 'too long')")
	s.fails(invocation{}, tooLong)
	s.want("last_id from gold.@mark", "1")
	s.source("(1, 'a'), (2, 'b'), (3, 'c')")
	s.build()
	s.want(logIDs, "1", "2", "3")
	s.want("last_id from gold.@mark", "3")
}

// The watermark's own load fails, and a row arrives before the retry. A watermark of 2 would lose that row for good.
func retrySkipsWatermarkRows(s *scenario) {
	watermarkJob(s)
	s.source("(1, 'a')")
	s.generate()
	s.fails(invocation{group: toBeRetried, troubled: s.gold("@mark")}, "passing trouble")
	s.source("(1, 'a'), (2, 'b')")
	s.succeeds(invocation{command: "retry"})
	s.want("last_id from gold.@mark", "1")
	s.build()
	s.want(logIDs, "1", "2")
}

// The same, where a SQL entry reads the source for the watermark, so that no model holds what it was.
func retrySkipsRowsOfAStatement(s *scenario) {
	watermarkJob(s)
	s.project.Remove(s.id + "/mark.ktr")
	s.write("nightly.kjb", k.Job(k.Run("add.ktr"), sqlEntry("insert into @mark select max(id) from @src")))
	s.source("(1, 'a')")
	s.generate()
	s.fails(invocation{group: toBeRetried, troubled: s.gold("@mark")}, "passing trouble")
	s.source("(1, 'a'), (2, 'b')")
	s.refuses(invocation{command: "retry"})
	s.wantNoRows("gold.@mark")
	s.build()
	s.want(logIDs, "1", "1", "2") // Kettle's rerun also loads row 1 again.
}

func sqlEntry(text string) k.Node {
	return k.Node{Name: "statement", Type: "SQL", Settings: k.Tag("connection", "db") + k.Tag("sql", text)}
}

// The guard reads a stored table, which still holds the bad row when dbt retries the test.
func retryAfterAnAbort(s *scenario) {
	s.ddl(sourceTable, logTable)
	s.write("add.ktr", k.Transformation(k.Input("in", "select id, max(v) as v from @src group by id"), k.Output("out", "@log"),
		k.Filter("bad", "id", "<", "Integer", "0").After("in"), k.Abort("stop", "no id")))
	s.source("(-1, 'a')")
	s.generate()
	s.fails(invocation{group: toBeRetried}, "Got 1 result")
	s.source("(1, 'a')")
	s.succeeds(invocation{command: "retry"})
	s.want(logIDs, "1")
}

// interleavedJob appends to two tables in turn, twice. Each row's v names the entry that wrote it.
func interleavedJob(s *scenario) {
	s.ddl(sourceTable, "@a (id integer, v varchar(5))", "@b (id integer, v varchar(5))")
	for name, table := range map[string]string{"one": "@a", "two": "@b", "three": "@a", "four": "@b"} {
		s.transformation(name, "select id, '"+name+"' as v from @src", k.Output("out", table))
	}
	s.job("nightly", "one.ktr", "two.ktr", "three.ktr", "four.ktr")
}

func failureInEachPlace(s *scenario) {
	interleavedJob(s)
	s.generate()
	for i, load := range []string{earlierLoad(s.id, "one"), earlierLoad(s.id, "two"), s.gold("@a"), s.gold("@b")} {
		s.source([]string{"(1, '')", "(2, '')", "(3, '')", "(4, '')"}[i])
		s.fails(invocation{troubled: load}, "passing trouble")
	}
	// Night n stored the n - 1 entries before the one that failed.
	s.want("v || cast(id as varchar) from gold.@a", "one2", "one3", "one4", "three4")
	s.want("v || cast(id as varchar) from gold.@b", "two3", "two4")
}

// The second of three loads meets bad data. The retry takes the mended rows, and does not repeat the first load.
func retryAfterMending(s *scenario) {
	s.ddl(sourceTable, logTable, dimensionTable, "@wide (id integer, v varchar(20))")
	s.transformation("wide", readSource, k.Output("out", "@wide"))
	// Two branches read the input, so its rows are stored in a silver table, which the retry must not trust.
	s.write("add.ktr", k.Transformation(k.Input("in", readSource), k.Output("out", "@log"), k.Abort("stop", "no id").After("bad"),
		k.Filter("bad", "id", "<", "Integer", "0").After("in")))
	keepHistory(s)
	s.job("nightly", "wide.ktr", "add.ktr", "dim.ktr")
	s.source("(1, 'too long')")
	s.generate()
	s.fails(invocation{group: toBeRetried}, tooLong)
	s.source("(1, 'a'), (2, 'b')")
	s.succeeds(invocation{command: "retry"})
	s.want("id, v from gold.@wide", "1 | too long")
	s.want("id, v from gold.@log", "1 | a", "2 | b")
	s.want(versions, "1 | 1 | 1 | a", "2 | 1 | 2 | b")
}

// A delete and the append after it are one load, so a failure of the append leaves no hole.
func failedReloadKeepsRows(s *scenario) {
	s.ddl(sourceTable, logTable)
	s.transformation("purge", "select id from @src", k.Delete("out", "@log", "id"))
	appendToLog(s)
	s.job("nightly", "purge.ktr", "add.ktr")
	firstNight(s, "(1, 'a'), (2, 'b')")
	s.source("(2, 'too long')")
	s.fails(invocation{}, tooLong)
	s.want("id, v from gold.@log", "1 | a", "2 | b")
	s.source("(2, 'c')")
	s.build()
	s.want("id, v from gold.@log", "1 | a", "2 | c")
}

// Kettle takes an unconditional hop after a failure too.
func unconditionalHop(s *scenario) {
	s.ddl(sourceTable, logTable, "@wide (id integer, v varchar(20))")
	appendToLog(s)
	s.transformation("wide", readSource, k.Output("out", "@wide"))
	always := k.Run("wide.ktr")
	always.Always = true
	s.write("nightly.kjb", k.Job(k.Run("add.ktr"), always))
	s.source("(1, 'too long')")
	s.generate()
	s.fails(invocation{}, tooLong)
	s.wantNoRows("gold.@log")
	s.want("id from gold.@wide", "1")
}

func dbtRunPassesAbort(s *scenario) {
	s.ddl(sourceTable, logTable)
	s.transformation("check", "select id from @src where id < 0", k.Abort("out", "negative"))
	s.transformation("load", readSource, k.Reload("out", "@log"))
	s.job("nightly", "check.ktr", "load.ktr")
	s.source("(1, 'a')")
	s.generate()
	s.succeeds(invocation{command: "run"})
	s.source("(1, 'a'), (-1, 'b')")
	s.refuses(invocation{command: "run"})
	s.want(logIDs, "1")
}

// Each model finds a table or a view under the names that dbt works with.
func leftoversOfAKilledRun(s *scenario) {
	s.ddl(sourceTable, logTable, dimensionTable)
	s.transformation("add", readSource, k.Upsert("out", "@log", "id", "v"))
	keepHistory(s)
	firstNight(s, "(1, 'a')")
	for _, leftover := range []string{
		"table gold.@log__dbt_tmp", "view gold.@log__dbt_backup", "view gold.@dim__dbt_tmp", "table gold.@dim__dbt_backup", "table gold.@dim__dbt_versions",
		"table silver.@dim__history__dbt_tmp", "table silver.pentaho__@_add__in__dbt_tmp", "table silver.pentaho__@_dim__in__dbt_backup",
	} {
		s.exec("create " + leftover + " as select 99 as id")
	}
	s.source("(1, 'a2'), (2, 'b')")
	s.build()
	s.want("id, v from gold.@log", "1 | a2", "2 | b")
	s.want(versions, "1 | 1 | 1 | a", "2 | 2 | 1 | a2", "3 | 1 | 2 | b")
}

// Kettle's bulk loader leaves its table alone when no row arrives. Nothing describes this one.
func emptyBulkLoadKeepsRows(s *scenario) {
	s.ddl(sourceTable)
	loader := k.Node{Name: "out", Type: "PGBulkLoader", Settings: "<mapping><stream_name>id</stream_name><field_name>id</field_name></mapping>"}
	s.transformation("add", "select id from @src where id > 0", loader.With("connection", "db").With("table", "@log").With("load_action", "TRUNCATE"))
	firstNight(s, "(0, 'a')")
	s.source("(1, 'a')")
	s.build()
	s.source("(0, 'a')")
	s.fails(invocation{}, "Got 1 result")
	s.want(logIDs, "1")
}
