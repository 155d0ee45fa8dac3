package report

import (
	"cmp"
	"slices"
)

// Rewrite is a rule or an assumption, and the steps that rest on it.
type Rewrite struct {
	Code    string   `json:"code"`
	Title   string   `json:"title"`
	Doc     string   `json:"doc"`
	Example string   `json:"example,omitempty"`
	Steps   []string `json:"steps"`
}

func (r *Report) rewrites() []*Rewrite {
	rewrites, byCode := []*Rewrite{}, map[string]*Rewrite{}
	for _, step := range r.running() {
		for _, run := range step.runs {
			for _, code := range run.Origin.Notes.Codes() {
				if run.Origin.NeverRuns {
					break
				}
				if byCode[code.ID] == nil {
					byCode[code.ID] = &Rewrite{Code: code.ID, Title: code.Title, Doc: code.Doc, Example: code.Example}
					rewrites = append(rewrites, byCode[code.ID])
				}
				byCode[code.ID].Steps = append(byCode[code.ID].Steps, step.ID)
			}
		}
	}
	for _, rewrite := range rewrites {
		rewrite.Steps = setOf(rewrite.Steps)
	}
	slices.SortFunc(rewrites, func(a, b *Rewrite) int {
		return cmp.Or(cmp.Compare(len(b.Steps), len(a.Steps)), cmp.Compare(a.Code, b.Code))
	})
	return rewrites
}
