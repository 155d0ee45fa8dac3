package estate

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// effect is a write, and the runs that make it.
type effect struct {
	version *ir.Version
	// plain is the write as its step has made it. The version has it with its condition.
	plain *ir.Write
	load  *link.Load
	when  *condition
	// decided counts the decisions that come before it.
	decided int
	// isPending, if set, holds while the write has yet to load a batch of files. It implies feedsRead.
	isPending ir.Expr
	feedsRead *condition
}

// record makes a write change nothing on the runs that do not reach it.
func (r *runner) record(version *ir.Version, when *condition) *effect {
	e := &effect{version: version, plain: version.Write, when: when, decided: r.decisions}
	version.Write = e.conditionalWrite(r.expr(when))
	r.effects = append(r.effects, e)
	return e
}

// empties reports whether the write only removes all rows.
func (e *effect) empties() bool {
	return e.plain.Effect == ir.Replace && e.plain.Gap == nil && ir.IsEmpty(e.plain.Rows)
}

// conditionalWrite returns a write that leaves the table as it is, unless a condition holds.
func (e *effect) conditionalWrite(taken ir.Expr) *ir.Write {
	if e.plain.Gap != nil || ir.IsBool(taken, true) {
		return e.plain
	}
	write, named := *e.plain, onlyWhere(e.plain.Rows, taken)
	if write.Effect != ir.Append && len(write.Key) == 0 {
		write.ReplacesOnBranch = write.Effect == ir.Replace
		all := e.withStoredRows(named.Input, ir.Not(taken))
		write.Effect, write.Columns, named.Input, named.Fields = ir.Update, nil, all.Rows, all.Fields
		for _, field := range all.Fields {
			write.Columns = append(write.Columns, ir.WrittenColumn{Name: field.Name, Value: field.Column})
		}
	}
	write.Rows = &named
	return &write
}

// conditionalAssert returns an assert that passes, unless a condition holds.
func conditionalAssert(plain *ir.Assert, taken ir.Expr) *ir.Assert {
	if plain.Gap != nil {
		return plain
	}
	assert := *plain
	assert.Rows = new(onlyWhere(plain.Rows, taken))
	return &assert
}

// onlyWhere copies the Named of a write or an assert, with a filter inside it.
func onlyWhere(rows ir.Relation, condition ir.Expr) ir.Named {
	named := *rows.(*ir.Named)
	named.Input = ir.Stream{Rows: named.Input}.Where(condition).Rows
	return named
}

// withStoredRows adds to the rows of a write of the whole table those that the table holds, on the runs that skip the
// write. The result has a field for each column of the table.
func (e *effect) withStoredRows(written ir.Relation, skipped ir.Expr) ir.Stream {
	before, scan := e.version.Previous, &ir.Scan{Version: e.version.Previous}
	fresh, kept := ir.Stream{Rows: written}, ir.Stream{Rows: scan}.Where(skipped)
	var all ir.Stream
	for _, column := range e.version.Schema.Columns {
		var newValue, oldValue ir.Expr = ir.Null(column.Type), ir.Null(column.Type)
		if i := slices.IndexFunc(e.plain.Columns, func(c ir.WrittenColumn) bool { return strings.EqualFold(c.Name, column.Name) }); i >= 0 {
			newValue = e.plain.Columns[i].Value
		}
		if _, stored := before.Schema.Column(column.Name); stored || before.Write == nil {
			scan.Columns = append(scan.Columns, &ir.Column{Name: column.Name, Type: column.Type.Nullable()})
			oldValue = scan.Columns[len(scan.Columns)-1]
		}
		fresh, kept = withField(fresh, column.Name, newValue), withField(kept, column.Name, oldValue)
		all = withField(all, column.Name, &ir.Column{Name: column.Name, Type: column.Type.Nullable()})
	}
	if ir.IsEmpty(written) {
		return kept
	}
	all.Rows = &ir.SetOp{
		Kind: ir.UnionAll, Inputs: []ir.Relation{fresh.Rows, kept.Rows},
		From: [][]*ir.Column{fresh.Columns(), kept.Columns()}, Columns: all.Columns(),
	}
	return all
}

// withField appends a field under its exact name, since two columns of a table may differ only in case.
func withField(rows ir.Stream, name string, value ir.Expr) ir.Stream {
	rows, column := rows.Compute(name, value)
	rows.Fields = append(rows.Fields, ir.Field{Name: name, Column: column})
	return rows
}
