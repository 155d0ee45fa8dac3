package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// aliasShape says under the fresh columns what can be said without the hidden ones. A row number keeps its sort keys.
func (r *round) aliasShape(alias *ir.Alias) *shape {
	inner, s, fresh := r.shapeOf(alias.Input), newShape(), ir.Renaming{}
	for i, column := range alias.From {
		for ; column != nil && fresh[column] == nil; column, _ = r.definitionIn(inner, column).(*ir.Column) {
			fresh[column] = alias.Columns[i]
		}
	}
	constant, renaming := r.given(inner), substituting(fresh)
	isRenamed := func(e ir.Expr) bool {
		return !slices.ContainsFunc(columnsOf(e), func(c *ir.Column) bool { return fresh[c] == nil })
	}
	rename := func(parts []ir.Expr) (renamed []ir.Expr, holds proof) {
		holds = sure
		for _, part := range parts {
			if fixed := constant.determines(part); fixed.holds {
				holds = holds.and(fixed)
				continue
			}
			if column, ok := part.(*ir.Column); ok && fresh[column] == nil && r.definitionIn(inner, column) != nil {
				part = r.definitionIn(inner, column)
			}
			if !isRepeatable(part) || !isRenamed(part) {
				return nil, proof{}
			}
			renamed = append(renamed, renaming.Value(part))
		}
		return renamed, holds
	}
	for _, key := range inner.keys {
		parts, holds := rename(key.parts)
		if holds.holds && (!key.nullsRepeat || len(parts) == len(key.parts)) {
			key.parts, key.proof = parts, key.proof.and(holds)
			s.keys = append(s.keys, key)
		}
	}
	for _, known := range inner.dependencies {
		from, holds := rename(known.from)
		to := slices.DeleteFunc(mapped(known.to, func(c *ir.Column) *ir.Column { return fresh[c] }), func(c *ir.Column) bool { return c == nil })
		if holds.holds && len(to) > 0 {
			s.addDependency(from, to, known.proof.and(holds))
		}
	}
	for i, column := range alias.From {
		ranking, ok := r.definitionIn(inner, column).(*ir.Window)
		if ok && isRanking(ranking) && !ir.Contains[*ir.Subquery](ranking) && isRenamed(ranking) {
			r.define(alias.Columns[i], &origin{sources: []ir.Expr{renaming.Value(ranking)}, isBound: true, total: r.origins[column].total})
		}
	}
	s.counter = fresh[inner.counter]
	return s
}
