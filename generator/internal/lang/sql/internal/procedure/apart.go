package procedure

import (
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A loop runs its statements in turn for each row, and the translation runs each statement for all rows. That is the same
// where no statement sees what another has written in a different round.

// use is a statement's use of a table inside a loop.
type use struct {
	table     *ir.Table
	statement *syntax.Statement
	// visit tells two runs of one statement apart, as in a routine that is called twice.
	visit           int
	writes, appends bool
	// seesItself is set where the statement would see its own earlier rounds.
	seesItself bool
	// keys holds, for some columns, the field that each row which it reads or writes has there. changes are the columns that it updates.
	keys    map[string]int
	changes []string
}

func (u *use) inOuterLoop() *use {
	outer := *u
	outer.keys = nil
	return &outer
}

func (m *machine) noteUses(s *state, statement *syntax.Statement) {
	isNoted := func(u *use) bool { return u.statement == statement && u.visit == m.steps }
	if m.loop != nil && statement != nil && !slices.ContainsFunc(m.loop.uses, isNoted) {
		m.loop.uses = append(m.loop.uses, m.usesOf(s, statement, keyConditions(statement))...)
	}
}

func (m *machine) usesOf(s *state, statement *syntax.Statement, conditions map[*syntax.Table]map[string]*syntax.Local) (uses []*use) {
	for _, table := range slices.Concat(statement.Targets, statement.Uses.Tables) {
		version := m.tables.Latest(m.nameOf(table))
		if version == nil || givesType(statement, table) {
			continue
		}
		used := &use{table: version.Table, statement: statement, visit: m.steps, writes: slices.Contains(statement.Targets, table), keys: map[string]int{}}
		for _, beneath := range bind.Beneath(version, m.Dialect, func(t *syntax.Table) *ir.Version { return m.tables.Latest(m.nameOf(t)) }) {
			uses = append(uses, &use{table: beneath, statement: statement, visit: m.steps, seesItself: true})
		}
		equal := conditions[table]
		switch action := statement.Action.(type) {
		case *syntax.Insert:
			if used.writes {
				used.appends, equal = action.Conflict == nil, insertedVariables(action, version.Schema)
			}
			if used.writes && !used.appends {
				equal = nil // It may meet a row by another key.
			}
		case *syntax.Change:
			for _, assignment := range action.Set {
				used.changes = append(used.changes, strings.ToLower(assignment.Column.Name))
			}
		}
		for column, variable := range equal {
			if v := s.values[keyOf(variable)]; v != nil && v.field > 0 && m.loop.totals[keyOf(variable)] == nil {
				used.keys[column] = m.fieldOf(m.expr(v))
			}
		}
		uses = append(uses, used)
	}
	return uses
}

// givesType reports whether a statement names a table only for the type of a variable.
func givesType(statement *syntax.Statement, table *syntax.Table) bool {
	declare, _ := statement.Action.(*syntax.Declare)
	return declare != nil && slices.ContainsFunc(declare.Variables, func(d *syntax.Declaration) bool { return d.LikeTable == table })
}

// insertedVariables gives the columns in which an insert stores a variable as it is.
func insertedVariables(insert *syntax.Insert, schema *ir.Schema) map[string]*syntax.Local {
	stored, names := map[string]*syntax.Local{}, insert.Columns
	if names == nil {
		for _, column := range schema.Columns {
			names = append(names, column.Name)
		}
	}
	if body := plainSelect(insert.Query); body != nil && len(body.Items) == len(names) {
		for i, item := range body.Items {
			if variable, ok := item.Value.(*syntax.Local); ok && (variable.Column == nil || body.From == nil) {
				stored[strings.ToLower(names[i])] = variable
			}
		}
	}
	return stored
}

// keyConditions gives, for the tables of a statement, the columns that its WHERE makes equal to a variable.
func keyConditions(statement *syntax.Statement) map[*syntax.Table]map[string]*syntax.Local {
	found := map[*syntax.Table]map[string]*syntax.Local{}
	var visit func(e syntax.Expr) bool
	filter := func(from syntax.Source, where syntax.Expr) {
		for _, table := range syntax.Tables(from) {
			found[table] = equalVariables(table, where, from == syntax.Source(table))
		}
		syntax.Any(where, visit)
	}
	query := func(query *syntax.Query) {
		if body, ok := query.Body.(*syntax.Select); ok {
			filter(body.From, body.Where)
			for _, item := range body.Items {
				syntax.Any(item.Value, visit)
			}
		}
	}
	visit = func(e syntax.Expr) bool {
		if subquery, ok := e.(*syntax.Subquery); ok {
			query(subquery.Query)
		}
		return false
	}
	var values []syntax.Expr
	switch action := statement.Action.(type) {
	case *syntax.Change:
		filter(action.From, action.Where)
	case *syntax.Insert:
		query(action.Query)
	case *syntax.SelectInto:
		query(action.Query)
	case *syntax.If:
		values = action.Conditions
	case *syntax.Assign:
		values = action.Values
	}
	for _, e := range values {
		syntax.Any(e, visit)
	}
	return found
}

func equalVariables(table *syntax.Table, where syntax.Expr, isAlone bool) map[string]*syntax.Local {
	equal := map[string]*syntax.Local{}
	for _, conjunct := range syntax.Conjuncts(where) {
		call, _ := conjunct.(*syntax.Call)
		if call == nil || call.Name != "=" {
			continue
		}
		for i, side := range call.Args {
			column, _ := side.(*syntax.Column)
			variable, _ := call.Args[1-i].(*syntax.Local)
			if column != nil && variable != nil && (column.Table == "" && isAlone || strings.EqualFold(column.Table, table.Called())) {
				equal[strings.ToLower(column.Name)] = variable
			}
		}
	}
	return equal
}

// checkRounds makes sure that no round of a loop sees what another has written.
func (m *machine) checkRounds(l *loop) {
	seen := map[*ir.Table]bool{}
	for _, first := range l.uses {
		if !first.writes || seen[first.table] {
			continue
		}
		seen[first.table] = true
		uses := slices.DeleteFunc(slices.Clone(l.uses), func(u *use) bool { return u.table != first.table })
		isOthers := func(u *use) bool { return u.visit != first.visit || u.statement != first.statement }
		name, schema := first.table.Name.Name, m.tables.schemaOf(first.table)
		appenders := slices.DeleteFunc(slices.Clone(uses), func(u *use) bool { return !u.appends })
		if len(appenders) > 1 && slices.ContainsFunc(schema.Columns, func(c ir.TableColumn) bool { return c.Serial || c.Sequence.Name != "" }) {
			m.refuse("a loop in which several statements number new rows of %s", name)
		}
		if len(appenders) < len(uses) && slices.ContainsFunc(uses, func(u *use) bool { return isOthers(u) || u.seesItself }) {
			m.requireApart(l, name, schema, uses)
		}
	}
}

// requireApart fails the build unless the rounds use different rows of a table. It is a gap where no key tells those apart.
func (m *machine) requireApart(l *loop, name string, schema *ir.Schema, uses []*use) {
	keys := maps.Clone(uses[0].keys)
	for _, used := range uses {
		maps.DeleteFunc(keys, func(column string, field int) bool {
			return used.keys[column] != field || slices.Contains(used.changes, column)
		})
	}
	if len(keys) == 0 {
		m.refuse("a loop in which a round may see what an earlier one has written to %s", name)
	}
	binder, rows := m.Binder(), l.rows
	group, count := &ir.Group{}, ir.Bind("rounds", ir.CountRows())
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		column := l.rows.Fields[keys[name]-1].Column
		compared := scalar.Value{Expr: column}
		if declared, isKnown := schema.Column(name); isKnown && declared.Type.Base == ir.Varchar && column.Type.Base == ir.Varchar {
			compared = binder.Read(column, declared)
		}
		rows, column = rows.Where(ir.IsNotNull(column)).Compute(name+"_key", binder.Key(compared))
		if !slices.Contains(group.Keys, column) {
			group.Keys = append(group.Keys, column)
		}
	}
	if err := binder.Err(); err != nil {
		m.fail(err)
	}
	group.Input, group.Bindings = rows.Rows, []ir.Binding{count}
	binder.Notes.Add(roundsApart, name)
	m.check(ir.Stream{Rows: group}.Where(ir.Compare(ir.OpGt, count.Column, ir.Whole(1))), "two rounds of a loop use the same rows of "+name)
}
