package catalog

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// repeats reports whether two rows of a table are about the same column and constraint.
func (r columnRow) repeats(other columnRow) bool {
	return !slices.ContainsFunc([]string{"column_name", "constraint_type", "constraint_name", "constraint_text"}, func(header string) bool { return r[header] != other[header] })
}

func (r columnRow) constraintIs(kind string) bool {
	return strings.EqualFold(r["constraint_type"], kind)
}

// addConstraints gives a schema the unique keys, foreign keys and checks of an export that has them.
func addConstraints(schema *ir.Schema, rows []columnRow) {
	unique := map[string][]string{}
	for _, row := range rows {
		_, hasConstraints := row["constraint_type"]
		schema.KeysUnknown = !hasConstraints
		switch name, column := row["constraint_name"], row["column_name"]; {
		case row.constraintIs("unique"):
			unique[name] = append(unique[name], column)
		case row.constraintIs("foreign key"):
			schema.ForeignKeys = append(schema.ForeignKeys, ir.ForeignKey{Columns: []string{column}})
		case row.constraintIs("check") && row.text("constraint_text") == "":
			// SQL Server hides the text from a user without VIEW DEFINITION. A placeholder is not translated.
			schema.Checks = append(schema.Checks, "(?)")
		case row.constraintIs("check"):
			schema.Checks = append(schema.Checks, row["constraint_text"])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unique)) {
		// Oracle lists a constraint and its index alike.
		if !slices.ContainsFunc(schema.UniqueKeys(), func(key []string) bool { return slices.Equal(key, unique[name]) }) {
			schema.Unique = append(schema.Unique, unique[name])
		}
	}
}

var triggerEvent = regexp.MustCompile(`(?i)\b(?:insert|update|delete)\b`)

// triggersOf spells the triggers of a table. An export has no bodies, so each is taken to change the rows that set it off.
func triggersOf(table ir.TableName, rows []columnRow) string {
	quoted := func(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
	var script strings.Builder
	for _, row := range rows {
		if row.constraintIs("trigger") {
			events := strings.Join(triggerEvent.FindAllString(row["constraint_text"], -1), " or ")
			script.WriteString("create trigger " + quoted(row["constraint_name"]) + " before " + events + " on " + quoted(table.Name) + " begin null; end;\n")
		}
	}
	return script.String()
}

// ExportedTriggers is a script of those that a connection's exports list, for the tables that its DDL does not describe.
func (c *Catalog) ExportedTriggers(connection *ir.Connection) string {
	var script strings.Builder
	tables := c.tablesOf(connection)
	for _, name := range slices.Sorted(maps.Keys(tables[1])) {
		for _, table := range tables[1][name] {
			if len(tables[0][name]) == 0 {
				script.WriteString(table.Triggers)
			}
		}
	}
	return script.String()
}
