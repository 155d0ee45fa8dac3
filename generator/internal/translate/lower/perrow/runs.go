// Package perrow turns a child that Kettle runs once for each row into one query over all the rows.
//
// The child is lowered once, with a hole for each field of the row. Where its rows reach a table, the relations that
// depend on a hole are lifted: each gets a successor that carries the row along and has its holes filled from that row,
// and whose groups, windows, limits and joins stay within one run.
package perrow

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Runs is the runs of one entry's child.
type Runs struct {
	// rows has a row for each run. Its columns are those of the fields, then position.
	rows     ir.Relation
	columns  []*ir.Column
	position *ir.Column
	ordered  bool

	// row has a hole for each field, and fillings gives the column that takes the place of each hole.
	row      ir.Stream
	fillings map[ir.Expr]ir.Expr

	varies map[ir.Relation]bool
	// lifted maps a relation to its form over all runs.
	lifted map[ir.Relation]ir.Relation
	// inRun rewrites the expressions of a relation that is lifted, and correlated the rows of a subquery that is not.
	inRun, correlated *ir.Rewriter
	// spansRuns holds the windows that number the rows of all runs in one sequence.
	spansRuns map[ir.Expr]bool

	histories map[*ir.Table]*history
	// owned holds the lifted whole rows of each version that a run has made since it emptied the table.
	owned map[*ir.Version][]ir.Stream
}

// New starts the runs of the entry with this origin.
func New(rows ir.Stream, origin *ir.Origin) *Runs {
	r := &Runs{
		ordered: rows.OrderIsSure(), row: ir.Stream{Rows: ir.OneRow()}, fillings: map[ir.Expr]ir.Expr{},
		varies: map[ir.Relation]bool{}, lifted: map[ir.Relation]ir.Relation{}, spansRuns: map[ir.Expr]bool{},
		histories: map[*ir.Table]*history{}, owned: map[*ir.Version][]ir.Stream{},
	}
	r.inRun = &ir.Rewriter{Expr: r.confine, Skip: everyRelation}
	r.correlated = &ir.Rewriter{Expr: r.fill, Relation: r.keepToCurrentRun, Skip: r.isSameInAllRuns}
	rows, position := rows.Numbered("run_number")
	rows, renaming := rows.Alias("each_run", position)
	r.position = renaming[position]
	r.columns = append(rows.Columns(), r.position)
	r.rows = &ir.Named{Input: rows.Rows, Name: origin.Step, Fields: rows.Fields, Origin: origin, Role: ir.Output}
	open := origin.Locate(diag.Construct.Gapf("a value of one of its runs is used outside that run"))
	holes := map[*ir.Column]ir.Expr{}
	for _, column := range rows.Columns() {
		hole := &ir.Conversion{Result: &ir.Unavailable{Type: column.Type, Gap: open}}
		holes[column], r.fillings[hole] = hole, &ir.Conversion{Result: column}
	}
	for _, field := range rows.Fields {
		r.row = r.row.Add(field.Name, field.Value().With(holes[field.Column]))
	}
	return r
}

// Row is the row of one run.
func (r *Runs) Row() ir.Stream { return r.row }

func (r *Runs) fill(old, rebuilt ir.Expr) ir.Expr { return cmp.Or(r.fillings[old], rebuilt) }

// valueVaries reports whether an expression differs from run to run.
func (r *Runs) valueVaries(expr ir.Expr) (varies bool) {
	ir.Walk(expr, func(e ir.Expr) {
		subquery, ok := e.(*ir.Subquery)
		varies = varies || r.fillings[e] != nil || intrinsic.Calls(e, intrinsic.Random) || ok && r.rowsVary(subquery.Rows)
	})
	return varies
}

func (r *Runs) isSameInAllRuns(rows ir.Relation) bool { return !r.rowsVary(rows) }

func (r *Runs) rowsVary(rows ir.Relation) bool {
	varies, known := r.varies[rows]
	if !known {
		varies = rows == r.rows || r.isOwned(rows) || slices.ContainsFunc(ir.Exprs(rows), r.valueVaries) || slices.ContainsFunc(ir.Inputs(rows), r.rowsVary)
		r.varies[rows] = varies
	}
	return varies
}

// All gives a stream's rows of all runs, one run after another. The error is a gap.
func (r *Runs) All(stream ir.Stream) (ir.Stream, error) {
	rows, err := r.lift(stream.Rows)
	if err != nil {
		return ir.Stream{}, err
	}
	stream.Rows, stream.Order = rows, stream.Order.Under(ir.Ascending(r.position)...)
	if !r.ordered {
		stream.Order = stream.Order.Unsure()
	}
	if len(stream.Key) > 0 || len(stream.Order.All()) == 1 {
		stream.Key = append([]*ir.Column{r.position}, stream.Key...)
	}
	return stream, nil
}

// Assert gives the assert of the runs that take it. The error is a gap.
func (r *Runs) Assert(ofOne *ir.Assert, taken ir.Expr) (_ *ir.Assert, err error) {
	assert := *ofOne
	named := *ofOne.Rows.(*ir.Named)
	named.Input = where(named.Input, taken)
	assert.Rows, err = r.liftInside(&named)
	if r.rowsVary(ofOne.Rows) || assert.Raiser != nil && r.valueVaries(assert.Raiser) {
		assert.Raiser = r.inRun.Value(assert.Raiser) // The planner finds it among the lifted bindings by its identity.
	}
	return &assert, err
}

func where(rows ir.Relation, condition ir.Expr) ir.Relation {
	return ir.Stream{Rows: rows}.Where(condition).Rows
}

// liftInside lifts the rows of an assert, which keep their Named on top even if they are the same in all runs.
func (r *Runs) liftInside(named *ir.Named) (_ ir.Relation, err error) {
	all := *named
	all.Input, err = r.lift(named.Input)
	return &all, err
}

// Accept takes relations that were built on the result of All as those of all runs. The error is a gap.
func (r *Runs) Accept(all ir.Relation, built ...ir.Relation) error {
	for _, rows := range ir.PostOrder(func(rows ir.Relation) bool { return rows == all }, built...) {
		// Rows that lead to the runs by another way than the input would be those of every run, and not of the current one.
		if rows != all && (rows == r.rows || r.isOwned(rows) || slices.ContainsFunc(ir.Exprs(rows), r.holdsHole)) {
			return diag.Construct.Gapf("it runs once for each row, and its own settings depend on that row")
		}
	}
	for _, rows := range built {
		r.varies[rows], r.lifted[rows] = true, rows
	}
	return nil
}

func (r *Runs) holdsHole(expr ir.Expr) (found bool) {
	ir.Walk(expr, func(e ir.Expr) { found = found || r.fillings[e] != nil })
	return found
}

// AsBuilt returns the rewriter that shows a reviewer the rows of one run as the SQL has them, with no holes.
func (r *Runs) AsBuilt() *ir.Rewriter {
	lifted := func(old, rebuilt ir.Relation) ir.Relation { return cmp.Or(r.lifted[old], rebuilt) }
	return &ir.Rewriter{Expr: r.fill, Relation: lifted, Skip: r.isSameInAllRuns}
}
