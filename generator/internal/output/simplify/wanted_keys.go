package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// longestWantedKey bounds the columns of a key that is worth looking for.
const longestWantedKey = 3

// WantedKey is columns of a table that would shorten the SQL if they were unique.
type WantedKey struct {
	Version *ir.Version
	Columns []string
	// IsJoined is set where rows are looked up by them, which suggests that they are meant as a key.
	IsJoined bool
}

// WantedKeys lists the columns by which the models join, group, partition and order the rows of a table. Some come several times.
func WantedKeys(models Models) []WantedKey {
	w := keySearch{tracer: newTracer(takeSurvey(models))}
	for _, rows := range w.nodes {
		switch r := rows.(type) {
		case *ir.Join:
			w.addJoined(r)
		case *ir.Group:
			w.addOrdered(ir.AsExprs(r.Keys), nil)
		case *ir.Limit:
			w.addOrdered(nil, r.Order)
		}
		for _, e := range ir.Exprs(rows) {
			ir.Walk(e, func(e ir.Expr) {
				switch e := e.(type) {
				case *ir.Window:
					w.addOrdered(e.Partition, e.Order)
				case *ir.Aggregate:
					w.addOrdered(nil, e.Order)
				}
			})
		}
	}
	return w.found
}

type keySearch struct {
	*tracer
	found []WantedKey
}

// byReading gathers the columns behind some values, for each reading of a table.
func (w *keySearch) byReading(values []ir.Expr) (readings []reading, columns map[reading][]*ir.Column) {
	columns = map[reading][]*ir.Column{}
	for _, value := range values {
		column, read := w.source(value)
		if column == nil || slices.Contains(columns[read], column) {
			continue
		}
		if columns[read] == nil {
			readings = append(readings, read)
		}
		columns[read] = append(columns[read], column)
	}
	return readings, columns
}

// addOrdered wants each start of the keys, since all that comes after a unique one can go.
func (w *keySearch) addOrdered(partition []ir.Expr, order []ir.SortKey) {
	lists := [][]ir.Expr{slices.Concat(partition, valuesOf(order))}
	if len(partition) > 0 {
		lists = append(lists, valuesOf(order))
	}
	for _, values := range lists {
		readings, columns := w.byReading(values)
		for _, read := range readings {
			for n := range min(len(columns[read]), longestWantedKey) {
				w.found = append(w.found, WantedKey{Version: read.scan.Version, Columns: namesOf(columns[read][:n+1])})
			}
			if schema := read.scan.Version.Schema; schema.Closed {
				w.found = append(w.found, WantedKey{Version: read.scan.Version, Columns: []string{schema.Columns[0].Name}})
			}
		}
	}
}

// addJoined wants the columns of the right side, which is the one in which rows are looked up.
func (w *keySearch) addJoined(join *ir.Join) {
	var sought []ir.Expr
	for _, part := range conjuncts(join.On) {
		if equality, ok := operation(part, ir.OpEq, ir.OpSame); ok {
			for _, side := range equality.Args {
				if columns := columnsOf(side); len(columns) > 0 && ir.Provides(join.Right, columns[0]) {
					sought = append(sought, side)
				}
			}
		}
	}
	readings, columns := w.byReading(sought)
	for _, read := range readings {
		w.found = append(w.found, WantedKey{Version: read.scan.Version, Columns: namesOf(columns[read]), IsJoined: true})
	}
}
