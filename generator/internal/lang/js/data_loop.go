package js

import (
	"maps"
	"reflect"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// spareTurns is how many turns a loop may take beyond what its test suggests, where no counter makes that sure.
const spareTurns = 200

// comparisons lists the parts of a loop's test that must all hold, and that compare by order.
func comparisons(test ast.Expression) []*ast.BinaryExpression {
	binary, ok := test.(*ast.BinaryExpression)
	switch {
	case !ok:
	case binary.Operator == token.LOGICAL_AND:
		return append(comparisons(binary.Left), comparisons(binary.Right)...)
	case orderOps[binary.Operator] != "", binary.Operator == token.NOT_EQUAL, binary.Operator == token.STRICT_NOT_EQUAL:
		return []*ast.BinaryExpression{binary}
	}
	return nil
}

// dataDecides reports whether no part of a loop's test is known when generating.
func (x *run) dataDecides(test ast.Expression) bool {
	isKnown := func(e ast.Expression) (known bool) {
		x.Aside(func() { _, known = x.condition(e).(*ir.Literal) })
		return known
	}
	return !isKnown(test) && !slices.ContainsFunc(comparisons(test), func(e *ast.BinaryExpression) bool { return isKnown(e) })
}

// stepOf gives the variable that a loop's update moves by a constant of at least 1, and its direction.
func stepOf(update ast.Expression) (counter string, rises bool) {
	var target ast.Expression
	switch e := update.(type) {
	case *ast.UnaryExpression:
		if rises = e.Operator == token.INCREMENT; rises || e.Operator == token.DECREMENT {
			target = e.Operand
		}
	case *ast.AssignExpression:
		by, _ := e.Right.(*ast.NumberLiteral)
		if rises = e.Operator == token.PLUS; by != nil && isDigits(by.Literal) && by.Literal[0] != '0' && (rises || e.Operator == token.MINUS) {
			target = e.Left
		}
	}
	if identifier, ok := target.(*ast.Identifier); ok {
		return identifier.Name.String(), rises
	}
	return "", false
}

// repeat runs the rest of a loop whose turns the data counts.
func (x *run) repeat(test, update ast.Expression, body ast.Statement, label string) {
	x.letGrow(body)
	most, isSure := whole(0), false
	var limit *ast.BinaryExpression
	name, rises := stepOf(update)
	if i := slices.IndexFunc(comparisons(test), func(e *ast.BinaryExpression) bool { return orderOps[e.Operator] != "" }); i >= 0 {
		limit = comparisons(test)[i]
		isUpward := limit.Operator == token.LESS || limit.Operator == token.LESS_OR_EQUAL
		x.Aside(func() {
			left, right := x.eval(limit.Left), x.eval(limit.Right)
			from, to := x.toNumber(left), x.toNumber(right)
			if !isUpward {
				from, to = to, from
			}
			most = x.arithmetic(ir.OpAdd, x.truncate(x.arithmetic(ir.OpSub, to, from)), whole(1))
			counter, ok := limit.Left.(*ast.Identifier)
			isSure = ok && counter.Name.String() == name && rises == isUpward && ir.IsBool(x.Is(left, number, nan), true)
		})
	}
	var atStart ir.Expr
	x.Repeat(symexec.Turns{
		Test: func() ir.Expr {
			if isSure {
				x.Aside(func() { isSure = !x.VariesByTurn(x.toNumber(x.eval(limit.Right))) })
				atStart = x.toNumber(x.read(name))
			}
			return x.condition(test)
		},
		Body: func(end, next *symexec.Label) {
			x.within(target{name: label, end: end, next: next}, func() { x.statement(body, "") })
		},
		Advance: func() {
			isSure = isSure && x.Same(atStart, x.toNumber(x.read(name)))
			x.evalOr(update, val{})
		},
		Most: func() (ir.Expr, bool) {
			if isSure {
				return most, true
			}
			return ir.Add(x.notNegative(ir.Coalesce(x.bounded(most), whole(0))), whole(spareTurns)), false
		},
		Outlives: outlivesTurn(x.Depth()),
	})
}

// countUpTo runs a body for each position from 0 that is less than a count.
func (x *run) countUpTo(count ir.Expr, body func(position ir.Expr, end, next *symexec.Label)) {
	loop := &scope{depth: x.Depth()}
	counter := cell(loop, "position")
	position := func() ir.Expr { return x.toNumber(x.Get(counter)) }
	count = x.Name("count", count)
	x.Set(counter, wholeOf(0))
	x.Repeat(symexec.Turns{
		Test:     func() ir.Expr { return ir.IsTrue(x.compare(ir.OpLt, position(), count)) },
		Body:     func(end, next *symexec.Label) { body(position(), end, next) },
		Advance:  func() { x.Set(counter, numberOf(x.countOfUnits(ir.OpAdd, position(), whole(1)))) },
		Most:     func() (ir.Expr, bool) { return count, true },
		Outlives: outlivesTurn(x.Depth()),
	})
	x.Forget(loop)
}

// outlivesTurn accepts what was made outside a loop that opens at some depth, and the plain values that a fold can hold.
func outlivesTurn(depth int) func(any) bool {
	return func(thing any) bool {
		switch thing := thing.(type) {
		case kind:
			return thing != pieces && thing != javaPieces
		case *scope:
			return thing.depth <= depth
		case function:
			return thing.outer == nil || thing.outer.depth <= depth
		case interface{ madeAt() int }:
			return thing.madeAt() <= depth
		}
		return true
	}
}

// letGrow finds the arrays that some code pushes to. From here on each is held as one JSON text.
func (x *run) letGrow(code ast.Node) {
	inside := newUsage()
	inside.visit(reflect.ValueOf(code), 0)
	for _, name := range slices.Sorted(maps.Keys(inside.pushedTo)) {
		for _, f := range x.Get(x.variable(name)).Forms {
			if o, ok := f.Tag.(*object); ok && o.isArray && inside.writes[name] == 0 {
				x.setGrown(o, x.grownJSON(o))
			}
		}
	}
}

// eachElement is forEach, map or filter of an array whose length depends on the data.
func (x *run) eachElement(array form, name string, callback val) val {
	for _, f := range callback.Forms {
		if called, ok := f.Tag.(function); ok {
			x.letGrow(called.literal.Body)
		}
	}
	made := &object{age: x.now(), isArray: true}
	x.setGrown(made, ir.Text("[]"))
	x.countUpTo(x.toNumber(x.member(array.Value(), textOf(ir.Text("length")))), func(position ir.Expr, _, _ *symexec.Label) {
		element := x.Without(x.member(array.Value(), numberOf(position)), undefined)
		result := x.Each(callback, func(f form) val { return x.apply(f, []val{element, numberOf(position), array.Value()}) })
		switch name {
		case "map":
			x.pushGrown(made, result)
		case "filter":
			x.If(x.truthy(result), func() { x.pushGrown(made, element) }, nil)
		}
	})
	if name == "forEach" {
		return just(undefined)
	}
	return just(made)
}

func (x *run) reduce(array form, callback, initial val) val {
	owner := &scope{depth: x.Depth()}
	result := cell(owner, "reduced")
	x.Set(result, initial)
	x.countUpTo(x.toNumber(x.member(array.Value(), textOf(ir.Text("length")))), func(position ir.Expr, _, _ *symexec.Label) {
		args := []val{x.Get(result), x.Without(x.member(array.Value(), numberOf(position)), undefined), numberOf(position), array.Value()}
		x.Set(result, x.Each(callback, func(f form) val { return x.apply(f, args) }))
	})
	defer x.Forget(owner)
	return x.Get(result)
}

// forInData is for-in over what has as many keys as the data says.
func (x *run) forInData(source val, name string, s *ast.ForInStatement, label string) {
	x.letGrow(s.Body)
	source = x.Each(source, func(f form) val {
		switch f = x.settledForm(f); f.Tag {
		case parsedObject, parsedArray, pieces, null, undefined, number, boolean:
		case text:
			x.GiveUpIf(ir.Bool(true), "it loops over the characters of a string")
		default:
			x.Refuse("it loops over the keys of %s", describe(f.Tag))
		}
		return f.Value()
	})
	keys := x.Each(source, func(f form) val {
		if f.Tag == parsedObject {
			return x.ownKeys(f)
		}
		return f.Value()
	})
	count := x.Fold(keys, func(f form) ir.Expr {
		if f.Tag != pieces && f.Tag != parsedArray {
			return whole(0)
		}
		return x.toNumber(x.member(f.Value(), textOf(ir.Text("length"))))
	})
	x.countUpTo(count, func(position ir.Expr, end, next *symexec.Label) {
		key := ir.CastTo(position, varchar)
		if i := slices.IndexFunc(keys.Forms, func(f form) bool { return f.Tag == pieces }); source.May(parsedObject) {
			key = x.Case(x.Is(source, parsedObject), x.Assume(intrinsic.JSElement.Call(keys.Forms[i].Expr, position)), key)
		}
		x.Set(x.variable(name), textOf(key))
		x.within(target{name: label, end: end, next: next}, func() { x.statement(s.Body, "") })
	})
}
