package value

import (
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// EpochMillis counts the milliseconds from 1970 UTC to a wall clock of Kettle's time zone.
func (e Env) EpochMillis(moment ir.Expr) ir.Expr {
	return inJavaCalendar(e.zoned(intrinsic.EpochMillis.Call(moment)))
}

// GregorianMillis is EpochMillis for a wall clock of SQL's own calendar, which is also JavaScript's.
func (e Env) GregorianMillis(moment ir.Expr) ir.Expr {
	return e.zoned(intrinsic.EpochMillis.Call(moment))
}

// FromEpochMillis is the inverse of EpochMillis.
func (e Env) FromEpochMillis(millis ir.Expr) ir.Expr {
	if n, isFixed := finiteLiteral(millis); isFixed && n >= 0 {
		return e.FromGregorianMillis(millis)
	}
	return Julian(e.FromGregorianMillis(millis))
}

// FromGregorianMillis is the inverse of GregorianMillis.
func (e Env) FromGregorianMillis(millis ir.Expr) ir.Expr {
	return e.zoned(intrinsic.FromEpochMillis.Call(millis))
}

func (e Env) zoned(call *ir.Macro) *ir.Macro {
	if e.TimeZone == "UTC" {
		return call
	}
	return call.With("time_zone", e.TimeZone)
}

// toMilliseconds drops the digits that a Date cannot hold.
func toMilliseconds(moment ir.Expr) ir.Expr {
	if ir.TypeOf(moment).Base == ir.Date {
		return moment
	}
	return ir.Func("date_trunc", timestamp, ir.Text("millisecond"), moment)
}

// AddToDate moves a wall clock by whole units: millisecond, second, minute, hour, day, month or year.
func AddToDate(moment, amount ir.Expr, unit string) ir.Expr {
	return intrinsic.AddToDate.Call(moment, amount).With("unit", unit)
}

// DatePart gives a part of a date, by one of the names that the macro kettle_date_part lists.
func DatePart(moment ir.Expr, part string) ir.Expr {
	return intrinsic.DatePart.Call(moment).With("part", part)
}

// ShiftZone gives the wall clock that another time zone shows at the same instant.
func ShiftZone(moment ir.Expr, from, to string) ir.Expr {
	if from == to {
		return moment
	}
	if inner, ok := intrinsic.ShiftZone.Match(moment); ok && inner.Options[0].Value == "UTC" && inner.Options[1].Value == from {
		// The wall clock cannot tell apart the two hours at the end of summer time.
		return ShiftZone(inner.Args[0], "UTC", to)
	}
	return intrinsic.ShiftZone.Call(moment).With("from_zone", from).With("to_zone", to)
}

// InDatabase marks a wall clock as one that a database compares as it is shown. It still gives its own instant to a column
// or an expression that has a time zone.
func (e Env) InDatabase(moment ir.Expr) ir.Expr {
	if _, isConstant := moment.(*ir.Literal); isConstant || e.TimeZone == "UTC" || ir.TypeOf(moment).Base != ir.Timestamp {
		return moment
	}
	return &ir.Conversion{From: ir.KindTimestamp, To: ir.KindUnknown, Result: moment}
}

// WithoutInstant keeps only what a wall clock shows, as a timestamp without a time zone does.
func (e Env) WithoutInstant(moment ir.Expr) ir.Expr {
	if e.TimeZone == "UTC" || ir.TypeOf(moment).Base != ir.Timestamp {
		return moment
	}
	return alwaysCast(moment, timestamp)
}

// WallClock gives what Kettle's time zone shows at a time of UTC.
func (e Env) WallClock(instant ir.Expr) ir.Expr { return ShiftZone(instant, "UTC", e.TimeZone) }

// existingTime moves on a wall clock that summer time skips, as Java does when a driver reads it.
func (e Env) existingTime(wallClock ir.Expr) ir.Expr {
	if e.TimeZone == "UTC" {
		return wallClock
	}
	return e.zoned(intrinsic.ExistingTime.Call(wallClock))
}

// Moment gives a Date that is held as a day the time that Java has for it. That is not midnight where summer time starts then.
func (e Env) Moment(date ir.Expr) ir.Expr {
	if ir.TypeOf(date).Base != ir.Date || ir.IsNullLiteral(date) || !skipsMidnights(e.TimeZone) {
		return date
	}
	if literal, ok := ir.AsLiteral(date); ok {
		day, _ := time.Parse(time.DateOnly, literal.Text) // ir.Day has spelled it
		return dateConstant(existing(day, e.TimeZone), ir.KindDate)
	}
	return e.existingTime(date)
}

// skipsMidnights reports whether a zone has skipped the start of a day since 1900, before which Java knows of no changes.
func skipsMidnights(zone string) bool {
	place, _ := time.LoadLocation(zone) // It has been checked.
	for at := time.Date(1900, 1, 2, 0, 0, 0, 0, place); at.Year() < 2040; {
		_, before := at.Zone()
		if _, at = at.ZoneBounds(); at.IsZero() {
			break
		}
		_, after := at.Zone()
		if hour, minute, second := at.Clock(); (hour*60+minute)*60+second <= after-before && hour+minute+second > 0 {
			return true
		}
	}
	return false
}

// AnyWallClock is WallClock for a date or a time of unknown type, which may or may not have a time zone.
func (e Env) AnyWallClock(moment ir.Expr) ir.Expr {
	return e.zoned(intrinsic.WallClock.Call(moment))
}

// Instant is the inverse of WallClock. Of an hour that comes twice it takes the second, as Java and PostgreSQL do.
func (e Env) Instant(wallClock ir.Expr) ir.Expr { return ShiftZone(wallClock, e.TimeZone, "UTC") }

// InOwnZone gives a date's wall clock in the time zone of its format. The error is a gap.
func (e Env) InOwnZone(v ir.Value) (ir.Expr, error) {
	zone, err := e.zoneOf(v.Format)
	return ShiftZone(v.Expr, e.TimeZone, zone), err
}
