package scalar

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// SQL Server gives every result a type of its own. That type decides how money divides, how a time is rounded, and
// where ISNULL cuts a text.

func sqlServerType(name string, sizes ...int) ir.TableColumn {
	return types.Of(syntax.TypeName{Name: name, Sizes: sizes}, ir.SQLServer)
}

func (v Value) declaredAs(column ir.TableColumn) Value {
	v.declared, v.fraction = &column, column.Precision.N
	return v
}

func (v Value) isMoney() bool { return v.isDeclared("money", "smallmoney") }

// sqlServerTyped gives the result of a function or an operator its type.
func (b *Builder) sqlServerTyped(name string, args []Value, result Value) Value {
	switch {
	case !b.in(sqlserver):
	case result.isText():
		result.width = resultWidth(name, args)
	case result.is(ir.Decimal):
		return withMoneyType(name, args, result)
	case result.is(ir.Timestamp):
		return b.withTimeType(name, args, result)
	}
	return result
}

func withMoneyType(name string, args []Value, result Value) Value {
	switch name {
	case "round":
		args = args[:1]
	case "+", "-", "*", "/", "%", "negate", "abs", "floor", "ceiling":
	default:
		return result
	}
	if money, ok := moneyType(args); ok {
		return result.declaredAs(money)
	}
	return result
}

// moneyType reports whether money outranks the other types among some values, as it does all but decimals and floats.
func moneyType(values []Value) (ir.TableColumn, bool) {
	outranks := func(v Value) bool { return !v.isMoney() && (v.is(ir.Decimal) || v.is(ir.Double)) }
	if !slices.ContainsFunc(values, Value.isMoney) || slices.ContainsFunc(values, outranks) {
		return ir.TableColumn{}, false
	}
	isLarge := slices.ContainsFunc(values, func(v Value) bool { return v.isDeclared("money") })
	return sqlServerType(pick(isLarge, "money", "smallmoney")), true
}

func (b *Builder) withTimeType(name string, args []Value, result Value) Value {
	switch name {
	case "getdate", "getutcdate", "current_timestamp":
		return result.declaredAs(sqlServerType("datetime"))
	case "+", "-", "dateadd", "datetrunc":
		if column, ok := timeType(args); ok {
			if result = result.declaredAs(column); !b.keepsTicks(name, args, column) {
				result.Expr = jdbc.InSQLServerTime(result.Expr, column)
			}
		}
	}
	return result
}

// keepsTicks reports whether an operation moves a time by whole steps of its type.
func (b *Builder) keepsTicks(name string, args []Value, column ir.TableColumn) bool {
	if name == "dateadd" {
		unit := b.unit(args[0], spanUnits)
		return unit != "millisecond" && unit != "microsecond" && (unit != "second" || column.Declared != "smalldatetime")
	}
	return !slices.ContainsFunc(args, func(v Value) bool { return isNumeric(v) && !v.Type().IsWhole() })
}

// toDatetime converts a moment to a datetime or a smalldatetime.
func toDatetime(v Value, target ir.TableColumn) Value {
	if v.isDeclared(target.Declared, "smalldatetime") {
		return of(v.Expr)
	}
	return of(ir.CastTo(jdbc.InSQLServerTime(v.Expr, target), timestamp))
}

// timeType gives the highest type among some times. Text and numbers are read as datetime.
func timeType(values []Value) (ir.TableColumn, bool) {
	name, digits := "", 0
	for _, v := range values {
		switch {
		case !v.is(ir.Timestamp):
		case v.isDeclared("datetime2"):
			name, digits = "datetime2", max(digits, v.fraction)
		case v.isDeclared("datetime"):
			name, digits = pick(name == "datetime2", name, "datetime"), max(digits, v.fraction)
		case v.isDeclared("smalldatetime"):
			name = pick(name == "", "smalldatetime", name)
		default:
			return ir.TableColumn{}, false
		}
	}
	if name == "datetime2" {
		return sqlServerType(name, digits), true
	}
	return sqlServerType(pick(name == "", "datetime", name)), true
}

// sqlServerCommon gives a choice or a UNION the highest type of its branches.
func sqlServerCommon(common traits, branches []Value) traits {
	whole := Value{traits: common}
	if money, ok := moneyType(branches); ok {
		whole = whole.declaredAs(money)
	} else if slices.ContainsFunc(branches, func(v Value) bool { return v.is(ir.Decimal) }) && whole.isMoney() {
		whole.declared = nil
	}
	if column, ok := timeType(branches); ok && slices.ContainsFunc(branches, func(v Value) bool { return v.is(ir.Timestamp) }) {
		whole = whole.declaredAs(column)
	}
	for _, v := range branches {
		if !v.isNull() && v.textWidth() == 0 {
			whole.width = 0
			break
		}
		whole.width = max(whole.width, v.textWidth())
	}
	return whole.traits
}

// textWidth is the length of a text's type, or 0 where that has no bound.
func (v Value) textWidth() int {
	constant, isConstant := textConstant(v.Expr)
	switch {
	case v.width > 0:
		return v.width
	case v.declared != nil:
		return v.declared.Length.N
	case isConstant && v.Untyped:
		return max(len([]rune(constant)), 1)
	}
	return 0
}

func resultWidth(name string, args []Value) int {
	switch name {
	case "upper", "lower", "trim", "ltrim", "rtrim", "reverse", "nullif", "isnull", "collate":
		return args[0].textWidth()
	case "left", "right", "substring":
		width := args[0].textWidth()
		if n, ok := wholeConstant(args[len(args)-1].Expr); ok && n > 0 && (width == 0 || n < width) && args[0].isBounded() {
			return n
		}
		return width
	case "+", "concat":
		total := 0
		for _, arg := range args {
			if arg.textWidth() == 0 {
				return 0
			}
			total += arg.textWidth()
		}
		return total
	case "coalesce":
		return sqlServerCommon(traits{}, args).width
	case "iif", "choose":
		return sqlServerCommon(traits{}, args[1:]).width
	case "char", "nchar":
		return 1
	}
	return 0
}

// isBounded is false for varchar(max), a piece of which is varchar(max) too.
func (v Value) isBounded() bool { return v.declared == nil || v.declared.Length.Set }

// sqlServerColumn describes the type of a value as that of a column.
func (v Value) sqlServerColumn() ir.TableColumn {
	switch t := v.Type().Nullable(); {
	case v.declared != nil && t.Base != ir.Varchar, v.padded && v.declared != nil:
		return *v.declared
	case t.Base == ir.Varchar && v.textWidth() > 0:
		return sqlServerType(pick(v.isDeclared("nvarchar"), "nvarchar", "varchar"), v.textWidth())
	case t.Base == ir.Timestamp:
		return sqlServerType("datetime2")
	default:
		return ir.TableColumn{Type: t}
	}
}

// isNullOr is ISNULL, whose result has the type of its first argument.
func (b *Builder) isNullOr(args []Value) Value {
	v, fallback := args[0], args[1]
	switch {
	case v.isNull() && v.Untyped, fallback.isNull() && !v.isUnknown():
		return b.coalesce(args)
	case v.isUnknown():
		if n, isWhole := wholeConstant(fallback.Expr); !fallback.isNull() && (!isWhole || n != 0) {
			b.known(v)
		}
		return b.coalesce(args)
	}
	if constant, isConstant := textConstant(fallback.Expr); v.isText() && v.textWidth() == 0 && (!isConstant || len(constant) > 1) {
		b.Evidence().CutsTo(v.Expr)
	}
	fallback = b.convert(fallback, v.sqlServerColumn())
	fallback.traits = v.traits
	return b.coalesce([]Value{v, fallback})
}

// inSQLServerType converts text to the type of what it meets, where that type rounds it.
func (b *Builder) inSQLServerType(v, like Value) (Value, bool) {
	if !b.in(sqlserver) || !v.isText() || !like.isMoney() && !like.isDeclared("datetime", "smalldatetime") {
		return v, false
	}
	return b.convert(v, *like.declared).declaredAs(*like.declared), true
}

// asDatetime2 converts a datetime for a datetime2 with some digits. It leaves any other value alone.
func (b *Builder) asDatetime2(v Value, digits int) Value {
	if v.isDeclared("datetime") && digits > v.fraction {
		if converted := jdbc.AsDatetime2(v.Expr, *v.declared, b.Connection); converted != v.Expr {
			return of(converted).declaredAs(sqlServerType("datetime2"))
		}
	}
	return v
}

// besideDatetime2 converts the datetimes among some values, if one of those is a datetime2. A comparison keeps all digits, and a
// choice those of its type.
func (b *Builder) besideDatetime2(values []Value, isChoice bool) []Value {
	digits := -1
	for _, v := range values {
		if v.isDeclared("datetime2") {
			digits = max(digits, pick(isChoice, v.fraction, datetime2Digits))
		}
	}
	if digits < 0 {
		return values
	}
	values = slices.Clone(values)
	for i, v := range values {
		if values[i] = b.asDatetime2(v, digits); values[i].Expr != v.Expr && isChoice {
			column := sqlServerType("datetime2", digits)
			values[i] = b.toTimestamp(values[i], column).declaredAs(column)
		}
	}
	return values
}

// inUnit gives a datetime its thirds of a millisecond, where microseconds are counted.
func (b *Builder) inUnit(unit string, v Value) Value {
	return b.asDatetime2(v, pick(unit == "microsecond", datetime2Digits, 0))
}

const datetime2Digits = 7
