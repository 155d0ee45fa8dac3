package value

import (
	"regexp"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/mask"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (e Env) parseDate(text ir.Expr, to ir.Kind, format ir.Format) (result, fails ir.Expr, err error) {
	literal, isLiteral := ir.AsLiteral(text)
	if isLiteral && to == ir.KindTimestamp {
		if moment, ok := e.JDBCTimestamp(literal.Text); ok {
			return moment, nil, nil
		}
	}
	date, err := e.dateMask(to, format)
	if err != nil {
		return nil, nil, err
	}
	if err := date.Readable(); err != nil {
		return nil, nil, diag.Construct.Gapf("it reads text by the mask %q, which has %v", format.Mask, err)
	}
	zone, err := e.zoneOf(format)
	if date.Has("ZX") {
		zone = "UTC"
	}
	switch {
	case err != nil:
		return nil, nil, err
	case to == ir.KindTimestamp && zone != e.TimeZone:
		return nil, nil, diag.Construct.Gapf("it reads a Timestamp in another time zone than Kettle's")
	case isLiteral && date.Foldable() && !e.hasLocalNames(date, format):
		moment, ok := date.Parse(literal.Text, format.LenientDate)
		if !ok {
			return e.unreadableConstant(literal.Text, to)
		}
		if existing(moment, zone).Equal(moment) && isPlainConstant(moment) {
			return ShiftZone(dateConstant(moment, to), zone, e.TimeZone), nil, nil
		}
	}
	parse := intrinsic.ParseDate
	if to == ir.KindTimestamp {
		parse = intrinsic.ParseTimestamp
	}
	call := option(parse.Call(text).With("mask", date.String()), "lenient", format.LenientDate, false)
	if call, err = e.withNames(call, date, format); err != nil {
		return nil, nil, err
	}
	result, fails = e.checkedParse(text, option(call, "time_zone", zone, "UTC"))
	return ShiftZone(result, zone, e.TimeZone), fails, nil
}

// existing moves on a wall clock that a time zone skips when summer time starts, as Java does.
func existing(wallClock time.Time, zone string) time.Time {
	place, _ := time.LoadLocation(zone) // It has been checked.
	shown := func(offsetAt time.Time) time.Time {
		_, offset := offsetAt.In(place).Zone()
		instant := wallClock.Add(-time.Duration(offset) * time.Second)
		_, offset = instant.In(place).Zone()
		return instant.Add(time.Duration(offset) * time.Second)
	}
	if shown(wallClock.AddDate(0, 0, 1)).Equal(wallClock) {
		return wallClock
	}
	return shown(wallClock.AddDate(0, 0, -1))
}

// isPlainConstant is false for the moments that the macro may refuse: those with nanoseconds, and those that Java's Julian calendar may
// have read as another day.
func isPlainConstant(moment time.Time) bool {
	year := moment.Year()
	return moment.Nanosecond()%1000 == 0 && (year > 1582 || year < 1582 && (year%100 != 0 || moment.Month() <= time.February))
}

func dateConstant(moment time.Time, kind ir.Kind) ir.Expr {
	if kind == ir.KindDate && moment.Equal(moment.Truncate(24*time.Hour)) {
		return ir.Day(moment)
	}
	return ir.Moment(moment)
}

var jdbcTimestamp = regexp.MustCompile(`^[0-9]{4}-(0?[1-9]|1[0-2])-(0?[1-9]|[12][0-9]|3[01]) [0-9]+:[0-9]+:[0-9]+(\.[0-9]{1,9})?$`)

// JDBCTimestamp makes a constant of text in the form that Java's Timestamp.valueOf takes.
func (s Settings) JDBCTimestamp(text string) (ir.Expr, bool) {
	if text = strings.TrimSpace(text); !jdbcTimestamp.MatchString(text) {
		return nil, false
	}
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	date, _ := mask.CompileDate("yyyy-MM-dd HH:mm:ss.SSSSSSSSS")
	moment, ok := date.ForTimestamp().Parse(text, true)
	if moment.Nanosecond()%1000 != 0 {
		return &ir.Unavailable{Type: timestamp, Gap: diag.Construct.Gapf("the Timestamp %s has nanoseconds, and the warehouse holds microseconds", text)}, ok
	}
	return ir.Moment(existing(moment, s.TimeZone)), ok
}
