package meaning

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var (
	mirrored = map[ir.Op]ir.Op{
		ir.OpEq: ir.OpEq, ir.OpNe: ir.OpNe, ir.OpSame: ir.OpSame, ir.OpDiffers: ir.OpDiffers,
		ir.OpLt: ir.OpGt, ir.OpGt: ir.OpLt, ir.OpLe: ir.OpGe, ir.OpGe: ir.OpLe,
	}
	opposite = map[ir.Op]ir.Op{
		ir.OpEq: ir.OpNe, ir.OpNe: ir.OpEq, ir.OpSame: ir.OpDiffers, ir.OpDiffers: ir.OpSame, ir.OpAnd: ir.OpOr, ir.OpOr: ir.OpAnd,
		ir.OpLt: ir.OpGe, ir.OpGe: ir.OpLt, ir.OpGt: ir.OpLe, ir.OpLe: ir.OpGt, ir.OpIsNull: ir.OpIsNotNull, ir.OpIsNotNull: ir.OpIsNull,
	}
)

func (o Options) operation(op ir.Op, args ...*term) *term {
	switch op {
	case ir.OpAnd, ir.OpOr:
		return o.connect(op, args)
	case ir.OpNot:
		return o.not(args[0])
	case ir.OpNeg:
		return o.operation(ir.OpMul, args[0], constant(ir.Whole(-1)))
	case ir.OpBetween:
		return o.connect(ir.OpAnd, []*term{o.compare(ir.OpGe, args[0], args[1]), o.compare(ir.OpLe, args[0], args[2])})
	case ir.OpIn:
		var matches []*term
		for _, member := range args[1:] {
			matches = append(matches, o.compare(ir.OpEq, args[0], member))
		}
		return o.connect(ir.OpOr, matches)
	case ir.OpAdd, ir.OpMul:
		return infix(op, sorted(flattened(op, args))...)
	case ir.OpConcat:
		return infix(op, flattened(op, args)...)
	}
	if mirrored[op] != "" {
		return o.compare(op, args[0], args[1])
	}
	return infix(op, args...)
}

func flattened(op ir.Op, args []*term) []*term {
	var all []*term
	for _, arg := range args {
		all = append(all, arg.parts(op)...)
	}
	return all
}

func (o Options) compare(op ir.Op, a, b *term) *term {
	if o.IgnoreStorage {
		a, b = unpadded(a), unpadded(b)
	}
	if sorted([]*term{a, b})[0] != a {
		op, a, b = mirrored[op], b, a
	}
	if !o.IgnoreNullRules {
		return infix(op, a, b)
	}
	plainA, plainB := withNull(a), withNull(b)
	switch {
	case op == ir.OpSame:
		return infix(ir.OpEq, a, b).withNulls(b.literal == nil)
	case op == ir.OpDiffers:
		return infix(ir.OpNe, a, b).withNulls(true)
	case plainA != a && b.isEmptyText() && op == ir.OpEq:
		return infix(ir.OpIsNull, plainA)
	case plainA != a && b.isEmptyText() && op == ir.OpNe:
		return infix(ir.OpIsNotNull, plainA)
	case plainA != a && plainB != b:
		return o.compare(op, plainA, plainB).withNulls(true)
	}
	return infix(op, a, b)
}

func unpadded(t *term) *term {
	if t.head == "rtrim" && len(t.args) == 1 {
		return t.args[0]
	}
	return t
}

// withNull undoes the turning of a null into empty text.
func withNull(t *term) *term {
	if t.head == "coalesce" && len(t.args) == 2 && t.args[1].isEmptyText() {
		return t.args[0]
	}
	return t
}

func (o Options) not(t *term) *term {
	op := ir.Op(t.head)
	switch {
	case op == ir.OpNot:
		return t.args[0]
	case isConnective(op), op == ir.OpIn:
		var negated []*term
		for _, part := range o.alternatives(t) {
			negated = append(negated, o.not(part))
		}
		if op == ir.OpAnd {
			return o.connect(ir.OpOr, negated)
		}
		return o.connect(ir.OpAnd, negated)
	case opposite[op] != "":
		return infix(opposite[op], t.args...)
	case o.IgnoreNullRules && isTwoValued(t):
		return o.not(t.args[0]).withNulls(true)
	}
	return call("not", t)
}

// alternatives undoes what connect makes of a list of equalities.
func (o Options) alternatives(t *term) []*term {
	if !t.is(ir.OpIn) {
		return t.args
	}
	var matches []*term
	for _, member := range t.args[1:] {
		matches = append(matches, infix(ir.OpEq, t.args[0], member))
	}
	return matches
}

func isTwoValued(t *term) bool {
	return t.head == "coalesce" && len(t.args) == 2 && t.args[1].text == "false"
}

func (o Options) connect(op ir.Op, args []*term) *term {
	parts := distinct(flattened(op, args))
	passesNulls := false
	if op == ir.OpOr {
		if o.IgnoreNullRules {
			kept := slices.DeleteFunc(slices.Clone(parts), func(part *term) bool { return addsNulls(part, parts) })
			parts, passesNulls = kept, len(kept) < len(parts)
		}
		parts = asLists(parts)
	}
	if len(parts) == 1 {
		return parts[0].withNulls(passesNulls)
	}
	return infix(op, parts...).withNulls(passesNulls)
}

// addsNulls reports whether an alternative only says that a null is less than any value, as Kettle has it.
func addsNulls(alternative *term, all []*term) bool {
	tests := alternative.parts(ir.OpAnd)
	return slices.ContainsFunc(all, func(order *term) bool {
		least := map[ir.Op]int{ir.OpLt: 1, ir.OpLe: 1, ir.OpGt: 2, ir.OpGe: 2}[ir.Op(order.head)] - 1
		return least >= 0 && !slices.ContainsFunc(tests, func(test *term) bool {
			isLeastNull := test.is(ir.OpIsNull) && test.args[0].text == order.args[least].text
			return !isLeastNull && (len(tests) == 1 || !test.is(ir.OpIsNotNull) || test.args[0].text != order.args[1-least].text)
		})
	})
}

// asLists gathers the alternatives that compare one value with constants.
func asLists(alternatives []*term) []*term {
	var others, subjects []*term
	members := map[string][]*term{}
	for _, t := range alternatives {
		if t.is(ir.OpIn) || t.is(ir.OpEq) && t.args[1].literal != nil {
			subjects, members[t.args[0].text] = append(subjects, t.args[0]), append(members[t.args[0].text], t.args[1:]...)
		} else {
			others = append(others, t)
		}
	}
	for _, subject := range distinct(subjects) {
		listed := distinct(members[subject.text])
		match := compound(string(ir.OpIn), subject.operand(ir.OpIn)+" in ("+list(listed)+")", append([]*term{subject}, listed...)...)
		if match.infix = true; len(listed) == 1 {
			match = infix(ir.OpEq, subject, listed[0])
		}
		others = append(others, match)
	}
	return sorted(others)
}

// truth simplifies a condition of which it only matters whether it is true.
func (o Options) truth(t *term) *term {
	switch op := ir.Op(t.head); {
	case isTwoValued(t), op == ir.OpEq && t.args[1].text == "true":
		return o.truth(t.args[0])
	case op == ir.OpEq && t.args[1].text == "false":
		return o.not(t.args[0])
	case op == ir.OpSame && t.args[1].literal != nil:
		return o.truth(infix(ir.OpEq, t.args...))
	case isConnective(op):
		parts := make([]*term, len(t.args))
		for i, arg := range t.args {
			parts[i] = o.truth(arg)
		}
		if op == ir.OpAnd {
			all := slices.Clone(parts)
			parts = slices.DeleteFunc(parts, func(part *term) bool { return isImplied(part, all) })
		}
		return o.connect(op, parts).withNulls(t.passesNulls)
	}
	return t
}

// isImplied reports whether a test for a value adds nothing to a comparison of that value.
func isImplied(test *term, all []*term) bool {
	return test.is(ir.OpIsNotNull) && slices.ContainsFunc(all, func(other *term) bool {
		op := ir.Op(other.head)
		return mirrored[op] != "" && op != ir.OpSame && op != ir.OpDiffers && !other.passesNulls && slices.Contains(texts(other.args), test.args[0].text)
	})
}
