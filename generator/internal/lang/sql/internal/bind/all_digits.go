package bind

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// MySQL computes a quotient to more places than it shows. They reach an outer query and an INSERT, and are lost only where the
// server puts the rows in a temporary table.

// buffered gives outputs as a temporary table holds them.
func buffered(outputs []Output) []Output {
	outputs = slices.Clone(outputs)
	for i := range outputs {
		outputs[i].allDigits, outputs[i].buffered = nil, nil
	}
	return outputs
}

// mayRepeat is false where a key shows that DISTINCT has no rows to drop. The server then needs no temporary table.
func (s *selection) mayRepeat() bool {
	own := ir.Available(s.Rows)
	readsNoneOfOwn := func(value ir.Expr) bool {
		none := true
		ir.Walk(value, func(e ir.Expr) {
			column, _ := e.(*ir.Column)
			none = none && !slices.Contains(own, column)
		})
		return none
	}
	return !s.isOrderedBy(ir.Ascending(s.columns()...)) && !pinsIdentity(ir.And(s.filter...), s.sequence, readsNoneOfOwn)
}

// selectsSubquery reports whether the select list has a subquery, which keeps MySQL from merging the select, and not MariaDB.
func (s *selection) selectsSubquery() bool {
	return slices.ContainsFunc(s.Items, func(entry syntax.Item) bool {
		return syntax.Any(entry.Value, func(e syntax.Expr) bool { _, ok := e.(*syntax.Subquery); return ok })
	})
}

// heldBy gives an output's value, where hold says how the reader reaches a column.
func (o Output) heldBy(hold func(*ir.Column) ir.Expr) scalar.Value {
	if o.Value.IsShownAsText() {
		return o.Value.Through(func(part ir.Expr) ir.Expr { return hold(part.(*ir.Column)) })
	}
	value := o.Value.Held(hold(o.Column))
	if o.allDigits == nil {
		return value
	}
	digits := hold(o.allDigits)
	if o.buffered != nil {
		digits = scalar.IfAlike(digits, hold(o.buffered), digits)
	}
	return value.WithAllDigits(digits)
}

// inserted gives the result that an INSERT stores. The server buffers a query that reads the table which it fills.
func (w Writer) inserted(node *syntax.Insert, result *Result) *Result {
	if !slices.ContainsFunc(result.Outputs, func(o Output) bool { return o.allDigits != nil }) || len(w.otherScans()) > 0 {
		return result
	}
	stored := *result
	stored.Outputs = slices.Clone(result.Outputs)
	w.requireListed(result)
	for i, name := range w.insertedColumns(node, len(result.Outputs)) {
		output, target := stored.Outputs[i], w.declared(name)
		digits := output.allDigits
		if digits == nil {
			continue
		}
		if output.buffered != nil && target.Type.Known() {
			one, other := w.Stored(scalar.Value{Expr: digits}, target), w.Stored(scalar.Value{Expr: output.buffered}, target)
			digits = stored.compute(name+"_checked", scalar.IfAlike(one, other, digits))
		}
		stored.Outputs[i] = Output{Name: output.Name, Column: digits, Value: scalar.Value{Expr: digits}}
	}
	return &stored
}

// addSelected appends an item of the select list, with the other reading of a quotient that is in doubt.
func (b *Binder) addSelected(s *selection, name string, value scalar.Value, sorted bool) {
	value.Expr = b.Sure(value.Expr)
	s.add(name, value)
	output := &s.Outputs[len(s.Outputs)-1]
	switch digits := value.AllDigits(); {
	case digits == nil:
	case b.Buffered(digits) != digits:
		output.buffered = s.compute(name+"_buffered", b.Buffered(digits))
	case s.ChangesPlan, sorted && s.scope.group == nil && len(s.scope.from.sources) > 1:
		// A join is sorted in a temporary table, unless the plan starts with the table that has the keys.
		output.buffered = output.Column
	}
}

// shown gives a value without its unshown places.
func shown(value scalar.Value) scalar.Value { return value.WithAllDigits(nil) }

// readsGroups reports whether an expression has an aggregate or a window, or may name an item that has.
func (b *Binder) readsGroups(e syntax.Expr, s *scope) bool {
	return syntax.Any(e, func(e syntax.Expr) bool {
		call, _ := e.(*syntax.Call)
		name, _ := e.(*syntax.Column)
		return call != nil && (call.Over != nil || b.isAggregate(call)) || name != nil && s.aliased(name) != nil
	})
}

// beforeGrouping binds an item that has no aggregate, or an operand without one beside an aggregate. A temporary table of the groups
// holds it as it is shown.
func (b *Binder) beforeGrouping(e syntax.Expr, s *scope) scalar.Value {
	g := s.group
	g.inOperand = true
	value := b.expr(e, s)
	g.inOperand = false
	isConstant := !syntax.Any(e, func(e syntax.Expr) bool { _, isColumn := e.(*syntax.Column); return isColumn })
	switch digits := value.AllDigits(); {
	case digits == nil, isConstant:
	case g.isBuffered():
		return shown(value)
	default:
		b.Doubt(digits, value.Expr)
	}
	return value
}

// foldQuotients applies an aggregate to numbers with unshown places. A temporary table of the groups rounds each that it adds.
func (b *Binder) foldQuotients(input scalar.Aggregation, g *grouping) scalar.Value {
	rounded := input
	rounded.Args = []scalar.Value{shown(input.Args[0])}
	switch {
	case input.Call.Distinct || g.isBuffered():
		return b.Aggregate(rounded)
	case len(g.selection.GroupBy) == 0:
		return b.Aggregate(input)
	}
	value, other := b.Aggregate(input), b.Aggregate(rounded)
	// Each reading has its own columns, from which all else is computed.
	var one, others []ir.Expr
	collect := func(into *[]ir.Expr, e ir.Expr) {
		ir.Walk(e, func(e ir.Expr) {
			if _, ok := e.(*ir.Column); ok {
				*into = appendNew(*into, e)
			}
		})
	}
	collect(&one, value.Unrounded().Expr)
	collect(&others, other.Unrounded().Expr)
	for i := range min(len(one), len(others)) {
		b.Doubt(one[i], others[i])
	}
	return value
}
