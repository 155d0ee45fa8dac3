package plan

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Assumed is what a model takes for granted of a landed table, and must check before it runs.
type Assumed struct {
	catalog.Assumption
	Place Place
	// Gold is set for an adopted table. Once that model is built, the landed rows are not read.
	Gold *Model
}

// Assumptions lists what a model takes for granted. Of a table whose columns need not all be known, it has those that the model reads.
func (p *Plan) Assumptions(model *Model) []Assumed {
	var tables []*link.Table
	places, read := map[*link.Table]Place{}, map[*link.Table][]*ir.Column{}
	for _, scan := range scansOf(model) {
		if table := p.estate.TableOf(scan.Version); model.Reads[scan.Version].IsLanded && table.Assumed != nil {
			tables, places[table] = including(tables, table), model.Reads[scan.Version].Place
			read[table] = append(read[table], slices.DeleteFunc(slices.Clone(scan.Columns), func(c *ir.Column) bool { return !p.Needs(scan, c) })...)
		}
	}
	if model.Adopts != (Place{}) && model.Gold.Table.Assumed != nil {
		tables, places[model.Gold.Table] = including(tables, model.Gold.Table), model.Adopts
	}
	var all []Assumed
	for _, table := range tables {
		assumed := Assumed{Assumption: *table.Assumed, Place: places[table], Gold: p.golds[table]}
		assumed.Columns = slices.DeleteFunc(slices.Clone(assumed.Columns), func(column catalog.AssumedColumn) bool {
			return !assumed.Listed && !column.ShapesOthers && !slices.ContainsFunc(read[table], func(c *ir.Column) bool { return strings.EqualFold(c.Name, column.Name) })
		})
		if assumed.Listed {
			assumed.Columns = withDescribed(assumed.Columns, table.Last.First().Schema)
		}
		if len(assumed.Columns) > 0 {
			all = append(all, assumed)
		}
	}
	return all
}

// withDescribed lists all columns of a schema, of which dbt's YAML may have given some.
func withDescribed(assumed []catalog.AssumedColumn, schema *ir.Schema) []catalog.AssumedColumn {
	all := make([]catalog.AssumedColumn, len(schema.Columns))
	for i, column := range schema.Columns {
		all[i] = catalog.AssumedColumn{TableColumn: column, Accepts: catalog.AnyType}
		if own := slices.IndexFunc(assumed, func(c catalog.AssumedColumn) bool { return strings.EqualFold(c.Name, column.Name) }); own >= 0 {
			all[i] = assumed[own]
		}
	}
	return all
}

// IsAssumed reports whether a scan's column has an assumed type, which may stand for narrower ones.
func (p *Plan) IsAssumed(scan *ir.Scan, column *ir.Column) bool {
	assumed := p.estate.TableOf(scan.Version).Assumed
	return assumed != nil && slices.ContainsFunc(assumed.Columns, func(c catalog.AssumedColumn) bool { return strings.EqualFold(c.Name, column.Name) })
}
