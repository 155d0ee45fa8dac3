package infer

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// differences lists, for each place where two graphs first part, the varied columns behind it. One difference may hide
// another, so without care it lists all the varied columns that each differing result reads.
func (g *graph) differences(other *graph, isVaried func(*column) bool, isCareful bool) [][]*column {
	return slices.Concat(g.beyond(other, isVaried, isCareful), other.beyond(g, isVaried, isCareful))
}

func (g *graph) beyond(other *graph, isVaried func(*column) bool, isCareful bool) (found [][]*column) {
	// explained holds the nodes that differ for a reason which has been found.
	explained, listed := map[*node]bool{}, map[ir.Relation]bool{}
	for _, n := range g.nodes {
		if other.digests[n.digest] {
			continue
		}
		if !isCareful && n.sink != nil && !listed[n.sink] {
			listed[n.sink] = true
			if read := slices.DeleteFunc(g.under(n.sink, isVaried), func(c *column) bool { return c.shape == evidence.Text }); len(read) > 0 {
				found = append(found, read)
			}
		}
		if slices.ContainsFunc(n.operands, func(operand *node) bool { return explained[operand] }) {
			explained[n] = true
			continue
		}
		behind := g.behind(n, isVaried)
		if len(behind) == 0 && n.sink != nil {
			behind = g.under(n.sink, isVaried)
		}
		if n.sink != nil && len(behind) > 0 && likeliestCauses(behind)[0].shape == evidence.Text {
			behind = append(behind, g.filledFrom(n.sink, isVaried)...)
		}
		// A text is the least likely cause, so the search goes on to what the difference ends in.
		if len(behind) > 0 && (n.sink != nil || likeliestCauses(behind)[0].shape != evidence.Text) {
			found, explained[n] = append(found, behind), true
		}
	}
	return found
}

// behind lists the varied columns from which a node is computed, through the tables that the estate writes too.
func (g *graph) behind(start *node, isVaried func(*column) bool) (columns []*column) {
	seen := map[*node]bool{start: true}
	for queue := []*node{start}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		next := n.operands
		if n.assumed != nil && isVaried(n.assumed) {
			columns = append(columns, n.assumed)
		}
		if n.scanned != nil && g.tableNamed(n.scanned.table.Name.String()) != nil {
			next = g.stored[*n.scanned]
		}
		for _, operand := range next {
			if !seen[operand] {
				seen[operand], queue = true, append(queue, operand)
			}
		}
	}
	return columns
}

// under lists all varied columns that some rows read, for a difference that lies in a constant.
func (g *graph) under(root ir.Relation, isVaried func(*column) bool) (columns []*column) {
	for _, rows := range ir.PostOrder(nil, root) {
		if scan, ok := rows.(*ir.Scan); ok {
			for _, column := range scan.Columns {
				columns = append(columns, g.behind(g.of(column), isVaried)...)
			}
		}
	}
	return columns
}

// filledFrom lists the varied columns, but for texts, in which some rows end. Their limits decide which rows take an error hop.
func (g *graph) filledFrom(rows ir.Relation, isVaried func(*column) bool) (columns []*column) {
	isFed := map[ir.Relation]bool{}
	for _, n := range g.nodes {
		if n.sink == nil || n.assumed == nil || n.assumed.shape == evidence.Text || !isVaried(n.assumed) {
			continue
		}
		if _, known := isFed[n.sink]; !known {
			isFed[n.sink] = slices.Contains(ir.PostOrder(nil, n.sink), rows)
		}
		if isFed[n.sink] {
			columns = append(columns, n.assumed)
		}
	}
	return columns
}
