package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/meaning"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// fact is a fact of one side. Two are the same if all but their steps are.
type fact struct {
	meaning.Fact
	sink string
	// lines are the settings of a step that is compared by them.
	lines []string
}

// flow is rows that end somewhere.
type flow struct {
	sink, effect string
	step         *ir.Origin
	facts        []meaning.Fact
}

// gathering collects a side's facts.
type gathering struct {
	*comparison
	side    *side
	options meaning.Options
	flows   []flow
	err     error
}

func (c *comparison) factsOf(s *side) ([]fact, error) {
	g := &gathering{comparison: c, side: s, options: c.options}
	g.options.Table, g.options.Column, g.options.Inline = c.table, c.column, s.inline
	for _, table := range s.sinks() {
		g.addWrites(table)
	}
	ends := len(g.flows)
	for _, step := range s.Steps {
		g.addEnds(step)
	}
	slices.SortStableFunc(g.flows[ends:], byMeaning)
	var facts []fact
	uses := map[string]int{}
	for _, f := range g.flows {
		sink := f.sink
		if uses[sink]++; uses[sink] > 1 {
			sink += fmt.Sprintf(" (%d)", uses[sink])
		}
		facts = append(facts, fact{Fact: meaning.Fact{Kind: meaning.Sink, Text: strings.TrimSpace(f.effect + " " + sink), Step: f.step}})
		for _, found := range f.facts {
			facts = append(facts, fact{Fact: found, sink: sink})
		}
	}
	return append(facts, settingsOf(s, isBeyondRows)...), g.err
}

func byMeaning(a, b flow) int {
	return cmp.Or(cmp.Compare(a.sink, b.sink), cmp.Compare(meaning.Signature(a.facts), meaning.Signature(b.facts)))
}

// inline lets a temporary table that is written once mean what a CTE does.
func (s *side) inline(version *ir.Version) *ir.Write {
	if writes := writesOf(version); s.TableOf(version).Temporary && len(writes) == 1 && writes[0].Effect == ir.Replace {
		return writes[0]
	}
	return nil
}

func (g *gathering) add(f flow, rows ir.Relation, outputs []meaning.Output) {
	if rows != nil {
		var err error
		f.facts, err = g.options.Of(rows, outputs)
		g.err = cmp.Or(g.err, err)
	}
	g.flows = append(g.flows, f)
}

func (g *gathering) addWrites(table *pipeline.Table) {
	first, appendsFrom := g.first[table.Last.Table], len(g.flows)
	for _, write := range writesOf(table.Last) {
		var outputs []meaning.Output
		for _, written := range write.Columns {
			stored, _ := first.Last.First().Schema.Column(written.Name)
			if own, _ := table.Last.First().Schema.Column(written.Name); !stored.Type.Known() {
				stored = own
			}
			outputs = append(outputs, meaning.Output{Name: strings.ToLower(written.Name), Value: written.Value, Stored: stored.Type})
		}
		f := flow{sink: g.labels[first], step: write.Origin}
		if !g.unnamed[first] {
			f.effect = effectOf(write)
		}
		g.add(f, write.Rows, outputs)
		// Rows may be added in any order.
		if write.Effect != ir.Append {
			appendsFrom = len(g.flows)
		}
		slices.SortStableFunc(g.flows[appendsFrom:], byMeaning)
	}
}

func effectOf(write *ir.Write) string {
	var key []string
	for _, part := range write.Key {
		key = append(key, strings.ToLower(part.Name))
	}
	if slices.Sort(key); len(key) > 0 {
		return fmt.Sprintf("%s by (%s)", write.Effect, strings.Join(key, ", "))
	}
	return cmp.Or(string(write.Effect), "write")
}

// addEnds adds the rows that end in a step other than by being written to a table.
func (g *gathering) addEnds(step *pipeline.Step) {
	add := func(sink string, stream ir.Stream) {
		var outputs []meaning.Output
		for _, field := range stream.Fields {
			outputs = append(outputs, meaning.Output{Name: strings.ToLower(field.Name), Value: field.Column})
		}
		g.add(flow{sink: sink, step: step.Origin}, stream.Rows, outputs)
	}
	for _, arrival := range step.From {
		if step.Origin.Gap != nil && arrival.Step.Gap == nil && arrival.Rows != nil {
			add("the input of "+step.Origin.Type, *arrival.Rows)
		}
	}
	result := step.Result
	for _, assignment := range result.Assignments {
		add("the variable "+assignment.Name, ir.Stream{Rows: ir.OneRow()}.Add("value", ir.Value{Expr: assignment.Value.Expr()}))
	}
	switch {
	case step.Guards:
		for _, assert := range result.Asserts {
			add("abort", ir.Stream{Rows: assert.Rows})
		}
	case result.ResultRows != nil:
		add(resultName, *result.ResultRows)
	case step.To == 0 && len(result.Outputs) == 1 && len(result.Assignments) == 0 && len(g.side.sinks()) == 0:
		add(resultName, result.Outputs[0].Stream)
	}
}
