// Package lineage follows the columns of a table back through the estate's writes.
package lineage

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Definition is how a column gets its values.
type Definition struct {
	// Values are the expressions that give them: one for each branch of a union, or for each listed row.
	Values []ir.Expr
	// Scanned is set for a column that is read from a table.
	Scanned *ir.Version
	// Rows is the node that defines it, and Step the one whose rule has built that.
	Rows ir.Relation
	Step *ir.Origin
}

// Graph holds the definitions of the columns under some writes.
type Graph struct {
	definitions map[*ir.Column]Definition
	added       map[ir.Relation]bool
}

// NewGraph makes an empty graph.
func NewGraph() *Graph {
	return &Graph{definitions: map[*ir.Column]Definition{}, added: map[ir.Relation]bool{}}
}

// Of gives the definition of a column under a write that has been added.
func (g *Graph) Of(column *ir.Column) Definition { return g.definitions[column] }

// Add takes in the nodes under a write. It visits none twice, however many writes share it.
func (g *Graph) Add(write *ir.Write) { g.add(write.Rows, write.Origin) }

func (g *Graph) add(rows ir.Relation, step *ir.Origin) {
	if g.added[rows] {
		return
	}
	g.added[rows] = true
	if named, ok := rows.(*ir.Named); ok && named.Origin != nil {
		step = named.Origin
	}
	for _, child := range ir.Children(rows) {
		g.add(child, step)
	}
	columns, _ := ir.Defines(rows)
	values := valuesOf(rows)
	for i, column := range columns {
		definition := g.definitions[column]
		for _, row := range values {
			definition.Values = append(definition.Values, row[i])
		}
		if scan, ok := rows.(*ir.Scan); ok {
			definition.Scanned = scan.Version
		}
		definition.Rows, definition.Step = rows, step
		if group, ok := rows.(*ir.Group); !ok || i >= len(group.Keys) {
			g.definitions[column] = definition
		}
	}
}

// valuesOf lines expressions up with the columns that a node defines.
func valuesOf(rows ir.Relation) (values [][]ir.Expr) {
	switch r := rows.(type) {
	case *ir.Extend, *ir.Alias, *ir.Group:
		return [][]ir.Expr{ir.Exprs(rows)}
	case *ir.SetOp:
		for i, from := range r.From {
			if i == 0 || r.Kind != ir.Except && r.Kind != ir.ExceptAll {
				values = append(values, ir.AsExprs(from))
			}
		}
	case *ir.Values:
		return r.Rows
	case *ir.Unnest:
		return [][]ir.Expr{{r.Array, r.Array}}
	}
	return values
}
