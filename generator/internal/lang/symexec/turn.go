package symexec

import (
	"fmt"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// worthAName is how many nodes must be saved by naming a value in a turn.
const worthAName = 40

// withoutRepeats names the value that one turn of a loop repeats the most. It names no other, since Trino's time to plan doubles
// with each lambda that is nested.
func withoutRepeats(turn ir.Expr, depth int) ir.Expr {
	repeated := mostRepeated(turn)
	if repeated == nil {
		return turn
	}
	name := fmt.Sprintf("_value%d", depth)
	read := ir.CallMacro(intrinsic.TurnValue.Macro, ir.TypeOf(repeated)).With("name", name)
	done := map[ir.Expr]ir.Expr{repeated: read}
	var replaced func(ir.Expr) ir.Expr
	replaced = func(e ir.Expr) ir.Expr {
		if done[e] != nil {
			return done[e]
		}
		var operands []ir.Expr
		for _, operand := range partsInTurn(e) {
			operands = append(operands, replaced(operand))
		}
		if operands == nil {
			return e
		}
		done[e] = withOperands(e, operands, ir.TypeOf(e))
		return done[e]
	}
	return ir.CallMacro(intrinsic.InTurn.Macro, ir.TypeOf(turn), repeated, replaced(turn)).With("name", name)
}

// partsInTurn lists a node's operands, unless it is an inner loop, whose parts read variables of its own.
func partsInTurn(e ir.Expr) []ir.Expr {
	if intrinsic.Calls(e, intrinsic.Loop) {
		return nil
	}
	return ir.Operands(e)
}

// mostRepeated finds the part whose copies take up the most room, or gives nil if none is worth a name.
func mostRepeated(turn ir.Expr) (best ir.Expr) {
	wasted, most := map[ir.Expr]int{}, worthAName
	var measure func(ir.Expr) int
	measure = func(e ir.Expr) int {
		size := 1
		for _, operand := range partsInTurn(e) {
			size += measure(operand)
		}
		if _, isCopy := wasted[e]; !isCopy || size <= repeatedSize {
			wasted[e] = 0
		} else if wasted[e] += size; wasted[e] > most {
			best, most = e, wasted[e]
		}
		return size
	}
	measure(turn)
	return best
}
