package ir

import "strings"

// View is the query of a table that is a view, in its database's SQL.
type View struct {
	Query string
	// Columns rename those of the query, and Schema is that of the query's bare names. Either may be empty.
	Columns []string
	Schema  string
	// Materialized is set for one that keeps its rows until it is refreshed.
	Materialized bool
}

// Sequence describes a table that stands for a database's sequence. Its one row holds the number that is given next.
type Sequence struct {
	// Next is that number while the table has no row, and Start the one at which a restart begins. Known is set if they are.
	Next, Start int64
	Known       bool
	Step        int64
	// Limit is the furthest number, where Bounded is set.
	Limit   int64
	Bounded bool
	// Cycles is set where it goes on from Lap, its other limit, after that.
	Cycles bool
	Lap    int64
}

// NextValue is the column of a sequence's table.
const NextValue = "next_value"

// Schema gives the columns of the sequence's table.
func (s Sequence) Schema() *Schema {
	return &Schema{Closed: true, Sequence: &s, Columns: []TableColumn{{Name: NextValue, Type: BigInt.Type(), Declared: "bigint"}}}
}

// ObjectVerb is what a step does to something of a database whose tables only the generator can find.
type ObjectVerb string

// The verbs. Only a sequence that has a table, as one that is drawn from does, is changed by SetsSequence.
const (
	DrawsNumbers     ObjectVerb = "draws"
	SetsSequence     ObjectVerb = "sets"
	SetsAnySequence  ObjectVerb = "sets any"
	EmptiesReferrers ObjectVerb = "cascades"
	DropsSchema      ObjectVerb = "drops"
)

// ObjectUse names a sequence, a table, or with no Name.Name a schema or a whole database.
type ObjectUse struct {
	Verb ObjectVerb
	Name TableName
}

// pathSeparator is in no schema's name.
const pathSeparator = "\x00"

// OnPath is the Schema of a name that is looked for in several, in their order.
func OnPath(schemas []string) string { return strings.Join(schemas, pathSeparator) }

// Path lists the schemas in which the name is looked for. It is nil unless they are several.
func (n TableName) Path() []string {
	if !strings.Contains(n.Schema, pathSeparator) {
		return nil
	}
	return strings.Split(n.Schema, pathSeparator)
}
