package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mostKeys bounds the keys that are kept for one relation.
const mostKeys = 8

// shape is what holds of the rows of one relation.
type shape struct {
	keys         []key
	dependencies []dependency
	// withValues are not null in any of the rows.
	withValues []ir.Expr
	// detached are keys of a group, which was given the columns that they are computed from but does not hand those on.
	detached []*ir.Column
	// counter numbers the rows from 1, without gaps.
	counter *ir.Column
	rows    *rowSet
	// isFiltered is set where a condition has dropped some of the rows that were read.
	isFiltered bool
}

// rowSet is shared by relations that differ only in their columns.
type rowSet struct{ _ bool }

// key tells all rows apart. With no parts, there is at most one row.
type key struct {
	parts []ir.Expr
	proof proof
	// nullsRepeat is set where it says nothing of the rows that have a null in it.
	nullsRepeat bool
}

// dependency says that rows which agree on some values agree on some columns too.
type dependency struct {
	from  []ir.Expr
	to    []*ir.Column
	proof proof
}

func newShape() *shape { return &shape{rows: &rowSet{}} }

func (s *shape) addKey(holds proof, parts ...ir.Expr) {
	if len(s.keys) < mostKeys {
		s.keys = append(slices.Clip(s.keys), key{parts: parts, proof: holds})
	}
}

func (s *shape) addDependency(from []ir.Expr, to []*ir.Column, holds proof) {
	s.dependencies = remember(s.dependencies, dependency{from, to, holds})
}

// subset is the shape of some of the rows.
func (s *shape) subset() *shape {
	fewer := *s
	fewer.counter, fewer.rows = nil, &rowSet{}
	return &fewer
}

// repeated is the shape of the rows once each may come several times.
func (s *shape) repeated(columns []*ir.Column) *shape {
	more := s.subset()
	more.keys = nil
	for _, key := range s.keys {
		if !key.nullsRepeat {
			more.addDependency(key.parts, columns, key.proof)
		}
	}
	return more
}

// restrict notes what a condition says of the rows for which it is true.
func (s *shape) restrict(condition ir.Expr) {
	s.withValues, s.isFiltered = withValues(s.withValues, condition), true
	for _, part := range conjuncts(condition) {
		if equality, ok := operation(part, ir.OpEq, ir.OpSame); ok && pinsValue(equality) {
			for i, side := range equality.Args {
				if column, ok := side.(*ir.Column); ok {
					s.addDependency(equality.Args[1-i:2-i], []*ir.Column{column}, sure)
				}
			}
		}
	}
}

// pinsValue reports whether only one value of each side is equal to a value of the other.
func pinsValue(equality *ir.Operation) bool {
	a, b := ir.TypeOf(equality.Args[0]), ir.TypeOf(equality.Args[1])
	common, _ := ir.Common(a, b)
	return losesNothing(a, common) && losesNothing(b, common) || a.Known() && a.Base != ir.Double && a.SameStorage(b)
}

func (r *round) shapeOf(rows ir.Relation) *shape {
	if r.shapes[rows] == nil {
		r.shapes[rows] = r.deriveShape(rows)
	}
	return r.shapes[rows]
}

func (r *round) deriveShape(rows ir.Relation) *shape {
	s := newShape()
	switch node := rows.(type) {
	case *ir.Scan:
		r.addStoredKeys(s, node)
	case *ir.Values:
		addListedKeys(s, node)
	case *ir.Series:
		s.addKey(sure, node.Column)
		s.counter = node.Column
	case *ir.Named:
		return r.shapeOf(node.Input)
	case *ir.Extend:
		s = r.shapeOf(node.Input)
		for _, binding := range node.Bindings {
			s = s.extended(binding)
		}
	case *ir.Filter:
		s = r.shapeOf(node.Input).subset()
		s.restrict(node.Where)
	case *ir.Limit:
		if s = r.shapeOf(node.Input).subset(); node.Count == 1 {
			s.keys = []key{{proof: sure}}
		}
	case *ir.Unnest:
		input := r.shapeOf(node.Input)
		s = input.repeated(ir.Available(node.Input))
		s.keys = pairedKeys(input.keys, []key{{parts: []ir.Expr{node.Position}, proof: sure}})
	case *ir.Join:
		return r.joinShape(node)
	case *ir.Group:
		return r.groupShape(node)
	case *ir.Alias:
		return r.aliasShape(node)
	case *ir.SetOp:
		r.addUnionKeys(s, node)
	}
	return s
}

func (r *round) addStoredKeys(s *shape, scan *ir.Scan) {
	columnsFor := func(names []string) (parts []ir.Expr) {
		for _, name := range names {
			declared, _ := scan.Version.Schema.Column(name)
			i := slices.IndexFunc(scan.Columns, func(c *ir.Column) bool { return c.Name == declared.Name || c.Name == name })
			if i < 0 || declared.Type.Base == ir.Double {
				return nil
			}
			parts = append(parts, scan.Columns[i])
		}
		return parts
	}
	for _, names := range scan.Version.Schema.UniqueKeys() {
		if parts := columnsFor(names); parts != nil {
			hasValues := forAll(names, func(name string) proof {
				declared, _ := scan.Version.Schema.Column(name)
				return r.storedNotNull(&origin{version: scan.Version, declared: declared})
			})
			if len(hasValues.facts) > 0 || !hasValues.holds {
				s.keys = append(s.keys, key{parts: parts, proof: sure, nullsRepeat: true})
			}
			if hasValues.holds {
				s.addKey(hasValues, parts...)
			}
		}
	}
	for _, names := range r.uniqueKeys(scan.Version) {
		if parts := columnsFor(names); parts != nil {
			s.addKey(r.proofOf(scan.Version, fact.Fact{Kind: fact.Unique, Columns: names}), parts...)
		}
	}
}

func addListedKeys(s *shape, values *ir.Values) {
	if len(values.Rows) <= 1 {
		s.addKey(sure)
		return
	}
	for i, column := range values.Columns {
		counts := column.Type.IsWhole()
		for n, row := range values.Rows {
			counts = counts && same(row[i], ir.Whole(int64(n+1)))
		}
		if counts {
			s.addKey(sure, column)
			s.counter = column
		}
	}
}

// extended is the shape with one more column.
func (s *shape) extended(binding ir.Binding) *shape {
	window, ok := binding.Value.(*ir.Window)
	if !ok {
		return s
	}
	wider, column := *s, []*ir.Column{binding.Column}
	switch window.Func {
	case "row_number":
		wider.keys = append([]key{{parts: append(slices.Clip(window.Partition), binding.Column), proof: sure}}, s.keys[:min(len(s.keys), mostKeys-1)]...)
		if len(window.Partition) == 0 {
			wider.counter = binding.Column
		}
	case "dense_rank":
		wider.addDependency(slices.Concat(window.Partition, valuesOf(window.Order)), column, sure)
		for _, value := range valuesOf(window.Order) {
			if ranked, ok := value.(*ir.Column); ok && ranked.Type.Known() && ranked.Type.Base != ir.Double {
				wider.addDependency(append(slices.Clip(window.Partition), binding.Column), []*ir.Column{ranked}, sure)
			}
		}
	}
	return &wider
}

// pairedKeys tell apart the pairs of rows from two relations.
func pairedKeys(left, right []key) (pairs []key) {
	for _, a := range left {
		for _, b := range right {
			if !a.nullsRepeat && !b.nullsRepeat && len(pairs) < mostKeys {
				pairs = append(pairs, key{parts: slices.Concat(a.parts, b.parts), proof: a.proof.and(b.proof)})
			}
		}
	}
	return pairs
}

// addUnionKeys finds the key that is made of a branch's number and a key of that branch.
func (r *round) addUnionKeys(s *shape, union *ir.SetOp) {
	if union.Kind != ir.UnionAll {
		return
	}
	branch := slices.IndexFunc(union.Columns, func(column *ir.Column) bool {
		found := r.constantsOf(column)
		return column.Type.Base == ir.Int && found.isKnown && len(found.values) == len(union.Inputs) &&
			!slices.ContainsFunc(r.origins[column].sources, func(e ir.Expr) bool {
				literal, always := r.constantOf(e)
				return literal == nil || len(always.facts) > 0
			})
	})
	if branch < 0 {
		return
	}
	for j, column := range union.Columns {
		isKey := sureIf(j != branch && column.Type.IsWhole())
		for i := 0; i < len(union.Inputs) && isKey.holds; i++ {
			isKey = isKey.and(r.given(r.shapeOf(union.Inputs[i]), union.From[i][j]).isKey())
		}
		if isKey.holds {
			s.addKey(isKey, union.Columns[branch], column)
		}
	}
}
