package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Refuse fails the query, and so the load, if a row meets a condition.
func Refuse(rows ir.Stream, when ir.Expr, message string) ir.Stream {
	return rows.Where(ir.If(when, ir.Fail(ir.Text(message), ir.Boolean.Type()), ir.Bool(true)))
}

// IsRefusal reports whether a filter is one of Refuse, which keeps every row or fails.
func IsRefusal(filter *ir.Filter) bool {
	choice, ok := filter.Where.(*ir.Case)
	return ok && len(choice.Whens) == 1 && intrinsic.Calls(choice.Whens[0].Then, intrinsic.Fail) && ir.IsBool(choice.Else, true)
}

// RefuseDuplicates fails the load, as the database would, where a new row repeats a unique key. Rows are whole rows.
func (t Target) RefuseDuplicates(rows ir.Stream, isNew ir.Expr, keys [][]string) ir.Stream {
	for _, key := range keys {
		values := make([]ir.Expr, len(key))
		for i, name := range key {
			values[i] = rows.Fields[rows.Index(name)].Column
		}
		var repeats ir.Expr
		rows, repeats = t.MarkRepeats(rows, key, values, func(partition []ir.Expr) ir.Expr {
			return &ir.Window{Func: "count", Partition: partition, Type: ir.CountRows().Type}
		})
		rows = Refuse(rows, ir.And(isNew, repeats), duplicateMessage(key, t.Version))
	}
	return rows
}

func duplicateMessage(key []string, version *ir.Version) string {
	return fmt.Sprintf("duplicate key (%s) in %s", strings.Join(key, ", "), version.Table.Name.Name)
}

const keyCopies = "key_copies"

// StartsKeyCheck reports whether a node is the first of those that RefuseDuplicates adds for a key.
func StartsKeyCheck(node *ir.Extend) bool {
	count, ok := node.Bindings[0].Value.(*ir.Window)
	return ok && count.Func == "count" && len(count.Order) == 0 && node.Bindings[0].Column.Name == keyCopies
}

// MarkRepeats gives the condition that a row's values for a key are stored already, or that copies counts them twice.
func (t Target) MarkRepeats(rows ir.Stream, key []string, values []ir.Expr, copies func(partition []ir.Expr) ir.Expr) (ir.Stream, ir.Expr) {
	var partition, complete, same []ir.Expr
	stored := t.Stored(key...)
	for i, name := range key {
		column, _ := t.Version.Schema.Column(name)
		value := t.Values.Collated(values[i], column, t.Connection)
		partition, complete = append(partition, value), append(complete, ir.IsNotNull(values[i]))
		same = append(same, ir.Eq(t.Values.Collated(stored.Fields[stored.Index(name)].Column, column, t.Connection), value))
	}
	rows, count := rows.Compute(keyCopies, copies(partition))
	repeats := ir.And(append(complete, ir.Compare(ir.OpGt, count, ir.Whole(1)))...)
	if ir.IsEmpty(stored.Rows) {
		return rows, repeats
	}
	rows, isStored := rows.Compute("key_is_stored", &ir.Subquery{Kind: ir.Exists, Rows: stored.Where(ir.And(same...)).Rows})
	return rows, ir.Or(repeats, isStored)
}

// RefuseRepeatedKeys fails the load where changing some columns has made two rows share a unique key. Rows are whole rows:
// all of the table's, or those that replace the stored ones of a write's key.
func (t Target) RefuseRepeatedKeys(rows ir.Stream, changed []string, by ...ir.KeyPart) ir.Stream {
	keys := slices.DeleteFunc(t.Version.Schema.UniqueKeys(), func(key []string) bool {
		return !slices.ContainsFunc(changed, func(name string) bool {
			return slices.ContainsFunc(key, func(part string) bool { return strings.EqualFold(part, name) })
		})
	})
	alone := t
	if alone.Truncated = true; len(keys) == 0 || len(by) == 0 {
		return alone.RefuseDuplicates(rows, ir.Bool(true), keys)
	}
	const mark = "is written"
	all := Union(rows.Add(mark, ir.Value{Expr: ir.Whole(1)}), t.Stored().Add(mark, ir.Value{Expr: ir.Whole(0)}))
	written := all.Fields[all.Index(mark)].Column
	var sameKey []ir.Expr
	for _, part := range by {
		sameKey = append(sameKey, all.Fields[all.Index(part.Name)].Column)
	}
	all, replaced := all.Compute("is_replaced", &ir.Window{Func: "max", Args: []ir.Expr{written}, Partition: sameKey, Type: written.Type})
	isWritten := ir.Eq(written, ir.Whole(1))
	all = alone.RefuseDuplicates(all.Where(ir.Eq(written, replaced)).Named("after the write"), isWritten, keys).Where(isWritten)
	all.Fields = slices.DeleteFunc(slices.Clone(all.Fields), func(f ir.Field) bool { return f.Name == mark })
	return all
}
