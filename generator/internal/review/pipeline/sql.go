package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Dialects are those of plain SQL, in the order in which they are tried.
var Dialects = []ir.Dialect{ir.PostgreSQL, ir.Trino, ir.SQLServer, ir.MySQL, ir.Databricks, ir.Oracle}

// SQL is a parsed file of plain SQL, or a dbt model.
type SQL struct {
	Path    string
	Dialect ir.Dialect

	statements []*sql.Statement
	// jinja is the gap of a model whose Jinja is not understood.
	jinja error
}

// ParseSQL reads a file in a dialect, or with none in the first that understands the most of it.
func ParseSQL(path string, content []byte, dialect ir.Dialect) (*SQL, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return nil, diag.Problemf(diag.Position{File: path}, "%v", err)
	}
	text := kettle.Redact(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content)))
	dialects := Dialects
	if dialect != "" {
		dialects = []ir.Dialect{dialect}
	} else if isModel(text) {
		dialects = append([]ir.Dialect{ir.Trino}, dialects...)
	}
	best, fewest := &SQL{Path: path}, -1
	if isModel(text) {
		text, best.jinja = withoutJinja(text)
	}
	for _, dialect := range dialects {
		statements, untranslated := sql.ParsePlain(text, dialect), 0
		for _, statement := range statements {
			if statement.Err() != nil {
				untranslated += len(statement.Text)
			}
		}
		if fewest < 0 || untranslated < fewest {
			best.Dialect, best.statements, fewest = dialect, statements, untranslated
		}
	}
	if len(best.statements) == 0 {
		return nil, diag.Problemf(diag.Position{File: path}, "holds no statement that reads or writes a table")
	}
	return best, nil
}

// Resolver says which table a statement means by a name, which has no connection. The first version of the result gives
// the columns.
type Resolver func(name ir.TableName, written bool) *Table

// Lower runs the statements in turn. A query by itself writes a table whose name is empty.
func (s *SQL) Lower(resolve Resolver) *Pipeline {
	run := &sqlRun{Pipeline: newPipeline(), resolve: resolve, tables: map[ir.TableName]*Table{}}
	run.connection = &ir.Connection{Dialect: s.Dialect, Collation: ir.CaseSensitive}
	file := &File{ID: "sql:" + s.Path, Path: s.Path}
	run.Files = []*File{file}
	for i, statement := range s.statements {
		name := fmt.Sprintf("statement %d", i+1)
		step := &Step{ID: StepID(s.Path, name), File: file, Text: statement.Text, Words: statement.Words}
		step.Origin = &ir.Origin{At: diag.Position{File: s.Path, Line: statement.Line}, Step: name, Type: "SQL"}
		run.statement(step, statement, s.jinja)
		run.add(step)
	}
	run.Clues = run.evidence.Take()
	return run.Pipeline
}

type sqlRun struct {
	*Pipeline
	resolve    Resolver
	evidence   evidence.Log
	connection *ir.Connection
	tables     map[ir.TableName]*Table
}

func (r *sqlRun) table(name ir.TableName, written bool) *Table {
	name.Schema, name.Name = strings.ToLower(name.Schema), strings.ToLower(name.Name)
	if r.tables[name] != nil {
		return r.tables[name]
	}
	known := r.resolve(name, written)
	if i := slices.IndexFunc(r.Tables, func(other *Table) bool { return other.Name == known.Name }); i >= 0 {
		r.tables[name] = r.Tables[i]
		return r.Tables[i]
	}
	r.tables[name] = r.addTable(&ir.Version{Table: &ir.Table{Name: known.Name}, Schema: r.collated(known)})
	r.tables[name].Place = known.Place
	return r.tables[name]
}

// collated gives a table's schema. SQL in the dialect of the table's database is taken to run there, with its collations.
// Any other compares text by code point.
func (r *sqlRun) collated(table *Table) *ir.Schema {
	schema := *table.Last.First().Schema
	if table.Connection != nil && table.Connection.Dialect == r.connection.Dialect {
		r.connection.Collation = table.Connection.Collation
		return &schema
	}
	schema.Columns = slices.Clone(schema.Columns)
	for i := range schema.Columns {
		schema.Columns[i].Collation = ""
	}
	return &schema
}

func (r *sqlRun) statement(step *Step, statement *sql.Statement, jinja error) {
	origin, targets := step.Origin, map[*Table]bool{}
	for _, name := range statement.Writes(r.connection) {
		table := r.table(name, true)
		targets[table], table.Temporary = true, table.Temporary || statement.Temporary
	}
	for _, name := range statement.Reads(r.connection) {
		if table := r.table(name, false); !targets[table] {
			step.Reads = append(step.Reads, table.Last)
		}
	}
	write := func(name ir.TableName, built *ir.Write) {
		write := *built
		if named, ok := write.Rows.(*ir.Named); ok {
			write.Rows = &ir.Named{Input: named.Input, Name: named.Name, Fields: named.Fields, Comments: named.Comments, Origin: origin}
		}
		table := r.table(name, true)
		write.Origin = origin
		table.Last = table.Last.After(&write)
		step.Writes = append(step.Writes, table.Last)
	}
	err := jinja
	if err == nil {
		err = statement.Run(sql.Store{Write: write, Database: sql.Database{
			Values: value.Env{Settings: value.DefaultSettings(), Notes: &origin.Notes}.Recording(r.evidence.Of(origin)), Connection: r.connection,
			Table: func(name ir.TableName) *ir.Version { return r.table(name, false).Last },
		}})
	}
	if err != nil {
		origin.Gap, origin.Notes = origin.Locate(diag.AsGap(err)), nil
		for _, name := range statement.Writes(r.connection) {
			write(name, &ir.Write{Gap: origin.Gap})
		}
	}
}
