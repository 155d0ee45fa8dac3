package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Splice is a place in a statement's text that each row fills.
type Splice struct {
	Index int
	// Quoted is set where it stands inside a string.
	Quoted bool
}

// SpliceSegment makes the part of a template that stands for a splice.
func SpliceSegment(index int) ir.Segment {
	name := "?" + strconv.Itoa(index)
	return ir.Segment{Text: "${" + name + "}", Variable: name, RunTime: true, Value: ir.Text("")}
}

// SpliceIndex reports which splice a segment stands for, if any.
func SpliceIndex(segment ir.Segment) (int, bool) {
	digits, marked := strings.CutPrefix(segment.Variable, "?")
	index, err := strconv.Atoi(digits)
	return index, marked && segment.RunTime && err == nil
}

// IsSplice reports whether a segment stands for a splice.
func IsSplice(segment ir.Segment) bool {
	_, is := SpliceIndex(segment)
	return is
}

func (p *parser) noteSplices(parts ir.Template, quoted bool) {
	for _, part := range parts {
		if index, ok := SpliceIndex(part); ok {
			p.uses.Splices = append(p.uses.Splices, Splice{index, quoted})
			p.parameterUses++
		}
	}
}

// IsParameter reports whether a node takes its value from the row for which its statement is run.
func IsParameter(e Expr) bool {
	switch e := e.(type) {
	case *Parameter, *Local:
		return true
	case *Variable:
		return IsSplice(e.Segment)
	case *Literal:
		return slices.ContainsFunc(e.Parts, IsSplice)
	case *Subquery:
		return e.Query.Parameters
	}
	return false
}
