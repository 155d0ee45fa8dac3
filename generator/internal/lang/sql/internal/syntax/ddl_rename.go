package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// renamePart reads what follows ALTER TABLE name RENAME.
func (p *ddlParser) renamePart(table *TableDefinition) {
	switch {
	case p.acceptAny("constraint", "index", "key") != "":
		drop := table.droppers[strings.ToLower(p.name())]
		p.expect("to")
		table.onDrop(p.name(), drop)
	case p.accept("column"), p.ahead(1).key == "to":
		column := table.column(p.name())
		p.expect("to")
		p.renameColumn(table, column, p.name())
	default:
		p.acceptAny("to", "as")
		schema, name := p.qualifiedName()
		p.move(table, schema, name)
	}
}

// renameTables reads MySQL's RENAME TABLE, and Oracle's RENAME.
func (p *ddlParser) renameTables() {
	for more := p.seesName(); more; more = p.accept(",") {
		table := p.find(p.qualifiedName())
		if p.accept("to") {
			schema, name := p.qualifiedName()
			p.move(table, schema, name)
		}
	}
}

// transfer reads what follows SQL Server's ALTER SCHEMA.
func (p *ddlParser) transfer() {
	if schema := p.name(); p.accept("transfer") {
		if p.accept("object") {
			p.take()
		}
		if table := p.find(p.qualifiedName()); table != nil {
			p.move(table, schema, table.Name)
		}
	}
}

// renameByProcedure reads the arguments of sp_rename, which are the old name and the new one as text.
func (p *ddlParser) renameByProcedure() {
	var names []string
	for len(names) < 2 && !p.atStatementEnd() {
		if t := p.take(); t.kind == text {
			names = append(names, t.text)
		}
	}
	if len(names) < 2 {
		return
	}
	parts := append([]string{"", ""}, strings.Split(strings.NewReplacer("[", "", "]", "").Replace(names[0]), ".")...)
	schema, owner, name := parts[len(parts)-3], parts[len(parts)-2], parts[len(parts)-1]
	if table := p.find(schema, owner); table != nil {
		p.renameColumn(table, table.column(name), names[1])
	} else {
		p.move(p.find(owner, name), "", names[1])
	}
}

// move gives a table a new name, in place of any table that had it.
func (p *ddlParser) move(table *TableDefinition, schema, name string) {
	if table == nil {
		return
	}
	for _, other := range p.tables {
		for i, key := range other.foreignKeys {
			if key.Table == table.Name && cmp.Or(key.Schema, table.Schema) == table.Schema {
				other.foreignKeys[i].Schema, other.foreignKeys[i].Table = cmp.Or(schema, key.Schema), name
			}
		}
	}
	table.Schema, table.Name = cmp.Or(schema, table.Schema), name
	p.tables = slices.DeleteFunc(p.tables, func(other *TableDefinition) bool {
		return other != table && other.Schema == table.Schema && other.Name == table.Name
	})
}

// renameColumn also renames it in the table's constraints. With an empty name, it is about to be dropped.
func (p *ddlParser) renameColumn(table *TableDefinition, column *ColumnDefinition, name string) {
	for _, key := range slices.Concat([][]string{table.Key, table.indexed}, table.Unique, table.referring()) {
		if i := indexOfName(key, column.Name); i >= 0 {
			key[i] = name
		}
	}
	for _, condition := range table.checks {
		*condition = p.withColumnRenamed(*condition, column.Name, name)
	}
	column.Name = name
}

// withColumnRenamed gives a check's condition with another name for a column. It gives "" for one whose column is dropped.
func (p *ddlParser) withColumnRenamed(condition, old, name string) string {
	quoted := `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	if p.in(ir.MySQL) {
		quoted = "`" + strings.ReplaceAll(name, "`", "``") + "`"
	}
	tokens := lex(ir.PlainText(condition), p.dialect, false).tokens
	for i, t := range slices.Backward(tokens) {
		isCall := i+1 < len(tokens) && tokens[i+1].key == "("
		if old == "" || t.kind == text || isCall || !strings.EqualFold(t.text, old) {
			continue
		}
		if name == "" {
			return ""
		}
		condition = condition[:t.start] + quoted + condition[t.end:]
	}
	return condition
}

func indexOfName(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// place moves a column behind another, or to the front for nil.
func (t *TableDefinition) place(column, after *ColumnDefinition) {
	if i := slices.Index(t.Columns, column); i >= 0 {
		t.Columns = slices.Delete(t.Columns, i, i+1)
		t.Columns = slices.Insert(t.Columns, slices.Index(t.Columns, after)+1, column)
	}
}
