package ir

import "slices"

// SortKey orders rows by one value. Text is ordered by code point.
type SortKey struct {
	Value      Expr
	Descending bool
	NullsFirst bool
	// AsJava orders text by its UTF-16 units instead, as Kettle's own steps do.
	AsJava bool
	// IfUsed is set for a key that only breaks ties, and can be left out where nothing else uses its value.
	IfUsed bool
}

// Ascending makes a sort key of each value, with nulls first as in Kettle.
func Ascending[E Expr](values ...E) []SortKey {
	keys := make([]SortKey, len(values))
	for i, value := range values {
		keys[i] = SortKey{Value: value, NullsFirst: true}
	}
	return keys
}

// Reversed returns the keys of the opposite order.
func Reversed(keys []SortKey) []SortKey {
	reversed := make([]SortKey, len(keys))
	for i, key := range keys {
		key.Descending, key.NullsFirst = !key.Descending, !key.NullsFirst
		reversed[i] = key
	}
	return reversed
}

// Order is the order of a stream's rows. Rows that tie on both lists are alike in every field.
type Order struct {
	// Keys is the order that Kettle is sure to have.
	Keys []SortKey
	// Assumed breaks the ties that Kettle leaves to chance. It is empty where Keys is total.
	Assumed []SortKey
}

// All returns the keys that order the rows totally.
func (o Order) All() []SortKey { return distinctKeys(slices.Concat(o.Keys, o.Assumed)) }

// Under returns the order after a stable sort by the given keys.
func (o Order) Under(keys ...SortKey) Order {
	sure := distinctKeys(slices.Concat(keys, o.Keys))
	return Order{Keys: sure, Assumed: distinctKeys(slices.Concat(sure, o.Assumed))[len(sure):]}
}

// Then returns the order of rows that each row has been expanded into, in the order of the given keys.
// The receiver must tell all rows apart: see Stream.Numbered.
func (o Order) Then(keys ...SortKey) Order {
	if len(o.Assumed) > 0 {
		return Order{Keys: o.Keys, Assumed: slices.Concat(o.Assumed, keys)}
	}
	return Order{Keys: slices.Concat(o.Keys, keys)}
}

// Unsure returns the same order as a mere assumption.
func (o Order) Unsure() Order { return Order{Assumed: o.All()} }

func distinctKeys(keys []SortKey) []SortKey {
	seen := make(map[Expr]bool, len(keys))
	var distinct []SortKey
	for _, key := range keys {
		if !seen[key.Value] {
			seen[key.Value] = true
			distinct = append(distinct, key)
		}
	}
	return distinct
}
