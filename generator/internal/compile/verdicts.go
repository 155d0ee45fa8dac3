package compile

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/emit"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
)

// applyVerdicts disables what the warehouse has refused, where the SQL is still the one that it saw.
func applyVerdicts(c *compilation) error {
	input, planned := c.input, c.Plan
	c.Nodes = emit.Nodes(planned, c.Files, input.Project, input.Config.Layers)
	refused := map[*plan.Model]string{}
	for model, node := range c.Nodes {
		if verdict := input.Lock.Plans[model.Name]; verdict.Hash == node.Hash && verdict.Refused != "" {
			refused[model] = cmp.Or(verdict.By, "Trino") + " refuses " + model.Name + ": " + verdict.Refused
		}
	}
	if len(refused) > 0 {
		planned.Refuse(refused, input.Project)
		if err := printFiles(c); err != nil {
			return err
		}
		// The others keep their hashes: only what they wait for has changed.
		maps.DeleteFunc(c.Nodes, func(model *plan.Model, _ emit.Node) bool {
			return !model.Enabled() || !slices.Contains(planned.Models, model)
		})
	}
	c.Verified = map[string]lock.Verification{}
	for _, model := range planned.Models {
		node, enabled := c.Nodes[model]
		if enabled && len(input.Lock.Plans) > 0 && input.Lock.Plans[model.Name].Hash != node.Hash {
			c.Unplanned = append(c.Unplanned, model.Name)
		}
		if verified := input.Lock.Verified[model.Name]; enabled && verified.Hash == node.Hash {
			c.Verified[model.Name] = verified
		}
	}
	return nil
}

// Stubbed is the generated files with an empty, enabled model for each disabled one, so that dbt can parse them whatever
// the hand-written models ref.
func (r *Result) Stubbed() map[string][]byte {
	disabled := map[string]bool{}
	for _, table := range r.Tables {
		disabled[table.Model+".sql"] = len(table.Gaps) > 0
	}
	files := maps.Clone(r.Files)
	for name := range files {
		if disabled[path.Base(name)] {
			files[name] = []byte("select 1 as one\n")
		}
	}
	return files
}
