package jdk

import (
	"strconv"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Calendar is a GregorianCalendar of a script. Its set only notes a field's value, and the time follows when the calendar is next
// read. So setting the day to 31 in February and then the month to March gives 31 March.
type Calendar struct {
	Library
	// Object is the scope of the calendar's variables. DateTag and NumberTag are the front end's tags for what they hold.
	Object             any
	DateTag, NumberTag symexec.Tag
}

// SetOrder lists the fields that set and the constructor take, in the order of their arguments.
var SetOrder = []Field{Year, Month, DayOfMonth, HourOfDay, Minute, Second, Millisecond}

func (c Calendar) time() symexec.Variable { return symexec.Variable{Scope: c.Object, Name: "calendar"} }

func (c Calendar) noted(field Field) symexec.Variable {
	return symexec.Variable{Scope: c.Object, Name: "calendar_field_" + strconv.Itoa(int(field))}
}

func (c Calendar) forget(fields ...Field) {
	for _, field := range fields {
		c.run.Set(c.noted(field), symexec.Just(symexec.Unset))
	}
}

// SetTime is Calendar.setTime.
func (c Calendar) SetTime(moment ir.Expr) {
	c.run.Set(c.time(), symexec.Of(c.DateTag, c.run.Assume(ir.CastTo(moment, timestamp))))
	c.forget(append([]Field{DayOfYear}, SetOrder...)...)
}

// Set is Calendar.set.
func (c Calendar) Set(field Field, to ir.Expr) {
	switch field {
	case DayOfYear:
		c.Set(Month, ir.Whole(0))
		c.Set(DayOfMonth, to)
	case Month, DayOfMonth:
		if c.isNoted(DayOfYear) {
			c.run.Refuse("it sets the month or the day of a Calendar right after the day of the year")
		}
	case Year, HourOfDay, Minute, Second, Millisecond:
	default:
		c.run.Refuse("it sets the field %d of a Calendar", field)
	}
	c.run.Set(c.noted(field), symexec.Of(c.NumberTag, c.run.Assume(to)))
}

func (c Calendar) isNoted(field Field) bool { return c.run.Get(c.noted(field)).May(c.NumberTag) }

// Time is Calendar.getTime, and what any other method that reads the calendar starts with.
func (c Calendar) Time() ir.Expr {
	moment := c.Peek()
	if moment == c.held() {
		return moment
	}
	c.SetTime(moment)
	return c.held()
}

func (c Calendar) held() ir.Expr { return c.run.Get(c.time()).Forms[0].Expr }

// Peek is Time for a method that settles only a copy of the calendar.
func (c Calendar) Peek() ir.Expr {
	old := c.held()
	part := func(field Field) ir.Expr {
		return c.run.Fold(c.run.Get(c.noted(field)), func(f symexec.Form) ir.Expr {
			if f.Expr == nil {
				return Part(old, field)
			}
			return f.Expr
		})
	}
	moment := old
	switch {
	case c.isNoted(Year) || c.isNoted(Month):
		day := value.MakeDate(part(Year), ir.Add(part(Month), ir.Whole(1)), part(DayOfMonth))
		if moment = day; !c.run.Same(old, Epoch) {
			clock := intrinsic.DateDiff.Call(old, ir.CastTo(old, ir.Date.Type())).With("unit", "millisecond")
			moment = value.AddToDate(day, clock, "millisecond")
		}
	case c.isNoted(DayOfMonth):
		moment = Move(old, DayOfMonth, ir.Sub(part(DayOfMonth), Part(old, DayOfMonth)))
	}
	for _, field := range SetOrder[3:] {
		if by := part(field); c.isNoted(field) {
			if !c.run.Same(old, Epoch) {
				by = ir.Sub(by, Part(old, field))
			}
			moment = MoveGregorian(moment, field, by)
		}
	}
	if moment == old || c.values.TimeZone == "UTC" {
		return moment
	}
	return intrinsic.ExistingTime.Call(moment).With("time_zone", c.values.TimeZone)
}

// Epoch is the wall clock of a calendar that has been cleared.
var Epoch = ir.Moment(time.Unix(0, 0).UTC())
