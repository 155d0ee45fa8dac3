package symexec

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// continuesList reports whether tidied will merge an operand into its node.
func continuesList(e ir.Expr, position int, operand ir.Expr) bool {
	switch e := e.(type) {
	case *ir.Case:
		_, isCase := operand.(*ir.Case)
		return isCase && position == 2*len(e.Whens)
	case *ir.Operation:
		inner, ok := operand.(*ir.Operation)
		return ok && inner.Op == e.Op && (e.Op == ir.OpAnd || e.Op == ir.OpOr || e.Op == ir.OpConcat)
	}
	return false
}

// tidied flattens a node whose operands were columns while the script ran.
func tidied(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Case:
		flat := &ir.Case{Else: e.Else, Type: e.Type}
		for _, when := range e.Whens {
			flat.Whens = append(flat.Whens, ir.When{If: loosened(when.If), Then: when.Then})
		}
		if inner, ok := e.Else.(*ir.Case); ok {
			flat.Whens, flat.Else = append(flat.Whens, inner.Whens...), inner.Else
		}
		if outer, ok := onlyBranch(flat); ok {
			if inner, ok := onlyBranch(outer.Then); ok && cannotFail(inner.If) {
				flat.Whens = []ir.When{{If: ir.And(outer.If, inner.If), Then: inner.Then}}
			}
		}
		return flat
	case *ir.Call:
		if last := len(e.Args) - 1; e.Func == "coalesce" {
			if inner, ok := e.Args[last].(*ir.Call); ok && inner.Func == e.Func {
				return &ir.Call{Func: e.Func, Args: slices.Concat(e.Args[:last], inner.Args), Type: e.Type}
			}
		}
	case *ir.Operation:
		switch e.Op {
		case ir.OpAnd, ir.OpOr:
			return connect(e.Op, e.Args)
		case ir.OpConcat:
			return Concat(e.Args...)
		case ir.OpIsNotNull:
			if branch, ok := onlyBranch(e.Args[0]); ok {
				if test, ok := branch.If.(*ir.Call); ok && test.Func == "starts_with" && test.Args[0] == branch.Then {
					return ir.IsTrue(test)
				}
			}
		}
	}
	return e
}

// onlyBranch gives that of a case which has one, and no else.
func onlyBranch(e ir.Expr) (ir.When, bool) {
	if choice, ok := e.(*ir.Case); ok && len(choice.Whens) == 1 && choice.Else == nil {
		return choice.Whens[0], true
	}
	return ir.When{}, false
}

// cannotFail holds for a condition that only compares, so that no other need guard it.
func cannotFail(e ir.Expr) bool {
	var isSafe bool
	switch e := e.(type) {
	case *ir.Column, *ir.Literal:
		isSafe = true
	case *ir.Operation:
		isSafe = e.Type.Base == ir.Boolean
	case *ir.Cast:
		isSafe = e.Try
	case *ir.Call:
		isSafe = e.Func == "starts_with" || e.Func == "coalesce"
	}
	return isSafe && !slices.ContainsFunc(ir.Operands(e), func(operand ir.Expr) bool { return !cannotFail(operand) })
}

// Concat joins texts, with neighbouring constants as one. A text that a script builds stays one flat list of its parts.
func Concat(texts ...ir.Expr) ir.Expr {
	joined := ir.Concat(texts...)
	operation, ok := joined.(*ir.Operation)
	if !ok || operation.Op != ir.OpConcat {
		return joined
	}
	var parts []ir.Expr
	for _, part := range operation.Args {
		if text, ok := part.(*ir.Literal); ok && !text.Null && len(parts) > 0 {
			if before, ok := parts[len(parts)-1].(*ir.Literal); ok && !before.Null {
				parts[len(parts)-1] = ir.Text(before.Text + text.Text)
				continue
			}
		}
		parts = append(parts, part)
	}
	return ir.Concat(parts...)
}

// loosened gives a condition for a place where null counts as false.
func loosened(condition ir.Expr) ir.Expr {
	switch e := condition.(type) {
	case *ir.Call:
		if e.Func == "coalesce" && len(e.Args) == 2 && ir.IsBool(e.Args[1], false) {
			return loosened(e.Args[0])
		}
	case *ir.Operation:
		switch {
		case e.Op == ir.OpSame && (ir.TypeOf(e.Args[0]).NotNull || ir.TypeOf(e.Args[1]).NotNull):
			return ir.Eq(e.Args[0], e.Args[1])
		case e.Op == ir.OpAnd || e.Op == ir.OpOr:
			parts := make([]ir.Expr, len(e.Args))
			for i, part := range e.Args {
				parts[i] = loosened(part)
			}
			return connect(e.Op, parts)
		}
	}
	return condition
}
