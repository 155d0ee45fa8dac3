package sandbox

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// guesses holds a type with which the models bind, for each column of an unknown type that meets another value in them.
type guesses map[ir.ColumnRef]ir.Type

func (g guesses) spell(column ir.TableColumn) string {
	if !column.Type.Known() {
		column.Type = g[column.Type.Needs]
	}
	return cmp.Or(plan.LandedType(column), ir.Varchar.Type().String())
}

func guessTypes(whole *plan.Plan) guesses {
	var meetings [][]ir.Expr
	for _, model := range whole.Models {
		for _, rows := range model.Nodes {
			meetings = append(meetings, meetingsIn(rows)...)
		}
	}
	g := guesses{}
	for known := -1; known < len(g); {
		known = len(g)
		for _, values := range meetings {
			g.settle(values)
		}
	}
	return g
}

func (g guesses) typeOf(value ir.Expr) ir.Type {
	if t := ir.TypeOf(value); !t.Known() {
		return g[t.Needs]
	}
	return ir.TypeOf(value)
}

// settle gives the first known type among some values to those that have none.
func (g guesses) settle(values []ir.Expr) {
	i := slices.IndexFunc(values, func(value ir.Expr) bool { return g.typeOf(value).Known() })
	for _, value := range values {
		if needs := ir.TypeOf(value).Needs; i >= 0 && needs.IsSet() && !g.typeOf(value).Known() {
			g[needs] = g.typeOf(values[i])
		}
	}
}

// meetingsIn lists the sets of values to which an engine wants one type.
func meetingsIn(rows ir.Relation) (meetings [][]ir.Expr) {
	if set, ok := rows.(*ir.SetOp); ok {
		for i := range set.Columns {
			var values []ir.Expr
			for _, from := range set.From {
				values = append(values, from[i])
			}
			meetings = append(meetings, values)
		}
	}
	for _, e := range ir.Exprs(rows) {
		ir.Walk(e, func(e ir.Expr) {
			if values := meetingIn(e); slices.ContainsFunc(values, func(value ir.Expr) bool { return !ir.TypeOf(value).Known() }) {
				meetings = append(meetings, values)
			}
		})
	}
	return meetings
}

func meetingIn(e ir.Expr) []ir.Expr {
	number := ir.Null(ir.BigInt.Type())
	switch e := e.(type) {
	case *ir.Operation:
		switch e.Op {
		case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod, ir.OpNeg:
			return append(slices.Clip(e.Args), number)
		case ir.OpAnd, ir.OpOr, ir.OpNot:
			return append(slices.Clip(e.Args), ir.Bool(true))
		}
		return e.Args
	case *ir.Call:
		if slices.Contains([]string{"coalesce", "nullif", "greatest", "least"}, e.Func) {
			return e.Args
		}
	case *ir.Aggregate:
		if e.Func == "sum" || e.Func == "avg" {
			return append(slices.Clip(e.Args), number)
		}
	case *ir.Subquery:
		if e.Kind == ir.Among {
			return []ir.Expr{e.Operand, e.Column}
		}
	case *ir.Case:
		var results []ir.Expr
		for _, when := range e.Whens {
			results = append(results, when.Then)
		}
		if e.Else != nil {
			results = append(results, e.Else)
		}
		return results
	}
	return nil
}
