package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// How tightly operators bind, loosest first.
const (
	levelOr = iota + 1
	levelXor
	levelAnd
	levelNot
	levelIs
	levelCompare
	levelMatch
	levelOther
	levelAdd
	levelMultiply
	levelPower
	levelSign
	levelJSON
)

type infix struct {
	name  string
	level int
}

var infixes = map[string]infix{
	"or": {"or", levelOr}, "and": {"and", levelAnd}, "is": {"is", levelIs},
	"=": {"=", levelCompare}, "<>": {"<>", levelCompare}, "!=": {"<>", levelCompare},
	"<": {"<", levelCompare}, "<=": {"<=", levelCompare}, ">": {">", levelCompare}, ">=": {">=", levelCompare},
	"between": {"between", levelMatch}, "in": {"in", levelMatch}, "like": {"like", levelMatch},
	"||": {"||", levelOther}, "&": {"&", levelOther}, "|": {"|", levelOther}, "<<": {"<<", levelOther}, ">>": {">>", levelOther},
	"->": {"->", levelOther}, "->>": {"->>", levelOther},
	"+": {"+", levelAdd}, "-": {"-", levelAdd},
	"*": {"*", levelMultiply}, "/": {"/", levelMultiply}, "%": {"%", levelMultiply}, "^": {"^", levelPower},
}

var dialectInfixes = map[ir.Dialect]map[string]infix{
	ir.PostgreSQL: {
		"ilike": {"ilike", levelMatch}, "similar": {"similar", levelMatch}, "isnull": {"is null", levelIs}, "notnull": {"is not null", levelIs},
		"#>": {"#>", levelOther}, "#>>": {"#>>", levelOther},
		"~": {"~", levelOther}, "~*": {"~*", levelOther}, "!~": {"!~", levelOther}, "!~*": {"!~*", levelOther},
		"~~": {"~~", levelOther}, "~~*": {"~~*", levelOther}, "!~~": {"!~~", levelOther}, "!~~*": {"!~~*", levelOther},
	},
	ir.MySQL: {
		"||": {"or", levelOr}, "xor": {"xor", levelXor}, "&&": {"and", levelAnd}, "is": {"is", levelCompare},
		"<=>": {"is not distinct from", levelCompare}, "regexp": {"regexp", levelMatch}, "rlike": {"regexp", levelMatch},
		"div": {"div", levelMultiply}, "mod": {"%", levelMultiply}, "->": {"->", levelJSON}, "->>": {"->>", levelJSON},
	},
	ir.SQLServer: {"!<": {">=", levelCompare}, "!>": {"<=", levelCompare}, "&": {"&", levelAdd}, "|": {"|", levelAdd}},
	ir.Oracle:    {"^=": {"<>", levelCompare}, "||": {"||", levelAdd}},
	ir.SQLite:    {"||": {"||", levelPower}, "isnull": {"is null", levelIs}, "notnull": {"is not null", levelIs}},
	ir.Databricks: {
		"<=>": {"is not distinct from", levelCompare}, "ilike": {"ilike", levelMatch},
		"regexp": {"regexp", levelMatch}, "rlike": {"regexp", levelMatch}, "div": {"div", levelMultiply},
	},
	ir.H2: {"ilike": {"ilike", levelMatch}, "regexp": {"regexp", levelMatch}},
}

func (p *parser) infixAt(n int) infix {
	key := p.ahead(n).key
	if own, ok := dialectInfixes[p.dialect][key]; ok {
		return own
	}
	return infixes[key]
}

func (p *parser) operator(name string, args ...Expr) *Call {
	call := &Call{Name: name, Args: args, Operator: true}
	p.uses.Calls = append(p.uses.Calls, call)
	return call
}

func (p *parser) negatedIf(negated bool, condition Expr) Expr {
	if negated {
		return p.operator("not", condition)
	}
	return condition
}

func (p *parser) expr() Expr { return p.exprAbove(0) }

// exprAbove reads an expression whose operators all bind more tightly than a level.
func (p *parser) exprAbove(level int) Expr {
	defer p.ascend(p.descend())
	left := p.prefixed()
	var chain *Call
	for {
		op, negated := p.infixAt(0), p.sees("not") && p.infixAt(1).level == levelMatch
		if negated {
			op = p.infixAt(1)
		}
		if op.level <= level {
			return left
		}
		p.accept("not")
		p.take()
		if chain != nil && chain.Name == op.name {
			chain.Args = append(chain.Args, p.exprAbove(op.level))
			continue
		}
		p.descend()
		left, chain = p.negatedIf(negated, p.operands(op, left)), nil
		if slices.Contains([]string{"and", "or", "||"}, op.name) {
			chain, _ = left.(*Call)
		}
	}
}

// operands reads what follows an infix operator.
func (p *parser) operands(op infix, left Expr) Expr {
	switch op.name {
	case "is":
		return p.isTest(left)
	case "is null", "is not null":
		return p.negatedIf(op.name != "is null", p.operator("is null", left))
	case "between":
		symmetric := p.in(ir.PostgreSQL) && p.accept("symmetric")
		low := p.exprAbove(levelMatch)
		p.expect("and")
		high := p.exprAbove(levelMatch)
		if symmetric {
			return p.operator("or", p.operator("between", left, low, high), p.operator("between", left, high, low))
		}
		return p.operator("between", left, low, high)
	case "in":
		return p.membership(left)
	case "similar":
		p.expect("to")
		return p.operator("similar to", left, p.exprAbove(levelMatch))
	case "~~", "~~*", "!~~", "!~~*":
		name := "like"
		if strings.HasSuffix(op.name, "*") {
			name = "ilike"
		}
		return p.negatedIf(op.name[0] == '!', p.operator(name, left, p.exprAbove(op.level)))
	case "like", "ilike":
		if negated := p.tokens[p.next-2].key == "not"; p.seesAny("any", "all") {
			// The caller negates the whole, which this undoes.
			return p.negatedIf(negated, p.quantified(op.name, left, negated))
		}
		match := p.operator(op.name, left, p.exprAbove(levelMatch))
		if p.accept("escape") {
			match.Args = append(match.Args, p.exprAbove(levelMatch))
		}
		return match
	}
	if op.level == levelCompare && p.seesAny("any", "some", "all") && p.ahead(1).key == "(" {
		return p.quantified(op.name, left, false)
	}
	if p.in(ir.SQLite, ir.Databricks) && op.name == "=" {
		p.accept("=")
	}
	return p.operator(op.name, left, p.exprAbove(op.level))
}

func (p *parser) isTest(left Expr) Expr {
	negated := p.accept("not")
	switch {
	case p.accept("null"), p.accept("unknown"):
		return p.negatedIf(negated, p.operator("is null", left))
	case p.seesAny("true", "false"):
		return p.negatedIf(negated, p.operator("is "+p.take().key, left))
	case p.accept("distinct", "from"):
		negated = !negated
	case !p.in(ir.SQLite):
		p.unexpected(`"NULL"`)
	}
	return p.negatedIf(negated, p.operator("is not distinct from", left, p.exprAbove(levelCompare)))
}

func (p *parser) membership(left Expr) Expr {
	if p.seesQuery() {
		return p.subquery(ir.Among, left)
	}
	return p.operator("in", append([]Expr{left}, bracketed(p, p.expr)...)...)
}

func (p *parser) prefixed() Expr {
	switch {
	case p.accept("not"):
		return p.operator("not", p.exprAbove(levelNot))
	case p.in(ir.MySQL) && p.accept("!"):
		return p.operator("not", p.exprAbove(levelSign))
	case p.in(ir.MySQL) && p.accept("binary"):
		return p.operator("binary", p.exprAbove(levelSign))
	case p.accept("+"):
		return p.exprAbove(levelSign)
	case p.accept("-"):
		return p.operator("negate", p.exprAbove(levelSign))
	}
	return p.suffixed(p.primary())
}

func (p *parser) suffixed(value Expr) Expr {
	for {
		switch {
		case p.accept("::"):
			p.descend()
			value = p.cast(&Cast{Value: value, Type: p.typeName()})
		case p.accept("collate"):
			p.descend()
			_, collation := p.qualifiedName()
			value = p.operator("collate", value, &Literal{Kind: Keyword, Text: collation})
		case p.accept("at", "time", "zone"):
			p.descend()
			value = p.operator("at time zone", value, p.primary())
		case p.sees("["):
			value = p.subscript(value)
		default:
			return value
		}
	}
}

func (p *parser) cast(cast *Cast) Expr {
	p.uses.Casts = append(p.uses.Casts, cast)
	return cast
}
