package sqlgen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// The comment above a step gives its full name, so the SQL keeps only so many bytes of it.
const (
	stepWidth  = 30
	partWidth  = 20
	aliasWidth = 16
)

func stepName(step string) string { return plan.Head(cmp.Or(naming.Words(step), "step"), stepWidth) }

// partName names a CTE that is not the output of its step, by the first of some titles that is free.
func (p *printer) partName(titles ...string) string {
	var names []string
	for _, title := range titles {
		name := naming.Words(title)
		if name == "" {
			continue
		}
		if !strings.HasPrefix(name, "with_") {
			name = plan.Tail(name, partWidth)
		}
		if p.step != nil {
			subject := plan.Tail(stepName(p.step.Step), partWidth)
			if name == subject && len(titles) > 1 {
				continue
			}
			name = subject + "__" + name
		}
		if names = append(names, name); !p.cteNames.Has(name) {
			return name
		}
	}
	return cmp.Or(append(names, "rows")...)
}

// titles say what a select holds, the best first.
func (b *block) titles(list selection) []string {
	var computed []string
	kinds := []string{b.title}
	for _, out := range list.outputs {
		if value := b.slots[out.column].value; value != nil && !b.isLiteral(value) {
			computed = append(computed, "with_"+plan.Tail(out.name, partWidth))
			ir.Walk(value, func(e ir.Expr) {
				if window, ok := e.(*ir.Window); ok && !b.grouped {
					kinds = append(kinds, windowTitle(window))
				}
			})
		}
	}
	switch {
	case b.setOp != nil:
		return []string{b.title, "combined"}
	case b.limit != nil:
		return []string{b.title, "limited"}
	case isDistinct(b, list):
		return []string{b.title, "distinct_rows"}
	case b.grouped:
		return []string{b.title, "grouped"}
	case slices.ContainsFunc(b.from, func(entry *item) bool { return entry.unnest != nil }):
		kinds = append(kinds, "unnested")
	case len(b.from) > 1:
		kinds = append(kinds, "joined")
	case len(computed) > 1:
		kinds = append(kinds, "prepared")
	case len(computed) == 0 && len(b.where) > 0:
		kinds = append(kinds, "filtered")
	case len(computed) == 0:
		kinds = append(kinds, "rows")
	}
	return append(kinds, computed...)
}

// windowTitle is empty for a window that is best known by the name of its column.
func windowTitle(window *ir.Window) string {
	switch window.Func {
	case "row_number", "rank", "dense_rank":
		if len(window.Partition) > 0 {
			return "ranked"
		}
		return "numbered"
	case "lag":
		return "with_previous"
	case "lead":
		return "with_next"
	case "count":
		if len(window.Order) == 0 {
			return "counted"
		}
	}
	return ""
}

// shortAlias gives what stands before the columns of a table. The rows that a step works on are its input.
func shortAlias(entry *item, isFirst bool) string {
	if entry.alias != "" {
		return plan.Tail(entry.alias, aliasWidth)
	}
	name := entry.table.name
	if _, part, ok := strings.Cut(name, "__"); ok && part != "" {
		name = part
	}
	if isFirst && entry.table.exact && (len(name) > aliasWidth-4 || strings.HasPrefix(name, "with_")) {
		return "input"
	}
	return plan.Tail(name, aliasWidth)
}

// notFrameWord avoids the aliases that a reader, or sqlfluff, takes for the start of a window's frame.
func notFrameWord(alias string) string {
	if alias == "rows" || alias == "range" || alias == "groups" {
		return "the_" + alias
	}
	return alias
}

// columnNames gives the names that the model's columns have or would like.
func (p *printer) columnNames() naming.Taken {
	if p.names != nil {
		return p.names
	}
	p.names = naming.Taken{}
	add := func(name string) { p.names[columnName(name)] = true }
	for _, rows := range p.model.Nodes {
		columns, _ := ir.Defines(rows)
		for _, column := range columns {
			add(column.Name)
		}
		if named, ok := rows.(*ir.Named); ok {
			for _, field := range named.Fields {
				add(field.Name)
			}
		}
	}
	for _, parent := range p.model.Parents {
		for _, column := range parent.Columns {
			add(column.Name)
		}
	}
	return p.names
}

// coin gives a name that no other column of the model has.
func (p *printer) coin(name string) string {
	name = p.columnNames().Claim(columnName(name))
	p.coined[name] = true
	return name
}

var callResults = map[string]string{
	"trim": "trimmed", "ltrim": "trimmed", "rtrim": "trimmed", "upper": "upper", "lower": "lower", "coalesce": "filled", "nullif": "or_null",
	"replace": "replaced", "substr": "part", "round": "rounded", "length": "length", "lpad": "padded", "rpad": "padded", "split": "parts",
}

// outcome says in a word or two what an expression makes of a column, if it can.
func outcome(value ir.Expr) string {
	switch e := value.(type) {
	case *ir.Conversion:
		return outcome(e.Result)
	case *ir.Call:
		return callResults[e.Func]
	case *ir.Macro:
		return strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(e.Name, "kettle_"), "sql_"), "js_")
	case *ir.Cast:
		if e.Type.Base == ir.Varchar {
			return "text"
		}
		return string(e.Type.Base)
	}
	return ""
}

// successor names a value that stands beside the one that it replaces.
func (p *printer) successor(name string, value ir.Expr) string {
	if word := outcome(value); word != "" && !strings.HasSuffix(name, word) {
		return p.coin(name + "_" + word)
	}
	return p.coin("new_" + name)
}
