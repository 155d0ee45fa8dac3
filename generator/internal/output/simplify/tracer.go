package simplify

import (
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// tracer follows values back to the columns of the tables that they are computed from.
type tracer struct {
	*survey
	scans  map[*ir.Column]*ir.Scan
	values map[*ir.Column]ir.Expr
	// aliases numbers the Alias that defines a column.
	aliases map[*ir.Column]string
}

// reading is one pass over a table. A flow that is joined to itself reads the same scan twice, through different aliases.
type reading struct {
	scan    *ir.Scan
	aliases string
}

func newTracer(s *survey) *tracer {
	t := &tracer{survey: s, scans: map[*ir.Column]*ir.Scan{}, values: map[*ir.Column]ir.Expr{}, aliases: map[*ir.Column]string{}}
	for n, rows := range s.nodes {
		switch r := rows.(type) {
		case *ir.Scan:
			for _, column := range r.Columns {
				t.scans[column] = r
			}
		case *ir.Extend:
			for _, binding := range r.Bindings {
				t.values[binding.Column] = binding.Value
			}
		case *ir.Alias:
			for i, column := range r.Columns {
				t.values[column], t.aliases[column] = r.From[i], strconv.Itoa(n)+" "
			}
		}
	}
	return t
}

// source gives the one column of a table that a value is computed from, or nil.
func (t *tracer) source(value ir.Expr) (*ir.Column, reading) {
	var read reading
	for value != nil && isRowLocal(value) {
		columns := slices.Compact(columnsOf(value))
		if len(columns) != 1 || t.definers[columns[0]] != 1 {
			break
		}
		if read.scan = t.scans[columns[0]]; read.scan != nil {
			return columns[0], read
		}
		value, read.aliases = t.values[columns[0]], read.aliases+t.aliases[columns[0]]
	}
	return nil, reading{}
}

func isRowLocal(value ir.Expr) bool {
	return isRepeatable(value) && !slices.ContainsFunc(ir.Operands(value), func(e ir.Expr) bool { return !isRowLocal(e) })
}

// mostExpanded bounds the columns that are put in place for one value, since each may name the one before twice.
const mostExpanded = 256

// expansion spells values with the columns of one row of one table.
type expansion struct {
	*tracer
	read reading
	// columns are those of the table that have been met.
	columns   []*ir.Column
	steps     int
	hasFailed bool
}

func (x *expansion) expand(value ir.Expr, aliases string) ir.Expr {
	if x.hasFailed = x.hasFailed || !isRowLocal(value); x.hasFailed {
		return value
	}
	rewriter := &ir.Rewriter{Expr: func(_, e ir.Expr) ir.Expr {
		if column, ok := e.(*ir.Column); ok {
			return x.expandColumn(column, aliases)
		}
		return e
	}}
	return rewriter.Value(value)
}

func (x *expansion) expandColumn(column *ir.Column, aliases string) ir.Expr {
	x.steps++
	switch read := (reading{x.scans[column], aliases}); {
	case x.steps > mostExpanded || x.isOptional[column] || x.definers[column] != 1:
	case x.values[column] != nil:
		return x.expand(x.values[column], aliases+x.aliases[column])
	case read.scan != nil && (x.read == reading{} || x.read == read):
		if x.read = read; !slices.Contains(x.columns, column) {
			x.columns = append(x.columns, column)
		}
		return column
	}
	x.hasFailed = true
	return column
}

func namesOf(columns []*ir.Column) (names []string) {
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names
}
