package link

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// SharesHistory reports whether a table is derived from a snapshot and then changed by another writer, whose earlier
// changes the snapshot would lose. The estate must then be run again, After this one.
func (e *Estate) SharesHistory() bool {
	isHistory := func(rows ir.Relation) bool {
		_, ok := rows.(*ir.History)
		return ok
	}
	return slices.ContainsFunc(e.Tables, func(table *Table) bool {
		first := table.Last
		for first.Previous != nil && first.Previous.Write != nil {
			first = first.Previous
		}
		return first != table.Last && first.Write.Effect == ir.Dimension && first.Write.Rows != nil &&
			slices.ContainsFunc(ir.PostOrder(nil, first.Write.Rows), isHistory)
	})
}

// After tells a new estate which tables had several writers in an earlier run.
func (e *Estate) After(earlier *Estate) *Estate {
	e.shared = map[identity]bool{}
	for key, table := range earlier.byLanding {
		e.shared[key] = earlier.shared[key] || table.IsBuilt() && table.Last.Previous.Write != nil
	}
	return e
}
