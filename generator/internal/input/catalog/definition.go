package catalog

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Define reads what follows a column's name in a CREATE TABLE. Its type is unknown where that cannot be read.
func Define(name, definition string, dialect ir.Dialect) ir.TableColumn {
	var column ir.TableColumn
	tables, problems := sql.ParseDDL("", "create table t (c "+definition+"\n)", dialect)
	if len(problems) == 0 && len(tables) == 1 && len(tables[0].Definition.Columns) == 1 {
		column = tables[0].Definition.Columns[0]
	}
	column.Name = name
	return column
}
