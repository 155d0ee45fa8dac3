package values

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// metadataChange is a line of the third tab.
type metadataChange struct {
	alteration
	kind   ir.Kind
	format ir.Format
}

func readMetadataChange(field rules.Settings) (metadataChange, error) {
	field.Ignore("encoding") // it steers only Binary conversions, which are a gap
	if storage := field.Text("storage_type"); storage != "" && storage != "normal" {
		return metadataChange{}, diag.Construct.Gapf("it changes a field's storage to %s", storage)
	}
	tags := value.FormatTags{Mask: "conversion_mask", Decimal: "decimal_symbol", Grouping: "grouping_symbol", Currency: "currency_symbol"}
	format := tags.Read(field)
	format.LenientDate, format.LenientNumber = isTrue(field.Text("date_format_lenient")), isTrue(field.Text("lenient_string_to_number"))
	format.Locale, format.TimeZone = field.Text("date_format_locale"), field.Text("date_format_timezone")
	kind, err := value.KindNamed(field.Text("type"))
	return metadataChange{alteration: readAlteration(field), kind: kind, format: format}, err
}

// overlay puts the line's settings on a format. Kettle does so to the field both before and after it converts it.
func (c metadataChange) overlay(format ir.Format) ir.Format {
	format.Mask, format.Currency = cmp.Or(c.format.Mask, format.Mask), cmp.Or(c.format.Currency, format.Currency)
	format.Decimal, format.Grouping = cmp.Or(c.format.Decimal, format.Decimal), cmp.Or(c.format.Grouping, format.Grouping)
	format.LenientDate, format.LenientNumber = c.format.LenientDate, c.format.LenientNumber
	format.Locale, format.TimeZone = c.format.Locale, c.format.TimeZone
	return format
}

// record notes what the line says of a field's type. A mask is there to print a text or to read one.
func (c metadataChange) record(recorder evidence.Recorder, field ir.Expr) {
	switch masked := evidence.OfMask(c.format.Mask); {
	case c.kind == ir.KindUnknown && masked != evidence.Any:
		recorder.Is(evidence.Hint, masked, field)
	case masked == evidence.Any:
	case c.kind == ir.KindString:
		recorder.Is(evidence.Likely, masked, field)
	default:
		recorder.Is(evidence.Hint+evidence.Faint, evidence.Text, field)
	}
}

func (c metadataChange) apply(values value.Env, v ir.Value) (value.Checked, error) {
	c.record(values.Evidence(), v.Expr)
	if c.kind == ir.KindUnknown || c.kind == v.Kind {
		v.Format = v.Format.Changed(c.overlay).Changed(c.resize)
		return value.Checked{Value: v}, nil
	}
	format := values.Retyped(v)
	if values.Property("KETTLE_COMPATIBILITY_SELECT_VALUES_TYPE_CHANGE_USES_TYPE_DEFAULTS") {
		format = ir.Format{}
	}
	v.Format = v.Format.Changed(c.overlay)
	return values.Convert(v, c.kind, c.resize(c.overlay(format)))
}

func changeMetadata(flow *rules.Flow, stream ir.Stream, changes []metadataChange) (ir.Stream, error) {
	values := converter(flow)
	values.Properties = maps.Clone(values.Properties)
	delete(values.Properties, value.LenientNumbers) // each line has a setting of its own

	original := stream
	stream.Fields = slices.Clone(stream.Fields) // once, since a step may change hundreds
	var failures []rules.Failure
	for _, change := range changes {
		index, before, err := find(original, change.name)
		if err != nil {
			return stream, err
		}
		if stream.Index(change.name) != index {
			return stream, diag.Construct.Gapf("its third tab renames one field to %q and also changes another of that name", change.name)
		}
		after, err := change.apply(values, before)
		if err != nil {
			return stream, fmt.Errorf("field %q: %w", change.name, err)
		}
		stream = renamed(stream, index, change.rename)
		field := ir.Field{Name: stream.Fields[index].Name, Kind: after.Kind, Format: after.Format}
		stream, field.Column = stream.Compute(field.Name, after.Expr)
		stream.Fields[index] = field
		switch {
		case after.Fails == nil:
		case flow.HasErrorHop && crashes(after.Value):
			failure := conversionFailure(flow, before, after, stream.Fields[index])
			flow.FailRun(stream, rules.Failure{When: failure.When, Field: failure.Field, Message: failure.Message})
			stream.Fields = slices.Clone(stream.Fields)
		default:
			failures = append(failures, conversionFailure(flow, before, after, stream.Fields[index]))
		}
	}
	// Rejected rows keep the fields with which they came.
	changed := stream.Fields
	stream.Fields = flow.Input.Fields
	if !flow.HasErrorHop {
		flow.Check(flow.Input, failures...)
	} else {
		stream = flow.Check(stream, failures...)
	}
	stream.Fields = changed
	return stream, nil
}

// crashes reports whether unreadable text stops Kettle instead of taking the error hop: it does for a Timestamp whose
// mask has no fraction of a second.
func crashes(converted ir.Value) bool {
	return converted.Kind == ir.KindTimestamp && converted.Format.Mask != "" && !strings.Contains(converted.Format.Mask, "SSSS")
}

func conversionFailure(flow *rules.Flow, before ir.Value, after value.Checked, field ir.Field) rules.Failure {
	failure := rules.Failure{
		When: after.Fails, Raiser: after.Expr, Field: field.Name, Code: "SELECT001",
		Message: fmt.Sprintf("%s cannot be converted to %s", field.Name, field.Kind),
	}
	if flow.HasErrorHop {
		hasText := ir.Compare(ir.OpNe, value.Trim(before.Expr, before.Format.Trim), ir.Text(""))
		failure.When = ir.And(hasText, ir.IsNull(field.Column))
	}
	return failure
}

func renamed(stream ir.Stream, index int, name string) ir.Stream {
	if name != "" && !isSoleName(stream, index, name) {
		name = stream.Remove(index).FreeName(name)
		stream.Fields = slices.Clone(stream.Fields)
		stream.Fields[index].Name = name
	}
	return stream
}

// isSoleName reports whether a field has a name already, and no other has it.
func isSoleName(stream ir.Stream, index int, name string) bool {
	isNamed := func(field ir.Field) bool { return strings.EqualFold(field.Name, name) }
	return stream.Fields[index].Name == name && stream.Index(name) == index && !slices.ContainsFunc(stream.Fields[index+1:], isNamed)
}
