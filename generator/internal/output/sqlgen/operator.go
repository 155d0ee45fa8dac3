package sqlgen

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

type precedence int

// From loosest to tightest. The engines rank || differently against arithmetic, but types keep the two from meeting.
const (
	precedenceOr precedence = iota
	precedenceAnd
	precedenceNot
	precedenceComparison
	precedenceConcat
	precedenceSum
	precedenceProduct
	precedenceSign
	precedenceAtom
)

// printed is an expression's text, and how tightly it holds together.
type printed struct {
	text       string
	precedence precedence
}

func atom(text string) printed { return printed{text, precedenceAtom} }

// within returns the text, in brackets unless it binds at least as tightly as needed.
func (p printed) within(needed precedence) string {
	if p.precedence < needed {
		return bracket(p.text)
	}
	return p.text
}

func (s *scope) operation(e *ir.Operation) printed {
	switch e.Op {
	case ir.OpOr:
		return s.connected(e, precedenceOr, precedenceNot)
	case ir.OpAnd:
		return s.connected(e, precedenceAnd, precedenceNot)
	case ir.OpConcat:
		return s.connected(e, precedenceConcat, precedenceConcat)
	case ir.OpNot:
		return s.negation(e.Args[0])
	case ir.OpNeg:
		return printed{"-" + s.expr(e.Args[0]).within(precedenceAtom), precedenceSign}
	case ir.OpAdd, ir.OpSub:
		return s.arithmetic(e, precedenceSum)
	case ir.OpMul, ir.OpDiv, ir.OpMod:
		return s.arithmetic(e, precedenceProduct)
	}
	return s.comparison(e, "")
}

func (s *scope) connected(e *ir.Operation, own, operands precedence) printed {
	texts := make([]string, len(e.Args))
	for i, arg := range e.Args {
		texts[i] = s.expr(arg).within(operands)
	}
	return joined(e.Op, own, texts...)
}

func joined(op ir.Op, own precedence, texts ...string) printed {
	if line := strings.Join(texts, " "+string(op)+" "); isShort(line) {
		return printed{line, own}
	}
	return printed{strings.Join(texts, "\n"+string(op)+" "), own}
}

func (s *scope) arithmetic(e *ir.Operation, own precedence) printed {
	return printed{s.expr(e.Args[0]).within(own) + " " + string(e.Op) + " " + s.expr(e.Args[1]).within(own+1), own}
}

func (s *scope) negation(operand ir.Expr) printed {
	if e, ok := operand.(*ir.Operation); ok && (e.Op == ir.OpIn || e.Op == ir.OpLike || e.Op == ir.OpBetween) {
		return s.comparison(e, "not ")
	}
	return printed{"not " + s.expr(operand).within(precedenceConcat), precedenceNot}
}

func (s *scope) comparison(e *ir.Operation, not string) printed {
	operands := make([]string, len(e.Args))
	for i, arg := range e.Args {
		if constant, ok := ir.AsLiteral(arg); ok {
			operands[i] = comparedLiteral(constant).within(precedenceConcat)
		} else {
			operands[i] = s.expr(s.printer.ranks.hidden(e, arg)).within(precedenceConcat)
		}
	}
	text := operands[0] + " " + not + string(e.Op)
	switch e.Op {
	case ir.OpIsNull, ir.OpIsNotNull:
	case ir.OpIn:
		text += " " + bracket(commaList(operands[1:]))
	case ir.OpBetween:
		text += " " + operands[1] + " and " + operands[2]
	default:
		text += " " + strings.Join(operands[1:], " escape ")
	}
	if s.isSelecting && (e.Op == ir.OpSame || e.Op == ir.OpDiffers) {
		return atom(bracket(text)) // sqlfluff would end the select list at this from.
	}
	return printed{text, precedenceComparison}
}
