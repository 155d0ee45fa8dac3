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
