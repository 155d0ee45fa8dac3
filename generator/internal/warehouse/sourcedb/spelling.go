package sourcedb

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func createTable(name string, elements []string, options string) string {
	return "CREATE TABLE " + name + " (\n    " + strings.Join(elements, ",\n    ") + "\n)" + options + ";\n"
}

// viewInPlaceOf follows the table that gives a view's columns, as in a script of mysqldump.
func viewInPlaceOf(o object, table, view string, dialect ir.Dialect) string {
	cleaned, ok := bodyWithoutSecrets(o, view, dialect)
	if !ok || view == "" {
		return ""
	}
	return "DROP TABLE " + table + ";\n" + strings.TrimRight(cleaned, ";\n ") + ";\n"
}

// commentOn spells the comment of a column, or with none that of the table, without its secrets. The names are quoted.
func commentOn(table, column, comment string, dialect ir.Dialect) string {
	subject := "TABLE " + table
	if column != "" {
		subject = "COLUMN " + table + "." + column
	}
	if comment = kettle.RedactComment(strings.Trim(column, "`\""), comment); comment == "" {
		return ""
	}
	return "COMMENT ON " + subject + " IS " + literal(comment, dialect) + ";\n"
}

func literal(text string, dialect ir.Dialect) string {
	if dialect == ir.MySQL {
		text = strings.ReplaceAll(text, `\`, `\\`)
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
