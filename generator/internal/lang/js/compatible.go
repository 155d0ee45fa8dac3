package js

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// kettleValue is a field in compatibility mode: an object of Kettle 2.5's class Value, which its methods change.
// Its content is a variable whose forms are null, unknown, or tagged with a Kettle type.
type kettleValue struct {
	age
	name string
	kind ir.Kind
	// length pads its text, until the value takes another type.
	length    int
	isChanged bool
}

func (x *run) newKettleValue(field ir.Field) *kettleValue {
	v := &kettleValue{age: x.now(), name: field.Name, kind: field.Kind, length: field.Format.Length.N}
	var tag symexec.Tag = field.Kind
	content := ir.Expr(field.Column)
	switch {
	case field.Kind == ir.KindUnknown || !field.Column.Type.Known():
		tag = unknown
	case field.Kind == ir.KindString:
		content = x.env.Values.EmptyAsNull(field.Value().With(x.as(field.Value(), ir.KindString)))
	case field.Kind == ir.KindTimestamp:
		tag, v.kind = ir.KindDate, ir.KindDate
	}
	x.Set(cell(v, v.name), symexec.Either(tag, x.env.Values.Moment(content), null))
	return v
}

func (x *run) content(v *kettleValue) val { return x.Get(cell(v, v.name)) }

// contentAs is the getter of a type. It is null for null.
func (x *run) contentAs(v *kettleValue, to ir.Kind) ir.Expr {
	held := value.Storage(to)
	x.record(evidence.Hint, evidence.OfKind(to), x.content(v))
	return x.Fold(x.content(v), func(f form) ir.Expr {
		from, _ := f.Tag.(ir.Kind)
		switch {
		case f.Tag == null:
			return ir.Null(held)
		case f.Tag == unknown:
			return x.opaqueAs(f.Expr, held.WithNotNull(true))
		case from == to, to == ir.KindNumber && from == ir.KindInteger:
			return f.Expr
		case from == ir.KindString && to == ir.KindInteger:
			return ir.Coalesce(x.parseLong(value.Trim(f.Expr, ir.TrimLeft)), whole(0))
		case from == ir.KindString && to == ir.KindNumber:
			return ir.Coalesce(x.parseDouble(f.Expr), whole(0))
		case from == ir.KindString && to == ir.KindBoolean:
			return ir.IsTrue(x.as(value.String(f.Expr), to))
		case from == ir.KindBoolean && value.IsNumeric(to):
			return x.Case(f.Expr, whole(1), whole(0))
		case from == ir.KindDate && value.IsNumeric(to):
			return x.env.Values.EpochMillis(f.Expr)
		case value.IsNumeric(from) && to == ir.KindBoolean:
			return x.compare(ir.OpNe, f.Expr, whole(0))
		case value.IsNumeric(from) && value.IsNumeric(to):
			return x.as(ir.Value{Expr: f.Expr, Kind: from}, to)
		case to == ir.KindString && from != ir.KindBigNumber && from != ir.KindBinary:
			return x.Assume(x.must(x.env.Values.PlainText(ir.Value{Expr: f.Expr, Kind: from})))
		}
		return x.cannot(held, "read as "+string(to), form{Tag: kind("a field of the type " + from)})
	})
}

// kettleValueText is toString, which pads to the field's length.
func (x *run) kettleValueText(v *kettleValue) ir.Expr {
	return x.Fold(x.content(v), func(f form) ir.Expr {
		switch f.Tag {
		case null:
			return ir.Text(strings.Repeat(" ", min(v.length, longestPadding)))
		case unknown, ir.KindDate:
			return x.Assume(x.contentAs(v, ir.KindString))
		case ir.KindBoolean:
			return x.toText(booleanOf(f.Expr))
		case ir.KindInteger:
			digits := cmp.Or(strings.Repeat("0", min(v.length, longestPadding)), "0")
			return x.formatNumber(f.Expr, ir.Format{Mask: " " + digits + ";-" + digits})
		case ir.KindString:
			if v.length == 0 {
				return f.Expr
			}
		}
		return x.cannot(varchar, "give the padded text of", form{Tag: v})
	})
}

const longestPadding = 16384

// kettleValueNumber reads a Value's text as a number, as an operator does.
func (x *run) kettleValueNumber(v *kettleValue) ir.Expr {
	if content := x.content(v); !content.May(ir.KindString, ir.KindNumber, ir.KindBigNumber, ir.KindDate, ir.KindBoolean, ir.KindBinary) {
		return ir.Coalesce(x.contentAs(v, ir.KindNumber), whole(0))
	}
	return x.parseNumber(x.kettleValueText(v))
}

func (x *run) kettleValueMethod(v *kettleValue, name string, args []val) val {
	switch name {
	case "getString":
		return symexec.Either(javaText, x.contentAs(v, ir.KindString), null)
	case "getInteger":
		return numberOf(ir.Coalesce(x.contentAs(v, ir.KindInteger), whole(0)))
	case "getNumber":
		return numberOf(x.asDouble(ir.Coalesce(x.contentAs(v, ir.KindNumber), whole(0))))
	case "getBoolean":
		return booleanOf(ir.IsTrue(x.contentAs(v, ir.KindBoolean)))
	case "getDate":
		return symexec.Either(javaDate, x.contentAs(v, ir.KindDate), null)
	case "isNull":
		return booleanOf(x.Is(x.content(v), null))
	case "getName":
		return symexec.Of(javaText, ir.Text(v.name))
	case "toString":
		if len(args) == 0 {
			return symexec.Of(javaText, x.kettleValueText(v))
		}
	case "Clone":
		clone := *v
		clone.age = x.now()
		x.Set(cell(&clone, v.name), x.content(v))
		return just(&clone)
	case "setNull":
		x.change(v, v.kind, x.Merge(ir.Or(ir.Bool(len(args) == 0), x.truthy(arg(args, 0))), just(null), x.content(v)))
		return just(undefined)
	case "setValue":
		content := x.Each(arg(args, 0), x.contentOf)
		for _, f := range content.Forms {
			if to, ok := f.Tag.(ir.Kind); ok || f.Tag == unknown {
				x.change(v, to, content)
			}
		}
		return just(undefined)
	}
	if to, edit := x.edit(v, name, args); edit != nil {
		isPresent := x.Not(x.Is(x.content(v), null))
		x.change(v, to, x.Choose(isPresent, func() val { return symexec.Either(to, edit(), null) }, func() val { return just(null) }))
		return just(v)
	}
	return val{}
}

func (x *run) change(v *kettleValue, to ir.Kind, content val) {
	if to != v.kind {
		v.kind, v.length = to, 0
	}
	v.isChanged = true
	x.Set(cell(v, v.name), content)
}

// contentOf is what setValue stores.
func (x *run) contentOf(f form) val {
	if other, ok := f.Tag.(*kettleValue); ok {
		return x.content(other)
	}
	switch {
	case f.Tag == unknown:
		return f.Value()
	case f.Tag == text || f.Tag == javaText:
		return symexec.Of(ir.KindString, f.Expr)
	case f.Tag == number:
		return symexec.Of(ir.KindNumber, f.Expr)
	case f.Tag == boolean:
		return symexec.Of(ir.KindBoolean, f.Expr)
	case isDate(f):
		return symexec.Of(ir.KindDate, x.momentOrNull(f))
	case f.Tag == null || f.Tag == nan:
		x.FailIf(ir.Bool(true), "setValue is given %s", describe(f.Tag))
		return symexec.Of(ir.KindNumber, whole(0))
	}
	x.Refuse("it gives setValue %s", describe(f.Tag))
	return val{}
}

// edit gives the type and the content after a method that changes a value which is not null. It is nil for any other.
func (x *run) edit(v *kettleValue, name string, args []val) (ir.Kind, func() ir.Expr) {
	as := func(to ir.Kind) ir.Expr { return x.Assume(x.contentAs(v, to)) }
	of := func(only ir.Kind) ir.Expr {
		x.FailIf(x.Not(x.Is(x.content(v), only, unknown)), "%s needs a field of the type %s", name, only)
		return as(only)
	}
	fixed := func(i int) string {
		if i >= len(args) {
			return ""
		}
		return x.fixedText(args[i], "an argument of "+name)
	}
	symbols := func() ir.Format {
		return ir.Format{Mask: cmp.Or(fixed(0), "#,##0.###"), Decimal: fixed(1), Grouping: fixed(2), Currency: fixed(3)}
	}
	for _, argument := range args {
		if _, isValue := argument.Forms[0].Tag.(*kettleValue); isValue {
			return "", nil
		}
	}
	switch {
	case name == "upper" || name == "lower":
		return ir.KindString, func() ir.Expr { return recased(as(ir.KindString), name == "upper") }
	case name == "trim":
		return ir.KindString, func() ir.Expr { return value.Trim(as(ir.KindString), ir.TrimBoth) }
	case name == "replace" && len(args) == 2:
		return ir.KindString, func() ir.Expr {
			with := x.Fold(args[1], func(f form) ir.Expr {
				if f.Tag == null {
					return ir.Null(varchar)
				}
				return x.toText(f.Value())
			})
			return x.replaceAll(as(ir.KindString), x.toText(args[0]), with)
		}
	case name == "substr" && len(args) > 0:
		return ir.KindString, func() ir.Expr {
			if x.fixedInt(args[0], "the start") < 0 || x.fixedInt(arg(args, 1), "the end") < 0 {
				x.Refuse("it calls substr with a negative position")
			}
			return x.toText(x.javaTextMethod(as(ir.KindString), "substring", args))
		}
	case name == "leftstr" && len(args) == 1:
		return ir.KindString, func() ir.Expr { return x.cut(as(ir.KindString), whole(0), x.notNegative(x.toInteger(args[0]))) }
	case name == "rightstr" && len(args) == 1:
		return ir.KindString, func() ir.Expr {
			return x.cut(as(ir.KindString), x.notNegative(ir.Sub(x.jdk.Length(as(ir.KindString)), x.toInteger(args[0]))), nil)
		}
	case name == "dat2str" && len(args) == 1:
		return ir.KindString, func() ir.Expr { return x.jdk.FormatDate(of(ir.KindDate), x.dateMask(args)) }
	case name == "str2dat" && len(args) == 1:
		return ir.KindDate, func() ir.Expr { return x.parseDate(as(ir.KindString), x.dateMask(args)) }
	case name == "num2str":
		return ir.KindString, func() ir.Expr { return x.formatNumber(as(ir.KindNumber), symbols()) }
	case name == "str2num":
		return ir.KindNumber, func() ir.Expr { return x.readNumber(of(ir.KindString), symbols()) }
	case name == "add_days" && len(args) == 1:
		return ir.KindDate, func() ir.Expr { return jdk.Move(of(ir.KindDate), jdk.DayOfMonth, x.integers(args)[0]) }
	case name == "first_day" || name == "last_day":
		x.FailIf(x.Is(x.content(v), null), "%s is called on null", name)
		return ir.KindDate, func() ir.Expr {
			day := whole(1)
			if name == "last_day" {
				day = ir.Func("day", bigint, intrinsic.SQLLastDay.Call(of(ir.KindDate)))
			}
			return x.withParts(of(ir.KindDate), 2, []ir.Expr{day})
		}
	}
	return "", nil
}
