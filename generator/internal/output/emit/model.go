package emit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/sqlgen"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mostReasons keeps a disabled model readable when a whole estate is behind it.
const mostReasons = 20

// longestLine is where a config block is broken over several lines.
const longestLine = 110

var endsInLimit = regexp.MustCompile(`\b(limit|offset) \d+\n$`)

func (e *emitter) sql(model *plan.Model) string {
	if model.Kind == plan.Snapshot {
		return e.snapshot(model)
	}
	if !model.Enabled() {
		return disabled(model, e.config(model))
	}
	var out strings.Builder
	if !isPlainView(model) {
		out.WriteString(e.config(model).String())
	}
	var dependencies []string
	for _, earlier := range model.DependsOn {
		dependencies = append(dependencies, sqlgen.Ref(earlier.Name))
	}
	for _, gate := range model.Gates {
		if model.Kind != plan.Test {
			dependencies = append(dependencies, sqlgen.Ref(gate.Name))
		}
	}
	if model.Adopts != (plan.Place{}) {
		dependencies = append(dependencies, sqlgen.Locate(model.Adopts))
	}
	for _, reference := range dependencies {
		fmt.Fprintf(&out, "-- depends_on: {{ %s }}\n", reference)
	}
	if model.Kind == plan.Test {
		out.WriteString("-- Kettle stops on these rows: " + jinja.Comment(model.Assert.Message) + "\n")
	}
	if len(dependencies) > 0 {
		out.WriteString("\n")
	}
	out.WriteString(e.assumptions(model))
	query := sqlgen.Print(e.plan, model)
	for _, macro := range query.Macros {
		e.macros[macro] = true
	}
	for _, rows := range model.Nodes {
		if override, ok := rows.(*ir.Handwritten); ok {
			e.newlyCalled([]byte(strings.Join(override.Pieces, " ")))
		}
	}
	if model.Rechecked && !endsInLimit.MatchString(query.Text) {
		query.Text += "{{ " + e.call("kettle_left_to_load") + " }}\n"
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
	if line := "{{ config(" + strings.Join(s, ", ") + ") }}"; len(line) <= longestLine {
		return line + "\n\n"
	}
	return "{{ config(\n    " + strings.Join(s, ",\n    ") + "\n) }}\n\n"
}

// isPlainView reports whether a model is what dbt makes of any select. Its YAML entry says so, against a project's other default.
func isPlainView(model *plan.Model) bool {
	return model.Kind != plan.Test && model.Materialized == plan.View
}

// config gives what a model's SQL says of it. The rest is in its YAML entry, which tests and disabled models lack.
func (e *emitter) config(model *plan.Model) settings {
	var config settings
	switch {
	case model.Kind == plan.Test && !model.Enabled():
		return config.with("enabled", false).with("tags", tags(model))
	case model.Kind == plan.Test:
		return config.with("severity", "error").with("tags", tags(model))
	case model.Enabled():
		return e.materialization(model)
	}
	config = config.with("enabled", false).with("schema", e.layer(model).Schema)
	if model.Kind == plan.Gold {
		config = config.with("alias", model.Alias)
	}
	return config.with("tags", tags(model))
}

// placement gives the settings of an enabled model that say nothing of its rows.
func (e *emitter) placement(model *plan.Model) nodeConfig {
	config := nodeConfig{Schema: jinja.Text(e.layer(model).Schema), Tags: tags(model)}
	if isPlainView(model) {
		config.Materialized = string(plan.View)
	}
	switch {
	case model.Kind == plan.Gold:
		config.Alias = jinja.Text(model.Alias)
	case model.Snapshot != nil:
		config.PostHook = "{{ " + e.call("kettle_prepare_snapshot", jinja.String(model.Snapshot.Name), jinja.String(model.Gold.Name)) + " }}"
	case model.Stamped && model.Materialized != plan.Load:
		config.PreHook = "{{ " + e.call("kettle_stamp") + " }}"
		if model.KeepsRows() && len(model.Gates) > 0 {
			config.PreHook = "{{ " + e.call(factsMacro) + " }}" + config.PreHook
		}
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
