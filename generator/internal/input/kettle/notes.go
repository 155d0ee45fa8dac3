package kettle

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/rules"
)

// Lengths on Spoon's canvas, in pixels.
const (
	iconSize = 32
	// noteReach is how far a note may lie from its step, and noteMargin by how much distances may differ and count as equal.
	noteReach, noteMargin = 64, 8
)

// Notes sorts the notes on the canvas by the node that they lie beside. Those about the whole file are under nil.
func (f *File) Notes() map[*Node][]string {
	notes := map[*Node][]string{}
	for _, note := range f.Root.All("notepads/notepad") {
		node := f.nodeBeside(note)
		notes[node] = append(notes[node], note.Value("note"))
	}
	return notes
}

// LongDescription is the one that Spoon calls extended.
func (f *File) LongDescription() string { return f.header().Value("extended_description") }

// nodeBeside finds the nearest node, and of two the one nearer to the note's middle. A note beside more is about the file.
func (f *File) nodeBeside(note *rules.Element) *Node {
	type neighbour struct {
		node                 *Node
		fromEdge, fromMiddle float64
	}
	var near []neighbour
	nearest := float64(noteReach)
	for _, node := range f.Nodes {
		icon := node.Element
		if f.Kind == Transformation {
			icon = icon.Child("GUI")
		}
		// Kettle itself misspells the height.
		edgeX, middleX := apart(note, icon, "xloc", "width")
		edgeY, middleY := apart(note, icon, "yloc", "heigth")
		if fromEdge := math.Hypot(edgeX, edgeY); node.Drawn && fromEdge <= noteReach {
			near, nearest = append(near, neighbour{node, fromEdge, math.Hypot(middleX, middleY)}), min(nearest, fromEdge)
		}
	}
	near = slices.DeleteFunc(near, func(n neighbour) bool { return n.fromEdge > nearest+noteMargin })
	if len(near) == 0 || len(near) > 2 {
		return nil
	}
	return slices.MinFunc(near, func(a, b neighbour) int { return cmp.Compare(a.fromMiddle, b.fromMiddle) }).node
}

// apart measures, along one axis, how far an icon is from a note's edge and from its middle.
func apart(note, icon *rules.Element, position, extent string) (fromEdge, fromMiddle float64) {
	size := pixels(note, extent)
	fromMiddle = math.Abs(pixels(note, position) + size/2 - pixels(icon, position) - iconSize/2)
	return max(0, fromMiddle-size/2-iconSize/2), fromMiddle
}

func pixels(element *rules.Element, name string) float64 {
	n, _ := strconv.Atoi(element.Value(name)) // Kettle takes any other text for 0.
	return float64(n)
}
