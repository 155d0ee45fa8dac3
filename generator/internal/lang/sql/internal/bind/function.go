package bind

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// A stored function is put in the place of its call. Each variable becomes the expression that it was last given, and each IF a
// choice. Each query is joined to the caller's rows.

const (
	// mostCalls bounds the calls that one statement puts in place, which could otherwise double with each function.
	mostCalls = 500
	// largestRepeated is the size past which a variable gets a column, and is no longer spelled out at each use.
	largestRepeated = 24
)

var inlined = diag.Define(diag.Code{
	ID: "K344", Title: "a stored function is spelled out",
	Doc: "The function's definition stands in the place of its call, so a change to it in the database reaches the model only through " +
		"the connection's `ddl`. An error that `WHEN OTHERS` would catch fails the build, unless a `SELECT INTO` has raised it.",
	Example: "`select age_band(born) from patient`",
})

// variableKey names a variable, or one field of a record.
type variableKey struct {
	of    *syntax.Declaration
	field string
}

// foundKey is that of the status FOUND.
var foundKey = variableKey{field: syntax.FoundStatus}

// call is one run of a routine, for each of some rows.
type call struct {
	*Binder
	routine *syntax.Routine
	// rows are the caller's, to which the routine adds columns. They are nil where nothing can be added.
	rows *ir.Relation
	// result stands for the value of RETURN, as a variable.
	result *syntax.Declaration
	// givesNullForNoData is set where Oracle's SQL calls the function, and so swallows NO_DATA_FOUND.
	givesNullForNoData bool
	state
	// path holds where the statements around the current one are entered, and exits are the ways out that come before it.
	path   ir.Expr
	exits  []exit
	blocks []*syntax.Block
}

func (b *Binder) storedFunctions(node *syntax.Call) []*syntax.Routine {
	if b.Routines == nil || b.Functions.Find(value.SQL, node.Name, len(node.Args)) != nil {
		return nil
	}
	return b.Routines(node)
}

// readsTables reports whether an expression calls a stored function that may need rows to join its queries to.
func (b *Binder) readsTables(e syntax.Expr) bool {
	return syntax.Any(e, func(e syntax.Expr) bool {
		node, ok := e.(*syntax.Call)
		return ok && slices.ContainsFunc(b.storedFunctions(node), func(routine *syntax.Routine) (reads bool) {
			syntax.EachStatement(routine.Body, func(statement *syntax.Statement) {
				reads = reads || len(statement.Uses.Tables) > 0 || slices.ContainsFunc(statement.Uses.Calls, func(inner *syntax.Call) bool {
					return len(b.storedFunctions(inner)) > 0
				})
			})
			return reads
		})
	})
}

func (b *Binder) storedCall(node *syntax.Call, candidates []*syntax.Routine, s *scope) scalar.Value {
	args := b.exprs(node.Args, s)
	routine := b.overload(node.Name, candidates, args)
	if routine == nil {
		return b.Refuse("%s", node.Name)
	}
	c := b.newCall(routine, s.hostFor(args))
	own := ir.OneRow()
	if c.rows == nil && !slices.ContainsFunc(args, varies) {
		c.rows = &own
	}
	c.givesNullForNoData = b.Dialect == ir.Oracle && s.call == nil
	start, drawn := own, b.chance.values
	outputs := c.run(args)
	switch {
	case b.chance.values > drawn && (s.outer != nil || own != start || b.chance.repeats && s.run == nil && s.call == nil):
		return b.Refuse("the function %s, which draws a random value, in a subquery or in VALUES", routine.Name)
	case len(outputs) != 1:
		return b.Refuse("the function %s, which gives no value or several, outside a FROM", routine.Name)
	case own == start:
		return outputs[0].Value
	}
	row, column := ir.Stream{Rows: own}.Compute(routine.Name, b.Plain(outputs[0].Value).Expr)
	return outputs[0].Value.Held(&ir.Subquery{Kind: ir.Scalar, Rows: row.Rows, Column: column})
}

func varies(v scalar.Value) bool { return ir.Contains[*ir.Column](v.Expr) || v.IsShownAsText() }

// overload chooses among the definitions that take so many arguments. After a gap it is nil.
func (b *Binder) overload(name string, candidates []*syntax.Routine, args []scalar.Value) *syntax.Routine {
	for _, exactly := range []bool{false, true} {
		if len(candidates) > 1 {
			candidates = slices.DeleteFunc(slices.Clone(candidates), func(routine *syntax.Routine) bool {
				for i, parameter := range routine.Inputs()[:len(args)] {
					if !b.Fits(args[i], parameter.Type, exactly) {
						return true
					}
				}
				return false
			})
		}
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	for _, arg := range args {
		if err := ir.RequireTypes(arg.Expr); err != nil {
			b.Fail(err)
		}
	}
	b.Refuse("choosing among the functions named %s", strings.TrimPrefix(name, syntax.RowsOf))
	return nil
}

func (b *Binder) newCall(routine *syntax.Routine, rows *ir.Relation) *call {
	b.Notes.Add(inlined, routine.Name)
	return &call{Binder: b, routine: routine, rows: rows, result: routine.Result, path: ir.Bool(true), state: state{held: map[variableKey]scalar.Value{}}}
}

// enter gives the parameters their values. The function that it returns gives the caller its own variables back.
func (c *call) enter(args []scalar.Value) (leave func()) {
	local, parameters := c.Local, c.Parameters
	c.Local, c.Parameters = func(use *syntax.Local) Local { return Local{Value: c.read(use)} }, nil
	for i, parameter := range c.routine.Inputs() {
		if i < len(args) {
			c.assign(&syntax.Local{Of: parameter}, args[i])
		} else {
			c.assign(&syntax.Local{Of: parameter}, c.evaluate(parameter.Default))
		}
	}
	return func() { c.Local, c.Parameters = local, parameters }
}

// run gives the routine's result, if it has one, and then its OUT parameters.
func (c *call) run(args []scalar.Value) (outputs []Output) {
	if c.calls++; c.calls > mostCalls {
		return []Output{{Value: c.Refuse("a statement that comes to more than %d calls of stored functions", mostCalls)}}
	}
	defer c.enter(args)()
	if c.routine.Strict {
		c.when(ir.Not(c.argumentsAreGiven()), func() { c.leave(exit{held: map[variableKey]scalar.Value{}}) })
	}
	c.statements(c.routine.Body)
	given := c.routine.Outputs(c.Dialect)
	if slices.Contains(given, c.result) && !c.hasLeft {
		c.leave(exit{failure: "the function " + c.routine.Name + " ends without RETURN"})
	}
	for _, variable := range given {
		outputs = append(outputs, Output{Name: variable.Name, Value: c.typed(variable, c.merged(variableKey{of: variable}, c.exits, c.state), true)})
	}
	return outputs
}

func (c *call) argumentsAreGiven() ir.Expr {
	var given []ir.Expr
	for _, parameter := range c.routine.Inputs() {
		given = append(given, ir.Not(c.Apply("is null", c.read(&syntax.Local{Of: parameter})).Expr))
	}
	return ir.And(given...)
}

func (c *call) evaluate(e syntax.Expr) scalar.Value {
	if e == nil {
		return c.null()
	}
	s := place{}.scope(noTables())
	s.rows, s.call = c.rows, c
	return c.expr(e, s)
}

func (c *call) null() scalar.Value { return c.Literal(&syntax.Literal{Kind: syntax.Null}) }

func (c *call) keyOf(use *syntax.Local) variableKey {
	switch {
	case use.Of.Name == syntax.FoundStatus:
		return foundKey
	case use.Of.OfSession:
		c.Refuse("%s in the function %s", use.Of.Name, c.routine.Name)
	case use.Of.IsRecord && use.Field == "":
		c.Refuse("the whole record %s as a value", use.Of.Name)
	}
	return variableKey{use.Of, use.Field}
}

func (c *call) read(use *syntax.Local) scalar.Value {
	key := c.keyOf(use)
	switch value, isSet := c.held[key]; {
	case isSet:
		return value
	case key == foundKey:
		return scalar.Value{Expr: ir.Bool(false)}
	}
	return c.typed(use.Of, c.null(), false)
}

// typed converts a value to the type of a variable. What is already of that type is only described so.
func (c *call) typed(variable *syntax.Declaration, value scalar.Value, isConverted bool) scalar.Value {
	switch {
	case variable.IsRecord, isConverted && !value.Untyped:
		return value
	case variable.LikeTable != nil:
		column, _ := c.Table(variable.LikeTable.Schema, variable.LikeTable.Name).Schema.Column(variable.LikeColumn)
		return c.InColumn(value, column)
	}
	return c.InVariable(value, variable.Name, variable.Type)
}

func (c *call) assign(target *syntax.Local, value scalar.Value) {
	c.held[c.keyOf(target)] = c.hold(target.Of.Name, c.typed(target.Of, value, false))
}

// hold gives a large value a column, which is worked out only for the rows that come this far.
func (c *call) hold(name string, value scalar.Value) scalar.Value {
	if c.rows == nil || value.IsShownAsText() || c.Err() != nil || !value.IsLargerThan(largestRepeated) && !random.In(value.Expr) {
		return c.Bounded(value)
	}
	return value.Held(c.compute(name, ir.If(c.isReached(), value.Expr, nil)))
}

func (c *call) compute(name string, value ir.Expr) *ir.Column {
	rows, column := ir.Stream{Rows: *c.rows}.Compute(name, value)
	*c.rows = rows.Rows
	return column
}

// CallEach runs a routine that changes no table for each of some rows, to which it adds columns. It gives the routine's result, if
// that has one, and then its OUT parameters. The arguments are those of its other parameters.
func (b *Binder) CallEach(candidates []*syntax.Routine, rows *ir.Relation, args []scalar.Value) []Output {
	routine := b.overload(candidates[0].Name, candidates, args)
	if routine == nil {
		return nil
	}
	c := b.newCall(routine, rows)
	outputs := c.run(args)
	for i, output := range outputs {
		outputs[i].Column = c.compute(output.Name, b.Plain(output.Value).Expr)
	}
	return outputs
}
