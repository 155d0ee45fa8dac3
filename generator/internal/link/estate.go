// Package link gives every table one identity, and orders its writes into versions.
package link

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/config"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Estate is the tables of all packages, as the steps run so far have left them.
type Estate struct {
	// Tables are in the order in which they were met.
	Tables []*Table
	Checks []Check
	// Guards lists the asserts that come before each write.
	Guards map[*ir.Write][]Guard
	// Connections are those in use, in the order in which they were met.
	Connections []*Connection
	// Current is the entry point that is being run.
	Current *Root

	config    *config.Config
	catalog   *catalog.Catalog
	survey    bool
	byLanding map[identity]*Table
	byTable   map[*ir.Table]*Table
	sinks     map[*ir.Named]bool
	roots     []*Root
	doubts    []doubt
}

// Check is an assert. It is explicit where its step exists to stop the run.
type Check struct {
	Assert   *ir.Assert
	Explicit bool
}

// Guard is an assert that comes before a write. If a binding one cannot be translated, neither can the write.
type Guard struct {
	Assert  *ir.Assert
	Binding bool
}

// Root is one entry point: a file that is run by itself, with all that it calls.
type Root struct {
	Package, File string
	// Reads and Writes are the tables that it touches.
	Reads, Writes map[*Table]bool
}

// New starts an estate in which nothing has run. A survey treats every connection as listed.
func New(cfg *config.Config, types *catalog.Catalog, survey bool) *Estate {
	return &Estate{
		config: cfg, catalog: types, survey: survey, Guards: map[*ir.Write][]Guard{},
		byLanding: map[identity]*Table{}, byTable: map[*ir.Table]*Table{}, sinks: map[*ir.Named]bool{},
	}
}

// Begin starts the run of an entry point.
func (e *Estate) Begin(pkg, file string) *Root {
	e.Current = &Root{Package: pkg, File: file, Reads: map[*Table]bool{}, Writes: map[*Table]bool{}}
	e.roots = append(e.roots, e.Current)
	return e.Current
}

// TableOf returns the table of a version.
func (e *Estate) TableOf(version *ir.Version) *Table { return e.byTable[version.Table] }

// Read notes that the current entry point reads a table.
func (e *Estate) Read(table *Table) {
	e.Current.Reads[table] = true
	e.applyDoubts(table, e.Current)
}

// Write makes the next version of a table. The write must have its origin, and its rows must be a Named.
func (e *Estate) Write(table *Table, write *ir.Write) {
	if table.IsLeftToPentaho() {
		return
	}
	e.Current.Writes[table] = true
	if named, ok := write.Rows.(*ir.Named); ok {
		e.sinks[named] = true
	}
	table.Last = &ir.Version{Table: table.Table, Schema: widened(table.Last.Schema, write), Previous: table.Last, Write: write}
}

// Assert records a check.
func (e *Estate) Assert(assert *ir.Assert, explicit bool) {
	e.Checks = append(e.Checks, Check{assert, explicit})
	if named, ok := assert.Rows.(*ir.Named); ok {
		e.sinks[named] = true
	}
}

// IsSink reports whether a node is the rows of a write or of an assert.
func (e *Estate) IsSink(named *ir.Named) bool { return e.sinks[named] }

// widened adds a write's columns to a schema that is not closed.
func widened(schema *ir.Schema, write *ir.Write) *ir.Schema {
	if schema.Closed {
		return schema
	}
	wider := *schema
	wider.Columns = slices.Clone(schema.Columns)
	for _, written := range write.Columns {
		stored := written.Value.Type.Nullable()
		i := slices.IndexFunc(wider.Columns, func(c ir.TableColumn) bool { return strings.EqualFold(c.Name, written.Name) })
		if i < 0 {
			wider.Columns = append(wider.Columns, ir.TableColumn{Name: written.Name, Type: stored})
		} else if common, ok := ir.Common(wider.Columns[i].Type, stored); ok {
			wider.Columns[i].Type = common
		} else if write.Gap == nil {
			write.Gap = write.Origin.Locate(mixedColumn(written.Name))
		}
	}
	return &wider
}
