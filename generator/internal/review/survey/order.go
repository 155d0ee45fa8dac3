package survey

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const runByScript = "run by "

// order holds which starts must come before which. Of two demands that clash, the earlier one stands.
type order struct {
	starts []*start
	place  map[*start]int
	// before has, for each start, a bit for each of those that come before it. why gives the first reason for any.
	before []big.Int
	why    map[*start]string
	// doubts holds what is only guessed about a start's place.
	doubts map[*start]string
}

// demand puts one start after another, unless the opposite is settled, and reports whether it is after it now.
func (o *order) demand(first, then *start, why func() string) bool {
	a, b := o.place[first], o.place[then]
	if a == b || o.before[a].Bit(b) == 1 {
		return false
	}
	if o.why[then] == "" && why != nil {
		o.why[then] = why()
	}
	if o.before[b].Bit(a) == 1 {
		return true
	}
	for i := range o.before {
		if later := &o.before[i]; i == b || later.Bit(b) == 1 {
			later.SetBit(later.Or(later, &o.before[a]), a, 1)
		}
	}
	return true
}

// inOrder puts entry points in the order of their scripts, else each writer before its readers, else by their names.
func inOrder(starts []*start, linked *link.Estate, handovers []handover) choices {
	o := &order{starts: starts, place: map[*start]int{}, before: make([]big.Int, len(starts)), why: map[*start]string{}, doubts: map[*start]string{}}
	for i, s := range starts {
		o.place[s] = i
		if s.runBy != "" {
			o.why[s] = runByScript + s.runBy
		}
	}
	for _, s := range starts {
		for _, earlier := range s.after {
			if earlier.isKept() {
				o.demand(earlier, s, nil)
			}
		}
	}
	// Where two read each other's tables, their names decide.
	for _, isAgainstNames := range []bool{false, true} {
		for _, table := range linked.Tables {
			o.orderReaders(table, isAgainstNames)
		}
	}
	for _, h := range handovers {
		o.demand(h.writer.start, h.reader.start, func() string { return "it reads a file that " + h.writer.start.file.ID + " writes" })
	}
	for _, table := range linked.Tables {
		o.orderWriters(table)
	}
	return o.list()
}

func (o *order) writersOf(table *link.Table) []*start {
	return slices.DeleteFunc(slices.Clone(o.starts), func(s *start) bool { return !s.root.Writes[table] })
}

func (o *order) orderReaders(table *link.Table, isAgainstNames bool) {
	for _, writer := range o.writersOf(table) {
		for _, reader := range o.starts {
			if !reader.root.Reads[table] || reader.root.Writes[table] || o.place[reader] < o.place[writer] != isAgainstNames {
				continue
			}
			reads := func() string { return fmt.Sprintf("it reads %s, which %s writes", table.Name.Name, writer.file.ID) }
			if !o.demand(writer, reader, reads) && o.doubts[reader] == "" && !slices.Contains(writer.after, reader) {
				o.doubts[reader] = "CHECK the order: " + reads() + " later"
			}
		}
	}
}

// The stages of a table's load.
const (
	empties = iota
	reloads
	adds
	changes
)

func (s *start) stageOf(table *link.Table) int {
	intents := s.intents(table)
	switch isChange := func(effect ir.Effect) bool { return effect == ir.Update || effect == ir.Delete }; {
	case s.onlyDefines() || len(intents) == 1 && intents[0] == ir.Replace && !s.readsRows():
		return empties
	case slices.Contains(intents, ir.Replace):
		return reloads
	case !slices.ContainsFunc(intents, func(effect ir.Effect) bool { return !isChange(effect) }):
		return changes
	}
	return adds
}

// readsRows reports whether a start has any rows to load.
func (s *start) readsRows() bool {
	return len(s.root.Reads) > 0 || slices.ContainsFunc(s.traces, func(trace *lower.Trace) bool { return trace.Script() == "" && trace.To > 0 })
}

// orderWriters has a table emptied, then filled, then changed. Nothing in the files says so.
func (o *order) orderWriters(table *link.Table) {
	writers := o.writersOf(table)
	if len(writers) < 2 || table.Export != nil {
		return
	}
	stages := map[*start]int{}
	for _, s := range writers {
		stages[s] = s.stageOf(table)
	}
	slices.SortStableFunc(writers, func(a, b *start) int { return cmp.Compare(stages[a], stages[b]) })
	for i, then := range writers {
		for _, first := range slices.Backward(writers[:i]) {
			if o.demand(first, then, nil); o.doubts[then] == "" && !slices.Contains(then.after, first) && !slices.Contains(first.after, then) {
				o.doubts[then] = fmt.Sprintf("CHECK the order: %s writes %s too", first.file.ID, table.Name.Name)
			}
		}
	}
}

func (o *order) list() (entries choices) {
	listed := make([]bool, len(o.starts))
	var add func(i int)
	add = func(i int) {
		listed[i] = true
		for j := range o.starts {
			if !listed[j] && o.before[i].Bit(j) == 1 {
				add(j)
			}
		}
		s := o.starts[i]
		why := strings.Trim(o.why[s]+"; "+o.doubts[s], "; ")
		if s.arguments > 0 {
			why += "; set its arguments, or give them to dbt with --vars"
		}
		entries = append(entries, choice{name: s.file.ID, parameters: s.parameters, arguments: s.arguments, why: why})
	}
	for i := range o.starts {
		if !listed[i] {
			add(i)
		}
	}
	return entries
}
