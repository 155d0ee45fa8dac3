package js

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// mutableDate is a Date of a script that calls a setter. Any other Date is a plain value.
type mutableDate struct{ age }

func (x *run) dateIn(d *mutableDate) val { return x.Get(cell(d, "date")) }

// units are the parts of a date, in the order of the constructor's arguments.
var units = jdk.SetOrder

// unitNames are their names in the getters and setters.
var unitNames = []string{"FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"}

func dateOf(moment ir.Expr) val { return symexec.Either(jsDate, moment, invalidDate) }

// dateFrom builds a date of its parts, each of which may run over. It is null if one of them is.
func (x *run) dateFrom(parts []ir.Expr) ir.Expr {
	months := x.countOfUnits(ir.OpAdd, x.countOfUnits(ir.OpMul, x.countOfUnits(ir.OpSub, parts[0], whole(1970)), whole(12)), parts[1])
	moment := jdk.MoveGregorian(jdk.Epoch, jdk.Month, months)
	for i, part := range parts[2:] {
		if i == 0 {
			part = x.countOfUnits(ir.OpSub, part, whole(1))
		}
		moment = jdk.MoveGregorian(moment, units[i+2], part)
	}
	return moment
}

// existing gives the Date for a wall clock that a script has put together, which summer time may skip.
func (x *run) existing(wallClock ir.Expr) ir.Expr {
	if x.env.Values.TimeZone == "UTC" {
		return wallClock
	}
	return intrinsic.JSExistingTime.Call(wallClock).With("time_zone", x.env.Values.TimeZone)
}

func (x *run) wholes(args []val) []ir.Expr {
	numbers := make([]ir.Expr, min(len(args), len(units)))
	for i := range numbers {
		numbers[i] = x.truncate(x.toNumber(args[i]))
	}
	return numbers
}

func (x *run) newDate(args []val) val {
	var moment ir.Expr
	switch len(args) {
	case 0:
		moment = x.env.Values.Now()
	case 1:
		if isParsed(args[0]) {
			x.GiveUpIf(x.Where(args[0], joinsAsText), "new Date reads a text of the JSON, in a way that depends on the engine's version")
			args = []val{numberOf(x.toNumber(x.Without(args[0], parsedObject, parsedArray)))}
		}
		moment = x.Fold(args[0], x.momentFrom)
	default:
		parts := x.wholes(args)
		isShort := ir.IsTrue(ir.And(x.compare(ir.OpGe, parts[0], whole(0)), x.compare(ir.OpLe, parts[0], whole(99))))
		if call, ok := x.Definition(parts[0]).(*ir.Call); !ok || call.Func != "year" {
			parts[0] = x.Case(isShort, x.countOfUnits(ir.OpAdd, parts[0], whole(1900)), parts[0])
		}
		moment = x.existing(x.dateFrom(parts))
	}
	if !x.usage.hasMember("setTime", "setFullYear", "setMonth", "setDate", "setHours", "setMinutes", "setSeconds", "setMilliseconds") {
		return dateOf(moment)
	}
	d := &mutableDate{x.now()}
	x.Set(cell(d, "date"), dateOf(moment))
	return just(d)
}

// momentFrom reads the one argument of new Date. It is null for an invalid date.
func (x *run) momentFrom(f form) ir.Expr {
	if d, ok := f.Tag.(*mutableDate); ok {
		return x.Fold(x.dateIn(d), x.momentFrom)
	}
	switch {
	case f.Tag == jsDate:
		return f.Expr
	case f.Tag == invalidDate:
		return ir.Null(timestamp)
	case joinsAsText(f):
		x.Refuse("new Date reads %s as text, in a way that depends on the engine's version", describe(f.Tag))
	}
	return x.fromMillis(x.truncate(x.toNumber(f.Value())))
}

// fromMillis gives one of JavaScript's dates, which are Gregorian however early.
func (x *run) fromMillis(millis ir.Expr) ir.Expr {
	if moment, isJava, ok := x.countedIn(millis); ok {
		if isJava {
			return value.Gregorian(moment)
		}
		return moment
	}
	return x.env.Values.FromGregorianMillis(millis)
}

// javaDateFrom is fromMillis for one of Java's dates.
func (x *run) javaDateFrom(millis ir.Expr) ir.Expr {
	if moment, isJava, ok := x.countedIn(millis); ok && isJava {
		return moment
	}
	return x.inJavaCalendar(x.fromMillis(millis))
}

// countedIn gives the date whose milliseconds a number is, and whether that is held in Java's calendar.
func (x *run) countedIn(millis ir.Expr) (moment ir.Expr, isJava, ok bool) {
	call, ok := intrinsic.EpochMillis.Match(x.Definition(millis))
	if !ok {
		return nil, false, false
	}
	if moment = ir.CastTo(call.Args[0], timestamp); ir.TypeOf(call.Args[0]).Base != ir.Date {
		moment = ir.Func("date_trunc", timestamp, ir.Text("millisecond"), moment)
	}
	isJava = slices.Contains(call.Options, ir.Option{Name: "julian", Value: true})
	return x.Case(x.HasValue(millis), x.Assume(moment), ir.Null(timestamp)), isJava, true
}

// inJavaCalendar gives the date that Java sees for one of JavaScript's.
func (x *run) inJavaCalendar(moment ir.Expr) ir.Expr {
	defined := x.Definition(moment)
	if value.IsModern(defined) {
		return moment
	}
	if !intrinsic.Calls(defined, intrinsic.Gregorian) {
		return value.Julian(moment)
	}
	if ir.TypeOf(moment).NotNull {
		return x.Assume(value.Julian(defined))
	}
	return value.Julian(defined)
}

func (x *run) dateMethod(f form, name string, args []val) val {
	moment, isJava := f.Expr, f.Tag == javaDate || f.Tag == javaTimestamp
	if moment == nil {
		moment = ir.Null(timestamp)
	}
	part, _ := strings.CutPrefix(name, "get")
	if utc, ok := strings.CutPrefix(part, "UTC"); ok && !isJava {
		part, moment = utc, value.ShiftZone(moment, x.env.Values.TimeZone, "UTC")
	}
	switch unit := slices.Index(unitNames, part); {
	case name == "getTime" && isJava:
		return numberOf(x.env.Values.EpochMillis(moment))
	case name == "getTime", name == "valueOf" && !isJava:
		return numberOf(x.env.Values.GregorianMillis(moment))
	case name == "toISOString" && !isJava:
		x.FailIf(x.Not(x.HasValue(moment)), "toISOString is called on an invalid Date")
		return textOf(x.Assume(x.isoText(moment)))
	case name == "toJSON" && !isJava:
		return textOf(x.isoText(moment))
	case name == "getTimezoneOffset" && !isJava:
		inUTC := x.env.Values
		inUTC.TimeZone = "UTC"
		return numberOf(x.arithmetic(ir.OpDiv, x.countOfUnits(ir.OpSub, x.env.Values.GregorianMillis(moment), inUTC.GregorianMillis(moment)), whole(60_000)))
	case name == "toString" && f.Tag == javaTimestamp:
		return symexec.Of(javaText, x.toText(f.Value()))
	case name == "toString":
		return textOf(x.toText(f.Value()))
	case isJava && (name == "before" || name == "after" || name == "compareTo"):
		other := x.moment(arg(args, 0), name)
		if name == "compareTo" {
			return numberOf(x.Case(ir.Compare(ir.OpLt, moment, other), whole(-1), x.Case(ir.Compare(ir.OpGt, moment, other), whole(1), whole(0))))
		}
		return booleanOf(ir.Compare(map[string]ir.Op{"before": ir.OpLt, "after": ir.OpGt}[name], moment, other))
	case part == name:
	case part == "Year":
		return numberOf(x.shifted(jdk.Part(moment, jdk.Year), -1900))
	case part == "Day" && isJava:
		return numberOf(ir.Arithmetic(ir.OpMod, value.CalendarPart(moment, "iso_day_of_week"), whole(7)))
	case part == "Day":
		return numberOf(ir.Arithmetic(ir.OpMod, value.DatePart(moment, "iso_day_of_week"), whole(7)))
	case isJava && (part == "FullYear" || part == "Milliseconds"):
		x.FailIf(ir.Bool(true), "a Java date has no method %s", name)
		return just(undefined)
	case unit >= 0:
		return numberOf(jdk.Part(moment, units[unit]))
	}
	return val{}
}

func (x *run) mutableDateMethod(d *mutableDate, name string, args []val) val {
	part, isSetter := strings.CutPrefix(name, "set")
	unit := slices.Index(unitNames, part)
	old := x.Fold(x.dateIn(d), x.momentFrom)
	var moment ir.Expr
	switch {
	case !isSetter:
		return x.dateMethod(form{Tag: jsDate, Expr: old}, name, args)
	case part == "Time":
		moment = x.fromMillis(x.truncate(x.toNumber(arg(args, 0))))
	case unit < 0 || len(args) == 0:
		return val{}
	case unit == 0:
		moment = x.withParts(ir.Coalesce(old, jdk.Epoch), unit, x.wholes(args[:min(len(args), 3)]))
	case unit < 3:
		moment = x.withParts(old, unit, x.wholes(args[:min(len(args), 3-unit)]))
	default:
		moment = x.withParts(old, unit, x.wholes(args[:min(len(args), len(units)-unit)]))
	}
	if part != "Time" {
		moment = x.existing(moment)
	}
	x.Set(cell(d, "date"), dateOf(moment))
	return numberOf(x.toNumber(x.dateIn(d)))
}

// withParts replaces some units of a date, from the first on. A day that the new month lacks runs over.
func (x *run) withParts(old ir.Expr, first int, parts []ir.Expr) ir.Expr {
	old = x.Name("date", old)
	moment := old
	if first < 2 {
		for len(parts) < 3-first {
			parts = append(parts, jdk.Part(old, units[first+len(parts)]))
		}
		moment = jdk.MoveGregorian(old, jdk.DayOfMonth, x.countOfUnits(ir.OpSub, whole(1), jdk.Part(old, jdk.DayOfMonth)))
	}
	for i, part := range parts {
		unit := units[first+i]
		was := jdk.Part(old, unit)
		if unit == jdk.DayOfMonth && first < 2 {
			was = whole(1)
		}
		moment = jdk.MoveGregorian(moment, unit, x.difference(part, was))
	}
	return moment
}

// difference is a - b, without the b that a often adds to.
func (x *run) difference(a, b ir.Expr) ir.Expr {
	if sum, ok := x.Definition(a).(*ir.Operation); ok && x.Same(sum.Args[0], b) {
		switch sum.Op {
		case ir.OpAdd:
			return sum.Args[1]
		case ir.OpSub:
			return x.negate(sum.Args[1])
		}
	}
	return x.countOfUnits(ir.OpSub, a, b)
}

// moment reads an argument that Java wants as a date. Anything else fails.
func (x *run) moment(v val, function string) ir.Expr {
	x.FailIf(x.Not(x.Where(v, isDate)), "%s is given something that is no date", function)
	return x.Assume(x.Fold(x.Without(v, null, undefined), x.momentOrNull))
}

func isDate(f form) bool {
	_, isMutable := f.Tag.(*mutableDate)
	return isMutable || slices.Contains([]symexec.Tag{jsDate, invalidDate, javaDate, javaTimestamp, unknown}, f.Tag)
}

// momentOrNull gives the date that Java sees. An invalid one is 1970.
func (x *run) momentOrNull(f form) ir.Expr {
	x.record(evidence.Likely, evidence.Moment, f.Value())
	switch d, isMutable := f.Tag.(*mutableDate); {
	case isMutable:
		return x.Fold(x.dateIn(d), x.momentOrNull)
	case f.Tag == invalidDate:
		return x.env.Values.FromEpochMillis(whole(0))
	case f.Tag == unknown:
		return x.opaqueAs(f.Expr, timestamp.WithNotNull(true))
	case f.Tag == symexec.Stale:
		return x.cannot(timestamp, "read", f)
	case f.Tag == jsDate:
		return x.inJavaCalendar(f.Expr)
	case isDate(f):
		return f.Expr
	}
	return ir.Null(timestamp)
}

func (x *run) parseDate(s ir.Expr, format ir.Format) ir.Expr {
	moment := x.Name("date", x.jdk.ParseDate(s, format))
	x.FailIf(x.Not(x.HasValue(moment)), "a text is no date of the form %s", format.Mask)
	return x.Assume(ir.CastTo(moment, timestamp))
}
