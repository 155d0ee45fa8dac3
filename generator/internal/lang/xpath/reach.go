package xpath

import "slices"

// Reach gives the depth of the elements that must be held whole to read a loop and its fields, where the root has depth 1.
// Of the elements above them, only names and attributes are needed.
func Reach(loop *Path, fields []Expr) int {
	r := &reach{}
	for r.held < len(loop.Steps) && loop.Steps[r.held].axis == child && loop.Steps[r.held].test != anyText {
		r.held++
	}
	depth := r.steps(loop, 0, true)
	r.held = min(r.held, depth)
	for _, field := range fields {
		r.expr(field, depth)
	}
	return max(r.held, 1)
}

type reach struct{ held int }

func (r *reach) expr(e Expr, depth int) {
	switch e := e.(type) {
	case *Path:
		if end := r.steps(e, depth, false); len(e.Steps) == 0 || e.Steps[len(e.Steps)-1].axis != attribute {
			r.held = min(r.held, end)
		}
	case *call:
		if len(e.args) == 0 && (e.name == "string" || e.name == "normalize-space") {
			r.held = min(r.held, depth)
		}
		for _, arg := range e.args {
			r.expr(arg, depth)
		}
	}
}

// steps gives the least depth at which a path may end. The first steps of the loop find each element as it comes.
func (r *reach) steps(path *Path, depth int, isLoop bool) int {
	if path.Absolute {
		depth = 0
	}
	for _, step := range path.Steps {
		switch step.axis {
		case self:
		case attribute:
			depth++
		case parent:
			depth--
		case ancestor, ancestorOrSelf:
			depth, r.held = 0, 0
		case following, preceding:
			r.held = min(r.held, depth-1)
		case descendantOrSelf:
			r.held = min(r.held, depth)
		default:
			if !isLoop || slices.ContainsFunc(step.predicates, countsNodes) {
				r.held = min(r.held, depth)
			}
			depth++
		}
		isLoop = isLoop && step.axis == child
		for _, predicate := range step.predicates {
			r.expr(predicate, depth)
		}
	}
	return depth
}

// countsNodes reports whether a predicate may depend on a node's position.
func countsNodes(predicate Expr) bool {
	switch e := predicate.(type) {
	case float64:
		return true
	case *call:
		return slices.Contains([]string{"position", "last", "count", "+", "-"}, e.name) || slices.ContainsFunc(e.args, func(arg Expr) bool {
			_, isNumber := arg.(float64)
			return !isNumber && countsNodes(arg)
		})
	}
	return false
}

// Origin gives the node that decides an expression's value at a node: where a path first goes up, that at which it arrives.
func Origin(e Expr, at *Node) *Node {
	path, isPath := e.(*Path)
	for i := 0; isPath && at.Parent != nil && (path.Absolute || i < len(path.Steps) && path.Steps[i].isBare(parent)); i++ {
		at = at.Parent
	}
	return at
}
