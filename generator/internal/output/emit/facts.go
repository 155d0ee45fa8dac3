package emit

import (
	"fmt"
	"path"
	"regexp"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/sqlgen"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
)

const (
	factsMacro = "kettle_facts"
	// ProbeTag selects the models that Probes gives.
	ProbeTag = "ekos_gen_probe"
	wayBack  = "Mend the data, or take the fact back with: ekos-gen simplify --forget "
)

// writeGates adds the tests of the facts that the models rely on, and the models at which those tests stop a build.
func (e *emitter) writeGates() {
	for _, gate := range e.plan.Gates() {
		placed := &plan.Model{Package: gate.Package, Packages: gate.Packages, Jobs: gate.Jobs}
		table := fact.TableID(plan.LockKey(gate.Table))
		described := node{Name: gate.Name, Config: e.placement(placed)}
		described.Description = "Stores nothing. The models that rely on facts of " + table + " wait for it, and so for the tests of those facts."
		for _, test := range gate.Tests {
			e.writeFactTest(gate, test)
			described.Config.Meta.Bookkeeping.Guards = append(described.Config.Meta.Bookkeeping.Guards, test.Name)
		}
		described.Config.Materialized, e.macros[factsMacro] = factsMacro, true
		e.files[path.Join(e.folder(placed), gate.Name+".sql")] = []byte(sqlHeader +
			"-- depends_on: {{ " + sqlgen.Locate(gate.Place) + " }}\n\n-- " + described.Description + "\nselect 1 as one\n")
		file := e.file(path.Join(e.folder(placed), "_models.yml"))
		file.Models = append(file.Models, described)
	}
}

// writeFactTest puts the test's message in a comment of its error_if, which is all that dbt prints of a failure besides the name.
func (e *emitter) writeFactTest(gate plan.Gate, test plan.FactTest) {
	placed := &plan.Model{Kind: plan.Test, Package: gate.Package, Packages: gate.Packages, Jobs: gate.Jobs}
	key := plan.LockKey(gate.Table)
	message := fmt.Sprintf("It is no longer true of %s that %s. %s%s", fact.TableID(key), test.Fact, wayBack, test.ID(key))
	config := settings{}.with("severity", "error").with("error_if", "!= 0 /* "+message+" */").with("tags", tags(placed))
	e.files[path.Join(e.folder(placed), test.Name+".sql")] = []byte(sqlHeader + config.String() + "-- depends_on: {{ " + sqlgen.Ref(gate.Name) +
		" }}\n\n-- The models rely on this: " + test.String() + ".\n" + e.query(e.plan.TestQuery(gate.Place, test.Claim)))
}

func (e *emitter) query(own *plan.Plan, model *plan.Model) string {
	query := sqlgen.Print(own, model)
	for _, macro := range query.Macros {
		e.macros[macro] = true
	}
	return query.Text
}

var offersWayBack = regexp.MustCompile(regexp.QuoteMeta(wayBack) + `(\S+)`)

// WithoutWayBack rewords the test of a fact for SQL that the user owns, which no command can change.
func WithoutWayBack(text []byte) []byte {
	return offersWayBack.ReplaceAll(text, []byte("Mend the data, or change the ejected SQL that relies on the fact ${1} and remove this test"))
}

// Probe is some claims about the table at a place, to be checked in one scan.
type Probe struct {
	Name   string
	Place  plan.Place
	Claims []*plan.Claim
}

// Probes gives a model for each probe, and the macros that those call, for a scratch project.
func Probes(whole *plan.Plan, probes []Probe, dbt *project.Project, layers config.Layers) (map[string][]byte, error) {
	e := &emitter{plan: whole, project: dbt, layers: layers, files: map[string][]byte{}, macros: map[string]bool{}}
	for _, probe := range probes {
		config := "{{ config(enabled=true, tags=[" + jinja.String(ProbeTag) + "]) }}\n"
		e.files[path.Join(e.folder(&plan.Model{}), probe.Name+".sql")] = []byte(config + e.query(whole.Probe(probe.Place, probe.Claims)))
	}
	return e.files, e.copyMacros()
}
