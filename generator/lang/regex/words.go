package regex

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mark is a noncharacter, which Unicode keeps for a program's own use.
const mark = '\uffff'

var marks = between(mark, mark)

// search is a pattern and the text in which to look for it.
//
// RE2's \b knows ASCII alone. A pattern with \b is therefore matched against a text with two marks at each edge of a
// word: one for the match that ends there, and one for the match that starts there.
type search struct {
	text, pattern ir.Expr
	marked        bool
}

func (p *Pattern) search(text ir.Expr, root *node) (search, error) {
	boundary := root.find(wordBoundary)
	if boundary != nil {
		if p.root.mayBeEmpty() || boundaryOutsideText(root) {
			return search{}, p.unsupported(`a \b with no character next to it`)
		}
		marked := strict("kettle_mark_words", ir.Varchar, text)
		if !boundary.set.equals(wordLetters()) {
			marked = marked.With("unicode_classes", true)
		}
		text, root = marked, overMarks(outerMarks(root), boundary.set)
	}
	pattern, err := p.literal(root)
	return search{text: text, pattern: pattern, marked: boundary != nil}, err
}

// unmarked takes the marks out of a result.
func (s search) unmarked(result ir.Expr) ir.Expr {
	if !s.marked {
		return result
	}
	return ir.Func("replace", ir.Varchar.Type(), result, ir.Func("chr", ir.Varchar.Type(), ir.Whole(mark)), ir.Text(""))
}

// boundaryOutsideText reports whether a \b stands directly before a ^ or after a $.
func boundaryOutsideText(n *node) bool {
	for i := 1; n.kind == sequence && i < len(n.parts); i++ {
		before, after := n.parts[i-1].kind, n.parts[i].kind
		if before == wordBoundary && after == textStart || before == textEnd && after == wordBoundary {
			return true
		}
	}
	return slices.ContainsFunc(n.parts, boundaryOutsideText)
}

// outerMarks marks a \b at either end of the pattern as needing one mark, since no character of the match lies beyond it.
func outerMarks(root *node) *node {
	parts := slices.Clone(root.sequenceParts())
	for _, i := range []int{0, len(parts) - 1} {
		if parts[i].kind == wordBoundary {
			parts[i] = &node{kind: wordBoundary, most: 1}
		}
	}
	return inOrder(parts...)
}

// overMarks makes each \b take marks, and lets whatever can stand next to a word step over them.
func overMarks(n *node, word charSet) *node {
	skip := repeated(oneOf(marks), 0, unbounded, true)
	switch {
	case n.kind == wordBoundary && n.most == 1:
		return oneOf(marks)
	case n.kind == wordBoundary:
		return repeated(oneOf(marks), 1, unbounded, true)
	case n.kind == textStart:
		return inOrder(n, skip)
	case n.kind == textEnd:
		return inOrder(skip, n)
	case n.kind == character && !n.set.within(word):
		return inOrder(skip, oneOf(n.set.without(marks)), skip)
	}
	return n.mapParts(func(part *node) *node { return overMarks(part, word) })
}
