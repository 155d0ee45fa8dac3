package scalar

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// leader returns the value whose type the others are converted to where the database ranks types, or false if all are
// constants without a type.
func leader(values []Value) (Value, bool) {
	rank := func(v Value) int {
		switch t := v.Type(); {
		case v.Untyped:
			return 0
		case v.isNull():
			return 1
		case t.Base == ir.Varchar:
			return 2
		case t.Base == ir.Boolean:
			return 3
		case t.IsNumeric():
			return 4
		case t.Base == ir.Timestamp:
			return 6
		}
		return 5
	}
	best := slices.MaxFunc(values, func(a, b Value) int { return rank(a) - rank(b) })
	return best, !best.Untyped
}

// toFamily converts a value implicitly, so that it can be compared or mixed with one of another type.
func (b *Builder) toFamily(v, like Value) Value {
	to := like.Type()
	_, sameFamily := ir.Common(v.Type(), to)
	if converted, ok := b.inSQLServerType(v, like); ok {
		return converted
	}
	switch {
	case v.isNull():
		return of(ir.Null(to))
	case v.adapts && to.Base == ir.Date && !like.adapts:
		return of(ir.CastTo(v.Expr, date))
	case sameFamily:
		return v
	case b.in(postgres) && !v.Untyped:
		return b.Fail(diag.KettleFails.Gapf("PostgreSQL does not mix values of the types %s and %s", v.Type().Base, to.Base))
	case to.IsTemporal():
		if v = b.moment(v); to.Base == ir.Date && b.in(postgres|sqlserver) {
			return of(asDate(v.Expr))
		}
		return v
	case to.IsNumeric() && v.isText() && b.in(sqlserver|postgres) && !isNumberText(v):
		return b.convert(v, ir.TableColumn{Type: pick(v.Untyped && !to.IsWhole(), types.Unsized, to.Nullable())})
	case to.IsNumeric():
		return b.number(v)
	case to.Base == ir.Boolean:
		return of(b.Condition(v))
	case v.isText() && (to.Base == ir.UUID || to.Base == ir.Time):
		return of(ir.CastTo(v.Expr, to))
	}
	return b.refuseConversion(v, string(to.Base))
}

func isNumberText(v Value) bool {
	constant, _ := textConstant(v.Expr)
	_, ok := types.Number(strings.TrimSpace(constant))
	return ok
}

func asDate(moment ir.Expr) ir.Expr {
	if literal, ok := ir.AsLiteral(moment); ok && !literal.Null && literal.Type.IsTemporal() {
		day, _ := types.Constant(literal.Text, date)
		return day
	}
	return ir.CastTo(moment, date)
}

// isSurelyText reports whether a value is a constant that no database would read as another type.
func isSurelyText(v Value) bool {
	text := strings.ToLower(strings.TrimSpace(v.template.Fix()))
	isFixed := !slices.ContainsFunc(v.template, func(s ir.Segment) bool { return s.RunTime })
	return v.template != nil && isFixed && !slices.Contains([]string{"t", "f", "true", "false", "now", "today", "infinity"}, text) &&
		(text == "" || !strings.ContainsAny(text[:1], "0123456789+-."))
}

// mixesWithUnknown reports whether the known values mean the same whatever the unknown ones are, or else fail the build.
func (b *Builder) mixesWithUnknown(values []Value) bool {
	return !slices.ContainsFunc(values, func(v Value) bool {
		return v.isUnknown() && !v.Type().Needs.IsSet() || v.isText() && v.Untyped && !isSurelyText(v) ||
			v.isText() && !v.Untyped && !b.in(postgres) || v.adapts || v.is(ir.Boolean) && !b.in(postgres)
	})
}

// Unify converts the branches of a choice or a UNION to one type. The second result has the traits of the whole.
func (b *Builder) Unify(values []Value) ([]Value, Value) {
	b.recordAlike(evidence.Likely, values)
	values = slices.Clone(b.besideDatetime2(b.inOneWidth(b.inOneZone(values), true), true))
	like, typed := leader(values)
	hasText := slices.ContainsFunc(values, Value.isText)
	var convert func(Value) Value
	switch {
	case slices.ContainsFunc(values, Value.isUnknown):
		if !b.mixesWithUnknown(values) || hasText && b.in(mysql|sqlite) {
			b.known(values...)
		}
		convert = func(v Value) Value {
			if v.isNull() {
				return of(ir.Null(ir.Type{}))
			}
			return v
		}
	case !typed && !hasText:
		convert = func(Value) Value { return Value{Expr: ir.Null(varchar), Untyped: true} }
	case hasText && (!typed || like.isText() || b.in(mysql|sqlite)), b.in(mysql) && like.Type().IsTemporal() && slices.ContainsFunc(values, isNumeric):
		padded := !slices.ContainsFunc(values, func(v Value) bool { return !v.padded && !v.Untyped })
		if b.in(postgres) {
			padded = firstIsPadded(values)
		}
		convert = func(v Value) Value {
			if padded && v.padded {
				return v
			}
			return of(b.text(v))
		}
	case like.is(ir.Boolean) && b.in(mysql):
		convert = b.number
	default:
		convert = func(v Value) Value { return b.toFamily(v, like) }
	}
	original := slices.Clone(values)
	for i, v := range values {
		values[i] = convert(v)
	}
	whole := Value{Expr: values[0].Expr, Untyped: values[0].Untyped && values[0].isNull(), traits: withForms(b.commonTraits(values, original), values)}
	return values, whole
}

// firstIsPadded gives PostgreSQL's choice among its types of text: that of the first value to have one.
func firstIsPadded(values []Value) bool {
	i := slices.IndexFunc(values, func(v Value) bool { return !v.Untyped })
	return i >= 0 && values[i].padded
}

func isNumeric(v Value) bool { return v.Type().IsNumeric() && !v.isNull() }

func (b *Builder) commonTraits(values, original []Value) traits {
	common := traits{narrow: true, declared: values[0].declared, collated: strongest(original...), json: b.commonJSON(original)}
	scale := -1
	for i, v := range values {
		if common.declared != nil && (v.declared == nil || !v.declared.Type.SameStorage(common.declared.Type) ||
			v.declared.Length != common.declared.Length && b.in(sqlserver)) {
			common.declared = nil
		}
		if original[i].isNull() {
			continue
		}
		common.padded = common.padded || v.padded
		common.narrow = common.narrow && v.isNarrow()
		common.loose = common.loose || v.loose || b.in(postgres|h2) && scale >= 0 && scale != v.Type().Scale
		common.fraction, scale = max(common.fraction, v.fraction), v.Type().Scale
	}
	if b.in(sqlserver) {
		return sqlServerCommon(common, original)
	}
	return common
}

func (v Value) isNarrow() bool { return v.narrow || v.Type().Base == ir.Int }

// choice builds an expression that gives one of some values.
func (b *Builder) choice(values []Value, build func([]ir.Expr) ir.Expr) Value {
	if i := slices.IndexFunc(values, Value.IsShownAsText); i >= 0 {
		return pick(values[i].array != nil, b.choiceOfArrays, b.choiceOfSpans)(values, build)
	}
	converted, common := b.Unify(values)
	if common.Untyped {
		return common
	}
	if slices.ContainsFunc(converted, Value.failed) {
		return b.unavailable()
	}
	exprs := exprsOf(converted)
	result := Value{Expr: build(exprs), traits: common.traits}
	if t := ir.CommonOf(exprs...); t.Known() && t.Base != ir.BigInt {
		// Folding may have left one branch, which still has the type of all.
		result.Expr = ir.CastTo(result.Expr, t)
	}
	each := func(convert func(Value) ir.Expr) ir.Expr {
		branches := make([]ir.Expr, len(converted))
		for i, v := range converted {
			branches[i] = convert(v)
		}
		return build(branches)
	}
	if slices.ContainsFunc(converted, func(v Value) bool { return v.precise != nil }) && result.Type().IsNumeric() {
		result.precise = each(Value.exact)
	}
	if common.loose && b.in(postgres) {
		result.spelled = func() ir.Expr { return each(b.text) }
	}
	return result
}

// Choose builds a CASE. There is one more result than conditions if it has an ELSE.
func (b *Builder) Choose(conditions, results []Value) Value {
	tests := make([]ir.Expr, len(conditions))
	for i, condition := range conditions {
		tests[i] = b.Condition(condition)
	}
	// PostgreSQL takes the type of a text from the ELSE first.
	elseFirst := b.in(postgres) && len(results) > len(tests) && slices.ContainsFunc(results, func(v Value) bool { return v.padded })
	if elseFirst {
		results = slices.Concat(results[len(tests):], results[:len(tests)])
	}
	return b.choice(results, func(results []ir.Expr) ir.Expr {
		if elseFirst {
			results = slices.Concat(results[1:], results[:1])
		}
		whens := make([]ir.When, len(tests))
		for i, test := range tests {
			whens[i] = ir.When{If: test, Then: results[i]}
		}
		if len(results) == len(tests) {
			return ir.Choose(whens, nil)
		}
		return ir.Choose(whens, results[len(tests)])
	})
}
