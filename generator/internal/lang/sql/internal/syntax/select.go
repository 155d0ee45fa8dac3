package syntax

import "github.com/ekos-gen/ekos-gen/generator/ir"

func (p *parser) selectBody() Body {
	parametersBefore := p.parameterUses
	p.expect("select")
	s := &Select{}
	if s.Distinct = p.accept("distinct") || p.in(ir.MySQL) && p.accept("distinctrow"); s.Distinct && p.accept("on") {
		s.Distinct, s.DistinctOn = false, bracketed(p, p.expr)
	}
	p.accept("all")
	if p.in(ir.MySQL) {
		for {
			p.acceptAll("straight_join", "sql_no_cache", "sql_cache", "sql_small_result", "sql_calc_found_rows", "high_priority")
			if p.acceptAny("sql_big_result", "sql_buffer_result") == "" {
				break
			}
			s.ChangesPlan = true
		}
	}
	top := p.top()
	withTies := top != nil && p.accept("with", "ties")
	s.Items = list(p, p.item)
	if p.accept("into") {
		if p.into == nil || !p.in(ir.PostgreSQL, ir.SQLServer) {
			p.refuse("SELECT INTO")
		}
		p.into()
	}
	if p.accept("from") {
		s.From = p.sources()
	} else if p.in(ir.PostgreSQL) {
		p.seriesInList(s)
	}
	if p.accept("where") {
		s.Where = p.expr()
	}
	if p.sees("connect", "by") || p.sees("start", "with") {
		p.connectBy(s)
	}
	p.groupBy(s)
	if p.accept("having") {
		s.Having = p.expr()
	}
	s.Windows = p.namedWindows()
	p.jsonRowsInList(s)
	if top != nil {
		return &topSelect{Select: s, count: top, withTies: withTies, parameters: p.parameterUses > parametersBefore}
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
	p.refuseShare()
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
	if p.in(ir.SQLServer) && p.sees("@") && p.ahead(2).key == "=" {
		p.refuse("setting a variable in a SELECT")
	}
	first := p.peek()
	item.Value = p.expr()
	if item.Text = p.since(first); item.Alias == "" {
		item.Alias = p.alias()
	}
	return item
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
