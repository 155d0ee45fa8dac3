package sql

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var unknownView = diag.Define(diag.Code{
	ID: "G331", Title: "a materialized view's query is needed", Cause: diag.NeedsInput,
	Doc:     "A statement refreshes a materialized view that nothing defines. Add its `CREATE MATERIALIZED VIEW` to the connection's `ddl`.",
	Example: "`refresh materialized view sales_by_day`",
})

// define runs a statement that changes more than the rows of its first target. It reports whether the statement is one.
func (r running) define(statement *syntax.Statement) (isOne bool, err error) {
	switch statement.Action.(type) {
	case *syntax.Rename, *syntax.DropSchema, *syntax.SetSequence, syntax.Several, *syntax.Alter, *syntax.Refresh:
		if r.each != nil {
			return true, scalar.Untranslated.Gapf("changing the definition of a table or a sequence for each row is not translated")
		}
	}
	switch action := statement.Action.(type) {
	case *syntax.SetZone:
		if !IsAssumedZone(action.Name, r.Connection.Dialect, r.Values.TimeZone) {
			return true, scalar.Untranslated.Gapf("setting the session's time zone to another than it is taken to have is not translated")
		}
	case *syntax.Empty:
		return true, r.emptyAll(statement, slices.Concat(statement.Targets, r.reached(statement)))
	case *syntax.DropSchema:
		dropping := *statement
		dropping.Action = &syntax.Empty{Drops: true, RestartsCounter: true}
		return true, r.emptyAll(&dropping, r.reached(statement))
	case *syntax.Rename:
		for pair := range slices.Chunk(statement.Targets, 2) {
			if err := r.rename(statement, pair[0], pair[1]); err != nil {
				return true, err
			}
		}
	case *syntax.SetSequence:
		return true, r.setSequence(action)
	case syntax.Several:
		for _, one := range action {
			if err := r.setSequence(one); err != nil {
				return true, err
			}
		}
	default:
		return false, nil
	}
	return true, nil
}

// reached lists the tables that a statement changes without naming them.
func (r running) reached(statement *syntax.Statement) (tables []*syntax.Table) {
	for _, object := range objectsOf(statement.Uses, r.Connection) {
		for _, name := range r.Reached[object] {
			tables = append(tables, &syntax.Table{Schema: name.Schema, Name: name.Name})
		}
	}
	return tables
}

func (r running) emptyAll(statement *syntax.Statement, targets []*syntax.Table) error {
	emptied := map[*ir.Table]bool{}
	for _, target := range targets {
		if table := r.version(target).Table; !emptied[table] {
			emptied[table] = true
			if err := r.apply(statement, target); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r running) rename(statement *syntax.Statement, from, to *syntax.Table) error {
	w, source := r.writer(statement, from), r.version(from)
	if source.Schema.View != nil || source.Schema.Sequence != nil {
		w.Refuse("renaming a view or a sequence")
	}
	moved := table.Write(ir.Replace, w.Whole())
	if err := w.Err(); err != nil || source.Table == r.version(to).Table {
		return err
	}
	if moved.RestartsCounter = true; source.Schema.Closed {
		moved.Defines = new(*source.Schema)
		moved.Defines.Columns = slices.Clone(source.Schema.Columns)
	}
	r.record(statement, to, moved, "rename")
	dropped := table.Write(ir.Replace, table.Target{Version: source}.NoRows())
	dropped.Drops, dropped.RestartsCounter, dropped.NeedsRows = true, true, true
	r.record(statement, from, dropped, "empty")
	return nil
}

// refresh returns nil after a gap.
func (r running) refresh(w bind.Writer, action *syntax.Refresh) *ir.Write {
	version := r.version(w.Target)
	view := version.Schema.View
	if name := version.Table.Name.String(); view == nil {
		w.Fail(unknownView.Gapf("it refreshes %s, whose query is not known", name).Needing(name))
		return nil
	}
	query, err := ParseView(view, r.Connection, r.Values.Functions...)
	if err != nil {
		w.Fail(err)
		return nil
	}
	if !r.holds(query) {
		w.Refuse("refreshing a view that another step of the transformation makes")
		return nil
	}
	rows, schema := w.Define(query.tree, view.Columns)
	write := table.Write(ir.Replace, withoutData(rows, schema, action.NoData))
	write.Defines, schema.View = schema, view
	return write
}

func withoutData(rows ir.Stream, schema *ir.Schema, noData bool) ir.Stream {
	if noData {
		return table.Target{Version: &ir.Version{Schema: schema}}.NoRows()
	}
	return rows
}

// setSequence leaves out what is done to a sequence that has no table, since no number is drawn from it.
func (r running) setSequence(action *syntax.SetSequence) error {
	sequence := table.Sequence{Tables: r.Tables, Name: r.nameOf(action.Sequence), Notes: r.Values.Notes}
	defined := sequence.Defined()
	if defined == nil {
		return nil
	}
	last := r.version(action.Sequence).Write
	switch altered := action.Options.Altered(*defined); {
	case action.Drops:
		sequence.Drop()
	case action.Creates && last != nil && last.Drops:
		sequence.Restart(action.Options.Created(r.Connection.Dialect))
	case action.Creates:
		if r.Values.Notes.Add(takenAsCreated, action.Sequence.Name); !defined.Known {
			r.version(action.Sequence).Schema.Sequence = new(action.Options.Created(r.Connection.Dialect))
		}
	case action.Position != nil:
		return r.setval(sequence, action)
	case action.Options.Restarts, altered != *defined && sequence.IsUnused():
		sequence.Restart(altered)
	case altered != *defined:
		return scalar.Untranslated.Gapf("altering the sequence %s without restarting it is not translated", action.Sequence.Name)
	}
	return nil
}

func (r running) setval(sequence table.Sequence, action *syntax.SetSequence) error {
	binder := r.binder()
	if binder.Parameters = r.values; r.prepare != nil {
		r.prepare(&bind.Writer{Binder: binder})
	}
	result := binder.Lower(action.Position, 0)
	if !result.IsSingle() {
		binder.Refuse("a setval for each row of a table")
	}
	position := binder.Stored(result.Outputs[0].Value, sequence.Defined().Schema().Columns[0])
	if err := binder.Err(); err != nil {
		return err
	}
	if action.IsCalled {
		position = ir.Add(position, ir.Whole(sequence.Defined().Step))
	}
	rows, next := ir.Stream{Rows: result.Rows}.Compute(ir.NextValue, position)
	sequence.MoveTo(&ir.Subquery{Kind: ir.Scalar, Rows: rows.Rows, Column: next})
	return nil
}

// createIfMissing takes a table to exist already, where that makes no difference or the DDL says so.
func createIfMissing(w bind.Writer, action *syntax.Create, version *ir.Version) {
	if version.Schema.Closed {
		return
	}
	if !action.NoData && !syntax.GivesNoRows(action.Query) {
		w.Refuse("filling %s from a query only if it is missing, where no DDL has it,", w.Target.Name)
	} else if _, schema := w.Define(action.Query, action.Columns); w.Err() == nil && version.Write == nil {
		version.Schema.Complete(*schema)
	}
}
