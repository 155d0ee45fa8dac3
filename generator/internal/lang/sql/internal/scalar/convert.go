package scalar

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

func (b *Builder) refuseConversion(v Value, to string) Value {
	if !b.known(v) {
		return b.unavailable()
	}
	return b.Refuse("converting this %s to %s", v.Type().Base, to)
}

// emptyAsNull is how Oracle holds any text.
func (b *Builder) emptyAsNull(text ir.Expr) ir.Expr {
	switch constant, ok := textConstant(text); {
	case !b.in(oracle), ok && constant != "", ir.IsNullLiteral(text):
		return text
	case ok:
		return ir.Null(varchar)
	}
	return ir.NullIf(text, ir.Text(""))
}

// textResult is the result of a function that may give an empty text.
func (b *Builder) textResult(text ir.Expr) Value { return of(b.emptyAsNull(text)) }

// textArgument converts the argument of a function that PostgreSQL has for text only.
func (b *Builder) textArgument(v Value) ir.Expr {
	b.Evidence().Is(pick(b.in(postgres), evidence.Firm, evidence.Likely), evidence.Text, v.Expr)
	if v.isUnknown() && b.in(postgres|lakehouse) && v.Type().Needs.IsSet() {
		b.Notes.Add(assumedText, "")
		return v.Expr
	}
	return b.text(v)
}

// text converts a value to text as the database does when it is given no format.
func (b *Builder) text(v Value) ir.Expr {
	b.Evidence().Is(evidence.Faint, evidence.Text, v.Expr)
	switch t := v.Type(); {
	case v.isNull():
		return ir.Null(varchar)
	case v.IsShownAsText():
		return b.ShownText(v)
	case v.spelled != nil:
		return v.spelled()
	case v.zeroFill != 0:
		return b.zeroFilledText(v)
	case v.rounded.places.N > 0:
		return b.refuseRoundedDouble("the text of").Expr
	case v.isPostgresMoney():
		return b.moneyText(v)
	case t.Base == ir.Date && b.in(mysql):
		return b.withZeroDate(v, ir.CastTo(v.Expr, varchar))
	case t.Base == ir.Varchar && v.padded && b.in(postgres):
		return unpadded(v.Expr)
	case t.Base == ir.Boolean && b.in(h2):
		return either(v.Expr, ir.Text("TRUE"), ir.Text("FALSE"))
	case t.Base == ir.Boolean && b.in(mysql|sqlserver|sqlite):
		return digits(zeroOrOne(v.Expr))
	case t.IsWhole():
		if literal, ok := ir.AsLiteral(v.Expr); ok {
			return ir.Text(literal.Text)
		}
		return digits(v.Expr)
	case t.Base == ir.Varchar, t.Base == ir.UUID, t.Base == ir.Boolean && b.in(postgres|lakehouse), t.Base == ir.Date && !b.in(oracle|generic):
		return ir.CastTo(v.Expr, varchar)
	case t.Base == ir.Decimal:
		return b.decimalText(v)
	case t.Base == ir.Double && b.in(postgres|mysql):
		return b.floatText(v)
	case t.Base == ir.Timestamp:
		return b.withZeroDate(v, b.timestampText(v))
	case t.Base == ir.Time && b.in(postgres|mysql):
		return substr(b.timestampText(v.with(onFirstDay(v.Expr))), whole(len("1970-01-01 ")+1))
	}
	return b.refuseConversion(v, "text").Expr
}

func (b *Builder) decimalText(v Value) ir.Expr {
	t := v.Type()
	switch {
	case v.isDeclared("money", "smallmoney"):
		return digits(ir.CastTo(v.Expr, ir.DecimalType(t.Precision, 2)))
	case t.Scale == 0:
		return digits(v.Expr)
	case b.in(oracle):
		// Zero alone keeps its digit.
		bare := trimmed("rtrim", trimmed("rtrim", decimalDigits(v.Expr), ir.Text("0")), ir.Text("."))
		return b.withLocalPoint(replaceMatches(bare, `^(-?)0\.`, "$1."))
	case v.loose || b.in(sqlite|generic):
		return b.Refuse("the text of a decimal whose scale depends on its value").Expr
	}
	return decimalDigits(v.Expr)
}

// decimalDigits leaves room for the zero before the point, which DuckDB otherwise drops.
func decimalDigits(number ir.Expr) ir.Expr {
	if literal, ok := ir.AsLiteral(number); ok {
		return ir.Text(literal.Text)
	}
	if t := ir.TypeOf(number); t.Precision == t.Scale {
		number = ir.CastTo(number, ir.DecimalType(t.Precision+1, t.Scale))
	}
	return digits(number)
}

func (b *Builder) timestampText(v Value) ir.Expr {
	text := intrinsic.SQLTimestampText.Call(v.Expr)
	switch {
	case v.isDeclared("timestamptz"), v.isZoned(), b.in(oracle | generic | trino):
		return b.Refuse("the text of a time without a format, which depends on the session's settings,").Expr
	case b.in(sqlserver):
		return b.styledText(v, nil)
	case b.in(mysql):
		return text.With("digits", v.fraction)
	}
	return text
}

func onFirstDay(clock ir.Expr) ir.Expr {
	return ir.CastTo(ir.Concat(ir.Text("1970-01-01 "), ir.CastTo(clock, varchar)), timestamp)
}

// number converts an operand of arithmetic. One of unknown type is a gap.
func (b *Builder) number(v Value) Value {
	if v.json != "" {
		return b.jsonNumber(v)
	}
	b.Evidence().Is(evidence.Hint, evidence.Number, v.Expr)
	v = b.asNumberText(v)
	constant, isConstant := textConstant(v.Expr)
	number, isNumber := types.Number(strings.TrimSpace(constant))
	switch t := v.Type(); {
	case v.isNull() && !t.IsNumeric():
		return of(ir.Null(integer))
	case t.IsNumeric():
		return widened(v)
	case v.numbered != nil:
		return of(v.numbered)
	case v.hasMembers():
		return b.memberNumber(v)
	case t.Base == ir.Boolean && b.in(mysql|sqlserver|sqlite|h2):
		return small(zeroOrOne(v.Expr))
	case t.Base == ir.Varchar && b.in(mysql):
		if isConstant && isNumber {
			return of(ir.CastTo(number, double))
		}
		return of(leadingNumber(v.Expr, double))
	case isConstant && isNumber:
		return of(number)
	case t.Base == ir.Varchar && b.in(oracle|h2) || t.Base == ir.Varchar && v.Untyped && !isConstant && !b.in(sqlite):
		return b.unsizedNumber(v)
	case t.Base == ir.Date && b.in(mysql):
		return of(b.zeroDateAs(whole(0), v, ir.CastTo(formatted(v.Expr, "yyyyMMdd"), bigint)))
	case t.Base == ir.Timestamp && b.in(mysql) && v.fraction == 0:
		return of(b.zeroDateAs(whole(0), v, ir.CastTo(formatted(v.Expr, "yyyyMMddHHmmss"), bigint)))
	}
	return b.refuseConversion(v, "a number")
}

func (b *Builder) unsizedNumber(text Value) Value {
	b.Notes.Add(fixedPlaces, "")
	return Value{Expr: ir.CastTo(withoutBlanks(text.Expr), types.Unsized), traits: traits{loose: true}}
}

func withoutBlanks(text ir.Expr) ir.Expr { return ir.Func("trim", varchar, text) }

func leadingNumber(text ir.Expr, to ir.Type) ir.Expr {
	call := intrinsic.SQLLeadingNumber.CallAs(to, text)
	if to.Base == ir.Double {
		return call
	}
	return call.With("type", to.String())
}

// count converts an argument that counts characters, places or units of time.
func (b *Builder) count(v Value) ir.Expr {
	b.Evidence().Is(evidence.Likely, evidence.Whole, v.Expr)
	if constant, ok := textConstant(v.Expr); ok {
		if number, ok := types.Number(constant); ok {
			v = of(number)
		}
	}
	if v.isText() && b.in(mysql|sqlserver) {
		return b.toWhole(v, bigint).Expr
	}
	switch v = b.number(v); {
	case v.Type().IsWhole(), v.failed():
		return v.Expr
	case b.in(oracle | sqlite):
		return cutToWhole(v.Expr)
	}
	return b.toWhole(v, bigint).Expr
}

func cutToWhole(number ir.Expr) ir.Expr {
	if t := ir.TypeOf(number); t.IsExact() && t.Scale == 0 {
		return ir.CastTo(number, bigint)
	}
	return intrinsic.CutToInteger.Call(number)
}

// moment converts the argument of a date function to a date or a timestamp.
func (b *Builder) moment(v Value) Value {
	b.Evidence().Is(evidence.Likely, evidence.Moment, v.Expr)
	literal, isConstant := ir.AsLiteral(v.Expr)
	switch t := v.Type(); {
	case v.isNull():
		return of(ir.Null(timestamp))
	case v.sign != signed && t.Base == ir.Decimal:
		return b.moment(of(ir.CastTo(v.Expr, bigint)))
	case t.IsTemporal():
		return b.local(v)
	case b.in(mysql) && t.Base == ir.Varchar && isZeroDateConstant(v):
		b.Notes.Add(zeroDate, "")
		return of(jdbc.ZeroDate())
	case t.IsWhole() && b.in(sqlserver):
		return of(addUnits(ir.Day(sqlServerEpoch), v.Expr, "day"))
	case isConstant && (t.Base == ir.Varchar || t.IsWhole() && b.in(mysql)):
		return b.constantMoment(literal.Text)
	case t.IsWhole() && b.in(mysql), t.Base == ir.Varchar && b.in(mysql|sqlite):
		return of(intrinsic.OrNull(intrinsic.SQLTimestamp.Call(b.text(v))))
	case t.Base == ir.Varchar:
		return of(intrinsic.SQLTimestamp.Call(v.Expr))
	}
	return b.refuseConversion(v, "a date")
}

func (b *Builder) constantMoment(text string) Value {
	moment, ok := types.Moment(text)
	_, fraction, _ := strings.Cut(text, ".")
	switch {
	case ok && len(strings.TrimSpace(text)) <= len("2000-01-01"):
		return of(ir.Day(moment))
	case ok:
		return Value{Expr: ir.Moment(moment), traits: traits{fraction: min(len(fraction), 6)}}
	case b.in(postgres) && text == "now":
		return of(b.Now())
	case b.in(sqlserver) && text == "":
		return of(ir.Day(sqlServerEpoch))
	case strings.Contains(text, "${"):
		return b.Fail(diag.UnknownVariable.Gapf("a date holds a variable that has no value").Needing(variableIn(text)))
	}
	return b.Refuse("a date constant that is impossible, or does not start with its year,")
}

func variableIn(text string) string {
	_, rest, _ := strings.Cut(text, "${")
	name, _, _ := strings.Cut(rest, "}")
	return name
}

// Condition converts a value that stands where a condition does.
func (b *Builder) Condition(v Value) ir.Expr {
	b.Evidence().Is(pick(b.in(mysql|sqlite|h2), evidence.Hint, evidence.Firm), evidence.Boolean, v.Expr)
	constant, isConstant := textConstant(v.Expr)
	switch {
	case v.isNull():
		return ir.Null(boolean)
	case v.is(ir.Boolean), v.isUnknown() && v.Type().Needs.IsSet() && !b.in(mysql|sqlite|h2):
		return v.Expr
	case b.in(mysql | sqlite), b.in(h2) && v.Type().IsNumeric():
		return compared(b.number(v).exact(), ir.OpNe, 0)
	case isConstant:
		if truth, ok := types.Constant(constant, boolean); ok {
			return truth
		}
	case v.isText():
		return textTruth(v.Expr)
	}
	return b.refuseConversion(v, "true or false").Expr
}

// textTruth reads the words that PostgreSQL takes for a boolean, and their beginnings.
func textTruth(text ir.Expr) ir.Expr {
	word := ir.Func("lower", varchar, value.Trim(text, ir.TrimBoth))
	among := func(words string) ir.Expr {
		args := []ir.Expr{word}
		for spelling := range strings.FieldsSeq(words) {
			args = append(args, ir.Text(spelling))
		}
		return ir.Compare(ir.OpIn, args...)
	}
	return ir.Choose([]ir.When{
		{If: among("t tr tru true y ye yes on 1"), Then: ir.Bool(true)},
		{If: among("f fa fal fals false n no of off 0"), Then: ir.Bool(false)},
		{If: ir.IsNotNull(text), Then: ir.Fail(ir.Concat(ir.Text("not a boolean: "), text), boolean)},
	}, nil)
}

// exact is the number that further arithmetic starts from.
func (v Value) exact() ir.Expr {
	if v.precise != nil {
		return v.precise
	}
	return v.Expr
}
