package bind

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// column is something that a name in a query can mean.
type column struct {
	name string
	// stored is nil for the column that USING makes of two.
	stored *ir.Column
	// value is worked out at each use, as an outer join may have made the column nullable since.
	value func() scalar.Value
	owner *source
	// merged is set once USING has put another column in its place.
	merged bool
	// reads counts the uses of a table's column.
	reads int
}

// openColumns stands for the columns of tables that nothing describes in full.
type openColumns struct {
	tables []string
	// isListed is set where all of them are assumed to have no more columns than are known.
	isListed bool
	// find takes the query's word that such a column exists. It fails if several tables could have it.
	find func(name string) (*column, bool)
}

// source is one table of a FROM.
type source struct {
	name    string
	columns []*column
	open    *openColumns
	// node is set for a table of the database.
	node *syntax.Table
	// unindexed names the columns that are known to be in no index.
	unindexed []string
	sequence
}

// scope is what the names in one clause can mean.
type scope struct {
	outer *scope
	from  *from
	// run is the row for which the query is run, if it is.
	run *run
	// group is set after grouping.
	group *grouping
	// aliases are the select list's, where the clause may use them. Those in shadowing come before columns.
	aliases   []syntax.Item
	shadowing bool
	// selecting is the state of the select, where the clause may have windows.
	selecting *selection
	// rows, if set, are those that the clause is worked out on. A stored function adds its columns to them, or to a side of the join.
	rows *ir.Relation
	join *ir.Join
	// call is set in a statement of a stored function, outside its queries.
	call *call
	// running is set in a select list that assigns variables.
	running *running
	// used lists the columns that the select has read so far.
	used *[]*ir.Column
}

// indexByName prefers an exact spelling, as quoted names may differ in case alone.
func indexByName[T any](items []T, name string, nameOf func(T) string) int {
	if i := slices.IndexFunc(items, func(item T) bool { return nameOf(item) == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(items, func(item T) bool { return strings.EqualFold(nameOf(item), name) })
}

func (s *source) known(name string) *column {
	if i := indexByName(s.columns, name, func(c *column) string { return c.name }); i >= 0 {
		return s.columns[i]
	}
	return nil
}

func (s *source) find(name string) *column {
	if found := s.known(name); found != nil || s.open == nil {
		return found
	}
	found, ok := s.open.find(name)
	if !ok {
		return nil
	}
	found.owner, s.columns = s, append(s.columns, found)
	return found
}

func (f *from) source(name string) *source {
	if i := indexByName(f.sources, name, func(s *source) string { return s.name }); i >= 0 {
		return f.sources[i]
	}
	return nil
}

// known finds an unqualified name among the columns that are known to exist.
func (f *from) known(name string) *column {
	var candidates []*column
	add := func(columns []*column) {
		for _, c := range columns {
			if !c.merged && strings.EqualFold(c.name, name) {
				candidates = append(candidates, c)
			}
		}
	}
	for _, source := range f.sources {
		add(source.columns)
	}
	add(f.merged)
	if i := indexByName(candidates, name, func(c *column) string { return c.name }); i >= 0 {
		return candidates[i]
	}
	return nil
}

// find finds an unqualified name. Where several tables might have it, it returns their names.
func (f *from) find(name string) (found *column, candidates []string) {
	if found = f.known(name); found != nil {
		return found, nil
	}
	open := slices.DeleteFunc(slices.Clone(f.sources), func(s *source) bool { return s.open == nil })
	if len(open) == 1 {
		if found = open[0].find(name); found != nil {
			return found, nil
		}
	}
	for _, source := range open {
		candidates = append(candidates, source.open.tables...)
	}
	return nil, candidates
}

// lookup returns the column that a name means and the scope that has it, or a gap.
func (s *scope) lookup(name *syntax.Column) (*column, *scope, *diag.Gap) {
	for at := s; at != nil; at = at.outer {
		var found *column
		var candidates []string
		if name.Table == "" {
			found, candidates = at.from.find(name.Name)
		} else if source := at.from.source(name.Table); source != nil {
			if found = source.find(name.Name); source.open != nil {
				candidates = source.open.tables
			}
		}
		switch {
		case found != nil:
			return found, at, nil
		case len(candidates) > 0:
			return nil, nil, diag.UnknownType.Gapf("it is not known which table has the column %q", name.Name).Needing(candidates...)
		}
	}
	return nil, nil, diag.UndeclaredColumn.Gapf("no table of the query is known to have the column %q", strings.TrimPrefix(name.Table+"."+name.Name, "."))
}

// aliased returns the select item that a name means here, or nil.
func (s *scope) aliased(name *syntax.Column) syntax.Expr {
	i := indexByName(s.aliases, name.Name, func(item syntax.Item) string { return item.Alias })
	if name.Table != "" || i < 0 {
		return nil
	}
	value := s.aliases[i].Value
	known := s.from.known(name.Name)
	isColumn := known != nil || syntax.Any(value, func(e syntax.Expr) bool {
		other, ok := e.(*syntax.Column)
		return ok && strings.EqualFold(other.Name, name.Name)
	})
	if isColumn && (!s.shadowing || s.group != nil && s.group.hasKey(known)) {
		return nil
	}
	return value
}

func (s *scope) withAliases(items []syntax.Item) *scope {
	with := *s
	with.aliases, with.shadowing = items, false
	return &with
}

// on gives the scope for a clause that is worked out on other rows.
func (s *scope) on(rows *ir.Relation) *scope {
	moved := *s
	moved.rows = rows
	return &moved
}

func (b *Binder) column(name *syntax.Column, s *scope) scalar.Value {
	if item := s.aliased(name); item != nil {
		return b.expr(item, s.withAliases(nil))
	}
	found, at, gap := s.lookup(name)
	switch {
	case gap != nil && name.Quoted && name.Table == "" && b.Dialect == ir.SQLite && gap.Code == diag.UndeclaredColumn:
		return b.Literal(&syntax.Literal{Kind: syntax.String, Parts: ir.PlainText(name.Name)})
	case gap != nil:
		return b.failToFind(name.Name, gap)
	case at != s && at != s.outer:
		return b.Refuse("a subquery that refers to %q, two queries further out,", name.Name)
	}
	s.from.isCorrelated = s.from.isCorrelated || at != s
	return b.read(found, at)
}

func (b *Binder) failToFind(column string, gap *diag.Gap) scalar.Value {
	if gap.Code == diag.UnknownType {
		b.Evidence().InOneOf(slices.Clone(gap.Needs), column)
	}
	return b.Fail(gap)
}

func (b *Binder) read(c *column, s *scope) scalar.Value {
	if s.group != nil {
		return b.groupedColumn(c, s.group)
	}
	value := c.value()
	ir.Walk(value.Expr, func(e ir.Expr) {
		if stored, ok := e.(*ir.Column); ok && !slices.Contains(*s.used, stored) {
			*s.used = append(*s.used, stored)
		}
	})
	return value
}
