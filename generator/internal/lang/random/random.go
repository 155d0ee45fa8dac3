// Package random draws random values. The planner stores the rows that hold one, so that all their readers see the same.
package random

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Drawn labels a step that gives random values.
var Drawn = diag.Define(diag.Code{
	ID: "K340", Title: "values are random",
	Doc: "The step draws random values, so they are not those of any run of Kettle. Each build draws them once, into a table that " +
		"all later models read. A row that a load has stored keeps its values. Every UUID is of version 4.",
	Example: "`uuid()`, or Generate random value.",
})

// Fraction is a double from 0 up to 1.
func Fraction() ir.Expr { return intrinsic.Random.CallAs(ir.Double.Type()) }

// UUID is the text of one, in lower case.
func UUID() ir.Expr { return intrinsic.Random.CallAs(ir.Varchar.Type()).With("kind", "uuid") }

// Word is 63 bits in base 32.
func Word() ir.Expr { return intrinsic.Random.CallAs(ir.Varchar.Type()).With("kind", "word") }

// In reports whether an expression draws a value, outside its subqueries.
func In(e ir.Expr) (draws bool) {
	ir.Walk(e, func(e ir.Expr) { draws = draws || intrinsic.Calls(e, intrinsic.Random) })
	return draws
}
