package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
)

var refusedByWarehouse = diag.Define(diag.Code{
	ID: "G900", Title: "refused by the warehouse", Cause: diag.Unsupported,
	Doc: "Trino or DuckDB could not plan the model, or one that it reads or that guards it. The reason is the engine's own. Mend the cause, " +
		"and run [`ekos-gen plan`](plan.md) again.",
	Example: "A column that the DDL has, and the landed table lacks.",
})

// needs lists what a model cannot be built without.
func (m *Model) needs() []*Model {
	needs := slices.Concat(m.Parents, m.After)
	for _, read := range m.Reads {
		if read.Stored != nil {
			needs = append(needs, read.Stored)
		}
	}
	if m.Gold != nil {
		needs = append(needs, m.Gold)
	}
	return append(needs, m.Loads...)
}

// Refuse disables the models for which it has a refusal, and all that they feed or guard. It cuts nothing anew, so the
// other models keep their names and their SQL. As with any gap, what only fed the disabled tables is not generated.
func (p *Plan) Refuse(messages map[*Model]string, dbt *project.Project) {
	neededBy := map[*Model][]*Model{}
	for _, model := range p.Models {
		neededBy[model] = append(neededBy[model], model.guarded...)
		for _, need := range model.needs() {
			neededBy[need] = append(neededBy[need], model)
		}
	}
	for _, load := range p.loads {
		for _, later := range p.loads[load.turn:] {
			if later.Load.Root == load.Load.Root && slices.Contains(load.Load.Consults, later.Gold.Table) {
				neededBy[load] = append(neededBy[load], later)
			}
		}
	}
	wanted := map[string]bool{}
	for _, own := range slices.Concat(dbt.Models, dbt.Tests) {
		for _, ref := range own.Refs {
			wanted[ref.Name] = true
		}
	}
	fed := p.inUse(wanted)
	for _, model := range p.Models {
		if message, refused := messages[model]; refused {
			gap := model.Origin.Locate(refusedByWarehouse.Gapf("%s", message))
			for dependant := range reach(model, func(m *Model) []*Model { return neededBy[m] }) {
				dependant.Gaps = append(dependant.Gaps, gap)
			}
		}
	}
	stillFed := p.inUse(wanted)
	p.Models = slices.DeleteFunc(p.Models, func(model *Model) bool {
		_, refused := messages[model]
		return fed[model] && !stillFed[model] && model.Kind != Gold && !refused && !wanted[model.Name]
	})
	for _, load := range p.loads {
		var follows []*Model
		for _, earlier := range load.Follows {
			if earlier.Load != nil && !earlier.Enabled() {
				follows = including(follows, earlier.Follows...)
			} else if earlier.Load != nil || stillFed[earlier] {
				follows = including(follows, earlier)
			}
		}
		load.Follows = follows
	}
	p.schedule()
}

// inUse is the enabled gold models, tests and models that hand-written ones ref, and all that they need.
func (p *Plan) inUse(wanted map[string]bool) map[*Model]bool {
	all := &Model{}
	for _, model := range p.Models {
		if model.Enabled() && (model.Kind == Gold || model.Kind == Snapshot || model.Kind == Test || wanted[model.Name]) {
			all.Parents = append(all.Parents, model)
		}
	}
	return reach(all, (*Model).needs)
}
