// Package xpath reads the XPath of Get data from XML. It evaluates that on a tree as Jaxen does for Kettle, and spells it for the
// macros that read XML in SQL.
package xpath

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Expr is a *Path, a *call, a string or a float64.
type Expr any

// Path is a location path.
type Path struct {
	Absolute bool
	Steps    []Step
}

// Step goes along an axis to the nodes that pass its test and its predicates.
type Step struct {
	axis string
	// test is a name with or without a prefix, a * in place of either, text() or node().
	test       string
	predicates []Expr
}

// call is a function or an operator.
type call struct {
	name string
	args []Expr
}

const (
	child, attribute, self, parent = "child", "attribute", "self", "parent"
	descendant, descendantOrSelf   = "descendant", "descendant-or-self"
	ancestor, ancestorOrSelf       = "ancestor", "ancestor-or-self"
	following, preceding           = "following-sibling", "preceding-sibling"

	anyNode, anyText = "node()", "text()"
)

var (
	axes = []string{child, attribute, self, parent, descendant, descendantOrSelf, ancestor, ancestorOrSelf, following, preceding}
	// arities holds the fewest and the most arguments of each function.
	arities = map[string][2]int{
		"position": {0, 0}, "last": {0, 0}, "true": {0, 0}, "false": {0, 0}, "count": {1, 1}, "not": {1, 1},
		"name": {0, 1}, "local-name": {0, 1}, "string": {0, 1}, "normalize-space": {0, 1},
		"concat": {2, longestPath}, "contains": {2, 2}, "starts-with": {2, 2}, "substring-before": {2, 2}, "substring-after": {2, 2},
	}
	// operators are listed from the loosest.
	operators = [][]string{{"or"}, {"and"}, {"=", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}}

	tokenPattern = regexp.MustCompile(`"[^"]*"|'[^']*'|\d+(?:\.\d+)?|` + namePattern + `|\.\.|//|::|[!<>]=|\S`)
	isName       = regexp.MustCompile(`^(?:` + namePattern + `|\*)$`).MatchString
)

const (
	namePattern = `[\pL_][\pL\pN\pM_.-]*(?::(?:[\pL_][\pL\pN\pM_.-]*|\*))?`
	longestPath = 2000
)

type parser struct {
	tokens []string
	// fault is the first thing that could not be read.
	fault string
	// predicates counts those that are open.
	predicates int
}

// Parse reads an expression. The error is a gap.
func Parse(text string) (Expr, error) {
	if len(text) > longestPath {
		return nil, diag.Construct.Gapf("an XPath is longer than %d characters", longestPath)
	}
	p := &parser{tokens: tokenPattern.FindAllString(text, -1)}
	e := p.operation(0)
	if len(p.tokens) > 0 {
		p.refuse()
	}
	if p.fault != "" {
		return nil, diag.Construct.Gapf("the XPath %q is not translated from %s on", text, p.fault)
	}
	return e, nil
}

// ParseLoop reads the path of the nodes that become rows. The error is a gap.
func ParseLoop(text string) (*Path, error) {
	e, err := Parse(text)
	path, isPath := e.(*Path)
	if err == nil && !isPath {
		return nil, diag.Construct.Gapf("the loop's XPath %q gives no nodes", text)
	}
	return path, err
}

func (p *parser) peek(ahead int) string {
	if ahead < len(p.tokens) {
		return p.tokens[ahead]
	}
	return ""
}

func (p *parser) take() string {
	token := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

func (p *parser) takes(token string) bool { return p.peek(0) == token && p.take() != "" }

func (p *parser) expect(token string) {
	if !p.takes(token) {
		p.refuse()
	}
}

func (p *parser) refuse() {
	if p.fault == "" && len(p.tokens) == 0 {
		p.fault = "its end"
	} else if p.fault == "" {
		p.fault = strconv.Quote(p.peek(0))
	}
	p.tokens = nil
}

func (p *parser) operation(level int) Expr {
	if level == len(operators) {
		return p.operand()
	}
	e := p.operation(level + 1)
	for slices.Contains(operators[level], p.peek(0)) {
		e = &call{p.take(), []Expr{e, p.operation(level + 1)}}
	}
	return e
}

func (p *parser) operand() Expr {
	switch token := p.peek(0); {
	case len(token) > 1 && (token[0] == '"' || token[0] == '\''):
		return p.take()[1 : len(token)-1]
	case token != "" && '0' <= token[0] && token[0] <= '9':
		number, _ := strconv.ParseFloat(p.take(), 64)
		return number
	case p.takes("("):
		defer p.expect(")")
		return p.operation(0)
	case p.peek(1) == "(" && token != "text" && token != "node":
		return p.call()
	}
	return p.path()
}

func (p *parser) call() Expr {
	arity, isKnown := arities[p.peek(0)]
	if !isKnown || p.predicates == 0 && (p.peek(0) == "position" || p.peek(0) == "last") {
		p.refuse()
	}
	c := &call{name: p.take()}
	for p.take(); p.fault == "" && p.peek(0) != ")" && (len(c.args) == 0 || p.takes(",")); {
		c.args = append(c.args, p.operation(0))
	}
	if len(c.args) < arity[0] || len(c.args) > arity[1] {
		p.refuse()
	} else if len(c.args) > 0 && (c.name == "count" || strings.HasSuffix(c.name, "name")) {
		if _, isPath := c.args[0].(*Path); !isPath {
			p.refuse()
		}
	}
	p.expect(")")
	return c
}

func (p *parser) path() *Path {
	path := &Path{Absolute: p.peek(0) == "/" || p.peek(0) == "//"}
	if next := p.peek(1); p.peek(0) == "/" && !isName(next) && next != "@" && next != "." && next != ".." {
		p.take()
		return path
	}
	for first := !path.Absolute; p.fault == ""; first = false {
		if !first && p.takes("//") {
			path.Steps = append(path.Steps, Step{axis: descendantOrSelf, test: anyNode})
		} else if !first && !p.takes("/") {
			break
		}
		path.Steps = append(path.Steps, p.step())
	}
	return path
}

func (p *parser) step() Step {
	step := Step{axis: child}
	switch {
	case p.takes("."):
		step = Step{axis: self, test: anyNode}
	case p.takes(".."):
		step = Step{axis: parent, test: anyNode}
	case p.takes("@"):
		step.axis = attribute
	case p.peek(1) == "::" && slices.Contains(axes, p.peek(0)):
		step.axis, _ = p.take(), p.take()
	}
	switch test := p.peek(0) + p.peek(1) + p.peek(2); {
	case step.test != "":
	case test == anyText && step.axis == child, test == anyNode && (step.axis == self || step.axis == parent):
		step.test, p.tokens = test, p.tokens[3:]
	case isName(p.peek(0)) && p.peek(1) != "(" && p.peek(1) != "::":
		step.test = p.take()
	default:
		p.refuse()
	}
	for p.predicates++; p.takes("["); p.expect("]") {
		step.predicates = append(step.predicates, p.operation(0))
	}
	p.predicates--
	return step
}
