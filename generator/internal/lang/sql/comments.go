package sql

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
)

// Comments are what a table's DDL says of it in words. Columns holds those of its columns, by their names in lower case.
type Comments struct {
	Table   string
	Columns map[string]string
}

// Of gives the comment of a column, or "".
func (c Comments) Of(column string) string { return c.Columns[strings.ToLower(column)] }

func commentsOf(table *syntax.TableDefinition) Comments {
	comments := Comments{Table: table.Comment, Columns: map[string]string{}}
	for _, column := range table.Columns {
		if column.Comment != "" {
			comments.Columns[strings.ToLower(column.Name)] = column.Comment
		}
	}
	return comments
}
