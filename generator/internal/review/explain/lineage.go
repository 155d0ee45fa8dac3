package explain

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/lineage"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// ancestry is the columns from which one column's values are made.
type ancestry struct {
	columns map[*ir.Column]bool
	// versions are those whose values it passes through, and sources the columns that it starts from.
	versions map[*ir.Version]bool
	sources  []string

	graph *lineage.Graph
}

func newAncestry() *ancestry {
	return &ancestry{columns: map[*ir.Column]bool{}, versions: map[*ir.Version]bool{}, graph: lineage.NewGraph()}
}

// writersOf lists the writes whose rows a version may hold, latest first.
func writersOf(version *ir.Version) []*ir.Write {
	var writes []*ir.Write
	for ; version.Write != nil; version = version.Previous {
		if writes = append(writes, version.Write); version.Write.Effect == ir.Replace {
			break
		}
	}
	return writes
}

func (l *ancestry) stored(version *ir.Version, name string) {
	l.versions[version] = true
	if source := version.Table.Name.String() + "." + name; version.Write == nil && !slices.Contains(l.sources, source) {
		l.sources = append(l.sources, source)
	}
	for _, write := range writersOf(version) {
		for _, written := range write.Columns {
			if strings.EqualFold(written.Name, name) {
				l.graph.Add(write)
				l.follow(written.Value)
			}
		}
	}
}

// follow leaves out what only orders or groups the rows.
func (l *ancestry) follow(expr ir.Expr) {
	operands := ir.Operands(expr)
	switch e := expr.(type) {
	case *ir.Column:
		if l.columns[e] {
			return
		}
		l.columns[e], operands = true, l.graph.Of(e).Values
		if version := l.graph.Of(e).Scanned; version != nil {
			l.stored(version, e.Name)
		}
	case *ir.Window:
		operands = e.Args
	case *ir.Aggregate:
		operands = e.Args
	case *ir.Subquery:
		if e.Column != nil {
			l.follow(e.Column)
		}
	}
	for _, operand := range operands {
		l.follow(operand)
	}
}
