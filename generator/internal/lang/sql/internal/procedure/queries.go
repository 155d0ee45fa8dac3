package procedure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// row is one of a query's, on each run or for each row of the loop. Its values are null where there is none.
type row struct {
	names  []string
	values []*value
	// isFound and hasMore are conditions. After err they are unavailable, and there are no values.
	isFound, hasMore *value
	err              error
}

// lookUp gives the first row of a query, or its last.
func (m *machine) lookUp(s *state, query *syntax.Query, takesLast bool) (found row) {
	found.err = m.refused[m.current]
	if found.err == nil && m.loop != nil {
		m.noteUses(s, m.current)
		found = m.lookUpEach(s, query, takesLast)
	} else if found.err == nil {
		binder := m.binder(s)
		result := binder.Listed(query)
		if found.err = binder.Err(); found.err == nil {
			found = m.firstOf(s, result, takesLast)
		}
	}
	if found.err != nil {
		found.isFound = constantOr(m.condition(ir.IsTrue(m.expr(m.unavailable("is_found", ir.Boolean.Type(), m.excuse(found.err))))))
		found.hasMore = constant(ir.Bool(false))
	}
	return found
}

// constantOr gives a condition as a value.
func constantOr(condition *value) *value { return cmp.Or(condition, constant(ir.Bool(true))) }

func (m *machine) firstOf(s *state, result *bind.Result, takesLast bool) (found row) {
	rows := result.Stream().Where(m.expr(s.when))
	found.hasMore = constant(ir.Bool(false))
	if !result.IsSingle() {
		rows = rows.Named("candidates")
		count := ir.Bind("row_count", ir.CountRows())
		counted := &ir.Subquery{Kind: ir.Scalar, Rows: &ir.Group{Input: rows.Rows, Bindings: []ir.Binding{count}}, Column: count.Column}
		found.hasMore = m.condition(ir.IsTrue(ir.Compare(ir.OpGt, counted, ir.Whole(1))))
		order := rows.OrderKeys()
		if takesLast {
			order = ir.Reversed(order)
		}
		m.noteOrder(rows)
		rows.Rows = &ir.Limit{Input: rows.Rows, Order: order, Count: 1}
	}
	name := "selected"
	if into, ok := m.current.Action.(*syntax.SelectInto); ok && len(into.Targets) > 0 {
		name = keyOf(into.Targets[0]).column()
	}
	rows = m.result(name, rows)
	if !ir.HasOneRow(result.Rows) {
		found.isFound = m.condition(&ir.Subquery{Kind: ir.Exists, Rows: rows.Rows})
	}
	for _, output := range result.Outputs {
		held := output.Value.Held(&ir.Subquery{Kind: ir.Scalar, Rows: rows.Rows, Column: output.Column})
		found.names, found.values = append(found.names, output.Name), append(found.values, &value{Value: held})
	}
	return found
}

// noteOrder labels the step where the database takes one of several rows that are in no sure order.
func (m *machine) noteOrder(rows ir.Stream) {
	if !rows.OrderIsSure() && (m.Dialect == ir.PostgreSQL || m.Dialect == ir.SQLServer) {
		m.Binder().Notes.Add(diag.AssumedOrder, "")
	}
}

// joinEach joins the loop's rows to those that a query gives for each. The last field is true for a row that was found.
func (m *machine) joinEach(s *state, query *syntax.Query, keepUnmatched bool) (joined ir.Stream, outputs []bind.Output, err error) {
	binder, rows := m.Binder(), m.loop.rows
	m.variables(binder, s, true)
	// In brackets it is not made part of the join, where the mark would be true for every row.
	each := bind.Each{Rows: rows, Parameters: ir.AsExprs(rows.Columns()), KeepUnmatched: keepUnmatched}
	joined = binder.LowerEach(&syntax.Query{Body: query, Parameters: true}, each, func(result *bind.Result) ir.Stream {
		binder.RequireListed(result)
		outputs = result.Outputs
		return result.Stream().Add("is_found", ir.Value{Expr: ir.Bool(true)})
	})
	return joined, outputs, binder.Err()
}

func (m *machine) lookUpEach(s *state, query *syntax.Query, takesLast bool) (found row) {
	joined, outputs, err := m.joinEach(s, query, !isAggregate(query, m.Dialect))
	if found.err = err; err != nil {
		return found
	}
	l := m.loop
	known := len(l.rows.Fields)
	fields, position := joined.Fields[known:], joined.Fields[l.position-1].Column
	var hasMore ir.Expr = ir.Bool(false)
	if len(joined.Key) != len(l.rows.Key) {
		order := slices.DeleteFunc(joined.Order.All(), func(key ir.SortKey) bool { return key.Value == position })
		if takesLast {
			order = ir.Reversed(order)
		}
		m.noteOrder(joined)
		var nth, count *ir.Column
		joined, count = joined.Compute("row_count", &ir.Window{Func: "count", Partition: []ir.Expr{position}, Type: ir.CountRows().Type})
		joined, nth = joined.Compute("row_position", ir.RowNumber(order, position))
		joined, hasMore = joined.Where(ir.Eq(nth, ir.Whole(1))), ir.Compare(ir.OpGt, count, ir.Whole(1))
	}
	l.setRows(joined.Rows, joined.Fields[:known])
	for i, output := range outputs {
		found.names, found.values = append(found.names, output.Name), append(found.values, l.add(output.Name, output.Value.Held(fields[i].Column)))
	}
	found.hasMore = m.condition(hasMore)
	if !isAggregate(query, m.Dialect) {
		found.isFound = m.condition(ir.IsNotNull(fields[len(outputs)].Column))
	}
	l.rows = l.rows.Named("looked up")
	return found
}

// isAggregate reports whether a query gives one row whatever it reads.
func isAggregate(query *syntax.Query, dialect ir.Dialect) bool {
	body := plainSelect(query)
	return body != nil && body.GroupBy == nil && body.Having == nil && slices.ContainsFunc(body.Items, func(item syntax.Item) bool {
		return syntax.Any(item.Value, func(e syntax.Expr) bool {
			call, isCall := e.(*syntax.Call)
			return isCall && call.Over == nil && scalar.IsAggregate(call, dialect)
		})
	})
}

// take gives variables the values of a row.
func (m *machine) take(s *state, targets []*syntax.Local, found row) {
	if s == nil {
		return
	}
	if len(targets) == 1 && targets[0].Of.IsRecord && targets[0].Field == "" {
		if found.err != nil {
			m.fail(found.err)
		}
		record := targets[0].Of
		targets = nil
		for _, name := range m.fieldNames(record, found.names) {
			targets = append(targets, &syntax.Local{Of: record, Field: strings.ToLower(name)})
		}
	}
	if found.err == nil && len(targets) > len(found.values) {
		m.fail(diag.KettleFails.Gapf("a query gives %d values to %d variables", len(found.values), len(targets)))
	}
	for i, target := range targets {
		m.assign(s, target, func(binder *bind.Binder) scalar.Value {
			if found.err != nil {
				return binder.Fail(found.err)
			}
			return m.held(found.values[i])
		})
	}
}

// fieldNames gives those of a record. One that is declared like a table's row has that table's, by position.
func (m *machine) fieldNames(record *syntax.Declaration, given []string) (names []string) {
	if record.LikeTable == nil {
		return given
	}
	version := m.tables.Latest(m.nameOf(record.LikeTable))
	if version == nil || !version.Schema.Closed {
		return given
	}
	for _, column := range version.Schema.Columns[:min(len(given), len(version.Schema.Columns))] {
		names = append(names, column.Name)
	}
	return names
}

func (m *machine) selectInto(s *state, into *syntax.SelectInto) *state {
	if len(into.Targets) == 0 && !m.readsStatus {
		return s
	}
	when, escapes := s.when, m.escapes()
	if m.Dialect == ir.SQLServer && readsAny(into.Query, into.Targets) {
		m.refuse("a SELECT that reads a variable which it sets for each of its rows")
	}
	found := m.lookUp(s, into.Query, m.Dialect == ir.SQLServer)
	m.forget(s, syntax.RowCountStatus, ir.BigInt)
	m.set(s, key{name: syntax.FoundStatus}, constantOr(found.isFound))
	if m.readsStatus && len(into.Targets) > 0 && m.isNever(found.hasMore) {
		m.set(s, key{name: syntax.RowCountStatus}, m.hold("row_count", scalar.Value{Expr: ir.If(m.expr(found.isFound), ir.Whole(1), ir.Whole(0))}))
	}
	var caught *state
	if len(into.Targets) > 0 && (into.Strict || m.Dialect == ir.MySQL) {
		escapes := m.escapes()
		caught, s = m.split(s, m.expr(found.hasMore))
		if caught = m.signal(caught, tooManyRows, "a SELECT INTO finds more than one row"); caught == nil {
			s = m.rejoin(when, escapes, s)
		}
	}
	if s == nil || len(into.Targets) == 0 {
		return cmp.Or(s, caught)
	}
	_, handler := m.handlerOf(syntax.NotFound)
	isNull := func(target *syntax.Local) bool {
		old := s.values[keyOf(target)]
		return old != nil && old.field == 0 && ir.IsNullLiteral(old.Expr) && m.loop == nil
	}
	keepsValues := m.Dialect != ir.PostgreSQL && (handler != nil || slices.ContainsFunc(into.Targets, func(t *syntax.Local) bool { return !isNull(t) }))
	if !into.Strict && !keepsValues {
		m.take(s, into.Targets, found)
		return m.rejoin(when, escapes, s, caught)
	}
	s, missing := m.split(s, m.expr(found.isFound))
	if m.take(s, into.Targets, found); into.Strict {
		missing = m.signal(missing, syntax.NotFound, "a SELECT INTO finds no row")
	} else if m.Dialect == ir.MySQL {
		missing = m.warnOfNoRow(missing)
	}
	return m.rejoin(when, escapes, s, missing, caught)
}

// readsAny reports whether the list of a select reads one of some variables.
func readsAny(query *syntax.Query, variables []*syntax.Local) bool {
	body, _ := query.Body.(*syntax.Select)
	return body != nil && slices.ContainsFunc(body.Items, func(item syntax.Item) bool {
		return slices.ContainsFunc(variables, func(variable *syntax.Local) bool { return reads(item.Value, keyOf(variable)) })
	})
}

func reads(e syntax.Expr, k key) bool {
	return syntax.Any(e, func(e syntax.Expr) bool { return isVariable(e, k) })
}

func isVariable(e syntax.Expr, k key) bool {
	local, isLocal := e.(*syntax.Local)
	return isLocal && keyOf(local) == k
}

// forget makes a status unavailable.
func (m *machine) forget(s *state, status string, base ir.Base) {
	if m.readsStatus {
		m.set(s, key{name: status}, m.unavailable("status", base.Type(), refusal("reading %s after this kind of statement", status)))
	}
}

// forgetCount follows a statement after which MySQL and SQL Server no longer tell how many rows the last change has touched.
func (m *machine) forgetCount(s *state) {
	if m.Dialect == ir.MySQL || m.Dialect == ir.SQLServer {
		m.forget(s, syntax.RowCountStatus, ir.BigInt)
	}
}
