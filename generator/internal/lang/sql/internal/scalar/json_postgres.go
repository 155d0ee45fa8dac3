package scalar

import (
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func postgresJSONFunctions() []function {
	asText := func(find func(*Builder, []Value) Value) func(*Builder, []Value) Value {
		return func(b *Builder, args []Value) Value {
			found := find(b, args)
			return of(textOfJSON(found.written, found.json))
		}
	}
	return []function{
		{"->", postgres, 2, 2, (*Builder).jsonChild},
		{"->>", postgres, 2, 2, asText((*Builder).jsonChild)},
		{"#>", postgres, 2, 2, (*Builder).jsonAtArray},
		{"#>>", postgres, 2, 2, asText((*Builder).jsonAtArray)},
		{"json_extract_path, jsonb_extract_path", postgres, 2, many, (*Builder).jsonAt},
		{"json_extract_path_text, jsonb_extract_path_text", postgres, 2, many, asText((*Builder).jsonAt)},
		{"json_array_length, jsonb_array_length", postgres, 1, 1, func(b *Builder, args []Value) Value {
			json := b.document(args[0])
			isArray := opensWith(json, "[")
			return small(either(isArray, intrinsic.JSCount.Call(intrinsic.JSONItems.Call(json)), ir.Fail(ir.Text("cannot get array length of a non-array"), bigint)))
		}},
		{"json_typeof, jsonb_typeof", postgres, 1, 1, func(b *Builder, args []Value) Value {
			return of(byShape(b.document(args[0]), `\{`, "object", `\[`, "array", `"`, "string", `[tf]`, "boolean", `n`, "null", `.`, "number"))
		}},
		{"jsonb_exists", postgres, 2, 2, func(b *Builder, args []Value) Value {
			json, key := b.document(args[0]), b.jsonKey(args[1])
			const unread = "jsonb_exists of other than an object is not translated"
			return of(either(opensWith(json, "{"), ir.If(ir.IsNotNull(key), ir.IsNotNull(intrinsic.JSONMember.Call(json, key)), nil), ir.Fail(ir.Text(unread), boolean)))
		}},
	}
}

// postgresJSONType takes a column of any other type for json. If it was jsonb, it has landed in that spelling.
func postgresJSONType(v Value) jsonType {
	return pick(v.json == jsonb || v.isDeclared("jsonb"), jsonb, asWritten)
}

// jsonKey gives a text that a macro reads inside a lambda, where Trino takes no subquery.
func (b *Builder) jsonKey(v Value) ir.Expr {
	key := b.textArgument(v)
	if ir.Contains[*ir.Subquery](key) || ir.Contains[*ir.Aggregate](key) || ir.Contains[*ir.Window](key) {
		b.Refuse("a JSON key that a subquery or an aggregate gives")
	}
	return key
}

func (b *Builder) jsonChild(args []Value) Value {
	json, t := b.document(args[0]), postgresJSONType(args[0])
	if !b.known(args[1]) || !args[1].Type().IsWhole() {
		return jsonOf(intrinsic.JSONMember.Call(json, b.jsonKey(args[1])), t)
	}
	if position, isFixed := wholeConstant(args[1].Expr); t == jsonb && (!isFixed || position == 0 || position == -1) {
		json = inArray(json, `\[{`)
	}
	return jsonOf(intrinsic.JSONElement.Call(json, args[1].Expr), t)
}

// jsonAtArray reads a path that is written as an array, such as '{a,0}'.
func (b *Builder) jsonAtArray(args []Value) Value {
	path := b.fixed(args[1], "a JSON path")
	inside, opens := strings.CutPrefix(strings.TrimSpace(path), "{")
	inside, closes := strings.CutSuffix(inside, "}")
	keys := args[:1:1]
	for key := range strings.SplitSeq(inside, ",") {
		key = strings.TrimSpace(key)
		if !opens || !closes || strings.ContainsAny(key, `"\{}`) || strings.EqualFold(key, "null") || key == "" && inside != "" {
			b.Refuse("the JSON path %s", path)
		} else if key != "" {
			keys = append(keys, of(ir.Text(key)))
		}
	}
	return b.jsonAt(keys)
}

// jsonAt follows keys, of which one that spells a number also takes an element of an array.
func (b *Builder) jsonAt(args []Value) Value {
	json := b.document(args[0])
	for _, arg := range args[1:] {
		key := b.fixed(arg, "a JSON path")
		member := intrinsic.JSONMember.Call(json, ir.Text(key))
		if position, err := strconv.ParseInt(key, 10, 32); err == nil {
			json = ir.Coalesce(intrinsic.JSONElement.Call(json, ir.Whole(position)), member)
		} else {
			json = member
		}
	}
	return jsonOf(json, postgresJSONType(args[0]))
}
