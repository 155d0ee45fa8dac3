package scalar

import (
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// parsed reads text by a format in MySQL's codes.
func parsed(text ir.Expr, format string) *ir.Macro {
	return intrinsic.SQLParseDate.Call(text).With("format", format)
}

var mysqlParseSynonyms = map[string]string{
	"%c": "%m", "%e": "%d", "%k": "%H", "%I": "%h", "%l": "%h", "%S": "%s", "%T": "%H:%i:%s", "%r": "%h:%i:%s %p",
}

func (b *Builder) strToDate(args []Value) Value {
	var format string
	for _, code := range percentCodes.FindAllString(b.fixed(args[1], "a date format"), -1) {
		if synonym, ok := mysqlParseSynonyms[code]; ok {
			code = synonym
		} else if code[0] == '%' && !strings.ContainsAny(code, "YymbMdHhisfp") {
			return b.Refuse("reading a date by the code %s", code)
		}
		format += code
	}
	has := func(codes string) bool { return regexp.MustCompile("%[" + codes + "]").MatchString(format) }
	if !has("Yy") || !has("mbM") || !has("d") {
		return b.Refuse("a date format without a year, a month and a day, which gives zeros in MySQL,")
	}
	moment := intrinsic.OrNull(parsed(b.text(args[0]), format))
	if !has("Hhisf") {
		return of(asDate(moment))
	}
	return Value{Expr: moment, traits: traits{fraction: pick(has("f"), 6, 0)}}
}

var templateParseCodes = map[string]string{
	"YYYY": "%Y", "YY": "%y", "MM": "%m", "MON": "%b", "MONTH": "%M", "DD": "%d", "HH24": "%H", "HH12": "%h", "HH": "%h",
	"MI": "%i", "SS": "%s", "MS": "%f", "US": "%f", "FF": "%f", "FF3": "%f", "FF6": "%f", "AM": "%p", "PM": "%p", "FM": "",
	"RRRR": "%Y", "RR": "%y",
}

// oracleYearCodes find the century of two digits from the present year.
var oracleYearCodes = map[string]string{"RRRR": "%R", "RR": "%r", "YY": "%y"}

// toMoment is to_date or to_timestamp.
func (b *Builder) toMoment(args []Value) ir.Expr {
	var format string
	for _, piece := range b.templatePieces(args[1]) {
		if templateNames[strings.ToUpper(piece)] != "" {
			b.requireEnglish(b.session(args), piece)
		}
		switch code, isCode := templateParseCodes[strings.ToUpper(piece)]; {
		case b.in(oracle) && oracleYearCodes[strings.ToUpper(piece)] != "":
			format += oracleYearCodes[strings.ToUpper(piece)]
		// H2's YY is in the current century, and PostgreSQL has no RR.
		case isCode && !strings.EqualFold(piece, pick(b.in(postgres), "RR", "YY")):
			format += code
		case piece[0] == '"' || len(piece) == 1 && !strings.ContainsAny(piece, "%QDWJYIqdwjyi"):
			format += strings.ReplaceAll(strings.Trim(piece, `"`), "%", "")
		default:
			return b.Refuse("reading a date by the code %s", piece).Expr
		}
	}
	if !regexp.MustCompile("%[YyRr]").MatchString(format) || b.in(oracle|h2) && !regexp.MustCompile("%[mbM]").MatchString(format) {
		return b.Refuse("reading a date by a format that lacks its year or its month").Expr
	}
	return parsed(b.textArgument(args[0]), format).With("rules", pick(b.in(postgres|oracle), string(b.Dialect), "strict"))
}

// dateWithoutFormat is Oracle's TO_DATE of a null. Any other value is read by the session's format, even a date.
func (b *Builder) dateWithoutFormat(args []Value) Value {
	if !args[0].isNull() {
		return b.Refuse("to_date without a format, which depends on the session's settings,")
	}
	return of(ir.Null(timestamp))
}

var styleParseCodes = strings.NewReplacer("yyyy", "%Y", "yy", "%y", "MMM", "%b", "MM", "%m", "dd", "%d")

// styledMoment is SQL Server's reading of a text, in which the style gives only the order of the date's parts.
func (b *Builder) styledMoment(v Value, style syntax.Expr, try bool) ir.Expr {
	layout, _, _ := strings.Cut(strings.Replace(b.style(style), "THH", " HH", 1), " HH")
	yearFirst := intrinsic.SQLTimestamp.Call(v.Expr)
	if strings.ContainsAny(layout, "_H") {
		return b.Refuse("reading a date by this style of CONVERT").Expr
	}
	moment := yearFirst
	if !strings.HasPrefix(layout, "yyyy") {
		moment = parsed(v.Expr, styleParseCodes.Replace(layout)+" %H:%i:%s.%f").With("rules", "strict")
	} else if literal, isConstant := ir.AsLiteral(v.Expr); isConstant {
		if read, ok := types.Moment(literal.Text); ok {
			return ir.Moment(read)
		}
	}
	if try {
		moment = intrinsic.OrNull(moment)
	}
	return ir.If(ir.Eq(unpadded(v.Expr), ir.Text("")), ir.Moment(sqlServerEpoch), moment)
}
