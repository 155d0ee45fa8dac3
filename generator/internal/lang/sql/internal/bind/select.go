package bind

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// selection is one select while it is being lowered.
type selection struct {
	*syntax.Select
	Result
	scope *scope
	items []item
	// ties are the orders that are completed once it is known which columns the select reads.
	ties []tie
	// filter holds the conditions of its WHERE.
	filter []ir.Expr
	// windowed is set once a window function has been met.
	windowed bool
	// skipsRows is set where an OFFSET follows.
	skipsRows bool
}

// item is an entry of the select list, or a column that a star stands for.
type item struct {
	syntax.Item
	column *column
}

type tie struct {
	order *[]ir.SortKey
	rows  sequence
	// within is what the rows of one ordering have in common.
	within []ir.Expr
}

func (s *selection) breakTies(order *[]ir.SortKey, rows sequence, within []ir.Expr) {
	s.ties = append(s.ties, tie{order, rows, within})
}

func (b *Binder) selectRows(node *syntax.Select, order []syntax.SortKey, at place) *Result {
	s := &selection{Select: node, skipsRows: at.skipsRows}
	at.skipsRows = false
	b.fromAndWhere(s, at)
	b.expandStars(s)
	used := s.scope.used
	s.scope.selecting = s
	grouped := b.groups(s, order)
	if grouped {
		b.group(s, order, at)
	}
	having := *s.scope
	if having.selecting = nil; b.Dialect != ir.PostgreSQL {
		having.aliases, having.shadowing = s.Items, b.Dialect == ir.MySQL
	}
	kept := b.Sure(b.condition(s.Having, &having))
	s.Rows = ir.Stream{Rows: s.Rows}.Where(kept).Rows
	finishDraws := b.putOffDraws(s, order)
	if !b.projectAssigning(s, order) {
		b.project(s, len(order) > 0)
	}
	if s.Distinct {
		if s.mayRepeat() {
			s.Outputs = buffered(s.Outputs)
		}
		b.distinct(&s.Result)
	}
	for _, key := range order {
		s.sorted = append(s.sorted, b.SortKeys(b.sortValue(s, key.Value), key)...)
	}
	finishDraws()
	if s.DistinctOn != nil {
		b.distinctOn(s)
	}
	s.merges = s.From != nil && s.Having == nil && !grouped && !s.Distinct && !s.windowed && !(b.Server.IsMySQL() && s.selectsSubquery())
	if s.windowed {
		s.Outputs = buffered(s.Outputs)
	}
	for _, tie := range s.ties {
		if keys := slices.Concat(ir.Ascending(tie.within...), *tie.order); !tie.rows.isOrderedBy(keys) {
			b.Notes.Add(diag.AssumedOrder, "")
			all := ir.Order{Keys: keys, Assumed: tie.rows.tieBreakers(*used)}.All()
			*tie.order = slices.DeleteFunc(all, func(key ir.SortKey) bool { return slices.Contains(tie.within, key.Value) })
		}
	}
	return &s.Result
}

func (b *Binder) fromAndWhere(s *selection, at place) {
	f, conjuncts := b.tables(s.Select, at)
	s.scope, s.each = at.scope(f), f.run
	where := s.scope
	if b.Dialect == ir.SQLite {
		where = where.withAliases(s.Items)
	}
	rownum := int64(-1)
	var calling []syntax.Expr
	for _, conjunct := range conjuncts {
		if n, ok := rownumLimit(conjunct); ok && rownum < 0 {
			rownum = n
		} else if b.readsTables(conjunct) {
			calling = append(calling, conjunct)
		} else {
			s.filter = append(s.filter, b.condition(conjunct, where))
		}
	}
	if at.optional && b.isPlainLookup(s.Select, f, s.filter) {
		s.Rows = f.lookUp(ir.And(s.filter...))
	} else {
		s.Rows = f.where(s.filter)
	}
	s.scope.rows, where.rows = &s.Rows, &s.Rows
	for _, conjunct := range calling {
		condition := b.condition(conjunct, where)
		s.Rows = ir.Stream{Rows: s.Rows}.Where(condition).Rows
	}
	if s.sequence = f.sequenceOf(f.rows); rownum >= 0 {
		number := ir.RowNumber(nil, s.each.partition()...)
		s.breakTies(&number.Order, s.sequence, nil)
		s.Rows, s.single = rowsBetween(s.Rows, number, rownum, 0), s.single || rownum <= 1
	}
}

// tables lowers a select's FROM, and returns the conditions that are left for its WHERE.
func (b *Binder) tables(node *syntax.Select, at place) (*from, []syntax.Expr) {
	var seed *from
	if at.each != nil {
		seed = at.each.start()
	}
	conjuncts := syntax.Conjuncts(node.Where)
	var f *from
	switch {
	case node.From == nil:
		f = cmp.Or(seed, noTables())
	case syntax.Any(node.Where, isMarkedOptional):
		f, conjuncts = b.markedJoins(node.From, conjuncts, at, seed)
	case seed != nil && keepsRightRows(node.From):
		f = b.crossJoin(seed, b.tree(node.From, at, nil))
	default:
		f = b.tree(node.From, at, seed)
	}
	if f.foreignRun != nil {
		b.refuseParameterHere()
	}
	return f, conjuncts
}

func keepsRightRows(node syntax.Source) bool {
	join, ok := node.(*syntax.Join)
	return ok && (join.Kind == ir.RightJoin || join.Kind == ir.FullJoin || keepsRightRows(join.Left))
}

func (b *Binder) expandStars(s *selection) {
	starred := &from{}
	for _, entry := range s.Items {
		if entry.Value != nil {
			s.items = append(s.items, item{Item: entry})
			continue
		}
		columns, sources := s.scope.from.star, s.scope.from.sources
		if entry.Table != "" {
			table := s.scope.from.source(entry.Table)
			if table == nil {
				b.Fail(diag.KettleFails.Gapf("the query has no table %q", entry.Table))
				continue
			}
			columns, sources = table.columns, []*source{table}
		}
		for _, c := range columns {
			s.items = append(s.items, item{column: c})
		}
		starred.sources = append(starred.sources, sources...)
	}
	if tables := starred.openTables(); len(tables) > 0 {
		s.open = &openColumns{tables, starred.isListed(), func(name string) (*column, bool) {
			found, _ := starred.find(name)
			return found, found != nil
		}}
	}
}

func (b *Binder) itemValue(entry item, s *scope) scalar.Value {
	if entry.column != nil {
		return b.read(entry.column, s)
	}
	return b.expr(entry.Value, s)
}

func (entry item) fingerprint(s *scope) string {
	if entry.column != nil {
		return columnFingerprint(entry.column)
	}
	return fingerprint(entry.Value, s)
}

func (b *Binder) project(s *selection, sorted bool) {
	for _, entry := range s.items {
		if value := b.itemValue(entry, s.scope); value.IsShownAsText() {
			b.addShown(&s.Result, b.outputName(entry), value)
		} else {
			b.addSelected(s, b.outputName(entry), b.Plain(value), sorted)
		}
	}
}

// addShown appends an interval or an array. Its column holds its text, and further columns what a query computes with.
func (b *Binder) addShown(r *Result, name string, value scalar.Value) {
	value = value.Through(func(part ir.Expr) ir.Expr { return r.compute(name+"_part", part) })
	r.Outputs = append(r.Outputs, Output{Name: name, Column: r.compute(name, b.ShownText(value)), Value: value})
}

// add appends an output. A constant stays one in its Value, for a UNION to give it a type.
func (r *Result) add(name string, value scalar.Value) {
	column, isDrawn := r.compute(name, value.Expr), random.In(value.Expr)
	var allDigits *ir.Column
	if digits := value.AllDigits(); digits != nil {
		allDigits = r.compute(name+"_unrounded", digits)
	}
	if !value.Untyped {
		value = value.Held(column)
	} else if ir.Contains[*ir.Column](value.Expr) {
		value.Expr = column
	}
	r.Outputs = append(r.Outputs, Output{Name: name, Column: column, Value: value, allDigits: allDigits, isDrawn: isDrawn})
}

func (r *Result) compute(name string, value ir.Expr) *ir.Column {
	rows, column := ir.Stream{Rows: r.Rows}.Compute(name, value)
	r.Rows = rows.Rows
	return column
}

// sortValue finds what an ORDER BY or a DISTINCT ON means: an output, or else an expression.
func (b *Binder) sortValue(s *selection, e syntax.Expr) scalar.Value {
	scope := s.scope.withAliases(s.Items)
	i := outputIndex(s.Outputs, e)
	if literal, ok := e.(*syntax.Literal); ok && literal.Kind == syntax.Number {
		b.requireInOrder(&s.Result)
	}
	if i < 0 {
		wanted := fingerprint(e, scope)
		i = slices.IndexFunc(s.items, func(entry item) bool { return entry.fingerprint(s.scope) == wanted })
	}
	switch {
	case i >= 0:
		return s.Outputs[i].Value.Held(s.Outputs[i].Column)
	case s.Distinct:
		return b.Refuse("an ORDER BY of something that SELECT DISTINCT does not give")
	}
	value := b.expr(e, scope)
	if value.IsShownAsText() {
		return value
	}
	value = b.Plain(value)
	return value.Held(s.compute("sort_key", b.Sure(value.Expr)))
}

// distinct keeps one row of each kind.
func (b *Binder) distinct(r *Result) {
	b.requireListed(r)
	group := &ir.Group{}
	for i, output := range r.Outputs {
		if output.allDigits != nil {
			group.Keys = appendNew(group.Keys, output.allDigits)
		}
		if output.buffered != nil {
			group.Keys = appendNew(group.Keys, output.buffered)
		}
		key := r.compute(output.Name+"_key", b.Key(output.Value.Held(output.Column)))
		if group.Keys = appendNew(group.Keys, key); key != output.Column {
			shown := ir.Bind(output.Name, b.shownSpelling(output.Value.Held(output.Column), r.sequence, r.compute))
			group.Bindings = append(group.Bindings, shown)
			r.Outputs[i] = Output{Name: output.Name, Column: shown.Column, Value: output.Value.Held(shown.Column)}
		}
	}
	r.sequence, r.sorted = sequence{identity: group.Keys, single: r.single}, nil
	if r.each != nil {
		r.each = &run{id: r.each.id}
		group.Keys = appendNew(slices.Clone(group.Keys), r.each.id...)
	}
	group.Input, r.Rows = r.Rows, group
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (b *Binder) distinctOn(s *selection) {
	var identity []*ir.Column
	for _, e := range s.DistinctOn {
		identity = append(identity, s.compute("distinct_key", b.Key(b.sortValue(s, e))))
	}
	number := ir.RowNumber(slices.Clone(s.sorted), slices.Concat(s.each.partition(), ir.AsExprs(identity))...)
	number.Order = slices.DeleteFunc(number.Order, func(key ir.SortKey) bool { return slices.Contains(number.Partition, key.Value) })
	s.breakTies(&number.Order, s.sequence, number.Partition)
	s.Rows, s.sequence = rowsBetween(s.Rows, number, 1, 0), sequence{identity: identity, single: s.single}
}
