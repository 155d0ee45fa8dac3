package override

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// item is one column of a stub's query: a field of the input, or where that has none of the name, a null of a type.
type item struct {
	name, field string
	storage     ir.Type
}

// nameable gives a type that a header can spell.
func nameable(storage ir.Type) ir.Type {
	if named, ok := typeNamed(storage.String()); ok {
		return named
	}
	if storage.IsWhole() {
		return ir.BigInt.Type()
	}
	if storage.IsNumeric() {
		return ir.Double.Type()
	}
	return ir.Varchar.Type()
}

func fieldsOf(arrival lower.Arrival) (rows ir.Stream, known bool) {
	if arrival.Rows == nil {
		return ir.Stream{}, false
	}
	_, hidden := arrival.Rows.Rows.(*ir.Gap)
	return *arrival.Rows, !hidden
}

// hops parts a step's hops into those that make up {{ input }} and the others. Only rows of one layout can be one input.
func (s Step) hops() (main, others []lower.Arrival) {
	for _, arrival := range s.From {
		isSide := slices.ContainsFunc(s.Declared.SideInputs, func(name string) bool { return strings.EqualFold(name, arrival.Step.Step) })
		if isSide || len(main) > 0 && !sameLayout(main[0], arrival) {
			others = append(others, arrival)
		} else {
			main = append(main, arrival)
		}
	}
	if len(main) == 0 && len(others) > 0 {
		return others[:1], others[1:]
	}
	return main, others
}

func sameLayout(a, b lower.Arrival) bool {
	first, firstKnown := fieldsOf(a)
	second, secondKnown := fieldsOf(b)
	if !firstKnown || !secondKnown {
		return false
	}
	_, err := ir.Chain(first, second)
	return err == nil
}

// mainInput gives the fields of {{ input }}, and false where a gap hides them or the step has none.
func (s Step) mainInput() (ir.Stream, bool) {
	if main, _ := s.hops(); len(main) > 0 {
		return fieldsOf(main[0])
	}
	return ir.Stream{}, false
}

func named(arrival lower.Arrival) string {
	return "{{ " + hole{"input", arrival.Step.Step}.String() + " }}"
}

// selected spells items, as far as some rows have their fields.
func selected(items []item, rows ir.Stream) (list []string) {
	names, fields := naming.Taken{}, naming.Taken{}
	spelled := make([]string, len(rows.Fields))
	for i, field := range rows.Fields {
		spelled[i] = naming.Quote(fields.Claim(sqlName(field.Name)))
	}
	for _, it := range items {
		switch name, i := naming.Quote(names.Claim(sqlName(it.name))), rows.Index(it.field); {
		case i < 0:
			list = append(list, fmt.Sprintf("cast(null as %s) as %s", nameable(it.storage), name))
		case spelled[i] == name:
			list = append(list, name)
		default:
			list = append(list, spelled[i]+" as "+name)
		}
	}
	return list
}

// selectOf spells a select. It names each hop that it does not read, which keeps that hop's rows out of {{ input }}.
func selectOf(list []string, from string, unread []lower.Arrival, isEmpty bool) string {
	text := "select\n    " + strings.Join(list, ",\n    ") + "\n"
	if from != "" {
		text += "from " + from + "\n"
	}
	var conditions []string
	if isEmpty {
		conditions = append(conditions, "false")
	}
	for _, arrival := range unread {
		conditions = append(conditions, "not exists (select 1 from "+named(arrival)+" where false)")
	}
	if len(conditions) > 0 {
		text += "where " + strings.Join(conditions, "\n    and ") + "\n"
	}
	return text
}

func (s Step) from() string {
	if len(s.From) == 0 {
		return ""
	}
	return "{{ input }}"
}
