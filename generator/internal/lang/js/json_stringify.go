package js

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var jsonNull = ir.Text("null")

// stringify gives a value's JSON. It is null where JSON.stringify gives undefined.
func (x *run) stringify(v val) ir.Expr { return x.Fold(v, x.spell) }

func (x *run) spell(f form) ir.Expr {
	switch f = x.settledForm(f); f.Tag {
	case undefined, symexec.Unset:
		return ir.Null(varchar)
	case null, nan, invalidDate:
		return jsonNull
	case text, boxedText:
		return quoted(f.Expr)
	case number, boxedNumber:
		digits := x.numberText(f.Expr)
		if _, isFixed := numberIn(f.Expr); ir.TypeOf(f.Expr).Base == ir.Double && (!isFixed || x.mayBeInfinite(f.Expr)) {
			return ir.Coalesce(intrinsic.RegexGroup.Call(digits, ir.Text(`\A-?[0-9].*`)), jsonNull)
		}
		return digits
	case boolean, boxedBoolean, unknown:
		return x.toText(f.Value())
	case jsDate:
		return x.concat(ir.Text(`"`), x.isoText(f.Expr), ir.Text(`"`))
	case pieces:
		return intrinsic.JSJSONArray.Call(f.Expr)
	case parsedObject, parsedArray:
		return intrinsic.JSONSpelled.Call(f.Expr).With("style", "javascript")
	}
	switch tag := f.Tag.(type) {
	case function:
		return ir.Null(varchar)
	case *mutableDate:
		return x.stringify(x.dateIn(tag))
	case *object:
		if x.hasSureOrder(tag) && !slices.Contains(tag.keys, "toJSON") {
			return x.spellObject(tag)
		}
		return x.cannot(varchar, "tell the order of the keys of", f)
	}
	return x.cannot(varchar, "give the JSON of", f)
}

func quoted(s ir.Expr) ir.Expr {
	// Go escapes some characters that JavaScript leaves, and none of them is in a plain text.
	if literal, ok := ir.AsLiteral(s); ok {
		if spelled, err := json.Marshal(literal.Text); err == nil && !strings.Contains(string(spelled), `\`) {
			return ir.Text(string(spelled))
		}
	}
	return intrinsic.JSONQuote.Call(s)
}

// hasSureOrder reports whether every row has added an object's keys in one order, which every engine keeps.
func (x *run) hasSureOrder(o *object) bool {
	return o.isArray || !o.isShuffled && (len(o.keys) < 2 || !slices.ContainsFunc(o.keys, isDigits))
}

func (x *run) spellObject(o *object) ir.Expr {
	if o.isOpen {
		x.Refuse("an object holds itself")
	}
	o.isOpen = true
	var members []ir.Expr
	for _, key := range o.keys {
		v := x.Get(o.member(key))
		member := x.stringify(v)
		if o.isArray {
			member = x.Case(x.Is(v, symexec.Unset), ir.Null(varchar), ir.Coalesce(member, jsonNull))
		} else if !ir.IsNullLiteral(member) {
			member = x.concat(quoted(ir.Text(key)), ir.Text(":"), member)
		}
		if !ir.IsNullLiteral(member) {
			members = append(members, member)
		}
	}
	o.isOpen = false
	var parts []ir.Expr
	if slices.ContainsFunc(members, func(e ir.Expr) bool { return !ir.TypeOf(e).NotNull }) {
		if len(members) > 120 {
			x.Must(symexec.TooLarge.Gapf("it spells more than 120 members that depend on the data"))
		}
		parts = []ir.Expr{&ir.Call{Func: "concat_ws", Args: append([]ir.Expr{ir.Text(",")}, members...), Type: varchar.WithNotNull(true)}}
	} else if len(members) > 0 {
		for _, member := range members {
			parts = append(parts, ir.Text(","), member)
		}
		parts = parts[1:]
	}
	brackets := map[bool]string{true: "[]", false: "{}"}[o.isArray]
	return x.concat(ir.Text(brackets[:1]), x.concat(parts...), ir.Text(brackets[1:]))
}

func (x *run) isoText(moment ir.Expr) ir.Expr {
	return x.jdk.FormatDate(value.ShiftZone(moment, x.env.Values.TimeZone, "UTC"), ir.Format{Mask: "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'"})
}
