package sourcedb

import (
	"strings"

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

func literal(text string, dialect ir.Dialect) string {
	if dialect == ir.MySQL {
		text = strings.ReplaceAll(text, `\`, `\\`)
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
