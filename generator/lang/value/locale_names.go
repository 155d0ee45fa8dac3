package value

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/mask"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// calendarNames lists months from January, and days from Monday, by the token that prints them.
type calendarNames map[string]string

var (
	english = calendarNames{
		"MMMM": "January February March April May June July August September October November December",
		"EEEE": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
	}
	british = calendarNames{
		"MMMM": english["MMMM"], "MMM": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
		"EEEE": english["EEEE"], "EEE": "Mon Tue Wed Thu Fri Sat Sun",
	}
	dutch = calendarNames{
		"MMMM": "januari februari maart april mei juni juli augustus september oktober november december",
		"EEEE": "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag", "EEE": "ma di wo do vr za zo",
	}
	french = calendarNames{
		"MMMM": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
		"MMM":  "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
		"EEEE": "lundi mardi mercredi jeudi vendredi samedi dimanche", "EEE": "lun. mar. mer. jeu. ven. sam. dim.",
	}
	german = calendarNames{
		"MMMM": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
		"EEEE": "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
	}
	italian = calendarNames{
		"MMM":  "gen feb mar apr mag giu lug ago set ott nov dic",
		"EEEE": "lunedì martedì mercoledì giovedì venerdì sabato domenica", "EEE": "lun mar mer gio ven sab dom",
	}
	portuguese = calendarNames{"MMM": "jan fev mar abr mai jun jul ago set out nov dez"}
	spanish    = calendarNames{
		"MMMM": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
		"EEEE": "lunes martes miércoles jueves viernes sábado domingo",
	}
)

// namesByLocale holds the names that Java 8 and Java 11 agree on, for the locales that the macros do not speak.
var namesByLocale = map[string]calendarNames{
	"en_GB": british, "en_IN": british, "en_AU": english, "en_CA": english,
	"de_DE": german, "de_CH": german, "fr_FR": french, "fr_CA": french, "it_IT": italian, "nl_NL": dutch, "nl_BE": dutch,
	"es_ES": spanish, "es_MX": spanish, "es_AR": spanish, "es_CO": spanish, "pt_BR": portuguese, "pt_PT": portuguese,
}

// isAmerican reports whether a field's months and days have the names that the macros print and read.
func (s Settings) isAmerican(format ir.Format) bool {
	name := cmp.Or(format.Locale, s.Locale)
	return name == "en_US" || name == "en"
}

func (s Settings) unknownNames(format ir.Format) error {
	return unknownInLocale("the names of months and days", cmp.Or(format.Locale, s.Locale))
}

func (s Settings) printName(moment ir.Expr, token mask.Token, format ir.Format) (ir.Expr, error) {
	names := namesByLocale[cmp.Or(format.Locale, s.Locale)][mask.Date{token}.String()]
	if names == "" {
		return nil, s.unknownNames(format)
	}
	position := CalendarPart(moment, "iso_day_of_week")
	if token.Letter == 'M' {
		position = ir.Func("month", bigint, moment)
	}
	var whens []ir.When
	for i, name := range strings.Fields(names) {
		whens = append(whens, ir.When{If: ir.Eq(position, ir.Whole(int64(i+1))), Then: ir.Text(name)})
	}
	return ir.Choose(whens, nil), nil
}
