package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var assumedSerial = diag.Define(diag.Code{
	ID: "K903", Title: "a key is assumed to be serial",
	Doc: "An insert leaves out a whole-number column that is named as its table's key, and no DDL says what the database stores there. " +
		"It is taken to be a serial column. In an adopted table, the load fails with `assumed_type` unless each stored row has a number of its own.",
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
	return NamesKey(t.Version.Table.Name.Name, column.Name)
}

var (
	nameWord = regexp.MustCompile(`\p{Lu}?[\p{Ll}\d]+|[\p{Lu}\d]+`)
	keyWords = []string{"id", "sk", "pk", "key"}
)

// NamesKey reports whether a column's name is that of its own table's key, as id, sk_age and age_key are in dim_ages.
func NamesKey(table, column string) bool {
	wordsOf := func(name string) []string {
		return strings.Fields(strings.ToLower(strings.Join(nameWord.FindAllString(name, -1), " ")))
	}
	words := wordsOf(column)
	rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(keyWords, word) })
	own := slices.DeleteFunc(wordsOf(table), func(word string) bool { return len(word) == 1 || word == "dim" || word == "tbl" })
	if len(rest) != len(words)-1 || len(rest) > len(own) {
		return false
	}
	// In order_lines, order_id is another table's. A word for the kind of key tells that it is not.
	if len(rest) > 0 && len(rest) < len(own) && slices.Contains(words, "id") {
		return false
	}
	return slices.EqualFunc(rest, own[:len(rest)], func(one, many string) bool { return many == one || many == one+"s" || many == one+"es" })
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
