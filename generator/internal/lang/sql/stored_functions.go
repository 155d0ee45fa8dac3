package sql

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// functionsFor lists the stored functions that a call in a query may mean.
func functionsFor(call *syntax.Call, connection *ir.Connection) []*syntax.Routine {
	if !scalar.IsPlain(call) || scalar.IsBuiltIn(call, connection.Dialect) {
		return nil
	}
	name, inFrom := strings.CutPrefix(call.Name, syntax.RowsOf)
	return slices.DeleteFunc(routinesOf(connection).named(name, connection.Dialect), func(routine *syntax.Routine) bool {
		return !routine.IsFunction || routine.Err == nil && (routine.ReturnsRows && !inFrom || !takes(routine, len(call.Args)))
	})
}

func takes(routine *syntax.Routine, count int) bool {
	inputs := routine.Inputs()
	return count <= len(inputs) && !slices.ContainsFunc(inputs[count:], func(parameter *syntax.Declaration) bool { return parameter.Default == nil })
}

// inlining finds what the stored functions of one statement use.
type inlining struct {
	connection *ir.Connection
	added      value.Functions
	// finished is false for a routine whose calls are being followed.
	finished map[*syntax.Routine]bool
	tables   []*syntax.Table
	valued   []ir.Segment
}

func newInlining(connection *ir.Connection, added value.Functions) *inlining {
	return &inlining{connection: connection, added: added, finished: map[*syntax.Routine]bool{}}
}

// withStoredFunctions gives the uses of a statement without the calls of packs' functions and of stored ones, and with the tables that
// those read. Targets are the tables that the statement changes. The error is a gap.
func withStoredFunctions(uses syntax.Uses, targets []*syntax.Table, connection *ir.Connection, added value.Functions) (syntax.Uses, error) {
	in := newInlining(connection, added)
	rest, err := in.follow(uses)
	for _, read := range in.tables {
		rest.Tables = append(slices.Clip(rest.Tables), &syntax.Table{Schema: read.Schema, Name: read.Name, OfFunction: true})
		if slices.ContainsFunc(targets, func(target *syntax.Table) bool { return strings.EqualFold(target.Name, read.Name) }) {
			err = cmp.Or[error](err, scalar.Untranslated.Gapf("a stored function that reads %s while the statement changes it is not translated", read.Name))
		}
	}
	rest.Valued = slices.Concat(rest.Valued, in.valued)
	return rest, err
}

// follow accepts the stored functions that some SQL calls, and leaves their calls out.
func (in *inlining) follow(uses syntax.Uses) (rest syntax.Uses, err error) {
	rest = scalar.WithoutAdded(uses, in.added)
	rest.Calls = slices.DeleteFunc(rest.Calls, func(call *syntax.Call) bool {
		functions := functionsFor(call, in.connection)
		for _, function := range functions {
			err = cmp.Or(err, in.accept(function))
		}
		return len(functions) > 0
	})
	return rest, err
}

// accept returns a gap unless a routine can stand in the place of its call.
func (in *inlining) accept(routine *syntax.Routine) (err error) {
	if isFinished, isKnown := in.finished[routine]; isKnown && !isFinished {
		return scalar.Untranslated.Gapf("a function that calls itself is not translated")
	} else if isKnown {
		return nil
	}
	in.finished[routine] = false
	switch {
	case routine.Err != nil:
		err = scalar.Untranslated.Gapf("%s", routine.Err)
	case in.readsOwnSchema(routine):
		err = scalar.Untranslated.Gapf("a table that it names without a schema, from the schema %s, is not translated", routine.Schema)
	case catchesConversions(routine):
		err = scalar.Untranslated.Gapf("catching the errors of an expression is not translated")
	}
	in.declare(routine.Result)
	in.declare(routine.Parameters...)
	syntax.EachStatement(routine.Body, func(statement *syntax.Statement) { err = cmp.Or(err, in.acceptStatement(statement)) })
	if err == nil && routine.ReturnsRows && routine.OnlyQuery() == nil {
		err = scalar.Untranslated.Gapf("returning the rows of anything but one query is not translated")
	}
	if in.finished[routine] = true; err != nil {
		return fmt.Errorf("the stored function %s: %w", routine.Name, err)
	}
	return nil
}

// readsOwnSchema reports whether a bare name in a routine may mean another table than it does in the caller's SQL.
func (in *inlining) readsOwnSchema(routine *syntax.Routine) (reads bool) {
	dialect := in.connection.Dialect
	if dialect != ir.MySQL && dialect != ir.SQLServer || isDefaultSchema(strings.ToLower(routine.Schema)) || strings.EqualFold(routine.Schema, in.connection.Database) {
		return false
	}
	syntax.EachStatement(routine.Body, func(statement *syntax.Statement) {
		reads = reads || slices.ContainsFunc(statement.Uses.Tables, func(table *syntax.Table) bool { return table.Schema == "" })
	})
	return reads
}

func (in *inlining) declare(variables ...*syntax.Declaration) {
	for _, variable := range variables {
		if variable != nil && variable.LikeColumn != "" {
			in.tables = append(in.tables, variable.LikeTable)
		}
	}
}

func (in *inlining) acceptStatement(statement *syntax.Statement) error {
	var refused string
	switch action := statement.Action.(type) {
	case nil, *syntax.Assign, *syntax.SelectInto, *syntax.If, *syntax.Block, *syntax.Return, *syntax.Raise:
	case *syntax.Declare:
		in.declare(action.Variables...)
	case *syntax.Leave:
		if action.Label == "" {
			refused = "a loop"
		}
	case *syntax.Loop, *syntax.Open, *syntax.Fetch:
		refused = "a loop or a cursor"
	case *syntax.Invoke:
		refused = "the call of a procedure"
	default:
		refused = "changing a table"
	}
	if refused != "" {
		return scalar.Untranslated.Gapf("%s is not translated within a query", refused)
	}
	uses, err := in.follow(statement.Uses)
	in.tables, in.valued = append(in.tables, uses.Tables...), append(in.valued, uses.Valued...)
	return cmp.Or(err, accept(uses, statement.Err, in.connection.Dialect))
}

// catchesConversions reports whether a routine has a handler, and nothing but its expressions to raise what that catches.
func catchesConversions(routine *syntax.Routine) (catches bool) {
	syntax.EachStatement(routine.Body, func(statement *syntax.Statement) {
		block, ok := statement.Action.(*syntax.Block)
		if !ok || block.Handlers == nil {
			return
		}
		raises := false
		syntax.EachStatement(block.Body, func(inner *syntax.Statement) {
			_, isRaise := inner.Action.(*syntax.Raise)
			raises = raises || isRaise || len(inner.Uses.Tables) > 0
		})
		catches = catches || !raises
	})
	return catches
}
