package bind

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
)

// chance is what a statement has done with random values so far.
type chance struct {
	// values counts them.
	values int
	// repeats is set where the statement is run for each of some rows.
	repeats bool
}

// drawnAnew refuses a random value that the model would share among rows for which the database draws one each.
func (b *Binder) drawnAnew(node *syntax.Call, value scalar.Value, s *scope) scalar.Value {
	isDrawn := random.In(value.Expr)
	if !isDrawn && node.Name != "rand" {
		return value
	}
	switch b.chance.values++; {
	case s.outer != nil:
		return b.Refuse("a random value in a subquery")
	case b.chance.repeats && s.call == nil && (s.run == nil || !isDrawn):
		return b.Refuse("a random value that does not depend on the row for which its statement is run")
	}
	return value
}
