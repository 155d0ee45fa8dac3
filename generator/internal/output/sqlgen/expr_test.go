package sqlgen

import (
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// On Trino, NaN is neither below a number nor at or above it.
func TestCoalesceDoesNotTurnRoundAComparisonOfDoubles(t *testing.T) {
	isBelow := ir.Compare(ir.OpLt, &ir.Column{Name: "ratio", Type: ir.Double.Type()}, ir.Float(1))
	args := coalesced(&ir.Case{Whens: []ir.When{{If: isBelow, Then: ir.Bool(false)}}, Else: ir.Bool(true), Type: ir.Boolean.Type()})
	if negated, ok := args[0].(*ir.Operation); !ok || negated.Op != ir.OpNot || negated.Args[0] != isBelow {
		t.Errorf("got %s", ir.DumpExpr(args[0]))
	}
}
