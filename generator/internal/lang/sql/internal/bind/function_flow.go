package bind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// state is a routine's variables, for the rows that have come to some statement.
type state struct {
	held map[variableKey]scalar.Value
	// hasLeft is set where no row comes there.
	hasLeft bool
}

func (s state) copied() state { return state{maps.Clone(s.held), s.hasLeft} }

// exit is a way past the statements that follow. A row takes the first whose condition is true.
type exit struct {
	when ir.Expr
	held map[variableKey]scalar.Value
	// block is the one that it leaves, and nil for the routine.
	block *syntax.Block
	// failure is the message of an error.
	failure string
}

// isReached is true for the rows that come to the current statement.
func (c *call) isReached() ir.Expr {
	conditions := []ir.Expr{c.path}
	for _, earlier := range c.exits {
		conditions = append(conditions, ir.NotTrue(earlier.when))
	}
	return ir.And(conditions...)
}

func (c *call) leave(by exit) {
	if by.when = c.path; by.held == nil {
		by.held = maps.Clone(c.held)
	}
	c.exits, c.hasLeft = append(c.exits, by), true
}

func (c *call) statements(body []*syntax.Statement) {
	for _, statement := range body {
		if c.hasLeft {
			return
		}
		switch action := statement.Action.(type) {
		case nil:
		case *syntax.Declare:
			for _, variable := range action.Variables {
				if variable.Default != nil {
					c.assign(&syntax.Local{Of: variable}, c.evaluate(variable.Default))
				}
			}
		case *syntax.Assign:
			for i, target := range action.Targets {
				c.assign(target, c.evaluate(action.Values[i]))
			}
		case *syntax.SelectInto:
			c.selectInto(action)
		case *syntax.If:
			c.choose(action)
		case *syntax.Block:
			c.block(action)
		case *syntax.Return:
			if action.Value != nil && c.result != nil {
				c.held[variableKey{of: c.result}] = c.Bounded(c.typed(c.result, c.evaluate(action.Value), false))
			}
			c.leave(exit{})
		case *syntax.Leave:
			i := slices.IndexFunc(c.blocks, func(block *syntax.Block) bool { return block.Label == action.Label })
			c.leave(exit{block: c.blocks[max(i, 0)]})
		case *syntax.Raise:
			c.raise(action.Condition, cmp.Or(action.Message, "the function "+c.routine.Name+" fails"))
		}
	}
}

// when runs something for the rows that meet a condition.
func (c *call) when(condition ir.Expr, run func()) {
	c.branch([]func() ir.Expr{func() ir.Expr { return condition }}, []func(){run, func() {}})
}

func (c *call) choose(choice *syntax.If) {
	var conditions []func() ir.Expr
	var bodies []func()
	for _, condition := range choice.Conditions {
		conditions = append(conditions, func() ir.Expr {
			return c.hold("condition", scalar.Value{Expr: c.Condition(c.evaluate(condition))}).Expr
		})
	}
	for _, body := range append(slices.Clone(choice.Bodies), choice.Else) {
		bodies = append(bodies, func() { c.statements(body) })
	}
	c.branch(conditions, bodies)
}

// branch runs the body of the first condition that is true, or else the last. It leaves each variable as a choice among theirs.
func (c *call) branch(conditions []func() ir.Expr, bodies []func()) {
	before, outer, otherwise := c.state, c.path, c.path
	var ends []exit
	for i, body := range bodies {
		var condition ir.Expr = ir.Bool(true)
		if c.state, c.path = before.copied(), otherwise; i < len(conditions) {
			condition = conditions[i]()
		}
		if ir.IsBool(condition, false) {
			continue
		}
		c.path = ir.And(otherwise, condition)
		if body(); !c.hasLeft {
			ends = append(ends, exit{when: condition, held: c.held})
		}
		if !c.hasLeft || slices.ContainsFunc(c.exits, func(e exit) bool { return e.block != nil }) {
			otherwise = ir.And(otherwise, ir.NotTrue(condition))
		}
		if ir.IsBool(condition, true) {
			break
		}
	}
	c.path = outer
	c.join(ends, state{hasLeft: true})
}

// join goes on with the rows that have come by some exits, and with the rest.
func (c *call) join(ways []exit, rest state) {
	c.state = state{held: map[variableKey]scalar.Value{}, hasLeft: len(ways) == 0 && rest.hasLeft}
	keys := slices.Collect(maps.Keys(rest.held))
	for _, way := range ways {
		keys = appendNew(keys, slices.Collect(maps.Keys(way.held))...)
	}
	slices.SortFunc(keys, func(a, b variableKey) int { return strings.Compare(a.String(), b.String()) })
	for _, key := range keys {
		c.held[key] = c.hold(key.String(), c.merged(key, ways, rest))
	}
}

func (k variableKey) String() string {
	if k.of == nil {
		return strings.ToLower(k.field)
	}
	return strings.TrimSpace(k.of.Name + " " + k.field)
}

// merged gives a variable as the first of some exits leaves it, or else as the rest of the rows have it.
func (c *call) merged(key variableKey, ways []exit, rest state) scalar.Value {
	if !rest.hasLeft {
		ways = append(slices.Clip(ways), exit{held: rest.held})
	}
	unset := c.null()
	if key == foundKey {
		unset = scalar.Value{Expr: ir.Bool(false)}
	}
	var conditions, values []scalar.Value
	like := unset
	for _, way := range ways {
		value, isSet := way.held[key]
		if !isSet {
			value = unset
		} else if way.failure == "" {
			like = value
		}
		conditions, values = append(conditions, scalar.Value{Expr: way.when}), append(values, value)
	}
	for i, way := range ways {
		if way.failure != "" {
			values[i] = scalar.Failure(way.failure, c.typed(key.of, like, true))
		}
	}
	if !slices.ContainsFunc(values, func(v scalar.Value) bool { return v.Expr != values[0].Expr }) {
		return append(values, unset)[0]
	}
	return c.Bounded(c.Choose(conditions[:len(conditions)-1], values))
}

func (c *call) block(block *syntax.Block) {
	first := len(c.exits)
	c.blocks = append(c.blocks, block)
	c.statements(block.Body)
	c.blocks = c.blocks[:len(c.blocks)-1]
	inner := slices.Clone(c.exits[first:])
	c.exits = c.exits[:first]
	var own []exit
	for _, way := range inner {
		if way.block == block {
			own = append(own, way)
			continue
		}
		for _, earlier := range own {
			way.when = ir.And(way.when, ir.NotTrue(earlier.when))
		}
		c.exits = append(c.exits, way)
	}
	if own != nil {
		c.join(own, c.state)
	}
}

// tooManyRows is the condition of a SELECT INTO that finds several.
const tooManyRows = "too_many_rows"

// raise runs the handler of a condition. Without one it fails, except that MySQL goes on where no row is found.
func (c *call) raise(condition, message string) {
	isWarning := condition == syntax.NotFound && c.Dialect == ir.MySQL
	catches := func(handler *syntax.Handler, caught string) bool {
		return slices.Contains(handler.Conditions, caught) || caught == tooManyRows && slices.Contains(handler.Conditions, "1172")
	}
	for depth, block := range slices.Backward(c.blocks) {
		i := slices.IndexFunc(block.Handlers, func(handler *syntax.Handler) bool { return catches(handler, condition) })
		if i < 0 && !isWarning {
			i = slices.IndexFunc(block.Handlers, func(handler *syntax.Handler) bool { return catches(handler, syntax.AnyError) })
		}
		if i < 0 {
			continue
		}
		blocks := c.blocks
		c.blocks = slices.Clip(blocks[:depth])
		c.statements(block.Handlers[i].Body)
		if c.blocks = blocks; !block.Handlers[i].Continues && !c.hasLeft {
			c.leave(exit{block: block})
		}
		return
	}
	switch {
	case isWarning:
	case condition == syntax.NotFound && c.givesNullForNoData:
		c.leave(exit{held: map[variableKey]scalar.Value{}})
	default:
		c.leave(exit{failure: message})
	}
}
