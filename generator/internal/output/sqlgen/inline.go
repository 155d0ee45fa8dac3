package sqlgen

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// The longest values that are spelled where they are used, rather than in a CTE before.
const (
	onceWidth     = 100
	repeatedWidth = 32
)

// use says how some expressions use a column.
type use struct {
	count int
	// isKept is set where the column is needed as such too.
	isKept bool
	// isArgument is set where it is an argument of a macro, and inArgument where it is only a part of one.
	isArgument, inArgument bool
	inWindow, inSubquery   bool
	// isSkippable is set where it need not be computed for every row.
	isSkippable bool
}

type uses map[*ir.Column]use

func (p *printer) usesIn(exprs ...ir.Expr) uses {
	found := uses{}
	for _, e := range exprs {
		p.noteUses(found, e, use{})
	}
	return found
}

func (p *printer) noteUses(found uses, expr ir.Expr, here use) {
	note := func(column *ir.Column, here use) {
		sum := found[column]
		found[column] = use{
			count: sum.count + 1, isArgument: sum.isArgument || here.isArgument, inArgument: sum.inArgument || here.inArgument,
			inWindow: sum.inWindow || here.inWindow, inSubquery: sum.inSubquery || here.inSubquery, isSkippable: sum.isSkippable || here.isSkippable,
		}
	}
	inner := here
	inner.inArgument = here.inArgument || here.isArgument
	switch e := expr.(type) {
	case *ir.Column:
		note(e, here)
	case *ir.Conversion:
		inner = here
	case *ir.Subquery:
		for _, column := range p.plan.Free(e.Rows) {
			note(column, use{inSubquery: true})
		}
	case *ir.Macro:
		inner.isArgument = true
	case *ir.Window:
		inner.inWindow, inner.inArgument = true, inner.inArgument || e.IgnoreNulls
	case *ir.Operation:
		inner.inArgument = inner.inArgument || p.ranks.tests[e]
	}
	for i, operand := range ir.Operands(expr) {
		place := inner
		place.isSkippable = here.isSkippable || maySkip(expr, i)
		p.noteUses(found, operand, place)
	}
}

// mayInline reports whether a select can use one of its columns as it stands. A computed one is then spelled out again.
func (p *printer) mayInline(b *block, column *ir.Column, u use) bool {
	if b.slots[column].value == nil {
		return true
	}
	value := b.spelledOut(column)
	text := p.sketch(b, value)
	switch {
	case u.inSubquery, ir.Contains[*ir.Subquery](value), random.In(value):
		return false
	case b.isLiteral(value):
		return !u.inWindow && (len(text) <= repeatedWidth || u.count == 1 && !u.isKept)
	case u.inArgument, u.isArgument && !isPlain(value, text), u.inWindow && ir.Contains[*ir.Window](value), u.isSkippable && mayFail(value):
		return false
	case b.grouped && !b.windowed && len(text) <= repeatedWidth:
		// As an author would write sum(a) / count(*).
		return true
	}
	return u.count == 1 && !u.isKept && len(text) <= onceWidth
}

// spelledOut puts its value in place of each column that the block computes.
func (b *block) spelledOut(e ir.Expr) ir.Expr {
	if column, ok := e.(*ir.Column); ok && b.slots[column].value != nil {
		return b.spelledOut(b.slots[column].value)
	}
	return mapOperands(e, func(_ int, operand ir.Expr) ir.Expr { return b.spelledOut(operand) })
}

// sketch prints an expression on one line, to measure or compare it. It adds no CTE, and names the computed columns.
func (p *printer) sketch(b *block, e ir.Expr) string {
	return oneLine((&scope{printer: p, block: b, isSketch: true}).expr(e).text)
}

// label is what a sketch calls a column or a subquery's rows. No two have the same.
func (p *printer) label(thing any, name string) string {
	if p.labels[thing] == "" {
		p.labels[thing] = p.labelNames.Claim(name)
	}
	return p.labels[thing]
}
