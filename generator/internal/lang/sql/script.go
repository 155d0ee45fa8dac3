package sql

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/procedure"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Script is parsed statements. Even where it is a gap, it says which tables it may change.
type Script struct {
	statements []*syntax.Statement
	gap        error
	writesAny  bool

	template ir.Template
	added    []value.Function
	// program is set for procedural SQL. The statements are then all that it may run, and topLevel the script's own.
	program  *procedure.Program
	topLevel []*syntax.Statement
}

// Hole makes the part of a script's text that each row fills with its nth value, counted from 0.
func Hole(n int) ir.Segment { return syntax.SpliceSegment(n) }

// ParseScript reads statements. It needs no schema.
func ParseScript(template ir.Template, dialect ir.Dialect, added ...value.Function) *Script {
	return ParseScriptOn(template, &ir.Connection{Dialect: dialect}, added...)
}

// ParseScriptOn is ParseScript for a connection, whose stored functions the statements may call.
func ParseScriptOn(template ir.Template, connection *ir.Connection, added ...value.Function) *Script {
	s := &Script{statements: syntax.ParseScript(template, connection.Dialect), template: template, added: added}
	var needsInput error
	runsFunction := false
	for _, statement := range s.statements {
		isStored := func(call *syntax.Call) bool { return len(functionsFor(call, connection)) > 0 }
		runsFunction = runsFunction || statement.Action == nil && slices.ContainsFunc(statement.Uses.Calls, isStored)
		err := s.accept(statement, connection)
		switch {
		case err == nil:
			continue
		case diag.AsGap(err).Code.Cause == diag.Unsupported:
			s.gap = cmp.Or(s.gap, err)
		default:
			needsInput = cmp.Or(needsInput, err)
		}
		s.writesAny = s.writesAny || statement.WritesAny || slices.ContainsFunc(statement.Targets, isUnnamed)
	}
	if s.gap = cmp.Or(s.gap, needsInput); s.gap != nil || runsFunction {
		return s.asProgram(connection)
	}
	return s
}

// accept returns the gap of a statement, and gives it the uses of the stored functions that it calls.
func (s *Script) accept(statement *syntax.Statement, connection *ir.Connection) (refused error) {
	statement.Uses, refused = withStoredFunctions(statement.Uses, statement.Targets, connection, s.added)
	return cmp.Or(acceptStatement(statement, connection.Dialect, s.added...), refused)
}

// HasUnreadableText reports whether a script has, outside its comments, bytes that were no text in its charset.
func HasUnreadableText(script string, dialect ir.Dialect) bool {
	return syntax.HasUnreadableText(script, dialect)
}

func acceptStatement(statement *syntax.Statement, dialect ir.Dialect, added ...value.Function) error {
	if _, catchesUp := statement.Action.(*syntax.CatchUp); catchesUp || statement.Err == nil && statement.Action == nil && !statement.WritesAny {
		// It changes no row, whatever its names are.
		statement.Uses.Fixed = nil
	}
	if slices.ContainsFunc(statement.Uses.Fixed, syntax.IsSplice) {
		return scalar.Untranslated.Gapf("a value of the row stands where SQL needs fixed text, such as a name")
	}
	uses := scalar.WithoutAdded(statement.Uses, added)
	if create, ok := statement.Action.(*syntax.Create); ok && create.Definition != nil {
		// A default that is not understood is a gap only where it is used.
		uses.Calls, uses.Casts = nil, nil
	}
	switch statement.Action.(type) {
	case *syntax.Alter:
		uses.Calls, uses.Casts = nil, nil
	case *syntax.Use:
		uses.Fixed = nil // It may name the connection's own database by the same variable.
	}
	return accept(uses, statement.Err, dialect)
}

// isUnnamed reports whether a table's name holds a variable that has no text.
func isUnnamed(table *syntax.Table) bool {
	return strings.Contains(table.Schema+table.Name, "${") || strings.Contains(table.Schema+table.Name, "%%")
}

// Err returns the script's gap, or nil.
func (s *Script) Err() error { return s.gap }

// WritesAny reports whether the script, which is then a gap, may change tables that Writes does not list.
func (s *Script) WritesAny() bool { return s.writesAny }

// CallsProcedure reports whether a statement is CALL or EXECUTE.
func (s *Script) CallsProcedure() bool {
	return slices.ContainsFunc(s.statements, func(statement *syntax.Statement) bool { return statement.Calls })
}

// Writes lists the tables that the script may change.
func (s *Script) Writes(connection *ir.Connection) []ir.TableName {
	return s.tables(connection, func(statement *syntax.Statement) []*syntax.Table { return statement.Targets })
}

// Reads lists the tables that the script reads.
func (s *Script) Reads(connection *ir.Connection) []ir.TableName {
	return s.tables(connection, func(statement *syntax.Statement) []*syntax.Table {
		if statement.Err != nil {
			return nil
		}
		return statement.Uses.Tables
	})
}

func (s *Script) tables(connection *ir.Connection, of func(*syntax.Statement) []*syntax.Table) []ir.TableName {
	s.followSession(connection)
	var all []*syntax.Table
	for _, statement := range s.statements {
		all = append(all, of(statement)...)
	}
	return tablesOf(syntax.Uses{Tables: slices.DeleteFunc(all, isUnnamed)}, connection)
}

// Holes says, for each hole that stands for a value, whether it is inside a quoted literal.
func (s *Script) Holes() map[int]bool {
	quoted := map[int]bool{}
	for _, statement := range s.statements {
		for _, splice := range statement.Uses.Splices {
			quoted[splice.Index] = splice.Quoted
		}
	}
	return quoted
}

// RequireParameters returns a gap unless each statement has so many question marks. Kettle gives each all the values.
func (s *Script) RequireParameters(count int) error {
	if marks := s.marks(); s.program != nil && marks != count && marks != count*len(s.topLevel) {
		return diag.KettleFails.Gapf("its SQL has %d question marks, and is given %d values", marks, count)
	} else if s.program != nil {
		return nil
	}
	for _, statement := range s.statements {
		if marks := statement.Uses.Parameters; marks != count {
			return diag.KettleFails.Gapf("a statement has %d question marks, and is given %d values", marks, count)
		}
	}
	return nil
}
