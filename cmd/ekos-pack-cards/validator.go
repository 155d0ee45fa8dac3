package main

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Kettle reads a number's first four digits to find the card's type, and fails if there are fewer.
const prefixLength = 4

var asciiDigits = diag.Define(diag.Code{ID: "CARDS1", Title: "only 0 to 9 count as digits"})

var validator = rules.Rule{Types: []string{"CreditCardValidator"}, Title: "Credit card validator", Describe: describe}

func describe(step *rules.Step) (rules.Lowering, error) {
	if !step.Settings.Flag("onlydigits") {
		return nil, diag.Construct.Gapf("it keeps the other characters of a card's number")
	}
	check := check{number: step.Settings.Text("fieldname")}
	var err error
	for i, setting := range []string{"resultfieldname", "cardtype", "notvalidmsg"} {
		if check.results[i], err = step.Variables.Expand(step.Settings.Text(setting)); err != nil {
			return nil, err
		}
	}
	if check.results[0] == "" {
		return nil, diag.KettleFails.Gapf("it names no result field")
	}
	step.Note(asciiDigits, "")
	return check.lower, nil
}

type check struct {
	number string
	// results are the fields for the verdict, the card's type and the message. The last two may be empty.
	results [3]string
}

func (c check) lower(flow *rules.Flow) error {
	field, err := flow.Input.Field(c.number)
	if err != nil {
		return err
	}
	if err := ir.RequireTypes(field.Column); err != nil {
		return err
	}
	if field.Kind != ir.KindString {
		return diag.Construct.Gapf("the card's number is a %s, not a String", field.Kind)
	}
	rows, digits := flow.Input.Compute("digits", ir.CallMacro("cards_digits", ir.Varchar.Type(), field.Column))
	length := ir.Func("length", ir.BigInt.Type(), digits)
	rows = flow.Check(rows, rules.Failure{
		When:    ir.Compare(ir.OpBetween, length, ir.Whole(1), ir.Whole(prefixLength-1)),
		Message: "a card's number has fewer than four digits", Field: c.results[0], Code: "CreditCardValidator001",
	})
	isValid := ir.IsTrue(ir.CallMacro("cards_luhn", ir.Boolean.Type(), digits))
	rows = rows.Add(c.results[0], ir.Value{Expr: isValid, Kind: ir.KindBoolean})
	for _, name := range c.results[1:] {
		// Such a field disables only a table that stores it.
		if gap := diag.Construct.Gapf("the field %q is not translated", name); name != "" {
			rows = rows.Add(name, value.String(&ir.Unavailable{Type: ir.Varchar.Type(), Gap: gap}))
		}
	}
	flow.Emit(rows)
	return nil
}
