// Package link gives every table one identity, and orders its writes into versions.
package link

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Estate is the tables of all packages, as the steps run so far have left them. It and all that it lists
// are records, which change as the steps are run. The nodes that they refer to do not.
type Estate struct {
	// Tables are in the order in which they were met.
	Tables []*Table
	Checks []Check
	// Loads are in the order in which they are stored.
	Loads []*Load
	// RootOf tells which entry point has run a step or an entry.
	RootOf map[*ir.Origin]*Root
	// Guards lists the asserts that come before the write of each version.
	Guards map[*ir.Version][]Guard
	// Connections are those in use, in the order in which they were met.
	Connections []*Connection
	// Naming has an entry for each run of a step that has a connection.
	Naming []Naming
	// Current is the entry point that is being run.
	Current *Root
	// Feeds, FileChecks, Exports and Written are the uses of data files, in the order in which they were met.
	Feeds      []*Feed
	FileChecks []*FileCheck
	Exports    []*Export
	Written    []*Written

	// Restated holds those of the configuration's statements that a step has met.
	Restated map[*config.Statement]bool

	// Assume, if set, gives what is taken to hold of a table that nothing describes in full, or nil.
	Assume func(*Table) *catalog.Assumption

	// SequenceUses is what the steps of all packages do to sequences.
	SequenceUses sql.SequenceUses

	uncounted          []uncounted
	sweeps             []sweep
	config             *config.Config
	catalog            *catalog.Catalog
	survey             bool
	byLanding          map[identity]*Table
	byName             map[string][]*Table
	byTable            map[*ir.Table]*Table
	dialects           map[string]ir.Dialect
	servers            map[string]sql.Server
	routines           map[string]*sql.Routines
	roots              []*Root
	possibleWrites     []*possibleWrite
	definings          []defining
	isOnBranch         bool
	entries            int
	readings, writings []use
	lost               []lostWrite
	scripts            []script
	intakeNames        naming.Taken
}

// Check is an assert. It is explicit where its step exists to stop the run.
type Check struct {
	Assert   *ir.Assert
	Explicit bool
	// Quiet is set where Kettle stops without an error.
	Quiet bool
	// Feed is set where it checks a feed, and so comes before every write that the feed's rows reach.
	Feed *Feed
	// KeyOf is the database, where it checks a foreign key.
	KeyOf *Connection
}

// Guard is an assert that comes before a write. If a binding one cannot be translated, neither can the write.
type Guard struct {
	Assert  *ir.Assert
	Binding bool
}

// Root is one entry point: a file that is run by itself, with all that it calls.
type Root struct {
	Package, File string
	// Jobs are the names of the jobs that it runs: its own first, unless it is a transformation.
	Jobs []string
	// Reads and Writes are the tables that it touches.
	Reads, Writes map[*Table]bool
	// Rivals are the jobs that must not run in one command with it.
	Rivals []Rival
	// Changes are what its entries have done to files so far.
	Changes []FileChange
}

// Rival is another job that uses a table, where the rows depend on their order and nothing gives one.
type Rival struct {
	Root  *Root
	Table *Table
}

// New starts an estate in which nothing has run. A survey treats every connection as listed.
func New(cfg *config.Config, types *catalog.Catalog, survey bool) *Estate {
	return &Estate{
		config: cfg, catalog: types, survey: survey, Guards: map[*ir.Version][]Guard{}, RootOf: map[*ir.Origin]*Root{},
		SequenceUses: sql.SequenceUses{}, Restated: map[*config.Statement]bool{}, byLanding: map[identity]*Table{}, byName: map[string][]*Table{},
		byTable: map[*ir.Table]*Table{}, intakeNames: naming.Taken{}, dialects: map[string]ir.Dialect{}, servers: map[string]sql.Server{},
	}
}

// Begin starts the run of an entry point.
func (e *Estate) Begin(pkg, file string) *Root {
	e.Current = &Root{Package: pkg, File: file, Reads: map[*Table]bool{}, Writes: map[*Table]bool{}}
	e.BeginEntry(false)
	e.roots, e.routines = append(e.roots, e.Current), map[string]*sql.Routines{}
	return e.Current
}

// BeginEntry starts the run of a job entry, by which time the earlier ones have ended.
func (e *Estate) BeginEntry(isOnBranch bool) { e.entries, e.isOnBranch = e.entries+1, isOnBranch }

// Roots lists the entry points in the order in which they ran.
func (e *Estate) Roots() []*Root { return e.roots }

// TableOf returns the table of a version.
func (e *Estate) TableOf(version *ir.Version) *Table { return e.byTable[version.Table] }

// Read notes that the current entry point reads a table.
func (e *Estate) Read(table *Table) {
	e.Current.Reads[table] = true
	e.readings = append(e.readings, use{table, e.Current, len(e.possibleWrites), e.entries, table.Last})
}

// Write makes the next version of a table. The write must have its origin, and its rows must be a Named.
func (e *Estate) Write(table *Table, write *ir.Write) { e.Advance(table, table.Last.After(write)) }

// Advance is Write, for a version that has already been made from the table's last.
func (e *Estate) Advance(table *Table, version *ir.Version) {
	if table.IsLeftToPentaho() {
		return
	}
	e.Current.Writes[table] = true
	e.writings = append(e.writings, use{table, e.Current, len(e.possibleWrites), e.entries, version})
	refuseMixedColumns(version)
	table.Last = version
}

// Assert records a check.
func (e *Estate) Assert(check Check) { e.Checks = append(e.Checks, check) }

// refuseMixedColumns makes a gap of a write whose values do not fit what earlier writers gave a table without DDL.
func refuseMixedColumns(version *ir.Version) {
	write := version.Write
	for _, written := range write.Columns {
		column, _ := version.Schema.Column(written.Name)
		if _, fits := ir.Common(column.Type, written.Value.Type); !fits && !version.Schema.Closed && write.Gap == nil {
			refused := *write
			refused.Gap = write.Origin.Locate(mixedColumn(written.Name))
			version.Write = &refused
			return
		}
	}
}
