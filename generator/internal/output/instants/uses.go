package instants

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var comparisons = []ir.Op{ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe, ir.OpSame, ir.OpDiffers, ir.OpIn, ir.OpBetween}

// usingTwins gives an expression that needs instants the twins of its operands.
func (f *finder) usingTwins(e ir.Expr) ir.Expr {
	if subquery, ok := e.(*ir.Subquery); ok && subquery.Kind == ir.Among {
		return f.among(subquery)
	}
	if f.anyTwin(ir.Operands(e)) == nil {
		return e
	}
	switch e := e.(type) {
	case *ir.Operation:
		if slices.Contains(comparisons, e.Op) {
			return &ir.Operation{Op: e.Op, Args: f.compared(e.Args...), Type: e.Type}
		}
	case *ir.Call:
		if e.Func == "nullif" || e.Func == "greatest" || e.Func == "least" {
			return f.fromTwin(e)
		}
	case *ir.Macro:
		return f.macro(e)
	case *ir.Aggregate:
		return f.aggregate(e)
	case *ir.Window:
		window := *e
		window.Partition, window.Order = f.keys(e.Partition), f.sortKeys(e.Order)
		if e.Func == "min" || e.Func == "max" {
			return f.fromTwin(&window)
		}
		return &window
	}
	return e
}

func (f *finder) macro(call *ir.Macro) ir.Expr {
	switch t := f.twinOf(call.Args[0]); {
	case intrinsic.Calls(call, intrinsic.SameKey):
		return &ir.Macro{Name: call.Name, Args: f.compared(call.Args...), Options: call.Options, Type: call.Type}
	case intrinsic.Calls(call, intrinsic.First, intrinsic.Last):
		return intrinsic.Of(call).Call(call.Args[0], f.compared(call.Args[1])[0])
	case t != nil && intrinsic.Calls(call, intrinsic.ShiftZone) && option(call, "from_zone") == t.zone:
		return value.ShiftZone(t.instant, utc, option(call, "to_zone"))
	case t != nil && intrinsic.Calls(call, intrinsic.EpochMillis) && option(call, "time_zone") == t.zone:
		millis := intrinsic.EpochMillis.Call(t.instant)
		millis.Options = slices.DeleteFunc(slices.Clone(call.Options), func(o ir.Option) bool { return o.Name == "time_zone" })
		return millis
	}
	return call
}

func (f *finder) aggregate(old *ir.Aggregate) ir.Expr {
	aggregate := *old
	aggregate.Order = f.sortKeys(old.Order)
	switch old.Func {
	case "count":
		aggregate.Args = f.keys(old.Args)
	case "min_by", "max_by":
		aggregate.Args = slices.Concat(old.Args[:1], f.keys(old.Args[1:]))
	case "min", "max":
		return f.fromTwin(&aggregate)
	}
	return &aggregate
}

func (f *finder) among(old *ir.Subquery) ir.Expr {
	pair := f.compared(old.Operand, old.Column)
	if pair[0] == old.Operand {
		return old
	}
	listed := ir.Bind("instant", pair[1])
	return &ir.Subquery{Kind: ir.Among, Rows: &ir.Extend{Input: old.Rows, Bindings: []ir.Binding{listed}}, Column: listed.Column, Operand: pair[0]}
}

// fromTwin lets the twins decide a choice that compares its values.
func (f *finder) fromTwin(choice ir.Expr) ir.Expr {
	if t := f.twinOf(choice); t != nil && !t.inDatabase {
		return value.ShiftZone(t.instant, utc, t.zone)
	}
	return choice
}

// compared gives what Kettle compares for some values: their instants, if one of them has a twin.
func (f *finder) compared(values ...ir.Expr) []ir.Expr {
	t := f.anyTwin(values)
	isOther := func(e ir.Expr) bool { return !ir.TypeOf(e).IsTemporal() && !ir.IsNullLiteral(e) }
	if t == nil || t.inDatabase || slices.ContainsFunc(values, isOther) {
		return values
	}
	return f.instantsOf(values, t.zone)
}

func (f *finder) keys(keys []ir.Expr) []ir.Expr {
	keys = slices.Clone(keys)
	for i, key := range keys {
		keys[i] = f.compared(key)[0]
	}
	return keys
}

func (f *finder) sortKeys(keys []ir.SortKey) []ir.SortKey {
	keys = slices.Clone(keys)
	for i, key := range keys {
		keys[i].Value = f.compared(key.Value)[0]
	}
	return keys
}
