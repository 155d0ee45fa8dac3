package sql

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
)

// ViewsNamed lists the schemas in which a view of some name is defined. It has "" for a definition that names none.
func (d *Definitions) ViewsNamed(name string) (schemas []string) {
	for _, definition := range d.byName[strings.ToLower(name)] {
		if definition.IsView {
			schemas = append(schemas, definition.Schema)
		}
	}
	return schemas
}

// Beneath lists the tables from which one of those views gets its rows, itself or through other views and routines.
func (d *Definitions) Beneath(schema, view string) (tables []ObjectName) {
	followed := map[*syntax.Definition]bool{}
	for waiting := []ObjectName{{Schema: schema, Name: view, IsTable: true}}; len(waiting) > 0; waiting = waiting[1:] {
		name := waiting[0]
		for _, definition := range d.byName[strings.ToLower(name.Name)] {
			inSchema := name.Schema == "" || definition.Schema == "" || strings.EqualFold(name.Schema, definition.Schema)
			if followed[definition] || !inSchema || definition.IsView && !name.IsTable || !definition.IsView && !name.IsCall {
				continue
			}
			followed[definition] = true
			for _, used := range definition.Uses() {
				if waiting = append(waiting, used); used.IsTable {
					tables = append(tables, used, ObjectName{Schema: cmp.Or(used.Schema, definition.Schema), Name: used.Name, IsTable: true})
				}
			}
		}
	}
	return tables
}
