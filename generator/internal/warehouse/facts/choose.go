package facts

import (
	"maps"
	"regexp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/sqlgen"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

const (
	// leastSaving is what a fact must save to be worth a test that can stop a load: a nullif and its arguments.
	leastSaving = len("nullif(,'')")
	// gateSize is what the model that holds a table's tests adds.
	gateSize = len("select1asone")
	// mostTrials bounds the plans that are made. More facts than that in one flow are weighed in groups.
	mostTrials = 48
)

var layout = regexp.MustCompile(`--[^\n]*|\s+`)

func sizeOf(whole *plan.Plan, models []*plan.Model) (size int) {
	for _, model := range models {
		if model.Enabled() && model.Kind != plan.Snapshot {
			size += len(layout.ReplaceAllString(sqlgen.Print(whole, model).Text, ""))
		}
	}
	return size
}

// known holds facts by the keys of their tables.
type known map[string][]fact.Fact

func (k known) without(claims []*plan.Claim) known {
	fewer := maps.Clone(k)
	for _, claim := range claims {
		table := plan.LockKey(claim.Table)
		fewer[table] = slices.DeleteFunc(slices.Clone(fewer[table]), claim.Is)
	}
	return fewer
}

// flow is gold tables and the facts that shorten them. No two share a fact, so one plan can try a change in each.
type flow struct {
	tables map[*link.Table]bool
	trials [][]*plan.Claim
	size   int
}

// choose takes each fact away in turn, and puts it back only if the SQL is longer without it.
func (s *search) choose(proven known) {
	s.Before = sizeOf(s.bare.Plan, s.bare.Plan.Models)
	facts, whole := s.reliedOn(withoutImpliedKeys(proven))
	flows, savings := s.flowsOf(whole), map[*link.Table]int{}
	for round := 0; ; round++ {
		flows = slices.DeleteFunc(flows, func(f *flow) bool { return round >= len(f.trials) })
		if len(flows) == 0 {
			break
		}
		fewer := facts
		for _, f := range flows {
			fewer = fewer.without(f.trials[round])
		}
		trial := s.plan(fewer)
		for _, f := range flows {
			tried, size := f.trials[round], sizeOf(trial, trial.Serving(f.tables))
			if size-f.size < leastSaving*len(tried) {
				facts, f.size = facts.without(tried), size
				continue
			}
			for _, claim := range tried {
				savings[claim.Table] += (size - f.size) / len(tried)
			}
		}
	}
	for _, claim := range whole.Relied {
		if table := plan.LockKey(claim.Table); savings[claim.Table] < gateSize+leastSaving && !s.frozen[table] {
			delete(facts, table)
		}
	}
	s.Facts, whole = s.reliedOn(facts)
	s.After = sizeOf(whole, whole.Models) + gateSize*len(whole.Gates())
}

func (s *search) plan(facts known) *plan.Plan {
	return s.bare.Replan(s.input.Project, plan.Premises{Facts: facts})
}

// reliedOn keeps the facts that the SQL uses, and all those of a frozen table.
func (s *search) reliedOn(facts known) (known, *plan.Plan) {
	whole, used := s.plan(facts), known{}
	for _, claim := range whole.Relied {
		table := plan.LockKey(claim.Table)
		used[table] = append(used[table], claim.Fact)
	}
	for table := range s.frozen {
		used[table] = facts[table]
	}
	for table := range used {
		used[table] = slices.SortedFunc(slices.Values(used[table]), fact.Compare)
	}
	return used, whole
}

// withoutImpliedKeys drops each key that has a shorter one in it.
func withoutImpliedKeys(proven known) known {
	fewer := known{}
	for table, facts := range proven {
		fewer[table] = slices.DeleteFunc(slices.Clone(facts), func(long fact.Fact) bool {
			return long.Kind == fact.Unique && slices.ContainsFunc(facts, func(short fact.Fact) bool {
				return short.Kind == fact.Unique && len(short.Columns) < len(long.Columns) &&
					!slices.ContainsFunc(short.Columns, func(name string) bool { return !slices.Contains(long.Columns, name) })
			})
		})
	}
	return fewer
}

func (s *search) flowsOf(whole *plan.Plan) (flows []*flow) {
	// Gold tables and the landed ones behind them are joined into sets, each of which is known by one of its tables.
	joined := map[*link.Table]*link.Table{}
	leader := func(table *link.Table) *link.Table {
		for joined[table] != nil {
			table = joined[table]
		}
		return table
	}
	loads := slices.DeleteFunc(slices.Clone(whole.Models), func(model *plan.Model) bool { return model.Load == nil })
	for _, load := range loads {
		for _, gate := range load.Gates {
			if landed, gold := leader(gate.Table), leader(load.Gold.Table); landed != gold {
				joined[landed] = gold
			}
		}
	}
	tables, claims := map[*link.Table]map[*link.Table]bool{}, map[*link.Table][]*plan.Claim{}
	for _, load := range loads {
		first := leader(load.Gold.Table)
		if tables[first] == nil {
			tables[first] = map[*link.Table]bool{}
		}
		tables[first][load.Gold.Table] = true
	}
	for _, claim := range whole.Relied {
		if first := leader(claim.Table); !s.frozen[plan.LockKey(claim.Table)] {
			claims[first] = append(claims[first], claim)
		}
	}
	for _, load := range loads {
		if own := claims[load.Gold.Table]; own != nil {
			f := &flow{tables: tables[load.Gold.Table], trials: slices.Collect(slices.Chunk(own, (len(own)+mostTrials-1)/mostTrials))}
			f.size, flows, claims[load.Gold.Table] = sizeOf(whole, whole.Serving(f.tables)), append(flows, f), nil
		}
	}
	return flows
}
