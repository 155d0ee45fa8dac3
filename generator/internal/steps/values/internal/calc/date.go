package calc

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var dates = map[string]Function{
	"YEAR_OF_DATE": calendar("year"), "QUARTER_OF_DATE": calendar("quarter"), "MONTH_OF_DATE": calendar("month"),
	"DAY_OF_MONTH": calendar("day"), "MINUTE_OF_HOUR": calendar("minute"), "SECOND_OF_MINUTE": calendar("second"),

	"DAY_OF_YEAR": part("day_of_year"), "DAY_OF_WEEK": part("day_of_week"),
	"WEEK_OF_YEAR_ISO8601": part("iso_week"), "YEAR_OF_DATE_ISO8601": part("iso_week_year"),

	"ADD_MONTHS": shift(jdk.Month), "ADD_DAYS": shift(jdk.DayOfMonth),
	"ADD_HOURS": shift(jdk.HourOfDay), "ADD_MINUTES": shift(jdk.Minute), "ADD_SECONDS": shift(jdk.Second),

	"DATE_DIFF": elapsed("day"), "DATE_DIFF_HR": elapsed("hour"), "DATE_DIFF_MN": elapsed("minute"),
	"DATE_DIFF_SEC": elapsed("second"), "DATE_DIFF_MSEC": elapsed("millisecond"),

	"HOUR_OF_DAY":           {1, ir.KindInteger, (*call).hour},
	"WEEK_OF_YEAR":          {1, ir.KindInteger, (*call).week},
	"REMOVE_TIME_FROM_DATE": {1, ir.KindDate, (*call).withoutTime},
	"ADD_TIME_TO_DATE":      {2, ir.KindDate, (*call).withTime},
	"DATE_WORKING_DIFF": {2, ir.KindInteger, func(c *call) ir.Value {
		return integer(intrinsic.WorkingDays.Call(value.Gregorian(c.time(c.a)), value.Gregorian(c.time(c.b))))
	}},
}

func date(e ir.Expr) ir.Value { return ir.Value{Expr: e, Kind: ir.KindDate} }

// moment is an operand as a date, for a function that does not look beyond its milliseconds.
func (c *call) moment(operand ir.Value) ir.Expr {
	c.Evidence().Is(evidence.Likely, evidence.Moment, operand.Expr)
	if operand.Type().IsTemporal() {
		return operand.Expr
	}
	return c.as(operand, ir.KindDate)
}

// time is moment for a function that looks at the time of day.
func (c *call) time(operand ir.Value) ir.Expr { return c.Moment(c.moment(operand)) }

func calendar(function string) Function {
	return Function{1, ir.KindInteger, func(c *call) ir.Value { return integer(ir.Func(function, bigint, c.moment(c.a))) }}
}

func part(name string) Function {
	return Function{1, ir.KindInteger, func(c *call) ir.Value { return integer(value.CalendarPart(c.moment(c.a), name)) }}
}

func elapsed(unit string) Function {
	return Function{2, ir.KindInteger, func(c *call) ir.Value {
		return integer(value.Elapsed(c.time(c.a), c.time(c.b), unit))
	}}
}

func shift(field jdk.Field) Function {
	return Function{2, ir.KindDate, func(c *call) ir.Value {
		c.failIf(ir.Or(ir.IsNull(c.a.Expr), ir.IsNull(c.b.Expr)), "Calculator cannot add to a date where a field is null")
		moment := ir.CastTo(c.as(c.a, ir.KindDate), timestamp)
		if c.a.Type().Base == ir.Date {
			moment = c.Moment(c.a.Expr)
		}
		return date(jdk.NewDate(jdk.Add(moment, field, c.as(c.b, ir.KindInteger), c.TimeZone)))
	}}
}

func (c *call) hour() ir.Value {
	moment := c.a.With(c.time(c.a))
	if strings.EqualFold(c.Properties["KETTLE_COMPATIBILITY_CALCULATION_TIMEZONE_DECOMPOSITION"], "true") {
		moment.Format.TimeZone = ""
	}
	local, err := c.InOwnZone(moment)
	if err != nil {
		return c.refuse(err)
	}
	return integer(ir.Func("hour", bigint, local))
}

func (c *call) week() ir.Value {
	weeks, err := c.Weeks()
	if err != nil {
		return c.refuse(err)
	}
	return integer(value.CalendarPart(c.moment(c.a), string(weeks)))
}

func (c *call) withoutTime() ir.Value {
	switch {
	case !value.IsTemporal(c.a.Kind):
		return c.refuseTypeOfA()
	case c.a.Kind == ir.KindTimestamp && c.AtLeast(5, 0):
		// Kettle labels the resulting Date a Timestamp, and fails on reading it.
		c.failIf(c.reached, "Calculator cannot remove the time from a Timestamp")
	}
	return date(ir.CastTo(c.moment(c.a), ir.Date.Type()))
}

// withTime adds the time of day in B, read by the mask in C.
func (c *call) withTime() ir.Value {
	mask := ""
	if c.c.Expr != nil {
		literal, ok := ir.AsLiteral(c.c.Expr)
		if !ok {
			return c.refuse(diag.Construct.Gapf("it takes the mask of a time from a field that is no constant"))
		}
		mask = literal.Text
	}
	zone := c.TimeZone
	c.TimeZone = "UTC"
	text := ir.Value{Expr: c.convert(c.b, ir.KindString), Kind: ir.KindString, Format: ir.Format{Mask: cmp.Or(mask, "HH:mm:ss")}}
	millis := ir.Coalesce(c.GregorianMillis(c.convert(text, ir.KindDate)), ir.Whole(0))
	c.TimeZone = zone
	return date(jdk.Add(c.Moment(c.convert(c.a, ir.KindDate)), jdk.Millisecond, millis, c.TimeZone))
}
