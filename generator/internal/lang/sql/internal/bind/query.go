package bind

import (
	"slices"
	"strconv"
	"sync"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// place is where a query stands.
type place struct {
	// outer is the scope of the query that it is a subquery of.
	outer *scope
	// each is the rows for which it is run.
	each *driver
	// optional asks for a row of nulls for each run that gives none. Only a plain lookup takes it up.
	optional bool
	// skipsRows is set for the select that an OFFSET follows.
	skipsRows bool
}

func (p place) scope(f *from) *scope {
	return &scope{outer: p.outer, from: f, run: f.run, used: new([]*ir.Column)}
}

func (b *Binder) query(query *syntax.Query, at place) *Result {
	b.declare(query.With, at)
	if query.Offset != nil || query.Limit != nil {
		at.optional, at.skipsRows = false, query.Offset != nil
	}
	var result *Result
	if body, ok := query.Body.(*syntax.Select); ok {
		result = b.selectRows(body, query.Order, at)
	} else if result = b.body(query.Body, at); len(query.Order) > 0 {
		b.sortByOutputs(result, query.Order)
	}
	if query.Limit == nil && query.Offset == nil {
		return result
	}
	if query.WithTies {
		if query.Offset != nil {
			b.Refuse("WITH TIES after an OFFSET")
		}
		rank := ir.RowNumber(result.sorted, result.each.partition()...)
		rank.Func = "rank"
		result.Rows = rowsBetween(result.Rows, rank, b.count(query.Limit, -1), 0)
		return result
	}
	return b.limit(result, b.count(query.Limit, -1), b.count(query.Offset, 0))
}

// declare lowers each CTE when it is first read.
func (b *Binder) declare(ctes []*syntax.CTE, at place) {
	if b.ctes == nil {
		b.ctes = map[*syntax.CTE]func() *Result{}
	}
	for _, cte := range ctes {
		own := place{outer: at.outer}
		if cte.Query.Parameters {
			own.each = at.each
		}
		b.ctes[cte] = sync.OnceValue(func() *Result {
			var result *Result
			if cte.Recursive {
				result = b.recursive(cte, own)
			} else {
				result = b.query(cte.Query, own)
			}
			b.renameOutputs(result, cte.Columns)
			result.Rows = &ir.Named{Input: result.Rows, Name: cte.Name, Verbatim: true, Fields: result.Stream().Fields, Comments: cte.Comments}
			return result
		})
	}
}

func (b *Binder) body(body syntax.Body, at place) *Result {
	at.optional = false
	switch body := body.(type) {
	case *syntax.Select:
		return b.selectRows(body, nil, at)
	case *syntax.SetOp:
		return b.setOperation(body, at)
	case *syntax.Values:
		return b.values(body, at)
	default:
		return b.query(body.(*syntax.Query), at)
	}
}

// sortByOutputs applies the ORDER BY of anything but a plain select, which can only name its outputs.
func (b *Binder) sortByOutputs(result *Result, keys []syntax.SortKey) {
	result.assumed, result.sorted = slices.Concat(result.sorted, result.assumed), nil
	for _, key := range keys {
		i := outputIndex(result.Outputs, key.Value)
		if i < 0 {
			b.Refuse("an ORDER BY of a set operation that names no output")
			continue
		}
		output := result.Outputs[i]
		result.sorted = append(result.sorted, b.SortKeys(output.Value.Held(output.Column), key)...)
	}
}

// outputIndex finds the output that a bare name or a position means, or returns -1.
func outputIndex(outputs []Output, e syntax.Expr) int {
	if name, ok := e.(*syntax.Column); ok && name.Table == "" {
		return indexByName(outputs, name.Name, func(o Output) string { return o.Name })
	}
	return position(e, len(outputs))
}

// position reads a number from 1 to count as an index, or returns -1.
func position(e syntax.Expr, count int) int {
	if literal, ok := e.(*syntax.Literal); ok && literal.Kind == syntax.Number {
		if n, err := strconv.Atoi(literal.Text); err == nil && n <= count {
			return n - 1
		}
	}
	return -1
}

// count reads a LIMIT or an OFFSET.
func (b *Binder) count(e syntax.Expr, absent int64) int64 {
	var text string
	switch e := e.(type) {
	case nil:
		return absent
	case *syntax.Literal:
		text = e.Text
	case *syntax.Local:
		if literal, isConstant := ir.AsLiteral(b.Local(e).Value.Expr); isConstant {
			text = literal.Text
		}
	case *syntax.Variable:
		text = b.FixedText(ir.Template{e.Segment})
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 0 {
		b.Refuse("a row limit that is not a plain number")
	}
	return n
}

// limitRows applies a step's own limit, where 0 means none.
func (b *Binder) limitRows(result *Result, count int64) *Result {
	if count <= 0 {
		return result
	}
	return b.limit(result, count, 0)
}

func (b *Binder) limit(of *Result, count, offset int64) *Result {
	result := *of
	result.merges = false
	if result.single && count != 0 && offset == 0 {
		return &result
	}
	stream := result.Stream()
	if count != 0 && !stream.OrderIsSure() {
		b.Notes.Add(diag.AssumedOrder, "")
	}
	if result.each == nil {
		result.Rows = &ir.Limit{Input: result.Rows, Order: stream.OrderKeys(), Count: count, Offset: offset}
	} else {
		result.Rows = rowsBetween(result.Rows, ir.RowNumber(stream.OrderKeys(), result.each.partition()...), count, offset)
	}
	result.single = result.single || count == 0 || count == 1
	return &result
}

func rowsBetween(rows ir.Relation, number *ir.Window, count, offset int64) ir.Relation {
	numbered, position := ir.Stream{Rows: rows}.Compute("row_position", number)
	var kept []ir.Expr
	if offset > 0 {
		kept = append(kept, ir.Compare(ir.OpGt, position, ir.Whole(offset)))
	}
	if offset == 0 && count == 1 {
		kept = append(kept, ir.Eq(position, ir.Whole(1)))
	} else if count >= 0 {
		kept = append(kept, ir.Compare(ir.OpLe, position, ir.Whole(offset+count)))
	}
	return numbered.Where(ir.And(kept...)).Rows
}
