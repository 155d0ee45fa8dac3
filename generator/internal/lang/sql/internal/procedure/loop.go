package procedure

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// loop is one whose body is being run for all of its rows at once.
type loop struct {
	outer *loop
	// rows has one for each round. Its fields are the script's parameters, and then all that varies from round to round.
	rows   ir.Stream
	values []*value
	// position is the field that numbers the rounds.
	position int
	isSure   bool
	// depth is the number of frames around it.
	depth int

	// entry is the state in which each round is taken to start. That must hold for the variables on which one relies.
	entry  *state
	relies map[key]bool
	// end is the state in which each round ends.
	end *state
	// starts holds what the variables which only add up had before the loop, and totals what they have once a round has added its part.
	starts, totals map[key]*value

	// cursor, if set, has the row that a FETCH gives.
	cursor  *syntax.Declaration
	row     row
	fetches int
	uses    []*use
}

func (l *loop) add(name string, v scalar.Value) *value {
	var column *ir.Column
	l.rows, column = l.rows.Compute(name, v.Expr)
	l.rows.Fields = append(slices.Clip(l.rows.Fields), ir.Field{Name: l.rows.FreeName(name), Column: column})
	added := &value{Value: v.Held(column), field: len(l.rows.Fields)}
	l.values = append(l.values, added)
	return added
}

// setRows gives the loop other rows for the same rounds.
func (l *loop) setRows(rows ir.Relation, fields []ir.Field) {
	position := fields[l.position-1].Column
	l.rows = ir.Stream{Rows: rows, Fields: slices.Clip(fields), Key: []*ir.Column{position}, Order: ir.Order{Keys: ir.Ascending(position)}}
	if !l.isSure {
		l.rows.Order = l.rows.Order.Unsure()
	}
}

// newLoop starts one over some rows, whose first fields are those of the current loop, or else the script's parameters.
func (m *machine) newLoop(rows ir.Stream, inherited int) *loop {
	l := &loop{outer: m.loop, isSure: rows.OrderIsSure(), relies: map[key]bool{}, starts: map[key]*value{}, totals: map[key]*value{}}
	rows, position := rows.Numbered("round")
	l.rows = ir.Stream{Rows: rows.Rows, Fields: rows.Fields[:inherited]}
	if l.values = make([]*value, inherited); m.loop != nil {
		copy(l.values, m.loop.values)
	}
	for i := range l.values {
		l.values[i] = cmp.Or(l.values[i], &value{field: i + 1})
	}
	l.position = l.add("round", scalar.Value{Expr: position}).field
	l.setRows(l.rows.Rows, l.rows.Fields)
	return l
}

func withParameters(rows ir.Stream, parameters []ir.Expr) ir.Stream {
	rows.Fields = nil
	for i, parameter := range parameters {
		rows = rows.Add("parameter_"+strconv.Itoa(i+1), ir.Value{Expr: parameter})
	}
	return rows
}

// cursor is an open one. Outside a loop its query has been bound, on the tables as they were then.
type cursor struct {
	query  *syntax.Query
	opened *state
	result *bind.Result
	// statement is the one that has the query, and isSpent is set once a row has been fetched.
	statement *syntax.Statement
	isSpent   bool
}

func (m *machine) open(s *state, open *syntax.Open) {
	d := open.Cursor
	for i, parameter := range d.Parameters {
		e := parameter.Default
		if i < len(open.Arguments) {
			e = open.Arguments[i]
		}
		if e == nil {
			m.fail(diag.KettleFails.Gapf("the cursor %s is opened without its parameter %s", d.Name, parameter.Name))
		}
		m.assignment(s, &syntax.Local{Of: parameter}, e)
	}
	opened := s
	if m.Dialect == ir.SQLServer {
		opened = m.cursors[d].opened // It takes the values that its variables had when it was declared.
	}
	m.set(s, key{of: d, name: d.Name}, &value{Value: null().Value, cursor: m.opened(opened, d.Cursor, m.cursors[d].statement)})
}

func (m *machine) opened(s *state, query *syntax.Query, statement *syntax.Statement) *cursor {
	c := &cursor{query: query, opened: s.under(s.when), statement: statement}
	if err := m.refused[statement]; err != nil {
		m.fail(err)
	}
	if m.loop == nil {
		binder := m.binder(s)
		if c.result = binder.Listed(query); binder.Err() != nil {
			m.fail(binder.Err())
		}
	}
	return c
}

// spend gives the cursor that a variable holds, from which nothing may have been fetched.
func (m *machine) spend(s *state, d *syntax.Declaration) *cursor {
	k := key{of: d, name: d.Name}
	v := s.values[k]
	if v == nil || v.cursor == nil || v.cursor.isSpent || (v.cursor.result != nil) != (m.loop == nil) {
		m.refuse("fetching from the cursor %s in several places, or where it may not be open,", d.Name)
	}
	m.set(s, k, &value{Value: null().Value, cursor: &cursor{isSpent: true}})
	return v.cursor
}

func (m *machine) fetch(s *state, fetch *syntax.Fetch) *state {
	l, found := m.loop, row{isFound: constant(ir.Bool(false))}
	switch {
	case m.exhausted == fetch.Cursor:
	case l != nil && l.cursor == fetch.Cursor:
		if l.fetches++; s.when != nil || l.fetches > 1 {
			m.refuse("a loop that fetches more or less than one row in a round")
		}
		found = l.row
	case l == nil:
		found = m.firstOf(s, m.spend(s, fetch.Cursor).result, false)
	default:
		c, statement := m.spend(s, fetch.Cursor), m.current
		m.current = c.statement
		found = m.lookUp(c.opened, c.query, false)
		m.current = statement
	}
	when, escapes := s.when, m.escapes()
	m.set(s, key{name: syntax.FoundStatus}, constantOr(found.isFound))
	m.set(s, key{of: fetch.Cursor, name: fetch.Cursor.Name, field: syntax.FoundStatus}, constantOr(found.isFound))
	m.set(s, key{name: syntax.FetchStatus}, m.hold("fetch_status", scalar.Value{Expr: ir.If(m.expr(found.isFound), ir.Whole(0), ir.Whole(-1))}))
	s, missing := m.split(s, m.expr(found.isFound))
	switch m.take(s, fetch.Targets, found); {
	case missing == nil:
	case m.Dialect == ir.MySQL:
		missing = m.signal(missing, syntax.NotFound, "a FETCH finds no row")
	case m.Dialect == ir.PostgreSQL:
		m.blank(missing, fetch.Targets)
	}
	return m.rejoin(when, escapes, s, missing)
}

// blank gives variables nulls, as PostgreSQL does when it finds no row for them.
func (m *machine) blank(s *state, targets []*syntax.Local) {
	for _, k := range m.inOrder(s.values) {
		if slices.ContainsFunc(targets, func(target *syntax.Local) bool { return target.Of == k.of }) {
			m.set(s, k, &value{Value: s.values[k].Held(ir.Null(s.values[k].Type()))})
		}
	}
}

func (m *machine) repeat(s *state, node *syntax.Loop) *state {
	if node.Rows != nil || node.Cursor != nil {
		return m.forRows(s, node)
	}
	if node.While != nil && ir.IsBool(m.test(s, node.While), false) {
		return s
	}
	if fetch := firstFetch(node.Body); fetch != nil {
		return m.whileRows(s, node, fetch.Cursor)
	}
	if counted := m.counted(s, node); counted != nil {
		return m.forRows(s, counted)
	}
	m.refuse("a loop that neither walks a cursor nor counts in even steps to a fixed end")
	return nil
}

func firstFetch(body []*syntax.Statement) *syntax.Fetch {
	for _, s := range body {
		switch action := s.Action.(type) {
		case *syntax.Open:
			return nil
		case *syntax.Fetch:
			return action
		case *syntax.Block:
			if fetch := firstFetch(action.Body); fetch != nil {
				return fetch
			}
		}
	}
	return nil
}

// over starts a loop over the rows of a cursor, on the runs or for the rounds that come to it.
func (m *machine) over(s *state, c *cursor) *loop {
	var l *loop
	var outputs []bind.Output
	var fields []ir.Field
	if m.loop == nil {
		rows := c.result.Stream()
		outputs, fields = c.result.Outputs, rows.Fields
		l = m.newLoop(withParameters(rows.Where(m.expr(s.when)), m.parameters), len(m.parameters))
	} else {
		m.noteUses(c.opened, c.statement)
		outer := m.loop.rows
		m.loop.rows = outer.Where(m.expr(s.when))
		joined, found, err := m.joinEach(c.opened, c.query, false)
		if m.loop.rows = outer; err != nil {
			m.fail(err)
		}
		outputs, fields = found, joined.Fields[len(outer.Fields):]
		l = m.newLoop(joined, len(outer.Fields))
	}
	for i, output := range outputs {
		l.row.names, l.row.values = append(l.row.names, output.Name), append(l.row.values, l.add(output.Name, output.Value.Held(fields[i].Column)))
	}
	l.rows = l.rows.Named("rounds")
	return l
}

func (m *machine) forRows(s *state, node *syntax.Loop) *state {
	var c *cursor
	if node.Cursor != nil {
		m.open(s, node.Cursor)
		c = m.spend(s, node.Cursor.Cursor)
	} else {
		c = m.opened(s, node.Rows, m.current)
	}
	l := m.over(s, c)
	if m.Dialect == ir.PostgreSQL && !node.Counts {
		m.blank(s, node.Targets)
	}
	s = m.rounds(s, l, node, &frame{label: node.Label, isLoop: true}, func(round *state) { m.take(round, node.Targets, l.row) })
	if m.forget(s, syntax.RowCountStatus, ir.BigInt); m.loop != nil {
		m.forget(s, syntax.FoundStatus, ir.Boolean)
	} else if m.readsStatus {
		m.set(s, key{name: syntax.FoundStatus}, m.hold("found", scalar.Value{Expr: &ir.Subquery{Kind: ir.Exists, Rows: l.rows.Rows}}))
	}
	return s
}

// whileRows runs a loop that fetches a row in each round: once for all the rounds that get one, and once for the last, which gets none.
func (m *machine) whileRows(s *state, node *syntax.Loop, d *syntax.Declaration) *state {
	c, whole := m.spend(s, d), *node
	if whole.Body = slices.Clone(node.Body); node.While != nil {
		whole.Body = slices.Insert(whole.Body, 0, leaveUnless(node.While))
	}
	l := m.over(s, c)
	l.cursor = d
	if m.Dialect == ir.SQLServer && !d.Static {
		l.uses = append(l.uses, m.usesOf(s, c.statement, nil)...) // It sees what the loop changes.
	}
	s = m.rounds(s, l, &whole, &frame{label: node.Label, isLoop: true}, func(*state) {})
	when, escapes, exhausted := s.when, m.escapes(), m.exhausted
	f := &frame{label: node.Label, isLoop: true}
	m.exhausted = d
	s = m.inFrame(f, func() *state { return m.round(s, &whole, f) })
	if m.exhausted = exhausted; s != nil && node.While != nil {
		var stays *state
		stays, s = m.split(s, m.test(s, node.While))
		f.left, s = append(f.left, s), stays
	}
	if s != nil {
		m.refuse("a loop that may go on after the last row of its cursor")
	}
	return m.rejoin(when, escapes, f.left...)
}

// round runs a loop's body, and gives the way that goes on to the next round.
func (m *machine) round(s *state, node *syntax.Loop, f *frame) *state {
	when, escapes := s.when, m.escapes()
	if s = m.run(s, node.Body); node.Until != nil && s != nil {
		var ends *state
		if ends, s = m.split(s, m.test(s, node.Until)); ends != nil {
			f.left, f.exits = append(f.left, ends), f.exits+1
		}
	}
	if f.isRoutine {
		f.next, f.left = f.left, nil
	}
	return m.rejoin(when, escapes+len(f.next), append(f.next, s)...)
}

// rounds runs a loop's body for all its rows, and gives the state after the last.
func (m *machine) rounds(s *state, l *loop, node *syntax.Loop, f *frame, start func(*state)) *state {
	m.loop, l.depth, l.entry = l, len(m.frames), s.under(nil)
	round := s.under(nil)
	m.prepareCarried(round, node)
	start(round)
	end := m.inFrame(f, func() *state { return m.round(round, node, f) })
	if l.end = end; len(f.left) > 0 {
		m.refuse("a loop that may end before its last row")
	}
	changed := map[key]*value{}
	if end != nil {
		for _, k := range m.inOrder(end.values) {
			if v := cmp.Or(l.totals[k], end.values[k]); !isSame(v, s.values[k]) {
				if changed[k] = v; l.relies[k] {
					m.refuse("a loop in which each round reads what the one before has left in %s", k)
				}
			}
		}
	}
	if m.loop = l.outer; m.loop == nil {
		m.checkRounds(l)
	} else {
		for _, used := range l.uses {
			m.loop.uses = append(m.loop.uses, used.inOuterLoop())
		}
	}
	return m.afterLast(s, l, changed)
}

// afterLast gives the variables that a loop has changed the values of its last round, if it has had one.
func (m *machine) afterLast(s *state, l *loop, changed map[key]*value) *state {
	if m.loop != nil {
		for _, k := range m.inOrder(changed) {
			m.set(s, k, m.unavailable(k.column(), changed[k].Type(), refusal("reading %s after an inner loop has set it", k)))
		}
		return s
	}
	last := l.rows
	last.Rows = &ir.Limit{Input: last.Rows, Order: ir.Reversed(last.OrderKeys()), Count: 1}
	last = m.result("last round", last)
	ran, skipped := m.split(s, m.expr(m.condition(&ir.Subquery{Kind: ir.Exists, Rows: last.Rows})))
	for _, k := range m.inOrder(changed) {
		v := changed[k]
		if v.field > 0 {
			v = &value{Value: v.Held(&ir.Subquery{Kind: ir.Scalar, Rows: last.Rows, Column: last.Fields[v.field-1].Column})}
		}
		m.set(ran, k, v)
	}
	return m.rejoin(s.when, m.escapes(), ran, skipped)
}
