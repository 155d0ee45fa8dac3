package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// check reads what follows CHECK. It leaves out a constraint that stored rows may break.
func (p *ddlParser) check(table *TableDefinition, name, column string) {
	if p.accept("not", "for", "replication"); !p.sees("(") {
		return
	}
	first := p.peek()
	p.skipOne()
	condition := p.since(first)
	if p.unchecked || p.sees("not", "valid") || p.sees("not", "enforced") || p.sees("disable") || p.sees("enable", "novalidate") {
		return
	}
	table.checks = append(table.checks, &condition)
	if p.in(ir.PostgreSQL) && column != "" {
		name = cmp.Or(name, table.Name+"_"+column+"_check")
	}
	table.onDrop(name, func() { condition = "" })
}

// isEnforced looks past a key for the words with which it is only declared, so that rows may break it.
func (p *ddlParser) isEnforced() bool {
	defer func(start int) { p.next = start }(p.next)
	for !p.atElementEnd() && !p.seesAny(columnOptionWords...) && !p.sees("not", "null") {
		if p.sees("not", "enforced") || p.in(ir.Oracle) && p.sees("disable") {
			return false
		}
		p.skipOne()
	}
	return true
}

// references reads what follows REFERENCES. It leaves out a key that the database does not enforce.
func (p *ddlParser) references(table *TableDefinition, name string, columns []string) {
	key := ir.ForeignKey{Columns: columns}
	if key.Schema, key.Table = p.qualifiedName(); p.sees("(") {
		key.To = p.keyColumns()
	}
	key.Schema = cmp.Or(key.Schema, p.schema)
	for p.accept("on", "delete") || p.accept("on", "update") || p.accept("match") {
		p.acceptAny("set", "no")
		p.take()
	}
	if p.sees("not", "enforced") || p.sees("disable") || p.sees("rely", "disable") || len(columns) == 0 {
		return
	}
	table.foreignKeys = append(table.foreignKeys, key)
	if p.in(ir.PostgreSQL) {
		name = cmp.Or(name, table.Name+"_"+strings.Join(columns, "_")+"_fkey")
	}
	table.onDrop(name, func() { clear(columns) })
}

// Checks lists the conditions of the table's check constraints.
func (t *TableDefinition) Checks() (conditions []string) {
	for _, condition := range t.checks {
		if *condition != "" {
			conditions = append(conditions, *condition)
		}
	}
	return conditions
}

// ForeignKeys lists those that the table still has.
func (t *TableDefinition) ForeignKeys() (keys []ir.ForeignKey) {
	for _, key := range t.foreignKeys {
		if !slices.Contains(key.Columns, "") {
			keys = append(keys, key)
		}
	}
	return keys
}

// referring lists the columns of each foreign key.
func (t *TableDefinition) referring() (columns [][]string) {
	for _, key := range t.foreignKeys {
		columns = append(columns, key.Columns)
	}
	return columns
}
