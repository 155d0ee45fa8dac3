package scalar

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// IsBuiltIn reports whether a call is on the whitelist, which comes before a stored function of the same name.
func IsBuiltIn(call *syntax.Call, dialect ir.Dialect) bool {
	return accepts(call, dialectBits[dialect])
}

// IsPlain reports whether a call has nothing but its arguments.
func IsPlain(call *syntax.Call) bool { return isPlain(call) && !call.Operator }

// InVariable gives what a routine's variable, parameter or result of some type holds once it is given a value.
func (b *Builder) InVariable(v Value, name string, declared syntax.TypeName) Value {
	if declared.Sizes == nil && !b.in(mysql|sqlserver) && types.IsFixedWidth(types.Of(declared, b.Dialect).Declared) {
		declared.Name = "varchar"
	}
	column := types.Of(declared, b.Dialect)
	column.Name, column.Collation = name, ir.Collation(declared.Collation)
	switch {
	case column.Declared == "interval":
		return b.Cast(v, &syntax.Cast{Type: declared})
	case !isCastable(column):
		return b.Refuse("a variable of the type %s", declared.Name)
	case b.in(mysql) || declared.Sizes != nil && !b.in(sqlserver):
		return b.InColumn(v, column)
	}
	b.Evidence().Stored(v.Expr, column)
	return b.Cast(v, &syntax.Cast{Type: declared})
}

// InColumn is InVariable for a variable that has the type of a table's column. A value that does not fit is an error.
func (b *Builder) InColumn(v Value, column ir.TableColumn) Value {
	if column.Type = column.Type.Nullable(); !column.Type.Known() {
		return v
	}
	held := Value{Expr: v.Expr, traits: traitsOf(column)}
	if b.Evidence().Stored(v.Expr, column); !v.staysIn(column) {
		if held.Expr = b.Stored(v, column); held.failed() {
			return held
		}
		held.Expr = ir.CastTo(held.Expr, column.Type)
	}
	if held.collated.rules = new(collation.Of(column, b.Connection)); held.padded && b.in(mysql) {
		held.Expr, held.padded = unpadded(held.Expr), false
	}
	return held
}

// staysIn reports whether a column holds a value just as it is.
func (v Value) staysIn(column ir.TableColumn) bool {
	constant, isConstant := textConstant(v.Expr)
	switch {
	case v.isNull(), !v.Type().SameStorage(column.Type), v.Type().Needs.IsSet(), v.precise != nil, v.form != "", column.Form != "", column.Members != nil:
		return false
	case !v.isText():
		return column.Range == ir.Range{} && !v.is(ir.Timestamp) && !v.is(ir.Time)
	case v.padded, column.IsFixedWidth():
		return false
	}
	return !column.Length.Set || isConstant && len([]rune(constant)) <= column.Length.N ||
		v.declared != nil && v.declared.Length.Set && v.declared.Length.N <= column.Length.N
}

// Failure is a value that stops the build, for a branch of a choice.
func Failure(message string, like Value) Value {
	if !like.Type().Known() {
		like = of(ir.Null(varchar))
	}
	return Value{Expr: ir.Fail(ir.Text(message), like.Type()), traits: like.traits}
}

// IsLargerThan reports whether a value takes more than so many operations.
func (v Value) IsLargerThan(size int) bool { return expandedSize(v.Expr, size) > size }

// Bounded refuses a value that has grown too large.
func (b *Builder) Bounded(v Value) Value {
	if v.IsLargerThan(maxSize) {
		return b.Refuse("an expression that grows past %d operations", maxSize)
	}
	return v
}

// Fits reports whether a value is of the family of a parameter's type, by which an overloaded function is chosen.
func (b *Builder) Fits(v Value, declared syntax.TypeName, exactly bool) bool {
	t := types.Of(declared, b.Dialect).Type
	if v.isNull() || v.Untyped {
		return !exactly || t.Base == ir.Varchar
	}
	_, sameFamily := ir.Common(v.Type(), t)
	return pick(exactly, v.Type().Base == t.Base, sameFamily)
}
