package plan

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const (
	// lineBudget keeps a model's file within 250 lines, with its config and the models that it depends on.
	lineBudget = 230
	// fewestLines is the least that is worth a model of its own.
	fewestLines = 30
)

// Measure counts the lines of a model's query, and those of the CTEs that end at each node.
type Measure func(*Plan, *Model) (total int, ofNode map[ir.Relation]int)

// cutLongModels moves the first steps of a model that is too long to read into a view, which costs the engine nothing.
func (p *planner) cutLongModels(measure Measure) {
	for i := 0; i < len(p.Models); i++ {
		for model := p.Models[i]; model.Enabled() && model.Kind != Test; {
			total, ofNode := measure(p.Plan, model)
			if total <= lineBudget {
				break
			}
			named := p.bestCut(model, total, ofNode)
			if named == nil {
				break
			}
			p.fill(p.store(named, View))
			p.fill(model)
		}
	}
}

// bestCut prefers the end of a step to a place within one, and then halves the model or takes all that fits in a view.
func (p *planner) bestCut(model *Model, total int, ofNode map[ir.Relation]int) *ir.Named {
	type cut struct {
		named                   *ir.Named
		first, last             int
		excess, depth, distance int
	}
	var cuts []cut
	// The nodes are listed children first, so all that a node reads lies between its first and itself.
	first, lastReader, readers := map[ir.Relation]int{}, map[ir.Relation]int{}, map[ir.Relation]int{}
	before := []int{0}
	for i, rows := range model.Nodes {
		first[rows], before = i, append(before, before[i]+ofNode[rows])
		for _, child := range p.Children(rows) {
			if start, isOwn := first[child]; isOwn {
				first[rows], lastReader[child] = min(first[rows], start), i
				readers[child]++
			}
		}
		named, ok := rows.(*ir.Named)
		moved := before[i+1] - before[first[rows]]
		if !ok || named.Origin == nil || moved < fewestLines || total-moved < fewestLines || len(p.Free(named)) > 0 {
			continue
		}
		// The view lists its columns.
		size := moved + len(p.needs[rows])
		next := cut{named: named, first: first[rows], last: i, excess: max(size-lineBudget, 0), distance: max(size, total-moved)}
		if named.Role == ir.Part {
			next.depth = 1
		}
		cuts = append(cuts, next)
	}
	slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Or(a.excess-b.excess, a.depth-b.depth, a.distance-b.distance) })
	for _, c := range cuts {
		isReadLater := func(rows ir.Relation) bool { return lastReader[rows] > c.last }
		if readers[c.named] == 1 && !slices.ContainsFunc(model.Nodes[c.first:c.last], isReadLater) {
			return c.named
		}
	}
	return nil
}
