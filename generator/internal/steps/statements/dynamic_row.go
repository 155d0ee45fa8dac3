package statements

import (
	"fmt"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/statements/internal/built"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var dynamicRow = rules.Rule{
	Types: []string{"DynamicSQLRow"}, Title: "Dynamic SQL row", Family: family,
	Doc: "A query that [earlier steps build](formulas.md#sql-that-a-script-builds) from constant SQL and values is joined to the stream, " +
		"as for Database join. SQL that comes from a table, and an error hop, are gaps.",
	Describe: describeDynamicRow,
}

type dynamicQuery struct {
	connection *ir.Connection
	// template gives the names of the fields.
	template *sql.Query
	field    string
	limit    int64
	// reuses is set where a row whose query is that of the row before gets the same rows again.
	outer, replaces, reuses bool
}

func describeDynamicRow(step *rules.Step) (_ rules.Lowering, err error) {
	settings := step.Settings
	q := dynamicQuery{
		connection: step.Connection("connection"), field: settings.Text("sql_fieldname"), limit: int64(settings.Int("rowlimit", 0)),
		outer: settings.Flag("outer_join"), replaces: settings.Flag("replace_vars"), reuses: settings.Flag("query_only_on_change"),
	}
	step.Declared.NamesTablesLate, step.Declared.AllowsCopies = true, true
	if q.template, err = sql.ParseQuery(withVariables(step, settings.Text("sql"), q.replaces), q.connection.Dialect, step.Values.Functions...); err != nil {
		return nil, fmt.Errorf("its template: %w", err)
	}
	switch {
	case step.HasErrorHop:
		return nil, diag.Construct.Gapf("it has an error hop for the rows on which a query fails")
	case q.limit < 0:
		return nil, diag.Construct.Gapf("its row limit is negative")
	}
	return q.lower, nil
}

func (q dynamicQuery) lower(flow *rules.Flow) error {
	field, err := flow.Input.Field(q.field)
	if err != nil {
		return err
	}
	source := builtFrom(flow, flow.Input, q.connection)
	var queries []*sql.Query
	statements, err := readBack(source, flow.Input, field.Column, func(statements []built.Statement) (err error) {
		queries, err = q.parse(flow, statements)
		return err
	})
	if err != nil || len(flow.Tables) == 0 && len(flow.Declared.Reads) > 0 {
		return err
	}
	in := sql.Database{Values: flow.Values, Connection: q.connection, Table: flow.Table}
	unrun := in
	unrun.Values = in.Values.Recording(evidence.Recorder{})
	unrun.Values.Notes = &diag.Notes{}
	layout, err := q.template.Layout(unrun)
	if err != nil {
		return fmt.Errorf("its template: %w", err)
	}
	flow.Note(builtStatement, "")
	rows, spelled := flow.Input, []ir.Expr{}
	if len(statements) > 1 {
		var position *ir.Column
		rows, position = rows.Numbered("input_row")
		rows = rows.Named("input").Add("input_row", ir.Value{Expr: position, Kind: ir.KindInteger})
	}
	var found []ir.Stream
	for i, statement := range statements {
		if spelled = append(spelled, statement.When); !ir.IsBool(statement.Breaks, false) {
			flow.Assert("", flow.Input.Where(statement.Breaks), "a value holds a character that would change its query")
		}
		joined, err := queries[i].JoinEach(in, rows.Where(statement.When), statement.Values, q.limit, q.outer)
		if err == nil {
			joined, err = q.named(flow, joined, len(rows.Fields), layout)
		}
		if err != nil {
			return err
		}
		found = append(found, joined)
	}
	if missing := ir.NotTrue(ir.And(source.Present(field.Column), ir.Or(spelled...))); !ir.IsBool(missing, false) {
		flow.Assert(q.field, flow.Input.Where(missing), "a query is null")
	}
	all, err := ir.Chain(found...)
	if err != nil {
		return err
	}
	if last := len(flow.Input.Fields); len(found) > 1 {
		if all.Order = all.Order.Under(ir.Ascending(all.Fields[last].Column)...); !flow.Input.OrderIsSure() {
			all.Order = all.Order.Unsure()
		}
		all = all.Remove(last)
	}
	if q.reuses && q.limit != 1 {
		q.refuseRepeats(flow, field, in, statements, queries)
	}
	flow.Emit(all)
	return nil
}

// parse reads the queries, and declares their tables and the template's.
func (q dynamicQuery) parse(flow *rules.Flow, statements []built.Statement) (queries []*sql.Query, err error) {
	if len(statements) == 0 {
		return nil, diag.KettleFails.Gapf("the field %q holds no query", q.field)
	}
	flow.Declared.Reads = q.template.Tables(q.connection)
	for _, statement := range statements {
		var text ir.Template
		for i, segment := range statement.Text {
			if q.replaces && i%2 == 0 { // The others are holes.
				text = append(text, flow.Variables.Template(segment.Text)...)
			} else {
				text = append(text, segment)
			}
		}
		query, err := sql.ParseQueryWithHoles(text, statement.Quoted, q.connection.Dialect, flow.Values.Functions...)
		if err != nil {
			return nil, fmt.Errorf("the query that %q holds: %w", q.field, err)
		}
		flow.Reads(query.Tables(q.connection)...)
		queries = append(queries, query)
	}
	return queries, nil
}

// named gives the fields from an index on the names and the formats of the template's. The error is a gap.
func (q dynamicQuery) named(flow *rules.Flow, joined ir.Stream, first int, layout ir.Stream) (ir.Stream, error) {
	added := joined.Fields[first:]
	if len(added) != len(layout.Fields) {
		return joined, diag.Construct.Gapf("its query gives %d fields and its template %d, on which Kettle fails once a row is found", len(added), len(layout.Fields))
	}
	joined.Fields = joined.Fields[:first]
	for i, model := range layout.Fields {
		flow.Values.Evidence().Alike(evidence.Likely, model.Column, added[i].Column)
		if model.Kind != added[i].Kind {
			if err := ir.RequireTypes(model.Column, added[i].Column); err != nil {
				return joined, err
			}
			return joined, diag.Construct.Gapf("its query gives a %s for the template's %s %q, on which Kettle fails once a row is found", added[i].Kind, model.Kind, model.Name)
		}
		joined = joined.Add(model.Name, model.Value().With(added[i].Column))
	}
	return joined, nil
}

// refuseRepeats fails the run where Kettle would hand out several kept rows again: it then gives each the values of the first.
func (q dynamicQuery) refuseRepeats(flow *rules.Flow, field ir.Field, in sql.Database, statements []built.Statement, queries []*sql.Query) {
	before := &ir.Window{Func: "lag", Args: []ir.Expr{field.Column}, Order: flow.OrderOf(flow.Input), Type: field.Column.Type.Nullable()}
	rows, previous := flow.Input.Compute("previous_query", before)
	rows, position := rows.Where(ir.Eq(field.Column, previous)).Numbered("repeat")
	rows.Fields = []ir.Field{{Name: "repeat", Column: position, Kind: ir.KindInteger}}
	for i, statement := range statements {
		// The same query has been lowered for all rows, with no gap.
		joined, _ := queries[i].JoinEach(in, rows.Where(statement.When), statement.Values, q.limit, false)
		joined, nth := joined.Compute("row_of_query", ir.RowNumber(nil, joined.Fields[0].Column))
		flow.Assert("repeated", joined.Where(ir.Compare(ir.OpGt, nth, ir.Whole(1))), "a query that is not run again finds several rows")
	}
}
