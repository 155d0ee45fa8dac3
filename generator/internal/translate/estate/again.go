package estate

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

// LowerAround is Lower for only the entry points that a change to the columns of some tables can reach, and those that
// these need. The tables are given by their keys.
func (t *Translation) LowerAround(tables map[string]bool) {
	// A table that its DDL describes has the same columns whoever writes it.
	openKeys := func(used map[*link.Table]bool) (keys []string) {
		for table := range used {
			if !table.Last.First().Schema.Closed {
				keys = append(keys, table.Key())
			}
		}
		return keys
	}
	users, writers := map[string][]*start{}, map[string][]*start{}
	for _, s := range t.ordered {
		for _, key := range openKeys(s.root.Writes) {
			users[key], writers[key] = append(users[key], s), append(writers[key], s)
		}
		for _, key := range openKeys(s.root.Reads) {
			users[key] = append(users[key], s)
		}
	}
	included := map[*start]bool{}
	var queue []*start
	include := func(starts []*start) {
		for _, s := range starts {
			if !included[s] {
				included[s], queue = true, append(queue, s)
			}
		}
	}
	for key := range tables {
		include(users[key])
	}
	for i := 0; i < len(queue); i++ {
		for _, key := range openKeys(queue[i].root.Writes) {
			include(users[key])
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, key := range openKeys(queue[i].root.Reads) {
			include(writers[key])
		}
	}
	t.lower(slices.DeleteFunc(slices.Clone(t.ordered), func(s *start) bool { return !included[s] }))
}

// Mark returns a function that brings the translation back to the lowering that it has now.
func (t *Translation) Mark() (restore func()) {
	marked, starts := *t, make([]start, len(t.listed))
	for i, s := range t.listed {
		starts[i] = *s
	}
	return func() {
		*t = marked
		for i, s := range t.listed {
			*s = starts[i]
		}
	}
}
