package scalar

import (
	"slices"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/lang/sql/internal/types"
)

func comparisons() []function {
	list := []function{
		{"between", all, 3, 3, func(b *Builder, args []Value) Value { return b.compare(ir.OpBetween, args...) }},
		{"in", all, 2, many, (*Builder).among},
		{"is not distinct from", all, 2, 2, func(b *Builder, args []Value) Value { return b.compare(ir.OpSame, args...) }},
		{"row", all, 2, many, func(_ *Builder, args []Value) Value { return Value{Expr: &ir.Unavailable{}, row: args} }},
		{"binary", mysql, 1, 1, func(b *Builder, args []Value) Value {
			return Value{Expr: b.text(args[0]), traits: traits{binary: true}}
		}},
		{"collate", named, 2, 2, (*Builder).collate},
	}
	for _, op := range []ir.Op{ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe} {
		list = append(list, function{string(op), all, 2, 2, func(b *Builder, args []Value) Value { return b.compare(op, args...) }})
	}
	return list
}

func (b *Builder) compare(op ir.Op, operands ...Value) Value {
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
	if args[0].row == nil && !(b.in(mysql) && slices.ContainsFunc(members, Value.isText) && slices.ContainsFunc(members, isNumeric)) {
		return b.compare(ir.OpIn, args...)
	}
	var matches []ir.Expr
	for _, member := range members {
		matches = append(matches, b.compare(ir.OpEq, args[0], member).Expr)
	}
	return of(ir.Or(matches...))
}

// Comparable converts the operands of a comparison to the forms in which the database compares them.
func (b *Builder) Comparable(operands ...Value) []ir.Expr {
	operands = slices.Clone(operands)
	like, typed := leader(operands)
	switch {
	case slices.ContainsFunc(operands, func(v Value) bool { return v.interval != nil }):
		return b.comparableIntervals(operands)
	case slices.ContainsFunc(operands, Value.isUnknown):
		return b.comparableUnknown(operands)
	case !typed || like.Type().Base == ir.Varchar:
		return b.comparableTexts(operands)
	case b.in(mysql) && like.is(ir.Boolean) && slices.ContainsFunc(operands, Value.isText):
		like = b.number(like)
	case b.in(mysql) && like.Type().IsTemporal() && slices.ContainsFunc(operands, isVaryingNumber):
		like = b.number(like)
	}
	for i, v := range operands {
		constant, _ := textConstant(v.Expr)
		if number, ok := types.Number(constant); ok && like.Type().IsExact() {
			v = of(number)
		}
		if b.in(mysql) && like.Type().IsTemporal() && strings.HasPrefix(constant, "0000-00-00") {
			b.Notes.Add(zeroDate, "")
			v = of(ir.Day(time.Time{}))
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

func (b *Builder) comparableUnknown(operands []Value) []ir.Expr {
	mayBeText := !slices.ContainsFunc(operands, isKnownNonText)
	if !b.mixesWithUnknown(operands) || mayBeText && (b.ignoresCase() || b.ignoresBlanks() && b.Collation != "") {
		b.known(operands...)
	}
	if mayBeText {
		b.noteTextEquality()
	}
	exprs := exprsOf(operands)
	for i, v := range operands {
		if v.isNull() {
			exprs[i] = ir.Null(ir.Type{})
		}
	}
	return exprs
}

func (b *Builder) comparableTexts(operands []Value) []ir.Expr {
	binary := slices.ContainsFunc(operands, func(v Value) bool { return v.binary })
	// A fixed-width text ignores trailing blanks against its like and against constants.
	padded := slices.ContainsFunc(operands, func(v Value) bool { return v.padded }) &&
		!slices.ContainsFunc(operands, func(v Value) bool { return !v.padded && !v.Untyped && (b.in(oracle) || v.isDeclared("text")) })
	exprs := make([]ir.Expr, len(operands))
	for i, v := range operands {
		if exprs[i] = b.text(v); padded {
			exprs[i] = unpadded(exprs[i])
		}
		if !binary {
			exprs[i] = b.collated(exprs[i])
		}
	}
	return exprs
}

func (b *Builder) ignoresCase() bool { return b.Collation == ir.CaseInsensitive }

// ignoresBlanks reports whether trailing blanks count for nothing in a comparison.
func (b *Builder) ignoresBlanks() bool { return b.in(sqlserver) || b.in(mysql) && b.Collation != "" }

func (b *Builder) noteTextEquality() {
	if b.ignoresCase() {
		b.Notes.Add(foldedText, "")
	} else if b.Collation == "" && b.in(mysql|sqlserver) {
		b.Notes.Add(exactText, "")
	}
}

func (b *Builder) noteTextOrder(v Value) {
	if b.Collation == "" && b.in(postgres) && v.isText() && !v.binary {
		b.Notes.Add(exactText, "")
	}
}

// collated gives the form in which the database compares a text.
func (b *Builder) collated(text ir.Expr) ir.Expr {
	if b.ignoresBlanks() {
		text = unpadded(text)
	}
	return b.folded(text)
}

// folded gives the form in which the database searches a text.
func (b *Builder) folded(text ir.Expr) ir.Expr {
	if b.noteTextEquality(); !b.ignoresCase() {
		return text
	}
	return lowered(text)
}

func lowered(text ir.Expr) ir.Expr {
	if constant, ok := textConstant(text); ok {
		return ir.Text(strings.ToLower(constant))
	}
	return ir.Func("lower", varchar, text)
}

// Key gives the form in which the database groups and sorts a value: its own expression where nothing changes it.
func (b *Builder) Key(v Value) ir.Expr {
	switch v = b.Plain(v); {
	case v.isUnknown() && b.ignoresCase():
		b.known(v)
	case v.isUnknown():
		b.noteTextEquality()
	case v.isText() && !v.binary && v.padded && !b.ignoresCase():
		// Texts of one width are equal or not with or without their padding.
		b.noteTextEquality()
	case v.isText() && !v.binary:
		return b.collated(v.Expr)
	}
	return v.Expr
}

// SortKey gives nulls the place that the database does.
func (b *Builder) SortKey(v Value, key syntax.SortKey) ir.SortKey {
	if v.isDeclared("enum", "set") {
		v = b.Refuse("sorting by an enum, which goes by the order of its definition,")
	}
	if b.in(generic) && key.Nulls == "" && !v.Type().NotNull {
		b.Notes.Add(standardSQL, "")
	}
	b.noteTextOrder(v)
	nullsFirst := b.in(mysql|sqlserver|sqlite|h2|databricks) != key.Descending && !b.in(trino)
	if key.Nulls != "" {
		nullsFirst = key.Nulls == "first"
	}
	return ir.SortKey{Value: b.Key(v), Descending: key.Descending, NullsFirst: nullsFirst}
}

func (b *Builder) collate(args []Value) Value {
	name := strings.ToLower(b.fixed(args[1], "a collation"))
	exact := name == "c" || name == "posix" || name == "binary" || strings.Contains(name, "_bin")
	switch {
	case exact && b.in(postgres|sqlite):
		return Value{Expr: b.text(args[0]), traits: traits{binary: true}}
	case name == "database_default", strings.Contains(name, "_ci") && !exact && b.Collation != ir.CaseSensitive,
		(exact || strings.Contains(name, "_cs")) && !b.ignoresCase():
		b.Notes.Add(exactText, "")
		return args[0]
	}
	return b.Refuse("the collation %s, which is not of the connection's kind,", name)
}
