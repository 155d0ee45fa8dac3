package sql

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Direction says which way the argument of a JDBC call goes.
type Direction struct{ In, Out bool }

// Computation is the call, through JDBC, of a routine that only computes values.
type Computation struct {
	routine    *syntax.Routine
	tables     []*syntax.Table
	hasResult  bool
	directions []Direction
}

// FindComputation returns nil unless a name means a known routine that changes no table. The error is a gap.
func FindComputation(connection *ir.Connection, name string, hasResult bool, directions []Direction, added ...value.Function) (*Computation, error) {
	candidates := routinesOf(connection).named(name, connection.Dialect)
	if len(candidates) == 0 || slices.ContainsFunc(candidates, mayDoMore) {
		return nil, nil
	}
	c := &Computation{hasResult: hasResult, directions: directions}
	candidates = slices.DeleteFunc(candidates, func(routine *syntax.Routine) bool { return !c.suits(routine, connection.Dialect) })
	if len(candidates) != 1 {
		return c, diag.Construct.Gapf("its arguments and its result fit %d of the routines named %s", len(candidates), name)
	}
	in := newInlining(connection, added)
	err := in.accept(candidates[0])
	if err != nil && !candidates[0].IsFunction {
		return nil, nil
	}
	c.routine, c.tables = candidates[0], in.tables
	return c, err
}

// mayDoMore reports whether a routine may change a table, itself or through another procedure.
func mayDoMore(routine *syntax.Routine) bool {
	does := routine.Err != nil
	syntax.EachStatement(routine.Body, func(statement *syntax.Statement) {
		does = does || statement.Err != nil || statement.Calls || len(statement.Targets) > 0
	})
	return does || !routine.IsFunction && !slices.ContainsFunc(routine.Parameters, func(parameter *syntax.Declaration) bool { return parameter.Out })
}

func (c *Computation) count(test func(Direction) bool) (count int) {
	for _, direction := range c.directions {
		if test(direction) {
			count++
		}
	}
	return count
}

// suits reports whether the driver can make the call. PostgreSQL's passes the values that go in, and hands out the columns in turn.
func (c *Computation) suits(routine *syntax.Routine, dialect ir.Dialect) bool {
	if routine.ReturnsRows {
		return false
	}
	if dialect == ir.PostgreSQL {
		wanted := c.count(func(d Direction) bool { return d.Out })
		if c.hasResult {
			wanted++
		}
		return routine.IsFunction && takes(routine, c.count(func(d Direction) bool { return d.In })) && (wanted == 0 || wanted == len(routine.Outputs(dialect)))
	}
	for i, parameter := range routine.Parameters {
		switch {
		case i >= len(c.directions):
			if parameter.Default == nil {
				return false
			}
		case c.directions[i].Out && !parameter.Out, c.directions[i].In && !parameter.In:
			return false
		}
	}
	return len(c.directions) <= len(routine.Parameters) && c.hasResult == routine.IsFunction
}

// Tables lists the tables that the routine reads.
func (c *Computation) Tables(connection *ir.Connection) []ir.TableName {
	return tablesOf(syntax.Uses{Tables: c.tables}, connection)
}

// Returned is a value that a call hands back, with the type that its routine declares.
type Returned struct {
	ir.Value
	Declared ir.TableColumn
}

// Lower makes the call for each row. Args has a value for each direction, of which only those that go in are read. The values that
// come back are the result and then the arguments that go out. The error is a gap.
func (c *Computation) Lower(in Database, rows ir.Stream, args []ir.Value) (ir.Stream, []Returned, error) {
	in.Values = in.Values.Prepared()
	binder, dialect := in.binder(), in.Connection.Dialect
	var given []scalar.Value
	for i, direction := range c.directions {
		if direction.In {
			if err := refuseBigint(args[i], c.routine.Inputs()[len(given)], dialect); err != nil {
				return rows, nil, err
			}
			given = append(given, binder.Parameter(in.Values.Bind(args[i], in.Connection)))
		} else if dialect != ir.PostgreSQL && c.routine.Parameters[i].In {
			given = append(given, binder.Literal(&syntax.Literal{Kind: syntax.Null}))
		}
	}
	outputs := binder.CallEach([]*syntax.Routine{c.routine}, &rows.Rows, given)
	if err := binder.Err(); err != nil {
		return rows, nil, err
	}
	var returned []Returned
	for i, variable := range c.routine.Outputs(dialect) {
		if at := slices.Index(c.routine.Parameters, variable); dialect == ir.PostgreSQL || at < 0 || at < len(c.directions) && c.directions[at].Out {
			returned = append(returned, Returned{binder.Field(outputs[i].Value, outputs[i].Column), types.Of(variable.Type, dialect)})
		}
	}
	return rows, returned, nil
}

func refuseBigint(arg ir.Value, parameter *syntax.Declaration, dialect ir.Dialect) error {
	if dialect == ir.PostgreSQL && arg.Kind == ir.KindInteger && types.Of(parameter.Type, dialect).Type.Base == ir.Int {
		return diag.Construct.Gapf("it passes an Integer as a bigint, which PostgreSQL does not take for the %s %s", parameter.Type.Name, parameter.Name)
	}
	return nil
}
