package value

import (
	"strings"
	"time"
	_ "time/tzdata" // so that a zone's name is judged alike on every machine

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Weeks says how a locale numbers its weeks.
type Weeks string

// The numberings of weeks, named as the parts of the macro kettle_date_part.
const (
	// SundayWeeks start on Sunday, and the first holds 1 January.
	SundayWeeks Weeks = "week"
	// ISOWeeks start on Monday, and the first holds 4 January.
	ISOWeeks Weeks = "iso_week"
)

// locale holds what Java 8 and Java 11 agree on. An empty entry is a gap where it is needed.
type locale struct {
	decimal, grouping string
	weeks             Weeks
}

var locales = map[string]locale{
	"en_US": {".", ",", SundayWeeks}, "en_CA": {".", ",", SundayWeeks}, "en_AU": {".", ",", SundayWeeks},
	"en_IN": {".", ",", SundayWeeks}, "en_GB": {".", ",", ISOWeeks}, "es_MX": {".", ",", ""},
	"ja_JP": {".", ",", SundayWeeks}, "ko_KR": {".", ",", SundayWeeks}, "zh_CN": {".", ",", SundayWeeks},
	"de_DE": {",", ".", ISOWeeks}, "es_ES": {",", ".", ISOWeeks}, "it_IT": {",", ".", ISOWeeks},
	"nl_NL": {",", ".", ISOWeeks}, "nl_BE": {",", ".", ISOWeeks}, "pt_BR": {",", ".", SundayWeeks},
	"es_AR": {",", ".", ""}, "es_CO": {",", ".", ""}, "id_ID": {",", ".", ""},
	"fr_CA": {",", "\u00a0", SundayWeeks},
	"fr_FR": {",", "\u00a0", ISOWeeks}, "pl_PL": {",", "\u00a0", ISOWeeks}, "ru_RU": {",", "\u00a0", ""},
	"en_IE": {".", ",", ISOWeeks}, "en_NZ": {".", ",", SundayWeeks}, "en_SG": {".", ",", SundayWeeks}, "en_PH": {".", ",", SundayWeeks},
	"us_US": {".", ",", SundayWeeks}, "es_US": {".", ",", SundayWeeks}, "da_DK": {",", ".", ISOWeeks}, "tr_TR": {",", ".", ""},
	"es_CL": {",", ".", ""}, "es_EC": {",", ".", ""}, "es_UY": {",", ".", ""}, "es_VE": {",", ".", ""}, "fr_BE": {",", "", ISOWeeks},
	"sv_SE": {",", "\u00a0", ISOWeeks}, "fi_FI": {",", "\u00a0", ISOWeeks}, "cs_CZ": {",", "\u00a0", ISOWeeks}, "hu_HU": {",", "\u00a0", ISOWeeks},
	"de_AT": {",", "", ISOWeeks}, "de_CH": {".", "", ISOWeeks}, "pt_PT": {",", "", ISOWeeks},
}

func unknownInLocale(what, name string) error {
	return localeData.Gapf("the result depends on %s in the locale %s", what, name)
}

// Weeks gives the numbering of weeks in Kettle's locale. The error is a gap.
func (s Settings) Weeks() (Weeks, error) { return weeksIn(s.Locale) }

func weeksIn(name string) (Weeks, error) {
	if weeks := locales[name].weeks; weeks != "" {
		return weeks, nil
	}
	return "", unknownInLocale("the numbering of weeks", name)
}

// zoneOf gives the time zone in which a field is printed and read. The error is a gap.
func (s Settings) zoneOf(format ir.Format) (string, error) {
	switch format.TimeZone {
	case "":
		return s.TimeZone, nil
	case "UTC", "GMT", "Etc/UTC", "Etc/GMT":
		return "UTC", nil
	}
	if _, err := time.LoadLocation(format.TimeZone); err != nil || !strings.Contains(format.TimeZone, "/") {
		return "", diag.Construct.Gapf("the time zone %q is no IANA name such as Europe/Berlin", format.TimeZone)
	}
	return format.TimeZone, nil
}
