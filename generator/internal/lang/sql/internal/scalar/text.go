package scalar

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func textFunctions() []function {
	return []function{
		{"||", all &^ sqlserver, 2, many, (*Builder).pipes},
		{"concat", named, 1, many, (*Builder).concat},
		{"concat_ws", named &^ oracle, 2, many, (*Builder).concatSeparated},
		{"upper, ucase", all, 1, 1, ofText(func(text ir.Expr) ir.Expr { return ir.Func("upper", varchar, text) })},
		{"lower, lcase", all, 1, 1, ofText(lowered)},
		{"reverse", named, 1, 1, ofText(func(text ir.Expr) ir.Expr { return ir.Func("reverse", varchar, text) })},
		{"initcap", postgres | oracle, 1, 1, ofText(func(text ir.Expr) ir.Expr { return intrinsic.SQLInitCap.Call(text) })},
		{"length", all &^ (mysql | sqlserver), 1, 1, (*Builder).characters},
		{"char_length, character_length", all, 1, 1, (*Builder).characters},
		{"len", sqlserver, 1, 1, func(b *Builder, args []Value) Value { return small(length(unpadded(b.text(args[0])))) }},
		{"length", mysql, 1, 1, (*Builder).bytes},
		{"octet_length", mysql | postgres, 1, 1, (*Builder).bytes},
		{"trim, btrim", all, 1, 2, trimming("trim")},
		{"ltrim, trim leading", all, 1, 2, trimming("ltrim")},
		{"rtrim, trim trailing", all, 1, 2, trimming("rtrim")},
		{"lpad", named, 2, 3, padding("lpad")},
		{"rpad", named, 2, 3, padding("rpad")},
		{"repeat, replicate", named, 2, 2, (*Builder).repeat},
		{"space", mysql | sqlserver | h2, 1, 1, func(b *Builder, args []Value) Value { return b.repeat([]Value{of(ir.Text(" ")), args[0]}) }},
		{"replace", all, 3, 3, (*Builder).replace},
		{"replace", oracle | h2, 2, 2, (*Builder).replace},
		{"translate", postgres | oracle, 3, 3, (*Builder).translate},
		{"chr", postgres | oracle | h2, 1, 1, (*Builder).character},
		{"char, nchar", sqlserver | mysql | sqlite | h2, 1, 1, (*Builder).character},
		{"ascii", postgres, 1, 1, (*Builder).codePoint},
		{"unicode", sqlserver | sqlite, 1, 1, (*Builder).codePoint},
		{"md5", postgres | mysql, 1, 1, ofText(func(text ir.Expr) ir.Expr { return intrinsic.SQLMD5.Call(text) })},
		{"strcmp", mysql, 2, 2, (*Builder).textOrder},
		{"isnumeric", sqlserver, 1, 1, (*Builder).isNumericText},
	}
}

func ofText(build func(ir.Expr) ir.Expr) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		padded := args[0].padded && !b.in(postgres)
		return Value{Expr: build(b.textArgument(args[0])), traits: traits{padded: padded}}
	}
}

// concatenated is null if any part is.
func (b *Builder) concatenated(parts []Value) ir.Expr {
	texts := make([]ir.Expr, len(parts))
	for i, part := range parts {
		texts[i] = b.text(part)
	}
	return ir.Concat(texts...)
}

func (b *Builder) pipes(args []Value) Value {
	if b.in(oracle) {
		return b.concat(args)
	}
	return of(b.concatenated(args))
}

// concatPart differs from text in PostgreSQL, whose concat keeps padding and spells a boolean in one letter.
func (b *Builder) concatPart(v Value) ir.Expr {
	if v.padded = false; v.is(ir.Boolean) && b.in(postgres) {
		return either(v.Expr, ir.Text("t"), ir.Text("f"))
	}
	return b.text(v)
}

func (b *Builder) concat(args []Value) Value {
	if b.in(mysql) {
		return of(b.concatenated(args))
	}
	var parts []ir.Expr
	for _, arg := range args {
		parts = append(parts, ir.Coalesce(b.concatPart(arg), ir.Text("")))
	}
	if slices.ContainsFunc(args, func(v Value) bool { return v.Type().NotNull }) {
		return of(ir.Concat(parts...))
	}
	return b.textResult(ir.Concat(parts...))
}

func (b *Builder) concatSeparated(args []Value) Value {
	texts := make([]ir.Expr, len(args))
	for i, arg := range args {
		texts[i] = b.concatPart(arg)
	}
	if b.in(sqlserver) {
		texts[0] = ir.Coalesce(texts[0], ir.Text(""))
	}
	return of(&ir.Call{Func: "concat_ws", Args: texts, Type: varchar.WithNotNull(ir.TypeOf(texts[0]).NotNull)})
}

func (b *Builder) characters(args []Value) Value { return small(length(b.textArgument(args[0]))) }

func (b *Builder) bytes(args []Value) Value {
	return small(intrinsic.SQLByteLength.Call(b.concatPart(args[0])))
}

// trimmed always names the characters: without them, each engine takes different white space.
func trimmed(name string, text, characters ir.Expr) ir.Expr {
	set, isFixed := textConstant(characters)
	if constant, ok := textConstant(text); ok && isFixed {
		trim := map[string]func(string, string) string{"trim": strings.Trim, "ltrim": strings.TrimLeft, "rtrim": strings.TrimRight}[name]
		return ir.Text(trim(constant, set))
	}
	if inner, ok := text.(*ir.Call); ok && isFixed && len(inner.Args) == 2 && slices.Contains([]string{"trim", "ltrim", "rtrim"}, inner.Func) {
		if innerSet, _ := textConstant(inner.Args[1]); innerSet == set {
			return ir.Func(pick(inner.Func == name, name, "trim"), varchar, inner.Args...)
		}
	}
	return ir.Func(name, varchar, text, characters)
}

func trimming(name string) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		text, characters := b.textArgument(args[0]), ir.Expr(ir.Text(" "))
		if len(args) > 1 {
			characters = b.textArgument(args[1])
		}
		if len(args) > 1 && b.in(mysql) && !args[1].isNull() {
			if whole := b.fixed(args[1], "the text to trim"); len([]rune(whole)) > 1 {
				return of(b.withoutRepeats(name, text, whole))
			}
		}
		return b.textResult(trimmed(name, text, characters))
	}
}

func padding(name string) func(*Builder, []Value) Value {
	return func(b *Builder, args []Value) Value {
		text, width, filler := b.textArgument(args[0]), b.count(args[1]), ir.Expr(ir.Text(" "))
		if len(args) > 2 {
			filler = b.textArgument(args[2])
		}
		if constant, ok := textConstant(filler); !ok || constant == "" {
			return b.Refuse("padding with a text that is empty or not a constant")
		}
		if b.in(mysql | oracle) {
			least := pick(b.in(oracle), 1, 0)
			return of(ir.If(compared(width, ir.OpGe, least), ir.Func(name, varchar, text, ir.CastTo(width, integer), filler), nil))
		}
		return of(ir.Func(name, varchar, text, ir.CastTo(atLeast(width, 0), integer), filler))
	}
}

func (b *Builder) repeat(args []Value) Value {
	text, count := b.textArgument(args[0]), b.count(args[1])
	size := length(text)
	width := ir.CastTo(b.combine(ir.OpMul, atLeast(count, 0), size), integer)
	repeated := ir.Func("rpad", varchar, ir.Text(""), width, ir.If(compared(size, ir.OpEq, 0), ir.Text(" "), text))
	if b.in(sqlserver) {
		return of(ir.If(compared(count, ir.OpGe, 0), repeated, nil))
	}
	return of(repeated)
}

func (b *Builder) replace(args []Value) Value {
	text, sought, with := b.textArgument(args[0]), b.textArgument(args[1]), ir.Expr(ir.Text(""))
	if len(args) > 2 {
		with = b.textArgument(args[2])
	}
	if b.in(oracle) {
		sought, with = ir.Coalesce(sought, ir.Text("")), ir.Coalesce(with, ir.Text(""))
	}
	if constant, ok := textConstant(sought); b.in(sqlserver) && (!ok || strings.ToLower(constant) != strings.ToUpper(constant)) {
		if b.searchRules(args...).IgnoresCase {
			return b.replaceAnyCase(text, args[1], with)
		}
	}
	// Trino finds an empty text between any two characters.
	findsNothing := ir.And(compared(length(sought), ir.OpEq, 0), ir.IsNotNull(with))
	return b.textResult(ir.If(findsNothing, text, ir.Func("replace", varchar, text, sought, with)))
}

func (b *Builder) translate(args []Value) Value {
	return b.textResult(ir.Func("translate", varchar, b.textArgument(args[0]), b.textArgument(args[1]), b.textArgument(args[2])))
}

func (b *Builder) character(args []Value) Value {
	code := b.count(args[0])
	switch n, ok := wholeConstant(code); {
	case ok && n < 128 && (n > 0 || n == 0 && !b.in(postgres)):
		return of(ir.Text(string(rune(n))))
	case ok && n >= 160 && n < 256 && b.in(sqlserver):
		return of(ir.Text(string(charmap.Windows1252.DecodeByte(byte(n)))))
	case b.in(postgres | sqlite | h2):
		return of(ir.Func("chr", varchar, ir.CastTo(code, integer)))
	}
	return b.Refuse("a character whose code is not a constant of ASCII, and so depends on the character set,")
}

func (b *Builder) codePoint(args []Value) Value {
	text := b.textArgument(args[0])
	first := intrinsic.CodePoint.Call(ir.NullIf(substr(text, whole(1), whole(1)), ir.Text("")))
	if b.in(postgres) {
		return small(ir.If(ir.Eq(text, ir.Text("")), whole(0), first))
	}
	return small(first)
}

func (b *Builder) textOrder(args []Value) Value {
	pair := b.compared([]Value{of(b.text(args[0])).collatedAs(args[0]), of(b.text(args[1])).collatedAs(args[1])}, true)
	return of(ir.Choose([]ir.When{
		{If: ir.Compare(ir.OpLt, pair...), Then: whole(-1)}, {If: ir.Compare(ir.OpEq, pair...), Then: whole(0)}, {If: ir.Compare(ir.OpGt, pair...), Then: whole(1)},
	}, nil))
}

// isNumericText holds for what converts to float or to money, which takes a lone sign, point, comma or currency symbol.
func (b *Builder) isNumericText(args []Value) Value {
	const float, money = `[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)[eEdD][-+]?[0-9]{1,2}`, `([-+] *[$£¥€\\]?|[$£¥€\\] *[-+]?)? *[0-9,]*\.?[0-9,]*`
	if isNumeric(args[0]) {
		return small(zeroOrOne(ir.IsNotNull(args[0].Expr)))
	}
	text := ir.NullIf(trimmed("trim", b.text(args[0]), ir.Text(" ")), ir.Text(""))
	return small(zeroOrOne(ir.IsTrue(matches(text, `^(`+float+`|`+money+`)[\t\n\r]*\z`))))
}
