package js

import (
	"math"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var (
	constants = map[string]float64{
		"NaN": math.NaN(), "Infinity": math.Inf(1), "Math.PI": math.Pi, "Math.E": math.E, "Math.LN2": math.Ln2, "Math.LN10": math.Ln10,
		"Math.SQRT2": math.Sqrt2, "Number.NaN": math.NaN(), "Number.MAX_VALUE": math.MaxFloat64,
		"Number.POSITIVE_INFINITY": math.Inf(1), "Number.NEGATIVE_INFINITY": math.Inf(-1),
		"CONTINUE_TRANSFORMATION": continueRow, "SKIP_TRANSFORMATION": skipRow, "ABORT_TRANSFORMATION": abortRun, "ERROR_TRANSFORMATION": failRun,
	}
	// namespaces are used without being called, so that no field is taken to have their names.
	namespaces = strings.Fields("Math JSON Date String Number Boolean Array Object RegExp XML undefined arguments")
	javaRoots  = strings.Fields("Packages java javax org com")
	// engineObjects are what Kettle puts in a script's scope of itself.
	engineObjects = strings.Fields("_step_ row rowMeta _TransformationName_")
)

func isReserved(name string) bool {
	_, isConstant := constants[name]
	return isConstant || slices.Contains(namespaces, name) || slices.Contains(javaRoots, name) || slices.Contains(engineObjects, name)
}

// predefined gives the value of a name that the script has not set.
func (x *run) predefined(name string) (val, bool) {
	if x.job != nil {
		if v, ok := x.jobGlobal(name); ok {
			return v, true
		}
	}
	switch _, isConstant := constants[name]; {
	case name == "undefined":
		return just(undefined), true
	case slices.Contains(engineObjects, name):
		x.Refuse("it uses Kettle's own object %s", name)
	case slices.Contains(javaRoots, name):
		return just(javaName(name)), true
	case isConstant, slices.Contains(namespaces, name), x.usage.called[name] && !x.usage.assigned[name]:
		return x.builtinMember(name), true
	}
	return val{}, false
}

func (x *run) builtinMember(name string) val {
	if n, ok := constants[name]; ok {
		return numberOf(constant(n))
	}
	return just(builtin(name))
}

func (x *run) callBuiltin(name string, args []val) val {
	first := arg(args, 0)
	if function, ok := strings.CutPrefix(name, "Math."); ok {
		return numberOf(x.math(function, args))
	}
	switch {
	case name == "String" && len(args) == 0:
		return textOf(ir.Text(""))
	case name == "String":
		return textOf(x.toText(first))
	case name == "Number" && len(args) == 0:
		return wholeOf(0)
	case name == "Number":
		return numberOf(x.toNumber(first))
	case name == "Boolean":
		return booleanOf(x.truthy(first))
	case name == "isNaN":
		return booleanOf(x.Not(x.isNumber(first)))
	case name == "isFinite":
		return booleanOf(ir.IsTrue(x.compare(ir.OpLt, x.math("abs", args), ir.Float(math.Inf(1)))))
	case name == "parseInt":
		return numberOf(x.parseInt(first, x.fixedInt(arg(args, 1), "the radix")))
	case name == "parseFloat":
		return numberOf(x.Fold(first, x.parseFloat))
	case name == "Array" && (len(args) != 1 || !first.May(number, nan, unknown)):
		return x.newArray(args)
	case name == "Array":
		return x.newArray(slices.Repeat([]val{just(undefined)}, min(max(x.fixedInt(first, "the length of an array"), 0), longestArray+1)))
	case name == "Object" && len(args) == 0:
		return just(&object{age: x.now()})
	case name == "RegExp" && len(args) == 1:
		return just(x.patternOf(first))
	case name == "RegExp":
		return just(pattern{x.patternOf(first).source, x.fixedText(arg(args, 1), "the flags of a regular expression")})
	case name == "JSON.parse" && len(args) == 1:
		return x.parseJSON(first)
	case name == "JSON.stringify" && len(args) == 1:
		return symexec.Either(text, x.stringify(first), undefined)
	case name == "Array.isArray":
		return booleanOf(x.isArray(first))
	case name == "Object.keys":
		keys, isTaken := x.eachParsed(first, "", x.ownKeys)
		if !isTaken {
			x.Refuse("it lists the keys of %s", describe(first.Forms[0].Tag))
		}
		return keys
	case name == "Error":
		return x.newError(first)
	case name == "Date.now":
		return numberOf(x.env.Values.EpochMillis(x.env.Values.Now()))
	case name == "String.fromCharCode":
		characters := make([]ir.Expr, len(args))
		for i, code := range args {
			characters[i] = x.character(x.toInteger(code))
		}
		return textOf(x.concat(characters...))
	}
	return x.callKettle(name, args)
}

func (x *run) character(code ir.Expr) ir.Expr {
	const firstSurrogate = 0xD800
	if n, ok := numberIn(code); ok && n >= 0 && n < firstSurrogate {
		return ir.Text(string(rune(n)))
	}
	x.GiveUpIf(x.Not(ir.Compare(ir.OpBetween, code, whole(0), whole(firstSurrogate-1))), "a character's code is out of the range that SQL holds")
	return ir.Func("chr", varchar, ir.CastTo(x.extreme("least", x.extreme("greatest", code, whole(0)), whole(firstSurrogate-1)), ir.Int.Type()))
}

func (x *run) parseInt(v val, radix int) ir.Expr {
	if radix != 0 && (radix < 2 || radix > 36) {
		return constant(math.NaN())
	}
	return x.Fold(v, func(f form) ir.Expr {
		isNumber := (f.Tag == number || f.Tag == boxedNumber) && (radix == 0 || radix == 10)
		switch {
		case isNumber && ir.TypeOf(f.Expr).IsWhole():
			return f.Expr
		case isNumber && ir.TypeOf(f.Expr).Base == ir.Decimal && ir.TypeOf(f.Expr).Scale <= 6:
			return x.truncate(f.Expr) // no smaller number is printed with an exponent
		case (isAbsent(f) || f.Tag == nan) && radix <= 16:
			return constant(math.NaN())
		}
		s := x.toText(f.Value())
		if literal, ok := ir.AsLiteral(s); ok && (radix == 10 || radix == 0 && !strings.Contains(" "+literal.Text, " 0")) && isDigits(literal.Text) {
			return x.parseNumber(s)
		}
		call := intrinsic.JSParseInt.Call(s)
		if radix != 0 {
			return call.With("radix", radix)
		}
		return call
	})
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func (x *run) parseFloat(f form) ir.Expr {
	switch f.Tag {
	case number, boxedNumber:
		return f.Expr
	case null, undefined, nan, boolean, boxedBoolean:
		return constant(math.NaN())
	}
	s := x.toText(f.Value())
	if literal, ok := ir.AsLiteral(s); ok && plainNumber.MatchString(literal.Text) {
		return x.parseNumber(s)
	}
	return intrinsic.JSParseFloat.Call(s)
}

func (x *run) math(function string, args []val) ir.Expr {
	numbers := []ir.Expr{x.toNumber(arg(args, 0))}
	for i := 1; i < len(args); i++ {
		numbers = append(numbers, x.toNumber(args[i]))
	}
	n := numbers[0]
	where := func(domain ir.Expr) ir.Expr { return x.Case(ir.IsTrue(domain), ir.CastTo(n, double), ir.Null(double)) }
	second := ir.CastTo(x.toNumber(arg(args, 1)), double)
	switch fixed, isFixed := numberIn(n); {
	case function == "random":
		x.Refuse("it calls Math.random, which gives other rows on every run")
	case len(args) == 0:
		x.Refuse("it calls Math.%s with no argument", function)
	case slices.ContainsFunc(numbers, ir.IsNullLiteral) && function != "pow":
		return constant(math.NaN())
	case function == "abs" && isFixed:
		return constant(math.Abs(fixed))
	case function == "pow" && isFixed && !ir.IsNullLiteral(second):
		if exponent, ok := numberIn(second); ok && exponent == math.Trunc(exponent) && fixed == math.Trunc(fixed) && exponent >= 0 {
			return constant(math.Pow(fixed, exponent))
		}
	}
	switch function {
	case "floor", "ceil", "round":
		return x.rounded(function, n)
	case "abs":
		if ir.TypeOf(n).Base == ir.Int {
			n = ir.CastTo(n, bigint)
		}
		return ir.Func("abs", ir.TypeOf(n), n)
	case "max":
		return x.extreme("greatest", numbers...)
	case "min":
		return x.extreme("least", numbers...)
	case "pow":
		power := ir.Func("power", double, ir.CastTo(n, double), second)
		if exponent, ok := numberIn(second); ok && exponent != 0 && exponent == math.Trunc(exponent) {
			return power
		}
		return x.Case(ir.IsTrue(x.compare(ir.OpEq, second, whole(0))), whole(1), withoutNaN(power))
	case "sqrt":
		if x.isCount(n) {
			return ir.Func("sqrt", double, ir.CastTo(n, double))
		}
		return ir.Func("sqrt", double, where(x.compare(ir.OpGe, n, whole(0))))
	case "log":
		return x.Case(ir.IsTrue(x.compare(ir.OpEq, n, whole(0))), ir.Float(math.Inf(-1)), ir.Func("ln", double, where(x.compare(ir.OpGt, n, whole(0)))))
	case "asin", "acos":
		return ir.Func(function, double, where(ir.Compare(ir.OpBetween, n, whole(-1), whole(1))))
	case "sin", "cos", "tan":
		if x.mayBeInfinite(n) {
			n = where(ir.Compare(ir.OpLt, ir.Func("abs", double, n), ir.Float(math.Inf(1))))
		}
		return ir.Func(function, double, ir.CastTo(n, double))
	case "exp", "atan":
		return ir.Func(function, double, ir.CastTo(n, double))
	case "atan2":
		return ir.Func(function, double, ir.CastTo(n, double), second)
	}
	x.Refuse("it calls Math.%s", function)
	return nil
}
