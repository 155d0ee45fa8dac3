package compile

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/emit"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/override"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Input is all that a compilation depends on.
type Input struct {
	Project *project.Project
	Config  *config.Config
	Lock    lock.Lock
	Rules   []rules.Rule
	// Survey treats every connection as listed, for scan and init.
	Survey bool
	// EntriesOnly leaves out the files that no entry point reaches, and infers no types, for diff and init.
	EntriesOnly bool
	// Read holds the packages that have been read already, by their paths.
	Read map[string]*kettle.Package
}

// Result is the generated files, and what was found on the way.
type Result struct {
	// Files maps paths, relative to the project and with slashes, to their bytes.
	Files map[string][]byte
	// Folders are the marked directories, with that of the macros last.
	Folders  []string
	Packages []Package
	Tables   []Table
	// Connections are those that a step or entry uses.
	Connections []Connection
	// Warnings stop nothing: an unreadable file, a hand-written model that refs a disabled one.
	Warnings diag.Problems
	// Notices are warnings that also fail check: the Kettle files have moved on from something that the user owns.
	Notices   diag.Problems
	Overrides override.Set
	// NewPins is what the lock should pin of the packs, and nil if it does.
	NewPins map[string]lock.Pack
	// Run and Plan are the linked estate and its models, for those who review them.
	Run  *estate.Result
	Plan *plan.Plan
	// Nodes has the file and the hash of each enabled model, snapshot and test.
	Nodes map[*plan.Model]emit.Node
	// Unplanned names those of them for which a lock with verdicts has none.
	Unplanned []string
	// Verified holds the lock's verifications that have not lapsed, by the name of the gold model.
	Verified map[string]lock.Verification
}

// Package is what was found in one package.
type Package struct {
	// Path is as configured.
	Name, Path string
	Files      []*kettle.File
	// Steps has every step and entry of every readable file, once for each run of it.
	Steps       []*ir.Origin
	BrokenLinks []BrokenLink
}

// BrokenLink is a call of a file that is not in the package.
type BrokenLink struct{ File, Entry, Target string }

// Table is a table that the estate writes.
type Table struct {
	Name           ir.TableName
	Package, Model string
	// SharesName is set where the model's name had to take in the connection or schema; Alias is then the name to pin.
	SharesName bool
	Alias      string
	Label      diag.Label
	// Gaps are the root causes for which the model is disabled.
	Gaps []*diag.Gap
}

// Connection is a connection in use, with its variables expanded as far as they are known.
type Connection struct {
	kettle.Connection
	// Schema is where its tables are taken to have landed.
	Schema string
	// Schemas maps each other schema of the database that the estate names to where its tables are taken to have landed.
	Schemas map[string]string
}
