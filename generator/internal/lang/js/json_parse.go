package js

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// What JSON.parse makes is held as its JSON, and cannot be changed.
const (
	parsedObject kind = "a parsed object"
	parsedArray  kind = "a parsed array"
)

func isParsed(v val) bool { return v.May(parsedObject, parsedArray) }

func (x *run) parseJSON(v val) val {
	s := x.Name("json_text", x.toText(v))
	fault := x.Name("json_fault", intrinsic.JSONFault.Call(s))
	// The engine that Kettle ships takes spare commas and odd numbers, and later ones do not.
	isDoubtful := ir.IsTrue(ir.Not(ir.Compare(ir.OpIn, fault, ir.Text(intrinsic.JSONMalformed), ir.Text(intrinsic.JSONCutShort))))
	x.GiveUpIf(isDoubtful, "JSON.parse is given a text that is loosely spelled, or nested too deeply")
	x.FailIf(ir.IsNotNull(fault), "JSON.parse is given a text that is no JSON")
	return x.Without(x.fromJSON(ir.If(ir.IsNull(fault), intrinsic.JSONTrim.Call(s), nil)), undefined)
}

// fromJSON gives the value that valid JSON spells. It is undefined where that is null.
func (x *run) fromJSON(json ir.Expr) val {
	json = x.Name("json", json)
	where := func(pattern string) ir.Expr { return intrinsic.RegexGroup.Call(json, ir.Text(pattern)) }
	opening := func(bracket string) ir.Expr {
		return ir.If(ir.Func("starts_with", truth, json, ir.Text(bracket)), json, nil)
	}
	held := []form{
		{Tag: text, Expr: intrinsic.JSONString.Call(json)},
		{Tag: number, Expr: &ir.Cast{Value: json, Type: double, Try: true}},
		{Tag: boolean, Expr: ir.CastTo(where(`\A(?:true|false)`), truth)},
		{Tag: parsedObject, Expr: opening("{")},
		{Tag: parsedArray, Expr: opening("[")},
	}
	for _, f := range held {
		x.parsedFrom[f.Expr] = json
	}
	return val{Forms: append(held, x.Merge(ir.IsNull(json), just(undefined), just(null)).Forms...)}
}

// jsonBehind gives the one JSON text of which all forms of a value were read, or nil.
func (x *run) jsonBehind(v val) (json ir.Expr) {
	for _, f := range v.Forms {
		if f.Expr == nil {
			return nil
		}
		from := x.parsedFrom[x.Definition(f.Expr)]
		if from == nil || json != nil && from != json {
			return nil
		}
		json = from
	}
	return json
}

// Is asks the JSON itself whether a parsed value is null or undefined, which is shorter than asking each form.
func (x *run) Is(v val, tags ...symexec.Tag) ir.Expr {
	const heldForms = 5
	if len(v.Forms) > heldForms && slices.Equal(tags, []symexec.Tag{null, undefined}) && !slices.ContainsFunc(v.Forms[heldForms:], func(f form) bool { return !isAbsent(f) }) {
		if json := x.jsonBehind(val{Forms: v.Forms[:heldForms]}); json != nil {
			return ir.Eq(ir.Coalesce(json, jsonNull), jsonNull)
		}
	}
	return x.Machine.Is(v, tags...)
}

// parsedKey names a member of some JSON.
type parsedKey struct {
	json ir.Expr
	name string
}

// parsedMember reads a member of a value that JSON may have given any type.
func (x *run) parsedMember(owner, key val) val {
	name, isFixed := x.constantText(key)
	isName := isFixed && name != "length" && !isDigits(name)
	if json := x.jsonBehind(owner); json != nil && isName {
		member := parsedKey{json, name}
		if _, isRead := x.parsedMembers[member]; !isRead {
			x.parsedMembers[member] = x.fromJSON(x.Name(name+"_json", intrinsic.JSONMember.Call(json, ir.Text(name))))
		}
		return x.parsedMembers[member]
	}
	if name == "length" {
		return x.Each(owner, func(f form) val {
			switch f.Tag {
			case parsedArray:
				return numberOf(intrinsic.JSCount.Call(intrinsic.JSONItems.Call(f.Expr)))
			case parsedObject:
				return x.fromJSON(intrinsic.JSONMember.Call(f.Expr, ir.Text(name)))
			}
			return x.member(f.Value(), key)
		})
	}
	isJSON := func(f form) bool { return isPrimitive(f) || isAbsent(f) || isParsed(f.Value()) }
	if !isName {
		x.GiveUpIf(x.Is(owner, text), "it takes a character of a string where an array is expected")
	}
	json := x.Fold(owner, func(f form) ir.Expr {
		switch {
		case f.Tag == parsedObject:
			return intrinsic.JSONMember.Call(f.Expr, x.toText(key))
		case f.Tag == parsedArray && !isName:
			// A loop cuts the array once, before its first turn.
			elements := x.Name("elements", intrinsic.JSONItems.Call(f.Expr))
			return intrinsic.JSONTrim.Call(intrinsic.JSElement.Call(elements, x.index(key)))
		}
		return ir.Null(varchar)
	})
	found := x.fromJSON(json)
	return x.Choose(x.Where(owner, isJSON), func() val { return found }, func() val {
		return x.Each(owner, func(f form) val {
			if isJSON(f) {
				return just(undefined)
			}
			return x.member(f.Value(), key)
		})
	})
}

func (x *run) ownKeys(f form) val {
	if o, ok := f.Tag.(*object); ok && !o.isArray && x.hasSureOrder(o) {
		var keys []val
		for _, key := range x.fixedKeys(o) {
			keys = append(keys, textOf(ir.Text(key)))
		}
		return x.newArray(keys)
	} else if f.Tag != parsedObject {
		return val{}
	}
	keys := x.Name("keys", x.Assume(intrinsic.JSONKeys.Call(f.Expr)))
	hasNumber := intrinsic.RegexFind.Call(intrinsic.SQLJoin.Call(keys, ir.Text(",")), ir.Text(`\A[0-9]+,|,[0-9]+(?:,|\z)`))
	x.GiveUpIf(ir.IsTrue(hasNumber), "it lists numeric keys, whose order depends on the engine's version")
	return symexec.Of(pieces, keys)
}

func (x *run) parsedHas(f form, key val) ir.Expr {
	return ir.IsNotNull(intrinsic.JSONMember.Call(f.Expr, x.toText(key)))
}

func (x *run) parsedMethod(f form, name string, args []val) val {
	switch {
	case name == "toString":
		return textOf(x.toText(f.Value()))
	case f.Tag == parsedObject && name == "hasOwnProperty":
		return booleanOf(x.parsedHas(f, arg(args, 0)))
	case f.Tag == parsedObject:
	case name == "join":
		return textOf(x.Assume(intrinsic.JSJSONJoin.Call(f.Expr, x.separator(args))))
	case name == "indexOf" && len(args) == 1:
		return numberOf(x.Fold(args[0], func(sought form) ir.Expr {
			if !isPrimitive(sought) && sought.Tag != null && sought.Tag != unknown {
				return whole(-1)
			}
			return x.Assume(intrinsic.JSJSONPosition.Call(f.Expr, x.spell(sought)))
		}))
	case name == "reduce" && len(args) == 2:
		return x.reduce(f, args[0], args[1])
	case (name == "forEach" || name == "map" || name == "filter") && len(args) == 1:
		return x.eachElement(f, name, args[0])
	}
	return val{}
}

var (
	arrayMethods  = strings.Fields("join forEach map filter reduce")
	sharedMethods = strings.Fields("indexOf lastIndexOf slice concat toString valueOf hasOwnProperty")
)

// eachParsed runs code for each form of a value that JSON may have given any type, and reports whether the code took any.
// The name is that of the method which the code calls, if any. The build stops on another form, unless that surely lacks the method.
func (x *run) eachParsed(v val, name string, code func(form) val) (result val, isTaken bool) {
	result = x.Each(v, func(f form) val {
		if result := code(f); result.Forms != nil {
			isTaken = true
			return result
		}
		ofText := slices.Contains(commonTextMethods, name) && f.Tag != text
		ofArray := slices.Contains(arrayMethods, name) && f.Tag != parsedArray
		isLacking := (ofText || ofArray || name == "toFixed") && (f.Tag != parsedArray || !slices.Contains(sharedMethods, name))
		if isLacking && (isPrimitive(f) || isParsed(f.Value())) {
			x.FailIf(ir.Bool(true), "%s has no method %s", describe(f.Tag), name)
		} else {
			x.GiveUpIf(ir.Bool(true), "its JSON holds %s where another type is translated", describe(f.Tag))
		}
		return just(undefined)
	})
	return result, isTaken
}
