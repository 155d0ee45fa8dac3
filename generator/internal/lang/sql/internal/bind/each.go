package bind

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A query that is run for each of some rows is not printed as a correlated subquery, of which Trino plans only a few
// shapes. Instead those rows join each select that has a parameter, and their key joins its groups, windows and limits.

// driver is the rows for which a query is run. They have a key.
type driver struct {
	rows       ir.Stream
	parameters []*ir.Column
}

// run is the driver's row, as one select sees it.
type run struct {
	id        []*ir.Column
	parameter func(index int) ir.Expr
	// carried is the whole row, where it is still available.
	carried *ir.Stream
	// optional is set where a run that finds nothing has a row of nulls.
	optional bool
}

// start gives a FROM that holds the driver's rows alone. Within one run it is a single row.
func (d *driver) start() *from {
	rows, renaming := d.rows.Alias("", d.parameters...)
	f := leaf(rows.Rows, &source{sequence: sequence{single: true}})
	f.run = &run{id: rows.Key, carried: &rows, parameter: func(index int) ir.Expr { return renaming[d.parameters[index]] }}
	return f
}

// partition keeps a window within one run. The run may be nil.
func (r *run) partition() []ir.Expr {
	if r == nil {
		return nil
	}
	return ir.AsExprs(r.id)
}

func (r *run) sameAs(other *run) ir.Expr {
	var conditions []ir.Expr
	for i, id := range r.id {
		conditions = append(conditions, sameValue(id, other.id[i]))
	}
	return ir.And(conditions...)
}

// grouped is the run after a group, whose keys a parameter joins when it is used.
func (r *run) grouped(group *ir.Group) *run {
	return &run{id: r.id, parameter: func(index int) ir.Expr {
		column := r.parameter(index).(*ir.Column)
		group.Keys = appendNew(group.Keys, column)
		return column
	}}
}

func (b *Binder) parameter(index int, s *scope) ir.Expr {
	if b.Parameters != nil {
		return b.Parameters[index]
	}
	for _, at := range []*scope{s, s.outer} {
		if at != nil && at.run != nil {
			s.from.isCorrelated = s.from.isCorrelated || at != s
			return at.run.parameter(index)
		}
	}
	return b.refuseParameterHere().Expr
}

// literal fills in the parts of a string that a row has written.
func (b *Binder) literal(e *syntax.Literal, s *scope) scalar.Value {
	filled := *e
	filled.Parts = slices.Clone(e.Parts)
	for i, part := range e.Parts {
		if index, ok := syntax.SpliceIndex(part); ok {
			filled.Parts[i].Value = b.parameter(index, s)
		}
	}
	return b.Literal(&filled)
}

func (b *Binder) refuseParameterHere() scalar.Value {
	return b.Refuse("a ? inside a right or full join, a nested join or a nested subquery, in a query that is run for each row,")
}

// isPlainLookup reports whether a select only picks columns from the rows of one table.
func (b *Binder) isPlainLookup(node *syntax.Select, f *from, conditions []ir.Expr) bool {
	isComputed := func(entry syntax.Item) bool {
		_, isColumn := entry.Value.(*syntax.Column)
		return entry.Value != nil && !isColumn
	}
	table, isTable := node.From.(*syntax.Table)
	return isTable && table.CTE == nil && f.run != nil && !node.Distinct && node.DistinctOn == nil && node.GroupBy == nil &&
		node.Having == nil && len(conditions) == len(syntax.Conjuncts(node.Where)) &&
		!slices.ContainsFunc(node.Items, isComputed) && !slices.ContainsFunc(conditions, ir.Contains[*ir.Subquery])
}

// lookUp makes the join of the driver and one table an outer join.
func (f *from) lookUp(on ir.Expr) ir.Relation {
	join := f.rows.(*ir.Join)
	join.Kind, join.On, f.run.optional = ir.LeftJoin, on, true
	(&from{leaves: map[ir.Relation]*source{join.Right: nil}}).makeOptional()
	return join
}

// Each says how a query is run for each row of a stream.
type Each struct {
	Rows ir.Stream
	// Parameters are the values of the question marks, over the columns of Rows.
	Parameters []ir.Expr
	// Limit, if above 0, is how many rows of each run are kept.
	Limit int64
	// KeepUnmatched gives a run that finds nothing one row of nulls.
	KeepUnmatched bool
	// Apart is set where no run uses a row that another has changed.
	Apart bool
}

// LowerEach lowers a query that is run for each row. Finish makes a stream of the result; the stream that is returned
// has the fields of the rows and then those, in the order of the runs.
func (b *Binder) LowerEach(query *syntax.Query, each Each, finish func(*Result) ir.Stream) ir.Stream {
	d := newDriver(each.Rows, each.Parameters)
	b.chance.repeats = true
	defer func() { b.chance.repeats = false }()
	result := b.limitRows(b.query(query, place{each: d, optional: each.KeepUnmatched}), each.Limit)
	found, outer := finish(result), d.rows
	if run := result.each; run.carried != nil && (!each.KeepUnmatched || run.optional) {
		outer = *run.carried
	} else {
		kind, alias := ir.InnerJoin, found.Named("found").Alias
		if each.KeepUnmatched {
			kind, alias = ir.LeftJoin, found.Named("found").Optional
		}
		var renamed ir.Renaming
		found, renamed = alias("", run.id...)
		var sameRun []ir.Expr
		for i, id := range run.id {
			sameRun = append(sameRun, ir.Eq(outer.Key[i], renamed[id]))
		}
		found.Rows = &ir.Join{Kind: kind, Left: outer.Rows, Right: found.Rows, On: ir.And(sameRun...)}
	}
	joined := ir.Stream{Rows: found.Rows, Fields: slices.Concat(outer.Fields, found.Fields), Order: outer.Order.Then(found.Order.Keys...)}
	joined.Order.Assumed = slices.Concat(joined.Order.Assumed, found.Order.Assumed)
	if result.single {
		joined.Key = outer.Key
	} else if len(found.Key) > 0 && !each.KeepUnmatched {
		joined.Key = slices.Concat(outer.Key, found.Key)
	}
	return joined
}

func newDriver(rows ir.Stream, parameters []ir.Expr) *driver {
	if len(rows.Key) == 0 || !(sequence{identity: rows.Key}).isOrderedBy(rows.Order.All()) {
		rows, _ = rows.Numbered("input_row")
	}
	d := &driver{}
	for _, parameter := range parameters {
		var column *ir.Column
		rows, column = rows.Compute(parameterName(parameter), parameter)
		d.parameters = append(d.parameters, column)
	}
	d.rows = rows.Named("input")
	return d
}

func parameterName(parameter ir.Expr) string {
	name := "parameter"
	ir.Walk(parameter, func(e ir.Expr) {
		if column, ok := e.(*ir.Column); ok {
			name = column.Name + "_parameter"
		}
	})
	return name
}
