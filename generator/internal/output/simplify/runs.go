package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A run is neighbouring rows with equal keys. The rules number runs by counting the rows whose keys differ from those before.

// changeOf reads a condition that compares a key with that of the row before, and returns that key and the order of the rows.
func changeOf(condition ir.Expr) (key ir.Expr, order []ir.SortKey, ok bool) {
	differs, ok := operation(condition, ir.OpDiffers)
	if !ok {
		return nil, nil, false
	}
	before, ok := differs.Args[1].(*ir.Window)
	if !ok || before.Func != "lag" || len(before.Args) != 1 || len(before.Partition) > 0 || before.IgnoreNulls {
		return nil, nil, false
	}
	return before.Args[0], before.Order, same(differs.Args[0], before.Args[0])
}

func sameOrder(a, b []ir.SortKey) bool {
	return slices.EqualFunc(a, b, func(x, y ir.SortKey) bool {
		return same(x.Value, y.Value) && x.Descending == y.Descending && (x.NullsFirst == y.NullsFirst || ir.TypeOf(x.Value).NotNull) && x.AsJava == y.AsJava
	})
}

// changesOf reads conditions that each compare a key with that of the row before, in one order.
func changesOf(conditions []ir.Expr) (keys []ir.Expr, order []ir.SortKey, ok bool) {
	for i, condition := range conditions {
		key, own, isChange := changeOf(condition)
		if !isChange || i > 0 && !sameOrder(own, order) {
			return nil, nil, false
		}
		keys, order = append(keys, key), own
	}
	return keys, order, len(keys) > 0
}

// withoutImpliedChanges leaves out the keys that change only with others. One that is never null must stay, for the first row.
func (f folder) withoutImpliedChanges(conditions []ir.Expr) []ir.Expr {
	keys, _, ok := changesOf(conditions)
	if !ok {
		return conditions
	}
	fewer, holds := f.fewest(f.shape, keys, anyValue)
	if len(fewer) == len(keys) || !f.uses(holds.and(forAny(fewer, f.acrossRows().hasValue))) {
		return conditions
	}
	return slices.DeleteFunc(slices.Clone(conditions), func(condition ir.Expr) bool {
		key, _, _ := changeOf(condition)
		return !isAmong(fewer, key)
	})
}

// asRuns ranks rows by their first sort keys instead of numbering their runs, where those keys bring each run together.
func (f folder) asRuns(column *ir.Column, value ir.Expr) ir.Expr {
	count, ok := value.(*ir.Window)
	if !ok || count.Func != "count" || len(count.Args) != 1 || len(count.Partition) > 0 || count.Frame != nil || !f.onlyOrders(column) {
		return value
	}
	keys, order, ok := changesOf(f.counted(count.Args[0]))
	if !ok || !sameOrder(order, count.Order) {
		return value
	}
	order, holds := f.shortOrder(nil, order, true)
	ofKeys, ofOrder := f.given(f.shape, keys...), f.given(f.shape)
	for i, key := range order {
		if holds = holds.and(ofKeys.determines(key.Value)); !holds.holds {
			break
		}
		if ofOrder.give(key.Value); f.uses(holds.and(forAll(keys, ofOrder.determines)).and(f.cannotFail(keys...))) {
			return &ir.Window{Func: "dense_rank", Order: order[:i+1], Type: count.Type}
		}
	}
	return value
}

// counted lists the conditions for one of which a row is counted, if they were evaluated over the same rows.
func (f folder) counted(mark ir.Expr) []ir.Expr {
	choice, ok := mark.(*ir.Case)
	if !ok || !isFilter(choice) || !isPositiveLiteral(choice.Whens[0].Then) {
		return nil
	}
	flag, _ := choice.Whens[0].If.(*ir.Column)
	condition := f.definitionIn(f.shape, flag)
	if condition == nil || f.origins[flag].over != f.shape.rows {
		return nil
	}
	if either, ok := operation(condition, ir.OpOr); ok {
		return either.Args
	}
	return []ir.Expr{condition}
}
