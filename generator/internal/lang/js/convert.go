package js

import (
	"math"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// cannot stands for a conversion that is not translated. It is a gap only if a result needs it, and not for a log line.
func (x *run) cannot(t ir.Type, verb string, f form) ir.Expr {
	return x.Unavailable(t.WithNotNull(true), diag.Construct.Gapf("SQL cannot %s %s", verb, describe(f.Tag)))
}

func (x *run) truthy(v val) ir.Expr {
	return x.Fold(v, func(f form) ir.Expr {
		switch f.Tag {
		case null, undefined, nan:
			return ir.Bool(false)
		case boolean:
			return f.Expr
		case number:
			return x.compare(ir.OpNe, f.Expr, whole(0))
		case text:
			return x.compare(ir.OpNe, f.Expr, ir.Text(""))
		case unknown:
			if _, isField := x.Definition(f.Expr).(*ir.Column); !isField {
				return x.opaqueAs(f.Expr, truth.WithNotNull(true))
			}
		}
		return ir.Bool(true)
	})
}

// toNumber is JavaScript's Number(v). It is null for NaN.
func (x *run) toNumber(v val) ir.Expr {
	x.record(evidence.Hint, evidence.Number, v)
	return x.Fold(v, func(f form) ir.Expr {
		switch f.Tag {
		case number, boxedNumber:
			return f.Expr
		case null:
			return whole(0)
		case undefined, nan, invalidDate, javaDate, javaTimestamp, javaMethod, parsedObject:
			return ir.Null(ir.Int.Type())
		case boolean, boxedBoolean:
			return x.Case(f.Expr, whole(1), whole(0))
		case text, boxedText, javaText:
			return x.parseNumber(f.Expr)
		case jsDate:
			return x.env.Values.GregorianMillis(f.Expr)
		case unknown:
			return x.opaqueAs(f.Expr, double.WithNotNull(true))
		}
		switch tag := f.Tag.(type) {
		case *mutableDate:
			return x.toNumber(x.dateIn(tag))
		case *kettleValue:
			return x.kettleValueNumber(tag)
		}
		return x.parseNumber(x.toText(f.Value()))
	})
}

// isNumber is the opposite of isNaN.
func (x *run) isNumber(v val) ir.Expr {
	n := x.toNumber(v)
	if x.ReadsDouble(n, x.input) {
		n = withoutNaN(n)
	}
	return x.HasValue(n)
}

// toInteger is the whole number that a position or a count is read as.
func (x *run) toInteger(v val) ir.Expr { return ir.Coalesce(x.truncate(x.toNumber(v)), whole(0)) }

// toText is JavaScript's String(v).
func (x *run) toText(v val) ir.Expr {
	x.record(evidence.Faint, evidence.Text, v)
	return x.Fold(v, func(f form) ir.Expr {
		switch f.Tag {
		case text, boxedText, javaText:
			return f.Expr
		case null, undefined, nan:
			return ir.Text(describe(f.Tag))
		case invalidDate:
			return ir.Text("Invalid Date")
		case number, boxedNumber:
			return x.numberText(f.Expr)
		case boolean, boxedBoolean:
			return x.Case(f.Expr, ir.Text("true"), ir.Text("false"))
		case javaTimestamp:
			return intrinsic.JSTimestampText.Call(f.Expr)
		case parsedObject:
			return ir.Text("[object Object]")
		case parsedArray:
			return x.Assume(intrinsic.JSJSONJoin.Call(f.Expr, ir.Text(",")))
		case ownError:
			return x.concat(ir.Text("Error: "), f.Expr)
		case pieces:
			return intrinsic.SQLJoin.Call(f.Expr, ir.Text(","))
		case unknown:
			return x.opaqueAs(f.Expr, varchar.WithNotNull(true))
		}
		switch tag := f.Tag.(type) {
		case *object:
			if tag.isGrown {
				return x.toText(x.settledForm(f).Value())
			} else if tag.isArray {
				return x.join(tag, ir.Text(","))
			}
		case *kettleValue:
			return x.kettleValueText(tag)
		}
		return x.cannot(varchar, "give the text of", f)
	})
}

// primitive takes a field's value out of its object.
func (x *run) primitive(v val) val {
	if !v.May(boxedText, boxedNumber, boxedBoolean) {
		return v
	}
	return x.Each(v, func(f form) val {
		if tag, isBoxed := unboxed[f.Tag]; isBoxed {
			return symexec.Of(tag, f.Expr)
		}
		return f.Value()
	})
}

var unboxed = map[symexec.Tag]kind{boxedText: text, boxedNumber: number, boxedBoolean: boolean}

// joinsAsText reports whether + joins a form rather than adds it.
func joinsAsText(f form) bool {
	switch f.Tag {
	case null, undefined, nan, number, boxedNumber, boolean, boxedBoolean, unknown:
		return false
	}
	return true
}

// comparesAsText reports whether < reads a form as text, if the other side is one.
func comparesAsText(f form) bool {
	_, isDate := f.Tag.(*mutableDate)
	return joinsAsText(f) && !isDate && f.Tag != jsDate && f.Tag != invalidDate
}

func (x *run) constantText(v val) (string, bool) {
	f, isOnly := v.Only()
	if _, isKind := f.Tag.(kind); !isOnly || !isKind {
		return "", false
	}
	literal, ok := ir.AsLiteral(x.toText(v))
	if !ok {
		return "", false
	}
	return literal.Text, true
}

// fixedText reads an argument that SQL needs when it is written.
func (x *run) fixedText(v val, what string) string {
	if f, ok := v.Only(); ok && f.Expr != nil && x.parameters[x.Definition(f.Expr)] != nil {
		fixed, err := x.parameters[x.Definition(f.Expr)].Resolved()
		x.Must(err)
		return fixed
	}
	fixed, ok := x.constantText(v)
	if !ok {
		x.Refuse("%s depends on the data", what)
	}
	return fixed
}

func (x *run) fixedInt(v val, what string) int {
	n, ok := numberIn(x.toInteger(v))
	if !ok {
		x.Refuse("%s depends on the data", what)
	}
	return int(math.Max(math.Min(n, math.MaxInt32), math.MinInt32))
}
