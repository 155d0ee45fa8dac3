package java

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var shapes = map[class]evidence.Shape{
	stringClass: evidence.Text, longClass: evidence.Whole, doubleClass: evidence.Fraction, decimalClass: evidence.Decimal,
	dateClass: evidence.Moment, booleanClass: evidence.Boolean,
}

// record notes that values are used as having a shape.
func (in *interpreter) record(shape evidence.Shape, values ...val) {
	for _, v := range values {
		for _, form := range v.Forms {
			in.env.Evidence().Is(evidence.Likely, shape, form.Expr)
		}
	}
}

// recordAlike notes that two values meet in an operator.
func (in *interpreter) recordAlike(a, b val) {
	var operands []ir.Expr
	for _, form := range slices.Concat(a.Forms, b.Forms) {
		if form.Expr != nil {
			operands = append(operands, form.Expr)
		}
	}
	in.env.Evidence().Alike(evidence.Hint, operands...)
}

// recordMethod notes the type of a receiver, if only one that a field can have has the method.
func (in *interpreter) recordMethod(method string, this val) {
	var found []evidence.Shape
	for owner, shape := range shapes {
		if library[string(owner)+"."+method] != nil && !slices.Contains(found, shape.Family()) {
			found = append(found, shape.Family())
		}
	}
	if len(found) == 1 {
		in.record(found[0], this)
	}
}
