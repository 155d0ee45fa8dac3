package queries

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// withoutTextLengths is for the rows of a query on MySQL, where Kettle does not ask how long a String may be.
func withoutTextLengths(rows ir.Stream) ir.Stream {
	rows.Fields = slices.Clone(rows.Fields)
	for i, field := range rows.Fields {
		if field.Kind == ir.KindString {
			rows.Fields[i].Format.Length = ir.Size{}
		}
	}
	return rows
}
