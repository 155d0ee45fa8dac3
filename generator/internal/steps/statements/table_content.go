package statements

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var noWaiting = diag.Define(diag.Code{
	ID: "K313", Title: "dbt does not wait",
	Doc:     "The entry waits until a table has the rows that it wants. The build looks once, and goes on as after a time-out if they are not there.",
	Example: "Wait for SQL, on a row that a source system adds when its export is complete.",
})

var tableContent = rules.Rule{
	Types: []string{"EVAL_TABLE_CONTENT"}, Entry: true, Title: "Evaluate rows number in a table", Family: family,
	Doc:      "Counts the rows of a table or a query to choose the job's way, and may pass the query's rows on.",
	Describe: func(entry *rules.Step) (rules.Lowering, error) { return describeCount(entry, "limit", false) },
}

var waitForSQL = rules.Rule{
	Types: []string{"WAIT_FOR_SQL"}, Entry: true, Title: "Wait for SQL", Family: family,
	Doc: "Looks once. If the rows are not there, the build fails, unless the entry succeeds on a time-out. The waiting belongs in the scheduler.",
	Describe: func(entry *rules.Step) (rules.Lowering, error) {
		entry.Settings.Ignore("maximum_timeout", "check_cycle_time")
		entry.Note(noWaiting, "")
		return describeCount(entry, "rows_count_value", entry.Settings.Flag("success_on_timeout"))
	},
}

var countComparisons = map[string]ir.Op{
	"rows_count_different": ir.OpNe, "rows_count_smaller": ir.OpLt, "rows_count_smaller_equal": ir.OpLe,
	"rows_count_greater": ir.OpGt, "rows_count_greater_equal": ir.OpGe,
}

// counted is the rows that an entry counts: those of a query, or else of a table.
type counted struct {
	connection   *ir.Connection
	query        *sql.Query
	table        ir.TableName
	clears, adds bool
}

func describeCount(entry *rules.Step, limitPath string, alwaysSucceeds bool) (rules.Lowering, error) {
	settings := entry.Settings
	entry.Declared.Decides = !alwaysSucceeds
	c, err := readCounted(entry)
	if err != nil {
		return nil, err
	}
	op := cmp.Or(countComparisons[strings.ToLower(settings.Text("success_condition"))], ir.OpEq)
	limit, err := limitOf(entry.Variables.Template(settings.Text(limitPath)))
	return func(flow *rules.Flow) error {
		rows, err := c.rows(flow)
		if err != nil || alwaysSucceeds {
			return err
		}
		count := ir.Bind("row_count", ir.CountRows())
		total := &ir.Subquery{Kind: ir.Scalar, Rows: &ir.Group{Input: rows.Rows, Bindings: []ir.Binding{count}}, Column: count.Column}
		flow.SucceedIf(ir.Compare(op, total, limit))
		return nil
	}, err
}

// limitOf takes anything but a whole number for 0, as Kettle does.
func limitOf(template ir.Template) (ir.Expr, error) {
	if _, constant := ir.AsLiteral(template.Expr()); !constant {
		return ir.Coalesce(&ir.Cast{Value: template.Expr(), Type: ir.Int.Type(), Try: true}, ir.Whole(0)), nil
	}
	text, err := template.Resolved()
	limit, malformed := strconv.ParseInt(text, 10, 32)
	if malformed != nil {
		limit = 0
	}
	return ir.Whole(limit), err
}

func readCounted(entry *rules.Step) (c counted, err error) {
	settings := entry.Settings
	settings.Ignore("schemaname", "tablename", "custom_sql", "is_usevars", "add_rows_result", "clear_result_rows")
	if c.connection = entry.Connection("connection"); !settings.Flag("is_custom_sql") {
		if c.table, err = entry.TableName(c.connection, "schemaname", "tablename"); err == nil {
			entry.Reads(c.table)
		}
		return c, err
	}
	c.clears, c.adds = settings.Flag("clear_result_rows"), settings.Flag("add_rows_result")
	entry.Declared.WritesResult, entry.Declared.ReadsResult = c.clears || c.adds, c.adds && !c.clears
	if c.query, err = sql.ParseQueryOn(withVariables(entry, settings.Text("custom_sql"), settings.Flag("is_usevars")), c.connection, entry.Values.Functions...); err == nil {
		entry.Reads(c.query.Tables(c.connection)...)
	}
	return c, err
}

// rows gives the counted rows, and leaves the job its result rows.
func (c counted) rows(flow *rules.Flow) (ir.Stream, error) {
	if c.query == nil {
		return ir.Stream{Rows: flow.Table(c.table).Scan()}, nil
	}
	rows, err := c.query.Lower(store(flow, c.connection).Database, sql.Run{OnlyCounted: !c.adds})
	result := rows
	switch {
	case err != nil, !c.adds && !c.clears:
		return rows, err
	case !c.adds:
		result = ir.Stream{Rows: &ir.Values{}}
	case !c.clears:
		result, err = ir.Chain(flow.ResultRows, rows)
	}
	flow.CopyToResult(result)
	return rows, err
}
