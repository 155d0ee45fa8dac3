// Package ordering answers what the steps that compare neighbouring rows ask about a stream's order: whether it is
// sorted on some keys, where its runs of equal keys lie, and how it is ordered once its rows are multiplied.
package ordering

import (
	"reflect"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Key is a field, and the expression by which Kettle compares it.
type Key struct {
	Field ir.Field
	Expr  ir.Expr
}

// KeyOf returns a field's key in its plainest form. The error is a gap.
func KeyOf(values value.Env, field ir.Field) (Key, error) {
	expr, err := values.Key(field.Value())
	return Key{Field: field, Expr: Plain(expr)}, err
}

// Keys returns the keys of the named fields. The error is a gap.
func Keys(values value.Env, stream ir.Stream, names []string) ([]Key, error) {
	keys := make([]Key, len(names))
	for i, name := range names {
		field, err := stream.Field(name)
		if err != nil {
			return nil, err
		}
		if keys[i], err = KeyOf(values, field); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

// NamesOrAll returns the names, or those of all fields if there are none.
func NamesOrAll(stream ir.Stream, names []string) []string {
	if len(names) > 0 {
		return names
	}
	all := make([]string, len(stream.Fields))
	for i, field := range stream.Fields {
		all[i] = field.Name
	}
	return all
}

// Exprs lists the keys' expressions.
func Exprs(keys []Key) []ir.Expr {
	exprs := make([]ir.Expr, len(keys))
	for i, key := range keys {
		exprs[i] = key.Expr
	}
	return exprs
}

// By orders rows as Kettle does, with null as the smallest value.
func By(key ir.Expr, descending bool) ir.SortKey {
	return ir.SortKey{Value: key, Descending: descending, NullsFirst: !descending, AsJava: ir.TypeOf(key).Base == ir.Varchar}
}

// TextOf returns x for a key that is nullif(x, ”), and nil for any other.
func TextOf(key ir.Expr) ir.Expr {
	if call, ok := key.(*ir.Call); ok && call.Func == "nullif" && Same(call.Args[1], ir.Text("")) {
		return call.Args[0]
	}
	return nil
}

// Plain leaves empty text as it is in a key that is never null, where it groups and sorts as a null would.
func Plain(key ir.Expr) ir.Expr {
	if text := TextOf(key); text != nil && ir.TypeOf(text).NotNull {
		return text
	}
	return key
}

// Same reports whether two keys are one computation on the same columns.
func Same(a, b ir.Expr) bool {
	var sameNode bool
	switch a := a.(type) {
	case *ir.Literal:
		b, ok := b.(*ir.Literal)
		sameNode = ok && *a == *b
	case *ir.Call:
		b, ok := b.(*ir.Call)
		sameNode = ok && a.Func == b.Func
	case *ir.Macro:
		b, ok := b.(*ir.Macro)
		sameNode = ok && a.Name == b.Name && reflect.DeepEqual(a.Options, b.Options)
	case *ir.Cast:
		b, ok := b.(*ir.Cast)
		sameNode = ok && a.Type == b.Type && a.Try == b.Try
	}
	return a == b || sameNode && slices.EqualFunc(ir.Operands(a), ir.Operands(b), Same)
}

// Among reports whether a key is one of several.
func Among(keys []ir.Expr, key ir.Expr) bool {
	return slices.ContainsFunc(keys, func(other ir.Expr) bool { return Same(Plain(other), Plain(key)) })
}

// Without leaves out the sort keys that are among the given ones, for ordering rows that agree on those.
func Without(order []ir.SortKey, keys []ir.Expr) []ir.SortKey {
	return slices.DeleteFunc(slices.Clone(order), func(key ir.SortKey) bool { return Among(keys, key.Value) })
}

// IsUnique reports whether no two rows are known to agree on the keys.
func IsUnique(stream ir.Stream, keys []ir.Expr) bool {
	return len(stream.Key) > 0 && !slices.ContainsFunc(stream.Key, func(column *ir.Column) bool { return !Among(keys, column) })
}

// AsStreamKey returns keys that tell all rows apart as a stream's Key, or nil unless each is a column that is never null.
func AsStreamKey(keys []ir.Expr) []*ir.Column {
	var columns []*ir.Column
	for _, key := range keys {
		column, ok := key.(*ir.Column)
		if !ok || !column.Type.NotNull {
			return nil
		}
		columns = append(columns, column)
	}
	return columns
}
