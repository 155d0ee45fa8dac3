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
	"github.com/ekos-gen/ekos-gen/generator/internal/emit"
	"github.com/ekos-gen/ekos-gen/generator/internal/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// laterSuffix names the twin of a node, which dbt compiles as it would once every table has been built.
const laterSuffix = "__later_build"

// The two macros that ask the warehouse what has been built answer by the node's name instead.
const (
	isIncremental = `{% macro is_incremental() %}
{{ return(execute and model.name.endswith('` + laterSuffix + `') and model.config.materialized == 'incremental') }}
{% endmacro %}`
	kettleBuilt = `{% macro ekos_gen_built(model_name) %}
{% if not execute or not model.name.endswith('` + laterSuffix + `') %}{{ return(none) }}{% endif %}
{{ return(graph.nodes['model.' ~ model.package_name ~ '.' ~ model_name].relation_name) }}
{% endmacro %}`
)

func hasLaterBuild(node emit.Node) bool {
	return node.Calls["is_incremental"] || node.Calls["kettle_built"]
}

// render has dbt compile every node, for its first build and for later ones, in one command.
func (s *session) render(ctx context.Context, result *compile.Result) (warehouse.Manifest, error) {
	macros := result.Folders[len(result.Folders)-1]
	// The project may own kettle_built by now, so its calls are renamed rather than the macro replaced.
	files := result.Stubbed()
	for name, text := range files {
		if path.Base(name) != "kettle_built.sql" {
			files[name] = bytes.ReplaceAll(text, []byte("kettle_built("), []byte("ekos_gen_built("))
		}
	}
	files[path.Join(macros, "ekos_gen_branches.sql")] = []byte(kettleBuilt + "\n" + isIncremental)
	for model, node := range result.Nodes {
		if hasLaterBuild(node) {
			alias := "{{ config(alias=" + jinja.String(model.Name+laterSuffix) + ") }}"
			files[strings.TrimSuffix(node.Path, ".sql")+laterSuffix+".sql"] = slices.Concat(files[node.Path], []byte(alias))
		}
	}
	if err := s.install(files); err != nil {
		return nil, err
	}
	tags := map[string]bool{}
	for model := range result.Nodes {
		tags["tag:pentaho_"+naming.Identifier(model.Package)] = true
	}
	fmt.Fprintf(s.Progress, "dbt is compiling %d models, snapshots and tests\n", len(result.Nodes))
	args := []string{"compile", "--no-populate-cache", "--indirect-selection", "empty", "--select"}
	return s.scratch.Manifest(ctx, append(args, slices.Sorted(maps.Keys(tags))...)...)
}

func placeOf(model *plan.Model) plan.Place { return plan.Place{Model: model.Name} }

func laterPlaceOf(model *plan.Model) plan.Place { return plan.Place{Model: model.Name + laterSuffix} }
