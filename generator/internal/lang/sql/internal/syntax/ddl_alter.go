package syntax

import "github.com/ekos-gen/ekos-gen/generator/ir"

func (p *ddlParser) alterTable() {
	p.accept("if", "exists")
	p.accept("only")
	table := p.find(p.qualifiedName())
	if table == nil {
		return
	}
	for more := true; more; more = p.accept(",") {
		p.unchecked = !p.accept("with", "check") && p.accept("with", "nocheck")
		p.alteration(table)
		p.unchecked = false
		p.skipElement()
	}
	p.inherit(table)
}

func (p *ddlParser) alteration(table *TableDefinition) {
	switch {
	case p.accept("add"):
		p.accept("column")
		if !p.accept("if", "not", "exists") || !p.seesName() || table.column(p.peek().text).Name == "" {
			p.oneOrList(func() { p.element(table) })
		}
		for p.in(ir.SQLServer) && p.accept(",") {
			p.element(table)
		}
	case p.in(ir.MySQL) && p.accept("change"):
		p.accept("column")
		p.accept("if", "exists")
		column := table.column(p.name())
		p.renameColumn(table, column, p.name())
		p.redefine(table, column)
	case p.accept("modify"):
		p.accept("column")
		p.oneOrList(func() { p.redefine(table, table.column(p.name())) })
	case p.accept("alter"):
		p.accept("column")
		p.alterColumn(table, table.column(p.name()))
	case p.accept("drop"):
		p.dropPart(table)
	case p.accept("nocheck", "constraint", "all"):
		table.checks, table.foreignKeys = nil, nil
	case p.accept("nocheck", "constraint"):
		table.dropConstraint(p.name())
	case p.accept("rename"):
		p.renamePart(table)
	case p.accept("set", "schema"):
		p.move(table, p.name(), table.Name)
	case p.in(ir.MySQL) && p.seesAny("convert", "default", "character", "charset", "collate"):
		p.alterCollation(table)
	case p.seesComment():
		p.take()
		table.Comment = p.commentText()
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

// redefine replaces a column's definition in MySQL, and adds to it in Oracle.
func (p *ddlParser) redefine(table *TableDefinition, column *ColumnDefinition) {
	if p.in(ir.MySQL) {
		*column = ColumnDefinition{Name: column.Name}
	}
	p.columnType(table, column)
	p.columnOptions(table, column)
}

func (p *ddlParser) alterColumn(table *TableDefinition, column *ColumnDefinition) {
	switch {
	case p.accept("drop", "not", "null"):
		column.NotNull = false
	case p.accept("drop", "default"):
		column.dropDefault()
	case p.accept("drop", "identity"):
		column.Serial = false
	case p.accept("rename", "to"):
		p.renameColumn(table, column, p.name())
	case p.accept("type"), p.accept("set", "data", "type"):
		p.columnType(table, column)
	case p.in(ir.SQLServer) && !p.seesAny("add", "drop"):
		column.NotNull = false
		p.columnType(table, column)
	}
	p.columnOptions(table, column)
}
