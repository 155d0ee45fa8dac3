package warehouse

import (
	"context"
	"fmt"
	"slices"
)

// SandboxComment marks a table that the command sandbox has made. Its types are ekos-gen's own, and say nothing about the source.
const SandboxComment = "Made by ekos-gen sandbox. Drop it before the real table lands."

// Sandboxed finds those of the relations that the command sandbox has made, by their Folded names.
func Sandboxed(ctx context.Context, engine Engine, relations []Relation) (map[Relation]bool, error) {
	query := "select table_name from duckdb_tables() where lower(database_name) = %s and lower(schema_name) = %s and comment = %s"
	if _, isTrino := engine.(*Trino); isTrino {
		query = "select table_name from system.metadata.table_comments where catalog_name = %s and schema_name = %s and comment = %s"
	}
	var schemas []Relation
	var queries []string
	for _, relation := range relations {
		if schema := (Relation{Catalog: relation.Catalog, Schema: relation.Schema}).Folded(); !slices.Contains(schemas, schema) {
			schemas = append(schemas, schema)
			queries = append(queries, fmt.Sprintf(query, Literal(schema.Catalog), Literal(schema.Schema), Literal(SandboxComment)))
		}
	}
	results, err := engine.QueryAll(ctx, queries)
	found := map[Relation]bool{}
	for i, rows := range results {
		for _, row := range rows {
			found[Relation{schemas[i].Catalog, schemas[i].Schema, fmt.Sprint(row[0])}.Folded()] = true
		}
	}
	return found, err
}

// KeepsTables is an error for a target in which a table that is made now would not be there for the models.
func (t *Target) KeepsTables() error {
	switch {
	case t.Adapter != DuckDBAdapter && t.Adapter != TrinoAdapter:
		return fmt.Errorf("the target %q is %s; the models run on trino and duckdb only", t.Name, t.Adapter)
	case t.Adapter == DuckDBAdapter && t.settings.text("path") == ":memory:":
		return fmt.Errorf("the target %q is in memory, and would forget the tables; give it a `path`", t.Name)
	}
	return nil
}
