package estate

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Describe finds the tables that each entry point reads and writes, from what its steps declare. It builds no rows, so
// it follows both ways from each decision, and does not know the value of a variable that a step sets.
// Where the configuration gives the whole order there is nothing to find, and Lower describes each step as it meets it.
func (t *Translation) Describe() {
	if !slices.ContainsFunc(t.listed, func(s *start) bool { return s != t.listed[0] && !s.isOrderedWith(t.listed[0]) }) {
		return
	}
	scratch := t.emptyEstate()
	for _, s := range t.listed {
		s.root = scratch.Begin(s.pkg.Settings.Name, s.file.Path)
		r := newRunner(s.pkg, newFindings(s.pkg), t.lowerer, scratch)
		r.arguments, r.commandLine = s.arguments, s.commandLine
		r.askRules, r.described.steps = t.lowerer.Describe, lower.Descriptions{}
		r.follow(s.file)
		s.described = described{r.described.steps, r.parameters}
	}
}

// described is what describing an entry point leaves for lowering it: the rules' answers, and the parameters in them.
type described struct {
	steps      lower.Descriptions
	parameters []ir.Segment
}

// takeParameter hands out each parameter once. Only what is lowered may fix it, since Describe also follows ways that
// no run takes.
func (d *described) takeParameter(name, text string) (parameter ir.Segment, found bool) {
	i := slices.IndexFunc(d.parameters, func(opened ir.Segment) bool { return opened.Variable == name && opened.Text == text })
	if i < 0 {
		return parameter, false
	}
	parameter = d.parameters[i]
	d.parameters = slices.Delete(d.parameters, i, i+1)
	parameter.Parameter.Fixed = false
	return parameter, true
}
