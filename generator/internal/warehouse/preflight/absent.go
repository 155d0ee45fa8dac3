package preflight

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// use is a query's read of a table that no generated model builds.
type use struct {
	by     *query
	node   warehouse.Node
	schema *ir.Schema
}

// standInForUnbuilt gives the project's own models the columns of the tables that they hold, where dbt has yet to build them.
func (s *session) standInForUnbuilt(ctx context.Context, queries []*query, result *compile.Result, manifest warehouse.Manifest) error {
	handWritten := map[warehouse.Relation]bool{}
	for _, model := range s.input.Project.Models {
		if node := manifest[plan.Place{Model: model.Name}]; node.Spelled != "" {
			handWritten[node.Relation().Folded()] = true
		}
	}
	// A source may name a seed's table, so it is the relation that tells.
	uses, err := s.usesOfAbsent(ctx, queries, result, manifest, func(node warehouse.Node) bool { return handWritten[node.Relation().Folded()] })
	for _, u := range uses {
		if columns := declaredColumns(u.schema); columns != nil {
			u.by.unbuilt[u.node.Spelled] = s.engine.standIn(columns)
		} else {
			u.by.undecided = "it reads " + u.node.Name + ", which is neither built nor described; have dbt build that first"
		}
	}
	return err
}

// standInForUnlanded does the same for sources, and names them. A query that reads one which nothing describes is skipped.
func (s *session) standInForUnlanded(ctx context.Context, queries []*query, result *compile.Result, manifest warehouse.Manifest) ([]string, error) {
	uses, err := s.usesOfAbsent(ctx, queries, result, manifest, func(node warehouse.Node) bool {
		// A source may also be a file, which dbt-duckdb spells as a text or a call.
		return node.SourceName != "" && !strings.ContainsAny(node.Spelled, "'(")
	})
	missing := map[string]bool{}
	for _, u := range uses {
		missing[u.node.Schema+"."+u.node.Identifier] = true
		if columns := declaredColumns(u.schema); columns != nil {
			u.by.unbuilt[u.node.Spelled] = s.engine.standIn(columns)
		} else {
			u.by.isBehind = true
		}
	}
	return slices.Sorted(maps.Keys(missing)), err
}

// usesOfAbsent lists the reads of those wanted nodes whose tables the warehouse lacks.
func (s *session) usesOfAbsent(ctx context.Context, queries []*query, result *compile.Result, manifest warehouse.Manifest, wanted func(warehouse.Node) bool) ([]use, error) {
	uses := map[warehouse.Relation][]use{}
	for _, q := range queries {
		for version, table := range q.model.Reads {
			nodes := []warehouse.Node{manifest[table.Place]}
			if table.Stored != nil {
				nodes = append(nodes, manifest[placeOf(table.Stored)])
			}
			for _, node := range nodes {
				if relation := node.Relation().Folded(); wanted(node) && strings.Contains(q.node.SQL, node.Spelled) {
					uses[relation] = append(uses[relation], use{q, node, result.Run.Estate.TableOf(version).Last.Schema})
				}
			}
		}
	}
	present, err := s.columns(ctx, slices.Collect(maps.Keys(uses)))
	for relation := range present {
		delete(uses, relation)
	}
	return slices.Concat(slices.Collect(maps.Values(uses))...), err
}
