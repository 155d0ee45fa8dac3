package reshaping

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var normaliser = rules.Rule{
	Types: []string{"Normaliser"}, Title: "Row normaliser", Family: family,
	Doc:      "A cross join with the list of types. Fields of different Kettle types in one new field are a gap, except for Integers, Numbers and Booleans in a String.",
	Describe: describeNormaliser,
}

type normalising struct {
	typeField string
	// types has a row for each distinct type, and sources that row's input fields. They fill the new fields by position.
	types   []string
	sources [][]string
	// newFields take their types and formats from the input fields in models.
	newFields, models []string
}

func describeNormaliser(step *rules.Step) (rules.Lowering, error) {
	step.Declared.AllowsCopies = true
	n := normalising{typeField: step.Settings.Text("typefield")}
	for _, line := range step.Settings.All("fields/field") {
		name, rowType, newField := line.Text("name"), line.Text("value"), line.Text("norm")
		if rowType == "" {
			return nil, diag.KettleFails.Gapf("%q has no type", name)
		}
		if !slices.Contains(n.types, rowType) {
			n.types, n.sources = append(n.types, rowType), append(n.sources, nil)
		}
		i := slices.Index(n.types, rowType)
		n.sources[i] = append(n.sources[i], name)
		if !slices.Contains(n.newFields, newField) {
			n.newFields, n.models = append(n.newFields, newField), append(n.models, name)
		}
	}
	if len(n.types) == 0 {
		return nil, diag.Construct.Gapf("it lists no fields")
	}
	if slices.ContainsFunc(n.sources, func(names []string) bool { return len(names) > len(n.newFields) }) {
		return nil, diag.KettleFails.Gapf("a type has more fields than there are new fields")
	}
	return n.lower, nil
}

func (n normalising) lower(flow *rules.Flow) error {
	rows, longest := make([][]ir.Expr, len(n.types)), 0
	for i, rowType := range n.types {
		rows[i], longest = []ir.Expr{ir.Text(rowType)}, max(longest, len([]rune(rowType)))
	}
	list, position := ordering.List("type_position", []string{n.typeField}, rows)
	rowType := list.Columns[0]
	stream := ordering.Repeat(flow.Input, &ir.Named{Input: list, Name: "types"}, position)
	stream = stream.Add(n.typeField, ir.Value{Expr: rowType, Kind: ir.KindString, Format: ir.Format{Length: ir.SizeOf(longest)}})
	for i, name := range n.newFields {
		chosen, err := n.choose(flow, rowType, i)
		if err != nil {
			return err
		}
		stream = stream.Add(name, chosen)
	}
	for _, name := range slices.Concat(n.sources...) {
		if i := stream.Index(name); i >= 0 {
			stream = stream.Remove(i)
		}
	}
	flow.Emit(stream)
	return nil
}

// choose gives the value of the new field at an index.
func (n normalising) choose(flow *rules.Flow, rowType ir.Expr, index int) (ir.Value, error) {
	input := flow.Input
	model, err := input.Field(n.models[index])
	if err != nil {
		return ir.Value{}, err
	}
	var whens []ir.When
	for i, names := range n.sources {
		if index >= len(names) {
			continue
		}
		source, err := input.Field(names[index])
		if err != nil {
			return ir.Value{}, err
		}
		held, err := heldAs(flow.Values, model, source)
		if err != nil {
			return ir.Value{}, err
		}
		whens = append(whens, ir.When{If: ir.Eq(rowType, ir.Text(n.types[i])), Then: held})
	}
	if len(whens) == 0 {
		return model.Value().With(ir.Null(model.Column.Type)), nil
	}
	return model.Value().With(ir.Choose(whens, nil)), nil
}

// heldAs gives a field's value in a field of another's type. Kettle does not convert it, and only a String can hold any other.
func heldAs(values value.Env, model, source ir.Field) (ir.Expr, error) {
	if source.Column == model.Column {
		return source.Column, nil
	}
	values.Evidence().Alike(evidence.Likely, model.Column, source.Column)
	if err := ir.RequireTypes(model.Column, source.Column); err != nil {
		return nil, err
	}
	switch {
	case model.Kind == ir.KindString && source.Kind == ir.KindNumber:
		return values.PlainText(source.Value())
	case model.Kind == ir.KindString && slices.Contains([]ir.Kind{ir.KindString, ir.KindInteger, ir.KindBoolean}, source.Kind):
		return ir.CastTo(source.Column, ir.Varchar.Type()), nil
	case source.Kind == model.Kind, model.Kind == ir.KindDate && source.Kind == ir.KindTimestamp:
		return source.Column, nil
	}
	return nil, diag.Construct.Gapf("it puts the %s %q in one field with the %s %q", source.Kind, source.Name, model.Kind, model.Name)
}
