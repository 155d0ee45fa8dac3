package queries

import (
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var tableInput = rules.Rule{
	Types: []string{"TableInput"}, Title: "Table input", Family: family,
	Doc: "One query, in the [SQL of its database](sql.md), with variables, a row limit, and `?` filled from another step " +
		"once or for each row. A function that is not on the whitelist is a gap.",
	Describe: describeTableInput,
}

func describeTableInput(step *rules.Step) (rules.Lowering, error) {
	step.Declared.IsSource = true
	step.Settings.Ignore("cached_row_meta_active")
	isLazy := step.Settings.Flag("lazy_conversion_active")
	feeder, forEach := step.OtherStep("lookup"), step.Settings.Flag("execute_each_row")
	run := sql.Run{Cached: cachedFields(step.Settings)}
	query, err := readQuery(step, "variables_active")
	if err != nil {
		return nil, err
	}
	if run.Limit, err = rowLimit(step); err != nil {
		return nil, err
	}
	switch {
	case feeder != "":
		err = step.ReadsFrom(feeder)
	case forEach:
		err = diag.Construct.Gapf("it runs for each row, but names no step to take them from, and so reads nothing")
	case query.Parameters() > 0:
		err = diag.KettleFails.Gapf("its SQL has a question mark, but it names no step to take values from")
	}
	if err != nil {
		return nil, err
	}
	return func(flow *rules.Flow) error {
		read := query.once
		if forEach {
			read = query.forEach
		}
		rows, err := read(flow, feeder, run)
		if err != nil {
			return err
		}
		if flow.Connection("connection").Dialect == ir.MySQL {
			rows = withoutTextLengths(rows)
		}
		if isLazy {
			rows = readLazily(flow.Values, rows)
		}
		flow.Emit(rows)
		return nil
	}, nil
}

// readLazily gives texts as Kettle makes them of bytes, where none at all are a null.
func readLazily(values value.Env, rows ir.Stream) ir.Stream {
	for i, field := range rows.Fields {
		if text := values.EmptyAsNull(field.Value()); text != ir.Expr(field.Column) {
			rows = rows.Set(i, field.Value().With(text))
		}
	}
	return rows
}

// rowLimit takes anything but a number for no limit, as Kettle does.
func rowLimit(step *rules.Step) (int64, error) {
	text, err := step.Variables.Expand(step.Settings.Text("limit"))
	if limit, malformed := strconv.ParseInt(text, 10, 32); malformed == nil {
		return limit, nil
	}
	return 0, err
}

// cachedFields is empty unless every field can be read.
func cachedFields(settings rules.Settings) []ir.Field {
	settings.Ignore("row-meta")
	var fields []ir.Field
	for _, meta := range settings.All("row-meta/value-meta") {
		kind, err := value.KindNamed(meta.Text("type"))
		if err != nil || kind == ir.KindUnknown {
			return nil
		}
		format := ir.Format{Length: ir.SizeOf(meta.Int("length", -1)), Precision: ir.SizeOf(meta.Int("precision", -1))}
		fields = append(fields, ir.Field{Name: meta.Text("name"), Kind: kind, Format: format})
	}
	return fields
}

func (q stepQuery) forEach(flow *rules.Flow, feeder string, run sql.Run) (ir.Stream, error) {
	rows := flow.InputFrom(feeder)
	for _, field := range rows.Fields {
		run.Parameters = append(run.Parameters, field.Value())
	}
	rows.Fields = nil
	return q.LowerEach(q.database(flow), rows, run, false)
}

func (q stepQuery) once(flow *rules.Flow, feeder string, run sql.Run) (ir.Stream, error) {
	if feeder != "" {
		var err error
		if run.Parameters, err = endToEnd(flow, flow.InputFrom(feeder), q.Parameters()); err != nil {
			return ir.Stream{}, err
		}
	}
	return q.Lower(q.database(flow), run)
}

// endToEnd lists the fields of every row, each as a subquery. Kettle fails unless they are as many as are wanted.
func endToEnd(flow *rules.Flow, rows ir.Stream, wanted int) ([]ir.Value, error) {
	if len(rows.Fields) == 0 || wanted == 0 || wanted%len(rows.Fields) != 0 {
		return nil, diag.KettleFails.Gapf("its SQL has %d question marks, and each row that it is given has %d fields", wanted, len(rows.Fields))
	}
	count := wanted / len(rows.Fields)
	if count > 1 || !ir.HasOneRow(rows.Rows) {
		requireRows(flow, rows, count)
	}
	var position *ir.Column
	if count > 1 {
		rows, position = rows.Compute("position", ir.RowNumber(flow.OrderOf(rows)))
		rows = rows.Named("parameters")
	}
	var values []ir.Value
	for n := range count {
		row := rows
		if position != nil {
			row = rows.Where(ir.Eq(position, ir.Whole(int64(n+1))))
		}
		for _, field := range rows.Fields {
			values = append(values, field.Value().With(&ir.Subquery{Kind: ir.Scalar, Rows: row.Rows, Column: field.Column}))
		}
	}
	return values, nil
}

func requireRows(flow *rules.Flow, rows ir.Stream, count int) {
	counted := ir.Bind("row_count", ir.CountRows())
	total := ir.Stream{
		Rows:   &ir.Group{Input: rows.Rows, Bindings: []ir.Binding{counted}},
		Fields: []ir.Field{{Name: counted.Column.Name, Column: counted.Column, Kind: ir.KindInteger}},
	}
	flow.Assert("parameters", total.Where(ir.Compare(ir.OpNe, counted.Column, ir.Whole(int64(count)))),
		"the query's question marks need exactly "+strconv.Itoa(count)+" row(s) of values")
}
