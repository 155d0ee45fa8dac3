package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// longestSpelledOrder is the number of sort keys up to which they are spelled in place of a row number that stands for them.
const longestSpelledOrder = 2

func (f folder) window(e *ir.Window) ir.Expr {
	mayGo := !f.keepsWindows
	f = f.acrossRows()
	window := *e
	window.Args = mapped(e.Args, f.operand)
	if measuresDistance(e) {
		return &window
	}
	window.Partition = f.partition(e.Partition)
	alone := ofSingleRow(&window)
	if alone != nil && mayGo && f.uses(f.given(f.shape, window.Partition...).isKey().and(f.cannotFail(window.Args...))) {
		return typed(alone, e)
	}
	// A frame needs an order, even one that decides nothing.
	if order := f.order(window.Partition, e.Order); len(order) > 0 || e.Func == "row_number" {
		window.Order = order
	}
	if e.Func == "row_number" && len(window.Partition) == 0 && len(window.Order) == 1 {
		if by := window.Order[0]; f.shape.counter != nil && by.Value == ir.Expr(f.shape.counter) && !by.Descending && f.uses(sure) {
			return typed(by.Value, e)
		}
	}
	return &window
}

// ofSingleRow gives the result of a window over a partition of one row, or nil.
func ofSingleRow(window *ir.Window) ir.Expr {
	holdsOwnRow := window.Frame == nil || window.Frame.From <= 0 && window.Frame.To >= 0
	switch {
	case slices.Contains([]string{"row_number", "rank", "dense_rank"}, window.Func), window.Func == "count" && len(window.Args) == 0 && holdsOwnRow:
		return ir.Whole(1)
	case (isOneOfFrame(window) || window.Func == "bool_or" || window.Func == "bool_and") && holdsOwnRow:
		return window.Args[0]
	case isNeighbour(window) && len(window.Args) == 1:
		return ir.Null(window.Type)
	case isNeighbour(window) && len(window.Args) == 3 && isPositiveLiteral(window.Args[1]):
		return window.Args[2]
	}
	return nil
}

func (f folder) partition(values []ir.Expr) []ir.Expr {
	values = mapped(values, f.value)
	for i, value := range values {
		others := slices.Delete(slices.Clone(values), i, i+1)
		if column, ok := value.(*ir.Column); ok && f.rankingOf(column) != nil {
			keys, holds := f.spelledOut(ir.SortKey{Value: column}, f.given(f.shape, others...))
			if len(keys) <= longestSpelledOrder && f.uses(holds) {
				return f.partition(slices.Concat(others, valuesOf(keys)))
			}
		}
	}
	fewer, holds := f.fewest(f.shape, values, anyValue)
	if len(fewer) < len(values) {
		f.uses(holds)
	}
	return fewer
}

// order leaves out the sort keys on which rows agree once they agree on the partition and on the keys before.
func (f folder) order(partition []ir.Expr, keys []ir.SortKey) []ir.SortKey {
	keys = mapped(keys, func(key ir.SortKey) ir.SortKey {
		key.Value = f.value(key.Value)
		return key
	})
	short, holds := f.shortOrder(partition, keys, false)
	if spelled, holdsToo := f.shortOrder(partition, keys, true); len(spelled) <= max(len(short), longestSpelledOrder) {
		short, holds = spelled, holdsToo
	}
	if rank, follows := f.rankAlone(partition, short); follows.holds {
		short, holds = rank, holds.and(follows)
	}
	if !slices.Equal(short, keys) {
		f.uses(holds)
	}
	return mapped(short, func(key ir.SortKey) ir.SortKey {
		if !ir.TypeOf(key.Value).NotNull && key.NullsFirst && f.uses(f.hasValue(key.Value)) {
			key.NullsFirst = false
		}
		if key.AsJava && f.uses(f.has(key.Value, ascii)) {
			key.AsJava = false
		}
		return key
	})
}

func (f folder) shortOrder(partition []ir.Expr, keys []ir.SortKey, spellsRanks bool) (short []ir.SortKey, holds proof) {
	agreed := f.given(f.shape, partition...)
	for holds = sure; len(keys) > 0; {
		key := keys[0]
		keys = keys[1:]
		if follows := agreed.determines(key.Value); follows.holds {
			if follows = follows.and(f.cannotFail(key.Value)); follows.holds {
				holds = holds.and(follows)
				continue
			}
		}
		if spelled, stands := f.spelledOut(key, agreed); spellsRanks && stands.holds {
			keys, holds = slices.Concat(spelled, keys), holds.and(stands)
			continue
		}
		short = append(short, key)
		agreed.give(key.Value)
	}
	return short, holds
}

// rankAlone gives the last sort key by itself, if that numbers the rows in an order which starts with the others.
func (f folder) rankAlone(partition []ir.Expr, keys []ir.SortKey) ([]ir.SortKey, proof) {
	last := len(keys) - 1
	if last < 1 {
		return nil, proof{}
	}
	column, _ := keys[last].Value.(*ir.Column)
	rank, ok := f.definitionIn(f.shape, column).(*ir.Window)
	if !ok || !isRanking(rank) || len(rank.Partition) > 0 {
		return nil, proof{}
	}
	order, holds := f.shortOrder(partition, rank.Order, false)
	if keys[last].Descending {
		order = ir.Reversed(order)
	}
	return keys[last:], holds.and(sureIf(len(order) >= last && sameOrder(order[:last], keys[:last])))
}

func isRanking(window *ir.Window) bool {
	return window.Func == "row_number" || window.Func == "dense_rank"
}

// rankingOf returns the window that numbers rows in a column, if that serves only to order them.
func (f folder) rankingOf(column *ir.Column) *ir.Window {
	window, ok := f.definitionIn(f.shape, column).(*ir.Window)
	if !ok || !isRanking(window) || !f.onlyOrders(column) || !f.provides(column) {
		return nil
	}
	return window
}

// spelledOut gives the sort keys that order rows as their number does, among those that agree on something.
func (f folder) spelledOut(key ir.SortKey, agreed *closure) ([]ir.SortKey, proof) {
	column, _ := key.Value.(*ir.Column)
	window := f.rankingOf(column)
	if window == nil || slices.ContainsFunc(window.Order, func(key ir.SortKey) bool { return ir.Contains[*ir.Subquery](key.Value) }) {
		return nil, proof{}
	}
	holds := forAll(window.Partition, agreed.determines)
	if window.Func == "row_number" {
		holds = holds.and(f.origins[column].total)
	}
	if key.Descending {
		return ir.Reversed(window.Order), holds
	}
	return window.Order, holds
}

func (f folder) aggregate(e *ir.Aggregate) ir.Expr {
	f = f.acrossRows()
	aggregate := *e
	aggregate.Args = mapped(e.Args, f.value)
	if e.Filter != nil {
		aggregate.Args, aggregate.Filter = mapped(e.Args, f.operand), f.condition(e.Filter)
	}
	if order := f.order(nil, e.Order); !e.Distinct {
		aggregate.Order = order
	} else {
		aggregate.Args = e.Args // Its sort keys must be spelled as its arguments are.
	}
	return &aggregate
}
