package lower

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var untranslatedCheck = diag.Define(diag.Code{
	ID: "G307", Title: "a check constraint is not translated", Cause: diag.Unsupported,
	Doc: "The written table has a check constraint that no SQL is known for, so the model could load a row which the database refuses. " +
		"If you can do without the check, take it out of the connection's `ddl`.",
	Example: "`check (is_valid_iban(account))`",
})

// checked fails a write, as the database would, on a row that breaks a check constraint. The error is a gap.
func (s *step) checked(flow *rules.Flow, written rules.TableWrite, rows ir.Stream) (ir.Stream, error) {
	if !storesRows(written) {
		return rows, nil
	}
	schema := written.Version.Schema
	for _, text := range schema.Checks {
		in := sql.Database{Values: flow.Values, Connection: &s.tables[written.Table].Connection.Kettle.Connection}
		check, err := sql.ParseCheck(text, in.Connection.Dialect)
		var fails ir.Expr
		if err == nil {
			fails, err = check.Fails(in, schema, rows.Fields)
		}
		if err != nil {
			return rows, untranslatedCheck.Gapf("in a check constraint of %s, %s", written.Table.Name, diag.AsGap(err).Reason)
		}
		rows = table.Refuse(rows, fails, "a row breaks a check constraint of "+written.Table.Name)
	}
	return rows, nil
}

func storesRows(written rules.TableWrite) bool {
	return written.Version != nil && written.Write.Effect != ir.Delete && !ir.IsEmpty(written.Write.Rows)
}
