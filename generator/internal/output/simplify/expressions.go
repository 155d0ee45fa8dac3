package simplify

import (
	"reflect"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// same reports whether two expressions are one computation on the same columns.
func same(a, b ir.Expr) bool {
	var sameNode bool
	switch a := a.(type) {
	case *ir.Literal:
		b, ok := b.(*ir.Literal)
		sameNode = ok && a.Text == b.Text && a.Null == b.Null && a.Type.SameStorage(b.Type)
	case *ir.Operation:
		b, ok := b.(*ir.Operation)
		sameNode = ok && a.Op == b.Op
	case *ir.Call:
		b, ok := b.(*ir.Call)
		sameNode = ok && a.Func == b.Func
	case *ir.Macro:
		b, ok := b.(*ir.Macro)
		sameNode = ok && a.Name == b.Name && isRepeatable(a) && reflect.DeepEqual(a.Options, b.Options)
	case *ir.Cast:
		b, ok := b.(*ir.Cast)
		sameNode = ok && a.Type.SameStorage(b.Type) && a.Try == b.Try
	case *ir.Case:
		_, sameNode = b.(*ir.Case)
	case *ir.Conversion:
		_, sameNode = b.(*ir.Conversion)
	}
	return a == b || sameNode && slices.EqualFunc(ir.Operands(a), ir.Operands(b), same)
}

func isAmong(list []ir.Expr, e ir.Expr) bool {
	return slices.ContainsFunc(list, func(other ir.Expr) bool { return same(other, e) })
}

// isRepeatable reports whether a node's result depends on its operands alone. Nothing is known of a pack's macro.
func isRepeatable(e ir.Expr) bool {
	switch e.(type) {
	case *ir.Window, *ir.Aggregate, *ir.Subquery, *ir.Unavailable:
		return false
	case *ir.Macro:
		return intrinsic.Of(e) != nil && !intrinsic.Calls(e, intrinsic.Random, intrinsic.First, intrinsic.Last)
	}
	return true
}

// columnsOf lists the columns that an expression names, outside its subqueries.
func columnsOf(e ir.Expr) (columns []*ir.Column) {
	ir.Walk(e, func(e ir.Expr) {
		if column, ok := e.(*ir.Column); ok {
			columns = append(columns, column)
		}
	})
	return columns
}

func operation(e ir.Expr, ops ...ir.Op) (*ir.Operation, bool) {
	found, ok := e.(*ir.Operation)
	return found, ok && slices.Contains(ops, found.Op)
}

func call(e ir.Expr, functions ...string) (*ir.Call, bool) {
	found, ok := e.(*ir.Call)
	return found, ok && slices.Contains(functions, found.Func)
}

func conjuncts(condition ir.Expr) []ir.Expr {
	if all, ok := operation(condition, ir.OpAnd); ok {
		return all.Args
	}
	if condition == nil {
		return nil
	}
	return []ir.Expr{condition}
}

func isText(e ir.Expr, text string) bool { return same(e, ir.Text(text)) }

// emptiedText returns the x of a nullif that makes an empty x null, and nil for anything else.
func emptiedText(e ir.Expr) ir.Expr {
	if nullIf, ok := call(e, "nullif"); ok && isText(nullIf.Args[1], "") {
		return nullIf.Args[0]
	}
	return nil
}

func optionOf[T any](macro *ir.Macro, name string) (value T, found bool) {
	for _, option := range macro.Options {
		if option.Name == name {
			value, found = option.Value.(T)
		}
	}
	return value, found
}

// typed gives what stands for an expression the type that the expression had.
func typed(replacement, original ir.Expr) ir.Expr { return ir.CastTo(replacement, ir.TypeOf(original)) }

func mapped[T any](items []T, change func(T) T) []T {
	if len(items) == 0 {
		return nil
	}
	changed := make([]T, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

func valuesOf(keys []ir.SortKey) []ir.Expr {
	values := make([]ir.Expr, len(keys))
	for i, key := range keys {
		values[i] = key.Value
	}
	return values
}

// substituting makes a rewriter that puts other columns in place of some, outside subqueries.
func substituting(renaming ir.Renaming) *ir.Rewriter {
	return &ir.Rewriter{Skip: func(ir.Relation) bool { return true }, Expr: func(old, rebuilt ir.Expr) ir.Expr {
		if column, ok := old.(*ir.Column); ok && renaming[column] != nil {
			return renaming[column]
		}
		return rebuilt
	}}
}
