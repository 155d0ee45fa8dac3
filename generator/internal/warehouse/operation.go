package warehouse

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/jinja"
)

const resultMark = "ekos-gen result: "

// QueryAll runs queries through one dbt command. Every cell must be text or null.
func (s *Scratch) QueryAll(ctx context.Context, queries []string) ([][][]any, error) {
	if len(queries) == 0 {
		return nil, nil
	}
	macro := `{% macro ekos_gen_query_all() %}{% for query in ` + jinja.Value(queries) + ` %}
{% set rows = [] %}{% for row in run_query(query).rows %}{% do rows.append(row.values() | list) %}{% endfor %}
{% do print(` + jinja.String(resultMark) + ` ~ tojson(rows)) %}{% endfor %}{% endmacro %}`
	if err := s.Write(map[string][]byte{path.Join(s.macroPath, "ekos_gen_query_all.sql"): []byte(macro)}); err != nil {
		return nil, err
	}
	output, err := s.Dbt(ctx, "run-operation", "ekos_gen_query_all", "--print", "--no-write-json")
	if err != nil {
		return nil, err
	}
	var results [][][]any
	for line := range strings.Lines(output) {
		if text, ok := strings.CutPrefix(line, resultMark); ok {
			results = append(results, nil)
			if err := json.Unmarshal([]byte(text), &results[len(results)-1]); err != nil {
				return nil, err
			}
		}
	}
	if len(results) != len(queries) {
		return nil, fmt.Errorf("dbt printed %d results for %d queries", len(results), len(queries))
	}
	return results, nil
}
