// Package lower runs the rules over the steps of a transformation, and hands their effects to the linker.
package lower

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Lowerer holds what stays the same for every file of an estate.
type Lowerer struct {
	config      *config.Config
	settings    value.Settings
	rules       map[ruleKey]rules.Rule
	connections map[*kettle.Connection]openConnection
	substitutes []Substitute
	// Evidence takes what the steps show of the tables that nothing describes.
	Evidence evidence.Log
}

// ruleKey keeps steps and job entries apart, since some share a type.
type ruleKey struct {
	nodeType string
	isEntry  bool
}

// New indexes the rules by step type.
func New(cfg *config.Config, settings value.Settings, all []rules.Rule) *Lowerer {
	l := &Lowerer{config: cfg, settings: settings, rules: map[ruleKey]rules.Rule{}, connections: map[*kettle.Connection]openConnection{}}
	for _, rule := range all {
		for _, stepType := range rule.Types {
			l.rules[ruleKey{strings.ToLower(stepType), rule.Entry}] = rule
		}
	}
	return l
}

// Values builds expressions with Kettle's meaning, on behalf of a step or entry.
func (l *Lowerer) Values(in *Instance, origin *ir.Origin) value.Env {
	settings := l.settings
	settings.Properties = in.Properties
	return value.Env{Settings: settings, Notes: &origin.Notes, ForEachRow: in.Runs != nil}.Recording(l.Evidence.Of(origin))
}

// Outcome is what the run of a transformation or an entry means to its job.
type Outcome struct {
	// Steps has the origin of each step, in the file's order.
	Steps  []*ir.Origin
	Traces []*Trace
	// Reads are the tables that a step reads without writing them, and Writes the versions that the steps have made.
	Reads  []*link.Table
	Writes []*ir.Version
	// Checks are for the job to hand to the linker.
	Checks      []link.Check
	Assignments []Assignment
	// ResultRows is nil where the previous result stands.
	ResultRows *ir.Stream
	// Succeeds is an entry's result, and nil for one that is taken to succeed.
	Succeeds ir.Expr
	// Watched is the rows of the step of a template that its caller reads.
	Watched *ir.Stream
	// Calls are the untranslated steps that run a child.
	Calls []Call
	// Feeds, FileCheck, Changes and Written are what it has done with data files.
	Feeds     []*link.Feed
	FileCheck *link.FileCheck
	Changes   []link.FileChange
	Written   []*link.Written
}

// ReplaceAsserts puts another assert in place of each of the outcome's, in its checks and in its traces.
func (o *Outcome) ReplaceAsserts(replace func(*ir.Assert) *ir.Assert) {
	replaced := map[*ir.Assert]*ir.Assert{}
	for i, check := range o.Checks {
		o.Checks[i].Assert = replace(check.Assert)
		replaced[check.Assert] = o.Checks[i].Assert
	}
	for _, trace := range o.Traces {
		for i, assert := range trace.Result.Asserts {
			trace.Result.Asserts[i] = cmp.Or(replaced[assert], assert)
		}
	}
}

// Assignment is a variable that a step has set. Gap is set, instead of a value, if the step is untranslated.
type Assignment struct {
	rules.Assignment
	Gap *diag.Gap
}

// Call is a step that runs a child.
type Call struct {
	From   *Instance
	Node   *kettle.Node
	Origin *ir.Origin
}

// Describe asks the rules what one run reads, writes and sets, and builds no rows. The run is that of an entry of the
// instance's job, or with no entry, that of its transformation. In the outcome each step is a gap that does all that it
// has declared. The rules' answers are kept in the instance's Descriptions.
func (l *Lowerer) Describe(instance *Instance, entry *kettle.Node) Outcome {
	t := l.begin(instance, entry)
	for _, s := range t.steps {
		t.describeAndKeep(s)
		s.defineRoutines()
	}
	return t.run(func(*step, *rules.Flow, []*hop) error { return diag.Construct.Gapf("it is not lowered yet") })
}

// Lower builds the IR of one run. It describes only the steps for which the instance's Descriptions have no answer.
func (l *Lowerer) Lower(instance *Instance, entry *kettle.Node) Outcome {
	t := l.begin(instance, entry)
	for _, s := range t.steps {
		if !t.takeDescription(s) {
			t.describe(s)
		}
		s.defineRoutines()
	}
	return t.run(t.translate)
}

// transformation is steps that run at the same time. A job entry is lowered as one with a single step.
type transformation struct {
	*Lowerer
	*Instance
	steps []*step
	// found holds each table as the steps find it when rows start to flow.
	found   map[*link.Table]*ir.Version
	outcome Outcome
	// handedOver is the part of the outcome that its job has taken in before the child of a step has run.
	handedOver struct{ writes, checks int }
}

func (l *Lowerer) begin(instance *Instance, entry *kettle.Node) *transformation {
	t := &transformation{Lowerer: l, Instance: instance, found: map[*link.Table]*ir.Version{}}
	if entry == nil {
		t.connect(instance)
	} else {
		t.steps = []*step{{scope: l.scopeOf(instance), node: entry, origin: instance.Origin(entry)}}
	}
	return t
}

// translator builds the IR of a step from the rows that arrive. The error is a gap.
type translator func(s *step, flow *rules.Flow, arriving []*hop) error

// run takes the described steps in the order in which Kettle starts them and rows reach them.
func (t *transformation) run(translate translator) Outcome {
	t.checkSharedCounters()
	for _, s := range t.steps {
		t.resolveTables(s)
	}
	for _, s := range t.steps {
		if s.runsFirst() {
			t.lower(s, translate)
			for _, table := range s.tables {
				t.found[table] = table.Last
			}
		}
	}
	for _, s := range t.inFlowOrder() {
		if !s.runsFirst() {
			t.lower(s, translate)
		}
	}
	t.account()
	t.report()
	t.outcome.Writes, t.outcome.Checks = t.outcome.Writes[t.handedOver.writes:], t.outcome.Checks[t.handedOver.checks:]
	return t.outcome
}

// report lists the steps. The ports of a mapping count as their step.
func (t *transformation) report() {
	for _, s := range t.steps {
		if s.portOf != nil {
			s.foldIntoMapping()
			continue
		}
		t.outcome.Steps = append(t.outcome.Steps, s.origin)
		t.outcome.Traces = append(t.outcome.Traces, t.trace(s))
		if s.executed != nil {
			s.disableChildsTables()
		} else if _, calls := s.node.Reference(); calls && s.origin.Gap != nil && !s.isInlined {
			t.outcome.Calls = append(t.outcome.Calls, Call{s.Instance, s.node, s.origin})
		}
	}
}
