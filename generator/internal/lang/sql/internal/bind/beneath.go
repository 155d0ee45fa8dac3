package bind

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Beneath lists the tables whose rows a plain view shows, through other views too. find gives nil for a name that is no table.
func Beneath(view *ir.Version, dialect ir.Dialect, find func(*syntax.Table) *ir.Version) (tables []*ir.Table) {
	for waiting := []*ir.Version{view}; len(waiting) > 0; waiting = waiting[1:] {
		definition := waiting[0].Schema.View
		if definition == nil || definition.Materialized {
			continue
		}
		for _, name := range syntax.ObjectNames(definition.Query, dialect) {
			found := find(&syntax.Table{Schema: cmp.Or(name.Schema, definition.Schema), Name: name.Name})
			if found != nil && !slices.Contains(tables, found.Table) {
				tables, waiting = append(tables, found.Table), append(waiting, found)
			}
		}
	}
	return tables
}
