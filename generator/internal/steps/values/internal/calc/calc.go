// Package calc holds the functions of the Calculator step.
package calc

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Constant is the function whose field A is no field, but the text of its result.
const Constant = "CONSTANT"

var (
	varchar   = ir.Varchar.Type()
	bigint    = ir.BigInt.Type()
	double    = ir.Double.Type()
	timestamp = ir.Timestamp.Type()
)

// Function is one of the step's calculations.
type Function struct {
	// Needs counts the fields that must be given, and UsualKind is the result's type where the line names none.
	Needs     int
	UsualKind ir.Kind
	// compute gives the result before it is converted to the line's type. Its format does not matter.
	compute func(*call) ir.Value
}

// Named finds a function by the name under which it is saved. The error is a gap.
func Named(name string) (Function, error) {
	for _, functions := range []map[string]Function{arithmetic, roundings, dates, texts} {
		if function, ok := functions[name]; ok {
			return function, nil
		}
	}
	return Function{}, diag.Construct.Gapf("no SQL is known for the function %s", name)
}

// Apply computes a line whose result has the given type and format. The error is a gap.
func (f Function) Apply(values value.Env, operands [3]ir.Value, kind ir.Kind, format ir.Format) (value.Checked, error) {
	c := &call{Env: values, a: operands[0], b: operands[1], c: operands[2], kind: kind, format: format}
	var needed, present []ir.Expr
	for _, operand := range operands[:f.Needs] {
		needed, present = append(needed, operand.Expr), append(present, ir.IsNotNull(operand.Expr))
	}
	values.Evidence().Matters(needed...)
	if err := ir.RequireTypes(needed...); err != nil {
		return value.Checked{}, err
	}
	c.reached = ir.And(present...)
	result := f.compute(c)
	if c.err != nil {
		return value.Checked{}, c.err
	}
	return c.finish(result)
}

// call is one use of a function. It keeps the first gap, so that a function reads as a formula.
type call struct {
	value.Env
	a, b, c ir.Value
	kind    ir.Kind
	format  ir.Format
	// reached holds for the rows on which Kettle looks at the operands: by default, those where none is null.
	reached ir.Expr
	// raised are failures that the result must raise; selfRaised are those that a conversion or a division inside it raises.
	raised     []ir.When
	selfRaised []ir.Expr
	// mayNotBeFinite is set once a Number is divided by what may be zero.
	mayNotBeFinite bool
	err            error
}

// finish makes the result fail where Kettle does, and gives it the line's type.
func (c *call) finish(result ir.Value) (value.Checked, error) {
	var fails []ir.Expr
	var guards []ir.When
	if len(c.selfRaised) > 0 {
		fails = append(fails, ir.And(c.reached, ir.Or(c.selfRaised...)))
	}
	for _, raised := range c.raised {
		fails = append(fails, raised.If)
		guards = append(guards, ir.When{If: raised.If, Then: ir.Fail(raised.Then, result.Type())})
	}
	result.Expr = ir.Choose(guards, result.Expr)
	result.Format = ir.Format{Mask: c.format.Mask, Unmasked: true, Decimal: c.format.Decimal, Grouping: c.format.Grouping, Currency: c.format.Currency}
	converted, err := c.Convert(result, c.kind, c.format)
	if err != nil {
		return converted, err
	}
	if c.mayNotBeFinite && c.kind == ir.KindInteger {
		converted.Expr = intrinsic.QuotientAsInteger.Call(result.Expr)
	}
	if converted.Fails != nil {
		fails = append(fails, converted.Fails)
	}
	converted.Expr, converted.Fails = heldAs(converted.Expr, c.kind), ir.Or(fails...)
	return converted, nil
}

// heldAs widens a whole number that stands for a Number or a BigNumber.
func heldAs(number ir.Expr, kind ir.Kind) ir.Expr {
	switch held := ir.TypeOf(number); {
	case held.IsWhole() && kind == ir.KindNumber:
		return ir.CastTo(number, double)
	case held.IsWhole() && kind == ir.KindBigNumber:
		return ir.CastTo(number, ir.DecimalType(held.Digits()))
	}
	return number
}

// refuse records a gap, and gives a value to carry on with.
func (c *call) refuse(err error) ir.Value {
	if c.err == nil {
		c.err = err
	}
	return value.Null(ir.KindString, ir.Format{})
}

func (c *call) refuseTypeOfA() ir.Value {
	return c.refuse(diag.KettleFails.Gapf("the function does not take a field A of type %s", c.a.Kind))
}

// failIf makes the calculation fail on some rows.
func (c *call) failIf(condition ir.Expr, message string) {
	if !ir.IsBool(condition, false) {
		c.raised = append(c.raised, ir.When{If: condition, Then: ir.Text(message)})
	}
}

// convert gives an operand another type. Empty text becomes null.
func (c *call) convert(operand ir.Value, kind ir.Kind) ir.Expr {
	converted, err := c.Convert(operand, kind, ir.Format{})
	if err != nil {
		c.refuse(err)
		return value.Null(kind, ir.Format{}).Expr
	}
	if converted.Fails == nil {
		return converted.Expr
	}
	c.selfRaised = append(c.selfRaised, converted.Fails)
	return ir.If(c.reached, converted.Expr, nil)
}

// as is convert for a function that fails on the null which empty text becomes.
func (c *call) as(operand ir.Value, kind ir.Kind) ir.Expr {
	if operand.Kind == ir.KindString && kind != ir.KindString {
		c.failIf(ir.And(c.reached, equals(c.convert(operand, ir.KindString), ir.Text(""))), "Calculator cannot compute with empty text")
	}
	return c.convert(operand, kind)
}

// equals is ir.Eq, but settles constants of text and whole numbers at once.
func equals(a ir.Expr, b *ir.Literal) ir.Expr {
	if literal, ok := ir.AsLiteral(a); ok && literal.Type.Base == b.Type.Base {
		return ir.Bool(!literal.Null && literal.Text == b.Text)
	}
	return ir.Eq(a, b)
}

func integer(e ir.Expr) ir.Value { return ir.Value{Expr: e, Kind: ir.KindInteger} }
