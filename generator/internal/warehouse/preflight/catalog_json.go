package preflight

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// dbtCatalog is the catalog.json that dbt docs generate writes.
type dbtCatalog struct {
	Metadata struct {
		Format string `json:"dbt_schema_version"`
	}
	Nodes, Sources map[string]catalogTable
}

type catalogTable struct {
	Metadata struct{ Database, Schema, Name, Comment string }
	Columns  map[string]catalogColumn
}

type catalogColumn struct {
	Name, Type string
	Index      int
}

// ImportCatalog gives the lock's tables with those of a catalog.json, and how many it has supplied. Those that plan has read are kept.
func ImportCatalog(input compile.Input, file string) (tables map[string]lock.Table, imported int, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, 0, err
	}
	var catalog dbtCatalog
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &catalog); err != nil || !strings.HasSuffix(catalog.Metadata.Format, "/catalog/v1.json") {
		return nil, 0, fmt.Errorf("%s is not version 1 of the catalog.json that `dbt docs generate` writes", file)
	}
	bare, err := compileWith(input, nil)
	if err != nil {
		return nil, 0, err
	}
	wanted, found := undescribed(bare), map[string]lock.Table{}
	for _, table := range wanted {
		from := input.Lock.Tables[plan.LockKey(table)].From
		if columns := catalog.columnsOf(table, input.Project); len(columns) > 0 && (from == "" || from == lock.FromCatalog) {
			found[plan.LockKey(table)] = lock.Table{From: lock.FromCatalog, Columns: columns}
		}
	}
	tables, _, err = refreshed(input, wanted, found)
	maps.DeleteFunc(found, func(key string, _ lock.Table) bool { return tables[key].From == "" })
	return tables, len(found), err
}

func (c dbtCatalog) columnsOf(table *link.Table, dbt *project.Project) []lock.Column {
	found := c.find(table, dbt)
	if found.Metadata.Comment == warehouse.SandboxComment {
		return nil
	}
	listed := slices.SortedFunc(maps.Values(found.Columns), func(a, b catalogColumn) int { return cmp.Compare(a.Index, b.Index) })
	columns := make([]lock.Column, len(listed))
	for i, column := range listed {
		columns[i] = lock.Column{Name: column.Name, Type: strings.ToLower(column.Type)}
	}
	return columns
}

func (c dbtCatalog) find(table *link.Table, dbt *project.Project) catalogTable {
	landed := table.Landed()
	switch place, found := dbt.Locate(landed); {
	case place.Source != "":
		return c.Sources["source."+dbt.Name+"."+place.Source+"."+place.Table]
	case found || landed.IsMapped():
		for _, kind := range []string{"model", "seed", "snapshot"} {
			if node, ok := c.Nodes[kind+"."+dbt.Name+"."+place.Model]; ok {
				return node
			}
		}
		return catalogTable{}
	}
	for _, nodes := range []map[string]catalogTable{c.Sources, c.Nodes} {
		for _, id := range slices.Sorted(maps.Keys(nodes)) {
			if at := nodes[id].Metadata; strings.EqualFold(at.Schema, landed.Schema) && strings.EqualFold(at.Name, landed.Name) &&
				(landed.Catalog == "" || strings.EqualFold(at.Database, landed.Catalog)) {
				return nodes[id]
			}
		}
	}
	return catalogTable{}
}
