package entries

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var simpleEvaluation = rules.Rule{
	Types: []string{"SIMPLE_EVAL"}, Entry: true, Title: "Simple evaluation", Family: family,
	Doc: "A test of a parameter is decided when generating. A test of a result row, or of a variable that a step sets, " +
		"makes the loads after it [conditional](jobs.md#branches).",
	Describe: describeSimpleEvaluation,
}

var takenAsUnset = diag.Define(diag.Code{
	ID: "K506", Title: "a variable is taken to be unset",
	Doc: "The entry asks whether a variable has a value or is true, and nothing sets it. If your installation does, give it under `variables` " +
		"or `kettle.properties`.",
	Example: "A job that loads everything unless `${SINCE}` is set.",
})

type evaluation struct {
	*rules.Step
	// kind is the type as which texts are compared, and test the condition that goes with it.
	kind, test              string
	compared, low, high, as string
}

var testSettings = map[string]string{"number": "successnumbercondition", "datetime": "successnumbercondition", "boolean": "successbooleancondition"}

func describeSimpleEvaluation(entry *rules.Step) (rules.Lowering, error) {
	entry.Declared.Decides = true
	settings := entry.Settings
	e := evaluation{
		Step: entry, kind: strings.ToLower(settings.Text("fieldtype")),
		compared: settings.Text("comparevalue"), low: settings.Text("minvalue"), high: settings.Text("maxvalue"), as: settings.Text("mask"),
	}
	e.test = strings.ToLower(settings.Text(cmp.Or(testSettings[e.kind], "successcondition")))
	settings.Ignore("successcondition", "successnumbercondition", "successbooleancondition", "fieldname", "variablename", "successwhenvarset")
	entry.Declared.ReadsResult = !strings.EqualFold(settings.Text("valuetype"), "variable")
	return func(flow *rules.Flow) error {
		evaluate := e.ofVariable
		if entry.Declared.ReadsResult {
			evaluate = e.ofField
		}
		succeeds, err := evaluate(flow)
		flow.SucceedIf(succeeds)
		return err
	}, nil
}

func (e evaluation) ofVariable(flow *rules.Flow) (ir.Expr, error) {
	reference := e.Settings.Text("variablename")
	if reference == "" {
		return ir.Bool(false), nil
	}
	name := strings.Trim(strings.TrimSpace(reference), "${}%")
	if !strings.ContainsAny(reference, "}]") && !strings.Contains(reference, "%%") {
		reference = "${" + reference + "}"
	}
	set, isSet := e.Variables.Lookup(name)
	isSet = isSet && (len(set) != 1 || !set[0].Unset || set[0].Variable != name)
	asksIfSet := e.Settings.Flag("successwhenvarset")
	asksIfEmpty := testSettings[e.kind] == "" && e.compared == "" && cmp.Or(e.test, "equal") == "equal"
	switch {
	case !isSet && (asksIfSet || asksIfEmpty) && !strings.ContainsAny(name, "${}%"):
		flow.Note(takenAsUnset, name)
		return ir.Bool(!asksIfSet), nil
	case !isSet && !asksIfSet && e.kind == "boolean" && !strings.ContainsAny(name, "${}%"):
		flow.Note(takenAsUnset, name)
		return e.evaluate(ir.Text(reference))
	case asksIfSet && len(set) == 1 && set[0].RunTime:
		text, err := e.operand(reference)
		if err != nil {
			return nil, err
		}
		return ir.Compare(ir.OpNe, text, ir.Text("${"+name+"}")), nil
	case asksIfSet:
		return ir.Bool(isSet), nil
	}
	subject, err := e.operand(reference)
	if err != nil {
		return nil, err
	}
	return e.evaluate(subject)
}

// ofField tests a field of the first result row. With no row it fails.
func (e evaluation) ofField(flow *rules.Flow) (ir.Expr, error) {
	name, err := e.Variables.Expand(e.Settings.Text("fieldname"))
	rows := flow.ResultRows
	index := rows.Index(name)
	if err != nil || index < 0 || ir.IsEmpty(rows.Rows) {
		return ir.Bool(false), err
	}
	field := rows.Fields[index].Value()
	if known, _ := rows.KnownRows(); len(known) > 0 && known[0][index] != nil {
		field = field.With(known[0][index])
	}
	text, err := flow.Values.Text(field)
	if err != nil {
		return nil, err
	}
	if text = ir.Coalesce(text, ir.Text("")); ir.Contains[*ir.Column](text) {
		first, column := ir.Stream{Rows: &ir.Limit{Input: rows.Rows, Order: rows.OrderKeys(), Count: 1}}.Compute(name, text)
		text = &ir.Subquery{Kind: ir.Scalar, Rows: first.Rows, Column: column}
	}
	return e.evaluate(text)
}

// operand gives a setting's text: a literal, unless a step sets one of its variables during the run.
func (e evaluation) operand(text string) (ir.Expr, error) {
	template := e.Variables.Template(text)
	if !slices.ContainsFunc(template, func(segment ir.Segment) bool { return segment.RunTime }) {
		fixed, err := template.Resolved()
		return ir.Text(fixed), err
	}
	for _, segment := range template {
		if _, hidden := segment.Value.(*ir.Unavailable); hidden || segment.Unset {
			return nil, segment.RequireText()
		}
	}
	return template.Expr(), nil
}

func (e evaluation) evaluate(subject ir.Expr) (ir.Expr, error) {
	switch e.kind {
	case "number":
		return e.order(subject, readNumber)
	case "datetime":
		return e.order(subject, e.readDate)
	case "boolean":
		truth, err := e.Values.As(value.String(subject), ir.KindBoolean)
		if err != nil || e.test != "false" {
			return truth, err
		}
		return ir.Not(truth), nil
	}
	return e.match(subject)
}
