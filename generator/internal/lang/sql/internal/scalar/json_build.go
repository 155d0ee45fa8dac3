package scalar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// jsonBuilders are the functions that make JSON of other values.
func jsonBuilders() []function {
	as := func(t jsonType, build func(*Builder, []Value, jsonType) ir.Expr) func(*Builder, []Value) Value {
		return func(b *Builder, args []Value) Value {
			t := cmp.Or(t, b.serverJSON())
			spelled := build(b, args, t)
			return Value{Expr: spelled, written: spelled, traits: traits{json: t}}
		}
	}
	one := func(b *Builder, args []Value, t jsonType) ir.Expr { return b.asJSON(args[0], t) }
	return []function{
		{"to_json", postgres, 1, 1, as(asWritten, one)},
		{"to_jsonb", postgres, 1, 1, as(jsonb, one)},
		{"json_build_array", postgres, 0, many, as(asWritten, (*Builder).jsonArray)},
		{"jsonb_build_array", postgres, 0, many, as(jsonb, (*Builder).jsonArray)},
		{"json_build_object", postgres, 0, many, as(asWritten, (*Builder).jsonObject)},
		{"jsonb_build_object", postgres, 0, many, as(jsonb, (*Builder).jsonObject)},
		{"json_array", mysql, 0, many, as("", (*Builder).jsonArray)},
		{"json_object", mysql, 0, many, as("", (*Builder).jsonObject)},
	}
}

// asJSON spells a value. It is null for null.
func (b *Builder) asJSON(v Value, t jsonType) ir.Expr {
	isJSON := v.json != "" || b.in(postgres) && v.isDeclared("json", "jsonb")
	switch held := v.Type(); {
	case v.isNull():
		return ir.Null(varchar)
	case !b.known(v):
	case isJSON && t == jsonb && v.json != jsonb:
		return jsonOf(b.document(v), t).Expr
	case isJSON:
		return v.Expr
	case v.isDeclared("json") || v.form != "" || v.zeroFill != 0:
	case held.Base == ir.Varchar:
		return intrinsic.JSONQuote.Call(v.Expr)
	case held.IsExact():
		return b.text(v)
	case held.Base == ir.Boolean && b.in(postgres):
		return ir.CastTo(v.Expr, varchar)
	case held.Base == ir.Date, held.Base == ir.UUID:
		return ir.Concat(ir.Text(`"`), b.text(v), ir.Text(`"`))
	case held.Base == ir.Timestamp && b.in(postgres):
		return ir.Concat(ir.Text(`"`), ir.Func("replace", varchar, b.text(v), ir.Text(" "), ir.Text("T")), ir.Text(`"`))
	}
	b.Refuse("this %s as a part of JSON", v.Type().Base)
	return ir.Null(varchar)
}

func (b *Builder) jsonArray(args []Value, t jsonType) ir.Expr {
	parts := []ir.Expr{ir.Text("[")}
	for i, v := range args {
		parts = append(parts, ir.Text(pick(i > 0, ", ", "")), ir.Coalesce(b.asJSON(v, t), ir.Text("null")))
	}
	return ir.Concat(append(parts, ir.Text("]"))...)
}

func (b *Builder) jsonObject(args []Value, t jsonType) ir.Expr {
	type member struct {
		key   string
		value Value
	}
	var members []member
	for pair := range slices.Chunk(args, 2) {
		key := b.fixed(pair[0], "a JSON key")
		isOdd := strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' })
		if len(pair) < 2 || isOdd || pair[0].isNull() || slices.ContainsFunc(members, func(m member) bool { return m.key == key }) {
			b.Refuse("a JSON object with the key %q", key)
			return ir.Null(varchar)
		}
		members = append(members, member{key, pair[1]})
	}
	byKey := func(a, b member) int { return cmp.Or(cmp.Compare(len(a.key), len(b.key)), cmp.Compare(a.key, b.key)) }
	if t == jsonb || t == mysqlJSON {
		slices.SortFunc(members, byKey)
	} else if t == eitherServer && !slices.IsSortedFunc(members, byKey) {
		b.Fail(NeedsDialect.Gapf("MySQL sorts the keys of json_object and MariaDB does not, and the DDL does not say which the server is"))
	}
	parts := []ir.Expr{ir.Text("{")}
	for i, m := range members {
		key := pick(i > 0, ", ", "") + `"` + m.key + pick(t == asWritten, `" : `, `": `)
		parts = append(parts, ir.Text(key), ir.Coalesce(b.asJSON(m.value, t), ir.Text("null")))
	}
	return ir.Concat(append(parts, ir.Text("}"))...)
}
