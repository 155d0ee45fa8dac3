// Package bind resolves the names of a parsed query against tables, and builds its relations.
package bind

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Binder lowers one statement. Like its Builder, it carries on after a gap, so that Err names all that is needed.
type Binder struct {
	*scalar.Builder
	// Table finds the version of a table that the statement reads.
	Table func(schema, name string) *ir.Version
	// Parameters are the values of the question marks.
	Parameters []ir.Expr
	// Local gives the value of a routine's parameter or variable.
	Local func(*syntax.Local) Local
	// Earlier is the last write, by the same script, of the table that a statement changes. Its rows are used as they
	// are, so that a run of statements makes one model.
	Earlier *ir.Write

	// Tables, if set, holds the sequences that the statement may draw from.
	Tables table.Tables
	// View, if set, gives the query of a table that is a view, and the names of its columns.
	View func(*syntax.Table) (*syntax.Query, []string)

	// Routines lists the stored functions that a call may mean.
	Routines func(*syntax.Call) []*syntax.Routine

	drawing   drawing
	viewDepth int
	chance    chance
	// calls counts the stored functions that have been put in place.
	calls   int
	ctes    map[*syntax.CTE]func() *Result
	scanned []*source
	// userVariables are those of MySQL that the statement assigns.
	userVariables map[string]*userVariable
}

// Result is the rows of a query.
type Result struct {
	Rows    ir.Relation
	Outputs []Output
	sequence
	// sorted is the query's own order, which comes before the assumed one.
	sorted []ir.SortKey
	// open is set where a star has read a table whose columns are not all known.
	open *openColumns
	// each is set where the query is run for each of some rows. Order and identity then hold within one run.
	each *run
	// merges is set for a select that MySQL merges into a query that has it as a table.
	merges bool
}

// Output is a column of a result.
type Output struct {
	Name   string
	Column *ir.Column
	// Value is the column as the database sees it, or the constant that it holds.
	Value scalar.Value
	// allDigits, if set, holds more places of the value than Column shows.
	allDigits *ir.Column
	// buffered, if set, holds what the server may have in their place, as its plan decides.
	buffered *ir.Column
	// isDrawn is set for a random value.
	isDrawn bool
}

// sequence is what is known about the order and the identity of a relation's rows.
type sequence struct {
	// assumed is the order in which the database is taken to return them. It may leave ties.
	assumed []ir.SortKey
	// identity, if not empty, tells all rows apart. Its columns may be null.
	identity []*ir.Column
	// single is set for at most one row.
	single bool
}

func (s sequence) isTotal() bool { return s.single || len(s.identity) > 0 }

// isOrderedBy reports whether the keys leave no ties.
func (s sequence) isOrderedBy(keys []ir.SortKey) bool {
	return s.single || len(s.identity) > 0 && !slices.ContainsFunc(s.identity, func(column *ir.Column) bool {
		return !slices.ContainsFunc(keys, func(key ir.SortKey) bool { return key.Value == column })
	})
}

// tieBreakers completes the assumed order, with the given columns if nothing tells the rows apart.
func (s sequence) tieBreakers(columns []*ir.Column) []ir.SortKey {
	if s.single {
		return nil
	}
	if s.isTotal() {
		columns = s.identity
	}
	return ir.Order{Keys: s.assumed, Assumed: ir.Ascending(columns...)}.All()
}

// IsSingle reports whether the result has at most one row.
func (r *Result) IsSingle() bool { return r.single }

func (r *Result) columns() []*ir.Column {
	columns := make([]*ir.Column, len(r.Outputs))
	for i, output := range r.Outputs {
		columns[i] = output.Column
	}
	return columns
}

// steadyColumnsFirst keeps random values from deciding an order that other columns can.
func (r *Result) steadyColumnsFirst() []*ir.Column {
	var steady, drawn []*ir.Column
	for _, output := range r.Outputs {
		if output.isDrawn {
			drawn = append(drawn, output.Column)
		} else {
			steady = append(steady, output.Column)
		}
	}
	return append(steady, drawn...)
}

// likelyKeyColumns is the number of first columns that order the rows of a table with no known key even if nothing else reads them.
// A key usually stands first, and the database's own order tends to follow it.
const likelyKeyColumns = 3

// Stream gives the result its order and key. Its fields have no Kettle types yet.
func (r *Result) Stream() ir.Stream {
	stream := ir.Stream{Rows: r.Rows}
	for _, output := range r.Outputs {
		stream.Fields = append(stream.Fields, ir.Field{Name: output.Name, Column: output.Column})
	}
	switch {
	case r.single:
	case r.isOrderedBy(r.sorted):
		stream.Order = ir.Order{Keys: r.sorted}
	case r.isOrderedBy(subjectsOf(r.sorted)):
		// A unique key has no two texts that its collation takes for equal.
		stream.Order = ir.Order{Keys: ir.Order{Keys: r.sorted, Assumed: ir.Ascending(r.identity...)}.All()}
	default:
		assumed := r.tieBreakers(r.steadyColumnsFirst())
		for i := len(r.assumed) + likelyKeyColumns; i < len(assumed) && !r.isTotal(); i++ {
			assumed[i].IfUsed = true
		}
		stream.Order = ir.Order{Assumed: assumed}.Under(r.sorted...)
	}
	if !slices.ContainsFunc(r.identity, func(column *ir.Column) bool { return !column.Type.NotNull }) {
		stream.Key = r.identity
	}
	return stream
}

// requireListed is a gap where the result may have more columns than its outputs.
func (b *Binder) requireListed(r *Result) {
	if r.open == nil {
		return
	}
	if b.Evidence().Lists(r.open.tables...); !r.open.isListed {
		b.Fail(starNeedsColumns(r.open.tables))
	}
}

// requireInOrder is requireListed for a reader that takes the columns by their positions.
func (b *Binder) requireInOrder(r *Result) {
	if b.requireListed(r); r.open != nil {
		b.Evidence().Counts(r.open.tables...)
	}
}

func starNeedsColumns(tables []string) *diag.Gap {
	return diag.UnknownType.Gapf("* stands for the columns of %s, which are not known", tables[0]).Needing(tables...)
}

// Lower lowers a query that is run once. With a limit above 0, only so many of its first rows are kept.
func (b *Binder) Lower(query *syntax.Query, limit int64) *Result {
	return b.limitRows(b.query(query, place{}), limit)
}

// Close is a gap unless all columns of a result are known. The names are those that Kettle has cached for it, which a star is
// taken to give too.
func (b *Binder) Close(r *Result, names []string) {
	for _, name := range names {
		if r.open == nil || indexByName(r.Outputs, name, func(o Output) string { return o.Name }) >= 0 {
			continue
		}
		if found, ok := r.open.find(name); ok {
			r.Outputs = append(r.Outputs, Output{Name: name, Column: found.stored, Value: found.value()})
		} else {
			b.Evidence().InOneOf(r.open.tables, name)
		}
	}
	b.requireListed(r)
}
