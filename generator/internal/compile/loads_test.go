package compile_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func statement(name, text string) k.Node {
	return k.Node{Name: name, Type: "SQL", Settings: k.Tag("connection", "db") + k.Tag("sql", text)}
}

const pastTheMark = "select id, name from src where id > (select max(id) from c)"

// ancestors gives all that dbt builds before a model, by the refs in the generated files.
func (c compiled) ancestors(name string) map[string]bool {
	found := map[string]bool{}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		for _, rest := range strings.Split(c.text(queue[0]+".sql"), "{{ ref('")[1:] {
			if parent, _, _ := strings.Cut(rest, "'"); !found[parent] {
				found[parent], queue = true, append(queue, parent)
			}
		}
	}
	return found
}

func (c compiled) tagged(tag string) (loads []string) {
	for _, model := range c.Plan.Models {
		if model.Load != nil && slices.Contains(model.Jobs, tag) {
			loads = append(loads, model.Name)
		}
	}
	slices.Sort(loads)
	return loads
}

func TestOnlyASuccessHopOrdersUnrelatedLoads(t *testing.T) {
	job := k.Job(k.Run("a.ktr"), k.Run("b.ktr"))
	f := fixture{kettle: map[string]string{"a.ktr": copying("src", "a"), "b.ktr": copying("src", "b"), "job.kjb": job}}
	if !f.compile(t).ancestors("gold__b")["gold__a"] {
		t.Error("b does not wait for a")
	}
	f.kettle["job.kjb"] = strings.Replace(job, "<to>b.ktr</to>", "<to>b.ktr</to><unconditional>Y</unconditional>", 1)
	if f.compile(t).ancestors("gold__b")["gold__a"] {
		t.Error("b waits for a, though Kettle runs it after a failure")
	}
}

func TestWhatFollowsAParallelLaunchWaitsForEveryBranch(t *testing.T) {
	child := strings.Replace(k.Job(k.Run("a.ktr"), k.Run("b.ktr").After("START")), "<start>", "<parallel>Y</parallel><start>", 1)
	c := fixture{kettle: map[string]string{
		"a.ktr": copying("src", "a"), "b.ktr": copying("src", "b"), "c.ktr": copying("src", "c"),
		"both.kjb": child, "job.kjb": k.Job(k.Run("both.kjb"), k.Run("c.ktr")),
	}}.compile(t)
	if before := c.ancestors("gold__c"); !before["gold__a"] || !before["gold__b"] || c.ancestors("gold__b")["gold__a"] {
		t.Errorf("c waits for %v, and b for %v", before, c.ancestors("gold__b"))
	}
}

func TestATruncateIsStoredWithItsTablesNextWrite(t *testing.T) {
	c := fixture{kettle: map[string]string{
		"a.ktr": appending("db", "a"), "b.ktr": appending("db", "b"),
		"job.kjb": k.Job(statement("empty", "truncate table a; truncate table b"), k.Run("a.ktr"), k.Run("b.ktr")),
	}}.compile(t)
	if loads := c.tagged("p__job"); !slices.Equal(loads, []string{"gold__a", "gold__b"}) {
		t.Errorf("the loads are %v", loads)
	}
	c.holds("gold__a.sql", "'effect': 'replace'")
}

func TestATableThatChoosesTheRowsIsStoredLast(t *testing.T) {
	c := fixture{kettle: map[string]string{
		"t.ktr": k.Transformation(k.Input("read", pastTheMark), k.Output("first", "c"), k.Output("second", "a").After("read")),
	}}.compile(t)
	if !c.ancestors("gold__c")["gold__a"] {
		t.Error("c could move on without a")
	}
}

func TestKeysAreStoredBeforeTheRowsThatHoldThem(t *testing.T) {
	keys := k.Node{Name: "keys", Type: "CombinationLookup", Settings: k.Tag("connection", "db") + k.Tag("table", "c") +
		"<fields><key>" + k.Tag("name", "name") + k.Tag("lookup", "name") + "</key><return>" + k.Tag("name", "id") + "</return></fields>"}
	c := fixture{kettle: map[string]string{
		"t.ktr": k.Transformation(k.Input("read", "select name from src where name not in (select name from c)"), keys, k.Output("write", "a")),
	}}.compile(t)
	if !c.ancestors("gold__a")["gold__c"] {
		t.Error("a could hold keys that c never stores")
	}
}

func TestAWatermarkStandsStillWhileItsLoadIsDisabled(t *testing.T) {
	c := fixture{kettle: map[string]string{
		"a.ktr": k.Transformation(k.Input("read", pastTheMark), mystery, k.Output("write", "a")),
		"b.ktr": copying("src", "b"), "c.ktr": copying("src", "c"),
		"job.kjb": k.Job(k.Run("a.ktr"), k.Run("b.ktr"), k.Run("c.ktr")),
	}}.compile(t)
	c.enabled("b")
	c.disabled("c", "G505", "MysteryPlugin")
}

func TestAJobThatTwoOthersCallLoadsOnceByItsOwnTag(t *testing.T) {
	c := fixture{kettle: map[string]string{
		"a.ktr": appending("db", "a"), "child.kjb": k.Job(k.Run("a.ktr")),
		"east.kjb": k.Job(k.Run("child.kjb")), "west.kjb": k.Job(k.Run("child.kjb")),
	}}.compile(t)
	east, west := c.tagged("p__east"), c.tagged("p__west")
	if len(east) != 1 || len(west) != 1 || east[0] == west[0] || !slices.Equal(c.tagged("p__child"), east) {
		t.Errorf("east loads %v, west %v, and the child %v", east, west, c.tagged("p__child"))
	}
}

func TestJobsThatNothingOrdersAreKeptApart(t *testing.T) {
	c := fixture{kettle: map[string]string{
		"a.ktr": appending("db", "a"), "nightly.kjb": k.Job(k.Run("a.ktr")),
		"yearly.kjb": k.Job(statement("purge", "delete from a where id < 0")),
	}}.compile(t)
	c.enabled("a")
	if loads := c.Plan.Models[0].Loads; len(loads) != 2 || !slices.Equal(loads[0].Rivals, loads[1:]) || !slices.Equal(loads[1].Rivals, loads[:1]) {
		t.Errorf("the loads are %v", loads)
	}
}

func randomEstate(random *rand.Rand) fixture {
	table := func() string { return []string{"a", "b", "c"}[random.IntN(3)] }
	write := func(name, table string) k.Node {
		return []k.Node{k.Output(name, table), k.Reload(name, table), k.Upsert(name, table, "id", "name")}[random.IntN(3)].After("read")
	}
	f := fixture{kettle: map[string]string{}, pkg: "entry: [j0.kjb, j1.kjb]"}
	for job := range 2 {
		var entries []k.Node
		for entry := range 1 + random.IntN(5) {
			name, first, second := fmt.Sprintf("t%d%d.ktr", job, entry), table(), table()
			steps := []k.Node{k.Input("read", "select id, name from src union all select id, name from "+table()), write("one", first)}
			if first != second && random.IntN(2) == 0 {
				steps = append(steps, write("two", second))
			}
			if random.IntN(4) == 0 {
				steps = append(steps, k.Filter("odd", "id", "<", "Integer", "0").After("read"), k.Node{Name: "stop", Type: "Abort"})
			}
			if texts := []string{"truncate table " + first, "delete from " + first + " where id in (select id from " + second + ")"}; random.IntN(3) == 0 {
				entries = append(entries, statement(name, texts[random.IntN(2)]))
			} else {
				f.kettle[name], entries = k.Transformation(steps...), append(entries, k.Run(name))
			}
			if entry > 0 && random.IntN(4) == 0 {
				entries[entry] = entries[entry].After("START")
			}
		}
		f.kettle[fmt.Sprintf("j%d.kjb", job)] = k.Job(entries...)
	}
	return f
}

// Whatever order dbt chooses, a gold table must hold the version that a model wants when that model reads it.
func TestEveryReadComesBetweenItsLoads(t *testing.T) {
	reads := 0
	for seed := range uint64(150) {
		c := randomEstate(rand.New(rand.NewPCG(seed, 0))).compile(t)
		for _, model := range c.Plan.Models {
			if !model.Enabled() {
				continue
			}
			before := c.ancestors(model.Name)
			if before[model.Name] {
				t.Fatalf("seed %d: %s waits for itself", seed, model.Name)
			}
			for version, read := range model.Reads {
				if read.Stored == nil {
					continue
				}
				reads++
				for _, load := range read.Stored.Loads {
					if load.Load.Last == version && !before[load.Name] {
						t.Errorf("seed %d: %s may read before %s", seed, model.Name, load.Name)
					}
					if load.Load.First.Previous == version && load != model && (model.Materialized == plan.View || !c.ancestors(load.Name)[model.Name]) {
						t.Errorf("seed %d: %s may read after %s", seed, model.Name, load.Name)
					}
				}
			}
		}
	}
	if reads < 300 {
		t.Errorf("only %d reads were checked", reads)
	}
}
