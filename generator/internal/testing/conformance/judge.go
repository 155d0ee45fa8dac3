package conformance

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
)

// Kind sorts verdicts.
type Kind string

const (
	// Match is Kettle's rows in every target after every run, and a failing build exactly where Kettle fails.
	Match Kind = "match"
	// Gap is a target whose model is disabled, with its reason.
	Gap Kind = "gap"
	// Wrong is an enabled model that gave other rows.
	Wrong Kind = "WRONG"
	// Broken is an enabled model that did not build, or failed for faulty SQL where Kettle fails on the data.
	Broken Kind = "broken"
)

// Verdict is how a case fared, and why.
type Verdict struct {
	Kind Kind
	Why  string
}

// failure is an error of intake or of a dbt node. A faulty one, such as a broken key, cannot stand for a failure that Kettle has.
type failure struct {
	message string
	faulty  bool
}

// expectation is the rows that a table must hold now.
type expectation struct {
	of    *Case
	table string
	rows  []row
}

type trial struct {
	project  *dbttest.Project
	manifest dbttest.Manifest
	verdicts map[string]Verdict
	// refuted holds the cases whose builds have found an assumed type or a fact false.
	refuted map[*Case]bool
}

// Judge translates all the cases into one new project, and builds it once for each run. It returns verdicts by id.
func Judge(p *dbttest.Project, cases []*Case) map[string]Verdict {
	WriteProject(p, cases)
	p.Generate()
	p.MustDbt("parse")
	t := trial{project: p, manifest: p.Manifest(), verdicts: map[string]Verdict{}, refuted: map[*Case]bool{}}
	for _, c := range cases {
		t.verdicts[c.ID] = t.parsed(c)
	}
	for number := 0; ; number++ {
		live := slices.DeleteFunc(slices.Clone(cases), func(c *Case) bool { return number >= len(c.expected) || !t.live(c) })
		if len(live) == 0 {
			return t.verdicts
		}
		t.run(live, number)
	}
}

func modelID(table string) string { return "model." + dbttest.Name + ".gold__" + table }

func (t *trial) enabled(table string) bool {
	_, ok := t.manifest.Nodes[modelID(table)]
	return ok
}

// live reports whether building can still count against a case. A gap's other targets must be right too.
func (t *trial) live(c *Case) bool {
	kind := t.verdicts[c.ID].Kind
	return (kind == Match || kind == Gap) && !t.refuted[c] && slices.ContainsFunc(sortedKeys(c.spec.Targets), t.enabled)
}

// parsed gives the best verdict that the manifest leaves open.
func (t *trial) parsed(c *Case) Verdict {
	verdict := Verdict{Kind: Match}
	for _, table := range slices.DeleteFunc(sortedKeys(c.spec.Targets), t.enabled) {
		reason := comments(t.manifest.Disabled[modelID(table)])
		if reason == "" {
			return Verdict{Broken, "gold__" + table + " is neither enabled, nor disabled with a reason"}
		}
		if verdict.Kind == Match {
			verdict = Verdict{Gap, reason}
		}
	}
	return verdict
}

func comments(nodes []dbttest.Node) string {
	var words []string
	for _, node := range nodes {
		for line := range strings.Lines(node.Code) {
			if comment, ok := strings.CutPrefix(line, "--"); ok {
				words = append(words, strings.Fields(comment)...)
			}
		}
	}
	return strings.Join(words, " ")
}

func (t *trial) run(cases []*Case, number int) {
	failures := t.build(cases, number)
	var expectations []expectation
	for _, c := range cases {
		refuted := slices.IndexFunc(failures[c.tag()], func(f failure) bool {
			return c.WithoutSourceDDL && strings.Contains(f.message, "assumed_type") || c.WithFacts && number > 0 && strings.Contains(f.message, "simplify --forget")
		})
		if refuted >= 0 {
			t.verdicts[c.ID], t.refuted[c] = Verdict{Gap, failures[c.tag()][refuted].message}, true
		} else if t.judgeFailures(c, number, failures[c.tag()]) {
			expectations = append(expectations, t.expectations(c, number)...)
		}
	}
	queries := make([]string, len(expectations))
	for i, e := range expectations {
		queries[i] = "select * from " + t.manifest.Nodes[modelID(e.table)].Relation
	}
	for i, result := range t.project.Try(queries...) {
		e := expectations[i]
		if result.Error != "" {
			t.convict(e.of, number, Broken, e.table+": "+result.Error)
		} else if difference := e.of.database().difference(e.of.compared(e.table), e.rows, result); difference != "" {
			t.convict(e.of, number, Wrong, e.table+": "+difference)
		}
	}
}

// build lands a run's rows and files, runs dbt, and returns the failures by tag.
func (t *trial) build(cases []*Case, number int) map[string][]failure {
	var loads []string
	selection := []string{"--select"}
	for _, c := range cases {
		loads = append(loads, c.loads(t.project.Raw, number)...)
		selection = append(selection, "tag:"+c.tag())
	}
	t.project.Exec(loads...)
	if number == 0 && cases[0].WithFacts {
		if out := t.project.Generator("simplify"); out.ExitCode != 0 {
			t.project.Must(errors.New(out.Text))
		}
		t.project.Generate()
	}
	refusals := map[string][]failure{}
	for _, c := range cases {
		refusals[c.tag()] = c.deliverFiles(t.project, number)
	}
	failures := map[string][]failure{}
	for _, result := range t.project.Build(selection...).Results {
		for _, tag := range result.Tags {
			if result.Failed() {
				message := result.Name + ": " + strings.Join(strings.Fields(result.Message), " ")
				failures[tag] = append(failures[tag], failure{message, dbttest.FaultySQL(message) || result.TestedModel != ""})
			}
		}
	}
	for tag, refusal := range refusals {
		if refusal != nil {
			failures[tag] = refusal
		}
	}
	return failures
}

// judgeFailures holds the build's failures against Kettle's, and reports whether the rows remain to be compared.
func (t *trial) judgeFailures(c *Case, number int, failures []failure) bool {
	kettleFailed := c.expected[number].Failed
	for _, f := range failures {
		if f.faulty || !kettleFailed {
			t.convict(c, number, Broken, f.message)
			return false
		}
	}
	if kettleFailed && t.verdicts[c.ID].Kind == Gap {
		return false // The step that fails may be in the disabled part.
	}
	if kettleFailed && len(failures) == 0 {
		t.convict(c, number, Wrong, "Kettle fails this run, and dbt build passed")
		return false
	}
	return true
}

// expectations lists a run's enabled targets; for a failed run, the guarded ones as the run before left them.
func (t *trial) expectations(c *Case, number int) []expectation {
	tables := sortedKeys(c.spec.Targets)
	if c.expected[number].Failed {
		tables = c.spec.Runs[number].Guards
		number--
	}
	var expectations []expectation
	for _, table := range tables {
		if t.enabled(table) {
			expectations = append(expectations, expectation{c, table, c.expected[number].Tables[table].Rows})
		}
	}
	return expectations
}

// convict keeps a case's first fault.
func (t *trial) convict(c *Case, number int, kind Kind, why string) {
	if t.live(c) {
		t.verdicts[c.ID] = Verdict{kind, fmt.Sprintf("run %d: %s", number+1, why)}
	}
}
