package values

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/values/internal/calc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var calculator = rules.Rule{
	Types: []string{"Calculator"}, Title: "Calculator", Family: family,
	Doc: "Arithmetic, rounding, dates and text, computed in the type of field A. " +
		"The functions that read files, check XML or substitute variables are gaps, as are Double Metaphone, Jaro and Needleman-Wunsch.",
	Describe: rowLocal(describeCalculator),
}

// calculation is one line of the step.
type calculation struct {
	name     string
	function calc.Function
	// constant is set instead of operands, which name the fields A, B and C.
	functionName, constant string
	operands               []string
	kind                   ir.Kind
	format                 ir.Format
	isTemporary            bool
}

func describeCalculator(step *rules.Step) (rules.Lowering, error) {
	step.Settings.Ignore("failIfNoFile")
	var calculations []calculation
	for _, line := range step.Settings.All("calculation") {
		c, err := readCalculation(line)
		if err != nil {
			return nil, fmt.Errorf("calculation %q: %w", line.Text("field_name"), err)
		}
		calculations = append(calculations, c)
	}
	return func(flow *rules.Flow) error { return calculate(flow, calculations) }, nil
}

func readCalculation(line rules.Settings) (calculation, error) {
	c := calculation{
		name: line.Text("field_name"), isTemporary: line.Flag("remove"),
		operands: []string{line.Text("field_a"), line.Text("field_b"), line.Text("field_c")},
	}
	functionName := strings.ToUpper(line.Text("calc_type"))
	c.functionName = functionName
	var err error
	if c.function, err = calc.Named(functionName); err != nil {
		return c, err
	}
	if c.kind, err = value.KindNamed(line.Text("value_type")); err != nil {
		return c, err
	}
	c.format = readCalculationFormat(line, c.kind)
	switch c.kind = cmp.Or(c.kind, c.function.UsualKind); {
	case c.name == "" || c.kind == ir.KindUnknown:
		return c, diag.KettleFails.Gapf("it has no name or no type")
	case c.operands[0] == "" || c.function.Needs > 2 && c.operands[2] == "":
		return c, diag.KettleFails.Gapf("%s needs %d fields", functionName, c.function.Needs)
	case functionName == calc.Constant:
		c.constant, c.operands = c.operands[0], nil
	}
	return c, nil
}

func readCalculationFormat(line rules.Settings, kind ir.Kind) ir.Format {
	format := value.FormatTags{
		Mask: "conversion_mask", Decimal: "decimal_symbol", Grouping: "grouping_symbol", Currency: "currency_symbol",
		Length: "value_length", Precision: "value_precision",
	}.Read(line)
	// A file from before Kettle had masks here gets fixed ones.
	if mask := map[ir.Kind]string{ir.KindInteger: "0", ir.KindNumber: "0.0"}[kind]; mask != "" && !line.Has("conversion_mask") {
		format.Mask, format.Decimal, format.Grouping = mask, cmp.Or(format.Decimal, "."), cmp.Or(format.Grouping, ",")
	}
	return format
}

func calculate(flow *rules.Flow, calculations []calculation) error {
	// working also has the temporary fields, so that a clashing name may be numbered differently there.
	working, output := flow.Input, flow.Input
	for i, c := range calculations {
		operands, err := c.operandsIn(flow.Values, working, calculations[i:])
		if err != nil {
			return fmt.Errorf("calculation %q: %w", c.name, err)
		}
		calc.Record(flow.Values.Evidence(), c.functionName, operands, c.kind)
		result, err := c.function.Apply(flow.Values, operands, c.kind, c.format)
		if err != nil {
			return fmt.Errorf("calculation %q: %w", c.name, err)
		}
		flow.FailRun(working, rules.Failure{When: result.Fails, Raiser: result.Expr, Field: c.name, Message: c.name + " cannot be calculated"})
		working = working.Add(c.name, result.Value)
		if !c.isTemporary {
			output = output.Add(c.name, working.Fields[len(working.Fields)-1].Value())
		}
	}
	output.Rows = working.Rows
	flow.Emit(output)
	return nil
}

// operandsIn gives the values of the fields A, B and C. Constants stand for themselves, which keeps the SQL plain.
func (c calculation) operandsIn(values value.Env, stream ir.Stream, pending []calculation) ([3]ir.Value, error) {
	var operands [3]ir.Value
	if c.constant != "" {
		operands[0] = value.String(ir.Text(c.constant))
	}
	for i, name := range c.operands {
		if name == "" && i == 1 && c.function.Needs > 1 && len(stream.Fields) > 0 {
			name = stream.Fields[0].Name // Kettle takes the first field for a missing B.
		}
		if name == "" {
			continue
		}
		later := slices.IndexFunc(pending, func(other calculation) bool { return strings.EqualFold(other.name, name) })
		if later >= 0 && stream.Index(name) < 0 {
			values.Evidence().Wants(name)
			operands[i] = value.Null(pending[later].kind, pending[later].format) // It is not calculated yet.
			continue
		}
		_, operand, err := find(stream, name)
		if err != nil {
			return operands, err
		}
		if literal, ok := constantOf(stream.Rows, operand.Expr); ok {
			operand.Expr = literal
		}
		operands[i] = operand
	}
	return operands, nil
}
