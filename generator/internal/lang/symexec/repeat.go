package symexec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// MostRepeats bounds the turns that SQL runs for one row.
const MostRepeats = 10_000

// Turns is a loop whose turns the data counts.
type Turns struct {
	// Test must change no variable. The body breaks by an Exit to end, and continues by one to next.
	Test    func() ir.Expr
	Body    func(end, next *Label)
	Advance func()
	// Most gives how many turns SQL runs, of which those after the loop's end change nothing. It is called after the others,
	// and isSure says that no loop needs more.
	Most func() (turns ir.Expr, isSure bool)
	// Outlives reports whether a form, or the scope of a variable, can be carried to the next turn.
	Outlives func(any) bool
}

// repetition is one such loop. Each form of a variable that a turn changes is a cell of the state that SQL folds over.
type repetition struct {
	*Machine
	Turns
	depth   int
	way     *detour
	start   path
	forms   *rowRun
	carried []*carried
	// troubles holds the reasons of the failures, and then of what GiveUpIf was told.
	troubles [2][]string
}

// loopCell is one value of a loop's state.
type loopCell struct {
	held        ir.Type
	first, next ir.Expr
}

// Depth counts the open calls of Repeat.
func (m *Machine) Depth() int {
	if m.loop == nil {
		return 0
	}
	return m.loop.depth + 1
}

// Repeat runs a loop as a fold in SQL. The code is called several times, and must keep its effects in the machine.
func (m *Machine) Repeat(turns Turns) {
	if m.ended {
		return
	}
	line, outer := m.Line, m.loop
	r := &repetition{Machine: m, Turns: turns, depth: m.Depth(), way: m.newDetour()}
	r.forms = &rowRun{
		Machine: m, Rows: Rows{Outlives: func(tag Tag) bool { return turns.Outlives(tag) }},
		isFirst: &ir.Column{Type: ir.Boolean.Type().WithNotNull(true)},
	}
	for kind := range r.troubles {
		m.Set(r.trouble(kind), Of(counted, ir.Bool(false)))
	}
	r.start, m.loop = m.fork(), r
	m.Block(func(stop *Label) {
		after := r.turn(stop)
		for round := 0; r.widen(after); round++ {
			if round == mostRounds {
				m.Refuse("its variables change their types from one turn of a loop to the next")
			}
			after = r.turn(stop)
		}
		m.path, m.loop, m.Line = r.start, outer, line
		r.conclude(after)
	})
	m.resume(r.way)
	m.Forget(r)
}

func (r *repetition) trouble(kind int) Variable {
	return Variable{Scope: r, Name: []string{"fails", "is_unsure"}[kind]}
}

// note is fail inside a turn.
func (r *repetition) note(condition ir.Expr, isUnsure bool, reason string) {
	kind := 0
	if isUnsure {
		kind = 1
	}
	if !slices.Contains(r.troubles[kind], reason) {
		r.troubles[kind] = append(r.troubles[kind], reason)
	}
	r.Set(r.trouble(kind), Of(counted, ir.Or(r.own(r.trouble(kind)), condition)))
}

// turn runs one turn from any state that the carried variables can have. A break is a jump to stop.
func (r *repetition) turn(stop *Label) path {
	r.path = r.start
	r.path = r.fork()
	for _, c := range r.carried {
		r.store[c.Variable] = c.previous
	}
	r.Block(func(end *Label) {
		r.within(r.way, end, func() {
			r.If(r.goesWay(r.way, 0), func() {
				r.If(r.test(), func() {
					if r.Block(func(next *Label) { r.Body(stop, next) }); !r.ended {
						r.Advance()
					}
				}, nil)
			}, nil)
		})
	})
	return r.path
}

func (r *repetition) test() ir.Expr {
	before := r.fork()
	goesOn := r.Test()
	for variable, value := range before.store {
		if variable.Scope != r && !r.sameForms(r.Narrow(value), r.Narrow(r.get(variable))) {
			r.Refuse("the test of a loop whose turns depend on the data changes a variable")
		}
	}
	return goesOn
}

func (r *repetition) sameForms(a, b Value) bool {
	return identical(a, b) || slices.EqualFunc(a.Forms, b.Forms, func(x, y Form) bool {
		return x.Tag == y.Tag && (x.Expr == nil || r.Same(x.Expr, y.Expr))
	})
}

// widen adds the forms that a turn has left to the carried variables, and reports whether any was new.
func (r *repetition) widen(after path) (grew bool) {
	for _, variable := range variablesOf(after.store) {
		first, isOld := r.start.get(variable), r.start.store[variable].Forms != nil
		i := slices.IndexFunc(r.carried, func(c *carried) bool { return c.Variable == variable })
		if !isOld && !r.outlivesTurn(variable.Scope) || i < 0 && identical(after.store[variable], first) {
			continue
		}
		left := r.forms.lasting(after.store[variable])
		if i < 0 {
			i, r.carried = len(r.carried), append(r.carried, &carried{Variable: variable, shape: r.forms.lasting(first)})
		} else if fits(left, r.carried[i].shape) {
			continue
		}
		c := r.carried[i]
		c.shape, grew = r.forms.union(c.shape, left), true
		c.previous = r.cells(c, func(name string, held ir.Type, _ Form) ir.Expr {
			read := ir.CallMacro(intrinsic.LoopVariable.Macro, held).With("name", name)
			if r.depth > 0 {
				return read.With("depth", r.depth)
			}
			return read
		})
	}
	return grew
}

// outlivesTurn judges the scope of a variable that a turn has made.
func (r *repetition) outlivesTurn(scope any) bool {
	switch scope.(type) {
	case *int, *detour, *repetition:
		return false
	}
	return scope == nil || r.Outlives(scope)
}

// cells makes a value of a variable's shape, with an expression for each of its cells.
func (r *repetition) cells(c *carried, expr func(name string, held ir.Type, form Form) ir.Expr) Value {
	v := r.forms.placeholders("", c.shape)
	stem := strings.Map(func(letter rune) rune {
		if 'a' <= letter && letter <= 'z' || letter == '_' {
			return letter
		}
		return -1
	}, strings.ToLower(c.Name))
	for i, form := range v.Forms {
		name := fmt.Sprintf("%s_%d%s", stem, slices.Index(r.carried, c), strings.Repeat("_", min(i, 1))+strings.TrimPrefix(fmt.Sprint(i), "0"))
		if form.Expr != nil {
			v.Forms[i].Expr = expr(name, ir.TypeOf(form.Expr), form)
		} else if !ir.IsBool(form.when, true) {
			v.Forms[i].when = expr(name, ir.TypeOf(form.when), form)
		}
	}
	v = r.named(c.Name, v)
	v.onRead = r.start.get(c.Variable).onRead
	return v
}

// conclude gives each variable what the last turn leaves.
func (r *repetition) conclude(after path) {
	most, isSure := r.Most()
	most = r.Name("turns", most)
	turns := r.Name("turns", ir.Func("least", ir.BigInt.Type(), ir.Func("greatest", ir.BigInt.Type(), ir.Coalesce(most, ir.Whole(0)), ir.Whole(0)), ir.Whole(MostRepeats)))
	cells := map[string]loopCell{}
	for _, c := range r.carried {
		first, next := r.forms.lasting(r.start.get(c.Variable)), r.forms.lasting(after.get(c.Variable))
		r.cells(c, func(name string, held ir.Type, form Form) ir.Expr {
			cells[name] = loopCell{held: held, first: slot(first, form), next: slot(next, form)}
			return slot(first, form)
		})
	}
	lasts := make([]Value, len(r.carried))
	for i, c := range r.carried {
		lasts[i] = r.cells(c, func(name string, _ ir.Type, _ Form) ir.Expr { return r.fold(turns, cells, name) })
	}
	for i, c := range r.carried {
		r.store[c.Variable] = lasts[i]
	}
	for kind, reasons := range r.troubles {
		line := r.Line
		r.Line = 0
		r.fail(r.own(r.trouble(kind)), kind == 1, "%s", strings.Join(reasons[:min(len(reasons), namedReasons)], "; "))
		r.Line = line
	}
	const endless = "a loop has more turns than SQL runs for it"
	if isSure {
		r.GiveUpIf(ir.IsTrue(ir.Compare(ir.OpGt, most, ir.Whole(MostRepeats))), endless)
	} else {
		r.If(r.goesWay(r.way, 0), func() { r.GiveUpIf(r.Test(), endless) }, nil)
	}
}

// fold gives the last value of one cell, from those alone on which it depends.
func (r *repetition) fold(turns ir.Expr, cells map[string]loopCell, wanted string) ir.Expr {
	names, args, seen := []string{wanted}, []ir.Expr{turns}, map[ir.Expr]bool{}
	var types []string
	for i := 0; i < len(names); i++ {
		cell := cells[names[i]]
		args, types = append(args, cell.first, cell.next), append(types, cell.held.String())
		names = r.addCellsRead(names, cell.next, seen)
	}
	call := ir.CallMacro(intrinsic.Loop.Macro, cells[wanted].held, args...).With("names", names).With("types", types)
	if r.depth > 0 {
		return call.With("depth", r.depth)
	}
	return call
}

func depthOf(call *ir.Macro) int {
	depth, _ := call.Options[len(call.Options)-1].Value.(int) // The outermost loop has no such option.
	return depth
}

// VariesByTurn reports whether an expression reads what the innermost loop changes.
func (m *Machine) VariesByTurn(e ir.Expr) bool {
	return m.loop.addCellsRead(nil, e, map[ir.Expr]bool{}) != nil
}

// addCellsRead adds the names of the loop's cells that an expression reads. An earlier loop has cells of its own.
func (r *repetition) addCellsRead(names []string, e ir.Expr, seen map[ir.Expr]bool) []string {
	e = r.Definition(e)
	if loop, ok := intrinsic.Loop.Match(e); seen[e] || ok && depthOf(loop) <= r.depth {
		return names
	}
	r.Spend(1)
	seen[e] = true
	if read, ok := intrinsic.LoopVariable.Match(e); ok && depthOf(read) == r.depth {
		if name, _ := read.Options[0].Value.(string); !slices.Contains(names, name) {
			return append(names, name)
		}
	}
	for _, operand := range ir.Operands(e) {
		names = r.addCellsRead(names, operand, seen)
	}
	return names
}

// followLoops records the loops whose variables a node reads from outside itself, as one bit for each depth. Such a node can be no column.
func (p *printer) followLoops(e ir.Expr) {
	var loops uint64
	for _, operand := range ir.Operands(e) {
		loops |= p.loops[p.node(operand)]
	}
	if read, ok := intrinsic.LoopVariable.Match(e); ok {
		loops |= 1 << depthOf(read)
	} else if loop, ok := intrinsic.Loop.Match(e); ok {
		loops &^= 1 << depthOf(loop)
	}
	p.loops[e] = loops
}
