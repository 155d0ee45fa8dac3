package syntax

import "slices"

// Operands lists the expressions directly inside one. Those of a subquery's own query are not among them.
func Operands(e Expr) []Expr {
	var operands []Expr
	switch e := e.(type) {
	case *Call:
		operands = slices.Concat(e.Args, SortValues(e.Order), []Expr{e.Filter, e.Separator})
		if e.Over != nil {
			operands = slices.Concat(operands, e.Over.Partition, SortValues(e.Over.Order))
		}
	case *Case:
		operands = slices.Concat([]Expr{e.Operand, e.Else}, e.Whens, e.Then)
	case *Cast:
		operands = []Expr{e.Value, e.Style}
	case *UserVariable:
		operands = []Expr{e.Value}
	case *Subquery:
		operands = []Expr{e.Operand}
	}
	return slices.DeleteFunc(operands, func(e Expr) bool { return e == nil })
}

// SortValues lists what the keys sort by.
func SortValues(keys []SortKey) []Expr {
	values := make([]Expr, len(keys))
	for i, key := range keys {
		values[i] = key.Value
	}
	return values
}

// Any reports whether an expression, which may be nil, or anything inside it passes a test.
func Any(e Expr, test func(Expr) bool) bool {
	return e != nil && (test(e) || slices.ContainsFunc(Operands(e), func(inner Expr) bool { return Any(inner, test) }))
}

// Conjuncts lists the conditions that AND joins. The condition may be nil.
func Conjuncts(condition Expr) []Expr {
	if condition == nil {
		return nil
	}
	call, ok := condition.(*Call)
	if !ok || call.Name != "and" {
		return []Expr{condition}
	}
	var all []Expr
	for _, arg := range call.Args {
		all = append(all, Conjuncts(arg)...)
	}
	return all
}
