// Package sandbox creates the landed tables that a target lacks, empty, so that the models build before any row has landed.
package sandbox

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// Table is a landed table that the models read.
type Table struct {
	warehouse.Relation
	Columns   []warehouse.Column
	IsAdopted bool
}

// Tables lists the tables of dbt's sources that the models read. One that a hand-written model or seed stands for is dbt's to build.
func Tables(ctx context.Context, dbt *project.Project, result *compile.Result, target *warehouse.Target) ([]Table, error) {
	inputs := slices.DeleteFunc(result.Plan.Inputs(), func(input *plan.Input) bool { return input.Place.Source == "" })
	if len(inputs) == 0 {
		return nil, nil
	}
	manifest, err := parse(ctx, dbt, result, target)
	if err != nil {
		return nil, err
	}
	var tables []Table
	guesses := guessTypes(result.Plan)
	for _, input := range inputs {
		node, found := manifest[input.Place]
		if !found {
			return nil, fmt.Errorf("dbt has no enabled source %s.%s, from which the models read %s", input.Place.Source, input.Place.Table, input.Table.Name)
		}
		relation := node.Relation()
		i := slices.IndexFunc(tables, func(other Table) bool { return other.Folded() == relation.Folded() })
		if i < 0 {
			i, tables = len(tables), append(tables, Table{Relation: relation})
		}
		tables[i].IsAdopted = tables[i].IsAdopted || input.Table.IsBuilt()
		for _, column := range input.Columns {
			if !slices.ContainsFunc(tables[i].Columns, func(other warehouse.Column) bool { return strings.EqualFold(other.Name, column.Name) }) {
				tables[i].Columns = append(tables[i].Columns, warehouse.Column{Name: column.Name, Type: guesses.spell(column)})
			}
		}
	}
	slices.SortFunc(tables, func(a, b Table) int { return strings.Compare(a.String(), b.String()) })
	return tables, nil
}

// parse has dbt say where each source is, since its catalog and schema may be Jinja.
func parse(ctx context.Context, dbt *project.Project, result *compile.Result, target *warehouse.Target) (warehouse.Manifest, error) {
	scratch, err := target.NewScratch(dbt, result.Folders)
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	if err := scratch.Write(result.Stubbed()); err != nil {
		return nil, err
	}
	return scratch.Manifest(ctx, "parse")
}

// Create creates those of the tables whose names no table or view has, and reports each. It returns the outdated ones: those that
// it has made before, with other columns.
func Create(ctx context.Context, target *warehouse.Target, tables []Table, report func(Table)) (outdated []Table, err error) {
	var engine warehouse.Engine = target
	if target.Adapter != warehouse.DuckDBAdapter {
		trino, err := target.Connect(ctx)
		if err != nil {
			return nil, err
		}
		defer trino.Close()
		engine = trino
	}
	var relations []warehouse.Relation
	for _, table := range tables {
		relations = append(relations, table.Relation)
	}
	existing, err := warehouse.Columns(ctx, engine, relations)
	if err != nil {
		return nil, err
	}
	sandboxed, err := warehouse.Sandboxed(ctx, engine, slices.Collect(maps.Keys(existing)))
	if err != nil {
		return nil, err
	}
	for _, table := range tables {
		if columns := existing[table.Folded()]; columns != nil {
			if sandboxed[table.Folded()] && len(table.Columns) > 0 && !slices.EqualFunc(columns, table.Columns, isAlike) {
				outdated = append(outdated, table)
			}
			continue
		}
		if _, err := engine.QueryAll(ctx, table.statements(target.Adapter)); err != nil {
			return nil, fmt.Errorf("cannot create %s: %w", table.Relation, err)
		}
		report(table)
	}
	return outdated, nil
}

func isAlike(a, b warehouse.Column) bool {
	return strings.EqualFold(a.Name, b.Name) && catalog.WarehouseType(a.Type).Type.SameStorage(catalog.WarehouseType(b.Type).Type)
}

// statements fail if the table has come to exist meanwhile, so the comment is never put on another's table.
func (t Table) statements(adapter string) []string {
	var columns []string
	for _, column := range t.Columns {
		columns = append(columns, warehouse.Identifier(column.Name)+" "+column.Type)
	}
	if len(columns) == 0 {
		columns = []string{plan.PlaceholderColumn + " varchar"}
	}
	schema := "create schema if not exists " + warehouse.Identifier(t.Catalog) + "." + warehouse.Identifier(t.Schema)
	create, comment := "create table "+t.SQL()+" ("+strings.Join(columns, ", ")+")", warehouse.Literal(warehouse.SandboxComment)
	if adapter == warehouse.TrinoAdapter {
		return []string{schema, create + " comment " + comment}
	}
	return []string{"begin", schema, create, "comment on table " + t.SQL() + " is " + comment, "commit"}
}
