package scalar

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func comparisons() []function {
	list := []function{
		{"between", all, 3, 3, func(b *Builder, args []Value) Value { return b.compare(ir.OpBetween, args...) }},
		{"in", all, 2, many, (*Builder).among},
		{"is not distinct from", all, 2, 2, func(b *Builder, args []Value) Value { return b.compare(ir.OpSame, args...) }},
		{"row", all, 2, many, func(_ *Builder, args []Value) Value { return Value{Expr: &ir.Unavailable{}, row: args} }},
		{"binary", mysql, 1, 1, func(b *Builder, args []Value) Value {
			return Value{Expr: b.text(args[0]), traits: traits{collated: b.explicitly("binary")}}
		}},
		{"collate", named, 2, 2, (*Builder).collate},
	}
	for _, op := range []ir.Op{ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe} {
		list = append(list, function{string(op), all, 2, 2, func(b *Builder, args []Value) Value { return b.compare(op, args...) }})
	}
	return list
}

func (b *Builder) compare(op ir.Op, operands ...Value) Value {
	b.Evidence().Compared(op, exprsOf(operands)...)
	if left, right := operands[0].row, operands[1].row; left != nil && len(left) == len(right) && (op == ir.OpEq || op == ir.OpNe) {
		var equal []ir.Expr
		for i := range left {
			equal = append(equal, b.compare(ir.OpEq, left[i], right[i]).Expr)
		}
		return of(pick[ir.Expr](op == ir.OpEq, ir.And(equal...), ir.Not(ir.And(equal...))))
	}
	if left, right := operands[0].row, operands[1].row; left != nil && len(left) == len(right) && len(operands) == 2 && op != ir.OpIn {
		return of(b.compareRows(op, left, right))
	}
	if flag, ok := flagTest(op, operands); ok {
		return of(flag)
	}
	if op != ir.OpEq && op != ir.OpNe && op != ir.OpSame && op != ir.OpIn && !slices.ContainsFunc(operands, isKnownNonText) {
		b.noteTextOrder(operands[0])
		return of(b.compareOrder(op, operands))
	}
	return of(ir.Compare(op, b.Comparable(operands...)...))
}

// compareRows lets the first pair that differs decide an order.
func (b *Builder) compareRows(op ir.Op, left, right []Value) ir.Expr {
	if len(left) == 1 {
		return b.compare(op, left[0], right[0]).Expr
	}
	rest := b.compareRows(op, left[1:], right[1:])
	if op == ir.OpSame {
		return ir.And(b.compare(op, left[0], right[0]).Expr, rest)
	}
	decides := b.compare(pick(op == ir.OpLt || op == ir.OpLe, ir.OpLt, ir.OpGt), left[0], right[0]).Expr
	return ir.Or(decides, ir.And(b.compare(ir.OpEq, left[0], right[0]).Expr, rest))
}

// flagTest simplifies a boolean that is compared with 1 or 0.
func flagTest(op ir.Op, operands []Value) (ir.Expr, bool) {
	n, ok := wholeConstant(operands[1].Expr)
	switch {
	case !ok || !operands[0].is(ir.Boolean) || n != 0 && n != 1 || op != ir.OpEq && op != ir.OpNe:
		return nil, false
	case (n == 1) == (op == ir.OpEq):
		return operands[0].Expr, true
	}
	return ir.Not(operands[0].Expr), true
}

func isKnownNonText(v Value) bool { return v.Type().Known() && v.Type().Base != ir.Varchar }

func (b *Builder) among(args []Value) Value {
	members := args[1:]
	if b.in(postgres) && len(members) > 1 {
		args = b.inOneWidth(args, true)
	}
	if args[0].row == nil && !(b.in(mysql) && slices.ContainsFunc(members, Value.isText) && slices.ContainsFunc(members, isNumeric)) {
		return b.compare(ir.OpIn, args...)
	}
	var matches []ir.Expr
	for _, member := range members {
		matches = append(matches, b.compare(ir.OpEq, args[0], member).Expr)
	}
	return of(ir.Or(matches...))
}

// Comparable converts the operands of an equality to the forms in which the database compares them.
func (b *Builder) Comparable(operands ...Value) []ir.Expr { return b.compared(operands, false) }

func (b *Builder) compared(operands []Value, ordered bool) []ir.Expr {
	if slices.ContainsFunc(operands, func(v Value) bool { return v.json != "" }) {
		b.Refuse("this comparison of JSON")
	}
	b.recordAlike(evidence.Firm, operands)
	operands = slices.Clone(b.besideDatetime2(b.inOneWidth(b.inOneZone(operands), false), false))
	like, typed := leader(operands)
	switch {
	case slices.ContainsFunc(operands, func(v Value) bool { return v.interval != nil }):
		return b.comparableIntervals(operands)
	case slices.ContainsFunc(operands, Value.isUnknown):
		return b.comparableUnknown(operands, ordered)
	case !typed || like.Type().Base == ir.Varchar:
		return b.comparableTexts(operands, ordered)
	case b.in(mysql) && like.is(ir.Boolean) && slices.ContainsFunc(operands, Value.isText):
		like = b.number(like)
	case b.in(mysql) && like.Type().IsTemporal() && slices.ContainsFunc(operands, isVaryingNumber):
		like = b.number(like)
	}
	for i, v := range operands {
		// MariaDB compares two quotients as it shows them.
		if len(operands) > 2 || b.Server.IsMySQL() {
			v = v.Unrounded()
		}
		constant, _ := textConstant(v.Expr)
		if number, ok := types.Number(constant); ok && like.Type().IsExact() {
			v = of(number)
		}
		if b.in(mysql) && like.Type().IsTemporal() && isZeroDateConstant(v) {
			b.Notes.Add(zeroDate, "")
			v = of(jdbc.ZeroDate())
		}
		if b.in(sqlite) && v.isText() && !v.Untyped && like.Type().IsNumeric() {
			return exprsOf(slices.Repeat([]Value{b.Refuse("comparing text with a number")}, len(operands)))
		}
		operands[i] = b.toFamily(v, like)
	}
	return exprsOf(operands)
}

func isVaryingNumber(v Value) bool {
	_, constant := ir.AsLiteral(v.Expr)
	return isNumeric(v) && !constant
}

func (b *Builder) comparableUnknown(operands []Value, ordered bool) []ir.Expr {
	mayBeText := !slices.ContainsFunc(operands, isKnownNonText)
	rules := b.rulesOf(operands...)
	if !b.mixesWithUnknown(operands) || mayBeText && rules.Merges() && !rules.ServesUntyped() {
		b.known(operands...)
	}
	exprs := exprsOf(operands)
	for i, v := range operands {
		if v.isNull() {
			exprs[i] = ir.Null(ir.Type{})
		} else if v.isUnknown() && b.in(postgres) && slices.ContainsFunc(operands, isMoment) {
			exprs[i] = b.AnyWallClock(v.Expr)
		}
	}
	if !mayBeText || !rules.ServesUntyped() {
		return exprs
	}
	b.noteCollation(rules)
	// Against a constant that can only be text, the engine fails the build unless the others are text too.
	isText := slices.ContainsFunc(operands, Value.isText)
	for i, v := range operands {
		switch {
		case v.isNull():
		case isText && ordered:
			exprs[i] = rules.SortKey(v.Expr)
		case isText:
			exprs[i] = rules.Key(v.Expr)
		case !ordered:
			exprs[i] = rules.UntypedKey(v.Expr)
		}
	}
	return exprs
}

// compareOrder tests an order. Where no type is known, the values are compared as text if they turn out to be that.
func (b *Builder) compareOrder(op ir.Op, operands []Value) ir.Expr {
	plain, rules := ir.Compare(op, b.compared(operands, true)...), b.rulesOf(operands...)
	if !rules.ServesUntyped() || slices.ContainsFunc(operands, func(v Value) bool { return !v.isUnknown() }) {
		return plain
	}
	keys := make([]ir.Expr, len(operands))
	for i, v := range operands {
		keys[i] = rules.SortKey(collation.IfText(v.Expr))
	}
	return ir.If(ir.IsNotNull(collation.IfText(operands[0].Expr)), ir.Compare(op, keys...), plain)
}

func (b *Builder) comparableTexts(operands []Value, ordered bool) []ir.Expr {
	rules := b.rulesOf(operands...)
	b.noteCollation(rules)
	// A fixed-width text ignores trailing blanks against its like and against constants.
	padded := slices.ContainsFunc(operands, func(v Value) bool { return v.padded }) &&
		!slices.ContainsFunc(operands, func(v Value) bool { return !v.padded && !v.Untyped && (b.in(oracle) || v.isDeclared("text")) })
	exprs := make([]ir.Expr, len(operands))
	for i, v := range operands {
		if exprs[i] = b.text(v); padded {
			exprs[i] = unpadded(exprs[i])
		}
		exprs[i] = pick(ordered, rules.SortKey, rules.Key)(exprs[i])
	}
	return exprs
}

// Key gives the form in which the database groups a value: its own expression where nothing changes it.
func (b *Builder) Key(v Value) ir.Expr {
	v = b.Plain(v)
	rules := b.rulesOf(v)
	switch {
	case v.isUnknown() && rules.ServesUntyped() && v.Type().Needs.IsSet():
		b.noteCollation(rules)
		return rules.UntypedKey(v.Expr)
	case v.isUnknown() && rules.Folds():
		b.known(v)
	// Texts of one width are equal or not with or without their padding.
	case v.isText() && (!v.padded || rules.Folds()):
		b.noteCollation(rules)
		return rules.Key(v.Expr)
	}
	return v.Expr
}

// orderKey gives the form in which the database sorts a text. For a value of unknown type, it is null unless that is text.
// The result is nil where the value sorts as its Key does.
func (b *Builder) orderKey(v Value) ir.Expr {
	b.noteTextOrder(v)
	switch rules := b.rulesOf(v); {
	case v.isUnknown() && rules.ServesUntyped() && v.Type().Needs.IsSet():
		b.noteCollation(rules)
		return rules.SortKey(collation.IfText(v.Expr))
	case v.isText() && !rules.SortsByCodePoint():
		b.noteCollation(rules)
		return rules.SortKey(pick(v.padded, unpadded(v.Expr), v.Expr))
	}
	return nil
}

var ascending = syntax.SortKey{}

// SortKeys sort by a value as the database does, nulls included.
func (b *Builder) SortKeys(v Value, key syntax.SortKey) []ir.SortKey {
	if v.interval != nil && !v.interval.inMonths {
		v = of(b.comparableIntervals([]Value{v})[0])
	} else if v.interval != nil {
		v = of(b.comparableIntervals([]Value{v.interval.fields.value()})[0])
	}
	if v.json != "" {
		v = b.Refuse("sorting by JSON")
	}
	if v.isDeclared("enum", "set") {
		v = b.Refuse("sorting by an enum, which goes by the order of its definition,")
	}
	if b.in(generic) && key.Nulls == "" && !v.Type().NotNull {
		b.Notes.Add(standardSQL, "")
	}
	nullsFirst := b.in(mysql|sqlserver|sqlite|h2|databricks) != key.Descending && !b.in(trino)
	if key.Nulls != "" {
		nullsFirst = key.Nulls == "first"
	}
	by := func(value ir.Expr) ir.SortKey {
		return ir.SortKey{Value: value, Descending: key.Descending, NullsFirst: nullsFirst}
	}
	switch text := b.orderKey(v); {
	case text == nil:
		return []ir.SortKey{by(b.Key(v))}
	case v.isUnknown():
		return []ir.SortKey{by(text), by(ir.If(ir.IsNull(collation.IfText(v.Expr)), v.Expr, nil))}
	default:
		return []ir.SortKey{by(text)}
	}
}
