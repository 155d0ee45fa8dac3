package scalar

import "github.com/ekos-gen/ekos-gen/generator/ir"

// MySQL loses the unshown places of a quotient in a temporary table, and its plan may decide whether there is one. What is
// computed from such a number is worked out both ways, and fails the build where the two differ.

// Unrounded gives a quotient with all its places.
func (v Value) Unrounded() Value {
	if v.precise == nil || !v.is(ir.Decimal) {
		return v
	}
	return of(v.precise)
}

// Doubt records that the server may compute with buffered in place of a number.
func (b *Builder) Doubt(number, buffered ir.Expr) {
	if b.doubts == nil {
		b.doubts = map[ir.Expr]ir.Expr{}
	}
	b.doubts[number] = buffered
}

// Buffered gives an expression as it is if every doubtful number has been in a temporary table. Without any, that is e itself.
func (b *Builder) Buffered(e ir.Expr) ir.Expr {
	if b.doubts == nil {
		return e
	}
	rewriter := ir.Rewriter{Skip: func(ir.Relation) bool { return true }, Expr: func(old, rebuilt ir.Expr) ir.Expr {
		if buffered := b.doubts[old]; buffered != nil {
			return ir.CastTo(buffered, ir.TypeOf(old))
		}
		return rebuilt
	}}
	return rewriter.Value(e)
}

// Sure gives an expression that fails where a doubt decides its value.
func (b *Builder) Sure(e ir.Expr) ir.Expr { return IfAlike(e, b.Buffered(e), e) }

// IfAlike gives a result that fails unless two readings agree.
func IfAlike(one, other, result ir.Expr) ir.Expr {
	if one == other {
		return result
	}
	const message = "MySQL's plan decides whether this quotient keeps the places that it does not show: cast it to a decimal in the query"
	return ir.If(ir.Compare(ir.OpSame, one, other), result, ir.Fail(ir.Text(message), ir.TypeOf(result)))
}
