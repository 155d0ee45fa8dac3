package link

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// LandedSource returns the table that holds a step's rows, with the columns that the step needs. Several steps may share one.
// The error is a gap.
func (e *Estate) LandedSource(settings config.Feed, columns []ir.TableColumn) (*Table, error) {
	table := e.MappedFeed(settings)
	schema := table.Last.Schema
	for _, column := range columns {
		i := slices.IndexFunc(schema.Columns, func(other ir.TableColumn) bool { return other.Name == column.Name })
		if i < 0 {
			schema.Columns = append(schema.Columns, column)
		} else if other := schema.Columns[i].Type; !other.SameStorage(column.Type) {
			return nil, diag.UnknownType.Gapf("it reads %s of %s as %s, and another step as %s: give each a table of its own",
				column.Name, settings.Table, column.Type, other).Needing("feeds")
		}
	}
	return table, nil
}

// MappedFeed returns the table of a feed whose rows are already in the warehouse.
func (e *Estate) MappedFeed(settings config.Feed) *Table {
	key := identity{schema: IntakeSource, name: "table " + strings.ToLower(settings.Table)}
	if known := e.byLanding[key]; known != nil {
		return known
	}
	table := e.fileTable(settings.Step, &ir.Schema{})
	table.Settings = config.Table{Model: settings.Model, Source: settings.Source}
	if settings.Table != "" {
		parts := append([]string{""}, strings.Split(settings.Table, ".")...)
		parts = parts[len(parts)-3:]
		table.Landing, table.Name.Name, e.byLanding[key] = Landing{parts[0], parts[1]}, parts[2], table
	}
	e.Tables = append(e.Tables, table)
	return table
}
