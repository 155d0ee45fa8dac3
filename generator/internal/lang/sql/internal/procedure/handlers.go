package procedure

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// aboutObjects are the conditions of a table or an index that is missing or exists already, which no row causes.
var aboutObjects = strings.Fields(`undefined_table undefined_object duplicate_table duplicate_object duplicate_column 1050 1051 1060 1061
	1091 1146 42s01 42s02 42s21 42p01 42p07`)

const tooManyRows = "too_many_rows"

func isWantOfTypes(err error) bool { return diag.AsGap(err).Code == diag.UnknownType }

func (m *machine) block(s *state, block *syntax.Block) *state {
	when, escapes := s.when, m.escapes()
	f := &frame{label: block.Label, handlers: block.Handlers, caught: map[*syntax.Handler][]*state{}}
	for _, handler := range block.Handlers {
		m.checkHandler(block, handler)
	}
	var ways []*state
	m.inFrame(f, func() *state {
		ways, f.handlers = append(ways, m.run(s, block.Body)), nil
		for _, handler := range block.Handlers {
			ways = append(ways, m.run(m.merge(f.caught[handler]...), handler.Body))
		}
		return nil
	})
	return m.rejoin(when, escapes, append(f.left, ways...)...)
}

// checkHandler refuses one that is there to go on after the database has refused a row.
func (m *machine) checkHandler(block *syntax.Block, handler *syntax.Handler) {
	if failsAgain(handler) {
		return
	}
	raised := slices.Concat([]string{syntax.NotFound, tooManyRows, "raise_exception"}, aboutObjects)
	changesRows := false
	syntax.EachStatement(block.Body, func(s *syntax.Statement) {
		switch action := s.Action.(type) {
		case *syntax.Raise:
			raised = append(raised, action.Condition)
		case *syntax.Insert, *syntax.Change, *syntax.Merge, *syntax.Invoke, *syntax.Assign:
			changesRows = true
		}
	})
	for _, condition := range handler.Conditions {
		switch {
		case slices.Contains(raised, condition):
		case condition != syntax.AnyError:
			m.refuse("a handler that goes on after the error %s", condition)
		case changesRows && (handler.Continues || m.loop != nil):
			m.refuse("a handler that goes on with the next statement or row after any error")
		case changesRows:
			m.Binder().Notes.Add(handlerNotRun, "")
		}
	}
}

// handlerOf finds the frame whose handler catches a condition, or returns nil.
func (m *machine) handlerOf(condition string) (*frame, *syntax.Handler) {
	isWarning := condition == syntax.NotFound && m.Dialect == ir.MySQL
	for _, f := range slices.Backward(m.frames) {
		for _, wanted := range []string{condition, syntax.AnyError} {
			i := slices.IndexFunc(f.handlers, func(h *syntax.Handler) bool { return slices.Contains(h.Conditions, wanted) })
			if i >= 0 && (wanted == condition || !isWarning) {
				return f, f.handlers[i]
			}
		}
	}
	return nil, nil
}

// signal takes a way to the handler of a condition, or else makes it fail the build. It gives the way that goes on, or nil.
func (m *machine) signal(s *state, condition, message string) *state {
	if s == nil {
		return nil
	}
	f, handler := m.handlerOf(condition)
	switch {
	case handler == nil || failsAgain(handler):
		m.assert(s.when, message)
		return nil
	case m.Dialect == ir.PostgreSQL && len(m.tables.writes) > f.writes:
		m.refuse("a handler that undoes the changes of its block, and goes on,")
	case handler.Continues:
		handlers := f.handlers
		defer func() { f.handlers = handlers }()
		f.handlers = nil
		return m.run(s, handler.Body)
	}
	m.exitTo(f)
	f.caught[handler] = append(f.caught[handler], s)
	return nil
}

// warnOfNoRow is what MySQL does when a SELECT INTO finds none.
func (m *machine) warnOfNoRow(s *state) *state {
	f, handler := m.handlerOf(syntax.NotFound)
	if s == nil || handler == nil {
		return s
	}
	if slices.ContainsFunc(m.frames[slices.Index(m.frames, f):], func(inner *frame) bool { return inner.isRoutine }) {
		m.refuse("a SELECT INTO that may find no row, while the routine's caller has a handler for that,")
	}
	return m.signal(s, syntax.NotFound, "a query finds no row")
}
