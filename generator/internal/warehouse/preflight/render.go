package preflight

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/emit"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// laterSuffix names the twin of a node, which dbt compiles as it would once every table has been built.
const laterSuffix = "__later_build"

// storedByName stands in for kettle_stored, and answers by the node's name instead of asking the warehouse.
const storedByName = `{% macro ekos_gen_stored(model_name, adopts=none, columns=none) %}
{% if not execute %}{{ return('') }}{% endif %}
{% set gold = kettle_node(model_name) %}
{% if model.name.endswith('` + laterSuffix + `') and columns is none %}{{ return(gold.relation_name) }}{% endif %}
{{ return(adopts or '(' ~ kettle_no_rows(kettle_columns(gold) if columns is none else columns) ~ ')') }}
{% endmacro %}`

func hasLaterBuild(node emit.Node) bool { return node.Calls["kettle_stored"] }

// render has dbt compile every node, for its first build and for later ones, in one command.
func (s *session) render(ctx context.Context, result *compile.Result) (warehouse.Manifest, error) {
	macros := result.Folders[len(result.Folders)-1]
	// The project may own kettle_stored by now, so its calls are renamed rather than the macro replaced.
	files := result.Stubbed()
	for name, text := range files {
		if path.Base(name) != "kettle_stored.sql" {
			files[name] = bytes.ReplaceAll(text, []byte("kettle_stored("), []byte("ekos_gen_stored("))
		}
	}
	files[path.Join(macros, "ekos_gen_branches.sql")] = []byte(storedByName)
	for model, node := range result.Nodes {
		if hasLaterBuild(node) {
			// A twin has no YAML entry to give it the tag by which it is selected.
			config := "{{ config(alias=" + jinja.String(model.Name+laterSuffix) + ", tags=" + jinja.Value([]string{packageTag(model)}) + ") }}"
			files[strings.TrimSuffix(node.Path, ".sql")+laterSuffix+".sql"] = slices.Concat(files[node.Path], []byte(config))
		}
	}
	if err := s.install(files); err != nil {
		return nil, err
	}
	tags := map[string]bool{}
	for model := range result.Nodes {
		tags["tag:"+packageTag(model)] = true
	}
	fmt.Fprintf(s.Progress, "dbt is compiling %d models, snapshots and tests\n", len(result.Nodes))
	args := []string{"compile", "--no-populate-cache", "--indirect-selection", "empty", "--exclude", "test_type:generic", "--select"}
	return s.scratch.Manifest(ctx, append(args, slices.Sorted(maps.Keys(tags))...)...)
}

func packageTag(model *plan.Model) string { return "pentaho_" + naming.Identifier(model.Package) }

func placeOf(model *plan.Model) plan.Place { return plan.Place{Model: model.Name} }

func laterPlaceOf(model *plan.Model) plan.Place { return plan.Place{Model: model.Name + laterSuffix} }
