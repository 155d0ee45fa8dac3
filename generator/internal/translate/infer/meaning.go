package infer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// build makes the node of an expression. Whatever only keeps a value has the node of that value.
func (g *graph) build(expr ir.Expr) *node {
	switch e := expr.(type) {
	case *ir.Column:
		var definitions []*node
		for _, define := range g.definitions[e] {
			definitions = append(definitions, define())
		}
		if len(definitions) == 1 {
			return definitions[0]
		}
		return g.add("column", definitions...)
	case *ir.Literal:
		return g.add([2]any{e.Null, e.Text})
	case *ir.Cast:
		return g.cast(e)
	case *ir.Conversion:
		return g.of(e.Result)
	case *ir.Operation:
		return g.add([2]any{e.Op, classOf(e)}, g.all(e.Args)...)
	case *ir.Call:
		return g.add([2]any{e.Func, classOf(e)}, g.all(e.Args)...)
	case *ir.Macro:
		if intrinsic.Calls(e, intrinsic.Fail) {
			return g.add(e.Name, g.all(e.Args)...) // It gives no value, of whatever type.
		}
		return g.add(fmt.Sprint(e.Name, e.Options, classesOf(e.Args)), g.all(e.Args)...)
	case *ir.Aggregate:
		folded := g.all(ir.Operands(&ir.Aggregate{Args: e.Args, Filter: e.Filter}))
		return g.add([3]any{e.Func, e.Distinct, classOf(e)}, append(folded, g.inAnyOrder(nil, e.Order)...)...)
	case *ir.Window:
		return g.add(fmt.Sprint(e.Func, e.Frame, classOf(e)), append(g.all(e.Args), g.inAnyOrder(e.Partition, e.Order)...)...)
	case *ir.Subquery:
		operands := g.all(ir.Operands(e))
		if e.Column != nil {
			operands = append(operands, g.of(e.Column))
		}
		return g.add(e.Kind, operands...)
	default:
		return g.add(fmt.Sprintf("%T", e), g.all(ir.Operands(e))...)
	}
}

// classOf tells apart the accepted types that one operator or macro may treat differently.
func classOf(e ir.Expr) ir.Base {
	if base := ir.TypeOf(e).Base; base == ir.Double || base == ir.Date {
		return base
	}
	return ir.Unknown
}

func classesOf(exprs []ir.Expr) (classes []ir.Base) {
	for _, e := range exprs {
		classes = append(classes, classOf(e))
	}
	return classes
}

// inAnyOrder gives the nodes of keys. Those that break ties follow the order of a table's columns, which Kettle's rows do not.
func (g *graph) inAnyOrder(partition []ir.Expr, order []ir.SortKey) []*node {
	keys := g.all(partition)
	for _, key := range order {
		keys = append(keys, g.of(key.Value))
	}
	slices.SortFunc(keys, func(a, b *node) int { return cmp.Compare(a.digest, b.digest) })
	return keys
}

func (g *graph) cast(e *ir.Cast) *node {
	from, to, value := ir.TypeOf(e.Value), e.Type, g.of(e.Value)
	_, isComputed := e.Value.(*ir.Operation)
	switch {
	case isComputed && to.Base == ir.Int && from.Base == ir.BigInt:
		return g.add(to.Base, value) // It fails where the database overflows.
	case ir.IsNullLiteral(e.Value), from.SameStorage(to), from.IsExact() && to.IsExact() && from.Scale <= to.Scale && !e.Try:
		return value
	case to.Base == ir.Double && from.Base == ir.Decimal, to.Base == ir.Timestamp && from.Base == ir.Date:
		return value
	case to.Base == ir.Varchar:
		return g.add([3]any{to.Base, from.Scale, classOf(e.Value)}, value) // The text of a decimal shows all its places.
	case to.IsWhole() && !e.Try:
		return g.add([2]any{"whole", classOf(e.Value)}, value)
	case e.Try:
		return g.add(to.String(), value)
	}
	return g.add([3]any{to.Base, to.Scale, classOf(e.Value)}, value)
}
