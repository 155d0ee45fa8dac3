package value

import "github.com/ekos-gen/ekos-gen/generator/ir"

// EpochMillis counts the milliseconds from 1970 UTC to a wall clock of Kettle's time zone.
func (e Env) EpochMillis(moment ir.Expr) ir.Expr {
	return e.zoned(strict("kettle_epoch_millis", bigint, moment))
}

// FromEpochMillis is the inverse of EpochMillis.
func (e Env) FromEpochMillis(millis ir.Expr) ir.Expr {
	return e.zoned(strict("kettle_from_epoch_millis", timestamp, millis))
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
	return strict("kettle_add_to_date", timestamp, moment, amount).With("unit", unit)
}

// DatePart gives a part of a date, by one of the names that the macro kettle_date_part lists.
func DatePart(moment ir.Expr, part string) ir.Expr {
	return strict("kettle_date_part", bigint, moment).With("part", part)
}

// ShiftZone gives the wall clock that another time zone shows at the same instant.
func ShiftZone(moment ir.Expr, from, to string) ir.Expr {
	if from == to {
		return moment
	}
	return strict("kettle_shift_zone", timestamp, moment).With("from_zone", from).With("to_zone", to)
}

// InOwnZone gives a date's wall clock in the time zone of its format. The error is a gap.
func (e Env) InOwnZone(v ir.Value) (ir.Expr, error) {
	zone, err := e.zoneOf(v.Format)
	return ShiftZone(v.Expr, e.TimeZone, zone), err
}
