package js

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// record notes that a value is used as having a shape.
func (x *run) record(weight evidence.Weight, shape evidence.Shape, v val) {
	for _, f := range v.Forms {
		x.env.Values.Evidence().Is(weight, shape, f.Expr)
	}
}

// recordAlike notes that two values are compared.
func (x *run) recordAlike(a, b val) {
	var compared []ir.Expr
	for _, f := range slices.Concat(a.Forms, b.Forms) {
		if f.Expr != nil {
			compared = append(compared, f.Expr)
		}
	}
	x.env.Values.Evidence().Alike(evidence.Hint+evidence.Faint, compared...)
}

// shapeWithMethod gives the shape of the fields that have a method.
func shapeWithMethod(name string) evidence.Shape {
	switch {
	case name == "equals", name == "toString", name == "valueOf", name == "compareTo":
		return evidence.Any
	case name == "toFixed", name == "toPrecision":
		return evidence.Fraction
	case strings.HasSuffix(name, "Value"):
		return evidence.Number
	case name == "before", name == "after", name != "getBytes" && strings.HasPrefix(name, "get"), strings.HasPrefix(name, "set"):
		return evidence.Moment
	}
	return evidence.Text
}
