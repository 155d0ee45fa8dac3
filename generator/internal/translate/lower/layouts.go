package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var mixedLayouts = diag.Define(diag.Code{
	ID: "G111", Title: "inputs have different layouts", Cause: diag.Unsupported,
	Doc: "Kettle reads all rows of a step by the layout of the one that comes first, and thread timing decides which that is. A field that " +
		"the hops do not all bring at one place, under one name and type, disables the tables that need it. Give the hops one layout with Select values.",
	Example: "One hop brings `id, name`, another brings `id, note, name`, and `name` is written.",
})

// inOneLayout gives all streams the same fields. Those on which they differ become unavailable.
func inOneLayout(streams []ir.Stream) []ir.Stream {
	streams = slices.DeleteFunc(slices.Clone(streams), func(s ir.Stream) bool { return ir.IsEmpty(s.Rows) })
	longest := slices.MaxFunc(streams, func(a, b ir.Stream) int { return len(a.Fields) - len(b.Fields) })
	layout, doubtful := slices.Clone(longest.Fields), map[int]*diag.Gap{}
	for i := range layout {
		differs := func(s ir.Stream) bool { return i < len(s.Fields) && s.Fields[i].Kind != layout[i].Kind }
		if doubtful[i] = differenceAt(streams, i, layout[i]); doubtful[i] != nil && slices.ContainsFunc(streams, differs) {
			// With no type, it fails no later step for having the wrong one.
			layout[i] = ir.Field{Name: layout[i].Name, Column: &ir.Column{Name: layout[i].Name}}
		}
	}
	for _, stream := range streams {
		for _, field := range stream.Fields {
			if (ir.Stream{Fields: layout}).Index(field.Name) < 0 {
				doubtful[len(layout)] = mixedLayouts.Gapf("its inputs have different layouts: not all have the field %q", field.Name)
				layout = append(layout, field)
			}
		}
	}
	for n, stream := range streams {
		stream.Fields = slices.Concat(stream.Fields, layout[len(stream.Fields):])
		for i, field := range layout {
			if gap := doubtful[i]; gap != nil {
				stream.Fields[i] = field
				stream = stream.Set(i, field.Value().With(&ir.Unavailable{Type: field.Column.Type.Nullable(), Gap: gap}))
			}
		}
		streams[n] = stream
	}
	return streams
}

// differenceAt says how the streams differ in their field at one place, or gives nil.
func differenceAt(streams []ir.Stream, place int, field ir.Field) *diag.Gap {
	var alone []ir.Stream
	var kinds []string
	isAssumed := false
	for _, stream := range streams {
		if place >= len(stream.Fields) || !strings.EqualFold(stream.Fields[place].Name, field.Name) {
			return mixedLayouts.Gapf("its inputs have different layouts: not all have %q as field %d", field.Name, place+1)
		}
		own := stream.Fields[place]
		if !slices.Contains(kinds, string(own.Kind)) {
			kinds = append(kinds, string(own.Kind))
		}
		stream.Fields = []ir.Field{own}
		alone, isAssumed = append(alone, stream), isAssumed || own.Column.Type.Needs.IsSet()
	}
	// A step that fails on an assumed type has another one tried.
	if _, err := ir.Chain(alone...); err == nil || isAssumed {
		return nil
	}
	return mixedLayouts.Gapf("its inputs have different layouts: %q is of type %s", field.Name, strings.Join(kinds, " in one and "))
}

// checkLayouts refuses a step that adds fields to rows of different lengths, since Kettle puts them at the end of each.
func (s *step) checkLayouts(flow *rules.Flow, arriving []*hop) error {
	fields := flow.Input.Fields
	shortest := len(fields)
	for _, h := range arriving {
		if _, isSide := flow.Side[strings.ToLower(h.from.node.Name)]; !isSide && !ir.IsEmpty(h.rows.Rows) {
			shortest = min(shortest, len(h.rows.Fields))
		}
	}
	if shortest == len(fields) || len(s.out) == 0 {
		return nil
	}
	for _, output := range flow.Result.Outputs {
		isKept := func(field ir.Field) bool { return output.Stream.Index(field.Name) >= 0 }
		isNew := func(field ir.Field) bool { return flow.Input.Index(field.Name) < 0 }
		if slices.ContainsFunc(fields[shortest:], isKept) && slices.ContainsFunc(output.Stream.Fields, isNew) {
			return mixedLayouts.Gapf("its inputs have different layouts, and it adds fields at the end of each")
		}
	}
	return nil
}

// blameLayouts gives the root cause for a step that refuses a value of unknown type, if mixed layouts have taken its type.
func blameLayouts(err error, input ir.Stream) error {
	if input.Rows == nil || !strings.Contains(err.Error(), ir.Type{}.String()) {
		return err
	}
	for _, rows := range ir.PostOrder(nil, input.Rows) {
		for _, e := range ir.Exprs(rows) {
			value, ok := e.(*ir.Unavailable)
			if ok && value.Gap != nil && value.Gap.Code == mixedLayouts && !value.Type.Known() && !value.Type.Needs.IsSet() {
				return value.Gap
			}
		}
	}
	return err
}
