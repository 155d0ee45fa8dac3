package lock

import (
	"strings"

	"gopkg.in/yaml.v3"
)

// FromCatalog marks the columns that were copied from dbt's catalog. The others have the name of their warehouse's adapter.
const FromCatalog = "catalog.json"

// Table is the columns of a landed table, in their order.
type Table struct {
	From    string   `yaml:"from"`
	Columns []Column `yaml:"columns"`
}

// Column has its type as the warehouse spells it.
type Column struct {
	Name string `yaml:"name"`
	Type string `yaml:"type"`
}

// MarshalYAML gives a column one line.
func (c Column) MarshalYAML() (any, error) {
	type fields Column
	var node yaml.Node
	err := node.Encode(fields(c))
	node.Style = yaml.FlowStyle
	return &node, err
}

// TableKey names a table by the catalog and schema that the configuration gives it. The catalog may be empty.
func TableKey(catalog, schema, name string) string {
	return strings.ToLower(strings.TrimPrefix(catalog+"."+schema+"."+name, "."))
}
