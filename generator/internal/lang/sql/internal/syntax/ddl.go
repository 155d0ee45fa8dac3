package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// TableDefinition is a CREATE TABLE, with what later statements have added to it.
type TableDefinition struct {
	Schema, Name string
	Columns      []*ColumnDefinition
	Comment      string
	// Partial is set where more columns come from elsewhere, as with LIKE, INHERITS or AS SELECT.
	Partial bool
	Key     []string
	Unique  [][]string
	// FirstSerial is the number at which the serial column starts, and NextSerial the one that its sequence has reached.
	FirstSerial, NextSerial int64
	// checks and foreignKeys hold an empty condition or an empty name where a constraint has been dropped.
	checks      []*string
	foreignKeys []ir.ForeignKey
	// indexed holds the words of all MySQL's plain indexes, among which are their columns.
	indexed []string

	// droppers take away a constraint or an index, by its name in lower case.
	droppers map[string]func()
	// dropped lets a later definition take the name. Until then this one serves, as a script may end by tidying up.
	dropped bool
	// collation is the one that new columns get.
	collation string
}

// ColumnDefinition is a column of a TableDefinition.
type ColumnDefinition struct {
	Name    string
	Type    TypeName
	NotNull bool
	Serial  bool
	Comment string
	// Identity is set where its numbers are its own, and Draws names the sequence of its default.
	Identity bool
	Draws    *Table
	// Default is nil for none. Obscure says why a value that the database supplies is not known.
	Default Expr
	Obscure string

	// sequence numbers the column.
	sequence *sequence
	// First and After say where MySQL is to put it.
	First bool
	After string

	// inherited is set once the column has had the chance to take its table's collation.
	inherited bool
}

type ddlParser struct {
	*parser
	collations
	tables []*TableDefinition
	views  []*ViewDefinition
	// schema is the one in which the script's search path makes tables.
	schema string
	// sequences holds them by their names in lower case.
	sequences map[string][]*sequence
	// domains holds the types that the script defines, by their names with and without a schema.
	domains map[string]*domain
	// unchecked is set while a constraint is added WITH NOCHECK.
	unchecked bool
}

// Database is what some scripts define.
type Database struct {
	Tables    []*TableDefinition
	Views     []*ViewDefinition
	Sequences []SequenceDefinition
}

func (p *ddlParser) startDefinitions() {
	p.sequences, p.domains = map[string][]*sequence{}, map[string]*domain{}
	p.collations = collations{ofDatabase: map[string]string{}, made: map[string]string{}}
}

// ParseDDL reads the tables, views and sequences that scripts define when they run in order, and passes over all else.
// The errors are by script.
func ParseDDL(scripts []string, dialect ir.Dialect) (Database, [][]*Error) {
	p := &ddlParser{}
	p.startDefinitions()
	errs := make([][]*Error, len(scripts))
	for i, script := range scripts {
		p.schema = ""
		for p.parser = newParser(ir.PlainText(script), dialect, true); p.peek().kind != end; {
			if err := p.attempt(p.statement); err != nil {
				errs[i] = append(errs[i], err)
			}
		}
	}
	p.applySequences()
	return Database{p.tables, p.views, p.definedSequences()}, errs
}

// statement takes at least one token. It looks for statements at any token, as SQL Server needs nothing between two.
func (p *ddlParser) statement() {
	switch t := p.take(); {
	case t.key == "create":
		p.create()
	case t.key == "alter" && p.accept("table"):
		p.alterTable()
	case t.key == "alter" && (p.accept("database") || p.in(ir.MySQL) && p.accept("schema")):
		p.database(false)
	case t.key == "use" && p.seesName() && !p.seesAny("index", "key"):
		p.current = strings.ToLower(p.take().text)
	case t.key == "set" && p.in(ir.PostgreSQL) && p.accept("search_path"):
		p.acceptAny("=", "to")
		if p.schema = p.settingValue(); p.schema == "$user" || p.schema == "default" || p.schema == "public" {
			p.schema = ""
		}
	case t.key == "alter" && p.accept("sequence"):
		p.sequence(false)
	case t.key == "alter" && p.in(ir.SQLServer) && p.accept("schema"):
		p.transfer()
	case t.key == "rename" && (p.accept("table") || p.in(ir.Oracle)):
		p.renameTables()
	case strings.EqualFold(t.text, "sp_rename") && p.in(ir.SQLServer):
		p.renameByProcedure()
	case t.key == "comment" && p.accept("on"):
		p.commentOn()
	case p.in(ir.SQLServer) && t.kind != text && slices.Contains(propertyProcedures, strings.ToLower(t.text)):
		p.extendedProperty()
	case t.key == "drop" && p.accept("table"):
		p.dropTables()
	case t.key == "drop" && p.accept("index"):
		p.dropIndex()
	case t.key == "setval" && p.accept("("):
		p.restoreSequence()
	case t.kind == invalid && t.end == len(p.source):
		p.next--
		defer p.take()
		p.unexpected("a statement")
	}
}

var createOptions = strings.Fields(`or replace alter unlogged cached memory editionable noneditionable foreign`)

func (p *ddlParser) create() {
	p.acceptAll(createOptions...)
	p.viewOptions()
	switch {
	case p.accept("view"):
		p.createView(false)
	case p.accept("materialized", "view"):
		p.createView(true)
	case p.accept("table"), p.accept("global", "temporary", "table"):
		p.createTable()
	case p.accept("database"), p.in(ir.MySQL) && p.accept("schema"):
		p.database(true)
	case p.accept("collation"):
		p.createCollation()
	case p.accept("unique"):
		p.uniqueIndex()
	case p.in(ir.MySQL) && p.accept("index"):
		p.plainIndex()
	case p.accept("sequence"):
		p.sequence(true)
	case p.accept("domain"), p.in(ir.SQLServer, ir.PostgreSQL) && p.accept("type"):
		p.domain()
	case p.seesAny("procedure", "proc", "function", "trigger", "package", "event") && !p.in(ir.PostgreSQL):
		if n := slices.IndexFunc(p.tokens[p.next:], func(t token) bool { return t.kind == batchEnd }); n > 0 {
			p.next += n
		}
	}
}

// wholeNumber gives 0 for anything else.
func (p *ddlParser) wholeNumber() int64 {
	sign := p.acceptAny("-")
	if p.peek().kind != number {
		return 0
	}
	n, _ := strconv.ParseInt(sign+p.take().text, 10, 64)
	return n
}

func (p *ddlParser) find(schema, name string) *TableDefinition {
	if schema == "" && p.schema != "" {
		if table := p.find(p.schema, name); table != nil {
			return table
		}
	}
	for _, table := range slices.Backward(p.tables) {
		if strings.EqualFold(table.Name, name) && (schema == "" || table.Schema == "" || strings.EqualFold(table.Schema, schema)) {
			return table
		}
	}
	return nil
}

func (p *ddlParser) uniqueIndex() {
	var name string
	for !p.accept("on") {
		if p.atStatementEnd() {
			return
		}
		name = p.take().text
	}
	p.accept("only")
	table := p.find(p.qualifiedName())
	columns := p.keyColumns()
	for p.acceptAll("nulls", "not", "distinct"); p.acceptAny("include", "with", "tablespace") != ""; p.acceptAll("nulls", "not", "distinct") {
		p.skipOne()
	}
	if table != nil && columns != nil && !p.sees("where") {
		table.addUnique(name, columns)
	}
}
