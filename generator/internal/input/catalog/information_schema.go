package catalog

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/export"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// oracleHeaders lets an export of ALL_TAB_COLUMNS stand for one of information_schema.columns.
var oracleHeaders = map[string]string{
	"owner": "table_schema", "column_id": "ordinal_position", "char_length": "character_maximum_length", "nullable": "is_nullable",
	"data_precision": "numeric_precision", "data_scale": "numeric_scale", "data_default": "column_default", "identity_column": "is_identity",
	"virtual_column": "is_generated",
}

// columnRow is a row of information_schema.columns. It has no entry for a header that the file lacks.
type columnRow map[string]string

// text is empty for the ways in which clients write a null.
func (r columnRow) text(header string) string {
	if slices.Contains([]string{"null", `\n`, "(null)", "[null]", "<null>"}, strings.ToLower(r[header])) {
		return ""
	}
	return r[header]
}

func (r columnRow) says(header string) bool {
	return slices.Contains([]string{"yes", "y", "true", "t", "1", "always", "pri"}, strings.ToLower(r[header]))
}

var (
	numberHeaders = []string{
		"ordinal_position", "character_maximum_length", "numeric_precision", "numeric_scale", "datetime_precision",
		"identity_start", "identity_increment", "identity_next",
	}
	flagHeaders = []string{"is_nullable", "is_identity", "is_generated", "is_key"}
	// wholeNumber takes 10.0 and 10,0 for 10, as pandas and spreadsheets write a column that has nulls. It leaves 1,000.
	wholeNumber = regexp.MustCompile(`^(-?\d+)(?:[.,]0{1,2})?$`)
)

// spellNumbers gives whole numbers one spelling. It returns the header of a cell that should hold one, and does not.
func (r columnRow) spellNumbers() (faulty string) {
	for _, header := range slices.Concat(numberHeaders, flagHeaders) {
		if digits := wholeNumber.FindStringSubmatch(r[header]); digits != nil {
			r[header] = digits[1]
		} else if r.text(header) != "" && slices.Contains(numberHeaders, header) {
			return header
		}
	}
	return ""
}

// number is 0 for a null.
func (r columnRow) number(header string) int64 {
	n, _ := strconv.ParseInt(r[header], 10, 64)
	return n
}

// readColumns reads an export of information_schema.columns.
// Where it has constraints, a column has a row for each of its own.
func (c *Catalog) readColumns(name string, dialect ir.Dialect) ([]sql.Table, error) {
	file, err := export.Open(c.project.Resolve(name), name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for i, header := range file.Columns {
		file.Columns[i] = cmp.Or(oracleHeaders[header], header)
	}
	for _, header := range []string{"table_name", "column_name", "data_type"} {
		if !slices.Contains(file.Columns, header) {
			return nil, diag.Problemf(file.At(), "the header has no %s; export the result of `ekos-gen columns --query`, with its header", header)
		}
	}
	rows := map[ir.TableName][]columnRow{}
	for {
		cells, err := file.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		row := columnRow{}
		for i, header := range file.Columns {
			row[header] = strings.TrimSpace(cells[i])
		}
		table := ir.TableName{Schema: row.text("table_schema"), Name: row["table_name"]}
		switch faulty := row.spellNumbers(); {
		case strings.Join(cells, "") == "":
		case faulty != "":
			return nil, diag.Problemf(file.At(), "its %s is not a whole number in plain digits", faulty)
		case table.Name == "" || row["column_name"] == "":
			return nil, diag.Problemf(file.At(), "the row names no table or no column")
		case slices.ContainsFunc(rows[table], func(other columnRow) bool { return other.repeats(row) }):
			return nil, diag.Problemf(file.At(), "%s.%s is listed twice; export one database, with table_schema", table.Name, row["column_name"])
		default:
			rows[table] = append(rows[table], row)
		}
	}
	var tables []sql.Table
	for _, table := range slices.SortedFunc(maps.Keys(rows), func(a, b ir.TableName) int { return cmp.Compare(a.String(), b.String()) }) {
		tables = append(tables, sql.Table{
			Schema: table.Schema, Name: table.Name, Definition: schemaOf(table, rows[table], dialect), Triggers: triggersOf(table, rows[table]),
		})
	}
	return tables, nil
}

func schemaOf(table ir.TableName, rows []columnRow, dialect ir.Dialect) ir.Schema {
	slices.SortStableFunc(rows, func(a, b columnRow) int {
		return cmp.Compare(a.number("ordinal_position"), b.number("ordinal_position"))
	})
	schema := ir.Schema{Closed: true, KeysUnknown: true}
	for i, row := range rows {
		if slices.ContainsFunc(rows[:i], func(other columnRow) bool { return other["column_name"] == row["column_name"] }) {
			continue
		}
		column := row.column(table, dialect)
		if column.Serial {
			schema.FirstSerial, schema.NextSerial = row.number("identity_start"), row.number("identity_next")
		}
		if row.says("is_key") || row.says("column_key") {
			schema.Key, column.Type.NotNull = append(schema.Key, column.Name), true
		}
		schema.Columns = append(schema.Columns, column)
	}
	addConstraints(&schema, rows)
	return schema
}

func (r columnRow) column(table ir.TableName, dialect ir.Dialect) ir.TableColumn {
	name, definition, extra := r["column_name"], r.declaredType(dialect), strings.ToLower(r["extra"])
	if nullable := r.text("is_nullable"); nullable != "" && !r.says("is_nullable") {
		definition += " not null"
	}
	column := Define(name, definition, dialect)
	if collation := strings.ToLower(cmp.Or(r.text("collation_name"), r.text("collation"))); column.Type.Base == ir.Varchar && !strings.HasPrefix(collation, "using_nls_") {
		column.Collation = ir.Collation(collation)
	}
	_, hasDefaults := r["column_default"]
	_, hasIdentity := r["is_identity"]
	_, hasExtra := r["extra"]
	switch {
	case r.text("identity_increment") != "" && r.number("identity_increment") != 1:
		gap := diag.Construct.Gapf("the column %q is left to the database, and it is numbered in steps other than 1", name)
		column.Default = &ir.Unavailable{Type: column.Type, Gap: gap}
	case r.says("is_identity"), strings.Contains(extra, "auto_increment"):
		column.Serial = true
	case r.says("is_generated"), strings.Contains(extra, " generated"), !hasDefaults:
		column.Default = unknownDefault(table, column)
	case r.text("column_default") != "":
		withDefault := Define(name, definition+" default "+r.defaultValue(column, dialect), dialect)
		column.Default, column.Serial = withDefault.Default, withDefault.Serial
		if _, unread := column.Default.(*ir.Unavailable); unread || !withDefault.Type.Known() {
			column.Default = unknownDefault(table, column)
		}
	case column.Type.NotNull && (!hasIdentity && !hasExtra || dialect == ir.MySQL && column.Type.Base == ir.Varchar):
		// It may be an identity; and an export does not tell MySQL's empty text from no default.
		column.Default = unknownDefault(table, column)
	}
	return column
}

var clock = regexp.MustCompile(`(?i)^current_timestamp(\(\d*\))?$`)

// defaultValue spells a default as SQL. MySQL, unlike MariaDB, lists a constant without its quotes.
func (r columnRow) defaultValue(column ir.TableColumn, dialect ir.Dialect) string {
	text := r["column_default"]
	if dialect != ir.MySQL || strings.HasPrefix(text, "'") || strings.HasPrefix(text, "b'") || clock.MatchString(text) || column.Type.IsNumeric() ||
		strings.HasSuffix(text, ")") || strings.Contains(strings.ToLower(r["extra"]), "default_generated") {
		return text
	}
	return "'" + strings.NewReplacer("'", "''", `\`, `\\`).Replace(text) + "'"
}

// declaredType puts a type's sizes back. A decimal whose sizes the file lacks is unknown, since any guess would round.
func (r columnRow) declaredType(dialect ir.Dialect) string {
	name := strings.ToLower(cmp.Or(r.text("column_type"), r["data_type"]))
	first, rest, _ := strings.Cut(name, " ")
	length, precision, scale := r.text("character_maximum_length"), r.text("numeric_precision"), r.text("numeric_scale")
	_, hasPrecision := r["numeric_precision"]
	_, hasScale := r["numeric_scale"]
	switch {
	case strings.Contains(name, "("):
		// The members of an enum keep their case.
		return cmp.Or(r.text("column_type"), r["data_type"])
	case slices.Contains([]string{"numeric", "decimal", "number"}, name):
		if !hasPrecision || !hasScale {
			return "unknown"
		}
		if precision != "" || scale != "" {
			return name + "(" + cmp.Or(precision, "38") + ", " + cmp.Or(scale, "0") + ")"
		}
	case (strings.Contains(name, "char") || name == "bit") && length != "" && length != "-1":
		return name + "(" + length + ")"
	case slices.Contains([]string{"timestamp", "time", "datetime2"}, first) || first == "datetime" && dialect == ir.MySQL:
		if digits := r.text("datetime_precision"); digits != "" {
			return first + "(" + digits + ") " + rest
		}
	}
	return name
}
