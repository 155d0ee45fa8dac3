package bind

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
)

// The functions here take apart what MySQL assigns to a variable, where that reads the variable itself.

func wholeLiteral(digits string) *syntax.Literal {
	return &syntax.Literal{Kind: syntax.Number, Text: digits}
}

func operator(name string, args ...syntax.Expr) *syntax.Call {
	return &syntax.Call{Name: name, Args: args, Operator: true}
}

func isRead(e syntax.Expr, name string) bool {
	variable, ok := e.(*syntax.UserVariable)
	return ok && variable.Name == name && variable.Value == nil
}

func readsItself(e syntax.Expr, name string) bool {
	return syntax.Any(e, func(e syntax.Expr) bool { return isRead(e, name) })
}

// asChoice gives IF, IFNULL or COALESCE as a CASE, and is nil for what is no choice.
func asChoice(e syntax.Expr) *syntax.Case {
	switch e := e.(type) {
	case *syntax.Case:
		return e
	case *syntax.Call:
		if e.Name == "if" && len(e.Args) == 3 {
			return &syntax.Case{Whens: e.Args[:1], Then: e.Args[1:2], Else: e.Args[2]}
		}
		if (e.Name == "ifnull" || e.Name == "coalesce") && len(e.Args) == 2 {
			return &syntax.Case{Whens: []syntax.Expr{operator("is null", e.Args[0])}, Then: e.Args[1:], Else: e.Args[0]}
		}
	}
	return nil
}

func mapBranches(choice *syntax.Case, replace func(syntax.Expr) syntax.Expr) *syntax.Case {
	mapped := syntax.Case{Operand: choice.Operand, Whens: choice.Whens}
	for _, result := range choice.Then {
		mapped.Then = append(mapped.Then, replace(result))
	}
	mapped.Else = replace(cmp.Or[syntax.Expr](choice.Else, &syntax.Literal{Kind: syntax.Null}))
	return &mapped
}

// eachOutcome replaces each result that the choices in a value can come to.
func eachOutcome(e syntax.Expr, name string, replace func(syntax.Expr) syntax.Expr) syntax.Expr {
	if choice := asChoice(e); choice != nil && readsItself(e, name) {
		return mapBranches(choice, func(result syntax.Expr) syntax.Expr { return eachOutcome(result, name, replace) })
	}
	return replace(e)
}

// keepsItself reports whether an assignment may give the variable as it is, and so has the type in which that is read.
func keepsItself(assignment *syntax.UserVariable) (keeps bool) {
	eachOutcome(assignment.Value, assignment.Name, func(e syntax.Expr) syntax.Expr {
		keeps = keeps || isRead(e, assignment.Name)
		return e
	})
	return keeps
}

// amountAdded gives what a sum adds to a variable, and is nil for anything else.
func amountAdded(e syntax.Expr, name string) syntax.Expr {
	sum, ok := e.(*syntax.Call)
	if !ok || sum.Name != "+" && sum.Name != "-" {
		return nil
	}
	own, other := sum.Args[0], sum.Args[1]
	if sum.Name == "-" {
		other = operator("negate", other)
	} else if readsItself(other, name) {
		own, other = other, own
	}
	if isRead(own, name) {
		return other
	}
	if inner := amountAdded(own, name); inner != nil {
		return operator("+", inner, other)
	}
	return nil
}

// withOneAssignment turns IF(c, @n := a, @n := b) into @n := IF(c, a, b).
func withOneAssignment(e syntax.Expr) syntax.Expr {
	choice := asChoice(e)
	if choice == nil || !isAssignment(choice.Else) {
		return e
	}
	assignment := *choice.Else.(*syntax.UserVariable)
	if slices.ContainsFunc(choice.Then, func(e syntax.Expr) bool { return !isAssignment(e) || e.(*syntax.UserVariable).Name != assignment.Name }) {
		return e
	}
	assignment.Value = mapBranches(choice, func(e syntax.Expr) syntax.Expr { return e.(*syntax.UserVariable).Value })
	return &assignment
}
