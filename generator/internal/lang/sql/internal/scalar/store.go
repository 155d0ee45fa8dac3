package scalar

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Stored gives what a column holds once a statement has assigned a value to it.
func (b *Builder) Stored(v Value, column ir.TableColumn) ir.Expr {
	b.Evidence().Stored(v.Expr, column)
	if v.precise != nil {
		v = of(v.precise)
	}
	if v.IsShownAsText() && column.Type.Base == ir.Varchar {
		v = of(b.ShownText(v))
	}
	v.rounded = roundedDouble{}
	v = b.Plain(v)
	_, constant := ir.AsLiteral(v.Expr)
	switch to := column.Type; {
	case v.failed(), v.isNull(), v.isUnknown(), !to.Known():
	case column.Form == ir.Instant && (v.isZoned() || v.isText() && constant):
		if v = b.instant(v); !v.failed() {
			v = of(b.WallClock(v.Expr))
		}
	case column.Declared == "datetime2" && v.isDeclared("datetime"):
		v = b.asDatetime2(v, column.Precision.N)
	case v.isZoned() && to.Base != ir.Varchar:
		v = b.local(v)
	case column.Members != nil && v.Type().IsWhole():
	case (v.isReal() || v.hasMembers()) && to.IsNumeric():
		v = b.convert(v, ir.TableColumn{Type: pick(to.Base == ir.Decimal, to.Nullable(), double)})
	case to.Base == ir.Varchar:
		v = of(b.text(v.Unfilled()))
	case v.isText() && to.IsTemporal() && constant:
		v = b.moment(v)
	case v.isText() && to.IsTemporal():
		v = of(intrinsic.SQLTimestamp.Call(v.Expr))
	case v.isText() && to.Base == ir.Boolean && !b.in(mysql):
		v = of(b.Condition(v))
	case to.IsNumeric() && isNumberText(v):
		v = of(b.numberText(v))
	case to.IsWhole() && (b.in(sqlserver) || b.in(postgres) && v.isText()):
		v = b.toWhole(v, to.Nullable())
	}
	if v.failed() {
		return v.Expr
	}
	stored, err := b.Assign(v.Expr, column, b.Connection)
	if err != nil {
		return b.Fail(err).Expr
	}
	return stored.Expr
}

// NewColumn describes the column that CREATE TABLE AS makes of a query's, and gives what it holds.
func (b *Builder) NewColumn(name string, v Value, holder *ir.Column) (ir.TableColumn, ir.Expr) {
	var column ir.TableColumn
	var held ir.Expr = holder
	switch {
	case v.interval != nil:
		b.Refuse("a table's column that holds an interval")
	case v.array != nil:
		column.Declared = arrayType
	case v.declared != nil:
		column = *v.declared
	case v.described() != nil:
		if column = *v.described(); v.sign == unsignedWide {
			held = ir.CastTo(holder, unsignedBigint)
		}
	case v.is(ir.Boolean) && b.in(mysql|sqlite):
		held = zeroOrOne(holder)
	case v.loose:
		b.Notes.Add(fixedPlaces, "")
		held = ir.CastTo(holder, types.Unsized)
	case v.Type().Base == ir.Timestamp:
		column.Precision = ir.SizeOf(pick(b.in(mysql), v.fraction, 6))
	}
	column.Name, column.Type, column.Serial = name, ir.TypeOf(held).Nullable(), column.Serial && b.in(sqlserver)
	if !b.in(mysql) {
		column.Default = nil
	}
	return column, held
}

// Amount converts what is added to a stored number again and again. It refuses an amount that each sum would round.
func (b *Builder) Amount(v, total Value) ir.Expr {
	if !b.known(v, total) {
		return b.unavailable().Expr
	}
	amount, sum := b.number(v), total.Type()
	if t := amount.Type(); !sum.IsNumeric() || sum.IsExact() && (!t.IsExact() || t.Scale > sum.Scale) {
		return b.Refuse("adding to a column for each row, where each sum is rounded or is no number,").Expr
	}
	return amount.Expr
}

// Spliced gives the value that a row has written into a statement. Text counts as a quoted constant.
func (b *Builder) Spliced(written ir.Expr) Value {
	t := ir.TypeOf(written)
	if t.Base == ir.Varchar {
		return Value{Expr: b.emptyAsNull(written), Untyped: true}
	}
	return Value{Expr: written, traits: traits{loose: t.Base == ir.Decimal}}
}
