package tables

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// timelessMasks make Database lookup drop a Date key's time of day.
var timelessMasks = []string{
	"yyyy/MM/dd", "yyyy-MM-dd", "yyyyMMdd", "MM/dd/yyyy", "MM-dd-yyyy", "MM/dd/yy", "MM-dd-yy", "dd/MM/yyyy", "dd-MM-yyyy",
}

// cacheLinesUp reports whether a fully loaded cache compares each column with its own field. It counts one field a term.
func cacheLinesUp(terms []load.Term) bool {
	odd := slices.IndexFunc(terms, func(term load.Term) bool { return len(term.Fields) != 1 })
	if odd < 0 {
		return true
	}
	isHashed := load.All(terms, func(term load.Term) bool { return term.Op == ir.OpEq || term.Op == ir.OpIsNull })
	return !isHashed && odd == len(terms)-1 && terms[odd].Op == ir.OpBetween
}

func (l lookup) conditions(target load.Table) (ir.Stream, load.Conditions, error) {
	toColumnType := func(v ir.Value, column ir.TableColumn) (ir.Value, error) {
		if v.Kind == ir.KindDate && v.Type().Base == ir.Timestamp && slices.Contains(timelessMasks, v.Format.Mask) {
			v = v.With(ir.Func("date_trunc", v.Type(), ir.Text("day"), v.Expr))
		}
		return target.ToColumnKind(v, column)
	}
	if !l.inMemory {
		return target.ConditionsWith(target.Flow.Input, l.terms, toColumnType)
	}
	return target.ConditionsInMemory(target.Flow.Input, l.terms, toColumnType)
}

// firstMatch pairs each row with the first stored row that it finds. The count of all is nil unless several are an error.
func (l lookup) firstMatch(target load.Table, rows ir.Stream, conditions load.Conditions) (load.Joined, ir.Expr, error) {
	stored, err := l.stored(target, conditions)
	if err != nil {
		return load.Joined{}, nil, err
	}
	if conditions.FindOneIn(target.Version.Schema) {
		return withKeysInPlace(load.Join(ir.LeftJoin, rows, stored, conditions), target.Flow.Input), nil, nil
	}
	if load.All(l.terms, func(term load.Term) bool { return term.IsEquality() || len(term.Fields) == 0 }) {
		return l.firstByKey(target, rows, stored, conditions)
	}
	identified := load.Identified(rows)
	joined := load.Join(ir.LeftJoin, identified, stored, conditions)
	id := ir.AsExprs(identified.Key)
	var matches ir.Expr
	if l.failsOnSeveral {
		joined.Rows, matches = joined.Rows.Compute("matches", load.Over(ir.CountRows(), id...))
	}
	joined.Rows = load.FirstOfEach(joined.Rows, "match_rank", l.matchOrder(target, joined.Stored), id...)
	joined.Rows.Key = rows.Key
	return joined, matches, nil
}

// firstByKey chooses among the stored rows before the join, where each key has its own.
func (l lookup) firstByKey(target load.Table, rows, stored ir.Stream, conditions load.Conditions) (load.Joined, ir.Expr, error) {
	var equalities, filters load.Conditions
	var key []ir.Expr
	for _, c := range conditions {
		if c.IsEquality() {
			equalities, key = append(equalities, c), append(key, c.Compared(load.ColumnOf(stored, c.Column)))
		} else {
			filters = append(filters, c)
		}
	}
	stored = stored.Where(filters.HoldFor(stored))
	var counts []*ir.Column
	if l.failsOnSeveral {
		counts = make([]*ir.Column, 1)
		stored, counts[0] = stored.Compute("matches", load.Over(ir.CountRows(), key...))
	}
	stored = load.FirstOfEach(stored, "match_rank", l.matchOrder(target, stored), key...).Named(l.Name.Name)
	joined := withKeysInPlace(load.Join(ir.LeftJoin, rows, stored, equalities, counts...), target.Flow.Input)
	if !l.failsOnSeveral {
		return joined, nil, nil
	}
	return joined, joined.Renaming[counts[0]], nil
}

// withKeysInPlace spells the sought values in the join's condition, where all are plain SQL on the input's fields.
func withKeysInPlace(joined load.Joined, input ir.Stream) load.Joined {
	join := joined.Rows.Rows.(*ir.Join)
	sought := map[ir.Expr]ir.Expr{}
	for rows := join.Left; rows != input.Rows; {
		extend, ok := rows.(*ir.Extend)
		if !ok {
			return joined
		}
		for _, binding := range extend.Bindings {
			if ir.Contains[*ir.Macro](binding.Value) || ir.Contains[*ir.Case](binding.Value) || !ir.Contains[*ir.Column](binding.Value) {
				return joined
			}
			sought[binding.Column] = binding.Value
		}
		rows = extend.Input
	}
	spelled := ir.Rewriter{Expr: func(old, rebuilt ir.Expr) ir.Expr { return cmp.Or(sought[old], rebuilt) }}
	joined.Rows.Rows = &ir.Join{Kind: join.Kind, Left: input.Rows, Right: join.Right, On: spelled.Value(join.On)}
	return joined
}

func (l lookup) stored(target load.Table, conditions load.Conditions) (ir.Stream, error) {
	names := conditions.Columns()
	for _, r := range l.returns {
		names = append(names, r.column)
	}
	for _, item := range l.order {
		names = append(names, l.orderedColumn(item))
	}
	for _, name := range names {
		if _, err := target.Column(name); err != nil {
			return ir.Stream{}, err
		}
	}
	return target.Stored(names...), nil
}

// orderedColumn resolves a name in the order by, which sees the returned fields' names first.
func (l lookup) orderedColumn(item orderItem) string {
	for _, r := range l.returns {
		if !l.inMemory && containsFold([]string{r.name}, item.column) {
			return r.column
		}
	}
	return item.column
}

// matchOrder is the step's own order, then the table's, then that of the returned values, so that one match is first.
func (l lookup) matchOrder(target load.Table, stored ir.Stream) []ir.SortKey {
	var own []ir.SortKey
	for _, item := range l.order {
		name := l.orderedColumn(item)
		column, _ := target.Version.Schema.Column(name)
		collated := target.Values.CollatedFor(ir.OpLt, load.ColumnOf(stored, name), column, target.Connection)
		own = append(own, ir.SortKey{Value: collated, Descending: item.descending, NullsFirst: item.nullsFirst})
	}
	order := ir.Order{Keys: own, Assumed: target.TableOrder(stored)}
	if len(target.Version.Schema.Key) == 0 {
		for _, r := range l.returns {
			order.Assumed = append(order.Assumed, ir.Ascending(load.ColumnOf(stored, r.column))...)
		}
	}
	all := order.All()
	if len(all) > len(own) && !l.failsOnSeveral {
		target.Flow.Note(diag.AssumedOrder, "among the matches in "+l.Name.Name)
	}
	return all
}
