package estate

import (
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

// start is an entry point.
type start struct {
	pkg  *Package
	file *kettle.File
	// listed is set where the configuration names it, and so orders it within its package.
	listed bool
	// arguments are the parameters of this run alone.
	arguments   map[string]string
	commandLine []string
	// root holds the tables that it reads and writes: first as its steps declare them, and then as lowering finds them.
	root      *link.Root
	described described
	runner    *runner
}

func entryPoints(packages []*Package) ([]*start, error) {
	var starts []*start
	var problems diag.Problems
	for _, pkg := range packages {
		for _, entry := range pkg.Settings.Entry {
			if file := pkg.Files.Find(entry.File); file != nil {
				starts = append(starts, &start{pkg: pkg, file: file, listed: true, arguments: entry.Parameters, commandLine: entry.Arguments})
			} else {
				problems = append(problems, diag.Problemf(pkg.Settings.At, "the entry %s is not a Kettle file in %s", entry.File, pkg.Settings.Path))
			}
		}
		if len(pkg.Settings.Entry) == 0 {
			for _, file := range Uncalled(pkg) {
				starts = append(starts, &start{pkg: pkg, file: file})
			}
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return starts, nil
}

// Uncalled lists the files that no other file calls, even behind a disabled hop. Of files that only call each other, it
// takes the first.
func Uncalled(pkg *Package) []*kettle.File {
	children, called := map[*kettle.File][]*kettle.File{}, map[*kettle.File]bool{}
	for _, file := range pkg.Files.Files {
		children[file] = childrenOf(pkg, file)
		for _, child := range children[file] {
			called[child] = true
		}
	}
	var starts []*kettle.File
	reached := map[*kettle.File]bool{}
	for _, file := range pkg.Files.Files {
		if !called[file] {
			starts = append(starts, file)
			reachFiles(children, file, reached)
		}
	}
	for _, file := range pkg.Files.Files {
		if reached[file] {
			continue
		}
		below := map[*kettle.File]bool{}
		if reachFiles(children, file, below); below[file] {
			starts = append(slices.DeleteFunc(starts, func(earlier *kettle.File) bool { return below[earlier] }), file)
			maps.Copy(reached, below)
		}
	}
	return starts
}

func childrenOf(pkg *Package, file *kettle.File) (children []*kettle.File) {
	if file.Unreadable != nil {
		calls := pkg.Record.File(project.FileKey(pkg.Settings.Name, file.Path)).Calls
		return slices.DeleteFunc(slices.Clone(pkg.Files.Files), func(child *kettle.File) bool { return child == file || !slices.Contains(calls, child.ID) })
	}
	if !slices.ContainsFunc(file.Nodes, func(node *kettle.Node) bool { _, calls := node.Reference(); return calls }) {
		return nil
	}
	variables := pkg.VariablesOf(file)
	for _, node := range file.Nodes {
		if child, _, _ := resolve(pkg, file, node, variables); child != nil && child != file {
			children = append(children, child)
		}
	}
	return children
}

// Calls lists the IDs of the files that each path calls, where that decides the package's entry points.
// It keeps the children of a job from running by themselves while the job cannot be read.
func Calls(pkg *Package) map[string][]string {
	calls := map[string][]string{}
	if len(pkg.Settings.Entry) > 0 {
		return calls
	}
	for _, file := range pkg.Files.Files {
		for _, child := range childrenOf(pkg, file) {
			if child.Path != file.Path && !slices.Contains(calls[file.Path], child.ID) {
				calls[file.Path] = append(calls[file.Path], child.ID)
			}
		}
	}
	for _, children := range calls {
		slices.Sort(children)
	}
	return calls
}

// reachFiles marks all that a file calls, at any depth.
func reachFiles(children map[*kettle.File][]*kettle.File, file *kettle.File, reached map[*kettle.File]bool) {
	for _, child := range children[file] {
		if !reached[child] {
			reached[child] = true
			reachFiles(children, child, reached)
		}
	}
}
