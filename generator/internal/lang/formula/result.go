package formula

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var kinds = map[class]ir.Kind{number: ir.KindBigNumber, text: ir.KindString, logical: ir.KindBoolean, date: ir.KindDate}

var classes = map[ir.Kind]class{ir.KindBigNumber: number, ir.KindString: text, ir.KindBoolean: logical, ir.KindDate: date}

// deliver gives the result the target's type.
//
// Kettle looks at the result of the first row alone, and takes a null there for text. If that is of the declared type,
// no row is converted.
func (e *evaluation) deliver(result operand) ir.Expr {
	target := e.target
	if result.class == logical && target.Declared != ir.KindBoolean {
		e.refuse(diag.KettleFails.Gapf("it gives TRUE or FALSE, but is declared as %s", target.Declared))
	}
	if result.class == mixed && target.Declared != ir.KindBoolean && hasClass(result, logical) {
		e.stopIf(e.firstRowIs(result, logical), "the first row gives TRUE or FALSE, which Kettle does not convert")
	}
	var isUnconverted ir.Expr
	delivered := e.each(result, func(o operand) operand {
		if kinds[o.class] == target.Kind {
			return operand{class: o.class, expr: e.converted(o)}
		}
		if isUnconverted == nil {
			isUnconverted = e.firstRowIs(result, classes[target.Declared])
		}
		return operand{class: max(classes[target.Kind], number), expr: e.convertedUnless(isUnconverted, o)}
	})
	if delivered.class == absent {
		return value.Null(target.Kind, target.Format).Expr
	}
	return delivered.expr
}

func hasClass(o operand, wanted class) bool {
	for _, b := range o.branches {
		if hasClass(b.then, wanted) {
			return true
		}
	}
	return o.class == wanted
}

// firstRowIs holds on all rows if Kettle takes the first row's result to be of a class.
func (e *evaluation) firstRowIs(result operand, wanted class) ir.Expr {
	var is ir.Expr = ir.Bool(false)
	if hasClass(result, wanted) {
		is = ir.IsTrue(orNull(e.each(result, func(o operand) operand {
			return e.unlessMissing(o.expr, truth(ir.Bool(o.class == wanted)))
		}), boolean))
	}
	switch {
	case wanted == text && result.class == text:
		return ir.Bool(true)
	case wanted == text:
		is = ir.Or(is, e.missing(result.expr))
	}
	if _, isConstant := is.(*ir.Literal); isConstant {
		return is
	}
	var first *ir.Column
	e.rows, first = e.rows.Compute(e.target.Name+"_as_first_row",
		&ir.Window{Func: "first_value", Args: []ir.Expr{is}, Order: e.target.Order(), Type: boolean.WithNotNull(true)})
	return first
}

func (e *evaluation) convertedUnless(isUnconverted ir.Expr, o operand) ir.Expr {
	target := e.target
	switch {
	case ir.IsBool(isUnconverted, false):
		return e.converted(o)
	case target.Declared != target.Kind:
		return e.refuse(diag.Construct.Gapf("it puts a %s, unconverted, in a field of type %s", target.Declared, target.Kind)).expr
	}
	o.expr = e.share(o.expr)
	if target.Kind == ir.KindString && (o.class == logical || o.spell != nil && o.fixedPlaces) {
		o.untyped = true
		return ir.If(isUnconverted, orNull(e.asText(o), varchar), e.converted(o))
	}
	e.stopIf(ir.And(isUnconverted, ir.IsNotNull(o.expr)), "after such a first row, Kettle does not convert this result to its field's type")
	return e.converted(o)
}

func (e *evaluation) converted(o operand) ir.Expr {
	to := e.target.Kind
	v := ir.Value{Expr: o.expr, Kind: kinds[o.class]}
	switch {
	case o.class == number && to == ir.KindInteger:
		return e.whole(o)
	case o.class == number && v.Type().Base == ir.Double && to == ir.KindNumber:
		if e.maySignZero {
			return ir.Add(o.expr, ir.Float(0)) // Formula's decimals have no negative zero
		}
		return o.expr
	case o.class == number && to != ir.KindNumber:
		held := ir.Value{Expr: o.expr, Kind: ir.KindInteger}
		if !held.Type().IsWhole() {
			held.Kind = ir.KindNumber
		}
		v.Expr = e.must(e.As(held, ir.KindBigNumber))
	}
	if v.Kind != to && to != ir.KindNumber || v.Kind == ir.KindString && to != ir.KindString {
		v.Expr = e.share(v.Expr)
	}
	converted, err := e.Convert(v, to, e.target.Format)
	if err != nil || e.err != nil {
		e.refuse(err)
		return value.Null(to, ir.Format{}).Expr
	}
	e.stopIf(converted.Fails, "a text cannot be read as "+string(to))
	return converted.Expr
}
