package js

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/token"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var (
	arithmeticOps = map[token.Token]ir.Op{token.MINUS: ir.OpSub, token.MULTIPLY: ir.OpMul, token.SLASH: ir.OpDiv, token.REMAINDER: ir.OpMod}
	orderOps      = map[token.Token]ir.Op{token.LESS: ir.OpLt, token.LESS_OR_EQUAL: ir.OpLe, token.GREATER: ir.OpGt, token.GREATER_OR_EQUAL: ir.OpGe}
)

func (x *run) binary(operator token.Token, a, b val) val {
	if op, ok := arithmeticOps[operator]; ok {
		return numberOf(x.arithmetic(op, x.toNumber(a), x.toNumber(b)))
	}
	if op, ok := orderOps[operator]; ok {
		return booleanOf(x.order(op, a, b))
	}
	switch operator {
	case token.PLUS:
		return x.plus(a, b)
	case token.EQUAL, token.STRICT_EQUAL:
		return booleanOf(x.equals(a, b, operator == token.STRICT_EQUAL))
	case token.NOT_EQUAL, token.STRICT_NOT_EQUAL:
		return booleanOf(x.Not(x.equals(a, b, operator == token.STRICT_NOT_EQUAL)))
	case token.IN:
		if isParsed(b) {
			has, _ := x.eachParsed(b, "", func(f form) val {
				if f.Tag == parsedObject {
					return booleanOf(x.parsedHas(f, a))
				}
				return val{}
			})
			return has
		}
		return x.Each(b, func(f form) val {
			o, ok := f.Tag.(*object)
			if !ok {
				x.Refuse("it looks for a key in %s", describe(f.Tag))
			}
			return booleanOf(x.has(o, a))
		})
	case token.AND, token.OR, token.EXCLUSIVE_OR, token.SHIFT_LEFT, token.SHIFT_RIGHT, token.UNSIGNED_SHIFT_RIGHT:
		return numberOf(x.bitwise(operator, x.toNumber(a), x.toNumber(b)))
	}
	x.Refuse("it uses the operator %s", operator)
	return val{}
}

func (x *run) plus(a, b val) val {
	joins := ir.Or(x.Where(a, joinsAsText), x.Where(b, joinsAsText))
	if both := slices.Concat(a.Forms, b.Forms); !ir.IsBool(joins, true) && (a.May(unknown) || b.May(unknown)) {
		first := both[slices.IndexFunc(both, func(f form) bool { return f.Tag == unknown })].Expr
		return symexec.Of(unknown, x.opaqueAs(first, ir.TypeOf(first).WithNotNull(true)))
	}
	return x.Choose(joins,
		func() val { return textOf(x.concat(x.toText(x.Narrow(a)), x.toText(x.Narrow(b)))) },
		func() val { return numberOf(x.arithmetic(ir.OpAdd, x.toNumber(x.Narrow(a)), x.toNumber(x.Narrow(b)))) })
}

func (x *run) concat(texts ...ir.Expr) ir.Expr {
	joined := symexec.Concat(texts...)
	for _, part := range append(ir.Operands(joined), joined) {
		if literal, ok := part.(*ir.Literal); ok {
			x.Spend(len(literal.Text) / 64)
		}
		x.Spend(1)
	}
	return joined
}

func (x *run) order(op ir.Op, a, b val) ir.Expr {
	x.recordAlike(a, b)
	bothText := ir.And(x.Where(a, comparesAsText), x.Where(b, comparesAsText))
	return x.truthy(x.Choose(bothText,
		func() val {
			left, right := x.toText(x.Narrow(a)), x.toText(x.Narrow(b))
			if !x.jdk.IsNarrow(left) && !x.jdk.IsNarrow(right) {
				left, right = value.InJavaOrder(left), value.InJavaOrder(right)
			}
			return booleanOf(x.compare(op, left, right))
		},
		func() val {
			return booleanOf(ir.IsTrue(x.compare(op, x.toNumber(x.Narrow(a)), x.toNumber(x.Narrow(b)))))
		}))
}

func (x *run) equals(a, b val, strict bool) ir.Expr {
	x.recordAlike(a, b)
	for _, pair := range [][2]val{{a, b}, {b, a}} {
		if f, ok := pair[0].Only(); ok && (f.Tag == null || f.Tag == undefined) {
			if strict {
				return x.Is(pair[1], f.Tag)
			}
			return x.Is(pair[1], null, undefined)
		}
	}
	return x.Fold(a, func(left form) ir.Expr {
		return x.Fold(b, func(right form) ir.Expr { return x.formsEqual(left, right, strict) })
	})
}

func isPrimitive(f form) bool { return f.Tag == text || f.Tag == number || f.Tag == boolean }

func isAbsent(f form) bool { return f.Tag == null || f.Tag == undefined }

func (x *run) formsEqual(a, b form, strict bool) ir.Expr {
	if !isPrimitive(a) && isPrimitive(b) {
		a, b = b, a
	}
	switch {
	case isAbsent(a) || isAbsent(b):
		return ir.Bool(a.Tag == b.Tag || !strict && isAbsent(a) && isAbsent(b))
	case a.Tag == nan || b.Tag == nan:
		return ir.Bool(false)
	case a.Tag == unknown && !isPrimitive(b):
		return x.opaqueAs(a.Expr, truth.WithNotNull(true))
	case b.Tag == unknown && (strict || !isPrimitive(a)):
		return x.opaqueAs(b.Expr, truth.WithNotNull(true))
	case !isPrimitive(a):
		return x.sameObject(a, b, strict)
	case strict && a.Tag != b.Tag:
		return ir.Bool(false)
	case a.Tag == boolean && (b.Tag == boolean || b.Tag == boxedBoolean):
		return x.compare(ir.OpEq, b.Expr, a.Expr)
	case a.Tag == text && (joinsAsText(b) || b.Tag == unknown):
		return x.compare(ir.OpEq, x.toText(b.Value()), a.Expr)
	case b.Tag == jsDate || describe(b.Tag) == string(jsDate):
		return ir.Bool(false) // its text is no number
	}
	return ir.IsTrue(x.compare(ir.OpEq, x.toNumber(b.Value()), x.toNumber(a.Value())))
}

// sameObject compares two objects, which are equal only if they are one. Java's strings are compared by their text.
func (x *run) sameObject(a, b form, strict bool) ir.Expr {
	_, isKind := a.Tag.(kind)
	switch {
	case a.Tag == symexec.Stale || b.Tag == symexec.Stale:
	case a.Tag != b.Tag:
		return ir.Bool(false)
	case isParsed(a.Value()):
		return ir.Fail(ir.Text("A script asks whether two parts of JSON are one object"), truth)
	case a.Tag == javaText && !strict:
		return x.compare(ir.OpEq, a.Expr, b.Expr)
	case !isKind:
		if _, isPattern := a.Tag.(pattern); !isPattern {
			return ir.Bool(true)
		}
	case a.Expr != nil && a.Tag != javaText:
		left, isField := x.Definition(a.Expr).(*ir.Column)
		right, isOtherField := x.Definition(b.Expr).(*ir.Column)
		// Kettle boxes each field anew for each row, but two date fields may hold one object.
		_, isBoxed := unboxed[a.Tag]
		if isField && isOtherField && (left == right && x.namesOneField(left) || left != right && isBoxed && (x.isField(left) || x.isField(right))) {
			return ir.Bool(left == right)
		}
		if isField && isOtherField && left != right && isRead(origin(x.input.Rows, left)) && isRead(origin(x.input.Rows, right)) {
			return ir.Bool(false)
		}
	}
	return x.Unavailable(truth.WithNotNull(true), diag.Construct.Gapf("it asks whether %s and %s are one object", describe(a.Tag), describe(b.Tag)))
}

func (x *run) isField(column *ir.Column) bool { return slices.Contains(x.input.Columns(), column) }

func (x *run) namesOneField(column *ir.Column) bool {
	columns := x.input.Columns()
	i := slices.Index(columns, column)
	return i >= 0 && !slices.Contains(columns[i+1:], column)
}

// compare is SQL's comparison, worked out where the operands are constants or a choice of two.
func (x *run) compare(op ir.Op, a, b ir.Expr) ir.Expr {
	left, leftIsFixed := ir.AsLiteral(a)
	right, rightIsFixed := ir.AsLiteral(b)
	switch {
	case ir.IsNullLiteral(a) || ir.IsNullLiteral(b):
		return ir.Null(truth)
	case leftIsFixed && rightIsFixed:
		return ir.Bool(holds(op, compareLiterals(left, right)))
	case leftIsFixed && (op == ir.OpEq || op == ir.OpNe):
		return x.compare(op, b, a)
	case rightIsFixed && op == ir.OpEq && right.Type.Base == ir.Boolean:
		return x.Case(ir.Bool(ir.IsBool(b, true)), a, ir.Not(a))
	case op == ir.OpEq && ir.TypeOf(a).NotNull && x.Same(a, b):
		return ir.Bool(true)
	case rightIsFixed:
		if condition, then, otherwise, ok := x.twoConstants(a); ok {
			return x.Case(condition, x.compare(op, then, b), x.compare(op, otherwise, b))
		}
	}
	return ir.Compare(op, a, b)
}

// twoConstants takes apart a choice between two constants.
func (x *run) twoConstants(e ir.Expr) (condition, then, otherwise ir.Expr, ok bool) {
	choice, ok := x.Definition(e).(*ir.Case)
	if !ok || len(choice.Whens) != 1 || !choice.Type.NotNull || !ir.TypeOf(choice.Whens[0].If).NotNull {
		return nil, nil, nil, false
	}
	_, first := choice.Whens[0].Then.(*ir.Literal)
	_, second := choice.Else.(*ir.Literal)
	return choice.Whens[0].If, choice.Whens[0].Then, choice.Else, first && second
}

func compareLiterals(a, b *ir.Literal) int {
	if left, ok := numberIn(a); ok {
		right, _ := numberIn(b)
		return cmp.Compare(left, right)
	}
	return cmp.Compare(a.Text, b.Text)
}

func holds(op ir.Op, order int) bool {
	return map[ir.Op]bool{ir.OpEq: order == 0, ir.OpNe: order != 0, ir.OpLt: order < 0, ir.OpLe: order <= 0, ir.OpGt: order > 0, ir.OpGe: order >= 0}[op]
}
