package estate

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// start is an entry point.
type start struct {
	pkg  *Package
	file *kettle.File
	// listed is set where the configuration names it, and so orders it within its package.
	listed bool
	root   *link.Root
	runner *runner
}

func entryPoints(packages []*Package) ([]*start, error) {
	var starts []*start
	var problems diag.Problems
	for _, pkg := range packages {
		for _, entry := range pkg.Settings.Entry {
			if file := pkg.Files.Find(entry); file != nil {
				starts = append(starts, &start{pkg: pkg, file: file, listed: true})
			} else {
				problems = append(problems, diag.Problemf(pkg.Settings.At, "the entry %s is not a Kettle file in %s", entry, pkg.Settings.Path))
			}
		}
		if len(pkg.Settings.Entry) == 0 {
			for _, file := range uncalled(pkg) {
				starts = append(starts, &start{pkg: pkg, file: file})
			}
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return starts, nil
}

// uncalled lists the files that no other file calls, even behind a disabled hop.
func uncalled(pkg *Package) []*kettle.File {
	called := map[*kettle.File]bool{}
	for _, file := range pkg.Files.Files {
		if !slices.ContainsFunc(file.Nodes, func(node *kettle.Node) bool { _, calls := node.Reference(); return calls }) {
			continue
		}
		variables := (&runner{Package: pkg}).bindEntryPoint(file)
		for _, node := range file.Nodes {
			if child, _, _ := resolve(pkg, file, node, variables); child != file {
				called[child] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(pkg.Files.Files), func(file *kettle.File) bool { return called[file] })
}

// feeds reports whether another entry point only reads a table that this one writes.
func (s *start) feeds(other *start) bool {
	for table := range s.root.Writes {
		if other.root.Reads[table] && !other.root.Writes[table] {
			return true
		}
	}
	return false
}

func (s *start) isOrderedWith(other *start) bool { return s.pkg == other.pkg && s.listed }

// writersFirst orders entry points so that a table is written before it is read, unless the configuration lists them
// the other way round. It reports whether that moved any.
func writersFirst(starts []*start) (ordered []*start, moved bool) {
	seen := map[*start]bool{}
	var visit func(i int)
	visit = func(i int) {
		s := starts[i]
		seen[s] = true
		for j, earlier := range starts {
			if !seen[earlier] && (s.isOrderedWith(earlier) && j < i || !s.isOrderedWith(earlier) && earlier.feeds(s)) {
				visit(j)
			}
		}
		ordered = append(ordered, s)
	}
	for i, s := range starts {
		if !seen[s] {
			visit(i)
		}
	}
	// Packages that feed each other can pull a listed entry ahead of its turn; then the listing stands.
	for i, s := range ordered {
		for _, later := range ordered[i+1:] {
			if s.isOrderedWith(later) && slices.Index(starts, later) < slices.Index(starts, s) {
				return starts, false
			}
		}
	}
	return ordered, !slices.Equal(ordered, starts)
}

// refuseUnordered disables the tables whose rows depend on the order of two entry points that nothing orders.
func refuseUnordered(linked *link.Estate, starts []*start) {
	for _, table := range linked.Tables {
		var writers, earlyReaders []*start
		for _, s := range starts {
			if s.root.Writes[table] {
				writers = append(writers, s)
			} else if s.root.Reads[table] && len(writers) == 0 {
				earlyReaders = append(earlyReaders, s)
			}
		}
		for i, writer := range writers {
			rivals := slices.Concat(earlyReaders, writers[:i])
			j := slices.IndexFunc(rivals, func(rival *start) bool {
				return rival.pkg == writer.pkg && !writer.listed && (rival.root.Reads[table] || writer.root.Reads[table] || !onlyAppended(table))
			})
			if j >= 0 {
				table.AddGap(unordered.Gapf("%s and %s both use %s, and nothing says which runs first: list them under the package's entry",
					rivals[j].file.Path, writer.file.Path, table.Name).Needing("entry"))
				break
			}
		}
	}
}

func onlyAppended(table *link.Table) bool {
	for version := table.Last; version.Write != nil; version = version.Previous {
		if version.Write.Effect != ir.Append {
			return false
		}
	}
	return true
}
