package bind

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Writer lowers a statement that changes the rows of one table.
type Writer struct {
	*Binder
	Target *syntax.Table
	// Each is set where the statement is run for each of some rows.
	Each *Each
	// When, if set, is the condition under which an INSERT is run.
	When ir.Expr
}

func (w Writer) table() table.Target {
	target := table.Target{Values: w.Env, Version: w.Table(w.Target.Schema, w.Target.Name), Connection: w.Connection, Tables: w.Tables}
	if write := w.Earlier; write != nil && write.Effect == ir.Replace && ir.IsEmpty(write.Rows) {
		target.Truncated, target.KeepsCounter = true, write.KeepsCounter
	}
	return target
}

// requireWhole is a gap where the table may hold columns that nothing has named, which rewriting its rows would lose.
func (w Writer) requireWhole() {
	version := w.table().Version
	for at := version; !version.Schema.Closed && (at.Write == nil || at.Write.Effect != ir.Replace); at = at.Previous {
		if name := version.Table.Name.String(); at.Write == nil {
			if w.Evidence().Rewrites(name); !version.Schema.Listed {
				w.Fail(diag.UnknownType.Gapf("it changes rows of %s, whose columns are not known", name).Needing(name))
			}
			return
		}
	}
}

// stored reads the target's whole rows, with the named columns even if nothing describes them.
func (w Writer) stored(names ...string) ir.Stream {
	f := w.scan(w.Target)
	for _, name := range names {
		f.sources[0].find(name)
	}
	return wholeRows(f.rows, f.sources[0])
}

func wholeRows(rows ir.Relation, of *source) ir.Stream {
	stream := ir.Stream{Rows: rows}
	for _, c := range of.columns {
		stream.Fields = append(stream.Fields, ir.Field{Name: c.name, Column: c.stored})
	}
	return stream
}

func columnOf(rows ir.Stream, name string) *ir.Column {
	return rows.Fields[indexByName(rows.Fields, name, func(f ir.Field) string { return f.Name })].Column
}

func (w Writer) declared(name string) ir.TableColumn {
	column, err := w.table().Column(name)
	if err != nil {
		w.Fail(err)
	}
	return column
}

// timesRead counts how often the named columns of some sources have been read so far.
func timesRead(names []string, sources ...*source) (count int) {
	for _, s := range sources {
		for _, c := range s.columns {
			if containsFold(names, c.name) {
				count += c.reads
			}
		}
	}
	return count
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// otherScans lists the places, other than as its target, where the statement has read the table that it changes.
func (w Writer) otherScans() []*source {
	changed := w.table().Version.Table
	return slices.DeleteFunc(slices.Clone(w.scanned), func(s *source) bool {
		return s.node == w.Target || w.Table(s.node.Schema, s.node.Name).Table != changed
	})
}

func (w Writer) refuseDependentRuns() {
	if w.Each != nil && w.Each.Apart {
		return
	}
	w.Refuse("a statement that is run for each row, and reads what its earlier runs have changed,")
}

// Define gives the rows of a query, and the table that holds them.
func (b *Binder) Define(query *syntax.Query, names []string) (ir.Stream, *ir.Schema) {
	result := b.query(query, place{})
	if result.open != nil {
		b.Fail(starNeedsColumns(result.open.tables)) // The new table would be closed on an assumption.
	}
	b.renameOutputs(result, names)
	rows, schema := ir.Stream{Rows: result.Rows}, &ir.Schema{Closed: true}
	for _, output := range result.Outputs {
		if output.Name == "" || rows.Index(output.Name) >= 0 {
			b.Fail(diag.KettleFails.Gapf("the columns of a new table need names that differ"))
		}
		column, value := b.NewColumn(output.Name, output.Value.Held(output.Column), output.Column)
		column.Sequence = ir.TableName{}
		rows, schema.Columns = rows.Add(output.Name, ir.Value{Expr: value}), append(schema.Columns, column)
	}
	return rows, schema
}
