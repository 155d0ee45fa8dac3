package rules

import (
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// MostArguments is the number of command-line arguments that a step can ask for.
const MostArguments = 10

// ArgumentVariable holds a command-line argument, counted from 1, under a name that no ${NAME} can spell.
func ArgumentVariable(n int) string { return "Internal.{argument " + strconv.Itoa(n) + "}" }

// Spelled gives the text of a value that is made of constants and parameters, and fixes those parameters. A null is empty.
// The value may be nil, and is then not spelled.
func (v Variables) Spelled(value ir.Expr) (text string, ok bool) {
	if value == nil {
		return "", false
	}
	if literal, isLiteral := ir.AsLiteral(value); isLiteral || ir.IsNullLiteral(value) {
		if isLiteral {
			text = literal.Text
		}
		return text, true
	}
	for _, template := range v {
		for _, segment := range template {
			if segment.Value == value && segment.Parameter != nil {
				segment.Fix()
				return segment.Text, true
			}
		}
	}
	switch e := value.(type) {
	case *ir.Conversion:
		if ir.TypeOf(e).Base == ir.Varchar {
			return v.Spelled(e.Result)
		}
	case *ir.Call:
		if e.Func != "nullif" {
			break
		}
		if empty, isLiteral := ir.AsLiteral(e.Args[1]); isLiteral && empty.Text == "" {
			return v.Spelled(e.Args[0])
		}
	case *ir.Operation:
		for _, operand := range e.Args {
			part, ok := v.Spelled(operand)
			if !ok || e.Op != ir.OpConcat || ir.IsNullLiteral(operand) {
				return "", false
			}
			text += part
		}
		return text, true
	}
	return "", false
}
