package compile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

// Need is a table whose columns must be described.
type Need struct {
	Table *link.Table
	// Columns are those whose types are asked for. Whole is set where all are.
	Columns []string
	Whole   bool
	// Frees are the gold models for which nothing else is known to be missing, and Blocks all that wait for it.
	Frees, Blocks []string
	// Exports are the models of exported files that wait for it, which the other lists leave out.
	Exports []string
}

// Needs lists the tables for want of whose columns a model is disabled, with those that would free most first.
func (r *Result) Needs() []*Need {
	tables := map[string]*link.Table{}
	for _, table := range r.Run.Estate.Tables {
		tables[strings.ToLower(table.Name.String())] = table
	}
	needs := map[*link.Table]*Need{}
	for _, gold := range r.Tables {
		waits, hasOtherGap := map[*Need]bool{}, false
		for _, gap := range gold.Gaps {
			if gap.Code != diag.UnknownType || len(gap.Needs) == 0 {
				hasOtherGap = true
				continue
			}
			for _, name := range gap.Needs {
				table, column := neededTable(tables, gap, name)
				if table == nil {
					hasOtherGap = true
					continue
				}
				needs[table] = cmp.Or(needs[table], &Need{Table: table})
				needs[table].add(column)
				waits[needs[table]] = true
			}
		}
		for need := range waits {
			if gold.IsExport() {
				need.Exports = append(need.Exports, gold.Model)
				continue
			}
			need.Blocks = append(need.Blocks, gold.Model)
			if len(waits) == 1 && !hasOtherGap {
				need.Frees = append(need.Frees, gold.Model)
			}
		}
	}
	return slices.SortedFunc(maps.Values(needs), func(a, b *Need) int {
		return cmp.Or(len(b.Frees)-len(a.Frees), len(b.Blocks)-len(a.Blocks), len(b.Exports)-len(a.Exports),
			cmp.Compare(a.Table.Name.String(), b.Table.Name.String()))
	})
}

// neededTable finds the table that one of a gap's needs is about. The column is empty for a whole table.
func neededTable(tables map[string]*link.Table, gap *diag.Gap, need string) (table *link.Table, column string) {
	whole := tables[strings.ToLower(need)]
	i := slices.IndexFunc(gap.Columns, func(column diag.Column) bool { return column.String() == need })
	if whole != nil || i < 0 {
		return whole, ""
	}
	return tables[strings.ToLower(gap.Columns[i].Table)], gap.Columns[i].Name
}

func (n *Need) add(column string) {
	if column == "" {
		n.Whole = true
	} else if !slices.ContainsFunc(n.Columns, func(other string) bool { return strings.EqualFold(other, column) }) {
		n.Columns = append(n.Columns, column)
		slices.Sort(n.Columns)
	}
}
