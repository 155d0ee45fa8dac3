package emit

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
)

const compositeKeyTest = "kettle_unique_key"

type testSettings struct {
	Arguments map[string][]string `yaml:"arguments,omitempty,flow"`
	Config    testConfig          `yaml:"config,omitempty,flow"`
}

type testConfig struct {
	Severity string   `yaml:"severity,omitempty"`
	Tags     []string `yaml:"tags,omitempty"`
}

// testKeys adds the tests of a table's keys to the entry of its gold model.
func (e *emitter) testKeys(gold *plan.Model, described *node) {
	var config testConfig
	// Adopted rows are as a replication tool has landed them. Its faults must not stop loads that Kettle would run.
	if gold.Table.Adopted {
		config.Severity = "warn"
	}
	tags := []string{tag(naming.Identifier(gold.Package))}
	keys := gold.EnforcedKeys()
	for i, c := range gold.TableColumns() {
		listed := &described.Columns[i]
		add := func(test string) {
			var entry any = test
			if config.Severity != "" {
				entry = map[string]testSettings{test: {Config: config}}
			}
			listed.Tests, listed.Config.Tags = append(listed.Tests, entry), tags
		}
		// dbt's own tests cannot quote such a name.
		if strings.Contains(c.Name, `"`) {
			continue
		}
		if slices.ContainsFunc(keys, func(key []string) bool { return slices.Equal(key, []string{c.Name}) }) {
			add("unique")
		}
		if stored, _ := gold.Table.Last.Schema.Column(c.Name); stored.Type.NotNull && slices.Contains(slices.Concat(keys...), c.Name) {
			add("not_null")
		}
	}
	for _, key := range keys {
		if len(key) == 1 {
			continue
		}
		var columns []string
		for _, name := range key {
			columns = append(columns, jinja.Text(naming.Quote(name)))
		}
		e.macros[compositeKeyTest] = true
		described.Tests = append(described.Tests, map[string]testSettings{
			compositeKeyTest: {map[string][]string{"columns": columns}, testConfig{config.Severity, tags}},
		})
	}
}
