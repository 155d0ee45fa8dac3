// Package wire is the protocol between ekos-gen and a rule pack. Only those two use it: a pack's author needs package serve.
//
// A call is one request and one answer, both plain data. Each is a graph, since a column is known by its pointer: objects
// are numbered, and the answer names the request's objects by their numbers.
package wire

import (
	"errors"
	"reflect"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// errMismatch marks data that only another version of the contract could have made.
var errMismatch = errors.New("it was built against another version of ekos-gen, so rebuild it")

// Message is a graph of values.
type Message struct {
	Root Value
	// Objects are the targets of its new pointers. Their numbers follow those that the call has used so far.
	Objects []Value
	// Changed holds the earlier objects that the sender has changed, by their numbers.
	Changed map[int]Value
}

// Value is a value of a type that its place tells. The zero Value is the zero of any type.
type Value struct {
	// Text is a text, a number or a truth value, or the name of the type in an interface.
	Text string
	// Object is a pointer's number, from 1.
	Object int
	// Items are those of a list, the keys and values of a map in turn, a struct's fields that are not zero, or what an
	// interface holds. Fields has the names of a struct's.
	Items  []Value
	Fields []string
	// IsSet tells an empty list or map from none.
	IsSet bool
}

// dynamic holds, by name, every type that can cross inside an interface.
var dynamic = func() map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for _, sample := range []any{
		"", 0, false, []string{},
		&ir.Column{}, &ir.Literal{}, &ir.Operation{}, &ir.Call{}, &ir.Macro{}, &ir.Case{}, &ir.Cast{}, &ir.Conversion{},
		&ir.Aggregate{}, &ir.Window{}, &ir.Subquery{}, &ir.Unavailable{},
		&ir.Scan{}, &ir.Values{}, &ir.Series{}, &ir.Extend{}, &ir.Filter{}, &ir.Join{}, &ir.Group{}, &ir.SetOp{}, &ir.Limit{},
		&ir.Unnest{}, &ir.Alias{}, &ir.Named{}, &ir.Gap{}, &ir.Handwritten{},
	} {
		types[reflect.TypeOf(sample).String()] = reflect.TypeOf(sample)
	}
	return types
}()

// isMutable reports whether a rule may change an object that it was given.
func isMutable(object any) bool {
	switch object.(type) {
	case *rules.Step, *rules.Flow, *diag.Notes, *ir.Parameter, *ir.Schema:
		return true
	}
	return false
}

// Graph is the objects of one call, on one side of it.
type Graph struct {
	// Codes gives each code one pointer, by its ID. It gains those that arrive.
	Codes map[string]*diag.Code
	// Vet, if set, may refuse a new object or a word, such as an ir.Op, that arrives.
	Vet func(any) error
	// Withheld lists the fields that are not sent, such as ir.Origin.Callers.
	Withheld []string

	// pointers and values hold each object and its data as it crossed, by its number less one.
	pointers []reflect.Value
	values   []Value
	numbers  map[any]int
	// columnRefs holds the references that this side has sent, by their texts.
	columnRefs map[string]ir.ColumnRef
}

// KnownCodes gives this program's codes, for Graph.Codes.
func KnownCodes() map[string]*diag.Code {
	codes := map[string]*diag.Code{}
	for _, code := range diag.Codes() {
		codes[code.ID] = code
	}
	return codes
}

// field opens a field of an addressable struct. A step's settings keep what was read in fields that are not exported.
func field(of reflect.Value, index int) reflect.Value {
	return reflect.NewAt(of.Field(index).Type(), of.Field(index).Addr().UnsafePointer()).Elem()
}

// fault carries an error out of the recursion.
type fault struct{ error }

func catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case fault:
		*err = caught.error
	default:
		panic(caught)
	}
}
