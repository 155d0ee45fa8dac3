package symexec

import (
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A script can cut a text between the two halves of a character beyond U+FFFF. SQL cannot hold a half, so kettle_substring gives a
// question mark, which is also what a database's driver stores for it. That is right as long as the script does nothing that tells the
// two apart, such as joining the halves again. This file finds the cuts that are not sure of that. Those fail the build on a half.

// mostCuts bounds the cuts that are followed in one text.
const mostCuts = 32

// followHalves records which cuts may have left a half in a node's value. Its operands have been followed before it.
func (p *printer) followHalves(e ir.Expr) {
	var cuts []*ir.Macro
	for _, operand := range ir.Operands(e) {
		for _, cut := range p.halves[p.node(operand)] {
			if !slices.Contains(cuts, cut) {
				cuts = append(cuts, cut)
			}
		}
	}
	switch {
	case len(cuts) == 0:
	case len(cuts) > mostCuts || !p.takesHalvesAsQuestionMarks(e, len(cuts)):
		for _, cut := range cuts {
			p.keepsWhole[cut] = true
		}
	case ir.TypeOf(e).Base == ir.Varchar:
		p.halves[e] = cuts
	}
	if cut, ok := intrinsic.Substring.Match(e); ok {
		p.halves[e] = append(p.halves[e], cut)
	}
}

// blindToHalves lists functions that treat a half just as they treat a question mark.
var blindToHalves = []*intrinsic.Func{
	intrinsic.Substring, intrinsic.Length, intrinsic.SQLRight, intrinsic.Upper, intrinsic.Lower, intrinsic.Capitalize,
	intrinsic.NarrowText, intrinsic.Trim, intrinsic.JavaTrim, intrinsic.JSTrim,
	intrinsic.JSNumber, intrinsic.JSParseInt, intrinsic.JSParseFloat, intrinsic.JSParseLong,
}

// takesHalvesAsQuestionMarks reports whether a node is sure to give what the script gives. Dropping characters can bring together the
// halves of two cuts, so replacing is safe only where there is one.
func (p *printer) takesHalvesAsQuestionMarks(e ir.Expr, cuts int) bool {
	switch e := e.(type) {
	case *ir.Case, *ir.Cast, *ir.Conversion:
		return true
	case *ir.Operation:
		switch e.Op {
		case ir.OpIsNull, ir.OpIsNotNull:
			return true
		case ir.OpConcat:
			return !p.mayJoinHalves(e.Args)
		case ir.OpEq, ir.OpNe, ir.OpSame, ir.OpDiffers, ir.OpIn:
			return p.othersAreConstants(e.Args, isNeitherHalf)
		case ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
			return p.othersAreConstants(e.Args, func(r rune) bool { return r < '?' })
		}
	case *ir.Call:
		switch e.Func {
		case "coalesce", "length", "substr":
			return true
		case "nullif", "strpos", "starts_with":
			return p.othersAreConstants(e.Args, isNeitherHalf)
		case "replace":
			return cuts == 1 && p.halves[p.node(e.Args[1])] == nil && p.othersAreConstants(e.Args[:2], isNeitherHalf)
		}
	case *ir.Macro:
		switch intrinsic.Of(e) {
		case intrinsic.IndexOf:
			return p.othersAreConstants(e.Args[:2], isNeitherHalf)
		case intrinsic.RegexFind, intrinsic.RegexGroup:
			return p.matchesHalvesAsQuestionMarks(e.Args[1])
		case intrinsic.RegexReplace:
			return cuts == 1 && p.halves[p.node(e.Args[2])] == nil && p.matchesHalvesAsQuestionMarks(e.Args[1])
		}
		return intrinsic.Calls(e, blindToHalves...)
	}
	return false
}

// isNeitherHalf reports whether a character is no question mark, and has no halves.
func isNeitherHalf(r rune) bool { return r != '?' && r <= 0xFFFF }

// othersAreConstants reports whether all texts but one are constants, all of whose characters pass a test.
func (p *printer) othersAreConstants(texts []ir.Expr, passes func(rune) bool) bool {
	others := 0
	for _, text := range texts {
		if literal, ok := ir.AsLiteral(p.node(text)); ok && !strings.ContainsFunc(literal.Text, func(r rune) bool { return !passes(r) }) {
			others++
		}
	}
	return others == len(texts)-1
}

// mayJoinHalves reports whether a part that may end in a first half can come right before one that may start with a second half.
func (p *printer) mayJoinHalves(parts []ir.Expr) bool {
	hasEnd := func(cut *ir.Macro) bool { return len(cut.Args) > 2 }
	hasStart := func(cut *ir.Macro) bool { return !p.Same(cut.Args[1], ir.Whole(0)) }
	afterHalf := false
	for _, part := range parts {
		if literal, ok := ir.AsLiteral(p.node(part)); ok && literal.Text != "" {
			afterHalf = false
		}
		cuts := p.halves[p.node(part)]
		if afterHalf && slices.ContainsFunc(cuts, hasStart) {
			return true
		}
		afterHalf = afterHalf || slices.ContainsFunc(cuts, hasEnd)
	}
	return false
}

func (p *printer) matchesHalvesAsQuestionMarks(pattern ir.Expr) bool {
	literal, ok := ir.AsLiteral(p.node(pattern))
	if !ok {
		return false
	}
	tree, err := syntax.Parse(literal.Text, syntax.Perl)
	return err == nil && !tellsHalvesApart(tree)
}

func tellsHalvesApart(tree *syntax.Regexp) bool {
	has := func(r rune) bool {
		for span := range slices.Chunk(tree.Rune, 2) {
			if span[0] <= r && r <= span[1] {
				return true
			}
		}
		return false
	}
	switch tree.Op {
	case syntax.OpLiteral:
		return slices.ContainsFunc(tree.Rune, func(r rune) bool { return !isNeitherHalf(r) })
	case syntax.OpCharClass:
		const half = 0xD83D
		return has('?') != has(half)
	}
	return slices.ContainsFunc(tree.Sub, tellsHalvesApart)
}
