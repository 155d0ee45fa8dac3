package emit

import (
	"path"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/override"
)

// AddUnitTests puts the unit tests of each override beside its model, and under that model's name, so that they are ejected with it.
func AddUnitTests(files map[string][]byte, whole *plan.Plan, overrides override.Set, dbt *project.Project, layers config.Layers) error {
	e := &emitter{project: dbt, layers: layers}
	for _, model := range whole.Models {
		query, inputs := whole.TestedOverride(model)
		if query == nil || !model.Enabled() {
			continue
		}
		tests, err := overrides.UnitTests(query, model.Name, inputs)
		if err != nil {
			return err
		}
		if tests != nil {
			files[path.Join(e.folder(model), model.Name+".yml")] = append([]byte(yamlHeader), tests...)
		}
	}
	return nil
}
