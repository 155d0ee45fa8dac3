package js

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var fieldTags = map[ir.Kind]kind{
	ir.KindString: boxedText, ir.KindBoolean: boxedBoolean, ir.KindBinary: bytes,
	ir.KindInteger: boxedNumber, ir.KindNumber: boxedNumber, ir.KindBigNumber: boxedNumber,
	ir.KindDate: javaDate, ir.KindTimestamp: javaTimestamp,
}

// fieldValue is a field as Kettle hands it to a script.
func (x *run) fieldValue(field ir.Field) val {
	tag, e := fieldTags[field.Kind], ir.Expr(field.Column)
	switch held := field.Column.Type; {
	case tag == "" || !held.Known():
		tag = unknown
	case tag == boxedText:
		e = ir.CastTo(e, varchar)
	case held.Base == ir.Decimal && held.Precision > doubleDigits:
		e = x.as(ir.Value{Expr: e, Kind: ir.KindBigNumber}, ir.KindNumber)
	case tag == javaDate && isRead(origin(x.input.Rows, e)):
		tag = javaTimestamp // as the driver gives it
	}
	return symexec.Either(tag, x.env.Values.Moment(e), null)
}

// doubleDigits is the most digits that a decimal keeps on its way through a double.
const doubleDigits = 15

func (x *run) as(v ir.Value, to ir.Kind) ir.Expr {
	e, err := x.env.Values.As(v, to)
	x.Must(err)
	return e
}

// origin follows a column back through the steps that pass it on. It returns what computes it, or the scan that reads it.
func origin(rows ir.Relation, e ir.Expr) (ir.Expr, *ir.Scan) {
	for _, node := range slices.Backward(ir.PostOrder(nil, rows)) {
		column, isColumn := e.(*ir.Column)
		own, _ := ir.Defines(node)
		i := slices.Index(own, column)
		if !isColumn || i < 0 {
			continue
		}
		switch node := node.(type) {
		case *ir.Scan:
			return e, node
		case *ir.Extend:
			e = node.Bindings[i].Value
			for _, earlier := range slices.Backward(node.Bindings[:i]) {
				if earlier.Column == e {
					e = earlier.Value
				}
			}
		case *ir.Alias:
			if ir.TypeOf(node.From[i]).NotNull == column.Type.NotNull {
				e = node.From[i]
			}
		case *ir.Values:
			if len(node.Rows) == 1 {
				e = node.Rows[0][i]
			}
		}
	}
	return e, nil
}

func isRead(_ ir.Expr, scan *ir.Scan) bool { return scan != nil }

// settledText gives a text that is the same on every row, even if it comes from a field.
func (x *run) settledText(v val, what string) string {
	v = x.Without(v, null)
	if f, ok := v.Only(); ok && f.Expr != nil {
		e := x.Definition(f.Expr)
		if call, ok := e.(*ir.Call); ok && call.Func == "nullif" {
			e = x.Definition(call.Args[0])
		}
		source, _ := origin(x.input.Rows, e)
		if literal, ok := ir.AsLiteral(source); ok && literal.Type.Base == ir.Varchar && literal.Text != "" {
			return literal.Text
		}
	}
	return x.fixedText(v, what)
}

type opaqueKey struct {
	of ir.Expr
	as ir.Type
}

// opaqueAs stands for a value of unknown type once it is converted.
func (x *run) opaqueAs(e ir.Expr, t ir.Type) ir.Expr {
	key := opaqueKey{x.Definition(e), t}
	if x.opaque[key] == nil {
		err := ir.RequireTypes(e)
		if err == nil {
			x.Refuse("a field has no Kettle type")
		}
		x.opaque[key] = x.Unavailable(t, err)
	}
	return x.opaque[key]
}

// isOpaque reports whether a value waits for a type, so that nothing can be said against it yet.
func (x *run) isOpaque(v val) bool {
	waits := func(e ir.Expr) bool { return ir.RequireTypes(e) != nil || isWaiting(e) }
	return slices.ContainsFunc(v.Forms, func(f form) bool { return f.Expr != nil && x.Reaches(f.Expr, waits, map[ir.Expr]bool{}) })
}

func isWaiting(e ir.Expr) bool {
	missing, ok := e.(*ir.Unavailable)
	return ok && len(missing.Gap.Needs) > 0
}
