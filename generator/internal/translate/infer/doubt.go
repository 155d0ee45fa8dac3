package infer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
)

// doubt is a step that has failed, perhaps for a wrong guess.
type doubt struct {
	// tried are the columns that were given another type for its sake, once for each time.
	tried []*column
	// suspects are the assumed columns that it last looked at.
	suspects  []*column
	isGivenUp bool
}

// mostTries bounds the other guesses for one step, lastTry the round in which any is made, and
// mostSuspects the columns that its failure is put down to.
const (
	mostTries    = 3
	lastTry      = 5
	mostSuspects = 2
)

var speaksOfTypes = regexp.MustCompile(`\b(String|Integer|Number|BigNumber|Date|Timestamp|Boolean|varchar|bigint|decimal|timestamp|boolean|types?|a (text|number|date))\b`)

func mayBeForTypes(gap *diag.Gap) bool {
	return gap != nil && gap.Code.Cause == diag.Unsupported && gap.Missing == "" && speaksOfTypes.MatchString(gap.Reason)
}

// doubt tries another type for a weak guess on which a step has failed, and reports whether it has. If none helps, the guess stands.
func (r *reading) doubt(run *Run, changed map[*column]bool) (hasTried bool) {
	for _, step := range run.Steps {
		at := placeOf(step.Origin)
		if !mayBeForTypes(step.Origin.Gap) {
			continue
		}
		if r.doubts[at] == nil {
			r.doubts[at] = &doubt{}
		}
		d := r.doubts[at]
		d.suspects = nil
		for _, c := range slices.Backward(r.touched[step.Origin]) {
			if c.isTyped() && len(d.suspects) < mostSuspects && !slices.Contains(d.suspects, c) {
				d.suspects = append(d.suspects, c)
			}
		}
		if d.isGivenUp || slices.ContainsFunc(d.suspects, func(c *column) bool { return changed[c] }) {
			continue
		}
		if weak := slices.IndexFunc(d.suspects, (*column).isWeak); weak >= 0 && len(d.tried) < mostTries && r.round <= lastTry {
			c := d.suspects[weak]
			c.rejected, d.tried, changed[c] = append(c.rejected, c.shape.Family()), append(d.tried, c), true
		} else {
			for _, c := range d.tried {
				c.rejected = nil
			}
			d.isGivenUp = true
		}
		hasTried = true
	}
	return hasTried
}

// isWeak reports whether no clue makes the column's present family likely.
func (c *column) isWeak() bool {
	for shape, votes := range c.votes {
		for _, weight := range votes {
			if shape.Family() == c.shape.Family() && weight >= evidence.Likely {
				return false
			}
		}
	}
	return !c.follows()
}

// explain makes the gaps of the final run say where they come from an assumption, or from the want of one.
func (s *solver) explain(run *Run) {
	s.meet(run)
	for _, gap := range run.valueGaps() {
		s.addRefusal(gap)
	}
	for _, step := range run.Steps {
		gap, at := step.Origin.Gap, placeOf(step.Origin)
		switch {
		case gap == nil:
		case gap.Code == diag.UnknownType:
			s.addRefusal(gap)
		case gap.Missing != "" && s.wants[want{at, strings.ToLower(gap.Missing)}] != nil:
			gap.Code, gap.Reason = diag.UnknownType, gap.Reason+", unless a * before it stands for more columns than are known"
			gap.Needs = append(gap.Needs, s.wants[want{at, strings.ToLower(gap.Missing)}].first.name().String())
		case mayBeForTypes(gap) && s.doubts[at] != nil:
			s.doubts[at].blame(gap)
		}
	}
}

func (s *solver) addRefusal(gap *diag.Gap) {
	const joint = ", and nothing can be assumed: "
	for _, needed := range gap.Columns {
		if c := s.columnOf(needed); c != nil && c.refusal != "" && !strings.Contains(gap.Reason, joint) {
			gap.Reason += joint + c.refusal
		}
	}
}

func (d *doubt) blame(gap *diag.Gap) {
	var assumed []string
	for _, c := range d.suspects {
		if c.isTyped() {
			needed := c.table.name().Column(c.name).Needed()
			assumed, gap.Columns = append(assumed, fmt.Sprintf("%s is %s", c, c.shape)), append(gap.Columns, needed)
			gap.Needs = append(gap.Needs, needed.String())
		}
	}
	if len(assumed) > 0 {
		gap.Code, gap.Reason = diag.UnknownType, fmt.Sprintf("if %s, as is assumed, then %s", strings.Join(assumed, " and "), gap.Reason)
	}
}
