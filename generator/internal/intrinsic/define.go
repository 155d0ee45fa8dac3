package intrinsic

import (
	"reflect"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Arg is an argument that is computed for each row. It reaches the macro as SQL, by position.
type Arg struct {
	Name     string
	Family   Family
	Optional bool
}

// Family is a set of types that an argument may have.
type Family string

// The families.
const (
	AnyType Family = "any value"
	Texts   Family = "a text"
	Numbers Family = "a number"
	Moments Family = "a date or a time"
	Arrays  Family = "an array"
)

// Option is an argument that is known when generating. It reaches the macro by name.
type Option struct {
	Name     string
	Type     reflect.Type
	Required bool
}

// part is an argument, an option or a trait in an entry of the table.
type part interface{ addTo(*Func) }

type trait func(*Func)

func (a Arg) addTo(f *Func)    { f.Args = append(f.Args, a) }
func (o Option) addTo(f *Func) { f.Options = append(f.Options, o) }
func (t trait) addTo(f *Func)  { t(f) }

// define adds an entry to the table. Without traits, it cannot fail, and gives null only for a null argument.
func define(macro string, result Result, parts ...part) *Func {
	f := &Func{Macro: macro, Result: result}
	for _, p := range parts {
		p.addTo(f)
	}
	table[macro] = f
	return f
}

func gives(base ir.Base) Result { return Result{Base: base} }

var (
	likeFirstArgument = Result{LikeFirstArgument: true}
	chosenByCaller    = Result{}
)

func text(name string) Arg     { return Arg{Name: name, Family: Texts} }
func number(name string) Arg   { return Arg{Name: name, Family: Numbers} }
func moment(name string) Arg   { return Arg{Name: name, Family: Moments} }
func array(name string) Arg    { return Arg{Name: name, Family: Arrays} }
func anything(name string) Arg { return Arg{Name: name, Family: AnyType} }

func (a Arg) optional() Arg {
	a.Optional = true
	return a
}

func option[T any](name string) Option { return Option{Name: name, Type: reflect.TypeFor[T]()} }

func required[T any](name string) Option {
	return Option{Name: name, Type: reflect.TypeFor[T](), Required: true}
}

var (
	mayBeNull  trait = func(f *Func) { f.Nulls = ForAnyArguments }
	neverNull  trait = func(f *Func) { f.Nulls = Never }
	passesNull trait = func(f *Func) { f.PassesNull = true }
	variadic   trait = func(f *Func) { f.Variadic = true }
	isName     trait = func(f *Func) { f.IsName = true }
	canFail    trait = func(f *Func) { f.CanFail = true }
)
