package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var (
	constraintWords = strings.Fields(`check constraint foreign fulltext index key keys primary spatial unique trigger`)
	// storageWords start the parts of an ALTER TABLE that say how rows are kept, or who may see them.
	storageWords = setOf(`algorithm cluster comment compress engine force lock logging move nocompress nologging noparallel owner parallel
		rebuild replica reset row_format shrink`)
)

// alter reads what follows ALTER TABLE. It returns nil if the columns and rows stay as they are.
func (p *scriptParser) alter() Action {
	p.accept("if", "exists")
	target := p.target()
	if p.sees("rename") && p.ahead(2).key != "to" && !slices.Contains([]string{"column", "constraint", "index", "key"}, p.ahead(1).key) {
		p.take()
		p.acceptAny("to", "as")
		return p.renameTo(target, !p.in(ir.MySQL))
	}
	if p.accept("set", "schema") {
		p.changes(&Table{Schema: p.name(), Name: target.Name})
		return &Rename{}
	}
	if restart := p.restartIdentity(target); restart != nil {
		return restart
	}
	alter, made := &Alter{}, p.untouched(target)
	for more := true; more; more = p.accept(",") {
		p.alterPart(alter, made)
		p.skipElement()
	}
	if alter.Changes == nil && alter.NextSerial == 0 {
		p.current.Targets = nil
		return nil
	}
	return alter
}

// restartIdentity reads PostgreSQL's ALTER COLUMN name RESTART, or returns nil.
func (p *scriptParser) restartIdentity(table *Table) Action {
	start := p.next
	if p.in(ir.PostgreSQL) && p.accept("alter") {
		if p.accept("column"); p.ahead(1).key == "restart" {
			sequence := &Table{Schema: table.Schema, Name: serialSequence(table.Name, p.name())}
			p.uses.Objects, p.current.Targets = append(p.uses.Objects, ObjectUse{ir.SetsSequence, sequence}), nil
			options := SequenceOptions{Restarts: p.accept("restart")}
			if p.accept("with"); p.peek().kind == number {
				options.Next = new(p.wholeNumber())
			}
			return &SetSequence{Sequence: sequence, Options: options}
		}
	}
	p.next = start
	return nil
}

// reseed reads the arguments of DBCC CHECKIDENT.
func (p *scriptParser) reseed() Action {
	p.changes(p.sequenceName())
	if !p.accept(",", "reseed", ",") || p.peek().kind != number {
		p.refuse("a DBCC CHECKIDENT without a plain number")
	}
	alter := &Alter{NextSerial: p.wholeNumber() + 1, Reseeds: true}
	p.expect(")")
	p.accept("with", "no_infomsgs")
	return alter
}

// untouched finds the definition of a table that the script has made, and has not used since. It may be nil.
func (p *scriptParser) untouched(name *Table) *TableDefinition {
	for _, table := range slices.Backward(p.tables) {
		if strings.EqualFold(table.Schema, name.Schema) && strings.EqualFold(table.Name, name.Name) {
			return table
		}
	}
	return nil
}

// forgetUsed keeps later statements from changing the definitions of the tables that the current one uses.
func (p *scriptParser) forgetUsed() {
	if _, creates := p.current.Action.(*Create); creates && len(p.uses.Tables) == 0 {
		return
	}
	for _, used := range slices.Concat(p.current.Targets, p.uses.Tables) {
		p.tables = slices.DeleteFunc(p.tables, func(table *TableDefinition) bool { return strings.EqualFold(table.Name, used.Name) })
	}
}

// alterPart reads one change. A constraint or a default for a table that has just been made becomes part of its definition.
func (p *scriptParser) alterPart(alter *Alter, made *TableDefinition) {
	_ = p.accept("with", "check") || p.accept("with", "nocheck")
	onConstraint := slices.Contains(constraintWords, p.ahead(1).key)
	setsDefault := p.sees("alter", "column") && p.ahead(3).key == "set" && p.ahead(4).key == "default"
	switch {
	case made != nil && alter.Changes == nil && (p.seesAny("add", "drop") && onConstraint || setsDefault):
		p.alteration(made)
	case p.sees("add", "default"), p.sees("add", "constraint") && p.ahead(3).key == "default":
		scratch := &TableDefinition{Columns: []*ColumnDefinition{{}}}
		for !p.accept("default") {
			p.take()
		}
		p.defaultValue(scratch.Columns[0])
		p.expect("for")
		scratch.Columns[0].Name = p.name()
		alter.Changes = append(alter.Changes, ColumnChange{Verb: SetDefault, Name: scratch.Columns[0].Name, Definition: scratch})
	case p.seesAny("add", "drop", "enable", "disable", "check", "nocheck", "validate", "rename", "alter", "modify") && onConstraint,
		p.seesAny("enable", "disable") && (p.ahead(1).key == "row" || p.ahead(1).key == "all"), storageWords[p.peek().key],
		p.sees("set") && slices.Contains([]string{"logged", "unlogged", "tablespace", "without", "("}, p.ahead(1).key):
		p.take()
		p.accept("constraint", "if", "exists")
	case p.seesAny("switch", "exchange", "attach", "detach"):
		p.refuseUnbounded("moving rows between tables with ALTER TABLE")
	case p.ahead(1).key == "partition":
		p.refuse("changing the partitions of a table")
	case p.accept("auto_increment"):
		if p.accept("="); p.peek().kind != number {
			p.refuse("an AUTO_INCREMENT that is no plain number")
		}
		alter.NextSerial = max(p.wholeNumber(), 1)
	default:
		p.alterColumns(alter)
	}
}

func (p *scriptParser) alterColumns(alter *Alter) {
	verb := p.acceptAny("add", "drop", "rename", "change", "modify", "alter")
	p.accept("column")
	ifMissing := !p.accept("if", "exists") && p.accept("if", "not", "exists")
	add := func(change ColumnChange) {
		change.IfMissing = ifMissing
		alter.Changes = append(alter.Changes, change)
	}
	// SQL Server lists columns after one verb, and the others in brackets.
	each := func(item func()) {
		for more := true; more; more = p.in(ir.SQLServer) && p.accept(",") {
			p.oneOrList(item)
		}
	}
	switch verb {
	case "add":
		each(func() { add(p.columnDefinition(AddColumn, p.name())) })
	case "drop":
		each(func() { add(ColumnChange{Verb: DropColumn, Name: p.name()}) })
	case "rename":
		name := p.name()
		p.expect("to")
		add(renamedColumn(name, p.name()))
	case "change":
		name := p.name()
		change := p.columnDefinition(Redefine, p.name())
		change.Name = name
		add(change)
	case "modify":
		each(func() { add(p.modifiedColumn(p.name())) })
	case "alter":
		if change, changes := p.alteredColumn(p.name()); changes {
			add(change)
		}
	default:
		p.refuse("this ALTER TABLE")
	}
}

func renamedColumn(name, to string) ColumnChange {
	return ColumnChange{Verb: RenameColumn, Name: name, Definition: &TableDefinition{Columns: []*ColumnDefinition{{Name: to}}}}
}

func (p *scriptParser) columnDefinition(verb ColumnVerb, name string) ColumnChange {
	start, column := p.next, &ColumnDefinition{Name: name}
	scratch := &TableDefinition{Name: p.current.Targets[0].Name, Columns: []*ColumnDefinition{column}}
	p.columnType(scratch, column)
	p.columnOptions(scratch, column)
	fills := slices.ContainsFunc(p.tokens[start:p.next], func(t token) bool { return t.key == "values" })
	return ColumnChange{Verb: verb, Name: name, Definition: scratch, FillsNulls: fills}
}

// modifiedColumn reads what follows MODIFY name. Oracle keeps whatever that leaves out.
func (p *scriptParser) modifiedColumn(name string) ColumnChange {
	switch {
	case p.in(ir.MySQL):
		return p.columnDefinition(Redefine, name)
	case p.accept("not", "null"):
		return ColumnChange{Verb: SetNotNull, Name: name}
	case p.accept("null"):
		return ColumnChange{Verb: DropNotNull, Name: name}
	}
	column := &ColumnDefinition{Name: name}
	change := ColumnChange{Verb: Retype, Name: name, Definition: &TableDefinition{Columns: []*ColumnDefinition{column}}}
	if p.accept("default") {
		change.Verb = SetDefault
		p.defaultValue(column)
	} else {
		p.columnType(change.Definition, column)
		column.NotNull = p.accept("not", "null")
	}
	if !p.atElementEnd() {
		p.refuse("a MODIFY that changes several things of a column")
	}
	return change
}

// alteredColumn reads what follows ALTER COLUMN name.
func (p *scriptParser) alteredColumn(name string) (change ColumnChange, changes bool) {
	column := &ColumnDefinition{Name: name}
	change = ColumnChange{Name: name, Verb: SetDefault, Definition: &TableDefinition{Columns: []*ColumnDefinition{column}}}
	switch {
	case p.accept("set", "default"):
		p.defaultValue(column)
	case p.accept("drop", "default"):
	case p.accept("set", "not", "null"):
		change.Verb = SetNotNull
	case p.accept("drop", "not", "null"):
		change.Verb = DropNotNull
	case p.accept("set", "statistics"), p.accept("set", "storage"):
		return change, false
	case p.accept("type"), p.accept("set", "data", "type"):
		change.Verb = Retype
		p.columnType(change.Definition, column)
		if p.collationClause(&column.Type.Collation); p.accept("using") {
			change.Using = p.expr()
		}
	case p.in(ir.SQLServer) && !p.seesAny("add", "drop"):
		change = p.columnDefinition(Retype, name)
	default:
		p.refuse("this ALTER COLUMN")
	}
	return change, true
}

// renameTo reads a table's new name, which may keep its schema.
func (p *scriptParser) renameTo(from *Table, keepsSchema bool) Action {
	if to := p.target(); keepsSchema {
		to.Schema = cmp.Or(to.Schema, from.Schema)
	}
	return &Rename{}
}

// rename reads MySQL's RENAME TABLE, and Oracle's RENAME.
func (p *scriptParser) rename() Action {
	if p.acceptAny("table", "tables") == "" && !p.in(ir.Oracle) {
		p.refuse("this RENAME")
	}
	for more := true; more; more = p.accept(",") {
		from := p.target()
		p.expect("to")
		p.renameTo(from, false)
	}
	return &Rename{}
}

// seesRenameCall reports whether SQL Server's sp_rename is called next, and passes over its name if so.
func (p *scriptParser) seesRenameCall() bool {
	start := p.next
	p.acceptAny("exec", "execute")
	_ = p.accept("sys", ".") || p.accept("dbo", ".")
	if p.in(ir.SQLServer) && p.accept("sp_rename") {
		return true
	}
	p.next = start
	return false
}

// renameCall reads the arguments of sp_rename.
func (p *scriptParser) renameCall() Action {
	arguments := map[string]string{}
	for i, more := 0, true; more && i < 3; i, more = i+1, p.accept(",") {
		name := []string{"objname", "newname", "objtype"}[i]
		if p.accept("@") {
			name = p.take().key
			p.expect("=")
		}
		if k := p.peek().kind; k != text && k != word && k != quotedWord {
			p.refuse("an sp_rename whose names are computed")
		}
		arguments[name] = p.take().text
	}
	parts := append([]string{"", ""}, strings.Split(strings.NewReplacer("[", "", "]", "").Replace(arguments["objname"]), ".")...)
	schema, owner, name := parts[len(parts)-3], parts[len(parts)-2], parts[len(parts)-1]
	switch kind := strings.ToLower(arguments["objtype"]); {
	case kind == "column":
		p.changes(&Table{Schema: schema, Name: owner})
		return &Alter{Changes: []ColumnChange{renamedColumn(name, arguments["newname"])}}
	case kind == "index", kind == "statistics":
		p.current.WritesAny = false
		return nil
	case schema != "" || kind != "" && kind != "object":
		p.refuse("this sp_rename")
	}
	p.changes(&Table{Schema: owner, Name: name}, &Table{Schema: owner, Name: arguments["newname"]})
	return &Rename{}
}
