package compile_test

import (
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func statements(name, text string) k.Node {
	return k.Node{Name: name, Type: "SQL"}.With("connection", "db").With("sql", text)
}

// loadsThen is a job that reloads a and b, and then runs an entry.
func loadsThen(entry k.Node) map[string]string {
	return map[string]string{"job.kjb": k.Job(k.Run("1.ktr"), k.Run("2.ktr"), entry), "1.ktr": copying("src", "a"), "2.ktr": copying("src", "b")}
}

func TestStatementWithPlainTargetDisablesOnlyThat(t *testing.T) {
	c := fixture{kettle: loadsThen(statements("mend", "update a set name = clean(name)"))}.compile(t)
	c.disabled("a", "the function clean", "G301")
	c.enabled("b")
}

func TestProcedureMayWriteAnyTableUntilListed(t *testing.T) {
	procedure := k.Node{Name: "refresh", Type: "DBProc"}.With("connection", "db").With("procedure", "refresh")
	for _, step := range []k.Node{procedure, k.Input("refresh", "call refresh()")} {
		files := loadsThen(k.Run("3.ktr"))
		files["3.ktr"] = k.Transformation(readSource, step)
		fixture{kettle: files}.compile(t).disabled("b", "G011")
		listed := fixture{kettle: files, pkg: "writes: [{file: 3.ktr, step: refresh, tables: [db.a]}]"}.compile(t)
		listed.disabled("a")
		listed.enabled("b")
	}
}

func TestViewHoldsOnlyWhileItsTablesStay(t *testing.T) {
	const view = "create or replace view v as select id from a;"
	fixture{kettle: loadsThen(statements("make", view))}.compile(t).enabled("v")
	fixture{kettle: loadsThen(statements("make", view+"delete from a where id = 1"))}.compile(t).disabled("v", "written after the view is made")
}

func TestCreateTableDescribesItsColumns(t *testing.T) {
	fixture{kettle: map[string]string{
		"job.kjb": k.Job(statements("make", "create table if not exists fresh (id bigint, name text, state text default 'new')"), k.Run("1.ktr")),
		"1.ktr":   copying("src", "fresh"),
	}}.compile(t).holds("gold__fresh.sql", "'new'")
}

func TestRunOfUpdatesIsOneModel(t *testing.T) {
	c := fixture{kettle: loadsThen(statements("mend", "-- One.\nupdate a set id = id + 1; update a set name = 'x' where id = 2; delete from a where id = 3"))}.compile(t)
	c.holds("gold__a.sql", "-- One.", "'x'", "3")
}

func TestTableThatIsOnlyUpdatedMustBeAdopted(t *testing.T) {
	files := loadsThen(statements("mark", "update c set name = 'done'"))
	fixture{kettle: files}.compile(t).disabled("c", "adopt")
	fixture{kettle: files, db: "adopt: [c]"}.compile(t).enabled("c")
}

func TestEmptyingTableWithoutColumnsNeedsItsDDL(t *testing.T) {
	fixture{kettle: loadsThen(statements("empty", "truncate unknown"))}.compile(t).disabled("unknown", "G004")
}

func TestSQLFile(t *testing.T) {
	const path = "${Internal.Entry.Current.Directory}/mend.sql"
	files := loadsThen(statements("mend", "").With("sqlfromfile", "T").With("sqlfilename", path))
	if gap := (fixture{kettle: files}).compile(t).step("mend").Gap; gap == nil || gap.Code.ID != "G303" {
		t.Errorf("without the file, the gap is %v", gap)
	}
	files["mend.sql"] = "\ufeffupdate a\r\nset name = 'mended';\r\n"
	fixture{kettle: files}.compile(t).holds("gold__a.sql", "'mended'")
	files["mend.sql"] = "update a set name = 'jdbc:postgresql://host/db?password=CANARY-SECRET'"
	for name, text := range (fixture{kettle: files}).compile(t).Files {
		if strings.Contains(string(text), "CANARY-SECRET") {
			t.Errorf("%s holds the password", name)
		}
	}
}

func TestWaitForSQLBecomesATest(t *testing.T) {
	wait := k.Node{Name: "wait", Type: "WAIT_FOR_SQL"}.With("connection", "db").With("tablename", "src").With("success_condition", "rows_count_greater")
	for succeedsOnTimeout, wantTest := range map[string]bool{"N": true, "Y": false} {
		c := fixture{kettle: map[string]string{
			"job.kjb": k.Job(wait.With("success_on_timeout", succeedsOnTimeout), k.Run("1.ktr")), "1.ktr": copying("src", "a"),
		}}.compile(t)
		c.enabled("a")
		hasTest := false
		for name := range c.Files {
			hasTest = hasTest || strings.HasPrefix(name, "tests/") && strings.HasSuffix(name, ".sql")
		}
		if hasTest != wantTest {
			t.Errorf("with success_on_timeout %s, a test is generated: %t", succeedsOnTimeout, hasTest)
		}
	}
}
