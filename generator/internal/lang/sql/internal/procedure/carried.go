package procedure

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// assignments lists what some statements give each variable. The expression is nil where it comes from a query or a call.
func (m *machine) assignments(body []*syntax.Statement) map[key][]syntax.Expr {
	all := map[key][]syntax.Expr{}
	add := func(targets ...*syntax.Local) {
		for _, target := range targets {
			all[keyOf(target)] = append(all[keyOf(target)], nil)
		}
	}
	syntax.EachStatement(body, func(s *syntax.Statement) {
		switch action := s.Action.(type) {
		case *syntax.Assign:
			for i, target := range action.Targets {
				all[keyOf(target)] = append(all[keyOf(target)], action.Values[i])
			}
		case *syntax.SelectInto:
			add(action.Targets...)
		case *syntax.Fetch:
			add(action.Targets...)
		case *syntax.Loop:
			add(action.Targets...)
		case *syntax.Invoke:
			add(action.Results...)
			arguments, _ := matched(m.callees[action], action, m.Dialect)
			for i, argument := range arguments {
				if argument != nil && m.callees[action].Parameters[i].Out {
					if target, isVariable := argument.Value.(*syntax.Local); isVariable {
						add(target)
					}
				}
			}
		}
	})
	return all
}

func (m *machine) carried(k key, t ir.Type) *value {
	return m.unavailable(k.column(), t, refusal("reading what an earlier round of a loop has left in %s", k))
}

// prepareCarried says what a round finds in the variables that the loop sets. A counter and a total are worked out.
func (m *machine) prepareCarried(round *state, node *syntax.Loop) {
	l, assigned := m.loop, m.assignments(node.Body)
	for _, k := range m.inOrder(round.values) {
		start, given := round.values[k], assigned[k]
		isVarying := func(e syntax.Expr) bool { _, isConstant := e.(*syntax.Literal); return !isConstant }
		if !slices.ContainsFunc(given, isVarying) {
			continue
		}
		round.values[k] = m.carried(k, start.Type())
		if len(given) > 1 || stepOf(given[0], k) == nil || l.outer != nil || !start.Type().IsExact() {
			continue
		}
		step, isFixed := wholeStep(stepOf(given[0], k))
		if !isFixed || continues(node.Body) || !slices.ContainsFunc(flattened(node.Body), assigns(given[0])) {
			l.starts[k] = start
			continue
		}
		before := ir.Sub(l.rows.Fields[l.position-1].Column, ir.Whole(1))
		if step != 1 {
			before = ir.Mul(before, ir.Whole(step))
		}
		m.noteRounds()
		round.values[k] = m.hold(k.column(), start.Held(ir.CastTo(ir.Add(start.Expr, before), widened(start.Type()))))
	}
}

// widened gives the type in which a variable adds up. One of the session has that of its first value, which may be narrow.
func widened(t ir.Type) ir.Type {
	if t.Base == ir.Decimal {
		return ir.DecimalType(ir.MaxPrecision, t.Scale)
	}
	return ir.BigInt.Type()
}

func (m *machine) noteRounds() {
	if !m.loop.isSure {
		m.Binder().Notes.Add(diag.AssumedOrder, "")
	}
}

func assigns(e syntax.Expr) func(*syntax.Statement) bool {
	return func(s *syntax.Statement) bool {
		assign, _ := s.Action.(*syntax.Assign)
		return assign != nil && slices.Contains(assign.Values, e)
	}
}

// stepOf gives what an expression adds to a variable, or nil if it is no such sum.
func stepOf(e syntax.Expr, k key) syntax.Expr {
	call, _ := e.(*syntax.Call)
	switch {
	case call == nil || len(call.Args) != 2 || reads(call.Args[0], k) == reads(call.Args[1], k):
	case call.Name == "+" && isVariable(call.Args[0], k):
		return call.Args[1]
	case call.Name == "+" && isVariable(call.Args[1], k):
		return call.Args[0]
	case call.Name == "-" && isVariable(call.Args[0], k):
		return operator("negate", call.Args[1])
	}
	return nil
}

func wholeStep(e syntax.Expr) (int64, bool) {
	if call, _ := e.(*syntax.Call); call != nil && call.Name == "negate" {
		n, isWhole := wholeStep(call.Args[0])
		return -n, isWhole
	}
	literal, _ := e.(*syntax.Literal)
	if literal == nil || literal.Kind != syntax.Number {
		return 0, false
	}
	n, err := strconv.ParseInt(literal.Text, 10, 32)
	return n, err == nil
}

// accumulates gives a variable that only adds up its total so far. It reports false, and does nothing, for any other assignment.
func (m *machine) accumulates(s *state, target *syntax.Local, e syntax.Expr) bool {
	l, k := m.loop, keyOf(target)
	if l == nil || l.starts[k] == nil || l.totals[k] != nil || stepOf(e, k) == nil {
		return false
	}
	m.noteUses(s, m.current)
	total := &state{values: maps.Clone(s.values)}
	m.assign(total, target, func(binder *bind.Binder) scalar.Value {
		step := binder.Amount(binder.Value(stepOf(e, k)), l.starts[k].Value)
		if binder.Err() != nil {
			return scalar.Value{Expr: step}
		}
		amount := m.expr(l.add(k.column()+"_step", scalar.Value{Expr: ir.If(m.expr(s.when), step, ir.CastTo(ir.Whole(0), ir.TypeOf(step)))}))
		soFar := func(name string, t ir.Type, of ir.Expr) ir.Expr {
			return m.expr(l.add(k.column()+"_"+name, scalar.Value{Expr: &ir.Window{
				Func: name, Args: []ir.Expr{of}, Order: l.rows.OrderKeys(), Frame: ir.RowsSoFar(), Type: t,
			}}))
		}
		sum := soFar("sum", widened(ir.TypeOf(amount)), amount)
		if !ir.TypeOf(amount).NotNull {
			sum = ir.If(soFar("bool_and", ir.Boolean.Type(), ir.IsNotNull(amount)), sum, nil)
		}
		return binder.Apply("+", l.starts[k].Value, scalar.Value{Expr: sum})
	})
	l.totals[k] = total.values[k]
	return true
}

// counted gives a WHILE that steps a number or a date up to a fixed end as a loop over that series, or returns nil.
func (m *machine) counted(s *state, node *syntax.Loop) *syntax.Loop {
	test, _ := node.While.(*syntax.Call)
	if test == nil || test.Name != "<" && test.Name != "<=" || continues(node.Body) {
		return nil
	}
	counter, _ := test.Args[0].(*syntax.Local)
	if counter == nil || s.values[keyOf(counter)] == nil {
		return nil
	}
	k, assigned := keyOf(counter), m.assignments(node.Body)
	mayChange := func(e syntax.Expr) bool {
		local, _ := e.(*syntax.Local)
		_, isQuery := e.(*syntax.Subquery)
		return isQuery || local != nil && (assigned[keyOf(local)] != nil || local.Of.OfSession && m.hasCalls(node.Body))
	}
	if len(assigned[k]) != 1 || syntax.Any(test.Args[1], mayChange) || !slices.ContainsFunc(flattened(node.Body), assigns(assigned[k][0])) {
		return nil
	}
	step := seriesStep(assigned[k][0], k, s.values[k].Type().IsTemporal())
	if step == nil {
		return nil
	}
	series := &syntax.Series{Args: []syntax.Expr{counter, test.Args[1], step}, Alias: "series", Column: k.column()}
	rows := syntax.SeriesQuery(series)
	if test.Name == "<" {
		rows.Body.(*syntax.Select).Where = operator("<", &syntax.Column{Name: series.Column}, test.Args[1])
	}
	return &syntax.Loop{Label: node.Label, Rows: rows, Counts: true, Targets: []*syntax.Local{counter}, Body: node.Body}
}

func (m *machine) hasCalls(body []*syntax.Statement) (has bool) {
	syntax.EachStatement(body, func(s *syntax.Statement) {
		_, calls := s.Action.(*syntax.Invoke)
		has = has || calls
	})
	return has
}

// seriesStep gives the positive constant, or for a date the interval, that an expression adds to a variable. It is nil for none.
func seriesStep(e syntax.Expr, k key, isDate bool) syntax.Expr {
	step := stepOf(e, k)
	if call, _ := e.(*syntax.Call); call != nil && isDate {
		switch {
		case (call.Name == "date_add" || call.Name == "adddate") && len(call.Args) == 2 && isVariable(call.Args[0], k):
			step = call.Args[1]
		case call.Name == "dateadd" && len(call.Args) == 3 && isVariable(call.Args[2], k):
			step = operator("interval", call.Args[1], call.Args[0])
		}
	}
	unit := "day"
	if interval, _ := step.(*syntax.Call); interval != nil && interval.Name == "interval" && isDate {
		step, unit = interval.Args[0], interval.Args[1].(*syntax.Literal).Text
	}
	n, isWhole := wholeStep(step)
	switch {
	case isWhole && n > 0 && isDate:
		text := strconv.FormatInt(n, 10) + " " + cmp.Or(shortUnits[unit], unit)
		return &syntax.Literal{Kind: syntax.String, Text: text, Parts: ir.PlainText(text)}
	case isWhole && n > 0, isDate && !isWhole && unit == "day" && isConstantCast(step):
		return step
	}
	return nil
}

// shortUnits are SQL Server's.
var shortUnits = map[string]string{"d": "day", "dd": "day", "wk": "week", "ww": "week", "m": "month", "mm": "month", "hh": "hour", "mi": "minute", "n": "minute"}

func isConstantCast(e syntax.Expr) bool {
	cast, isCast := e.(*syntax.Cast)
	return isCast && !syntax.Any(cast.Value, syntax.IsParameter)
}
