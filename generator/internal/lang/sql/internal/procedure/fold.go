package procedure

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// folded works out what an expression of whole numbers, truths and texts that are all constants gives.
func folded(e ir.Expr) ir.Expr {
	return (&ir.Rewriter{Skip: func(ir.Relation) bool { return true }, Expr: func(_, e ir.Expr) ir.Expr {
		switch e := e.(type) {
		case *ir.Operation:
			return foldedOperation(e)
		case *ir.Case:
			return foldedCase(e)
		case *ir.Cast:
			if n, isWhole := wholeOf(e.Value); isWhole && e.Type.IsWhole() && int64(int32(n)) == n {
				return &ir.Literal{Type: e.Type.WithNotNull(true), Text: strconv.FormatInt(n, 10)}
			}
		case *ir.Call:
			return foldedCall(e)
		}
		return e
	}}).Value(e)
}

func wholeOf(e ir.Expr) (int64, bool) {
	literal, ok := ir.AsLiteral(e)
	if !ok || literal.Null {
		return 0, false
	}
	if literal.Type.Base == ir.Boolean {
		return map[string]int64{"true": 1}[literal.Text], true
	}
	n, err := strconv.ParseInt(literal.Text, 10, 32)
	return n, err == nil && literal.Type.IsExact()
}

func textOf(e ir.Expr) (string, bool) {
	literal, ok := ir.AsLiteral(e)
	if !ok || literal.Null || literal.Type.Base != ir.Varchar {
		return "", false
	}
	return literal.Text, true
}

func isLiteral(e ir.Expr) bool {
	_, is := ir.AsLiteral(e)
	return is
}

var orders = map[ir.Op][]int{
	ir.OpEq: {0}, ir.OpSame: {0}, ir.OpNe: {-1, 1}, ir.OpDiffers: {-1, 1}, ir.OpLt: {-1}, ir.OpLe: {-1, 0}, ir.OpGt: {1}, ir.OpGe: {0, 1},
}

func foldedOperation(e *ir.Operation) ir.Expr {
	switch e.Op {
	case ir.OpAnd:
		return ir.And(e.Args...)
	case ir.OpOr:
		return ir.Or(e.Args...)
	case ir.OpIsNull:
		return ir.IsNull(e.Args[0])
	case ir.OpIsNotNull:
		return ir.IsNotNull(e.Args[0])
	default:
	}
	switch {
	case slices.ContainsFunc(e.Args, func(arg ir.Expr) bool { return !isLiteral(arg) }), e.Op == ir.OpBetween:
		return e
	case e.Op == ir.OpIn:
		var matches []ir.Expr
		for _, member := range e.Args[1:] {
			matches = append(matches, folded(ir.Eq(e.Args[0], member)))
		}
		return ir.Or(matches...)
	case slices.ContainsFunc(e.Args, ir.IsNullLiteral):
		if e.Op == ir.OpSame || e.Op == ir.OpDiffers {
			return ir.Compare(e.Op, e.Args...)
		}
		return ir.Null(e.Type)
	case e.Op == ir.OpNot:
		return ir.Not(e.Args[0])
	}
	a, isWhole := wholeOf(e.Args[0])
	b, bothWhole := wholeOf(e.Args[len(e.Args)-1])
	first, isText := textOf(e.Args[0])
	second, bothText := textOf(e.Args[len(e.Args)-1])
	result, computes := map[ir.Op]int64{ir.OpAdd: a + b, ir.OpSub: a - b, ir.OpMul: a * b, ir.OpNeg: -a}[e.Op]
	switch {
	case isWhole && bothWhole && orders[e.Op] != nil:
		return ir.Bool(slices.Contains(orders[e.Op], cmp.Compare(a, b)))
	case isWhole && bothWhole && computes && e.Type.IsWhole():
		return &ir.Literal{Type: e.Type.WithNotNull(true), Text: strconv.FormatInt(result, 10)}
	case isText && bothText && (e.Op == ir.OpEq || e.Op == ir.OpNe):
		return ir.Bool((first == second) == (e.Op == ir.OpEq))
	}
	return e
}

func foldedCase(e *ir.Case) ir.Expr {
	if !slices.ContainsFunc(e.Whens, func(when ir.When) bool { return isLiteral(when.If) }) {
		return e
	}
	whens := slices.Clone(e.Whens)
	for i, when := range whens {
		if ir.IsNullLiteral(when.If) {
			whens[i].If = ir.Bool(false)
		}
	}
	return folded(ir.CastTo(ir.Choose(whens, e.Else), e.Type))
}

func foldedCall(e *ir.Call) ir.Expr {
	if e.Func == "coalesce" && isLiteral(e.Args[0]) {
		return ir.CastTo(ir.Coalesce(e.Args...), e.Type)
	}
	if len(e.Args) != 1 {
		return e
	}
	text, isText := textOf(e.Args[0])
	switch isPlain := isText && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }); {
	case isPlain && e.Func == "lower":
		return ir.Text(strings.ToLower(text))
	case isPlain && e.Func == "upper":
		return ir.Text(strings.ToUpper(text))
	}
	return e
}
