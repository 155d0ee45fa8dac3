package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Stream is the rows on a hop: a relation, the fields that Kettle sees in it, and their order.
// Its methods return a new stream and leave the receiver as it was.
type Stream struct {
	Rows   Relation
	Fields []Field
	Order  Order
	// Key, if not empty, is columns that are never null and tell all rows apart. Whatever repeats rows must clear it.
	Key []*Column
}

// Index finds a field whatever its case, as Kettle does, or returns -1.
func (s Stream) Index(name string) int {
	for i := range s.Fields {
		if strings.EqualFold(s.Fields[i].Name, name) {
			return i
		}
	}
	return -1
}

// Field finds a field whatever its case. The error is a gap.
func (s Stream) Field(name string) (Field, error) {
	i := s.Index(name)
	if i < 0 {
		return Field{}, diag.KettleFails.Gapf("its input has no field %q", name).Lacking(name)
	}
	return s.Fields[i], nil
}

// Columns lists the fields' columns.
func (s Stream) Columns() []*Column {
	columns := make([]*Column, len(s.Fields))
	for i, field := range s.Fields {
		columns[i] = field.Column
	}
	return columns
}

// Compute binds a value to a column that is no field. A value that is already a column is returned as it is.
func (s Stream) Compute(name string, value Expr) (Stream, *Column) {
	if column, ok := value.(*Column); ok {
		return s, column
	}
	binding := Bind(name, value)
	s.Rows = &Extend{Input: s.Rows, Bindings: []Binding{binding}}
	return s, binding.Column
}

// Add appends a field. A name that is taken becomes name_1, then name_2, as in Kettle.
func (s Stream) Add(name string, value Value) Stream {
	name = s.FreeName(name)
	s, column := s.Compute(name, value.Expr)
	s.Fields = slices.Concat(s.Fields, []Field{{Name: name, Column: column, Kind: value.Kind, Format: value.Format}})
	return s
}

// NamedValue is a field that is yet to be added.
type NamedValue struct {
	Name string
	Value
}

// AddAll is Add for each value in turn, at a cost that does not grow with the square of their number.
func (s Stream) AddAll(values []NamedValue) Stream {
	s.Fields = slices.Grow(slices.Clip(s.Fields), len(values))
	taken := make(map[string]bool, cap(s.Fields))
	for _, field := range s.Fields {
		taken[folded(field.Name)] = true
	}
	for _, value := range values {
		field := Field{Name: value.Name, Kind: value.Kind, Format: value.Format}
		if taken[folded(field.Name)] {
			field.Name = s.FreeName(field.Name)
		}
		s, field.Column = s.Compute(field.Name, value.Expr)
		s.Fields, taken[folded(field.Name)] = append(s.Fields, field), true
	}
	s.Fields = slices.Clip(s.Fields)
	return s
}

// folded is the same for names that differ only in case.
func folded(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// FreeName returns the name that Kettle gives a field which is added under this one.
func (s Stream) FreeName(name string) string {
	free := name
	for n := 1; s.Index(free) >= 0; n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}

// Set gives the field at an index another value, type and format.
func (s Stream) Set(index int, value Value) Stream {
	name := s.Fields[index].Name
	s, column := s.Compute(name, value.Expr)
	s.Fields = slices.Clone(s.Fields)
	s.Fields[index] = Field{Name: name, Column: column, Kind: value.Kind, Format: value.Format}
	return s
}

// Remove drops the field at an index. Its column stays available.
func (s Stream) Remove(index int) Stream {
	s.Fields = slices.Delete(slices.Clone(s.Fields), index, index+1)
	return s
}

// Where keeps the rows whose condition is true.
func (s Stream) Where(condition Expr) Stream {
	if !IsBool(condition, true) {
		s.Rows = &Filter{Input: s.Rows, Where: condition}
	}
	return s
}

// Named marks an intermediate result, by what it holds: "latest", "changed".
func (s Stream) Named(name string) Stream {
	s.Rows = &Named{Input: s.Rows, Name: name, Fields: s.Fields}
	return s
}

// Stored is Named, for a result that is worth a table of its own.
func (s Stream) Stored(name string) Stream {
	s.Rows = &Named{Input: s.Rows, Name: name, Fields: s.Fields, Store: true}
	return s
}

// OrderIsSure reports whether Kettle's own order of the rows is fully determined.
func (s Stream) OrderIsSure() bool { return len(s.Order.Assumed) == 0 || s.coversKey(s.Order.Keys) }

// OrderKeys returns the fewest leading sort keys that order the rows totally. They are empty for at most one row.
// A rule whose result depends on them calls Flow.OrderOf instead, which also labels the step.
func (s Stream) OrderKeys() []SortKey {
	keys := s.Order.All()
	if s.coversKey(keys) {
		for s.coversKey(keys[:len(keys)-1]) {
			keys = keys[:len(keys)-1]
		}
	}
	return keys
}

func (s Stream) coversKey(keys []SortKey) bool {
	for _, column := range s.Key {
		if !slices.ContainsFunc(keys, func(key SortKey) bool { return key.Value == column }) {
			return false
		}
	}
	return len(s.Key) > 0
}

// Numbered binds each row's position, from 1, to a column that is no field, and makes it the key and the last sort key.
func (s Stream) Numbered(name string) (Stream, *Column) {
	sure := s.OrderIsSure()
	s, position := s.Compute(name, RowNumber(s.OrderKeys()))
	if sure {
		s.Order = Order{Keys: slices.Concat(s.Order.Keys, Ascending(position))}
	} else {
		s.Order = Order{Keys: s.Order.Keys, Assumed: Ascending(position)}
	}
	s.Key = []*Column{position}
	return s, position
}
