package calc

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/textfunc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var texts = map[string]Function{
	"UPPER_CASE": edit(value.Upper), "LOWER_CASE": edit(value.Lower), "INIT_CAP": edit(textfunc.InitCap),
	"MASK_XML": edit(textfunc.EscapeXML), "UNESCAPE_XML": edit(textfunc.UnescapeXML),
	"ESCAPE_HTML": edit(textfunc.EscapeHTML), "UNESCAPE_HTML": edit(textfunc.UnescapeHTML),
	"ESCAPE_SQL": edit(textfunc.EscapeSQL), "USE_CDATA": edit(textfunc.CDATA),
	"GET_ONLY_DIGITS": edit(textfunc.OnlyDigits), "REMOVE_DIGITS": edit(textfunc.WithoutDigits),

	"REMOVE_CR": remove('\r'), "REMOVE_LF": remove('\n'), "REMOVE_CRLF": remove('\r', '\n'), "REMOVE_TAB": remove('\t'),

	"BYTE_TO_HEX_ENCODE": hexadecimal(intrinsic.HexEncode, 2), "CHAR_TO_HEX_ENCODE": hexadecimal(intrinsic.HexEncode, 4),
	"HEX_TO_BYTE_DECODE": hexadecimal(intrinsic.HexDecode, 2), "HEX_TO_CHAR_DECODE": hexadecimal(intrinsic.HexDecode, 4),

	"METAPHONE":       edit(func(text ir.Expr) ir.Expr { return intrinsic.Metaphone.Call(text) }),
	"SOUNDEX":         edit(func(text ir.Expr) ir.Expr { return intrinsic.Soundex.Call(text) }),
	"REFINED_SOUNDEX": edit(func(text ir.Expr) ir.Expr { return intrinsic.Soundex.Call(text).With("refined", true) }),

	"STRING_LEN": {1, ir.KindInteger, func(c *call) ir.Value {
		return integer(ir.Coalesce(value.Length(c.javaText(c.a)), ir.Whole(0)))
	}},
	"DAMERAU_LEVENSHTEIN": {2, ir.KindInteger, func(c *call) ir.Value {
		return integer(intrinsic.DamerauLevenshtein.Call(intrinsic.Halves.Call(c.javaText(c.a)), intrinsic.Halves.Call(c.javaText(c.b))))
	}},
	"LEVENSHTEIN_DISTANCE": {2, ir.KindInteger, func(c *call) ir.Value {
		return integer(intrinsic.Levenshtein.Call(c.javaText(c.a), c.javaText(c.b)))
	}},
}

func edit(change func(ir.Expr) ir.Expr) Function {
	return Function{1, ir.KindString, func(c *call) ir.Value { return value.String(change(c.javaText(c.a))) }}
}

func remove(characters ...rune) Function {
	return edit(func(text ir.Expr) ir.Expr { return textfunc.Without(text, characters...) })
}

// hexadecimal gives null for empty text, except where it encodes bytes.
func hexadecimal(coding *intrinsic.Func, width int) Function {
	return Function{1, ir.KindString, func(c *call) ir.Value {
		text := value.String(c.convert(c.a, ir.KindString))
		if coding != intrinsic.HexEncode || width != 2 {
			text.Expr = c.EmptyAsNull(text)
		}
		return text.With(coding.Call(text.Expr).With("width", width))
	}}
}

// javaText is Java's own text of a value, which heeds neither mask nor trimming.
func (c *call) javaText(operand ir.Value) ir.Expr {
	switch operand.Kind {
	case ir.KindString:
		return ir.CastTo(operand.Expr, varchar)
	case ir.KindBoolean:
		operand.Format = ir.Format{Length: ir.SizeOf(len("true"))}
	case ir.KindInteger, ir.KindNumber:
	default:
		return c.refuse(diag.Construct.Gapf("it takes Java's own text of a value of type %s", operand.Kind)).Expr
	}
	text, err := c.PlainText(operand)
	if err != nil {
		return c.refuse(err).Expr
	}
	return text
}
