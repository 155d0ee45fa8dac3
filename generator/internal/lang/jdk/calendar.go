package jdk

import (
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Field is a field of a Calendar, by Java's number.
type Field int

// The fields of a Calendar.
const (
	Year Field = iota + 1
	Month
	WeekOfYear
	WeekOfMonth
	DayOfMonth
	DayOfYear
	DayOfWeek
	DayOfWeekInMonth
	AMPM
	Hour
	HourOfDay
	Minute
	Second
	Millisecond
)

// CalendarConstants holds the constants of the class Calendar, by their names.
var CalendarConstants = map[string]int{
	"YEAR": 1, "MONTH": 2, "WEEK_OF_YEAR": 3, "WEEK_OF_MONTH": 4, "DATE": 5, "DAY_OF_MONTH": 5, "DAY_OF_YEAR": 6, "DAY_OF_WEEK": 7,
	"DAY_OF_WEEK_IN_MONTH": 8, "AM_PM": 9, "HOUR": 10, "HOUR_OF_DAY": 11, "MINUTE": 12, "SECOND": 13, "MILLISECOND": 14,
	"SUNDAY": 1, "MONDAY": 2, "TUESDAY": 3, "WEDNESDAY": 4, "THURSDAY": 5, "FRIDAY": 6, "SATURDAY": 7, "JANUARY": 0, "DECEMBER": 11,
}

// units holds the unit of time by which a field counts. Weeks are counted as seven days.
var units = map[Field]string{
	Year: "year", Month: "month", DayOfMonth: "day", DayOfYear: "day", DayOfWeek: "day", WeekOfYear: "day", WeekOfMonth: "day",
	Hour: "hour", HourOfDay: "hour", Minute: "minute", Second: "second", Millisecond: "millisecond",
}

// maskLetters holds the fields that only a mask can give, with the letter that prints each.
var maskLetters = map[Field]string{WeekOfYear: "w", WeekOfMonth: "W", DayOfWeekInMonth: "F", Hour: "K"}

// Part is Calendar.get for the fields that no locale changes. Months count from 0. It is nil for any other field.
func Part(moment ir.Expr, field Field) ir.Expr {
	switch field {
	case Year, DayOfMonth:
		return ir.Func(units[field], bigint, moment)
	case Month:
		return ir.Sub(ir.Func("month", bigint, moment), ir.Whole(1))
	case DayOfYear:
		return value.CalendarPart(moment, "day_of_year")
	case DayOfWeek:
		return value.CalendarPart(moment, "day_of_week")
	case AMPM:
		return value.Divide(Part(moment, HourOfDay), ir.Whole(12))
	case HourOfDay, Minute, Second:
		return ir.Func(units[field], bigint, ir.CastTo(moment, timestamp))
	case Millisecond:
		return value.Divide(value.DatePart(moment, "microsecond"), ir.Whole(1000))
	}
	return nil
}

// Get is Calendar.get. The locale says how weeks are numbered.
func (l Library) Get(moment ir.Expr, field Field, locale Locale) ir.Expr {
	if part := Part(moment, field); part != nil {
		return part
	}
	if maskLetters[field] == "" {
		l.run.Refuse("no SQL is known for the field %d of a Calendar", field)
	}
	printed := l.FormatDate(moment, locale.Format(maskLetters[field]))
	// A mask of one letter casts a number to text, and that number is the field.
	if conversion, ok := l.run.Definition(printed).(*ir.Conversion); ok {
		if cast, ok := conversion.Result.(*ir.Cast); ok {
			return l.run.Assume(cast.Value)
		}
	}
	return ir.CastTo(printed, bigint)
}

// Add is Calendar.add in a time zone. It is nil for a field that counts by no unit.
//
// The units differ where summer time starts or ends. Hours and shorter ones are time that passes. Days keep the offset from UTC
// where they can. Months and years move the wall clock, which is then read anew.
func Add(moment ir.Expr, field Field, amount ir.Expr, zone string) ir.Expr {
	if field == WeekOfYear || field == WeekOfMonth {
		amount = sevenTimes(amount)
	}
	switch instant := value.ShiftZone(moment, zone, "UTC"); {
	case units[field] == "":
		return nil
	case zone == "UTC":
		return Move(moment, field, amount)
	case field >= Hour:
		return value.ShiftZone(Move(instant, field, amount), "UTC", zone)
	case units[field] == "day":
		instant = value.ShiftZone(value.Gregorian(moment), zone, "UTC")
		return value.Julian(value.ShiftZone(intrinsic.AddDays.Call(instant, amount).With("time_zone", zone), "UTC", zone))
	}
	return intrinsic.ExistingTime.Call(Move(moment, field, amount)).With("time_zone", zone)
}

// Move moves a wall clock by some of a field's units, whatever the time zone.
func Move(moment ir.Expr, field Field, amount ir.Expr) ir.Expr {
	if isZero(amount) {
		return moment
	}
	return value.CalendarAdd(moment, amount, units[field])
}

// MoveGregorian is Move in the calendar of JavaScript's own dates, which has no Julian years.
func MoveGregorian(moment ir.Expr, field Field, amount ir.Expr) ir.Expr {
	if isZero(amount) {
		return moment
	}
	return value.AddToDate(moment, amount, units[field])
}

func isZero(n ir.Expr) bool {
	literal, ok := ir.AsLiteral(n)
	return ok && literal.Text == "0"
}

func sevenTimes(n ir.Expr) ir.Expr {
	if literal, ok := ir.AsLiteral(n); ok {
		if weeks, err := strconv.ParseInt(literal.Text, 10, 32); err == nil {
			return ir.Whole(7 * weeks)
		}
	}
	return ir.Mul(n, ir.Whole(7))
}

// Add is Calendar.add in Kettle's time zone.
func (l Library) Add(moment ir.Expr, field Field, amount ir.Expr) ir.Expr {
	later := Add(moment, field, amount, l.values.TimeZone)
	if later == nil {
		l.run.Refuse("it adds to the field %d of a Calendar", field)
	}
	return later
}
