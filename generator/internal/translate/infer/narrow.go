package infer

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
)

// carefulRounds is how often a difference is put down to its likeliest cause alone. Each round costs two lowerings.
const carefulRounds = 2

// narrow makes sure that the models are right for all that the build will accept. It compares a final run with one under
// other accepted types, and one with another order of the columns. Where they differ, less is accepted from then on.
// It reports whether that has changed an assumption.
func (s *solver) narrow(run *Run, lower Lower) (hasChanged bool, err error) {
	var only map[string]bool
	for round := 0; ; round++ {
		isIn := func(t *table) bool { return only == nil || only[t.Key] }
		varied := slices.DeleteFunc(s.columns(), func(c *column) bool { return !c.varies() })
		hasOrders := slices.ContainsFunc(s.inOrder, func(t *table) bool { return isIn(t) && t.variesInOrder() })
		if len(varied) == 0 && !hasOrders {
			return hasChanged, nil
		}
		if only != nil {
			if run, err = lower(s.assumptions(final), only); err != nil {
				return false, err
			}
		}
		usual, isCareful := s.graphOf(run), round < carefulRounds
		differences := func(why purpose, isVaried func(*column) bool) ([][]*column, error) {
			other, err := lower(s.assumptions(why), only)
			if err != nil {
				return nil, err
			}
			return usual.differences(s.graphOf(other), isVaried, isCareful), nil
		}
		var types, orders [][]*column
		if types, err = differences(otherTypes, (*column).varies); err == nil && hasOrders {
			orders, err = differences(otherOrder, func(c *column) bool { return c.table.variesInOrder() })
		}
		if err != nil {
			return false, err
		}
		only = acceptLess(types, orders, isCareful)
		if hasChanged = hasChanged || len(types)+len(orders) > 0; len(only) == 0 {
			return hasChanged, nil
		}
	}
}

// acceptLess narrows the columns behind some differences. It returns the keys of the tables whose models change for it.
func acceptLess(types, orders [][]*column, isCareful bool) map[string]bool {
	changed, done := map[string]bool{}, map[*column]bool{}
	// A text has no narrower type, so it is blamed only when nothing else is left that may have made the difference.
	textsWait := slices.ContainsFunc(types, func(behind []*column) bool { return likeliestCauses(behind)[0].shape != evidence.Text })
	for _, behind := range types {
		causes := likeliestCauses(behind)
		if textsWait && causes[0].shape == evidence.Text {
			for _, c := range causes {
				changed[c.table.Key] = true
			}
			continue
		}
		if !isCareful && causes[0].shape != evidence.Text {
			causes = slices.DeleteFunc(behind, func(c *column) bool { return c.shape == evidence.Text })
		}
		for _, c := range causes {
			for c.varies() && !(isCareful && done[c]) {
				c.descend()
				changed[c.table.Key], done[c] = true, true
			}
		}
	}
	for _, c := range slices.Concat(orders...) {
		if c.table.order(); !c.table.listsAll() {
			changed[c.table.Key] = true
		}
	}
	return changed
}

// likeliestCauses picks, of the columns behind a difference, those of the shape that most often makes one. If the difference
// stays, the next round picks others.
func likeliestCauses(behind []*column) []*column {
	for _, shape := range []evidence.Shape{evidence.Timestamp, evidence.Decimal, evidence.Double, evidence.Whole} {
		if ofShape := slices.DeleteFunc(slices.Clone(behind), func(c *column) bool { return c.shape != shape }); len(ofShape) > 0 {
			return ofShape
		}
	}
	return behind
}
