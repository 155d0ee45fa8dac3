package scalar

import (
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// InTypeOf gives what the step of a recursive CTE has made, as the column holds it to which the first rows have given a type.
func (b *Builder) InTypeOf(name string, v, first Value, holder *ir.Column) Value {
	switch {
	case first.isNull() || v.failed():
		return v
	case !b.in(mysql):
		pair, common := b.Unify([]Value{first.Held(holder), v})
		return common.with(pair[1].Expr)
	case !b.known(v, first):
		return v
	}
	column, _ := b.NewColumn(name, first, holder)
	if constant, ok := textConstant(first.Expr); ok {
		column.Length = ir.SizeOf(len([]rune(constant)))
	}
	if v.staysIn(column) {
		return first.Held(v.Expr)
	}
	return first.Held(b.Stored(v, column))
}

// constantStep reads what a counter adds. Its unit is empty for a number.
func (b *Builder) constantStep(start, step Value) (size int, unit string) {
	if step.interval == nil {
		size, _ = wholeConstant(step.Expr)
		return size, pick(isMoment(start), "day", "")
	}
	if terms := step.interval.terms; len(terms) == 1 {
		size, _ = wholeConstant(terms[0].amount)
		return size, terms[0].unit
	}
	return 0, ""
}

// StepsTo gives at least the number of values that a counter has from its start to a bound. It reports false unless the counter
// moves toward that bound.
func (b *Builder) StepsTo(start, bound, step Value, descends bool) (count ir.Expr, counts bool) {
	size, unit := b.constantStep(start, step)
	if size == 0 || size < 0 != descends || start.isZoned() {
		return nil, false
	}
	var span ir.Expr
	if unit == "" {
		span = cutToWhole(b.subtract(bound, start).Expr)
	} else {
		span = elapsed(b.moment(bound).Expr, b.moment(start).Expr, unit)
	}
	return ir.Coalesce(stepsWithin(times(span, pick(descends, -1, 1)), max(size, -size)), whole(0)), true
}

// AfterSteps gives a counter's value at a position from 1.
func (b *Builder) AfterSteps(start, step Value, position ir.Expr) Value {
	size, unit := b.constantStep(start, step)
	steps := times(plus(position, -1), size)
	switch {
	case size == 0 || start.isZoned():
		return b.Refuse("counting by this step in a recursive CTE")
	case unit == "":
		return start.with(ir.CastTo(b.add(start, of(steps)).Expr, pick(start.Type().IsWhole(), bigint, start.Type())))
	case start.is(ir.Date) && microsecondsIn[unit] > 0 && microsecondsIn[unit] < microsecondsInDay:
		return b.Refuse("adding a time to a date in a recursive CTE")
	}
	moment := b.moment(start)
	counted := ir.CastTo(addUnits(moment.Expr, steps, unit), moment.Type())
	if monthsIn[unit] > 0 {
		// The database adds one step after another, so a short month would shift all that follow.
		failure := ir.Fail(ir.Text("counting months from a day past the 28th is not translated"), moment.Type())
		counted = ir.If(compared(part("day", moment.Expr), ir.OpGt, 28), failure, counted)
	}
	if start.isText() {
		return of(b.text(moment.with(counted)))
	}
	return start.with(counted)
}
