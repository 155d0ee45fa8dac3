// Package facts finds what is true of the landed rows and would shorten the SQL. It changes neither the project nor the warehouse.
package facts

import (
	"context"
	"io"
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// Outcome is what was found. Tables go by their keys in the lock.
type Outcome struct {
	// Facts are those to record, and Broken those of the lock that are no longer true.
	Facts, Broken map[string][]fact.Fact
	// Unchecked says why a table proved nothing.
	Unchecked map[string]string
	// Before and After count the characters of the SQL without any facts and with these.
	Before, After int
}

// Record puts the facts in a lock, in place of those that it has.
func (o *Outcome) Record(l *lock.Lock) {
	for _, table := range slices.Concat(slices.Collect(maps.Keys(l.Facts)), slices.Collect(maps.Keys(o.Facts))) {
		l.SetFacts(table, lock.Facts{True: o.Facts[table], Forgotten: l.Facts[table].Forgotten})
	}
}

type search struct {
	*Outcome
	input compile.Input
	// bare is the project without any facts.
	bare *compile.Result
	// frozen holds the tables behind ejected SQL. That may read generated models, whose columns must stay as they are.
	frozen   map[string]bool
	progress io.Writer
}

// Find checks on the warehouse the facts that the models could use, and keeps those that are worth their tests.
func Find(ctx context.Context, input compile.Input, target *warehouse.Target, progress io.Writer) (*Outcome, error) {
	without := input
	without.Lock.Facts = nil
	bare, err := compile.Run(without)
	if err != nil {
		return nil, err
	}
	s := &search{
		Outcome: &Outcome{Broken: map[string][]fact.Fact{}, Unchecked: map[string]string{}},
		input:   input, bare: bare, frozen: map[string]bool{}, progress: progress,
	}
	hopeful := bare.Replan(input.Project, plan.Premises{Hopeful: true})
	for _, table := range hopeful.BehindEjected {
		s.frozen[plan.LockKey(table)] = true
	}
	doubtful := bare.Replan(input.Project, plan.Premises{Asks: true})
	probes := s.probesFor(slices.Concat(hopeful.Questions, doubtful.Questions))
	counts, err := s.check(ctx, target, probes)
	if err != nil {
		return nil, err
	}
	proven := map[string][]fact.Fact{}
	for table := range s.frozen {
		proven[table] = slices.Clone(input.Lock.Facts[table].True)
	}
	for _, probe := range probes {
		for _, claim := range probe.Claims {
			table := plan.LockKey(claim.Table)
			proven[table] = slices.DeleteFunc(proven[table], claim.Is)
			switch isRecorded := s.isRecorded(claim); {
			case counts[claim].broken > 0 && isRecorded:
				s.Broken[table] = append(s.Broken[table], claim.Fact)
			case counts[claim].broken == 0 && (isRecorded || counts[claim].seen >= fewestRows(claim)):
				proven[table] = append(proven[table], claim.Fact)
			}
		}
	}
	s.choose(proven)
	return s.Outcome, nil
}

func (s *search) isRecorded(claim *plan.Claim) bool {
	return slices.ContainsFunc(s.input.Lock.Facts[plan.LockKey(claim.Table)].True, claim.Is)
}

// fewestRows is the number of rows that must bear a new claim out. A handful of rows is unique in most columns by chance.
func fewestRows(claim *plan.Claim) int64 {
	const handful = 50
	switch {
	case claim.Kind == fact.Unique && !claim.IsLikely:
		return handful
	case claim.ComparesRows():
		return 2
	}
	return 1
}

// wanted sorts the questions by table. It leaves out those that were taken back, and new ones about a frozen table.
func (s *search) wanted(questions []*plan.Claim) map[*link.Table][]*plan.Claim {
	byTable := map[*link.Table][]*plan.Claim{}
	for _, claim := range questions {
		table := plan.LockKey(claim.Table)
		isForgotten := slices.ContainsFunc(s.input.Lock.Facts[table].Forgotten, func(other fact.Fact) bool { return other.ID(table) == claim.ID(table) })
		isListed := slices.ContainsFunc(byTable[claim.Table], func(other *plan.Claim) bool { return other.Is(claim.Fact) })
		if !isForgotten && !isListed && (!s.frozen[table] || s.isRecorded(claim)) {
			byTable[claim.Table] = append(byTable[claim.Table], claim)
		}
	}
	return byTable
}
