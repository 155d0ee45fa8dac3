package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// cannotFail proves that leaving an expression out hides no error. A load may be all that evaluates a value on which Kettle fails.
func (k *knowledge) cannotFail(exprs ...ir.Expr) proof {
	return forAll(exprs, func(expr ir.Expr) proof {
		own := sure
		switch e := expr.(type) {
		case *ir.Column:
			return k.remembered(e, infallible, func(from *origin) proof { return k.cannotFail(from.sources...) })
		case *ir.Macro:
			own = sureIf(!intrinsic.CanFail(e) || intrinsic.Calls(e, intrinsic.Divide) && isPositiveLiteral(e.Args[1]))
		case *ir.Cast:
			own = k.alwaysCasts(e)
		case *ir.Operation:
			own = sureIf(e.Op != ir.OpMod || isPositiveLiteral(e.Args[1]))
		case *ir.Subquery, *ir.Unavailable:
			own = proof{}
		}
		if !own.holds {
			return own
		}
		return own.and(k.cannotFail(ir.Operands(expr)...))
	})
}

func (k *knowledge) alwaysCasts(cast *ir.Cast) proof {
	from, to := ir.TypeOf(cast.Value), cast.Type
	switch {
	case cast.Try, to.Base == ir.Varchar, from.SameStorage(to), losesNothing(from, to),
		from.IsNumeric() && to.Base == ir.Double, from.IsTemporal() && to.IsTemporal(), from.Base == ir.Boolean && to.IsWhole():
		return sure
	case from.Base == ir.Varchar && to.Base == ir.BigInt:
		return k.has(cast.Value, wholeText)
	case from.Base == ir.Varchar && to.Base == ir.Double:
		return k.has(cast.Value, numberText)
	}
	return sureIf(from.IsWhole() && to.Base == ir.Int && k.spanOf(cast.Value).isWithin(integers))
}

// losesNothing reports whether every value of one exact type is a value of another.
func losesNothing(from, to ir.Type) bool {
	if !from.IsExact() || !to.IsExact() {
		return false
	}
	if to.IsWhole() {
		return from.Base == to.Base || from.Base == ir.Int
	}
	precision, scale := from.Digits()
	return scale <= to.Scale && precision-scale <= to.Precision-to.Scale
}

func callsFailing(e ir.Expr) bool {
	macro, ok := e.(*ir.Macro)
	return ok && intrinsic.CanFail(macro) || slices.ContainsFunc(ir.Operands(e), callsFailing)
}

// neverFails reports whether no node under some rows can stop the build, so that they need not be read.
func neverFails(rows ir.Relation) bool {
	safe := true
	for _, node := range ir.PostOrder(nil, rows) {
		if _, isHandwritten := node.(*ir.Handwritten); isHandwritten {
			return false
		}
		for _, e := range ir.Exprs(node) {
			ir.Walk(e, func(e ir.Expr) {
				macro, isMacro := e.(*ir.Macro)
				cast, isCast := e.(*ir.Cast)
				safe = safe && (!isMacro || !intrinsic.CanFail(macro)) && (!isCast || losesNothing(ir.TypeOf(cast.Value), cast.Type))
			})
		}
	}
	return safe
}
