package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (p *ddlParser) dropTables() {
	p.accept("if", "exists")
	for more := p.seesName(); more; more = p.accept(",") {
		if table := p.find(p.qualifiedName()); table != nil {
			table.dropped = true
		}
	}
}

func (p *ddlParser) dropIndex() {
	p.accept("concurrently")
	if p.accept("if", "exists"); !p.seesName() {
		return
	}
	_, name := p.qualifiedName()
	var owner *TableDefinition
	onOne := p.accept("on")
	if onOne {
		owner = p.find(p.qualifiedName())
	}
	for _, table := range p.tables {
		if !onOne || table == owner {
			table.dropConstraint(name)
		}
	}
}

// dropPart reads what follows ALTER TABLE name DROP.
func (p *ddlParser) dropPart(table *TableDefinition) {
	switch {
	case p.accept("primary", "key"):
		table.Key = nil
	case p.accept("constraint"), p.in(ir.MySQL) && (p.acceptAny("index", "key", "check") != "" || p.accept("foreign", "key")):
		p.accept("if", "exists")
		table.dropConstraint(p.name())
	case p.accept("unique"):
		table.dropUnique(p.keyColumns())
	case p.accept("column"), !p.seesAny("foreign", "check", "partition"):
		p.accept("if", "exists")
		for more := true; more; more = p.in(ir.SQLServer) && p.accept(",") {
			p.oneOrList(func() { p.dropColumn(table, p.name()) })
		}
	}
}

// dropColumn leaves the keys that held the column, which are then no keys of the table.
func (p *ddlParser) dropColumn(t *TableDefinition, name string) {
	dropped := t.column(name)
	p.renameColumn(t, dropped, "")
	t.Columns = slices.DeleteFunc(t.Columns, func(c *ColumnDefinition) bool { return c == dropped })
}

func (c *ColumnDefinition) dropDefault() {
	c.Default, c.Obscure = nil, ""
	if c.sequence != nil {
		c.Serial, c.sequence, c.Draws = false, nil, nil
	}
}

// setKey takes PostgreSQL's name for a key that has none.
func (t *TableDefinition) setKey(name string, columns []string) {
	t.Key = columns
	t.onDrop(cmp.Or(name, t.Name+"_pkey"), func() { t.Key = nil })
}

// addUnique takes MySQL's and PostgreSQL's names for a constraint that has none.
func (t *TableDefinition) addUnique(name string, columns []string) {
	t.Unique = append(t.Unique, columns)
	drop := func() { t.dropUnique(columns) }
	t.onDrop(cmp.Or(name, columns[0]), drop)
	t.onDrop(cmp.Or(name, t.Name+"_"+strings.Join(columns, "_")+"_key"), drop)
}

func (t *TableDefinition) dropUnique(columns []string) {
	if i := slices.IndexFunc(t.Unique, func(unique []string) bool { return slices.EqualFunc(unique, columns, strings.EqualFold) }); i >= 0 {
		t.Unique = slices.Delete(t.Unique, i, i+1)
	}
}

func (t *TableDefinition) onDrop(name string, drop func()) {
	if name == "" {
		return
	}
	if t.droppers == nil {
		t.droppers = map[string]func(){}
	}
	t.droppers[strings.ToLower(name)] = drop
}

func (t *TableDefinition) dropConstraint(name string) {
	if drop := t.droppers[strings.ToLower(name)]; drop != nil {
		drop()
	}
}
