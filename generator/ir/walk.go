package ir

import "slices"

// Operands lists the expressions directly inside one. The rows of a subquery are not among them.
func Operands(e Expr) []Expr {
	switch e := e.(type) {
	case *Operation:
		return e.Args
	case *Call:
		return e.Args
	case *Macro:
		return e.Args
	case *Cast:
		return []Expr{e.Value}
	case *Conversion:
		return []Expr{e.Result}
	case *Case:
		var operands []Expr
		for _, when := range e.Whens {
			operands = append(operands, when.If, when.Then)
		}
		return appendSet(operands, e.Else)
	case *Aggregate:
		return appendSet(slices.Concat(e.Args, sortValues(e.Order)), e.Filter)
	case *Window:
		return slices.Concat(e.Args, e.Partition, sortValues(e.Order))
	case *Subquery:
		return appendSet(nil, e.Operand)
	}
	return nil
}

func appendSet(exprs []Expr, e Expr) []Expr {
	if e == nil {
		return exprs
	}
	return append(exprs, e)
}

func sortValues(keys []SortKey) []Expr {
	values := make([]Expr, len(keys))
	for i, key := range keys {
		values[i] = key.Value
	}
	return values
}

// Walk visits an expression and all that is inside it, parents first.
func Walk(e Expr, visit func(Expr)) {
	visit(e)
	for _, operand := range Operands(e) {
		Walk(operand, visit)
	}
}

// Contains reports whether an expression has a node of type N.
func Contains[N Expr](e Expr) bool {
	if _, ok := e.(N); ok {
		return true
	}
	return slices.ContainsFunc(Operands(e), Contains[N])
}

// Inputs lists the relations whose rows a node reads, subqueries aside.
func Inputs(rows Relation) []Relation {
	switch r := rows.(type) {
	case *Extend:
		return []Relation{r.Input}
	case *Filter:
		return []Relation{r.Input}
	case *Join:
		return []Relation{r.Left, r.Right}
	case *Group:
		return []Relation{r.Input}
	case *SetOp:
		return r.Inputs
	case *Limit:
		return []Relation{r.Input}
	case *Unnest:
		return []Relation{r.Input}
	case *Alias:
		return []Relation{r.Input}
	case *Named:
		return []Relation{r.Input}
	case *Gap:
		return r.Inputs
	case *Handwritten:
		return r.inputs()
	}
	return nil
}

// Exprs lists the expressions that a node evaluates, and the columns of its inputs that it names.
func Exprs(rows Relation) []Expr {
	switch r := rows.(type) {
	case *Values:
		return slices.Concat(r.Rows...)
	case *Series:
		return []Expr{r.Count}
	case *Extend:
		return boundValues(r.Bindings)
	case *Filter:
		return []Expr{r.Where}
	case *Join:
		return appendSet(nil, r.On)
	case *Group:
		return append(AsExprs(r.Keys), boundValues(r.Bindings)...)
	case *SetOp:
		return AsExprs(slices.Concat(r.From...))
	case *Limit:
		return sortValues(r.Order)
	case *Unnest:
		return []Expr{r.Array}
	case *Alias:
		return AsExprs(r.From)
	case *Handwritten:
		return r.used()
	}
	return nil
}

func boundValues(bindings []Binding) []Expr {
	values := make([]Expr, len(bindings))
	for i, binding := range bindings {
		values[i] = binding.Value
	}
	return values
}

// AsExprs widens a list of columns.
func AsExprs(columns []*Column) []Expr {
	exprs := make([]Expr, len(columns))
	for i, column := range columns {
		exprs[i] = column
	}
	return exprs
}

// Children lists a node's inputs and the rows of its subqueries.
func Children(rows Relation) []Relation {
	children := slices.Clip(Inputs(rows))
	for _, e := range Exprs(rows) {
		Walk(e, func(e Expr) {
			if subquery, ok := e.(*Subquery); ok {
				children = append(children, subquery.Rows)
			}
		})
	}
	return children
}

// Defines lists the columns that a node itself gives, and whether those of its inputs come out too.
func Defines(rows Relation) (columns []*Column, passesInput bool) {
	switch r := rows.(type) {
	case *Scan:
		return r.Columns, false
	case *Values:
		return r.Columns, false
	case *Series:
		return []*Column{r.Column}, false
	case *Extend:
		return boundColumns(r.Bindings), true
	case *Group:
		return slices.Concat(r.Keys, boundColumns(r.Bindings)), false
	case *SetOp:
		return r.Columns, false
	case *Unnest:
		return []*Column{r.Element, r.Position}, true
	case *Alias:
		return r.Columns, false
	case *Handwritten:
		return r.Columns, false
	case *Gap:
		return nil, false
	}
	return nil, true
}

// Bindings lists the columns that a node computes or renames, with their values.
func Bindings(rows Relation) []Binding {
	var bindings []Binding
	switch r := rows.(type) {
	case *Extend:
		bindings = r.Bindings
	case *Group:
		bindings = r.Bindings
	case *Alias:
		for i, column := range r.Columns {
			bindings = append(bindings, Binding{column, r.From[i]})
		}
	}
	return bindings
}

func boundColumns(bindings []Binding) []*Column {
	columns := make([]*Column, len(bindings))
	for i, binding := range bindings {
		columns[i] = binding.Column
	}
	return columns
}

// Available lists every column that comes out of a relation, in the order of their definition.
func Available(rows Relation) []*Column {
	own, passesInput := Defines(rows)
	var columns []*Column
	if passesInput {
		for i, input := range Inputs(rows) {
			if i == 0 {
				columns = Available(input)
			} else {
				columns = append(columns, Available(input)...)
			}
		}
	}
	return append(columns, own...)
}

// PostOrder lists the nodes under the roots once each, children first. It does not look inside nodes that stop accepts;
// stop may be nil.
func PostOrder(stop func(Relation) bool, roots ...Relation) []Relation {
	var order []Relation
	seen := map[Relation]bool{}
	var visit func(Relation)
	visit = func(rows Relation) {
		if seen[rows] {
			return
		}
		seen[rows] = true
		if stop == nil || !stop(rows) {
			for _, child := range Children(rows) {
				visit(child)
			}
		}
		order = append(order, rows)
	}
	for _, root := range roots {
		visit(root)
	}
	return order
}
