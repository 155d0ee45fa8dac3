package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/sqlgen"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const (
	mergeStrategy = "kettle_merge"
	// mostReasons keeps a disabled model readable when a whole estate is behind it.
	mostReasons = 20
)

func (e *emitter) sql(model *plan.Model) string {
	if !model.Enabled() {
		return disabled(model, e.config(model))
	}
	var out strings.Builder
	out.WriteString(e.config(model).String())
	for _, earlier := range model.After {
		fmt.Fprintf(&out, "-- depends_on: {{ %s }}\n", sqlgen.Ref(earlier.Name))
	}
	if model.Kind == plan.Test {
		out.WriteString("-- Kettle stops on these rows: " + jinja.Comment(model.Assert.Message) + "\n")
	}
	if len(model.After) > 0 {
		out.WriteString("\n")
	}
	query := sqlgen.Print(e.plan, model)
	for _, macro := range query.Macros {
		e.macros[macro] = true
	}
	for _, rows := range model.Nodes {
		if override, ok := rows.(*ir.Handwritten); ok {
			e.newlyCalled([]byte(strings.Join(override.Pieces, " ")))
		}
	}
	return out.String() + query.Text
}

func disabled(model *plan.Model, config settings) string {
	var out strings.Builder
	for _, gap := range model.Gaps[:min(len(model.Gaps), mostReasons)] {
		out.WriteString("-- " + jinja.Comment(gap.String()) + "\n")
	}
	if more := len(model.Gaps) - mostReasons; more > 0 {
		fmt.Fprintf(&out, "-- and %d more\n", more)
	}
	return out.String() + strings.TrimSuffix(config.String(), "\n")
}

// settings are the arguments of a config block.
type settings []string

func (s settings) with(name string, value any) settings {
	return append(s, name+"="+jinja.Value(value))
}

func (s settings) String() string {
	if line := "{{ config(" + strings.Join(s, ", ") + ") }}"; len(line) <= 110 {
		return line + "\n\n"
	}
	return "{{ config(\n    " + strings.Join(s, ",\n    ") + "\n) }}\n\n"
}

func (e *emitter) config(model *plan.Model) settings {
	var config settings
	switch {
	case model.Kind == plan.Test && !model.Enabled():
		return config.with("enabled", false).with("tags", tags(model))
	case model.Kind == plan.Test:
		return config.with("severity", "error").with("tags", tags(model))
	case !model.Enabled():
		config = config.with("enabled", false)
	default:
		config = e.withReceipts(e.materialization(model), model)
	}
	config = config.with("schema", e.layer(model).Schema)
	if model.Kind == plan.Gold {
		config = config.with("alias", model.Alias)
	}
	return config.with("tags", tags(model))
}

func (e *emitter) materialization(model *plan.Model) settings {
	config := settings{}.with("materialized", string(model.Materialized))
	switch {
	case len(model.Key) > 0:
		e.macros[mergeStrategy] = true
		var key, nullsMatch []string
		for _, part := range model.Key {
			key = append(key, sqlgen.Quote(naming.Folded(part.Name)))
			if part.NullsMatch {
				nullsMatch = append(nullsMatch, key[len(key)-1])
			}
		}
		config = config.with("incremental_strategy", mergeStrategy).with("unique_key", key)
		if len(nullsMatch) > 0 {
			config = append(config, "meta={'nulls_match': "+jinja.Value(nullsMatch)+"}")
		}
	case model.Materialized == plan.Incremental:
		config = config.with("incremental_strategy", "append")
	case model.KeepsHistory:
		// dbt-trino otherwise swaps tables by two renames, and a failure between them would lose the history.
		config = config.with("on_table_exists", "replace")
	}
	if model.Materialized == plan.Incremental {
		config = config.with("on_schema_change", "append_new_columns")
	}
	if model.KeepsHistory {
		config = config.with("full_refresh", false)
	}
	return config
}

func tag(name string) string { return "pentaho_" + name }

func tags(model *plan.Model) []string {
	var all []string
	for _, pkg := range model.Packages {
		all = append(all, tag(naming.Identifier(pkg)))
	}
	for _, job := range model.Jobs {
		all = append(all, tag(job))
	}
	slices.Sort(all)
	return all
}
