package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var assumedSerial = diag.Define(diag.Code{
	ID: "K903", Title: "a key is assumed to be serial",
	Doc: "An insert leaves out a whole-number column that is named as its table's key, and no DDL says what the database stores there. " +
		"It is taken to be a serial column. The load fails with `assumed_type` unless each stored row has a number of its own.",
	Example: "The column `id` or `customer_id` of the adopted table `customers`.",
})

// IsSerial reports whether the database numbers a column that an insert leaves out, or is assumed to.
func (t Target) IsSerial(column ir.TableColumn) bool { return column.Serial || t.seemsSerial(column) }

// HasSerial reports whether a table has such a column.
func HasSerial(version *ir.Version) bool {
	return slices.ContainsFunc(version.Schema.Columns, Target{Version: version}.IsSerial)
}

// seemsSerial reports whether a column whose default is not known can be taken for the table's counter.
// Only an adopted table has rows that could show otherwise.
func (t Target) seemsSerial(column ir.TableColumn) bool {
	unknown, isUnknown := column.Default.(*ir.Unavailable)
	if !isUnknown || unknown.Gap.Code != diag.UnknownType || !t.Version.Table.Adopted || !column.Type.IsWhole() ||
		slices.ContainsFunc(t.Version.Schema.Columns, func(c ir.TableColumn) bool { return c.Serial }) {
		return false
	}
	if _, hasID := t.Version.Schema.Column("id"); hasID {
		return strings.EqualFold(column.Name, "id")
	}
	bare := func(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "") }
	name, table := bare(column.Name), bare(t.Version.Table.Name.Name)
	return slices.ContainsFunc([]string{table, strings.TrimSuffix(table, "s")}, func(one string) bool { return name == one+"id" || name == "id"+one })
}

// assumingSerial gives a number, or fails where the stored rows show that the column is not serial.
func (t Target) assumingSerial(column ir.TableColumn, number ir.Expr) ir.Expr {
	t.Values.Notes.Add(assumedSerial, column.Name)
	scan := t.Version.Scan()
	numbers := ir.CountRows()
	numbers.Args, numbers.Distinct = []ir.Expr{scan.Column(column.Name)}, true
	lacking := ir.Bind("lacks_numbers", ir.Compare(ir.OpLt, numbers, ir.CountRows()))
	isRefuted := &ir.Subquery{Kind: ir.Scalar, Rows: &ir.Group{Input: scan, Bindings: []ir.Binding{lacking}}, Column: lacking.Column}
	message := fmt.Sprintf("assumed_type: in %s, %s was assumed to be serial, and is null or repeats. Run `ekos-gen catalog`, or list the table's DDL",
		t.Version.Table.Name.Name, column.Name)
	return ir.If(isRefuted, ir.Fail(ir.Text(message), column.Type), number)
}
