package js

import (
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const longestExcerpt = 40

// excerpt is the start of a node's text, for a message.
func (x *run) excerpt(node ast.Node) string {
	source, base := x.current.File.Source(), x.current.File.Base()
	from := min(max(int(node.Idx0())-base, 0), len(source))
	to := min(max(int(node.Idx1())-base, from), len(source), from+longestExcerpt)
	return strings.Join(strings.Fields(strings.ToValidUTF8(source[from:to], "")), " ")
}

func (x *run) evalOr(e ast.Expression, otherwise val) val {
	if e == nil {
		return otherwise
	}
	return x.eval(e)
}

func (x *run) evalAll(list []ast.Expression) []val {
	values := make([]val, len(list))
	for i, e := range list {
		values[i] = x.evalOr(e, just(undefined))
	}
	return values
}

func (x *run) eval(expression ast.Expression) val {
	x.Spend(4)
	switch e := expression.(type) {
	case *ast.NullLiteral:
		return just(null)
	case *ast.BooleanLiteral:
		return booleanOf(ir.Bool(e.Value))
	case *ast.NumberLiteral:
		return x.numberLiteral(e)
	case *ast.StringLiteral:
		literal := e.Value.String()
		if strings.ContainsRune(literal, utf8.RuneError) && !strings.ContainsRune(e.Literal, utf8.RuneError) {
			x.Refuse("a string holds half of a character")
		}
		return textOf(ir.Text(literal))
	case *ast.RegExpLiteral:
		return just(pattern{e.Pattern, e.Flags})
	case *ast.ArrayLiteral:
		return x.newArray(x.evalAll(e.Value))
	case *ast.ObjectLiteral:
		return x.objectLiteral(e)
	case *ast.FunctionLiteral:
		return x.closure(e)
	case *ast.Identifier:
		return x.read(e.Name.String())
	case *ast.DotExpression:
		return x.member(x.receiver(e.Left), textOf(ir.Text(e.Identifier.Name.String())))
	case *ast.BracketExpression:
		return x.member(x.receiver(e.Left), x.eval(e.Member))
	case *ast.CallExpression:
		return x.call(e)
	case *ast.NewExpression:
		return x.construct(x.eval(e.Callee), x.evalAll(e.ArgumentList))
	case *ast.ConditionalExpression:
		return x.Choose(x.condition(e.Test), func() val { return x.eval(e.Consequent) }, func() val { return x.eval(e.Alternate) })
	case *ast.SequenceExpression:
		return x.evalAll(e.Sequence)[len(e.Sequence)-1]
	case *ast.AssignExpression:
		get, set := x.place(e.Left)
		if e.Operator == token.ASSIGN {
			return set(x.eval(e.Right))
		}
		return set(x.binary(e.Operator, get(), x.eval(e.Right)))
	case *ast.UnaryExpression:
		return x.unary(e)
	case *ast.BinaryExpression:
		if e.Operator == token.LOGICAL_AND || e.Operator == token.LOGICAL_OR {
			return x.logical(e)
		}
		return x.binary(e.Operator, x.eval(e.Left), x.eval(e.Right))
	}
	x.Refuse("it has an expression that is not translated: %s", x.excerpt(expression))
	return val{}
}

func (x *run) numberLiteral(e *ast.NumberLiteral) val {
	switch n := e.Value.(type) {
	case int64:
		return numberOf(constant(float64(n)))
	case float64:
		return numberOf(constant(n))
	}
	x.Refuse("the number %s is of a kind that Kettle's engine does not have", e.Literal)
	return val{}
}

// condition evaluates an expression of which only the truth matters.
func (x *run) condition(expression ast.Expression) ir.Expr {
	switch e := expression.(type) {
	case *ast.UnaryExpression:
		if e.Operator == token.NOT {
			return x.Not(x.condition(e.Operand))
		}
	case *ast.BinaryExpression:
		if e.Operator != token.LOGICAL_AND && e.Operator != token.LOGICAL_OR {
			break
		}
		left, right := x.condition(e.Left), ir.Expr(ir.Bool(e.Operator == token.LOGICAL_AND))
		second := func() { right = x.condition(e.Right) }
		if e.Operator == token.LOGICAL_AND {
			x.If(left, second, nil)
			return ir.And(x.Known(left), right)
		}
		x.If(left, nil, second)
		return ir.Or(x.Known(left), right)
	}
	return x.truthy(x.eval(expression))
}

func (x *run) logical(e *ast.BinaryExpression) val {
	left := x.eval(e.Left)
	first, second := func() val { return left }, func() val { return x.eval(e.Right) }
	isTrue := x.truthy(left)
	if f, ok := left.Only(); ok && f.Tag == boolean {
		first = func() val { return booleanOf(ir.Bool(e.Operator == token.LOGICAL_OR)) }
	} else if e.Operator == token.LOGICAL_OR {
		first = func() val { return x.Without(left, null, undefined, nan) }
	}
	if e.Operator == token.LOGICAL_AND {
		return x.Choose(isTrue, second, first)
	}
	return x.Choose(isTrue, first, second)
}

func (x *run) read(name string) val {
	v := x.Get(x.variable(name))
	if !v.May(symexec.Unset) {
		return v
	}
	if len(v.Forms) == 1 {
		if known, ok := x.predefined(name); ok {
			return known
		}
		if !x.usage.assigned[name] {
			x.meetUndefined(name)
		}
		x.FailIf(ir.Bool(true), "%s is not defined", name)
		return just(undefined)
	}
	x.FailIf(x.Is(v, symexec.Unset), "%s is not defined", name)
	return x.Without(v, symexec.Unset)
}

// receiver evaluates the object of a member, which must be there.
func (x *run) receiver(e ast.Expression) val {
	v := x.eval(e)
	if v.May(null, undefined) {
		x.FailIf(x.Is(v, null, undefined), "%s is null or undefined", x.excerpt(e))
	}
	return x.Without(v, null, undefined)
}

// place evaluates the target of an assignment.
func (x *run) place(e ast.Expression) (get func() val, set func(val) val) {
	var owner, key val
	switch e := e.(type) {
	case *ast.DotExpression:
		owner, key = x.receiver(e.Left), textOf(ir.Text(e.Identifier.Name.String()))
	case *ast.BracketExpression:
		owner, key = x.receiver(e.Left), x.eval(e.Member)
	default:
		name := x.nameOf(e)
		return func() val { return x.read(name) }, func(v val) val {
			x.Set(x.variable(name), v)
			return x.Get(x.variable(name))
		}
	}
	return func() val { return x.member(owner, key) }, func(v val) val {
		if isParsed(owner) {
			x.Refuse("it assigns to a member of what JSON.parse has made")
		}
		return x.Each(owner, func(f form) val {
			o, ok := f.Tag.(*object)
			if !ok {
				x.Refuse("it assigns to a member of %s", describe(f.Tag))
			}
			x.put(o, x.fixedText(key, "the key that it assigns to"), v)
			return v
		})
	}
}

func (x *run) unary(e *ast.UnaryExpression) val {
	switch e.Operator {
	case token.NOT:
		return booleanOf(x.condition(e))
	case token.MINUS:
		return numberOf(x.negate(x.toNumber(x.eval(e.Operand))))
	case token.PLUS:
		return numberOf(x.toNumber(x.eval(e.Operand)))
	case token.BITWISE_NOT:
		return numberOf(x.arithmetic(ir.OpSub, whole(-1), x.int32Of(x.toNumber(x.eval(e.Operand)))))
	case token.VOID:
		x.eval(e.Operand)
		return just(undefined)
	case token.TYPEOF:
		if name, ok := e.Operand.(*ast.Identifier); ok && !isReserved(name.Name.String()) {
			return x.typeOf(x.Get(x.variable(name.Name.String())))
		}
		return x.typeOf(x.eval(e.Operand))
	case token.INCREMENT, token.DECREMENT:
		get, set := x.place(e.Operand)
		op, old := ir.OpAdd, x.toNumber(get())
		if e.Operator == token.DECREMENT {
			op = ir.OpSub
		}
		if changed := set(numberOf(x.arithmetic(op, old, whole(1)))); !e.Postfix {
			return changed
		}
		return numberOf(old)
	}
	x.Refuse("it uses the operator %s", e.Operator)
	return val{}
}

func (x *run) typeOf(v val) val {
	return textOf(x.Fold(v, func(f form) ir.Expr {
		switch f.Tag {
		case undefined, symexec.Unset:
			return ir.Text("undefined")
		case number, nan:
			return ir.Text("number")
		case text:
			return ir.Text("string")
		case boolean:
			return ir.Text("boolean")
		case javaMethod:
			return ir.Text("function")
		case unknown:
			return x.opaqueAs(f.Expr, varchar.WithNotNull(true))
		}
		switch f.Tag.(type) {
		case function:
			return ir.Text("function")
		case kind, *object, *mutableDate, *kettleValue, *dateFormat, *calendar:
			return ir.Text("object")
		}
		return x.cannot(varchar, "take the type of", f)
	}))
}
