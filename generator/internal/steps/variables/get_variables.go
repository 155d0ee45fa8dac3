package variables

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var getVariables = rules.Rule{
	Types: []string{"GetVariable"}, Title: "Get variables", Family: family,
	Doc: "Adds each value, read by its mask, to every row, or makes one row. A text field keeps an unset variable as written, and a Boolean " +
		"is false, unless Java or Kettle itself would set it, or it may be a password.",
	Describe: describeGetVariables,
}

var keptAsWritten = diag.Define(diag.Code{
	ID: "K504", Title: "a variable stays as written",
	Doc: "Nothing sets the variable, so a text field holds its name and a Boolean is false, as in Kettle. " +
		"If your installation sets it, give it under `variables` or `kettle.properties`.",
	Example: "Get variables gives the text `${REGION}`.",
})

// setElsewhere matches the variables that are likely to have a value which the generator does not see.
var setElsewhere = regexp.MustCompile(`^(?:Internal|java|user|os|file|line|path)\.|(?i:pass|pwd|secret|token|credential|key$)`)

type variableField struct {
	name   string
	text   ir.Template
	kind   ir.Kind
	format ir.Format
}

func describeGetVariables(step *rules.Step) (rules.Lowering, error) {
	step.Declared.IsSource = len(step.From) == 0
	var fields []variableField
	longest := 0
	for _, setting := range step.Settings.All("fields/field") {
		kind, err := value.KindNamed(setting.Text("type"))
		if err != nil {
			return nil, err
		}
		text := step.Variables.Template(setting.Text("variable"))
		if setting.Text("variable") == "" && !rules.IsEmptyText(step.Values, setting, "variable") {
			text = nil
		}
		fields = append(fields, variableField{setting.Text("name"), text, cmp.Or(kind, ir.KindString), value.UsualTags.Read(setting)})
		longest = max(longest, len([]rune(text.String())))
	}
	return func(flow *rules.Flow) error {
		stream := flow.Input
		if !flow.HasInput {
			stream = ir.Stream{Rows: ir.OneRow()}
		}
		for _, field := range fields {
			field.format.Length = cmp.Or(field.format.Length, ir.SizeOf(longest))
			read, err := field.read(flow)
			if err != nil {
				return err
			}
			stream = stream.Add(field.name, read)
		}
		flow.Emit(stream)
		return nil
	}, nil
}

func (f variableField) read(flow *rules.Flow) (ir.Value, error) {
	if f.text == nil {
		return value.Null(f.kind, f.format), nil
	}
	for _, segment := range f.text {
		gap := unknowable(segment)
		switch {
		case gap != nil:
			return ir.Value{Expr: &ir.Unavailable{Type: value.Storage(f.kind), Gap: gap, Path: f.text}, Kind: f.kind, Format: f.format}, nil
		case segment.Unset && f.kind != ir.KindString && f.kind != ir.KindBoolean:
			return ir.Value{}, segment.RequireText()
		case segment.Unset:
			flow.Note(keptAsWritten, segment.Variable)
		}
	}
	text := f.text.Expr()
	if literal, ok := ir.AsLiteral(text); ok {
		return flow.Values.Constant(literal.Text, f.kind, f.format)
	}
	read, err := flow.Values.Convert(ir.Value{Expr: text, Kind: ir.KindString, Format: f.format}, f.kind, f.format)
	return read.Value, err
}

// unknowable returns the gap of a variable whose value in Kettle depends on where Kettle runs, or nil.
func unknowable(segment ir.Segment) *diag.Gap {
	switch {
	case segment.Unset && setElsewhere.MatchString(segment.Variable):
		return diag.AsGap(segment.RequireText())
	case strings.HasPrefix(segment.Variable, "Internal.") && strings.HasSuffix(segment.Variable, ".Directory"):
		return diag.Construct.Gapf("%s is a folder on the machine that runs Kettle", segment.Variable)
	}
	return nil
}
