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
