package bind

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// branches lists the operands of a chain of one operator.
func branches(node *syntax.SetOp) []syntax.Body {
	bodies := []syntax.Body{node.Right}
	for {
		left, ok := node.Left.(*syntax.SetOp)
		if !ok || left.Kind != node.Kind {
			bodies = append(bodies, node.Left)
			slices.Reverse(bodies)
			return bodies
		}
		bodies, node = append(bodies, left.Right), left
	}
}

// combination is a set operation while its columns are being paired.
type combination struct {
	node   *ir.SetOp
	inputs []*Result
}

func (c combination) add(name string, valueOf func(i int, input *Result) ir.Expr) *ir.Column {
	values := make([]ir.Expr, len(c.inputs))
	for i, input := range c.inputs {
		values[i] = valueOf(i, input)
	}
	column := &ir.Column{Name: name, Type: ir.CommonOf(values...)}
	for i, input := range c.inputs {
		if ir.TypeOf(values[i]).Known() && column.Type.Base == ir.Decimal {
			values[i] = ir.CastTo(values[i], column.Type)
		}
		c.node.From[i] = append(c.node.From[i], input.compute(name, values[i]))
		c.node.Inputs[i] = input.Rows
	}
	c.node.Columns = append(c.node.Columns, column)
	return column
}

func (b *Binder) setOperation(node *syntax.SetOp, at place) *Result {
	var inputs []*Result
	for _, body := range branches(node) {
		inputs = append(inputs, b.body(body, at))
	}
	result, c := b.combine(node.Kind, inputs, at)
	if c.node != nil {
		b.orderCombined(result, c)
	}
	return result
}

// combine pairs the columns of some results. Where they have none that can be, the combination has no node.
func (b *Binder) combine(kind ir.SetKind, inputs []*Result, at place) (*Result, combination) {
	for _, input := range inputs {
		if b.requireInOrder(input); len(input.Outputs) != len(inputs[0].Outputs) {
			b.Fail(diag.KettleFails.Gapf("the sides of %s have %d and %d columns", kind, len(inputs[0].Outputs), len(input.Outputs)))
			return inputs[0], combination{}
		}
	}
	c := combination{&ir.SetOp{Kind: kind, Inputs: make([]ir.Relation, len(inputs)), From: make([][]*ir.Column, len(inputs))}, inputs}
	result := &Result{Rows: c.node}
	for j, first := range inputs[0].Outputs {
		values := make([]scalar.Value, len(inputs))
		for i, input := range inputs {
			values[i] = input.Outputs[j].Value.Unfilled()
		}
		values, traits := b.Unify(values)
		column := c.add(first.Name, func(i int, _ *Result) ir.Expr { return values[i].Expr })
		result.Outputs = append(result.Outputs, Output{Name: first.Name, Column: column, Value: traits.Held(column)})
	}
	if at.each != nil {
		result.each = &run{}
		for j, id := range inputs[0].each.id {
			result.each.id = append(result.each.id, c.add(id.Name, func(_ int, input *Result) ir.Expr { return input.each.id[j] }))
		}
	}
	if len(c.node.Columns) == 0 {
		return inputs[0], combination{}
	}
	return result, c
}

func (b *Binder) orderCombined(result *Result, c combination) {
	kind := c.node.Kind
	if kind == ir.UnionAll {
		c.number(result)
		return
	}
	collated := slices.ContainsFunc(result.Outputs, func(output Output) bool { return b.Key(output.Value) != output.Value.Expr })
	keepsCopies := kind == ir.IntersectAll || kind == ir.ExceptAll
	switch {
	case collated && !keepsCopies:
		c.node.Kind = ir.UnionAll
		branch := c.number(result)
		b.distinct(result)
		keepBranches(result, kind, branch, len(c.inputs))
	case slices.ContainsFunc(result.Outputs, func(output Output) bool { return b.Folds(output.Value) }):
		b.Refuse("%s of text that is compared without its case", kind)
	case !keepsCopies:
		result.identity = result.columns()
	}
}

// number tells the rows of a UNION ALL apart, and returns the number of their branch.
func (c combination) number(result *Result) *ir.Column {
	branch := c.add("branch", func(i int, _ *Result) ir.Expr { return ir.Whole(int64(i + 1)) })
	position := c.add("branch_row", func(_ int, input *Result) ir.Expr {
		if input.single {
			return ir.Whole(1)
		}
		return ir.RowNumber(input.Stream().OrderKeys(), input.each.partition()...)
	})
	result.identity = []*ir.Column{branch, position}
	return branch
}

// keepBranches makes an INTERSECT or an EXCEPT of the distinct rows of all branches.
func keepBranches(result *Result, kind ir.SetKind, branch *ir.Column, branches int) {
	group := result.Rows.(*ir.Group)
	keep := func(name string, aggregate *ir.Aggregate, wanted int) {
		binding := ir.Bind(name, aggregate)
		group.Bindings = append(group.Bindings, binding)
		result.Rows = &ir.Filter{Input: group, Where: ir.Eq(binding.Column, ir.Whole(int64(wanted)))}
	}
	switch kind {
	case ir.Intersect:
		keep("branches", &ir.Aggregate{Func: "count", Args: []ir.Expr{branch}, Distinct: true, Type: ir.CountRows().Type}, branches)
	case ir.Except:
		keep("last_branch", ir.Max(branch), 1)
	default:
	}
}

func (b *Binder) values(node *syntax.Values, at place) *Result {
	rows := &ir.Values{Rows: make([][]ir.Expr, len(node.Rows))}
	result := &Result{Rows: rows, sequence: sequence{single: len(node.Rows) == 1}}
	s := at.scope(noTables())
	for j := range node.Rows[0] {
		var cells []syntax.Expr
		for _, row := range node.Rows {
			if len(row) != len(node.Rows[0]) {
				b.Fail(diag.KettleFails.Gapf("the rows of VALUES differ in length"))
				row = node.Rows[0]
			}
			cells = append(cells, row[j])
		}
		values, traits := b.Unify(b.exprs(cells, s))
		list := func(name string, cell func(scalar.Value) ir.Expr) *ir.Column {
			exprs := make([]ir.Expr, len(values))
			for i, value := range values {
				exprs[i] = cell(value)
				rows.Rows[i] = append(rows.Rows[i], exprs[i])
			}
			column := &ir.Column{Name: name, Type: ir.CommonOf(exprs...)}
			rows.Columns = append(rows.Columns, column)
			return column
		}
		column := list("column"+strconv.Itoa(j+1), func(v scalar.Value) ir.Expr { return v.Expr })
		output := Output{Name: column.Name, Column: column, Value: traits.Held(column)}
		if slices.ContainsFunc(values, func(v scalar.Value) bool { return v.AllDigits() != nil }) {
			output.allDigits = list(column.Name+"_unrounded", func(v scalar.Value) ir.Expr { return cmp.Or(v.AllDigits(), v.Expr) })
		}
		result.Outputs = append(result.Outputs, output)
	}
	position := &ir.Column{Name: "listed_row", Type: ir.Int.Type().WithNotNull(true)}
	for i := range rows.Rows {
		rows.Rows[i] = append(rows.Rows[i], ir.Whole(int64(i+1)))
	}
	rows.Columns, result.identity, result.sorted = append(rows.Columns, position), []*ir.Column{position}, ir.Ascending(position)
	if at.each != nil {
		all := at.each.start()
		result.Rows, result.each = &ir.Join{Kind: ir.CrossJoin, Left: all.rows, Right: rows}, all.run
	}
	return result
}
