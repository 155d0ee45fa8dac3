package value

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// PlainText is Text without the field's mask: the form in which conditions and Value mapper see numbers and dates.
func (e Env) PlainText(v ir.Value) (ir.Expr, error) { return e.Text(v) }

func (e Env) print(v ir.Value) (ir.Expr, error) {
	switch {
	case v.Kind == ir.KindString:
		return Trim(v.Expr, v.Format.Trim), nil
	case v.Kind == ir.KindInteger && v.Format.Mask == "":
		return ir.CastTo(v.Expr, varchar), nil
	}
	return nil, diag.Construct.Gapf("it prints %s", describe(v.Kind, v.Format.Mask))
}

func (e Env) parse(v ir.Value, to ir.Kind, _ ir.Format) (result, fails ir.Expr, err error) {
	return nil, nil, diag.Construct.Gapf("it reads text as %s", describe(to, v.Format.Mask))
}
