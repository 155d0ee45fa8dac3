package scalar

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// composedFunctions are those that others of the whitelist spell out.
func composedFunctions() []function {
	return []function{
		{"array_to_string of array_agg", postgres, 2, 2, (*Builder).coalesce},
		{"element of generate_series, length of an array", postgres, 1, 1, func(_ *Builder, args []Value) Value { return args[0] }},
		{"overlay", postgres, 3, 4, (*Builder).overlay},
		{"insert", mysql, 4, 4, (*Builder).insertText},
		{"format", postgres, 1, many, (*Builder).fillTemplate},
		{"num_nulls", postgres, 1, many, counting(ir.IsNull)},
		{"num_nonnulls", postgres, 1, many, counting(ir.IsNotNull)},
		{"lnnvl", oracle, 1, 1, func(b *Builder, args []Value) Value { return of(ir.NotTrue(b.Condition(args[0]))) }},
		{"make_timestamp", postgres, 6, 6, (*Builder).momentFromParts},
		{"period_diff", mysql, 2, 2, func(b *Builder, args []Value) Value {
			return of(b.combine(ir.OpSub, monthsOfPeriod(b.count(args[0])), monthsOfPeriod(b.count(args[1]))))
		}},
		{"&, bitand", named, 2, 2, bitwise("and")},
		{"|", postgres | sqlserver | sqlite, 2, 2, bitwise("or")},
		{"log", postgres | mysql | oracle, 2, 2, func(b *Builder, args []Value) Value { return b.logarithm(args[0], args[1]) }},
		{"log", sqlserver, 2, 2, func(b *Builder, args []Value) Value { return b.logarithm(args[1], args[0]) }},
		{"sha1, sha", mysql, 1, 1, ofText(func(text ir.Expr) ir.Expr { return intrinsic.Digest.Call(text).With("algorithm", "sha1") })},
		{"sha2", mysql, 2, 2, func(b *Builder, args []Value) Value {
			if bits, _ := wholeConstant(args[1].Expr); bits != 256 {
				return b.Refuse("sha2 of other than 256 bits")
			}
			return of(intrinsic.Digest.Call(b.text(args[0])).With("algorithm", "sha256"))
		}},
		{"datetrunc", sqlserver, 2, 2, func(b *Builder, args []Value) Value {
			moment := b.moment(args[1])
			start := truncatedTo(b.unit(args[0], strings.Fields("year quarter month day hour minute second")), moment.Expr)
			return of(ir.CastTo(start, moment.Type()))
		}},
		{"cbrt", postgres, 1, 1, func(b *Builder, args []Value) Value { return of(ir.Func("cbrt", double, b.real(args[0]))) }},
		{"asin", named, 1, 1, inverseOfCircular("asin")},
		{"acos", named, 1, 1, inverseOfCircular("acos")},
	}
}

func (b *Builder) overlay(args []Value) Value {
	text, placed, start := b.textArgument(args[0]), b.textArgument(args[1]), b.count(args[2])
	size := length(placed)
	if len(args) > 3 {
		size = b.count(args[3])
	}
	before := ir.If(compared(start, ir.OpLt, 1), ir.Fail(ir.Text("negative substring length not allowed"), varchar), substr(text, whole(1), plus(start, -1)))
	return of(ir.Concat(before, placed, substr(text, atLeast(b.combine(ir.OpAdd, start, size), 1))))
}

func (b *Builder) insertText(args []Value) Value {
	text, start, size, placed := b.text(args[0]), b.count(args[1]), b.count(args[2]), b.text(args[3])
	after := ir.If(compared(size, ir.OpLt, 0), ir.Text(""), substr(text, b.combine(ir.OpAdd, start, size)))
	outside := ir.And(ir.Not(ir.Compare(ir.OpBetween, start, whole(1), length(text))), ir.IsNotNull(size), ir.IsNotNull(placed))
	return of(ir.If(outside, text, ir.Concat(substr(text, whole(1), plus(start, -1)), placed, after)))
}

// fillTemplate is PostgreSQL's format, with %s alone.
func (b *Builder) fillTemplate(args []Value) Value {
	var parts []ir.Expr
	rest, values := b.fixed(args[0], "a format"), args[1:]
	for {
		before, after, found := strings.Cut(rest, "%")
		switch parts = append(parts, ir.Text(before)); {
		case !found:
			return of(ir.Concat(parts...))
		case strings.HasPrefix(after, "%"):
			parts = append(parts, ir.Text("%"))
		case strings.HasPrefix(after, "s") && len(values) > 0:
			parts, values = append(parts, ir.Coalesce(b.concatPart(values[0]), ir.Text(""))), values[1:]
		default:
			return b.Refuse("a format with more than %%s")
		}
		rest = after[1:]
	}
}

func counting(test func(ir.Expr) ir.Expr) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		count := zeroOrOne(test(b.Plain(args[0]).Expr))
		for _, arg := range args[1:] {
			count = b.combine(ir.OpAdd, count, zeroOrOne(test(b.Plain(arg).Expr)))
		}
		return small(count)
	}
}

func (b *Builder) momentFromParts(args []Value) Value {
	moment := b.dateFromParts(args[:3]).Expr
	for i, unit := range []string{"hour", "minute", "second"} {
		moment = b.addInterval(moment, b.newInterval(b.number(args[3+i]), unit))
	}
	return of(moment)
}

// monthsOfPeriod reads YYYYMM, or YYMM from 1970.
func monthsOfPeriod(period ir.Expr) ir.Expr {
	year := dividedBy(period, 100)
	century := ir.Choose([]ir.When{{If: compared(year, ir.OpLt, 70), Then: whole(2000)}, {If: compared(year, ir.OpLt, 100), Then: whole(1900)}}, whole(0))
	return ir.Add(times(ir.Add(year, century), 12), modulo(period, 100))
}

func bitwise(operation string) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		if mask, fixed := wholeConstant(args[1].Expr); b.in(mysql) && (!fixed || mask < 0) {
			return b.Refuse("& without a positive constant on its right, whose result MySQL takes as unsigned,")
		}
		left, right := b.number(args[0]), b.number(args[1])
		bits := intrinsic.SQLBits.Call(b.count(left), b.count(right)).With("operation", operation)
		if args[0].is(ir.Boolean) && args[1].is(ir.Boolean) && b.in(sqlserver) {
			return of(compared(bits, ir.OpNe, 0))
		}
		return Value{Expr: bits, traits: traits{narrow: left.isNarrow() && right.isNarrow()}}
	}
}

func inverseOfCircular(name string) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		x := b.real(args[0])
		var outside ir.Expr = ir.Null(double)
		if !b.in(mysql | sqlite) {
			outside = ir.Fail(ir.Text("input is out of range"), double)
		}
		return of(ir.If(compared(ir.Func("abs", double, x), ir.OpGt, 1), outside, ir.Func(name, double, x)))
	}
}

// logarithm is rounded where the database is exact, so that log(10, 1000) is 3.
func (b *Builder) logarithm(base, x Value) Value {
	natural := func(v Value) Value { return b.Apply("ln", of(b.real(v))) }
	ratio := b.divide(of(b.real(natural(x))), of(b.real(natural(base))))
	if b.in(mysql|sqlserver) || ratio.failed() {
		return ratio
	}
	b.Notes.Add(fixedPlaces, "")
	return Value{Expr: intrinsic.SQLInexact.CallAs(quotientType, ratio.Expr), traits: traits{loose: true}}
}
