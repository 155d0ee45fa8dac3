package compile_test

import (
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func loading(file string) string {
	return k.Transformation(k.CSV("read", file, "id:Integer", "name"), k.Output("write", "a"))
}

func exporting(file string) string {
	return k.Transformation(k.Input("source", "select id, name from src"), k.WriteCSV("export", file))
}

func TestAWrittenFileIsAModelOnTheChecklist(t *testing.T) {
	c := fixture{kettle: map[string]string{"out.ktr": exporting(k.Here + "out/a")}}.compile(t)
	c.holds("gold__a_csv.sql", "'effect': 'replace'")
	if label := c.step("export").Label(); label != diag.Rewritten {
		t.Errorf("the step is %s", label)
	}
	if list := string(c.Files["models/gold/pentaho/p/scheduler.md"]); !strings.Contains(list, "Export `gold__a_csv` to `etl/out/a.csv`") {
		t.Errorf("the checklist lacks the export:\n%s", list)
	}
}

func TestAStaleCopyIsNeverLanded(t *testing.T) {
	files := map[string]string{"out.ktr": exporting(k.Here + "stage"), "in.ktr": loading(k.Here + "sub/../stage.csv")}
	t.Run("read back in order", func(t *testing.T) {
		c := fixture{kettle: files, pkg: "entry: [out.ktr, in.ktr]"}.compile(t)
		if c.enabled("a"); len(c.Plan.Feeds) > 0 {
			t.Error("the written file is landed")
		}
	})
	t.Run("in no order", func(t *testing.T) {
		fixture{kettle: files}.compile(t).disabled("a", "G701", `"export"`)
	})
	t.Run("read first", func(t *testing.T) {
		fixture{kettle: files, pkg: "entry: [in.ktr, out.ktr]"}.compile(t).disabled("a", "G701")
	})
	t.Run("split otherwise", func(t *testing.T) {
		other := map[string]string{"out.ktr": files["out.ktr"], "in.ktr": strings.Replace(files["in.ktr"], "<separator>,", "<separator>;", 1)}
		fixture{kettle: other, pkg: "entry: [out.ktr, in.ktr]"}.compile(t).disabled("a", "same delimiter")
	})
	brought := map[string]string{
		"in.ktr": loading(k.Here + "work/a.csv"), "job.kjb": k.Job(k.Move("fetch", "/inbox", `.*\.csv`, k.Here+"work"), k.Run("in.ktr")),
	}
	t.Run("brought by an entry", func(t *testing.T) {
		fixture{kettle: brought}.compile(t).disabled("a", "G701", `"fetch"`)
	})
	t.Run("brought by the scheduler", func(t *testing.T) {
		fixture{kettle: brought, pkg: "feeds: [{file: in.ktr, step: read, path: etl/work/a.csv}]"}.compile(t).enabled("a")
	})
}

func TestPathsAreRemapped(t *testing.T) {
	const paths = `paths: {'d:\Data': /mnt/data, 'D:\data\old': ../old, 's3://bucket': mirror}`
	for file, want := range map[string]string{
		`D:\data\in\a.csv`: "/mnt/data/in/a.csv", `file:///D:/data/old/a.csv`: "../old/a.csv", `D:\database\a.csv`: "D:/database/a.csv",
		"s3://bucket/a.csv": "mirror/a.csv", k.Here + "../a.csv": "a.csv", "in/a.csv": "etl/in/a.csv",
	} {
		c := fixture{kettle: map[string]string{"in.ktr": loading(file)}, pkg: paths}.compile(t)
		if got := c.Plan.Feeds[0].Sources[0].Path; got != want {
			t.Errorf("%s is at %s, want %s", file, got, want)
		}
	}
}

func TestFilesThatCannotBeFound(t *testing.T) {
	for file, reason := range map[string]string{"${INBOX}/a.csv": "G005", "s3://bucket/a.csv": "G702"} {
		files := map[string]string{"in.ktr": loading(file)}
		fixture{kettle: files}.compile(t).disabled("a", reason)
		mapped := fixture{kettle: files, files: map[string]string{"models/raw_a.sql": "select 1"}, pkg: "feeds: [{file: in.ktr, step: read, model: raw_a}]"}.compile(t)
		if mapped.holds("pentaho__p__in__read.sql", "ref('raw_a')"); len(mapped.Plan.Intake) > 0 {
			t.Error("a mapped feed is landed")
		}
	}
}

func TestAFeedMustNameAStep(t *testing.T) {
	_, err := fixture{kettle: map[string]string{"in.ktr": loading("a.csv")}, pkg: "feeds: [{file: in.ktr, step: raed, key: [id]}]"}.try(t)
	if err == nil || !strings.Contains(err.Error(), "pentaho_sources.yml:2") || !strings.Contains(err.Error(), `"raed"`) {
		t.Errorf("got %v", err)
	}
}

func TestIntakeTakesOverOnlyTheMovesOfAFeed(t *testing.T) {
	c := fixture{kettle: map[string]string{
		"in.ktr": loading(k.Here + "in/a.csv"), "later.ktr": copying("a", "b"), "apart.ktr": copying("src", "c"),
		"job.kjb": k.Job(k.Run("in.ktr"), k.Run("later.ktr"), k.Run("apart.ktr"),
			k.Move("archive", k.Here+"in", `.*\.csv`, k.Here+"old"), k.Move("tidy", k.Here+"in", `.*\.log`, k.Here+"old")),
	}}.compile(t)
	if described := string(c.Files["models/gold/pentaho/p/_models.yml"]); strings.Count(described, " due:") != 2 {
		t.Errorf("both loads must note their batches:\n%s", described)
	}
	if strings.Contains(c.text("gold__c.sql"), "due") {
		t.Error("a table that the feed does not reach waits for its batch")
	}
	list := string(c.Files["models/gold/pentaho/p/scheduler.md"])
	if c.step("archive").Gap != nil || c.step("tidy").Gap == nil || strings.Contains(list, "- [ ] `archive`") || !strings.Contains(list, "- [ ] `tidy`") {
		t.Errorf("want the archive done by intake, and the logs on the checklist:\n%s", list)
	}
}
