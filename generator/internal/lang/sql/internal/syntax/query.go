package syntax

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// ParseQuery reads a text that holds one query. The uses are set even after an error.
func ParseQuery(template ir.Template, dialect ir.Dialect) (query *Query, uses Uses, err *Error) {
	p := newParser(template, dialect, false)
	err = p.attempt(func() {
		for p.accept(";") || p.in(ir.SQLServer) && p.sessionStatement() {
			continue
		}
		if t := p.peek(); t.kind == word && !p.seesAny("select", "with", "values") {
			p.refuse("a statement that starts with " + strings.ToUpper(t.text))
		}
		query = p.query()
		if !p.atStatementEnd() {
			p.unexpected("the end of the query")
		}
		for p.accept(";") {
		}
		if p.peek().kind != end {
			p.refuse("a second statement")
		}
	})
	return query, p.finish(), err
}

// seesQuery reports whether a query in brackets comes next, as opposed to an expression or a join that starts with one.
func (p *parser) seesQuery() bool {
	open := 0
	for p.ahead(open).key == "(" && open <= MaxDepth {
		open++
	}
	if key := p.ahead(open).key; open == 0 || key != "select" && key != "with" && (key != "values" || p.proposed != "") {
		return false
	}
	for i, depth := open, open; open > 1 && p.ahead(i).kind != end; i++ {
		switch p.ahead(i).key {
		case "(":
			depth++
		case ")":
			if depth--; depth < open {
				if open = depth; !continuesQuery[p.ahead(i+1).key] {
					return false
				}
			}
		}
	}
	return true
}

var continuesQuery = setOf(`) union intersect except minus order limit offset fetch`)

func (p *parser) query() *Query {
	defer p.ascend(p.descend())
	outerCTEs, parametersBefore := len(p.ctes), p.parameterUses
	query := &Query{With: p.with()}
	query.Body = p.setOperations()
	query.Order = p.orderBy()
	// SELECT TOP belongs with the ORDER BY that follows it.
	if top, ok := query.Body.(*topSelect); ok {
		query.Body, query.Limit, query.WithTies = top.Select, top.count, top.withTies
	}
	p.limits(query)
	p.queryOptions()
	p.ctes, query.Parameters = p.ctes[:outerCTEs], p.parameterUses > parametersBefore
	return query
}

// with reads the CTEs of a WITH, if there is one, and brings them into scope.
func (p *parser) with() []*CTE {
	commentsFrom := p.peek().start
	if !p.accept("with") {
		return nil
	}
	recursive := p.accept("recursive") || p.in(ir.SQLServer, ir.Oracle, ir.SQLite)
	return list(p, func() *CTE {
		cte := &CTE{Name: p.name()}
		if p.sees("(") {
			cte.Columns = bracketed(p, p.name)
		}
		p.expect("as")
		_ = p.accept("materialized") || p.accept("not", "materialized")
		p.expect("(")
		if recursive {
			p.ctes = append(p.ctes, cte)
		}
		if cte.Query = p.query(); !recursive {
			p.ctes = append(p.ctes, cte)
		}
		cte.Comments, commentsFrom = p.takeComments(commentsFrom, p.peek().start), p.peek().start
		p.expect(")")
		return cte
	})
}

func (p *parser) setOperations() Body {
	// INTERSECT binds more tightly than the others, except in Oracle and SQLite.
	if p.in(ir.Oracle, ir.SQLite) {
		return p.setChain(p.body, "union", "except", "minus", "intersect")
	}
	return p.setChain(func() Body { return p.setChain(p.body, "intersect") }, "union", "except", "minus")
}

func (p *parser) setChain(operand func() Body, words ...string) Body {
	left := operand()
	for p.seesAny(words...) {
		kind := strings.Replace(p.take().key, "minus", "except", 1)
		if p.acceptAny("all", "distinct") == "all" {
			kind += " all"
		}
		if previous, ok := left.(*SetOp); !ok || string(previous.Kind) != kind {
			p.descend()
		}
		left = &SetOp{Kind: ir.SetKind(kind), Left: ownLimit(left), Right: ownLimit(operand())}
	}
	return left
}

// topSelect is a SELECT TOP until it is known which query the limit belongs to.
type topSelect struct {
	*Select
	count                Expr
	parameters, withTies bool
}

func ownLimit(body Body) Body {
	if top, ok := body.(*topSelect); ok {
		return &Query{Body: top.Select, Limit: top.count, WithTies: top.withTies, Parameters: top.parameters}
	}
	return body
}

func (p *parser) body() Body {
	switch {
	case p.accept("("):
		query := p.query()
		p.expect(")")
		return query
	case p.accept("values"):
		return &Values{Rows: list(p, func() []Expr {
			p.accept("row")
			return bracketed(p, p.expr)
		})}
	}
	return p.selectBody()
}

func (p *parser) limits(query *Query) {
	for {
		switch {
		case query.Limit == nil && p.accept("limit"):
			if p.accept("all") {
				continue
			}
			if query.Limit = p.expr(); p.accept(",") {
				query.Offset, query.Limit = query.Limit, p.expr()
			}
		case query.Offset == nil && p.accept("offset"):
			query.Offset = p.expr()
			p.acceptAny("row", "rows")
		case query.Limit == nil && !p.sees("fetch", "next", "from") && (p.accept("fetch", "first") || p.accept("fetch", "next")):
			if query.Limit = (&Literal{Kind: Number, Text: "1"}); !p.seesAny("row", "rows") {
				query.Limit = p.primary()
			}
			p.acceptAny("row", "rows")
			p.refuseShare()
			if query.WithTies = p.accept("with", "ties"); !query.WithTies {
				p.expect("only")
			}
		default:
			return
		}
	}
}

func (p *parser) refuseShare() {
	if p.sees("percent") {
		p.refuse("a row limit with PERCENT")
	}
}

// queryOptions passes over locks and hints, which change no row.
func (p *parser) queryOptions() {
	switch {
	case p.accept("for", "update"), p.accept("for", "share"), p.accept("for", "read", "only"), p.accept("lock", "in", "share", "mode"):
		p.accept("nowait")
	case p.sees("for", "xml"), p.sees("for", "json"):
		p.refuse("FOR " + strings.ToUpper(p.ahead(1).text))
	case p.sees("option", "("):
		p.take()
		p.skipOne()
	}
}
