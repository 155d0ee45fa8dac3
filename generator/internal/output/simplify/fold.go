package simplify

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mostRemembered bounds the conditions and dependencies that are carried along, so that a long flow costs no more for each step.
const mostRemembered = 48

// longestInlined is the length up to which a constant is put where its column was named.
const longestInlined = 26

// folder simplifies the expressions of one node.
type folder struct {
	*round
	shape *shape
	// provides reports whether a column is of the node's own rows, and not of an enclosing query's.
	provides func(*ir.Column) bool
	// keepsWindows is set where a window is all that keeps an engine from checking rows that a filter drops.
	keepsWindows bool
	// filtered have a value because of a filter or of another part of an `and`. An engine may evaluate those later.
	filtered []ir.Expr
	// guarded have one because of the enclosing branches of a case, which also make taken true and keep passed from being so.
	guarded, taken, passed []ir.Expr
}

func (f folder) hasValue(e ir.Expr) proof {
	return f.notNull(e, slices.Concat(f.filtered, f.guarded)...)
}

// value gives an expression with the same result and the same type.
func (f folder) value(expr ir.Expr) ir.Expr {
	switch e := expr.(type) {
	case nil:
		return nil
	case *ir.Column:
		return cmp.Or(f.originals[e], e)
	case *ir.Conversion:
		return f.value(e.Result)
	case *ir.Operation:
		return f.operation(e, false)
	case *ir.Case:
		return f.choice(e)
	case *ir.Cast:
		return f.cast(e)
	case *ir.Call:
		return f.call(e)
	case *ir.Macro:
		return f.macro(e)
	case *ir.Window:
		return f.window(e)
	case *ir.Aggregate:
		return f.aggregate(e)
	case *ir.Subquery:
		if e.Operand != nil {
			return &ir.Subquery{Kind: e.Kind, Rows: e.Rows, Column: e.Column, Operand: f.value(e.Operand)}
		}
	}
	return expr
}

// operand is value where a short constant reads better than the name of its column.
func (f folder) operand(e ir.Expr) ir.Expr {
	e = f.value(e)
	column, ok := e.(*ir.Column)
	if !ok {
		return e
	}
	literal, always := f.constantOf(column)
	if literal != nil && literal.Type.SameStorage(column.Type) && len(literal.Text) <= longestInlined && f.uses(always) {
		return literal
	}
	return e
}

// acrossRows is the folder for what a window or an aggregate evaluates on other rows, for which no branch was taken.
func (f folder) acrossRows() folder {
	return folder{round: f.round, shape: f.shape, provides: f.provides, filtered: f.shape.withValues}
}

func (f folder) within(condition ir.Expr) folder {
	f.guarded, f.taken = withValues(f.guarded, condition), remember(f.taken, conjuncts(condition)...)
	return f
}

func (f folder) past(condition ir.Expr) folder {
	alternatives := []ir.Expr{condition}
	if either, ok := operation(condition, ir.OpOr); ok {
		alternatives = either.Args
	}
	for _, alternative := range alternatives {
		if test, ok := operation(alternative, ir.OpIsNull); ok {
			f.guarded = withValue(f.guarded, test.Args[0])
		}
	}
	f.passed = remember(f.passed, alternatives...)
	return f
}

func remember[T any](list []T, more ...T) []T {
	list = slices.Concat(list, more)
	return list[max(len(list)-mostRemembered, 0):]
}

// choice drops the branches that are never reached.
func (f folder) choice(e *ir.Case) ir.Expr {
	var whens []ir.When
	otherwise := e.Else
	guardsFailure := slices.ContainsFunc(resultsOf(e), mayRaise)
	for _, when := range e.Whens {
		judge := f
		if guardsFailure {
			judge.filtered = nil
		}
		condition := judge.condition(when.If)
		if ir.IsBool(condition, true) {
			otherwise, f.hasChanged = when.Then, true
			break
		}
		if !ir.IsBool(condition, false) {
			whens, f = append(whens, ir.When{If: condition, Then: f.within(condition).operand(when.Then)}), f.past(condition)
		}
	}
	if otherwise = f.operand(otherwise); otherwise == nil {
		otherwise = ir.Null(e.Type)
	}
	for len(whens) > 0 && sameResult(whens[len(whens)-1].Then, otherwise) && f.uses(f.cannotFail(whens[len(whens)-1].If)) {
		whens = whens[:len(whens)-1]
	}
	if len(whens) == 0 {
		return typed(otherwise, e)
	}
	if plain := f.withoutBranches(whens, otherwise); plain != nil {
		return typed(plain, e)
	}
	folded := &ir.Case{Whens: whens, Type: e.Type}
	if nested, ok := otherwise.(*ir.Case); ok && nested.Type.SameStorage(e.Type) {
		folded.Whens, folded.Else = slices.Concat(whens, nested.Whens), nested.Else
	} else if !ir.IsNullLiteral(otherwise) {
		folded.Else = otherwise
	}
	before, after := ir.CommonOf(resultsOf(e)...), ir.CommonOf(resultsOf(folded)...)
	if before.SameStorage(after) || !after.Known() {
		return withBareConstants(folded)
	}
	return typed(&ir.Case{Whens: folded.Whens, Else: folded.Else, Type: after}, e)
}

// withBareConstants drops the casts of whole constants, where another result makes the choice a bigint anyway.
func withBareConstants(choice *ir.Case) *ir.Case {
	bare := func(result ir.Expr) ir.Expr {
		if n, isConstant := smallWhole(result); isConstant {
			return ir.Whole(n)
		}
		return result
	}
	whens := mapped(choice.Whens, func(when ir.When) ir.When { return ir.When{If: when.If, Then: bare(when.Then)} })
	plain := &ir.Case{Whens: whens, Else: bare(choice.Else), Type: choice.Type}
	isWide := func(result ir.Expr) bool { return !ir.IsNullLiteral(result) && ir.TypeOf(result).Base == ir.BigInt }
	if slices.ContainsFunc(resultsOf(plain), isWide) {
		return plain
	}
	return choice
}

func sameResult(a, b ir.Expr) bool { return same(a, b) || ir.IsNullLiteral(a) && ir.IsNullLiteral(b) }

// mayRaise reports whether an expression computes anything, and so may need the condition that guards it.
func mayRaise(e ir.Expr) bool {
	return ir.Contains[*ir.Macro](e) || ir.Contains[*ir.Cast](e) || ir.Contains[*ir.Subquery](e)
}

// withoutBranches spells a choice between two results as a function or as its condition, or returns nil.
func (f folder) withoutBranches(whens []ir.When, otherwise ir.Expr) ir.Expr {
	if len(whens) > 1 {
		return nil
	}
	condition, then := whens[0].If, whens[0].Then
	if test, ok := operation(condition, ir.OpIsNull, ir.OpIsNotNull); ok {
		if test.Op == ir.OpIsNull {
			then, otherwise = otherwise, then
		}
		if same(test.Args[0], then) && ir.TypeOf(then).Known() && !mayRaise(otherwise) {
			return ir.Coalesce(then, otherwise)
		}
		if ir.IsNullLiteral(otherwise) && f.passesNull(then, test.Args[0], farthestNull) && f.uses(f.cannotFail(then, test)) {
			return then
		}
		return nil
	}
	switch {
	case !ir.TypeOf(condition).NotNull:
	case ir.IsBool(then, true) && ir.IsBool(otherwise, false):
		return condition
	case ir.IsBool(then, false) && ir.IsBool(otherwise, true):
		return Negation(condition)
	}
	return nil
}
