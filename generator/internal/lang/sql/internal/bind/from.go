package bind

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// from is the rows of a FROM, or of a part of one.
type from struct {
	rows    ir.Relation
	sources []*source
	// star is what * stands for, and merged the columns that USING has made.
	star, merged []*column
	// leaves finds the source of each relation that is no join.
	leaves map[ir.Relation]*source
	// commas are the cross joins that conditions of the WHERE may move into, innermost first.
	commas []*ir.Join
	// run is the row for which the query is run, once it is among the rows.
	run *run
	// foreignRun is set for a table that has rows for every run, of which a join must pick those of this one.
	foreignRun *run
	// isCorrelated is set once a clause has read a column of an enclosing query.
	isCorrelated bool
}

func leaf(rows ir.Relation, s *source) *from {
	for _, c := range s.columns {
		c.owner = s
	}
	return &from{rows: rows, sources: []*source{s}, star: slices.Clone(s.columns), leaves: map[ir.Relation]*source{rows: s}}
}

func noTables() *from { return leaf(ir.OneRow(), &source{sequence: sequence{single: true}}) }

// tree lowers a source. The seed, if there is one, is joined to its first table.
func (b *Binder) tree(node syntax.Source, at place, seed *from) *from {
	var first *from
	switch node := node.(type) {
	case *syntax.Join:
		return b.join(node, at, seed)
	case *syntax.Derived:
		first = b.derivedTable(node, at)
	case *syntax.TableCall:
		return b.firstTableCall(node, at, seed)
	case *syntax.Series:
		first = b.series(node)
	case *syntax.Table:
		if node.CTE == nil {
			first = b.tableOrView(node)
		} else {
			first = b.derived(b.ctes[node.CTE](), cmp.Or(node.Alias, node.Name), node.Columns)
		}
	}
	if seed == nil {
		return first
	}
	return b.crossJoin(seed, first)
}

func (b *Binder) scan(table *syntax.Table) *from {
	version := b.Table(table.Schema, table.Name)
	schema, scan := version.Schema, version.Scan()
	scan.As = table.Alias
	if len(table.Columns) > 0 {
		b.Refuse("renaming the columns of the table %s", table.Name)
	}
	columnFor := func(stored *ir.Column) *column {
		declared, _ := schema.Column(stored.Name)
		return b.tableColumn(stored.Name, stored, declared)
	}
	s := &source{name: cmp.Or(table.Alias, table.Name), node: table, unindexed: schema.Unindexed}
	b.scanned = append(b.scanned, s)
	for _, stored := range scan.Columns {
		s.columns = append(s.columns, columnFor(stored))
	}
	if !schema.Closed {
		s.open = &openColumns{[]string{version.Table.Name.String()}, schema.Listed, func(name string) (*column, bool) {
			b.Evidence().Reads(version, name)
			return columnFor(scan.Column(name)), true
		}}
	}
	s.identity = s.storedColumns(schema.Key)
	s.assumed = ir.Ascending(s.storedColumns(schema.Order)...)
	if write := b.Earlier; write != nil && write == version.Write && write.Effect != ir.Append && write.Key == nil && schema.Closed {
		alias := &ir.Alias{Input: write.Rows, Name: table.Alias, Columns: scan.Columns}
		for _, written := range write.Columns {
			alias.From = append(alias.From, written.Value)
		}
		return leaf(alias, s)
	}
	return leaf(scan, s)
}

func (b *Binder) tableColumn(name string, stored *ir.Column, declared ir.TableColumn) *column {
	c := &column{name: name, stored: stored}
	c.value = func() scalar.Value {
		c.reads++
		return b.Read(stored, declared)
	}
	return c
}

func (b *Binder) series(node *syntax.Series) *from {
	rows := &ir.Series{Column: &ir.Column{Name: "position", Type: ir.BigInt.Type().WithNotNull(true)}}
	if slices.ContainsFunc(node.Args, func(arg syntax.Expr) bool {
		return syntax.Any(arg, func(e syntax.Expr) bool { _, isColumn := e.(*syntax.Column); return isColumn })
	}) {
		b.Refuse("a series whose ends differ from row to row")
	}
	count, element := b.Series(b.exprs(node.Args, place{}.scope(noTables())), rows.Column)
	rows.Count = count
	result := &Result{Rows: rows, sequence: sequence{identity: []*ir.Column{rows.Column}}, sorted: ir.Ascending(rows.Column)}
	if _, constant := ir.AsLiteral(count); !constant {
		// Trino counts only up to a constant without an array.
		one, last := ir.Stream{Rows: ir.OneRow()}.Compute("last", count)
		positions := intrinsic.CountTo.Call(last)
		result.Rows = &ir.Unnest{Input: one.Where(ir.Compare(ir.OpGt, last, ir.Whole(0))).Rows, Array: positions, Element: rows.Column, Position: new(*rows.Column)}
	}
	result.add(node.Column, element)
	return b.derived(result, node.Alias, nil)
}

// storedColumns returns nil if a name is missing.
func (s *source) storedColumns(names []string) []*ir.Column {
	var columns []*ir.Column
	for _, name := range names {
		found := s.find(name)
		if found == nil {
			return nil
		}
		columns = append(columns, found.stored)
	}
	return columns
}

func (b *Binder) derivedTable(node *syntax.Derived, at place) *from {
	if at.optional = false; !node.Query.Parameters {
		at.each = nil
	}
	result := b.query(node.Query, at)
	b.renameOutputs(result, node.Columns)
	if _, listed := result.Rows.(*ir.Values); !listed {
		result.Rows = &ir.Named{Input: result.Rows, Name: cmp.Or(node.Alias, "subquery"), Fields: result.Stream().Fields}
	}
	return b.derived(result, node.Alias, nil)
}

func (b *Binder) renameOutputs(result *Result, names []string) {
	if len(names) == 0 {
		return
	}
	b.requireInOrder(result)
	if len(names) > len(result.Outputs) {
		b.Fail(diag.KettleFails.Gapf("%d names are given to the %d columns of a query", len(names), len(result.Outputs)))
	}
	result.Outputs = slices.Clone(result.Outputs)
	for i := range min(len(names), len(result.Outputs)) {
		result.Outputs[i].Name = names[i]
	}
}

// renaming builds an Alias as columns are asked for.
type renaming struct{ *ir.Alias }

func (r renaming) of(old *ir.Column, name string) *ir.Column {
	if i := slices.Index(r.From, old); i >= 0 {
		return r.Columns[i]
	}
	fresh := &ir.Column{Name: name, Type: old.Type}
	r.From, r.Columns = append(r.From, old), append(r.Columns, fresh)
	return fresh
}

func (r renaming) all(columns []*ir.Column) []*ir.Column {
	var fresh []*ir.Column
	for _, old := range columns {
		fresh = append(fresh, r.of(old, old.Name))
	}
	return fresh
}

func (r renaming) keys(keys []ir.SortKey) []ir.SortKey {
	keys = slices.Clone(keys)
	for i, key := range keys {
		rows, old := ir.Stream{Rows: r.Input}.Compute("sort_key", key.Value)
		r.Input, keys[i].Value = rows.Rows, r.of(old, old.Name)
	}
	return keys
}

// derived makes a result a table of a FROM. Its ORDER BY becomes an assumption.
func (b *Binder) derived(of *Result, name string, columnNames []string) *from {
	result := *of
	b.renameOutputs(&result, columnNames)
	alias := renaming{&ir.Alias{Input: result.Rows, Name: name}}
	columnFor := func(output Output) *column {
		fresh := alias.of(output.Column, output.Name)
		output.buffered = nil // The server drops the ORDER BY of a select that it merges.
		value := output.heldBy(func(old *ir.Column) ir.Expr { return alias.of(old, old.Name) })
		return &column{name: output.Name, stored: fresh, value: func() scalar.Value { return value }}
	}
	if !result.merges {
		result.Outputs = buffered(result.Outputs)
	}
	s := &source{name: name}
	for _, output := range result.Outputs {
		s.columns = append(s.columns, columnFor(output))
	}
	if result.open != nil {
		s.open = &openColumns{result.open.tables, result.open.isListed, func(name string) (*column, bool) {
			found, ok := result.open.find(name)
			if !ok {
				return nil, false
			}
			return columnFor(Output{Name: name, Column: found.stored, Value: found.value()}), true
		}}
	}
	s.sequence = sequence{alias.keys(slices.Concat(result.sorted, result.assumed)), alias.all(result.identity), result.single}
	f := leaf(alias.Alias, s)
	if result.each != nil {
		f.foreignRun = &run{id: alias.all(result.each.id)}
	}
	return f
}

// makeOptional takes away the promise of a value, for the side of an outer join that may be missing.
func (f *from) makeOptional() {
	for rows := range f.leaves {
		columns, _ := ir.Defines(rows)
		for _, column := range columns {
			column.Type.NotNull = false
		}
	}
	f.commas = nil
}
