package scalar

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

func datePartFunctions() []function {
	list := []function{
		{"extract", all, 2, 2, (*Builder).extract},
		{"date_part", postgres, 2, 2, func(b *Builder, args []Value) Value { return of(ir.CastTo(b.extract(args).Expr, double)) }},
		{"datepart", sqlserver, 2, 2, (*Builder).extract},
		{"datename", sqlserver, 2, 2, (*Builder).dateName},
		{"dayname", mysql | h2, 1, 1, func(b *Builder, args []Value) Value { return of(formatted(b.moment(args[0]).Expr, "EEEE")) }},
		{"monthname", mysql | h2, 1, 1, func(b *Builder, args []Value) Value { return of(formatted(b.moment(args[0]).Expr, "MMMM")) }},
		{"weekday", mysql, 1, 1, func(b *Builder, args []Value) Value { return small(plus(isoWeekday(b.moment(args[0]).Expr), -1)) }},
		{"week", mysql, 1, 2, func(b *Builder, args []Value) Value {
			return small(mysqlWeek(b.moment(args[0]).Expr, b.weekMode(args)))
		}},
		{"yearweek", mysql, 1, 2, func(b *Builder, args []Value) Value {
			moment, mode := b.moment(args[0]).Expr, b.weekMode(args)|weekOfItsYear
			return small(ir.Add(times(mysqlWeekYear(moment, mode), 100), mysqlWeek(moment, mode)))
		}},
		{"time_to_sec", mysql, 1, 1, func(b *Builder, args []Value) Value {
			if span := args[0].interval; span != nil {
				return of(b.partOfTime("epoch", span))
			}
			moment := b.clockMoment(args[0])
			return of(elapsed(moment, asDate(moment), "second"))
		}},
	}
	for _, shorthand := range []struct {
		names, unit string
		in          dialects
	}{
		{"year", "year", mysql | sqlserver | h2 | generic}, {"month", "month", mysql | sqlserver | h2 | generic},
		{"day", "day", mysql | sqlserver | h2 | generic}, {"dayofmonth, day_of_month", "day", mysql | h2},
		{"quarter", "quarter", mysql | h2}, {"dayofyear, day_of_year", "doy", mysql | h2}, {"dayofweek", "weekday", mysql},
		{"weekofyear", "iso_week", mysql}, {"hour", "hour", mysql | h2}, {"minute", "minute", mysql | h2},
		{"second", "second", mysql | h2}, {"microsecond", "microsecond", mysql},
	} {
		list = append(list, function{shorthand.names, shorthand.in, 1, 1, func(b *Builder, args []Value) Value {
			return b.extract([]Value{of(ir.Text(shorthand.unit)), args[0]})
		}})
	}
	return list
}

func part(unit string, moment ir.Expr) ir.Expr { return ir.Func(unit, bigint, moment) }

func isoWeekday(moment ir.Expr) ir.Expr { return value.DatePart(moment, "iso_day_of_week") }

func dayOfYear(moment ir.Expr) ir.Expr { return value.DatePart(moment, "day_of_year") }

func microsecond(moment ir.Expr) ir.Expr { return value.DatePart(moment, "microsecond") }

var (
	commonParts   = strings.Fields("year quarter month day hour minute second doy")
	postgresParts = strings.Fields("week dow isodow isoyear epoch decade century millisecond microsecond")
	mysqlParts    = strings.Fields("week weekday iso_week microsecond year_month")
	sqlServerPart = strings.Fields("week weekday iso_week millisecond microsecond")
)

// clockMoment also takes a time of day.
func (b *Builder) clockMoment(v Value) ir.Expr {
	if v.is(ir.Time) {
		return onFirstDay(v.Expr)
	}
	return b.moment(v).Expr
}

func (b *Builder) extract(args []Value) Value {
	own := map[ir.Dialect][]string{ir.PostgreSQL: postgresParts, ir.MySQL: mysqlParts, ir.SQLServer: sqlServerPart}[b.Dialect]
	unit := b.unit(args[0], append(own[:len(own):len(own)], commonParts...))
	var field ir.Expr
	if span := args[1].interval; span != nil {
		field = b.partOfSpan(unit, span)
	} else if args[1].isZoned() {
		field = b.partOfMoment(unit, args[1].Expr)
	} else {
		field = b.partOfMoment(unit, b.clockMoment(b.inUnit(unit, args[1])))
	}
	if b.in(postgres) && ir.TypeOf(field).IsWhole() {
		return of(ir.CastTo(field, ir.DecimalType(10, 0)))
	}
	return small(field)
}

func (b *Builder) partOfMoment(unit string, moment ir.Expr) ir.Expr {
	intoMinute := ir.Add(times(part("second", moment), 1e6), microsecond(moment))
	switch {
	case unit == "doy":
		return dayOfYear(moment)
	case unit == "weekday":
		return value.DatePart(moment, "day_of_week")
	case unit == "dow":
		return modulo(isoWeekday(moment), 7)
	case unit == "isodow":
		return isoWeekday(moment)
	case unit == "isoyear":
		return value.DatePart(moment, "iso_week_year")
	case unit == "iso_week", unit == "week" && b.in(postgres):
		return value.DatePart(moment, "iso_week")
	case unit == "week" && b.in(mysql):
		return mysqlWeek(moment, 0)
	case unit == "week":
		return dividedBy(ir.Add(dayOfYear(moment), plus(value.DatePart(truncatedTo("year", moment), "day_of_week"), 5)), 7)
	case unit == "year_month":
		return ir.Add(times(part("year", moment), 100), part("month", moment))
	case unit == "decade":
		return dividedBy(part("year", moment), 10)
	case unit == "century":
		return dividedBy(plus(part("year", moment), 99), 100)
	case unit == "epoch" && ir.TypeOf(moment).Base == ir.Date:
		return ir.CastTo(elapsed(moment, ir.Day(unixEpoch), "second"), ir.DecimalType(19, 0))
	case unit == "epoch":
		return inSeconds(elapsed(moment, ir.Day(unixEpoch), "microsecond"))
	case unit == "second" && b.in(postgres|oracle):
		return inSeconds(intoMinute)
	case unit == "millisecond" && b.in(postgres):
		return ir.Mul(intoMinute, ir.Exact("0.001"))
	case unit == "millisecond":
		return dividedBy(microsecond(moment), 1000)
	case unit == "microsecond" && b.in(postgres):
		return intoMinute
	case unit == "microsecond":
		return microsecond(moment)
	}
	return part(unit, moment)
}

func (b *Builder) dateName(args []Value) Value {
	if mask, ok := map[string]string{"month": "MMMM", "weekday": "EEEE"}[b.unitNamed(b.fixed(args[0], "a unit of time"))]; ok {
		return of(formatted(b.moment(args[1]).Expr, mask))
	}
	return of(b.text(b.extract(args)))
}

// The bits of the mode of MySQL's WEEK. The third swaps what decides week 1: its first day, or its fourth.
const (
	weekFromMonday = 1 << iota
	weekOfItsYear
	weekOtherRule
)

func (b *Builder) weekMode(args []Value) int {
	if len(args) < 2 {
		return 0
	}
	mode, ok := wholeConstant(args[1].Expr)
	if !ok {
		b.Refuse("a week's mode that is not a constant")
	}
	return mode
}

// decidingDay gives the offset from a moment to the day of its week that decides which year the week belongs to.
func decidingDay(moment ir.Expr, mode int) ir.Expr {
	fromMonday := mode&weekFromMonday != 0
	intoWeek := modulo(isoWeekday(moment), 7)
	if fromMonday {
		intoWeek = plus(isoWeekday(moment), -1)
	}
	if fromMonday != (mode&weekOtherRule != 0) {
		return ir.Sub(whole(3), intoWeek)
	}
	return ir.Neg(intoWeek)
}

func mysqlWeek(moment ir.Expr, mode int) ir.Expr {
	switch {
	case mode == weekFromMonday|weekOfItsYear:
		return value.DatePart(moment, "iso_week")
	case mode&weekOfItsYear != 0:
		return dividedBy(plus(dayOfYear(addUnits(moment, decidingDay(moment, mode), "day")), 6), 7)
	}
	return dividedBy(plus(ir.Add(dayOfYear(moment), decidingDay(moment, mode)), 6), 7)
}

func mysqlWeekYear(moment ir.Expr, mode int) ir.Expr {
	if mode == weekFromMonday|weekOfItsYear {
		return value.DatePart(moment, "iso_week_year")
	}
	return part("year", addUnits(moment, decidingDay(moment, mode), "day"))
}
