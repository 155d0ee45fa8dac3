// Package fact names what can be true of a landed table's rows, and lets the SQL be plainer while it is.
package fact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
)

// Kind is a kind of fact, spelled as in the lock.
type Kind string

// The kinds about rows, and about a column of any type.
const (
	// Unique says that no two rows agree on all the columns. Two nulls agree.
	Unique Kind = "unique"
	// NoCollision says that rows which differ in the columns have different hash codes in Java.
	NoCollision Kind = "no_hash_collision"
	NotNull     Kind = "not_null"
)

// The kinds about texts. They say nothing of nulls.
const (
	// NotEmpty says that no text is ''.
	NotEmpty Kind = "not_empty"
	// ASCII says that no character is past U+007F.
	ASCII Kind = "ascii"
	// Trimmed says that no text starts or ends with white space or a control character.
	Trimmed Kind = "trimmed"
	// Fits says that no text has more than Length characters.
	Fits Kind = "fits"
	// Whole says that each text is 1 to 18 digits, perhaps after a minus.
	Whole Kind = "whole_number"
	// Number says that each text is such digits, perhaps followed by a point and 1 to 18 more.
	Number Kind = "number"
)

// The kinds about dates. They say nothing of nulls either.
const (
	// Modern says that no date is before FirstModernYear, so that Java's calendar is SQL's.
	Modern       Kind = "modern"
	WholeSeconds Kind = "whole_seconds"
)

// FirstModernYear is well after the Julian calendar's end.
const FirstModernYear = 1600

// Fact is about the rows of one table. Only the first two kinds have several columns.
type Fact struct {
	Kind    Kind     `yaml:"kind"`
	Columns []string `yaml:"columns"`
	Length  int      `yaml:"length,omitempty"`
}

// MarshalYAML gives a fact one line.
func (f Fact) MarshalYAML() (any, error) {
	type fields Fact
	var node yaml.Node
	err := node.Encode(fields(f))
	node.Style = yaml.FlowStyle
	return &node, err
}

// Compare orders facts by their columns, and then by their kinds.
func Compare(a, b Fact) int {
	return cmp.Or(slices.Compare(a.Columns, b.Columns), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Length, b.Length))
}

// Is reports whether two facts are one.
func (f Fact) Is(other Fact) bool { return Compare(f, other) == 0 }

// ID names a fact of a table in one word, which a shell and a comment can hold. Facts that differ only in Length share it.
func (f Fact) ID(table string) string {
	return TableID(table) + "." + spelled(f.Columns, "+") + ":" + string(f.Kind)
}

// TableID is the start of the IDs of a table's facts, given its key in the lock.
func TableID(table string) string { return spelled(strings.Split(table, "."), ".") }

func spelled(names []string, separator string) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = naming.Identifier(name)
	}
	return strings.Join(words, separator)
}

var sentences = map[Kind]string{
	Unique:       "no two rows have the same %s",
	NoCollision:  "no two different values of %s have the same hash code",
	NotNull:      "%s is never null",
	NotEmpty:     "%s is never an empty text",
	ASCII:        "%s has only ASCII characters",
	Trimmed:      "%s never starts or ends with white space",
	Whole:        "%s is always a plain whole number",
	Number:       "%s is always a plain number",
	WholeSeconds: "%s has no fractions of a second",
}

// String says the fact in words.
func (f Fact) String() string {
	columns := spelled(f.Columns, " and ")
	switch f.Kind {
	case Fits:
		return fmt.Sprintf("%s has at most %d characters", columns, f.Length)
	case Modern:
		return fmt.Sprintf("%s is never before the year %d", columns, FirstModernYear)
	}
	return fmt.Sprintf(cmp.Or(sentences[f.Kind], "%s is of a kind that this ekos-gen does not know"), columns)
}
