package value

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/mask"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// printedCounts lists, for each letter, the counts that the macro kettle_format_date prints.
var printedCounts = map[rune][]int{
	'y': {2, 4}, 'M': {1, 2, 3, 4}, 'd': {1, 2}, 'D': {3}, 'E': {3, 4}, 'a': {1},
	'H': {1, 2}, 'h': {1, 2}, 'm': {1, 2}, 's': {1, 2}, 'S': {3},
}

// printDate leaves each run of ordinary tokens to one macro call, and joins the others to them.
func (e Env) printDate(v ir.Value) (ir.Expr, error) {
	date, err := e.dateMask(v.Kind, v.Format)
	if err != nil {
		return nil, err
	}
	if date.Has("HhKkm") {
		v.Expr = e.Moment(v.Expr)
	}
	moment, err := e.InOwnZone(v)
	if err != nil {
		return nil, err
	}
	var parts []ir.Expr
	var run mask.Date
	for _, token := range date {
		if token = withUsualCount(token); e.isOrdinary(token, v.Format) && (IsModern(moment) || token.Letter != 'E' && token.Letter != 'D') {
			run = append(run, token)
			continue
		}
		format := v.Format
		if v.Kind == ir.KindTimestamp && !token.IsName() {
			format.Locale = "" // a Timestamp takes only names from its own locale
		} else if v.Kind == ir.KindTimestamp && format.Locale != "" && format.Locale != e.Locale {
			format.Mask = "" // and none of those is the form for a month that stands alone
		}
		part, err := e.printToken(moment, token, format)
		if err != nil {
			return nil, err
		}
		parts, run = append(parts, printRun(moment, run), part), nil
	}
	text := ir.Concat(append(parts, printRun(moment, run))...)
	if ir.TypeOf(text).NotNull {
		return ir.If(ir.IsNotNull(moment), text, nil), nil
	}
	return text, nil
}

func (e Env) isOrdinary(token mask.Token, format ir.Format) bool {
	if token.Letter == 0 {
		return !strings.ContainsAny(token.Text, "\r\n")
	}
	return slices.Contains(printedCounts[token.Letter], token.Count) && (!token.IsName() || e.isEnglish(format))
}

func withUsualCount(token mask.Token) mask.Token {
	switch token.Letter {
	case 'a':
		token.Count = 1
	case 'E':
		token.Count = min(max(token.Count, 3), 4)
	case 'M':
		token.Count = min(token.Count, 4)
	}
	return token
}

func printRun(moment ir.Expr, run mask.Date) ir.Expr {
	switch {
	case len(run) == 0:
		return ir.Text("")
	case len(run) == 1 && run[0].Letter == 0:
		return ir.Text(run[0].Text)
	}
	return intrinsic.FormatDate.Call(moment).With("mask", run.String())
}

func (e Env) printToken(moment ir.Expr, token mask.Token, format ir.Format) (ir.Expr, error) {
	if token.IsName() && !e.isEnglish(format) {
		return e.printName(moment, token, format)
	}
	switch token.Letter {
	case 0:
		return ir.Text(token.Text), nil
	case 'E':
		return printRun(Gregorian(moment), mask.Date{token}), nil
	case 'G':
		return ir.Text("AD"), nil
	case 'z', 'Z', 'X':
		return e.printZone(token, format)
	case mask.Fraction:
		// Kettle pads the nanoseconds to the mask's width only, and keeps the first digits.
		nanos := padded(ir.Mul(DatePart(moment, "microsecond"), ir.Whole(1000)), token.Count, 9)
		if token.Count >= 9 {
			return nanos, nil
		}
		return ir.Func("substr", varchar, nanos, ir.Whole(1), ir.Whole(int64(token.Count))), nil
	}
	number, width, err := e.tokenNumber(moment, token, format)
	if err != nil {
		return nil, err
	}
	return padded(number, token.Count, width), nil
}

// padded prints a whole number of at most width digits with at least count.
func padded(number ir.Expr, count, width int) ir.Expr {
	switch {
	case count == 1:
		return ir.CastTo(number, varchar)
	case count >= width:
		return ir.Func("lpad", varchar, ir.CastTo(number, varchar), ir.Whole(int64(count)), ir.Text("0"))
	}
	return intrinsic.FormatNumber.Call(number).With("min_digits", count)
}

var calendarFunctions = map[rune]string{'d': "day", 'H': "hour", 'm': "minute", 's': "second"}

// tokenNumber gives the number that a token stands for, and the most digits that it has.
func (e Env) tokenNumber(moment ir.Expr, token mask.Token, format ir.Format) (number ir.Expr, width int, err error) {
	hourOf := func(hours, first int64) ir.Expr {
		hour := ir.Add(ir.Func("hour", bigint, moment), ir.Whole(hours-first))
		return ir.Add(ir.Arithmetic(ir.OpMod, hour, ir.Whole(hours)), ir.Whole(first))
	}
	switch token.Letter {
	case 'd', 'H', 'm', 's':
		return ir.Func(calendarFunctions[token.Letter], bigint, moment), 2, nil
	case 'y':
		return ir.Func("year", bigint, moment), 4, nil
	case 'h':
		return hourOf(12, 1), 2, nil
	case 'K':
		return hourOf(12, 0), 2, nil
	case 'k':
		return hourOf(24, 1), 2, nil
	case 'S':
		return Divide(DatePart(moment, "microsecond"), ir.Whole(1000)), 3, nil
	case 'D':
		return CalendarPart(moment, "day_of_year"), 3, nil
	case 'u':
		return CalendarPart(moment, "iso_day_of_week"), 1, nil
	case 'F':
		return Divide(ir.Add(ir.Func("day", bigint, moment), ir.Whole(6)), ir.Whole(7)), 1, nil
	}
	return e.weekNumber(moment, token, format)
}

func (e Env) weekNumber(moment ir.Expr, token mask.Token, format ir.Format) (number ir.Expr, width int, err error) {
	weeks, err := weeksIn(cmp.Or(format.Locale, e.Locale))
	switch {
	case err != nil:
		return nil, 0, err
	case token.Letter == 'w':
		return CalendarPart(moment, string(weeks)), 2, nil
	case token.Letter == 'Y' && token.Count == 2:
		return ir.Arithmetic(ir.OpMod, CalendarPart(moment, string(weeks)+"_year"), ir.Whole(100)), 2, nil
	case token.Letter == 'Y':
		return CalendarPart(moment, string(weeks)+"_year"), 4, nil
	}
	// The week of the month: the day of the month of the week's deciding day, in sevens.
	weekday, deciding := "day_of_week", int64(7)
	if weeks == ISOWeeks {
		weekday, deciding = "iso_day_of_week", 4
	}
	day := ir.Sub(ir.Func("day", bigint, moment), CalendarPart(moment, weekday))
	return Divide(ir.Add(day, ir.Whole(deciding+6)), ir.Whole(7)), 1, nil
}

func (e Env) printZone(token mask.Token, format ir.Format) (ir.Expr, error) {
	zone := cmp.Or(format.TimeZone, e.TimeZone)
	switch {
	case zone != "UTC" && zone != "GMT" || token.Letter == 'z' && token.Count > 3:
		return nil, diag.Construct.Gapf("the mask %q prints the name or offset of the time zone %s", format.Mask, zone)
	case token.Letter == 'z':
		return ir.Text(zone), nil
	case token.Letter == 'Z':
		return ir.Text("+0000"), nil
	}
	return ir.Text("Z"), nil
}
