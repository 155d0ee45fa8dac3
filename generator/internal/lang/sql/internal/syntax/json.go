package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var jsonExpanders = setOf(`json_array_elements json_array_elements_text json_each json_each_text json_object_keys
	jsonb_array_elements jsonb_array_elements_text jsonb_each jsonb_each_text jsonb_object_keys`)

// ExpandsJSON reports whether the Call of a TableCall is one of PostgreSQL's functions that make rows of JSON.
func ExpandsJSON(name string) bool { return jsonExpanders[strings.TrimPrefix(name, RowsOf)] }

// jsonRowsInList moves the only such function of a select's list to its FROM, where that gives the same rows.
func (p *parser) jsonRowsInList(s *Select) {
	var found []*Call
	var items []int
	for i, item := range s.Items {
		if item.Value == nil {
			return
		}
		Any(item.Value, func(e Expr) bool {
			if call, ok := e.(*Call); ok && (jsonExpanders[call.Name] || call.Over != nil) {
				found, items = append(found, call), append(items, i)
			}
			return false
		})
	}
	if !p.in(ir.PostgreSQL) || len(found) != 1 || !jsonExpanders[found[0].Name] || strings.Contains(found[0].Name, "each") || s.GroupBy != nil {
		return
	}
	call, item := found[0], &s.Items[items[0]]
	if item.Value == Expr(call) && item.Alias == "" {
		item.Alias = call.Name
	}
	const name = "json_element"
	rows := &TableCall{Call: p.function(RowsOf + call.Name), Alias: name, Columns: []string{name}}
	rows.Call.Args = slices.Clone(call.Args)
	call.Name, call.Args = "element of json rows", []Expr{&Column{Table: name, Name: name}}
	if s.From == nil {
		s.From = rows
	} else {
		s.From = &Join{Kind: ir.CrossJoin, Left: s.From, Right: rows}
	}
}
