// Package diff compares two pipelines by what they do to rows.
package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/meaning"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/infer"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Diff is a public format.
type Diff struct {
	Version int      `json:"version"`
	Old     Subject  `json:"old"`
	New     Subject  `json:"new"`
	Changes []Change `json:"changes"`
	// Notes say what was assumed, and what was not compared.
	Notes []string `json:"notes"`
}

// Subject is a pipeline. Language is "kettle" or a dialect of SQL.
type Subject struct {
	Name     string `json:"name"`
	Language string `json:"language"`
}

// Change is a fact that only one side has. Change is "added" or "removed".
type Change struct {
	Change string       `json:"change"`
	Kind   meaning.Kind `json:"kind"`
	Text   string       `json:"text"`
	// Where names what the fact stands behind, and Sink what it is for, if there are several.
	Where string `json:"where,omitempty"`
	Sink  string `json:"sink,omitempty"`
	// Details are the settings of an untranslated step that its counterpart does not have.
	Details []string `json:"details,omitempty"`
	File    string   `json:"file"`
	Line    int      `json:"line"`
	Step    string   `json:"step"`
}

// Side asks for a pipeline by its path or id, with or without a Git revision and a colon before it. Dialect is for SQL, and may be empty.
type Side struct {
	Pipeline string
	Dialect  ir.Dialect
}

type comparison struct {
	Workspace
	old, new  *side
	inventory []*pipeline.Table
	assumed   infer.Assumptions
	names
	options meaning.Options
	notes   []string
}

// Compare says how the new pipeline differs from the old.
func (w Workspace) Compare(ctx context.Context, before, after Side) (*Diff, error) {
	c := &comparison{Workspace: w, old: &side{}, new: &side{}, notes: []string{}}
	defer c.old.close()
	defer c.new.close()
	for _, request := range []Side{before, after} {
		if request.Dialect != "" && !slices.Contains(pipeline.Dialects, request.Dialect) {
			return nil, fmt.Errorf("the dialect %q is none of %v", request.Dialect, pipeline.Dialects)
		}
	}
	if err := errors.Join(w.open(ctx, c.old, before), w.open(ctx, c.new, after)); err != nil {
		return nil, err
	}
	if c.old.sql != nil || c.new.sql != nil {
		var err error
		if _, c.inventory, err = pipeline.Inventory(w.Input); err != nil {
			return nil, err
		}
	}
	if err := c.lowerWithInference(); err != nil {
		return nil, err
	}
	result := &Diff{Version: 1, Old: c.old.subject(), New: c.new.subject()}
	c.options.IgnoreStorage = result.Old.Language != result.New.Language
	c.options.IgnoreNullRules = (c.old.sql == nil) != (c.new.sql == nil)
	c.nameTables()
	result.Changes = c.changes()
	c.noteLimits()
	result.Notes = c.notes
	return result, nil
}

func (s *side) subject() Subject {
	if s.sql != nil {
		return Subject{s.name, string(s.sql.Dialect)}
	}
	return Subject{s.name, "kettle"}
}

func (c *comparison) sides() []*side { return []*side{c.old, c.new} }

func (c *comparison) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(c.notes, text) {
		c.notes = append(c.notes, text)
	}
}

func (f fact) key() string {
	return strings.Join(append([]string{string(f.Kind), f.sink, f.Text, f.Where}, f.lines...), "\x00")
}

func (c *comparison) changes() []Change {
	before, oldErr := c.factsOf(c.old)
	after, newErr := c.factsOf(c.new)
	if err := cmp.Or(oldErr, newErr); err != nil {
		c.note("Every step is compared by its settings, because a pipeline cannot be spelled out: %s.", err)
		every := func(*pipeline.Step) bool { return true }
		before, after = settingsOf(c.old, every), settingsOf(c.new, every)
	}
	sinks := pairSinks(before, after)
	removed, added := c.missing(before, after, c.old, c.new), c.missing(after, before, c.new, c.old)
	changes := []Change{}
	list := func(verb string, s *side, facts, others []fact) {
		for _, f := range facts {
			change := Change{Change: verb, Kind: f.Kind, Text: f.Text, Where: f.Where, Details: f.detailsBeside(others)}
			if step := s.StepOf(f.Step); step != nil {
				change.File, change.Line, change.Step = step.File.Path, f.Step.At.Line, f.Step.Step
			}
			if sinks > 1 {
				change.Sink = f.sink
			}
			changes = append(changes, change)
		}
	}
	list("removed", c.old, removed, added)
	list("added", c.new, added, removed)
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(slices.Index(meaning.Kinds, a.Kind)-slices.Index(meaning.Kinds, b.Kind), cmp.Compare(a.Sink, b.Sink))
	})
	return changes
}

// pairSinks lets a sink that has taken the place of another be compared with it. It returns how many there are then.
func pairSinks(before, after []fact) int {
	sinksOf := func(facts, others []fact) (all, own []string) {
		for _, f := range facts {
			if f.sink != "" && !slices.Contains(all, f.sink) {
				if all = append(all, f.sink); !slices.ContainsFunc(others, func(other fact) bool { return other.sink == f.sink }) {
					own = append(own, f.sink)
				}
			}
		}
		return all, own
	}
	all, gone := sinksOf(before, after)
	_, fresh := sinksOf(after, before)
	if len(gone) != 1 || len(fresh) != 1 {
		return len(all) + len(fresh)
	}
	for i := range before {
		if before[i].sink == gone[0] {
			before[i].sink = fresh[0]
		}
	}
	return len(all)
}

// missing lists the facts that the others lack, and notes those that only treat nulls otherwise.
func (c *comparison) missing(facts, others []fact, own, other *side) []fact {
	byKey := map[string]fact{}
	for _, f := range others {
		byKey[f.key()] = f
	}
	var missing []fact
	for _, f := range facts {
		if twin, shared := byKey[f.key()]; !shared {
			missing = append(missing, f)
		} else if f.PassesNulls && !twin.PassesNulls {
			c.note("Nulls can pass the %s `%s` in %s, and not in %s.", f.Kind, f.Text, own.name, other.name)
		}
	}
	return missing
}

// detailsBeside gives the lines that the most alike step of the other side does not have.
func (f fact) detailsBeside(others []fact) []string {
	details := f.lines
	for _, other := range others {
		own := slices.DeleteFunc(slices.Clone(f.lines), func(line string) bool { return slices.Contains(other.lines, line) })
		if other.Text == f.Text && len(own) < len(details) {
			details = own
		}
	}
	return details
}

func (c *comparison) noteLimits() {
	c.noteAssumptions()
	for _, s := range c.sides() {
		for _, step := range s.Steps {
			if gap := step.Origin.Gap; gap != nil && len(gap.Behind) == 0 {
				c.note("%s:%d is compared as text, with all that it feeds: %s.", step.File.Path, step.Origin.At.Line, gap.Reason)
			}
		}
	}
	if c.options.IgnoreNullRules {
		c.note("Kettle takes empty text for null and may compute in doubles, which is not compared.")
	} else if c.options.IgnoreStorage {
		c.note("The dialects may differ in decimals and trailing blanks, which is not compared.")
	}
}
