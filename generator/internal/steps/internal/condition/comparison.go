package condition

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/regex"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// comparison applies a function to a field and to a constant or another field.
type comparison struct {
	left, function, right string
	// isBlank is set where Kettle reads no left field at all, not even an empty name.
	isBlank  bool
	constant *ir.Value
	pattern  *regex.Pattern
}

// opposites holds the functions that order two values.
var opposites = map[ir.Op]ir.Op{
	ir.OpEq: ir.OpNe, ir.OpNe: ir.OpEq, ir.OpLt: ir.OpGe, ir.OpGe: ir.OpLt, ir.OpGt: ir.OpLe, ir.OpLe: ir.OpGt,
}

func readComparison(values value.Env, element rules.Settings) (*comparison, error) {
	c := &comparison{
		left: element.Text("leftvalue"), right: element.Text("rightvalue"),
		function: strings.ToUpper(strings.TrimSpace(element.Text("function"))),
	}
	c.isBlank = c.left == "" && (!values.KeepsEmptyTags() || !element.Has("leftvalue"))
	switch c.function {
	case "TRUE", "IS NULL", "IS NOT NULL":
		element.Ignore("value")
		return c, nil
	case "REGEXP", "LIKE", "IN LIST", "CONTAINS", "STARTS WITH", "ENDS WITH":
	default:
		if _, known := opposites[ir.Op(c.function)]; !known {
			c.function = string(ir.OpEq)
		}
	}
	if element.Has("value") {
		constant, err := readConstant(values, element.Child("value"))
		if err != nil {
			return nil, err
		}
		c.constant = &constant
	}
	if c.function == "REGEXP" || c.function == "LIKE" {
		return c, c.compilePattern(values)
	}
	return c, nil
}

// readConstant reads a value element. Its own mask only prints it; it is saved in a fixed form.
func readConstant(values value.Env, element rules.Settings) (ir.Value, error) {
	element.Ignore("name")
	kind, err := value.KindNamed(element.Text("type"))
	if err != nil {
		return ir.Value{}, err
	}
	if kind == ir.KindUnknown {
		kind = ir.KindString
	}
	format := value.FormatTags{Mask: "mask", Length: "length", Precision: "precision"}.Read(element)
	format.Unmasked = false
	text := element.Text("text")
	if element.Flag("isnull") || text == "" && (kind != ir.KindString || !rules.IsEmptyText(values, element, "text")) {
		return value.Null(kind, format), nil
	}
	saved := ir.Format{Decimal: ".", Trim: ir.TrimBoth}
	switch kind {
	case ir.KindString:
		saved.Trim = ""
	case ir.KindDate:
		saved.Mask = value.PlainDateMask
	case ir.KindTimestamp:
		return ir.Value{}, diag.Construct.Gapf("a condition has a Timestamp constant, which Kettle does not load")
	}
	constant, err := values.Constant(text, kind, saved)
	if err != nil && diag.AsGap(err).Code == diag.KettleFails {
		return value.Null(kind, format), nil // Kettle loads a constant that it cannot read as null.
	}
	constant.Format = format
	return constant, err
}

// canBeNegated is false without a left field, where Kettle gives false before it looks at the negation.
func (c *comparison) canBeNegated(stream ir.Stream) bool {
	return c.function == "TRUE" || stream.Index(c.left) >= 0
}

func (c *comparison) lower(values value.Env, stream ir.Stream) (Test, error) {
	if c.function == "TRUE" {
		return decided(ir.Bool(true)), nil
	}
	index := stream.Index(c.left)
	if index < 0 {
		values.Evidence().Wants(c.left)
		return decided(ir.Bool(false)), nil
	}
	left := stream.Fields[index].Value()
	switch c.function {
	case "IS NULL":
		return decided(values.IsNull(left)), nil
	case "IS NOT NULL":
		return decided(values.IsNull(left)).negated(), nil
	}
	right, err := c.rightValue(stream)
	if err != nil {
		return Test{}, err
	}
	if _, orders := opposites[ir.Op(c.function)]; orders {
		return order(values, ir.Op(c.function), left, right)
	}
	values.Evidence().Is(evidence.Hint, evidence.Text, left.Expr)
	matches, err := c.matches(values, left, right)
	if err != nil {
		return Test{}, err
	}
	return decided(matches), nil
}

func (c *comparison) rightValue(stream ir.Stream) (ir.Value, error) {
	switch {
	case c.constant != nil && (c.right == "" || !ir.IsNullLiteral(c.constant.Expr)):
		return *c.constant, nil
	case c.right == "":
		return ir.Value{}, diag.KettleFails.Gapf("a condition compares %q with nothing", c.left)
	}
	field, err := stream.Field(c.right)
	return field.Value(), err
}

func order(values value.Env, op ir.Op, left, right ir.Value) (Test, error) {
	holds, err := values.Holds(op, left, right)
	if err != nil {
		return Test{}, err
	}
	fails, err := values.Holds(opposites[op], left, right)
	if err != nil {
		return Test{}, err
	}
	test, isNull := Test{True: holds, False: fails}, decided(values.IsNull(left))
	if op != ir.OpLt && op != ir.OpLe || ir.IsBool(isNull.True, false) {
		return test, nil
	}
	if isLess, err := nullIsLess(values.Settings); err != nil || isLess {
		return test, err
	}
	return test.and(isNull.negated()), nil
}

const nullsAreNotZero = "KETTLE_FILTER_TREAT_NULLS_AS_NOT_ZERO"

var versionUnclear = diag.Define(diag.Code{
	ID: "G102", Title: "Kettle's treatment of null is needed", Cause: diag.NeedsInput,
	Doc: "From Kettle 8.3 to 9.3, whether a condition takes null for less than a value depends on the service pack. " +
		"Say so in a file under `kettle.properties`: `" + nullsAreNotZero + "=N` if it does, and `Y` if it does not.",
	Example: "Filter rows on `amount < 0`, where `amount` can be null, with `version: \"9.1\"`.",
})

// nullIsLess reports whether < and <= pass a null on the left. Kettle 8.0 stopped them, and 9.4 has them again.
func nullIsLess(kettle value.Settings) (bool, error) {
	_, isSet := kettle.Properties[nullsAreNotZero]
	switch {
	case !kettle.AtLeast(8, 0), kettle.Major == 9 && kettle.Minor == 4:
		return true, nil
	case !kettle.AtLeast(8, 3):
		return false, nil
	case !kettle.AtLeast(9, 4) && !isSet:
		return false, versionUnclear.Gapf("in Kettle %d.%d, null may or may not be less than a value", kettle.Major, kettle.Minor).Needing(nullsAreNotZero)
	}
	return !kettle.Property(nullsAreNotZero), nil
}
