package syntax

import "strings"

// domain is a type that a script defines: a column called value, alone in a table that has its checks.
type domain struct {
	column ColumnDefinition
	table  TableDefinition
}

// domain reads what follows CREATE DOMAIN or CREATE TYPE.
func (p *ddlParser) domain() {
	schema, name := p.qualifiedName()
	d := &domain{column: ColumnDefinition{Name: "value"}}
	switch {
	case p.accept("as", "enum"):
		d.column.Type = TypeName{Name: "enum"}
	case p.acceptAny("as", "from") != "" && p.seesName():
		p.columnType(&d.table, &d.column)
		p.columnOptions(&d.table, &d.column)
	default:
		return
	}
	p.domains[strings.ToLower(name)], p.domains[strings.ToLower(schema+"."+name)] = d, d
}

// applyDomain gives a column what its type says, if a script has defined that.
func (p *ddlParser) applyDomain(table *TableDefinition, column *ColumnDefinition, schema string) {
	d := p.domains[strings.ToLower(schema)+"."+column.Type.Name]
	if d == nil {
		if d = p.domains[column.Type.Name]; d == nil {
			return
		}
	}
	column.Type, column.NotNull = d.column.Type, column.NotNull || d.column.NotNull
	if column.Default == nil && column.Obscure == "" && !column.Serial {
		column.Default, column.Obscure, column.Serial, column.sequence = d.column.Default, d.column.Obscure, d.column.Serial, d.column.sequence
	}
	for _, condition := range d.table.Checks() {
		table.checks = append(table.checks, new(p.withColumnRenamed(condition, d.column.Name, column.Name)))
	}
}
