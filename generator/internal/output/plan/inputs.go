package plan

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Input is a landed table that the models read or adopt.
type Input struct {
	Place Place
	Table *link.Table
	// Columns are those that are described, and then any others that a model names. Their names are as they land.
	Columns []ir.TableColumn
}

// Inputs lists the landed tables that the models need, in the order in which they are met.
func (p *Plan) Inputs() []*Input {
	var inputs []*Input
	byPlace := map[Place]*Input{}
	at := func(place Place, table *link.Table) *Input {
		if byPlace[place] == nil {
			byPlace[place] = &Input{Place: place, Table: table}
			inputs = append(inputs, byPlace[place])
			for _, column := range table.Last.First().Schema.Columns {
				byPlace[place].add(column)
			}
		}
		return byPlace[place]
	}
	for _, model := range p.Models {
		for _, scan := range scansOf(model) {
			if read := model.Reads[scan.Version]; read.IsLanded {
				input := at(read.Place, p.estate.TableOf(scan.Version))
				for _, column := range scan.Columns {
					if p.Needs(scan, column) {
						input.add(ir.TableColumn{Name: column.Name, Type: column.Type})
					}
				}
			}
		}
		if model.Adopts != (Place{}) {
			input := at(model.Adopts, model.Gold.Table)
			for _, column := range model.TableColumns() {
				if column.Value != nil {
					input.add(ir.TableColumn{Name: column.Name, Type: column.Value.Type})
				}
			}
		}
	}
	for _, gate := range p.Gates() {
		at(gate.Place, gate.Table)
	}
	return inputs
}

func (in *Input) add(column ir.TableColumn) {
	column.Name = naming.Folded(column.Name)
	switch i := slices.IndexFunc(in.Columns, func(c ir.TableColumn) bool { return c.Name == column.Name }); {
	case i < 0:
		in.Columns = append(in.Columns, column)
	case !in.Columns[i].Type.Known() && column.Type.Known():
		in.Columns[i].Type = column.Type
	}
}

// IsAssumed reports whether the type of one of its columns is inferred, and not described.
func (in *Input) IsAssumed(column ir.TableColumn) bool {
	isIt := func(assumed catalog.AssumedColumn) bool { return strings.EqualFold(assumed.Name, column.Name) }
	return in.Table.Assumed != nil && slices.ContainsFunc(in.Table.Assumed.Columns, isIt)
}

// LandedType spells the type with which a column should land, for either engine. It is empty where nothing says.
func LandedType(column ir.TableColumn) string {
	switch {
	case !column.Type.Known() || column.Type.Base == ir.Array:
		return ""
	case column.Form == ir.Instant:
		return "timestamp with time zone"
	}
	return column.Type.String()
}

// TableOf gives what the estate knows of a table.
func (p *Plan) TableOf(table *ir.Table) *link.Table {
	return p.estate.TableOf(&ir.Version{Table: table})
}
