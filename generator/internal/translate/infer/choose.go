package infer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// ballot is the evidence on one column.
type ballot struct {
	// votes holds the weightiest clue of each step for each shape, and firm the first firm one for each family.
	votes map[evidence.Shape]map[place]evidence.Weight
	firm  []evidence.Clue
	// scale is the most places that a decimal which it meets has.
	scale int
	// peers have the same type, most likely.
	peers []*column
	// rejected are the families under which a step has failed.
	rejected []evidence.Shape
}

func (c *column) vote(clue evidence.Clue) {
	if clue.Shape == evidence.Any {
		return
	}
	if c.votes == nil {
		c.votes = map[evidence.Shape]map[place]evidence.Weight{}
	}
	if c.votes[clue.Shape] == nil {
		c.votes[clue.Shape] = map[place]evidence.Weight{}
	}
	at := placeOf(clue.Step)
	c.votes[clue.Shape][at], c.scale = max(c.votes[clue.Shape][at], clue.Weight), max(c.scale, clue.Type.Scale)
	isKnown := func(earlier evidence.Clue) bool { return c.sameFamily(earlier.Shape, clue.Shape) }
	if clue.Weight >= evidence.Firm && !slices.ContainsFunc(c.firm, isKnown) {
		c.firm = append(c.firm, clue)
	}
}

// sameFamily lets a number be compared with a boolean or a date, as all databases but PostgreSQL do.
func (c *column) sameFamily(a, b evidence.Shape) bool {
	a, b = a.Family(), b.Family()
	return a == b || c.table.Dialect != ir.PostgreSQL && a != evidence.Text && b != evidence.Text
}

func (c *column) link(other *column) {
	if other != nil && other != c && !slices.Contains(c.peers, other) {
		c.peers, other.peers = append(c.peers, other), append(other.peers, c)
	}
}

// scores weighs the shapes.
type scores map[evidence.Shape]float64

// own weighs a column's clues and its name. Many weak clues do not outweigh a strong one.
func (c *column) own() scores {
	own := scoresOfName(c.name)
	for shape, votes := range c.votes {
		var most evidence.Weight
		for _, weight := range votes {
			most = max(most, weight)
		}
		own[shape] += float64(most) * (1 + 0.1*float64(min(len(votes)-1, 3)))
	}
	return own
}

// peerShare is how much of a column's evidence counts for its peers, and mostPeers how many of those are asked.
const (
	peerShare = 0.7
	mostPeers = 50
)

// weigh adds to a column's own scores the best of its peers', which count less the further away they are.
func (c *column) weigh(own map[*column]scores) scores {
	total, borrowed := scores{}, scores{}
	shares := map[*column]float64{c: 1}
	for queue := []*column{c}; len(queue) > 0 && len(shares) < mostPeers; queue = queue[1:] {
		for _, peer := range queue[0].peers {
			if shares[peer] == 0 {
				shares[peer], queue = shares[queue[0]]*peerShare, append(queue, peer)
				c.scale = max(c.scale, peer.scale)
				for shape, score := range own[peer] {
					borrowed[shape] = max(borrowed[shape], score*shares[peer])
				}
			}
		}
	}
	for _, part := range []scores{own[c], borrowed} {
		for shape, score := range part {
			total[shape] += score
		}
	}
	return total
}

// families lists the shapes of each family, with the usual one first. Their order breaks ties.
var families = [][]evidence.Shape{
	{evidence.Text}, {evidence.Whole, evidence.Decimal, evidence.Double}, {evidence.Timestamp, evidence.Date}, {evidence.Boolean}, {evidence.Binary},
}

// best chooses the family first, and then the shape within it.
func (s scores) best(rejected []evidence.Shape) evidence.Shape {
	ofShape := func(shape evidence.Shape) float64 {
		if shape == evidence.Decimal || shape == evidence.Double {
			return s[shape] + s[evidence.Fraction]
		}
		return s[shape]
	}
	bestOf := func(family []evidence.Shape) evidence.Shape {
		return slices.MaxFunc(family, func(a, b evidence.Shape) int { return cmp.Compare(ofShape(a), ofShape(b)) })
	}
	ofFamily := func(family []evidence.Shape) float64 {
		switch shape := bestOf(family); {
		case slices.Contains(rejected, shape.Family()):
			return -1
		case shape == shape.Family():
			return s[shape]
		default:
			return s[shape.Family()] + ofShape(shape)
		}
	}
	return bestOf(slices.MaxFunc(families, func(a, b []evidence.Shape) int { return cmp.Compare(ofFamily(a), ofFamily(b)) }))
}

// choose gives each column that needs a type its likeliest. It returns the columns whose choice has changed.
func (s *solver) choose() map[*column]bool {
	all, own, changed := s.columns(), map[*column]scores{}, map[*column]bool{}
	for _, c := range all {
		own[c] = c.own()
	}
	for _, c := range all {
		if !c.needsType() {
			continue
		}
		shape := c.weigh(own).best(c.rejected)
		if c.refusal = ""; len(c.firm) > 1 && !c.follows() {
			c.refusal = fmt.Sprintf("%s is used as %s, and as %s", c, usedIn(c.firm[0]), usedIn(c.firm[1]))
		}
		if c.cutsOthers && shape == evidence.Text && c.table.isLanded() {
			c.refuseForLength()
		}
		c.shape, changed[c] = shape, shape != c.shape
	}
	for _, c := range all {
		if _, isOne := c.writtenType(); c.needsType() && c.follows() && !isOne && c.shape != evidence.Any {
			c.refusal = fmt.Sprintf("the writers of %s give it values of different types", c)
		}
	}
	return changed
}

func usedIn(clue evidence.Clue) string {
	return fmt.Sprintf("%s in %s, %q", clue.Shape, clue.Step.At.File, clue.Step.Step)
}

// writtenType gives the type that holds all that is written to a column, and false if there is none.
func (c *column) writtenType() (common ir.Type, isOne bool) {
	// Common does not depend on the order of these.
	for _, value := range c.written {
		held := value.held
		if from := value.from; !held.Known() && from != nil && from.shape != evidence.Any {
			held = from.ladder()[0].taken.Type
		}
		if common, isOne = ir.Common(common, held); !isOne {
			return ir.Type{}, false
		}
	}
	if !common.Known() && c.shape != evidence.Any {
		common = c.ladder()[0].taken.Type
	}
	return common, common.Known()
}
