package formula

import (
	"strconv"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var dateFunctions = map[string]function{
	"YEAR": part("year"), "MONTH": part("month"), "DAY": part("day"), "HOUR": part("hour"), "MINUTE": part("minute"),

	"NOW":           {0, 0, func(c *call) operand { return moment(ir.Func("date_trunc", timestamp, ir.Text("second"), c.Now())) }},
	"TODAY":         {0, 0, func(c *call) operand { return moment(dayOf(c.Now())) }},
	"YESTERDAY":     {0, 0, func(c *call) operand { return moment(dayOf(value.AddToDate(c.Now(), ir.Whole(-1), "day"))) }},
	"DATEVALUE":     {1, 1, func(c *call) operand { return moment(dayOf(c.dateFromText())) }},
	"DATETIMEVALUE": {1, 1, func(c *call) operand { return moment(c.dateFromText()) }},
	"MONTHEND":      {1, 1, func(c *call) operand { return moment(intrinsic.SQLLastDay.Call(dayOf(c.date(0)))) }},
	"DATE":          {3, 3, (*call).makeDate},
	"WEEKDAY":       {1, 2, (*call).weekday},
	"DATEDIF":       {3, 3, (*call).difference},
	"DAYS":          {2, 2, (*call).days},
}

func part(name string) function {
	return function{1, 1, func(c *call) operand { return exact(ir.Func(name, bigint, c.date(0))) }}
}

func dayOf(at ir.Expr) ir.Expr { return ir.CastTo(at, ir.Date.Type()) }

func (c *call) dateFromText() ir.Expr { return orNull(c.asDate(textual(c.text(0))), timestamp) }

// makeDate lets months and days run over into the next.
func (c *call) makeDate() operand {
	year, month, day := c.whole(c.number(0)), c.whole(c.number(1)), c.whole(c.number(2))
	y, m, d := smallConstant(year), smallConstant(month), smallConstant(day)
	if at := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC); min(y, m, d) > 0 && (y > 1582 || y < 1582 && m <= 12 && d <= 28) && at.Year() <= 9999 {
		return moment(ir.Day(at))
	}
	return moment(value.MakeDate(year, month, day))
}

// smallConstant gives a constant of up to four digits, and 0 for anything else.
func smallConstant(expr ir.Expr) int {
	if literal, ok := ir.AsLiteral(expr); ok && len(literal.Text) <= 4 {
		n, _ := strconv.Atoi(literal.Text)
		return n
	}
	return 0
}

func (c *call) weekday() operand {
	day := c.date(0)
	switch {
	case len(c.args) == 1 || c.args[1].text == "1":
		return exact(value.CalendarPart(day, "day_of_week"))
	case c.args[1].text == "2":
		return exact(value.CalendarPart(day, "iso_day_of_week"))
	case c.args[1].text == "3":
		return exact(ir.Sub(value.CalendarPart(day, "iso_day_of_week"), ir.Whole(1)))
	}
	return c.refuse(diag.Construct.Gapf("WEEKDAY has the type %q", c.args[1].text))
}

func (c *call) difference() operand {
	from, to := c.share(dayOf(c.date(0))), c.share(dayOf(c.date(1)))
	switch unit := c.args[2].text; unit {
	case "d":
		return exact(value.Elapsed(to, from, "day"))
	case "y", "m", "ym", "md", "yd":
		return exact(intrinsic.DateDif.Call(from, to).With("unit", unit))
	default:
		return c.refuse(diag.KettleFails.Gapf("DATEDIF has no unit %q", unit))
	}
}

// days counts the years between its dates forward, even if the second date is in an earlier year.
func (c *call) days() operand {
	from, to := c.share(dayOf(c.date(0))), c.share(dayOf(c.date(1)))
	newYear := func(day ir.Expr) ir.Expr { return ir.Func("date_trunc", ir.Date.Type(), ir.Text("year"), day) }
	years := ir.Func("abs", bigint, value.Elapsed(newYear(to), newYear(from), "day"))
	return exact(ir.Add(years, ir.Sub(value.CalendarPart(to, "day_of_year"), value.CalendarPart(from, "day_of_year"))))
}
