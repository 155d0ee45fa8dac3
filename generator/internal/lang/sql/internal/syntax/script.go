package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

type scriptParser struct {
	ddlParser
	current       *Statement
	inTransaction bool
}

// ParseScript reads the statements of a script. It goes on after one that it cannot read, to find what the others write.
func ParseScript(template ir.Template, dialect ir.Dialect) []*Statement {
	p := &scriptParser{ddlParser: ddlParser{parser: newParser(template, dialect, false)}}
	p.changesTables = true
	p.startDefinitions()
	p.tokens = slices.DeleteFunc(p.tokens, p.isRemovedComment)
	var statements []*Statement
	for p.peek().kind != end {
		if !p.accept(";") {
			statements = append(statements, p.nextStatement())
		}
	}
	if p.inTransaction {
		statements = append(statements, &Statement{Err: p.attempt(func() { p.refuse("a transaction that is not committed") })})
	}
	return statements
}

// isRemovedComment reports whether a token is a comment that the database would run or refuse, had Kettle not taken it out of the script.
func (p *scriptParser) isRemovedComment(t token) bool {
	text := p.source[t.start:t.end]
	return t.kind == invalid && strings.HasPrefix(text, "/*") && !strings.HasPrefix(text, "/*+") && (p.in(ir.MySQL) || !strings.Contains(text, "*/"))
}

func (p *scriptParser) nextStatement() *Statement {
	first, from := p.next, 0
	if first > 0 {
		from = p.tokens[first-1].end
	}
	s := &Statement{WritesAny: true}
	p.current, p.uses, p.ctes = s, Uses{}, nil
	s.Err = p.attempt(func() {
		if s.Action = p.action(); !p.atScriptBreak() {
			p.unexpected("the end of the statement")
		}
	})
	if s.Err != nil {
		s.Action = nil
		for p.next = max(p.next, first+1); !p.atStatementEnd(); p.take() {
			s.WritesAny = s.WritesAny || p.seesWrite() || p.peek().kind == invalid && p.ahead(1).kind == end
		}
	}
	p.forgetUsed()
	s.Uses = p.finishBetween(from, p.peek().start)
	return s
}

// statementWords start a statement in SQL Server, which needs nothing between two.
var statementWords = setOf(`alter begin commit create declare delete drop exec execute grant if insert merge print rollback select set
	truncate update use`)

var writeWords = setOf(`alter call create delete drop exec execute insert into merge truncate update`)

// seesWrite reports whether the next word may start a change of some other table.
func (p *scriptParser) seesWrite() bool {
	key, before := p.peek().key, p.tokens[p.next-1].key
	isFunction := (key == "insert" || key == "truncate") && p.ahead(1).key == "("
	return writeWords[key] && !isFunction && !slices.Contains([]string{"do", "for", "key", "on", "then", "."}, before)
}

// target reads the name of a table that the statement changes.
func (p *scriptParser) target() *Table {
	p.accept("only")
	table := &Table{}
	if table.Schema, table.Name = p.qualifiedName(); p.sees("@") {
		p.refuse("a database link")
	}
	p.changes(table)
	return table
}

func (p *scriptParser) changes(tables ...*Table) {
	if slices.ContainsFunc(tables, func(table *Table) bool { return table.CTE != nil }) {
		p.refuse("changing rows through a CTE")
	}
	p.current.Targets, p.current.WritesAny = append(p.current.Targets, tables...), false
}

// refuseUnbounded stops at something whose effect reaches past the tables that it names.
func (p *scriptParser) refuseUnbounded(what string) {
	p.current.WritesAny = true
	p.refuse(what)
}

func (p *scriptParser) action() Action {
	if p.in(ir.SQLServer) && p.sees("if") {
		p.existenceTest()
	}
	if action, found := p.session(); found {
		return action
	}
	if action := p.catchUp(); action != nil {
		return action
	}
	if action := p.setval(); action != nil {
		return action
	}
	with := p.with()
	switch {
	case p.seesAny("insert", "replace"):
		insert := p.insert()
		insert.Query.With = append(with, insert.Query.With...)
		return insert
	case p.accept("update"):
		return p.update(with)
	case p.accept("delete"):
		return p.delete(with)
	case p.accept("merge"):
		return p.merge(with)
	case p.seesAny("select", "("):
		return p.selectStatement(with)
	case with != nil:
		p.unexpected("a statement")
	}
	return p.definition()
}

// selectStatement changes nothing without an INTO. WritesAny stays set, for the functions that it may call.
func (p *scriptParser) selectStatement(with []*CTE) Action {
	p.into = func() {
		p.into = nil
		p.acceptAny("temporary", "temp", "unlogged")
		p.accept("table")
		p.target()
	}
	defer func() { p.into = nil }()
	query := p.query()
	if query.With = with; len(p.current.Targets) == 0 {
		if len(p.uses.Objects) > 0 {
			p.current.WritesAny = false
			p.refuse("a SELECT that only uses up the numbers of a sequence")
		}
		p.uses.Tables = nil
		return nil
	}
	return &Create{Query: query, Replaces: strings.HasPrefix(p.current.Targets[0].Name, "#")}
}

// existenceTest passes over SQL Server's spelling of IF EXISTS and IF NOT EXISTS.
func (p *scriptParser) existenceTest() {
	p.expect("if")
	var exists bool
	if p.accept("object_id") {
		p.skipOne()
		p.expect("is")
		exists = p.accept("not")
		p.expect("null")
	} else {
		exists = !p.accept("not")
		start := p.next
		if p.accept("exists") {
			p.skipOne()
		}
		isCatalog := func(t token) bool {
			return slices.Contains([]string{"sys", "sysobjects", "information_schema"}, strings.ToLower(t.text))
		}
		if !slices.ContainsFunc(p.tokens[start:p.next], isCatalog) {
			p.refuse("IF")
		}
	}
	if exists && !p.seesAny("drop", "truncate") || !exists && !p.sees("create") {
		p.refuse("IF")
	}
}
