package plan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/instants"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A pass looks at the rows of all models, and returns the rewriter that changes them, or nil if nothing is to change.
type pass func(*planner) *ir.Rewriter

// passes run in this order, once every table and test has its rows and before those are cut into silver models.
// The first two look for nodes that the estate has recorded, so they come before any pass that could replace those.
var passes = []pass{
	(*planner).answerMarkers,
	(*planner).nameReceipts,
	(*planner).keepDoubles,
	(*planner).guardInexact,
	(*planner).keepInstants,
	(*planner).simplify,
	(*planner).spellHeldEqualities,
	(*planner).orderTexts,
	(*planner).splitLists,
	(*planner).storeRandomValues,
}

// runPasses gives the models new rows. The estate keeps the nodes that it has made.
func (p *planner) runPasses() {
	for _, pass := range passes {
		if rewriter := pass(p); rewriter != nil {
			p.rewrite(rewriter)
		}
	}
}

// rewrite replaces the nodes of the models, and carries over what the planner knows about them.
func (p *planner) rewrite(r *ir.Rewriter) {
	for _, model := range slices.Concat(p.Models, p.snapshots) {
		model.Rows, model.Columns = r.Rows(model.Rows), slices.Clone(model.Columns)
		for i, column := range model.Columns {
			model.Columns[i].Value = r.Column(column.Value)
		}
	}
	for _, rows := range slices.Collect(maps.Keys(p.sinks)) {
		p.sinks[r.Rows(rows)] = true
	}
	for recorded, rows := range p.pendingRows {
		p.pendingRows[recorded] = r.Rows(rows).(*ir.Named)
	}
	for column, gap := range maps.Clone(p.gaps.unavailable) {
		p.gaps.unavailable[r.Column(column)] = gap
	}
}

func (p *planner) keepInstants() *ir.Rewriter { return instants.Keep(p.enabledRows()) }

// enabledRows lists the rows of the models that build.
func (p *planner) enabledRows() (roots []ir.Relation) {
	for _, model := range p.Models {
		if model.Enabled() {
			roots = append(roots, model.Rows)
		}
	}
	return roots
}

// replacing is the result of a pass that puts other expressions in place of some.
func replacing(replacements map[ir.Expr]ir.Expr) *ir.Rewriter {
	if len(replacements) == 0 {
		return nil
	}
	return &ir.Rewriter{Expr: func(old, rebuilt ir.Expr) ir.Expr { return cmp.Or(replacements[old], rebuilt) }}
}

// eachDefinition visits the columns that a node computes or renames, with their values. That of a union has several.
func eachDefinition(rows ir.Relation, visit func(*ir.Column, ir.Expr)) {
	for _, binding := range ir.Bindings(rows) {
		visit(binding.Column, binding.Value)
	}
	if union, ok := rows.(*ir.SetOp); ok {
		for _, from := range union.From {
			for i, column := range union.Columns {
				visit(column, from[i])
			}
		}
	}
}
