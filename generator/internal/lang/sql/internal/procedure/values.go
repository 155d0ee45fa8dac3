package procedure

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// value is what a variable holds. It never changes, so one pointer means one value.
type value struct {
	scalar.Value
	// field, if above 0, is its place from 1 among the fields of the loop's rows. Otherwise it refers to no row.
	field int
	// copies is the field whose value it was given, if any.
	copies int
	cursor *cursor
	// over, if set, lists the loop's fields as they were when Expr was made of them. The value has no field of its own.
	over []*ir.Column
}

// key identifies a variable, or a field of a record.
type key struct {
	of *syntax.Declaration
	// name is that of a variable of the session.
	name, field string
}

func keyOf(local *syntax.Local) key {
	if local.Of.OfSession {
		return key{name: local.Of.Name}
	}
	return key{of: local.Of, name: local.Of.Name, field: local.Field}
}

func (k key) String() string { return strings.TrimSuffix(k.name+"."+k.field, ".") }

// column is its name in the SQL.
func (k key) column() string {
	return strings.ToLower(strings.TrimLeft(cmp.Or(k.field, k.name, "value"), "@"))
}

// state is one way through the code.
type state struct {
	values map[key]*value
	// when is true on the runs, or in a loop for the rows, that take this way. It is never null, and nil for all.
	when *value
}

func (s *state) under(when *value) *state { return &state{maps.Clone(s.values), when} }

func constant(e ir.Expr) *value { return &value{Value: scalar.Value{Expr: e}} }

// expr gives a value over the rows of the current loop. It gives true for nil.
func (m *machine) expr(v *value) ir.Expr {
	switch {
	case v == nil:
		return ir.Bool(true)
	case v.field > 0:
		return m.loop.rows.Fields[v.field-1].Column
	case v.over != nil:
		current := ir.Rewriter{Expr: func(_, e ir.Expr) ir.Expr {
			if column, ok := e.(*ir.Column); ok {
				return m.loop.rows.Fields[slices.Index(v.over, column)].Column
			}
			return e
		}}
		return current.Value(v.Expr)
	}
	return v.Expr
}

func (m *machine) held(v *value) scalar.Value {
	if v.field == 0 {
		return v.Value
	}
	return v.Held(m.expr(v))
}

// longestInline is how many nodes an expression may have that is repeated wherever its variable is used.
const longestInline = 12

// hold computes a value once, so that each use of it is short.
func (m *machine) hold(name string, v scalar.Value) *value {
	e, size, readsRows := folded(v.Expr), 0, false
	if isLiteral(e) {
		if e != v.Expr {
			v = v.Held(e)
		}
		return &value{Value: v}
	}
	ir.Walk(e, func(e ir.Expr) {
		subquery, isSubquery := e.(*ir.Subquery)
		_, isUnavailable := e.(*ir.Unavailable)
		size, readsRows = size+1, readsRows || isUnavailable || isSubquery && !m.results[subquery.Rows]
	})
	switch {
	case m.loop != nil:
		return m.loop.add(name, v.Held(e))
	case !readsRows && size <= longestInline && !random.In(e):
		return &value{Value: v.Held(e)}
	}
	row := m.result(name, ir.Stream{Rows: ir.OneRow()}.Add(name, ir.Value{Expr: e}))
	return &value{Value: v.Held(&ir.Subquery{Kind: ir.Scalar, Rows: row.Rows, Column: row.Fields[0].Column})}
}

// result names at most one row, which variables are read from.
func (m *machine) result(name string, rows ir.Stream) ir.Stream {
	rows = rows.Named(name)
	m.results[rows.Rows] = true
	return rows
}

// unavailable stands for a value that is not translated. It is a gap only for the tables that it reaches.
func (m *machine) unavailable(name string, t ir.Type, err error) *value {
	if !t.Known() {
		t = ir.Varchar.Type()
	}
	return m.hold(name, scalar.Value{Expr: &ir.Unavailable{Type: t.Nullable(), Gap: diag.AsGap(within(m.routine, err))}})
}

// condition holds a truth that is never null. The result is nil for one that is sure.
func (m *machine) condition(e ir.Expr) *value {
	if e = folded(e); ir.IsBool(e, true) {
		return nil
	}
	name := "condition"
	ir.Walk(e, func(e ir.Expr) {
		if column, ok := e.(*ir.Column); ok && name == "condition" {
			name = "if_" + strings.TrimPrefix(column.Name, "if_")
		}
	})
	return m.hold(name, scalar.Value{Expr: e})
}

// longestWay is how many nodes the condition of a way through a loop may have, and still be repeated.
const longestWay = 6

// way is condition, for the when of a state. One that only joins a few of the loop's truths needs no field.
func (m *machine) way(e ir.Expr) *value {
	if e = folded(e); m.loop == nil || isLiteral(e) {
		return m.condition(e)
	}
	fields, size, onlyJoins := m.loop.rows.Columns(), 0, true
	ir.Walk(e, func(e ir.Expr) {
		column, _ := e.(*ir.Column)
		operation, isOperation := e.(*ir.Operation)
		size, onlyJoins = size+1, onlyJoins && (slices.Contains(fields, column) || isOperation && operation.Type.Base == ir.Boolean)
	})
	if size > longestWay || !onlyJoins {
		return m.condition(e)
	}
	return &value{Value: scalar.Value{Expr: e}, over: fields}
}

func (m *machine) isNever(when *value) bool { return ir.IsBool(m.expr(when), false) }

// split parts a state by a truth that is never null. Either part is nil if no run takes it.
func (m *machine) split(s *state, truth ir.Expr) (holds, fails *state) {
	if when := m.way(ir.And(m.expr(s.when), truth)); !m.isNever(when) {
		holds = s.under(when)
	}
	if when := m.way(ir.And(m.expr(s.when), ir.Not(truth))); !m.isNever(when) {
		fails = s.under(when)
	}
	if holds == nil || fails == nil {
		cmp.Or(holds, fails, &state{}).when = s.when
	}
	return holds, fails
}

// merge joins ways that no run takes two of. It leaves out those that are nil, and gives nil for none.
func (m *machine) merge(ways ...*state) *state {
	if ways = slices.DeleteFunc(ways, func(s *state) bool { return s == nil }); len(ways) < 2 {
		return cmp.Or(ways...)
	}
	var whens []ir.Expr
	all := map[key]*value{}
	for _, way := range ways {
		whens = append(whens, m.expr(way.when))
		maps.Copy(all, way.values)
	}
	for _, k := range m.inOrder(all) {
		if slices.ContainsFunc(ways, func(way *state) bool { return !isSame(way.values[k], all[k]) }) {
			all[k] = m.choose(k, ways)
		}
	}
	return &state{all, m.way(ir.Or(whens...))}
}

// inOrder lists some variables by when each was first given a value.
func (m *machine) inOrder(values map[key]*value) []key {
	return slices.SortedFunc(maps.Keys(values), func(a, b key) int { return m.numbers[a] - m.numbers[b] })
}

func isSame(a, b *value) bool {
	if a == nil || b == nil || a == b {
		return a == b
	}
	first, _ := ir.AsLiteral(a.Expr)
	second, _ := ir.AsLiteral(b.Expr)
	return a.field == 0 && b.field == 0 && first != nil && second != nil && first.Text == second.Text && first.Null == second.Null
}

// choose gives a variable the value that it has on the way that is taken.
func (m *machine) choose(k key, ways []*state) *value {
	binder := m.Binder()
	var tests, results []scalar.Value
	for _, way := range ways {
		v := cmp.Or(way.values[k], null())
		if v.cursor != nil {
			return null()
		}
		tests, results = append(tests, scalar.Value{Expr: m.expr(way.when)}), append(results, m.held(v))
	}
	chosen := binder.Choose(tests[:len(tests)-1], results)
	if err := binder.Err(); err != nil {
		return m.unavailable(k.column(), results[0].Type(), err)
	}
	if column, isDeclared := m.declared[k]; isDeclared && chosen.Type().SameStorage(column.Type) {
		chosen = binder.AsVariable(chosen.Expr, column)
	}
	return m.hold(k.column(), chosen)
}

func null() *value { return &value{Value: scalar.Value{Expr: ir.Null(ir.Type{}), Untyped: true}} }

func (m *machine) set(s *state, k key, v *value) {
	if m.numbers[k] == 0 {
		m.numbers[k] = len(m.numbers) + 1
	}
	s.values[k] = v
}

// get gives a variable's value, or nil if it has none.
func (m *machine) get(s *state, k key) *value {
	v := s.values[k]
	for l := m.loop; l != nil; l = l.outer {
		if total := l.totals[k]; total != nil {
			return total
		}
		if v == l.entry.values[k] {
			l.relies[k] = true
		}
	}
	return v
}

// variables gives a binder the values of a state. With perRow it reads those that vary as parameters.
func (m *machine) variables(binder *bind.Binder, s *state, perRow bool) {
	binder.Local = func(local *syntax.Local) bind.Local {
		if v := m.fixed[local]; v != nil {
			return bind.Local{Value: v.Value}
		}
		k := keyOf(local)
		switch v := m.get(s, k); {
		case k.name == syntax.OpenStatus && m.inTransaction:
			return bind.Local{Value: scalar.Value{Expr: ir.Whole(1)}}
		case k.name == syntax.ErrorStatus, k.name == syntax.OpenStatus:
			return bind.Local{Value: scalar.Value{Expr: ir.Whole(0)}}
		case v == nil && local.Of.IsRecord:
			return bind.Local{Value: binder.Refuse("a whole record, or its field before a row has filled it, as in %s,", k)}
		case v == nil:
			return bind.Local{Value: binder.Refuse("reading %s, which the script has not set,", k)}
		case perRow:
			return bind.Local{Value: v.Value, Varies: v.field > 0, Parameter: v.field - 1}
		default:
			return bind.Local{Value: m.held(v)}
		}
	}
}

// binder binds expressions over the rows of the current loop, if there is one.
func (m *machine) binder(s *state) *bind.Binder {
	binder := m.Binder()
	if m.variables(binder, s, false); m.loop != nil {
		binder.Parameters = ir.AsExprs(m.loop.rows.Columns())
	} else {
		binder.Parameters = m.parameters
	}
	return binder
}

// columnOf describes what a variable can hold. It reports false for one that holds anything.
func (m *machine) columnOf(d *syntax.Declaration) (column ir.TableColumn, isTyped bool) {
	if d.LikeColumn != "" {
		if version := m.tables.Latest(m.nameOf(d.LikeTable)); version != nil {
			column, isTyped = version.Schema.Column(d.LikeColumn)
		}
	} else if d.Type.Name != "" {
		column, isTyped = types.Of(d.Type, m.Dialect), true
	}
	column.Name, column.Serial, column.Default, column.Type = d.Name, false, nil, column.Type.Nullable()
	return column, isTyped && (column.Type.Known() || d.LikeColumn == "")
}

// assign gives a variable what a function binds. If that is not translated, the variable has an unavailable value.
func (m *machine) assign(s *state, target *syntax.Local, bound func(*bind.Binder) scalar.Value) {
	k, binder := keyOf(target), m.binder(s)
	v := binder.Plain(bound(binder))
	copies := m.fieldOf(v.Expr)
	column, isTyped := m.columnOf(target.Of)
	if isTyped && target.Field == "" && binder.Err() == nil {
		m.declared[k] = column
		if from := v.Type(); !from.SameStorage(column.Type) && !(from.IsWhole() && column.Type.IsExact()) {
			copies = 0
		}
		v = m.converted(binder, v, target.Of, column)
	}
	if err := cmp.Or(m.refused[m.current], binder.Err()); err != nil {
		m.set(s, k, m.unavailable(k.column(), column.Type, m.excuse(err)))
		return
	}
	if e := folded(v.Expr); s.when != nil && mayFail(e) {
		// It may fail on the runs that do not come here.
		v = v.Held(ir.If(m.expr(s.when), e, nil))
	}
	assigned := m.hold(k.column(), v)
	assigned.copies = copies
	if m.set(s, k, assigned); target.Of.NotNull {
		m.assert(m.both(s.when, m.condition(ir.IsNull(m.expr(assigned)))), k.String()+" may not be null")
	}
}

// mayFail reports false for an expression that only compares and chooses.
func mayFail(e ir.Expr) (may bool) {
	ir.Walk(e, func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.Macro:
			may = true
		case *ir.Call:
			may = may || e.Func != "coalesce"
		case *ir.Cast:
			may = may || ir.TypeOf(e.Value).Base != e.Type.Base || e.Type.Base == ir.Decimal
		case *ir.Operation:
			may = may || e.Type.IsNumeric()
		}
	})
	return may
}

// fieldOf gives the field that a column is, or is a copy of. It gives 0 for any other expression.
func (m *machine) fieldOf(e ir.Expr) int {
	column, isColumn := e.(*ir.Column)
	if !isColumn || m.loop == nil {
		return 0
	}
	if i := slices.Index(m.loop.rows.Columns(), column); i >= 0 {
		return cmp.Or(m.loop.values[i].copies, i+1)
	}
	return 0
}

// converted gives a value as a declared variable holds it. A constant that fits stays one.
func (m *machine) converted(binder *bind.Binder, v scalar.Value, d *syntax.Declaration, column ir.TableColumn) scalar.Value {
	text, isText := textOf(v.Expr)
	n, isWhole := wholeOf(folded(v.Expr))
	switch to := column.Type; {
	case isText && to.Base == ir.Varchar && !column.IsFixedWidth() && column.Members == nil && (!column.Length.Set || utf8.RuneCountInString(text) <= column.Length.N):
		return binder.AsVariable(v.Expr, column)
	case isWhole && to.Base == ir.Boolean && (n == 0 || n == 1):
		return binder.AsVariable(ir.Bool(n == 1), column)
	case isWhole && to.IsWhole() && n >= 0 && n <= math.MaxInt8:
		return binder.AsVariable(folded(ir.CastTo(ir.Whole(n), to)), column)
	case d.LikeColumn != "":
		return binder.InColumn(v, column)
	}
	return binder.Plain(binder.InVariable(v, d.Name, d.Type))
}

// excuse lets the run go on after something that is not translated, and stops it at any other gap.
func (m *machine) excuse(err error) error {
	if diag.AsGap(err).Code != scalar.Untranslated {
		m.fail(err)
	}
	m.excused = cmp.Or(m.excused, within(m.routine, err))
	return err
}

// test gives the truth of a condition, with null as false.
func (m *machine) test(s *state, condition syntax.Expr) ir.Expr {
	binder := m.binder(s)
	truth := folded(ir.IsTrue(folded(binder.Truth(condition))))
	if err := cmp.Or(m.refused[m.current], binder.Err()); err != nil {
		return ir.IsTrue(m.expr(m.unavailable("condition", ir.Boolean.Type(), m.excuse(err))))
	}
	if s.when != nil && mayFail(truth) {
		truth = ir.If(m.expr(s.when), truth, ir.Bool(false))
	}
	return ir.IsTrue(m.expr(m.condition(truth)))
}
