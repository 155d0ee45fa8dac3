package infer

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	tables "github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// placeAmong decides which of a query's tables has a column that the query does not qualify.
func placeAmong(among []*table, name string) {
	var best *table
	most := 0
	for _, t := range among {
		if likeness := t.likenessTo(name); likeness > most {
			best, most = t, likeness
		}
	}
	if best != nil {
		best.column(name).isPlaced = true
	}
}

// likenessTo says how likely the table is to have a column. It is 0 where it cannot.
func (t *table) likenessTo(name string) int {
	name = strings.ToLower(name)
	known := t.byName[name]
	switch {
	case known != nil && known.isKnownOf() && known.mayExist():
		return 100
	case !t.isLanded() && !t.hasUntranslatedWriter():
		return 0
	}
	likeness, words := 1, wordsOf(name)
	for _, word := range wordsOf(t.name().Name) {
		if slices.Contains(words, strings.TrimSuffix(word, "s")) || slices.Contains(words, word) {
			likeness += 2
		}
	}
	if len(words) > 1 && slices.ContainsFunc(t.columns, func(c *column) bool {
		own := wordsOf(c.name)
		return c.isNamed && len(own) > 1 && own[0] == words[0] && own[len(own)-1] != "id"
	}) {
		likeness++
	}
	return likeness
}

// number gives a table the generated key that a step returns. In an adopted table that is an id which no step writes, as the
// build confirms. Nothing could confirm that of another table, whose key is therefore a new column with the field's name.
func (t *table) number(clue evidence.Clue) {
	if t.Dialect == ir.Oracle || slices.ContainsFunc(t.columns, func(c *column) bool { return c.isSerial }) {
		return
	}
	name := clue.Name
	if t.isLanded() {
		name = "id"
		if i := slices.IndexFunc(t.columns, func(c *column) bool {
			return c.isKnownOf() && len(c.written) == 0 && slices.Contains(wordsOf(c.name), "id")
		}); i >= 0 {
			name = t.columns[i].name
		}
		// PostgreSQL's driver returns the first column.
		t.isOrdered = t.isOrdered || t.Dialect == ir.PostgreSQL
	}
	if key := t.column(name); len(key.written) == 0 {
		key.isSerial, key.isPlaced, key.isAsked = true, true, true
		key.vote(evidence.Clue{Step: clue.Step, Shape: evidence.Whole, Weight: evidence.Firm})
		t.columns = append([]*column{key}, slices.DeleteFunc(t.columns, func(c *column) bool { return c == key })...)
	}
}

// numberIfKey takes a column for serial that is named as its table's key, where steps use it and none writes it.
func (c *column) numberIfKey() {
	t := c.table
	if c.isKnownOf() && !c.mayExist() && tables.NamesKey(t.name().Name, c.name) && !t.copiesAllFields &&
		!slices.ContainsFunc(t.columns, func(other *column) bool { return other.isSerial }) {
		c.isSerial, c.isPlaced, c.isAsked = true, true, true
		c.vote(evidence.Clue{Step: t.Last.Write.Origin, Shape: evidence.Whole, Weight: evidence.Likely})
	}
}

// want is a field that a step has missed.
type want struct {
	step place
	name string
}

// attempt is the table that was last taken to have a missed field, with the others that the step is likely to miss next.
type attempt struct {
	tries        int
	first, table *table
	names        []string
}

// findField gives a missed field to a star before the step. If the step misses it again, the next star gets it instead.
func (r *reading) findField(step *lower.Trace, name string) {
	stars, key := r.starsBefore(step.Origin), want{placeOf(step.Origin), strings.ToLower(name)}
	if len(stars) == 0 {
		return
	}
	a := r.wants[key]
	if a == nil {
		a = &attempt{first: stars[0], names: alongside(step, name)}
		r.wants[key] = a
	}
	if a.table != nil {
		for _, name := range a.names {
			r.want(a.table, name, -1)
		}
	}
	if a.table = nil; a.tries < len(stars) {
		a.table, a.tries = stars[a.tries], a.tries+1
		for _, name := range a.names {
			r.want(a.table, name, 1)
		}
	}
}

// want adds to the count of the steps that look for a column in a table, and reports whether it can be there.
// A table that a step copies from another, field by field, has the column if that one has.
func (r *reading) want(t *table, name string, count int) bool {
	c := t.column(name)
	if c.wanted < 0 {
		return false // The copies form a circle.
	}
	wanted := max(c.wanted+count, 0)
	c.wanted = -1
	defer func() { c.wanted = wanted }()
	for version := t.Last; version.Write != nil; version = version.Previous {
		if writer := r.steps[version.Write.Origin]; writer != nil && copiesAllFields(writer.Node) {
			for _, source := range r.starsBefore(writer.Origin) {
				t.copiesAllFields = true
				if !hasField(writer, name) && r.want(source, name, count) {
					return true
				}
			}
		}
	}
	return c.mayExist()
}

func copiesAllFields(node *kettle.Node) bool {
	return node != nil && node.Type == "TableOutput" && !strings.EqualFold(node.Element.Value("specify_fields"), "Y")
}

func hasField(step *lower.Trace, name string) bool {
	return slices.ContainsFunc(step.From, func(arrival lower.Arrival) bool { return arrival.Rows != nil && arrival.Rows.Index(name) >= 0 })
}

// starsBefore lists the tables all of whose columns may reach a step, the nearest first.
func (r *reading) starsBefore(origin *ir.Origin) (stars []*table) {
	if len(r.stars) == 0 || r.steps[origin] == nil {
		return nil
	}
	seen := map[*ir.Origin]bool{origin: true}
	for queue := slices.Clone(r.steps[origin].From); len(queue) > 0; queue = queue[1:] {
		step := r.steps[queue[0].Step]
		if step == nil || seen[step.Origin] {
			continue
		}
		seen[step.Origin] = true
		for _, t := range r.stars[step.Origin] {
			if !slices.Contains(stars, t) {
				stars = append(stars, t)
			}
		}
		for _, arrival := range step.From {
			if passesOn(step.Node, arrival.Step.Step) {
				queue = append(queue, arrival)
			}
		}
	}
	return stars
}

// passesOn reports whether a step hands on the fields of an input without naming them.
func passesOn(node *kettle.Node, from string) bool {
	if node == nil {
		return false
	}
	settings := node.Element
	switch node.Type {
	case "SelectValues":
		return len(settings.All("fields/field")) == 0 || settings.Value("fields/select_unspecified") == "Y"
	case "GroupBy", "MemoryGroupBy":
		return settings.Value("all_rows") == "Y"
	case "StreamLookup":
		return !strings.EqualFold(settings.Value("from"), from)
	}
	return node.Type != "TableInput"
}

// fieldLists gives, for the steps that name many fields, the paths of their lists and the tags that hold a field of the input.
var fieldLists = map[string][][2]string{
	"TableOutput":           {{"fields/field", "stream_name"}},
	"SelectValues":          {{"fields/field", "name"}},
	"InsertUpdate":          {{"lookup/key", "name"}, {"lookup/value", "rename"}},
	"Update":                {{"lookup/key", "name"}, {"lookup/value", "rename"}},
	"SynchronizeAfterMerge": {{"lookup/key", "name"}, {"lookup/value", "rename"}},
	"DimensionLookup":       {{"fields/key", "name"}, {"fields/field", "name"}},
	"CombinationLookup":     {{"fields/key", "name"}},
	"PGBulkLoader":          {{"mapping", "field_name"}},
	"MySQLBulkLoader":       {{"mapping", "field_name"}},
	"TextFileOutput":        {{"fields/field", "name"}},
	"SortRows":              {{"fields/field", "name"}},
	"StringOperations":      {{"fields/field", "in_stream_name"}},
	"IfNull":                {{"fields/field", "name"}},
}

// alongside lists a missed field with the others of the step's list that its input lacks, which saves a lowering for each.
func alongside(step *lower.Trace, name string) []string {
	for _, list := range fieldLists[step.Node.Type] {
		var names []string
		for _, line := range step.Node.Element.All(list[0]) {
			if field := line.Value(list[1]); field != "" && !hasField(step, field) && !strings.Contains(field, "${") {
				names = append(names, field)
			}
		}
		if slices.Contains(names, name) {
			return names
		}
	}
	return []string{name}
}
