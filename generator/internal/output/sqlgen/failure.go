package sqlgen

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var safeFunctions = strings.Fields(`
	ceil coalesce concat_ws date_trunc day floor greatest hour least length lower ltrim minute month nullif quarter replace
	reverse rtrim second sign starts_with strpos translate trim upper year`)

// mayFail reports whether some row could make an expression stop the query. Such an expression must stay under its guards.
func mayFail(e ir.Expr) bool {
	return failsItself(e) || slices.ContainsFunc(ir.Operands(e), mayFail)
}

// mayOnlyOverflow reports whether an expression fails for nothing but a sum or a product that is too large.
func mayOnlyOverflow(expr ir.Expr) bool {
	e, ok := expr.(*ir.Operation)
	isHarmless := ok && e.Op != ir.OpDiv && e.Op != ir.OpMod && e.Op != ir.OpLike || !failsItself(expr)
	return isHarmless && !slices.ContainsFunc(ir.Operands(expr), func(operand ir.Expr) bool { return !mayOnlyOverflow(operand) })
}

// usesVariable reports whether an expression has a variable that only a macro round it can bind.
func usesVariable(e ir.Expr) bool {
	return intrinsic.Calls(e, intrinsic.LoopVariable, intrinsic.TurnValue, intrinsic.SQLMember) || slices.ContainsFunc(ir.Operands(e), usesVariable)
}

func failsItself(expr ir.Expr) bool {
	switch e := expr.(type) {
	case *ir.Macro:
		return intrinsic.CanFail(e)
	case *ir.Call:
		return !slices.Contains(safeFunctions, e.Func) && (e.Func != "substr" || slices.ContainsFunc(e.Args[1:], ir.Contains[*ir.Column]))
	case *ir.Cast:
		from := ir.TypeOf(e.Value)
		widens := from.SameStorage(e.Type) || from.IsNumeric() && e.Type.Base == ir.Double || from.IsWhole() && e.Type.Base == ir.BigInt
		return !e.Try && !widens && e.Type.Base != ir.Varchar && (!from.IsTemporal() || !e.Type.IsTemporal())
	case *ir.Operation:
		isArithmetic := slices.Contains([]ir.Op{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod, ir.OpNeg}, e.Op)
		return isArithmetic && e.Type.Base != ir.Double || e.Op == ir.OpLike && len(e.Args) > 2
	}
	return false
}

// maySkip reports whether an expression can do without one of its operands on some rows.
func maySkip(expr ir.Expr, operand int) bool {
	switch e := expr.(type) {
	case *ir.Case:
		return operand > 0
	case *ir.Call:
		return e.Func == "coalesce" && operand > 0
	case *ir.Operation:
		return e.Op == ir.OpAnd || e.Op == ir.OpOr || (e.Op == ir.OpIn || e.Op == ir.OpBetween) && operand > 0
	case *ir.Aggregate:
		return e.Filter != nil
	case *ir.Macro:
		// A pack's macro may do anything.
		return operand > 0 || intrinsic.Of(e) == nil
	}
	return false
}
