package sql

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var takenAsCreated = diag.Define(diag.Code{
	ID: "K311", Title: "the table is taken to be as the statement defines it",
	Doc: "A `CREATE TABLE` that follows no `DROP` does nothing, or fails, once the table exists. The table is taken to keep its " +
		"rows, and to have these columns unless the connection's `ddl` describes it. One that is made from a query is rebuilt on each run.",
	Example: "`create table if not exists log (...)`",
})

// Store is a database that a script changes. Its Table must give each table as the writes so far have left it.
type Store struct {
	Database
	Write func(ir.TableName, *ir.Write)
	// WritesIf, if set, puts all writes under a condition.
	WritesIf func(ir.Expr)
	// Reached holds the tables that the script's Objects lead to.
	Reached map[ir.ObjectUse][]ir.TableName
	// Assert fails the run if there is a row, for an error that a routine raises.
	Assert func(name string, rows ir.Stream, message string)
}

// running is a script while its statements are being lowered.
type running struct {
	Store
	// values fill the question marks or holes of a single run, and each is set for many.
	values []ir.Expr
	each   *bind.Each
	own    map[*ir.Version]bool
	// when, if set, is true where procedural SQL has the one row that it is run for.
	when ir.Expr
	// prepare, if set, gives each writer the variables and the condition of procedural SQL.
	prepare func(*bind.Writer)
}

// Run makes the writes of one run. The error is a gap.
func (s *Script) Run(in Store) error { return s.run(running{Store: in}) }

// RunEach makes the writes of a run for each row, in their order. The values, over the columns of the rows, fill the
// question marks or the holes. Inside a quoted literal a hole takes text that is not null, as the database reads it.
// Elsewhere it takes the value itself, and text there counts as a quoted constant. The error is a gap.
func (s *Script) RunEach(in Store, rows ir.Stream, values []ir.Expr) error {
	switch {
	case ir.HasOneRow(rows.Rows), s.program != nil:
	case in.WritesIf != nil && ir.HasAtMostOneRow(rows.Rows) && (len(values) == 0 || s.interleaves(in.Database)):
		in.WritesIf(&ir.Subquery{Kind: ir.Exists, Rows: rows.Rows})
		return s.run(runningOnce(in, rows, values))
	case s.interleaves(in.Database):
		return scalar.Untranslated.Gapf("it runs several statements for each row, and one changes a table that another uses")
	}
	return s.run(s.runningFor(in, rows, values))
}

func (s *Script) runningFor(in Store, rows ir.Stream, values []ir.Expr) running {
	if !ir.HasOneRow(rows.Rows) && (s.program == nil || !ir.HasAtMostOneRow(rows.Rows)) {
		return running{Store: in, each: &bind.Each{Rows: rows, Parameters: values}}
	}
	once := runningOnce(in, rows, values)
	if !ir.HasOneRow(rows.Rows) {
		once.when = &ir.Subquery{Kind: ir.Exists, Rows: rows.Rows}
	}
	return once
}

func runningOnce(in Store, rows ir.Stream, values []ir.Expr) running {
	once := running{Store: in}
	for _, value := range values {
		if _, constant := ir.AsLiteral(value); !constant {
			row, column := rows.Compute("value", value)
			value = &ir.Subquery{Kind: ir.Scalar, Rows: row.Rows, Column: column}
		}
		once.values = append(once.values, value)
	}
	return once
}

// interleaves reports whether it matters that the statements take turns, row by row.
func (s *Script) interleaves(in Database) bool {
	if len(s.statements) < 2 {
		return false
	}
	for _, writer := range s.statements {
		for _, other := range s.statements {
			for _, used := range slices.Concat(other.Targets, other.Uses.Tables) {
				tables := append(bind.Beneath(in.version(used), in.Connection.Dialect, in.version), in.version(used).Table)
				isUsed := func(target *syntax.Table) bool { return slices.Contains(tables, in.version(target).Table) }
				if writer != other && slices.ContainsFunc(writer.Targets, isUsed) {
					return true
				}
			}
		}
	}
	return false
}

func (d Database) nameOf(t *syntax.Table) ir.TableName {
	return ir.TableName{Connection: d.Connection.Name, Schema: t.Schema, Name: t.Name}
}

func (d Database) version(t *syntax.Table) *ir.Version { return d.Table(d.nameOf(t)) }

func (s *Script) run(r running) error {
	if s.gap != nil {
		return s.gap
	}
	r.own = map[*ir.Version]bool{}
	if s.program != nil {
		_, err := r.runProgram(s)
		return err
	}
	for _, statement := range s.statements {
		if err := r.statement(statement); err != nil {
			return err
		}
	}
	return nil
}

func (r running) statement(statement *syntax.Statement) error {
	isDefinition, err := r.define(statement)
	if !isDefinition && len(statement.Targets) > 0 {
		return r.apply(statement, statement.Targets[0])
	}
	return err
}

func (r running) writer(statement *syntax.Statement, target *syntax.Table) bind.Writer {
	if statement.LongestList > 0 {
		r.Connection = new(*r.Connection)
		r.Connection.LongestList = statement.LongestList
	}
	w := bind.Writer{Binder: r.binder(), Target: target, Each: r.each}
	if w.Parameters = r.values; r.own[r.version(target)] {
		w.Earlier = r.version(target).Write
	}
	w.View = func(name *syntax.Table) (*syntax.Query, []string) {
		if name == target {
			return nil, nil
		}
		return r.viewQuery(name)
	}
	if r.prepare != nil {
		r.prepare(&w)
	}
	return w
}

func (r running) apply(statement *syntax.Statement, target *syntax.Table) error {
	w := r.writer(statement, target)
	var write *ir.Write
	var verb string
	switch action := statement.Action.(type) {
	case *syntax.Insert:
		write, verb = w.Insert(action), "insert"
	case *syntax.Change:
		if write, verb = w.Change(action), "update"; action.Set == nil {
			verb = "delete"
		}
	case *syntax.Merge:
		write, verb = w.Merge(action), "merge"
	case *syntax.Empty:
		write, verb = r.empty(w, action), "empty"
	case *syntax.Create:
		write, verb = r.create(w, action, statement.Uses), "create"
	case *syntax.Alter:
		write, verb = r.alter(w, action), "alter"
	case *syntax.Refresh:
		write, verb = r.refresh(w, action), "refresh"
	}
	if err := w.Err(); err != nil || write == nil {
		return err
	}
	r.record(statement, target, write, verb)
	return nil
}

func (r running) record(statement *syntax.Statement, target *syntax.Table, write *ir.Write, verb string) {
	named := &ir.Named{Input: write.Rows, Name: verb, Comments: statement.Uses.Comments}
	for _, column := range write.Columns {
		named.Fields = append(named.Fields, ir.Field{Name: column.Name, Column: column.Value})
	}
	commented := *write
	commented.Rows = named
	r.Write(r.nameOf(target), &commented)
	r.own[r.version(target)] = true
}

func (r running) empty(w bind.Writer, action *syntax.Empty) *ir.Write {
	if r.each != nil {
		return w.Change(&syntax.Change{From: w.Target})
	}
	write := table.Write(ir.Replace, table.Target{Version: r.version(w.Target)}.NoRows())
	write.Drops, write.RestartsCounter = action.Drops, action.RestartsCounter
	return write
}

// create returns nil where the table stays as it is.
func (r running) create(w bind.Writer, action *syntax.Create, uses syntax.Uses) *ir.Write {
	version := r.version(w.Target)
	isNew := action.Replaces || version.Write != nil && version.Write.Drops
	if !isNew && !action.View {
		r.Values.Notes.Add(takenAsCreated, w.Target.Name)
	}
	var rows ir.Stream
	var schema *ir.Schema
	if action.Stored != nil {
		action.Stored.Columns = action.Columns
	}
	switch {
	case action.Materialized && action.IfMissing && !isNew && action.Stored != nil:
		version.Schema.View = cmp.Or(version.Schema.View, action.Stored)
		return nil
	case r.each != nil && (isNew || action.Query != nil):
		w.Refuse("making a table for each row")
		return nil
	case action.Query != nil && action.IfMissing && !isNew:
		createIfMissing(w, action, version)
		return nil
	case action.Query != nil:
		if !action.View && !action.NoData {
			w.AllowDraws(action.Query, true)
		}
		rows, schema = w.Define(action.Query, action.Columns)
		rows, schema.View = withoutData(rows, schema, action.NoData), action.Stored
	case isNew:
		if schema = new(r.schemaFor(action)); !schema.Closed {
			return r.empty(w, &syntax.Empty{RestartsCounter: true})
		}
		rows = table.Target{Version: &ir.Version{Table: version.Table, Schema: schema}}.NoRows()
	default:
		if defined := r.schemaFor(action); version.Write == nil && !version.Schema.Closed && defined.Closed {
			version.Schema.Complete(defined)
		}
		return nil
	}
	write := table.Write(ir.Replace, rows)
	write.Defines, write.RestartsCounter = schema, true
	if action.View {
		for _, read := range uses.Tables {
			write.Follows = append(write.Follows, r.version(read))
		}
	}
	return write
}
