package symexec

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A front end sees to the NaN that its script makes. One that comes in a field passes through arithmetic alike on both engines, but
// they compare it differently. So a comparison that depends on such a field fails the build on NaN.

var (
	comparingOps       = []ir.Op{ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe, ir.OpSame, ir.OpDiffers, ir.OpIn, ir.OpBetween}
	comparingFunctions = []string{"greatest", "least", "max", "min"}
)

// Compares reports whether a node is one of the operators that compare.
func Compares(e ir.Expr) bool {
	operation, ok := e.(*ir.Operation)
	return ok && slices.Contains(comparingOps, operation.Op)
}

// RefuseNaN is for Amend. It makes a node that compares fail the build on NaN, in the operands that a test accepts.
func RefuseNaN(made, built ir.Expr, mayBeNaN func(ir.Expr) bool) ir.Expr {
	compares, before, operands := Compares(built), ir.Operands(made), slices.Clone(ir.Operands(built))
	switch e := built.(type) {
	case *ir.Call:
		compares = slices.Contains(comparingFunctions, e.Func)
	case *ir.Window:
		compares, before = slices.Contains(comparingFunctions, e.Func), before[:len(e.Args)]
	}
	if !compares || len(before) > len(operands) || !slices.ContainsFunc(before, mayBeNaN) {
		return built
	}
	for i, operand := range before {
		if mayBeNaN(operand) {
			operands[i] = intrinsic.NotNaN.Call(operands[i])
		}
	}
	return withOperands(built, operands, ir.TypeOf(built))
}

// ReadsDouble reports whether a double is computed from a field that may hold NaN, on this row or an earlier one.
func (m *Machine) ReadsDouble(e ir.Expr, input ir.Stream) bool {
	if ir.TypeOf(e).Base != ir.Double || intrinsic.Calls(m.Definition(e), intrinsic.JSNaNAsNull, intrinsic.NumberOrder) {
		return false
	}
	doubles := slices.DeleteFunc(input.Columns(), func(column *ir.Column) bool { return column.Type.Base != ir.Double })
	return len(doubles) > 0 && m.Reaches(e, func(e ir.Expr) bool {
		column, ok := e.(*ir.Column)
		return ok && (slices.Contains(doubles, column) || column.Type.Base == ir.Double && m.IsCarried(column))
	}, m.readsDouble)
}
