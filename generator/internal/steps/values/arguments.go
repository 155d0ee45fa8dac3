package values

import (
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var noArgument = diag.Define(diag.Code{
	ID: "K511", Title: "no such argument is given",
	Doc: "Neither a job entry nor the configuration gives this command-line argument, so the field is null, as it would be in Kettle. " +
		"If your scheduler passes it, list it under the entry point's `arguments`.",
	Example: "Get system info reads `command line argument 1`, and a later step falls back on yesterday.",
})

// argument gives the command-line argument of a number. The error is a gap.
func argument(step *rules.Step, number string) (ir.Value, error) {
	n, _ := strconv.Atoi(number)
	given, isGiven := step.Variables[rules.ArgumentVariable(n)]
	text := value.Null(ir.KindString, ir.Format{Length: ir.SizeOf(255)})
	if !isGiven {
		step.Note(noArgument, number)
		return text, nil
	}
	for _, segment := range given {
		if segment.Unset {
			return text, segment.RequireText()
		}
	}
	if literal, ok := ir.AsLiteral(given.Expr()); ok && literal.Text == "" {
		return text, nil
	} else if ok {
		return text.With(literal), nil
	}
	return text.With(ir.NullIf(given.Expr(), ir.Text(""))), nil
}
