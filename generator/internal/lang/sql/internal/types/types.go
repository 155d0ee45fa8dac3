// Package types says how the warehouse holds each type of a source database.
package types

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Unsized holds a NUMERIC or NUMBER that has no precision, whose values each have a scale of their own.
var Unsized = ir.DecimalType(ir.MaxPrecision, 10)

// synonyms gives the one name by which a type is declared to the rest of the generator.
var synonyms = map[string]string{
	"int": "integer", "int4": "integer", "mediumint": "integer", "serial": "integer", "serial4": "integer",
	"int2": "smallint", "smallserial": "smallint", "int8": "bigint", "bigserial": "bigint", "serial8": "bigint",
	"string": "text", "timestamp_ntz": "timestamp", "dec": "decimal", "fixed": "decimal", "bool": "boolean",
	"character": "char", "bpchar": "char", "national char": "nchar", "national character": "nchar",
	"character varying": "varchar", "char varying": "varchar", "nchar varying": "nvarchar",
	"national char varying": "nvarchar", "national character varying": "nvarchar", "character large object": "clob",
	"double precision": "double", "float8": "double", "float4": "real",
	"timestamp without time zone": "timestamp", "timestamp with time zone": "timestamptz",
	"timestamp with local time zone": "timestamptz", "time without time zone": "time",
}

var bases = basesByName(map[ir.Base]string{
	ir.Boolean: "boolean",
	ir.Int:     "tinyint smallint integer year",
	ir.BigInt:  "bigint",
	ir.Decimal: "decimal numeric number",
	ir.Double:  "double float real binary_double binary_float",
	ir.Varchar: `char nchar varchar nvarchar varchar2 nvarchar2 varchar_ignorecase text ntext tinytext mediumtext longtext
		clob nclob enum set name sysname json jsonb xml uniqueidentifier`,
	ir.Date:      "date",
	ir.Time:      "time",
	ir.Timestamp: "timestamp timestamptz datetime datetime2 smalldatetime",
	ir.Binary:    "binary varbinary blob tinyblob mediumblob longblob bytea image raw rowversion",
	ir.UUID:      "uuid",
})

func basesByName(names map[ir.Base]string) map[string]ir.Base {
	byName := map[string]ir.Base{}
	for base, words := range names {
		for name := range strings.FieldsSeq(words) {
			byName[name] = base
		}
	}
	return byName
}

// Of describes a column of a type. Its Type is unknown where the name is.
func Of(name syntax.TypeName, dialect ir.Dialect) ir.TableColumn {
	column := ir.TableColumn{Declared: name.Name, Serial: strings.Contains(name.Name, "serial")}
	if usual, ok := synonyms[name.Name]; ok {
		column.Declared = usual
	}
	if dialect == ir.H2 && name.Name == "identity" {
		column.Declared, column.Serial = "bigint", true
	}
	var size ir.Size
	if len(name.Sizes) > 0 {
		size = ir.SizeOf(name.Sizes[0])
	}
	if !byDriver(&column, name, dialect) {
		byName(&column, name, dialect)
	}
	switch column.Type.Base {
	case ir.Decimal:
		column.AnyScale = len(name.Sizes) == 0 && column.Type.SameStorage(Unsized)
	case ir.Varchar:
		column.Length = length(column.Declared, size, dialect)
	case ir.Timestamp, ir.Time:
		column.Precision = fractionDigits(column.Declared, size, dialect)
	default:
	}
	return column
}

// byName types a column that driverTypes does not list.
func byName(column *ir.TableColumn, name syntax.TypeName, dialect ir.Dialect) {
	if column.Type = special(column.Declared, name, dialect); !column.Type.Known() {
		column.Type = bases[column.Declared].Type()
		if column.Type.Base == ir.Decimal {
			column.Type = decimal(name.Sizes, dialect)
		}
	}
	switch {
	case column.Declared == "timestamptz":
		column.Form = ir.Instant
	case column.Declared == "smallint" && column.Type.Base == ir.Int:
		column.Range = wholeRange(16, false)
	case column.Declared == "tinyint" && dialect == ir.SQLServer:
		column.Range = wholeRange(8, true)
	}
}

// special gives the types that one database holds unlike the others.
func special(declared string, name syntax.TypeName, dialect ir.Dialect) ir.Type {
	oneWide := len(name.Sizes) == 1 && name.Sizes[0] == 1
	whole := bases[declared] == ir.Int || declared == "bigint"
	switch {
	case declared == "bit" && (oneWide || len(name.Sizes) == 0):
		return ir.Boolean.Type()
	case dialect == ir.SQLite && whole:
		return ir.BigInt.Type()
	case dialect == ir.Oracle && whole:
		return ir.DecimalType(ir.MaxPrecision, 0)
	case dialect == ir.Oracle && declared == "date":
		return ir.Timestamp.Type()
	case dialect == ir.SQLServer && declared == "timestamp":
		return ir.Binary.Type()
	case dialect == ir.SQLServer && declared == "money":
		return ir.DecimalType(19, 4)
	case dialect == ir.SQLServer && declared == "smallmoney":
		return ir.DecimalType(10, 4)
	}
	return ir.Type{}
}

func decimal(sizes []int, dialect ir.Dialect) ir.Type {
	switch {
	case len(sizes) > 1 && sizes[1] < 0:
		return ir.Type{}
	case len(sizes) > 1:
		return ir.DecimalType(sizes[0], sizes[1])
	case len(sizes) == 1:
		return ir.DecimalType(sizes[0], 0)
	case dialect == ir.MySQL, dialect == ir.Databricks:
		return ir.DecimalType(10, 0)
	case dialect == ir.SQLServer:
		return ir.DecimalType(18, 0)
	case dialect == ir.Trino:
		return ir.DecimalType(ir.MaxPrecision, 0)
	}
	return Unsized
}

func length(declared string, size ir.Size, dialect ir.Dialect) ir.Size {
	switch {
	case dialect == ir.SQLite, !strings.Contains(declared, "char"):
		return ir.Size{}
	case !size.Set && IsFixedWidth(declared):
		return ir.SizeOf(1)
	}
	return size
}

func fractionDigits(declared string, size ir.Size, dialect ir.Dialect) ir.Size {
	switch {
	case size.Set:
		return size
	case dialect == ir.MySQL, declared == "date", declared == "smalldatetime":
		return ir.SizeOf(0)
	case declared == "datetime2":
		return ir.SizeOf(7)
	case dialect == ir.SQLServer && declared == "datetime", dialect == ir.Trino:
		return ir.SizeOf(3)
	}
	return ir.SizeOf(6)
}

// IsFixedWidth reports whether a declared type pads its text with blanks.
func IsFixedWidth(declared string) bool { return declared == "char" || declared == "nchar" }
