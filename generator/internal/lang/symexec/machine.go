// Package symexec runs a script on symbolic values, and leaves SQL for what it computes. It knows no language: a front
// end walks its own tree, and calls the Machine for variables, branches, loops and failures.
//
// Both sides of a branch are run, and each variable is merged where they end, so the work is linear in the script.
// SQL may compute any value on any row, even one that does not take its branch. An expression must therefore never
// raise an error: say where the script fails with FailIf. Conditions must never be null.
package symexec

import (
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Variable names a place that holds a value. Scope is nil for a global, and any comparable value for a function's
// call or an object.
type Variable struct {
	Scope any
	Name  string
}

// Machine holds one symbolic run.
type Machine struct {
	// Line is where the front end is in the script. Gaps and failures name it.
	Line int
	// Amend, if set, gives the SQL for a node, from the node as the script made it and as Finish has built it. What it adds is
	// therefore not in the way when branches are merged and state becomes windows.
	Amend func(made, built ir.Expr) ir.Expr

	path
	// branches are the conditions of the open branches, outermost first.
	branches []ir.Expr
	labels   []*Label
	failures []failure
	handler  *handler
	detour   *detour
	loop     *repetition
	calls    int
	work     int

	definitions map[*ir.Column]ir.Expr
	names       map[ir.Expr]string
	// deferred holds the columns that need a window, which are defined only if a result depends on them.
	deferred map[*ir.Column]func() ir.Expr
	// readsDouble keeps the answers of ReadsDouble.
	readsDouble map[ir.Expr]bool
}

// path is what is known on the rows that reach one point of the script.
type path struct {
	store map[Variable]Value
	facts []ir.Expr
	// ended is set once every row has left by an Exit.
	ended bool
}

type failure struct {
	when   ir.Expr
	reason string
	// isUnsure is set where it is SQL that cannot go on, and not the script.
	isUnsure bool
}

// New returns a machine with no variables.
func New() *Machine {
	return &Machine{
		path:        path{store: map[Variable]Value{}},
		definitions: map[*ir.Column]ir.Expr{}, names: map[ir.Expr]string{}, deferred: map[*ir.Column]func() ir.Expr{},
		readsDouble: map[ir.Expr]bool{},
	}
}

type refusal struct{ err error }

// Run calls a front end's code, and returns the gap with which Refuse or Must ended it. All else is called inside it.
func (m *Machine) Run(code func()) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			refused, ok := fault.(refusal)
			if !ok {
				panic(fault)
			}
			err = refused.err
		}
	}()
	code()
	return nil
}

// Refuse ends the run with a gap that names the line.
func (m *Machine) Refuse(format string, args ...any) { m.Must(diag.Construct.Gapf(format, args...)) }

// Must ends the run with an error, unless it is nil.
func (m *Machine) Must(err error) {
	if err != nil {
		panic(refusal{m.located(err)})
	}
}

// Unavailable stands for a value that SQL cannot give. It is a gap only if a result depends on it.
func (m *Machine) Unavailable(t ir.Type, err error) ir.Expr {
	return &ir.Unavailable{Type: t, Gap: diag.AsGap(m.located(err))}
}

func (m *Machine) located(err error) error {
	if m.Line == 0 {
		return err
	}
	return fmt.Errorf("line %d: %w", m.Line, err)
}

// Get reads a variable, as far as the open branches narrow it. One that was never set is Unset.
func (m *Machine) Get(variable Variable) Value {
	value := m.get(variable)
	if value.onRead != nil {
		*value.onRead, value.onRead = true, nil
	}
	return m.Narrow(value)
}

func (p path) get(variable Variable) Value {
	if value, ok := p.store[variable]; ok {
		return value
	}
	return Just(Unset)
}

// Set gives a variable a value. Where SQL needs a column for it, that is named after the variable.
func (m *Machine) Set(variable Variable, value Value) {
	m.Spend(1)
	m.store[variable] = m.named(variable.Name, value)
}

// Aside runs code only for its gaps or its static type. Its variables and failures are dropped.
func (m *Machine) Aside(code func()) {
	before, failures := m.fork(), len(m.failures)
	handler := m.handler
	m.handler = nil
	code()
	m.path, m.failures, m.handler = before, m.failures[:failures], handler
}

// Forget drops the variables of a scope that has ended.
func (m *Machine) Forget(scope any) {
	for variable := range m.store {
		if variable.Scope == scope {
			delete(m.store, variable)
		}
	}
}

// FailIf says that the script stops with an error on the rows that get here and meet a condition.
// What follows may take the condition to be false.
func (m *Machine) FailIf(condition ir.Expr, format string, args ...any) {
	m.fail(condition, false, format, args...)
}

func (m *Machine) fail(condition ir.Expr, isUnsure bool, format string, args ...any) {
	if condition == nil || m.ended {
		return
	}
	if condition = m.Known(condition); ir.IsBool(condition, false) {
		return
	}
	switch reason := m.located(fmt.Errorf(format, args...)).Error(); {
	case m.handler != nil && !isUnsure:
		m.If(condition, func() { m.handler.onFailure(); m.Throw() }, nil)
	case m.loop != nil:
		m.loop.note(condition, isUnsure, reason)
	default:
		when := m.Name("fails", ir.And(m.Reached(), condition))
		if !slices.ContainsFunc(m.failures, func(other failure) bool { return other.isUnsure == isUnsure && m.Same(other.when, when) }) {
			m.failures = append(m.failures, failure{when, reason, isUnsure})
		}
	}
	m.learn(m.Not(condition))
}

// Reached is true on the rows that get to this point of the script.
func (m *Machine) Reached() ir.Expr { return m.reachedSince(0, 0) }
