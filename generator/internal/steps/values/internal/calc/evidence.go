package calc

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Record notes what a line with the named function, and a result of some type, shows of its operands' types.
func Record(recorder evidence.Recorder, function string, operands [3]ir.Value, result ir.Kind) {
	a, b, c := operands[0].Expr, operands[1].Expr, operands[2].Expr
	switch {
	case dates[function].compute != nil:
		recorder.Is(evidence.Likely, evidence.Moment, a)
	case texts[function].compute != nil:
		recorder.Is(evidence.Likely, evidence.Text, a, b)
	case roundings[function].compute != nil:
		recorder.Is(evidence.Likely, evidence.Fraction, a)
	case arithmetic[function].UsualKind == ir.KindUnknown, result == ir.KindString:
		recorder.Is(evidence.Hint, evidence.OfKind(result), a, b, c)
	default:
		recorder.Is(evidence.Likely, evidence.Number, a, b, c)
		if result == ir.KindInteger {
			recorder.Is(evidence.Faint, evidence.Whole, a, b, c)
		}
	}
}
