package mcpserver

import (
	"context"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/diff"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/report"
)

type statusRequest struct {
	ID    string `json:"id,omitempty" jsonschema:"a table, file or step; the default is the whole project"`
	Limit int    `json:"limit,omitempty" jsonschema:"the most items in each list; the default is 30"`
}

// statusResult is the part of the report that bears on the subject. Truncated is set where a list was cut to the limit.
type statusResult struct {
	Summary   report.Summary    `json:"summary"`
	Tables    []tableStatus     `json:"tables,omitempty"`
	Blockers  []report.Blocker  `json:"blockers,omitempty"`
	Steps     []*report.Step    `json:"steps,omitempty"`
	Codes     map[string]string `json:"codes,omitempty" jsonschema:"what each code in the result means"`
	Truncated bool              `json:"truncated"`
}

type tableStatus struct {
	ID       string          `json:"id"`
	Model    string          `json:"model"`
	Label    diag.Label      `json:"label"`
	Verified bool            `json:"verified"`
	Export   bool            `json:"export,omitempty" jsonschema:"set for a file that Kettle writes"`
	Reasons  []report.Reason `json:"reasons,omitempty"`
}

func status(_ context.Context, w diff.Workspace, in statusRequest) (statusResult, error) {
	result, err := compile.Run(w.Input)
	if err != nil {
		return statusResult{}, err
	}
	whole, err := report.Of(w.Project.Name, result, "")
	subject := &pipeline.Subject{}
	if err == nil && in.ID != "" {
		subject, err = pipeline.Of(result).Find(in.ID)
	}
	if err != nil {
		return statusResult{}, err
	}
	out := statusResult{Summary: whole.Summary}
	for _, table := range whole.Tables {
		listed := tableStatus{ID: table.ID, Model: table.Model, Label: table.Label, Verified: table.Verified, Export: table.Export}
		if table.ID == subject.ID {
			for _, at := range cut(&out, table.Reasons, in.Limit) {
				listed.Reasons = append(listed.Reasons, whole.Reasons[at])
			}
		}
		if table.ID == subject.ID || in.ID == "" {
			out.Tables = append(out.Tables, listed)
		}
	}
	for _, file := range whole.Files {
		out.Steps = append(out.Steps, slices.DeleteFunc(slices.Clone(file.Steps), func(step *report.Step) bool { return file.ID != subject.ID && step.ID != subject.ID })...)
	}
	if in.ID == "" {
		for _, blocker := range cut(&out, whole.Blockers, in.Limit) {
			blocker.Tables, blocker.Steps = cut(&out, blocker.Tables, in.Limit), cut(&out, blocker.Steps, in.Limit)
			blocker.Exports = cut(&out, blocker.Exports, in.Limit)
			out.Blockers = append(out.Blockers, *blocker)
		}
	}
	out.Tables, out.Steps = cut(&out, out.Tables, in.Limit), cut(&out, out.Steps, in.Limit)
	out.explainCodes()
	return out, nil
}

func cut[T any](out *statusResult, items []T, limit int) []T {
	kept := first(items, limit)
	out.Truncated = out.Truncated || len(kept) < len(items)
	return kept
}

func (s *statusResult) explainCodes() {
	used := map[string]bool{}
	for _, blocker := range s.Blockers {
		used[blocker.Code] = true
	}
	for _, table := range s.Tables {
		for _, reason := range table.Reasons {
			used[reason.Code] = true
		}
	}
	for _, step := range s.Steps {
		for _, note := range step.Notes {
			used[note.Code] = true
		}
		if step.Gap != nil {
			used[step.Gap.Code] = true
		}
	}
	s.Codes = map[string]string{}
	for _, code := range diag.Codes() {
		if used[code.ID] {
			s.Codes[code.ID] = code.Title + ": " + code.Doc
		}
	}
}
