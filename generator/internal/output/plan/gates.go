package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Gate stands between a landed table and the models that rely on its facts. It is a model that stores nothing, and that the tests
// of those facts depend on. A test that depended on the table alone would make dbt skip the user's own models of it too.
type Gate struct {
	Name, Package string
	Table         *link.Table
	Place         Place
	Tests         []FactTest
	// Packages and Jobs are those of the models that wait for it.
	Packages, Jobs []string
}

// FactTest finds the rows that break a fact.
type FactTest struct {
	Name string
	*Claim
}

// longestGateName fits the names of PostgreSQL, in which dbt may store a test's failures.
const longestGateName = 63

// noteLandedReads lists the landed tables on which each table and test depends, before a fact can drop a join or a test.
func (p *planner) noteLandedReads() {
	for _, model := range p.Models {
		if model.Enabled() {
			model.landed = p.landedTables(ir.PostOrder(nil, model.Rows))
		}
	}
	guards := map[*Model]bool{}
	for _, model := range p.Models {
		for _, assert := range p.guardsOf(model) {
			if test := p.tests[assert]; test != nil && model.Enabled() {
				model.landed, guards[test] = including(model.landed, test.landed...), true
			}
		}
	}
	for _, test := range p.Models {
		if test.Kind == Test && !guards[test] {
			p.loneTests = append(p.loneTests, test)
		}
	}
}

func (p *Plan) landedTables(nodes []ir.Relation) (tables []*link.Table) {
	for _, rows := range nodes {
		if scan, ok := rows.(*ir.Scan); ok && p.landedTable(scan.Version) != nil {
			tables = including(tables, p.landedTable(scan.Version))
		}
	}
	return tables
}

// traceLandedReads gives a model the tables that it scans. One whose rows outlast a failure also gets all those behind it,
// since it must check their facts itself if dbt has not.
func (p *planner) traceLandedReads() {
	if len(p.Relied) == 0 && !p.premises.Hopeful {
		return
	}
	for _, model := range p.Models {
		model.landed = including(model.landed, p.landedTables(model.Nodes)...)
	}
	for _, model := range p.Models {
		// A unit test would have to mock the gate too.
		if model.Load == nil && (!model.KeepsRows() || testedOverride(model.Rows) != nil) {
			continue
		}
		feeders := model.feeders()
		for _, feeder := range p.Models {
			if feeders[feeder] {
				model.landed = including(model.landed, feeder.landed...)
			}
		}
		if model.isEjected() {
			p.BehindEjected = including(p.BehindEjected, model.landed...)
		}
	}
}

// KeepsRows reports whether a retry may use a silver model's rows as they were stored.
func (m *Model) KeepsRows() bool { return m.Stamped && m.Materialized == Table }

// addGates gives a gate to each table with a fact that the generated models rely on.
func (p *planner) addGates() {
	claims := map[*link.Table][]*Claim{}
	for _, claim := range p.Relied {
		claims[claim.Table] = append(claims[claim.Table], claim)
	}
	taken, gates := naming.Taken{}, map[*link.Table]*Gate{}
	for _, own := range slices.Concat(p.project.Models, p.project.Tests) {
		taken.Claim(own.Name)
	}
	// A test that guards no load may have been dropped, and its facts must then fail in its place. An ejected gate sees to that.
	p.loneTests = slices.DeleteFunc(p.loneTests, func(test *Model) bool {
		return !slices.ContainsFunc(test.landed, func(table *link.Table) bool { return !taken.Has(p.gateName(table, "facts")) && claims[table] != nil })
	})
	for _, test := range p.loneTests {
		test.Packages, test.Jobs = including(test.Packages, test.Package), including(test.Jobs, p.jobsAt(test.Origin, p.estate.RootOf[test.Origin])...)
	}
	for _, model := range p.Models {
		taken.Claim(model.Name)
	}
	for _, model := range slices.Concat(p.Models, p.loneTests) {
		for _, table := range model.landed {
			if claims[table] == nil {
				continue
			}
			if gates[table] == nil {
				gates[table] = p.newGate(claims[table], model.Package, taken)
			}
			model.Gates = including(model.Gates, gates[table])
		}
		slices.SortFunc(model.Gates, func(a, b *Gate) int { return strings.Compare(a.Name, b.Name) })
	}
}

func (p *planner) newGate(claims []*Claim, pkg string, taken naming.Taken) *Gate {
	table := claims[0].Table
	gate := &Gate{Name: taken.Claim(p.gateName(table, "facts")), Package: pkg, Table: table, Place: p.useLanded(table)}
	slices.SortFunc(claims, func(a, b *Claim) int { return fact.Compare(a.Fact, b.Fact) })
	for _, claim := range claims {
		kind := string(claim.Kind)
		if claim.Kind == fact.Fits {
			kind += "_" + strconv.Itoa(claim.Length)
		}
		gate.Tests = append(gate.Tests, FactTest{taken.Claim(p.gateName(table, kind, claim.Columns...)), claim})
	}
	return gate
}

// gateName names the gate of a table, or the test of some of its columns, after the table alone.
func (p *planner) gateName(table *link.Table, ending string, columns ...string) string {
	name := "pentaho__" + naming.ASCII(table.Landing.Schema) + "__" + naming.ASCII(table.Name.Name)
	if len(columns) > 0 {
		name += "__" + naming.ASCII(strings.Join(columns, " "))
	}
	if room := longestGateName - len("__"+ending); len(name) > room {
		digest := "_" + naming.Digest(name)
		name = name[:room-len(digest)] + digest
	}
	return name + "__" + ending
}

// Gates lists those that an enabled model or a test waits for, with the tags of those.
func (p *Plan) Gates() (gates []Gate) {
	places := map[*Gate]int{}
	for _, model := range slices.Concat(p.Models, p.loneTests) {
		for _, gate := range model.Gates {
			if !model.Enabled() {
				break
			}
			if _, isListed := places[gate]; !isListed {
				places[gate], gates = len(gates), append(gates, *gate)
			}
			tagged := &gates[places[gate]]
			tagged.Packages, tagged.Jobs = including(tagged.Packages, model.Packages...), including(tagged.Jobs, model.Jobs...)
		}
	}
	return gates
}

// withGates adds the gates of some models, and the tests of those. They go to the user even if generated models wait for them too,
// so that nothing can later take a test from SQL that still relies on it.
func withGates(models []*Model) []*Model {
	var gates []*Gate
	for _, model := range models {
		gates = including(gates, model.Gates...)
	}
	for _, gate := range gates {
		models = append(models, &Model{Name: gate.Name})
		for _, test := range gate.Tests {
			models = append(models, &Model{Kind: Test, Name: test.Name})
		}
	}
	return models
}

// Serving lists the models and tests that make some tables, short of other tables.
func (p *Plan) Serving(tables map[*link.Table]bool) []*Model {
	all := &Model{}
	for _, model := range p.Models {
		if model.Enabled() && model.Load != nil && tables[model.Gold.Table] {
			all.Parents = slices.Concat(all.Parents, []*Model{model}, model.tests)
		}
	}
	found := reach(all, func(model *Model) []*Model {
		if model == all {
			return all.Parents
		}
		return slices.DeleteFunc(slices.Concat(model.Parents, model.After), func(earlier *Model) bool { return earlier.Kind != Silver })
	})
	return slices.DeleteFunc(slices.Clone(p.Models), func(model *Model) bool { return !found[model] })
}
