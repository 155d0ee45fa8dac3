package sql

import (
	"regexp"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

type (
	// ObjectName is a name in some SQL that may be that of a table, a routine or another object of the database.
	ObjectName = syntax.ObjectName
	// Text is a string literal in some SQL.
	Text = syntax.Text
)

// AnySchema is the schema of a target that a variable gives.
const AnySchema = syntax.AnySchema

var variableSchema = regexp.MustCompile(`["` + "`" + `]?(?:` + variable.String() + `)["` + "`" + `]?\.`)

// ObjectNames lists the names in SQL that need not parse. One whose schema is a variable has none.
func ObjectNames(text string, dialect ir.Dialect) []ObjectName {
	return syntax.ObjectNames(variable.ReplaceAllString(variableSchema.ReplaceAllString(text, ""), syntax.VariableWord), dialect)
}

// RewriteTexts gives SQL without its comments, and with what a function spells in place of each literal.
// ok is false where a string or a comment is not closed.
func RewriteTexts(text string, dialect ir.Dialect, rewrite func(Text) string) (rewritten string, ok bool) {
	return syntax.RewriteTexts(text, dialect, rewrite)
}

// Restate takes the statements that start with some words out of a script, empties some tables in their place, and counts them.
func Restate(text string, dialect ir.Dialect, beginning string, emptied []ObjectName) (restated string, count int) {
	return syntax.Restate(text, dialect, beginning, emptied)
}
