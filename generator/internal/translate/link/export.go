package link

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/fileset"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

// StaleFile is the code of a file that the estate itself puts in place.
var StaleFile = diag.Define(diag.Code{
	ID: "G701", Title: "the estate itself provides the file", Cause: diag.NeedsInput,
	Doc: "Another step or entry writes, brings or removes the file that this one reads, and dbt does not do that. Landing it could " +
		"load a stale copy. If the writer is a Text file output of another entry point, list both under the package's `entry`, in order. " +
		"Otherwise have your scheduler put the file in place before `ekos-gen intake`, and give its `path` under the package's `feeds`.",
	Example: "Unzip file, followed by a transformation that reads what it unpacked.",
})

// Export is a file that a step writes, and the table that stands for it.
type Export struct {
	feed.Export
	Origin *ir.Origin
	Table  *Table
}

// Written is one run of a step that writes a file.
type Written struct {
	*Export
	Root *Root
	// File is nil where the step is a gap, or writes no text.
	File *rules.WrittenFile
	// Spelled is the path as the step spells it.
	Spelled string
	// Certain is set while the job is sure to have come by it.
	Certain bool
}

// AddExport finds or makes the table of a step's file.
func (e *Estate) AddExport(export feed.Export, origin *ir.Origin) *Export {
	for _, known := range e.Exports {
		if known.Export == export && known.Origin.Package == origin.Package && known.Origin.At == origin.At && known.Origin.Step == origin.Step {
			return known
		}
	}
	added := &Export{Export: export, Origin: origin, Table: e.fileTable(export.Name, &ir.Schema{})}
	added.Table.Export = added
	if e.Exports = append(e.Exports, added); !export.Serialized {
		e.Tables = append(e.Tables, added.Table)
	}
	return added
}

// refuseStaleFeeds disables the feeds that would land a file which a step of the estate writes.
func (e *Estate) refuseStaleFeeds() {
	for _, landed := range e.Feeds {
		for _, export := range e.Exports {
			if landed.Settings.Path == "" && landed.Origin.Gap == nil && fileset.MeetsAny(export.File, landed.Sources) {
				gap := StaleFile.Gapf("it reads what the step %q of %s writes, and is not sure to run after it", export.Origin.Step, export.Origin.At.File)
				landed.Origin.Gap = landed.Origin.Locate(gap.Needing("feeds"))
				landed.Table.AddGap(gap)
			}
		}
	}
}
