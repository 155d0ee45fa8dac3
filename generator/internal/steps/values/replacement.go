package values

import (
	"cmp"
	"fmt"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// replacement is the text that If null and Set field to constant put into a field.
type replacement struct {
	text    ir.Expr
	mask    string
	isEmpty bool
}

// valueFor reads the text by the field's own format, under the replacement's mask if it has one.
func (r replacement) valueFor(flow *rules.Flow, field ir.Field) (value.Checked, error) {
	if constant, ok := ir.AsLiteral(r.text); ok {
		flow.Values.Evidence().Is(evidence.Hint, cmp.Or(evidence.OfMask(r.mask), evidence.OfText(constant.Text)), field.Column)
	}
	if err := ir.RequireTypes(field.Column); err != nil {
		return value.Checked{}, err
	}
	text := ir.Value{Expr: r.text, Kind: ir.KindString, Format: flow.Values.Retyped(field.Value())}
	text.Format.Mask = cmp.Or(r.mask, text.Format.Mask)
	if r.isEmpty {
		text.Expr = ir.Text("")
	}
	converted, err := converter(flow).Convert(text, field.Kind, field.Format)
	if err != nil {
		return converted, fmt.Errorf("field %q: %w", field.Name, err)
	}
	return converted, nil
}

func unfitReplacement(field ir.Field, when, raiser ir.Expr, code string) rules.Failure {
	return rules.Failure{When: when, Raiser: raiser, Code: code, Message: "the replacement does not fit the type of " + field.Name}
}
