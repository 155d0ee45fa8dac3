package symexec

import "github.com/ekos-gen/ekos-gen/generator/diag"

// The size budget. It counts work, not time, so that every machine gives the same verdict.
const (
	mostWork = 4_000_000
	// mostTurns bounds a loop. mostOpenTurns bounds the turns that only the data decides on.
	mostTurns     = 2000
	mostOpenTurns = 64
	mostCalls     = 40
	// mostNodes and mostLayers bound the SQL: its operators, and the selects that follow each other.
	mostNodes  = 20_000
	mostLayers = 250
	// largestTurn bounds one turn of a fold, in which no value can have a column and each is spelled out wherever it is used.
	largestTurn = 1000
)

// TooLarge is the gap of a script that is past the size budget.
var TooLarge = diag.Define(diag.Code{
	ID: "G601", Title: "script too large", Cause: diag.Unsupported,
	Doc: "With its loops unrolled and its functions inlined, the script is more than an engine can be trusted to plan. " +
		"Move its tables of constants into a seed, or override the step.",
	Example: "A loop of 10,000 turns, or a function that calls itself on a field's value.",
})

// Spend counts work against the budget. A front end calls it for each node that it visits, and for each character that
// it adds to a constant.
func (m *Machine) Spend(work int) {
	if m.work += work; m.work > mostWork {
		m.Must(TooLarge.Gapf("the script is too large once its loops and functions are spelled out"))
	}
}
