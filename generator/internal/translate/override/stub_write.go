package override

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// writeStub starts the override of a step's write. Where the settings do not tell the change, it changes no row.
func (s Step) writeStub(name ir.TableName, schema *ir.Schema) Stub {
	h := header{Writes: name.String(), Effect: s.Intent(name)}
	input, known := s.mainInput()
	_, others := s.hops()
	items, key := s.mappings(input, schema)
	isKeyed := slices.Contains(keyedEffects, h.Effect)
	// A table without DDL has no rows to update or delete, unless another step gives it some.
	isTold := h.Effect == ir.Append || h.Effect == ir.Replace || isKeyed && len(key) > 0 && (h.Effect == ir.Upsert || len(schema.Columns) > 0)
	suffix := "__" + naming.ASCII(name.Schema+" "+name.Name)
	switch {
	case !isTold && schema.Closed:
		h.Effect, h.Columns = rewrite, tableColumns(schema)
		return s.stub(h, storedRows(name, schema, others), suffix, schema)
	case !isTold:
		h.Effect = ir.Append
	case isKeyed:
		h.Key = key
	}
	isEmpty := !isTold || len(items) == 0 || slices.ContainsFunc(items, func(it item) bool { return input.Index(it.field) < 0 })
	if len(items) == 0 {
		for _, stored := range schema.Columns {
			items = append(items, item{name: stored.Name, storage: stored.Type})
		}
	}
	for _, it := range items {
		listed := column{name: it.name}
		stored, _ := schema.Column(it.name)
		if !(schema.Closed && stored.Type.Known()) && (input.Index(it.field) < 0 || !strings.EqualFold(it.field, it.name)) {
			listed.storage = nameable(it.storage)
		}
		h.Columns = append(h.Columns, listed)
	}
	list := selected(items, input)
	if len(list) == 0 {
		list = []string{"1 as one"}
	}
	if isEmpty || !known {
		return s.stub(h, selectOf(list, s.from(), others, true), suffix, schema)
	}
	isNumbered := slices.ContainsFunc(schema.Columns, func(stored ir.TableColumn) bool { return stored.Serial })
	if (isKeyed || isNumbered) && len(others) == 0 {
		h.Order, list = []string{positionColumn}, append(list, positionColumn)
	}
	var unread []lower.Arrival
	var union string
	for _, arrival := range others {
		if rows, known := fieldsOf(arrival); known {
			union += "union all\n" + selectOf(selected(items, rows), named(arrival), nil, false)
		} else {
			unread = append(unread, arrival)
		}
	}
	return s.stub(h, selectOf(list, s.from(), unread, false)+union, suffix, schema)
}

func storedRows(name ir.TableName, schema *ir.Schema, unread []lower.Arrival) string {
	var list []string
	names := naming.Taken{}
	for _, stored := range schema.Columns {
		from, to := naming.Quote(naming.Folded(stored.Name)), naming.Quote(names.Claim(sqlName(stored.Name)))
		if from != to {
			from += " as " + to
		}
		list = append(list, from)
	}
	return selectOf(list, "{{ table('"+name.String()+"') }}", unread, false)
}

// mappings reads which field goes to which column, and the columns by which the step finds stored rows. It gives no key
// where the step finds them in any other way than by equal values.
func (s Step) mappings(input ir.Stream, schema *ir.Schema) (items []item, key []string) {
	add := func(name, field string) {
		stored, exists := schema.Column(name)
		if name == "" || schema.Closed && !exists || slices.ContainsFunc(items, func(it item) bool { return strings.EqualFold(it.name, name) }) {
			return
		}
		if i := input.Index(field); i >= 0 && !stored.Type.Known() {
			stored.Type = input.Fields[i].Column.Type
		}
		items = append(items, item{name, field, stored.Type})
	}
	settings, isExact := s.Node.Element, s.Node.Type != "SynchronizeAfterMerge"
	for _, term := range settings.All("lookup/key") {
		add(term.Value("field"), term.Value("name"))
		key, isExact = append(key, term.Value("field")), isExact && cmp.Or(term.Value("condition"), "=") == "="
	}
	for _, value := range settings.All("lookup/value") {
		add(value.Value("name"), cmp.Or(value.Value("rename"), value.Value("name")))
	}
	for _, mapping := range settings.All("mapping") {
		add(mapping.Value("stream_name"), cmp.Or(mapping.Value("field_name"), mapping.Value("stream_name")))
	}
	if settings.Flag("specify_fields") {
		for _, field := range settings.All("fields/field") {
			add(field.Value("column_name"), field.Value("stream_name"))
		}
	}
	if len(items) == 0 && settings.Value("sql") == "" {
		for _, field := range input.Fields {
			add(field.Name, field.Name)
		}
	}
	if !isExact || slices.ContainsFunc(key, func(name string) bool { _, exists := schema.Column(name); return schema.Closed && !exists }) {
		key = nil
	}
	return items, slices.Compact(key)
}
