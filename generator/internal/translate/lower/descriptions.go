package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Descriptions carries the rules' answers from Describe to Lower, so that a rule is not asked the same thing twice.
// A step that several hops lead to has an answer for each of its runs.
type Descriptions map[place][]description

// place is a step or an entry, with the names of the calls that lead to its file.
type place struct {
	node  *kettle.Node
	calls string
}

func (s *step) place() place { return place{s.node, strings.Join(s.Calls, "\x00")} }

// description is what a rule has answered for one run of a step.
type description struct {
	instance *Instance
	// origin holds the rule's notes, and its gap if it has refused the step.
	origin    *ir.Origin
	described *rules.Step
	lowering  rules.Lowering
	// fixed are the parameters whose values the rule has used.
	fixed []*ir.Parameter
}

// describeAndKeep describes a step and keeps the answer. The step goes on with copies, which leaves the answer as it is.
func (t *transformation) describeAndKeep(s *step) {
	parameters := parametersIn(s.Variables)
	for _, parameter := range parameters {
		parameter.Fixed = false
	}
	t.describe(s)
	if isMapping(s.node) || s.executes() || s.node.Type == "Injector" {
		return // It has no rule.
	}
	fixed := slices.DeleteFunc(parameters, func(parameter *ir.Parameter) bool { return !parameter.Fixed })
	place := s.place()
	t.Descriptions[place] = append(t.Descriptions[place], description{s.Instance, s.origin, s.described, s.lowering, fixed})
	s.origin, s.described = new(*s.origin), new(*s.described)
	s.origin.Notes, s.described.Values.Notes = nil, &s.origin.Notes
}

// takeDescription gives a step the answer that was kept for its run, and reports whether there is one. There is none
// where lowering an earlier entry has given a variable its value, since a rule's answer depends on the variables.
func (t *transformation) takeDescription(s *step) bool {
	place := s.place()
	kept := t.Descriptions[place]
	i := slices.IndexFunc(kept, func(d description) bool { return d.instance.looksTheSameAs(s.Instance) })
	if i < 0 {
		return false
	}
	s.origin, s.described, s.lowering = kept[i].origin, kept[i].described, kept[i].lowering
	for _, parameter := range kept[i].fixed {
		parameter.Fixed = true
	}
	t.Descriptions[place] = slices.Delete(kept, i, i+1)
	return true
}

// looksTheSameAs reports whether a rule is told the same in two runs of a file. It compares all that describe reads.
func (i *Instance) looksTheSameAs(other *Instance) bool {
	return slices.Equal(i.Callers, other.Callers) && (i.Runs == nil) == (other.Runs == nil) && slices.Equal(i.InJVM, other.InJVM) &&
		maps.EqualFunc(i.Variables, other.Variables, slices.Equal)
}

func parametersIn(variables rules.Variables) []*ir.Parameter {
	var parameters []*ir.Parameter
	for _, text := range variables {
		for _, segment := range text {
			if segment.Parameter != nil {
				parameters = append(parameters, segment.Parameter)
			}
		}
	}
	return parameters
}
