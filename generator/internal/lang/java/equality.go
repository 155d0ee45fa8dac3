package java

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// pairwise is true where two values are both null, or of one class and alike by a test.
func (in *interpreter) pairwise(a, b val, alike func(c class, x, y ir.Expr) ir.Expr) ir.Expr {
	if a.May(unknownClass, symexec.Stale) || b.May(unknownClass, symexec.Stale) {
		in.cannot("this comparison", a, b)
	}
	return in.Fold(a.Value, func(x symexec.Form) ir.Expr {
		return in.Fold(b.Value, func(y symexec.Form) ir.Expr {
			c, isHeld := x.Tag.(class)
			switch {
			case isA(x.Tag, dateClass) && isA(y.Tag, dateClass):
				return alike(dateClass, x.Expr, y.Expr)
			case x.Tag != y.Tag || x.Tag == nullClass:
				return ir.Bool(x.Tag == y.Tag)
			case !isHeld:
				in.cannot("comparing objects")
			}
			return alike(c, x.Expr, y.Expr)
		})
	})
}

// equals is Objects.equals: a Long equals no Integer.
func (in *interpreter) equals(a, b val) ir.Expr {
	return in.pairwise(a, b, func(c class, x, y ir.Expr) ir.Expr {
		switch c {
		case dateClass:
			byTime, err := jdk.DatesEqual(in.dateClassOf(a, x), in.dateClassOf(b, y))
			if in.Must(err); !byTime {
				return ir.Bool(false)
			}
		case doubleClass:
			return ir.Eq(value.InJavaOrder(x), value.InJavaOrder(y))
		case decimalClass:
			if !in.scaled[in.Definition(x)] || !in.scaled[in.Definition(y)] {
				in.Refuse("BigDecimal's equals also compares places, which depend on the data; call compareTo")
			}
			return ir.And(ir.Bool(ir.TypeOf(x).Scale == ir.TypeOf(y).Scale), ir.Eq(x, y))
		}
		return in.compare("==", x, y)
	})
}

func (in *interpreter) dateClassOf(v val, date ir.Expr) jdk.DateClass {
	switch {
	case !v.May(dateClass):
		return jdk.SQLTimestamp
	case v.May(timestampClass):
		return jdk.EitherClass
	}
	return jdk.ClassOf(in.input.Rows, in.Definition(date))
}

// same is the operator ==.
func (in *interpreter) same(a, b val) ir.Expr {
	switch {
	case a.typ == "null" || b.typ == "null":
		if a.May(symexec.Stale) || b.May(symexec.Stale) {
			in.cannot("this comparison", a, b)
		}
		return ir.And(in.Is(a.Value, nullClass), in.Is(b.Value, nullClass))
	case !isPrimitive(a) && !isPrimitive(b):
		return in.pairwise(a, b, in.sameObject)
	case a.class() == b.class() && (a.class() == booleanClass || in.isPlainChar(a) || in.isPlainChar(b)):
		return in.compare("==", in.expr(a, a.class()), in.expr(b, a.class()))
	}
	c := in.promoted("==", a, b)
	return in.compare("==", in.number(a, c), in.number(b, c))
}

// isPlainChar reports whether a value is a constant char that can be compared as a text. A question mark cannot, because it also
// stands for half of a character.
func (in *interpreter) isPlainChar(v val) bool {
	form, isOnly := v.Only()
	if !isOnly || form.Tag != charClass {
		return false
	}
	known, ok := in.Constant(form.Expr)
	return ok && known != "?"
}

// sameObject is true where two references are to one object. That is known for texts of the source, which Java keeps once,
// and for a value fresh from a database, which is a new object unless it is a Long from -128 to 127.
func (in *interpreter) sameObject(c class, x, y ir.Expr) ir.Expr {
	left, right := in.sources(x), in.sources(y)
	isInterned := func(e ir.Expr) bool { return in.interned[e] }
	isBox := c == longClass || c == intClass || c == booleanClass
	switch {
	case isBox && in.constructsBoxes:
	case c == booleanClass, c == stringClass && all(left, isInterned) && all(right, isInterned):
		return in.compare("==", x, y)
	case in.areApart(left, right) || in.areApart(right, left):
		return ir.And(ir.Bool(isBox), ir.Eq(x, y), ir.Compare(ir.OpBetween, x, ir.Whole(-128), ir.Whole(127)))
	}
	in.Refuse("== compares two %s objects, not their values, and they may or may not be one object; call equals", c)
	return nil
}

func all(exprs []ir.Expr, accepts func(ir.Expr) bool) bool {
	return !slices.ContainsFunc(exprs, func(e ir.Expr) bool { return !accepts(e) })
}

// sources lists the expressions that a value is one of.
func (in *interpreter) sources(e ir.Expr) []ir.Expr {
	in.Spend(4)
	switch e := in.Definition(e).(type) {
	case *ir.Case:
		var found []ir.Expr
		for i, operand := range ir.Operands(e) {
			if (i%2 == 1 || i == 2*len(e.Whens)) && !ir.IsNullLiteral(operand) {
				found = append(found, in.sources(operand)...)
			}
		}
		return found
	case *ir.Call:
		if e.Func == "coalesce" {
			var found []ir.Expr
			for _, operand := range e.Args {
				found = append(found, in.sources(operand)...)
			}
			return found
		}
	case *ir.Cast:
		return in.sources(e.Value)
	}
	return []ir.Expr{in.Definition(e)}
}

// areApart reports whether the first values are fresh from a database, and the others cannot be the same objects.
func (in *interpreter) areApart(fresh, others []ir.Expr) bool {
	var stored []*ir.Column
	for _, e := range fresh {
		if stored = append(stored, scannedAs(in.input.Rows, e)); stored[len(stored)-1] == nil {
			return false
		}
	}
	// A method such as trim may return the very object that it was called on.
	return all(others, func(other ir.Expr) bool {
		return !in.Reaches(other, func(e ir.Expr) bool {
			isField := slices.ContainsFunc(in.input.Fields, func(field ir.Field) bool { return field.Column == e })
			return isField && (scannedAs(in.input.Rows, e) == nil || slices.Contains(stored, scannedAs(in.input.Rows, e)))
		}, map[ir.Expr]bool{})
	})
}

// scannedAs gives the table's column that an expression is, if it has come straight from there.
func scannedAs(rows ir.Relation, e ir.Expr) *ir.Column {
	column, ok := e.(*ir.Column)
	if !ok {
		return nil
	}
	switch rows := rows.(type) {
	case *ir.Scan:
		if slices.Contains(rows.Columns, column) {
			return column
		}
	case *ir.Named:
		return scannedAs(rows.Input, e)
	case *ir.Filter:
		return scannedAs(rows.Input, e)
	case *ir.Alias:
		if i := slices.Index(rows.Columns, column); i >= 0 {
			return scannedAs(rows.Input, rows.From[i])
		}
	case *ir.Extend:
		for _, binding := range slices.Backward(rows.Bindings) {
			if binding.Column == e {
				e = binding.Value
			}
		}
		return scannedAs(rows.Input, e)
	}
	return nil
}
