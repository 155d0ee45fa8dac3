package plan

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// EnforcedKeys lists the keys that Kettle's database upholds in a gold model's table after each of its loads, by the names of
// the model's columns.
func (m *Model) EnforcedKeys() (keys [][]string) {
	table := m.Table
	// Among the databases with no dialect of their own are those whose keys are only hints, such as Redshift and Snowflake.
	if table.Connection == nil || table.Connection.Kettle.Dialect == ir.Generic {
		return nil
	}
	for _, key := range table.Last.Schema.UniqueKeys() {
		isKey := func(other []string) bool { return sameColumns(key, other) }
		isOnlyConfigured := isKey(table.Settings.Key) && !isKey(table.PrimaryKey) && !slices.ContainsFunc(table.Last.Schema.Unique, isKey)
		isLacking := func(load *Model) bool { return !slices.ContainsFunc(load.Load.Last.Schema.UniqueKeys(), isKey) }
		if isOnlyConfigured || slices.ContainsFunc(m.Loads, isLacking) || slices.ContainsFunc(keys, isKey) {
			continue
		}
		var names []string
		for _, name := range key {
			if column, ok := table.Last.Schema.Column(name); ok && column.Type.Known() {
				names = append(names, naming.Folded(column.Name))
			}
		}
		if len(names) == len(key) {
			keys = append(keys, names)
		}
	}
	return keys
}

func sameColumns(a, b []string) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(name string) bool {
		return !slices.ContainsFunc(b, func(other string) bool { return strings.EqualFold(name, other) })
	})
}
