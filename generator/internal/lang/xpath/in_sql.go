package xpath

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Plan is a loop and its fields as the macro kettle_xml_select follows them. SQL holds an element as its text, and cannot go up
// from it. So the loop is taken in stages, and a field that goes up starts from the element of an earlier stage.
type Plan struct {
	// Stages holds the steps from each stage to the next. Stage 0 is the document, and the last is the loop's element.
	Stages [][]string
	Fields []Route
	// Needs lists what must hold of a document for these paths to mean in SQL what they do in Kettle, as kettle_xml_document names it.
	Needs []string
}

// Route is the steps from the element of a stage to a field's value.
type Route struct {
	Stage int
	Steps []string
	// Gives is empty for the first node's text, and else as the macro kettle_xml_value names it.
	Gives string
}

const markup = "markup"

// AsMarkup asks InSQL for the XML of a path's first element.
func AsMarkup(path Expr) Expr { return &call{markup, []Expr{path}} }

// The things that a plan may need of a document.
const (
	noDefaultNamespace  = "no default namespace"
	oneDefaultNamespace = "one default namespace"
)

type planner struct {
	isAware bool
	needs   []string
	fault   string
}

// InSQL plans the paths of a step. isAware is the step's "namespace aware". The error is a gap.
func InSQL(loop *Path, fields []Expr, isAware bool) (Plan, error) {
	p := &planner{isAware: isAware}
	if isAware {
		p.needs = []string{oneDefaultNamespace}
	}
	// levels holds the loop's steps, one list for each level that it goes down, and inherits whether a default namespace may hold there.
	levels, inherits := [][]string{nil}, []bool{false}
	down := withoutSelf(loop.Steps)
	for len(down) > 0 {
		count := 1
		if down[0].axis == descendantOrSelf {
			count = min(2, len(down))
		}
		steps, mayInherit := p.steps(down[:count], inherits[len(inherits)-1])
		if last := down[count-1]; last.axis == attribute || last.test == anyText {
			p.refuse("a loop over anything but elements")
		}
		levels, inherits, down = append(levels, steps), append(inherits, mayInherit), down[count:]
	}
	var plan Plan
	starts := []int{0, len(levels) - 1}
	for _, field := range fields {
		gives, path := p.wanted(field)
		level, rest := p.start(path, levels)
		steps, mayInherit := p.steps(rest, inherits[level])
		isElement := len(rest) == 0 && level > 0 || len(rest) > 0 && rest[len(rest)-1].axis == child && rest[len(rest)-1].test != anyText
		if gives != "" && gives != "count" && !isElement {
			p.refuse("the name or the XML of something other than an element")
		} else if gives == markup && mayInherit {
			p.needs = append(p.needs, noDefaultNamespace)
		}
		plan.Fields, starts = append(plan.Fields, Route{level, steps, gives}), append(starts, level)
	}
	starts = slices.Compact(slices.Sorted(slices.Values(starts)))
	for i := 1; i < len(starts); i++ {
		plan.Stages = append(plan.Stages, slices.Concat(levels[starts[i-1]+1:starts[i]+1]...))
	}
	for i, route := range plan.Fields {
		plan.Fields[i].Stage = slices.Index(starts, route.Stage)
	}
	if plan.Needs = slices.Compact(slices.Sorted(slices.Values(p.needs))); p.fault != "" {
		return plan, diag.Construct.Gapf("SQL has no XPath, and its paths have %s; that is translated only for files", p.fault)
	}
	return plan, nil
}

func (p *planner) refuse(what string) {
	if p.fault == "" {
		p.fault = what
	}
}

func withoutSelf(steps []Step) []Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return step.isBare(self) })
}

func (s Step) isBare(axis string) bool {
	return s.axis == axis && s.test == anyNode && len(s.predicates) == 0
}

// wanted takes a field apart into its path and what it wants of that.
func (p *planner) wanted(field Expr) (gives string, path *Path) {
	if c, isCall := field.(*call); isCall && slices.Contains([]string{"string", "count", "name", "local-name", markup}, c.name) {
		if gives, field = strings.TrimPrefix(c.name, "string"), (&Path{}); len(c.args) > 0 {
			field = c.args[0]
		}
		if p.isAware && gives != markup {
			p.refuse("a function together with namespaces")
		}
	}
	path, isPath := field.(*Path)
	if !isPath {
		p.refuse("a function other than count and name, or an operator, as a field")
		return "", &Path{}
	}
	return gives, path
}

// start finds the level of the loop from which a field goes down.
func (p *planner) start(path *Path, levels [][]string) (level int, rest []Step) {
	if level, rest = len(levels)-1, withoutSelf(path.Steps); path.Absolute {
		if p.isAware {
			p.refuse("an absolute field together with namespaces")
		}
		return 0, rest
	}
	for ; len(rest) > 0 && rest[0].isBare(parent); level, rest = level-1, rest[1:] {
		if level == 0 || strings.HasPrefix(levels[level][0], "//") {
			p.refuse("a .. that leads above the document or a //")
			return 0, nil
		}
	}
	return level, rest
}

// steps spells a path downwards, and reports whether a default namespace may hold at its end.
func (p *planner) steps(path []Step, inherits bool) (spelled []string, mayInherit bool) {
	for i := 0; i < len(path); i++ {
		step, mark := path[i], ""
		if step.isBare(descendantOrSelf) && i+1 < len(path) {
			i, step, mark, inherits = i+1, path[i+1], "//", true
		}
		switch isLast := i == len(path)-1; {
		case step.axis == attribute && isLast && len(step.predicates) == 0 && !strings.Contains(step.test, "*"):
			p.notePrefix(step.test)
			return append(spelled, mark+"@"+step.test), false
		case step.test == anyText && isLast && len(step.predicates) == 0 && mark == "" && !p.isAware:
			return append(spelled, anyText), false
		case step.axis != child || step.test == anyText:
			p.refuse("a step that is neither a child nor a last attribute or text()")
			return []string{""}, false
		}
		test, predicates := p.test(step, inherits)
		if mark != "" && (strings.HasPrefix(test, "*") || slices.ContainsFunc(predicates, countsNodes) || p.isAware) {
			p.refuse("a // before a * or a position, or together with namespaces")
		}
		spelled, inherits = append(spelled, mark+test), strings.ContainsAny(test, "*=:")
		for _, predicate := range predicates {
			spelled = append(spelled, p.predicate(predicate, inherits)...)
		}
	}
	return spelled, inherits
}

// test spells a step's test: a name in no namespace, =name for one as it is written, *:name for one with any prefix, or *.
func (p *planner) test(step Step, inherits bool) (test string, predicates []Expr) {
	if p.isAware && (strings.ContainsAny(step.test, ".*") || slices.ContainsFunc(step.predicates, func(e Expr) bool { _, isNumber := e.(float64); return !isNumber })) {
		p.refuse("more than names and positions together with namespaces")
	}
	if step.test == "*" && len(step.predicates) > 0 {
		function, name, _ := comparison(step.predicates[0], "=")
		if c, isCall := function.(*call); isCall && len(c.args) == 0 && isName(name) && !strings.Contains(name, "*") {
			if mark := map[string]string{"name": "=", "local-name": "*:"}[c.name]; mark != "" {
				return mark + name, step.predicates[1:]
			}
		}
	}
	switch {
	case strings.HasSuffix(step.test, ":*"):
		p.refuse("a prefix before a *")
	case p.notePrefix(step.test), p.isAware:
		return "=" + step.test, step.predicates
	case inherits && step.test != "*":
		p.needs = append(p.needs, noDefaultNamespace)
	}
	return step.test, step.predicates
}

func (p *planner) notePrefix(name string) (hasPrefix bool) {
	prefix, _, hasPrefix := strings.Cut(name, ":")
	if hasPrefix && prefix != "xml" {
		p.needs = append(p.needs, "xmlns:"+prefix)
	}
	return hasPrefix
}

// comparison takes apart an operator between something and a text.
func comparison(e Expr, operator string) (left Expr, text string, ok bool) {
	if c, isCall := e.(*call); isCall && c.name == operator {
		text, ok = c.args[1].(string)
		return c.args[0], text, ok
	}
	return nil, "", false
}

// predicate spells [2], [last()], or a path that must lead somewhere, as in [a/@b], [a/@b!='text'] and [a/@b>1].
func (p *planner) predicate(e Expr, inherits bool) []string {
	if c, isCall := e.(*call); isCall && c.name == "and" && !countsNodes(e) {
		return slices.Concat(p.predicate(asTest(c.args[0]), inherits), p.predicate(asTest(c.args[1]), inherits))
	} else if isCall && c.name == "last" {
		return []string{"[last()]"}
	}
	if position, isNumber := e.(float64); isNumber && position >= 1 && position < 1e9 && position == float64(int(position)) {
		return []string{fmt.Sprintf("[%d]", int(position))}
	}
	condition := ""
	for _, operator := range []string{"=", "!="} {
		if left, text, ok := comparison(e, operator); ok {
			e, condition = left, " "+operator+" "+text
			break
		}
	}
	if c, isCall := e.(*call); isCall && condition == "" && slices.Contains([]string{"=", "<", "<=", ">", ">="}, c.name) {
		if number, isNumber := c.args[1].(float64); isNumber && number < 1e15 {
			e, condition = c.args[0], " number "+c.name+" "+strconv.FormatFloat(number, 'f', -1, 64)
		}
	}
	path, isPath := e.(*Path)
	if isPath && !path.Absolute && !strings.ContainsAny(condition, "\\\t\r\n") {
		steps, _ := p.steps(withoutSelf(path.Steps), inherits)
		if !slices.ContainsFunc(steps, func(step string) bool { return strings.ContainsAny(step, "[/") }) {
			return []string{"[" + strings.Join(append([]string{"."}[:max(0, 1-len(steps))], steps...), "/") + condition + "]"}
		}
	}
	p.refuse("a predicate other than a position, a path, or a path that is compared with a constant")
	return nil
}

// asTest keeps a number beside an `and` from being taken for a position.
func asTest(e Expr) Expr {
	if _, isNumber := e.(float64); isNumber {
		return nil
	}
	return e
}
