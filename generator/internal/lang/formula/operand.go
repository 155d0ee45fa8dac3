package formula

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

type class int

const (
	// absent is #N/A on every row.
	absent class = iota
	number
	text
	logical
	date
	// mixed is of different classes on different rows.
	mixed
)

// operand is the value of a part of a formula. Its expression is null exactly where it is #N/A.
type operand struct {
	class class
	expr  ir.Expr
	// untyped is set for a Boolean, Date or Timestamp field, whose type the step does not tell the library.
	untyped bool
	// spell gives a number's text, which shows how it was computed. It is nil where that is not known.
	spell func() ir.Expr
	// fixedPlaces is set for a number whose text has the places of its expression's type.
	fixedPlaces bool
	// dividend and divisor are set for a quotient of whole numbers.
	dividend, divisor ir.Expr
	// branches are those of a mixed operand. The first whose condition holds counts.
	branches []branch
}

type branch struct {
	when ir.Expr
	then operand
}

func notAvailable() operand        { return operand{expr: ir.Null(boolean)} }
func textual(expr ir.Expr) operand { return operand{class: text, expr: expr} }
func truth(expr ir.Expr) operand   { return operand{class: logical, expr: expr} }
func moment(expr ir.Expr) operand  { return operand{class: date, expr: expr} }
func inexact(expr ir.Expr) operand { return operand{class: number, expr: expr} }

// exact is a number that has, in Kettle too, the places of its type.
func exact(expr ir.Expr) operand {
	o := operand{class: number, expr: expr, fixedPlaces: true}
	// Java prints a smaller number with an exponent.
	if ir.TypeOf(expr).Scale <= 6 {
		o.spell = func() ir.Expr { return ir.CastTo(expr, varchar) }
	}
	return o
}

func (e *evaluation) numberLiteral(digits string) operand {
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return exact(ir.Whole(n))
	}
	literal, ok := e.PlainNumber(digits, ir.KindBigNumber).(*ir.Literal)
	switch {
	case !ok:
		return e.refuse(diag.Construct.Gapf("the number %.40s has too many digits", digits))
	case strings.ContainsAny(digits, "eE"):
		return inexact(literal)
	}
	return exact(literal)
}

func (e *evaluation) field(name string) operand {
	field, err := e.rows.Field(name)
	if err == nil {
		e.Evidence().Matters(field.Column)
		err = ir.RequireTypes(field.Column)
	} else if len(e.reached) > 0 {
		err = diag.Construct.Gapf("its input has no field %q, on which the rows that reach that part fail", name).Lacking(name)
	}
	if err != nil {
		return e.refuse(err)
	}
	v := field.Value()
	switch {
	case v.Kind == ir.KindString, v.Kind == ir.KindTimestamp:
		return operand{class: text, expr: e.must(e.Text(v)), untyped: v.Kind == ir.KindTimestamp}
	case v.Kind == ir.KindNumber:
		return operand{class: number, expr: v.Expr, spell: func() ir.Expr { return e.must(e.PlainText(v)) }}
	case value.IsNumeric(v.Kind) && v.Type().IsExact():
		return exact(v.Expr)
	case value.IsNumeric(v.Kind):
		return inexact(v.Expr)
	case v.Kind == ir.KindBoolean:
		return operand{class: logical, expr: v.Expr, untyped: true}
	case v.Kind == ir.KindDate && v.Type().IsTemporal():
		return operand{class: date, expr: e.Moment(v.Expr), untyped: true}
	case v.Kind == ir.KindDate:
		return operand{class: date, expr: e.must(e.As(v, ir.KindTimestamp)), untyped: true}
	}
	return e.refuse(diag.Construct.Gapf("it computes with the field %q, of type %s", name, v.Kind))
}

// choose gives the first branch whose condition holds, and #N/A if none does.
func (e *evaluation) choose(branches ...branch) operand {
	var model operand
	for _, b := range branches {
		switch then := b.then; {
		case then.class == absent:
		case model.class == absent:
			model = operand{class: then.class, expr: then.expr, untyped: then.untyped}
		case then.class != model.class, then.untyped != model.untyped && then.class != date:
			model.class = mixed
		}
	}
	switch model.class {
	case absent:
		return notAvailable()
	case mixed:
		for i := range branches {
			branches[i].when = e.share(branches[i].when)
		}
		present := caseOf(branches, boolean, func(o operand) ir.Expr { return ir.If(ir.Not(e.missing(o.expr)), ir.Bool(true), nil) })
		return operand{class: mixed, expr: present, branches: branches}
	}
	model.expr = caseOf(branches, ir.TypeOf(model.expr), func(o operand) ir.Expr { return o.expr })
	model.fixedPlaces = !slices.ContainsFunc(branches, func(b branch) bool {
		return b.then.class != absent && (!b.then.fixedPlaces || ir.TypeOf(b.then.expr).Scale != ir.TypeOf(model.expr).Scale)
	})
	switch {
	case model.fixedPlaces:
		return exact(model.expr)
	case !slices.ContainsFunc(branches, func(b branch) bool { return b.then.class != absent && b.then.spell == nil }):
		model.spell = func() ir.Expr { return caseOf(branches, varchar, func(o operand) ir.Expr { return o.spell() }) }
	}
	return model
}

func caseOf(branches []branch, result ir.Type, of func(operand) ir.Expr) ir.Expr {
	var whens []ir.When
	for _, b := range branches {
		var then ir.Expr = ir.Null(result)
		if b.then.class != absent {
			then = of(b.then)
		}
		whens = append(whens, ir.When{If: b.when, Then: then})
	}
	return ir.Choose(whens, ir.Null(result))
}

// mostSteps bounds the work on a formula, since an operator on two mixed operands meets every pair of their branches.
const mostSteps = 20000

// each applies a function to an operand, or to each branch of a mixed one.
func (e *evaluation) each(o operand, apply func(operand) operand) operand {
	if e.steps++; e.steps > mostSteps {
		return e.refuse(diag.Construct.Gapf("it mixes too many values of different types"))
	}
	switch {
	case o.class == absent || e.err != nil:
		return notAvailable()
	case o.class != mixed:
		return apply(o)
	}
	applied := make([]branch, len(o.branches))
	for i, b := range o.branches {
		chosen := func() ir.Expr {
			conditions := []ir.Expr{b.when}
			for _, earlier := range o.branches[:i] {
				conditions = append(conditions, ir.NotTrue(earlier.when))
			}
			return ir.And(conditions...)
		}
		applied[i] = branch{b.when, e.given(chosen, func() operand { return e.each(b.then, apply) })}
	}
	return e.choose(applied...)
}

// orNull gives an operand's expression, with a type even if it is #N/A on every row.
func orNull(o operand, t ir.Type) ir.Expr {
	if o.class == absent {
		return ir.Null(t)
	}
	return o.expr
}

// known compares two numbers, at once if both are constants.
func known(op ir.Op, a ir.Expr, b int64) ir.Expr {
	literal, ok := ir.AsLiteral(a)
	if !ok {
		return ir.Compare(op, a, ir.Whole(b))
	}
	x, err := strconv.ParseFloat(literal.Text, 64)
	return ir.Bool(err == nil && map[ir.Op]bool{ir.OpEq: x == float64(b), ir.OpLt: x < float64(b), ir.OpGt: x > float64(b)}[op])
}
