package scalar

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// jsonPathFunctions are those that take a path which starts with $.
func jsonPathFunctions() []function {
	arrow := func(b *Builder, args []Value) Value {
		// MariaDB has no such operator.
		return jsonOf(b.follow(b.document(args[0]), args[1], mysqlJSON), mysqlJSON)
	}
	return []function{
		{"->", mysql, 2, 2, arrow},
		{"->>", mysql, 2, 2, func(b *Builder, args []Value) Value { return b.jsonUnquote([]Value{arrow(b, args)}) }},
		{"json_extract", mysql, 2, 2, func(b *Builder, args []Value) Value { return jsonOf(b.jsonFound(args), b.serverJSON()) }},
		{"json_unquote", mysql, 1, 1, (*Builder).jsonUnquote},
		{"json_value", mysql, 2, 2, (*Builder).mysqlJSONValue},
		{"json_length", mysql, 1, 2, func(b *Builder, args []Value) Value {
			json := b.jsonFound(args)
			return of(either(matches(json, `\A[\[{]`), intrinsic.JSCount.Call(intrinsic.JSONChildren.Call(json)), whole(1)))
		}},
		{"json_type", mysql, 1, 1, func(b *Builder, args []Value) Value {
			json := onlyJSON(b.jsonFound(args), `(?s)[^-0-9].*|-?[0-9]{1,9}|-?[0-9]+\.[0-9]+`, "one of the types that the servers name alike")
			return b.binaryText(byShape(json, `\{`, "OBJECT", `\[`, "ARRAY", `"`, "STRING", `[tf]`, "BOOLEAN", `n`, "NULL", `.*\.`, "DOUBLE", `.`, "INTEGER"))
		}},
		{"json_valid", mysql, 1, 1, func(b *Builder, args []Value) Value {
			text := b.jsonSource(args[0])
			return small(ir.If(ir.IsNotNull(text), zeroOrOne(ir.IsNotNull(validOrNull(text, intrinsic.JSONMalformed))), nil))
		}},
		{"json_contains_path", mysql, 3, many, (*Builder).jsonContainsPath},
		{"json_value", sqlserver, 2, 2, func(b *Builder, args []Value) Value {
			return of(shortJSONText(textOfJSON(b.follow(b.document(args[0]), args[1], asWritten), asWritten)))
		}},
		{"json_query", sqlserver, 2, 2, func(b *Builder, args []Value) Value {
			return of(intrinsic.RegexGroup.Call(b.follow(b.document(args[0]), args[1], asWritten), ir.Text(`(?s)\A[\[{].*`)))
		}},
		{"isjson", sqlserver, 1, 1, func(b *Builder, args []Value) Value {
			text := b.jsonSource(args[0])
			isJSON := ir.IsTrue(matches(validOrNull(text, intrinsic.JSONMalformed), `\A[\[{]`))
			return small(ir.If(ir.IsNotNull(text), zeroOrOne(isJSON), nil))
		}},
		{"json_value", oracle, 2, 2, func(b *Builder, args []Value) Value {
			// Oracle gives null for what it cannot parse, but parses much that is not JSON.
			json := b.follow(validOrNull(b.jsonSource(args[0])), args[1], asWritten)
			return of(ir.NullIf(shortJSONText(textOfJSON(json, "oracle")), ir.Text("")))
		}},
	}
}

// shortJSONText is null for an array, an object, or a text that passes the 4,000 characters of JSON_VALUE.
func shortJSONText(text *ir.Macro) ir.Expr {
	scalar := text.With("nested", "null")
	return ir.If(compared(length(scalar), ir.OpLe, 4000), scalar, nil)
}

func (b *Builder) serverJSON() jsonType {
	if b.Server == ir.MariaDBServer {
		return mariaDBJSON
	}
	return pick(b.Server.IsMySQL(), mysqlJSON, eitherServer)
}

// validOrNull is null for a text that is cut short, or has another of some faults. The build fails on any other fault.
func validOrNull(text ir.Expr, faults ...string) ir.Expr {
	among := []ir.Expr{intrinsic.JSONFault.Call(text), ir.Text(intrinsic.JSONCutShort)}
	for _, fault := range faults {
		among = append(among, ir.Text(fault))
	}
	return intrinsic.JSON.Call(ir.If(ir.NotTrue(ir.Compare(ir.OpIn, among...)), text, nil))
}

// jsonFound gives the value at a path, if one is given. For a text that is no JSON, MySQL fails and MariaDB gives null.
// A server that is not named is given such a text only if it is MariaDB.
func (b *Builder) jsonFound(args []Value) ir.Expr {
	json := b.document(args[0])
	if args[0].json == "" && !b.Server.IsMySQL() && !args[0].isDeclared("json") {
		json = validOrNull(b.jsonSource(args[0]), intrinsic.JSONMalformed)
	}
	if len(args) > 1 {
		return b.follow(json, args[1], b.serverJSON())
	}
	return json
}

var jsonPathStep = regexp.MustCompile(`^(?:\.([\pL_][\pL\pN_]*)|\."([^"\\]+)"|\[(\d{1,9})\])`)

// follow follows a path of keys and positions.
func (b *Builder) follow(json ir.Expr, path Value, t jsonType) ir.Expr {
	text := b.fixed(path, "a JSON path")
	rest, hasRoot := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(text), pick(b.in(sqlserver), "lax ", "")), "$")
	for rest != "" || !hasRoot {
		step := jsonPathStep.FindStringSubmatch(rest)
		if step == nil || !hasRoot {
			b.Refuse("the JSON path %s", text)
			return json
		}
		rest = rest[len(step[0]):]
		if position, err := strconv.Atoi(step[3]); err == nil {
			if position == 0 && !b.in(sqlserver) {
				json = inArray(json, `\[`)
			}
			json = intrinsic.JSONElement.Call(json, whole(position))
			continue
		}
		member := intrinsic.JSONMember.Call(json, ir.Text(step[1]+step[2]))
		switch {
		case b.in(oracle):
			member = member.With("twice", "fail").With("refuses_array", true)
		case b.in(sqlserver):
			member = member.With("twice", "first")
		case t != mysqlJSON || b.Server != ir.MySQL8Server:
			member = member.With("twice", "fail")
		}
		json = member
	}
	return json
}

func (b *Builder) jsonUnquote(args []Value) Value {
	if v := args[0]; v.json != "" {
		result := b.binaryText(textOfJSON(b.document(v), v.json).With("keeps_null", true))
		result.written = b.document(v)
		return result
	}
	text := b.text(args[0])
	return b.binaryText(ir.If(matches(text, `(?s)\A".*"\z`), intrinsic.JSONString.Call(intrinsic.JSON.Call(text)), text))
}

// mysqlJSONValue gives a scalar. MariaDB spells a truth as a digit, and looks no further than the value, even in a text that is no JSON.
func (b *Builder) mysqlJSONValue(args []Value) Value {
	t := b.serverJSON()
	json := b.follow(b.document(args[0]), args[1], t)
	switch t {
	case mariaDBJSON:
		json = replaceMatches(replaceMatches(json, `\Atrue\z`, "1"), `\Afalse\z`, "0")
		return Value{Expr: textOfJSON(json, t).With("nested", "null"), written: json}
	case mysqlJSON:
		json = onlyJSON(json, `(?s)[^\[{].*`, "a scalar")
	default:
		json = onlyJSON(json, `(?s)[^\[{tf].*`, "a string or a number, as it must be while the server is not known")
	}
	text := textOfJSON(json, t).With("nested", "null")
	result := b.binaryText(ir.If(compared(length(text), ir.OpLe, 512), text, ir.If(ir.IsNotNull(text), ir.Fail(ir.Text("JSON_VALUE is given more than 512 characters"), varchar), nil)))
	result.written = json
	return result
}

func (b *Builder) jsonContainsPath(args []Value) Value {
	json := b.jsonFound(args[:1])
	var found []ir.Expr
	for _, path := range args[2:] {
		found = append(found, ir.IsNotNull(b.follow(json, path, b.serverJSON())))
	}
	mode := strings.ToLower(b.fixed(args[1], "the mode of json_contains_path"))
	if mode != "one" && mode != "all" {
		return b.Refuse("json_contains_path with the mode %q", mode)
	}
	return small(ir.If(ir.IsNotNull(json), zeroOrOne(pick(mode == "one", ir.Or, ir.And)(found...)), nil))
}
