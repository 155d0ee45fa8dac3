// Package report says how far a project's translation can be trusted: as text, Markdown, JSON and a page.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
)

// Report is a public format, as JSON. Tables, files and steps refer to each other by their ids.
type Report struct {
	Version   int         `json:"version"`
	Project   string      `json:"project"`
	Packages  []string    `json:"packages"`
	Summary   Summary     `json:"summary"`
	Tables    []*Table    `json:"tables"`
	Reasons   []Reason    `json:"reasons"`
	Blockers  []*Blocker  `json:"blockers"`
	Rewrites  []*Rewrite  `json:"rewrites"`
	Questions []*Question `json:"questions"`
	Checklist []Job       `json:"checklist"`
	Files     []*File     `json:"files"`
	Warnings  []string    `json:"warnings"`

	result   *compile.Result
	pipeline *pipeline.Pipeline
	steps    map[string]*Step
	listed   map[[2]string]int
}

// Summary counts target tables and exported files, and the steps that run by their labels.
type Summary struct {
	compile.Tally
	// Tables and Built count every gold model, as the report's list of tables does.
	Tables   int                `json:"tables"`
	Built    int                `json:"built"`
	Verified int                `json:"verified"`
	Steps    map[diag.Label]int `json:"steps"`
	NeverRun int                `json:"never_run"`
}

// Table is a table that the estate writes, or with Export a file.
type Table struct {
	ID       string     `json:"id"`
	Name     string     `json:"name"`
	Package  string     `json:"package"`
	Model    string     `json:"model"`
	Label    diag.Label `json:"label"`
	Verified bool       `json:"verified"`
	Export   bool       `json:"export"`
	// Reasons say why its model is disabled, by their places in the report's list. One may disable hundreds of tables.
	Reasons []int `json:"reasons,omitempty"`
	// Reads are the tables that its writers' rows come from.
	Reads     []string `json:"reads"`
	WrittenBy []string `json:"written_by"`

	gaps []*diag.Gap
}

// Reason is a gap. Step is empty for one that is in no step.
type Reason struct {
	Text  string     `json:"text"`
	Code  string     `json:"code"`
	Cause diag.Cause `json:"cause"`
	Needs []string   `json:"needs,omitempty"`
	Step  string     `json:"step,omitempty"`
}

// Of reports on a compilation: on one package, or with "" on all.
func Of(project string, result *compile.Result, only string) (*Report, error) {
	r := &Report{
		Version: 1, Project: project, Tables: []*Table{}, Files: []*File{}, Warnings: []string{}, Reasons: []Reason{}, listed: map[[2]string]int{},
		Summary: Summary{Steps: map[diag.Label]int{}}, result: result, pipeline: pipeline.Of(result), steps: map[string]*Step{},
	}
	var names []string
	for _, pkg := range result.Packages {
		if names = append(names, pkg.Name); only == "" || strings.EqualFold(only, pkg.Name) {
			r.Packages = append(r.Packages, pkg.Name)
		}
	}
	if only != "" && len(r.Packages) == 0 {
		return nil, fmt.Errorf("no package is called %q; the configured ones are: %s", only, strings.Join(names, ", "))
	}
	for _, file := range r.pipeline.Files {
		if slices.Contains(r.Packages, file.Package) {
			r.addFile(file)
		}
	}
	for _, table := range r.pipeline.Tables {
		if table.Built != nil && slices.Contains(r.Packages, table.Built.Package) {
			r.addTable(table)
		}
	}
	slices.SortStableFunc(r.Tables, func(a, b *Table) int { return cmp.Compare(a.ID, b.ID) })
	for _, warning := range result.Warnings {
		r.Warnings = append(r.Warnings, warning.Error())
	}
	r.Blockers, r.Rewrites, r.Questions, r.Checklist = r.blockers(), r.rewrites(), r.questions(), r.checklist()
	return r, nil
}

func (r *Report) addTable(of *pipeline.Table) {
	built := of.Built
	table := &Table{ID: of.ID, Name: of.Name.String(), Package: built.Package, Model: built.Model, Label: built.Label, Export: built.IsExport()}
	_, table.Verified = r.result.Verified[built.Model]
	for _, gap := range built.Gaps {
		reason := r.reason(gap)
		key := [2]string{reason.Step, reason.Text}
		if _, isListed := r.listed[key]; !isListed {
			r.listed[key], r.Reasons = len(r.Reasons), append(r.Reasons, reason)
		}
		if !slices.Contains(table.Reasons, r.listed[key]) {
			table.Reasons, table.gaps = append(table.Reasons, r.listed[key]), append(table.gaps, gap)
		}
	}
	table.WrittenBy, table.Reads = r.lineage(of)
	r.Tables = append(r.Tables, table)
	r.Summary.Add(*built)
	r.Summary.Tables, r.Summary.Built = len(r.Tables), r.Summary.Stored.Built+r.Summary.Exported.Built
	if table.Verified && !table.Export {
		r.Summary.Verified++
	}
}

// written lists the exported files, or the tables of databases.
func (r *Report) written(exports bool) []*Table {
	return slices.DeleteFunc(slices.Clone(r.Tables), func(table *Table) bool { return table.Export != exports })
}

func (r *Report) reason(gap *diag.Gap) Reason {
	reason := Reason{Text: gap.Reason, Code: gap.Code.ID, Cause: gap.Code.Cause, Needs: gap.Needs}
	if step := r.pipeline.StepAt(gap); step != nil {
		reason.Step = step.ID
	}
	return reason
}

func (r *Report) lineage(table *pipeline.Table) (writers, reads []string) {
	var queue []*pipeline.Step
	for version := table.Last; version.Write != nil; version = version.Previous {
		if step := r.pipeline.StepOf(version.Write.Origin); step != nil {
			queue, writers = append(queue, step), append(writers, step.ID)
		}
	}
	for seen := map[*pipeline.Step]bool{}; len(queue) > 0; queue = queue[1:] {
		if step := queue[0]; !seen[step] {
			seen[step], queue = true, append(queue, r.pipeline.Feeders(step)...)
			for _, version := range step.Reads {
				reads = append(reads, r.pipeline.TableOf(version).ID)
			}
		}
	}
	return setOf(writers), setOf(reads)
}

// setOf sorts texts and drops repeats and empty ones. It is never nil, so that JSON has a list.
func setOf(texts []string) []string {
	return slices.DeleteFunc(append([]string{}, slices.Compact(slices.Sorted(slices.Values(texts)))...), func(text string) bool { return text == "" })
}

// nameOf is an id without its kind.
func nameOf(id string) string {
	_, name, _ := strings.Cut(id, ":")
	return name
}
