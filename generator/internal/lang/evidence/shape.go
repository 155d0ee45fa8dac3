package evidence

import (
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Shape is a type without its size, or a family of those. It reads as the end of "is used as".
type Shape string

// The shapes. Number and Moment are families, and Fraction is a Decimal or a Double.
const (
	Any       Shape = ""
	Text      Shape = "text"
	Number    Shape = "a number"
	Whole     Shape = "a whole number"
	Fraction  Shape = "a fraction"
	Decimal   Shape = "a decimal"
	Double    Shape = "a double"
	Moment    Shape = "a date or a time"
	Date      Shape = "a date"
	Timestamp Shape = "a timestamp"
	Boolean   Shape = "a boolean"
	Binary    Shape = "bytes"
)

// Family gives the widest shape that has this one.
func (s Shape) Family() Shape {
	switch s {
	case Whole, Fraction, Decimal, Double:
		return Number
	case Date, Timestamp:
		return Moment
	default:
		return s
	}
}

var (
	ofBase = map[ir.Base]Shape{
		ir.Varchar: Text, ir.Int: Whole, ir.BigInt: Whole, ir.Decimal: Decimal, ir.Double: Double,
		ir.Date: Date, ir.Timestamp: Timestamp, ir.Boolean: Boolean, ir.Binary: Binary,
	}
	ofKind = map[ir.Kind]Shape{
		ir.KindString: Text, ir.KindInteger: Whole, ir.KindNumber: Fraction, ir.KindBigNumber: Decimal,
		ir.KindDate: Moment, ir.KindTimestamp: Timestamp, ir.KindBoolean: Boolean, ir.KindBinary: Binary,
	}
)

// OfType gives the shape of a warehouse's type.
func OfType(t ir.Type) Shape {
	if t.Base == ir.Decimal && t.Scale == 0 {
		return Whole
	}
	return ofBase[t.Base]
}

// OfKind gives the shape of the columns that Kettle reads as a type.
func OfKind(kind ir.Kind) Shape { return ofKind[kind] }

var (
	momentText = regexp.MustCompile(`^\d{4}[-/]\d\d?[-/]\d\d?`)
	numberText = regexp.MustCompile(`^[-+]?[\d.,]+$`)
	truthText  = regexp.MustCompile(`(?i)^(t|f|true|false)$`)
	dateMask   = regexp.MustCompile(`yy|MM|dd|HH`)
)

// OfText gives the shape of what a text spells.
func OfText(text string) Shape {
	switch text = strings.TrimSpace(text); {
	case text == "":
		return Any
	case momentText.MatchString(text):
		return Moment
	case numberText.MatchString(text):
		return Number
	case truthText.MatchString(text):
		return Boolean
	}
	return Text
}

// OfMask gives the shape of the values that a mask prints.
func OfMask(mask string) Shape {
	switch {
	case dateMask.MatchString(mask):
		return Moment
	case strings.Contains(mask, ".0"), strings.Contains(mask, ".#"):
		return Fraction
	case strings.ContainsAny(mask, "#0"):
		return Number
	}
	return Any
}

// ofConstant gives the shape of what is compared with a constant, and the most that this can count.
func ofConstant(constant *ir.Literal) (Shape, Weight) {
	switch shape := OfType(constant.Type); {
	case constant.Null:
		return Any, 0
	case shape == Decimal || shape == Double:
		return Number, Firm
	case shape != Text:
		return shape.Family(), Firm
	}
	switch spelled := OfText(constant.Text); spelled {
	case Text:
		if strings.Contains(constant.Text, "${") {
			return Any, 0
		}
		return Text, Firm
	case Moment:
		return Moment, Likely
	case Boolean:
		return Boolean, Faint
	default:
		return Text, Faint // Quotes round a number are common.
	}
}
