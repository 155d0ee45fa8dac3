package syntax

import "github.com/ekos-gen/ekos-gen/generator/ir"

func (p *parser) selectBody() Body {
	parametersBefore := p.parameterUses
	p.expect("select")
	s := &Select{}
	if s.Distinct = p.acceptAny("distinct", "all") == "distinct"; s.Distinct && p.accept("on") {
		s.Distinct, s.DistinctOn = false, bracketed(p, p.expr)
	}
	for p.in(ir.MySQL) && p.acceptAny("straight_join", "sql_no_cache", "sql_cache", "sql_big_result", "high_priority") != "" {
	}
	top := p.top()
	s.Items = list(p, p.item)
	if p.accept("into") {
		if p.into == nil || !p.in(ir.PostgreSQL, ir.SQLServer) {
			p.refuse("SELECT INTO")
		}
		p.into()
	}
	if p.accept("from") {
		s.From = p.sources()
	}
	if p.accept("where") {
		s.Where = p.expr()
	}
	if p.sees("connect", "by") || p.sees("start", "with") {
		p.refuse("CONNECT BY")
	}
	s.GroupBy = p.groupBy()
	if p.accept("having") {
		s.Having = p.expr()
	}
	s.Windows = p.namedWindows()
	if top != nil {
		return &topSelect{Select: s, count: top, parameters: p.parameterUses > parametersBefore}
	}
	return s
}

// top reads the count of SELECT TOP. It is nil for none, and for TOP 100 PERCENT.
func (p *parser) top() Expr {
	following := p.ahead(1)
	if !p.in(ir.SQLServer, ir.H2) || following.kind != number && following.key != "(" && following.variable == nil || !p.accept("top") {
		return nil
	}
	var count Expr
	if p.accept("(") {
		count = p.expr()
		p.expect(")")
	} else if t := p.take(); t.variable != nil {
		count = &Variable{*t.variable}
	} else {
		count = &Literal{Kind: Number, Text: t.text}
	}
	if literal, ok := count.(*Literal); ok && literal.Text == "100" && p.accept("percent") {
		return nil
	}
	p.refuseShareOrTies()
	return count
}

func (p *parser) item() Item {
	if p.accept("*") {
		return Item{}
	}
	for n := 1; p.ahead(n).key == "."; n += 2 {
		if p.ahead(n+1).key == "*" {
			p.next += n - 1
			item := Item{Table: p.anyName()}
			p.expect(".", "*")
			return item
		}
	}
	var item Item
	if p.in(ir.SQLServer) && p.ahead(1).key == "=" && (p.seesName() || p.peek().kind == text) {
		item.Alias = p.take().text
		p.take()
	}
	first := p.peek()
	item.Value = p.expr()
	if item.Text = p.since(first); item.Alias == "" {
		item.Alias = p.alias()
	}
	return item
}

func (p *parser) groupBy() []Expr {
	if !p.accept("group", "by") {
		return nil
	}
	keys := list(p, func() Expr {
		if p.sees("rollup", "(") || p.sees("cube", "(") || p.sees("grouping", "sets") {
			p.refuse("ROLLUP, CUBE or GROUPING SETS")
		}
		key := p.expr()
		p.accept("asc")
		return key
	})
	if p.sees("with", "rollup") || p.sees("with", "cube") {
		p.refuse("ROLLUP, CUBE or GROUPING SETS")
	}
	if row, ok := keys[0].(*Call); ok && len(keys) == 1 && row.Name == "row" {
		return row.Args
	}
	return keys
}

func (p *parser) namedWindows() map[string]*Window {
	if !p.accept("window") {
		return nil
	}
	windows := map[string]*Window{}
	for more := true; more; more = p.accept(",") {
		name := p.name()
		p.expect("as")
		windows[name] = p.window()
	}
	return windows
}
