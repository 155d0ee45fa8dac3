package table

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// KeyCheck is what RefuseDuplicates has built for one key.
type KeyCheck struct {
	Key []string
	// Limits say how the key's texts are compared.
	Limits []ir.Limits
	// Stored is the version in which it looks for the key, or nil.
	Stored *ir.Version
	Nodes  []ir.Relation
}

// KeyCheckAt finds the check of a key that ends in a node of a version's write, which must add or replace rows. It reports false
// for a check that has since been changed, as for a child that runs for each row.
func KeyCheckAt(rows ir.Relation, version *ir.Version) (check KeyCheck, ok bool) {
	filter, ok := rows.(*ir.Filter)
	if !ok || !IsRefusal(filter) {
		return check, false
	}
	message, keys := ir.Operands(filter.Where.(*ir.Case).Whens[0].Then)[0], version.Schema.UniqueKeys()
	i := slices.IndexFunc(keys, func(key []string) bool { return isText(message, duplicateMessage(key, version)) })
	counted, ok := filter.Input.(*ir.Extend)
	if i < 0 || !ok {
		return check, false
	}
	check = KeyCheck{Key: keys[i], Nodes: []ir.Relation{filter, counted}}
	if lookup, looks := counted.Bindings[0].Value.(*ir.Subquery); looks {
		same, isFilter := lookup.Rows.(*ir.Filter)
		if counted, ok = counted.Input.(*ir.Extend); !ok || !isFilter {
			return check, false
		}
		scan, isScan := same.Input.(*ir.Scan)
		if !isScan {
			return check, false
		}
		check.Stored, check.Nodes = scan.Version, append(check.Nodes, counted)
	}
	if !StartsKeyCheck(counted) {
		return check, false
	}
	check.Limits, ok = comparisons(check.Key, counted.Bindings[0].Value.(*ir.Window).Partition, version.Write)
	return check, ok
}

// comparisons describes the forms in which the written columns of a key are compared.
func comparisons(key []string, forms []ir.Expr, write *ir.Write) (all []ir.Limits, ok bool) {
	if len(forms) != len(key) {
		return nil, false
	}
	for i, name := range key {
		written := slices.IndexFunc(write.Columns, func(c ir.WrittenColumn) bool { return strings.EqualFold(c.Name, name) })
		if written < 0 {
			return nil, false
		}
		limits, ok := Comparison(forms[i], write.Columns[written].Value)
		if !ok {
			return nil, false
		}
		all = WithLimits(all, write.Columns[written].Name, limits...)
	}
	return all, true
}
