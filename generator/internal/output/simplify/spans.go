package simplify

import (
	"math"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// span bounds the values of a whole number. An end that is not known is infinite.
type span struct{ least, most float64 }

// exactlyHeld is the size up to which a float64 holds every whole number.
const exactlyHeld = 1 << 53

var (
	unbounded = span{math.Inf(-1), math.Inf(1)}
	noValues  = span{math.Inf(1), math.Inf(-1)}
	positive  = span{1, math.Inf(1)}
	integers  = span{math.MinInt32, math.MaxInt32}
)

var spansOfFunctions = map[string]span{
	"day": {1, 31}, "month": {1, 12}, "quarter": {1, 4}, "hour": {0, 23}, "minute": {0, 59}, "second": {0, 59},
	"length": {0, math.Inf(1)}, "strpos": {0, math.Inf(1)}, "count": {0, math.Inf(1)},
	"row_number": positive, "rank": positive, "dense_rank": positive,
}

func between(least, most float64) span {
	if !(math.Abs(least) < exactlyHeld) {
		least = unbounded.least
	}
	if !(math.Abs(most) < exactlyHeld) {
		most = unbounded.most
	}
	return span{least, most}
}

func (s span) isWithin(outer span) bool { return s.least >= outer.least && s.most <= outer.most }

func (s span) longestText() (length int, isBounded bool) {
	if math.IsInf(s.least, 0) || math.IsInf(s.most, 0) {
		return 0, false
	}
	return max(len(strconv.FormatInt(int64(s.least), 10)), len(strconv.FormatInt(int64(s.most), 10))), true
}

func isPositiveLiteral(e ir.Expr) bool {
	literal, ok := e.(*ir.Literal)
	return ok && literal.Type.IsWhole() && literalSpan(literal.Text).least >= 1
}

func literalSpan(digits string) span {
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return unbounded
	}
	return between(n, n)
}

func (k *knowledge) spanOf(expr ir.Expr) span {
	if ir.IsNullLiteral(expr) {
		return noValues
	}
	if !ir.TypeOf(expr).IsWhole() {
		return unbounded
	}
	if alternatives, ok := choices(expr); ok {
		return k.spanOfAll(alternatives)
	}
	function := ""
	switch e := expr.(type) {
	case *ir.Literal:
		return literalSpan(e.Text)
	case *ir.Column:
		return k.spanOfColumn(e)
	case *ir.Cast:
		return k.spanOf(e.Value)
	case *ir.Operation:
		return k.spanOfOperation(e)
	case *ir.Call:
		function = e.Func
	case *ir.Aggregate:
		function = e.Func
	case *ir.Window:
		function = e.Func
	}
	if known, ok := spansOfFunctions[function]; ok {
		return known
	}
	return unbounded
}

func (k *knowledge) spanOfAll(alternatives []ir.Expr) span {
	all := noValues
	for _, e := range alternatives {
		own := k.spanOf(e)
		all = span{min(all.least, own.least), max(all.most, own.most)}
	}
	return all
}

func (k *knowledge) spanOfColumn(column *ir.Column) span {
	const lastYear = 2155
	from := k.origins[column]
	switch {
	case from == nil:
		return unbounded
	case from.span != nil:
	case from.declared.Form == ir.Year:
		from.span = &span{0, lastYear}
	case from.sources == nil:
		from.span = &span{literalSpan(from.declared.Range.Least).least, literalSpan(from.declared.Range.Most).most}
	default:
		from.span = new(k.spanOfAll(from.sources))
	}
	return *from.span
}

func (k *knowledge) spanOfOperation(e *ir.Operation) span {
	a, b := k.spanOf(e.Args[0]), k.spanOf(e.Args[len(e.Args)-1])
	switch {
	case a == noValues || b == noValues:
	case e.Op == ir.OpAdd:
		return between(a.least+b.least, a.most+b.most)
	case e.Op == ir.OpSub:
		return between(a.least-b.most, a.most-b.least)
	case e.Op == ir.OpMul && a.least >= 0 && b.least >= 0:
		return between(a.least*b.least, a.most*b.most)
	case e.Op == ir.OpMod && b.least >= 1 && a.least >= 0:
		return between(0, b.most-1)
	case e.Op == ir.OpMod && b.least >= 1:
		return between(1-b.most, b.most-1)
	}
	return unbounded
}
