package bind

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// MySQL works out a select list from left to right, for one row after another. A variable that the list assigns is so a window
// function: of the row before where it is read ahead of its assignment, and of all rows so far where that reads it too.

// userVariable is what a statement has done with one so far.
type userVariable struct {
	// initial is what a select of one row has assigned, as in FROM (SELECT @n := 0).
	initial *scalar.Value
	// isUsed is set once it has been read as a constant, or assigned for each row. After the latter it has no one value.
	isUsed, runs bool
}

// running is the variables that one select list assigns.
type running struct {
	selection *selection
	byName    map[string]*runningVariable
	// ahead holds the reads that come before their variable's assignment.
	ahead    map[*syntax.UserVariable]bool
	position *ir.Column
}

type runningVariable struct {
	assignment *syntax.UserVariable
	// value is the variable after each row's assignment, once that has been worked out.
	value     *scalar.Value
	isPending bool
}

func (b *Binder) userVariable(name string) *userVariable {
	if b.userVariables == nil {
		b.userVariables = map[string]*userVariable{}
	}
	if b.userVariables[name] == nil {
		b.userVariables[name] = &userVariable{}
	}
	return b.userVariables[name]
}

func isAssignment(e syntax.Expr) bool {
	variable, ok := e.(*syntax.UserVariable)
	return ok && variable.Value != nil
}

func usesVariable(e syntax.Expr) bool {
	return syntax.Any(e, func(e syntax.Expr) bool { _, ok := e.(*syntax.UserVariable); return ok })
}

// projectAssigning is project for a select list that assigns variables. It reports false, and does nothing, for any other.
func (b *Binder) projectAssigning(s *selection, order []syntax.SortKey) bool {
	if !slices.ContainsFunc(s.items, func(entry item) bool { return syntax.Any(entry.Value, isAssignment) }) {
		return false
	}
	if s.each != nil || s.scope.outer != nil {
		b.Refuse("assigning a variable in a subquery, or in a query that is run for each row,")
	}
	if s.windowed = true; s.From == nil || s.scope.group != nil && len(s.GroupBy) == 0 {
		b.initialize(s)
		return true
	}
	r := &running{selection: s, byName: map[string]*runningVariable{}, ahead: map[*syntax.UserVariable]bool{}}
	for i, entry := range s.items {
		s.items[i].Value = withOneAssignment(entry.Value)
		b.listAssignments(r, s.items[i].Value, true)
	}
	b.numberInTurn(r, order)
	s.scope.running = r
	b.project(s, len(order) > 0)
	return true
}

// initialize lowers a select of one row, whose items give variables their first values.
func (b *Binder) initialize(s *selection) {
	for _, entry := range s.items {
		assignment, assigns := entry.Value.(*syntax.UserVariable)
		if !assigns || assignment.Value == nil {
			s.add(b.outputName(entry), b.Plain(b.itemValue(entry, s.scope)))
			continue
		}
		value, variable := b.expr(assignment.Value, s.scope), b.userVariable(assignment.Name)
		if s.add(b.outputName(entry), b.Plain(value)); ir.Contains[*ir.Column](value.Expr) {
			value = value.Held(&ir.Subquery{Kind: ir.Scalar, Rows: s.Rows, Column: s.Outputs[len(s.Outputs)-1].Column})
		}
		if variable.initial != nil || variable.isUsed {
			b.refuseAssignments(assignment)
		}
		variable.initial = &value
	}
}

func (b *Binder) refuseAssignments(variable *syntax.UserVariable) scalar.Value {
	return b.Refuse("the variable @%s, which is assigned more than once or under a condition, or is read outside the list that assigns it,", variable.Name)
}

// eagerOperators work out all their operands, in order.
var eagerOperators = []string{"+", "-", "*", "/", "negate"}

// listAssignments goes through an item in the order in which the server works it out.
func (b *Binder) listAssignments(r *running, e syntax.Expr, isSure bool) {
	variable, isVariable := e.(*syntax.UserVariable)
	call, isCall := e.(*syntax.Call)
	_, isCast := e.(*syntax.Cast)
	for _, operand := range syntax.Operands(e) {
		b.listAssignments(r, operand, isSure && (isVariable || isCast || isCall && (slices.Contains(eagerOperators, call.Name) || call.Name == "round")))
	}
	switch {
	case !isVariable:
	case variable.Value == nil:
		r.ahead[variable] = r.byName[variable.Name] == nil
	case !isSure || b.userVariable(variable.Name).isUsed:
		b.refuseAssignments(variable)
	default:
		r.byName[variable.Name] = &runningVariable{assignment: variable}
		b.userVariable(variable.Name).isUsed, b.userVariable(variable.Name).runs = true, true
	}
}

// numberInTurn numbers the rows in the order in which the server works out their select list.
func (b *Binder) numberInTurn(r *running, order []syntax.SortKey) {
	s := r.selection
	sorted := slices.DeleteFunc(slices.Clone(s.scope.from.sources), func(table *source) bool { return table.single })
	if s.scope.group != nil || s.Distinct || s.Having != nil || s.skipsRows || len(order) > 0 && len(sorted) > 1 && !sortsFirstTable(s, sorted[0], order) {
		b.Refuse("assigning a variable beside GROUP BY, DISTINCT, HAVING, OFFSET or the ORDER BY of a join, where MySQL's plan decides its value,")
	}
	number := ir.RowNumber(nil)
	for _, key := range order {
		entry := item{Item: syntax.Item{Value: key.Value}}
		if name, ok := key.Value.(*syntax.Column); ok && name.Table == "" {
			if i := indexByName(s.items, name.Name, func(entry item) string { return entry.Alias }); i >= 0 {
				entry = s.items[i]
			}
		} else if i := position(key.Value, len(s.items)); i >= 0 {
			entry = s.items[i]
		}
		if assignment, ok := entry.Value.(*syntax.UserVariable); ok && assignment.Value != nil && !usesVariable(assignment.Value) && !b.Server.IsMySQL() {
			entry.Value = assignment.Value
			b.startAtLastRow(s, assignment)
		}
		if usesVariable(entry.Value) {
			b.Refuse("sorting by a variable that the select list assigns")
			continue
		}
		number.Order = append(number.Order, b.SortKeys(b.itemValue(entry, s.scope), key)...)
	}
	s.breakTies(&number.Order, s.sequence, nil)
	r.position = s.compute("row_position", number)
	s.sequence = sequence{assumed: ir.Ascending(r.position), identity: []*ir.Column{r.position}, single: s.single}
}

// startAtLastRow follows MariaDB, which makes the assignment that it sorts by for all rows first.
func (b *Binder) startAtLastRow(s *selection, assignment *syntax.UserVariable) {
	value := b.Plain(b.expr(assignment.Value, s.scope))
	last := &ir.Window{Func: "last_value", Args: []ir.Expr{value.Expr}, Frame: ir.AllRows(), Type: value.Type().Nullable()}
	s.breakTies(&last.Order, s.sequence, nil)
	b.userVariable(assignment.Name).initial = new(value.Held(s.compute("last_"+assignment.Name, last)))
}

// sortsFirstTable reports whether the server sorts one table before it joins the others, all of which are optional.
func sortsFirstTable(s *selection, first *source, order []syntax.SortKey) bool {
	for _, other := range s.scope.from.sources {
		if other != first && !other.single && (other.node == nil || !mayBeMissing(s.From, other.node)) {
			return false
		}
	}
	return s.Where == nil && !slices.ContainsFunc(order, func(key syntax.SortKey) bool {
		columns, isPlain := keyColumns(item{Item: syntax.Item{Value: key.Value}}, s.scope.withAliases(s.Items))
		return !isPlain || columns[0] == nil || columns[0].owner != first
	})
}

func (b *Binder) variable(use *syntax.UserVariable, s *scope) scalar.Value {
	r := s.running
	if r == nil || r.byName[use.Name] == nil {
		variable := b.userVariable(use.Name)
		if variable.isUsed = true; use.Value != nil || variable.runs || variable.initial == nil {
			return b.refuseAssignments(use)
		}
		return b.readVariable(use, *variable.initial)
	}
	value := b.afterAssignment(r, r.byName[use.Name], s)
	switch {
	case use.Value != nil && !keepsItself(use):
		return value
	case use.Value != nil || !r.ahead[use]:
		return b.readVariable(use, value)
	}
	before := &ir.Window{Func: "lag", Args: []ir.Expr{value.Expr}, Order: ir.Ascending(r.position), Type: value.Type().Nullable()}
	previous := value.Held(r.selection.compute("previous_"+use.Name, before))
	return b.WithInitial(ir.Eq(r.position, ir.Whole(1)), b.readVariable(use, b.initialValue(use)), b.readVariable(use, previous))
}

func (b *Binder) readVariable(use *syntax.UserVariable, value scalar.Value) scalar.Value {
	if use.Initial == nil {
		return b.AsNewVariable(value)
	}
	// The server reads each value as the type that the variable had when the statement began.
	switch initial := b.expr(use.Initial, place{}.scope(noTables())); {
	case !initial.Type().IsNumeric():
		return b.AsNewVariable(value)
	case !value.Type().IsNumeric() || initial.Type().IsWhole() && !value.Type().IsWhole():
		return b.Refuse("the variable @%s, which changes its type,", use.Name)
	}
	return value
}

func (b *Binder) initialValue(use *syntax.UserVariable) scalar.Value {
	switch initial := b.userVariable(use.Name).initial; {
	case initial != nil:
		return *initial
	case use.Initial != nil:
		return b.expr(use.Initial, place{}.scope(noTables()))
	}
	return b.Literal(&syntax.Literal{Kind: syntax.Null})
}

func (b *Binder) afterAssignment(r *running, variable *runningVariable, s *scope) scalar.Value {
	assignment := variable.assignment
	if variable.value != nil {
		return *variable.value
	}
	if variable.isPending {
		return b.refuseRecurrence(assignment)
	}
	variable.isPending = true
	var value scalar.Value
	if readsItself(assignment.Value, assignment.Name) {
		value = b.recurrence(r, assignment, s)
	} else {
		value = b.Plain(b.expr(assignment.Value, s))
	}
	variable.value = new(value.Held(r.selection.compute(assignment.Name, value.Expr)))
	return *variable.value
}

func (b *Binder) refuseRecurrence(assignment *syntax.UserVariable) scalar.Value {
	return b.Refuse("the variable @%s, which depends on itself other than by being kept, added to or started again,", assignment.Name)
}

// recurrence gives a variable that each row keeps, adds to, or starts again. The rows from one start to the next are a stretch.
func (b *Binder) recurrence(r *running, assignment *syntax.UserVariable, s *scope) scalar.Value {
	name, rows := assignment.Name, r.selection
	var adds, restarts bool
	starts := eachOutcome(assignment.Value, name, func(e syntax.Expr) syntax.Expr {
		adds, restarts = adds || amountAdded(e, name) != nil, restarts || !readsItself(e, name)
		return wholeLiteral(map[bool]string{true: "0", false: "1"}[readsItself(e, name)])
	})
	amount := b.Plain(b.expr(eachOutcome(assignment.Value, name, func(e syntax.Expr) syntax.Expr {
		switch added := amountAdded(e, name); {
		case added != nil:
			return added
		case isRead(e, name) && adds:
			return wholeLiteral("0")
		case isRead(e, name):
			return &syntax.Literal{Kind: syntax.Null}
		}
		return e
	}), s))
	if _, constant := ir.AsLiteral(amount.Expr); !constant {
		amount = amount.Held(rows.compute(name+"_step", amount.Expr))
	}
	over := ir.Window{Order: ir.Ascending(r.position), Frame: ir.RowsSoFar()}
	var isFirstStretch ir.Expr = ir.Bool(true)
	if restarts {
		start := b.expr(starts, s)
		stretch := rows.compute(name+"_stretch", b.RunningTotal(nil, start.Held(rows.compute(name+"_starts", start.Expr)), over, false).Expr)
		over.Partition, isFirstStretch = []ir.Expr{stretch}, ir.Eq(stretch, ir.Whole(0))
	}
	initial := b.initialValue(assignment)
	if !adds {
		over.Func, over.Args, over.Type = "first_value", []ir.Expr{amount.Expr}, amount.Type().Nullable()
		return b.WithInitial(isFirstStretch, b.readVariable(assignment, initial), b.readVariable(assignment, amount.Held(&over)))
	}
	var from *scalar.Value
	if !initial.IsZero() {
		from = new(b.WithInitial(isFirstStretch, b.Apply("+", initial, scalar.Value{Expr: ir.Whole(0)}), scalar.Value{Expr: ir.Whole(0)}))
	}
	return b.RunningTotal(from, amount, over, assignment.Initial == nil)
}
