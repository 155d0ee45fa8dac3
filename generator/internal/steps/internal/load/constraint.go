package load

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Refuses gives the condition that the table refuses a row for its values, for a step that carries on after such rows.
// The error is a gap.
func (t Table) Refuses(rows ir.Stream, assignments []Assignment) (ir.Stream, ir.Expr, error) {
	schema, misfits := t.Version.Schema, refused(assignments)
	assigned := func(name string) int {
		return slices.IndexFunc(assignments, func(a Assignment) bool { return strings.EqualFold(a.Column.Name, name) })
	}
	isAssigned := func(name string) bool { return assigned(name) >= 0 }
	if i := slices.IndexFunc(schema.Referring(), isAssigned); i >= 0 {
		return rows, nil, diag.Construct.Gapf("it carries on after refused rows, and the column %q has a foreign key", schema.Referring()[i])
	}
	refusals := []ir.Expr{misfits}
	for _, text := range schema.Checks {
		check, err := sql.ParseCheck(text, t.Connection.Dialect)
		if err != nil {
			return rows, nil, diag.Construct.Gapf("it carries on after refused rows, and a check constraint of its table is not translated")
		}
		if !slices.ContainsFunc(check.Columns, isAssigned) {
			continue
		}
		var fields []ir.Field
		for _, name := range slices.Compact(slices.Sorted(slices.Values(check.Columns))) {
			if !isAssigned(name) {
				return rows, nil, diag.Construct.Gapf("it carries on after refused rows, and a check constraint reads the column %q, which it does not write", name)
			}
			field, stored := ir.Field{Name: name}, assignments[assigned(name)].Stored
			rows, field.Column = rows.Compute("checked_"+name, ir.If(misfits, ir.Null(ir.TypeOf(stored)), stored))
			fields = append(fields, field)
		}
		fails, err := check.Fails(sql.Database{Values: t.Values, Connection: t.Connection}, schema, fields)
		if err != nil {
			return rows, nil, err
		}
		refusals = append(refusals, fails)
	}
	return rows, ir.Or(refusals...), nil
}
