package text

import (
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// newTextFormat is the format of a field that String operations or Strings cut adds.
var newTextFormat = ir.Format{Length: ir.SizeOf(100)}

// edit is a line of a step that changes a String field, in place or into a new one.
type edit struct {
	in string
	// out is empty for a change in place.
	out string
}

func readEdit(step *rules.Step, line rules.Settings) (edit, error) {
	out, err := step.Variables.Expand(line.Text("out_stream_name"))
	return edit{in: line.Text("in_stream_name"), out: out}, err
}

// readLines reads each line of a step's grid of fields.
func readLines[T any](step *rules.Step, read func(*rules.Step, rules.Settings) (T, error)) ([]T, error) {
	step.Declared.AllowsCopies = true
	var lines []T
	for _, settings := range step.Settings.All("fields/field") {
		line, err := read(step, settings)
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// readNumber reads a whole number that may be a variable. Any other text is 0.
func readNumber(step *rules.Step, setting string) (int, error) {
	text, err := step.Variables.Expand(setting)
	if n, invalid := strconv.ParseInt(text, 10, 32); invalid == nil {
		return int(n), err
	}
	return 0, err
}

// stringField reads the text of a field of the step's input that must be a String, as it now is in stream. The error is a gap.
func stringField(flow *rules.Flow, stream ir.Stream, name string) (ir.Expr, error) {
	if _, err := flow.Input.Field(name); err != nil {
		return nil, err
	}
	v := stream.Fields[flow.Input.Index(name)].Value()
	flow.Values.Evidence().Is(evidence.Firm, evidence.Text, v.Expr)
	switch {
	case v.Kind == ir.KindUnknown || v.Kind == ir.KindString && !v.Type().Known():
		flow.Note(mustBeText, name)
		v.Expr, v.Kind = ir.CastTo(v.Expr, varchar), ir.KindString
	case v.Kind != ir.KindString:
		return nil, diag.KettleFails.Gapf("the field %q has the type %s, and the step takes only a String", name, v.Kind)
	}
	return flow.Values.Text(v.With(ir.CastTo(v.Expr, varchar)))
}

// name is the field that gets the result.
func (e edit) name() string {
	if e.out == "" {
		return e.in
	}
	return e.out
}

// store puts the result in its field. A new field gets the given format.
func (e edit) store(stream ir.Stream, result ir.Expr, format ir.Format) ir.Stream {
	if e.out != "" {
		return stream.Add(e.out, ir.Value{Expr: result, Kind: ir.KindString, Format: format})
	}
	i := stream.Index(e.in)
	return stream.Set(i, ir.Value{Expr: result, Kind: ir.KindString, Format: stream.Fields[i].Format})
}
