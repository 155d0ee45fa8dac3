package symexec

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Rows says how a script's runs follow each other.
type Rows struct {
	// Order gives the keys that order the rows. Finish calls it only if a result depends on an earlier row.
	Order func() []ir.SortKey
	// Outlives, if set, reports whether a form can be carried to the next row. Any other becomes Stale.
	Outlives func(Tag) bool
	// Notes receives what a reviewer should read.
	Notes *diag.Notes
}

// mostRounds bounds the search for the forms that a carried variable can have.
const mostRounds = 12

// carried is a variable that a row changes, and that the next row may therefore read.
type carried struct {
	Variable
	// shape has every form that a row can leave, and previous has them as the row before left them.
	shape, previous Value
	// isRead is set if the script looks at the value that the row before left.
	isRead bool
}

// rowRun is a script that runs once for each row.
type rowRun struct {
	*Machine
	Rows
	start   path
	carried []*carried
	// onFirst and onLater are the variables as the first row, and as any other, leaves them.
	onFirst, onLater path
	// firstDiffers is set where the first row finds a variable in a form that no other row does.
	firstDiffers bool
	isFirst      ir.Expr
}

// EachRow runs the code for one row. Global variables, and all that were set before, keep their values from row to row:
// a value carried forward, a counter, a running total or an extreme becomes a window, and other state is a gap.
// The code is called several times, and must keep its effects in the machine.
func (m *Machine) EachRow(rows Rows, code func()) {
	r := &rowRun{Machine: m, Rows: rows, start: m.fork()}
	r.isFirst = m.later("is_first_row", ir.Boolean.Type().WithNotNull(true), func() ir.Expr {
		return ir.Eq(ir.RowNumber(rows.Order()), ir.Whole(1))
	})
	failures := len(m.failures)
	run := func(entry func(*carried) Value) path {
		m.path, m.failures = r.start, m.failures[:failures]
		m.path = m.fork()
		for _, c := range r.carried {
			value := entry(c)
			value.onRead = &c.isRead
			m.store[c.Variable] = value
		}
		code()
		return m.fork()
	}
	r.onFirst = run(nil)
	r.onLater = r.onFirst
	for round := 0; r.widen(r.onLater); round++ {
		if round == mostRounds {
			m.Refuse("its variables change their types from row to row")
		}
		r.onLater = run(func(c *carried) Value { return c.previous })
	}
	r.firstDiffers = slices.ContainsFunc(r.carried, func(c *carried) bool { return c.isRead && !fits(r.start.get(c.Variable), c.shape) })
	if r.firstDiffers {
		run(func(c *carried) Value { return m.Merge(r.isFirst, r.start.get(c.Variable), c.previous) })
	}
	for _, c := range r.carried {
		r.connect(c)
	}
}

// RowNumber counts the rows from 1.
func (m *Machine) RowNumber(order func() []ir.SortKey) ir.Expr {
	return m.later("row_number", ir.BigInt.Type().WithNotNull(true), func() ir.Expr { return ir.RowNumber(order()) })
}

// OnFirstRow gives the value that an expression has on the first row.
func (m *Machine) OnFirstRow(rows Rows, name string, e ir.Expr) ir.Expr {
	if _, isConstant := e.(*ir.Literal); isConstant {
		return e
	}
	return m.later(name, ir.TypeOf(e), func() ir.Expr {
		return &ir.Window{Func: "first_value", Args: []ir.Expr{e}, Order: rows.Order(), Type: ir.TypeOf(e)}
	})
}

// IsCarried reports whether a column stands for what the earlier rows decide.
func (m *Machine) IsCarried(column *ir.Column) bool {
	_, isCarried := m.deferred[column]
	return isCarried
}

func (m *Machine) later(name string, t ir.Type, define func() ir.Expr) *ir.Column {
	column := &ir.Column{Name: name, Type: t}
	m.deferred[column] = define
	return column
}

// widen adds the forms that a run has left to the carried variables, and reports whether any was new.
func (r *rowRun) widen(after path) (grew bool) {
	for _, variable := range variablesOf(after.store) {
		_, isOld := r.start.store[variable]
		i := slices.IndexFunc(r.carried, func(c *carried) bool { return c.Variable == variable })
		if !isOld && variable.Scope != nil || i < 0 && identical(after.store[variable], r.start.get(variable)) {
			continue
		}
		left := r.lasting(after.store[variable])
		if i < 0 {
			// The first row may have left it as it was.
			i, r.carried = len(r.carried), append(r.carried, &carried{Variable: variable, shape: r.lasting(r.onFirst.get(variable))})
		} else if fits(left, r.carried[i].shape) {
			continue
		}
		c := r.carried[i]
		c.shape = r.union(c.shape, left)
		c.previous = r.placeholders("previous_"+variable.Name, c.shape)
		grew = true
	}
	return grew
}

func (r *rowRun) lasting(v Value) Value {
	isStale := func(form Form) bool { return form.Tag == Stale || r.Outlives != nil && !r.Outlives(form.Tag) }
	if !slices.ContainsFunc(v.Forms, isStale) {
		return v
	}
	return r.Merge(r.Where(v, isStale), Just(Stale), Value{Forms: orStale(slices.DeleteFunc(slices.Clone(v.Forms), isStale))})
}

func orStale(forms []Form) []Form {
	if len(forms) == 0 {
		return Just(Stale).Forms
	}
	return forms
}

// fits reports whether a shape has room for every form of a value.
func fits(v, shape Value) bool {
	return !slices.ContainsFunc(v.Forms, func(form Form) bool {
		room, found := shape.form(form.Tag)
		if !found || form.Expr == nil {
			return !found
		}
		held := ir.TypeOf(room.Expr)
		common, _ := ir.Common(held, ir.TypeOf(form.Expr))
		return !common.SameStorage(held) || held.NotNull && !ir.TypeOf(form.Expr).NotNull
	})
}

func (r *rowRun) union(a, b Value) Value {
	return r.Merge(r.isFirst, r.placeholders("", a), r.placeholders("", b))
}

// placeholders returns a value of the same forms, whose expressions are columns that are yet to be defined.
func (r *rowRun) placeholders(name string, shape Value) Value {
	forms := slices.Clone(shape.Forms)
	bare := len(forms) - len(slices.DeleteFunc(slices.Clone(forms), func(form Form) bool { return form.Expr == nil }))
	for i, form := range forms {
		switch {
		case form.Expr != nil:
			forms[i].Expr = r.later(name, ir.TypeOf(form.Expr), nil)
		case bare > 1:
			forms[i].when = r.later(name+"_is_missing", ir.Boolean.Type().WithNotNull(true), nil)
		default:
			forms[i].when = ir.Bool(true)
		}
	}
	return Value{Forms: forms}
}

// connect defines a variable's placeholders, and gives it a window as its value where it feeds on itself.
func (r *rowRun) connect(c *carried) {
	initial, first, later := r.start.get(c.Variable), r.lasting(r.onFirst.get(c.Variable)), r.lasting(r.onLater.get(c.Variable))
	final, feedsOnItself := r.placeholders(c.Name, c.shape), false
	for _, form := range c.previous.Forms {
		previous, isColumn := slot(c.previous, form).(*ir.Column)
		if !isColumn {
			continue
		}
		step := recurrence{rowRun: r, name: c.Name, previous: previous, first: slot(first, form), later: slot(later, form), seen: map[ir.Expr]bool{}}
		if !r.firstDiffers {
			step.initial = slot(initial, form)
		}
		feedsOnItself = feedsOnItself || step.reads(step.later)
		current := slot(final, form).(*ir.Column)
		r.deferred[current] = step.solve
		r.deferred[previous] = func() ir.Expr { return step.lag(current) }
	}
	if feedsOnItself && !final.May(Stale) {
		r.store[c.Variable] = final
	}
}
