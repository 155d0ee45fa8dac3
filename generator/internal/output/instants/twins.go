// Package instants keeps apart the two hours that a wall clock shows alike at the end of summer time.
//
// Kettle holds a date as an instant. The rules hold it as the wall clock of Kettle's time zone, which is what most of them need.
// Where such a wall clock was made from an instant, this pass gives it a twin: an expression for the same time in UTC.
// Sorts, groups, joins and comparisons then use the twin. The planner drops the twins that nothing uses.
package instants

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

const utc = "UTC"

// twin is the time in UTC for which a wall clock stands.
type twin struct {
	instant ir.Expr
	zone    string
	// inDatabase is set where a database compares the wall clock as it is shown.
	inDatabase bool
}

type finder struct {
	// sources lists the values that each column of times may take.
	sources map[*ir.Column][]ir.Expr
	twins   map[ir.Expr]*twin
}

// define notes where the columns of a node come from.
func (f *finder) define(rows ir.Relation) {
	note := func(column *ir.Column, values ...ir.Expr) {
		if column.Type.Base == ir.Timestamp {
			f.sources[column] = append(f.sources[column], values...)
		}
	}
	switch r := rows.(type) {
	case *ir.SetOp:
		for i, column := range r.Columns {
			note(column, ir.AsExprs(at(r.From, i))...)
		}
	case *ir.Values:
		for i, column := range r.Columns {
			note(column, at(r.Rows, i)...)
		}
	}
	for _, binding := range ir.Bindings(rows) {
		note(binding.Column, binding.Value)
	}
}

// at lists the items at one position of several lists.
func at[T any](lists [][]T, position int) []T {
	items := make([]T, len(lists))
	for i, list := range lists {
		items[i] = list[position]
	}
	return items
}

// twinOf returns nil for an expression of which only the wall clock is known. A cast is one: it makes a plain timestamp.
func (f *finder) twinOf(e ir.Expr) *twin {
	if e == nil || ir.TypeOf(e).Base != ir.Timestamp {
		return nil
	}
	t, known := f.twins[e]
	if !known {
		t = f.newTwin(e)
		f.twins[e] = t
	}
	return t
}

func (f *finder) newTwin(e ir.Expr) *twin {
	switch e := e.(type) {
	case *ir.Column:
		if t := f.anyTwin(f.sources[e]); t != nil {
			return &twin{&ir.Column{Name: e.Name + "_utc", Type: e.Type}, t.zone, t.inDatabase}
		}
		return nil
	case *ir.Conversion:
		t := f.twinOf(e.Result)
		if t != nil && e.From == ir.KindTimestamp && e.To == ir.KindUnknown {
			return &twin{t.instant, t.zone, true}
		}
		return t
	case *ir.Subquery:
		if t := f.twinOf(e.Column); t != nil {
			return &twin{&ir.Subquery{Kind: e.Kind, Rows: e.Rows, Column: t.instant.(*ir.Column)}, t.zone, t.inDatabase}
		}
		return nil
	}
	if t := made(e); t != nil {
		return t
	}
	values, rebuild := chosenFrom(e)
	t := f.anyTwin(values)
	if t == nil {
		return nil
	}
	return &twin{rebuild(f.instantsOf(values, t.zone)), t.zone, t.inDatabase}
}

// anyTwin returns the twin of one of some values, or nil. Once a database has any of them, it compares them all.
func (f *finder) anyTwin(values []ir.Expr) (found *twin) {
	for _, e := range values {
		if t := f.twinOf(e); t != nil && (found == nil || t.inDatabase) {
			found = t
		}
	}
	return found
}

// instantOf gives a wall clock's twin, or else the time that Java would take it for.
func (f *finder) instantOf(wallClock ir.Expr, zone string) ir.Expr {
	if t := f.twinOf(wallClock); t != nil && t.zone == zone {
		return t.instant
	}
	if wallClock == nil || ir.IsNullLiteral(wallClock) || intrinsic.Calls(wallClock, intrinsic.Fail) {
		return wallClock
	}
	if call, ok := intrinsic.ExistingTime.Match(wallClock); ok {
		wallClock = call.Args[0]
	}
	return value.ShiftZone(wallClock, zone, utc)
}

func (f *finder) instantsOf(wallClocks []ir.Expr, zone string) []ir.Expr {
	instants := make([]ir.Expr, len(wallClocks))
	for i, wallClock := range wallClocks {
		instants[i] = f.instantOf(wallClock, zone)
	}
	return instants
}

// made returns the twin of a call that makes a wall clock from an instant, and nil for any other expression.
func made(e ir.Expr) *twin {
	call, _ := e.(*ir.Macro)
	switch f := intrinsic.Of(e); {
	case f == intrinsic.ShiftZone && option(call, "to_zone") != utc:
		return &twin{instant: value.ShiftZone(call.Args[0], option(call, "from_zone"), utc), zone: option(call, "to_zone")}
	case (f == intrinsic.Now || f == intrinsic.FromEpochMillis) && option(call, "time_zone") != "":
		return &twin{instant: f.Call(call.Args...), zone: option(call, "time_zone")}
	}
	return nil
}

func option(call *ir.Macro, name string) (text string) {
	if i := slices.IndexFunc(call.Options, func(o ir.Option) bool { return o.Name == name }); i >= 0 {
		text, _ = call.Options[i].Value.(string)
	}
	return text
}
