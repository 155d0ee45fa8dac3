package preflight

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var snapshotColumns = []warehouse.Column{
	{Name: "dbt_scd_id", Type: "varchar"}, {Name: "dbt_updated_at", Type: "timestamp(6) with time zone"},
	{Name: "dbt_valid_from", Type: "timestamp(6) with time zone"}, {Name: "dbt_valid_to", Type: "timestamp(6) with time zone"},
}

// stored gives the columns of the query's table, given those of its rows.
func (q *query) stored(columns []warehouse.Column) []warehouse.Column {
	if q.model.Kind == plan.Snapshot {
		return slices.Concat(columns, snapshotColumns)
	}
	if q.model.Declared != nil {
		columns = nil
		for _, column := range q.model.TableColumns() {
			columns = append(columns, warehouse.Column{Name: column.Name, Type: column.Value.Type.String()})
		}
	}
	return columns
}

// declaredColumns is nil unless every column and type is known.
func declaredColumns(schema *ir.Schema) []warehouse.Column {
	var columns []warehouse.Column
	for _, column := range schema.Columns {
		if !schema.Closed || !column.Type.Known() {
			return nil
		}
		spelled := column.Type.String()
		if column.Form == ir.Instant {
			spelled += " with time zone"
		}
		columns = append(columns, warehouse.Column{Name: column.Name, Type: spelled})
	}
	return columns
}

// substitute puts queries in the place of relations. It drops dbt's hints, which name relations inside comments.
func substitute(sql string, queries map[string]string) string {
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(sql)), func(line string) bool { return strings.HasPrefix(line, "-- depends_on: ") })
	sql = strings.TrimSpace(strings.Join(lines, ""))
	if len(queries) == 0 {
		return sql
	}
	var names []string
	for name := range queries {
		names = append(names, regexp.QuoteMeta(name))
	}
	// Where a project turns quoting off, one name may begin another.
	relation := regexp.MustCompile(`(?:` + strings.Join(names, "|") + `)\w*`)
	return relation.ReplaceAllStringFunc(sql, func(name string) string {
		if query, ok := queries[name]; ok {
			return "(\n" + query + "\n)"
		}
		return name
	})
}
