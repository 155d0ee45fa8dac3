package symexec

import (
	"fmt"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const (
	// worthAName is how many nodes must be saved by naming a value in a turn.
	worthAName = 40
	// mostNames is low because Trino's time to plan doubles with each lambda that is nested.
	mostNames = 2
)

// withoutRepeats names the large values that one turn of a loop would spell several times.
func withoutRepeats(turn ir.Expr, depth, named int) ir.Expr {
	repeated := mostRepeated(turn)
	if repeated == nil || named == mostNames {
		return turn
	}
	name := fmt.Sprintf("_value%d_%d", depth, named)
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
	body := withoutRepeats(replaced(turn), depth, named+1)
	return ir.CallMacro(intrinsic.InTurn.Macro, ir.TypeOf(turn), repeated, body).With("name", name)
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
