package value

import (
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Java's calendar is the Julian before 15 October 1582, and SQL's is the Gregorian throughout. A date is held under the name that Java
// gives it, so one such as 0001-01-01 is passed on, compared and printed as it is. What counts days goes through this file.

// firstModernYear leaves room for the constants that are added to a date.
const firstModernYear = 1800

// IsModern reports whether a date is sure to lie where the two calendars agree.
func IsModern(moment ir.Expr) bool {
	switch e := moment.(type) {
	case *ir.Literal:
		return e.Null || e.Text >= strconv.Itoa(firstModernYear)
	case *ir.Conversion:
		return IsModern(e.Result)
	case *ir.Cast:
		return ir.TypeOf(e.Value).IsTemporal() && IsModern(e.Value)
	case *ir.Call:
		return e.Func == "date_trunc" && IsModern(e.Args[1])
	case *ir.Macro:
		return intrinsic.Calls(e, intrinsic.Now) || intrinsic.Calls(e, intrinsic.ShiftZone, intrinsic.ExistingTime, intrinsic.JSExistingTime) &&
			IsModern(e.Args[0]) ||
			intrinsic.Calls(e, intrinsic.AddToDate, intrinsic.AddDays) && staysModern(e.Args[0], e.Args[1])
	}
	return false
}

func staysModern(moment, amount ir.Expr) bool {
	const mostYears = 200
	n, isFixed := finiteLiteral(amount)
	return isFixed && n >= -mostYears && IsModern(moment)
}

// Gregorian gives SQL's name for the day of one of Java's dates.
func Gregorian(moment ir.Expr) ir.Expr {
	if call, ok := intrinsic.Julian.Match(moment); ok {
		return call.Args[0]
	}
	if IsModern(moment) {
		return moment
	}
	return intrinsic.Gregorian.Call(moment)
}

// Julian is the inverse of Gregorian.
func Julian(moment ir.Expr) ir.Expr {
	if call, ok := intrinsic.Gregorian.Match(moment); ok {
		return ir.CastTo(call.Args[0], timestamp)
	}
	if IsModern(moment) {
		return moment
	}
	return intrinsic.Julian.Call(moment)
}

// CalendarAdd is AddToDate in Java's calendar.
func CalendarAdd(moment, amount ir.Expr, unit string) ir.Expr {
	if staysModern(moment, amount) {
		return AddToDate(moment, amount, unit)
	}
	return intrinsic.CalendarAdd.Call(moment, amount).With("unit", unit)
}

// CalendarPart is DatePart in Java's calendar.
func CalendarPart(moment ir.Expr, part string) ir.Expr {
	if IsModern(moment) {
		return DatePart(moment, part)
	}
	return intrinsic.CalendarPart.Call(moment).With("part", part)
}

// Elapsed counts the whole units between two wall clocks of Java's calendar: millisecond, second, minute, hour or day.
func Elapsed(later, earlier ir.Expr, unit string) ir.Expr {
	return inJavaCalendar(option(intrinsic.DateDiff.Call(later, earlier), "unit", unit, "day"))
}

func inJavaCalendar(call *ir.Macro) *ir.Macro {
	if !slices.ContainsFunc(call.Args, func(moment ir.Expr) bool { return !IsModern(moment) }) {
		return call
	}
	return call.With("julian", true)
}

// MakeDate gives a day of Java's calendar. Months count from 1, and they and days may run over into the next.
func MakeDate(year, month, day ir.Expr) ir.Expr {
	const shortestMonth = 28
	y, yearIsFixed := finiteLiteral(year)
	if d, ok := finiteLiteral(day); ok && d >= 1 && d <= shortestMonth || yearIsFixed && y >= firstModernYear {
		return intrinsic.MakeDate.Call(year, month, day)
	}
	first := intrinsic.MakeDate.Call(year, month, ir.Whole(1))
	return ir.CastTo(CalendarAdd(first, ir.Sub(day, ir.Whole(1)), "day"), ir.Date.Type())
}
