package reshaping

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/regex"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var splitFieldToRows = rules.Rule{
	Types: []string{"SplitFieldToRows3"}, Title: "Split field to rows", Family: family,
	Doc:      "Unnests the pieces between a literal delimiter or a regular expression, with both kinds of row number. A delimiter that can be empty is a gap.",
	Describe: describeSplit,
}

type splitting struct {
	field, pieceField, numberField string
	restartsNumber                 bool
	delimiter                      *regex.Pattern
}

func describeSplit(step *rules.Step) (rules.Lowering, error) {
	s := splitting{pieceField: step.Settings.Text("newfield"), restartsNumber: step.Settings.Flag("resetrownumber")}
	if s.pieceField == "" {
		return nil, diag.KettleFails.Gapf("its new field has no name")
	}
	var err error
	if s.field, err = step.Variables.Expand(step.Settings.Text("splitfield")); err != nil {
		return nil, err
	}
	if s.numberField, err = optionalField(step, "rownum", "rownum_field"); err != nil {
		return nil, err
	}
	delimiter, err := step.Variables.Expand(step.Settings.Text("delimiter"))
	if err != nil {
		return nil, err
	}
	if !step.Settings.Flag("delimiter_is_regex") {
		delimiter = regex.Quote(delimiter)
	}
	if s.delimiter, err = regex.Parse(delimiter, 0); err != nil {
		return nil, err
	}
	_, err = s.split(ir.Text(""))
	return s.lower, err
}

func (s splitting) split(text ir.Expr) (ir.Expr, error) {
	if plain, ok := s.delimiter.Text(); ok && plain != "" {
		return ir.Func("split", ir.Array.Type(), text, ir.Text(plain)), nil
	}
	return s.delimiter.Split(text)
}

func (s splitting) lower(flow *rules.Flow) error {
	field, err := flow.Input.Field(s.field)
	if err != nil {
		return err
	}
	flow.Values.Evidence().Is(evidence.Firm, evidence.Text, field.Column)
	if field.Kind != ir.KindString && field.Kind != ir.KindUnknown {
		return diag.KettleFails.Gapf("it splits %q, which is not a String", field.Name)
	}
	text, err := flow.Values.Text(field.Value())
	if err != nil {
		return err
	}
	pieces, err := s.split(ir.Coalesce(text, ir.Text("")))
	if err != nil {
		return err
	}
	piece := &ir.Column{Name: s.pieceField, Type: ir.Varchar.Type().WithNotNull(true)}
	stream, number := ordering.Unnest(flow.Input, pieces, piece)
	stream = stream.Add(s.pieceField, value.String(piece))
	if s.numberField != "" {
		if !s.restartsNumber {
			flow.OrderOf(stream)
			stream, number = stream.Numbered(s.numberField)
		}
		stream = stream.Add(s.numberField, ordering.Count(number))
	}
	flow.Emit(stream)
	return nil
}
