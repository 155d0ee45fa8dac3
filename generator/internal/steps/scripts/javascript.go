package scripts

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/js"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var javaScript = rules.Rule{
	Types: []string{"ScriptValueMod"}, Title: "Modified JavaScript Value", Family: family,
	Doc: "The script is executed symbolically: see [scripts](scripts.md). " +
		"`eval`, XML, Kettle's own objects and most Java classes are gaps.",
	Describe: describeJavaScript,
}

// scriptField is where a script's variable goes.
type scriptField struct {
	js.Output
	replaces          bool
	length, precision ir.Size
}

var variableScopes = map[string]rules.Scope{"p": rules.CurrentJob, "g": rules.ParentJob, "r": rules.RootJob, "s": rules.RootJob}

func describeJavaScript(step *rules.Step) (rules.Lowering, error) {
	source := readScripts(step.Settings)
	step.Declared.Guards = strings.Contains(source.Row, "ERROR_TRANSFORMATION") || strings.Contains(source.Row, "ABORT_TRANSFORMATION")
	var fields []scriptField
	for _, setting := range step.Settings.All("fields/field") {
		field, err := readScriptField(setting)
		if err != nil {
			return nil, err
		}
		fields, source.Outputs = append(fields, field), append(source.Outputs, field.Output)
	}
	script, err := js.Parse(source)
	if err != nil {
		return nil, err
	}
	for _, name := range script.SetVariables() {
		step.Sets(name, rules.RootJob)
	}
	if err := script.Check(js.Env{Values: step.Values, Variable: step.Variables.Lookup}); err != nil {
		return nil, err
	}
	return func(flow *rules.Flow) error { return runJavaScript(flow, script, source, fields) }, nil
}

func readScripts(settings rules.Settings) js.Source {
	settings.Ignore("optimizationLevel")
	source := js.Source{Compatible: settings.FlagOr("compatible", true), Row: settings.Text("script"), Tabs: map[string]string{}}
	if source.Row != "" {
		settings.Ignore("jsScripts")
		return source
	}
	roles := map[int]*string{0: &source.Row, 1: &source.Start, 2: &source.End}
	for _, tab := range settings.All("jsScripts/jsScript") {
		text := tab.Text("jsScript_script")
		source.Tabs[tab.Text("jsScript_name")] = text
		if role := roles[tab.Int("jsScript_type", -1)]; role != nil {
			*role = text
		}
	}
	return source
}

func readScriptField(setting rules.Settings) (scriptField, error) {
	name := setting.Text("name")
	kind, err := value.KindNamed(setting.Text("type"))
	if err == nil && (name == "" || kind == ir.KindUnknown) {
		err = diag.KettleFails.Gapf("its output %q has no name or no type", name)
	}
	return scriptField{
		Output:   js.Output{Variable: name, Field: cmp.Or(setting.Text("rename"), name), Kind: kind},
		replaces: setting.Flag("replace"),
		length:   ir.SizeOf(setting.Int("length", -1)), precision: ir.SizeOf(setting.Int("precision", -1)),
	}, err
}

func runJavaScript(flow *rules.Flow, script *js.Script, source js.Source, fields []scriptField) error {
	order := func() []ir.SortKey { return flow.OrderOf(flow.Input) }
	t, err := script.Translate(js.Env{Values: flow.Values, Variable: flow.Variables.Lookup, Order: order}, flow.Input)
	if err != nil {
		return err
	}
	mayFail := !ir.IsBool(t.Fails, false)
	if flow.HasErrorHop && mayFail && (t.Carries || len(t.Assigned) > 0) {
		return diag.Construct.Gapf("it keeps state across rows, and a row that takes its error hop changes only a part of it")
	}
	arrived := t.Stream
	arrived.Fields = flow.Input.Fields
	flow.FailRun(arrived, rules.Failure{When: t.Unsure, Field: "beyond SQL", Message: "SQL cannot follow the script: " + t.Doubt})
	stream := flow.Check(arrived, rules.Failure{When: t.Fails, Message: "the script fails: " + t.Reason, Code: "SCR-001"})
	if !ir.IsBool(t.Stops, false) {
		flow.Assert("status", stream.Where(t.Stops), "the script sets trans_Status to stop the run")
	}
	for _, assigned := range t.Assigned {
		flow.SetVariable(assigned.Name, variableScopes[assigned.Scope], lastAssigned(flow, stream, assigned))
	}
	stream.Fields = t.Stream.Fields
	var added []ir.NamedValue
	for i, field := range fields {
		result := ir.Value{Expr: t.Outputs[i], Kind: field.Kind}
		at := -1
		if field.replaces {
			if at = stream.Index(field.Variable); at < 0 {
				at = stream.Index(field.Field)
			}
			if at < 0 {
				return diag.KettleFails.Gapf("its input has no field %q to replace", field.Field).Lacking(field.Field)
			}
			old := stream.Fields[at]
			if result.Format = old.Format; old.Kind != field.Kind {
				result.Format = flow.Values.Retyped(old.Value())
			}
			// In compatibility mode, Kettle writes each field that the script names back over the replacement.
			if source.Compatible && strings.Contains(source.Row, old.Name) {
				if result.Expr = old.Column; old.Kind != field.Kind {
					return diag.Construct.Gapf("in compatibility mode it replaces %q by a field of another type", old.Name)
				}
			}
		}
		if result.Format.Length, result.Format.Precision = field.length, field.precision; at >= 0 {
			stream = stream.Set(at, result)
		} else {
			added = append(added, ir.NamedValue{Name: field.Field, Value: result})
		}
	}
	flow.Emit(stream.AddAll(added).Where(t.Keeps))
	return nil
}

// lastAssigned is the text that the last row to set a variable gives it. With no such row, it keeps its value.
func lastAssigned(flow *rules.Flow, stream ir.Stream, assigned js.Assigned) ir.Template {
	stream = ir.Stream{Rows: stream.Rows, Order: stream.Order}.Add(assigned.Name, value.String(assigned.Text))
	if rows, known := stream.KnownRows(); known && len(rows) > 0 && rows[len(rows)-1][0] != nil {
		if literal, ok := ir.AsLiteral(rows[len(rows)-1][0]); ok && !literal.Null {
			return rules.Computed(assigned.Name, literal)
		}
	}
	rows := &ir.Limit{Input: stream.Where(ir.IsNotNull(assigned.Text)).Rows, Order: ir.Reversed(flow.OrderOf(flow.Input)), Count: 1}
	stream.Rows = rows
	last := &ir.Subquery{Kind: ir.Scalar, Rows: stream.Stored(assigned.Name).Rows, Column: stream.Fields[0].Column}
	return rules.Computed(assigned.Name, ir.Coalesce(last, flow.Variables.Template("${"+assigned.Name+"}").Expr()))
}
