// Package feed describes what steps and job entries do with data files: which they read, how those are split, and where
// they go afterwards. Rules fill it in, and `ekos-gen intake` acts on it.
package feed

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Read is the files that a step reads.
type Read struct {
	Sources []Source
	// NamedBy is the input field that names the files, in place of Sources.
	NamedBy string
	// KeepsInput is set where the rows that name the files give their fields too, and MayBeMissing where such a file need not exist.
	KeepsInput, MayBeMissing bool
	Layout                   Layout
	// Unlandable says why the files cannot be found or opened. It is the step's gap, unless the user says where they are.
	Unlandable *diag.Gap
}

// Check is a job entry's question: whether each of the paths exists, or with Empty, whether the folder has no such file.
type Check struct {
	Sources []Source
	Empty   bool
	// Waits is set where the job goes no further while the answer is no.
	Waits bool
}

// Change is what one line of a job entry does to files.
type Change struct {
	// From is empty for a file that the entry makes.
	From Source
	// To is empty for files that it deletes.
	To string
	// ToFile is set where To names the file, and not its folder.
	ToFile bool
	// Removes is set where the files leave From.
	Removes bool
	// Stamp is a Java date mask whose text is added to the name: at its end, or with BeforeExtension before the last dot.
	Stamp           string
	BeforeExtension bool
	// Renames is set where the job goes on although the name is taken.
	Renames bool
	// Manual is set where intake cannot do the same.
	Manual bool
}

// Export is a file that a step writes.
type Export struct {
	// File has a wildcard where the name holds a date or a number, and no path where only the run can tell it.
	File Source
	// Name is for the model, and Shown for the scheduler checklist.
	Name, Shown string
	// Format says in a few words how the file is written.
	Format  string
	Appends bool
	// Serialized is set for a file that only later steps read, and that is no table of the estate.
	Serialized bool
}

// Fact is something known about a landed row besides its fields, spelled as its column.
type Fact string

// The facts. Row counts a batch's rows from 1, and FileRow a file's. SheetStart is the Row with which a sheet began.
const (
	Batch      Fact = "landed_batch"
	Row        Fact = "landed_row"
	FileName   Fact = "landed_file"
	FileRow    Fact = "landed_file_row"
	Path       Fact = "landed_path"
	Folder     Fact = "landed_folder"
	Extension  Fact = "landed_extension"
	Size       Fact = "landed_size"
	Modified   Fact = "landed_modified"
	Hidden     Fact = "landed_hidden"
	SheetName  Fact = "landed_sheet"
	SheetRow   Fact = "landed_sheet_row"
	SheetStart Fact = "landed_sheet_start"
)

// UsualFacts are landed with every row.
var UsualFacts = []Fact{Batch, Row, FileName, FileRow}

// Type is how the warehouse holds a fact.
func (f Fact) Type() ir.Type {
	base := ir.Varchar
	switch f {
	case Row, FileRow, Size, SheetRow, SheetStart:
		base = ir.BigInt
	case Modified:
		base = ir.Timestamp
	case Hidden:
		base = ir.Boolean
	}
	return base.Type().WithNotNull(true)
}
