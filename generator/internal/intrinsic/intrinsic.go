// Package intrinsic is the table of the functions that the engines spell differently, or do not have.
//
// Each is computed by the dbt macro of its name in the folder macros, whose YAML file says what it means. The table says what the
// compiler has to know: the arguments, the type of the result, when that is null, and whether the call can fail.
//
// A call is an ir.Macro, just as a call of a pack's own macro is, so a pack can make one by name. Of tells the two apart.
package intrinsic

import (
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Func is one entry of the table.
type Func struct {
	// Macro is the name of the dbt macro.
	Macro   string
	Args    []Arg
	Options []Option
	Result  Result
	Nulls   Nulls
	// PassesNull promises that the result is null whenever the first argument is.
	PassesNull bool
	// CanFail is set if some values make the call stop the query. A number too large for a bigint or for the widest decimal does
	// not count, since plain operators fail on that too.
	CanFail bool
	// Variadic is set if the last argument may be given any number of times. The macro then finds its options in kwargs.
	Variadic bool
	// IsName is set if a call is printed as a name, and needs no macro: see NameIn.
	IsName bool
}

// Result says where the type of a call comes from. If neither field is set, the caller chooses it with CallAs.
type Result struct {
	Base              ir.Base
	LikeFirstArgument bool
}

// Nulls says when a result can be null.
type Nulls int

// The cases in which a result is null.
const (
	OnlyForNullArguments Nulls = iota
	ForAnyArguments
	Never
)

var table = map[string]*Func{}

// All lists the table, in the order of the macros' names.
func All() []*Func {
	var all []*Func
	for _, name := range slices.Sorted(maps.Keys(table)) {
		all = append(all, table[name])
	}
	return all
}

// Of returns the intrinsic that an expression calls. It is nil for any other expression, such as a call of a pack's macro.
func Of(e ir.Expr) *Func {
	if call, ok := e.(*ir.Macro); ok {
		return table[call.Name]
	}
	return nil
}

// Calls reports whether an expression is a call of one of some intrinsics.
func Calls(e ir.Expr, among ...*Func) bool { return slices.Contains(among, Of(e)) }

// Match returns an expression as a call, if it calls this intrinsic.
func (f *Func) Match(e ir.Expr) (*ir.Macro, bool) {
	if Of(e) != f {
		return nil, false
	}
	return e.(*ir.Macro), true
}

// Call calls the intrinsic, with the type that the table gives. Add options with the call's method With.
func (f *Func) Call(args ...ir.Expr) *ir.Macro {
	switch {
	case f.Result.LikeFirstArgument:
		return f.CallAs(ir.TypeOf(args[0]), args...)
	case f.Result.Base == ir.Unknown:
		panic(f.Macro + " needs the type of its result")
	}
	return f.CallAs(f.Result.Base.Type(), args...)
}

// CallAs calls an intrinsic whose type depends on its options or its arguments. The table still says whether the result can be null.
func (f *Func) CallAs(result ir.Type, args ...ir.Expr) *ir.Macro {
	hasNull := slices.ContainsFunc(args, func(arg ir.Expr) bool { return !ir.TypeOf(arg).NotNull })
	return ir.CallMacro(f.Macro, result.WithNotNull(f.Nulls == Never || f.Nulls == OnlyForNullArguments && !hasNull), args...)
}

// CanFail reports whether a call stops the query on some values. What its arguments do is not looked at.
// Nothing is known of a pack's own macro, so it is taken to fail.
func CanFail(call *ir.Macro) bool {
	f := Of(call)
	return f == nil || f.CanFail && !slices.Contains(call.Options, ir.Option{Name: "or_null", Value: true})
}

// OrNull makes a call that reads text give null where it would have failed.
func OrNull(call *ir.Macro) *ir.Macro {
	lenient := call.With("or_null", true)
	lenient.Type = call.Type.Nullable()
	return lenient
}
