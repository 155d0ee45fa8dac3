package sourcedb

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func createTable(name string, elements []string, options string) string {
	return "CREATE TABLE " + name + " (\n    " + strings.Join(elements, ",\n    ") + "\n)" + options + ";\n"
}

// viewInPlaceOf follows the table that gives a view's columns, as in a script of mysqldump.
func viewInPlaceOf(table, view string, dialect ir.Dialect) string {
	cleaned, ok := bodyWithoutSecrets(view, dialect)
	if !ok || view == "" {
		return ""
	}
	return "DROP TABLE " + table + ";\n" + strings.TrimRight(cleaned, ";\n ") + ";\n"
}
