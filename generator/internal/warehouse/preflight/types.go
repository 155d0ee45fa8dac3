package preflight

import (
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

// compileWith compiles as if the lock held these tables, and no verdict.
func compileWith(input compile.Input, tables map[string]lock.Table) (*compile.Result, error) {
	input.Lock.Tables, input.Lock.Plans = tables, nil
	return compile.Run(input)
}

// undescribed lists the tables whose own databases have not described them, given a compilation without the lock's tables.
func undescribed(bare *compile.Result) []*link.Table {
	return slices.DeleteFunc(slices.Clone(bare.Run.Estate.Tables), func(table *link.Table) bool {
		return table.Last.First().Schema.Closed && table.TypesFrom == "" || table.Connection.Unlisted() != nil
	})
}

// refreshed is the lock's tables after a look at the warehouse, and the compilation with them. A table that was not found
// keeps its entry, since a target may not have built it yet.
func refreshed(input compile.Input, wanted []*link.Table, found map[string]lock.Table) (map[string]lock.Table, *compile.Result, error) {
	tables := map[string]lock.Table{}
	for _, table := range wanted {
		for _, known := range []map[string]lock.Table{input.Lock.Tables, found} {
			if entry, ok := known[plan.LockKey(table)]; ok {
				tables[plan.LockKey(table)] = entry
			}
		}
	}
	return withoutHarm(input, tables)
}

// withoutHarm leaves out each written table that builds only without the columns of Kettle's copy. With them, a column that
// no step fills has an unknown default; without them, the model does not have that column. An adopted table always needs them.
func withoutHarm(input compile.Input, tables map[string]lock.Table) (map[string]lock.Table, *compile.Result, error) {
	result, err := compileWith(input, tables)
	if err != nil {
		return nil, nil, err
	}
	fewer := maps.Clone(tables)
	for _, key := range disabledUnadopted(result) {
		delete(fewer, key)
	}
	if len(fewer) == len(tables) {
		return tables, result, nil
	}
	if result, err = compileWith(input, fewer); err != nil {
		return nil, nil, err
	}
	for _, key := range disabledUnadopted(result) {
		if entry, ok := tables[key]; ok {
			fewer[key] = entry
		}
	}
	result, err = compileWith(input, fewer)
	return fewer, result, err
}

func disabledUnadopted(result *compile.Result) []string {
	var keys []string
	for _, model := range result.Plan.Models {
		if model.Table != nil && !model.Table.Adopted && !model.Enabled() {
			keys = append(keys, plan.LockKey(model.Table))
		}
	}
	return keys
}
