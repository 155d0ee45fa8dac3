package kettle

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Package is the Kettle files under one path.
type Package struct {
	// Dir is the folder on disk that paths are relative to.
	Dir string
	// Files is sorted by ID, and includes the unreadable ones.
	Files []*File
	// Shared holds the connections of shared.xml and .kdb files, each name once.
	Shared []*Connection
	// PropertyFiles holds each kettle.properties by its path, unexpanded.
	PropertyFiles map[string]map[string]string
	// Others are the paths of the files that are not Kettle's by their names.
	Others []string
	// Problems holds what is amiss besides the unreadable Files. None of it stops the rest from being used.
	Problems diag.Problems

	// closed are the folders that cannot be read and the links that are not followed. foreign are the XML files that are not Kettle's.
	closed   diag.Problems
	foreign  []string
	byName   map[string][]*File
	isSecret func(name string) bool
}

// ReadPackage reads a folder, or one transformation, job or repository export.
// It fails only where the path itself cannot be read.
func ReadPackage(place string) (*Package, error) {
	info, err := os.Stat(place)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return readLoneFile(place, info)
	}
	root, err := os.OpenRoot(place)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	listed, err := listFiles(root.FS(), ".")
	if err != nil {
		return nil, err
	}
	p := &Package{Dir: place, Others: listed.others}
	sources := readSources(root.FS(), listed.paths)
	called, closed := readCalledFolders(root.FS(), listed.hidden, sources)
	sources = append(sources, called...)
	for _, problem := range append(listed.closed, closed...) {
		name := problem.At.File
		if isProgram(name) {
			sources = append(sources, failedSource(name, nil, problem))
			continue
		}
		p.closed = append(p.closed, problem)
		if isWanted(name) || isFolder(root.FS(), name) {
			p.Problems = append(p.Problems, problem)
		}
	}
	p.assemble(sources)
	return p, nil
}

func readLoneFile(path string, info fs.FileInfo) (*Package, error) {
	if isHop(path) {
		return nil, hopProblem(path)
	}
	p := &Package{Dir: filepath.Dir(path)}
	if info.Mode().IsRegular() {
		p.assemble(readSources(os.DirFS(p.Dir), []string{filepath.Base(path)}))
	}
	if len(p.Files) == 0 {
		return nil, diag.Problemf(diag.Position{File: path}, "holds no transformation or job: give a .ktr, a .kjb, a repository export or a folder")
	}
	return p, nil
}

func readSources(files fs.FS, names []string) []source {
	sources := make([]source, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() error {
			sources[i] = readSource(files, name)
			return nil
		})
	}
	_ = group.Wait() // Each source holds its own fault.
	return sources
}

func (p *Package) assemble(sources []source) {
	isSecret := secretNames(sources)
	p.isSecret, p.PropertyFiles = isSecret, map[string]map[string]string{}
	addresses := map[string]map[string]string{}
	for _, s := range sources {
		switch {
		case s.problem != nil:
			p.Problems = append(p.Problems, s.problem)
		case s.unreadable != nil:
			p.Files = append(p.Files, s.unreadable)
		case s.doc != nil:
			dropSecretPairs(s.doc.root, isSecret)
		case isKettleProperties(s.path):
			dropSecretProperties(s.properties, isSecret)
			p.PropertyFiles[s.path] = s.properties
		case isDataSources(s.path):
			keepAddresses(s.properties)
			addresses[s.path] = s.properties
		}
	}
	jndi, conflicts := MergeProperties(addresses)
	p.Problems = append(p.Problems, conflicts...)
	shared := sharedFiles(sources, jndi)
	for _, file := range shared {
		p.Shared = fillConnections(p.Shared, file.connections)
	}
	p.Problems = append(p.Problems, sharedConflicts(shared)...)
	for _, s := range sources {
		files := p.filesOf(s.doc)
		if len(files) == 0 && s.unreadable == nil {
			p.foreign = append(p.foreign, s.path)
		}
		for _, file := range files {
			// One that is defined only elsewhere in the package fills a name that would be missing.
			file.Connections = fillConnections(connectionsOf(file, readConnections(file.Root, jndi), shared), p.Shared)
			p.Files = append(p.Files, file)
		}
	}
	p.index()
}

func (p *Package) index() {
	slices.SortFunc(p.Files, func(a, b *File) int { return strings.Compare(a.ID, b.ID) })
	p.byName = indexByName(p.Files)
}

// filesOf gives the transformations and jobs of a document, which may be nil.
func (p *Package) filesOf(d *document) []*File {
	if d == nil {
		return nil
	}
	// Other programs' XML has roots of these names too.
	switch root := strings.ToLower(d.root.Name); {
	case root == "transformation" && (isProgram(d.path) || d.root.Child("info") != nil):
		return []*File{d.file(Transformation, d.root)}
	case root == "job" && (isProgram(d.path) || d.root.Child("entries") != nil):
		return []*File{d.file(Job, d.root)}
	case root == "repository":
		return p.membersOf(d)
	}
	return nil
}

// membersOf gives an export's files. Of two with one folder and name the later is kept, as by an import that replaces.
func (p *Package) membersOf(d *document) []*File {
	members, lines := map[string]*File{}, map[string]int{}
	for _, kind := range []Kind{Transformation, Job} {
		for _, element := range d.root.All(fmt.Sprintf("%ss/%[1]s", kind)) {
			member := d.file(kind, element)
			member.ID = d.path + "#" + path.Join("/", member.Folder, member.Name+kind.extension())
			if members[member.ID] != nil {
				at := diag.Position{File: d.path, Line: lines[member.ID]}
				p.Problems = append(p.Problems, diag.Problemf(at, "the %s %q is replaced by the one on line %d", kind, member.Name, element.Line))
			}
			members[member.ID], lines[member.ID] = member, element.Line
		}
	}
	return slices.Collect(maps.Values(members))
}
