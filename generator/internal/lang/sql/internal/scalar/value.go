// Package scalar spells out a source database's operators, conversions and functions in the IR.
package scalar

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Value is an expression as the source database sees it.
type Value struct {
	Expr ir.Expr
	// Untyped is set for NULL and for a quoted constant, which take a type from where they stand.
	Untyped bool
	traits

	// template is the text of a quoted constant or a keyword.
	template ir.Template
	// precise is the quotient that MySQL goes on computing with, where Expr is the one that it shows.
	precise ir.Expr
	// uncut is a GROUP_CONCAT without the check of its length.
	uncut ir.Expr
	// spelled gives the text of a choice among decimals, each of which PostgreSQL spells with its own scale.
	spelled  func() ir.Expr
	interval *interval
	row      []Value
	// array is the text of one.
	array ir.Expr
	// numbered is the number that a text spells, where that is known.
	numbered ir.Expr
	// written is the JSON, as its document has it, from which the database spells Expr.
	written ir.Expr
}

// traits are what the database's type says and the warehouse's does not.
type traits struct {
	// declared is set for a table's column, and for a cast.
	declared *ir.TableColumn
	// padded is set for fixed-width text.
	padded   bool
	collated collated
	// narrow is set for a bigint that the database holds in 32 bits.
	narrow bool
	// loose is set for a decimal whose scale is not the database's.
	loose bool
	// fraction is how many digits of a second MySQL shows.
	fraction int
	// width is the length that SQL Server gives the type of a computed text, or 0.
	width int
	// adapts is set for a time parameter, which PostgreSQL reads as the type of what it is compared with.
	adapts bool
	// zeroFill is the width to which MySQL pads the text of a column, and unsurelyFilled for what is chosen or folded from one.
	zeroFill int
	// form, places and sign go on from a column into what is computed from it.
	form   ir.Form
	places ir.Size
	sign   signedness
	// digits is how many MariaDB allows the result of arithmetic on whole numbers, or 0.
	digits int
	// rounded is set on MySQL for a rounded double, and for what is computed from one.
	rounded roundedDouble
	// json is set for JSON that the statement has computed.
	json jsonType
}

// Type is how the warehouse holds the value.
func (v Value) Type() ir.Type { return ir.TypeOf(v.Expr) }

// Held returns the value as a column or a subquery holds it. A null stays a constant, with no type, and an
// interval or an array stays what it is.
func (v Value) Held(holder ir.Expr) Value {
	if v.isNull() && v.Untyped || v.IsShownAsText() {
		return v
	}
	return Value{Expr: holder, traits: v.traits}
}

// AllDigits gives the number that MySQL goes on computing with, or nil if it shows all of that.
func (v Value) AllDigits() ir.Expr { return v.precise }

// WithAllDigits is the inverse of AllDigits.
func (v Value) WithAllDigits(number ir.Expr) Value {
	v.precise = number
	return v
}

// with returns a computed value of the same type.
func (v Value) with(expr ir.Expr) Value {
	v.declared, v.zeroFill = nil, 0
	return Value{Expr: expr, traits: v.traits}
}

func (v Value) isNull() bool         { return ir.IsNullLiteral(v.Expr) }
func (v Value) is(base ir.Base) bool { return v.Type().Base == base && !v.isNull() }
func (v Value) isText() bool         { return v.is(ir.Varchar) }
func (v Value) isUnknown() bool      { return !v.Type().Known() && !v.isNull() }

func (v Value) isDeclared(names ...string) bool {
	return v.declared != nil && slices.Contains(names, v.declared.Declared)
}

func (v Value) failed() bool {
	_, unavailable := v.Expr.(*ir.Unavailable)
	return unavailable && !v.IsShownAsText() && v.row == nil
}

func of(expr ir.Expr) Value { return Value{Expr: expr} }

func exprsOf(values []Value) []ir.Expr {
	exprs := make([]ir.Expr, len(values))
	for i, v := range values {
		exprs[i] = v.Expr
	}
	return exprs
}

// Builder builds the expressions of one statement. After a gap it carries on, with values that are unavailable.
type Builder struct {
	value.Env
	*ir.Connection
	gap *diag.Gap
	// doubts gives what a number is if the server has put it in a temporary table, where only its plan says whether it has.
	doubts map[ir.Expr]ir.Expr
}

// Err returns the first gap. If that is for want of types, it names all that were wanted.
func (b *Builder) Err() error {
	if b.gap == nil {
		return nil
	}
	return b.gap
}

// Fail records a gap, and returns a value to carry on with.
func (b *Builder) Fail(err error) Value {
	switch gap := diag.AsGap(err); {
	case b.gap == nil:
		b.gap = gap
	case b.gap.Code == diag.UnknownType && gap.Code == diag.UnknownType:
		for _, need := range gap.Needs {
			if !slices.Contains(b.gap.Needs, need) {
				b.gap.Needs = append(b.gap.Needs, need)
			}
		}
		for _, column := range gap.Columns {
			if !slices.Contains(b.gap.Columns, column) {
				b.gap.Columns = append(b.gap.Columns, column)
			}
		}
	}
	return of(&ir.Unavailable{Gap: b.gap})
}

// Refuse records that something is not translated.
func (b *Builder) Refuse(format string, args ...any) Value {
	return b.Fail(Untranslated.Gapf(format+" is not translated", args...))
}

// known reports whether the types of the values are, and records a gap if not.
func (b *Builder) known(values ...Value) bool {
	for _, v := range values {
		b.Evidence().Matters(v.Expr)
	}
	if !slices.ContainsFunc(values, Value.isUnknown) {
		return true
	}
	if err := ir.RequireTypes(exprsOf(values)...); err != nil {
		b.Fail(err)
	}
	b.Refuse("this use of an interval, an array, a row or values of mixed types")
	return false
}

// unavailable stands for a value after its gap has been recorded.
func (b *Builder) unavailable() Value { return b.Refuse("this expression") }

// Plain refuses what cannot be a column's value.
func (b *Builder) Plain(v Value) Value {
	switch {
	case v.IsShownAsText(), v.row != nil:
		return b.Refuse("this use of an interval, an array or a row")
	case v.rounded.isCut:
		return b.refuseRoundedDouble("an unrounded quotient, product or mean of")
	case v.isNull() && !v.Type().Known():
		v.Expr = ir.Null(varchar)
	}
	return v
}

// Read gives the value of a table's column.
func (b *Builder) Read(column *ir.Column, declared ir.TableColumn) Value {
	if declared.Declared == arrayType {
		return arrayShownAs(column)
	}
	v := Value{Expr: column, traits: traitsOf(declared)}
	v.collated.rules = new(collation.Of(declared, b.Connection))
	if v.padded && b.in(mysql) {
		v.Expr, v.padded = unpadded(column), false
	}
	return v
}

func traitsOf(declared ir.TableColumn) traits {
	if !declared.Type.Known() {
		return traits{}
	}
	return traits{
		declared: &declared, padded: types.IsFixedWidth(declared.Declared),
		loose: declared.Type.SameStorage(types.Unsized), fraction: declared.Precision.N,
		zeroFill: declared.ZeroFill, form: declared.Form, places: declared.Places, sign: signednessOf(declared),
	}
}

// Literal gives the value of a constant.
func (b *Builder) Literal(literal *syntax.Literal) Value {
	switch literal.Kind {
	case syntax.Null:
		return Value{Expr: ir.Null(ir.Type{}), Untyped: true}
	case syntax.Boolean:
		return of(ir.Bool(literal.Text == "true"))
	case syntax.Number:
		if number, ok := types.Number(literal.Text); ok {
			return of(number)
		}
		return b.Refuse("a number of more than %d digits", ir.MaxPrecision)
	case syntax.Keyword:
		return Value{Expr: ir.Text(literal.Text), template: ir.PlainText(literal.Text)}
	}
	for _, part := range literal.Parts {
		if _, hidden := part.Value.(*ir.Unavailable); hidden {
			return b.Fail(part.RequireText())
		}
		if part.Unset {
			b.Notes.Add(unsetVariable, part.Variable)
		}
	}
	return Value{Expr: b.emptyAsNull(betweenQuotes(literal).Expr()), Untyped: true, template: literal.Parts}
}

// Variable gives the value of a variable that stands where a number does.
func (b *Builder) Variable(variable ir.Segment) Value {
	if _, hidden := variable.Value.(*ir.Unavailable); hidden {
		return b.Fail(variable.RequireText())
	}
	conversion, converted := variable.Value.(*ir.Conversion)
	number, written := types.Number(variable.Text)
	switch {
	case written && number.Type.Base == ir.Int:
		return Value{Expr: ir.CastTo(variable.Value, bigint), traits: traits{narrow: true}}
	case written && number.Type.Base != ir.Decimal:
		return of(ir.CastTo(variable.Value, number.Type))
	case converted && conversion.From == ir.KindInteger:
		return of(ir.CastTo(variable.Value, bigint))
	case !written:
		b.Notes.Add(numericVariable, variable.Variable)
	}
	v := Value{Expr: ir.CastTo(variable.Value, types.Unsized), traits: traits{loose: true}}
	v.spelled = func() ir.Expr { return variable.Value }
	return v
}

// Parameter gives the value of a question mark.
func (b *Builder) Parameter(bound ir.Expr) Value {
	if jdbc.SendsDatetime2(bound, b.Connection) {
		return of(bound).declaredAs(sqlServerType("datetime2"))
	}
	t := ir.TypeOf(bound)
	return Value{Expr: bound, traits: traits{adapts: t.IsTemporal() && b.in(postgres), loose: t.Base == ir.Decimal}}
}

// FixedText gives text that must be known when generating.
func (b *Builder) FixedText(template ir.Template) string {
	text, err := template.Resolved()
	if err != nil {
		b.Fail(err)
	}
	return text
}

// fixed gives the text of an argument that must be a constant.
func (b *Builder) fixed(v Value, what string) string {
	if v.template != nil {
		return b.FixedText(v.template)
	}
	literal, ok := ir.AsLiteral(v.Expr)
	if !ok {
		b.Refuse("%s that is not a constant", what)
		return ""
	}
	return literal.Text
}

// Field gives a result's column the type that Kettle reads it with.
func (b *Builder) Field(v Value, column *ir.Column) ir.Value {
	var expr ir.Expr = column
	declared := v.declared
	if v.sign == unsignedComputed && b.Server == "" {
		b.Notes.Add(assumedMariaDB, "")
	}
	switch {
	case v.loose:
		declared = nil
	case declared != nil:
	case v.described() != nil:
		if declared = v.described(); v.sign == unsignedWide && column.Type.IsWhole() {
			expr = ir.CastTo(column, unsignedBigint)
		}
	case column.Type.Base == ir.Boolean && b.in(mysql|sqlite):
		expr = zeroOrOne(column)
	case column.Type.IsWhole() && b.in(oracle):
		expr = ir.CastTo(column, ir.DecimalType(column.Type.Digits()))
	}
	return b.FromDatabase(expr, declared, b.Connection)
}
