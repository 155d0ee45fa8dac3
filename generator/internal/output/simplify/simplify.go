// Package simplify rewrites the rows of models into plainer ones that give the same result, and fail on the same data.
//
// A rule spells out all that Kettle could do with any input. Here the whole flow is in view, so what types, keys and constants
// rule out is dropped. Whatever rests on a fact of the landed data carries that fact with it, so that the build can test it.
package simplify

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mostRounds bounds the work. A round often leaves columns unused, which lets the next one drop more.
const mostRounds = 4

// Root is the rows of a model, and the columns that it gives.
type Root struct {
	Rows    ir.Relation
	Columns []*ir.Column
	// OnlyShows is set for a test, whose columns only help to find the rows that fail it.
	OnlyShows bool
}

// Models is what is simplified.
type Models interface {
	Roots() []Root
	// Rewrite gives the models new rows, and may drop those that can have none.
	Rewrite(*ir.Rewriter)
	// IsUnavailable reports whether SQL cannot give a column.
	IsUnavailable(*ir.Column) bool
	// IsCorrelated reports whether rows refer to those of an enclosing query.
	IsCorrelated(ir.Relation) bool
}

// Facts says what holds of the tables that the models scan.
type Facts interface {
	// Keys lists the sets of columns that are known to be unique.
	Keys(*ir.Version) [][]string
	// Holds is asked about the other kinds.
	Holds(*ir.Version, fact.Fact) bool
}

// Reliance is a fact without which the SQL would be wrong.
type Reliance struct {
	Version *ir.Version
	fact.Fact
	// Hashes are those that must not collide, for a fact of that kind.
	Hashes []Hash
}

// Run simplifies the models, and returns the facts that they now rely on, in the order of their first use. Facts may be nil.
func Run(models Models, facts Facts) []*Reliance {
	if rewriter := dropIdleTieBreakers(models); rewriter != nil {
		models.Rewrite(rewriter)
	}
	if rewriter := keepMoments(takeSurvey(models)); rewriter != nil {
		models.Rewrite(rewriter)
	}
	// No fact is relied on for what can be shown without it.
	runRounds(models, newEvidence(nil))
	if facts == nil {
		return nil
	}
	evidence := newEvidence(facts)
	withoutHashes(models, evidence)
	runRounds(models, evidence)
	return evidence.relied
}

func runRounds(models Models, evidence *evidence) {
	for range mostRounds {
		survey := takeSurvey(models)
		if rewriter := rejoinBranches(survey); rewriter != nil {
			models.Rewrite(rewriter)
			survey = takeSurvey(models)
		}
		r := newRound(survey, evidence)
		if models.Rewrite(r.rewriter()); !r.hasChanged {
			break
		}
	}
}
