package sqlgen

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// block is one select while it is being gathered. A node joins the block of its input where SQL's order of clauses
// allows; otherwise that block is sealed into a CTE first.
type block struct {
	from []*item
	// columns lists, oldest first, the columns that the block can give.
	columns []*ir.Column
	slots   map[*ir.Column]slot

	where, having []ir.Expr
	grouped       bool
	keys          []*ir.Column
	windowed      bool
	limit         *ir.Limit
	// correlates is set where something inside the block refers to its columns.
	correlates bool
	// branches is set for a set operation, which takes no other clause.
	setOp    *ir.SetOp
	branches []*block

	// last is the latest node.
	last ir.Relation
	// title is what a rule or an author has called the rows, and isPart is set once it holds a result that a rule has named.
	title  string
	isPart bool
	// steps are the earlier ones that it does the work of, since they only rename.
	steps []*ir.Origin
}

// slot says where a column comes from: an item's column, or a computed value.
type slot struct {
	item   *item
	stored string
	value  ir.Expr
	// convert, if set, goes round each use of an item's column. IsCast says that it is a cast to the column's type.
	convert func(column string) string
	isCast  bool
	// name is what the column would like to be called.
	name string
}

// item is one entry of a from clause.
type item struct {
	table *table
	// alias was chosen by a query's author or by a rule.
	alias  string
	join   ir.JoinKind
	on     ir.Expr
	unnest ir.Expr
	// filter picks the rows that may be joined, by columns of its own.
	filter *block
}

// table is something that a from clause can name.
type table struct {
	// text gives its SQL. The scope is that of the columns which a correlated table refers to.
	text func(outer *scope) string
	// name is its default alias, and isCTE is set where that is also its text.
	name  string
	isCTE bool
	// columns lists all that it has, if exact is set; then a star can stand for them.
	columns []output
	exact   bool
	// passed gives the columns that a star has brought, and isListed is set where this model spells out their order.
	passed   []output
	isListed bool
	// namesColumns is set where the alias must list the columns.
	namesColumns bool
	correlated   bool
}

// output is a column under a name.
type output struct {
	name   string
	column *ir.Column
}

func fixedText(text string) func(*scope) string { return func(*scope) string { return text } }

func newBlock() *block { return &block{slots: map[*ir.Column]slot{}} }

// reading starts a block that reads a table.
func reading(t *table) *block {
	b := newBlock()
	b.add(&item{table: t})
	return b
}

func (b *block) add(entry *item) {
	b.from = append(b.from, entry)
	for _, out := range slices.Concat(entry.table.passed, entry.table.columns) {
		if out.column != nil {
			b.define(out.column, slot{item: entry, stored: out.name, name: out.name})
		}
	}
}

func (b *block) define(column *ir.Column, place slot) {
	if _, known := b.slots[column]; !known {
		b.columns = append(b.columns, column)
	}
	b.slots[column] = place
}

func (b *block) bind(binding ir.Binding) {
	b.last = nil
	place := slot{value: binding.Value}
	if source, ok := binding.Value.(*ir.Column); ok && b.slots[source].item != nil {
		place = b.slots[source]
	}
	place.name = columnName(binding.Column.Name)
	b.define(binding.Column, place)
}

// fields gives the names that a rule has just given to the columns, if any.
func (b *block) fields() []ir.Field {
	if named, ok := b.last.(*ir.Named); ok {
		return named.Fields
	}
	return nil
}

// again gives another reader of a bare block.
func (b *block) again() *block {
	entry := &item{table: b.from[0].table, alias: b.from[0].alias}
	other := newBlock()
	other.from = []*item{entry}
	for _, column := range b.columns {
		place := b.slots[column]
		place.item = entry
		other.define(column, place)
	}
	return other
}

// isOpen reports whether the block is still at its from and where clauses.
func (b *block) isOpen() bool { return !b.grouped && !b.windowed && b.limit == nil && b.setOp == nil }

func (b *block) computesAny() bool {
	return slices.ContainsFunc(b.columns, func(column *ir.Column) bool { return b.slots[column].value != nil })
}

// isBare reports whether the block only names one table.
func (b *block) isBare() bool {
	return b.isOpen() && len(b.from) == 1 && len(b.where) == 0 && !b.computesAny()
}

// isLiteral reports whether an expression would be printed as a bare constant.
func (b *block) isLiteral(e ir.Expr) bool {
	if column, ok := e.(*ir.Column); ok && b.slots[column].value != nil {
		return b.isLiteral(b.slots[column].value)
	}
	_, ok := ir.AsLiteral(e)
	return ok
}

// aggregates reports whether an expression would be printed with an aggregate in it.
func (b *block) aggregates(e ir.Expr) bool {
	return aggregatesRows(b.spelledOut(e))
}
