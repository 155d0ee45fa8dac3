// Package meaning brings rows of the IR into a normal form: a set of facts that does not depend on the names or the order
// of the steps, nor on how a value is spelled. Equal sets mean equal rows; rows may also be equal where the sets are not.
package meaning

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Kind sorts facts.
type Kind string

// The kinds of fact.
const (
	Source       Kind = "source"
	Sink         Kind = "sink"
	Filter       Kind = "filter"
	Join         Kind = "join"
	Aggregate    Kind = "aggregate"
	Calculation  Kind = "calculation"
	Untranslated Kind = "untranslated"
)

// Kinds lists the kinds in the order in which they are shown.
var Kinds = []Kind{Source, Sink, Filter, Join, Aggregate, Calculation, Untranslated}

// Fact is one thing that is done to rows.
type Fact struct {
	Kind Kind
	Text string
	// Where names what the fact cannot be moved across: an outer join, a grouping, a window, a limit.
	Where string
	// Says is the fact as a sentence without its stop. It is empty for one that another fact's sentence covers.
	Says string
	Step *ir.Origin
	// Column is the column that a calculation gives, and Copies is set where that is a source's column as it is.
	Column *ir.Column
	Copies bool
	// PassesNulls is set for a condition that a null passes, where Options.IgnoreNullRules keeps that out of the text.
	PassesNulls bool
}

// Options says what is left out of the normal form, and what things are called.
type Options struct {
	// IgnoreNullRules leaves out that Kettle takes empty text for null, and null for a value that is less than any other.
	IgnoreNullRules bool
	// IgnoreStorage leaves out the difference between decimals and doubles, trailing blanks in comparisons, and kinds of white space.
	IgnoreStorage bool
	// Table names a version of a table, and Column, which may be nil, one of its columns.
	Table  func(*ir.Version) string
	Column func(*ir.Version, string) string
	// Inline, if it gives a write, puts its rows in the place of a table. It may be nil.
	Inline func(*ir.Version) *ir.Write
	// Input, if it gives a label, makes a node a source whose columns are its fields. Qualified puts the label before them.
	Input     func(*ir.Named) string
	Qualified bool
}

// Output is a column that comes out of some rows. Stored is the type of the column that it is stored in, if that is known.
type Output struct {
	Name   string
	Value  *ir.Column
	Stored ir.Type
}

// ErrTooLarge is for rows whose branches part and meet so often that they cannot be spelled out.
var ErrTooLarge = errors.New("it has too many paths to follow")

// mostNodes bounds one walk, which visits a node once for each path to it.
const mostNodes = 50000

// Of gives the facts of some rows, each once: sources and conditions in the order in which rows meet them, then the outputs.
func (o Options) Of(relation ir.Relation, outputs []Output) ([]Fact, error) {
	w := o.newWalker(&shared{signatures: map[ir.Relation]string{}})
	w.outputs(relation, outputs)
	if w.visited > mostNodes {
		return nil, ErrTooLarge
	}
	return w.facts(), nil
}

func (w *walker) outputs(relation ir.Relation, outputs []Output) {
	at := position{scope: &scope{}}
	if named, ok := relation.(*ir.Named); ok {
		at.step = named.Origin
	}
	found := w.walk(relation, at)
	// Subqueries number their tables as they are met, which must not depend on the order of the columns.
	for _, output := range slices.SortedStableFunc(slices.Values(outputs), func(a, b Output) int { return cmp.Compare(a.Name, b.Name) }) {
		found.column(output.Value)
	}
	for _, output := range outputs {
		value := unstored(found.column(output.Value), output.Stored)
		if value.text == "null" && output.Stored.Known() {
			continue // A column that is given nothing holds the same.
		}
		fact := Fact{Kind: Calculation, Text: output.Name + " = " + value.text, Column: output.Value, Copies: value.head == "" && value.literal == nil}
		w.note(fact, position{scope: at.scope, step: cmp.Or(value.step, at.step)}, nil)
	}
}

// noted is a fact whose place is settled once the walk has found which windows are used.
type noted struct {
	Fact
	scope     *scope
	condition *term
}

func (w *walker) note(fact Fact, at position, condition *term) {
	fact.Step = at.step
	w.noted = append(w.noted, noted{fact, at.scope, condition})
}

func (w *walker) facts() []Fact {
	var facts []Fact
	seen := map[[3]string]bool{}
	for _, n := range w.noted {
		if n.Kind != Source {
			n.Where = n.scope.outermostFor(n.condition).String()
		}
		if key := [3]string{string(n.Kind), n.Text, n.Where}; !seen[key] {
			seen[key] = true
			facts = append(facts, n.Fact)
		}
	}
	return facts
}

// scope is a part of the rows' way in which filters and inner joins may come in any order.
type scope struct {
	parent *scope
	text   string
	// windows are the functions in use that end it, and keys those of the grouping that does.
	windows, keys map[string]bool
}

// outermostFor moves a condition past each grouping whose keys decide it. The condition may be nil.
func (s *scope) outermostFor(condition *term) *scope {
	for condition != nil && s.parent != nil && (s.text == "" && len(s.windows) == 0 || len(s.keys) > 0 && condition.dependsOnlyOn(s.keys)) {
		s = s.parent
	}
	return s
}

func (s *scope) String() string {
	var parts, windows []string
	for ; s != nil; s = s.parent {
		for name := range s.windows {
			windows = union(windows, []string{name})
		}
		if len(windows) > 0 && (s.text != "" || s.parent == nil) {
			parts, windows = append(parts, "before "+strings.Join(windows, " and ")), nil
		}
		if s.text != "" {
			parts = append(parts, s.text)
		}
	}
	return strings.Join(parts, ", ")
}
