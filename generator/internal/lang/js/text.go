package js

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// cut takes the text between two positions, as far as it goes. From is not negative. If to is nil, it runs to the end.
func (x *run) cut(s, from, to ir.Expr) ir.Expr {
	if to != nil {
		to = x.bounded(to)
	}
	return x.jdk.Cut(s, x.bounded(from), to)
}

// take is cut for a number of characters, which may be negative.
func (x *run) take(s, from, count ir.Expr) ir.Expr {
	from = x.bounded(from)
	return x.jdk.Cut(s, from, x.arithmetic(ir.OpAdd, from, x.bounded(x.notNegative(count))))
}

// bounded keeps a position that comes from arithmetic within what the engines take.
func (x *run) bounded(n ir.Expr) ir.Expr {
	const limit = 1 << 30
	if x.magnitude(n) < 1<<40 {
		return n
	}
	return x.extreme("least", n, whole(limit))
}

func (x *run) notNegative(n ir.Expr) ir.Expr { return x.extreme("greatest", n, whole(0)) }

// fromEitherEnd reads a position that counts from the end if it is negative.
func (x *run) fromEitherEnd(s, at ir.Expr) ir.Expr {
	return x.Case(x.compare(ir.OpLt, at, whole(0)), x.notNegative(x.arithmetic(ir.OpAdd, x.jdk.Length(s), at)), at)
}

// integerOr reads an argument that may be left out.
func (x *run) integerOr(v val, otherwise ir.Expr) ir.Expr {
	return x.Case(x.Is(v, undefined), otherwise, x.toInteger(v))
}

// recased applies upper or lower. It works out a constant that is ASCII.
func recased(s ir.Expr, toUpper bool) ir.Expr {
	literal, ok := ir.AsLiteral(s)
	switch isASCII := ok && len(literal.Text) == len([]rune(literal.Text)); {
	case isASCII && toUpper:
		return ir.Text(strings.ToUpper(literal.Text))
	case isASCII:
		return ir.Text(strings.ToLower(literal.Text))
	case toUpper:
		return value.Upper(s)
	}
	return value.Lower(s)
}

func (x *run) textMethod(s ir.Expr, name string, args []val) val {
	first, second := arg(args, 0), arg(args, 1)
	switch name {
	case "toString", "valueOf":
		return textOf(s)
	case "toUpperCase", "toLowerCase":
		return textOf(recased(s, name == "toUpperCase"))
	case "trim":
		return textOf(intrinsic.JSTrim.Call(s))
	case "equals":
		return booleanOf(x.compare(ir.OpEq, s, x.toText(first)))
	case "equalsIgnoreCase":
		return booleanOf(x.compare(ir.OpEq, recased(s, false), recased(x.toText(first), false)))
	case "concat":
		parts := []ir.Expr{s}
		for _, part := range args {
			parts = append(parts, x.toText(part))
		}
		return textOf(x.concat(parts...))
	case "indexOf":
		return numberOf(x.jdk.Find(s, x.toText(first), x.bounded(x.toInteger(second))))
	case "lastIndexOf", "startsWith", "endsWith", "includes":
		if len(args) == 1 {
			return x.search(s, name, x.toText(first))
		}
	case "charAt":
		at := x.toInteger(first)
		return textOf(x.Case(x.compare(ir.OpGe, at, whole(0)), x.take(s, x.notNegative(at), whole(1)), ir.Text("")))
	case "charCodeAt":
		at := x.toInteger(first)
		return numberOf(x.Case(x.compare(ir.OpGe, at, whole(0)), x.jdk.CodeAt(s, x.bounded(x.notNegative(at))), ir.Null(ir.Int.Type())))
	case "substring", "substr", "slice":
		return textOf(x.part(s, name, args))
	case "split":
		if len(args) == 1 {
			return x.split(s, first)
		}
	case "replace":
		return textOf(x.replace(s, first, second))
	case "match":
		return x.match(x.patternOf(first), s, strings.Contains(x.patternOf(first).flags, "g"))
	case "search":
		return numberOf(x.position(x.patternOf(first), s))
	}
	return val{}
}

func (x *run) search(s ir.Expr, name string, sought ir.Expr) val {
	switch name {
	case "lastIndexOf":
		return numberOf(x.jdk.LastIndexOf(s, sought))
	case "startsWith":
		return booleanOf(jdk.StartsWith(s, sought))
	case "endsWith":
		return booleanOf(jdk.EndsWith(s, sought))
	}
	return booleanOf(jdk.Contains(s, sought))
}

func (x *run) part(s ir.Expr, name string, args []val) ir.Expr {
	from := x.toInteger(arg(args, 0))
	if name == "substring" {
		from = x.notNegative(from)
	} else {
		from = x.fromEitherEnd(s, from)
	}
	if len(args) < 2 {
		return x.cut(s, from, nil)
	}
	to := x.toInteger(args[1])
	if args[1].May(undefined) {
		to = x.integerOr(args[1], x.jdk.Length(s))
	}
	switch name {
	case "substr":
		return x.take(s, from, to)
	case "slice":
		return x.cut(s, from, x.fromEitherEnd(s, to))
	}
	if to = x.notNegative(to); x.Same(from, whole(0)) {
		return x.cut(s, from, to)
	}
	return x.cut(s, x.extreme("least", from, to), x.extreme("greatest", from, to))
}

func (x *run) split(s ir.Expr, separator val) val {
	if p, ok := separator.Forms[0].Tag.(pattern); ok {
		compiled := x.compileWhole(p, s)
		if compiled.Groups() > 0 || compiled.MayMatchEmpty() {
			x.Refuse("it splits by a regular expression that has groups or may match nothing")
		}
		return symexec.Of(pieces, x.Assume(x.must(compiled.Split(compiled.text))))
	}
	by := x.fixedText(separator, "the separator")
	if literal, ok := ir.AsLiteral(s); ok && (by != "" || x.jdk.IsNarrow(s)) {
		var parts []val
		for part := range strings.SplitSeq(literal.Text, by) {
			parts = append(parts, textOf(ir.Text(part)))
		}
		return x.newArray(parts)
	}
	if by == "" {
		x.Refuse("it splits a text into its characters")
	}
	return symexec.Of(pieces, ir.Func("split", ir.Array.Type(), s, ir.Text(by)))
}

func (x *run) must(e ir.Expr, err error) ir.Expr {
	x.Must(err)
	return e
}

func (x *run) piecesMethod(array ir.Expr, name string, args []val) val {
	switch name {
	case "join", "toString":
		return textOf(intrinsic.SQLJoin.Call(array, x.separator(args)))
	case "forEach", "map", "filter":
		if len(args) == 1 {
			return x.eachElement(form{Tag: pieces, Expr: array}, name, args[0])
		}
	case "reduce":
		if len(args) == 2 {
			return x.reduce(form{Tag: pieces, Expr: array}, args[0], args[1])
		}
	case "slice":
		count := intrinsic.JSCount.Call(array)
		fromStart := func(at ir.Expr) ir.Expr {
			return x.extreme("least", x.Case(x.compare(ir.OpLt, at, whole(0)), x.notNegative(ir.Add(count, at)), at), count)
		}
		from, to := fromStart(x.toInteger(arg(args, 0))), fromStart(x.integerOr(arg(args, 1), count))
		return symexec.Of(pieces, intrinsic.JSSlice.Call(array, x.Name("start", from), x.Name("end", to)))
	case "sort", "reverse":
		if len(args) == 0 {
			return symexec.Of(pieces, intrinsic.JSReorder.Call(array).With("method", name))
		}
	case "shift":
		return x.member(symexec.Of(pieces, array), wholeOf(0))
	case "pop":
		return x.member(symexec.Of(pieces, array), numberOf(x.shifted(intrinsic.JSCount.Call(array), -1)))
	case "indexOf":
		if len(args) != 1 {
			break
		}
		return numberOf(x.Fold(args[0], func(f form) ir.Expr {
			if f.Tag != text && f.Tag != unknown {
				return whole(-1)
			}
			return intrinsic.JSPosition.Call(array, x.toText(f.Value()))
		}))
	}
	return val{}
}

func (x *run) separator(args []val) ir.Expr {
	return x.Case(x.Is(arg(args, 0), undefined), ir.Text(","), x.toText(arg(args, 0)))
}

// replaceAll replaces a plain text wherever it stands.
func (x *run) replaceAll(s, sought, with ir.Expr) ir.Expr {
	if literal, ok := ir.AsLiteral(sought); !ok || literal.Text == "" {
		x.GiveUpIf(x.compare(ir.OpEq, sought, ir.Text("")), "it replaces the empty text, which the engines treat differently")
	}
	return ir.Func("replace", varchar, s, sought, with)
}
