package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Report is what scan prints. Its JSON is a public format.
type Report struct {
	Version     int          `json:"version"`
	Files       []File       `json:"files"`
	Steps       []Step       `json:"steps"`
	BrokenLinks []BrokenLink `json:"broken_links"`
	Tables      []Table      `json:"tables"`
	Exports     []Table      `json:"exports"`
	Entries     []Entry      `json:"entries"`
	// DDL holds the files that were found for each connection, relative to the package.
	DDL      map[string][]string `json:"ddl"`
	Warnings []string            `json:"warnings,omitempty"`

	found string
}

// Entry is a file that no other calls. Why gives the reason for its place, or for leaving it out.
type Entry struct {
	File string `json:"file"`
	Runs bool   `json:"runs"`
	Why  string `json:"why,omitempty"`
}

// File is a transformation or a job. Name tells the members of a repository export apart.
type File struct {
	File  string      `json:"file"`
	Name  string      `json:"name"`
	Kind  kettle.Kind `json:"kind"`
	Error *string     `json:"error"`
}

// Step is a step or a job entry, with the worst outcome of its runs.
type Step struct {
	File   string      `json:"file"`
	Line   int         `json:"line"`
	Step   string      `json:"step"`
	Type   string      `json:"type"`
	Label  diag.Label  `json:"label"`
	Cause  *diag.Cause `json:"cause"`
	Codes  []string    `json:"codes,omitempty"`
	Reason string      `json:"reason,omitempty"`
	Needs  []string    `json:"needs,omitempty"`
	Runs   bool        `json:"runs"`
}

// BrokenLink is a call of a file that is not there.
type BrokenLink struct {
	File   string `json:"file"`
	Entry  string `json:"entry"`
	Target string `json:"target"`
}

// Table is a table or a file that the estate writes.
type Table struct {
	Table   string     `json:"table"`
	Model   string     `json:"model"`
	Label   diag.Label `json:"label"`
	Reasons []string   `json:"reasons,omitempty"`
	// WaitsFor is "input" where the user can supply all that is missing, and "rule" for any other gap.
	WaitsFor string `json:"waits_for,omitempty"`

	codes []*diag.Code
}

const (
	forInput = "input"
	forRule  = "rule"
)

func tableOf(table compile.Table) Table {
	listed := Table{Table: table.Name.String(), Model: table.Model, Label: table.Label}
	for _, gap := range table.Gaps {
		listed.Reasons, listed.WaitsFor = append(listed.Reasons, gap.String()), cmp.Or(listed.WaitsFor, forInput)
		if gap.Code.Cause != diag.NeedsInput {
			listed.WaitsFor = forRule
		}
		if !slices.Contains(listed.codes, gap.Code) {
			listed.codes = append(listed.codes, gap.Code)
		}
	}
	return listed
}

// Report lists what the survey has found.
func (s *Survey) Report() *Report {
	result, pkg := s.Result, s.Result.Packages[0]
	report := &Report{
		Version: 1, Files: []File{}, Steps: stepsOf(pkg), BrokenLinks: []BrokenLink{}, Tables: []Table{}, Exports: []Table{},
		Entries: []Entry{}, DDL: map[string][]string{}, found: s.Summary(),
	}
	for _, entry := range s.entries {
		report.Entries = append(report.Entries, Entry{entry.name, !entry.isLeftOut, entry.why})
	}
	for _, connection := range result.Connections {
		for _, name := range s.ddl[connection.Schema].names() {
			report.DDL[connection.Name] = append(report.DDL[connection.Name], strings.TrimPrefix(name, pkg.Path+"/"))
		}
	}
	for _, warning := range result.Warnings.Grouped() {
		report.Warnings = append(report.Warnings, warning.Error())
	}
	for _, file := range pkg.Files {
		listed := File{File: file.Path, Name: file.Name, Kind: file.Kind}
		if file.Unreadable != nil {
			listed.Error = new(file.Unreadable.Problem.Error())
		}
		report.Files = append(report.Files, listed)
	}
	for _, broken := range pkg.BrokenLinks {
		report.BrokenLinks = append(report.BrokenLinks, BrokenLink(broken))
	}
	for _, table := range result.Tables {
		if table.Name.Connection == ir.FileConnection {
			report.Exports = append(report.Exports, tableOf(table))
		} else {
			report.Tables = append(report.Tables, tableOf(table))
		}
	}
	return report
}

// severity ranks outcomes by how much work they leave.
func severity(origin *ir.Origin) int {
	if origin.Gap == nil {
		return min(len(origin.Notes), 1)
	}
	return 2 + slices.Index([]diag.Cause{diag.Upstream, diag.NeedsInput, diag.OutOfScope, diag.Unsupported}, origin.Gap.Code.Cause)
}

func stepsOf(pkg compile.Package) []Step {
	type identity struct {
		at   diag.Position
		step string
	}
	runs := map[identity][]*ir.Origin{}
	for _, origin := range pkg.Steps {
		key := identity{origin.At, origin.Step}
		runs[key] = append(runs[key], origin)
	}
	steps := []Step{}
	for _, file := range pkg.Files {
		for _, node := range file.Nodes {
			if origins := runs[identity{diag.Position{File: file.Path, Line: node.Element.Line}, node.Name}]; len(origins) > 0 {
				step := stepOf(slices.MaxFunc(origins, func(a, b *ir.Origin) int { return cmp.Compare(severity(a), severity(b)) }))
				step.Runs = slices.ContainsFunc(origins, func(origin *ir.Origin) bool { return !origin.NeverRuns })
				steps = append(steps, step)
			}
		}
	}
	return steps
}

func stepOf(origin *ir.Origin) Step {
	step := Step{File: origin.At.File, Line: origin.At.Line, Step: origin.Step, Type: origin.Type, Label: origin.Label()}
	if gap := origin.Gap; gap != nil {
		step.Cause, step.Codes, step.Reason, step.Needs = &gap.Code.Cause, []string{gap.Code.ID}, gap.Reason, gap.Needs
		return step
	}
	for _, code := range origin.Notes.Codes() {
		step.Codes = append(step.Codes, code.ID)
	}
	return step
}
