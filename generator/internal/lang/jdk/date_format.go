package jdk

import (
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Locale is a java.util.Locale, by its name: en_US. The empty name stands for Kettle's own.
type Locale string

// NamedLocales holds the constants of the class Locale.
var NamedLocales = map[string]Locale{
	"ENGLISH": "en_US", "US": "en_US", "UK": "en_GB", "CANADA": "en_CA", "CANADA_FRENCH": "fr_CA",
	"GERMAN": "de", "GERMANY": "de_DE", "FRENCH": "fr", "FRANCE": "fr_FR", "ITALIAN": "it", "ITALY": "it_IT",
}

// DateStyles names the constants of the class DateFormat, in the order of their numbers.
var DateStyles = []string{"FULL", "LONG", "MEDIUM", "SHORT"}

// styledMasks are Java's own masks for the styles, which Kettle's start scripts choose over Unicode's.
var styledMasks = map[Locale][]string{
	"en_US": {"EEEE, MMMM d, yyyy", "MMMM d, yyyy", "MMM d, yyyy", "M/d/yy"},
	"en_GB": {"EEEE, d MMMM yyyy", "dd MMMM yyyy", "dd-MMM-yyyy", "dd/MM/yy"},
	"fr_FR": {"EEEE d MMMM yyyy", "d MMMM yyyy", "d MMM yyyy", "dd/MM/yy"},
	"fr_CA": {"EEEE d MMMM yyyy", "d MMMM yyyy", "yyyy-MM-dd", "yy-MM-dd"},
	"de_DE": {"EEEE, d. MMMM yyyy", "d. MMMM yyyy", "dd.MM.yyyy", "dd.MM.yy"},
	"en_AU": {"EEEE, d MMMM yyyy", "d MMMM yyyy", "dd/MM/yyyy", "d/MM/yy"},
	"en_CA": {"EEEE, MMMM d, yyyy", "MMMM d, yyyy", "d-MMM-yyyy", "dd/MM/yy"},
	"en_IN": {"EEEE, d MMMM, yyyy", "d MMMM, yyyy", "d MMM, yyyy", "d/M/yy"},
	"de_AT": {"EEEE, dd. MMMM yyyy", "dd. MMMM yyyy", "dd.MM.yyyy", "dd.MM.yy"},
	"de_CH": {"EEEE, d. MMMM yyyy", "d. MMMM yyyy", "dd.MM.yyyy", "dd.MM.yy"},
	"fr_BE": {"EEEE d MMMM yyyy", "d MMMM yyyy", "dd-MMM-yyyy", "d/MM/yy"},
	"fr_CH": {"EEEE, d. MMMM yyyy", "d. MMMM yyyy", "d MMM yyyy", "dd.MM.yy"},
	"it_IT": {"EEEE d MMMM yyyy", "d MMMM yyyy", "d-MMM-yyyy", "dd/MM/yy"},
	"nl_NL": {"EEEE d MMMM yyyy", "d MMMM yyyy", "d-MMM-yyyy", "d-M-yy"},
	"nl_BE": {"EEEE d MMMM yyyy", "d MMMM yyyy", "d-MMM-yyyy", "d/MM/yy"},
	"es_ES": {"EEEE d' de 'MMMM' de 'yyyy", "d' de 'MMMM' de 'yyyy", "dd-MMM-yyyy", "d/MM/yy"},
	"es_MX": {"EEEE d' de 'MMMM' de 'yyyy", "d' de 'MMMM' de 'yyyy", "d/MM/yyyy", "d/MM/yy"},
	"es_AR": {"EEEE d' de 'MMMM' de 'yyyy", "d' de 'MMMM' de 'yyyy", "dd/MM/yyyy", "dd/MM/yy"},
	"es_CO": {"EEEE d' de 'MMMM' de 'yyyy", "d' de 'MMMM' de 'yyyy", "d/MM/yyyy", "d/MM/yy"},
	"es_CL": {"EEEE d' de 'MMMM' de 'yyyy", "d' de 'MMMM' de 'yyyy", "dd-MM-yyyy", "dd-MM-yy"},
	"pt_BR": {"EEEE, d' de 'MMMM' de 'yyyy", "d' de 'MMMM' de 'yyyy", "dd/MM/yyyy", "dd/MM/yy"},
	"pt_PT": {"EEEE, d' de 'MMMM' de 'yyyy", "d' de 'MMMM' de 'yyyy", "d/MMM/yyyy", "dd-MM-yyyy"},
}

// StyledMask is the mask of DateFormat.getDateInstance.
func (l Library) StyledMask(style int, locale Locale) string {
	if style < 0 || style >= len(styledMasks[locale]) {
		l.run.Refuse("the result depends on the styles of dates in the locale %s", locale)
	}
	return styledMasks[locale][style]
}

// Format describes a new SimpleDateFormat.
func (locale Locale) Format(mask string) ir.Format {
	if locale == "en" {
		locale = "en_US"
	}
	return ir.Format{Mask: mask, Locale: string(locale), LenientDate: true}
}

// FormatDate is SimpleDateFormat.format.
func (l Library) FormatDate(moment ir.Expr, format ir.Format) ir.Expr {
	if format.Mask == "" {
		return ir.Text("")
	}
	return l.run.Assume(l.must(l.values.Text(ir.Value{Expr: moment, Kind: ir.KindDate, Format: format})))
}

// ParseDate is SimpleDateFormat.parse. It is null where Java throws.
func (l Library) ParseDate(s ir.Expr, format ir.Format) ir.Expr {
	if format.Mask == "" {
		l.run.Refuse("it reads a date by an empty mask")
	}
	return l.must(l.values.As(ir.Value{Expr: s, Kind: ir.KindString, Format: format}, ir.KindDate))
}
