package values

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var ifNull = rules.Rule{
	Types: []string{"IfNull"}, Title: "If field value is null", Family: family,
	Doc:      "For listed fields, for types or for all fields, with masks and variables.",
	Describe: rowLocal(describeIfNull),
}

// replacementTags names the settings of a replacement, which differ between the step's three modes.
type replacementTags struct{ text, mask, isEmpty string }

func (t replacementTags) read(step *rules.Step, line rules.Settings) (replacement, error) {
	isEmpty := line.Flag(t.isEmpty) || rules.IsEmptyText(step.Values, line, t.text)
	mask, err := step.Variables.Expand(line.Text(t.mask))
	if err != nil {
		return replacement{}, err
	}
	text, err := textWithVariables(step, line.Text(t.text))
	return replacement{text: text, mask: mask, isEmpty: isEmpty}, err
}

// namedReplacement is for the field or the type of that name.
type namedReplacement struct {
	replacement
	name string
}

func (t replacementTags) readAll(step *rules.Step, path string) ([]namedReplacement, error) {
	var all []namedReplacement
	for _, line := range step.Settings.All(path) {
		r, err := t.read(step, line)
		if err != nil {
			return nil, err
		}
		all = append(all, namedReplacement{r, line.Text("name")})
	}
	if len(all) == 0 {
		return nil, diag.KettleFails.Gapf("its list is empty")
	}
	return all, nil
}

func describeIfNull(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	settings.Ignore("fields", "valuetypes", "replaceAllByValue", "replaceAllMask", "setEmptyStringAll") // each mode leaves the others' alone
	byField, byType := settings.Flag("selectFields"), settings.Flag("selectValuesType")
	switch {
	case byField && byType:
		return nil, diag.Construct.Gapf("it selects both fields and types")
	case byField:
		fields, err := replacementTags{"value", "mask", "set_empty_string"}.readAll(step, "fields/field")
		return func(flow *rules.Flow) error { return replaceNulls(flow, fields) }, err
	case byType:
		types, err := replacementTags{"value", "mask", "set_type_empty_string"}.readAll(step, "valuetypes/valuetype")
		return func(flow *rules.Flow) error { return replaceNullsByType(flow, types) }, err
	}
	all, err := replacementTags{"replaceAllByValue", "replaceAllMask", "setEmptyStringAll"}.read(step, settings)
	return func(flow *rules.Flow) error { return replaceAllNulls(flow, all) }, err
}

func replaceNullsByType(flow *rules.Flow, types []namedReplacement) error {
	if err := ir.RequireTypes(ir.AsExprs(flow.Input.Columns())...); err != nil {
		return err
	}
	byKind := map[ir.Kind]replacement{}
	for _, line := range types {
		byKind[ir.Kind(line.name)] = line.replacement
	}
	var fields []namedReplacement
	for _, field := range flow.Input.Fields {
		if r, ok := byKind[field.Kind]; ok {
			fields = append(fields, namedReplacement{r, field.Name})
		}
	}
	return replaceNulls(flow, fields)
}

func replaceAllNulls(flow *rules.Flow, all replacement) error {
	var fields []namedReplacement
	for _, field := range flow.Input.Fields {
		r := all
		if value.IsTemporal(field.Kind) {
			r.isEmpty = false
		} else {
			r.mask = ""
		}
		fields = append(fields, namedReplacement{r, field.Name})
	}
	return replaceNulls(flow, fields)
}

func replaceNulls(flow *rules.Flow, fields []namedReplacement) error {
	stream := flow.Check(flow.Input)
	for _, line := range fields {
		field, err := stream.Field(line.name)
		if err != nil {
			return err
		}
		isNull := flow.Values.IsNull(field.Value())
		if ir.IsBool(isNull, false) {
			continue
		}
		replaced, err := line.valueFor(flow, field)
		if err != nil {
			return err
		}
		if line.isEmpty && field.Kind != ir.KindString {
			// Kettle puts text into the field, on which the next step to read it fails.
			replaced.Expr = ir.Fail(ir.Text("An empty string is no "+string(field.Kind)), field.Column.Type)
		}
		current := field.Value()
		if field.Kind == ir.KindString {
			current.Expr = ir.CastTo(current.Expr, varchar)
		}
		result := ir.Coalesce(flow.Values.EmptyAsNull(current), replaced.Expr)
		if replaced.Fails != nil {
			stream = flow.Check(stream, unfitReplacement(field, ir.And(isNull, replaced.Fails), result, "IFNULL001"))
		}
		stream = stream.Set(stream.Index(line.name), current.With(result))
	}
	flow.Emit(stream)
	return nil
}
