package sql

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/procedure"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// asProgram reads a script anew as procedural SQL. It gives the script itself if that is none.
func (s *Script) asProgram(connection *ir.Connection) *Script {
	if !slices.Contains([]ir.Dialect{ir.PostgreSQL, ir.MySQL, ir.SQLServer, ir.Oracle}, connection.Dialect) {
		return s
	}
	procedural := &Script{template: s.template, added: s.added}
	procedural.link(syntax.ParseProgram(s.template, connection.Dialect), connection)
	setsVariables := slices.ContainsFunc(procedural.topLevel, func(statement *syntax.Statement) bool {
		switch statement.Action.(type) {
		case *syntax.Declare, *syntax.Assign, *syntax.SelectInto, *syntax.Raise:
			return true
		}
		return false
	})
	if !procedural.program.IsProcedural && (procedural.gap != nil || !setsVariables) {
		return s
	}
	return procedural
}

// link makes the script of some statements and the routines that they call.
func (s *Script) link(body []*syntax.Statement, connection *ir.Connection) {
	s.program, s.topLevel = procedure.Link(body, s.linking(connection)), body
	s.statements, s.gap, s.writesAny = s.program.Statements, s.program.Gap, s.program.WritesAny
	for _, statement := range s.statements {
		s.writesAny = s.writesAny || slices.ContainsFunc(statement.Targets, isUnnamed)
	}
}

func (s *Script) linking(connection *ir.Connection) procedure.Database {
	return procedure.Database{
		Connection: connection,
		Find: func(added []*syntax.RoutineText, schema, name string) []*syntax.RoutineText {
			return routinesOf(connection).with(added).texts(schema, name, connection)
		},
		Accept: func(statement *syntax.Statement) error {
			if written := routinesOf(connection).sessionTableAmong(statement.Targets); written != "" {
				return diag.Construct.Gapf("it writes the global temporary table %s, whose rows last for a session or a transaction", written)
			}
			return s.accept(statement, connection)
		},
		IsBuiltIn: func(name string) bool {
			isOwn := upkeepRoutine.MatchString(name) || isBuiltin(name, connection.Dialect)
			return isOwn && !routinesOf(connection).Defines(name) || slices.Contains(Functions(connection.Dialect), name) ||
				slices.ContainsFunc(s.added, func(function value.Function) bool { return strings.EqualFold(function.Name, name) })
		},
	}
}

// Raises reports whether the script may end in an error that it raises itself.
func (s *Script) Raises() bool { return s.program != nil && s.program.Raises }

// RequireSplittable returns a gap if the script falls apart where Kettle cuts it at each semicolon.
func (s *Script) RequireSplittable(dialect ir.Dialect) error {
	if s.program != nil && !syntax.SurvivesSplitting(s.template, dialect) {
		return diag.KettleFails.Gapf("Kettle cuts its block or its routine at each semicolon, since the SQL is not sent as a single statement")
	}
	for _, statement := range s.topLevel {
		if into, isQuery := statement.Action.(*syntax.SelectInto); isQuery && len(into.Targets) > 0 && dialect == ir.MySQL {
			return diag.Construct.Gapf("Kettle asks its SELECT INTO for rows, which MySQL's driver refuses")
		}
	}
	return nil
}

// marks counts the question marks of a program.
func (s *Script) marks() (count int) {
	syntax.EachStatement(s.topLevel, func(statement *syntax.Statement) { count += statement.Uses.Parameters })
	return count
}

// repeated gives a value for each question mark of a program, whose statements may each take all the values.
func (s *Script) repeated(values []ir.Expr) []ir.Expr {
	return slices.Repeat(values, max(s.marks()/max(len(values), 1), 1))
}

type storedTables struct{ store Store }

func (s storedTables) Latest(name ir.TableName) *ir.Version { return s.store.Table(name) }

func (s storedTables) Write(name ir.TableName, write *ir.Write) { s.store.Write(name, write) }

func (r running) runProgram(s *Script, outputs ...*syntax.Local) (procedure.Outcome, error) {
	tables := s.program.Tables(storedTables{r.Store}, r.Connection.Dialect, r.checked)
	r.Table, r.Write, r.Tables = tables.Latest, tables.Write, tables
	if r.each != nil {
		r.each = &bind.Each{Rows: r.each.Rows, Parameters: s.repeated(r.each.Parameters)}
	}
	return s.program.Run(procedure.Host{
		Connection: r.Connection, Binder: r.binder, Assert: r.Assert,
		Apply: func(statement *syntax.Statement, each *bind.Each, prepare func(*bind.Writer)) error {
			one := r
			one.values, one.each, one.prepare = nil, each, prepare
			return one.statement(statement)
		},
	}, tables, procedure.Start{Parameters: s.repeated(r.values), When: r.when, Each: r.each}, outputs)
}

// checked makes whole rows fail on those of their table's check constraints that are translated.
func (d Database) checked(rows ir.Stream, name string, schema *ir.Schema) ir.Stream {
	for _, text := range schema.Checks {
		check, err := ParseCheck(text, d.Connection.Dialect)
		if err != nil {
			continue
		}
		if fails, err := check.Fails(d, schema, rows.Fields); err == nil {
			rows = table.Refuse(rows, fails, "a row breaks a check constraint of "+name)
		}
	}
	return rows
}
