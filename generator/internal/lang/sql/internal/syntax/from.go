package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (p *parser) sources() Source {
	defer p.ascend(p.depth)
	left := p.joins()
	for p.accept(",") {
		p.descend()
		left = &Join{Kind: ir.CrossJoin, Comma: true, Left: left, Right: p.joins()}
	}
	if table, ok := left.(*Table); ok && table.CTE == nil && p.in(ir.MySQL, ir.Oracle, ir.H2, ir.Generic) && strings.EqualFold(table.Name, "dual") {
		p.uses.Tables = p.uses.Tables[:len(p.uses.Tables)-1]
		return nil
	}
	return left
}

func (p *parser) joins() Source {
	defer p.ascend(p.descend())
	left := p.joinOperand()
	for {
		join := &Join{Left: left, Natural: p.accept("natural")}
		if p.ahead(1).key == "apply" && p.seesAny("cross", "outer") {
			left = p.apply(join)
			continue
		}
		if join.Kind = p.joinKind(); join.Kind == "" {
			return left
		}
		p.descend()
		join.Right = p.joinOperand()
		// In "a join b join c on x on y", the first join's right side is the second join.
		if join.Kind != ir.CrossJoin && !join.Natural && !p.in(ir.MySQL, ir.SQLite) && p.seesAny("join", "inner", "left", "right", "full") {
			join.Right = p.nestedJoins(join.Right)
		}
		p.joinCondition(join)
		left = join
	}
}

func (p *parser) nestedJoins(left Source) Source {
	for kind := p.joinKind(); kind != ""; kind = p.joinKind() {
		p.descend()
		join := &Join{Kind: kind, Left: left, Right: p.joinOperand()}
		if kind != ir.CrossJoin && !p.seesAny("on", "using") {
			join.Right = p.nestedJoins(join.Right)
		}
		p.joinCondition(join)
		left = join
	}
	return left
}

func (p *parser) apply(join *Join) Source {
	p.descend()
	join.Kind = map[string]ir.JoinKind{"cross": ir.CrossJoin, "outer": ir.LeftJoin}[p.take().key]
	p.take()
	join.Right = p.joinOperand()
	switch applied := join.Right.(type) {
	case *Derived:
		applied.Lateral = true
	case *Table, *Join:
		p.refuse("APPLY of anything but a query or a function")
	}
	return join
}

func (p *parser) joinKind() ir.JoinKind {
	if p.accept("join") || p.accept("straight_join") {
		return ir.InnerJoin
	}
	side := p.acceptAny("inner", "cross", "left", "right", "full")
	if side == "" {
		return ""
	}
	p.accept("outer")
	if p.in(ir.SQLServer) {
		p.acceptAny("hash", "loop", "merge")
	}
	p.expect("join")
	return ir.JoinKind(side + " join")
}

func (p *parser) joinCondition(join *Join) {
	lenient := p.in(ir.MySQL, ir.SQLite, ir.H2)
	switch {
	case join.Natural, join.Kind == ir.CrossJoin && !lenient:
		return
	case p.accept("on"):
		join.On = p.expr()
	case p.accept("using"):
		join.Using = bracketed(p, p.name)
	case lenient && (join.Kind == ir.InnerJoin || join.Kind == ir.CrossJoin):
		join.Kind = ir.CrossJoin
		return
	default:
		p.unexpected(`"ON"`)
	}
	if join.Kind == ir.CrossJoin {
		join.Kind = ir.InnerJoin
	}
}

func (p *parser) joinOperand() Source {
	lateral := p.accept("lateral")
	switch {
	case p.seesQuery():
		p.take()
		derived := &Derived{Query: p.query(), Lateral: lateral}
		p.expect(")")
		derived.Alias, derived.Columns = p.tableAlias()
		return derived
	case p.in(ir.PostgreSQL) && p.sees("generate_series", "("):
		p.take()
		return p.series()
	case p.accept("("):
		inner := p.sources()
		if inner == nil {
			p.refuse("DUAL in brackets")
		}
		p.expect(")")
		return inner
	}
	table := p.table()
	if p.sees("(") && !p.sees("(", "nolock") {
		return p.tableCall(table)
	}
	if p.sees("@") {
		p.refuse("a database link")
	}
	p.tableHints()
	table.Alias, table.Columns = p.tableAlias()
	p.tableHints()
	if p.in(ir.PostgreSQL) && p.accept("tablesample") {
		return p.sample(table)
	}
	if p.seesAny("pivot", "unpivot", "tablesample") {
		p.refuse(strings.ToUpper(p.peek().key))
	}
	return table
}

// table reads a name, and notes the use of the table or finds the CTE.
func (p *parser) table() *Table {
	table := &Table{}
	table.Schema, table.Name = p.qualifiedName()
	for _, cte := range slices.Backward(p.ctes) {
		if table.Schema != "" || !strings.EqualFold(cte.Name, table.Name) {
			continue
		}
		if table.CTE = cte; cte.Query == nil {
			cte.Recursive, cte.MostLevels = true, p.mostLevels()
		} else if cte.Query.Parameters {
			p.parameterUses++
		}
		return table
	}
	p.uses.Tables = append(p.uses.Tables, table)
	return table
}

// mostLevels gives the depth at which the database stops a recursion, or 0 if it has none.
func (p *parser) mostLevels() int {
	for n := 0; p.ahead(n).kind != end && p.ahead(n).key != ";"; n++ {
		if p.ahead(n).key == "maxrecursion" {
			levels, _ := strconv.Atoi(p.ahead(n + 1).text)
			return levels
		}
	}
	return map[ir.Dialect]int{ir.SQLServer: 100, ir.MySQL: 1000}[p.dialect]
}

// sample reads TABLESAMPLE as a query that keeps each row of a table by chance.
func (p *parser) sample(table *Table) Source {
	if p.acceptAny("system", "bernoulli") == "" {
		p.refuse("this method of TABLESAMPLE")
	}
	share := bracketed(p, p.expr)[0]
	if p.sees("repeatable") {
		p.refuse("a sample that is REPEATABLE")
	}
	kept := p.operator("<", p.operator("*", p.function("random"), numberLiteral("100")), share)
	return &Derived{Query: &Query{Body: &Select{Items: []Item{{}}, From: table, Where: kept}}, Alias: table.Called()}
}

func (p *parser) tableAlias() (alias string, columns []string) {
	if alias = p.alias(); alias != "" && p.sees("(") && !p.sees("(", "nolock") {
		columns = bracketed(p, p.name)
	}
	return alias, columns
}

// tableHints passes over locks and the choice of indexes, which change no row.
func (p *parser) tableHints() {
	for {
		switch {
		case p.in(ir.SQLServer) && p.sees("with", "("):
			p.take()
		case p.seesAny("use", "force", "ignore") && (p.ahead(1).key == "index" || p.ahead(1).key == "key"):
			p.next += 2
		case !p.sees("(", "nolock"):
			return
		}
		p.skipOne()
	}
}
