package symexec

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Label is the end of a block, to which Exit jumps.
type Label struct {
	depth, branches int
	exits           []exit
	// taken is true on the rows that have jumped.
	taken ir.Expr
}

type exit struct {
	// when holds on the rows that jump here, and perhaps on some that have jumped before.
	when ir.Expr
	path
}

// Ended reports whether no row gets here. A front end skips the statements that follow an Exit.
func (m *Machine) Ended() bool { return m.ended }

func (m *Machine) fork() path {
	m.Spend(len(m.store)/4 + 1)
	return path{store: maps.Clone(m.store), facts: slices.Clip(m.facts), ended: m.ended}
}

// If runs both branches, and merges their variables. Either may be nil.
func (m *Machine) If(condition ir.Expr, then, otherwise func()) {
	condition = m.Known(condition)
	if ir.IsBool(condition, false) {
		condition, then = ir.Bool(true), otherwise
	}
	if ir.IsBool(condition, true) {
		if then != nil {
			then()
		}
		return
	}
	condition = m.Name("condition", condition)
	before := m.fork()
	first := m.branch(condition, then)
	m.path = before
	second := m.branch(m.Not(condition), otherwise)
	m.path = m.join(condition, first, second, before.facts)
}

func (m *Machine) branch(condition ir.Expr, code func()) path {
	m.branches = append(m.branches, condition)
	m.learn(condition)
	if code != nil {
		code()
	}
	m.branches = m.branches[:len(m.branches)-1]
	return m.path
}

// join merges two paths. The facts are those that held before they parted.
func (m *Machine) join(condition ir.Expr, a, b path, facts []ir.Expr) path {
	switch {
	case a.ended:
		return b
	case b.ended:
		return a
	}
	m.Spend(len(a.store)/4 + 1)
	var differing []Variable
	for variable, value := range a.store {
		if other := b.get(variable); !identical(value, other) || value.onRead != other.onRead {
			differing = append(differing, variable)
		}
	}
	for variable := range b.store {
		if _, inBoth := a.store[variable]; !inBoth {
			differing = append(differing, variable)
		}
	}
	for _, variable := range byName(differing) {
		m.facts = a.facts
		then := m.Narrow(a.get(variable))
		m.facts = b.facts
		merged := m.named(variable.Name, m.Merge(condition, then, m.Narrow(b.get(variable))))
		if merged.onRead = a.get(variable).onRead; merged.onRead == nil {
			merged.onRead = b.get(variable).onRead
		}
		b.store[variable] = merged
	}
	return path{store: b.store, facts: facts}
}

func byName(variables []Variable) []Variable {
	slices.SortFunc(variables, func(a, b Variable) int { return cmp.Compare(a.Name, b.Name) })
	return variables
}

func variablesOf(store map[Variable]Value) []Variable {
	return byName(slices.Collect(maps.Keys(store)))
}

// Choose is If for an expression.
func (m *Machine) Choose(condition ir.Expr, then, otherwise func() Value) Value {
	var a, b Value
	m.If(condition, func() { a = m.Narrow(then()) }, func() { b = m.Narrow(otherwise()) })
	switch {
	case a.Forms == nil:
		return b
	case b.Forms == nil:
		return a
	}
	return m.Merge(m.Name("condition", m.Known(condition)), a, b)
}

// Block runs code that may leave early, by an Exit to the label that it is given.
func (m *Machine) Block(code func(end *Label)) {
	label := &Label{depth: len(m.labels), branches: len(m.branches), taken: ir.Bool(false)}
	facts := slices.Clip(m.facts)
	m.labels = append(m.labels, label)
	code(label)
	m.labels = m.labels[:label.depth]
	for _, left := range slices.Backward(label.exits) {
		m.path = m.join(left.when, left.path, m.path, facts)
	}
}

// Exit sends the rows that get here to the end of an open block.
func (m *Machine) Exit(label *Label) {
	if m.ended {
		return
	}
	if m.detour != nil && label.depth < m.detour.end.depth {
		m.divert(label)
		return
	}
	when := m.Name("condition", m.reachedSince(label.branches, label.depth+1))
	label.exits = append(label.exits, exit{when, m.fork()})
	label.taken = m.Name("is_done", ir.Or(label.taken, when))
	m.ended = true
}

// reachedSince joins the conditions of the inner branches, and leaves out the rows that have left the inner blocks.
func (m *Machine) reachedSince(branches, labels int) ir.Expr {
	conditions := slices.Clone(m.branches[branches:])
	for _, label := range m.labels[labels:] {
		conditions = append(conditions, m.Not(label.taken))
	}
	m.Spend(len(conditions))
	return ir.And(conditions...)
}

// Call inlines a function. Its body returns by calling leave, and must do so at its end.
func (m *Machine) Call(name string, body func(leave func(Value))) Value {
	if m.calls++; m.calls > mostCalls {
		m.Must(TooLarge.Gapf("the function %s calls itself more than %d deep, or as often as the data says", name, mostCalls))
	}
	result := Variable{Scope: new(int), Name: name}
	m.store[result] = Just(Unset) // A loop in the body carries only what it finds.
	m.Block(func(end *Label) {
		body(func(v Value) {
			m.Set(result, v)
			m.Exit(end)
		})
	})
	m.calls--
	returned := m.Get(result)
	delete(m.store, result)
	return returned
}

// Loop unrolls a loop. Its test may depend on the data, but must come to be false whatever the data.
// The body breaks by an Exit to end, and continues by one to next. Advance may be nil.
func (m *Machine) Loop(test func() ir.Expr, body func(end, next *Label), advance func()) {
	line := m.Line
	m.Block(func(end *Label) {
		for turn, open := 0, 0; !m.ended; turn++ {
			goesOn := m.Known(test())
			if ir.IsBool(goesOn, false) {
				return
			}
			if !ir.IsBool(goesOn, true) {
				open++
			}
			switch m.Line = line; {
			case open > mostOpenTurns, turn >= mostOpenTurns && len(end.exits) > mostTurns/8:
				m.Refuse("the number of turns of a loop depends on the data")
			case turn >= mostTurns:
				m.Must(TooLarge.Gapf("a loop has more than %d turns", mostTurns))
			}
			m.If(goesOn, nil, func() { m.Exit(end) })
			m.Block(func(next *Label) { body(end, next) })
			if advance != nil && !m.ended {
				advance()
			}
		}
	})
}
