package bind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A recursive CTE that only counts, as a calendar does, needs no levels. Each counter's value at any level is known, so all the
// levels that the step reads are made at once, and the step is applied to them together.

// counter is an output to which each level adds a constant: a number, or an interval.
type counter struct {
	output int
	step   syntax.Expr
}

// counted returns nil unless the recursion's one step reads nothing but counters and outputs that it keeps, up to a bound.
func (b *Binder) counted(r *recursion) *Result {
	step, ok := r.steps[0].(*syntax.Select)
	if !ok || len(r.steps) > 1 || r.distinct && !r.first.single || r.at.each != nil || len(step.Items) != len(r.first.Outputs) || step.Distinct {
		return nil
	}
	if _, alone := step.From.(*syntax.Table); !alone {
		return nil
	}
	counters, kept := r.counters(step)
	isSteady := func(name *syntax.Column) bool { return kept[r.outputNamed(name)] }
	isKnown := func(name *syntax.Column) bool { return isSteady(name) || counters[r.outputNamed(name)] != nil }
	if slices.ContainsFunc(step.Items, func(entry syntax.Item) bool {
		return entry.Value == nil || !readsOnlyColumns(entry.Value, isKnown) || len(counters)+len(kept) < len(step.Items) && syntax.Any(entry.Value, isSubquery)
	}) {
		return nil
	}
	bounded, bound, descends := r.boundOf(step.Where, counters)
	if bounded == nil || !readsOnlyColumns(bound, isSteady) {
		return nil
	}
	first := b.derived(r.first, syntax.Tables(step.From)[0].Called(), nil)
	s, levels := place{}.scope(first), &Result{Rows: first.rows}
	count, counts := b.StepsTo(first.star[bounded.output].value(), b.expr(bound, s), b.expr(bounded.step, s), descends)
	// A subquery may have read a column that changes.
	if !counts || slices.ContainsFunc(first.star, func(c *column) bool {
		return slices.Contains(*s.used, c.stored) && !kept[slices.Index(first.star, c)]
	}) {
		return nil
	}
	position := &ir.Column{Name: "recursion_level", Type: ir.BigInt.Type().WithNotNull(true)}
	positions := intrinsic.CountTo.Call(levels.compute("levels", count))
	levels.Rows = &ir.Unnest{Input: levels.Rows, Array: positions, Element: position, Position: new(*position)}
	for i, output := range r.first.Outputs {
		value := first.star[i].value()
		if counters[i] != nil {
			value = b.AfterSteps(value, b.expr(counters[i].step, s), position)
		}
		levels.add(output.Name, value)
	}
	return b.afterCounting(r, step, levels, position)
}

// afterCounting applies the step to all levels but the last.
func (b *Binder) afterCounting(r *recursion, step *syntax.Select, levels *Result, position *ir.Column) *Result {
	levels.add(position.Name, scalar.Value{Expr: position})
	b.ctes[r.CTE] = func() *Result { return levels }
	withLevel := *step
	withLevel.Items = append(slices.Clone(step.Items), syntax.Item{Value: &syntax.Column{Name: position.Name}})
	startsWithOneRow := r.first.single
	r.first, r.steps = atLevel(r.first, 0), []syntax.Body{&withLevel}
	all := b.unionAll([]*Result{r.first, b.nextLevel(r, levels, 1)}, r.at)
	result := withoutLevel(all)
	if result.assumed = ir.Ascending(levelOf(all)); r.MostLevels > 0 {
		deepest := result.compute("deepest_level", &ir.Window{Func: "max", Args: []ir.Expr{levelOf(all)}, Type: position.Type})
		message := fmt.Sprintf("The recursive query %s passes the database's limit of %d levels", r.Name, r.MostLevels)
		result.Rows = table.Refuse(result.Stream(), ir.Compare(ir.OpGt, deepest, ir.Whole(int64(r.MostLevels))), message).Rows
	}
	if startsWithOneRow {
		result.identity = []*ir.Column{levelOf(all)}
	}
	return result
}

func isSubquery(e syntax.Expr) bool {
	_, is := e.(*syntax.Subquery)
	return is
}

func (r *recursion) outputNamed(name *syntax.Column) int {
	return indexByName(r.first.Outputs, name.Name, func(o Output) string { return o.Name })
}

// readsOnlyColumns reports whether each column of an expression passes a test, outside its subqueries.
func readsOnlyColumns(e syntax.Expr, test func(*syntax.Column) bool) bool {
	return !syntax.Any(e, func(e syntax.Expr) bool {
		name, isColumn := e.(*syntax.Column)
		return isColumn && !test(name)
	})
}

func (r *recursion) counters(step *syntax.Select) (counters map[int]*counter, kept map[int]bool) {
	counters, kept = map[int]*counter{}, map[int]bool{}
	for i, entry := range step.Items {
		name, added := shifted(entry.Value)
		switch {
		case name == nil || r.outputNamed(name) != i:
		case added == nil:
			kept[i] = true
		default:
			counters[i] = &counter{i, added}
		}
	}
	return counters, kept
}

// shifted reads a column, perhaps with a constant added to it.
func shifted(e syntax.Expr) (name *syntax.Column, added syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Column:
		return e, nil
	case *syntax.Cast:
		if name, added = shifted(e.Value); added != nil && (e.Type.Name == "date" || strings.HasPrefix(e.Type.Name, "timestamp") || e.Type.Name == "datetime") {
			return name, added
		}
	case *syntax.Call:
		var start syntax.Expr
		switch {
		case slices.Contains([]string{"+", "date_add", "adddate"}, e.Name) && len(e.Args) == 2:
			start, added = e.Args[0], e.Args[1]
		case slices.Contains([]string{"-", "date_sub", "subdate"}, e.Name) && len(e.Args) == 2:
			start, added = e.Args[0], operator("negate", e.Args[1])
		case e.Name == "dateadd" && len(e.Args) == 3:
			start, added = e.Args[2], operator("interval", e.Args[1], e.Args[0])
		}
		if name, _ = start.(*syntax.Column); name != nil && readsOnlyColumns(added, func(*syntax.Column) bool { return false }) {
			return name, added
		}
	}
	return nil, nil
}

// boundOf reads a condition such as n < 10 or n + 1 <= 10, which once false stays so.
func (r *recursion) boundOf(condition syntax.Expr, counters map[int]*counter) (bounded *counter, bound syntax.Expr, descends bool) {
	comparison, ok := condition.(*syntax.Call)
	if !ok || !slices.Contains([]string{"<", "<=", ">", ">="}, comparison.Name) {
		return nil, nil, false
	}
	for side, operand := range comparison.Args {
		name, added := shifted(operand)
		if name == nil {
			continue
		}
		s := place{}.scope(&from{})
		if bounded = counters[r.outputNamed(name)]; bounded != nil && (added == nil || fingerprint(added, s) == fingerprint(bounded.step, s)) {
			return bounded, comparison.Args[1-side], (comparison.Name[0] == '>') == (side == 0)
		}
	}
	return nil, nil, false
}
