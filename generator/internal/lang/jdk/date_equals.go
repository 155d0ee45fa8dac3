package jdk

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// DateClass is the class of the object in a Date field.
type DateClass int

// The classes.
const (
	EitherClass DateClass = iota
	// PlainDate is java.util.Date, which the steps make.
	PlainDate
	// SQLTimestamp is java.sql.Timestamp, which a database's driver gives even for a day.
	SQLTimestamp
)

// DatesEqual reports whether equals compares two dates by their time. If not, it is false: a Timestamp equals no plain Date,
// although a plain Date equals a Timestamp. The error is a gap.
func DatesEqual(left, right DateClass) (byTime bool, err error) {
	switch {
	case left == PlainDate, right == SQLTimestamp:
		return true, nil
	case left == SQLTimestamp && right == PlainDate:
		return false, nil
	}
	return false, diag.Construct.Gapf("it asks whether two dates are equal, which in Java depends on whether a database gave them; compare their difference with 0")
}

// NewDate marks a date that a step gives as a new object, even if its value is that of a field.
func NewDate(date ir.Expr) ir.Expr {
	if _, isField := date.(*ir.Column); !isField {
		return date
	}
	return &ir.Conversion{From: ir.KindDate, To: ir.KindDate, Result: date}
}

var (
	// readingSteps hand on the objects of the driver.
	readingSteps = []string{"TableInput", "DBJoin", "DBLookup"}
	// cachingSteps may or may not rebuild the objects that they look up.
	cachingSteps = []string{"StreamLookup", "DimensionLookup", "JoinRows"}
)

// ClassOf follows a date back through some rows, to the step that has read or made it.
func ClassOf(rows ir.Relation, date ir.Expr) DateClass {
	if call, ok := intrinsic.ExistingTime.Match(date); ok && ir.TypeOf(call.Args[0]).Base == ir.Date {
		date = call.Args[0]
	}
	steps := map[ir.Relation]string{}
	for _, node := range slices.Backward(ir.PostOrder(nil, rows)) {
		column, isColumn := date.(*ir.Column)
		if !isColumn {
			break
		}
		step := steps[node]
		if named, ok := node.(*ir.Named); ok && named.Origin != nil {
			step = named.Origin.Type
		}
		for _, input := range ir.Inputs(node) {
			steps[input] = step
		}
		own, _ := ir.Defines(node)
		switch i := slices.Index(own, column); {
		case i < 0:
		case slices.Contains(readingSteps, step):
			return SQLTimestamp
		case slices.Contains(cachingSteps, step):
			return EitherClass
		default:
			date = definition(node, i)
		}
	}
	return classMadeBy(rows, date)
}

// definition gives what one of a node's own columns is, or nil if it may be one of several things.
func definition(node ir.Relation, i int) (e ir.Expr) {
	switch node := node.(type) {
	case *ir.Extend:
		e = node.Bindings[i].Value
		for _, earlier := range slices.Backward(node.Bindings[:i]) {
			if earlier.Column == e {
				e = earlier.Value
			}
		}
	case *ir.Alias:
		e = node.From[i]
	case *ir.Values:
		e = ir.Null(timestamp) // any constant
	}
	return e
}

// classMadeBy is EitherClass for an expression that may give back the object of an operand.
func classMadeBy(rows ir.Relation, date ir.Expr) DateClass {
	switch e := date.(type) {
	case *ir.Case:
		var classes []DateClass
		for _, result := range ir.Operands(e) {
			if ir.TypeOf(result).IsTemporal() && !ir.IsNullLiteral(result) && !intrinsic.Calls(result, intrinsic.Fail) {
				classes = append(classes, ClassOf(rows, result))
			}
		}
		if classes = slices.Compact(classes); len(classes) == 1 {
			return classes[0]
		}
	case *ir.Literal, *ir.Cast:
		return PlainDate
	case *ir.Conversion:
		if e.From != ir.KindTimestamp {
			return PlainDate
		}
	case *ir.Macro:
		if !intrinsic.Calls(e, intrinsic.First, intrinsic.Last) {
			return PlainDate
		}
	}
	return EitherClass
}
