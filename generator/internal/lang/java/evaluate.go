package java

import (
	"math"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/java/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (in *interpreter) evaluate(n *syntax.Node) val {
	in.Spend(1)
	in.Line = n.Line
	switch n.Kind {
	case syntax.Number:
		return in.numberLiteral(n.Text)
	case syntax.Text:
		return in.internedText(n.Text)
	case syntax.Character:
		return of("char", ir.Text(n.Text))
	case syntax.Name:
		return in.named(n)
	case syntax.Member:
		return in.member(n)
	case syntax.Call:
		return in.call(n)
	case syntax.New:
		return in.invoke(n.Type, "new", val{}, in.arguments(n.Parts))
	case syntax.Index:
		return in.place(n).get()
	case syntax.NewArray:
		return in.emptyArray(n.Type, in.constantInt(in.evaluate(n.Parts[0]), "the length of an array"))
	case syntax.List:
		return reference(in.newArray(n.Type, in.arguments(n.Parts)))
	case syntax.Cast:
		return in.cast(in.evaluate(n.Parts[0]), n.Type)
	case syntax.InstanceOf:
		return in.instanceOf(in.evaluate(n.Parts[0]), class(n.Type))
	case syntax.Unary:
		return in.unary(n.Text, in.evaluate(n.Parts[0]))
	case syntax.Binary:
		return in.binary(n)
	case syntax.Conditional:
		return in.conditional(n)
	}
	return in.assign(n)
}

func (in *interpreter) arguments(nodes []*syntax.Node) []val {
	args := make([]val, len(nodes))
	for i, n := range nodes {
		args[i] = in.evaluate(n)
	}
	return args
}

func (in *interpreter) condition(n *syntax.Node) ir.Expr {
	return in.expr(in.evaluate(n), booleanClass)
}

func (in *interpreter) internedText(known string) val {
	literal := ir.Text(known)
	in.interned[literal] = true
	return text(literal)
}

func (in *interpreter) numberLiteral(written string) val {
	digits := strings.ToLower(strings.ReplaceAll(written, "_", ""))
	if !strings.HasPrefix(digits, "0x") && strings.ContainsAny(digits, ".edf") {
		x, err := strconv.ParseFloat(strings.TrimSuffix(digits, "d"), 64)
		if err != nil {
			in.Refuse("no SQL is known for the float or the number %.30s", written)
		}
		return of("double", ir.Float(x))
	}
	digits, isLong := strings.CutSuffix(digits, "l")
	n, err := strconv.ParseUint(digits, 0, 64)
	switch {
	case err == nil && isLong:
		return of("long", ir.Whole(int64(n)))
	case err != nil || n > math.MaxUint32:
		in.Must(diag.KettleFails.Gapf("%.30s is not an int", written))
	}
	return of("int", ir.Whole(int64(int32(n))))
}

func (in *interpreter) named(n *syntax.Node) val {
	switch n.Text {
	case "true", "false":
		return truth(ir.Bool(n.Text == "true"))
	case "null":
		return null("null")
	}
	if field, ok := in.fieldNamed(n.Text); ok {
		in.env.Evidence().Matters(field.Column)
		return in.fieldValue(field.Value())
	}
	return in.place(n).get()
}

// fieldNamed finds a field that an expression can name, which it must do in the field's own case.
func (in *interpreter) fieldNamed(name string) (ir.Field, bool) {
	field, err := in.input.Field(name)
	return field, in.fieldsAreNames && err == nil && field.Name == name
}

// className gives the last part of a name that is no variable, such as java.lang.Math, and "" for any other node.
func (in *interpreter) className(n *syntax.Node) string {
	if n.Kind == syntax.Member && in.className(n.Parts[0]) != "" && !n.Parts[0].Is(syntax.Name, "this") && !n.Parts[0].Is(syntax.Name, "data") {
		if _, isConstant := constants[in.className(n.Parts[0])+"."+n.Text]; !isConstant {
			return n.Text
		}
	}
	_, isField := in.fieldNamed(n.Text)
	if _, typ := in.lookUp(n.Text); n.Kind == syntax.Name && !isField && typ == "" {
		return n.Text
	}
	return ""
}

func (in *interpreter) member(n *syntax.Node) val {
	switch owner := in.className(n.Parts[0]); {
	case owner == "this":
		return in.place(n).get()
	case owner == "" && n.Text == "length":
		return in.lengthOf(in.evaluate(n.Parts[0]))
	default:
		constant, ok := constants[owner+"."+n.Text]
		if !ok {
			in.Refuse("no SQL is known for %s.%s", owner, n.Text)
		}
		return constant
	}
}

func (in *interpreter) instanceOf(v val, wanted class) val {
	if zeros[wanted] == nil || wanted == timestampClass || v.May(unknownClass, symexec.Stale) {
		in.cannot("instanceof "+string(wanted), v)
	}
	return truth(in.Where(v.Value, func(form symexec.Form) bool { return isA(form.Tag, wanted) }))
}

func (in *interpreter) unary(op string, v val) val {
	if op == "!" {
		return truth(in.Not(in.expr(v, booleanClass)))
	}
	c := in.promoted(op, v)
	x := in.number(v, c)
	switch known, isKnown := in.doubleLiteral(x); {
	case op == "+":
	case c != doubleClass:
		x = in.wrapped("-", ir.Whole(0), x, c)
	case isKnown:
		x = ir.Float(-known)
	default:
		x = ir.Neg(x)
	}
	return of(primitiveOf(c), x)
}

func (in *interpreter) binary(n *syntax.Node) val {
	if n.Text == "&&" || n.Text == "||" {
		first := in.condition(n.Parts[0])
		var second ir.Expr = ir.Bool(false)
		evaluate := func() { second = in.condition(n.Parts[1]) }
		if n.Text == "&&" {
			in.If(first, evaluate, nil)
			return truth(ir.And(in.Known(first), second))
		}
		in.If(first, nil, evaluate)
		return truth(ir.Or(in.Known(first), second))
	}
	left, right := in.evaluate(n.Parts[0]), in.evaluate(n.Parts[1])
	in.Line = n.Line
	return in.operate(n.Text, left, right, in.isMember(n.Parts[0]) || in.isMember(n.Parts[1]))
}

func (in *interpreter) operate(op string, left, right val, accumulates bool) val {
	if op != "+" {
		in.recordAlike(left, right)
	}
	switch op {
	case "==":
		return truth(in.same(left, right))
	case "!=":
		return truth(in.Not(in.same(left, right)))
	case "&":
		return truth(ir.And(in.expr(left, booleanClass), in.expr(right, booleanClass)))
	case "|":
		return truth(ir.Or(in.expr(left, booleanClass), in.expr(right, booleanClass)))
	case "^":
		return truth(in.compare("!=", in.expr(left, booleanClass), in.expr(right, booleanClass)))
	case "<", "<=", ">", ">=":
		c := in.promoted(op, left, right)
		return truth(in.compare(op, in.number(left, c), in.number(right, c)))
	}
	if op == "+" && (left.typ == "String" || right.typ == "String") {
		return text(in.joined(in.spelled(left), in.spelled(right)))
	}
	return in.arithmetic(op, left, right, accumulates)
}

func (in *interpreter) joined(parts ...ir.Expr) ir.Expr {
	whole := symexec.Concat(parts...)
	if known, ok := in.Constant(whole); ok {
		in.Spend(len(known))
	}
	in.Spend(len(ir.Operands(whole)))
	return whole
}

// conditional gives both branches one type. Where that is a primitive, the chosen branch is unboxed.
func (in *interpreter) conditional(n *syntax.Node) val {
	condition := in.condition(n.Parts[0])
	then, otherwise := in.typeOf(n.Parts[1]), in.typeOf(n.Parts[2])
	typ := "Object"
	switch a, b := classOf(then), classOf(otherwise); {
	case then == otherwise:
		typ = then
	case a == nullClass:
		typ = string(b)
	case b == nullClass:
		typ = string(a)
	case a == unknownClass || b == unknownClass:
		in.cannot("this choice", in.evaluate(n.Parts[1]), in.evaluate(n.Parts[2]))
	case a == b:
		typ = primitiveOf(a)
	case a == charClass || b == charClass:
		in.Refuse("it chooses between a character and another type")
	case isNumeric(a) && isNumeric(b):
		typ = primitiveOf(in.promoted("?", val{typ: then}, val{typ: otherwise}))
	case isA(a, dateClass) && isA(b, dateClass):
		typ = "Date"
	}
	branch := func(n *syntax.Node) func() symexec.Value {
		return func() symexec.Value { return in.assigned(in.evaluate(n), typ).Value }
	}
	return val{typ, in.Choose(condition, branch(n.Parts[1]), branch(n.Parts[2]))}
}

// typeOf finds an expression's type by running it where no row gets.
func (in *interpreter) typeOf(n *syntax.Node) string {
	if _, isKnown := in.types[n]; !isKnown {
		in.Aside(func() { in.types[n] = in.evaluate(n).typ })
	}
	return in.types[n]
}

func (in *interpreter) assign(n *syntax.Node) val {
	target := in.place(n.Parts[0])
	if n.Text == "" {
		assigned := in.assigned(in.evaluate(n.Parts[1]), target.typ)
		target.set(assigned)
		return assigned
	}
	before, amount := target.get(), constantInt(1)
	if n.Kind == syntax.Assign {
		amount = in.evaluate(n.Parts[1])
	}
	after := in.assigned(in.operate(n.Text, before, amount, in.isMember(n.Parts[0])), target.typ)
	if target.set(after); n.Kind == syntax.Postfix {
		return before
	}
	return after
}
