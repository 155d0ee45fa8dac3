// Package diag holds findings as data: labels, stable codes, gaps and problems with input.
package diag

import (
	"maps"
	"slices"
	"strings"
)

// Label says how far a translation can be trusted.
type Label string

// The labels, from best to worst.
const (
	Exact     Label = "exact"
	Rewritten Label = "rewritten"
	Drafted   Label = "llm-drafted"
	Gapped    Label = "gap"
)

var labelsBestFirst = []Label{Exact, Rewritten, Drafted, Gapped}

// Labels lists the labels, from best to worst.
func Labels() []Label { return slices.Clone(labelsBestFirst) }

// Worse returns the label that a reviewer should trust less.
func (l Label) Worse(other Label) Label {
	if slices.Index(labelsBestFirst, other) > slices.Index(labelsBestFirst, l) {
		return other
	}
	return l
}

// Code names one reason for a rewritten label (K...) or for a gap (G...). An ID never changes its meaning.
type Code struct {
	ID string
	// Title is a few lower-case words, short enough for a comment in a model.
	Title string
	// Cause is set for the codes of gaps only.
	Cause Cause
	// Doc and Example are Markdown for the page of codes.
	Doc     string
	Example string
}

var defined = map[string]*Code{}

// Define records a code for the page of codes. Call it in a package-level declaration.
func Define(code Code) *Code {
	if _, taken := defined[code.ID]; taken {
		panic("diag: code " + code.ID + " is defined twice")
	}
	defined[code.ID] = &code
	return &code
}

// Codes lists every defined code by ID.
func Codes() []*Code {
	return slices.SortedFunc(maps.Values(defined), func(a, b *Code) int { return strings.Compare(a.ID, b.ID) })
}

// Note is one reason why a step is labelled rewritten.
type Note struct {
	Code   *Code
	Detail string
}

// Notes collects the notes of one step.
type Notes []Note

// Add records a note once. The detail may be empty.
func (n *Notes) Add(code *Code, detail string) {
	if note := (Note{code, detail}); !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// Codes lists the distinct codes, in the order in which they were first noted.
func (n *Notes) Codes() []*Code {
	var codes []*Code
	for _, note := range *n {
		if !slices.Contains(codes, note.Code) {
			codes = append(codes, note.Code)
		}
	}
	return codes
}
