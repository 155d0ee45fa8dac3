package link

import (
	"reflect"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var alteredForGood = diag.Define(diag.Code{
	ID: "G333", Title: "a lasting table is altered", Cause: diag.NeedsInput,
	Doc: "An `ALTER TABLE` leaves a table with other columns than its DDL gives it, and no statement makes the table anew. The second run " +
		"would find it altered already. Describe the table in the connection's `ddl` as the statement leaves it.",
	Example: "`alter table orders add column if not exists note text`, where the DDL has no `note`.",
})

// refuseAltered disables a table that the next run would not find with the columns that this one starts from.
func refuseAltered(table *Table) {
	var altered *ir.Write
	version := table.Last
	for ; version.Write != nil; version = version.Previous {
		switch write := version.Write; {
		case write.Alters:
			altered = write
		case write.Defines != nil, write.Drops:
			return
		}
	}
	isSame := func(a, b ir.TableColumn) bool { return reflect.DeepEqual(a, b) }
	if name := table.Name.String(); altered != nil && !slices.EqualFunc(version.Schema.Columns, table.Last.Schema.Columns, isSame) {
		table.AddGap(altered.Origin.Locate(alteredForGood.Gapf("it leaves %s with other columns than the next run is taken to find", name).Needing(name)))
	}
}
