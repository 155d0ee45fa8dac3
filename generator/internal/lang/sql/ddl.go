// Package sql is the front end for the SQL in Kettle files and in DDL scripts. It parses every dialect with one parser,
// and lowers what it understands to the IR with the meaning that the source database gives it. All else is a gap.
package sql

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Table is a table that a script defines. Names are in the case in which the database keeps them.
type Table struct {
	// Schema is empty where the script does not name one.
	Schema, Name string
	Definition   ir.Schema
	Comments     Comments
	// Triggers is a script that stands in for those of which only an export tells.
	Triggers string
}

// DDLFile is a script of definitions.
type DDLFile struct{ Name, Text string }

// ParseDDL is ParseDDLFiles for one script.
func ParseDDL(file, text string, dialect ir.Dialect) ([]Table, diag.Problems) {
	return ParseDDLFiles([]DDLFile{{file, text}}, dialect)
}

// ParseDDLFiles reads the tables of scripts that run in order, as dump tools and migrations write them, and passes over all other
// statements. A type that is not understood is unknown, and such a default is unavailable. The problems are the
// definitions that could not be read; the other tables are still returned.
func ParseDDLFiles(files []DDLFile, dialect ir.Dialect) ([]Table, diag.Problems) {
	tables, _, problems := ParseDatabase(files, dialect)
	return tables, problems
}

// ParseDatabase is ParseDDLFiles, with the views and the sequences too.
func ParseDatabase(files []DDLFile, dialect ir.Dialect) (tables, objects []Table, problems diag.Problems) {
	scripts := make([]string, len(files))
	for i, file := range files {
		// SQL Server's tools save scripts as UTF-16.
		text, _, err := transform.String(unicode.BOMOverride(encoding.Nop.NewDecoder()), file.Text)
		if err != nil {
			return nil, nil, diag.Problems{diag.Problemf(diag.Position{File: file.Name}, "%v", err)}
		}
		scripts[i] = text
	}
	database, errs := syntax.ParseDDL(scripts, dialect)
	for i, file := range files {
		for _, err := range errs[i] {
			problems = append(problems, diag.Problemf(diag.Position{File: file.Name, Line: err.Line}, "%s", err.Message))
		}
	}
	tables = make([]Table, len(database.Tables))
	for i, definition := range database.Tables {
		tables[i] = Table{Schema: definition.Schema, Name: definition.Name, Definition: schemaOf(definition, dialect), Comments: commentsOf(definition)}
		if dialect == ir.MySQL {
			tables[i].Definition.Unindexed = definition.Unindexed()
		}
	}
	for _, view := range database.Views {
		objects = append(objects, Table{Schema: view.Schema, Name: view.Name, Definition: ir.Schema{View: &view.View}})
	}
	for _, sequence := range database.Sequences {
		objects = append(objects, Table{Schema: sequence.Schema, Name: sequence.Name, Definition: *sequence.Sequence.Schema()})
	}
	return tables, objects, problems
}

func schemaOf(table *syntax.TableDefinition, dialect ir.Dialect) ir.Schema {
	schema := ir.Schema{Closed: !table.Partial, FirstSerial: table.FirstSerial, NextSerial: table.NextSerial, Checks: table.Checks(), ForeignKeys: table.ForeignKeys()}
	for _, definition := range table.Columns {
		column := types.Of(definition.Type, dialect)
		column.Name, column.Serial = definition.Name, column.Serial || definition.Serial
		if sequence := table.SequenceOf(definition, dialect); sequence != nil {
			column.Sequence = ir.TableName{Schema: cmp.Or(sequence.Schema, table.Schema), Name: sequence.Name}
		}
		column.Identity = definition.Identity
		inKey := slices.ContainsFunc(table.Key, func(name string) bool { return strings.EqualFold(name, column.Name) })
		column.Type.NotNull = definition.NotNull || inKey || column.Serial
		if !column.Type.Known() {
			column.Type.Needs = ir.TableName{Name: table.Name}.Column(column.Name)
		}
		if column.Type.Base == ir.Varchar {
			column.Collation = ir.Collation(definition.Type.Collation)
		}
		column.Default = defaultOf(definition, column, dialect)
		schema.Columns = append(schema.Columns, column)
	}
	schema.Key = columnNames(&schema, table.Key)
	for _, unique := range table.Unique {
		if names := columnNames(&schema, unique); names != nil {
			schema.Unique = append(schema.Unique, names)
		}
	}
	return schema
}

// columnNames spells names as their columns do. It returns nil if one is missing.
func columnNames(schema *ir.Schema, names []string) []string {
	var spelled []string
	for _, name := range names {
		column, ok := schema.Column(name)
		if !ok {
			return nil
		}
		spelled = append(spelled, column.Name)
	}
	return spelled
}

func defaultOf(definition *syntax.ColumnDefinition, column ir.TableColumn, dialect ir.Dialect) ir.Expr {
	reason := definition.Obscure
	if reason == "" {
		if definition.Default == nil {
			return nil
		}
		switch known, ok := simpleDefault(definition.Default, column.Type); {
		case !ok:
			reason = "its default is not a constant or the current time"
		case ir.IsNullLiteral(known), dialect == ir.Oracle && isEmptyText(known):
			return nil
		default:
			return known
		}
	}
	gap := diag.Construct.Gapf("the column %q is left to the database, and %s", column.Name, reason)
	return &ir.Unavailable{Type: column.Type, Gap: gap}
}

func isEmptyText(e ir.Expr) bool {
	literal, ok := ir.AsLiteral(e)
	return ok && literal.Text == ""
}

var (
	clockFunctions = strings.Fields(`now current_timestamp localtimestamp getdate sysdatetime sysdate systimestamp`)
	todayFunctions = strings.Fields(`current_date curdate`)
)

func simpleDefault(e syntax.Expr, t ir.Type) (ir.Expr, bool) {
	switch e := e.(type) {
	case *syntax.Literal:
		if e.Kind == syntax.Null {
			return ir.Null(t), true
		}
		if e.Kind == syntax.Boolean && t.IsNumeric() {
			return types.Number(map[string]string{"true": "1", "false": "0"}[e.Text])
		}
		if strings.HasPrefix(e.Text, "0000-00-00") && t.IsTemporal() {
			return types.Constant(jdbc.ZeroDate().(*ir.Literal).Text, t)
		}
		if e.Kind == syntax.Number && t.IsTemporal() {
			return nil, false
		}
		return types.Constant(e.Text, t)
	case *syntax.Cast:
		if _, ok := e.Value.(*syntax.Literal); ok && e.Style == nil {
			return simpleDefault(e.Value, t)
		}
	case *syntax.Call:
		now := value.Env{Settings: value.DefaultSettings()}.Now()
		switch {
		case slices.Contains(clockFunctions, e.Name):
			return now, t.IsTemporal()
		case slices.Contains(todayFunctions, e.Name):
			return ir.CastTo(now, ir.Date.Type()), t.IsTemporal()
		case scalar.RandomDefault(e.Name, t) != nil:
			return scalar.RandomDefault(e.Name, t), true
		case e.Name == "negate":
			if digits, ok := e.Args[0].(*syntax.Literal); ok {
				return types.Constant("-"+digits.Text, t)
			}
		}
	}
	return nil, false
}
