package bind

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A function's query is run once for each distinct set of the variables that it reads, as a Database join's is for each row.
// Its rows are then joined to the caller's by those variables.

// hostFor gives the rows to which a stored function with these arguments can add columns, or nil.
func (s *scope) hostFor(args []scalar.Value) *ir.Relation {
	if s.from.isCorrelated {
		return nil
	}
	if s.join == nil {
		return s.rows
	}
	for _, side := range []*ir.Relation{&s.join.Left, &s.join.Right} {
		if !slices.ContainsFunc(args, func(arg scalar.Value) bool { return !readsOnly(arg.Expr, *side) }) {
			return side
		}
	}
	return nil
}

// runs is the rows that a function's query gives for all its callers.
type runs struct {
	*Result
	// given are the caller's values, of which the result's ids hold copies.
	given []*ir.Column
}

// runQuery lowers a query of the routine. After a gap, the result may be nil.
func (c *call) runQuery(query *syntax.Query) *runs {
	var keys []variableKey
	var given []*ir.Column
	if c.rows == nil {
		c.Refuse("the function %s, which reads a table, in a correlated subquery or with values of both sides of a join,", c.routine.Name)
		return nil
	}
	if _, isNamed := (*c.rows).(*ir.Named); !isNamed && !ir.HasOneRow(*c.rows) {
		if _, isScan := (*c.rows).(*ir.Scan); !isScan {
			*c.rows = &ir.Named{Input: *c.rows, Name: "before " + c.routine.Name}
		}
	}
	index := map[variableKey]int{}
	syntax.EachExpr(query, func(e syntax.Expr) {
		use, ok := e.(*syntax.Local)
		if !ok || slices.Contains(keys, c.keyOf(use)) {
			return
		}
		keys = append(keys, c.keyOf(use))
		value := c.Plain(c.read(use))
		if !varies(value) && !ir.Contains[*ir.Subquery](value.Expr) && !ir.Contains[*ir.Window](value.Expr) {
			return
		}
		column, isColumn := value.Expr.(*ir.Column)
		if !isColumn {
			column = c.compute(c.keyOf(use).String(), ir.If(c.isReached(), value.Expr, nil))
		}
		given = appendNew(given, column)
		index[c.keyOf(use)] = slices.Index(given, column)
	})
	var at place
	if given != nil {
		callers := ir.Stream{Rows: *c.rows}.Where(c.isReached())
		arguments := ir.Stream{Rows: &ir.Group{Input: callers.Rows, Keys: given}, Key: given}
		at.each = &driver{rows: arguments.Named(c.routine.Name + " arguments"), parameters: given}
	}
	local := c.Local
	defer func() { c.Local = local }()
	c.Local = func(use *syntax.Local) Local {
		parameter, isGiven := index[c.keyOf(use)]
		return Local{Value: c.read(use), Varies: isGiven, Parameter: parameter}
	}
	drawn := c.chance.values
	result := c.query(query, at)
	if c.chance.values > drawn {
		c.Refuse("a random value in a query of the function %s", c.routine.Name)
	}
	if c.requireInOrder(result); c.Err() != nil {
		return nil
	}
	return &runs{result, given}
}

// table makes the rows a table of a FROM, and gives the condition on which they belong to a caller's row.
func (c *call) table(r *runs, name string) (*from, ir.Expr) {
	result := *r.Result
	result.Rows = &ir.Named{Input: result.Rows, Name: c.routine.Name, Fields: result.Stream().Fields}
	found := c.derived(&result, name, nil)
	var same []ir.Expr
	for i, given := range r.given {
		same = append(same, sameValue(given, found.foreignRun.id[i]))
	}
	found.foreignRun = nil
	return found, ir.And(same...)
}

// sameValue takes a null for equal to a null, where the first column may hold one.
func sameValue(column, other *ir.Column) ir.Expr {
	if column.Type.NotNull {
		return ir.Eq(column, other)
	}
	return ir.Compare(ir.OpSame, column, other)
}

// lookedUp is one row of a query, for each of the caller's rows. Its values are null where there is none.
type lookedUp struct {
	outputs            []Output
	isFound, isSeveral ir.Expr
}

// pick says which of several rows a lookup gives.
type pick uint8

const (
	// anyRow is for a reader to which several rows are an error, or all the same.
	anyRow pick = iota
	firstRow
	lastRow
)

func (c *call) lookUp(query *syntax.Query, which pick) (row lookedUp, ok bool) {
	r := c.runQuery(query)
	if r == nil {
		return row, false
	}
	count := len(r.Outputs)
	r.Outputs = slices.Clone(r.Outputs)
	if r.single {
		r.add("rows_found", scalar.Value{Expr: ir.Whole(1)})
	} else {
		all := r.Stream()
		order := all.OrderKeys()
		if which != anyRow && !all.OrderIsSure() {
			c.Notes.Add(diag.AssumedOrder, "")
		}
		if which == lastRow {
			order = ir.Reversed(order)
		}
		r.add("rows_found", scalar.Value{Expr: &ir.Window{Func: "count", Partition: r.each.partition(), Type: ir.CountRows().Type}})
		r.Rows = rowsBetween(r.Rows, ir.RowNumber(order, r.each.partition()...), 1, 0)
	}
	found, belongs := c.table(r, "")
	found.makeOptional()
	*c.rows = &ir.Join{Kind: ir.LeftJoin, Left: *c.rows, Right: found.rows, On: belongs}
	for _, column := range found.star[:count] {
		row.outputs = append(row.outputs, Output{Name: column.name, Value: column.value()})
	}
	rowsFound := found.star[count].stored
	if row.isFound, row.isSeveral = ir.IsNotNull(rowsFound), ir.Bool(false); !r.single {
		row.isSeveral = ir.Compare(ir.OpGt, rowsFound, ir.Whole(1))
	}
	return row, true
}

// subquery gives a scalar subquery or an EXISTS that stands in a statement of the routine, and reads its variables.
func (c *call) subquery(e *syntax.Subquery) scalar.Value {
	row, ok := c.lookUp(e.Query, anyRow)
	switch {
	case !ok:
		return c.Refuse("this query")
	case e.Kind == ir.Exists:
		return scalar.Value{Expr: row.isFound}
	case len(row.outputs) != 1:
		return c.Refuse("a subquery of %d columns that stands for a value", len(row.outputs))
	}
	value := row.outputs[0].Value
	if ir.IsBool(row.isSeveral, false) {
		return value
	}
	return c.Choose([]scalar.Value{{Expr: row.isSeveral}}, []scalar.Value{scalar.Failure(c.foundSeveral(), value), value})
}

func (c *call) foundSeveral() string {
	return "a query of " + c.routine.Name + " finds more than one row"
}

// selectInto follows each database where the query finds no row, or several.
func (c *call) selectInto(into *syntax.SelectInto) {
	failsOnSeveral, which := into.Strict || c.Dialect == ir.MySQL, firstRow
	if failsOnSeveral || into.Targets == nil {
		which = anyRow
	} else if c.Dialect == ir.SQLServer {
		which = lastRow
	}
	row, ok := c.rowOf(into.Query, which)
	if !ok {
		return
	}
	if which == lastRow && !ir.IsBool(row.isSeveral, false) && readsAny(into.Query, into.Targets) {
		c.Refuse("a SELECT that builds up a variable from row to row")
	}
	if c.Dialect == ir.PostgreSQL {
		c.held[foundKey] = scalar.Value{Expr: row.isFound}
	}
	if failsOnSeveral {
		c.when(row.isSeveral, func() { c.raise(tooManyRows, c.foundSeveral()) })
	}
	assign := func() { c.assignRow(into.Targets, row.outputs) }
	if c.Dialect == ir.PostgreSQL && !into.Strict {
		assign()
		return
	}
	isOne := row.isFound
	if failsOnSeveral && slices.ContainsFunc(c.blocks, func(block *syntax.Block) bool { return block.Handlers != nil }) {
		isOne = ir.And(isOne, ir.NotTrue(row.isSeveral))
	}
	c.branch([]func() ir.Expr{func() ir.Expr { return isOne }}, []func(){assign, func() {
		if c.Dialect != ir.SQLServer {
			c.when(ir.Not(row.isFound), func() { c.raise(syntax.NotFound, "a query of "+c.routine.Name+" finds no row") })
		}
	}})
}

// rowOf needs no join for a select of values alone.
func (c *call) rowOf(query *syntax.Query, which pick) (row lookedUp, ok bool) {
	list, isSelect := query.Body.(*syntax.Select)
	if !isSelect || list.From != nil || list.Where != nil || query.With != nil || query.Limit != nil || c.groups(&selection{Select: list}, nil) {
		return c.lookUp(query, which)
	}
	for _, entry := range list.Items {
		row.outputs = append(row.outputs, Output{Name: c.outputName(item{Item: entry}), Value: c.evaluate(entry.Value)})
	}
	return lookedUp{row.outputs, ir.Bool(true), ir.Bool(false)}, true
}

func readsAny(query *syntax.Query, variables []*syntax.Local) (reads bool) {
	syntax.EachExpr(query, func(e syntax.Expr) {
		use, ok := e.(*syntax.Local)
		reads = reads || ok && slices.ContainsFunc(variables, func(variable *syntax.Local) bool { return variable.Of == use.Of })
	})
	return reads
}

func (c *call) assignRow(targets []*syntax.Local, outputs []Output) {
	switch {
	case len(targets) == 1 && targets[0].Of.IsRecord && targets[0].Field == "":
		for _, output := range outputs {
			c.assign(&syntax.Local{Of: targets[0].Of, Field: strings.ToLower(output.Name)}, output.Value)
		}
	case targets != nil && len(targets) != len(outputs):
		c.Refuse("a query of %s that gives %d values to %d variables", c.routine.Name, len(outputs), len(targets))
	default:
		for i, target := range targets {
			c.assign(target, outputs[i].Value)
		}
	}
}
