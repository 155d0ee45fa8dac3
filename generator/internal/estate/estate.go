// Package estate runs packages as Kettle would, without data: it follows jobs, and gives each run of a file its variables.
package estate

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Package is a configured package and its files.
type Package struct {
	Settings *config.Package
	Files    *kettle.Package
	// Variables are those that hold before any file runs.
	Variables rules.Variables
}

// Findings is what running one package has found.
type Findings struct {
	Steps       []*ir.Origin
	BrokenLinks []BrokenLink
	// ran holds the files that were reached.
	ran map[*kettle.File]bool
}

// BrokenLink is a call of a file that is not in the package.
type BrokenLink struct{ File, Entry, Target string }

// Result is the linked estate, and the findings of each package in the order given.
type Result struct {
	Estate   *link.Estate
	Findings []*Findings
}

// Run runs every entry point. Those that nothing orders run writers first, which a first pass finds out.
// newEstate makes an estate in which nothing has run.
func Run(packages []*Package, lowerer *lower.Lowerer, newEstate func() *link.Estate) (*Result, error) {
	starts, err := entryPoints(packages)
	if err != nil {
		return nil, err
	}
	result := runAll(packages, starts, lowerer, newEstate())
	if ordered, moved := writersFirst(starts); moved {
		starts = ordered
		result = runAll(packages, starts, lowerer, newEstate())
	}
	if result.Estate.SharesHistory() {
		result = runAll(packages, starts, lowerer, newEstate().After(result.Estate))
	}
	refuseUnordered(result.Estate, starts)
	result.Estate.Finish()
	for i, pkg := range packages {
		listUnreached(pkg, result.Findings[i], lowerer, newEstate())
	}
	return result, nil
}

func runAll(packages []*Package, starts []*start, lowerer *lower.Lowerer, linked *link.Estate) *Result {
	result := &Result{Estate: linked}
	findings := map[*Package]*Findings{}
	for _, pkg := range packages {
		findings[pkg] = &Findings{ran: map[*kettle.File]bool{}}
		result.Findings = append(result.Findings, findings[pkg])
	}
	for _, s := range starts {
		s.root = linked.Begin(s.pkg.Settings.Name, s.file.Path)
		(&runner{Package: s.pkg, Findings: findings[s.pkg], lowerer: lowerer, linked: linked}).start(s.file)
	}
	return result
}

// listUnreached labels the steps of the files that no entry point reaches, as if each ran alone in a scratch estate.
func listUnreached(pkg *Package, findings *Findings, lowerer *lower.Lowerer, scratch *link.Estate) {
	reached := len(findings.Steps)
	for _, kind := range []kettle.Kind{kettle.Job, kettle.Transformation} {
		for _, file := range pkg.Files.Files {
			if file.Kind == kind && !findings.ran[file] && file.Unreadable == nil {
				scratch.Begin(pkg.Settings.Name, file.Path)
				(&runner{Package: pkg, Findings: findings, lowerer: lowerer, linked: scratch}).start(file)
			}
		}
	}
	for _, origin := range findings.Steps[reached:] {
		origin.NeverRuns = true
	}
}
