package bind

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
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
