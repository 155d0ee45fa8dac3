package bind

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Local is what a variable of a routine holds.
type Local struct {
	Value scalar.Value
	// Varies is set where each run of the statement has its own value, which is that of the Parameter with this index.
	Varies    bool
	Parameter int
}

func (b *Binder) local(e *syntax.Local, s *scope) scalar.Value {
	if e.Column != nil && s.hasKnown(e.Column) {
		return b.column(e.Column, s)
	}
	if tables := s.undescribed(); e.Column != nil && e.Column.Table == "" && len(tables) > 0 {
		return b.Fail(diag.UnknownType.Gapf("%q is a variable unless a table of the query has such a column", e.Column.Name).Needing(tables...))
	}
	// In an ORDER BY the name of an output comes before a variable's, except in MySQL.
	if item := s.aliased(&syntax.Column{Name: e.Of.Name}); item != nil && e.Field == "" && b.Dialect != ir.MySQL {
		return b.expr(item, s.withAliases(nil))
	}
	local := b.Local(e)
	if local.Varies {
		return local.Value.Held(b.parameter(local.Parameter, s))
	}
	return local.Value
}

// hasKnown reports whether a name means a column that is known to exist.
func (s *scope) hasKnown(name *syntax.Column) bool {
	for at := s; at != nil; at = at.outer {
		if name.Table == "" && at.from.known(name.Name) != nil || name.Table != "" && at.from.source(name.Table) != nil {
			return true
		}
	}
	return false
}

// undescribed lists the tables in scope that may have more columns than are known.
func (s *scope) undescribed() (tables []string) {
	for at := s; at != nil; at = at.outer {
		for _, source := range at.from.sources {
			if source.open != nil && !source.open.isListed {
				tables = append(tables, source.open.tables...)
			}
		}
	}
	return tables
}

// Value binds an expression that reads no column.
func (b *Binder) Value(e syntax.Expr) scalar.Value { return b.expr(e, place{}.scope(noTables())) }

// Truth binds such an expression as a condition.
func (b *Binder) Truth(e syntax.Expr) ir.Expr { return b.Sure(b.Condition(b.Value(e))) }

// Listed lowers a query whose columns go to variables.
func (b *Binder) Listed(query *syntax.Query) *Result {
	result := b.Lower(query, 0)
	b.RequireListed(result)
	return result
}

// RequireListed is a gap unless the columns of a result, and their order, are known.
func (b *Binder) RequireListed(result *Result) { b.requireInOrder(result) }
