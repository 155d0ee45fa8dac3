package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// stageBudget bounds the joins, groups, windows and scans that one query inlines.
// Trino refuses a query of 150 stages, and DuckDB stalls on a chain of about 25 windows.
const stageBudget = 18

// cut decides which nodes become models of their own, and gives each model its nodes and columns.
func (p *planner) cut() {
	readers := p.findReaders()
	p.cutTestedOverrides()
	for _, rows := range p.order {
		if r, ok := rows.(*ir.Named); ok {
			switch isShared := r.Role != ir.Part && len(readers[r]) > 1; {
			case !r.Store && !isShared || p.isPassThrough(r):
			case !r.Store && len(readers[r]) == 2 && p.isCheap(r, readers):
				p.store(r, View)
			default:
				p.store(r, Table)
			}
		}
	}
	for _, rows := range p.order {
		if source, ok := rows.(*ir.Named); ok && source.Role == ir.Source {
			p.cutAfterSource(source, readers)
		}
	}
	p.cutSharedParts()
	p.cutLongChains()
	p.isolateTests()
	for _, model := range p.Models {
		if model.Enabled() {
			p.fill(model)
		}
	}
}

// listSinks finds the rows that go into a table or a test, rather than on to another step.
func (p *planner) listSinks() {
	for _, table := range p.estate.Tables {
		for version := table.Last; version.Write != nil; version = version.Previous {
			p.sinks[version.Write.Rows] = true
		}
	}
	for _, check := range p.estate.Checks {
		p.sinks[check.Assert.Rows] = true
	}
}

// storeViews makes a table of each view, for a catalog that has none. The cuts and names stay as they are.
func (p *planner) storeViews() {
	for _, model := range p.Models {
		if p.project.LacksViews && model.Materialized == View {
			model.Materialized = Table
		}
	}
}

// findReaders lists who reads each live node. A model that has the node as its rows counts as a nil reader.
func (p *planner) findReaders() map[ir.Relation][]ir.Relation {
	readers := map[ir.Relation][]ir.Relation{}
	for _, model := range p.Models {
		if model.Enabled() {
			readers[model.Rows] = append(readers[model.Rows], nil)
		}
	}
	for _, rows := range p.order {
		for _, child := range p.Children(rows) {
			readers[child] = append(readers[child], rows)
		}
	}
	return readers
}

// isCheap reports whether reading a node twice costs less than storing it: it is plain SQL on each row of one table.
func (p *planner) isCheap(rows ir.Relation, readers map[ir.Relation][]ir.Relation) bool {
	for p.isRowLocal(rows) && len(p.Children(rows)) == 1 && !slices.ContainsFunc(ir.Exprs(rows), ir.Contains[*ir.Macro]) {
		if rows = p.Children(rows)[0]; len(readers[rows]) > 1 {
			return false
		}
	}
	_, isScan := rows.(*ir.Scan)
	return isScan
}

// isPassThrough reports whether a step only hands on the rows of a stored model, so that storing it would copy them.
func (p *planner) isPassThrough(named *ir.Named) bool {
	inner, ok := named.Input.(*ir.Named)
	return ok && (p.modelOf[inner] != nil && p.modelOf[inner].Materialized == Table || p.isPassThrough(inner))
}

// store makes a node a silver model. A node that refers to an enclosing query cannot stand alone.
func (p *planner) store(named *ir.Named, materialized Materialization) *Model {
	model := p.modelOf[named]
	if model == nil && named.Origin != nil && len(p.Free(named)) == 0 {
		model = p.add(&Model{Origin: named.Origin, Rows: named, Materialized: materialized})
		if named.Role == ir.Part || named.Name != named.Origin.Step {
			model.part = named.Name
		} else if p.sinks[named] {
			model.part = "written"
		}
		p.modelOf[named] = model
	}
	if model != nil && materialized == Table {
		model.Materialized = Table
	}
	return model
}

// cutAfterSource ends a silver model after an input and the row-local steps that alone read it.
func (p *planner) cutAfterSource(source *ir.Named, readers map[ir.Relation][]ir.Relation) {
	last := source
	for rows := ir.Relation(source); p.modelOf[last] == nil && len(readers[rows]) == 1; {
		reader := readers[rows][0]
		if reader == nil || !p.isRowLocal(reader) || len(p.Children(reader)) > 1 {
			break
		}
		if named, ok := reader.(*ir.Named); ok {
			if named.Role != ir.Output || p.isWritten(named, readers) {
				break
			}
			last = named
		}
		rows = reader
	}
	if model := p.store(last, View); model != nil && !p.isWritten(last, readers) {
		model.Origin, model.part = source.Origin, ""
	}
}

// isWritten reports whether a node is rows for a table or a test, rather than a step's output.
func (p *planner) isWritten(named *ir.Named, readers map[ir.Relation][]ir.Relation) bool {
	return p.sinks[named] || slices.Contains(readers[named], nil)
}

func (p *planner) isRowLocal(rows ir.Relation) bool {
	switch rows.(type) {
	case *ir.Named, *ir.Filter:
		return true
	case *ir.Extend:
		return p.windowsOf(rows) == 0
	}
	return false
}

func (p *planner) windowsOf(rows ir.Relation) int {
	count := 0
	for _, binding := range p.LiveBindings(rows) {
		if ir.Contains[*ir.Window](binding.Value) {
			count++
		}
	}
	return count
}

// cutSharedParts stores each named node that two models would otherwise both compute.
func (p *planner) cutSharedParts() {
	several := &Model{}
	owners := map[ir.Relation]*Model{}
	claim := func(rows ir.Relation, model *Model) {
		if owners[rows] != nil && owners[rows] != model {
			model = several
		}
		owners[rows] = model
	}
	for _, model := range p.Models {
		if model.Enabled() {
			claim(model.Rows, model)
		}
	}
	for _, rows := range slices.Backward(p.order) {
		if named, ok := rows.(*ir.Named); ok && owners[rows] == several && p.modelOf[rows] == nil && !p.isPassThrough(named) {
			p.store(named, Table)
		}
		owner := owners[rows]
		if model := p.modelOf[rows]; model != nil {
			owner = model
		}
		for _, child := range p.Children(rows) {
			claim(child, owner)
		}
	}
}

// cutLongChains stores a node once the query that inlines it, views included, is over the budget.
func (p *planner) cutLongChains() {
	stages := map[ir.Relation]int{}
	isStored := func(rows ir.Relation) bool { return p.modelOf[rows] != nil && p.modelOf[rows].Materialized != View }
	for _, rows := range p.order {
		total := 0
		switch rows.(type) {
		case *ir.Scan, *ir.Group, *ir.Limit:
			total = 1
		case *ir.Extend:
			total = min(p.windowsOf(rows), 1)
		}
		for _, child := range p.Children(rows) {
			if named, ok := child.(*ir.Named); ok && total > 3*stageBudget && stages[child] > 1 {
				p.store(named, Table)
			}
			if isStored(child) {
				total++
			} else {
				total += stages[child]
			}
		}
		if named, ok := rows.(*ir.Named); ok && total > stageBudget && !p.isRootOfTable(named) {
			p.store(named, Table)
		}
		stages[rows] = total
	}
}

func (p *planner) isRootOfTable(named *ir.Named) bool {
	return p.sinks[named] && slices.ContainsFunc(p.Models, func(model *Model) bool { return model.Rows == named })
}

// isolateTests lets a test read generated silver models only. dbt skips all that follows a failed test's parents, so a
// test on a source would stop the user's own models, and one with no parent would stop nothing.
func (p *planner) isolateTests() {
	for _, test := range p.Models {
		if test.Kind != Test {
			continue
		}
		p.fill(test)
		if len(test.Parents) == 0 || slices.ContainsFunc(test.Nodes, func(rows ir.Relation) bool { _, ok := rows.(*ir.Scan); return ok }) {
			p.store(test.Rows.(*ir.Named), View).part = test.part + " rows"
		}
	}
}

// fill gives a model its nodes and parents, and a silver model its columns.
func (p *planner) fill(model *Model) {
	model.Nodes, model.Parents = nil, nil
	seen := map[ir.Relation]bool{}
	var visit func(rows ir.Relation)
	visit = func(rows ir.Relation) {
		if seen[rows] {
			return
		}
		seen[rows] = true
		if other := p.modelOf[rows]; other != nil && other != model {
			model.Parents = append(model.Parents, other)
			return
		}
		for _, child := range p.Children(rows) {
			visit(child)
		}
		model.Nodes = append(model.Nodes, rows)
	}
	visit(model.Rows)
	if p.modelOf[model.Rows] == model {
		model.Columns = p.neededColumns(model.Rows.(*ir.Named))
	}
	if len(model.Columns) == 0 {
		model.Columns = []Column{{Name: PlaceholderColumn}}
	}
}

// neededColumns lists the needed fields, then the hidden columns that later steps still use.
func (p *planner) neededColumns(named *ir.Named) []Column {
	var columns []Column
	names, listed := naming.Taken{}, columnSet{}
	list := func(name string, column *ir.Column) {
		if p.Needs(named, column) && !listed[column] {
			listed[column] = true
			columns = append(columns, Column{names.Claim(ColumnName(name)), column})
		}
	}
	for _, field := range named.Fields {
		list(field.Name, field.Column)
	}
	for _, column := range ir.Available(named) {
		list(column.Name, column)
	}
	return columns
}
