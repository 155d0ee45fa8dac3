package syntax

import (
	"maps"
	"slices"
)

// EachExpr visits every expression of a query, inside its CTEs, tables and subqueries too.
func EachExpr(query *Query, visit func(Expr)) { exprVisitor(visit).body(query) }

type exprVisitor func(Expr)

func (visit exprVisitor) exprs(list ...Expr) {
	for _, e := range list {
		Any(e, func(e Expr) bool {
			visit(e)
			if subquery, ok := e.(*Subquery); ok {
				visit.body(subquery.Query)
			}
			return false
		})
	}
}

func (visit exprVisitor) body(body Body) {
	switch body := body.(type) {
	case *Query:
		for _, cte := range body.With {
			visit.body(cte.Query)
		}
		visit.body(body.Body)
		visit.exprs(append(SortValues(body.Order), body.Limit, body.Offset)...)
	case *SetOp:
		visit.body(body.Left)
		visit.body(body.Right)
	case *Values:
		visit.exprs(slices.Concat(body.Rows...)...)
	case *Select:
		for _, item := range body.Items {
			visit.exprs(item.Value)
		}
		visit.source(body.From)
		visit.exprs(slices.Concat(body.DistinctOn, body.GroupBy, []Expr{body.Where, body.Having})...)
		for _, name := range slices.Sorted(maps.Keys(body.Windows)) {
			visit.exprs(slices.Concat(body.Windows[name].Partition, SortValues(body.Windows[name].Order))...)
		}
	}
}

func (visit exprVisitor) source(source Source) {
	switch source := source.(type) {
	case *Derived:
		visit.body(source.Query)
	case *Series:
		visit.exprs(source.Args...)
	case *TableCall:
		visit.exprs(source.Call)
	case *Join:
		visit.source(source.Left)
		visit.source(source.Right)
		visit.exprs(source.On)
	}
}
