package statements

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/statements/internal/built"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var executeRow = rules.Rule{
	Types: []string{"ExecSQLRow"}, Title: "Execute row SQL script", Family: family,
	Doc: "Statements that [earlier steps build](formulas.md#sql-that-a-script-builds) from constant SQL and values, in a field or in a " +
		"file that Text file output has written. SQL that comes from a table, and an error hop, are gaps.",
	Describe: describeExecuteRow,
}

var builtStatement = diag.Define(diag.Code{
	ID: "K670", Title: "a built statement is read as a load",
	Doc: "Earlier steps spell a statement for each row, and the model makes the change that those statements mean. A value that would " +
		"change the statement itself, such as a quote that was not doubled, fails the build.",
	Example: "`\"insert into log values (\" + id + \", '\" + note + \"')\"`",
})

type rowExecution struct {
	execution
	field            string
	inFile, sendsOne bool
}

func describeExecuteRow(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	settings.Ignore("commit")
	e := rowExecution{
		execution: execution{connection: step.Connection("connection"), countFields: readCountFields(settings)},
		field:     settings.Text("sql_field"), inFile: settings.Flag("sqlFromfile"), sendsOne: settings.FlagOr("sendOneStatement", true),
	}
	step.WritesAny(e.connection)
	step.Declared.NamesTablesLate, step.Declared.ReadsWritten = true, e.inFile
	if step.HasErrorHop {
		return nil, diag.Construct.Gapf("it has an error hop for the rows on which a statement fails")
	}
	return e.lower, nil
}

func (e rowExecution) lower(flow *rules.Flow) error {
	rows, text, err := e.texts(flow)
	if err != nil {
		return err
	}
	var scripts []*sql.Script
	statements, err := readBack(e.source(flow, rows), rows, text, func(statements []built.Statement) (err error) {
		scripts, err = e.parse(flow, statements)
		return err
	})
	if err != nil || len(flow.Tables) == 0 && len(flow.Declared.Writes) > 0 {
		return err
	}
	flow.Note(builtStatement, "")
	if isPresent := e.source(flow, rows).Present(text); !e.sendsOne || e.inFile {
		rows = rows.Where(isPresent)
	} else if !ir.IsBool(isPresent, true) {
		flow.Assert(e.field, rows.Where(ir.Not(isPresent)), "a statement is null")
	}
	for i, statement := range statements {
		if !ir.IsBool(statement.Breaks, false) {
			flow.Assert("", rows.Where(statement.Breaks), "a value holds a character that would change its statement")
		}
		spelling := rows.Where(statement.When)
		if statement.IsListed && len(statement.Values) == 0 {
			spelling = ir.Stream{Rows: ir.OneRow()}
		}
		if err := RunEach(flow, e.connection, scripts[i], spelling, statement.Values); err != nil {
			return err
		}
	}
	flow.Emit(e.withCounts(flow.Input))
	return nil
}

// readBack gives the statements that a text spells, once they have parsed. It reads the rows one by one where one form cannot
// stand for them all. The error is a gap.
func readBack(source built.Source, rows ir.Stream, text ir.Expr, parse func([]built.Statement) error) ([]built.Statement, error) {
	statements, err := source.Statements(text)
	if err == nil {
		err = parse(statements)
	}
	if err == nil {
		return statements, nil
	}
	if listed := source.OfEachListed(rows, text); listed != nil {
		return listed, parse(listed)
	}
	return nil, err
}

func (e rowExecution) source(flow *rules.Flow, rows ir.Stream) built.Source {
	source := builtFrom(flow, rows, e.connection)
	source.InFile = e.inFile
	return source
}

func builtFrom(flow *rules.Flow, rows ir.Stream, connection *ir.Connection) built.Source {
	return built.Source{Rows: rows.Rows, Dialect: connection.Dialect, Parameter: func(expr ir.Expr) (string, bool) {
		for _, template := range flow.Variables {
			for _, segment := range template {
				if segment.Value == expr && segment.Parameter != nil {
					segment.Fix()
					return segment.Text, true
				}
			}
		}
		return "", false
	}}
}

// texts gives the rows that each have a statement, and its text. For a file they are those that were written to it.
func (e rowExecution) texts(flow *rules.Flow) (ir.Stream, ir.Expr, error) {
	field, err := flow.Input.Field(e.field)
	if err != nil {
		return ir.Stream{}, nil, err
	}
	if !e.inFile {
		return flow.Input, field.Column, nil
	}
	path, isConstant := e.source(flow, flow.Input).Path(field.Column)
	if !isConstant || len(flow.Input.OrderKeys()) > 0 {
		return ir.Stream{}, nil, diag.Construct.Gapf("it may run several files of SQL, or one that is not known when generating")
	}
	file, err := flow.WrittenFile(path)
	switch {
	case err != nil:
		return ir.Stream{}, nil, err
	case file == nil:
		return ir.Stream{}, nil, diag.Construct.Gapf("it runs the file %s, which no earlier step writes", path)
	case !file.Verbatim || file.Appends:
		return ir.Stream{}, nil, diag.Construct.Gapf("the file %s holds more than one field's text from this run", path)
	}
	rows := file.Values
	if !hasRow(flow.Input.Rows) {
		rows = rows.Where(&ir.Subquery{Kind: ir.Exists, Rows: flow.Input.Rows})
	}
	return rows, file.Values.Fields[0].Column, nil
}

// hasRow reports whether a relation is sure not to be empty.
func hasRow(rows ir.Relation) bool {
	switch rows := rows.(type) {
	case *ir.Named:
		return hasRow(rows.Input)
	case *ir.Extend:
		return hasRow(rows.Input)
	case *ir.Group:
		return len(rows.Keys) == 0
	}
	known, _ := ir.Stream{Rows: rows}.KnownRows()
	return len(known) > 0
}

// parse reads the statements, and declares their tables in place of any table of the connection.
func (e rowExecution) parse(flow *rules.Flow, statements []built.Statement) ([]*sql.Script, error) {
	flow.Declared.Reads, flow.Declared.Writes, flow.Declared.WritesAny = nil, nil, nil
	var scripts []*sql.Script
	var touched []string
	var gap error
	for _, statement := range statements {
		script := sql.ParseScriptOn(statement.Text, e.connection)
		err := Declare(flow.Step, e.connection, script)
		var own []string
		for _, table := range slices.Concat(script.Reads(e.connection), script.Writes(e.connection)) {
			own = append(own, strings.ToLower(table.Name))
		}
		if err == nil {
			err = e.check(statement, script)
		}
		if err == nil && !statement.IsListed && slices.ContainsFunc(own, func(table string) bool { return slices.Contains(touched, table) }) {
			err = diag.Construct.Gapf("rows spell statements of different forms for one table")
		}
		if gap == nil && err != nil {
			gap = fmt.Errorf("the statement that %q holds: %w", e.field, err)
		}
		scripts, touched = append(scripts, script), append(touched, own...)
	}
	return scripts, gap
}

func (e rowExecution) check(statement built.Statement, script *sql.Script) error {
	holes := script.Holes()
	for i, isQuoted := range statement.Quoted {
		if inQuotes, isValue := holes[i]; !isValue || inQuotes != isQuoted {
			return diag.Construct.Gapf("a text that depends on the row stands where no value does")
		}
	}
	if end := statement.Text[len(statement.Text)-1].Text; e.inFile && !strings.HasSuffix(strings.TrimSpace(end), ";") {
		return diag.Construct.Gapf("no semicolon parts it from the next in the file")
	}
	return script.RequireParameters(0)
}
