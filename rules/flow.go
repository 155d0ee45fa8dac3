package rules

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Flow gives a lowering its step's rows and tables, and collects what it builds.
type Flow struct {
	*Step
	// Input is the rows of all hops but the side inputs. With none, it has no rows and no fields, and HasInput is false.
	Input    ir.Stream
	HasInput bool
	// Side holds the declared side inputs, by the step's name in lower case.
	Side map[string]ir.Stream
	// Tables holds the declared tables. One that the step writes is as earlier writers have left it; one that it only
	// reads is as the transformation found it.
	Tables map[ir.TableName]*ir.Version
	// Listed holds the tables of the declared schema.
	Listed []ListedTable
	// Reached names those of the tables that each declared object has led to.
	Reached map[ir.ObjectUse][]ir.TableName
	// ResultRows is the rows that the previous job entry left, for a step that has declared ReadsResult.
	// With none, it has no rows and no fields.
	ResultRows ir.Stream
	// Drawn is how many numbers other steps have taken from the declared counter. It is nil if none has.
	Drawn ir.Expr
	// AfterErrors is set for a job entry that sees the errors of the one before.
	AfterErrors bool
	// Properties holds the declared properties file, without its secrets. It is nil if the package has no such file.
	Properties map[string]string
	// Landing holds the declared files' rows, FilesPass the answer to the declared check, and Written the files of earlier steps.
	Landing   Landing
	FilesPass ir.Expr
	Written   []*WrittenFile

	Result Result
}

// ListedTable is a table that a database is known to have.
type ListedTable struct {
	Name    string
	Columns []string
}

// Result is what a lowering has built. Rules fill it in through the methods of Flow.
type Result struct {
	Outputs    []Output
	Rejections []Rejection
	Writes     []TableWrite
	Asserts    []*ir.Assert
	// WritesIf, if set, is a condition without which none of the writes happens. It refers to no row.
	WritesIf ir.Expr
	// HandlesErrors is set once the rule has said which rows, if any, take the error hop.
	HandlesErrors bool

	Assignments []Assignment
	// ResultRows is nil unless the step copies rows to the result.
	ResultRows *ir.Stream
	// Succeeds is a job entry's result, and nil for one that always succeeds.
	Succeeds ir.Expr
	// File is the text file that the step has written, for later steps to read.
	File *WrittenFile
}

// Output is rows that leave a step. With no Target they take every hop that no other output names.
type Output struct {
	Target string
	Stream ir.Stream
}

// TableWrite is a write and its table.
type TableWrite struct {
	Table ir.TableName
	Write *ir.Write
	// Version is the table as the write leaves it.
	Version *ir.Version
}

// InputFrom returns the rows of a step that was declared with ReadsFrom.
func (f *Flow) InputFrom(step string) ir.Stream { return f.Side[strings.ToLower(step)] }

// Table returns a table that was declared with Reads, Writes or Target.
func (f *Flow) Table(name ir.TableName) *ir.Version { return f.Tables[name] }

// Latest returns a declared table as the step's own writes so far have left it, however they spelled its name.
func (f *Flow) Latest(name ir.TableName) *ir.Version {
	version := f.Tables[name]
	for _, written := range f.Result.Writes {
		if version != nil && written.Version != nil && written.Version.Table == version.Table {
			version = written.Version
		}
	}
	return version
}

// OrderOf returns the keys that order a stream totally, for a step whose result depends on them.
// It labels the step if Kettle's own order is not determined.
func (f *Flow) OrderOf(stream ir.Stream) []ir.SortKey {
	if !stream.OrderIsSure() {
		f.Note(diag.AssumedOrder, "")
	}
	return stream.OrderKeys()
}

// Emit sends rows down the step's hops, to be copied or dealt in turn as the step says.
func (f *Flow) Emit(stream ir.Stream) { f.EmitTo("", stream) }

// EmitTo sends rows to one step. Call it once for each target.
func (f *Flow) EmitTo(target string, stream ir.Stream) {
	f.Result.Outputs = append(f.Result.Outputs, Output{Target: target, Stream: stream})
}

// Write changes a declared table. Several writes of one step apply in order.
func (f *Flow) Write(table ir.TableName, write *ir.Write) {
	written := TableWrite{Table: table, Write: write}
	if latest := f.Latest(table); latest != nil {
		written.Version = latest.After(write)
	}
	f.Result.Writes = append(f.Result.Writes, written)
}

// Assert fails the run if the stream has a row. The name tells a step's asserts apart, and may be empty.
func (f *Flow) Assert(name string, rows ir.Stream, message string) *ir.Assert {
	assert := &ir.Assert{Rows: rows.Rows, Name: name, Message: message, Shown: rows.Fields}
	f.Result.Asserts = append(f.Result.Asserts, assert)
	return assert
}
