package procedure

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Host lowers plain statements for a program. It finds and writes tables through the program's Tables.
type Host struct {
	*ir.Connection
	Binder func() *bind.Binder
	// Apply lowers a statement, and lets prepare set up each writer. With each, it is run for each of some rows.
	Apply  func(statement *syntax.Statement, each *bind.Each, prepare func(*bind.Writer)) error
	Assert func(name string, rows ir.Stream, message string)
}

// mostSteps bounds the statements that a run goes through, since calls may multiply them.
const mostSteps = 2000

type machine struct {
	*Program
	Host
	tables *Tables
	// parameters fill the script's question marks, in a single run.
	parameters []ir.Expr

	routine *syntax.Routine
	current *syntax.Statement
	frames  []*frame
	loop    *loop
	// cursors holds each as it was declared, and exhausted is one whose rows a loop has used up.
	cursors   map[*syntax.Declaration]*cursor
	exhausted *syntax.Declaration
	// inTransaction is set from a statement that starts one.
	inTransaction bool
	steps, checks int

	numbers  map[key]int
	declared map[key]ir.TableColumn
	// results are the named rows that variables are read from, and fixed the variables that the machine has put into statements.
	results map[ir.Relation]bool
	fixed   map[*syntax.Local]*value
	// excused is the first gap that has not stopped the run, and may be the cause of one that does.
	excused error
}

// frame is a block, a loop or a routine that is running.
type frame struct {
	label             string
	isLoop, isRoutine bool
	handlers          []*syntax.Handler
	// left are the ways that have gone to its end, next those that have gone to a loop's next round, and caught those that have gone to a handler.
	left, next []*state
	caught     map[*syntax.Handler][]*state
	// exits counts all three, and writes those that came before it.
	exits, writes int
}

// stop carries a gap out of the run.
type stop struct{ err error }

func (m *machine) fail(err error) { panic(stop{within(m.routine, err)}) }

func (m *machine) refuse(format string, args ...any) { m.fail(refusal(format, args...)) }

// Outcome is the values that a run leaves in some variables. After a run for each row they are over Rows, whose first fields are the parameters.
type Outcome struct {
	Rows   ir.Stream
	Values []scalar.Value
}

// Start says how a program is run: once, with values for its question marks and perhaps a condition, or for each of some rows.
type Start struct {
	Parameters []ir.Expr
	When       ir.Expr
	Each       *bind.Each
}

// Run lowers the program. The error is a gap.
func (p *Program) Run(host Host, tables *Tables, from Start, outputs []*syntax.Local) (outcome Outcome, err error) {
	m := &machine{
		Program: p, Host: host, tables: tables, parameters: from.Parameters, frames: []*frame{{isRoutine: true}},
		cursors: map[*syntax.Declaration]*cursor{},
		numbers: map[key]int{}, declared: map[key]ir.TableColumn{}, results: map[ir.Relation]bool{}, fixed: map[*syntax.Local]*value{},
	}
	defer func() {
		if stopped := recover(); stopped != nil {
			ours, isOurs := stopped.(stop)
			if !isOurs {
				panic(stopped)
			}
			err = causeOf(ours.err, m.excused)
		}
	}()
	start := &state{values: map[key]*value{}}
	if from.When != nil {
		start.when = m.condition(from.When)
	}
	if each := from.Each; each == nil {
		outcome = m.outcome(m.run(start, p.body), outputs)
	} else {
		l := m.newLoop(withParameters(each.Rows, each.Parameters), len(each.Parameters))
		m.rounds(start, l, &syntax.Loop{Body: p.body}, &frame{isRoutine: true}, func(*state) {})
		m.loop = l
		outcome = m.outcome(l.end, outputs)
	}
	if m.inTransaction {
		m.refuse("a transaction that is not committed")
	}
	m.finish()
	return outcome, nil
}

func (m *machine) outcome(end *state, outputs []*syntax.Local) (outcome Outcome) {
	if m.loop != nil && len(outputs) > 0 {
		outcome.Rows = m.loop.rows
		outcome.Rows.Rows = m.tables.inlined(outcome.Rows.Rows)
	}
	for _, output := range outputs {
		v := null().Value
		if end != nil && end.values[keyOf(output)] != nil {
			v = m.held(end.values[keyOf(output)])
		}
		v = m.Binder().Plain(v)
		outcome.Values = append(outcome.Values, v.Held(m.tables.rewriter.Value(v.Expr)))
	}
	return outcome
}

// run takes a state through some statements, and gives the one after them. That is nil where no run gets there.
func (m *machine) run(s *state, body []*syntax.Statement) *state {
	outer := m.current
	for i, statement := range body {
		if s == nil {
			break
		}
		if m.steps++; m.steps > mostSteps {
			m.refuse("a routine that runs more than %d statements", mostSteps)
		}
		m.current = statement
		s = m.step(s, statement, body[i+1:])
	}
	m.current = outer
	return s
}

func (m *machine) step(s *state, statement *syntax.Statement, rest []*syntax.Statement) *state {
	switch action := statement.Action.(type) {
	case nil, *syntax.Define:
		return s
	case *syntax.Declare:
		m.declare(s, action)
	case *syntax.Assign:
		for i, target := range action.Targets {
			m.assignment(s, target, action.Values[i])
		}
		m.forgetCount(s)
	case *syntax.SelectInto:
		return m.selectInto(s, action)
	case *syntax.Block:
		return m.block(s, action)
	case *syntax.If:
		return m.choice(s, action)
	case *syntax.Loop:
		return m.repeat(s, action)
	case *syntax.Leave:
		m.leave(s, action)
		return nil
	case *syntax.Return:
		m.returnFrom(s, action)
		return nil
	case *syntax.Open:
		m.open(s, action)
	case *syntax.Fetch:
		return m.fetch(s, action)
	case *syntax.Invoke:
		return m.invoke(s, action)
	case *syntax.Raise:
		return m.signal(s, cmp.Or(action.Condition, "raise_exception"), cmp.Or(action.Message, "the routine raises an error"))
	case *syntax.Transaction:
		m.transaction(action, rest)
	default:
		m.change(s, statement)
		for _, variable := range statement.Uses.Assigned {
			k := keyOf(variable)
			m.set(s, k, m.unavailable(k.column(), ir.BigInt.Type(), refusal("reading %s after a query has set it for each row", k)))
		}
	}
	return s
}

func (m *machine) declare(s *state, declare *syntax.Declare) {
	for _, d := range declare.Variables {
		switch {
		case d.Cursor != nil:
			m.cursors[d] = &cursor{opened: s.under(s.when), statement: m.current}
		case d.Default != nil:
			m.assignment(s, &syntax.Local{Of: d}, d.Default)
		case d.IsRecord:
		case m.loop != nil && m.Dialect == ir.SQLServer:
			// It is declared once, and so keeps its value from round to round.
			column, _ := m.columnOf(d)
			m.set(s, key{of: d, name: d.Name}, m.carried(key{of: d, name: d.Name}, column.Type))
		default:
			m.assignment(s, &syntax.Local{Of: d}, &syntax.Literal{Kind: syntax.Null})
		}
	}
}

func (m *machine) assignment(s *state, target *syntax.Local, e syntax.Expr) {
	if m.accumulates(s, target, e) {
		return
	}
	if subquery, ok := e.(*syntax.Subquery); ok && subquery.Kind == ir.Scalar && m.loop != nil && m.refused[m.current] == nil {
		found := m.lookUp(s, subquery.Query, false)
		if m.assert(m.both(s.when, found.hasMore), "a subquery that stands for a value has several rows"); found.err == nil {
			m.assign(s, target, func(*bind.Binder) scalar.Value { return m.held(found.values[0]) })
			return
		}
	}
	m.noteUses(s, m.current)
	m.assign(s, target, func(binder *bind.Binder) scalar.Value { return binder.Value(e) })
}

func (m *machine) both(a, b *value) *value { return m.way(ir.And(m.expr(a), m.expr(b))) }

// escapes counts the ways that have left for the frames which are running.
func (m *machine) escapes() (count int) {
	for _, f := range m.frames {
		count += f.exits
	}
	return count
}

// rejoin merges the ways through a statement. Unless one has left for somewhere else, all runs that came in go on.
// Those that end in an error count among them, since they stop the build.
func (m *machine) rejoin(when *value, escapes int, ways ...*state) *state {
	joined := m.merge(ways...)
	if joined != nil && m.escapes() == escapes {
		joined.when = when
	}
	return joined
}

func (m *machine) choice(s *state, choice *syntax.If) *state {
	when, escapes := s.when, m.escapes()
	var ways []*state
	m.noteUses(s, m.current)
	for i, condition := range choice.Conditions {
		if s == nil {
			break
		}
		truth := m.test(s, condition)
		if m.Dialect == ir.SQLServer {
			m.forgetCount(s)
		}
		var holds *state
		holds, s = m.split(s, truth)
		ways = append(ways, m.run(holds, choice.Bodies[i]))
	}
	return m.rejoin(when, escapes, append(ways, m.run(s, choice.Else))...)
}

// inFrame runs something in a frame.
func (m *machine) inFrame(f *frame, run func() *state) *state {
	m.frames, f.writes = append(m.frames, f), len(m.tables.writes)
	defer func() { m.frames = m.frames[:len(m.frames)-1] }()
	return run()
}

func (m *machine) leave(s *state, leave *syntax.Leave) {
	for _, f := range slices.Backward(m.frames) {
		if f.isRoutine {
			break
		}
		if leave.Label == f.label && leave.Label != "" || leave.Label == "" && f.isLoop {
			if m.exitTo(f); leave.Continues {
				f.next = append(f.next, s)
			} else {
				f.left = append(f.left, s)
			}
			return
		}
	}
	m.refuse("leaving a block that has no such label")
}

// exitTo counts a way that leaves for a frame. One that would end the current loop early is a gap.
func (m *machine) exitTo(f *frame) {
	if f.exits++; m.loop != nil && slices.Index(m.frames, f) < m.loop.depth {
		m.refuse("a loop that may end before its last row")
	}
}

func (m *machine) returnFrom(s *state, action *syntax.Return) {
	if action.Value != nil && m.routine != nil {
		m.assignment(s, resultOf(m.routine), action.Value)
	}
	for _, f := range slices.Backward(m.frames) {
		if f.isRoutine {
			m.exitTo(f)
			f.left = append(f.left, s)
			return
		}
	}
}

// returnStatus takes what a procedure of SQL Server returns.
var returnStatus = &syntax.Declaration{Name: "return status", Type: syntax.TypeName{Name: "int"}}

func resultOf(routine *syntax.Routine) *syntax.Local {
	return &syntax.Local{Of: cmp.Or(routine.Result, returnStatus)}
}

func (m *machine) invoke(s *state, call *syntax.Invoke) *state {
	routine, caller := m.callees[call], m.routine
	arguments, _ := matched(routine, call, m.Dialect)
	m.noteUses(s, m.current)
	var isSkipped []ir.Expr
	for i, parameter := range routine.Parameters {
		e := cmp.Or[syntax.Expr](parameter.Default, &syntax.Literal{Kind: syntax.Null})
		if arguments[i] != nil && parameter.In {
			e = arguments[i].Value
		}
		local := &syntax.Local{Of: parameter}
		if m.assign(s, local, func(binder *bind.Binder) scalar.Value { return binder.Value(e) }); routine.Strict && parameter.In {
			isSkipped = append(isSkipped, ir.IsNull(m.expr(s.values[keyOf(local)])))
		}
	}
	when, escapes, found, statement := s.when, m.escapes(), s.values[key{name: syntax.FoundStatus}], m.current
	m.routine, m.current = routine, nil
	m.assign(s, resultOf(routine), func(*bind.Binder) scalar.Value {
		if routine.IsFunction {
			return null().Value
		}
		return scalar.Value{Expr: ir.Whole(0)}
	})
	skipped, s := m.split(s, ir.Or(isSkipped...))
	f := &frame{isRoutine: true}
	s = m.inFrame(f, func() *state { return m.run(s, routine.Body) })
	if m.routine, m.current = caller, statement; m.Dialect == ir.SQLServer {
		m.tables.dropMadeSince(f.writes)
	}
	if s = m.rejoin(when, escapes, append(f.left, s, skipped)...); s == nil {
		return nil
	}
	m.giveBack(s, routine, call, arguments)
	if m.Dialect == ir.PostgreSQL {
		m.forget(s, syntax.RowCountStatus, ir.BigInt)
		if call.IsFunction {
			found = constant(ir.Bool(true))
		}
		m.set(s, key{name: syntax.FoundStatus}, cmp.Or(found, constant(ir.Bool(false))))
	}
	return s
}

// giveBack hands the caller a routine's result and its OUT parameters.
func (m *machine) giveBack(s *state, routine *syntax.Routine, call *syntax.Invoke, arguments []*syntax.Argument) {
	give := func(target, from *syntax.Local) {
		m.assign(s, target, func(binder *bind.Binder) scalar.Value { return binder.Value(from) })
	}
	var results []*syntax.Local
	for i, parameter := range routine.Parameters {
		switch argument := arguments[i]; {
		case !parameter.Out:
		case m.Dialect == ir.PostgreSQL && routine.IsFunction:
			results = append(results, &syntax.Local{Of: parameter})
		case argument != nil && (argument.Output || m.Dialect != ir.SQLServer):
			if target, isVariable := argument.Value.(*syntax.Local); isVariable {
				give(target, &syntax.Local{Of: parameter})
			}
		}
	}
	if results == nil {
		results = append(results, resultOf(routine))
	}
	if len(call.Results) > 0 && (len(call.Results) != len(results) || call.Results[0].Of.IsRecord && call.Results[0].Field == "") {
		m.refuse("taking the results of %s as one record", routine.Name)
	}
	for i, target := range call.Results {
		give(target, results[i])
	}
}

func (m *machine) transaction(action *syntax.Transaction, rest []*syntax.Statement) {
	switch action.Verb {
	case "begin":
		m.inTransaction, m.tables.isAtomic = m.Dialect != ir.PostgreSQL || m.routine == nil, true
	case "commit":
		m.inTransaction, m.tables.committed = false, len(m.tables.writes)
	case "rollback":
		if len(m.tables.writes) > m.tables.committed && !failsAgain(&syntax.Handler{Body: rest}) {
			m.refuse("a ROLLBACK of changes that no error follows")
		}
	}
}

// assert fails the build where a condition holds.
func (m *machine) assert(when *value, message string) {
	if m.isNever(when) {
		return
	}
	rows := ir.Stream{Rows: ir.OneRow()}
	if m.loop != nil {
		rows.Rows = m.loop.rows.Rows
	}
	m.check(rows.Where(m.expr(when)), message)
}

func (m *machine) check(rows ir.Stream, message string) {
	name := "error"
	if m.checks++; m.checks > 1 {
		name += " " + strconv.Itoa(m.checks)
	}
	rows.Fields = nil
	rows = rows.Add("reason", ir.Value{Expr: ir.Text(message), Kind: ir.KindString})
	rows.Rows = m.tables.inlined(rows.Rows)
	m.Assert(name, rows, message)
}

func (m *machine) nameOf(table *syntax.Table) ir.TableName {
	return ir.TableName{Connection: m.Name, Schema: table.Schema, Name: table.Name}
}

// causeOf prefers a gap that was passed over to one which may follow from it. A want of types stays, so that they are inferred.
func causeOf(err, excused error) error {
	if excused != nil && !strings.Contains(err.Error(), "is not translated") && !isWantOfTypes(err) {
		return excused
	}
	return err
}
