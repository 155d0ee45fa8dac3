package js

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (x *run) call(e *ast.CallExpression) val {
	dot, isMethod := e.Callee.(*ast.DotExpression)
	if !isMethod {
		callee, args := x.eval(e.Callee), x.evalAll(e.ArgumentList)
		return x.Each(callee, func(f form) val { return x.apply(f, args) })
	}
	receiver, name := x.receiver(dot.Left), dot.Identifier.Name.String()
	args := x.evalAll(e.ArgumentList)
	if isParsed(receiver) {
		result, isTaken := x.eachParsed(receiver, name, func(f form) val { return x.method(f, name, args) })
		if !isTaken {
			x.Refuse("it calls the method %s of parsed JSON", name)
		}
		return result
	}
	_, isTemporary := dot.Left.(*ast.CallExpression)
	return x.Each(receiver, func(f form) val {
		if f.Tag == pieces && !isTemporary && slices.Contains([]string{"pop", "shift", "sort", "reverse"}, name) {
			x.Refuse("it calls %s on an array whose length depends on the data", name)
		}
		result := x.method(f, name, args)
		if result.Forms == nil {
			x.Refuse("it calls the method %s of %s", name, describe(f.Tag))
		}
		return result
	})
}

func (x *run) apply(callee form, args []val) val {
	switch tag := callee.Tag.(type) {
	case function:
		return x.callFunction(tag, args)
	case builtin:
		return x.callBuiltin(string(tag), args)
	case javaName:
		return x.callJava(string(tag), args)
	}
	x.Refuse("it calls %s", describe(callee.Tag))
	return val{}
}

// method calls a method of one form. It returns no forms for a method that is not translated.
func (x *run) method(f form, name string, args []val) val {
	switch tag := f.Tag.(type) {
	case builtin, javaName:
		return x.Each(x.member(f.Value(), textOf(ir.Text(name))), func(callee form) val { return x.apply(callee, args) })
	case jobObject:
		return x.jobMethod(tag, name, args)
	case *object:
		return x.objectMethod(tag, name, args)
	case pattern:
		return x.patternMethod(tag, name, args)
	case *mutableDate:
		return x.mutableDateMethod(tag, name, args)
	case *kettleValue:
		return x.kettleValueMethod(tag, name, args)
	case *dateFormat:
		return x.dateFormatMethod(tag, name, args)
	case *calendar:
		return x.calendarMethod(tag, name, args)
	}
	x.record(evidence.Likely, shapeWithMethod(name), f.Value())
	switch f.Tag {
	case null, undefined:
		return just(undefined) // the row has failed
	case text, boxedText:
		return x.textMethod(f.Expr, name, args)
	case javaText:
		return x.javaTextMethod(f.Expr, name, args)
	case javaWhole:
		if slices.Contains([]string{"longValue", "doubleValue"}, name) || name == "intValue" && ir.TypeOf(f.Expr).Base == ir.Int {
			return numberOf(f.Expr)
		}
	case parsedObject, parsedArray:
		return x.parsedMethod(f, name, args)
	case exception, ownError:
		if name == "toString" || name == "getMessage" && f.Tag == exception {
			return textOf(x.toText(f.Value()))
		}
	case pieces:
		return x.piecesMethod(f.Expr, name, args)
	case jsDate, javaDate, javaTimestamp, invalidDate:
		return x.dateMethod(f, name, args)
	case unknown:
		return x.unknownMethod(f, name, args)
	case number, boxedNumber, nan, boolean, boxedBoolean:
		return x.numberMethod(f, name, args)
	}
	return val{}
}

// unknownMethod accepts a method that a field of any type has.
func (x *run) unknownMethod(f form, name string, args []val) val {
	guesses := []struct {
		tag  kind
		held ir.Type
	}{{text, varchar}, {javaDate, timestamp}, {number, double}}
	for _, guess := range guesses {
		if result := x.method(form{Tag: guess.tag, Expr: x.opaqueAs(f.Expr, guess.held.WithNotNull(true))}, name, args); result.Forms != nil {
			return result
		}
	}
	return val{}
}

var commonTextMethods = []string{
	"charAt", "indexOf", "lastIndexOf", "match", "replace", "search", "slice", "split", "substr", "substring",
	"toLowerCase", "toUpperCase", "trim", "equals", "equalsIgnoreCase",
}

func (x *run) numberMethod(f form, name string, args []val) val {
	isNumber := f.Tag != boolean && f.Tag != boxedBoolean
	switch {
	case name == "toString" && len(args) == 0:
		return textOf(x.toText(f.Value()))
	case name == "valueOf":
		return x.primitive(f.Value())
	case name == "toFixed" && isNumber:
		places := x.fixedInt(arg(args, 0), "the number of places")
		if places < 0 || places > 15 {
			x.Refuse("it calls toFixed with %d places", places)
		}
		fixed := intrinsic.JSToFixed.Call(ir.CastTo(x.toNumber(f.Value()), double)).With("places", places)
		return textOf(ir.Coalesce(fixed, ir.Text("NaN")))
	case slices.Contains(commonTextMethods, name):
		x.FailIf(ir.Bool(true), "%s has no method %s", describe(f.Tag), name)
		return just(undefined)
	}
	return val{}
}

func (x *run) member(owner, key val) val {
	if isParsed(owner) {
		return x.parsedMember(owner, key)
	}
	return x.Each(owner, func(f form) val {
		name, isFixed := x.constantText(key)
		switch tag := f.Tag.(type) {
		case *object:
			if tag.isGrown && name == "length" {
				return x.parsedMember(x.settledForm(f).Value(), key)
			} else if tag.isGrown {
				return x.grownElement(tag, key)
			}
			return x.lookUp(tag, key)
		case builtin:
			if isFixed {
				return x.builtinMember(string(tag) + "." + name)
			}
		case javaName:
			if isFixed {
				return javaMember(string(tag) + "." + name)
			}
		case *calendar:
			if field, ok := jdk.CalendarConstants[name]; ok {
				return wholeOf(field)
			}
		}
		isText := f.Tag == text || f.Tag == boxedText || f.Tag == unknown
		switch {
		case f.Tag == null || f.Tag == undefined:
			return just(undefined) // the row has failed
		case isFixed && (f.Tag == exception || f.Tag == ownError):
			return x.errorMember(f, name)
		case name == "length" && f.Tag == javaText:
			return just(javaMethod)
		case name == "NaN" && f.Tag == javaText:
			return just(undefined) // as in s[s.length - 1], where length is a method
		case name == "length" && isText:
			return numberOf(x.jdk.Length(x.toText(f.Value())))
		case name == "length" && f.Tag == rowArray:
			return numberOf(x.job.ResultRows)
		case name == "length" && f.Tag == pieces:
			return numberOf(intrinsic.JSCount.Call(f.Expr))
		case name == "length" && (f.Tag == number || f.Tag == boxedNumber || f.Tag == nan || f.Tag == boolean):
			return just(undefined)
		case f.Tag == javaPieces:
			return x.javaPiecesMember(f.Expr, name, key)
		case f.Tag == pieces:
			return symexec.Either(text, intrinsic.JSElement.Call(f.Expr, x.index(key)), undefined)
		case isText && !key.May(text):
			s, at := x.toText(f.Value()), x.index(key)
			return symexec.Either(text, ir.NullIf(x.Case(ir.IsTrue(x.compare(ir.OpGe, at, whole(0))), x.take(s, at, whole(1)), ir.Text("")), ir.Text("")), undefined)
		case isFixed:
			x.Refuse("it reads the property %s of %s", name, describe(f.Tag))
		}
		x.Refuse("it reads a computed property of %s", describe(f.Tag))
		return val{}
	})
}

// index reads a key as a position. It is null for a key that names none.
func (x *run) index(key val) ir.Expr {
	return x.Fold(key, func(f form) ir.Expr {
		switch f.Tag {
		case number, boxedNumber, unknown:
			n := x.toNumber(f.Value())
			return x.Case(ir.IsTrue(x.compare(ir.OpEq, n, x.rounded("floor", n))), x.truncate(n), ir.Null(bigint))
		case null, undefined, nan, boolean, boxedBoolean:
			return ir.Null(bigint)
		}
		s := x.toText(f.Value())
		if cast, ok := x.Definition(s).(*ir.Cast); ok && ir.TypeOf(cast.Value).IsWhole() {
			return cast.Value
		}
		n := x.truncate(x.parseNumber(s))
		return x.Case(ir.IsTrue(x.compare(ir.OpEq, x.numberText(n), s)), n, ir.Null(bigint))
	})
}

func (x *run) construct(callee val, args []val) val {
	return x.Each(callee, func(f form) val {
		switch f.Tag {
		case builtin("Date"):
			return x.newDate(args)
		case builtin("Array"), builtin("Object"), builtin("RegExp"), builtin("Error"):
			return x.apply(f, args)
		case builtin("String"):
			return symexec.Of(boxedText, x.toText(x.apply(f, args)))
		}
		if name, ok := f.Tag.(javaName); ok {
			return x.callJava(string(name), args)
		}
		x.Refuse("it makes an object with new %s", describe(f.Tag))
		return val{}
	})
}
