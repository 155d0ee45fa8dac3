package sql

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// ParseQueryWithHoles is ParseQuery for a text that each row fills in. Quoted says which holes are inside a literal.
func ParseQueryWithHoles(template ir.Template, quoted []bool, dialect ir.Dialect, added ...value.Function) (*Query, error) {
	misplaced := scalar.Untranslated.Gapf("a text that depends on the row stands where no value does")
	if _, uses, _ := syntax.ParseQuery(template, dialect); slices.ContainsFunc(uses.Fixed, syntax.IsSplice) {
		return nil, misplaced
	}
	q, err := ParseQuery(template, dialect, added...)
	if err != nil {
		return nil, err
	}
	holes := map[int]bool{}
	for _, splice := range q.uses.Splices {
		holes[splice.Index] = splice.Quoted
	}
	for i, isQuoted := range quoted {
		if inQuotes, isValue := holes[i]; !isValue || inQuotes != isQuoted {
			return nil, misplaced
		}
	}
	if q.Parameters() > 0 {
		return nil, scalar.Untranslated.Gapf("it has a question mark that nothing fills")
	}
	return q, nil
}

// JoinEach is LowerEach for a query with holes, which take values as in Script.RunEach. The fields keep the query's names.
func (q *Query) JoinEach(in Database, rows ir.Stream, values []ir.Expr, limit int64, keepUnmatched bool) (ir.Stream, error) {
	binder := in.binder()
	each := bind.Each{Rows: rows, Parameters: values, Limit: limit, KeepUnmatched: keepUnmatched}
	joined := binder.LowerEach(q.tree, each, func(result *bind.Result) ir.Stream { return kettleFields(binder, result, nil) })
	return joined, binder.Err()
}

// Layout gives the fields of a query that is only described, so that its question marks need no values. The error is a gap.
func (q *Query) Layout(in Database) (ir.Stream, error) {
	layout, err := q.Lower(in, Run{Parameters: slices.Repeat([]ir.Value{value.Null(ir.KindInteger, ir.Format{})}, q.Parameters())})
	if err != nil && q.Parameters() > 0 {
		return q.Lower(in, Run{Parameters: slices.Repeat([]ir.Value{value.Null(ir.KindString, ir.Format{})}, q.Parameters())})
	}
	return layout, err
}
