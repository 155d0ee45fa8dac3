package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// An ejected table is planned like any other, so that the models which it shares keep their names, columns and order.
// Then those that only it needs are set aside.

var ejectedDisabled = diag.Define(diag.Code{
	ID: "G931", Title: "an ejected model is disabled", Cause: diag.NeedsInput,
	Doc:     "The table was [ejected](overrides.md), and your model of it has `enabled=false`. Write the model, and enable it.",
	Example: "A table that was ejected while it was a gap.",
})

// addRead notes that something reads a version. The last one of an ejected table is whatever the user's model holds.
func (f *gapFinder) addRead(s *summary, version *ir.Version) {
	table := f.estate.TableOf(version)
	if table.Ejected == "" || version != table.Last {
		s.reads = append(s.reads, version)
	} else if model, _ := f.project.Model(table.Ejected); model.Disabled {
		if f.disabled[table] == nil {
			f.disabled[table] = ejectedDisabled.Gapf("the ejected model %s is disabled", model.Name).Needing(model.Name)
		}
		s.gaps = append(s.gaps, f.disabled[table])
	}
}

func (m *Model) isEjected() bool { return m.Gold != nil && m.Gold.Table.Ejected != "" }

// nameEjectedLoads gives loads the names under which they were handed over.
func (p *planner) nameEjectedLoads() {
	for _, model := range p.loads {
		if model.Kind == Loader && model.isEjected() {
			model.Name = model.Gold.Table.EjectedLoads[slices.Index(model.Gold.Loads, model)]
		}
	}
}

// setAsideEjected drops the models that are the user's now, or that only those would need.
func (p *planner) setAsideEjected() {
	owned, wanted := naming.Taken{}, map[string]bool{}
	for _, own := range slices.Concat(p.project.Models, p.project.Tests) {
		owned.Claim(own.Name)
		for _, ref := range own.Refs {
			wanted[ref.Name] = true
		}
	}
	if !slices.ContainsFunc(p.Models, (*Model).isEjected) {
		return
	}
	kept := p.neededBy((*Model).isEjected, func(model *Model) bool {
		return !owned.Has(model.Name) && (wanted[model.Name] || model.Kind == Test && len(model.guarded) == 0)
	})
	p.Models = slices.DeleteFunc(p.Models, func(model *Model) bool { return !kept[model] })
	// The user's copy of a model no longer follows the Kettle files, so a table that has come to need it gets its own.
	for _, model := range p.Models {
		if model.Kind != Gold && owned.Has(model.Name) {
			model.Name = owned.Claim(model.Name)
		}
	}
}

// neededBy gives the models that are needed by the tables which stay, by their guards, and by any others that are wanted.
func (p *Plan) neededBy(leaves, isWanted func(*Model) bool) map[*Model]bool {
	stays := func(model *Model) bool { return !leaves(model) }
	all := &Model{}
	for _, model := range p.Models {
		if model.Gold != nil || isWanted(model) || slices.ContainsFunc(model.guarded, stays) {
			all.Parents = append(all.Parents, model)
		}
	}
	return reach(all, func(model *Model) []*Model {
		return slices.DeleteFunc(slices.Concat(model.Parents, model.After), leaves)
	})
}

// Handover lists the models that go to the user with some gold models: those and all that no other table needs.
func (p *Plan) Handover(gold []*Model) []*Model {
	kept := p.neededBy(
		func(model *Model) bool { return model.isEjected() || slices.Contains(gold, model.Gold) },
		func(model *Model) bool { return model.Kind == Test && len(model.guarded) == 0 })
	return withGates(slices.DeleteFunc(slices.Clone(p.Models), func(model *Model) bool { return kept[model] }))
}
