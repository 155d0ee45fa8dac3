package regex

import "slices"

type kind uint8

const (
	character kind = iota
	sequence
	choice
	capture
	repeat
	textStart
	textEnd
	// lastLineEnd is Java's `$`: the end of the text, or the place before a line break that ends it.
	lastLineEnd
	lineStart
	lineEnd
	wordBoundary
)

const unbounded = -1

// node is a part of a pattern. Nodes are not changed once built.
type node struct {
	kind kind
	// set is what a character matches, what breaks lines for a line anchor, or what words are made of for a boundary.
	set   charSet
	parts []*node
	// group is the author's number of a capture. Those that the translation adds have negative ones.
	group       int
	least, most int
	lazy        bool
}

func oneOf(set charSet) *node { return &node{kind: character, set: set} }

func inOrder(parts ...*node) *node {
	var flat []*node
	for _, part := range parts {
		flat = append(flat, part.sequenceParts()...)
	}
	flat = slices.CompactFunc(flat, func(a, b *node) bool { return a.kind == b.kind && a.isAnchor() })
	if len(flat) == 1 {
		return flat[0]
	}
	return &node{kind: sequence, parts: flat}
}

func either(parts ...*node) *node {
	if len(parts) == 1 {
		return parts[0]
	}
	return &node{kind: choice, parts: parts}
}

func captured(group int, part *node) *node {
	return &node{kind: capture, group: group, parts: []*node{part}}
}

func repeated(part *node, least, most int, lazy bool) *node {
	return &node{kind: repeat, parts: []*node{part}, least: least, most: most, lazy: lazy}
}

func (n *node) isAnchor() bool { return n.kind >= textStart }

func (n *node) sequenceParts() []*node {
	if n.kind == sequence {
		return n.parts
	}
	return []*node{n}
}

// mapParts returns the node with each of its parts changed.
func (n *node) mapParts(change func(*node) *node) *node {
	changed := *n
	changed.parts = make([]*node, len(n.parts))
	for i, part := range n.parts {
		changed.parts[i] = change(part)
	}
	if n.kind == sequence {
		return inOrder(changed.parts...)
	}
	return &changed
}

// find returns the first node of one of the kinds, or nil.
func (n *node) find(kinds ...kind) *node {
	if slices.Contains(kinds, n.kind) {
		return n
	}
	for _, part := range n.parts {
		if found := part.find(kinds...); found != nil {
			return found
		}
	}
	return nil
}

// keepingGroups drops the brackets of every other capture.
func (n *node) keepingGroups(groups ...int) *node {
	if n.kind == capture && !slices.Contains(groups, n.group) {
		return n.parts[0].keepingGroups(groups...)
	}
	return n.mapParts(func(part *node) *node { return part.keepingGroups(groups...) })
}

// captures lists the groups in the order in which an engine numbers them.
func (n *node) captures() []int {
	var groups []int
	if n.kind == capture {
		groups = append(groups, n.group)
	}
	for _, part := range n.parts {
		groups = append(groups, part.captures()...)
	}
	return groups
}

func (n *node) mayBeEmpty() bool {
	switch n.kind {
	case character:
		return false
	case choice:
		return slices.ContainsFunc(n.parts, (*node).mayBeEmpty)
	case repeat:
		return n.least == 0 || n.parts[0].mayBeEmpty()
	}
	return !slices.ContainsFunc(n.parts, func(part *node) bool { return !part.mayBeEmpty() })
}

// startsText reports whether every match starts where the text does, so that there is at most one.
func (n *node) startsText() bool {
	switch n.kind {
	case sequence, capture:
		return len(n.parts) > 0 && n.parts[0].startsText()
	case choice:
		return !slices.ContainsFunc(n.parts, func(part *node) bool { return !part.startsText() })
	}
	return n.kind == textStart
}

type side bool

const (
	front side = true
	back  side = false
)

// from lists the parts, starting at one side.
func (n *node) from(edge side) []*node {
	parts := slices.Clone(n.parts)
	if edge == back {
		slices.Reverse(parts)
	}
	return parts
}

// outermost returns the characters with which a match can start or end.
func (n *node) outermost(edge side) charSet {
	if n.kind == character {
		return n.set
	}
	var set charSet
	for _, part := range n.from(edge) {
		set = set.union(part.outermost(edge))
		if n.kind == sequence && !part.mayBeEmpty() {
			break
		}
	}
	return set
}

// touches reports whether an anchor of a kind can stand at one end of a match.
func (n *node) touches(edge side, anchor kind) bool {
	for _, part := range n.from(edge) {
		if part.touches(edge, anchor) {
			return true
		}
		if n.kind == sequence && !part.mayBeEmpty() {
			break
		}
	}
	return n.kind == anchor
}

// atEdge changes the anchors beyond which the pattern has nothing.
func (n *node) atEdge(edge side, change func(anchor *node) *node) *node {
	switch {
	case n.isAnchor():
		return change(n)
	case n.kind == repeat && n.most != 1:
		return n
	}
	return n.mapParts(func(part *node) *node {
		if n.kind != sequence || part == n.from(edge)[0] {
			return part.atEdge(edge, change)
		}
		return part
	})
}
