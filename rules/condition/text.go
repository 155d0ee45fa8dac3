package condition

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var (
	boolean = ir.Boolean.Type()
	bigint  = ir.BigInt.Type()
	varchar = ir.Varchar.Type()
)

// matches applies one of the functions that look at the text of both sides, whatever their types.
func (c *comparison) matches(values value.Env, left, right ir.Value) (ir.Expr, error) {
	text, err := values.PlainText(left)
	if err != nil {
		return nil, err
	}
	if c.function == "IN LIST" {
		list, err := values.Text(right)
		if err != nil {
			return nil, err
		}
		return inList(text, list), nil
	}
	part, err := values.PlainText(right)
	if err != nil {
		return nil, err
	}
	switch c.function {
	case "CONTAINS":
		return needing(part, text, ir.Compare(ir.OpGt, ir.Func("strpos", bigint, text, part), ir.Whole(0))), nil
	case "STARTS WITH":
		return needing(part, text, ir.Func("starts_with", boolean, text, part)), nil
	case "ENDS WITH":
		return endsWith(text, part), nil
	}
	return c.matchesPattern(values, left, text, part)
}

// needing fails where there is a text but no part to look for, as Kettle does.
func needing(part, text, found ir.Expr) ir.Expr {
	missing := ir.And(ir.IsNull(part), ir.IsNotNull(text))
	return ir.If(missing, ir.Fail(ir.Text("A condition looks for null in a text"), boolean), found)
}

func endsWith(text, end ir.Expr) ir.Expr {
	if literal, ok := ir.AsLiteral(end); ok && literal.Text != "" && !strings.ContainsAny(literal.Text, `%_\`) {
		return ir.Compare(ir.OpLike, text, ir.Text("%"+literal.Text))
	}
	start := ir.Add(ir.Sub(ir.Func("length", bigint, text), ir.Func("length", bigint, end)), ir.Whole(1))
	tail := ir.Func("substr", varchar, text, ir.Func("greatest", bigint, start, ir.Whole(1)))
	return ir.And(ir.Compare(ir.OpNe, text, ir.Text("")), ir.Eq(tail, end))
}

// inList splits a list at the semicolons that follow no backslash, and drops every backslash.
func inList(text, list ir.Expr) ir.Expr {
	literal, ok := ir.AsLiteral(list)
	if !ok {
		return ir.CallMacro("kettle_in_list", boolean, text, list)
	}
	args, item := []ir.Expr{text}, ""
	for piece := range strings.SplitAfterSeq(literal.Text, ";") {
		if item += piece; item != "" && !strings.HasSuffix(item, `\;`) {
			args, item = append(args, ir.Text(strings.ReplaceAll(strings.TrimSuffix(item, ";"), `\`, ""))), ""
		}
	}
	if item != "" {
		args = append(args, ir.Text(strings.ReplaceAll(item, `\`, "")))
	}
	if len(args) == 1 {
		return ir.Bool(false)
	}
	return ir.Compare(ir.OpIn, args...)
}

func (c *comparison) matchesPattern(_ value.Env, _ ir.Value, _, _ ir.Expr) (ir.Expr, error) {
	return nil, diag.Construct.Gapf("a condition uses %s", c.function)
}
