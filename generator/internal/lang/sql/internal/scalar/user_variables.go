package scalar

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var runningDoubles = diag.Define(diag.Code{
	ID: "K343", Title: "a running total may differ in its last digit",
	Doc:     "MySQL adds fractions to a variable as doubles, one row after another. The query adds decimals exactly, and doubles in any order.",
	Example: "`@total := @total + amount`",
})

// AsNewVariable gives a value as MySQL reads it from a variable that did not exist when the statement began. The server takes
// such a variable for a text, and so computes with it in doubles.
func (b *Builder) AsNewVariable(v Value) Value {
	if v.isNull() || !b.known(v) {
		return of(ir.Null(varchar))
	}
	read := of(b.text(v)).collatedAs(v)
	if isNumeric(v) {
		read.numbered = ir.CastTo(v.Expr, double)
	}
	return read
}

// WithInitial gives a variable's first value in place of another, on the rows that come before it has been set.
func (b *Builder) WithInitial(isUnset ir.Expr, initial, later Value) Value {
	chosen := b.Choose([]Value{of(isUnset)}, []Value{initial, later})
	if later.numbered != nil {
		chosen.numbered = ir.If(isUnset, ir.CastTo(b.number(initial).Expr, double), later.numbered)
	}
	return chosen
}

// RunningTotal adds up the amounts of a window's rows, from a start that may be nil. After a null it stays null.
// The window is ordered by the rows' numbers.
func (b *Builder) RunningTotal(start *Value, amount Value, over ir.Window, inDoubles bool) Value {
	fold := func(name string, result ir.Type, operand ir.Expr) ir.Expr {
		window := over
		window.Func, window.Args, window.Type = name, []ir.Expr{operand}, result.WithNotNull(ir.TypeOf(operand).NotNull)
		return &window
	}
	amount = b.number(amount)
	sum := of(total(Aggregation{Call: &syntax.Call{Name: "sum"}, Fold: func(f *ir.Aggregate) ir.Expr { return fold(f.Func, f.Type, f.Args[0]) }}, amount.exact()))
	if n, _ := wholeConstant(amount.Expr); n == 1 && len(over.Partition) == 0 {
		sum = of(over.Order[0].Value)
	}
	if !amount.Type().NotNull {
		sum.Expr = ir.If(fold("bool_and", boolean, ir.IsNotNull(amount.Expr)), sum.Expr, nil)
	}
	if start != nil {
		sum = b.add(b.number(*start), sum)
	}
	if !inDoubles || sum.failed() {
		return sum
	}
	if !amount.Type().IsWhole() {
		b.Notes.Add(runningDoubles, "")
	}
	return of(ir.CastTo(sum.Expr, double))
}

// IsZero reports whether a value is the constant 0.
func (v Value) IsZero() bool {
	return ir.IsBool(compared(v.Expr, ir.OpEq, 0), true) && v.Type().IsWhole()
}
