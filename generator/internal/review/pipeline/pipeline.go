// Package pipeline presents Kettle files and plain SQL alike: as steps that read and write tables, with stable ids.
package pipeline

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Pipeline is files, the runs of their steps, and their tables.
type Pipeline struct {
	Files []*File
	// Steps are in the order in which they run. A step that runs twice is here twice.
	Steps  []*Step
	Tables []*Table
	// Clues are what the steps show of the tables that nothing describes.
	Clues []evidence.Clue

	byOrigin map[*ir.Origin]*Step
	byTable  map[*ir.Table]*Table
	byPlace  map[place][]*Step
}

// place is how a gap or an origin names a step.
type place struct {
	at   diag.Position
	step string
}

// File is a transformation, a job or a file of SQL.
type File struct {
	// Path is from the project.
	ID, Package, Path string
	// Kettle is nil for SQL.
	Kettle *kettle.File
	Steps  []*Step
}

// Step is one run of a step, a job entry or a statement.
type Step struct {
	// ID is the same for every run.
	ID string
	lower.Trace
	File *File
	// Node is nil for a statement, which has Text and Words instead: see sql.Statement.
	Node        *kettle.Node
	Text, Words string
	// Calls is the file that it runs, if any.
	Calls *File
}

// Table is a table that some step reads or writes.
type Table struct {
	ID   string
	Name ir.TableName
	// Schemas are the other schemas by which SQL may name it: its default one, and where it has landed.
	Schemas []string
	// Place is the same for all names of one landed table, and empty where the configuration does not say.
	Place string
	Last  *ir.Version
	// Connection is nil for a table that only plain SQL names.
	Connection *ir.Connection
	// Temporary is set for one that lasts for a session of plain SQL.
	Temporary bool
	// Built is nil for a table that no model holds.
	Built *compile.Table
}

func newPipeline() *Pipeline {
	return &Pipeline{byOrigin: map[*ir.Origin]*Step{}, byTable: map[*ir.Table]*Table{}, byPlace: map[place][]*Step{}}
}

// TableID is the id of the table with a name.
func TableID(name ir.TableName) string { return "table:" + strings.ToLower(name.String()) }

// FileID is the id of a package's file.
func FileID(pkg, file string) string { return "file:" + pkg + "/" + file }

// StepID is the id of a step in the file with an id.
func StepID(file, name string) string {
	return "step:" + strings.TrimPrefix(file, "file:") + "#" + name
}

// Of presents a compilation.
func Of(result *compile.Result) *Pipeline {
	p := newPipeline()
	p.Clues = result.Run.Clues
	built := map[string]*compile.Table{}
	for i, table := range result.Tables {
		built[table.Alias] = &result.Tables[i]
	}
	uses := map[string]int{}
	for _, linked := range result.Run.Estate.Tables {
		uses[TableID(linked.Name)]++
	}
	for _, linked := range result.Run.Estate.Tables {
		table := p.addTable(linked.Last)
		table.Schemas, table.Built = []string{linked.SourceSchema, linked.Landing.Schema}, built[linked.Alias]
		table.Connection = &linked.Connection.Kettle.Connection
		table.Place = strings.ToLower(linked.Landing.Catalog + "." + linked.Landing.Schema + "." + linked.Name.Name)
		// Files of one name in different folders are told apart as their models are.
		if linked.Name.Connection == ir.FileConnection && linked.Alias != "" && uses[table.ID] > 1 {
			table.Name.Name = linked.Alias
			table.ID, table.Place = TableID(table.Name), ".."+linked.Alias
		}
	}
	for i, pkg := range result.Packages {
		p.addPackage(pkg, result.Run.Findings[i])
	}
	return p
}

func (p *Pipeline) addTable(last *ir.Version) *Table {
	table := &Table{ID: TableID(last.Table.Name), Name: last.Table.Name, Last: last}
	p.Tables, p.byTable[last.Table] = append(p.Tables, table), table
	return table
}

func (p *Pipeline) addPackage(pkg compile.Package, findings *estate.Findings) {
	files, drawn := map[*kettle.File]*File{}, map[place]Step{}
	for _, read := range pkg.Files {
		file := &File{ID: FileID(pkg.Name, read.ID), Package: pkg.Name, Path: filepath.ToSlash(pkg.Path), Kettle: read}
		if path.Base(file.Path) != read.Path {
			file.Path = path.Join(file.Path, read.Path)
		}
		p.Files, files[read] = append(p.Files, file), file
		for _, node := range read.Nodes {
			drawn[place{diag.Position{File: read.Path, Line: node.Element.Line}, node.Name}] = Step{ID: StepID(file.ID, node.Name), File: file, Node: node}
		}
	}
	traces := map[*ir.Origin]lower.Trace{}
	for _, trace := range findings.Traces {
		traces[trace.Origin] = *trace
	}
	for _, origin := range pkg.Steps {
		if step, ok := drawn[place{origin.At, origin.Step}]; ok {
			step.Trace, step.Calls = traces[origin], files[findings.Called[step.Node]]
			step.Origin = origin
			p.add(&step)
		}
	}
}

func (p *Pipeline) add(step *Step) {
	at := place{step.Origin.At, step.Origin.Step}
	p.Steps, step.File.Steps = append(p.Steps, step), append(step.File.Steps, step)
	p.byOrigin[step.Origin], p.byPlace[at] = step, append(p.byPlace[at], step)
}

// StepOf returns the run with an origin, or nil.
func (p *Pipeline) StepOf(origin *ir.Origin) *Step { return p.byOrigin[origin] }

// StepAt returns the step that a gap is in, or nil.
func (p *Pipeline) StepAt(gap *diag.Gap) *Step {
	runs := p.byPlace[place{gap.At, gap.Step}]
	if len(runs) == 0 {
		return nil
	}
	// Two packages may have a step at the same place.
	return runs[max(0, slices.IndexFunc(runs, func(run *Step) bool { return run.Origin.Gap == gap }))]
}

// TableOf returns a version's table. One that only steps which never run have met is not among Tables.
func (p *Pipeline) TableOf(version *ir.Version) *Table {
	if table := p.byTable[version.Table]; table != nil {
		return table
	}
	return &Table{ID: TableID(version.Table.Name), Name: version.Table.Name, Last: version}
}

// Worst returns the run that leaves the most work, among those that happen if any does.
func Worst(runs []*Step) *Step {
	rank := func(run *Step) int {
		rank := slices.Index(diag.Labels(), run.Origin.Label())
		if gap := run.Origin.Gap; gap != nil && gap.Code.Cause != diag.Upstream {
			rank++
		}
		if run.Origin.NeverRuns {
			rank -= 10
		}
		return rank
	}
	return slices.MaxFunc(runs, func(a, b *Step) int { return cmp.Compare(rank(a), rank(b)) })
}

// Feeders lists the steps behind a step's hops, variables and result rows. Those that write its tables are not among them.
func (p *Pipeline) Feeders(step *Step) []*Step {
	var steps []*Step
	for _, arrival := range step.From {
		steps = append(steps, p.StepOf(arrival.Step))
	}
	isForeign := func(rows ir.Relation) bool {
		named, ok := rows.(*ir.Named)
		return ok && named.Origin != nil && named.Origin != step.Origin
	}
	for _, rows := range ir.PostOrder(isForeign, step.Built()...) {
		if isForeign(rows) {
			steps = append(steps, p.StepOf(rows.(*ir.Named).Origin))
		}
	}
	if gap := step.Origin.Gap; gap != nil && len(step.From) == 0 {
		for _, root := range gap.Behind {
			steps = append(steps, p.StepAt(root))
		}
	}
	return slices.DeleteFunc(steps, func(feeder *Step) bool { return feeder == nil || feeder == step })
}

// Built lists the rows that a step passes on, writes or checks.
func (s *Step) Built() []ir.Relation {
	var built []ir.Relation
	for _, output := range s.Result.Outputs {
		built = append(built, output.Stream.Rows)
	}
	for _, version := range s.Writes {
		if version.Write.Gap == nil {
			built = append(built, version.Write.Rows)
		}
	}
	for _, assert := range s.Result.Asserts {
		built = append(built, assert.Rows)
	}
	return built
}
