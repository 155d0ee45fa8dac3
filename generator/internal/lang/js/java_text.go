package js

import (
	"fmt"
	"math"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/regex"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// javaTextMethod calls a method of java.lang.String, or else one of JavaScript's that it does not have.
func (x *run) javaTextMethod(s ir.Expr, name string, args []val) val {
	ofJava := func(e ir.Expr) val { return symexec.Of(javaText, x.Assume(e)) }
	if name != "equals" && name != "equalsIgnoreCase" {
		for _, argument := range args {
			x.FailIf(x.Is(argument, null), "%s is given null", name)
		}
		args = slices.Clone(args)
		for i := range args {
			args[i] = x.Without(args[i], null)
		}
	}
	first := arg(args, 0)
	_, takesPattern := first.Forms[0].Tag.(pattern)
	switch {
	case name == "length":
		return numberOf(x.jdk.Length(s))
	case name == "isEmpty":
		return booleanOf(x.compare(ir.OpEq, s, ir.Text("")))
	case name == "trim":
		return ofJava(x.must(x.javaPattern(`^[\x00-\x20]+|[\x00-\x20]+\z`).ReplaceAll(s, regex.Plain(ir.Text("")))))
	case name == "equals" || name == "equalsIgnoreCase":
		isText := x.Is(first, text, javaText, boxedText, unknown)
		if first.May(boxedText) {
			break
		}
		return booleanOf(ir.And(isText, x.truthy(x.textMethod(s, name, args))))
	case name == "contains":
		return booleanOf(jdk.Contains(s, x.toText(first)))
	case name == "matches":
		return booleanOf(x.Assume(x.must(x.javaPattern(x.fixedText(first, "the regular expression")).Matches(s))))
	case name == "replace" && !takesPattern:
		return ofJava(x.replaceAll(s, x.toText(first), x.toText(arg(args, 1))))
	case name == "replaceAll" || name == "replaceFirst":
		return ofJava(x.javaReplace(s, first, arg(args, 1), name == "replaceAll"))
	case name == "split" && len(args) == 1 && !takesPattern:
		return symexec.Of(javaPieces, x.Assume(x.must(x.javaPattern(x.fixedText(first, "the separator")).Split(s))))
	case name == "substring":
		var to ir.Expr
		if len(args) > 1 {
			to = x.bounded(x.integerOr(args[1], x.jdk.Length(s)))
		}
		return ofJava(x.jdk.Substring(s, x.bounded(x.toInteger(first)), to))
	case slices.Contains([]string{"toString", "toUpperCase", "toLowerCase", "concat"}, name):
		return ofJava(x.toText(x.textMethod(s, name, args)))
	case name == "indexOf" && first.May(number), name == "lastIndexOf" && first.May(number):
	case name == "indexOf":
		return numberOf(x.jdk.IndexOf(s, x.toText(first), x.bounded(x.toInteger(arg(args, 1)))))
	case slices.Contains([]string{"lastIndexOf", "startsWith", "endsWith", "substr", "slice", "match", "search", "charCodeAt"}, name):
		return x.textMethod(s, name, args)
	}
	return val{}
}

func (x *run) javaPiecesMember(array ir.Expr, name string, key val) val {
	count := intrinsic.PieceCount.Call(array)
	if name == "length" {
		return numberOf(count)
	}
	if key.May(text, boxedText, javaText) {
		x.Refuse("it reads a property of %s", javaPieces)
	}
	at := x.index(key)
	x.FailIf(x.Not(x.HasValue(at)), "%s is given a position that is no whole number", javaPieces)
	element := intrinsic.JSElement.Call(array, at)
	return symexec.Either(javaText, x.Case(ir.IsTrue(x.compare(ir.OpLt, at, count)), element, ir.Null(varchar)), undefined)
}

// javaParser is a static method that reads a number from a text.
type javaParser struct {
	held ir.Base
	tag  kind
}

var javaParsers = map[string]javaParser{
	"java.lang.Integer.parseInt": {ir.Int, number}, "java.lang.Integer.valueOf": {ir.Int, javaWhole},
	"java.lang.Long.parseLong": {ir.BigInt, number}, "java.lang.Long.valueOf": {ir.BigInt, javaWhole},
}

// isText reports whether Rhino picks a method's overload for a String, as it does for null.
func (x *run) isText(v val) bool {
	return ir.IsBool(x.Is(v, text, boxedText, javaText, null, undefined), true) || x.isOpaque(v)
}

func (x *run) parseInJava(parser javaParser, v val, radixes []val) val {
	s, radix := x.toText(v), 10
	if len(radixes) > 0 {
		radix = x.fixedInt(radixes[0], "the radix")
	}
	n := x.parseLong(s)
	if radix != 10 {
		if radix < 2 || radix > 36 || parser.held != ir.Int {
			x.Refuse("it has Java read a Long, or a number in the radix %d", radix)
		}
		// Longer numbers are out of range, and could overflow on their way to being found so.
		most := int(math.Ceil(32 / math.Log2(float64(radix))))
		digits := ir.Text(fmt.Sprintf(`\A[-+]?0*(?i:[%s]){1,%d}\z`, "0123456789abcdefghijklmnopqrstuvwxyz"[:radix], most))
		n = intrinsic.JSParseInt.Call(intrinsic.RegexGroup.Call(s, digits)).With("radix", radix)
	}
	if parser.held == ir.Int {
		n = &ir.Cast{Value: n, Type: ir.Int.Type(), Try: true}
	}
	n = x.Name("number", n)
	x.FailIf(ir.Or(x.Is(v, null), x.Not(x.HasValue(n))), "Java cannot read a text as a number")
	return symexec.Of(parser.tag, x.Assume(n))
}
