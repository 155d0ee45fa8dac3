package statements

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var missingScript = diag.Define(diag.Code{
	ID: "G303", Title: "SQL file needed", Cause: diag.NeedsInput,
	Doc: "The entry runs a file that is not in the package, or holds a password, or outside its comments is not in the charset of `kettle.charset`. Put the file in the package, and name it " +
		"from `${Internal.Entry.Current.Directory}` or from a variable that leads there.",
	Example: "A SQL entry that runs `/opt/etl/prepare.sql`.",
})

var sqlEntry = rules.Rule{
	Types: []string{"SQL"}, Entry: true, Title: "SQL", Family: family,
	Doc:      "[Statements](statements.md) that change rows become writes, in their order. They may come from a file of the package.",
	Describe: describeSQLEntry,
}

func describeSQLEntry(entry *rules.Step) (rules.Lowering, error) {
	settings, connection := entry.Settings, entry.Connection("connection")
	isOn := func(path string) bool { return strings.EqualFold(settings.Text(path), "T") }
	text, file, sendsOne := settings.Text("sql"), settings.Text("sqlfilename"), isOn("sendOneStatement")
	if isOn("sqlfromfile") {
		var err error
		if text, err = scriptIn(entry, file); err != nil {
			entry.WritesAny(connection)
			return nil, err
		}
	}
	if sql.HasUnreadableText(text, connection.Dialect) && isOn("sqlfromfile") {
		_ = Declare(entry, connection, sql.ParseScript(withVariables(entry, text, isOn("useVariableSubstitution")), connection.Dialect)) // It is a gap either way.
		return nil, missingScript.Gapf("%s has a text or a name that cannot be read as %s (kettle.charset)", file, entry.Values.Charset).Needing(file)
	}
	script := sql.ParseScriptOn(withVariables(entry, text, isOn("useVariableSubstitution")), connection, entry.Values.Functions...)
	if err := Declare(entry, connection, script); err != nil {
		return nil, err
	}
	if err := script.RequireSplittable(connection.Dialect); err != nil && !sendsOne {
		return nil, err
	}
	return func(flow *rules.Flow) error { return script.Run(store(flow, connection)) }, script.RequireParameters(0)
}

func scriptIn(entry *rules.Step, file string) (string, error) {
	path, err := entry.Variables.Expand(file)
	if err != nil {
		return "", err
	}
	text, found := entry.ReadFile(path)
	if !found {
		return "", missingScript.Gapf("its SQL is in %s, which is no file of the package, or holds a password", file).Needing(file)
	}
	return text, nil
}

var truncateTables = rules.Rule{
	Types: []string{"TRUNCATE_TABLES"}, Entry: true, Title: "Truncate tables", Family: family,
	Doc:      "Empties the listed tables. Names that come from the previous entry's rows are a gap.",
	Describe: describeTruncate,
}

func describeTruncate(entry *rules.Step) (rules.Lowering, error) {
	connection := entry.Connection("connection")
	if entry.Settings.Flag("arg_from_previous") {
		entry.WritesAny(connection)
		return nil, diag.Construct.Gapf("it takes its tables from the previous entry's rows")
	}
	var names []ir.TableName
	var gap error
	for _, field := range entry.Settings.All("fields/field") {
		if field.Text("name") == "" {
			continue
		}
		listed := *entry
		listed.Settings = field
		name, err := listed.Target(connection, "schemaname", "name")
		if entry.Declared, names = listed.Declared, append(names, name); gap == nil {
			gap = err
		}
	}
	return func(flow *rules.Flow) error {
		for _, name := range names {
			write := table.Write(ir.Replace, table.Target{Version: flow.Latest(name)}.NoRows())
			write.KeepsCounter = name.Schema != "" && table.DeletesToTruncate(flow.Values.Settings, connection)
			flow.Write(name, write)
		}
		return nil
	}, gap
}
