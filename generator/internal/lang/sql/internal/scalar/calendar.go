package scalar

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

func dateArithmetic() []function {
	shifting := func(sign int) func(*Builder, []Value) Value {
		return func(b *Builder, args []Value) Value {
			span := args[1]
			if span.interval == nil {
				span = b.newInterval(of(b.count(span)), "day")
			}
			return b.shift(args[0], b.scaleInterval(span, of(whole(sign))))
		}
	}
	return []function{
		{"interval", named, 2, 2, (*Builder).intervalOfUnit},
		{"numtodsinterval, numtoyminterval", oracle, 2, 2, (*Builder).intervalOfUnit},
		{"date_add, adddate", mysql, 2, 2, shifting(1)},
		{"date_sub, subdate", mysql, 2, 2, shifting(-1)},
		{"dateadd, timestampadd", mysql | sqlserver | h2, 3, 3, (*Builder).dateAdd},
		{"add_months", oracle, 2, 2, (*Builder).addMonths},
		{"last_day", mysql | oracle, 1, 1, (*Builder).lastDay},
		{"eomonth", sqlserver, 1, 2, (*Builder).lastDay},
		{"datediff", mysql, 2, 2, func(b *Builder, args []Value) Value {
			return of(boundaries(b.moment(args[0]).Expr, b.moment(args[1]).Expr, "day"))
		}},
		{"datediff, datediff_big", sqlserver | h2, 3, 3, func(b *Builder, args []Value) Value {
			unit := b.unit(args[0], spanUnits)
			return small(boundaries(b.moment(b.inUnit(unit, args[2])).Expr, b.moment(b.inUnit(unit, args[1])).Expr, unit))
		}},
		{"timestampdiff", mysql, 3, 3, func(b *Builder, args []Value) Value {
			return of(elapsed(b.moment(args[2]).Expr, b.moment(args[1]).Expr, b.unit(args[0], spanUnits)))
		}},
		{"months_between", oracle, 2, 2, (*Builder).monthsBetween},
		{"age", postgres, 1, 2, (*Builder).age},
		{"date", postgres | mysql | generic, 1, 1, func(b *Builder, args []Value) Value { return of(asDate(b.moment(args[0]).Expr)) }},
		{"timestamp", mysql, 1, 1, func(b *Builder, args []Value) Value {
			moment := b.moment(args[0])
			return moment.with(ir.CastTo(moment.Expr, timestamp))
		}},
		{"time", mysql, 1, 1, (*Builder).timeOfDay},
		{"date_trunc", postgres | h2, 2, 2, func(b *Builder, args []Value) Value {
			start := of(truncatedTo(b.unit(args[0], spanUnits), b.moment(args[1]).Expr))
			if b.in(postgres) && (args[1].is(ir.Date) || args[1].isDeclared("timestamptz")) {
				return b.instant(start)
			}
			return start
		}},
	}
}

// spanUnits are the units that measure a span of time, longest first.
var spanUnits = strings.Fields("year quarter month week day hour minute second millisecond microsecond")

var unitSpellings = map[string]string{
	"yy": "year", "yyyy": "year", "yr": "year", "qq": "quarter", "q": "quarter", "qtr": "quarter", "mm": "month", "mon": "month",
	"wk": "week", "ww": "week", "dd": "day", "d": "day", "hh": "hour", "hr": "hour", "h": "hour", "mi": "minute", "n": "minute",
	"min": "minute", "ss": "second", "s": "second", "sec": "second", "ms": "millisecond", "mcs": "microsecond", "us": "microsecond",
	"dy": "doy", "dayofyear": "doy", "day_of_year": "doy", "dw": "weekday", "isowk": "iso_week", "isoww": "iso_week",
}

// unitNamed gives a unit's usual name. The shortest abbreviations differ by database.
func (b *Builder) unitNamed(word string) string {
	word = strings.TrimPrefix(strings.ToLower(word), "sql_tsi_")
	own := pick(b.in(sqlserver), map[string]string{"m": "month", "y": "doy", "w": "weekday"}, map[string]string{"m": "minute", "y": "year", "w": "week"})
	for _, spelling := range []string{word, strings.TrimSuffix(word, "s")} {
		for _, names := range []map[string]string{own, unitSpellings} {
			if name, ok := names[spelling]; ok {
				return name
			}
		}
	}
	return strings.TrimSuffix(word, "s")
}

func (b *Builder) unit(v Value, among []string) string {
	written := b.fixed(v, "a unit of time")
	unit := b.unitNamed(written)
	if b.in(sqlserver) && (unit == "doy" || unit == "weekday") && !slices.Contains(among, unit) {
		return "day"
	}
	if !slices.Contains(among, unit) {
		b.Refuse("the unit of time %q here", written)
		return among[0]
	}
	return unit
}

func truncatedTo(unit string, moment ir.Expr) ir.Expr {
	if moment = ir.CastTo(moment, timestamp); unit == "microsecond" {
		return moment
	}
	return ir.Func("date_trunc", timestamp, ir.Text(unit), moment)
}

// addUnits gives a timestamp. A month's end is kept inside the month.
func addUnits(moment, amount ir.Expr, unit string) ir.Expr {
	switch n, ok := wholeConstant(amount); {
	case ok && n == 0:
		return ir.CastTo(moment, timestamp)
	case unit == "quarter":
		return addUnits(moment, times(amount, 3), "month")
	case unit == "week":
		return addUnits(moment, times(amount, 7), "day")
	case unit == "microsecond":
		return intrinsic.SQLAddMicroseconds.Call(moment, amount)
	}
	return value.AddToDate(moment, amount, unit)
}

// elapsed counts completed units, toward zero.
func elapsed(later, earlier ir.Expr, unit string) ir.Expr {
	return intrinsic.SQLElapsed.Call(later, earlier).With("unit", unit)
}

// boundaries counts the starts of a unit that lie between two moments. Weeks start on Sunday.
func boundaries(later, earlier ir.Expr, unit string) ir.Expr {
	start := func(moment ir.Expr) ir.Expr {
		switch unit {
		case "day":
			return asDate(moment)
		case "week":
			return truncatedTo(unit, addUnits(moment, whole(1), "day"))
		}
		return truncatedTo(unit, moment)
	}
	if unit == "year" {
		return ir.Sub(part("year", later), part("year", earlier))
	}
	return elapsed(start(later), start(earlier), unit)
}

func inSeconds(microseconds ir.Expr) ir.Expr {
	return ir.Mul(ir.CastTo(microseconds, ir.DecimalType(19, 0)), ir.Exact("0.000001"))
}

// shift adds an interval, or a number of days, to a moment.
func (b *Builder) shift(start, span Value) Value {
	if b.in(postgres) && span.isText() {
		span = b.intervalFrom(span)
	}
	moment := start
	if !start.isZoned() {
		moment = b.moment(start)
	}
	keepsDate := b.in(mysql | h2 | sqlserver | lakehouse)
	if span.interval == nil {
		if span = b.number(span); b.in(sqlite|generic) || b.in(postgres) && (!span.Type().IsWhole() || !moment.is(ir.Date)) {
			return b.Refuse("adding this number to a date")
		}
		switch keepsDate = true; {
		case span.Type().IsWhole():
			span = b.newInterval(span, "day")
		case b.in(sqlserver):
			span = b.newInterval(of(daysInMilliseconds(span.Expr)), "millisecond")
		default:
			span = b.newInterval(of(ir.CastTo(b.combine(ir.OpMul, span.Expr, whole(secondsInDay)), bigint)), "second")
		}
	}
	if span.failed() || moment.failed() {
		return b.unavailable()
	}
	shifted := moment.with(b.addInterval(moment.Expr, span))
	if keepsDate && moment.is(ir.Date) && !span.interval.hasTime() {
		shifted.Expr = asDate(shifted.Expr)
	}
	if start.isText() && b.in(mysql) {
		return b.shiftedText(start, shifted, span)
	}
	return shifted
}

// shiftedText follows MySQL, which gives text for text: a date stays one unless a time is added.
func (b *Builder) shiftedText(start, shifted, span Value) Value {
	if _, isConstant := textConstant(start.Expr); isConstant || span.interval.hasTime() {
		return of(b.text(shifted))
	}
	isDay := compared(length(start.Expr), ir.OpLe, len("2000-01-01"))
	return of(ir.If(isDay, digits(asDate(shifted.Expr)), b.text(shifted)))
}

const secondsInDay = 86400

func daysInMilliseconds(days ir.Expr) ir.Expr {
	return ir.CastTo(ir.Func("round", double, ir.Mul(ir.CastTo(days, double), whole(secondsInDay*1000))), bigint)
}

// difference subtracts moments.
func (b *Builder) difference(later, earlier Value) Value {
	switch {
	case later.failed() || earlier.failed() || !b.known(later, earlier):
		return b.unavailable()
	case b.in(postgres) && later.Type().Base == ir.Date && earlier.Type().Base == ir.Date:
		return small(elapsed(later.Expr, earlier.Expr, "day"))
	case b.in(postgres), b.in(oracle) && (later.fraction > 0 || earlier.fraction > 0):
		return spanBetween(later.Expr, earlier.Expr, false)
	case b.in(oracle):
		return b.looseQuotient(elapsed(later.Expr, earlier.Expr, "second"), whole(secondsInDay))
	}
	return b.Refuse("subtracting one date from another")
}

func (b *Builder) age(args []Value) Value {
	if len(args) == 1 {
		args = []Value{of(asDate(b.Now())), args[0]}
	}
	return spanBetween(b.moment(args[0]).Expr, b.moment(args[1]).Expr, true)
}

func (b *Builder) dateAdd(args []Value) Value {
	moment := args[2]
	if b.in(sqlserver) && !isMoment(moment) {
		moment = of(ir.CastTo(b.moment(moment).Expr, timestamp))
	}
	return b.shift(moment, b.newInterval(of(b.count(args[1])), b.unit(args[0], spanUnits)))
}

func daysInMonth(moment ir.Expr) ir.Expr { return part("day", monthEnd(moment)) }

func monthEnd(moment ir.Expr) ir.Expr { return intrinsic.SQLLastDay.Call(moment) }

func (b *Builder) lastDay(args []Value) Value {
	moment := b.moment(args[0]).Expr
	if len(args) > 1 {
		moment = addUnits(moment, b.count(args[1]), "month")
	}
	if b.in(oracle) {
		return of(atMonthEnd(moment))
	}
	return of(monthEnd(moment))
}

// atMonthEnd keeps the time of day.
func atMonthEnd(moment ir.Expr) ir.Expr {
	return addUnits(moment, ir.Sub(daysInMonth(moment), part("day", moment)), "day")
}

func isMonthEnd(moment ir.Expr) ir.Expr { return ir.Eq(part("day", moment), daysInMonth(moment)) }

// addMonths takes the last day of a month to the last day of another.
func (b *Builder) addMonths(args []Value) Value {
	moment := b.moment(args[0]).Expr
	shifted := addUnits(moment, b.count(args[1]), "month")
	return of(ir.If(isMonthEnd(moment), atMonthEnd(shifted), shifted))
}

// monthsBetween takes a month to have 31 days, unless both are the same day of the month or both the last.
func (b *Builder) monthsBetween(args []Value) Value {
	later, earlier := b.moment(args[0]).Expr, b.moment(args[1]).Expr
	intoMonth := func(moment ir.Expr) ir.Expr { return elapsed(moment, truncatedTo("month", moment), "second") }
	aligned := ir.Or(ir.Eq(part("day", later), part("day", earlier)), ir.And(isMonthEnd(later), isMonthEnd(earlier)))
	months := b.looseQuotient(ir.If(aligned, whole(0), ir.Sub(intoMonth(later), intoMonth(earlier))), whole(31*secondsInDay))
	return months.with(ir.Add(boundaries(later, earlier, "month"), months.Expr))
}

var oracleTruncations = map[string]string{
	"dd": "day", "ddd": "day", "j": "day", "mm": "month", "mon": "month", "month": "month", "q": "quarter", "iw": "week",
	"y": "year", "yy": "year", "yyyy": "year", "year": "year", "hh": "hour", "hh12": "hour", "hh24": "hour", "mi": "minute",
}

func (b *Builder) truncateDate(args []Value) Value {
	written := "dd"
	if len(args) > 1 {
		written = b.fixed(args[1], "a unit of time")
	}
	unit, ok := oracleTruncations[strings.ToLower(written)]
	if !ok {
		return b.Refuse("truncating a date to %q", written)
	}
	return of(truncatedTo(unit, args[0].Expr))
}

func (b *Builder) timeOfDay(args []Value) Value {
	if args[0].is(ir.Time) {
		return args[0]
	}
	if !isMoment(args[0]) {
		return b.refuseConversion(args[0], "a time")
	}
	return args[0].with(ir.CastTo(ir.CastTo(args[0].Expr, timestamp), ir.Time.Type()))
}
