package scalar

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func logic() []function {
	return []function{
		{"and", all, 2, many, connective(ir.And)},
		{"or", all, 2, many, connective(ir.Or)},
		{"xor", mysql, 2, 2, connective(func(sides ...ir.Expr) ir.Expr { return ir.Compare(ir.OpNe, sides...) })},
		{"not", all, 1, 1, connective(func(sides ...ir.Expr) ir.Expr { return ir.Not(sides[0]) })},
		{"is true", all, 1, 1, connective(func(sides ...ir.Expr) ir.Expr { return ir.IsTrue(sides[0]) })},
		{"is false", all, 1, 1, connective(func(sides ...ir.Expr) ir.Expr { return ir.IsTrue(ir.Not(sides[0])) })},
		{"is null", all, 1, 1, (*Builder).isNullTest},
		{"isnull", mysql, 1, 1, (*Builder).isNullTest},
		{"coalesce", all, 1, many, (*Builder).coalesce},
		{"ifnull", mysql | sqlite | h2 | generic, 2, 2, (*Builder).coalesce},
		{"nvl", mysql | h2 | generic, 2, 2, (*Builder).coalesce},
		{"nvl", oracle, 2, 2, (*Builder).nvl},
		{"isnull", sqlserver, 2, 2, (*Builder).isNullOr},
		{"nvl2", oracle | h2 | mysql, 3, 3, func(b *Builder, args []Value) Value {
			return b.Choose([]Value{of(ir.IsNotNull(b.Plain(args[0]).Expr))}, args[1:])
		}},
		{"if", mysql, 3, 3, func(b *Builder, args []Value) Value { return b.Choose(args[:1], args[1:]) }},
		{"iif", sqlserver | sqlite, 3, 3, func(b *Builder, args []Value) Value { return b.Choose(args[:1], args[1:]) }},
		{"casewhen", h2, 3, 3, func(b *Builder, args []Value) Value { return b.Choose(args[:1], args[1:]) }},
		{"nullif", all, 2, 2, (*Builder).nullIf},
		{"decode", oracle | h2, 3, many, (*Builder).decode},
		{"elt", mysql, 2, many, (*Builder).nth},
		{"choose", sqlserver, 2, many, (*Builder).nth},
		{"field", mysql, 2, many, (*Builder).field},
		{"greatest", named &^ sqlite, 1, many, extreme("greatest")},
		{"least", named &^ sqlite, 1, many, extreme("least")},
		{"max", sqlite, 2, many, extreme("greatest")},
		{"min", sqlite, 2, many, extreme("least")},
	}
}

func connective(build func(...ir.Expr) ir.Expr) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		conditions := make([]ir.Expr, len(args))
		for i, arg := range args {
			conditions[i] = b.Condition(arg)
		}
		return of(build(conditions...))
	}
}

func (b *Builder) isNullTest(args []Value) Value {
	switch v := args[0]; {
	case v.array != nil:
		return of(ir.IsNull(v.array))
	case v.interval != nil:
		return of(ir.Not(v.interval.isGiven()))
	}
	return of(ir.IsNull(b.Plain(args[0]).Expr))
}

func (b *Builder) coalesce(args []Value) Value {
	return b.choice(args, func(values []ir.Expr) ir.Expr { return ir.Coalesce(values...) })
}

// nvl converts its fallback to text where its value is text.
func (b *Builder) nvl(args []Value) Value {
	value, fallback := args[0], args[1]
	if value.isText() && !fallback.isNull() {
		fallback = of(b.text(fallback))
	}
	return b.coalesce([]Value{value, fallback})
}

func (b *Builder) nullIf(args []Value) Value {
	value := args[0]
	if value.isNull() {
		return value
	}
	if value.is(ir.Boolean) && b.in(mysql) {
		value = b.number(value)
	}
	value = value.Computed()
	pair := b.Comparable(value, args[1])
	if left, right := value.Type(), ir.TypeOf(pair[1]); pair[0] == value.Expr && (left.Base == right.Base || right.Base == ir.Int || !left.Known()) {
		return Value{Expr: ir.NullIf(value.Expr, pair[1]), traits: value.traits}
	}
	return Value{Expr: ir.If(ir.Eq(pair[0], pair[1]), ir.Null(value.Type()), value.Expr), traits: value.traits}
}

// decode takes a null to match a null, and gives every result the type of the first.
func (b *Builder) decode(args []Value) Value {
	var conditions, results []Value
	rest := args[1:]
	for ; len(rest) >= 2; rest = rest[2:] {
		same := b.compare(ir.OpSame, b.decoded(args[0], args[1]), b.decoded(rest[0], args[1]))
		conditions, results = append(conditions, same), append(results, rest[1])
	}
	results = append(results, rest...)
	if first := results[0]; first.isText() || first.isNull() && b.in(oracle) {
		for i, result := range results {
			results[i] = of(b.text(result))
		}
	}
	return b.Choose(conditions, results)
}

// decoded gives a value as Oracle's DECODE compares it: with its trailing blanks, and as text if the first search is.
func (b *Builder) decoded(v, firstSearch Value) Value {
	if !b.in(oracle) {
		return v
	}
	if v.padded = false; isNumeric(v) && firstSearch.isText() {
		return of(b.text(v))
	}
	return v
}

func (b *Builder) nth(args []Value) Value {
	var conditions []Value
	results := slices.Clone(args[1:])
	for i, result := range results {
		if conditions = append(conditions, of(compared(b.count(args[0]), ir.OpEq, i+1))); b.in(mysql) {
			results[i] = of(b.text(result))
		}
	}
	return b.Choose(conditions, results)
}

func (b *Builder) field(args []Value) Value {
	var whens []ir.When
	for i, candidate := range args[1:] {
		whens = append(whens, ir.When{If: b.compare(ir.OpEq, args[0], candidate).Expr, Then: whole(i + 1)})
	}
	return of(ir.Choose(whens, whole(0)))
}

func extreme(name string) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		if like, _ := leader(args); b.in(mysql) && slices.ContainsFunc(args, Value.isText) && isKnownNonText(like) && !like.isNull() {
			args = slices.Clone(args)
			for i, arg := range args {
				args[i] = b.toFamily(arg, like)
			}
		}
		values, common := b.Unify(args)
		b.noteTextOrder(common)
		rules := b.rulesOf(common)
		if len(values) == 1 {
			return values[0]
		}
		plain := extremeOf(name, exprsOf(values), b.in(postgres|sqlserver|databricks))
		switch {
		case rules.SortsByCodePoint() || slices.ContainsFunc(args, func(v Value) bool { return isKnownNonText(v) && !v.isNull() }):
		case slices.ContainsFunc(values, Value.isUnknown):
			if rules.ServesUntyped() || b.known(values...) {
				return common.with(ir.Coalesce(b.extremeText(name, values, rules, collation.IfText), plain))
			}
		default:
			return common.with(b.extremeText(name, values, rules, func(text ir.Expr) ir.Expr { return text }))
		}
		return common.with(plain)
	}
}

// extremeText gives the first of the texts that no other comes before, or after, in their collation.
func (b *Builder) extremeText(name string, values []Value, rules collation.Rules, asText func(ir.Expr) ir.Expr) ir.Expr {
	b.noteCollation(rules)
	keys := make([]ir.Expr, len(values))
	for i, v := range values {
		keys[i] = rules.SortKey(asText(v.Expr))
	}
	var whens []ir.When
	for i, v := range values {
		whens = append(whens, ir.When{If: ir.Eq(keys[i], extremeOf(name, keys, b.in(postgres|sqlserver|databricks))), Then: v.Expr})
	}
	return ir.Choose(whens, nil)
}

// extremeOf gives the engines no null, on which they differ.
func extremeOf(name string, values []ir.Expr, skipsNulls bool) ir.Expr {
	t := ir.CommonOf(values...)
	if skipsNulls {
		filled := make([]ir.Expr, len(values))
		for i, value := range values {
			filled[i] = ir.Coalesce(slices.Concat([]ir.Expr{value}, values[:i], values[i+1:])...)
		}
		return ir.Func(name, t, filled...)
	}
	var present []ir.Expr
	for _, value := range values {
		present = append(present, ir.IsNotNull(value))
	}
	return ir.If(ir.And(present...), ir.Func(name, t, values...), nil)
}
