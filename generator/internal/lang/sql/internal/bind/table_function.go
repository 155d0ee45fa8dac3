package bind

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// tableCall lowers a stored function in a FROM, after the sources that its arguments may refer to. It adds columns to those, and
// gives the condition on which a row of the function belongs to one of theirs.
func (b *Binder) tableCall(node *syntax.TableCall, at place, left *from) (*from, ir.Expr) {
	before, s := left.sequenceOf(left.rows), at.scope(left)
	args := b.exprs(node.Call.Args, s)
	routine := b.overload(node.Call.Name, b.storedFunctions(node.Call), args)
	if routine == nil {
		return noTables(), ir.Bool(true)
	}
	s.rows = &left.rows
	c := b.newCall(routine, s.hostFor(args))
	found, belongs := c.rowsFor(args)
	left.leaves[left.rows] = &source{sequence: before}
	if found == nil {
		return noTables(), ir.Bool(true)
	}
	names := node.Columns
	if names == nil && len(found.Outputs) == 1 && routine.Result != nil && !c.returnsTable() {
		names = []string{node.Alias}
	}
	b.renameOutputs(found.Result, names)
	table, on := c.table(found, node.Alias)
	return table, ir.And(on, belongs)
}

// returnsTable reports whether the function's type is that of a table's rows, and not of one value.
func (c *call) returnsTable() bool {
	return c.routine.Result == nil || !types.Of(c.routine.Result.Type, c.Dialect).Type.Known()
}

// rowsFor gives the rows of the function, and the condition on which it runs at all. After a gap they are nil.
func (c *call) rowsFor(args []scalar.Value) (*runs, ir.Expr) {
	given := c.routine.Outputs(c.Dialect)
	if !c.routine.ReturnsRows {
		// Its one row is a select of what it leaves in its variables.
		list, outputs := &syntax.Select{}, c.run(args)
		defer c.enter(args)()
		c.exits, c.hasLeft = nil, false
		for i, variable := range given[:min(len(given), len(outputs))] {
			c.held[variableKey{of: variable}] = outputs[i].Value
			list.Items = append(list.Items, syntax.Item{Value: &syntax.Local{Of: variable}, Alias: variable.Name})
		}
		return c.runQuery(&syntax.Query{Body: list}), ir.Bool(true)
	}
	defer c.enter(args)()
	found := c.runQuery(c.routine.OnlyQuery())
	if found == nil || c.returnsTable() && slices.Contains(given, c.result) || given == nil {
		return found, c.runsAtAll()
	}
	if len(given) != len(found.Outputs) {
		c.Refuse("the function %s, whose query has other columns than it declares,", c.routine.Name)
		return nil, nil
	}
	outputs := found.Outputs
	found.Outputs = nil
	for i, variable := range given {
		found.add(variable.Name, c.Plain(c.typed(variable, outputs[i].Value.Held(outputs[i].Column), false)))
	}
	return found, c.runsAtAll()
}

func (c *call) runsAtAll() ir.Expr {
	if c.routine.Strict {
		return c.argumentsAreGiven()
	}
	return ir.Bool(true)
}

// firstTableCall lowers a stored function that starts a FROM.
func (b *Binder) firstTableCall(node *syntax.TableCall, at place, seed *from) *from {
	if seed == nil {
		seed = noTables()
	}
	if syntax.ExpandsJSON(node.Call.Name) {
		return b.expandJSON(seed, node, &syntax.Join{Kind: ir.CrossJoin}, at)
	}
	table, belongs := b.tableCall(node, at, seed)
	if values, isOneRow := seed.rows.(*ir.Values); isOneRow && values.Columns == nil && ir.IsBool(belongs, true) {
		return table
	}
	joined, join := b.pair(ir.CrossJoin, seed, table)
	setCondition(join, belongs)
	return joined
}
