package simplify

import (
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mostConstants bounds the values that are followed through a column.
const mostConstants = 24

// constants lists the values, null aside, that an expression can have.
type constants struct {
	values  []*ir.Literal
	isKnown bool
}

func (k *knowledge) constantsOf(expr ir.Expr) constants {
	if alternatives, ok := choices(expr); ok {
		return k.constantsOfAll(alternatives, ir.TypeOf(expr))
	}
	switch e := expr.(type) {
	case *ir.Literal:
		return constants{[]*ir.Literal{e}, true}
	case *ir.Cast:
		if ir.TypeOf(e.Value).IsWhole() && e.Type.Base == ir.BigInt {
			return k.constantsOf(e.Value)
		}
	case *ir.Column:
		if from := k.origins[e]; from != nil && from.sources != nil {
			if from.constants == nil {
				from.constants = new(k.constantsOfAll(from.sources, e.Type))
			}
			return *from.constants
		}
	}
	return constants{}
}

// constantsOfAll gives up on an alternative that the engine would convert to the common type, unless both are whole.
func (k *knowledge) constantsOfAll(alternatives []ir.Expr, common ir.Type) constants {
	all := constants{isKnown: true}
	for _, e := range alternatives {
		own := k.constantsOf(e)
		for _, value := range own.values {
			own.isKnown = own.isKnown && (value.Type.SameStorage(common) || value.Type.IsWhole() && common.IsWhole())
			if !slices.ContainsFunc(all.values, func(other *ir.Literal) bool { return same(other, value) }) {
				all.values = append(all.values, value)
			}
		}
		if !own.isKnown || len(all.values) > mostConstants {
			return constants{}
		}
	}
	return all
}

// constantOf returns the value that an expression has on every row, or nil. That of a bigint may be an integer.
func (k *knowledge) constantOf(e ir.Expr) (*ir.Literal, proof) {
	found := k.constantsOf(e)
	if !found.isKnown || len(found.values) != 1 {
		return nil, proof{}
	}
	if always := k.notNull(e).and(k.cannotFail(e)); always.holds {
		return found.values[0], always
	}
	return nil, proof{}
}

// isAlwaysNull reports whether an expression has no other value, and cannot fail either.
func (k *knowledge) isAlwaysNull(e ir.Expr) proof {
	if found := k.constantsOf(e); !found.isKnown || len(found.values) > 0 {
		return proof{}
	}
	return k.cannotFail(e)
}

// compareLiterals orders two constants, where Go and every engine agree on that. Texts are only told apart.
func compareLiterals(a, b *ir.Literal, needsOrder bool) (order int, ok bool) {
	switch base := a.Type.Base; {
	case a.Type.IsExact() && b.Type.IsExact():
		x, isNumber := new(big.Rat).SetString(a.Text)
		y, isNumberToo := new(big.Rat).SetString(b.Text)
		if !isNumber || !isNumberToo {
			return 0, false
		}
		return x.Cmp(y), true
	case base != b.Type.Base:
		return 0, false
	case base == ir.Date:
		return strings.Compare(a.Text, b.Text), len(a.Text) == len(time.DateOnly) && len(b.Text) == len(time.DateOnly)
	default:
		return strings.Compare(a.Text, b.Text), !needsOrder && (base == ir.Varchar || base == ir.Boolean)
	}
}

// satisfies reports whether a comparison holds for operands in this order.
func satisfies(op ir.Op, order int) bool {
	switch op {
	case ir.OpEq, ir.OpSame:
		return order == 0
	case ir.OpLt:
		return order < 0
	case ir.OpLe:
		return order <= 0
	case ir.OpGt:
		return order > 0
	case ir.OpGe:
		return order >= 0
	default:
		return order != 0
	}
}
