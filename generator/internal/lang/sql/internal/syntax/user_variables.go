package syntax

import "github.com/ekos-gen/ekos-gen/generator/ir"

// UserVariable is a use of a variable of MySQL that the statement itself assigns with :=.
type UserVariable struct {
	Name string
	// Value is what this use assigns, and nil where it reads.
	Value Expr
	// Initial is what an earlier statement has set, or nil.
	Initial Expr
}

func (*UserVariable) isExpr() {}

// assignedVariable reads a UserVariable, or returns nil if something else comes next.
func (p *parser) assignedVariable() Expr {
	name := p.ahead(1).key
	if !p.in(ir.MySQL) {
		return nil
	}
	start, stop := p.next, p.next
	for start > 0 && p.tokens[start-1].key != ";" {
		start--
	}
	for p.tokens[stop].kind != end && p.tokens[stop].key != ";" {
		stop++
	}
	if p.changedByQuery(name, start) {
		p.refuse("a variable that an earlier query has assigned")
	}
	if !p.assigns(name, start, stop) || p.tokens[start].key == "set" {
		return nil
	}
	variable := &UserVariable{Name: name, Initial: p.variables[name].value}
	if p.next += 2; p.accept(":=") {
		variable.Value = p.expr()
	}
	return variable
}

// assigns reports whether some tokens hold @name :=.
func (p *parser) assigns(name string, from, to int) bool {
	for i := from; i+2 < to; i++ {
		if p.tokens[i].key == "@" && p.tokens[i+1].key == name && p.tokens[i+2].key == ":=" {
			return true
		}
	}
	return false
}

// changedByQuery reports whether, of the statements before a token, the last to assign a variable is no SET.
func (p *parser) changedByQuery(name string, before int) (changed bool) {
	for i, start := 0, 0; i+2 < before; i++ {
		switch isSet := p.tokens[start].key == "set"; {
		case p.tokens[i].key == ";":
			start = i + 1
		case p.assigns(name, i, i+3), isSet && p.tokens[i].key == "@" && p.tokens[i+1].key == name && p.tokens[i+2].key == "=":
			changed = !isSet
		}
	}
	return changed
}
