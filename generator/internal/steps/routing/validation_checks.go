package routing

import (
	"cmp"
	"fmt"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var problemNames = map[problem]string{
	isNull: "is_null", tooLong: "too_long", tooShort: "too_short", wrongType: "wrong_type", tooLow: "too_low", tooHigh: "too_high",
	notListed: "not_listed", notNumeric: "not_numeric", lacksStart: "lacks_start", lacksEnd: "lacks_end", hasStart: "has_bad_start",
	hasEnd: "has_bad_end", lacksPattern: "lacks_pattern", hasPattern: "has_bad_pattern", isNotNull: "is_not_null",
}

// checks gathers a column for each way in which a row can fail, in the order in which Kettle tries them.
type checks struct {
	flow     *rules.Flow
	stream   ir.Stream
	failures []rules.Failure
}

func (c *checks) fail(v validation, p problem, when ir.Expr) {
	if ir.IsBool(when, false) {
		return
	}
	var column *ir.Column
	c.stream, column = c.stream.Compute(v.field+"_"+problemNames[p], when)
	c.failures = append(c.failures, rules.Failure{When: column, Field: v.field, Code: cmp.Or(v.code, fmt.Sprintf("KVD%03d", p)), Description: v.description})
}

func (c *checks) add(v validation) error {
	field, err := c.flow.Input.Field(v.field)
	if err != nil {
		return err
	}
	null := c.flow.Values.IsNull(field.Value())
	c.fail(v, isNull, ir.And(ir.Bool(!v.nullAllowed), null))
	c.fail(v, isNotNull, ir.And(ir.Bool(v.onlyNull), ir.Not(null)))
	c.flow.Values.Evidence().Is(evidence.Hint, evidence.OfKind(v.kind), field.Column)
	if v.verifiesKind && v.kind != ir.KindUnknown {
		if err := ir.RequireTypes(field.Column); err != nil {
			return err
		}
		c.fail(v, wrongType, ir.Bool(field.Kind != v.kind))
	}
	// A null passes all other checks.
	fail := func(p problem, when ir.Expr) { c.fail(v, p, ir.And(ir.Not(null), when)) }
	var text ir.Expr
	if v.minLength >= 0 || v.maxLength >= 0 || v.onlyDigits || len(v.patterns) > 0 {
		if text, err = c.flow.Values.Text(field.Value()); err != nil {
			return err
		}
		c.stream, text = c.stream.Compute(field.Name+"_text", text)
	}
	if v.minLength >= 0 {
		fail(tooShort, ir.Compare(ir.OpLt, value.Length(text), ir.Whole(int64(v.minLength))))
	}
	if v.maxLength >= 0 {
		fail(tooLong, ir.Compare(ir.OpGt, value.Length(text), ir.Whole(int64(v.maxLength))))
	}
	if err := c.addComparisons(v, field, fail); err != nil {
		return err
	}
	if v.onlyDigits && !value.IsNumeric(field.Kind) {
		fail(notNumeric, ir.Compare(ir.OpNe, ir.Func("translate", ir.Varchar.Type(), text, ir.Text("0123456789"), ir.Text("")), ir.Text("")))
	}
	for _, check := range v.patterns {
		matches, err := check.pattern.Matches(text)
		if err != nil {
			return err
		}
		if check.wanted {
			matches = ir.Not(matches)
		}
		fail(check.problem, matches)
	}
	return nil
}

func (c *checks) addComparisons(v validation, field ir.Field, fail func(problem, ir.Expr)) error {
	if field.Format.Descending && (v.minimum != nil || v.maximum != nil) {
		return diag.Construct.Gapf("the field has been sorted in descending order, which turns its bounds round")
	}
	for _, bound := range []struct {
		problem problem
		op      ir.Op
		value   *ir.Value
	}{{tooLow, ir.OpLt, v.minimum}, {tooHigh, ir.OpGt, v.maximum}} {
		if bound.value != nil {
			key, limit, err := c.flow.Values.Keys(field.Value(), *bound.value)
			if err != nil {
				return err
			}
			key, limit = value.JavaOperands(bound.op, key, limit)
			fail(bound.problem, ir.Compare(bound.op, key, limit))
		}
	}
	listed, err := c.isListed(v, field)
	if err == nil {
		fail(notListed, ir.Not(listed))
	}
	return err
}

func (c *checks) isListed(v validation, field ir.Field) (ir.Expr, error) {
	if v.sourceStep != "" {
		rows := c.flow.InputFrom(v.sourceStep)
		source, err := rows.Field(v.sourceField)
		if err != nil {
			return nil, err
		}
		key, allowed, err := c.flow.Values.Keys(field.Value(), source.Value())
		if err != nil {
			return nil, err
		}
		rows, column := rows.Where(ir.IsNotNull(allowed)).Compute("allowed", allowed)
		rows, renaming := ir.Stream{Rows: rows.Rows}.Alias(v.sourceStep, column)
		return &ir.Subquery{Kind: ir.Among, Rows: rows.Rows, Column: renaming[column], Operand: key}, nil
	}
	if !v.hasList {
		return ir.Bool(true), nil
	}
	var key ir.Expr
	allowed := make([]ir.Expr, len(v.allowed))
	for i, constant := range v.allowed {
		var err error
		if key, allowed[i], err = c.flow.Values.Keys(field.Value(), constant); err != nil {
			return nil, err
		}
	}
	return isAmong(key, allowed), nil
}
