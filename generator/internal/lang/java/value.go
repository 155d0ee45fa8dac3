package java

import (
	"fmt"
	"slices"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// class tags a value that SQL holds, or null. A primitive and its box have one class, which is named after the box.
type class string

const (
	intClass       class = "Integer"
	longClass      class = "Long"
	doubleClass    class = "Double"
	booleanClass   class = "Boolean"
	charClass      class = "Character"
	stringClass    class = "String"
	dateClass      class = "Date"
	timestampClass class = "Timestamp"
	decimalClass   class = "BigDecimal"
	nullClass      class = "null"
	// unknownClass is that of a field whose type nothing describes, or which Java cannot compute with here.
	unknownClass class = "unknown"
)

var (
	varchar = ir.Varchar.Type()
	bigint  = ir.BigInt.Type()
	double  = ir.Double.Type()
)

var primitives = map[string]class{"int": intClass, "long": longClass, "double": doubleClass, "boolean": booleanClass, "char": charClass}

var classOfKind = map[ir.Kind]class{
	ir.KindString: stringClass, ir.KindInteger: longClass, ir.KindNumber: doubleClass, ir.KindBigNumber: decimalClass,
	ir.KindDate: dateClass, ir.KindTimestamp: timestampClass, ir.KindBoolean: booleanClass,
}

// zeros are the defaults of the primitives. The others stand in for a value on rows that have already failed.
var zeros = map[class]ir.Expr{
	intClass: ir.Whole(0), longClass: ir.Whole(0), doubleClass: ir.Float(0), booleanClass: ir.Bool(false), charClass: ir.Text("\x00"),
	stringClass: ir.Text(""), dateClass: ir.Moment(time.Unix(0, 0).UTC()), timestampClass: ir.Moment(time.Unix(0, 0).UTC()),
	decimalClass: ir.Exact("0"),
}

// val is a value with the type that the compiler gives it.
type val struct {
	typ string
	symexec.Value
}

// object is a value that SQL does not hold. Its methods are in the library under the name of its class.
type object interface{ className() string }

func of(typ string, expr ir.Expr) val { return val{typ, symexec.Of(classOf(typ), expr)} }
func nullable(c class, expr ir.Expr) val {
	return val{string(c), symexec.Either(c, expr, nullClass)}
}
func null(typ string) val    { return val{typ, symexec.Just(nullClass)} }
func reference(o object) val { return val{o.className(), symexec.Just(o)} }
func text(expr ir.Expr) val  { return of("String", expr) }
func truth(expr ir.Expr) val { return of("boolean", expr) }
func constantInt(n int) val  { return of("int", ir.Whole(int64(n))) }
func nothing() val           { return null("void") }
func isPrimitive(v val) bool { return primitives[v.typ] != "" }
func isNumeric(c class) bool {
	return slices.Contains([]class{intClass, longClass, doubleClass, charClass}, c)
}
func (v val) class() class    { return classOf(v.typ) }
func (v val) as(t string) val { return val{t, v.Value} }

func classOf(typ string) class {
	if c, ok := primitives[typ]; ok {
		return c
	}
	return class(typ)
}

func primitiveOf(c class) string {
	for name, boxed := range primitives {
		if boxed == c {
			return name
		}
	}
	return string(c)
}

// initial is the value of a variable that has not been assigned.
func initial(typ string) val {
	if c, ok := primitives[typ]; ok {
		return of(typ, zeros[c])
	}
	return null(typ)
}

// fieldValue gives a column of a Kettle type as Java gets it.
func (in *interpreter) fieldValue(v ir.Value) val {
	c, ok := classOfKind[v.Kind]
	switch held := v.Type(); {
	case !ok || !held.Known():
		c = unknownClass
	case c == doubleClass, c == stringClass, c == longClass && !held.IsWhole():
		v.Expr = ir.CastTo(v.Expr, value.Storage(v.Kind))
	case c == dateClass && !held.IsTemporal():
		v.Expr = in.must(in.env.As(v, ir.KindTimestamp))
	case c == dateClass:
		v.Expr = in.env.Moment(v.Expr)
	case c == decimalClass:
		in.scaled[v.Expr] = !held.SameStorage(value.Storage(v.Kind))
	}
	return nullable(c, v.Expr)
}

// cannot ends the run for an operation on values, or asks for the types that they lack.
func (in *interpreter) cannot(operation string, operands ...val) val {
	for _, v := range operands {
		for _, form := range v.Forms {
			switch form.Tag {
			case unknownClass:
				in.Must(ir.RequireTypes(form.Expr))
			case symexec.Stale:
				in.Must(symexec.State.Gapf("it keeps an object from one row for the next"))
			}
		}
	}
	in.Must(diag.Construct.Gapf("no SQL is known for %s", operation))
	return val{}
}

// present fails the rows on which a value is null, and gives it for the others.
func (in *interpreter) present(v val) val {
	v.Value = in.Narrow(v.Value)
	in.FailIf(in.Is(v.Value, nullClass), "a null is used as a value")
	if form, only := v.Only(); only && form.Tag == nullClass && zeros[v.class()] != nil {
		return val{v.typ, symexec.Of(v.class(), zeros[v.class()])}
	}
	return val{v.typ, in.Without(v.Value, nullClass)}
}

// expr gives a value that must not be null, and must be of a class.
func (in *interpreter) expr(v val, wanted class) ir.Expr {
	in.record(shapes[wanted], v)
	if v.typ == "null" {
		v.typ = string(wanted)
	}
	return in.Fold(in.present(v).Value, func(form symexec.Form) ir.Expr {
		if !isA(form.Tag, wanted) {
			in.cannot(fmt.Sprintf("a value of type %s where %s is needed", v.typ, wanted), v)
		}
		return in.Assume(form.Expr)
	})
}

func isA(tag symexec.Tag, wanted class) bool {
	return tag == wanted || tag == timestampClass && wanted == dateClass
}

// mismatched is true where a value cannot stand in a field of a Kettle type.
func (in *interpreter) mismatched(v val, kind ir.Kind) ir.Expr {
	if v.May(unknownClass, symexec.Stale) {
		in.cannot("a result of this type", v)
	}
	return in.Where(v.Value, func(form symexec.Form) bool { return form.Tag != nullClass && !isA(form.Tag, classOfKind[kind]) })
}

// stored gives the expression for a field of a Kettle type, which is null where the value is of another.
func (in *interpreter) stored(v val, kind ir.Kind) ir.Expr {
	var held []ir.Expr
	for _, form := range v.Forms {
		if isA(form.Tag, classOfKind[kind]) {
			if form.Tag == timestampClass && kind == ir.KindDate {
				form.Expr = in.must(in.env.As(ir.Value{Expr: form.Expr, Kind: ir.KindTimestamp}, kind))
			}
			held = append(held, form.Expr)
		}
	}
	return ir.Coalesce(append(held, value.Null(kind, ir.Format{}).Expr)...)
}

// constantText gives a text that must be known when generating.
func (in *interpreter) constantText(v val, what string) string {
	known, ok := in.Constant(in.expr(v, stringClass))
	if !ok {
		in.Refuse("%s depends on the data", what)
	}
	return known
}

func (in *interpreter) constantInt(v val, what string) int {
	n, ok := in.WholeConstant(in.number(v, intClass))
	if !ok {
		in.Refuse("%s depends on the data", what)
	}
	return int(n)
}

// objectIn gives the one object of a type that a value is.
func objectIn[T any](in *interpreter, v val, what string) T {
	form, only := in.present(v).Only()
	o, ok := form.Tag.(T)
	if !only || !ok {
		in.cannot(what+" of this kind", v)
	}
	return o
}

// spelled is String.valueOf.
func (in *interpreter) spelled(v val) ir.Expr {
	return in.Fold(in.Each(v.Value, func(form symexec.Form) symexec.Value {
		return symexec.Of(stringClass, in.spell(form, v))
	}), func(form symexec.Form) ir.Expr { return form.Expr })
}

func (in *interpreter) spell(form symexec.Form, v val) ir.Expr {
	switch form.Tag {
	case nullClass:
		return ir.Text("null")
	case stringClass, charClass:
		return form.Expr
	case doubleClass:
		return in.must(in.env.PlainText(ir.Value{Expr: form.Expr, Kind: ir.KindNumber}))
	case decimalClass:
		// Java prints a smaller number with an exponent.
		if !in.scaled[in.Definition(form.Expr)] || ir.TypeOf(form.Expr).Scale > 6 {
			in.Refuse("it prints a BigDecimal whose places depend on the data; call setScale first")
		}
		fallthrough
	case intClass, longClass, booleanClass:
		if known, ok := in.Constant(form.Expr); ok {
			return ir.Text(known)
		}
		return ir.CastTo(form.Expr, varchar)
	}
	if b, ok := form.Tag.(*builder); ok {
		return in.expr(b.get(in), stringClass)
	}
	in.cannot("Java's own text of a value of type "+v.typ, v)
	return nil
}

// assigned converts a value for a variable, a parameter or a result of a type.
func (in *interpreter) assigned(v val, typ string) val {
	switch c := primitives[typ]; {
	case c == "":
		return v.as(typ)
	case c == booleanClass, c == charClass && v.class() == c:
		return of(typ, in.expr(v, c))
	case c == charClass:
		return of(typ, ir.Func("chr", varchar, ir.Func("abs", bigint, ir.Arithmetic(ir.OpMod, in.number(v, intClass), ir.Whole(1<<16)))))
	default:
		return of(typ, in.number(v, c))
	}
}

// cast is assigned, and also fails on an object of another class.
func (in *interpreter) cast(v val, typ string) val {
	wanted := classOf(typ)
	if zeros[wanted] == nil || primitives[typ] != "" && zeros[v.class()] != nil {
		return in.assigned(v, typ)
	}
	if v.May(unknownClass, symexec.Stale) {
		in.cannot("a cast", v)
	}
	v.Value = in.Each(v.Value, func(form symexec.Form) symexec.Value {
		if form.Tag == nullClass || isA(form.Tag, wanted) {
			return form.Value()
		}
		in.FailIf(ir.Bool(true), "a value is cast to %s, which it is not", typ)
		return symexec.Just(nullClass)
	})
	return in.assigned(v.as(string(wanted)), typ)
}
