package bind

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// grouping is a GROUP BY, to which aggregates are added as the select meets them.
type grouping struct {
	node *ir.Group
	// input is the scope of an aggregate's arguments, and rows their sequence.
	input     *scope
	rows      sequence
	selection *selection
	// aliases holds the names of the select list's items, by their fingerprints.
	aliases map[string]string
	// keys holds what has one value in a group, by its fingerprint.
	keys map[string]scalar.Value
	// mayBeMissing is set where the group is outer joined to the runs, so that a run with no rows has one too.
	mayBeMissing bool
	sets         *groupingSets
	// isBuffered answers buffersGroups, and inOperand is set within beforeGrouping.
	isBuffered func() bool
	inOperand  bool
}

func (g *grouping) hasKey(c *column) bool {
	return c != nil && slices.Contains(g.node.Keys, c.stored)
}

func (g *grouping) compute(name string, value ir.Expr) *ir.Column {
	rows, column := ir.Stream{Rows: g.node.Input}.Compute(name, value)
	g.node.Input = rows.Rows
	return column
}

func (g *grouping) fold(name string, aggregate *ir.Aggregate) ir.Expr {
	binding := ir.Bind(name, aggregate)
	g.node.Bindings = append(g.node.Bindings, binding)
	if !g.mayBeMissing {
		return binding.Column
	}
	if binding.Column.Type.NotNull = false; aggregate.Func == "count" {
		return ir.Coalesce(binding.Column, ir.Whole(0))
	}
	return binding.Column
}

// grouped lists the expressions that may hold an aggregate.
func (s *selection) grouped(order []syntax.SortKey) []syntax.Expr {
	candidates := append(syntax.SortValues(order), s.Having)
	for _, entry := range s.Items {
		candidates = append(candidates, entry.Value)
	}
	for _, window := range s.Windows {
		candidates = slices.Concat(candidates, window.Partition, syntax.SortValues(window.Order))
	}
	return candidates
}

func (b *Binder) groups(s *selection, order []syntax.SortKey) bool {
	return len(s.GroupBy) > 0 || s.Having != nil && b.Dialect != ir.MySQL ||
		slices.ContainsFunc(s.grouped(order), func(e syntax.Expr) bool { return syntax.Any(e, b.isAggregate) })
}

func (b *Binder) group(s *selection, order []syntax.SortKey, at place) {
	b.requireInOrder(&s.Result)
	input := *s.scope
	input.selecting = nil
	g := &grouping{node: &ir.Group{Input: s.Rows}, input: &input, rows: s.sequence, selection: s, keys: map[string]scalar.Value{}}
	input.rows = &g.node.Input
	g.isBuffered = sync.OnceValue(func() bool { return b.buffersGroups(g, order) })
	if s.GroupingSets != nil {
		b.repeatForSets(g)
	}
	for _, e := range s.GroupBy {
		b.addKey(g, e)
	}
	s.Rows, s.sequence = g.node, sequence{identity: slices.Clone(g.node.Keys), single: len(g.node.Keys) == 0}
	b.keepTotals(g)
	if s.each != nil {
		g.node.Keys = appendNew(g.node.Keys, s.each.id...)
		s.each = s.each.grouped(g.node)
	}
	if s.each != nil && len(s.GroupBy) == 0 {
		all := at.each.start()
		s.Rows = &ir.Join{Kind: ir.LeftJoin, Left: all.rows, Right: g.node, On: all.run.sameAs(s.each)}
		s.each, g.mayBeMissing = all.run, true
	}
	s.scope.group, s.scope.run = g, s.each
}

// keyItem finds what a key of the GROUP BY means, which may be a position or an alias.
func (b *Binder) keyItem(g *grouping, e syntax.Expr) (item, *scope) {
	s := g.selection
	if i := position(e, len(s.items)); i >= 0 && b.Dialect != ir.Oracle {
		return s.items[i], g.input
	}
	return item{Item: syntax.Item{Value: e}}, g.input.withAliases(s.Items)
}

func (b *Binder) addKey(g *grouping, e syntax.Expr) {
	entry, scope := b.keyItem(g, e)
	identity := entry.fingerprint(scope)
	if _, repeated := g.keys[identity]; repeated {
		return
	}
	name := g.nameOf(identity, "group_key")
	value := b.Plain(b.itemValue(entry, scope))
	if g.sets != nil {
		value = value.Held(ir.If(g.sets.has(identity), value.Expr, nil))
	}
	key := b.Key(value)
	column := g.compute(name, key)
	if g.node.Keys = appendNew(g.node.Keys, column); key == value.Expr {
		g.keys[identity] = value.Held(column)
	} else {
		g.keys[identity] = value.Held(g.fold(name, b.shownSpelling(value, g.rows, g.compute)))
	}
}

// nameOf finds the alias of the item that has a fingerprint.
func (g *grouping) nameOf(identity, otherwise string) string {
	if g.aliases == nil {
		g.aliases = map[string]string{}
		for _, entry := range slices.Backward(g.selection.items) {
			if entry.Alias != "" {
				g.aliases[entry.fingerprint(g.input)] = entry.Alias
			}
		}
	}
	return cmp.Or(g.aliases[identity], otherwise)
}

// groupedColumn reads a column outside any aggregate. One that is no key has the value of the group's first row.
func (b *Binder) groupedColumn(c *column, g *grouping) scalar.Value {
	identity := columnFingerprint(c)
	if value, ok := g.keys[identity]; ok {
		return value
	}
	value := b.read(c, g.input)
	keys := ir.Ascending(g.node.Keys...)
	follows := c.owner != nil && c.owner.isOrderedBy(keys) || g.rows.isOrderedBy(keys) || b.Dialect != ir.MySQL && b.Dialect != ir.SQLite
	switch {
	case !follows && b.Dialect == ir.SQLite, g.sets != nil:
		return b.Refuse("the column %q, which is neither grouped nor aggregated,", c.name)
	case follows && len(g.selection.GroupBy) > 0 && c.stored != nil:
		g.node.Keys = appendNew(g.node.Keys, c.stored)
		if digits := value.AllDigits(); digits != nil {
			value = value.WithAllDigits(g.fold(c.name+"_unrounded", ir.Min(digits)))
		}
	case follows:
		value = value.Held(g.fold(c.name, ir.Min(value.Expr)))
	default:
		first := &ir.Window{Func: "first_value", Args: []ir.Expr{value.Expr}, Partition: ir.AsExprs(g.node.Keys), Type: value.Type()}
		g.selection.breakTies(&first.Order, g.rows, first.Partition)
		value = value.Held(g.fold(c.name, ir.Min(g.compute("first_"+c.name, first))))
	}
	g.keys[identity] = value
	return value
}

func (b *Binder) aggregate(call *syntax.Call, s *scope) scalar.Value {
	g := s.group
	if g == nil && s.outer != nil {
		return b.Refuse("the aggregate %s, in a subquery that has no group there,", call.Name)
	}
	if g == nil {
		return b.Fail(diag.KettleFails.Gapf("the aggregate %s stands where there is no group", call.Name))
	}
	if s.outer != nil && readsOuterOnly(call, g.input) {
		return b.Refuse("an aggregate of an outer query's columns")
	}
	identity := fingerprint(call, s)
	name := g.nameOf(identity, call.Name)
	input := b.aggregation(call, g.input)
	input.IsFirst = func(key ir.Expr) ir.Expr {
		number := ir.RowNumber(nil, append(ir.AsExprs(g.node.Keys), key)...)
		g.selection.breakTies(&number.Order, g.rows, number.Partition)
		return ir.Eq(g.compute("spelling_number", number), ir.Whole(1))
	}
	input.Fold = func(aggregate *ir.Aggregate) ir.Expr {
		if aggregate.Func == "array_agg" && !call.Distinct && !strings.HasPrefix(call.Name, "percentile_") && call.Name != "median" {
			g.selection.breakTies(&aggregate.Order, g.rows, ir.AsExprs(g.node.Keys))
		}
		return g.fold(name, aggregate)
	}
	if slices.Contains([]string{"sum", "avg", "min", "max"}, call.Name) && input.Args[0].Unrounded().Expr != input.Args[0].Expr {
		g.keys[identity] = b.foldQuotients(input, g)
	} else {
		g.keys[identity] = b.Aggregate(input)
	}
	return g.keys[identity]
}

func (b *Binder) aggregation(call *syntax.Call, s *scope) scalar.Aggregation {
	input := scalar.Aggregation{Call: call, Args: b.exprs(call.Args, s)}
	for _, key := range call.Order {
		if i := position(key.Value, len(call.Args)); i >= 0 && b.Dialect == ir.MySQL {
			key.Value = call.Args[i]
		}
		sorted := b.expr(key.Value, s)
		input.Sorted, input.Order = append(input.Sorted, sorted), append(input.Order, b.SortKeys(sorted, key)...)
		input.OrdersByArgument = len(call.Order) == 1 && len(call.Args) > 0 && fingerprint(key.Value, s) == fingerprint(call.Args[0], s)
	}
	if call.Filter != nil {
		input.Filter = b.condition(call.Filter, s)
	}
	if call.Separator != nil {
		input.Separator = new(b.expr(call.Separator, s))
	}
	return input
}

// readsOuterOnly finds the aggregate that SQL gives to the enclosing query.
func readsOuterOnly(call *syntax.Call, s *scope) bool {
	var inner, outer bool
	syntax.Any(call, func(e syntax.Expr) bool {
		if name, ok := e.(*syntax.Column); ok {
			_, at, _ := s.lookup(name)
			inner, outer = inner || at == s || at == nil, outer || at != s
		}
		return false
	})
	return outer && !inner
}
