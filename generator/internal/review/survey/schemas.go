package survey

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
)

// tableInSQL fits a table's name after the word that announces it. Its groups are the schema, if any, and the table.
var tableInSQL = regexp.MustCompile(`(?i)\b(?:from|join|into|update|truncate(?:\s+table)?|table(?:\s+if\s+(?:not\s+)?exists)?)\s+` +
	`(?:["\x60\[]?(\$\{[\w.-]+\}|\w+)["\x60\]]?\.)?["\x60\[]?(\w+)`)

// naming is a place that names a table. Its schema is a variable's reference, a name in lower case, or empty.
type naming struct{ file, schema, table string }

// nameSchemas gives a value to each unset variable that stands for a schema, where the estate shows which schema that is.
// It reports whether it has found any.
func (s *Survey) nameSchemas(pkg *estate.Package, trial *compile.Result) (found bool) {
	unset := map[string]bool{}
	for _, step := range trial.Packages[0].Steps {
		if step.Gap != nil && step.Gap.Code == diag.UnknownVariable {
			for _, name := range step.Gap.Needs {
				unset[name] = !kettle.IsSecretName(name) && !slices.Contains(s.variables.names(), name)
			}
		}
	}
	if len(unset) == 0 {
		return false
	}
	namings := s.namings(pkg)
	for _, name := range slices.Sorted(maps.Keys(unset)) {
		schema, why := schemaFor(name, namings)
		if !unset[name] || why == "" {
			continue
		}
		s.variables, found = append(s.variables, choice{name: name, value: schema, why: why}), true
		for i := range namings {
			if namings[i].schema == "${"+name+"}" {
				namings[i].schema = schema
			}
		}
	}
	return found
}

func (s *Survey) namings(pkg *estate.Package) (all []naming) {
	add := func(file, schema, table string) {
		if !strings.HasPrefix(schema, "${") {
			schema = strings.ToLower(schema)
		}
		if table != "" && !strings.Contains(table, "$") {
			all = append(all, naming{file, schema, strings.ToLower(table)})
		}
	}
	addSQL := func(file, text string) {
		for _, match := range tableInSQL.FindAllStringSubmatch(text, -1) {
			add(file, match[1], match[2])
		}
	}
	for _, file := range pkg.Files.Files {
		variables := pkg.VariablesOf(file)
		for _, node := range file.Nodes {
			setting := func(path string) string { return variables.Template(node.Element.Value(path)).String() }
			add(file.ID, cmp.Or(setting("schema"), setting("lookup/schema")), cmp.Or(setting("table"), setting("lookup/table")))
			addSQL(file.ID, setting("sql"))
		}
	}
	for _, file := range s.sqlFiles() {
		addSQL(file.name, file.text)
	}
	return all
}

// schemaFor finds the schema under which other files name most of a variable's tables. why is empty if none stands out.
func schemaFor(variable string, namings []naming) (schema, why string) {
	files, elsewhere := map[string][]string{}, map[string]map[string]bool{}
	for _, named := range namings {
		if named.schema == "${"+variable+"}" {
			files[named.table] = append(files[named.table], named.file)
		}
	}
	// A file that names a table in both ways may be copying it from one schema to another.
	balance := map[string]int{}
	for _, named := range namings {
		if files[named.table] == nil || strings.Contains(named.schema, "$") {
			continue
		}
		if elsewhere[named.schema] == nil {
			elsewhere[named.schema] = map[string]bool{}
		}
		elsewhere[named.schema][named.table] = true
		if balance[named.schema]++; slices.Contains(files[named.table], named.file) {
			balance[named.schema] -= 2
		}
	}
	candidates := slices.DeleteFunc(slices.Sorted(maps.Keys(elsewhere)), func(schema string) bool {
		return balance[schema] <= 0 && !suggests(variable, schema)
	})
	if suggested := slices.DeleteFunc(slices.Clone(candidates), func(schema string) bool { return !suggests(variable, schema) }); len(suggested) > 0 {
		candidates = suggested
	}
	slices.SortStableFunc(candidates, func(a, b string) int { return len(elsewhere[b]) - len(elsewhere[a]) })
	if len(candidates) == 0 || candidates[0] == "" || len(candidates) > 1 && len(elsewhere[candidates[0]]) == len(elsewhere[candidates[1]]) {
		return "", ""
	}
	schema = candidates[0]
	if count := len(elsewhere[schema]); suggests(variable, schema) || 2*count >= len(files) {
		why = fmt.Sprintf("CHECK the schema: other files name %d of its %d tables there", count, len(files))
	}
	return schema, why
}

// suggests reports whether a word of a variable's name is a schema's name, or abbreviates it as STG does staging.
func suggests(variable, schema string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(variable), func(r rune) bool { return strings.ContainsRune("_.-", r) }), func(word string) bool {
		rest := word
		for i := 0; i < len(schema) && rest != "" && schema[0] == word[0]; i++ {
			rest = strings.TrimPrefix(rest, schema[i:i+1])
		}
		return word == schema || len(word) >= 3 && rest == ""
	})
}
