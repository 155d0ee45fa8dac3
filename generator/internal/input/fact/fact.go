// Package fact names what can be true of a landed table's rows, and lets the SQL be plainer while it is.
package fact

// Kind is a kind of fact, spelled as in the lock.
type Kind string

// The kinds. All but the first two are about texts, and say nothing of nulls.
const (
	// Unique says that no two rows agree on all the columns. Two nulls agree.
	Unique  Kind = "unique"
	NotNull Kind = "not_null"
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

// Fact is about the rows of one table. Only a Unique one has several columns.
type Fact struct {
	Kind    Kind
	Columns []string
	Length  int
}
