package link

import (
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
)

// ProposedWrite is an item for a package's writes, with the tables that its step is known to write.
type ProposedWrite struct {
	config.DeclaredWrites
	// Why says why the step may write more.
	Why string
}

// ProposedWrites has an item for each step or entry that may write any table. It is known after Finish.
func (e *Estate) ProposedWrites() (proposed []ProposedWrite) {
	for _, possible := range e.possibleWrites {
		if possible.origin == nil || possible.always || possible.isBounded {
			continue
		}
		next := ProposedWrite{possible.proposal(), possible.why}
		if next.Why == "" && possible.origin.Gap != nil {
			next.Why = diag.Roots(possible.origin.Gap)[0].Reason
		}
		if !slices.ContainsFunc(proposed, func(other ProposedWrite) bool { return other.File == next.File && other.Step == next.Step }) {
			proposed = append(proposed, next)
		}
	}
	return proposed
}

func (p *possibleWrite) proposal() config.DeclaredWrites {
	writes := config.DeclaredWrites{File: p.origin.At.File, Step: p.origin.Step}
	for _, table := range p.targets {
		writes.Tables = append(writes.Tables, table.Name.String())
	}
	return writes
}

// explainPossibleWrites completes their reasons, once all routines are known: the cause, and the line that mends it.
func (e *Estate) explainPossibleWrites() {
	for _, possible := range e.possibleWrites {
		if possible.origin == nil || possible.always || possible.gap == possible.origin.Gap {
			continue
		}
		gap := possible.gap
		switch {
		case possible.isBounded:
			gap.Reason = fmt.Sprintf("it may write this table, and is not translated: %s", diag.Roots(possible.origin.Gap)[0].Reason)
		case possible.why != "":
			gap.Reason += ", since " + possible.why
		case possible.connection != nil:
			gap.Reason += ": " + diag.Roots(possible.origin.Gap)[0].Reason
		}
		gap.Reason += ". List what it writes under the package's writes: " + possible.proposal().String()
	}
}
