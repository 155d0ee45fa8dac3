package value

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/mask"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// otherCodes leads from a language's second code to its first. Java has no language us, and falls back on English.
var otherCodes = map[string]string{"in": "id", "nb": "no", "us": "en"}

func (s Settings) languageOf(format ir.Format) string {
	language, _, _ := strings.Cut(strings.ToLower(cmp.Or(format.Locale, s.Locale)), "_")
	return cmp.Or(otherCodes[language], language)
}

// isEnglish reports whether a field's months and days have the names that the macros print and read.
func (s Settings) isEnglish(format ir.Format) bool { return s.languageOf(format) == "en" }

// namesOf gives the names in a field's locale. The error is a gap.
func (s Settings) namesOf(format ir.Format) (calendarNames, error) {
	name := cmp.Or(format.Locale, s.Locale)
	_, country, _ := strings.Cut(name, "_")
	language := s.languageOf(format)
	names := cmp.Or(namesByLocale[language+"_"+strings.ToUpper(country)], namesByLocale[language])
	// Taiwan, Singapore and Nynorsk are among the places that have names of their own.
	if names == (calendarNames{}) || language == "zh" && country != "" && country != "CN" || strings.Contains(country, "_") {
		return names, unknownInLocale("the names of months and days", name)
	}
	return names, nil
}

func (f forms) of(token mask.Token) []string {
	if token.Count > 3 {
		return strings.Split(f.full, "|")
	}
	return strings.Split(f.short, "|")
}

func (f forms) all() string { return f.full + "|" + f.short }

// standsAlone reports whether Java takes a mask's month in the form that it has outside a date.
func standsAlone(pattern string) bool {
	date, _ := mask.CompileDate(pattern) // It has been checked.
	letters := slices.DeleteFunc(date, func(token mask.Token) bool { return token.Letter == 0 })
	return len(letters) == 1 && letters[0].Letter == 'M' || strings.Contains(pattern, "LLL")
}

func (s Settings) printName(moment ir.Expr, token mask.Token, format ir.Format) (ir.Expr, error) {
	names, err := s.namesOf(format)
	if err != nil {
		return nil, err
	}
	var position ir.Expr
	var listed []string
	switch token.Letter {
	case 'M':
		if standsAlone(format.Mask) {
			names.months = cmp.Or(names.alone, names.months)
		}
		position, listed = ir.Func("month", bigint, moment), names.months.of(token)
	case 'E':
		position, listed = CalendarPart(moment, "iso_day_of_week"), names.days.of(token)
	case 'a':
		position = ir.Add(Divide(ir.Func("hour", bigint, moment), ir.Whole(12)), ir.Whole(1))
		listed = strings.Split(cmp.Or(names.halves, "AM|PM"), "|")
	default:
		return nil, unknownInLocale("the names of eras", cmp.Or(format.Locale, s.Locale))
	}
	var whens []ir.When
	for i, name := range listed {
		whens = append(whens, ir.When{If: ir.Eq(position, ir.Whole(int64(i+1))), Then: ir.Text(name)})
	}
	return ir.Choose(whens, nil), nil
}

// withNames gives a call that reads a date the names of the field's locale. The error is a gap.
func (s Settings) withNames(call *ir.Macro, date mask.Date, format ir.Format) (*ir.Macro, error) {
	if !s.hasLocalNames(date, format) {
		return call, nil
	}
	names, err := s.namesOf(format)
	if err != nil {
		return nil, err
	}
	// The engines do not take the Turkish i for one letter in both cases.
	if s.languageOf(format) == "tr" || date.Has("a") && names.halves != "" || names.alone != (forms{}) && standsAlone(format.Mask) {
		return nil, unknownInLocale("how names are read by the mask "+format.Mask, cmp.Or(format.Locale, s.Locale))
	}
	if slices.ContainsFunc(date, func(token mask.Token) bool { return token.Letter == 'M' && token.IsName() }) {
		call = call.With("months", names.months.all())
	}
	if date.Has("E") {
		call = call.With("days", names.days.all())
	}
	return call, nil
}

func (s Settings) hasLocalNames(date mask.Date, format ir.Format) bool {
	return slices.ContainsFunc(date, mask.Token.IsName) && !s.isEnglish(format)
}
