package value

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// IsNull is Kettle's test for null, which takes in the empty string. It needs no type.
func (e Env) IsNull(v ir.Value) ir.Expr {
	if !e.mayBeEmpty(v) {
		return ir.IsNull(v.Expr)
	}
	if literal, ok := ir.AsLiteral(v.Expr); ok {
		return ir.Bool(literal.Text == "")
	}
	return ir.Eq(ir.Coalesce(ir.CastTo(v.Expr, varchar), ir.Text("")), ir.Text(""))
}

// EmptyAsNull gives a String whose empty text is SQL's null, as Kettle sees it. Other types are left alone.
func (e Env) EmptyAsNull(v ir.Value) ir.Expr {
	if !e.mayBeEmpty(v) || v.Type().Base != ir.Varchar {
		return v.Expr
	}
	if literal, ok := ir.AsLiteral(v.Expr); ok {
		if literal.Text == "" {
			return ir.Null(varchar)
		}
		return literal
	}
	return ir.NullIf(v.Expr, ir.Text(""))
}

func (e Env) mayBeEmpty(v ir.Value) bool {
	return e.EmptyIsNull() && (v.Type().Base == ir.Varchar || !v.Type().Known())
}

// Key is the expression whose equality (is not distinct from) and order (nulls first) are Kettle's for a field:
// for sorting, grouping and joining. To compare two fields, give both the type and format of the first: see Keys.
func (e Env) Key(v ir.Value) (ir.Expr, error) {
	e.recorder.Matters(v.Expr)
	if err := ir.RequireTypes(v.Expr); err != nil {
		return nil, err
	}
	if v.Kind != ir.KindString {
		return Identity(v.Expr), nil
	}
	return comparedText(ir.CastTo(e.EmptyAsNull(v), varchar), v.Format), nil
}

func comparedText(text ir.Expr, format ir.Format) ir.Expr {
	text = Trim(text, format.Trim)
	if !format.IgnoreCase || ir.IsNullLiteral(text) {
		return text
	}
	if literal, ok := ir.AsLiteral(text); ok {
		return ir.Text(strings.ToLower(literal.Text))
	}
	return ir.Func("lower", varchar, text)
}

// Keys returns the keys by which Kettle compares two values: the second takes the type and format of the first.
func (e Env) Keys(a, b ir.Value) (left, right ir.Expr, err error) {
	if a, b, err = e.alike(a, b); err != nil {
		return nil, nil, err
	}
	if left, err = e.Key(a); err != nil {
		return nil, nil, err
	}
	right, err = e.Key(b)
	return left, right, err
}

func (e Env) alike(a, b ir.Value) (left, right ir.Value, err error) {
	e.recorder.Alike(evidence.Likely, a.Expr, b.Expr)
	if err := ir.RequireTypes(a.Expr, b.Expr); err != nil {
		return a, b, err
	}
	if a, err = settled(a); err != nil {
		return a, b, err
	}
	if a.Type().Base != b.Type().Base {
		a.Expr, b.Expr = e.Moment(a.Expr), e.Moment(b.Expr)
	}
	if a.Kind == b.Kind {
		b, err = settled(b)
		return a, a.With(b.Expr), err
	}
	if comparesAsItIs(a, b) {
		return a, a.With(b.Expr), nil
	}
	if a.Kind == ir.KindInteger && b.Kind == ir.KindBigNumber && b.Type().Scale > 0 {
		e.Notes.Add(CutToInteger, "")
	}
	// This conversion follows from the types, and is no evidence of them.
	converted, err := e.Recording(evidence.Recorder{}).Convert(b, a.Kind, a.Format)
	return a, converted.Value, err
}

// comparesAsItIs reports whether SQL's own comparison of two different types is Kettle's.
func comparesAsItIs(a, b ir.Value) bool {
	return a.Kind == ir.KindInteger && b.Kind == ir.KindNumber ||
		IsNumeric(a.Kind) && b.Kind == ir.KindInteger ||
		a.Kind == ir.KindTimestamp && b.Kind == ir.KindDate && b.Type().IsTemporal()
}

// Compare is Kettle's =, <>, <, <=, > or >=. It never gives null: a null equals a null and is less than any value.
func (e Env) Compare(op ir.Op, a, b ir.Value) (ir.Expr, error) {
	holds, err := e.Holds(op, a, b)
	if err != nil {
		return nil, err
	}
	if equals, ok := holds.(*ir.Operation); ok && equals.Op == ir.OpEq {
		return ir.Compare(ir.OpSame, equals.Args...), nil
	}
	return ir.IsTrue(holds), nil
}

// Holds is Compare for a where, an on or a when: it may give null instead of false, and is plainer for it.
// Do not negate it; ask for the opposite operator.
func (e Env) Holds(op ir.Op, a, b ir.Value) (ir.Expr, error) {
	e.recorder.Compared(op, a.Expr, b.Expr)
	a, b, err := e.alike(a, b)
	if err != nil {
		return nil, err
	}
	if a.Kind == ir.KindBinary && op != ir.OpEq && op != ir.OpNe {
		return nil, diag.Construct.Gapf("it orders Binary values")
	}
	left, right := a.Expr, b.Expr
	if a.Kind == ir.KindString {
		left, right = e.textOperands(a, b)
	}
	return e.nullsLeast(op, left, right), nil
}

func (e Env) textOperands(a, b ir.Value) (left, right ir.Expr) {
	left, right = e.EmptyAsNull(a), e.EmptyAsNull(b)
	// Against a constant that has text, an empty string already behaves as a null does.
	if literal, ok := ir.AsLiteral(Trim(right, a.Format.Trim)); ok && literal.Text != "" {
		left = a.Expr
	}
	return comparedText(left, a.Format), comparedText(right, a.Format)
}

func (e Env) nullsLeast(op ir.Op, a, b ir.Expr) ir.Expr {
	aType, bType := ir.TypeOf(a), ir.TypeOf(b)
	var withNull ir.Expr
	switch op {
	case ir.OpEq:
		withNull = ir.And(ir.IsNull(a), ir.IsNull(b))
	case ir.OpLt:
		withNull = ir.And(ir.IsNull(a), ir.IsNotNull(b))
	case ir.OpLe:
		withNull = ir.IsNull(a)
	case ir.OpGt:
		withNull = ir.And(ir.IsNotNull(a), ir.IsNull(b))
	case ir.OpGe:
		withNull = ir.IsNull(b)
	default:
		withNull = ir.Bool(!aType.NotNull || !bType.NotNull)
	}
	a, b = JavaOperands(op, a, b)
	if ir.IsBool(withNull, false) && !ir.IsNullLiteral(a) && !ir.IsNullLiteral(b) {
		return ir.Compare(op, a, b)
	}
	e.Notes.Add(nullsCompare, "")
	switch {
	case op == ir.OpNe:
		return ir.Compare(ir.OpDiffers, a, b)
	case ir.IsNullLiteral(a) || ir.IsNullLiteral(b):
		return withNull
	case op == ir.OpEq:
		return ir.Compare(ir.OpSame, a, b)
	}
	return ir.Or(ir.Compare(op, a, b), withNull)
}
