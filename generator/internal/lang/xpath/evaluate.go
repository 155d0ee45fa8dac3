package xpath

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Evaluator evaluates expressions. After a failure its results mean nothing.
type Evaluator struct {
	// Prefixes says what each prefix stands for. If it is nil, they are those of the node at which an expression starts.
	Prefixes map[string]string
	Err      error

	start *Node
}

// focus is a node, and its place among those that a predicate sifts.
type focus struct {
	node           *Node
	position, size int
}

// Select gives the nodes of a path.
func (v *Evaluator) Select(path *Path, from *Node) []*Node {
	v.startAt(from)
	return v.nodes(path, from)
}

// Value gives an expression's text, and reports whether it has found anything.
func (v *Evaluator) Value(e Expr, from *Node) (text string, found bool) {
	v.startAt(from)
	result := v.evaluate(e, focus{node: from})
	nodes, isNodes := result.([]*Node)
	return asText(result), !isNodes || len(nodes) > 0
}

// Markup gives the first element of a path as XML, and reports whether there is one.
func (v *Evaluator) Markup(path *Path, from *Node) (text string, found bool) {
	nodes := v.Select(path, from)
	if len(nodes) == 0 {
		return "", false
	}
	if nodes[0].Kind != Element {
		v.Err = errors.New("a field of the result type \"Single node\" finds something other than an element")
		return "", false
	}
	var out strings.Builder
	nodes[0].write(&out, nil)
	return out.String(), true
}

func (v *Evaluator) startAt(node *Node) {
	v.start = node
	if node.Kind == Document && len(node.Children) > 0 {
		v.start = node.Children[0]
	}
}

// evaluate gives a []*Node, a string, a float64 or a bool.
func (v *Evaluator) evaluate(e Expr, at focus) any {
	switch e := e.(type) {
	case *Path:
		return v.nodes(e, at.node)
	case *call:
		args := []any{[]*Node{at.node}}[:max(0, 1-len(e.args))]
		for _, arg := range e.args {
			args = append(args, v.evaluate(arg, at))
		}
		return v.apply(e.name, args, at)
	}
	return e
}

func (v *Evaluator) nodes(path *Path, from *Node) []*Node {
	for path.Absolute && from.Parent != nil {
		from = from.Parent
	}
	nodes := []*Node{from}
	for _, step := range path.Steps {
		var next []*Node
		for _, node := range nodes {
			next = append(next, v.step(step, node)...)
		}
		slices.SortFunc(next, func(a, b *Node) int { return a.Place - b.Place })
		nodes = slices.Compact(next)
	}
	return nodes
}

func (v *Evaluator) step(step Step, from *Node) (nodes []*Node) {
	passes := v.test(step)
	for _, node := range along(step.axis, from) {
		if passes(node) {
			nodes = append(nodes, node)
		}
	}
	for _, predicate := range step.predicates {
		var kept []*Node
		for i, node := range nodes {
			result := v.evaluate(predicate, focus{node, i + 1, len(nodes)})
			if position, isPosition := result.(float64); isPosition && position == float64(i+1) || !isPosition && asBool(result) {
				kept = append(kept, node)
			}
		}
		nodes = kept
	}
	return nodes
}

// along lists an axis, with the nearest node first.
func along(axis string, from *Node) (nodes []*Node) {
	switch axis {
	case child:
		return from.Children
	case attribute:
		return from.Attributes
	case descendant:
		return slices.Collect(from.below())[1:]
	case descendantOrSelf:
		return slices.Collect(from.below())
	case following, preceding:
		if from.Parent == nil || from.Kind == Attribute {
			return nil
		}
		siblings := from.Parent.Children
		own, _ := slices.BinarySearchFunc(siblings, from, func(a, b *Node) int { return a.Place - b.Place })
		if axis == following {
			return siblings[own+1:]
		}
		nodes = slices.Clone(siblings[:own])
		slices.Reverse(nodes)
		return nodes
	}
	for node := from; node != nil; node = node.Parent {
		nodes = append(nodes, node)
	}
	switch axis {
	case self:
		return nodes[:1]
	case parent:
		return nodes[1:min(2, len(nodes))]
	case ancestor:
		return nodes[1:]
	}
	return nodes
}

// test follows XPath 1.0, where a name without a prefix is in no namespace, whatever the document's default.
func (v *Evaluator) test(step Step) func(*Node) bool {
	kind := Element
	if step.axis == attribute {
		kind = Attribute
	}
	switch step.test {
	case anyNode:
		return func(*Node) bool { return true }
	case "*":
		return func(node *Node) bool { return node.Kind == kind }
	case anyText:
		return func(node *Node) bool {
			if node.InPieces {
				v.Err = errors.New("text() meets a text with a reference or a line break, of which Kettle reads only a piece; name the element instead")
			}
			return node.Kind == Text || node.Kind == CDATA
		}
	}
	namespace, local := "", step.test
	if prefix, rest, hasPrefix := strings.Cut(step.test, ":"); hasPrefix {
		var isBound bool
		if local = rest; v.Prefixes != nil {
			namespace, isBound = v.Prefixes[prefix]
		} else {
			namespace, isBound = v.start.NamespaceOf(prefix)
		}
		if !isBound {
			v.Err = fmt.Errorf("the step's XPath has the prefix %s, which the document does not declare where the path starts", prefix)
		}
	}
	return func(node *Node) bool {
		return node.Kind == kind && node.Namespace == namespace && (local == "*" || node.Local == local)
	}
}

func (v *Evaluator) apply(name string, args []any, at focus) any {
	text := func(i int) string { return asText(args[i]) }
	nodes, _ := args[0].([]*Node)
	switch name {
	case "position":
		return float64(at.position)
	case "last":
		return float64(at.size)
	case "true", "false":
		return name == "true"
	case "count":
		return float64(len(nodes))
	case "not":
		return !asBool(args[0])
	case "or":
		return asBool(args[0]) || asBool(args[1])
	case "and":
		return asBool(args[0]) && asBool(args[1])
	case "+":
		return asNumber(args[0]) + asNumber(args[1])
	case "-":
		return asNumber(args[0]) - asNumber(args[1])
	case "name", "local-name":
		if len(nodes) == 0 {
			return ""
		} else if name == "name" {
			return nodes[0].Name()
		}
		return nodes[0].Local
	case "string", "concat":
		var whole strings.Builder
		for i := range args {
			whole.WriteString(text(i))
		}
		return whole.String()
	case "normalize-space":
		return strings.Join(strings.FieldsFunc(text(0), func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }), " ")
	case "contains":
		return strings.Contains(text(0), text(1))
	case "starts-with":
		return strings.HasPrefix(text(0), text(1))
	case "substring-before", "substring-after":
		before, after, found := strings.Cut(text(0), text(1))
		if found && name == "substring-before" {
			return before
		}
		return after
	}
	return holds(name, args[0], args[1])
}

// holds compares. Against a list of nodes, it is enough that one of them compares so.
func holds(operator string, a, b any) bool {
	_, aIsBool := a.(bool)
	_, bIsBool := b.(bool)
	aText, aIsText := a.(string)
	bText, bIsText := b.(string)
	aNodes, aIsNodes := a.([]*Node)
	bNodes, bIsNodes := b.([]*Node)
	isEquality := operator == "=" || operator == "!="
	switch {
	case isEquality && (aIsBool || bIsBool):
		return asBool(a) == asBool(b) == (operator == "=")
	case aIsNodes:
		return slices.ContainsFunc(aNodes, func(node *Node) bool { return holds(operator, node.text(), b) })
	case bIsNodes:
		return slices.ContainsFunc(bNodes, func(node *Node) bool { return holds(operator, a, node.text()) })
	case isEquality && aIsText && bIsText:
		return aText == bText == (operator == "=")
	}
	x, y := asNumber(a), asNumber(b)
	return x == y && operator != "!=" && strings.HasSuffix(operator, "=") || x != y && operator == "!=" || x < y && operator[0] == '<' || x > y && operator[0] == '>'
}

func asBool(value any) bool {
	switch value := value.(type) {
	case []*Node:
		return len(value) > 0
	case string:
		return value != ""
	case float64:
		return value != 0 && !math.IsNaN(value)
	}
	return value == true
}

func asNumber(value any) float64 {
	switch value := value.(type) {
	case float64:
		return value
	case bool:
		if value {
			return 1
		}
		return 0
	case []*Node:
		if len(value) > 0 {
			return asNumber(value[0].text())
		}
	case string:
		if number, err := strconv.ParseFloat(strings.Trim(value, " \t\r\n"), 64); err == nil && !strings.ContainsAny(value, "_nN") {
			return number
		}
	}
	return math.NaN()
}

func asText(value any) string {
	switch value := value.(type) {
	case []*Node:
		if len(value) == 0 {
			return ""
		}
		return value[0].text()
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}
