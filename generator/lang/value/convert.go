package value

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Checked is a value whose expression itself fails on the rows where Kettle fails.
type Checked struct {
	ir.Value
	// Fails is true for those rows, and never fails itself. It is nil if there are none.
	Fails ir.Expr
}

// Convert gives a value another Kettle type. The result carries format.
//
// As in Kettle, the format of v steers the conversion: its mask and symbols print a number or a date, and read a text.
// Only a text that becomes a Timestamp is read by format. Most steps that read text by a mask of their own therefore
// put that mask on v first. A String that stays a String is trimmed as its format says.
func (e Env) Convert(v ir.Value, to ir.Kind, format ir.Format) (Checked, error) {
	if to == ir.KindString {
		e.recorder.Is(evidence.Faint, evidence.Text, v.Expr)
	} else {
		e.recorder.Is(evidence.Slight, evidence.OfKind(to), v.Expr)
	}
	if v.Format.Choice != nil {
		return byEitherFormat(v, func(v ir.Value) (Checked, error) { return e.Convert(v, to, format) })
	}
	if v.Kind == to && (to != ir.KindString || v.Format.Trim == "") && to != ir.KindUnknown {
		return Checked{Value: ir.Value{Expr: v.Expr, Kind: to, Format: format}}, nil
	}
	if ir.IsNullLiteral(v.Expr) {
		return Checked{Value: Null(to, format)}, nil
	}
	v, err := settled(v)
	if err != nil {
		return Checked{}, err
	}
	var result, fails ir.Expr
	switch {
	case to == ir.KindString:
		result, err = e.print(v)
	case v.Kind == ir.KindString:
		result, fails, err = e.parse(v, to, format)
	default:
		result, err = e.recast(v, to)
	}
	if err != nil {
		return Checked{}, err
	}
	if _, folded := result.(*ir.Literal); !folded && result != v.Expr {
		result = &ir.Conversion{From: v.Kind, To: to, Mask: v.Format.Mask, Result: result}
	}
	return Checked{Value: ir.Value{Expr: result, Kind: to, Format: format}, Fails: fails}, nil
}

// As is Convert for a caller that needs only the expression, which still fails where Kettle does.
func (e Env) As(v ir.Value, to ir.Kind) (ir.Expr, error) {
	converted, err := e.Convert(v, to, ir.Format{})
	return converted.Expr, err
}

// Text is the varchar that Kettle reads from a field: printed by its mask, or trimmed as its format says.
func (e Env) Text(v ir.Value) (ir.Expr, error) { return e.As(v, ir.KindString) }

// Constant reads the text of a setting by a format, which the result carries. Empty text is null, but for a String.
// Text that Kettle cannot read is a gap.
func (e Env) Constant(text string, kind ir.Kind, format ir.Format) (ir.Value, error) {
	constant, err := e.Convert(ir.Value{Expr: ir.Text(text), Kind: ir.KindString, Format: format}, kind, format)
	if err == nil && constant.Fails != nil && ir.IsBool(constant.Fails, true) {
		return ir.Value{}, diag.KettleFails.Gapf("%q cannot be read as %s", text, describe(kind, format.Mask))
	}
	return constant.Value, err
}

func describe(kind ir.Kind, mask string) string {
	name := "a " + string(kind)
	if kind == ir.KindInteger {
		name = "an Integer"
	}
	if mask == "" {
		return name
	}
	return name + " by the mask " + mask
}

// settled returns a value whose type is known, held in the family of its Kettle type.
func settled(v ir.Value) (ir.Value, error) {
	if err := ir.RequireTypes(v.Expr); err != nil {
		return v, err
	}
	held := v.Type()
	switch {
	case v.Kind == ir.KindUnknown:
		return v, diag.Construct.Gapf("a field has no Kettle type")
	case v.Kind == ir.KindString && held.Base != ir.Varchar:
		return v.With(ir.CastTo(v.Expr, varchar)), nil
	case v.Kind == ir.KindInteger && !held.IsWhole():
		return v.With(ir.CastTo(v.Expr, bigint)), nil
	case IsTemporal(v.Kind) && held.Base == ir.Time:
		onEpochDay := ir.Concat(ir.Text("1970-01-01 "), ir.CastTo(v.Expr, varchar))
		return v.With(ir.CastTo(onEpochDay, timestamp)), nil
	}
	return v, nil
}

func cannotConvert(from, to ir.Kind) error {
	return diag.KettleFails.Gapf("Kettle cannot convert %s to %s", describe(from, ""), describe(to, ""))
}
