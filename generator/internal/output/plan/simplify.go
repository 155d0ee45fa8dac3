package plan

import (
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/simplify"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// simplify is the pass that drops what types, keys and constants rule out. It works in rounds, and applies each itself.
func (p *planner) simplify() *ir.Rewriter {
	if !p.premises.Hopeful && !p.premises.Asks && len(p.premises.Facts) == 0 {
		simplify.Run(simplified{p}, nil)
		return nil
	}
	facts := oracle{p, map[*link.Table][]*Claim{}}
	if p.premises.Hopeful {
		for _, key := range simplify.WantedKeys(simplified{p}) {
			facts.noteKey(key)
		}
	}
	if p.premises.Hopeful || len(p.premises.Facts) > 0 {
		p.noteLandedReads()
	}
	facts.rely(simplify.Run(simplified{p}, facts))
	return nil
}

// simplified shows the planner's models to the simplifier.
type simplified struct{ *planner }

func (s simplified) Roots() (roots []simplify.Root) {
	for _, model := range s.Models {
		if !model.Enabled() {
			continue
		}
		root := simplify.Root{Rows: model.Rows, OnlyShows: model.Kind == Test}
		for _, column := range model.Columns {
			if column.Value != nil {
				root.Columns = append(root.Columns, column.Value)
			}
		}
		roots = append(roots, root)
	}
	return roots
}

// Rewrite also drops the tests that no row can fail.
func (s simplified) Rewrite(rewriter *ir.Rewriter) {
	s.rewrite(rewriter)
	isIdle := func(model *Model) bool { return model.Kind == Test && ir.IsEmpty(model.Rows) }
	s.Models = slices.DeleteFunc(s.Models, isIdle)
	maps.DeleteFunc(s.tests, func(_ *ir.Assert, test *Model) bool { return isIdle(test) })
	for i, model := range s.Models {
		model.order = i
	}
}

func (s simplified) IsUnavailable(column *ir.Column) bool { return s.gaps.isUnavailable(column) }

func (s simplified) IsCorrelated(rows ir.Relation) bool { return len(s.Free(rows)) > 0 }
