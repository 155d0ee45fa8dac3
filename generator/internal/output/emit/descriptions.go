package emit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/lineage"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// description gives the paragraphs about a model: its table's comment, where it comes from, and what was noted in Spoon.
func (e *emitter) description(model *plan.Model) []string {
	step := fmt.Sprintf(`the step "%s" of %s`, model.Origin.Step, model.Origin.At.File)
	paragraphs := []string{"From " + step + "."}
	switch {
	case model.Kind == plan.Loader:
		paragraphs = []string{"Applies " + step + " to the table of " + model.Gold.Name + "."}
	case model.Kind == plan.Gold && model.Table.Export != nil:
		paragraphs = []string{"The rows of the file " + model.Table.Name.Name + ", as " + step + " leaves it."}
	case model.Kind == plan.Gold:
		paragraphs = []string{model.Table.Comments.Table, "The table " + model.Table.Name.Name + ", as " + step + " leaves it."}
	}
	return append(paragraphs, e.notes[model]...)
}

// spoonNotes gives what the author wrote about a file to the file's loads, and what is about a step to the models of that step.
func spoonNotes(whole *plan.Plan, packages []*estate.Findings) map[*plan.Model][]string {
	files, nodes := map[*ir.Origin]*kettle.File{}, map[*ir.Origin]*kettle.Node{}
	onCanvas := map[*kettle.File]map[*kettle.Node][]string{}
	for _, findings := range packages {
		for _, trace := range findings.Traces {
			if files[trace.Origin], nodes[trace.Origin] = trace.File, trace.Node; onCanvas[trace.File] == nil {
				onCanvas[trace.File] = trace.File.Notes()
			}
		}
	}
	notes, isTold := map[*plan.Model][]string{}, map[*ir.Origin]bool{}
	add := func(model *plan.Model, heading string, texts ...string) {
		for _, text := range texts {
			if text = strings.TrimSpace(text); text != "" && !slices.Contains(notes[model], heading+text) {
				notes[model] = append(notes[model], heading+text)
			}
		}
	}
	// Several models may hold parts of one step. Its loads tell of it, or else the first of those.
	for _, isLoad := range []bool{true, false} {
		for _, model := range whole.Models {
			if !model.Enabled() || (model.Load != nil) != isLoad || !isLoad && model.Kind != plan.Silver {
				continue
			}
			if file := files[model.Origin]; isLoad && file != nil {
				add(model, "", append([]string{file.Description, file.LongDescription()}, onCanvas[file][nil]...)...)
			}
			for _, step := range model.Steps() {
				if isLoad || !isTold[step] {
					isTold[step] = true
					add(model, step.Step+": ", step.Description)
					add(model, step.Step+": ", onCanvas[files[step]][nodes[step]]...)
				}
			}
		}
	}
	return notes
}

// describeColumns gives each column of a gold model its comment, and says where its values come from.
func (e *emitter) describeColumns(gold *plan.Model, columns []column) {
	flows := e.tracer.Table(gold.Table.Last)
	for i, c := range gold.TableColumns() {
		if c.Value != nil {
			columns[i].Description = prose(gold.Table.Comments.Of(c.Name), e.provenance(flows[strings.ToLower(c.Name)]))
		}
	}
}

func (e *emitter) provenance(flow lineage.Flow) string {
	stepName := func(step *ir.Origin) string { return `"` + step.Step + `"` }
	sources := listed(flow.Sources, "other columns", func(source lineage.Source) string {
		return cmp.Or(e.plan.TableOf(source.Table).Intake, source.Table.Name.String()) + "." + source.Column
	})
	computed, set := listed(flow.Computed, "other steps", stepName), listed(flow.Set, "other steps", stepName)
	switch {
	case computed != "" && sources != "":
		return "Computed in " + computed + " from " + sources + "."
	case computed != "":
		return "Computed in " + computed + "."
	case sources != "" && set != "":
		return "Copied from " + sources + ", or set in " + set + "."
	case sources != "":
		return "Copied from " + sources + "."
	case set != "":
		return "Set in " + set + "."
	}
	return "No step gives it a value."
}

// listed spells a list in a sentence.
func listed[T comparable](few lineage.Few[T], others string, spell func(T) string) string {
	var words []string
	for _, item := range few.Items {
		if word := spell(item); !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	if few.More && len(words) > 0 {
		words = append(words, others)
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}
