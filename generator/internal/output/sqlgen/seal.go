package sqlgen

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// placeholderName is the column of a select of which only the number of rows matters.
const placeholderName = plan.PlaceholderColumn

func columnName(name string) string { return plan.ColumnName(name) }

// selection is a select list: perhaps all columns of the first table, then the outputs.
type selection struct {
	star    bool
	outputs []output
	// passed lists the needed columns that the star brings.
	passed []*ir.Column
}

func (p *printer) needed(b *block) []*ir.Column {
	return slices.DeleteFunc(slices.Clone(b.columns), func(column *ir.Column) bool { return !p.plan.Needs(b.last, column) })
}

// seal ends a block, and starts one that reads it.
func (p *printer) seal(b *block) *block {
	list := p.choose(b, p.needed(b), b.fields(), false)
	next := p.sealAs(b, p.partName(b.titles(list)...), list, nil)
	if _, ok := b.last.(*ir.Named); ok {
		p.sealed[b.last] = next.again()
	}
	return next
}

// sealAs makes a block a CTE, or a derived table if it refers to an enclosing query.
func (p *printer) sealAs(b *block, name string, list selection, comments []string) *block {
	t := tableOf(b, list)
	if t.name = name; len(t.columns) == 0 {
		t.columns = []output{{name: placeholderName}}
		list.outputs = t.columns
	}
	if p.isCorrelated(b.last) {
		t.correlated = true
		t.text = func(outer *scope) string { return bracket(p.render(b, list, outer)) }
	} else {
		body := p.render(b, list, nil)
		t.name, t.isCTE = p.cteNames.Claim(name), true
		t.text = fixedText(identifier(t.name))
		p.ctes = append(p.ctes, cte{name: t.name, rows: b.last, folded: b.steps, origin: p.step, comments: comments, body: body})
	}
	next := reading(t)
	next.last = b.last
	return next
}

func outputOf(column *ir.Column) func(output) bool {
	return func(out output) bool { return out.column == column }
}

// open gathers the select of a Named. A step and its query's outermost select are one.
func (p *printer) open(r *ir.Named) (b *block, comments []string) {
	comments, input := r.Comments, r.Input
	if inner, ok := input.(*ir.Named); ok && r.Role != ir.Part && inner.Role == ir.Part && inner.Origin == r.Origin &&
		p.readers[inner] == 1 && p.plan.ModelOf(inner) == nil {
		comments, input = slices.Concat(comments, inner.Comments), inner.Input
	}
	earlier := len(p.ctes)
	b = p.build(input)
	b.last = r
	// The comments on a query belong above all of it.
	if i := slices.IndexFunc(p.ctes[earlier:], func(part cte) bool { return part.origin == r.Origin }); i >= 0 && r.Role != ir.Part {
		p.ctes[earlier+i].comments, comments = slices.Concat(comments, p.ctes[earlier+i].comments), nil
	}
	return b, comments
}

// named makes a CTE of a step. A part of a step gets one only once something needs that, and a step that only renames gets none.
func (p *printer) named(r *ir.Named) *block {
	outer := p.step
	defer func() { p.step = outer }()
	p.step = r.Origin
	b, comments := p.open(r)
	isOwn := len(comments) > 0 || r.Verbatim
	switch {
	case isOwn:
	case b.isBare() && b.takesStar():
		isRenamed := func(field ir.Field) bool {
			place := b.slots[field.Column]
			return p.plan.Needs(r, field.Column) && place.name != columnName(field.Name) && !p.coined[place.name]
		}
		if r.Origin != nil && r.Origin != outer && slices.ContainsFunc(r.Fields, isRenamed) {
			b.steps = append(b.steps, r.Origin)
		}
		b.takeNames(r.Fields)
		b.from[0].alias = ""
		return b
	case r.Role == ir.Part && r.Origin == outer && !p.isCorrelated(r):
		b.takeNames(r.Fields)
		b.title, b.isPart = r.Name, true
		return b
	}
	list := p.choose(b, p.needed(b), r.Fields, r.Verbatim)
	name := cmp.Or(naming.Words(r.Name), "step")
	switch {
	case r.Role == ir.Part && r.Verbatim:
	case r.Role == ir.Part, r.Origin != nil && r.Name != r.Origin.Step:
		name = p.partName(append([]string{r.Name}, b.titles(list)...)...)
	case !p.cteNames.Has(stepName(r.Name)):
		name = stepName(r.Name)
	}
	next := p.sealAs(b, name, list, comments)
	p.sealed[r] = next.again()
	return next
}

// takeNames lets the columns be called after their fields.
func (b *block) takeNames(fields []ir.Field) {
	for _, field := range slices.Backward(fields) {
		if _, ok := b.slots[field.Column]; ok {
			b.rename(field.Column, field.Name)
		}
	}
}
