package procedure

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// change runs a plain statement, on the runs or for the rounds that come to it.
func (m *machine) change(s *state, statement *syntax.Statement) {
	if !m.isNeeded(statement) {
		return
	}
	if m.routine != nil || statement.InBlock {
		m.tables.isAtomic = m.tables.isAtomic || m.Dialect == ir.PostgreSQL || m.Dialect == ir.Oracle
	}
	m.noteUses(s, statement)
	if m.readsStatus && len(statement.Targets) > 0 {
		m.count(s, statement)
	}
	err := m.refused[statement]
	if err == nil {
		err = m.apply(s, statement, false)
	}
	if err != nil && m.loop != nil && m.refused[statement] == nil && m.apply(s, statement, true) == nil {
		for _, used := range m.loop.uses {
			used.seesItself = used.seesItself || used.statement == statement
		}
		return
	}
	if err != nil {
		m.spoil(statement, err)
	}
}

// isNeeded reports false for the DROP of a temporary table that is not there, and for making one that is, if it is missing.
func (m *machine) isNeeded(statement *syntax.Statement) bool {
	isAbsent := func(table *syntax.Table) bool { return m.isTemporary(table) && !m.tables.exists(table.Name) }
	switch action := statement.Action.(type) {
	case *syntax.Empty:
		return !action.Drops || slices.ContainsFunc(statement.Targets, func(table *syntax.Table) bool { return !isAbsent(table) })
	case *syntax.Create:
		if target := statement.Targets[0]; m.isTemporary(target) {
			return !action.IfMissing || isAbsent(target)
		}
	}
	if i := slices.IndexFunc(slices.Concat(statement.Targets, statement.Uses.Tables), isAbsent); i >= 0 {
		m.refuse("using %s, which is also the name of a temporary table,", slices.Concat(statement.Targets, statement.Uses.Tables)[i].Name)
	}
	return true
}

// apply lowers a statement. With isApart, it takes the rounds of the loop to use different rows.
func (m *machine) apply(s *state, statement *syntax.Statement, isApart bool) error {
	var each *bind.Each
	when := m.expr(s.when)
	if l := m.loop; l != nil {
		each, when = &bind.Each{Rows: l.rows.Where(when), Parameters: ir.AsExprs(l.rows.Columns()), Apart: isApart}, ir.Bool(true)
	}
	m.tables.when, m.tables.guarded = when, nil
	defer func() { m.tables.when = nil }()
	if !ir.IsBool(when, true) {
		statement = m.guarded(statement, s.when)
	}
	before := len(m.tables.writes)
	err := m.Apply(statement, each, func(w *bind.Writer) {
		if m.variables(w.Binder, s, each != nil); each == nil {
			w.Parameters, w.When = m.parameters, when
		}
	})
	if m.tables.gap != nil {
		if isWantOfTypes(m.tables.gap) {
			m.Binder().Evidence().Rewrites(diag.AsGap(m.tables.gap).Needs[0])
		}
		m.fail(m.tables.gap)
	}
	if err != nil {
		m.tables.undo(before)
	}
	return err
}

// guarded puts a condition into an INSERT, an UPDATE or a DELETE, so that its write needs none.
func (m *machine) guarded(statement *syntax.Statement, when *value) *syntax.Statement {
	switch action := statement.Action.(type) {
	case *syntax.Insert:
	case *syntax.Change:
		change, condition := *action, &syntax.Local{Of: &syntax.Declaration{}}
		if m.fixed[condition], change.Where = when, condition; action.Where != nil {
			change.Where = operator("and", append(syntax.Conjuncts(action.Where), condition)...)
		}
		statement = new(*statement)
		statement.Action = &change
	default:
		return statement
	}
	m.tables.guarded = m.tables.Latest(m.nameOf(statement.Targets[0])).Table
	return statement
}

// spoil makes a gap of the table that a statement of a routine changes, and of no other.
func (m *machine) spoil(statement *syntax.Statement, err error) {
	switch statement.Action.(type) {
	case *syntax.Insert, *syntax.Change, *syntax.Merge:
	default:
		m.fail(err)
	}
	if m.routine == nil && !statement.InBlock || len(statement.Uses.Objects) > 0 {
		m.fail(err)
	}
	gap := diag.AsGap(within(m.routine, m.excuse(err)))
	for _, target := range statement.Targets {
		name := m.nameOf(target)
		version := m.tables.Latest(name)
		if !version.Schema.Closed {
			m.fail(err) // Its readers would miss the columns that the statement writes.
		}
		m.tables.spoiled[version.Table] = true
		m.tables.Write(name, table.Write(ir.Update, table.Target{Version: version}.Stored().Where(&ir.Unavailable{Type: ir.Boolean.Type(), Gap: gap})))
	}
}

// count sets the statuses by the rows that a statement is about to change.
func (m *machine) count(s *state, statement *syntax.Statement) {
	query, isExact := counting(statement.Action)
	_, isCreate := statement.Action.(*syntax.Create)
	if m.forget(s, syntax.RowCountStatus, ir.BigInt); query == nil || len(statement.Uses.Objects) > 0 {
		if !isCreate {
			m.forget(s, syntax.FoundStatus, ir.Boolean)
		}
		return
	}
	excused := m.excused
	found := m.lookUp(s, query, false)
	if m.excused = excused; found.err != nil {
		m.forget(s, syntax.FoundStatus, ir.Boolean)
		return
	}
	count := ir.Coalesce(m.expr(found.values[0]), ir.Whole(0))
	if isExact {
		m.set(s, key{name: syntax.RowCountStatus}, m.hold("row_count", scalar.Value{Expr: count}))
	}
	if !isCreate {
		m.set(s, key{name: syntax.FoundStatus}, m.hold("found", scalar.Value{Expr: ir.Compare(ir.OpGt, count, ir.Whole(0))}))
	}
}

// finish hands on the writes. A table into which only a branch or a handler that no run takes would insert gets no rows.
func (m *machine) finish() {
	for _, statement := range m.Statements {
		if _, inserts := statement.Action.(*syntax.Insert); !inserts || len(statement.Targets) == 0 {
			continue
		}
		name := m.nameOf(statement.Targets[0])
		if version := m.tables.Latest(name); version != nil && version.Schema.Closed && !m.tables.own[version] {
			m.tables.Write(name, table.Write(ir.Append, table.Target{Version: version}.NoRows()))
		}
	}
	var fails []ir.Expr
	for _, rows := range m.tables.flush() {
		count := ir.Bind("row_count", ir.CountRows())
		counted := &ir.Subquery{Kind: ir.Scalar, Rows: &ir.Group{Input: rows, Bindings: []ir.Binding{count}}, Column: count.Column}
		fails = append(fails, ir.Compare(ir.OpLt, counted, ir.Whole(0)))
	}
	if fails != nil {
		const message = "no table is changed until the rows of all have been worked out"
		m.Assert("transaction", ir.Stream{Rows: ir.OneRow()}.Where(ir.Or(fails...)).Add("reason", ir.Value{Expr: ir.Text(message), Kind: ir.KindString}), message)
	}
}
