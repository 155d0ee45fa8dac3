package lower

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

var (
	warehouseTypes = diag.Define(diag.Code{
		ID: "K900", Title: "column types are the warehouse's",
		Doc: "No DDL describes the table, so its columns, their order and their types are taken from its copy in the warehouse. " +
			"Kettle sees the source database's. They differ where replication has widened a type, or has lost a length, a key " +
			"or the padding of a `char`. See [column types](types.md).",
		Example: "A `numeric(10, 2)` that has landed as `double`.",
	})
	assumedTypes = diag.Define(diag.Code{
		ID: "K902", Title: "column types are assumed",
		Doc: "Nothing describes the table, so the types that the steps need are inferred from what the estate does with its columns. " +
			"Each model that reads the landed table lists them, and fails with `assumed_type` if one is false. " +
			"See [column types](types.md#assumed-types).",
		Example: "`qty` is taken for a whole number, since a query multiplies it and a step stores it in an `integer`.",
	})
	unknownKeys = diag.Define(diag.Code{
		ID: "K901", Title: "unique keys are not known",
		Doc: "The written table is described by an export that has neither its unique keys nor its counter. " +
			"The model loads a row that the database would refuse as a duplicate of such a key, and numbers an empty table from 1.",
		Example: "A second customer with the same `email`, where that column is `unique`.",
	})
)

// noteTypes labels a step whose tables are described by less than their DDL.
func (s *step) noteTypes() {
	for _, name := range slices.Concat(s.described.Declared.Reads, s.described.Declared.Writes) {
		switch table := s.tables[name]; {
		case table.Assumed != nil:
			s.described.Note(assumedTypes, table.Name.String())
		case table.TypesFrom != "":
			s.described.Note(warehouseTypes, table.Name.String()+", from "+table.TypesFrom)
		case table.Last.Schema.KeysUnknown && s.writes(table):
			s.described.Note(unknownKeys, table.Name.String())
		}
	}
}
