package bind

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// assigning is where the values of a SET are worked out.
type assigning struct {
	scope  *scope
	target *source
	// applies is true for the rows that update.
	applies ir.Expr
	// again is set where several rows may update one stored row in turn. The values then hold for the last of them.
	again *repetition
}

type repetition struct {
	// within is alike in the rows that update one stored row.
	within []ir.Expr
}

func assignedNames(set []syntax.Assignment) []string {
	names := make([]string, len(set))
	for i, a := range set {
		names[i] = a.Column.Name
	}
	return names
}

// assign binds what a SET stores in each of its columns.
func (w Writer) assign(rows ir.Stream, set []syntax.Assignment, at assigning) (ir.Stream, []table.Cell) {
	names := assignedNames(set)
	var cells []table.Cell
	at.scope = at.scope.on(&rows.Rows)
	for i, a := range set {
		readAny, readEarlier := timesRead(names, at.target), timesRead(names[:i], at.target)
		value := w.assignedValue(a, at.scope)
		switch {
		case w.Dialect == ir.MySQL && timesRead(names[:i], at.target) > readEarlier:
			w.Refuse("an assignment that reads the result of an earlier one, in a join or for each row,")
		case at.again != nil && timesRead(names, at.target) > readAny:
			rows, value = w.accumulated(rows, a, names, at)
		}
		var column *ir.Column
		rows, column = rows.Compute("new_"+a.Column.Name, ir.If(at.applies, w.Stored(value, w.declared(a.Column.Name)), nil))
		cells = append(cells, table.Cell{Column: a.Column.Name, Value: column})
	}
	return rows, cells
}

func (w Writer) assignedValue(a syntax.Assignment, s *scope) scalar.Value {
	if a.Value != nil {
		return w.expr(a.Value, s)
	}
	column := w.declared(a.Column.Name)
	value, err := w.table().Default(column)
	switch {
	case err != nil:
		return w.Fail(err)
	case column.Serial || !column.Type.Known():
		return w.Refuse("setting the column %q to its default", column.Name)
	}
	return scalar.Value{Expr: value}
}

// accumulated gives the result of all runs of "total = total + amount", and refuses any other use of an updated column.
func (w Writer) accumulated(rows ir.Stream, a syntax.Assignment, updated []string, at assigning) (ir.Stream, scalar.Value) {
	isOwn := func(e syntax.Expr) bool {
		name, ok := e.(*syntax.Column)
		return ok && strings.EqualFold(name.Name, a.Column.Name) && (name.Table == "" || strings.EqualFold(name.Table, at.target.name))
	}
	call, _ := a.Value.(*syntax.Call)
	own := -1
	if call != nil && len(call.Args) == 2 {
		own = slices.IndexFunc(call.Args, isOwn)
	}
	if own < 0 || call.Name != "+" && (call.Name != "-" || own > 0) {
		w.refuseDependentRuns()
		return rows, w.Refuse("this assignment")
	}
	start := w.expr(call.Args[own], at.scope)
	before := timesRead(updated, at.target)
	step := w.Amount(w.expr(call.Args[1-own], at.scope), start)
	if timesRead(updated, at.target) > before {
		w.refuseDependentRuns()
	}
	rows, amount := rows.Compute(a.Column.Name+"_step", ir.If(at.applies, step, ir.CastTo(ir.Whole(0), ir.TypeOf(step))))
	sum := &ir.Window{Func: "sum", Args: []ir.Expr{amount}, Partition: at.again.within, Type: amount.Type}
	if amount.Type.Base == ir.Decimal {
		sum.Type = ir.DecimalType(ir.MaxPrecision, amount.Type.Scale)
	} else if amount.Type.IsWhole() {
		sum.Type = ir.BigInt.Type()
	}
	var total ir.Expr = sum
	if !amount.Type.NotNull {
		complete := &ir.Window{Func: "bool_and", Args: []ir.Expr{ir.IsNotNull(amount)}, Partition: at.again.within, Type: ir.Boolean.Type()}
		total = ir.If(complete, sum, nil)
	}
	rows, summed := rows.Compute(a.Column.Name+"_total", total)
	return rows, w.Apply(call.Name, start, scalar.Value{Expr: summed})
}

// withCells gives whole rows new values where a condition holds.
func withCells(rows ir.Stream, condition ir.Expr, cells []table.Cell) ir.Stream {
	for _, cell := range cells {
		if i := indexByName(rows.Fields, cell.Column, func(f ir.Field) string { return f.Name }); i >= 0 {
			rows = rows.Set(i, ir.Value{Expr: ir.If(condition, cell.Value, rows.Fields[i].Column)})
		}
	}
	return rows
}
