package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// bareFunctions are called without brackets.
var (
	bareFunctions        = setOf(`current_date current_time current_timestamp localtime localtimestamp current_user session_user`)
	dialectBareFunctions = map[ir.Dialect]map[string]bool{
		ir.Oracle: setOf(`sysdate systimestamp rownum rowid user`),
		ir.H2:     setOf(`sysdate rownum`),
		ir.MySQL:  setOf(`utc_date utc_timestamp`),
		// Unquoted, user is the session's user even where a column has that name.
		ir.PostgreSQL: setOf(`user current_schema`),
		ir.SQLServer:  setOf(`user system_user`),
	}
)

func (p *parser) primary() Expr {
	if local := p.local(); local != nil {
		return local
	}
	if draw := p.nextValue(); draw != nil {
		return draw
	}
	switch t := p.peek(); {
	case t.variable != nil && p.ahead(1).key != "." && p.ahead(1).key != "(":
		p.valued = append(p.valued, *p.take())
		p.noteSplices(ir.Template{*t.variable}, false)
		return &Variable{*t.variable}
	case t.kind == number:
		return &Literal{Kind: Number, Text: p.take().text}
	case t.kind == text:
		return p.stringLiteral()
	case t.kind == parameter:
		p.take()
		p.uses.Parameters++
		p.parameterUses++
		return &Parameter{Index: p.marksBefore()}
	case p.seesQuery():
		return p.subquery(ir.Scalar, nil)
	case t.key == "(":
		items := bracketed(p, p.expr)
		if len(items) == 1 {
			return items[0]
		}
		return p.operator("row", items...)
	case t.key == "@":
		if variable := p.assignedVariable(); variable != nil {
			return variable
		}
		return p.variableValue()
	case t.key == "{":
		return p.jdbcEscape()
	case t.kind == word:
		if value := p.keywordValue(); value != nil {
			return value
		}
	}
	// MySQL lets a dot stand for the current database.
	if p.in(ir.MySQL) && p.sees(".") && p.ahead(2).key == "." {
		p.take()
	}
	if !p.seesName() {
		p.unexpected("a value")
	}
	return p.columnOrCall()
}

func (p *parser) stringLiteral() *Literal {
	literal := &Literal{Kind: String}
	for first := true; p.peek().kind == text && (first || p.in(ir.MySQL)); first = false {
		if p.scope != nil && strings.Contains(p.peek().text, redacted) {
			p.refuse("a text that may hold a secret")
		}
		t := p.take()
		parts := t.parts
		if parts == nil {
			parts = ir.PlainText(t.text)
		} else if len(parts) > 1 {
			p.valued = append(p.valued, *t)
			p.noteSplices(parts, true)
		}
		literal.Text, literal.Parts = literal.Text+t.text, slices.Concat(literal.Parts, parts)
		literal.Quote, literal.Backslashes = p.source[t.end-1], p.in(ir.MySQL) || strings.EqualFold(p.source[t.start:t.start+1], "e")
	}
	return literal
}

// keywordValue reads a value that starts with a word of SQL's own, or returns nil.
func (p *parser) keywordValue() Expr {
	key, following := p.peek().key, p.ahead(1)
	switch {
	case p.accept("null"):
		return &Literal{Kind: Null}
	case !p.in(ir.SQLServer) && p.seesAny("true", "false"):
		return &Literal{Kind: Boolean, Text: p.take().key}
	case p.proposed != "" && following.key == "(" && p.acceptAny("values", "value") != "":
		return &Column{Table: p.proposed, Name: bracketed(p, p.name)[0]}
	case key == "array" && p.in(ir.PostgreSQL) && (following.key == "[" || following.key == "("):
		return p.arrayValue()
	case p.accept("case"):
		return p.caseExpr()
	case key == "exists" && following.key == "(":
		p.take()
		return p.subquery(ir.Exists, nil)
	case key == "interval" && (following.kind == text || p.in(ir.MySQL, ir.Databricks)):
		return p.interval()
	case following.kind == text && !p.in(ir.SQLServer) && p.seesAny("date", "timestamp", "time"),
		p.sees("timestamp", "without"), p.sees("timestamp", "with"):
		typeName := p.typeName()
		if p.peek().kind != text {
			p.unexpected("a string")
		}
		return p.cast(&Cast{Type: typeName, Value: p.stringLiteral()})
	case (bareFunctions[key] || dialectBareFunctions[p.dialect][key]) && following.key != "(" && following.key != ".":
		call := p.operator(p.take().key)
		call.Operator = false
		return call
	}
	return nil
}

func (p *parser) caseExpr() Expr {
	c := &Case{}
	if !p.sees("when") {
		c.Operand = p.expr()
	}
	for more := true; more; more = p.sees("when") {
		p.expect("when")
		c.Whens = append(c.Whens, p.expr())
		p.expect("then")
		c.Then = append(c.Then, p.expr())
	}
	if p.accept("else") {
		c.Else = p.expr()
	}
	p.expect("end")
	return c
}

// interval gives the operator "interval" an amount and a unit, or casts PostgreSQL's text form.
func (p *parser) interval() Expr {
	p.take()
	if p.in(ir.MySQL) || p.peek().kind != text {
		return p.operator("interval", p.expr(), p.keyword())
	}
	amount := p.stringLiteral()
	if !p.seesAny("year", "month", "day", "hour", "minute", "second") {
		return p.cast(&Cast{Value: amount, Type: TypeName{Name: "interval"}})
	}
	interval := p.operator("interval", amount, p.keyword())
	if p.sees("(") {
		p.typeSizes()
	}
	if p.sees("to") {
		p.refuse("an interval of several units")
	}
	return interval
}

// keyword reads a word that names a unit, which some dialects let one quote.
func (p *parser) keyword() Expr {
	if k := p.peek().kind; k != word && k != text && k != quotedWord {
		p.unexpected("a unit of time")
	}
	return &Literal{Kind: Keyword, Text: strings.ToLower(p.take().text)}
}

// jdbcEscape reads {d '2024-01-31'} and {ts '...'}.
func (p *parser) jdbcEscape() Expr {
	p.take()
	name := map[string]string{"d": "date", "ts": "datetime"}[p.take().key]
	if name == "" || p.peek().kind != text {
		p.refuse("this JDBC escape")
	}
	cast := p.cast(&Cast{Type: TypeName{Name: name}, Value: p.stringLiteral()})
	p.expect("}")
	return cast
}

func (p *parser) subquery(kind ir.SubqueryKind, operand Expr) Expr {
	first := p.peek()
	p.expect("(")
	query := p.query()
	p.expect(")")
	return &Subquery{Kind: kind, Query: query, Operand: operand, Text: p.since(first)}
}

func (p *parser) columnOrCall() Expr {
	quoted := p.peek().kind == quotedWord
	table, name := p.qualifiedName()
	switch {
	case p.accept("(", "+", ")"):
		return &Column{Table: table, Name: name, Optional: true}
	case !p.sees("("):
		if table != "" && p.in(ir.Oracle) && name == "CURRVAL" {
			return p.operator("currval")
		}
		if table == "DBMS_RANDOM" && name == "VALUE" {
			return p.function("dbms_random.value")
		}
		return &Column{Table: table, Name: name, Quoted: quoted}
	case table != "" && table != "pg_catalog":
		name = table + "." + name
	}
	return p.call(strings.ToLower(name))
}
