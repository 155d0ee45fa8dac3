package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/diff"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/identity"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
)

const defaultLimit = 30

var kinds = []string{"table", "file", "step", "sql", "match"}

type searchRequest struct {
	Query string `json:"query,omitempty" jsonschema:"words that must all occur; with none, everything matches"`
	Kind  string `json:"kind,omitempty" jsonschema:"table, file, step, sql or match; the default is all"`
	Limit int    `json:"limit,omitempty" jsonschema:"the most results; the default is 30"`
}

type searchResult struct {
	Total   int   `json:"total"`
	Results []hit `json:"results"`
}

type hit struct {
	ID      string `json:"id"`
	Summary string `json:"summary"`
	// text is searched too, after the id and the summary.
	text string
}

func search(_ context.Context, w diff.Workspace, in searchRequest) (searchResult, error) {
	if in.Kind != "" && !slices.Contains(kinds, in.Kind) {
		return searchResult{}, fmt.Errorf("the kind %q is none of %s", in.Kind, strings.Join(kinds, ", "))
	}
	result, err := compile.Run(w.Input)
	if err != nil {
		return searchResult{}, err
	}
	var all []hit
	for _, subject := range pipeline.Of(result).Subjects() {
		all = append(all, hitOf(subject))
	}
	for _, model := range w.Project.Models {
		if diff.IsSQL(model.Path) {
			all = append(all, hit{ID: "sql:" + model.Path, Summary: "hand-written model " + model.Name})
		}
	}
	for _, match := range identity.List(w.Lock) {
		all = append(all, hit{ID: match.ID, Summary: strings.Join(strings.Fields(strings.TrimPrefix(match.String(), match.ID)), " ")})
	}
	holds := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(strings.Fields(strings.ToLower(in.Query)), func(word string) bool { return !strings.Contains(text, word) })
	}
	named, others := []hit{}, []hit{}
	for _, candidate := range all {
		switch own := candidate.ID + " " + candidate.Summary; {
		case !strings.HasPrefix(candidate.ID, in.Kind):
		case holds(own):
			named = append(named, candidate)
		case holds(own + " " + candidate.text):
			others = append(others, candidate)
		}
	}
	named = append(named, others...)
	return searchResult{len(named), first(named, in.Limit)}, nil
}

func first[T any](items []T, limit int) []T {
	return items[:min(len(items), cmp.Or(max(limit, 0), defaultLimit))]
}

func hitOf(subject *pipeline.Subject) hit {
	found := hit{ID: subject.ID}
	switch table := subject.Table; {
	case table != nil && table.Built != nil:
		found.Summary = fmt.Sprintf("target table, model %s, %s", table.Built.Model, table.Built.Label)
	case table != nil:
		found.Summary = "source table"
	case subject.File != nil:
		found.Summary, found.text = fmt.Sprintf("%s at %s", subject.File.Kettle.Kind, subject.File.Path), subject.File.Kettle.Description
	default:
		worst := pipeline.Worst(subject.Steps)
		found.Summary, found.text = fmt.Sprintf("%s, %s", worst.Origin.Type, worst.Origin.Label()), worst.Node.Outline()
	}
	return found
}
