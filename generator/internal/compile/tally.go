package compile

import "github.com/ekos-gen/ekos-gen/generator/ir"

// IsExport reports whether it stands for a file that Kettle writes, and not for a table of a database.
func (t Table) IsExport() bool { return t.Name.Connection == ir.FileConnection }

// Share is how many gold models of a kind are enabled.
type Share struct {
	Built int `json:"built"`
	Total int `json:"total"`
}

// Tally counts the tables of databases apart from the exported files.
type Tally struct {
	Stored   Share `json:"database_tables"`
	Exported Share `json:"exported_files"`
}

// Add counts one more.
func (t *Tally) Add(table Table) {
	share := &t.Stored
	if table.IsExport() {
		share = &t.Exported
	}
	if share.Total++; len(table.Gaps) == 0 {
		share.Built++
	}
}
