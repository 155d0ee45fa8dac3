package syntax

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (p *ddlParser) alterTable() {
	p.accept("if", "exists")
	p.accept("only")
	table := p.find(p.qualifiedName())
	if table == nil {
		return
	}
	for more := true; more; more = p.accept(",") {
		_ = p.accept("with", "check") || p.accept("with", "nocheck")
		p.alteration(table)
		p.skipElement()
	}
}

func (p *ddlParser) alteration(table *TableDefinition) {
	switch {
	case p.accept("add"):
		p.accept("column")
		p.accept("if", "not", "exists")
		p.oneOrList(func() { p.element(table) })
	case p.accept("modify"):
		p.accept("column")
		p.oneOrList(func() { p.modifyColumn(table) })
	case p.accept("alter"):
		p.accept("column")
		p.alterColumn(table, table.column(p.name()))
	case p.accept("drop", "column"):
		p.accept("if", "exists")
		dropped := table.column(p.name())
		table.Columns = slices.DeleteFunc(table.Columns, func(c *ColumnDefinition) bool { return c == dropped })
	case p.accept("rename", "column"):
		column := table.column(p.name())
		p.expect("to")
		column.Name = p.name()
	case p.accept("auto_increment"):
		p.accept("=")
		table.FirstSerial = p.wholeNumber()
	}
}

func (p *ddlParser) oneOrList(item func()) {
	if !p.accept("(") {
		item()
		return
	}
	for more := true; more; more = p.accept(",") {
		item()
	}
	p.expect(")")
}

// modifyColumn replaces the definition in MySQL, and adds to it in Oracle.
func (p *ddlParser) modifyColumn(table *TableDefinition) {
	column := table.column(p.name())
	if p.in(ir.MySQL) {
		*column = ColumnDefinition{Name: column.Name}
	}
	p.columnType(column)
	p.columnOptions(table, column)
}

func (p *ddlParser) alterColumn(table *TableDefinition, column *ColumnDefinition) {
	switch {
	case p.accept("drop", "not", "null"):
		column.NotNull = false
	case p.accept("drop", "default"):
		column.Default = nil
	case p.accept("type"), p.accept("set", "data", "type"):
		p.columnType(column)
	case p.in(ir.SQLServer) && !p.seesAny("add", "drop"):
		column.NotNull = false
		p.columnType(column)
	}
	p.columnOptions(table, column)
}
