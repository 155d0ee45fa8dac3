package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules/internal/load"
)

func assignmentTo(assignments []load.Assignment, column string) int {
	return slices.IndexFunc(assignments, func(a load.Assignment) bool { return strings.EqualFold(a.Column.Name, column) })
}

// keysAtRisk lists the table's unique keys that inserting the rows could repeat.
func keysAtRisk(target load.Table, rows ir.Stream, assignments []load.Assignment) [][]string {
	return slices.DeleteFunc(slices.Clone(load.UniqueKeys(target.Version.Schema)), func(key []string) bool {
		var copied []*ir.Column
		for _, name := range key {
			column, _ := target.Version.Schema.Column(name)
			switch i := assignmentTo(assignments, name); {
			case i < 0 && (column.Serial || column.Default == nil):
				return true
			case i >= 0 && assignments[i].Exact() && target.Connection.Collation != ir.CaseInsensitive:
				copied = append(copied, assignments[i].Field.Column)
			}
		}
		isCopied := func(column *ir.Column) bool { return slices.Contains(copied, column) }
		return target.Truncated && len(rows.Key) > 0 && load.All(rows.Key, isCopied)
	})
}

// refuseDuplicates fails the load, as the database would, where a new row repeats a unique key. Rows are whole rows.
func refuseDuplicates(target load.Table, rows ir.Stream, isNew ir.Expr, keys [][]string) ir.Stream {
	for _, key := range keys {
		values := make([]ir.Expr, len(key))
		for i, name := range key {
			values[i] = load.ColumnOf(rows, name)
		}
		var repeats ir.Expr
		rows, repeats = markRepeats(target, rows, key, values, func(partition []ir.Expr) ir.Expr {
			return load.Over(ir.CountRows(), partition...)
		})
		message := fmt.Sprintf("duplicate key (%s) in %s", strings.Join(key, ", "), target.Name.Name)
		rows = load.Refuse(rows, ir.And(isNew, repeats), message)
	}
	return rows
}

// markRepeats gives the condition that a row's values for a key are stored already, or that copies counts them twice.
func markRepeats(
	target load.Table, rows ir.Stream, key []string, values []ir.Expr, copies func(partition []ir.Expr) ir.Expr,
) (ir.Stream, ir.Expr) {
	var partition, complete, stored []ir.Expr
	table := target.Stored(key...)
	for i, name := range key {
		column, _ := target.Version.Schema.Column(name)
		value := target.Values.Collated(values[i], column, target.Connection)
		partition, complete = append(partition, value), append(complete, ir.IsNotNull(values[i]))
		stored = append(stored, ir.Eq(target.Values.Collated(load.ColumnOf(table, name), column, target.Connection), value))
	}
	rows, count := rows.Compute("key_copies", copies(partition))
	repeats := ir.And(append(complete, ir.Compare(ir.OpGt, count, ir.Whole(1)))...)
	if ir.IsEmpty(table.Rows) {
		return rows, repeats
	}
	rows, isStored := rows.Compute("key_is_stored", load.Exists(table.Where(ir.And(stored...))))
	return rows, ir.Or(repeats, isStored)
}

// markRefused gives the condition that the table refuses a row: for a value, or for a key that it holds by then.
func markRefused(target load.Table, rows ir.Stream, assignments []load.Assignment, keys [][]string) (ir.Stream, ir.Expr, error) {
	refused := load.Refused(assignments)
	if len(keys) == 0 {
		return rows, refused, nil
	}
	if len(keys) > 1 {
		return rows, nil, diag.Construct.Gapf("it carries on after refused rows, and its table has several unique keys")
	}
	values := make([]ir.Expr, len(keys[0]))
	for i, name := range keys[0] {
		given := assignmentTo(assignments, name)
		if given < 0 {
			return rows, nil, diag.Construct.Gapf("it carries on after refused rows, and leaves the key column %q to its default", name)
		}
		rows, values[i] = rows.Compute("key_"+name, ir.If(refused, ir.Null(ir.TypeOf(assignments[given].Stored)), assignments[given].Stored))
	}
	order := target.Flow.OrderOf(rows)
	rows, repeats := markRepeats(target, rows, keys[0], values, func(partition []ir.Expr) ir.Expr {
		return ir.RowNumber(order, partition...)
	})
	rows, isRefused := rows.Compute("is_refused", ir.IsTrue(ir.Or(refused, repeats)))
	return rows.Named("checked"), isRefused, nil
}
