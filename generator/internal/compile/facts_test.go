package compile_test

import (
	"slices"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func TestAHashFactServesOnlyTheFieldsOfOneLandedRow(t *testing.T) {
	facts := []fact.Fact{{Kind: fact.NoCollision, Columns: []string{"id", "name"}}}
	distinct := k.Node{Name: "distinct", Type: "UniqueRowsByHashSet", Settings: k.Tag("store_values", "N")}
	for query, serves := range map[string]bool{
		"select id, name from a":                                     true,
		"select id, upper(name) as name from a where id > 0":         true,
		"select x.id, y.name from a x cross join a y":                false,
		"select a.id, a.name from src left join a on a.id = src.id":  false,
		"select id, name from a union all select id, name from src":  false,
		"select id, max(name) as name from a group by id":            false,
		"select id + cast(name as bigint) as id from a where id > 0": false,
		"select id, name from b":                                     false,
	} {
		c := fixture{pkg: "entry: [job.kjb]", kettle: map[string]string{
			"job.kjb":  k.Job(k.Run("fill.ktr"), k.Run("main.ktr")),
			"fill.ktr": copying("src", "b"),
			"main.ktr": k.Transformation(k.Input("read", query), distinct, k.Reload("write", "c")),
		}}.compile(t)
		c.enabled("c")
		planned := c.Replan(project.Default(""), plan.Premises{Facts: map[string][]fact.Fact{"raw.a": facts, "raw.b": facts}})
		if got := len(planned.Relied) > 0; got != serves {
			t.Errorf("%s relies on the fact: %t", query, got)
		}
	}
}

func TestALoadWaitsForAFactThatHasDroppedItsJoin(t *testing.T) {
	c := fixture{kettle: map[string]string{
		"main.ktr": k.Transformation(k.Input("read", "select src.id, src.name from src left join a on a.id = src.id"), k.Reload("write", "c")),
	}}.compile(t)
	planned := c.Replan(project.Default(""), plan.Premises{Facts: map[string][]fact.Fact{"raw.a": {{Kind: fact.Unique, Columns: []string{"id"}}}}})
	for _, model := range planned.Models {
		for version := range model.Reads {
			if version.Table.Name.Name == "a" {
				t.Errorf("%s still reads the table", model.Name)
			}
		}
		if model.Load != nil && len(model.Gates) != 1 {
			t.Errorf("%s waits for %d gates", model.Name, len(model.Gates))
		}
	}
	if !slices.ContainsFunc(planned.Sources, func(source plan.Source) bool { return source.Table == "a" }) {
		t.Error("the test's table is no source")
	}
}
