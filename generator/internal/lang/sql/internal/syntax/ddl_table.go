package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (p *ddlParser) createTable() {
	keepsEarlier := p.accept("if", "not", "exists")
	table := &TableDefinition{}
	if table.Schema, table.Name = p.qualifiedName(); table.Schema == "" {
		table.Schema = p.schema
	}
	if table.Partial = p.seesQuery() || !p.accept("("); !table.Partial {
		for more := !p.sees(")"); more; more = p.accept(",") && !p.sees(")") {
			p.element(table)
		}
		p.expect(")")
	}
	for !p.atElementEnd() {
		switch {
		case p.accept("auto_increment"):
			p.accept("=")
			table.FirstSerial = p.wholeNumber()
		case p.in(ir.MySQL) && p.accept("engine"):
			// MySQL's other engines read foreign keys, and keep only their indexes.
			if p.accept("="); !strings.EqualFold(p.peek().text, "innodb") {
				table.indexed, table.foreignKeys = slices.Concat(append(table.referring(), table.indexed)...), nil
			}
		case p.collationClause(&table.collation):
		case p.seesComment():
			p.take()
			table.Comment = p.commentText()
		case p.seesAny("inherits", "select") && !p.in(ir.SQLServer):
			table.Partial = true
			p.take()
		default:
			p.skipOne()
		}
	}
	p.inherit(table)
	p.forgetView(table.Schema, table.Name)
	earlier := slices.IndexFunc(p.tables, func(t *TableDefinition) bool { return t.Schema == table.Schema && t.Name == table.Name })
	switch {
	case strings.HasPrefix(table.Name, "#"):
	case earlier < 0:
		p.tables = append(p.tables, table)
	case !keepsEarlier || p.tables[earlier].dropped:
		p.tables[earlier] = table
	}
}

func (p *ddlParser) atElementEnd() bool {
	if p.changesTables && p.atScriptBreak() && !p.atStatementEnd() {
		return !slices.Contains([]string{"on", "delete", "update"}, p.tokens[p.next-1].key)
	}
	return p.atStatementEnd() || p.seesAny(",", ")", "create", "alter")
}

func (p *ddlParser) skipElement() {
	for !p.atElementEnd() {
		p.skipOne()
	}
}

// element reads a column or a constraint.
func (p *ddlParser) element(table *TableDefinition) {
	var name string
	if p.accept("constraint") && !p.seesAny("primary", "unique", "foreign", "check") {
		name = p.take().text
	}
	switch {
	case p.accept("primary", "key"):
		if columns := p.keyColumns(); p.isEnforced() {
			table.setKey(name, columns)
		}
	case p.accept("unique"):
		if p.acceptAny("key", "index"); p.in(ir.MySQL) && p.seesName() {
			name = p.name()
		}
		if columns := p.keyColumns(); columns != nil && p.isEnforced() {
			table.addUnique(name, columns)
		}
	case p.accept("like"):
		table.Partial = true
	case p.accept("default"):
		p.defaultFor(table, name)
	case p.accept("check"):
		p.check(table, name, "")
	case p.accept("foreign"):
		if columns := p.keyColumns(); p.accept("references") {
			p.references(table, name, columns)
		}
	case p.sees("exclude", "using"), p.sees("period", "for"), p.sees("supplemental", "log"):
	case p.in(ir.MySQL, ir.SQLServer) && p.seesAny("key", "index", "fulltext", "spatial"):
		p.indexOf(table)
	default:
		column := &ColumnDefinition{Name: p.name()}
		table.Columns = append(table.Columns, column)
		p.columnType(table, column)
		p.columnOptions(table, column)
	}
	p.skipElement()
}

// defaultFor reads SQL Server's DEFAULT value FOR column.
func (p *ddlParser) defaultFor(table *TableDefinition, constraint string) {
	var read ColumnDefinition
	if p.defaultValue(&read); p.accept("for") {
		column := table.column(p.name())
		column.Default, column.Obscure = read.Default, read.Obscure
		table.onDrop(constraint, column.dropDefault)
	}
}

// column finds a column, or returns one that belongs to no table.
func (t *TableDefinition) column(name string) *ColumnDefinition {
	for _, column := range t.Columns {
		if strings.EqualFold(column.Name, name) {
			return column
		}
	}
	return &ColumnDefinition{}
}

// keyColumns reads up to the end of an index's columns. It returns nil if one is an expression.
func (p *ddlParser) keyColumns() []string {
	for !p.sees("(") && !p.atElementEnd() {
		p.take()
	}
	var columns []string
	plain := p.accept("(")
	for more := plain; more; more = p.accept(",") {
		plain = plain && p.seesName() && (p.ahead(1).key != "(" || p.ahead(2).kind == number)
		if plain {
			columns = append(columns, p.name())
		}
		p.skipElement()
	}
	if !p.accept(")") || !plain {
		return nil
	}
	return columns
}

var columnOptionWords = strings.Fields(`primary unique default constraint check references generated`)

func (p *ddlParser) columnType(table *TableDefinition, column *ColumnDefinition) {
	if !p.seesName() || p.seesAny(columnOptionWords...) {
		return
	}
	var schema string
	if p.ahead(1).key == "." {
		schema = p.peek().text
	}
	column.Type, column.inherited = p.typeName(), false
	p.applyDomain(table, column, schema)
	if name := column.Type.Name; p.in(ir.MySQL) && name == "json" {
		column.Type.Collation = "utf8mb4_bin"
	} else if p.in(ir.MySQL) && strings.HasPrefix(name, "n") && strings.Contains(name, "char") {
		column.Type.Collation = "utf8_general_ci"
	}
}

func (p *ddlParser) columnOptions(table *TableDefinition, column *ColumnDefinition) {
	var constraint string
	for !p.atElementEnd() {
		switch {
		case p.accept("constraint"):
			constraint = p.take().text
		case p.in(ir.MySQL, ir.H2) && p.accept("first"):
			column.First = true
			table.place(column, nil)
		case p.in(ir.MySQL, ir.H2) && p.accept("after"):
			column.After = p.name()
			table.place(column, table.column(column.After))
		case p.collationClause(&column.Type.Collation):
		case p.seesComment():
			p.take()
			column.Comment = p.commentText()
		case p.in(ir.MySQL) && p.accept("binary"):
			// The character set may follow, and changes nothing more.
			p.collationClause(new(string))
			column.Type.Collation = "bin"
		case p.accept("not", "null"):
			column.NotNull = !p.sees("disable") && !p.sees("enable", "novalidate")
		case p.accept("primary", "key"):
			if p.isEnforced() {
				table.setKey(constraint, []string{column.Name})
			}
			// SQLite numbers such a column by itself.
			column.Serial = column.Serial || p.in(ir.SQLite) && column.Type.Name == "integer"
		case p.accept("unique"):
			if p.isEnforced() {
				table.addUnique(constraint, []string{column.Name})
			}
		case p.accept("check"):
			p.check(table, constraint, column.Name)
		case p.accept("references"):
			// MySQL reads a column's REFERENCES, and makes no key of it.
			if !p.in(ir.MySQL) {
				p.references(table, constraint, []string{column.Name})
			}
		case p.accept("by", "default"), p.accept("on", "null"), p.accept("on", "delete", "set", "default"):
		case p.accept("default"):
			p.defaultValue(column)
			table.onDrop(constraint, column.dropDefault)
		case p.accept("auto_increment"), p.accept("autoincrement"):
			column.Serial = true
		case p.accept("identity"), p.accept("as", "identity"):
			p.identity(table, column)
		case p.accept("as"):
			column.Obscure = "the database computes it from other columns"
		default:
			p.skipOne()
		}
	}
}

func (p *ddlParser) identity(table *TableDefinition, column *ColumnDefinition) {
	column.Serial, column.Identity = true, true
	step := int64(1)
	bracketed := p.accept("(")
	if bracketed && (p.peek().kind == number || p.sees("-")) {
		if table.FirstSerial = p.wholeNumber(); p.accept(",") {
			step = p.wholeNumber()
		}
	}
	for !p.atElementEnd() && !p.seesAny("not", "primary", "constraint", "unique") {
		switch {
		case p.accept("start", "with"):
			table.FirstSerial = p.wholeNumber()
		case p.accept("increment", "by"):
			step = p.wholeNumber()
		case p.accept("sequence", "name"):
			column.sequence = p.sequenceNamed(p.qualifiedName())
		default:
			p.skipOne()
		}
	}
	if bracketed {
		p.accept(")")
	}
	if step != 1 {
		column.Serial, column.Obscure = false, otherSteps
	}
}

func (p *ddlParser) defaultValue(column *ColumnDefinition) {
	p.accept("on", "null")
	start, objects := p.next, len(p.uses.Objects)
	defer func() {
		for i := objects; i < len(p.uses.Objects); i++ {
			p.uses.Objects[i].Verb = ir.SetsSequence // A default draws nothing yet.
		}
	}()
	column.Default, column.Obscure, column.Draws = nil, "", nil
	if bits, ok := strings.CutPrefix(p.peek().key, "b'"); ok && len(bits) == 1 {
		p.take()
		column.Default = &Literal{Kind: Number, Text: bits}
		return
	}
	if p.attempt(func() { column.Default = p.exprAbove(levelMatch) }) != nil {
		p.next, column.Obscure = start, "its default is not understood"
		p.skipOne()
	}
	if call, ok := column.Default.(*Call); ok && call.Name == "collate" {
		column.Default, column.Type.Collation = call.Args[0], p.collationNamed(strings.ToLower(call.Args[1].(*Literal).Text))
	}
	if call, ok := column.Default.(*Call); ok && call.Sequence != nil {
		column.Serial, column.Default, column.Draws = true, nil, call.Sequence
		column.sequence = p.sequenceNamed(call.Sequence.Schema, call.Sequence.Name)
	}
}
