// Package lower runs the rules over the steps of a transformation, and hands their effects to the linker.
package lower

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Lowerer holds what stays the same for every file of an estate.
type Lowerer struct {
	config   *config.Config
	settings value.Settings
	rules    map[ruleKey]rules.Rule
}

// ruleKey keeps steps and job entries apart, since some share a type.
type ruleKey struct {
	nodeType string
	isEntry  bool
}

// New indexes the rules by step type.
func New(cfg *config.Config, settings value.Settings, all []rules.Rule) *Lowerer {
	l := &Lowerer{config: cfg, settings: settings, rules: map[ruleKey]rules.Rule{}}
	for _, rule := range all {
		for _, stepType := range rule.Types {
			l.rules[ruleKey{strings.ToLower(stepType), rule.Entry}] = rule
		}
	}
	return l
}

// Instance is one run of a file: the file and the bindings that it reads.
type Instance struct {
	Estate    *link.Estate
	Package   *config.Package
	File      *kettle.File
	Calls     []string
	Variables rules.Variables
	// Guards are the asserts that the job has passed on its way here.
	Guards []link.Guard
}

// Outcome is what a transformation's run means to its job.
type Outcome struct {
	// Steps has the origin of each step, in the file's order.
	Steps []*ir.Origin
	// Guards are the asserts that must pass for the job to go on.
	Guards []link.Guard
}

// Origin starts the record of one of the file's steps or entries.
func (i *Instance) Origin(node *kettle.Node) *ir.Origin {
	origin := &ir.Origin{
		Package: i.Package.Name, Pipeline: pipelineName(i.File), Calls: i.Calls,
		Step: node.Name, Type: node.Type, Description: node.Description,
	}
	origin.At.File, origin.At.Line = i.File.Path, node.Element.Line
	return origin
}

// pipelineName prefers the file's name, since a copied file often keeps the name inside it.
func pipelineName(file *kettle.File) string {
	name := file.ID[strings.LastIndexAny(file.ID, "/#")+1:]
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		name = name[:dot]
	}
	return name
}

// Transformation lowers one run of a transformation.
func (l *Lowerer) Transformation(instance *Instance) Outcome {
	t := &transformation{Lowerer: l, Instance: instance, connections: l.connectionsOf(instance), found: map[*link.Table]*ir.Version{}}
	t.connect()
	for _, s := range t.steps {
		t.describe(s)
	}
	t.refuseSharedCounters()
	for _, s := range t.steps {
		t.resolveTables(s)
	}
	for _, s := range t.inFlowOrder() {
		t.lower(s)
	}
	outcome := Outcome{Guards: t.guardWrites()}
	for _, s := range t.steps {
		outcome.Steps = append(outcome.Steps, s.origin)
	}
	return outcome
}

type transformation struct {
	*Lowerer
	*Instance
	connections connections
	steps       []*step
	// found holds each table as the transformation found it.
	found  map[*link.Table]*ir.Version
	writes []*ir.Write
	checks []link.Check
}

// guardWrites puts every assert of the transformation before every write, and returns those that also stop its job.
func (t *transformation) guardWrites() []link.Guard {
	var own, forJob []link.Guard
	for _, check := range t.checks {
		own = append(own, link.Guard{Assert: check.Assert, Binding: check.Explicit})
		if check.Explicit {
			forJob = append(forJob, link.Guard{Assert: check.Assert})
		}
	}
	for _, write := range t.writes {
		t.Estate.Guards[write] = append(append([]link.Guard{}, t.Guards...), own...)
	}
	return forJob
}
