package sqlgen

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// withOperands gives an expression with others in place of the operands that ir.Operands lists.
func withOperands(expr ir.Expr, operands []ir.Expr) ir.Expr {
	if slices.Equal(operands, ir.Operands(expr)) {
		return expr
	}
	take := func(count int) (taken []ir.Expr) {
		taken, operands = operands[:count:count], operands[count:]
		return taken
	}
	takeKeys := func(keys []ir.SortKey) []ir.SortKey {
		keys = slices.Clone(keys)
		for i := range keys {
			keys[i].Value = take(1)[0]
		}
		return keys
	}
	last := func() ir.Expr { return append(operands, nil)[0] }
	switch e := expr.(type) {
	case *ir.Operation:
		return &ir.Operation{Op: e.Op, Args: operands, Type: e.Type}
	case *ir.Call:
		return &ir.Call{Func: e.Func, Args: operands, Type: e.Type}
	case *ir.Macro:
		return &ir.Macro{Name: e.Name, Args: operands, Options: e.Options, Type: e.Type}
	case *ir.Cast:
		return &ir.Cast{Value: operands[0], Type: e.Type, Try: e.Try}
	case *ir.Conversion:
		return operands[0]
	case *ir.Subquery:
		return &ir.Subquery{Kind: e.Kind, Rows: e.Rows, Column: e.Column, Operand: operands[0]}
	case *ir.Case:
		whens := make([]ir.When, len(e.Whens))
		for i := range whens {
			whens[i] = ir.When{If: take(1)[0], Then: take(1)[0]}
		}
		return &ir.Case{Whens: whens, Else: last(), Type: e.Type}
	case *ir.Aggregate:
		args, order := take(len(e.Args)), takeKeys(e.Order)
		return &ir.Aggregate{Func: e.Func, Args: args, Distinct: e.Distinct, Order: order, Filter: last(), Type: e.Type}
	case *ir.Window:
		args, partition := take(len(e.Args)), take(len(e.Partition))
		return &ir.Window{Func: e.Func, Args: args, IgnoreNulls: e.IgnoreNulls, Partition: partition, Order: takeKeys(e.Order), Frame: e.Frame, Type: e.Type}
	}
	return expr
}

// mapOperands changes each operand of an expression.
func mapOperands(e ir.Expr, change func(position int, operand ir.Expr) ir.Expr) ir.Expr {
	operands := slices.Clone(ir.Operands(e))
	for i, operand := range operands {
		operands[i] = change(i, operand)
	}
	return withOperands(e, operands)
}
