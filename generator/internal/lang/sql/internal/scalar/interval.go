package scalar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// interval is a span of time. The warehouse never holds one: it is added, compared or taken apart where it stands.
type interval struct {
	terms []term
	// later and earlier are set for the difference of two moments, which inMonths counts as age() does.
	later, earlier ir.Expr
	inMonths       bool
	// fields is nil where it is not known how PostgreSQL would hold it.
	fields *spanFields
}

// term is a whole number of one of the spanUnits.
type term struct {
	amount ir.Expr
	unit   string
}

var (
	monthsIn       = map[string]int{"year": 12, "quarter": 3, "month": 1}
	microsecondsIn = map[string]int{"week": 7 * secondsInDay * 1e6, "day": secondsInDay * 1e6, "hour": 3600e6, "minute": 60e6, "second": 1e6, "millisecond": 1e3, "microsecond": 1}
)

func (i *interval) value() Value { return Value{Expr: &ir.Unavailable{}, interval: i} }

func (i *interval) hasTime() bool {
	return slices.ContainsFunc(i.terms, func(t term) bool { return slices.Index(spanUnits, t.unit) > slices.Index(spanUnits, "day") })
}

func spanBetween(later, earlier ir.Expr, inMonths bool) Value {
	span := &interval{later: later, earlier: earlier, inMonths: inMonths}
	microseconds := elapsed(later, earlier, "microsecond")
	if span.fields = inDays(microseconds); inMonths {
		span.fields[0], span.fields[1] = elapsed(later, earlier, "month"), intrinsic.SQLAgeDays.Call(later, earlier)
	} else {
		span.terms = []term{{microseconds, "microsecond"}}
	}
	return span.value()
}

// terms refuses an age, whose days depend on the lengths of months.
func (b *Builder) terms(v Value) []term {
	if v = b.intervalFrom(v); v.interval == nil || v.interval.inMonths {
		b.Refuse("this use of age or of an interval")
		return nil
	}
	return v.interval.terms
}

func (b *Builder) newInterval(amount Value, unit string) Value {
	switch {
	case amount.failed():
		return amount
	case amount.Type().IsWhole():
		return (&interval{terms: []term{{amount.Expr, unit}}, fields: fieldsOfTerm(amount.Expr, unit)}).value()
	case amount.is(ir.Decimal) && amount.Type().Scale == 0:
		return b.newInterval(of(ir.CastTo(amount.Expr, bigint)), unit)
	case monthsIn[unit] > 0:
		return b.Refuse("a fraction of a %s", unit)
	}
	micros := b.toWhole(of(ir.Mul(amount.Expr, whole(microsecondsIn[unit]))), bigint)
	if microsecondsIn[unit] >= microsecondsInDay {
		return b.newInterval(micros, "microsecond").withFields(inDays(micros.Expr))
	}
	return b.newInterval(micros, "microsecond")
}

func (b *Builder) intervalOfUnit(args []Value) Value {
	if written, _ := textConstant(args[1].Expr); compoundUnits[written] != nil && b.in(mysql) {
		return b.compoundInterval(args[0], compoundUnits[written])
	}
	amount, unit := args[0], b.unit(args[1], spanUnits)
	switch {
	case amount.isText() && isNumberText(amount) && (unit == "second" || !b.in(mysql)):
		amount = of(b.numberText(amount))
	case amount.isText(), b.in(mysql) && unit != "second":
		amount = b.toWhole(amount, bigint)
	default:
		amount = b.number(amount)
	}
	return b.newInterval(amount, unit)
}

var (
	intervalPiece = regexp.MustCompile(`^\s*([-+]?)\s*(?:(\d{1,6}):(\d\d)(?::(\d\d))?|(\d+\.?\d*)\s*([a-z]+))`)
	unitSuffix    = regexp.MustCompile(`^\s*([a-zA-Z]+)\s*$`)
)

// intervalFrom reads PostgreSQL's text: a constant, or a number joined to the name of a unit.
func (b *Builder) intervalFrom(v Value) Value {
	if v.interval != nil {
		return v
	}
	if joined, ok := v.Expr.(*ir.Operation); ok && joined.Op == ir.OpConcat && len(joined.Args) == 2 {
		suffix, _ := textConstant(joined.Args[1])
		if amount := of(joined.Args[0]); unitSuffix.MatchString(suffix) {
			if cast, isCast := amount.Expr.(*ir.Cast); isCast && ir.TypeOf(cast.Value).IsNumeric() {
				amount = of(cast.Value)
			}
			return b.intervalOfUnit([]Value{amount, of(ir.Text(strings.TrimSpace(suffix)))})
		}
	}
	if text, _ := textConstant(v.Expr); text == "0" {
		return b.newInterval(of(whole(0)), "second")
	}
	span := &interval{fields: fieldsOfTerm(whole(0), "day")}
	for rest := strings.ToLower(strings.TrimSpace(b.fixed(v, "an interval"))); rest != "" || span.terms == nil; {
		piece := intervalPiece.FindStringSubmatch(rest)
		if rest = rest[len(intervalPiece.FindString(rest)):]; piece == nil {
			return b.Refuse("this spelling of an interval")
		}
		amount, unit := piece[5], piece[6]
		if amount == "" {
			hours, _ := strconv.Atoi(piece[2])
			minutes, _ := strconv.Atoi(piece[3])
			seconds, _ := strconv.Atoi(piece[4])
			amount, unit = strconv.Itoa(hours*3600+minutes*60+seconds), "second"
		}
		number, ok := types.Number(piece[1] + amount)
		if !ok {
			return b.Refuse("this spelling of an interval")
		}
		added := b.newInterval(of(number), b.unit(of(ir.Text(unit)), spanUnits))
		if added.failed() {
			return added
		}
		span.terms, span.fields = append(span.terms, added.interval.terms...), b.sumOfFields(span.value(), added)
	}
	return span.value()
}

func (b *Builder) sumOfIntervals(left, right Value) Value {
	return (&interval{terms: slices.Concat(b.terms(left), b.terms(right)), fields: b.sumOfFields(left, right)}).value()
}

func (b *Builder) scaleInterval(v, factor Value) Value {
	scaled := &interval{}
	if factor = b.number(factor); factor.Type().IsWhole() {
		scaled.fields = eachField(func(field []ir.Expr) ir.Expr {
			if n, constant := wholeConstant(field[0]); constant && n == 0 {
				return field[0]
			}
			return b.combine(ir.OpMul, field[0], factor.Expr)
		}, v)
	}
	for _, t := range b.terms(v) {
		product := b.combine(ir.OpMul, factor.Expr, t.amount)
		if n, ok := wholeConstant(t.amount); ok && factor.Type().IsWhole() {
			product = times(factor.Expr, n)
		} else if n, ok := wholeConstant(factor.Expr); ok {
			product = times(t.amount, n)
		}
		if one := b.newInterval(of(product), t.unit); one.interval != nil {
			scaled.terms = append(scaled.terms, one.interval.terms...)
			if _, constant := wholeConstant(t.amount); constant && !factor.Type().IsWhole() && len(v.interval.terms) == 1 && t.unit != "microsecond" {
				scaled.fields = one.interval.fields
			}
		}
	}
	return scaled.value()
}

// sumIn adds up the terms whose units a table lists, in the table's measure. It is nil if there are none.
func (b *Builder) sumIn(measure map[string]int, terms []term) ir.Expr {
	var sum ir.Expr
	for _, t := range terms {
		switch size := measure[t.unit]; {
		case size == 0:
		case sum == nil:
			sum = times(t.amount, size)
		default:
			sum = b.combine(ir.OpAdd, sum, times(t.amount, size))
		}
	}
	return sum
}

// addInterval adds all the months at once and first, as the databases do.
func (b *Builder) addInterval(moment ir.Expr, span Value) ir.Expr {
	terms := b.terms(span)
	if len(terms) == 1 && !b.in(oracle) {
		return addUnits(moment, terms[0].amount, terms[0].unit)
	}
	if months := b.sumIn(monthsIn, terms); months != nil {
		shifted := addUnits(moment, months, "month")
		if b.in(oracle) {
			shifted = ir.If(ir.Compare(ir.OpNe, part("day", shifted), part("day", moment)), ir.Fail(ir.Text("date not valid for month specified"), timestamp), shifted)
		}
		moment = shifted
	}
	for _, t := range terms {
		if monthsIn[t.unit] == 0 {
			moment = addUnits(moment, t.amount, t.unit)
		}
	}
	return moment
}

// comparableIntervals compares microseconds, with 30 days to a month.
func (b *Builder) comparableIntervals(operands []Value) []ir.Expr {
	exprs := make([]ir.Expr, len(operands))
	for i, v := range operands {
		terms := b.terms(v)
		if months := b.sumIn(monthsIn, terms); months != nil {
			terms = append(slices.Clip(terms), term{times(months, 30), "day"})
		}
		if exprs[i] = b.sumIn(microsecondsIn, terms); exprs[i] == nil {
			exprs[i] = b.unavailable().Expr
		}
	}
	return exprs
}

// partOfSpan takes a field of the difference of two moments. All its fields have one sign.
func (b *Builder) partOfSpan(unit string, span *interval) ir.Expr {
	if b.in(mysql) {
		return b.partOfTime(unit, span)
	}
	if span.later == nil {
		if micros := b.sumIn(microsecondsIn, span.terms); unit == "epoch" && micros != nil && b.sumIn(monthsIn, span.terms) == nil {
			return inSeconds(micros)
		}
		return b.Refuse("the %s of an interval that is not a difference", unit).Expr
	}
	count := func(unit string) ir.Expr { return elapsed(span.later, span.earlier, unit) }
	switch {
	case (unit == "year" || unit == "month") && !span.inMonths:
		return times(count("day"), 0)
	case unit == "year", unit == "day" && !span.inMonths:
		return count(unit)
	case unit == "month":
		return modulo(count(unit), 12)
	case unit == "day":
		return intrinsic.SQLAgeDays.Call(span.later, span.earlier)
	case unit == "hour":
		return modulo(count(unit), 24)
	case unit == "minute":
		return modulo(count(unit), 60)
	case unit == "second":
		return inSeconds(modulo(count("microsecond"), 60e6))
	case unit == "epoch" && !span.inMonths:
		return inSeconds(count("microsecond"))
	}
	return b.Refuse("the %s of an interval", unit).Expr
}

func dividedBy(e ir.Expr, n int) ir.Expr { return value.Divide(e, whole(n)) }
