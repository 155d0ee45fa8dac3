package sqlgen

import (
	"cmp"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (s *scope) subquery(e *ir.Subquery) printed {
	var query string
	if s.isSketch {
		query = "(select " + s.printer.label(e, "subquery") + " from " + jinjaExpr("ref()") + ")"
	} else {
		query = bracket(s.query(e))
	}
	switch e.Kind {
	case ir.Exists:
		return atom("exists " + query)
	case ir.Among:
		return printed{s.expr(e.Operand).within(precedenceConcat) + " in " + query, precedenceComparison}
	}
	return atom(query)
}

func (s *scope) query(e *ir.Subquery) string {
	p := s.printer
	inner := p.build(e.Rows)
	if inner.isPart && !inner.isBare() {
		inner = p.seal(inner)
	}
	var outputs []output
	if e.Column != nil {
		outputs = []output{{column: e.Column}}
	}
	var outer *scope
	if p.isCorrelated(e.Rows) {
		outer = s
	}
	return p.render(inner, selection{outputs: outputs}, outer)
}

// oneRowOf finds the subquery in a call such as that on a watermark, whose only input is a result of exactly one row.
// The call can then be made in the subquery's own select, and no ref has to stand in a string.
func (p *printer) oneRowOf(e ir.Expr) (only *ir.Subquery) {
	if _, ok := e.(*ir.Macro); !ok || !ir.Contains[*ir.Subquery](e) || !isConstant(e) || mayFail(e) || usesVariable(e) {
		return nil
	}
	fits := true
	ir.Walk(e, func(e ir.Expr) {
		if subquery, ok := e.(*ir.Subquery); ok {
			only = cmp.Or(only, subquery)
			fits = fits && *subquery == *only
		}
	})
	if !fits || only.Kind != ir.Scalar || !ir.HasOneRow(only.Rows) || p.isCorrelated(only.Rows) {
		return nil
	}
	return only
}

// parameter prints such a call. One whose rows the model reads several times gets a CTE.
func (s *scope) parameter(call ir.Expr, source *ir.Subquery) printed {
	p := s.printer
	var ofColumn func(int, ir.Expr) ir.Expr
	ofColumn = func(_ int, e ir.Expr) ir.Expr {
		if _, ok := e.(*ir.Subquery); ok {
			return source.Column
		}
		return mapOperands(e, ofColumn)
	}
	binding := ir.Bind(source.Column.Name, ofColumn(0, call))
	key := p.sketch(newBlock(), binding.Value)
	if s.isSketch {
		return atom("(select " + key + " from " + jinjaExpr("ref()") + ")")
	}
	if p.parameters[key] == "" {
		b := p.build(source.Rows)
		b = p.compute(b, source.Rows, p.hoistBindings(b, []ir.Binding{binding}), binding.Column)
		list := selection{outputs: []output{{column: binding.Column}}}
		if p.readers[source.Rows] > 1 {
			list.outputs[0].name, b.last = plan.Head(columnName(source.Column.Name), stepWidth), source.Rows
			b = p.sealAs(b, p.partName("parameter"), list, nil)
			list.outputs = []output{{column: binding.Column}}
		}
		p.parameters[key] = bracket(p.render(b, list, nil))
	}
	return atom(p.parameters[key])
}
