package warehouse

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Relation is a table or view of the warehouse.
type Relation struct{ Catalog, Schema, Name string }

// Folded is the relation in lower case, as both engines ignore case.
func (r Relation) Folded() Relation {
	return Relation{strings.ToLower(r.Catalog), strings.ToLower(r.Schema), strings.ToLower(r.Name)}
}

func (r Relation) String() string { return r.Catalog + "." + r.Schema + "." + r.Name }

// SQL spells the relation for either engine.
func (r Relation) SQL() string {
	return Identifier(r.Catalog) + "." + Identifier(r.Schema) + "." + Identifier(r.Name)
}

// Column has its type as the engine spells it.
type Column struct{ Name, Type string }

// Engine runs queries that do not depend on each other, and gives the rows of each.
type Engine interface {
	QueryAll(ctx context.Context, queries []string) ([][][]any, error)
}

// Columns describes those of the relations that exist, by their Folded names.
func Columns(ctx context.Context, engine Engine, relations []Relation) (map[Relation][]Column, error) {
	names := map[Relation][]string{}
	for _, relation := range relations {
		relation = relation.Folded()
		schema := Relation{Catalog: relation.Catalog, Schema: relation.Schema}
		names[schema] = append(names[schema], Literal(relation.Name))
	}
	schemas := slices.Collect(maps.Keys(names))
	queries := make([]string, len(schemas))
	for i, schema := range schemas {
		// Trino lists only the named tables if the condition is plain, and its names are in lower case.
		from, condition := Identifier(schema.Catalog)+".", "table_catalog = %s and table_schema = %s and table_name in (%s)"
		if _, isTrino := engine.(*Trino); !isTrino {
			from, condition = "", "lower(table_catalog) = %s and lower(table_schema) = %s and lower(table_name) in (%s)"
		}
		queries[i] = "select lower(table_name) as t, column_name, data_type from " + from + "information_schema.columns where " +
			fmt.Sprintf(condition, Literal(schema.Catalog), Literal(schema.Schema), strings.Join(names[schema], ", ")) + " order by ordinal_position"
	}
	results, err := engine.QueryAll(ctx, queries)
	found := map[Relation][]Column{}
	for i, rows := range results {
		for _, row := range rows {
			relation := Relation{schemas[i].Catalog, schemas[i].Schema, fmt.Sprint(row[0])}
			found[relation] = append(found[relation], Column{fmt.Sprint(row[1]), fmt.Sprint(row[2])})
		}
	}
	return found, err
}

// QueryAll runs the queries in turn.
func (c *Trino) QueryAll(ctx context.Context, queries []string) (results [][][]any, err error) {
	results = make([][][]any, len(queries))
	for i, query := range queries {
		if results[i], err = c.Query(ctx, query); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// Stored gives the columns that an Iceberg table of a query's rows would have. It reads no row.
func (c *Trino) Stored(ctx context.Context, query string) ([]Column, error) {
	rows, err := c.db.QueryContext(ctx, "select * from (\n"+query+"\n) limit 0")
	if err != nil {
		return nil, c.explain(ctx, err)
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return nil, c.explain(ctx, err)
	}
	columns := make([]Column, len(types))
	for i, column := range types {
		spelled := strings.ToLower(column.DatabaseTypeName())
		switch first, rest, _ := strings.Cut(spelled, " "); first {
		case "decimal":
			precision, scale, _ := column.DecimalSize()
			spelled = fmt.Sprintf("decimal(%d, %d)", precision, scale)
		case "time", "timestamp":
			spelled = strings.TrimSpace(first + "(6) " + rest)
		}
		columns[i] = Column{column.Name(), spelled}
	}
	// A query that is not read to its end would count as cancelled.
	if rows.Next(); rows.Err() != nil {
		return nil, c.explain(ctx, rows.Err())
	}
	return columns, nil
}
