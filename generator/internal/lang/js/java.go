package js

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

type (
	// dateFormat is a java.text.SimpleDateFormat. Its pattern and its leniency are variables.
	dateFormat struct {
		age
		locale jdk.Locale
	}
	// calendar is a java.util.GregorianCalendar. Its time is a variable.
	calendar struct {
		age
		locale jdk.Locale
	}
)

func javaMember(name string) val {
	name = strings.TrimPrefix(name, "Packages.")
	dot := strings.LastIndexByte(name, '.')
	class, member := name[:max(dot, 0)], name[dot+1:]
	switch class {
	case "java.util.Calendar", "java.util.GregorianCalendar":
		if n, ok := jdk.CalendarConstants[member]; ok {
			return wholeOf(n)
		}
	case "java.text.DateFormat", "java.text.SimpleDateFormat":
		if style := slices.Index(jdk.DateStyles, member); style >= 0 {
			return wholeOf(style)
		}
	case "java.util.Locale":
		if named, ok := jdk.NamedLocales[member]; ok {
			return just(named)
		}
	}
	return just(javaName(name))
}

// callJava calls a constructor or a static method.
func (x *run) callJava(name string, args []val) val {
	first := arg(args, 0)
	switch {
	case name == "java.util.Locale" && (len(args) == 1 || len(args) == 2):
		if x.isOpaque(first) || x.isOpaque(arg(args, 1)) {
			return just(jdk.Locale("en_US")) // until the fields are known
		}
		named := strings.ToLower(x.settledText(first, "the language"))
		if len(args) == 2 {
			named += "_" + strings.ToUpper(x.settledText(args[1], "the country"))
		}
		return just(jdk.Locale(named))
	case name == "java.text.SimpleDateFormat" && len(args) > 0:
		return x.newDateFormat(first, x.localeIn(args[1:]))
	case name == "java.text.DateFormat.getDateInstance" && len(args) > 0:
		place, style := x.localeIn(args[1:]), x.fixedInt(first, "the style of a date")
		return x.newDateFormat(textOf(ir.Text(x.jdk.StyledMask(style, place))), place)
	case name == "java.util.GregorianCalendar" && len(args) >= 3:
		made := x.newCalendar(jdk.Epoch, x.localeIn(nil))
		x.calendarMethod(made.Forms[0].Tag.(*calendar), "set", args)
		return made
	case name == "java.util.GregorianCalendar", name == "java.util.Calendar.getInstance", name == "java.util.GregorianCalendar.getInstance":
		return x.newCalendar(x.env.Values.Now(), x.localeIn(args))
	case name == "java.util.Date" && len(args) == 0:
		return symexec.Of(javaDate, x.env.Values.Now())
	case name == "java.util.Date" && len(args) == 1 && !first.May(text, boxedText, javaText):
		return symexec.Of(javaDate, x.javaDateFrom(x.integers(args)[0]))
	case name == "java.lang.String" && len(args) == 1 && !first.May(bytes, unknown, null):
		return symexec.Of(javaText, x.toText(first))
	case javaParsers[name] != (javaParser{}) && (len(args) == 1 || len(args) == 2) && x.isText(first):
		return x.parseInJava(javaParsers[name], first, args[1:])
	}
	x.Refuse("it uses the Java class or method %s", name)
	return val{}
}

// integers reads arguments that Java wants as whole numbers. Anything else fails.
func (x *run) integers(args []val) []ir.Expr {
	numbers := x.wholes(args)
	for i, n := range numbers {
		x.FailIf(ir.Or(x.Is(args[i], null), x.Not(x.HasValue(n))), "a Java method is given something that is no number")
		numbers[i] = x.Assume(ir.Coalesce(n, whole(0)))
	}
	return numbers
}

func (x *run) localeIn(args []val) jdk.Locale {
	if len(args) == 0 {
		return jdk.Locale(x.env.Values.Locale)
	}
	f, isOnly := args[0].Only()
	place, ok := f.Tag.(jdk.Locale)
	if !ok || !isOnly || len(args) > 1 {
		x.Refuse("it gives Java %s where a locale is translated", describe(f.Tag))
	}
	return place
}

func (x *run) newDateFormat(mask val, place jdk.Locale) val {
	f := &dateFormat{x.now(), place}
	x.Set(cell(f, "pattern"), mask)
	x.Set(cell(f, "lenient"), booleanOf(ir.Bool(true)))
	return just(f)
}

func (x *run) dateFormatMethod(f *dateFormat, name string, args []val) val {
	if len(args) != 1 {
		return val{}
	}
	format := func() ir.Format { return f.locale.Format(x.fixedText(x.Get(cell(f, "pattern")), "the mask of a date")) }
	switch name {
	case "applyPattern":
		x.Set(cell(f, "pattern"), args[0])
	case "setLenient":
		x.Set(cell(f, "lenient"), args[0])
	case "format":
		if only, ok := args[0].Only(); ok && only.Tag == number {
			return symexec.Of(javaText, x.jdk.FormatDate(x.javaDateFrom(x.truncate(only.Expr)), format()))
		}
		return symexec.Of(javaText, x.jdk.FormatDate(x.moment(args[0], name), format()))
	case "parse":
		read := format()
		read.LenientDate = x.fixedText(x.Get(cell(f, "lenient")), "the leniency of a format") == "true"
		return symexec.Of(javaDate, x.parseDate(x.toText(args[0]), read))
	default:
		return val{}
	}
	return just(undefined)
}

func (x *run) newCalendar(moment ir.Expr, place jdk.Locale) val {
	c := &calendar{x.now(), place}
	x.setTime(c, moment)
	return just(c)
}

func (x *run) fieldsOf(c *calendar) jdk.Calendar {
	return jdk.Calendar{Library: x.jdk, Object: c, DateTag: javaDate, NumberTag: number}
}

func (x *run) setTime(c *calendar, moment ir.Expr) val {
	x.fieldsOf(c).SetTime(moment)
	return just(undefined)
}

func (x *run) calendarMethod(c *calendar, name string, args []val) val {
	time := x.fieldsOf(c).Time
	field := func() jdk.Field { return jdk.Field(x.fixedInt(args[0], "the field of a calendar")) }
	switch {
	case name == "setTime" && len(args) == 1:
		return x.setTime(c, x.moment(args[0], name))
	case name == "setTimeInMillis" && len(args) == 1:
		return x.setTime(c, x.javaDateFrom(x.integers(args)[0]))
	case name == "getTime":
		return symexec.Of(javaDate, time())
	case name == "getTimeInMillis":
		return numberOf(x.env.Values.EpochMillis(time()))
	case name == "getFirstDayOfWeek":
		weeks, err := value.Settings{Locale: c.locale.Format("w").Locale}.Weeks()
		x.Must(err)
		return wholeOf(map[value.Weeks]int{value.SundayWeeks: 1, value.ISOWeeks: 2}[weeks])
	case name == "get" && len(args) == 1:
		return numberOf(x.jdk.Get(time(), field(), c.locale))
	case name == "getActualMaximum" && len(args) == 1 && field() == jdk.DayOfMonth:
		return numberOf(ir.Func("day", bigint, intrinsic.SQLLastDay.Call(x.fieldsOf(c).Peek())))
	case name == "add" && len(args) == 2:
		return x.setTime(c, x.jdk.Add(time(), field(), x.integers(args[1:])[0]))
	case name == "set" && len(args) == 2:
		x.fieldsOf(c).Set(field(), x.integers(args[1:])[0])
		return just(undefined)
	case name == "set" && len(args) >= 3:
		for i, n := range x.integers(args) {
			x.fieldsOf(c).Set(units[i], n)
		}
		return just(undefined)
	}
	return val{}
}
