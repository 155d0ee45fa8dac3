package link

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// IntakeSource is the dbt source of all that intake lands. Its schema is the target's, followed by IntakeSchema.
const (
	IntakeSource = "pentaho__intake"
	IntakeSchema = "_pentaho_intake"
)

// The states of a feed or a file check, as its package's batches table has them.
const (
	// Landed is a batch to load. Idle is none, because there is nothing new.
	Landed = "landed"
	Idle   = "idle"
	// Passed and Failed are the answers of a file check.
	Passed = "passed"
	Failed = "failed"
)

// Feed is the files that one step reads in the runs of one entry point. Paths are absolute, or relative to the project.
type Feed struct {
	Name     string
	Origin   *ir.Origin
	Root     *Root
	Settings config.Feed
	Sources  []feed.Source
	Layout   feed.Layout
	// Table has a column for each field, then for a spreadsheet one for each field's type, then one for each fact.
	Table *Table
	// Maybe holds when the job may read the files, and Surely when it does, whatever else it decides.
	Maybe, Surely Ways
	// Cleanups are what the job does to the files and their markers once they are loaded.
	Cleanups []Cleanup
	// Guards must pass before any table that its rows reach is written. Accounting is nil where rows cannot be followed.
	Guards     []*ir.Assert
	Accounting *ir.Assert
}

// FileCheck is a job entry that looks for files. Intake answers it.
type FileCheck struct {
	Name   string
	Origin *ir.Origin
	feed.Check
	// Answer is the entry's result. Its Else stands before intake has run.
	Answer *ir.Case
	// IsMarker is set where it looks for a feed's ready marker, which intake clears away.
	IsMarker bool
	// Hoped is its answer on a run that does not fail. Where either answer would do, the files are there.
	Hoped bool
	// Table is the package's batches.
	Table *Table
}

// Ways is a condition on file checks, which holds where all answers of one way do. An empty way always holds.
type Ways []map[*FileCheck]bool

// Cleanup is a move or a deletion that intake has taken over from a job.
type Cleanup struct {
	feed.Change
	When Ways
	// OfData is set where it may take the feed's own files, and not only a marker.
	OfData bool
}

// IsTracked reports whether dbt must give receipts for the feed's batches, and load each once.
func (f *Feed) IsTracked() bool { return len(f.Cleanups) > 0 || f.Settings.SourceID != "" }

// PendingBatches are the batches of tracked feeds while a load has yet to store them: a row for each feed, or none.
type PendingBatches struct {
	Feeds []*Feed
	Rows  *ir.Named
	// Target is what its receipts call the load, and Given tests the name in a receipt for each that it may have.
	// The planner replaces both, once the gold table has its name.
	Target *ir.Literal
	Given  []*ir.Operation
}

// FileChange is a change to files, with its paths located, and the entry that makes it.
type FileChange struct {
	feed.Change
	Origin *ir.Origin
}

// ReceiptName is what receipts of version 1 call a table.
func (t *Table) ReceiptName() string {
	if t.Export != nil {
		return t.Export.Origin.Pipeline + "." + t.Export.Origin.Step
	}
	return t.Name.String()
}

// Facts lists the facts that a layout lands, in the order of their columns.
func Facts(layout feed.Layout) []feed.Fact { return slices.Concat(feed.UsualFacts, layout.Facts) }

// AddFeed gives a feed its name and its table, or returns the one that an earlier run of its step has added.
func (e *Estate) AddFeed(added *Feed) *Feed {
	added.Root = e.Current
	for _, known := range e.Feeds {
		if known.Root == added.Root && known.Origin.At == added.Origin.At && known.Origin.Step == added.Origin.Step &&
			slices.Equal(known.Sources, added.Sources) && reflect.DeepEqual(known.Layout, added.Layout) {
			return known
		}
	}
	added.Name = e.intakeName(added.Origin, added.Settings, added.Sources)
	added.Table = e.landedTable(added.Name, feedColumns(added.Layout))
	added.Table.Name.Name = added.Origin.Step
	e.Feeds = append(e.Feeds, added)
	return added
}

// AddFileCheck gives a file check its name.
func (e *Estate) AddFileCheck(check *FileCheck, settings config.Feed) {
	check.Name, check.Table = e.intakeName(check.Origin, settings, check.Sources), e.Batches(check.Origin.Package)
	e.FileChecks = append(e.FileChecks, check)
}

// longestIntakeName leaves room for suffixes within a metastore's 128 characters.
const longestIntakeName = 100

func (e *Estate) intakeName(origin *ir.Origin, settings config.Feed, sources []feed.Source) string {
	name := naming.ASCII(origin.Package) + "__" + settings.Name
	if settings.Name == "" {
		name += naming.ASCII(origin.Pipeline) + "__" + naming.ASCII(origin.Step)
	}
	if e.intakeNames.Has(name) || len(name) > longestIntakeName || strings.HasSuffix(name, "__batches") || strings.HasSuffix(name, "__receipts") {
		name = name[:min(len(name), longestIntakeName)] + "_" + naming.Digest(fmt.Sprint(e.Current.File, origin.At.File, origin.Step, sources))
	}
	return e.intakeNames.Claim(name)
}

func feedColumns(layout feed.Layout) []ir.TableColumn {
	var columns, facts []ir.TableColumn
	names := naming.Taken{}
	for _, fact := range Facts(layout) {
		facts = append(facts, ir.TableColumn{Name: names.Claim(string(fact)), Type: fact.Type()})
	}
	for _, field := range layout.Fields {
		columns = append(columns, ir.TableColumn{Name: names.Claim(naming.ASCII(field.Name)), Type: ir.Varchar.Type()})
	}
	if layout.Reader == feed.Excel {
		for _, column := range columns {
			columns = append(columns, ir.TableColumn{Name: names.Claim(column.Name + "_cell"), Type: column.Type})
		}
	}
	return append(columns, facts...)
}

// The columns of a package's batches and receipts.
var (
	BatchColumns = []ir.TableColumn{
		{Name: "feed", Type: requiredText}, {Name: "state", Type: requiredText}, {Name: "batch", Type: requiredText},
		{Name: "parsed", Type: requiredCount}, {Name: "filtered", Type: requiredCount},
	}
	ReceiptColumns = []ir.TableColumn{
		{Name: "batch", Type: requiredText}, {Name: "target", Type: requiredText}, {Name: "committed_at", Type: requiredText},
	}

	requiredText  = ir.Varchar.Type().WithNotNull(true)
	requiredCount = ir.BigInt.Type().WithNotNull(true)
)

// BatchesName is the table in which intake says what it found for each feed and file check of a package.
func BatchesName(pkg string) string { return naming.ASCII(pkg) + "__batches" }

// ReceiptsName is the table in which dbt says which batches each table of a package has loaded.
func ReceiptsName(pkg string) string { return naming.ASCII(pkg) + "__receipts" }

// Batches returns the table of BatchesName.
func (e *Estate) Batches(pkg string) *Table { return e.landedTable(BatchesName(pkg), BatchColumns) }

// Receipts returns the table of ReceiptsName.
func (e *Estate) Receipts(pkg string) *Table { return e.landedTable(ReceiptsName(pkg), ReceiptColumns) }

func (e *Estate) landedTable(name string, columns []ir.TableColumn) *Table {
	key := identity{schema: IntakeSource, name: name}
	if e.byLanding[key] == nil {
		table := e.fileTable(name[strings.LastIndex(name, "__")+2:], &ir.Schema{Columns: columns, Closed: true})
		table.Intake = name
		e.byLanding[key] = table
	}
	return e.byLanding[key]
}

// fileTable makes a table that belongs to no database.
func (e *Estate) fileTable(name string, schema *ir.Schema) *Table {
	table := &Table{Table: &ir.Table{Name: ir.TableName{Connection: ir.FileConnection, Name: name}}, Connection: &Connection{listed: true}}
	table.Connection.Kettle.Name = ir.FileConnection
	table.Last = &ir.Version{Table: table.Table, Schema: schema}
	e.byTable[table.Table] = table
	return table
}
