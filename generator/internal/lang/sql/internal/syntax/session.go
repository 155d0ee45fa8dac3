package syntax

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// sessionVariable is a variable of SQL Server or MySQL, which is read as the expression that it was last given.
type sessionVariable struct {
	declared *TypeName
	value    Expr
}

// sessionStatement reads a SET or a DECLARE, if one comes next.
func (p *parser) sessionStatement() bool {
	declares := p.in(ir.SQLServer) && p.sees("declare", "@")
	if !declares && !p.sees("set") {
		return false
	}
	p.take()
	for more := true; more; more = p.accept(",") {
		if p.sees("@") && p.ahead(2).key == "=" && p.ahead(3).key == "@" && p.ahead(4).key == "@" && p.in(ir.MySQL) {
			// A dump saves the server's settings so. The variable stays unknown.
			delete(p.variables, p.ahead(1).key)
			p.settingNamed("")
		} else if !p.sees("@", "@") && p.accept("@") {
			p.setVariable(declares)
		} else {
			p.setting()
		}
	}
	return true
}

func (p *parser) atScriptBreak() bool {
	return p.atStatementEnd() || p.seesStatementWord()
}

func (p *parser) setting() {
	p.acceptAll("@", "session", "local", "global", ".")
	name := p.take().key
	if p.acceptAny("=", ":=", "to"); !p.settingNamed(name).IsHarmless() {
		p.refuse("this SET, which may change the meaning of other statements,")
	}
}

func (p *parser) setVariable(declares bool) {
	if p.sees("@") {
		p.refuse("a variable of the database session")
	}
	name := strings.ToLower(p.anyName())
	variable := sessionVariable{declared: p.variables[name].declared, value: &Literal{Kind: Null}}
	if declares {
		if p.accept("as"); p.seesAny("table", "cursor") {
			p.refuse("a variable that holds a table or a cursor")
		}
		variable.declared = new(p.typeName())
		if variable.declared.Sizes == nil && strings.Contains(variable.declared.Name, "char") {
			variable.declared.Sizes = []int{1}
		}
	}
	tables, parameters := len(p.uses.Tables), p.parameterUses
	if p.acceptAny("=", ":=") != "" {
		variable.value = p.expr()
	} else if !declares {
		p.unexpected(`"="`)
	}
	if p.parameterUses > parameters || p.changesTables && len(p.uses.Tables) > tables {
		p.refuse("a variable that is set from a question mark, or from a table in a script that changes tables,")
	}
	if variable.declared != nil {
		variable.value = p.cast(&Cast{Value: variable.value, Type: *variable.declared})
	}
	// Variables that are defined by each other could otherwise double at each statement.
	size := 0
	if Any(variable.value, func(Expr) bool { size++; return size > MaxDepth }) {
		p.refuse("a variable whose value is so long an expression")
	}
	if p.variables == nil {
		p.variables = map[string]sessionVariable{}
	}
	p.variables[name] = variable
}

// variableValue reads the use of a variable that an earlier statement has set.
func (p *parser) variableValue() Expr {
	variable, isSet := p.variables[p.ahead(1).key]
	if !isSet || p.ahead(2).key == ":=" {
		p.refuse("a variable of the database session")
	}
	p.next += 2
	return variable.value
}
