package wire

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Encode makes a message of what root points to, and of the changes to the objects that have crossed already.
func (g *Graph) Encode(root any) (message Message, err error) {
	defer catch(&err)
	if g.numbers == nil {
		g.numbers = map[any]int{}
	}
	earlier := len(g.pointers)
	message.Root, message.Changed = g.encode(reflect.ValueOf(root).Elem()), map[int]Value{}
	for i, pointer := range g.pointers[:earlier] {
		if !pointer.IsValid() || pointer.Type() == reflect.TypeFor[*diag.Code]() {
			continue
		}
		if now := g.encode(pointer.Elem()); !now.equals(g.values[i]) {
			message.Changed[i+1] = now
		}
	}
	for i := earlier; i < len(g.pointers); i++ {
		g.values = append(g.values, g.encode(g.pointers[i].Elem()))
	}
	message.Objects = g.values[earlier:]
	return message, nil
}

func (v Value) equals(other Value) bool {
	return v.Text == other.Text && v.Object == other.Object && v.IsSet == other.IsSet &&
		slices.Equal(v.Fields, other.Fields) && slices.EqualFunc(v.Items, other.Items, Value.equals)
}

func (g *Graph) encode(v reflect.Value) Value {
	if v.IsZero() {
		return Value{}
	}
	switch kind := v.Kind(); {
	case v.Type() == columnRefType:
		return g.encodeColumnRef(v.Interface().(ir.ColumnRef))
	case kind == reflect.String:
		return Value{Text: v.String()}
	case kind == reflect.Bool:
		return Value{Text: "true"}
	case v.CanInt():
		return Value{Text: strconv.FormatInt(v.Int(), 10)}
	case v.CanUint():
		return Value{Text: strconv.FormatUint(v.Uint(), 10)}
	case kind == reflect.Pointer:
		if g.numbers[v.Interface()] == 0 {
			g.pointers = append(g.pointers, reflect.ValueOf(v.Interface()))
			g.numbers[v.Interface()] = len(g.pointers)
		}
		return Value{Object: g.numbers[v.Interface()]}
	case kind == reflect.Interface && dynamic[v.Elem().Type().String()] == v.Elem().Type():
		return Value{Text: v.Elem().Type().String(), Items: []Value{g.encode(v.Elem())}}
	case kind == reflect.Interface:
		panic(fault{fmt.Errorf("a %s cannot cross the wire", v.Elem().Type())})
	case kind == reflect.Slice:
		list := Value{IsSet: true, Items: make([]Value, v.Len())}
		for i := range list.Items {
			list.Items[i] = g.encode(v.Index(i))
		}
		return list
	case kind == reflect.Map:
		return g.encodeMap(v)
	case kind == reflect.Struct:
		return g.encodeStruct(v)
	}
	panic(fault{fmt.Errorf("a %s cannot cross the wire", v.Type())})
}

// encodeMap puts the entries in order, so that a map which has not changed compares equal.
func (g *Graph) encodeMap(v reflect.Value) Value {
	var entries [][]Value
	for key, item := range v.Seq2() {
		entries = append(entries, []Value{g.encode(key), g.encode(item)})
	}
	slices.SortFunc(entries, func(a, b []Value) int { return a[0].compare(b[0]) })
	return Value{IsSet: true, Items: slices.Concat(entries...)}
}

func (v Value) compare(other Value) int {
	return cmp.Or(cmp.Compare(v.Text, other.Text), cmp.Compare(v.Object, other.Object),
		slices.Compare(v.Fields, other.Fields), slices.CompareFunc(v.Items, other.Items, Value.compare))
}

var recorderType = reflect.TypeOf(value.Env{}.Evidence())

func (g *Graph) encodeStruct(v reflect.Value) Value {
	if !v.CanAddr() {
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		v = copied
	}
	var encoded Value
	for i := range v.NumField() {
		// The recorder leads to the clues of the whole estate, which stay with the generator, as a database's routines do.
		if v.Field(i).IsZero() || v.Field(i).Type() == recorderType || v.Field(i).Type() == reflect.TypeFor[ir.Routines]() {
			continue
		}
		if name := v.Type().Field(i).Name; !slices.Contains(g.Withheld, v.Type().String()+"."+name) {
			encoded.Fields, encoded.Items = append(encoded.Fields, name), append(encoded.Items, g.encode(field(v, i)))
		}
	}
	return encoded
}
