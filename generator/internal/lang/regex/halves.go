package regex

import "unicode"

// Java matches a character beyond U+FFFF as one, and so do the engines. JavaScript matches each of its two halves by itself.

const (
	firstHalf = 0xD800
	// standIn is what kettle_code_units puts before a wide character, in the place of its first half.
	standIn = 0xFFFF
)

var wide = between(standIn+1, unicode.MaxRune)

// Halves says what a pattern needs to match as in JavaScript.
type Halves int

// What a pattern may need.
const (
	// IgnoresHalves is for a pattern that matches the same either way.
	IgnoresHalves Halves = iota
	// CountsHalves is for one that does so in a text from kettle_code_units.
	CountsHalves
	// NeedsHalves is for one that does so only in a text with no wide character.
	NeedsHalves
)

// ByHalves gives the pattern whose classes take a wide character if they take its halves, and says what else it needs.
func (p *Pattern) ByHalves() (*Pattern, Halves) {
	var takers, runs int
	var namesOne bool
	var change func(*node) *node
	change = func(n *node) *node {
		if n.kind != character {
			isRun := n.kind == repeat && n.most == unbounded && (n.least == 0 || n.least == 1 && !n.lazy)
			if isRun && n.parts[0].kind == character && n.parts[0].set.has(firstHalf) {
				runs++
			}
			return n.mapParts(change)
		}
		set, takes := n.set, n.set.has(firstHalf)
		switch takesAll := wide.within(set); {
		case takes:
			takers, set = takers+1, set.union(wide)
		case takesAll:
			set = set.without(wide)
		}
		namesOne = namesOne || set.has(standIn) != takes || !takes && !set.intersect(wide).isEmpty()
		return oneOf(set)
	}
	changed := *p
	switch changed.root = change(p.root); {
	case takers == 0, takers == 1 && runs == 1 && !changed.root.countsRuns():
		return &changed, IgnoresHalves
	case namesOne, p.root.find(wordBoundary) != nil: // words are marked with the stand-in
		return &changed, NeedsHalves
	}
	return &changed, CountsHalves
}

// countsRuns reports whether a counted repeat holds a class that takes halves, so that two runs of them can meet.
func (n *node) countsRuns() bool {
	for _, part := range n.parts {
		if n.kind == repeat && n.least > 1 && part.outermost(front).has(firstHalf) || part.countsRuns() {
			return true
		}
	}
	return false
}
