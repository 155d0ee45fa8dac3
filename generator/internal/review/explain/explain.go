// Package explain walks from a table, a file or a step to its sources, and says in plain English what each step does.
package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/diff"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Explanation is a public format.
type Explanation struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Column  string `json:"column,omitempty"`
	// Model, Label and Reasons are set for a table that the estate writes.
	Model   string     `json:"model,omitempty"`
	Label   diag.Label `json:"label,omitempty"`
	Reasons []string   `json:"reasons,omitempty"`
	// Steps are by file, and then by their distance from the subject.
	Steps []Step `json:"steps"`
	// Sources are the tables, or with a Column the columns, at which the walk ends.
	Sources []string `json:"sources"`
	// Beyond are the ids of the steps at which the limit of hops has stopped it.
	Beyond []string `json:"beyond"`
}

// Step is a step, a job entry or a statement.
type Step struct {
	ID         string     `json:"id"`
	Name       string     `json:"name"`
	Type       string     `json:"type"`
	File       string     `json:"file"`
	Line       int        `json:"line"`
	Hops       int        `json:"hops"`
	Label      diag.Label `json:"label"`
	Understood bool       `json:"understood"`
	// From are the ids of the steps whose rows it uses, and Rewrites the titles and codes behind its label.
	From     []string `json:"from"`
	Rewrites []string `json:"rewrites,omitempty"`
	Claims   []Claim  `json:"claims"`
}

// Request names a subject as pipeline.Find takes it. MaxHops is how many steps to go back from it, and is negative for all.
type Request struct {
	Subject, Column string
	MaxHops         int
}

// In explains a subject of a project, or a file of SQL.
func In(ctx context.Context, w diff.Workspace, request Request) (*Explanation, error) {
	if diff.IsSQL(request.Subject) {
		statements, err := w.ReadSQL(ctx, request.Subject)
		if err != nil {
			return nil, err
		}
		request.Subject = statements.Files[0].ID
		return Of(statements, request)
	}
	result, err := compile.Run(w.Input)
	if err != nil {
		return nil, err
	}
	return Of(pipeline.Of(result), request)
}

// Of explains a subject of a pipeline.
func Of(p *pipeline.Pipeline, request Request) (*Explanation, error) {
	subject, err := p.Find(request.Subject)
	if err != nil {
		return nil, err
	}
	w := &walk{Pipeline: p, Explanation: &Explanation{Version: 1, ID: subject.ID, Steps: []Step{}, Sources: []string{}, Beyond: []string{}}}
	var start []*pipeline.Step
	switch {
	case subject.Table != nil:
		if start, err = w.table(subject.Table, request.Column); err != nil {
			return nil, err
		}
	case request.Column != "":
		return nil, fmt.Errorf("a column can be explained only for a table, and %s is none", subject.ID)
	default:
		start = subject.Steps
		if subject.File != nil && subject.File.Kettle != nil {
			start = slices.DeleteFunc(slices.Clone(start), func(step *pipeline.Step) bool { return step.To > 0 })
		}
	}
	w.from(start, request.MaxHops)
	nearest := map[string]int{}
	for i, step := range slices.Backward(w.Explanation.Steps) {
		nearest[step.File] = i
	}
	slices.SortStableFunc(w.Explanation.Steps, func(a, b Step) int { return nearest[a.File] - nearest[b.File] })
	return w.Explanation, nil
}

type walk struct {
	*pipeline.Pipeline
	*Explanation
	// lineage is nil unless one column is followed.
	lineage *ancestry
}

func (w *walk) table(table *pipeline.Table, column string) ([]*pipeline.Step, error) {
	steps := w.writers(table.Last)
	if built := table.Built; built != nil {
		w.Model, w.Label = built.Model, built.Label
		for _, gap := range built.Gaps {
			w.Reasons = append(w.Reasons, gap.String())
		}
	}
	if column == "" {
		return steps, nil
	}
	known, exists := table.Last.Schema.Column(column)
	switch hidden := slices.ContainsFunc(writersOf(table.Last), func(write *ir.Write) bool { return write.Gap != nil }); {
	case !exists && (table.Last.Schema.Closed || !hidden):
		var names []string
		for _, column := range table.Last.Schema.Columns {
			names = append(names, column.Name)
		}
		return nil, fmt.Errorf("%s has no column %q; the known ones are: %s", table.Name, column, strings.Join(names, ", "))
	case hidden:
		w.Column = column
		w.Reasons = append(w.Reasons, "the column cannot be followed through a gap, so every step is shown")
	default:
		w.Column, w.lineage = known.Name, newAncestry()
		w.lineage.stored(table.Last, known.Name)
		w.Sources = append(w.Sources, w.lineage.sources...)
	}
	return steps, nil
}

func (w *walk) writers(version *ir.Version) []*pipeline.Step {
	if name := version.Table.Name.String(); version.Write == nil && w.lineage == nil && !slices.Contains(w.Sources, name) {
		w.Sources = append(w.Sources, name)
	}
	var steps []*pipeline.Step
	for _, write := range writersOf(version) {
		steps = append(steps, w.StepOf(write.Origin))
	}
	return slices.DeleteFunc(steps, func(step *pipeline.Step) bool { return step == nil })
}

func (w *walk) from(level []*pipeline.Step, maxHops int) {
	seen, listed := map[*pipeline.Step]bool{}, map[string]bool{}
	for hops := 0; len(level) > 0; hops++ {
		var next []*pipeline.Step
		for _, step := range level {
			if seen[step] {
				continue
			}
			seen[step] = true
			if maxHops >= 0 && hops > maxHops {
				w.Beyond = appendNew(w.Beyond, step.ID)
				continue
			}
			feeders := w.feeders(step)
			next = append(next, feeders...)
			// Runs of one step that say the same are told once.
			if told := w.tell(step, feeders, hops); !listed[fmt.Sprint(told.ID, told.Claims)] {
				listed[fmt.Sprint(told.ID, told.Claims)] = true
				w.Explanation.Steps = append(w.Explanation.Steps, told)
			}
		}
		level = next
	}
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (w *walk) tell(step *pipeline.Step, feeders []*pipeline.Step, hops int) Step {
	origin := step.Origin
	told := Step{
		ID: step.ID, Name: origin.Step, Type: origin.Type, File: step.File.Path, Line: origin.At.Line, Hops: hops,
		Label: origin.Label(), Understood: origin.Gap == nil, From: []string{},
	}
	var wanted map[*ir.Column]bool
	if w.lineage != nil {
		wanted = w.lineage.columns
	}
	told.Claims = claimsOf(step, wanted)
	for _, feeder := range feeders {
		told.From = appendNew(told.From, feeder.ID)
	}
	for _, code := range origin.Notes.Codes() {
		told.Rewrites = append(told.Rewrites, fmt.Sprintf("%s (%s)", code.Title, code.ID))
	}
	return told
}

// feeders adds to a step's own feeders the writers of its tables, and the last steps of the file that it runs.
func (w *walk) feeders(step *pipeline.Step) []*pipeline.Step {
	steps := w.Feeders(step)
	for _, version := range step.Reads {
		if w.lineage == nil || w.lineage.versions[version] {
			steps = append(steps, w.writers(version)...)
		}
	}
	if step.Calls != nil {
		steps = append(steps, slices.DeleteFunc(slices.Clone(step.Calls.Steps), func(called *pipeline.Step) bool {
			calls := called.Origin.Calls
			return called.To > 0 || len(calls) == 0 || calls[len(calls)-1] != step.Origin.Step
		})...)
	}
	return steps
}
