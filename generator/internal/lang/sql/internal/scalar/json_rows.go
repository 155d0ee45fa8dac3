package scalar

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// jsonRowFunctions give the array of the items that become rows.
func jsonRowFunctions() []function {
	items := func(bracket, what string) func(*Builder, []Value) Value {
		return func(b *Builder, args []Value) Value {
			json := b.document(args[0])
			if bracket == "{" && postgresJSONType(args[0]) == jsonb {
				json = jsonOf(json, jsonb).Expr
			}
			return of(intrinsic.JSONItems.Call(onlyJSON(json, `(?s)\`+bracket+`.*`, what)))
		}
	}
	named := func(names string) string {
		var all []string
		for name := range strings.FieldsSeq(names) {
			all = append(all, syntax.RowsOf+"json_"+name, syntax.RowsOf+"jsonb_"+name)
		}
		return strings.Join(all, ", ")
	}
	return []function{
		{named("array_elements array_elements_text"), postgres, 1, 1, items("[", "an array")},
		{named("each each_text object_keys"), postgres, 1, 1, items("{", "an object")},
		{"element of json rows", postgres, 1, 1, func(_ *Builder, args []Value) Value { return args[0] }},
	}
}

// JSONRow gives the columns that such a function makes of an item. One with no name takes that of its source.
func (b *Builder) JSONRow(function string, item ir.Expr) (names []string, values []Value) {
	const key = `\A\s*("[^"\\]*(?:\\.[^"\\]*)*")\s*:`
	if !strings.Contains(function, "array") {
		names, values = []string{"key"}, []Value{of(intrinsic.JSONString.Call(intrinsic.RegexGroup.Call(item, ir.Text(key)).With("group", 1)))}
		item = replaceMatches(item, key, "")
	}
	json, t := intrinsic.JSONTrim.Call(item), pick(strings.Contains(function, "jsonb"), jsonb, asWritten)
	switch {
	case strings.HasSuffix(function, "keys"):
		return []string{""}, values
	case strings.HasSuffix(function, "text"):
		return append(names, "value"), append(values, of(textOfJSON(json, t)))
	}
	return append(names, "value"), append(values, jsonOf(json, t))
}

// jsonOfRows is json_agg.
func (b *Builder) jsonOfRows(a Aggregation) Value {
	t := pick(a.Call.Name == "jsonb_agg", jsonb, asWritten)
	if a.Call.Distinct {
		return b.Refuse("%s with DISTINCT", a.Call.Name)
	}
	a.Args, a.OrdersByArgument = []Value{of(ir.Coalesce(b.asJSON(a.Args[0], t), ir.Text("null"))), of(ir.Text(", "))}, false
	json := ir.Concat(ir.Text("["), b.joined(a).Expr, ir.Text("]"))
	return Value{Expr: json, written: json, traits: traits{json: t}}
}
