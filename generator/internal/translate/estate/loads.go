package estate

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// turn is one run of a transformation or an entry that writes tables, or that reads some for later ones.
type turn struct {
	// after holds the turns that must have succeeded.
	after   []*turn
	effects []*effect
	// consults are the tables whose rows of earlier runs it reads.
	// told are those whose rows it, or an earlier turn, has handed on in variables or result rows.
	consults, told []*link.Table
	loads          []*link.Load
}

// takeTurn records an outcome's writes, and returns the turns that have passed once it succeeds.
func (r *runner) takeTurn(t thread, outcome lower.Outcome) []*turn {
	tells := len(outcome.Assignments) > 0 || outcome.ResultRows != nil
	if len(outcome.Writes) == 0 && !tells {
		return t.last.passed
	}
	taken := &turn{after: t.last.passed}
	for _, table := range outcome.Reads {
		if !slices.ContainsFunc(r.effects, func(e *effect) bool { return e.version.Table == table.Table && e.plain.Effect == ir.Replace }) {
			taken.consults = union(taken.consults, []*link.Table{table})
		}
	}
	if tells {
		taken.told = taken.consults
	}
	for _, earlier := range taken.after {
		taken.told = union(taken.told, earlier.told)
	}
	for _, version := range outcome.Writes {
		taken.effects = append(taken.effects, r.record(version, t.when))
	}
	r.turns = append(r.turns, taken)
	return []*turn{taken}
}

// byTable groups a turn's writes, in the order in which they are stored. A table that tells the turn what to load goes
// last: were it stored and another not, a rerun would skip that one's rows.
func (t *turn) byTable() [][]*effect {
	var groups [][]*effect
	for _, e := range t.effects {
		var group []*effect
		if i := slices.IndexFunc(groups, func(other []*effect) bool { return other[0].version.Table == e.version.Table }); i >= 0 &&
			// A sequence gives up its numbers before any table stores them, so that a failure cannot make it give them again.
			(e.version.Schema.Sequence == nil || i == len(groups)-1) {
			group, groups = groups[i], slices.Delete(slices.Clone(groups), i, i+1)
		}
		groups = append(groups, append(group, e))
	}
	var first, last [][]*effect
	for _, group := range groups {
		isConsulted := slices.ContainsFunc(t.consults, func(table *link.Table) bool { return table.Table == group[0].version.Table })
		if len(groups) > 1 && isConsulted && !t.buildsOn(group[len(group)-1].version) {
			last = append(last, group)
		} else {
			first = append(first, group)
		}
	}
	return append(first, last...)
}

// buildsOn reports whether another of the turn's writes needs a version, or keys that its step has handed out.
func (t *turn) buildsOn(version *ir.Version) bool {
	step := version.Write.Origin
	givesKeys := func(rows ir.Relation) bool {
		named, ok := rows.(*ir.Named)
		return ok && named.Origin == step && named.Role == ir.Part
	}
	readsBack := func(rows ir.Relation) bool {
		scan, ok := rows.(*ir.Scan)
		return ok && scan.Version == version
	}
	return slices.ContainsFunc(t.effects, func(e *effect) bool {
		if e.version.Table == version.Table || e.version.Write.Gap != nil {
			return false
		}
		nodes := ir.PostOrder(nil, e.version.Write.Rows)
		return slices.ContainsFunc(nodes, readsBack) || slices.ContainsFunc(nodes, givesKeys)
	})
}

// staged is a load while later writes may still join it.
type staged struct {
	*link.Load
	effects []*effect
	// turns are those whose writes it holds, and place orders it among all.
	turns []*turn
	place int
}

func (s *staged) onlyEmpties() bool {
	return !slices.ContainsFunc(s.effects, func(e *effect) bool { return !e.empties() })
}

// canWait reports whether a load may be stored with its table's next write, so that a failure leaves the table whole.
// It must add nothing that a rerun would not, and no load may count on it meanwhile.
func (s *staged) canWait(next *effect, isLatest bool) bool {
	if !slices.Equal(s.Last.Write.Origin.Jobs, next.version.Write.Origin.Jobs) {
		return false
	}
	reloads := slices.ContainsFunc(s.effects, func(e *effect) bool { return e.plain.Effect == ir.Replace })
	onlyDeletes := !slices.ContainsFunc(s.effects, func(e *effect) bool { return e.plain.Effect != ir.Delete })
	return s.onlyEmpties() || isLatest && (reloads || onlyDeletes)
}

// groupLoads groups the writes of the entry point into loads, and says which must be stored before which.
func (r *runner) groupLoads() {
	var all []*staged
	latest, places := map[*link.Table]*staged{}, 0
	for _, t := range r.turns {
		for i, group := range t.byTable() {
			table := r.linked.TableOf(group[0].version)
			if table.IsLeftToPentaho() {
				continue
			}
			s := latest[table]
			if s == nil || !s.canWait(group[0], i == 0 && s.place == places) {
				s = &staged{Load: &link.Load{Table: table, First: group[0].version}}
				all, latest[table] = append(all, s), s
			} else if s.onlyEmpties() {
				emptier := s.turns[len(s.turns)-1]
				emptier.loads = slices.DeleteFunc(emptier.loads, func(load *link.Load) bool { return load == s.Load })
			}
			places++
			s.Last, s.effects, s.turns, s.place = group[len(group)-1].version, append(s.effects, group...), append(s.turns, t), places
			t.loads = append(t.loads, s.Load)
		}
	}
	slices.SortFunc(all, func(a, b *staged) int { return a.place - b.place })
	stored := map[*link.Load]bool{}
	for _, s := range all {
		for _, t := range s.turns {
			if !s.Table.IsSequence() {
				s.Consults = union(union(s.Consults, t.consults), t.told)
			}
			s.follow(t, stored, map[*turn]bool{})
		}
		for _, e := range s.effects {
			e.load = s.Load
		}
		stored[s.Load] = true
		r.linked.AddLoad(s.Load)
	}
	for table := range latest {
		table.Last.Settled = true
	}
}

// follow makes the load follow those of a turn that are stored before it, and if there are none, those of earlier turns.
func (s *staged) follow(t *turn, stored map[*link.Load]bool, seen map[*turn]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	earlier := slices.DeleteFunc(slices.Clone(t.loads), func(load *link.Load) bool { return !stored[load] })
	if s.Follows = union(s.Follows, earlier); len(earlier) == 0 {
		for _, before := range t.after {
			s.follow(before, stored, seen)
		}
	}
}
