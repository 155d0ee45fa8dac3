package perrow

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func cannotLift(what string) error {
	return diag.Construct.Gapf("it runs once for each row, and no one query can do %s for all of them", what)
}

// lift returns a relation that has the rows of each run, with that run's columns.
func (r *Runs) lift(rows ir.Relation) (ir.Relation, error) {
	if !r.rowsVary(rows) {
		return r.forEachRun(rows), nil
	}
	if r.lifted[rows] == nil {
		if err := r.checkSubqueries(rows); err != nil {
			return nil, err
		}
		lifted, err := r.liftNode(rows)
		if err != nil {
			return nil, err
		}
		r.lifted[rows], r.lifted[lifted], r.varies[lifted] = lifted, lifted, true
	}
	lifted := r.lifted[rows]
	if slices.ContainsFunc(r.columns, func(column *ir.Column) bool { return !ir.Provides(lifted, column) }) {
		return nil, cannotLift("what follows the first write")
	}
	return lifted, nil
}

func (r *Runs) forEachRun(rows ir.Relation) ir.Relation {
	if values, ok := rows.(*ir.Values); ok && len(values.Columns) == 0 && len(values.Rows) == 1 {
		return r.rows
	}
	return &ir.Join{Kind: ir.CrossJoin, Left: r.rows, Right: rows}
}

// liftNode makes the successor of a node that varies. With an error, the result means nothing.
func (r *Runs) liftNode(rows ir.Relation) (_ ir.Relation, err error) {
	if rows == r.rows {
		return rows, nil
	}
	switch node := r.inRun.WithParts(rows).(type) {
	case *ir.Scan:
		return r.liftOwned(node), nil
	case *ir.Named:
		return r.liftInside(node)
	case *ir.Filter:
		all := *node
		all.Input, err = r.lift(node.Input)
		return &all, err
	case *ir.Unnest:
		all := *node
		all.Input, err = r.lift(node.Input)
		return &all, err
	case *ir.Extend:
		all := *node
		all.Input, err = r.lift(node.Input)
		return &all, err
	case *ir.Alias:
		all := ir.Alias{Name: node.Name, From: slices.Concat(node.From, r.columns), Columns: slices.Concat(node.Columns, r.columns)}
		all.Input, err = r.lift(node.Input)
		return &all, err
	case *ir.Values:
		return r.liftValues(node)
	case *ir.Limit:
		return r.liftLimit(node)
	case *ir.Group:
		return r.liftGroup(node)
	case *ir.SetOp:
		return r.liftSetOp(node)
	case *ir.Join:
		return r.liftJoin(*node)
	}
	return nil, cannotLift("the making of its rows")
}

func (r *Runs) liftValues(values *ir.Values) (ir.Relation, error) {
	if len(values.Rows) != 1 {
		return nil, cannotLift("a list of rows")
	}
	row := &ir.Extend{Input: r.rows}
	for i, column := range values.Columns {
		row.Bindings = append(row.Bindings, ir.Binding{Column: column, Value: ir.CastTo(values.Rows[0][i], column.Type)})
	}
	return row, nil
}

func (r *Runs) liftLimit(limit *ir.Limit) (ir.Relation, error) {
	input, err := r.lift(limit.Input)
	if err != nil {
		return nil, err
	}
	stream, number := ir.Stream{Rows: input}.Compute("row_in_run", ir.RowNumber(limit.Order, r.position))
	kept := []ir.Expr{}
	if limit.Offset > 0 {
		kept = append(kept, ir.Compare(ir.OpGt, number, ir.Whole(limit.Offset)))
	}
	if limit.Count >= 0 {
		kept = append(kept, ir.Compare(ir.OpLe, number, ir.Whole(limit.Offset+limit.Count)))
	}
	return stream.Where(ir.And(kept...)).Rows, nil
}

// liftGroup groups within each run. With no keys, a run without rows still gives one: it is kept by an outer join, and
// the aggregates skip the row that stands in for it.
func (r *Runs) liftGroup(group *ir.Group) (ir.Relation, error) {
	input, err := r.lift(group.Input)
	if err != nil {
		return nil, err
	}
	keys := slices.Concat(r.columns, group.Keys)
	if len(group.Keys) > 0 {
		return &ir.Group{Input: input, Keys: keys, Bindings: group.Bindings}, nil
	}
	rows, position := r.apart(input)
	everyRun := &ir.Join{Kind: ir.LeftJoin, Left: r.rows, Right: rows, On: ir.Eq(position, r.position)}
	return aggregatingOnly(ir.IsNotNull(position)).WithParts(&ir.Group{Input: everyRun, Keys: keys, Bindings: group.Bindings}), nil
}

// aggregatingOnly returns the rewriter that makes aggregates skip the rows on which a condition does not hold.
func aggregatingOnly(condition ir.Expr) *ir.Rewriter {
	return &ir.Rewriter{Skip: everyRelation, Expr: func(_, e ir.Expr) ir.Expr {
		aggregate, ok := e.(*ir.Aggregate)
		if !ok {
			return e
		}
		filtered := *aggregate
		filtered.Filter = ir.And(condition, cmp.Or(aggregate.Filter, ir.Expr(ir.Bool(true))))
		return &filtered
	}}
}

// everyRelation keeps a rewriter to the expressions of one node.
func everyRelation(ir.Relation) bool { return true }

func (r *Runs) liftSetOp(set *ir.SetOp) (ir.Relation, error) {
	all := &ir.SetOp{Kind: set.Kind, Columns: slices.Concat(set.Columns, r.columns)}
	for i, input := range set.Inputs {
		lifted, err := r.lift(input)
		if err != nil {
			return nil, err
		}
		all.Inputs, all.From = append(all.Inputs, lifted), append(all.From, slices.Concat(set.From[i], r.columns))
	}
	return all, nil
}

// liftJoin gives the runs' columns to a side whose rows are all kept, and pairs the other with it run by run if it varies.
func (r *Runs) liftJoin(join ir.Join) (_ ir.Relation, err error) {
	kept, other := &join.Left, &join.Right
	switch {
	case join.Kind == ir.FullJoin:
		return nil, cannotLift("a full join")
	case join.Kind == ir.RightJoin, join.Kind != ir.LeftJoin && !r.rowsVary(join.Left) && r.rowsVary(join.Right):
		kept, other = other, kept
	}
	if *kept, err = r.lift(*kept); err != nil || !r.rowsVary(*other) {
		return &join, err
	}
	if *other, err = r.lift(*other); err != nil {
		return nil, err
	}
	var position *ir.Column
	*other, position = r.apart(*other)
	if sameRun := ir.Eq(position, r.position); join.Kind == ir.CrossJoin {
		join.Kind, join.On = ir.InnerJoin, sameRun
	} else {
		join.On = ir.And(sameRun, join.On)
	}
	return &join, nil
}

// apart hides the runs' columns in a lifted relation, so that it can meet another. It returns the run's new position.
func (r *Runs) apart(rows ir.Relation) (ir.Relation, *ir.Column) {
	own := slices.DeleteFunc(ir.Available(rows), func(column *ir.Column) bool { return slices.Contains(r.columns, column) })
	position := &ir.Column{Name: "of_run", Type: r.position.Type.Nullable()}
	return &ir.Alias{Input: rows, From: slices.Concat(own, []*ir.Column{r.position}), Columns: slices.Concat(own, []*ir.Column{position})}, position
}

// confine keeps an expression of a lifted relation to the rows and the values of the current run.
func (r *Runs) confine(old, rebuilt ir.Expr) ir.Expr {
	switch e := rebuilt.(type) {
	case *ir.Window:
		window := *e
		if r.spansRuns[old] {
			window.Order = append(ir.Ascending(r.position), e.Order...)
		} else {
			window.Partition = append([]ir.Expr{r.position}, e.Partition...)
		}
		return &window
	case *ir.Subquery:
		// checkSubqueries reports the error.
		if rows, err := r.ofCurrentRun(e.Rows); err == nil && rows != e.Rows {
			subquery := *e
			subquery.Rows = rows
			return &subquery
		}
	}
	return r.fill(old, rebuilt)
}

// checkSubqueries returns a gap if a subquery of a node cannot be kept to the current run.
func (r *Runs) checkSubqueries(rows ir.Relation) (err error) {
	for _, expr := range ir.Exprs(rows) {
		ir.Walk(expr, func(e ir.Expr) {
			if subquery, ok := e.(*ir.Subquery); ok && err == nil {
				_, err = r.ofCurrentRun(subquery.Rows)
			}
		})
	}
	return err
}

// ofCurrentRun gives the rows that a subquery reads in the current run. One that merely mentions the run's values
// becomes a correlated subquery; but a named result cannot refer to an enclosing query.
func (r *Runs) ofCurrentRun(read ir.Relation) (ir.Relation, error) {
	for _, rows := range ir.PostOrder(func(rows ir.Relation) bool { return r.isSameInAllRuns(rows) || standsAlone(rows) }, read) {
		if r.isSameInAllRuns(rows) {
			continue
		}
		switch rows.(type) {
		case *ir.Limit, *ir.SetOp:
			return nil, cannotLift("one of its subqueries")
		case *ir.Named, *ir.Scan:
			if _, err := r.lift(rows); err != nil {
				return nil, err
			}
		}
	}
	return r.correlated.Rows(read), nil
}

func standsAlone(rows ir.Relation) bool {
	_, isNamed := rows.(*ir.Named)
	_, isScan := rows.(*ir.Scan)
	return isNamed || isScan
}

// keepToCurrentRun picks the current run's rows from a lifted result.
func (r *Runs) keepToCurrentRun(old, rebuilt ir.Relation) ir.Relation {
	if !standsAlone(old) || r.lifted[old] == nil {
		return rebuilt
	}
	rows, position := r.apart(r.lifted[old])
	return &ir.Filter{Input: rows, Where: ir.Eq(position, &ir.Conversion{Result: r.position})}
}
