// Package estate runs packages as Kettle would, without data: it follows jobs, and gives each run of a file its variables.
package estate

import (
	"maps"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Package is a configured package and its files.
type Package struct {
	Settings *config.Package
	Files    *kettle.Package
	// Properties hold before any file runs, and Variables are the same.
	Properties map[string]string
	Variables  rules.Variables
	// Conflicts are those between its kettle.properties.
	Conflicts diag.Problems
	// EntriesOnly is set where the files that no entry point reaches need no labels.
	EntriesOnly bool

	// Record is what the last generation knew.
	Record project.Record

	jobNames map[*kettle.File]string
}

// Findings is what running one package has found.
type Findings struct {
	Package     string
	Steps       []*ir.Origin
	BrokenLinks []BrokenLink
	Jobs        []Job
	// Fixed are the parameters whose values have decided something.
	Fixed []ir.Parameter
	// Traces says what each step that a rule was asked about has built, and Called which file each caller runs.
	Traces []*lower.Trace
	Called map[*kettle.Node]*kettle.File

	// ran and ranNodes hold the files and the job entries that were reached.
	ran      map[*kettle.File]bool
	ranNodes map[*kettle.Node]bool
}

// BrokenLink is a call of a file that is not in the package.
type BrokenLink struct{ File, Entry, Target string }

// Result is the linked estate, and the findings of each package in the order given.
type Result struct {
	Estate   *link.Estate
	Findings []*Findings
	// Started holds the file of each entry point.
	Started map[*link.Root]*kettle.File
	// Clues are what the steps show of the tables that nothing describes.
	Clues []evidence.Clue
}

// Translation takes the entry points of all packages through its phases, which the package compile calls in their order.
type Translation struct {
	// Result is set by Lower.
	Result *Result

	packages  []*Package
	lowerer   *lower.Lowerer
	newEstate func() *link.Estate
	// listed holds the entry points in the order of the configuration and the files, and ordered as they are lowered.
	listed, ordered []*start
	sequenceUses    sql.SequenceUses
}

// New finds the entry points. newEstate makes an estate in which nothing has run.
func New(packages []*Package, lowerer *lower.Lowerer, newEstate func() *link.Estate) (*Translation, error) {
	starts, err := entryPoints(packages)
	return &Translation{packages: packages, lowerer: lowerer, newEstate: newEstate, listed: starts}, err
}

// Lower builds the IR of each entry point in turn, on the tables as the earlier ones have left them.
func (t *Translation) Lower() { t.lower(t.ordered) }

func (t *Translation) lower(starts []*start) {
	t.lowerer.Evidence.Take()
	defer func() { t.Result.Clues = t.lowerer.Evidence.Take() }()
	linked := t.emptyEstate()
	t.Result = &Result{Estate: linked, Started: map[*link.Root]*kettle.File{}}
	findings := map[*Package]*Findings{}
	for _, pkg := range t.packages {
		findings[pkg] = newFindings(pkg)
		t.Result.Findings = append(t.Result.Findings, findings[pkg])
	}
	for _, s := range starts {
		r := newRunner(s.pkg, findings[s.pkg], t.lowerer, linked)
		s.root, s.runner = linked.Begin(s.pkg.Settings.Name, s.file.Path), r
		t.Result.Started[s.root], r.arguments, r.commandLine = s.file, s.arguments, s.commandLine
		r.described, s.described = s.described, described{}
		earlier := len(r.Steps)
		r.lower(s.file)
		for _, origin := range r.Steps[earlier:] {
			linked.RootOf[origin] = s.root
		}
		r.listJobs()
		r.listFixed()
	}
}

// emptyEstate makes an estate that knows the connections of all files, and in which nothing has run.
func (t *Translation) emptyEstate() *link.Estate {
	linked := t.newEstate()
	if t.sequenceUses == nil {
		t.sequenceUses = sequenceUsesOf(t.packages)
	}
	maps.Copy(linked.SequenceUses, t.sequenceUses)
	for _, pkg := range t.packages {
		for _, file := range pkg.Files.Files {
			linked.Define(file.Connections, pkg.Variables)
		}
	}
	return linked
}

func newFindings(pkg *Package) *Findings {
	return &Findings{
		Package: pkg.Settings.Name, Called: map[*kettle.Node]*kettle.File{},
		ran: map[*kettle.File]bool{}, ranNodes: map[*kettle.Node]bool{},
	}
}
