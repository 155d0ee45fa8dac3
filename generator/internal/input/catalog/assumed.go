package catalog

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// FromEvidence is where the columns of a table come from that has an Assumption.
const FromEvidence = "what the estate shows"

// AnyType accepts every landed type, for a column that need only be there.
const AnyType = "any type"

// Assumption is what is taken to hold of a table that nothing describes. The build checks it against the landed table.
type Assumption struct {
	Columns []AssumedColumn
	// Listed is set where the table has no other columns, and Ordered where it has them in this order.
	Listed, Ordered bool
	// Tentative is set while the types are being inferred. Each then says in Needs whose it is.
	Tentative bool
}

// AssumedColumn is a column that a table is taken to have. Its type is unknown where the models do without one.
type AssumedColumn struct {
	ir.TableColumn
	// Accepts spells, as the macro kettle_assume takes them, the landed types for which the models give the same rows.
	Accepts string
	// ShapesOthers is set where its type counts even for a model that does not read its values.
	ShapesOthers bool
	// MayHaveDefault is set where nothing shows what an insert that leaves the column out would store.
	MayHaveDefault bool
	// DefaultsToNull is set where an insert leaves it out, and is taken to store a null.
	DefaultsToNull bool
}

// Extend adds the assumed columns to what is known of an open schema. A nil assumption adds none.
func (a *Assumption) Extend(known ir.Schema, name ir.TableName) ir.Schema {
	if a == nil || known.Closed {
		return known
	}
	schema := known
	schema.Columns, schema.Listed = slices.Clip(known.Columns), a.Listed
	for _, assumed := range a.Columns {
		if _, isKnown := known.Column(assumed.Name); isKnown {
			continue
		}
		column := assumed.TableColumn
		if a.Tentative || !column.Type.Known() {
			column.Type.Needs = name.Column(column.Name)
		}
		if assumed.MayHaveDefault {
			column.Default = unknownDefault(name, column)
		}
		schema.Columns = append(schema.Columns, column)
	}
	return schema
}
