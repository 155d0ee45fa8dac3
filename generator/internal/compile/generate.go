package compile

import (
	"maps"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/emit"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
)

func planModels(c *compilation) error {
	c.Plan = c.Replan(c.input.Project, plan.Premises{Facts: c.input.Lock.TrueFacts()})
	c.Plan.PackMacros = c.running.Macros
	return nil
}

func printFiles(c *compilation) (err error) {
	c.Files, err = emit.Files(c.Plan, c.Run.Findings, c.input.Project, c.input.Config.Layers)
	if err != nil {
		return err
	}
	return emit.AddUnitTests(c.Files, c.Plan, c.Overrides, c.input.Project, c.input.Config.Layers)
}

// report adds to the result the tables, the record, the packs' versions and the warnings about the user's own files.
func report(c *compilation) error {
	input := c.input
	c.listTables()
	if !input.Survey {
		c.addRecord(input.Project, c.nextRecord)
	}
	if !maps.Equal(c.running.Pins, input.Lock.Packs) {
		c.NewPins = c.running.Pins
	}
	c.warnOfDisabledRefs(input.Project)
	c.warnOfLapsedDrafts(input.Lock.Drafts)
	c.noticeOwned(input.Project, c.Overrides)
	return nil
}

func (r *Result) listTables() {
	for _, model := range r.Plan.Models {
		if model.Kind == plan.Gold && !model.Table.IsSequence() {
			r.Tables = append(r.Tables, Table{
				Name: model.Table.Name, Package: model.Package, Model: model.Name,
				SharesName: model.SharesName, Alias: model.Alias, Label: model.Label(), Gaps: model.Gaps,
			})
		}
	}
}

// warnOfDisabledRefs names the hand-written models that would keep dbt from parsing the project.
func (r *Result) warnOfDisabledRefs(dbt *project.Project) {
	disabled := map[string]*plan.Model{}
	for _, model := range r.Plan.Models {
		if !model.Enabled() {
			disabled[model.Name] = model
		}
	}
	for _, model := range dbt.Models {
		for _, ref := range model.Refs {
			if target := disabled[ref.Name]; target != nil && !model.Disabled {
				r.Warnings = append(r.Warnings, diag.Problemf(ref.At,
					"%s refs %s, which is disabled, so dbt will not parse the project until one of them changes: %s",
					model.Name, ref.Name, target.Gaps[0].String()))
			}
		}
	}
}

// refuseTakenNames fails if hand-written models have a generated one's name. One that also has its path is a hand edit,
// which the writer deals with.
func refuseTakenNames(c *compilation) error {
	generated := map[string]bool{}
	for _, model := range c.Plan.Models {
		generated[model.Name] = true
	}
	var problems diag.Problems
	for _, model := range c.input.Project.Models {
		if generated[model.Name] && !model.Disabled && c.Files[model.Path] == nil {
			problems = append(problems, diag.Problemf(diag.Position{File: model.Path},
				"a generated model is also called %s: rename this one, or give the table a `name` or `written_by: pentaho` in the configuration", model.Name))
		}
	}
	if len(problems) > 0 {
		return problems
	}
	return nil
}
