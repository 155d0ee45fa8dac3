package infer

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// graph is all that a run computes. Two nodes have one digest if they mean the same, whatever the sizes of their types.
type graph struct {
	*solver
	nodes   []*node
	digests map[uint64]bool

	byExpr      map[ir.Expr]*node
	definitions map[*ir.Column][]func() *node
	seen        map[ir.Relation]bool
	// pending holds the relations whose conditions and keys are yet to be added, and stored the columns of each write.
	pending []ir.Relation
	stored  map[storedColumn][]*node
}

type node struct {
	digest   uint64
	operands []*node
	// scanned is set for a column of a table. sink is set for what is stored or checked, and holds its rows.
	scanned *storedColumn
	// assumed is the column that is scanned or stored, if something is assumed of it.
	assumed *column
	sink    ir.Relation
}

type storedColumn struct {
	table *ir.Table
	name  string
}

var seed = maphash.MakeSeed()

func (s *solver) graphOf(run *Run) *graph {
	s.meet(run)
	g := &graph{
		solver: s, digests: map[uint64]bool{}, byExpr: map[ir.Expr]*node{}, definitions: map[*ir.Column][]func() *node{},
		seen: map[ir.Relation]bool{}, stored: map[storedColumn][]*node{},
	}
	writes := run.translatedWrites()
	for _, version := range writes {
		g.define(version.Write.Rows)
	}
	asserts := slices.DeleteFunc(slices.Clone(run.Asserts), func(assert *ir.Assert) bool { return assert.Gap != nil })
	for _, assert := range asserts {
		g.define(assert.Rows)
	}
	for _, version := range writes {
		for _, written := range version.Write.Columns {
			at := storedColumn{version.Table, strings.ToLower(written.Name)}
			// A table without DDL takes the types of what is written to it.
			n := g.add([3]any{version.Table.Name, at.name, classOf(written.Value)}, g.of(written.Value))
			n.assumed = g.assumedIn(version, written.Name)
			n.sink, g.stored[at] = version.Write.Rows, append(g.stored[at], n)
		}
	}
	for _, rows := range g.pending {
		g.addChoices(rows)
	}
	return g
}

// define notes where the columns under a relation come from.
func (g *graph) define(root ir.Relation) {
	for _, rows := range ir.PostOrder(func(rows ir.Relation) bool { return g.seen[rows] }, root) {
		if g.seen[rows] {
			continue
		}
		g.seen[rows], g.pending = true, append(g.pending, rows)
		columns, _ := ir.Defines(rows)
		for i, column := range columns {
			if group, ok := rows.(*ir.Group); !ok || i >= len(group.Keys) {
				g.definitions[column] = append(g.definitions[column], func() *node { return g.definition(rows, i, column) })
			}
		}
	}
}

func (g *graph) definition(rows ir.Relation, i int, column *ir.Column) *node {
	switch r := rows.(type) {
	case *ir.Scan:
		name := r.Version.Table.Name.String()
		n := g.add([3]string{"scan", name, strings.ToLower(column.Name)})
		n.scanned = &storedColumn{r.Version.Table, strings.ToLower(column.Name)}
		n.assumed = g.assumedIn(r.Version, column.Name)
		return n
	case *ir.Extend:
		return g.of(r.Bindings[i].Value)
	case *ir.Group:
		return g.of(r.Bindings[i-len(r.Keys)].Value)
	case *ir.Alias:
		return g.of(r.From[i])
	case *ir.SetOp:
		var branches []*node
		for _, from := range r.From {
			branches = append(branches, g.of(from[i]))
		}
		return g.add(r.Kind, branches...)
	case *ir.Values:
		var cells []*node
		for _, row := range r.Rows {
			cells = append(cells, g.of(row[i]))
		}
		return g.add("values", cells...)
	default:
		return g.add(i, g.all(ir.Exprs(rows))...)
	}
}

func (g *graph) assumedIn(version *ir.Version, name string) *column {
	if t := g.tableNamed(version.Table.Name.String()); t != nil {
		return t.byName[strings.ToLower(name)]
	}
	return nil
}

// addChoices adds what decides which rows a relation has.
func (g *graph) addChoices(rows ir.Relation) {
	var choices []*node
	switch r := rows.(type) {
	case *ir.Filter, *ir.Join, *ir.Series, *ir.Unnest:
		choices = g.all(ir.Exprs(rows))
	case *ir.Group:
		choices = g.all(ir.AsExprs(r.Keys))
	case *ir.Limit:
		choices = g.all(ir.Exprs(rows))
	case *ir.SetOp:
		if r.Kind != ir.UnionAll {
			choices = g.all(ir.AsExprs(r.Columns))
		}
	case *ir.Handwritten:
		// The user's own SQL may do anything with a type.
		for _, e := range ir.Exprs(rows) {
			choices = append(choices, g.add(ir.TypeOf(e).String(), g.of(e)))
		}
	}
	for _, choice := range choices {
		g.add("choice", choice).sink = rows
	}
}

func (g *graph) add(label any, operands ...*node) *node {
	n := &node{digest: maphash.Comparable(seed, label), operands: operands}
	for _, operand := range operands {
		n.digest = maphash.Comparable(seed, [2]uint64{n.digest, operand.digest})
	}
	g.nodes, g.digests[n.digest] = append(g.nodes, n), true
	return n
}

func (g *graph) all(exprs []ir.Expr) []*node {
	nodes := make([]*node, len(exprs))
	for i, e := range exprs {
		nodes[i] = g.of(e)
	}
	return nodes
}

func (g *graph) of(e ir.Expr) *node {
	if g.byExpr[e] == nil {
		g.byExpr[e] = &node{} // A column that a rewriter has defined anew may refer to its earlier self.
		g.byExpr[e] = g.build(e)
	}
	return g.byExpr[e]
}
