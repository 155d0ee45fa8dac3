// Package infer finds the types of columns that nothing describes, from what the estate does with them.
//
// It lowers the estate again and again. Each lowering gives clues, and each round of guesses lets more steps be lowered. Once
// the guesses stand, it lowers the estate with slightly other types, to find out which landed types would give the same rows.
package infer

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Assumptions holds what is assumed of each table, by its Key.
type Assumptions map[string]*catalog.Assumption

// Run is one lowering.
type Run struct {
	Tables  []Table
	Steps   []*lower.Trace
	Asserts []*ir.Assert
	Clues   []evidence.Clue
	// Reinstate makes a run of the whole estate the latest again. Only Solve needs it.
	Reinstate func()
}

// translatedWrites lists the versions whose writes have rows.
func (run *Run) translatedWrites() (versions []*ir.Version) {
	for _, t := range run.Tables {
		for version := t.Last; version.Write != nil; version = version.Previous {
			if version.Write.Gap == nil {
				versions = append(versions, version)
			}
		}
	}
	return versions
}

// Table is a table of a run.
type Table struct {
	// Key is the same in every run. It is empty for a table of which nothing may be assumed.
	Key     string
	Last    *ir.Version
	Dialect ir.Dialect
}

// Lower lowers the estate under some assumptions. If only is not nil, it may leave out what has nothing to do with the
// tables of those keys.
type Lower func(assumed Assumptions, only map[string]bool) (*Run, error)

// mostRounds bounds the lowerings that look for clues. Steps that lie deeper stay gaps.
const mostRounds = 40

// Solve takes a run without assumptions, and leaves the whole estate lowered under those that it has found.
// If no type is wanted, it never calls lower.
func Solve(run *Run, lower Lower) error {
	s, run, err := guess(run, lower)
	if err != nil || s == nil {
		return err
	}
	hasChanged, err := s.narrow(run, lower)
	if err == nil && hasChanged {
		run, err = lower(s.assumptions(final), nil)
	}
	if err == nil {
		run.Reinstate()
		s.explain(run)
	}
	return err
}

// Guess is for a caller that builds nothing, and so need not know which landed types would do. It returns the assumptions
// of its last call of lower.
func Guess(run *Run, lower Lower) (Assumptions, error) {
	s, run, err := guess(run, lower)
	if err != nil || s == nil {
		return nil, err
	}
	s.explain(run)
	return s.assumptions(final), nil
}

// guess returns no solver if no type is wanted.
func guess(run *Run, lower Lower) (s *solver, _ *Run, err error) {
	s = &solver{tables: map[string]*table{}, wants: map[want]*attempt{}, doubts: map[place]*doubt{}}
	changed := s.learn(run)
	if len(changed) == 0 {
		s.explain(run)
		return nil, run, nil
	}
	for round := 0; len(changed) > 0 && round < mostRounds; round++ {
		if run, err = lower(s.assumptions(tentative), changed); err != nil {
			return nil, nil, err
		}
		changed = s.learn(run)
	}
	s.settle()
	for {
		if run, err = lower(s.assumptions(final), nil); err != nil || !s.restore(run) {
			return s, run, err
		}
	}
}
