package rules

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Step is what a rule is told about a step or job entry before any schema is known, and where it declares what the step touches.
// Declare writes before refusing anything: a writer that is a gap must still disable its table.
type Step struct {
	Name, Type string
	Settings   Settings
	Variables  Variables
	// Values builds expressions with Kettle's meaning.
	Values value.Env
	// Connections are those that the step's file can use, by their names in lower case.
	Connections map[string]*ir.Connection
	// From and To name the steps at the other ends of the enabled hops, in the file's order. An error hop is not in To.
	From, To    []string
	HasErrorHop bool
	// InFile names all the steps of its file.
	InFile []string
	// Texts holds the files that ReadFile has asked for, by their paths.
	Texts map[string]string

	Declared Declarations
}

// Declarations is what Describe has said about a step. Rules fill it in through the methods of Step.
type Declarations struct {
	Reads, Writes []ir.TableName
	// WritesAny names connections in which the step may write tables that it cannot name.
	WritesAny []string
	// Objects are the sequences, schemas and keys through which it changes tables. The generator adds those to Writes.
	Objects []ir.ObjectUse
	// SideInputs are the steps whose rows are not part of Flow.Input.
	SideInputs []string
	// Guards is set for a step that exists to stop the run.
	Guards bool
	// StopsQuietly is set for one that stops it without an error, so that its job sees no failure.
	StopsQuietly bool
	// IsSource is set for a step that makes rows of its own.
	IsSource bool
	// RunsWithoutInput is set for a step that does something even when no hop can bring it a row.
	RunsWithoutInput bool
	// AllowsCopies is set where running in several copies changes nothing but the order of rows.
	AllowsCopies bool
	// Waits are the steps that must finish before this one passes a row on.
	Waits []string
	// Blocks is set where no row is passed on until the last has arrived.
	Blocks bool
	// Counter names the transformation's counter that the step draws numbers from. See Flow.Drawn.
	Counter string
	// RunsFirst is set for a step that does its work when the transformation starts, before any row flows. It is given no
	// input, and the other steps find the tables as it leaves them.
	RunsFirst bool

	// Decides is set for a job entry that exists to succeed or fail. If it is a gap, so is whatever runs on one outcome only.
	// Any other entry that is a gap is taken to succeed.
	Decides bool
	// Sets are the variables that the step may set.
	Sets []Assignment
	// ReadsResult and WritesResult are set for a step that uses Flow.ResultRows or Flow.CopyToResult.
	ReadsResult, WritesResult bool
	// PropertiesFile is the path of a file that the lowering will find in Flow.Properties.
	PropertiesFile string
	// TextFile is the path that ReadFile was last given.
	TextFile string
	// Files is what the step does with data files. ReadsWritten is set for one that calls Flow.WrittenFile.
	Files        FileUse
	ReadsWritten bool
	// ListsSchema names the connection, and perhaps the schema, whose tables the lowering will find in Flow.Listed.
	ListsSchema ir.TableName
	// NamesTablesLate is set for a step that finds its tables in its input. Its lowering is first called with no tables,
	// to declare them. If it does, it is called again with them.
	NamesTablesLate bool
}

// Note labels the step as rewritten. The detail may be empty.
func (s *Step) Note(code *diag.Code, detail string) { s.Values.Notes.Add(code, detail) }

// IsEmptyText reports whether a setting gives the empty string as a value of its own. Usually an empty one gives null.
func IsEmptyText(values value.Env, settings Settings, path string) bool {
	return values.KeepsEmptyTags() && !values.EmptyIsNull() && settings.Has(path) && settings.Text(path) == ""
}

// ReadFile gives the text of a file of the package that Describe needs. The first call finds nothing: the generator
// then describes the step afresh, if it has the file.
func (s *Step) ReadFile(path string) (text string, found bool) {
	s.Declared.TextFile = path
	text, found = s.Texts[path]
	return text, found
}

// Connection finds the connection that a setting names. One that no file defines is generic: the generator reports it,
// like one that is not listed, once the rule has accepted the step's own settings.
func (s *Step) Connection(path string) *ir.Connection {
	name := s.Settings.Text(path)
	for _, spelling := range []string{name, s.Variables.Template(name).Fix()} {
		if connection, ok := s.Connections[strings.ToLower(spelling)]; ok {
			return connection
		}
	}
	return &ir.Connection{Name: name, Dialect: ir.Generic}
}

// TableName reads a table's name from a schema and a table setting, with their variables and quotes.
// Where they name no schema, the connection's preferred one stands in. The error is a gap.
func (s *Step) TableName(connection *ir.Connection, schemaPath, tablePath string) (ir.TableName, error) {
	schemaText, tableText := s.Settings.Text(schemaPath), s.Settings.Text(tablePath)
	schema, err := s.Variables.Expand(schemaText)
	if err != nil {
		return ir.TableName{}, err
	}
	table, err := s.Variables.Require(tableText)
	if err != nil {
		return ir.TableName{}, err
	}
	if dot := strings.LastIndexByte(table, '.'); dot >= 0 && schema == "" {
		schema, table = table[:dot], table[dot+1:]
	}
	if schema == "" {
		if schema, err = s.Variables.Expand(connection.Attributes["PREFERRED_SCHEMA_NAME"]); err != nil {
			return ir.TableName{}, err
		}
	}
	name := ir.TableName{Connection: connection.Name, Schema: unquote(schema), Name: unquote(table)}
	if name.Name == "" {
		return ir.TableName{}, diag.KettleFails.Gapf("it names no table")
	}
	return name, nil
}

var identifierQuotes = strings.NewReplacer(`"`, "", "`", "", "[", "", "]", "")

func unquote(name string) string { return strings.TrimSpace(identifierQuotes.Replace(name)) }

// Target reads the name of the table that the step writes, and declares the write.
// If the name cannot be known, the step is declared to write any table of the connection.
func (s *Step) Target(connection *ir.Connection, schemaPath, tablePath string) (ir.TableName, error) {
	name, err := s.TableName(connection, schemaPath, tablePath)
	if err == nil {
		s.Writes(name)
	} else if s.Settings.Text(tablePath) != "" {
		s.WritesAny(connection)
	}
	return name, err
}

// Reads declares tables that the lowering will ask Flow.Table for.
func (s *Step) Reads(tables ...ir.TableName) { s.Declared.Reads = append(s.Declared.Reads, tables...) }

// Writes declares tables that the step changes.
func (s *Step) Writes(tables ...ir.TableName) {
	s.Declared.Writes = append(s.Declared.Writes, tables...)
}

// Uses declares what the step does to sequences and schemas. The lowering finds their tables in Flow.Reached.
func (s *Step) Uses(objects ...ir.ObjectUse) {
	s.Declared.Objects = append(s.Declared.Objects, objects...)
}

// WritesAny declares that the step may change any table of a connection. The rule must then return a gap.
func (s *Step) WritesAny(connection *ir.Connection) {
	s.Declared.WritesAny = append(s.Declared.WritesAny, connection.Name)
}

// ReadsFrom declares a step whose rows the lowering will ask Flow.InputFrom for. The error is a gap.
func (s *Step) ReadsFrom(step string) error {
	if !containsFold(s.From, step) {
		return diag.KettleFails.Gapf("it reads from %q, but no enabled hop comes from there", step)
	}
	s.Declared.SideInputs = append(s.Declared.SideInputs, step)
	return nil
}

// OtherStep reads a setting that names another step. Like Kettle, it gives "" if that step has since been deleted or renamed.
func (s *Step) OtherStep(path string) string {
	if name := s.Settings.Text(path); containsFold(slices.Concat(s.From, s.To, s.InFile), name) {
		return name
	}
	return ""
}

// HasHopTo reports whether an enabled hop leads to a step.
func (s *Step) HasHopTo(step string) bool { return containsFold(s.To, step) }

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
