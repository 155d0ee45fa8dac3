package built

import (
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mostListed bounds the rows that are read one by one.
const mostListed = 50

// OfEachListed reads a text for each of some rows that a file spells out, so that a row can name a table. The statements
// are in the order of the rows. There are none for any other rows, or if a row spells no single statement.
func (s Source) OfEachListed(rows ir.Stream, text ir.Expr) (statements []Statement) {
	known, _ := rows.KnownRows()
	first := rows.Rows
	for len(known) > 1 && len(ir.Inputs(first)) > 0 {
		if _, renames := first.(*ir.Alias); renames {
			return nil
		}
		first = ir.Inputs(first)[0]
	}
	list, isListed := first.(*ir.Values)
	if !isListed || len(known) < 2 || len(known) > mostListed {
		return nil
	}
	for n, cells := range list.Rows {
		r := s.reader()
		for i, column := range list.Columns {
			r.definitions[column] = cells[i]
		}
		own, err := r.statements(text)
		if err != nil || len(own) != 1 || !ir.IsBool(own[0].When, true) {
			return nil
		}
		own[0].When, own[0].IsListed = ir.Eq(rows.Order.All()[0].Value, ir.Whole(int64(n+1))), true
		own[0].Breaks = ir.And(own[0].When, own[0].Breaks)
		statements = append(statements, own[0])
	}
	return statements
}
