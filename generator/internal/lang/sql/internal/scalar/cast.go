package scalar

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// sqlServerCastLength is the length of a cast to text that states none.
const sqlServerCastLength = 30

// castTarget differs from a column of the type in its defaults, and in the names that only a cast has.
func castTarget(name syntax.TypeName, dialect ir.Dialect) ir.TableColumn {
	target := types.Of(name, dialect)
	first, _, _ := strings.Cut(name.Name, " ")
	switch {
	case dialect == ir.MySQL && (first == "signed" || first == "unsigned" || target.Type.IsWhole()):
		return ir.TableColumn{Declared: first, Type: bigint}
	case dialect == ir.MySQL && target.Type.Base == ir.Varchar:
		if target.Declared = "varchar"; len(name.Sizes) == 0 {
			target.Length = ir.Size{}
		}
	case dialect == ir.SQLServer && target.Type.Base == ir.Varchar && name.Sizes == nil && strings.Contains(target.Declared, "char"):
		target.Length = ir.SizeOf(sqlServerCastLength)
	}
	return target
}

func isCastable(target ir.TableColumn) bool {
	switch target.Declared {
	case "interval":
		return true
	case "json", "jsonb", "xml", "binary_float":
		return false
	case "real":
		return target.Reading.Kind != ir.KindUnknown
	}
	return target.Type.Known() && target.Type.Base != ir.Binary
}

// Cast is an explicit conversion.
func (b *Builder) Cast(v Value, cast *syntax.Cast) Value {
	target := castTarget(cast.Type, b.Dialect)
	switch {
	case v.failed():
		return v
	case isJSONType(cast.Type, b.Dialect):
		return b.toJSON(v, cast.Type.Name)
	case v.fromJSON(target):
		return b.Cast(b.jsonScalar(v, target), cast)
	case target.Declared == "interval":
		return b.intervalFrom(v)
	case target.Form == ir.Money && v.isText():
		v = b.moneyDigits(v)
	case target.Declared == "unsigned" && !v.isNull():
		return b.toUnsigned(v)
	case target.Form == ir.Instant && !v.isNull():
		return b.toZoned(v, target)
	case cast.Try && v.isText() && target.Type.Base != ir.Varchar:
		return b.tryConvert(v, target, cast.Style)
	case cast.Style != nil && target.Type.Base == ir.Varchar && v.Type().IsTemporal():
		v = of(b.styledText(v, cast.Style))
	case cast.Style != nil && target.Type.IsTemporal() && v.isText():
		v = of(b.styledMoment(v, cast.Style, false))
	case cast.Style != nil && target.Type.Base == ir.Varchar && !v.isText() && !v.Type().IsWhole() && b.known(v):
		return b.Refuse("CONVERT of a %s with a style", v.Type().Base)
	}
	converted := b.convert(v, target)
	if converted.failed() {
		return converted
	}
	result := Value{Expr: converted.Expr, traits: traitsOf(target)}
	if !b.in(mysql) || b.Folds(v) {
		// MySQL gives the result the session's collation, which is not a binary one.
		result = result.collatedAs(v)
	}
	if result.loose {
		result.loose = converted.loose
		result.declared, result.spelled = nil, converted.spelled
	}
	return result
}

// convert is a cast, but for the traits of its result.
func (b *Builder) convert(v Value, target ir.TableColumn) Value {
	if target.Type.IsNumeric() {
		v = b.asNumberText(v)
	}
	switch to := target.Type.Nullable(); {
	case v.isNull():
		return of(ir.Null(to))
	case target.Form == ir.Real:
		return asReal(b.convert(v, ir.TableColumn{Type: double}).Expr)
	case v.isZoned() && to.Base != ir.Varchar:
		if v = b.local(v); to.Base == ir.Timestamp {
			v.Expr = b.WithoutInstant(v.Expr)
		}
		return b.convert(v, target)
	case v.isReal() && to.Base == ir.Decimal && b.in(postgres):
		return b.convert(of(jdbc.SixDigits(v.Expr)), target)
	case (v.isReal() || v.hasMembers()) && to.IsNumeric():
		return b.convert(b.number(v), target)
	case v.sign == unsignedWide && v.is(ir.Decimal) && to.IsWhole():
		return toSigned(v)
	case to.Base == ir.Varchar:
		return of(b.toText(v, target))
	case !b.known(v):
		return b.unavailable()
	case b.in(sqlserver) && to.IsNumeric() && v.is(ir.Timestamp) && to.Base != ir.Decimal:
		return of(ir.CastTo(pick[ir.Expr](to.IsWhole(), ir.Func("round", double, dayNumber(v.Expr)), dayNumber(v.Expr)), to))
	case b.in(sqlserver) && to.Base == ir.Timestamp && isNumeric(v) && !v.Type().IsWhole():
		return toDatetime(of(addUnits(ir.Day(sqlServerEpoch), daysInMilliseconds(v.Expr), "millisecond")), target)
	case to.IsWhole():
		return b.toWhole(v, to)
	case to.Base == ir.Decimal:
		return b.toDecimal(v, to)
	case to.Base == ir.Double && v.isText() && !b.in(mysql|sqlite):
		return of(ir.CastTo(b.numberText(v), to))
	case to.Base == ir.Double && v.isText():
		return of(leadingNumber(v.Expr, to))
	case to.Base == ir.Double:
		return of(ir.CastTo(b.number(v).exact(), to))
	case to.Base == ir.Boolean && isNumeric(v):
		return of(compared(v.Expr, ir.OpNe, 0))
	case to.Base == ir.Boolean:
		return of(b.Condition(v))
	case to.IsTemporal() && b.in(sqlite):
		return b.Refuse("a cast to a date, which gives a number in SQLite,")
	case to.Base == ir.Date:
		return of(asDate(b.moment(v).Expr))
	case to.Base == ir.Timestamp:
		return b.toTimestamp(b.moment(v), target)
	case to.Base == ir.Time && v.is(ir.Timestamp) && v.fraction <= 3:
		return of(ir.CastTo(b.toTimestamp(v, target).Expr, to))
	case v.Type().Base == to.Base, v.isText() && (to.Base == ir.UUID || to.Base == ir.Time && !b.in(mysql)):
		return of(ir.CastTo(v.Expr, to))
	}
	return b.refuseConversion(v, string(target.Type.Base))
}

func (b *Builder) toZoned(v Value, target ir.TableColumn) Value {
	if v = b.instant(v); v.failed() {
		return v
	}
	return zoned(b.toTimestamp(of(v.Expr), target).Expr)
}

func (b *Builder) toText(v Value, target ir.TableColumn) ir.Expr {
	text, width := b.text(v), whole(target.Length.N)
	constant, isConstant := textConstant(text)
	fits := isConstant && len([]rune(constant)) <= target.Length.N ||
		v.isText() && v.declared != nil && v.declared.Length.Set && v.declared.Length.N <= target.Length.N ||
		v.is(ir.Int) && target.Length.N >= len("-2147483648")
	if target.Length.Set && !fits && b.in(sqlserver) && isNumeric(v) {
		tooLong := ir.Fail(ir.Text("the number does not fit the text"), varchar)
		if v.isNarrow() && !strings.HasPrefix(target.Declared, "n") {
			tooLong = ir.Text("*")
		}
		text, fits = ir.If(ir.Compare(ir.OpGt, length(text), width), tooLong, text), true
	}
	switch {
	case types.IsFixedWidth(target.Declared) && target.Length.Set:
		return ir.Func("rpad", varchar, text, width, ir.Text(" "))
	case target.Length.Set && !fits:
		return substr(text, whole(1), width)
	}
	return text
}

// numberText is the text that a strict database reads as a number. SQL Server reads a blank one as 0.
func (b *Builder) numberText(v Value) ir.Expr {
	if constant, ok := textConstant(v.Expr); ok {
		if number, ok := types.Number(strings.TrimSpace(constant)); ok {
			return number
		}
	}
	text := withoutBlanks(v.Expr)
	if b.in(sqlserver) {
		return ir.If(ir.Eq(text, ir.Text("")), ir.Text("0"), text)
	}
	return text
}

func (b *Builder) toWhole(v Value, to ir.Type) Value {
	switch t := v.Type(); {
	case t.Base == ir.Varchar && b.in(mysql|sqlite):
		return of(leadingNumber(v.Expr, bigint))
	case t.Base == ir.Varchar:
		text := b.numberText(v)
		if ir.TypeOf(text).IsWhole() {
			return of(ir.CastTo(text, to))
		}
		return of(intrinsic.SQLInteger.CallAs(to, ir.CastTo(text, varchar)).With("type", to.String()))
	case t.Base == ir.Boolean:
		return of(ir.CastTo(zeroOrOne(v.Expr), to))
	case t.IsTemporal() && b.in(mysql):
		return b.number(v)
	case !t.IsNumeric():
		return b.refuseConversion(v, "a whole number")
	case t.IsExact() && t.Scale == 0 && v.precise == nil:
		return of(ir.CastTo(beforeWidening(v.Expr), to))
	case b.in(generic):
		return b.Fail(NeedsDialect.Gapf("a cast to a whole number rounds in some databases and cuts in others"))
	case b.in(sqlserver|sqlite|databricks) && !v.isDeclared("money", "smallmoney"):
		return of(ir.CastTo(cutToWhole(v.Expr), to))
	case t.Base == ir.Double:
		return of(ir.CastTo(b.roundDouble(v.exact(), 0), to))
	}
	return of(ir.CastTo(v.exact(), to))
}

// beforeWidening looks through the cast of a whole number to a decimal.
func beforeWidening(number ir.Expr) ir.Expr {
	if cast, ok := number.(*ir.Cast); ok && cast.Type.Base == ir.Decimal && ir.TypeOf(cast.Value).IsWhole() {
		return cast.Value
	}
	return number
}

func (b *Builder) toDecimal(v Value, to ir.Type) Value {
	unsized := to.SameStorage(types.Unsized)
	if v.isText() && isNumberText(v) {
		v = of(b.numberText(v))
	}
	switch t := v.Type(); {
	case b.in(sqlite):
		return b.Refuse("a cast to a decimal, which SQLite does not round,")
	case unsized && t.IsWhole():
		return of(ir.CastTo(v.Expr, ir.DecimalType(t.Digits())))
	case unsized && t.Base == ir.Decimal:
		return v
	case unsized && t.Base == ir.Double:
		b.Notes.Add(fixedPlaces, "")
		return Value{Expr: b.doubleAsDecimal(v.Expr, quotientType), traits: traits{loose: true}}
	case unsized && t.Base == ir.Varchar:
		return b.unsizedNumber(v)
	case t.Base == ir.Double:
		return of(b.doubleAsDecimal(v.exact(), to))
	case t.Base == ir.Varchar && b.in(mysql):
		return of(leadingNumber(v.Expr, to))
	case t.Base == ir.Varchar:
		return of(ir.CastTo(withoutBlanks(v.Expr), to))
	}
	return of(ir.CastTo(b.number(v).exact(), to))
}

func (b *Builder) doubleAsDecimal(number ir.Expr, to ir.Type) ir.Expr {
	decimal := intrinsic.DoubleAsStoredDecimal.CallAs(to, number).With("precision", to.Precision).With("scale", to.Scale)
	if b.in(postgres) {
		return decimal
	}
	return decimal.With("all_digits", true)
}

func (b *Builder) toTimestamp(v Value, target ir.TableColumn) Value {
	places := target.Precision.N
	if target.Declared == "datetime2" {
		v = b.asDatetime2(v, places)
	}
	literal, isConstant := ir.AsLiteral(v.Expr)
	switch {
	case v.failed():
		return v
	case b.in(sqlserver) && target.Declared != "datetime2" && target.Type.Base == ir.Timestamp:
		return toDatetime(v, target)
	case isConstant && !literal.Null && !strings.Contains(literal.Text, "."):
		moment, _ := types.Constant(literal.Text, timestamp)
		return of(moment)
	case v.is(ir.Date), places >= 6, v.declared != nil && v.fraction <= places:
		return of(ir.CastTo(v.Expr, timestamp))
	case places == 0 && (b.in(oracle) || jdbc.CutsFractions(b.Connection)):
		return of(truncatedTo("second", v.Expr))
	}
	rounded := intrinsic.SecondFraction.Call(v.Expr).With("digits", places)
	if jdbc.CutsFractions(b.Connection) {
		return of(rounded.With("cut", true))
	}
	return of(rounded)
}

// tryConvert gives null for text that does not convert.
func (b *Builder) tryConvert(v Value, target ir.TableColumn, style syntax.Expr) Value {
	to := target.Type.Nullable()
	switch {
	case to.IsWhole() && b.in(trino):
		return of(ir.If(matches(v.Expr, `^[-+]?[0-9]+\z`), &ir.Cast{Value: v.Expr, Type: to, Try: true}, nil))
	case to.IsWhole():
		return of(intrinsic.OrNull(intrinsic.SQLInteger.CallAs(to, ir.CastTo(b.numberText(v), varchar)).With("type", to.String())))
	case to.Base == ir.Decimal:
		text := withoutBlanks(v.Expr)
		return of(ir.If(matches(text, `^[-+]?[0-9]*\.?[0-9]*\z`), &ir.Cast{Value: text, Type: to, Try: true}, nil))
	case to.Base == ir.Double:
		text := b.numberText(v)
		return of(ir.If(matches(ir.CastTo(text, varchar), `^[-+]?[0-9.]+([eE][-+]?[0-9]+)?\z`), &ir.Cast{Value: text, Type: to, Try: true}, nil))
	case to.IsTemporal() && style != nil:
		return b.convert(of(b.styledMoment(v, style, true)), target)
	}
	return b.Refuse("TRY_CAST of text to %s", target.Declared)
}
