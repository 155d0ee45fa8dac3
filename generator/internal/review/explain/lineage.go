package explain

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// lineage is the columns from which one column's values are made.
type lineage struct {
	columns map[*ir.Column]bool
	// versions are those whose values it passes through, and sources the columns that it starts from.
	versions map[*ir.Version]bool
	sources  []string

	made    map[*ir.Column][]ir.Expr
	scanned map[*ir.Column]*ir.Version
	indexed map[ir.Relation]bool
}

func newLineage() *lineage {
	return &lineage{
		columns: map[*ir.Column]bool{}, versions: map[*ir.Version]bool{},
		made: map[*ir.Column][]ir.Expr{}, scanned: map[*ir.Column]*ir.Version{}, indexed: map[ir.Relation]bool{},
	}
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

func (l *lineage) stored(version *ir.Version, name string) {
	l.versions[version] = true
	if source := version.Table.Name.String() + "." + name; version.Write == nil && !slices.Contains(l.sources, source) {
		l.sources = append(l.sources, source)
	}
	for _, write := range writersOf(version) {
		for _, written := range write.Columns {
			if strings.EqualFold(written.Name, name) {
				l.index(write.Rows)
				l.follow(written.Value)
			}
		}
	}
}

// follow leaves out what only orders or groups the rows.
func (l *lineage) follow(expr ir.Expr) {
	operands := ir.Operands(expr)
	switch e := expr.(type) {
	case *ir.Column:
		if l.columns[e] {
			return
		}
		l.columns[e], operands = true, l.made[e]
		if version := l.scanned[e]; version != nil {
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

func (l *lineage) index(root ir.Relation) {
	pair := func(columns []*ir.Column, values []ir.Expr) {
		for i, column := range columns {
			l.made[column] = append(l.made[column], values[i])
		}
	}
	for _, rows := range ir.PostOrder(func(rows ir.Relation) bool { return l.indexed[rows] }, root) {
		if l.indexed[rows] {
			continue
		}
		l.indexed[rows] = true
		columns, _ := ir.Defines(rows)
		switch r := rows.(type) {
		case *ir.Scan:
			for _, column := range columns {
				l.scanned[column] = r.Version
			}
		case *ir.Extend, *ir.Alias, *ir.Group:
			pair(columns, ir.Exprs(rows))
		case *ir.SetOp:
			for _, from := range r.From {
				pair(columns, ir.AsExprs(from))
			}
		case *ir.Values:
			for _, row := range r.Rows {
				pair(columns, row)
			}
		case *ir.Unnest:
			pair(columns, []ir.Expr{r.Array, r.Array})
		}
	}
}
