package instants

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// valueArguments says which arguments a function may give back. One that is not listed computes a new wall clock.
var valueArguments = map[string][]int{
	"min": {0}, "max": {0}, "min_by": {0}, "max_by": {0},
	"lag": {0, 2}, "lead": {0, 2}, "first_value": {0}, "last_value": {0}, "nth_value": {0},
}

// chosenFrom lists the values of which an expression gives one. Rebuild makes the same choice among as many others.
func chosenFrom(e ir.Expr) (values []ir.Expr, rebuild func([]ir.Expr) ir.Expr) {
	switch e := e.(type) {
	case *ir.Case:
		return branches(e)
	case *ir.Aggregate:
		return arguments(e.Args, valueArguments[e.Func], func(args []ir.Expr) ir.Expr {
			other := *e
			other.Args = args
			return &other
		})
	case *ir.Window:
		return arguments(e.Args, valueArguments[e.Func], func(args []ir.Expr) ir.Expr {
			other := *e
			other.Args = args
			return &other
		})
	case *ir.Call:
		with := func(args []ir.Expr) ir.Expr { return &ir.Call{Func: e.Func, Args: args, Type: e.Type} }
		if slices.Contains([]string{"coalesce", "nullif", "greatest", "least"}, e.Func) {
			return e.Args, with
		}
		if e.Func == "date_trunc" && isWithinMinute(e.Args[0]) {
			return arguments(e.Args, []int{1}, with)
		}
	case *ir.Macro:
		if intrinsic.Calls(e, intrinsic.First, intrinsic.Last, intrinsic.Julian, intrinsic.Gregorian) {
			return arguments(e.Args, []int{0}, func(args []ir.Expr) ir.Expr { return intrinsic.Of(e).Call(args...) })
		}
	}
	return nil, nil
}

// isWithinMinute reports whether every time zone cuts a unit off alike.
func isWithinMinute(unit ir.Expr) bool {
	literal, ok := ir.AsLiteral(unit)
	return ok && (literal.Text == "millisecond" || literal.Text == "second")
}

func branches(choice *ir.Case) ([]ir.Expr, func([]ir.Expr) ir.Expr) {
	values := []ir.Expr{choice.Else}
	for _, when := range choice.Whens {
		values = append(values, when.Then)
	}
	return values, func(others []ir.Expr) ir.Expr {
		whens := make([]ir.When, len(choice.Whens))
		for i, when := range choice.Whens {
			whens[i] = ir.When{If: when.If, Then: others[i+1]}
		}
		return &ir.Case{Whens: whens, Else: others[0], Type: choice.Type}
	}
}

func arguments(args []ir.Expr, positions []int, with func([]ir.Expr) ir.Expr) (values []ir.Expr, rebuild func([]ir.Expr) ir.Expr) {
	for _, position := range positions {
		if position < len(args) {
			values = append(values, args[position])
		}
	}
	return values, func(others []ir.Expr) ir.Expr {
		replaced := slices.Clone(args)
		for i, other := range others {
			replaced[positions[i]] = other
		}
		return with(replaced)
	}
}
