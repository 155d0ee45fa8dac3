package formula

import (
	"regexp"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

const millisPerDay = 24 * 60 * 60 * 1000

// dayZero is the date whose number is 0.
var dayZero = ir.Day(time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC))

// Both engines and Go read these patterns alike.
const (
	plainNumber = `^[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?\z`
	// formatted is true of whatever one of the locale's formats of numbers, dates and times could read.
	formatted = `^[-+(]?[$¤]?[-+.,0-9eE]*[0-9][.,]*[%)]?\z|[0-9][-/:][ \t]*[0-9]|[0-9],[ \t]+[0-9]|^-?(?:NaN|∞)\z`
	isoDate   = `^[0-9]{4}-[0-9]{2}-[0-9]{2}(?: [0-9]{2}:[0-9]{2}:[0-9]{2})?\z`
)

func matches(text ir.Expr, pattern string) ir.Expr {
	if literal, ok := ir.AsLiteral(text); ok {
		return ir.Bool(!literal.Null && regexp.MustCompile(pattern).MatchString(literal.Text))
	}
	return intrinsic.RegexFind.Call(text, ir.Text(pattern))
}

// readNumber gives the number that a text is, and the condition under which it is none.
func (e *evaluation) readNumber(source ir.Expr) (read operand, isNone ir.Expr) {
	source = e.share(source)
	isPlain := matches(source, plainNumber)
	if literal, ok := ir.AsLiteral(source); ok && ir.IsBool(isPlain, true) {
		return e.numberLiteral(literal.Text), ir.Bool(false)
	}
	pattern := formatted
	if e.Locale != "en_US" {
		pattern = `\p{Nd}`
	}
	isUnsure := ir.And(matches(source, pattern), ir.Not(isPlain))
	if ir.IsBool(isUnsure, true) {
		return e.refuse(diag.Construct.Gapf("it reads a constant text by the locale's formats of numbers and dates")), ir.Bool(false)
	}
	if ir.IsBool(isPlain, false) {
		return notAvailable(), ir.Bool(true)
	}
	e.Notes.Add(readsText, "")
	e.stopIf(isUnsure, "a text may be a number or a date in one of the locale's formats")
	return inexact(ir.If(isPlain, &ir.Cast{Value: source, Type: double, Try: true}, nil)), ir.Not(isPlain)
}

// asNumber converts the argument of a function.
func (e *evaluation) asNumber(o operand) operand {
	e.Evidence().Is(evidence.Hint, evidence.Number, o.expr)
	return e.each(o, func(o operand) operand {
		switch o.class {
		case logical:
			return exact(ir.CastTo(o.expr, ir.Int.Type()))
		case date:
			return e.daysBetween(dayZero, o.expr)
		case text:
			read, isNone := e.readNumber(o.expr)
			e.errorIf(isNone, "a text is not a number")
			return read
		}
		return o
	})
}

// asTerm converts the operand of arithmetic, where text that is no number counts as 0.
func (e *evaluation) asTerm(o operand) operand {
	return e.each(o, func(o operand) operand {
		if o.class != text {
			return e.asNumber(o)
		}
		read, isNone := e.readNumber(o.expr)
		return e.choose(branch{isNone, exact(ir.Whole(0))}, branch{ir.Bool(true), read})
	})
}

func (e *evaluation) daysBetween(from, to ir.Expr) operand {
	if ir.TypeOf(from).Base == ir.Date && ir.TypeOf(to).Base == ir.Date {
		return operand{class: number, expr: value.Elapsed(to, from, "day")}
	}
	millis := value.Elapsed(to, from, "millisecond")
	return inexact(ir.Arithmetic(ir.OpDiv, millis, ir.Whole(millisPerDay)))
}

func (e *evaluation) asDate(o operand) operand {
	e.Evidence().Is(evidence.Likely, evidence.Moment, o.expr)
	return e.each(o, func(o operand) operand {
		switch o.class {
		case date:
			return o
		case text:
			return e.readDate(e.share(o.expr))
		}
		days := e.share(orNull(e.asNumber(o), bigint))
		if ir.TypeOf(days).IsWhole() {
			return moment(value.CalendarAdd(dayZero, days, "day"))
		}
		millis := ir.Func("round", double, ir.Mul(ir.CastTo(days, double), ir.Whole(millisPerDay)))
		return moment(value.CalendarAdd(dayZero, e.share(ir.CastTo(millis, bigint)), "millisecond"))
	})
}

func (e *evaluation) readDate(source ir.Expr) operand {
	isISO := matches(source, isoDate)
	if ir.IsBool(isISO, false) {
		return e.refuse(diag.Construct.Gapf("it reads a date from a constant that is not yyyy-MM-dd"))
	}
	padded := ir.Func("substr", varchar, ir.Concat(source, ir.Text(" 00:00:00")), ir.Whole(1), ir.Whole(int64(len(time.DateTime))))
	if literal, ok := ir.AsLiteral(source); ok {
		at, err := time.Parse(time.DateTime, (literal.Text + " 00:00:00")[:len(time.DateTime)])
		if err != nil {
			return e.refuse(diag.KettleFails.Gapf("%q is not a date", literal.Text))
		}
		return moment(ir.Moment(at))
	}
	e.Notes.Add(readsText, "")
	parsed := e.must(e.As(ir.Value{Expr: padded, Kind: ir.KindString, Format: ir.Format{Mask: "yyyy-MM-dd HH:mm:ss"}}, ir.KindDate))
	if e.err != nil {
		return notAvailable()
	}
	read, hasDigit := e.share(ir.If(isISO, parsed, nil)), matches(source, `\p{Nd}`)
	e.errorIf(ir.Not(hasDigit), "a text is not a date")
	e.stopIf(ir.And(hasDigit, ir.IsNull(read)), "a text is not a date as yyyy-MM-dd")
	return moment(read)
}

func (e *evaluation) asText(o operand) operand {
	e.Evidence().Is(evidence.Faint, evidence.Text, o.expr)
	return e.each(o, func(o operand) operand {
		switch {
		case o.class == text:
			return textual(o.expr)
		case o.class == logical && o.untyped:
			return textual(ir.CastTo(o.expr, varchar))
		case o.class == logical:
			return textual(ir.Func("upper", varchar, ir.CastTo(o.expr, varchar)))
		case o.class == date:
			return e.refuse(diag.Construct.Gapf("it takes a date as text, which depends on where the date came from; give TEXT a mask"))
		case o.spell == nil:
			return e.refuse(diag.Construct.Gapf("it takes a computed number as text, whose places depend on the data; give TEXT a mask"))
		}
		return textual(o.spell())
	})
}

func (e *evaluation) asLogical(o operand) operand {
	return e.each(o, func(o operand) operand {
		switch o.class {
		case logical:
			return truth(o.expr)
		case number:
			return truth(ir.Compare(ir.OpNe, o.expr, ir.Whole(0)))
		case date:
			return e.unlessMissing(o.expr, truth(ir.Bool(false)))
		}
		word := ir.Func("lower", varchar, e.share(o.expr))
		if !o.untyped {
			e.errorIf(ir.Not(ir.Compare(ir.OpIn, word, ir.Text("true"), ir.Text("false"))), "a text is neither TRUE nor FALSE")
		}
		return truth(ir.Eq(word, ir.Text("true")))
	})
}

// unlessMissing gives a result where an expression is not null.
func (e *evaluation) unlessMissing(expr ir.Expr, result operand) operand {
	return e.choose(branch{ir.Not(e.missing(expr)), result})
}

// whole cuts a number toward zero.
func (e *evaluation) whole(o operand) ir.Expr {
	if o.divisor != nil {
		return value.Divide(o.dividend, o.divisor)
	}
	return value.Truncate(orNull(o, bigint))
}
