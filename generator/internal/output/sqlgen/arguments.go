package sqlgen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A macro gets its arguments as Jinja strings, in which SQL is hard to read and is often repeated. So any but the
// plainest is computed in a column first.
const (
	plainWidth = 40
	// callWidth is that of a call that may itself be an argument.
	callWidth = 60
	// guardWidth is that of the conditions that may be repeated round an argument that can fail.
	guardWidth = 80
)

// isPlain reports whether a value reads well as an argument, given its sketch.
func isPlain(value ir.Expr, text string) bool {
	switch e := value.(type) {
	case *ir.Column, *ir.Literal:
		return true
	case *ir.Conversion:
		return isPlain(e.Result, text)
	case *ir.Macro:
		return len(text) <= callWidth && !slices.ContainsFunc(e.Args, func(arg ir.Expr) bool { return !isAtom(arg) })
	}
	if strings.Contains(text, openMark) || ir.Contains[*ir.Subquery](value) {
		return false
	}
	// A macro may need a constant, as for a pattern.
	return isConstant(value) || len(text) <= plainWidth && !ir.Contains[*ir.Case](value)
}

func isAtom(e ir.Expr) bool {
	if conversion, ok := e.(*ir.Conversion); ok {
		return isAtom(conversion.Result)
	}
	return len(ir.Operands(e)) == 0 && !ir.Contains[*ir.Subquery](e)
}

func isConstant(e ir.Expr) bool {
	return !ir.Contains[*ir.Column](e) && !ir.Contains[*ir.Window](e) && !aggregatesRows(e)
}

func isAggregate(e ir.Expr) bool {
	_, ok := e.(*ir.Aggregate)
	return ok || intrinsic.Calls(e, intrinsic.First, intrinsic.Last)
}

func aggregatesRows(e ir.Expr) bool {
	return isAggregate(e) || slices.ContainsFunc(ir.Operands(e), aggregatesRows)
}

// hoister takes the arguments out of the expressions of one select.
type hoister struct {
	printer *printer
	block   *block
	// accepts says which arguments can be computed before the select.
	accepts func(ir.Expr) bool
	// subject is what the present expression computes.
	subject  string
	bindings []ir.Binding
	columns  map[string]*ir.Column
}

func (p *printer) newHoister(b *block) *hoister {
	return &hoister{printer: p, block: b, accepts: func(ir.Expr) bool { return true }, columns: map[string]*ir.Column{}}
}

// guard gives a value on just the rows that reach some place in an expression. It is nil where those are not known.
type guard func(ir.Expr) ir.Expr

func always(e ir.Expr) ir.Expr { return e }

// hoist gives an expression whose arguments are plain, as far as they can be.
func (h *hoister) hoist(expr ir.Expr, reached guard) ir.Expr {
	if operation, ok := expr.(*ir.Operation); ok && h.printer.ranks.tests[operation] || h.printer.oneRowOf(expr) != nil {
		return expr
	}
	var done []ir.Expr
	expr = mapOperands(expr, func(i int, operand ir.Expr) ir.Expr {
		inner := h.narrowed(reached, expr, done, operand)
		operand = h.hoist(operand, inner)
		if call, ok := expr.(*ir.Macro); ok {
			operand = h.argument(call, i, operand, inner)
		} else if window, ok := expr.(*ir.Window); ok && window.IgnoreNulls && i == 0 {
			operand = h.argument(&ir.Macro{}, i, operand, inner)
		}
		done = append(done, operand)
		return operand
	})
	if _, ok := expr.(*ir.Macro); ok && len(h.columns) > 0 {
		if column := h.columns[h.printer.sketch(h.block, expr)]; column != nil {
			return column
		}
	}
	return expr
}

// narrowed gives the guard of the operand that follows some others.
func (h *hoister) narrowed(reached guard, expr ir.Expr, earlier []ir.Expr, operand ir.Expr) guard {
	_, isCase := expr.(*ir.Case)
	_, isWindow := expr.(*ir.Window)
	switch {
	case isWindow:
		return always
	case !maySkip(expr, len(earlier)), intrinsic.Of(expr) != nil && mayOnlyOverflow(operand) && !usesVariable(expr):
		return reached
	case !isCase || reached == nil:
		return nil
	}
	return func(value ir.Expr) ir.Expr {
		guarded := &ir.Case{Else: value, Type: ir.TypeOf(value).Nullable()}
		for i := 0; i < len(earlier); i += 2 {
			guarded.Whens = append(guarded.Whens, ir.When{If: earlier[i], Then: ir.Null(guarded.Type)})
		}
		if len(earlier)%2 == 1 {
			guarded.Whens[len(earlier)/2].Then, guarded.Else = value, nil
		}
		return reached(guarded)
	}
}

func (h *hoister) argument(call *ir.Macro, position int, arg ir.Expr, reached guard) ir.Expr {
	p := h.printer
	text := p.sketch(h.block, arg)
	isMessage := intrinsic.Calls(call, intrinsic.Fail)
	if isPlain(arg, text) && p.oneRowOf(arg) == nil || isMessage && !strings.Contains(text, openMark) || intrinsic.Calls(arg, intrinsic.Fail) {
		return arg
	}
	value := arg
	if isMessage || mayFail(arg) {
		if reached == nil {
			return arg
		}
		value = reached(arg)
		guarded := p.sketch(h.block, value)
		if len(guarded)-len(text) > guardWidth {
			return arg
		}
		text = guarded
	}
	if usesVariable(value) || !h.accepts(value) {
		return arg
	}
	if h.columns[text] == nil {
		binding := ir.Bind(h.name(call, position, arg), value)
		h.columns[text], h.bindings = binding.Column, append(h.bindings, binding)
	}
	return h.columns[text]
}

// name calls an argument after the one column that it is made of, or else after its part in the result.
func (h *hoister) name(call *ir.Macro, position int, arg ir.Expr) string {
	p := h.printer
	stem, role := h.subject, "value"
	if f := intrinsic.Of(call); f != nil {
		role = f.Args[min(position, len(f.Args)-1)].Name
	}
	if sources := slices.Compact(p.plan.Mentions(arg)); len(sources) == 1 && outcome(arg) != "" {
		stem, role = cmp.Or(p.stems[sources[0].Name], h.block.slots[sources[0]].name, sources[0].Name), outcome(arg)
	} else if subquery, ok := arg.(*ir.Subquery); ok && subquery.Kind == ir.Scalar {
		stem, role = subquery.Column.Name, "value"
	} else if len(role) == 1 {
		role = "operand"
	}
	stem = plan.Head(columnName(stem), stepWidth)
	name := p.coin(stem + "_" + role)
	p.stems[name] = stem
	return name
}

// hoistBindings puts the arguments of each binding before it.
func (p *printer) hoistBindings(b *block, bindings []ir.Binding) []ir.Binding {
	h := p.newHoister(b)
	for _, binding := range bindings {
		h.subject = binding.Column.Name
		value := h.hoist(binding.Value, always)
		// A long value is spelled once.
		if text := p.sketch(b, value); len(text) > onceWidth && !random.In(value) {
			if same := h.columns[text]; same != nil {
				value = same
			} else {
				h.columns[text] = binding.Column
			}
		}
		h.bindings = append(h.bindings, ir.Binding{Column: binding.Column, Value: value})
	}
	return h.bindings
}

// hoistCondition computes the arguments of a condition that one input provides, and then seals that input.
func (p *printer) hoistCondition(b *block, input ir.Relation, condition ir.Expr, reached guard) (*block, ir.Expr) {
	if condition == nil || p.isCorrelated(input) {
		return b, condition
	}
	h := p.newHoister(b)
	h.subject = "sought"
	h.accepts = func(value ir.Expr) bool {
		return !slices.ContainsFunc(p.plan.Mentions(value), func(column *ir.Column) bool {
			return !slices.ContainsFunc(h.bindings, func(own ir.Binding) bool { return own.Column == column }) && !ir.Provides(input, column)
		})
	}
	if condition = h.hoist(condition, reached); len(h.bindings) == 0 {
		return b, condition
	}
	alias := ""
	if len(b.from) == 1 {
		alias = b.from[0].alias
	}
	b = p.sealFor(p.compute(b, input, h.bindings, condition), input, condition)
	b.from[0].alias = alias
	return b, condition
}

// hoistFromGroup splits the bindings of a group into those that come before it, its own, and those that come after it.
func (p *printer) hoistFromGroup(b *block, bindings []ir.Binding) (before, own, after []ir.Binding) {
	ofRows, ofGroups := p.newHoister(b), p.newHoister(b)
	ofGroups.accepts = aggregatesRows
	var underAggregates func(int, ir.Expr) ir.Expr
	underAggregates = func(_ int, e ir.Expr) ir.Expr {
		if isAggregate(e) {
			return ofRows.hoist(e, always)
		}
		return mapOperands(e, underAggregates)
	}
	for _, binding := range bindings {
		ofRows.subject, ofGroups.subject = binding.Column.Name, binding.Column.Name
		value := underAggregates(0, binding.Value)
		ofGroups.bindings, ofGroups.columns = nil, map[string]*ir.Column{}
		rest := ofGroups.hoist(value, always)
		mixesLevels := func(hoisted ir.Binding) bool {
			return slices.ContainsFunc(p.plan.Mentions(hoisted.Value), func(column *ir.Column) bool {
				return slices.ContainsFunc(ofGroups.bindings, func(other ir.Binding) bool { return other.Column == column })
			})
		}
		if rest == value || aggregatesRows(rest) || slices.ContainsFunc(ofGroups.bindings, mixesLevels) {
			own = append(own, ir.Binding{Column: binding.Column, Value: value})
		} else {
			own, after = append(own, ofGroups.bindings...), append(after, ir.Binding{Column: binding.Column, Value: rest})
		}
	}
	return ofRows.bindings, own, after
}
