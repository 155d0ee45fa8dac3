package kettle

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// sharedFile is a file of shared objects, or one connection of a file repository.
type sharedFile struct {
	path        string
	connections []*Connection
}

func (s sharedFile) isDefault() bool { return strings.EqualFold(path.Base(s.path), "shared.xml") }

func (s sharedFile) isRepository() bool { return strings.EqualFold(path.Ext(s.path), ".kdb") }

// connectionsOf applies Kettle's precedence: a file repository's connection, then a shared one, then the file's own.
func connectionsOf(file *File, own []*Connection, shared []sharedFile) []*Connection {
	list := withConnections(own, sharedObjectsOf(file, shared).connections...)
	for _, other := range shared {
		if other.isRepository() && isUnder(file.Path, path.Dir(other.path)) && !file.inExport() {
			list = withConnections(list, other.connections...)
		}
	}
	return list
}

// fillConnections adds those whose names the list lacks. The others differ in their names.
func fillConnections(list, others []*Connection) []*Connection {
	own := list
	for _, connection := range others {
		if indexOfConnection(own, connection.Name) < 0 {
			list = append(list, connection)
		}
	}
	return list
}

// sharedObjectsOf finds the shared objects that a file names, else the shared.xml nearest to it.
func sharedObjectsOf(file *File, shared []sharedFile) sharedFile {
	named := segments(slashed(file.header().Value("shared_objects_file")))
	var best sharedFile
	var bestRank []int
	for _, candidate := range shared {
		rank := []int{commonSuffix(named, segments(candidate.path)), commonPrefix(segments(file.Path), segments(candidate.path))}
		if (rank[0] > 0 || candidate.isDefault()) && slices.Compare(rank, bestRank) > 0 {
			best, bestRank = candidate, rank
		}
	}
	return best
}

// sharedConflicts reports the connections that shared files define as different databases.
func sharedConflicts(shared []sharedFile) diag.Problems {
	var problems diag.Problems
	for i, later := range shared {
		reported := map[*Connection]bool{}
		for _, earlier := range shared[:i] {
			var names []string
			for _, c := range later.connections {
				j := indexOfConnection(earlier.connections, c.Name)
				if j >= 0 && !reported[c] && (earlier.connections[j].Dialect != c.Dialect || earlier.connections[j].Database != c.Database) {
					names, reported[c] = append(names, strconv.Quote(c.Name)), true
				}
			}
			if len(names) > 0 {
				problems = append(problems, diag.Problemf(diag.Position{File: later.path}, "%s has another database for %s", earlier.path, diag.Some(names)))
			}
		}
	}
	return problems
}

func sharedFiles(sources []source, jndi dataSources) []sharedFile {
	var shared []sharedFile
	for _, s := range sources {
		if s.doc == nil {
			continue
		}
		switch strings.ToLower(s.doc.root.Name) {
		case "sharedobjects":
			shared = append(shared, sharedFile{s.path, readConnections(s.doc.root, jndi)})
		case "connection":
			shared = append(shared, sharedFile{s.path, withConnections(nil, readConnection(s.doc.root, jndi))})
		}
	}
	return shared
}
