package syntax

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// proposedRow is how ON CONFLICT knows the row that was to be inserted.
const proposedRow = "excluded"

func (p *scriptParser) insert() *Insert {
	insert := &Insert{}
	replaces := p.take().key == "replace" || p.accept("or", "replace")
	p.acceptAny("low_priority", "high_priority", "delayed")
	if replaces || p.accept("ignore") || p.accept("or", "ignore") {
		insert.Conflict = &Conflict{Replaces: replaces}
	}
	if p.in(ir.Oracle) && p.seesAny("all", "first") {
		p.refuse("an INSERT into several tables")
	}
	if p.accept("into"); p.in(ir.Databricks) {
		p.accept("table")
	}
	target := p.target()
	if p.tableHints(); p.accept("as") {
		target.Alias = p.name()
	}
	if p.sees("(") && !p.seesQuery() {
		insert.Columns = bracketed(p.parser, func() string { return p.assignedColumn().Name })
	}
	p.accept("overriding", "system", "value")
	switch {
	case p.acceptAny("values", "value") != "":
		p.valuesRows(insert, list(p.parser, p.valuesRow))
	case p.accept("set"):
		var row []Expr
		for _, assignment := range p.assignments() {
			insert.Columns, row = append(insert.Columns, assignment.Column.Name), append(row, assignment.Value)
		}
		p.valuesRows(insert, [][]Expr{row})
	default:
		insert.Query = p.query()
	}
	p.conflict(insert)
	p.returning()
	return insert
}

func (p *scriptParser) valuesRow() []Expr { return bracketed(p.parser, p.assignedValue) }

// valuesRows makes a query of VALUES. Rows that hold more than constants become selects.
func (p *scriptParser) valuesRows(insert *Insert, rows [][]Expr) {
	constant := len(rows) > 1
	for i, row := range rows {
		var defaulted []int
		for j, cell := range row {
			if cell == nil {
				defaulted, row[j] = append(defaulted, j), &Literal{Kind: Null}
			}
			constant = constant && !Any(cell, func(e Expr) bool {
				_, reads := e.(*Subquery)
				return reads || IsParameter(e) || IsDraw(e)
			})
		}
		if i > 0 && !slices.Equal(defaulted, insert.Defaulted) {
			p.refuse("DEFAULT in only some rows of VALUES")
		}
		insert.Defaulted = defaulted
	}
	insert.Query = &Query{Body: &Values{Rows: rows}}
	if constant {
		return
	}
	insert.Query.Body = selectOf(rows[0])
	for _, row := range rows[1:] {
		insert.Query.Body = &SetOp{Kind: ir.UnionAll, Left: insert.Query.Body, Right: selectOf(row)}
	}
}

func selectOf(values []Expr) *Select {
	s := &Select{}
	for _, value := range values {
		s.Items = append(s.Items, Item{Value: value, Alias: "value"})
	}
	return s
}

func (p *scriptParser) conflict(insert *Insert) {
	conflict := &Conflict{Proposed: proposedRow}
	if p.in(ir.MySQL) && p.accept("as") {
		conflict.Proposed = p.name()
	}
	switch {
	case p.accept("on", "duplicate", "key", "update"):
		p.proposed = conflict.Proposed
		defer func() { p.proposed = "" }()
		conflict.Set = p.assignments()
	case p.accept("on", "conflict"):
		if p.accept("on", "constraint") {
			p.name()
		} else if p.sees("(") {
			conflict.Key = bracketed(p.parser, p.name)
		}
		if p.expect("do"); !p.accept("nothing") {
			p.expect("update", "set")
			conflict.Set, conflict.Where = p.assignments(), p.where()
		}
	default:
		return
	}
	insert.Conflict = conflict
}

// returning passes over the values that a statement gives back, which Kettle does not read.
func (p *scriptParser) returning() {
	if p.accept("returning") {
		list(p.parser, p.item)
	}
}
