package js

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/regex"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/textfunc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// signature says how one of Kettle's functions treats its arguments.
type signature struct {
	fewest, most int
	// checked is the number of leading arguments that are tested for null and undefined.
	checked int
	// onNull is the result for a null, and onUndefined for undefined. Without one, the call fails.
	onNull, onUndefined symexec.Tag
}

const many = 1 << 10

var signatures = map[string]signature{}

func init() {
	for names, s := range map[string]signature{
		"upper lower trim ltrim rtrim removeCRLF": {1, 1, 1, null, nil},
		"lpad rpad":                              {3, 3, 3, null, nil},
		"fillString":                             {2, 2, 2, null, nil},
		"substr":                                 {2, 3, 1, null, nil},
		"replace":                                {3, many, 2, null, nil},
		"num2str":                                {1, 2, 2, null, nil},
		"abs ceil floor year month quarter week": {1, 1, 1, nan, undefined},
		"getDayNumber":                           {2, 2, 1, nan, undefined},
		"str2num":                                {1, 2, 2, nan, undefined},
		"dateDiff":                               {3, 3, 3, nan, undefined},
		"dateAdd":                                {3, 3, 3, null, undefined},
		"date2str str2date":                      {2, 4, 4, null, undefined},
		"truncDate":                              {2, 2, 1, null, undefined},
		"str2RegExp":                             {2, 2, 2, null, undefined},
		"decode isRegExp":                        {2, many, 2, null, undefined},
		"trunc isNum isDate isWorkingDay getNextWorkingDay":                                                    {1, 1, 1, null, undefined},
		"isEmpty isMailValid getDigitsOnly removeDigits initCap escapeXml escapeHtml unEscapeXml unEscapeHtml": {fewest: 1, most: 1},
		"escapeSQL protectXMLCDATA getEnvironmentVar getProcessCount":                                          {fewest: 1, most: 1},
		"getVariable getOcuranceString":                                                                        {fewest: 2, most: 2},
		"indexOf":                                                                                              {fewest: 2, most: 3},
		"setVariable":                                                                                          {fewest: 3, most: 3},
		"writeToLog":                                                                                           {fewest: 1, most: 2},
		"Alert print println LoadScriptFromTab":                                                                {most: many},
	} {
		for name := range strings.FieldsSeq(names) {
			signatures[name] = s
		}
	}
}

var outsideWork = strings.Fields(`appendToFile copyFile createFolder deleteFile execProcess fileExists getFileExtension getFileSize
	getLastModifiedTime getParentFoldername getShortFilename isFile isFolder loadFileContent moveFile resolveIP sendMail touch`)

func (x *run) callKettle(name string, args []val) val {
	s, isKnown := signatures[name]
	switch {
	case slices.Contains(outsideWork, name):
		x.Must(diag.NotWarehouseWork.Gapf("it calls %s, which works outside the database", name))
	case !isKnown, x.job != nil:
		x.Refuse("it calls %s", name)
	case len(args) < s.fewest || len(args) > s.most:
		x.Refuse("it calls %s with %d arguments", name, len(args))
	}
	var isNull, isUndefined []ir.Expr
	present := slices.Clone(args)
	for i, argument := range args[:min(s.checked, len(args))] {
		isNull, isUndefined = append(isNull, x.Is(argument, null)), append(isUndefined, x.Is(argument, undefined))
		present[i] = x.Without(argument, null, undefined)
	}
	return x.Choose(x.Not(ir.Or(isNull...)), func() val {
		if s.onUndefined == nil {
			x.FailIf(ir.Or(isUndefined...), "%s is given undefined", name)
			return x.kettleFunction(name, present)
		}
		return x.Choose(x.Not(ir.Or(isUndefined...)), func() val { return x.kettleFunction(name, present) }, func() val { return just(undefined) })
	}, func() val { return just(s.onNull) })
}

func (x *run) kettleFunction(name string, args []val) val {
	switch name {
	case "Alert":
		return textOf(ir.Text(""))
	case "writeToLog", "print", "println":
		return just(undefined)
	case "LoadScriptFromTab":
		return x.loadTabs(args)
	case "getVariable", "getEnvironmentVar", "setVariable", "getProcessCount":
		return x.stepFunction(name, args)
	case "abs", "ceil", "floor":
		return numberOf(x.math(name, args))
	case "trunc":
		return numberOf(x.math("floor", args))
	case "isNum":
		return booleanOf(x.isNumber(args[0]))
	case "isDate":
		if args[0].May(unknown) {
			return booleanOf(x.HasValue(x.toNumber(args[0])))
		}
		return booleanOf(x.Where(args[0], isDate))
	case "decode":
		return x.decode(args)
	case "num2str":
		n := x.toNumber(args[0])
		x.FailIf(x.Not(x.HasValue(n)), "num2str is given no number")
		return textOf(x.formatNumber(x.Assume(ir.Coalesce(n, whole(0))), x.numberMask(args)))
	case "str2num":
		s := x.toText(args[0])
		if len(args) == 1 {
			s = value.Trim(s, ir.TrimLeft)
		}
		return numberOf(x.readNumber(s, x.numberMask(args)))
	case "date2str":
		return textOf(x.jdk.FormatDate(x.moment(args[0], name), x.dateMask(args[1:])))
	case "str2date":
		return symexec.Of(javaDate, x.parseDate(x.toText(args[0]), x.dateMask(args[1:])))
	case "year", "month", "quarter", "week", "getDayNumber", "dateAdd", "dateDiff", "truncDate", "isWorkingDay", "getNextWorkingDay":
		return x.dateFunction(name, x.moment(args[0], name), args[1:])
	}
	return x.textFunction(name, args)
}

func (x *run) numberMask(args []val) ir.Format {
	if len(args) < 2 {
		return ir.Format{Mask: "#,##0.###"}
	}
	mask := x.fixedText(args[1], "the mask of a number")
	if mask == "" {
		x.Refuse("a number's mask is empty")
	}
	return ir.Format{Mask: mask}
}

func (x *run) formatNumber(n ir.Expr, format ir.Format) ir.Expr {
	held := ir.KindNumber
	if ir.TypeOf(n).IsWhole() {
		n, held = x.shown(n), ir.KindInteger
	}
	return x.Assume(x.as(ir.Value{Expr: n, Kind: held, Format: format}, ir.KindString))
}

func (x *run) readNumber(s ir.Expr, format ir.Format) ir.Expr {
	format.LenientNumber = true
	n := x.Name("number", x.as(ir.Value{Expr: s, Kind: ir.KindString, Format: format}, ir.KindNumber))
	x.FailIf(x.Not(x.HasValue(n)), "a text is no number of the form %s", format.Mask)
	return x.Assume(ir.Coalesce(n, whole(0)))
}

// dateMask reads a mask, and perhaps a language and a time zone.
func (x *run) dateMask(args []val) ir.Format {
	place := x.localeIn(nil)
	if len(args) > 1 {
		place = jdk.Locale(strings.ToLower(x.fixedText(args[1], "the language")))
	}
	format := place.Format(x.fixedText(args[0], "the mask of a date"))
	if len(args) > 2 {
		format.TimeZone = x.fixedText(args[2], "the time zone")
	}
	return format
}

var (
	// addedFields holds the units of dateAdd, and countedUnits those of dateDiff that are shorter than a day.
	addedFields = map[string]jdk.Field{
		"y": jdk.Year, "m": jdk.Month, "d": jdk.DayOfMonth, "w": jdk.WeekOfYear, "hh": jdk.HourOfDay, "mi": jdk.Minute, "ss": jdk.Second,
	}
	countedUnits = map[string]string{"hh": "hour", "mi": "minute", "ss": "second"}
	dayNumbers   = map[string]jdk.Field{"m": jdk.DayOfMonth, "w": jdk.DayOfWeek, "wm": jdk.DayOfWeekInMonth}
)

func (x *run) dateFunction(name string, moment ir.Expr, args []val) val {
	unit := func(i int) string { return strings.ToLower(x.fixedText(args[i], "the unit of "+name)) }
	weekday := value.CalendarPart(moment, "iso_day_of_week")
	switch name {
	case "year", "quarter":
		return numberOf(ir.Func(name, bigint, moment))
	case "month":
		return numberOf(jdk.Part(moment, jdk.Month))
	case "week":
		return numberOf(x.jdk.Get(moment, jdk.WeekOfYear, x.localeIn(nil)))
	case "getDayNumber":
		return numberOf(x.jdk.Get(moment, cmp.Or(dayNumbers[unit(0)], jdk.DayOfYear), x.localeIn(nil)))
	case "isWorkingDay":
		return booleanOf(ir.Compare(ir.OpLe, weekday, whole(5)))
	case "getNextWorkingDay":
		return symexec.Of(javaDate, x.addWorkingDays(moment, whole(1)))
	case "truncDate":
		levels := []string{"second", "minute", "hour", "day", "month", "year"}
		level := x.fixedInt(args[0], "the level of truncDate")
		if level < 0 || level >= len(levels) {
			x.Must(diag.KettleFails.Gapf("truncDate has no level %d", level))
		}
		return symexec.Of(javaDate, ir.CastTo(ir.Func("date_trunc", ir.Date.Type(), ir.Text(levels[level]), ir.CastTo(moment, timestamp)), timestamp))
	case "dateDiff":
		return numberOf(x.dateDiff(moment, x.moment(args[0], name), unit(1)))
	}
	amount := x.toInteger(args[1])
	if unit(0) == "wd" {
		moment = x.addWorkingDays(moment, amount)
	} else if field, ok := addedFields[unit(0)]; ok {
		moment = x.jdk.Add(moment, field, amount)
	}
	return symexec.Of(javaDate, moment)
}

// addWorkingDays counts on from the latest weekday. A count that is not positive moves nothing.
func (x *run) addWorkingDays(moment, count ir.Expr) ir.Expr {
	weekday := value.CalendarPart(moment, "iso_day_of_week")
	fromMonday := ir.Add(x.extreme("least", weekday, whole(5)), x.shifted(count, -1))
	days := ir.Sub(ir.Add(ir.Add(fromMonday, ir.Mul(value.Divide(fromMonday, whole(5)), whole(2))), whole(1)), weekday)
	return jdk.Move(moment, jdk.DayOfMonth, x.Case(x.compare(ir.OpGt, count, whole(0)), days, whole(0)))
}

func (x *run) dateDiff(from, to ir.Expr, unit string) ir.Expr {
	apart := func(part string) ir.Expr { return ir.Sub(ir.Func(part, bigint, to), ir.Func(part, bigint, from)) }
	switch {
	case unit == "y":
		return apart("year")
	case unit == "m":
		return ir.Add(ir.Mul(apart("year"), whole(12)), apart("month"))
	case unit == "wd", cmp.Or(x.env.Values.Properties["KETTLE_DATEDIFF_DST_AWARE"], "N") != "N" && x.env.Values.TimeZone != "UTC":
		x.Refuse("it calls dateDiff with the unit %s, or under KETTLE_DATEDIFF_DST_AWARE", unit)
	case unit == "w":
		return value.Divide(x.dateDiff(from, to, "d"), whole(7))
	}
	return value.Elapsed(to, from, cmp.Or(countedUnits[unit], "day"))
}

// decode compares with Java's equals, under which a field equals nothing but itself.
func (x *run) decode(args []val) val {
	result := args[0]
	if len(args)%2 == 0 {
		result = args[len(args)-1]
	}
	for i := (len(args)-1)/2*2 - 1; i > 0; i -= 2 {
		if args[i].May(null) || args[i].May(number) && args[0].May(number) {
			x.Refuse("decode compares with null or between numbers, which depends on how the engine holds them")
		}
		result = x.Merge(x.equals(args[0], args[i], true), args[i+1], result)
	}
	return result
}

var markupFunctions = map[string]func(ir.Expr) ir.Expr{
	"getDigitsOnly": textfunc.OnlyDigits, "removeDigits": textfunc.WithoutDigits, "initCap": textfunc.InitCap,
	"escapeXml": textfunc.EscapeXML, "escapeHtml": textfunc.EscapeHTML, "unEscapeXml": textfunc.UnescapeXML, "unEscapeHtml": textfunc.UnescapeHTML,
	"escapeSQL": textfunc.EscapeSQL,
}

func (x *run) textFunction(name string, args []val) val {
	s := x.toText(args[0])
	switch name {
	case "upper", "lower":
		return textOf(recased(s, name == "upper"))
	case "trim":
		return textOf(value.Trim(s, ir.TrimBoth))
	case "ltrim", "rtrim":
		blanks := x.javaPattern(map[string]string{"ltrim": `^\s+`, "rtrim": `\s+\z`}[name])
		return textOf(x.Assume(x.must(blanks.ReplaceAll(s, regex.Plain(ir.Text(""))))))
	case "removeCRLF":
		return textOf(textfunc.Without(s, '\r', '\n'))
	case "protectXMLCDATA":
		return textOf(x.Case(x.compare(ir.OpEq, s, ir.Text("")), s, textfunc.CDATA(s)))
	case "isEmpty", "isMailValid":
		x.FailIf(x.Is(args[0], null, undefined), "%s is given null or undefined", name)
		if s = x.toText(x.Without(args[0], null, undefined)); name == "isEmpty" {
			return booleanOf(x.compare(ir.OpEq, s, ir.Text("")))
		}
		return booleanOf(ir.And(jdk.Contains(s, ir.Text("@")), jdk.Contains(s, ir.Text("."))))
	case "indexOf", "getOcuranceString":
		return x.countOrFind(name, args)
	case "lpad", "rpad":
		return textOf(x.pad(s, x.fixedText(args[1], "the filler"), x.toInteger(args[2]), name == "lpad"))
	case "fillString":
		count := x.toInteger(args[1])
		x.FailIf(ir.Or(x.compare(ir.OpLt, count, whole(0)), x.compare(ir.OpNe, x.jdk.Length(s), whole(1))), "fillString is given no character or no count")
		return textOf(x.pad(ir.Text(""), x.fixedText(args[0], "the filler"), count, false))
	case "substr":
		from := ir.Coalesce(x.truncate(x.rounded("round", x.toNumber(args[1]))), whole(0))
		if !x.Same(from, whole(0)) {
			x.FailIf(ir.Or(x.compare(ir.OpLt, from, whole(0)), x.compare(ir.OpGt, from, x.jdk.Length(s))), "substr starts outside the text")
		}
		if len(args) == 2 {
			return textOf(x.cut(s, x.notNegative(from), nil))
		}
		return textOf(x.take(s, x.notNegative(from), ir.Coalesce(x.truncate(x.rounded("round", x.toNumber(args[2]))), whole(0))))
	case "replace":
		if len(args)%2 == 0 {
			x.Must(diag.KettleFails.Gapf("it calls replace with %d arguments", len(args)))
		}
		for i := 1; i < len(args); i += 2 {
			s = x.javaReplace(s, args[i], args[i+1], true)
		}
		return textOf(s)
	case "isRegExp":
		found := whole(-1)
		for i := len(args) - 1; i > 0; i-- {
			found = x.Case(x.Assume(x.must(x.javaPattern(x.fixedText(args[i], "the regular expression")).Matches(s))), whole(i), found)
		}
		return numberOf(found)
	case "str2RegExp":
		return x.groupsOf(x.javaPattern(x.fixedText(args[1], "the regular expression")), s)
	}
	return textOf(markupFunctions[name](s))
}

func (x *run) countOrFind(name string, args []val) val {
	var absent []ir.Expr
	for _, argument := range args {
		absent = append(absent, x.Is(argument, null, undefined))
	}
	s, sought := x.toText(x.Without(args[0], null, undefined)), x.Without(args[1], null, undefined)
	if name == "indexOf" {
		from := ir.Coalesce(x.truncate(x.rounded("round", x.toNumber(arg(args, 2)))), whole(0))
		return numberOf(x.Case(x.Not(ir.Or(absent...)), x.jdk.IndexOf(s, x.toText(sought), x.bounded(from)), whole(-1)))
	}
	x.FailIf(ir.Or(absent...), "%s is given null or undefined", name)
	compiled := x.javaPattern(x.fixedText(sought, "the regular expression"))
	return numberOf(x.Case(x.compare(ir.OpEq, s, ir.Text("")), whole(0), intrinsic.JSCount.Call(x.allMatches(halved{Pattern: compiled, text: s}))))
}

// pad adds whole fillers until a text is long enough.
func (x *run) pad(s ir.Expr, filler string, size ir.Expr, onLeft bool) ir.Expr {
	width := len(utf16.Encode([]rune(filler)))
	if width == 0 {
		x.Refuse("it pads with nothing")
	}
	missing := x.notNegative(x.arithmetic(ir.OpSub, size, x.jdk.Length(s)))
	if width > 1 {
		fillers := value.Divide(x.shifted(missing, float64(width-1)), whole(width))
		missing = ir.Mul(fillers, whole(utf8.RuneCountInString(filler)))
	}
	padding := jdk.Filling(ir.Text(filler), missing)
	if onLeft {
		return x.concat(padding, s)
	}
	return x.concat(s, padding)
}

// groupsOf is Java's array of the groups of a whole match.
func (x *run) groupsOf(p *regex.Pattern, s ir.Expr) val {
	if p.Groups() == 0 {
		return just(null)
	}
	return x.Choose(x.Assume(x.must(p.Matches(s))), func() val {
		groups := make([]val, p.Groups())
		for i := range groups {
			groups[i] = symexec.Either(javaText, x.must(p.MatchedGroup(s, i+1)), null)
		}
		return x.newArray(groups)
	}, func() val { return just(null) })
}
