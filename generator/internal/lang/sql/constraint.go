package sql

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Check is a check constraint of a table.
type Check struct {
	condition syntax.Expr
	// Columns names those that it reads.
	Columns []string
}

// ParseCheck reads one of ir.Schema's Checks. The error is a gap.
func ParseCheck(text string, dialect ir.Dialect) (Check, error) {
	query, err := ParseQuery(ir.PlainText("select 1 where "+text), dialect)
	if err != nil {
		return Check{}, err
	}
	body, ok := query.tree.Body.(*syntax.Select)
	if !ok || body.Where == nil || query.Parameters() > 0 || len(query.uses.Tables) > 0 {
		return Check{}, scalar.Untranslated.Gapf("a condition that is hidden, or reads more than its row, is not translated")
	}
	check := Check{condition: body.Where}
	syntax.Any(body.Where, func(e syntax.Expr) bool {
		if column, ok := e.(*syntax.Column); ok {
			check.Columns = append(check.Columns, column.Name)
		}
		return false
	})
	return check, nil
}

// Fails gives the condition that a row breaks the constraint. The fields are columns of the table. The error is a gap.
func (c Check) Fails(in Database, schema *ir.Schema, fields []ir.Field) (ir.Expr, error) {
	var declared []ir.TableColumn
	var held []*ir.Column
	for _, field := range fields {
		if column, ok := schema.Column(field.Name); ok && slices.ContainsFunc(c.Columns, func(name string) bool { return strings.EqualFold(name, field.Name) }) {
			declared, held = append(declared, column), append(held, field.Column)
		}
	}
	// What the constraint assumes changes no row, and so no label.
	in.Values.Notes = &diag.Notes{}
	binder := in.binder()
	return ir.IsTrue(ir.Not(binder.RowCondition(c.condition, declared, held))), binder.Err()
}
