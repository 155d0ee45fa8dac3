package sql

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Query is a parsed query that uses only what is on the whitelist.
type Query struct {
	tree *syntax.Query
	uses syntax.Uses
}

// ParseQuery reads a text that holds one query. It needs no schema, and takes the added functions besides the whitelist.
// The error is a gap.
func ParseQuery(template ir.Template, dialect ir.Dialect, added ...value.Function) (*Query, error) {
	return ParseQueryOn(template, &ir.Connection{Dialect: dialect}, added...)
}

// ParseQueryOn is ParseQuery for a connection, whose stored functions the query may call.
func ParseQueryOn(template ir.Template, connection *ir.Connection, added ...value.Function) (*Query, error) {
	dialect := connection.Dialect
	tree, uses, err := syntax.ParseQuery(template, dialect)
	if err != nil && dialect == ir.Generic && parsesInSomeDialect(template) {
		return nil, scalar.NeedsDialect.Gapf("%s", err)
	}
	uses, refused := withStoredFunctions(uses, nil, connection, added)
	if err := cmp.Or(accept(uses, err, dialect), refused); err != nil {
		return nil, err
	}
	return &Query{tree, uses}, nil
}

func parsesInSomeDialect(template ir.Template) bool {
	return slices.ContainsFunc([]ir.Dialect{ir.PostgreSQL, ir.MySQL, ir.SQLServer, ir.Oracle}, func(dialect ir.Dialect) bool {
		_, _, err := syntax.ParseQuery(template, dialect)
		return err == nil
	})
}

// accept returns the gap of a statement that has been parsed, if it has one. A variable with no text may explain why the
// statement does not parse; otherwise it is reported only once all else has been accepted.
func accept(uses syntax.Uses, parseErr *syntax.Error, dialect ir.Dialect) error {
	_, missing := ir.Template(uses.Fixed).Resolved()
	if parseErr == nil {
		if err := scalar.Check(uses, dialect); err != nil {
			return err
		}
	}
	if missing == nil && parseErr != nil {
		return scalar.Untranslated.Gapf("%s", parseErr)
	}
	return missing
}

// Tables lists the tables that the query reads.
func (q *Query) Tables(connection *ir.Connection) []ir.TableName { return tablesOf(q.uses, connection) }

func tablesOf(uses syntax.Uses, connection *ir.Connection) []ir.TableName {
	var names []ir.TableName
	for _, table := range uses.Tables {
		if name := (ir.TableName{Connection: connection.Name, Schema: table.Schema, Name: table.Name}); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Parameters counts the query's question marks.
func (q *Query) Parameters() int { return q.uses.Parameters }

// Database is where a statement runs.
type Database struct {
	Values     value.Env
	Connection *ir.Connection
	// Table finds each table that the statement's Tables has listed.
	Table func(ir.TableName) *ir.Version
	// Tables, if set, lets it draw from the sequences that its Objects has listed.
	Tables table.Tables
}

func (d Database) binder() *bind.Binder {
	return &bind.Binder{
		Builder: &scalar.Builder{Env: d.Values, Connection: d.Connection}, Tables: d.Tables, View: d.viewQuery,
		Routines: func(call *syntax.Call) []*syntax.Routine { return functionsFor(call, d.Connection) },
		Table: func(schema, name string) *ir.Version {
			return d.Table(ir.TableName{Connection: d.Connection.Name, Schema: schema, Name: name})
		},
	}
}

// Run says how a step runs a query.
type Run struct {
	// Parameters has a value for each question mark.
	Parameters []ir.Value
	// Limit, if above 0, is how many rows of each run the step keeps.
	Limit int64
	// Cached are the fields that Kettle last saw the query give, without columns. They are evidence of a missing schema.
	Cached []ir.Field
	// OnlyCounted is set where nothing reads the fields, so that they need not be known.
	OnlyCounted bool
}

func (q *Query) parameters(in Database, run Run) ([]ir.Expr, error) {
	if len(run.Parameters) != q.Parameters() {
		return nil, diag.KettleFails.Gapf("its SQL has %d question marks, and it is given %d values", q.Parameters(), len(run.Parameters))
	}
	bound := make([]ir.Expr, len(run.Parameters))
	for i, parameter := range run.Parameters {
		bound[i] = in.Values.Bind(parameter, in.Connection)
	}
	return bound, nil
}

// Lower gives the rows of one run, with the types that Kettle reads them in. The parameters refer to no row.
// The error is a gap.
func (q *Query) Lower(in Database, run Run) (ir.Stream, error) {
	if q.Parameters() > 0 {
		in.Values = in.Values.Prepared()
	}
	binder := in.binder()
	var err error
	if binder.Parameters, err = q.parameters(in, run); err != nil {
		return ir.Stream{}, err
	}
	if run.Limit <= 0 {
		binder.AllowDraws(q.tree, true)
	}
	result := binder.Lower(q.tree, run.Limit)
	if run.OnlyCounted {
		return ir.Stream{Rows: result.Rows}, binder.Err()
	}
	return q.commented(kettleFields(binder, result, run.Cached)), binder.Err()
}

// LowerEach joins each of some rows to the rows of a run whose parameters are computed from it. The result has the fields
// of both. With keepUnmatched, a row whose run gives nothing is kept, with nulls. The error is a gap.
func (q *Query) LowerEach(in Database, rows ir.Stream, run Run, keepUnmatched bool) (ir.Stream, error) {
	in.Values = in.Values.Prepared()
	binder := in.binder()
	parameters, err := q.parameters(in, run)
	if err != nil {
		return ir.Stream{}, err
	}
	each := bind.Each{Rows: rows, Parameters: parameters, Limit: run.Limit, KeepUnmatched: keepUnmatched}
	if run.Limit <= 0 {
		binder.AllowDraws(q.tree, false)
	}
	joined := binder.LowerEach(q.tree, each, func(result *bind.Result) ir.Stream { return kettleFields(binder, result, run.Cached) })
	found := joined.Fields[len(rows.Fields):]
	joined.Fields = joined.Fields[:len(rows.Fields)]
	for _, field := range found {
		joined = joined.Add(field.Name, field.Value())
	}
	return q.commented(joined), binder.Err()
}

func (q *Query) commented(stream ir.Stream) ir.Stream {
	stream.Rows = &ir.Named{Input: stream.Rows, Name: "query", Fields: stream.Fields, Comments: q.uses.Comments}
	return stream
}

// kettleFields names and types a result's columns as Kettle does.
func kettleFields(binder *bind.Binder, result *bind.Result, cached []ir.Field) ir.Stream {
	names := make([]string, len(cached))
	for i, field := range cached {
		names[i] = field.Name
	}
	binder.Close(result, names)
	stream := result.Stream()
	stream.Fields = nil
	fields := make([]ir.NamedValue, 0, len(result.Outputs))
	for i, output := range result.Outputs {
		name, field := output.Name, binder.Field(output.Value, output.Column)
		if strings.TrimSpace(name) == "" {
			name = "Field" + strconv.Itoa(i+1)
		}
		fields = append(fields, ir.NamedValue{Name: name, Value: field})
	}
	stream = stream.AddAll(fields)
	for _, saved := range cached {
		if i := stream.Index(saved.Name); i >= 0 {
			recordCached(binder.Evidence(), stream.Fields[i].Column, saved)
		}
	}
	return stream
}

// recordCached notes the type that Kettle has once read a column with. The table may have changed since.
func recordCached(recorder evidence.Recorder, column *ir.Column, saved ir.Field) {
	if format := saved.Format; value.IsNumeric(saved.Kind) && format.Length.N > 0 && format.Precision.N > 0 && format.Precision.N < format.Length.N {
		recorder.Has(2*evidence.Likely, ir.DecimalType(format.Length.N, format.Precision.N), column)
	} else {
		recorder.Is(2*evidence.Likely, evidence.OfKind(saved.Kind), column)
	}
}

// ResultNames gives the names of a query's columns, even where it is a gap, or nil if its text does not tell them all.
func ResultNames(text string, dialect ir.Dialect) (names []string) {
	tree, _, err := syntax.ParseQuery(ir.PlainText(text), dialect)
	if err != nil {
		return nil
	}
	first, isSelect := tree.Body.(*syntax.Select)
	if !isSelect {
		return nil
	}
	for _, item := range first.Items {
		name := item.Alias
		if column, isColumn := item.Value.(*syntax.Column); isColumn && name == "" {
			name = column.Name
		}
		if name == "" {
			return nil
		}
		names = append(names, name)
	}
	return names
}
