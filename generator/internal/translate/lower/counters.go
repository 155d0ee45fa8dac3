package lower

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var drawsInTurn = diag.Define(diag.Code{
	ID: "K111", Title: "steps take turns at a counter",
	Doc: "Several steps, or copies of one, draw from one counter as their threads happen to reach it. The model numbers all rows of one, " +
		"then all of the next. As in Kettle, no number is given twice.",
	Example: "Two Add sequence steps that name no counter, and both add a field `id`.",
})

// sharers lists the other steps that draw from a step's counter.
func (t *transformation) sharers(s *step) []*step {
	counter := s.described.Declared.Counter
	if counter == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.steps), func(other *step) bool {
		return other == s || other.scope != s.scope || other.described.Declared.Counter != counter
	})
}

// checkSharedCounters makes gaps of the steps that cannot take turns at their counter.
func (t *transformation) checkSharedCounters() {
	for _, s := range t.steps {
		for _, other := range t.sharers(s) {
			differs := func(path string) bool {
				return s.Variables.Template(s.node.Element.Value(path)).Fix() != s.Variables.Template(other.node.Element.Value(path)).Fix()
			}
			switch counter := s.described.Declared.Counter; {
			case s.node.Type != "Sequence" || other.node.Type != "Sequence" || t.Runs != nil:
				s.fail(diag.Construct.Gapf("it shares the counter %q with %q, so its numbers depend on thread timing", counter, other.node.Name))
			case slices.ContainsFunc([]string{"start_at", "increment_by", "max_value"}, differs):
				s.fail(diag.KettleFails.Gapf("it shares the counter %q with %q, which gives it another start, increment or maximum", counter, other.node.Name))
			}
		}
	}
}

// drawnBefore counts the numbers that the steps lowered so far have taken from a step's counter. It is nil if none has.
func (t *transformation) drawnBefore(s *step) (drawn ir.Expr, err error) {
	if s.described.Declared.Counter != "" && s.copies() > 1 {
		s.described.Note(drawsInTurn, "")
	}
	for _, other := range t.sharers(s) {
		_, waits := t.follows(s, other)
		if _, isAwaited := t.follows(other, s); !waits && !isAwaited {
			s.described.Note(drawsInTurn, other.node.Name)
		}
		switch {
		case other.flow == nil, other.origin.Gap != nil && !waits:
			continue
		case other.origin.Gap != nil:
			return nil, diag.After(other.origin.Gap)
		}
		count := ir.Bind("drawn", ir.CountRows())
		var taken ir.Expr = &ir.Subquery{Kind: ir.Scalar, Rows: &ir.Group{Input: other.flow.Input.Rows, Bindings: []ir.Binding{count}}, Column: count.Column}
		if drawn != nil {
			taken = ir.Add(drawn, taken)
		}
		drawn = taken
	}
	return drawn, nil
}
