package queries

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var answeredByDDL = diag.Define(diag.Code{
	ID: "K512", Title: "the DDL says what exists",
	Doc: "Kettle asks the database whether it has a table or a column. The model has the answers that the connection's `ddl` and `columns` " +
		"gave when it was generated, so they must describe the whole schema.",
	Example: "Table exists, for each name in a Data grid.",
})

var tableExists = rules.Rule{
	Types: []string{"TableExists"}, Title: "Table exists", Family: family,
	Doc:      "Is answered from the connection's DDL, for names from a file or from data.",
	Describe: describeExists,
}

var columnExists = rules.Rule{
	Types: []string{"ColumnExists"}, Title: "Column exists", Family: family,
	Doc:      "As Table exists.",
	Describe: describeExists,
}

type existence struct {
	connection *ir.Connection
	// table is the table's name where no field gives it. columnField is empty for Table exists.
	table, tableField, columnField, result string
}

func describeExists(step *rules.Step) (_ rules.Lowering, err error) {
	settings := step.Settings
	step.Declared.AllowsCopies = true
	e := existence{connection: step.Connection("connection"), tableField: settings.Text("tablenamefield"), columnField: settings.Text("columnnamefield")}
	if table := settings.Text("tablename"); step.Type == "ColumnExists" && !settings.Flag("istablenameInfield") {
		if e.table, err = step.Variables.Require(table); err != nil {
			return nil, err
		}
	}
	if e.result, err = step.Variables.Expand(settings.Text("resultfieldname")); err != nil {
		return nil, err
	}
	if e.result == "" || step.Type == "ColumnExists" && e.columnField == "" {
		return nil, diag.KettleFails.Gapf("it names no field for its result, or none for the column")
	}
	schema, err := step.Variables.Expand(settings.Text("schemaname"))
	step.Declared.ListsSchema = ir.TableName{Connection: e.connection.Name, Schema: cmp.Or(schema, e.connection.Attributes["PREFERRED_SCHEMA_NAME"])}
	return e.lower, err
}

func (e existence) lower(flow *rules.Flow) (err error) {
	rows := flow.Input
	var table, column ir.Expr = ir.Text(e.table), nil
	if e.table == "" {
		if rows, table, err = e.name(flow, rows, e.tableField, e.connection.Dialect == ir.MySQL); err != nil {
			return err
		}
	} else if e.connection.Dialect != ir.MySQL {
		table = ir.Text(strings.ToLower(e.table))
	}
	if e.columnField != "" {
		if rows, column, err = e.name(flow, rows, e.columnField, false); err != nil {
			return err
		}
	}
	var names, pairs []string
	for _, listed := range flow.Listed {
		name := listed.Name
		if e.connection.Dialect != ir.MySQL {
			name = strings.ToLower(name)
		}
		if fixed, isFixed := ir.AsLiteral(table); isFixed && fixed.Text != name {
			continue
		}
		names = append(names, name)
		for _, listedColumn := range listed.Columns {
			pairs = append(pairs, name+e.quote()+strings.ToLower(listedColumn))
		}
	}
	exists := ir.IsTrue(among(table, names))
	if column != nil {
		// One list, since Trino cannot plan a branch for each table of a large schema. Kettle's query of a null column selects the constant.
		exists = ir.Coalesce(among(ir.Concat(table, ir.Text(e.quote()), column), pairs), exists)
	}
	flow.Note(answeredByDDL, "")
	flow.Emit(flow.Check(rows.Add(e.result, ir.Value{Expr: exists, Kind: ir.KindBoolean})))
	return nil
}

// name gives a field's text as the database looks it up. Kettle leaves one that has its own quotes as it is.
func (e existence) name(flow *rules.Flow, rows ir.Stream, name string, keepsCase bool) (ir.Stream, ir.Expr, error) {
	field, err := rows.Field(name)
	if err != nil {
		return rows, nil, err
	}
	flow.Values.Evidence().Is(evidence.Likely, evidence.OfKind(ir.KindString), field.Column)
	text, err := flow.Values.Text(field.Value())
	if err != nil {
		return rows, nil, err
	}
	isQuoted := ir.Compare(ir.OpGt, ir.Func("strpos", ir.BigInt.Type(), text, ir.Text(e.quote())), ir.Whole(0))
	if !keepsCase {
		text = value.Lower(text)
	}
	rows, column := rows.Compute(field.Name+"_sought", ir.If(isQuoted, ir.Fail(ir.Text(field.Name+" holds a quoted name"), ir.Varchar.Type()), text))
	return rows, column, nil
}

func among(name ir.Expr, names []string) ir.Expr {
	operands := []ir.Expr{name}
	for _, listed := range names {
		operands = append(operands, ir.Text(listed))
	}
	if len(names) == 0 {
		return ir.Bool(false)
	}
	return ir.Compare(ir.OpIn, operands...)
}

// quote is the mark that starts a quoted name, and so is in no name that is sought.
func (e existence) quote() string {
	return cmp.Or(map[ir.Dialect]string{ir.MySQL: "`", ir.SQLServer: "["}[e.connection.Dialect], `"`)
}
