package statements

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var executeSQL = rules.Rule{
	Types: []string{"ExecSQL"}, Title: "Execute SQL script", Family: family,
	Doc: "[Statements](statements.md) that run once before any row flows, or for each row, with `?` bound or replaced by text. " +
		"An error hop is a gap, and the counts of changed rows are one for a table that stores them.",
	Describe: describeExecuteSQL,
}

type execution struct {
	connection *ir.Connection
	script     *sql.Script
	arguments  []string
	// binds is set where the arguments are sent as values, and quotes where text is put in quotes before it replaces a mark.
	binds, quotes bool
	countFields   []string
}

func describeExecuteSQL(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	sendsOne := settings.Flag("single_statement")
	e := execution{connection: step.Connection("connection"), binds: settings.Flag("set_params"), quotes: settings.Flag("quoteString")}
	for _, argument := range settings.All("arguments/argument") {
		e.arguments = append(e.arguments, argument.Text("name"))
	}
	e.countFields = readCountFields(settings)
	template, forEach := withVariables(step, settings.Text("sql"), settings.Flag("replace_variables")), settings.Flag("execute_each_row")
	holes, bound := 0, 0
	if forEach && e.binds {
		bound = len(e.arguments)
	} else if forEach {
		template, holes = withHoles(template)
	}
	e.script, step.Declared.RunsFirst = sql.ParseScriptOn(template, e.connection, step.Values.Functions...), !forEach
	if err := Declare(step, e.connection, e.script); err != nil {
		return nil, err
	}
	if err := e.script.RequireSplittable(e.connection.Dialect); err != nil && !sendsOne {
		return nil, err
	}
	switch {
	case !forEach:
		return e.once, e.script.RequireParameters(0)
	case holes > len(e.arguments):
		return nil, diag.KettleFails.Gapf("its SQL has %d question marks, and it lists %d fields", holes, len(e.arguments))
	case step.HasErrorHop:
		return nil, diag.Construct.Gapf("it has an error hop for the rows on which a statement fails")
	}
	return e.forEach, e.script.RequireParameters(bound)
}

func readCountFields(settings rules.Settings) (names []string) {
	for _, path := range []string{"update_field", "insert_field", "delete_field", "read_field"} {
		if name := settings.Text(path); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// withHoles makes a hole of every question mark, even of one in a string or a comment, as Kettle does.
func withHoles(template ir.Template) (holed ir.Template, count int) {
	for _, segment := range template {
		if !strings.Contains(segment.Text, "?") {
			holed = append(holed, segment)
			continue
		}
		segment.Fix()
		for i, text := range strings.Split(segment.Text, "?") {
			if i > 0 {
				holed, count = append(holed, sql.Hole(count)), count+1
			}
			holed = append(holed, ir.Segment{Text: text})
		}
	}
	return holed, count
}

func (e execution) once(flow *rules.Flow) error {
	flow.Emit(flow.Check(e.withCounts(ir.Stream{Rows: ir.OneRow()})))
	return e.script.Run(store(flow, e.connection))
}

func (e execution) forEach(flow *rules.Flow) error {
	values, quoted := make([]ir.Expr, len(e.arguments)), e.script.Holes()
	var failures []rules.Failure
	for i, name := range e.arguments {
		field, err := flow.Input.Field(name)
		if err != nil {
			return err
		}
		var failure rules.Failure
		switch inQuotes, used := quoted[i]; {
		case e.binds:
			values[i] = flow.Values.Bind(field.Value(), e.connection)
		case !used:
			values[i] = ir.Text("")
		default:
			values[i], failure, err = e.written(flow, field, inQuotes)
		}
		if err != nil {
			return err
		}
		failures = append(failures, failure)
	}
	rows := flow.Check(flow.Input, withoutRepeats(failures)...)
	flow.Emit(e.withCounts(rows))
	in := store(flow, e.connection)
	in.WritesIf = func(condition ir.Expr) { flow.Result.WritesIf = condition }
	return e.script.RunEach(in, rows, values)
}

func (e execution) withCounts(rows ir.Stream) ir.Stream {
	for _, name := range e.countFields {
		gap := diag.Construct.Gapf("the field %q counts the rows that a statement has changed", name)
		rows = rows.Add(name, ir.Value{Expr: &ir.Unavailable{Type: ir.BigInt.Type(), Gap: gap}, Kind: ir.KindInteger})
	}
	return rows
}
