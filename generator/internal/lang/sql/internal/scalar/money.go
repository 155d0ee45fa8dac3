package scalar

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// PostgreSQL's money is a whole number of cents.

var heldMoney = ir.DecimalType(19, 2)

func money(amount ir.Expr) Value { return Value{Expr: amount, traits: traits{form: ir.Money}} }

func (v Value) isPostgresMoney() bool { return v.form == ir.Money }

func (b *Builder) applyToMoney(name string, f *function, args []Value) Value {
	other := slices.IndexFunc(args, func(v Value) bool { return !v.isPostgresMoney() })
	switch {
	case name == "+", name == "-", name == "*" && other >= 0 && args[other].Type().IsWhole():
		return money(f.build(b, args).Expr)
	case name == "concat", name == "concat_ws", name == "||":
		return f.build(b, args)
	case name == "*" && other >= 0:
		return b.fromCents(ir.Mul(cents(args[1-other]), b.real(args[other])))
	case name != "/" || other == 0:
		return b.Refuse("%s of money that is not cast to numeric", name)
	case other < 0:
		return b.divide(of(cents(args[0])), of(cents(args[1])))
	case args[1].Type().IsWhole():
		return money(quotient(args[0].Expr, args[1].Expr, heldMoney, true))
	}
	return b.fromCents(b.divide(of(cents(args[0])), of(b.real(args[1]))).Expr)
}

func cents(amount Value) ir.Expr {
	return ir.CastTo(ir.CastTo(times(amount.Expr, 100), bigint), double)
}

// fromCents rounds a double as PostgreSQL does, with halves to the even cent.
func (b *Builder) fromCents(cents ir.Expr) Value {
	whole := ir.CastTo(ir.CastTo(b.roundDouble(cents, 0), bigint), ir.DecimalType(19, 0))
	return money(ir.CastTo(ir.Mul(whole, ir.Exact("0.01")), heldMoney))
}

// moneyDigits takes the currency sign and the commas out of a text that is cast to money.
func (b *Builder) moneyDigits(text Value) Value {
	b.Notes.Add(dollars, "")
	return of(replaceMatches(replaceMatches(b.text(text), `[$, ]`, ""), `^\((.*)\)$`, "-$1"))
}

func (b *Builder) moneyText(v Value) ir.Expr {
	b.Notes.Add(dollars, "")
	size := intrinsic.FormatNumber.Call(ir.Func("abs", v.Type(), v.Expr)).With("places", 2).With("grouping", ",")
	return ir.Concat(ir.If(compared(v.Expr, ir.OpLt, 0), ir.Text("-$"), ir.Text("$")), size)
}
