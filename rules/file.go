package rules

import (
	"path"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// FileUse is what a step or job entry declares about data files.
type FileUse struct {
	// Reads is for a step whose lowering starts from Flow.Landing.
	Reads *feed.Read
	// FromTable is set by the generator for a step whose typed rows are in a table of the user's, and so in Flow.Landing.
	FromTable bool
	// Checks is for an entry whose result is Flow.FilesPass.
	Checks *feed.Check
	// ChecksField is for a step that finds in Flow.FilesPass whether the file that this field names is there, on each row.
	ChecksField string
	// Changes are the files that an entry moves, copies, makes or deletes. Declare them before refusing anything.
	Changes []feed.Change
	// Writes is set by Step.WritesFile.
	Writes *feed.Export
}

// Landing is the rows of a step's files, as text.
type Landing struct {
	// Rows has a field for each of the layout's, in the files' order.
	Rows  ir.Stream
	Facts map[feed.Fact]ir.Expr
	// CellTypes holds, for a spreadsheet, the type of each field's cell.
	CellTypes []ir.Expr
	// Written is set, instead of all else, where an earlier step of the run has written the file.
	Written *WrittenFile
}

// WrittenFile is a text file as a step has written it.
type WrittenFile struct {
	// Path is as the step spells it, with its variables expanded.
	Path string
	// Values has a field for each of the file's columns, as the step received it. Texts has the same as they are printed.
	Values, Texts ir.Stream
	Layout        feed.Layout
	// Encloses says for each column whether a value that holds the delimiter is enclosed.
	Encloses []bool
	// Appends is set where the file keeps what it held before.
	Appends bool
	// Verbatim is set where each line is the text of the one column, with nothing added.
	Verbatim bool
	// Gap says why the file's lines are not known.
	Gap *diag.Gap
}

// WritesFile declares the file that the step writes, and returns the table that stands for it.
func (s *Step) WritesFile(export feed.Export) ir.TableName {
	name := ir.TableName{Connection: ir.FileConnection, Name: export.Name}
	s.Declared.Files.Writes = &export
	s.Writes(name)
	return name
}

// WrittenFile finds a file that an earlier step has written, or nil. The step must have declared ReadsWritten.
// The error is a gap.
func (f *Flow) WrittenFile(name string) (*WrittenFile, error) {
	for _, file := range slices.Backward(f.Written) {
		if path.Clean(feed.Slashed(file.Path)) == path.Clean(feed.Slashed(name)) {
			if file.Gap != nil {
				return nil, file.Gap
			}
			return file, nil
		}
	}
	return nil, nil
}
