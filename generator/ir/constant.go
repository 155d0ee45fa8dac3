package ir

import (
	"maps"
	"strconv"
)

// KnownRows lists a stream's rows in order, if the files spell them out. A value refers to no row, and is nil where it
// would have to.
func (s Stream) KnownRows() (rows [][]Expr, known bool) {
	cells, known := knownCells(s.Rows)
	if !known || len(cells) > 1 && !isListedInOrder(cells, s.Order.All()) {
		return nil, false
	}
	for _, row := range cells {
		values := make([]Expr, len(s.Fields))
		for i, field := range s.Fields {
			values[i] = row[field.Column]
		}
		rows = append(rows, values)
	}
	return rows, true
}

type knownRow map[*Column]Expr

func knownCells(rows Relation) ([]knownRow, bool) {
	switch r := rows.(type) {
	case *Values:
		cells := make([]knownRow, len(r.Rows))
		for i, values := range r.Rows {
			cells[i] = knownRow{}
			for j, value := range values {
				cells[i].bind(r.Columns[j], value)
			}
		}
		return cells, true
	case *Series:
		count, ok := wholeValue(r.Count)
		return []knownRow{{r.Column: Whole(1)}}, ok && count == 1
	case *Named:
		return knownCells(r.Input)
	case *Extend:
		cells, known := knownCells(r.Input)
		for _, row := range cells {
			for _, binding := range r.Bindings {
				row.bind(binding.Column, binding.Value)
			}
		}
		return cells, known
	case *Alias:
		cells, known := knownCells(r.Input)
		for _, row := range cells {
			before := maps.Clone(row)
			for i, column := range r.Columns {
				row[column] = before[r.From[i]]
			}
		}
		return cells, known
	}
	return nil, false
}

func (row knownRow) bind(column *Column, value Expr) {
	if source, ok := value.(*Column); ok {
		row[column] = row[source]
	} else if !Contains[*Column](value) && !Contains[*Window](value) && !Contains[*Subquery](value) {
		row[column] = value
	}
}

func isListedInOrder(cells []knownRow, keys []SortKey) bool {
	if len(keys) == 0 || keys[0].Descending {
		return false
	}
	position, _ := keys[0].Value.(*Column)
	for i, row := range cells {
		if n, ok := wholeValue(row[position]); !ok || n != i+1 {
			return false
		}
	}
	return true
}

func wholeValue(e Expr) (int, bool) {
	if e == nil {
		return 0, false
	}
	literal, ok := AsLiteral(e)
	if !ok {
		return 0, false
	}
	n, err := strconv.Atoi(literal.Text)
	return n, err == nil
}
