package scalar

import (
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func formatFunctions() []function {
	return []function{
		{"date_format", mysql, 2, 2, (*Builder).dateFormat},
		{"time_format", mysql, 2, 2, (*Builder).dateFormat},
		{"to_char", postgres | oracle | h2, 2, 2, (*Builder).toChar},
		{"to_char", oracle, 3, 3, (*Builder).toChar},
		{"to_char", oracle | h2, 1, 1, func(b *Builder, args []Value) Value { return of(b.text(args[0])) }},
		{"format", mysql, 2, 2, (*Builder).groupedNumber},
		{"format", sqlserver, 2, 2, (*Builder).dotNetFormat},
		{"str", sqlserver, 1, 3, (*Builder).fixedWidthNumber},
		{"str_to_date", mysql, 2, 2, (*Builder).strToDate},
		{"to_date", postgres | oracle | h2, 2, 2, func(b *Builder, args []Value) Value {
			moment := b.toMoment(args)
			return of(pick[ir.Expr](b.in(postgres), asDate(moment), moment))
		}},
		{"to_date", oracle, 1, 1, (*Builder).dateWithoutFormat},
		{"to_date", oracle, 3, 3, func(b *Builder, args []Value) Value { return of(b.toMoment(args)) }},
		{"to_timestamp", postgres | oracle | h2, 2, 2, func(b *Builder, args []Value) Value {
			return Value{Expr: b.toMoment(args), traits: traits{fraction: 6}}
		}},
		{"to_number", oracle, 1, 1, func(b *Builder, args []Value) Value { return b.number(args[0]) }},
		{"to_number", postgres | oracle, 2, 2, (*Builder).toNumber},
	}
}

// formatted prints by one of the Java masks that the macro knows.
func formatted(moment ir.Expr, mask string) ir.Expr {
	return intrinsic.FormatDate.Call(moment).With("mask", mask)
}

// dateText gathers the text of a moment, with as much as it can in one mask.
type dateText struct {
	moment ir.Expr
	parts  []ir.Expr
	mask   string
	// pending is plain text that is not yet in the mask.
	pending string
	dated   bool
}

func (d *dateText) plain(text string) { d.pending += text }

func (d *dateText) field(letters string) {
	if d.pending == "" && strings.HasSuffix(d.mask, letters[:1]) {
		d.flush()
	}
	d.takePending()
	d.mask += letters
}

var maskLetters = regexp.MustCompile(`[a-zA-Z]`)

func (d *dateText) takePending() {
	switch {
	case strings.ContainsAny(d.pending, "'\n\r\\"):
		d.flush()
	case maskLetters.MatchString(d.pending):
		d.mask += "'" + d.pending + "'"
	default:
		d.mask += d.pending
	}
	d.pending = ""
}

func (d *dateText) flush() {
	if d.mask != "" {
		d.parts, d.dated = append(d.parts, formatted(d.moment, d.mask)), true
	}
	d.parts, d.mask, d.pending = append(d.parts, ir.Text(d.pending)), "", ""
}

func (d *dateText) computed(text ir.Expr) {
	d.flush()
	d.parts, d.dated = append(d.parts, text), true
}

func (d *dateText) result() ir.Expr {
	if d.mask != "" {
		d.takePending()
	}
	if d.flush(); !d.dated {
		return ir.If(ir.IsNotNull(d.moment), ir.Concat(d.parts...), nil)
	}
	return ir.Concat(d.parts...)
}

func fractionDigits(moment ir.Expr, count int) ir.Expr {
	all := zeroPadded(microsecond(moment), 6)
	if count == 6 {
		return all
	}
	return ir.Func("rpad", varchar, all, whole(count), ir.Text("0"))
}

func ordinalSuffix(n ir.Expr) ir.Expr {
	teen := ir.Compare(ir.OpBetween, modulo(n, 100), whole(11), whole(13))
	whens := []ir.When{{If: teen, Then: ir.Text("th")}}
	for i, suffix := range []string{"st", "nd", "rd"} {
		whens = append(whens, ir.When{If: compared(modulo(n, 10), ir.OpEq, i+1), Then: ir.Text(suffix)})
	}
	return ir.Choose(whens, ir.Text("th"))
}

var (
	percentCodes = regexp.MustCompile(`(?s)%.|[^%]+|%`)
	mysqlMasks   = map[string]string{
		"%Y": "yyyy", "%y": "yy", "%m": "MM", "%c": "M", "%b": "MMM", "%M": "MMMM", "%d": "dd", "%e": "d", "%j": "DDD",
		"%a": "EEE", "%W": "EEEE", "%H": "HH", "%k": "H", "%h": "hh", "%I": "hh", "%l": "h", "%i": "mm", "%s": "ss", "%S": "ss",
		"%p": "a", "%T": "HH:mm:ss", "%r": "hh:mm:ss a",
	}
	mysqlWeekModes = map[string]int{"%U": 0, "%u": 1, "%V": 2, "%v": 3, "%X": 2, "%x": 3}
)

func (b *Builder) dateFormat(args []Value) Value {
	moment, format := b.clockMoment(args[0]), b.fixed(args[1], "a date format")
	if format == "" {
		return of(ir.Null(varchar))
	}
	text := dateText{moment: moment}
	for _, code := range percentCodes.FindAllString(format, -1) {
		switch mode, isWeek := mysqlWeekModes[code]; {
		case mysqlMasks[code] != "":
			text.field(mysqlMasks[code])
		case code == "%X" || code == "%x":
			text.computed(zeroPadded(mysqlWeekYear(moment, mode), 4))
		case isWeek:
			text.computed(zeroPadded(mysqlWeek(moment, mode), 2))
		case code == "%w":
			text.computed(digits(modulo(isoWeekday(moment), 7)))
		case code == "%f":
			text.computed(fractionDigits(moment, 6))
		case code == "%D":
			text.computed(ir.Concat(digits(part("day", moment)), ordinalSuffix(part("day", moment))))
		case len(code) > 1:
			text.plain(strings.TrimPrefix(code, "%"))
		default:
			text.plain(code)
		}
	}
	return of(text.result())
}
