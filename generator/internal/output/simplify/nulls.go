package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var strictFunctions = []string{
	"abs", "ceil", "date_trunc", "day", "floor", "hour", "length", "lower", "lpad", "ltrim", "minute", "month", "quarter", "replace",
	"round", "rpad", "rtrim", "second", "starts_with", "strpos", "substr", "trim", "upper", "year",
}

// isStrict reports whether a node gives null if an operand is null, and only then.
func isStrict(expr ir.Expr) bool {
	switch e := expr.(type) {
	case *ir.Operation:
		return slices.Contains([]ir.Op{
			ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpNeg, ir.OpConcat, ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe, ir.OpLike, ir.OpNot,
		}, e.Op)
	case *ir.Call:
		return slices.Contains(strictFunctions, e.Func)
	case *ir.Cast:
		return !e.Try
	case *ir.Macro:
		f := intrinsic.Of(e)
		return f != nil && f.PassesNull && f.Nulls == intrinsic.OnlyForNullArguments && len(e.Args) == 1
	}
	return false
}

// notNull proves that an expression has a value on every row, given some that are known to have one.
func (k *knowledge) notNull(expr ir.Expr, given ...ir.Expr) proof {
	if ir.TypeOf(expr).NotNull || isAmong(given, expr) {
		return sure
	}
	ofOperand := func(e ir.Expr) proof { return k.notNull(e, given...) }
	switch e := expr.(type) {
	case *ir.Column:
		return k.columnNotNull(e)
	case *ir.Case:
		return sureIf(e.Else != nil).and(forAll(resultsOf(e), ofOperand))
	case *ir.Call:
		if text := emptiedText(e); text != nil {
			return ofOperand(text).and(k.has(text, notEmpty))
		}
		if e.Func == "coalesce" {
			return forAny(e.Args, ofOperand)
		}
	case *ir.Operation:
		if e.Op == ir.OpAnd || e.Op == ir.OpOr || e.Op == ir.OpIn || e.Op == ir.OpBetween || e.Op == ir.OpMod && isPositiveLiteral(e.Args[1]) {
			return forAll(e.Args, ofOperand)
		}
	}
	if !isStrict(expr) {
		return proof{}
	}
	return forAll(ir.Operands(expr), ofOperand)
}

func (k *knowledge) columnNotNull(column *ir.Column) proof {
	if k.isOptional[column] {
		return proof{}
	}
	return k.remembered(column, trait{kind: fact.NotNull}, func(from *origin) proof {
		switch {
		case from.version != nil:
			return k.storedNotNull(from)
		case from.sources == nil:
			return proof{}
		}
		return forAll(from.sources, func(e ir.Expr) proof { return k.notNull(e) })
	})
}

func (k *knowledge) storedNotNull(from *origin) proof {
	if from.declared.Type.NotNull {
		return sure
	}
	return k.ask(from.version, fact.Fact{Kind: fact.NotNull, Columns: []string{from.declared.Name}})
}

// withValues adds to a list the expressions that have a value wherever a condition is true.
func withValues(list []ir.Expr, condition ir.Expr) []ir.Expr {
	for _, part := range conjuncts(condition) {
		if test, ok := operation(part, ir.OpIsNotNull, ir.OpIn, ir.OpBetween); ok {
			part = test.Args[0]
		}
		list = withValue(list, part)
	}
	return list[max(len(list)-mostRemembered, 0):]
}

func withValue(list []ir.Expr, e ir.Expr) []ir.Expr {
	if text := emptiedText(e); text != nil {
		return withValue(append(slices.Clip(list), e), text)
	}
	if !isStrict(e) {
		if ir.TypeOf(e).NotNull {
			return list
		}
		return append(slices.Clip(list), e)
	}
	for _, operand := range ir.Operands(e) {
		list = withValue(list, operand)
	}
	return list
}

// farthestNull is the number of nodes through which a null is followed.
const farthestNull = 8

// passesNull reports whether a value is null wherever one of those that it is computed from is.
func (f folder) passesNull(value, source ir.Expr, depth int) bool {
	operands := ir.Operands(value)
	if column, ok := value.(*ir.Column); ok && f.definitionIn(f.shape, column) != nil {
		operands = []ir.Expr{f.definitionIn(f.shape, column)}
	} else if function := intrinsic.Of(value); function != nil && function.PassesNull {
		operands = operands[:1]
	} else if !isStrict(value) {
		operands = nil
	}
	return same(value, source) || depth > 0 && slices.ContainsFunc(operands, func(e ir.Expr) bool { return f.passesNull(e, source, depth-1) })
}
