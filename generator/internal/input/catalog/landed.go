package catalog

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// FromYAML is where columns come from that the project's property files list.
const FromYAML = "dbt's YAML"

var bookkeeping = regexp.MustCompile(`(?i)^_+(fivetran|airbyte|ab_cdc|sdc|dlt|peerdb)_`)

// IsBookkeeping reports whether a column is one that a replication tool adds to the tables that it lands.
func IsBookkeeping(column string) bool { return bookkeeping.MatchString(column) }

// Landed describes a table as the warehouse holds it, and says where that was read: the lock, else the project's YAML,
// whose list need not be whole. With neither, from is empty.
func (c *Catalog) Landed(name ir.TableName, landed project.Landed, dialect ir.Dialect) (schema ir.Schema, from string) {
	add := func(column, spelled string) {
		if !IsBookkeeping(column) && spelled != "" {
			if _, read := c.types[spelled]; !read {
				c.types[spelled] = WarehouseType(spelled)
			}
			defined := c.types[spelled]
			if defined.Name = column; !defined.Type.Known() {
				defined.Type.Needs = name.Column(column)
			}
			if defined.Form == ir.Instant && dialect != ir.PostgreSQL && dialect != ir.Oracle {
				// The zone is the replication tool's: this database's driver gives the time as it is stored.
				defined.Declared, defined.Form = "timestamp", ""
			}
			defined.Default = unknownDefault(name, defined)
			schema.Columns = append(schema.Columns, defined)
		}
	}
	if locked, ok := c.locked[lock.TableKey(landed.Catalog, landed.Schema, landed.Name)]; ok {
		for _, column := range locked.Columns {
			add(column.Name, column.Type)
		}
		from, schema.Closed = locked.From, true
	} else if place, found := c.project.Locate(landed); found {
		listed, _ := c.project.ColumnsAt(place)
		for _, column := range listed {
			add(column.Name, column.Type)
		}
		from = FromYAML
	}
	if len(schema.Columns) == 0 {
		return ir.Schema{}, ""
	}
	schema.KeysUnknown = true
	return schema, from
}

// respelled gives PostgreSQL's name for the types that the warehouses and dbt's users spell otherwise. The warehouses'
// json is no text, and their bit no boolean.
var respelled = map[string]string{
	"string": "varchar", "hugeint": "decimal(38, 0)", "json": "unknown", "bit": "unknown",
	"float": "real", "timestamp_s": "timestamp(0)", "timestamp_ms": "timestamp(3)", "timestamp_ns": "timestamp",
}

// widened gives the types as which DuckDB's unsigned ones are read, since those wrap round below zero.
var widened = map[string]string{"utinyint": "smallint", "usmallint": "integer", "uinteger": "bigint", "ubigint": "decimal(20, 0)"}

// WarehouseType reads a type as Trino or DuckDB spells it.
func WarehouseType(spelled string) ir.TableColumn {
	name := strings.ToLower(strings.TrimSpace(spelled))
	column := Define("", cmp.Or(respelled[name], widened[name], spelled), ir.PostgreSQL)
	if widened[name] != "" {
		column.Form = ir.Widened
	}
	return column
}

func unknownDefault(table ir.TableName, column ir.TableColumn) ir.Expr {
	gap := diag.UnknownType.Gapf("the column %q of %s is left to the database, and its default is not known", column.Name, table)
	return &ir.Unavailable{Type: column.Type, Gap: gap.Needing(table.String())}
}
