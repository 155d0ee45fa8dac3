package survey

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var scalar = config.Scalar

// Configuration writes a commented configuration that gives the models of the survey.
func (s *Survey) Configuration() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, `# Read by ekos-gen. Paths are relative to this file.
version: 1

packages:
  - name: %s
    path: %s
`, scalar(s.pkg().Name), scalar(s.pkg().Path))
	s.writePackage(&out)
	out.WriteString(`
# By Kettle's connection name. A step on a connection that is not listed here is a gap.
#   schema  the warehouse schema where the database's tables have landed
#   ddl     files that define its tables and routines. Where two define a table, the later one counts
#   adopt   tables that the estate writes, whose landed rows the first build starts from. Those listed
#           are the ones whose earlier rows a step reads: they must have landed
connections:`)
	connections := slices.DeleteFunc(slices.Clone(s.Result.Connections), func(c compile.Connection) bool { return strings.TrimSpace(c.Name) == "" })
	slices.SortFunc(connections, func(a, b compile.Connection) int { return cmp.Compare(a.Name, b.Name) })
	if len(connections) == 0 {
		out.WriteString(" {}")
	}
	out.WriteString("\n")
	adopted := toAdopt(s.Result.Run)
	for _, connection := range connections {
		writeConnection(&out, connection, s.ddl[connection.Schema], adopted[connection.Name], s.Result.Tables)
	}
	if len(s.unplaced) > 0 {
		out.WriteString("# These files define tables too. Add each to the ddl of its connection.\n")
		s.unplaced.writeList(&out, "")
	}
	s.writeVariables(&out)
	out.WriteString(`
# The Kettle that runs the estate today. The comments show the defaults.
kettle:
  # version: "9.4"
  # time_zone: UTC
  # locale: en_US
  # properties: []
`)
	s.kettle.writeMap(&out, "  ")
	return out.Bytes()
}

func (s *Survey) writePackage(out *bytes.Buffer) {
	const indent = "      "
	out.WriteString("    # The files that are run, in this order. Make it your scheduler's: the rows may depend on it.\n")
	if slices.ContainsFunc(s.entries.taken(), func(entry choice) bool { return !strings.HasPrefix(entry.why, runByScript) }) {
		out.WriteString("    # Where no script is named, no other file calls the entry, and its place is chosen: writers before readers, else by name.\n")
	}
	out.WriteString("    entry:\n")
	s.entries.writeList(out, indent)
	parameters := slices.Concat(s.parameters, s.unset(true))
	out.WriteString("    # As given to kitchen.sh or pan.sh with -param.\n    parameters:\n")
	parameters.writeMap(out, indent)
	if len(s.properties) > 0 {
		out.WriteString("    # The kettle.properties that belong to the estate. What they set differently stays unset.\n    properties:\n")
		s.properties.writeList(out, indent)
	}
	s.writeSources(out)
	if len(s.paths) > 0 {
		out.WriteString("    # Folders on Kettle's machine, and where they are here.\n    paths:\n")
		s.paths.writeMap(out, indent)
	}
	heading := "    # These are not translated, and may write any table. Complete a line's tables, and take away its #.\n    writes:\n"
	for _, proposed := range s.Result.Run.Estate.ProposedWrites() {
		out.WriteString(heading)
		choice{why: proposed.Why, isLeftOut: true}.write(out, indent, "- "+proposed.String())
		heading = ""
	}
}

func (c choices) writeList(out *bytes.Buffer, indent string) {
	for _, item := range c {
		var parameters []string
		for _, name := range slices.Sorted(maps.Keys(item.parameters)) {
			parameters = append(parameters, scalar(name)+": "+scalar(item.parameters[name]))
		}
		settings := ""
		if len(parameters) > 0 {
			settings = ", parameters: {" + strings.Join(parameters, ", ") + "}"
		}
		if item.arguments > 0 {
			settings += `, arguments: ["` + strings.Join(item.argumentVariables(), `", "`) + `"]`
		}
		if settings == "" {
			item.write(out, indent, "- "+scalar(item.name))
		} else {
			item.write(out, indent, "- {file: "+scalar(item.name)+settings+"}")
		}
	}
}

func (c choices) writeMap(out *bytes.Buffer, indent string) {
	for _, item := range c {
		item.write(out, indent, scalar(item.name)+": "+scalar(item.value))
	}
}

func (c choice) write(out *bytes.Buffer, indent, text string) {
	if c.isLeftOut {
		text = "# " + text
	}
	if c.why != "" {
		// A line break in a name would end the comment.
		text += "  # " + strings.Map(func(r rune) rune { return map[bool]rune{true: r, false: '?'}[unicode.IsPrint(r)] }, c.why)
	}
	out.WriteString(indent + text + "\n")
}

func writeConnection(out *bytes.Buffer, connection compile.Connection, ddl choices, adopted []string, tables []compile.Table) {
	for i, name := range adopted {
		adopted[i] = scalar(name)
	}
	fmt.Fprintf(out, "  %s:\n    schema: %s\n    ddl:", scalar(connection.Name), scalar(connection.Schema))
	if len(ddl) == 0 {
		out.WriteString(" []")
	}
	out.WriteString("\n")
	ddl.writeList(out, "      ")
	fmt.Fprintf(out, "    adopt: [%s]\n", strings.Join(adopted, ", "))
	switch connection.Dialect {
	case ir.Generic:
		out.WriteString("    # The Kettle files do not say which database this is.\n    # dialect: postgresql\n")
	case ir.MySQL, ir.SQLServer:
		out.WriteString("    # Text is compared without its case, unless the DDL or this says otherwise.\n    # collation: case-sensitive\n")
	}
	if len(connection.Schemas) > 0 {
		out.WriteString("    # Where the database's other schemas have landed.\n    schemas:\n")
	}
	for _, schema := range slices.Sorted(maps.Keys(connection.Schemas)) {
		fmt.Fprintf(out, "      %s: %s\n", scalar(schema), scalar(connection.Schemas[schema]))
	}
	heading := "    # These tables share their names with others. Naming them keeps their models from being renamed.\n    tables:\n"
	for _, table := range tables {
		if table.SharesName && strings.EqualFold(table.Name.Connection, connection.Name) {
			spelled := strings.TrimPrefix(table.Name.Schema+"."+table.Name.Name, ".")
			fmt.Fprintf(out, "%s      %s: {name: %s}\n", heading, scalar(spelled), scalar(table.Alias))
			heading = ""
		}
	}
}

func (s *Survey) writeVariables(out *bytes.Buffer) {
	if len(s.variables) > 0 {
		fmt.Fprintf(out, "\n# Nothing sets these variables, and the files suggest their values. %s stands for the package's path.", kettle.VirtualRoot)
	}
	unset := s.unset(false)
	if len(unset) > 0 {
		out.WriteString("\n# Steps need the variables in comments. Set them here, or list your kettle.properties under kettle.")
	}
	if all := slices.Concat(s.variables, unset); len(all) > 0 {
		out.WriteString("\nvariables:\n")
		all.writeMap(out, "  ")
	}
}

// unset lists the variables that the entries need and nothing sets: those that an entry has as parameters, or the others.
func (s *Survey) unset(areParameters bool) (unset choices) {
	declared, places := map[string]bool{}, map[string]diag.Position{}
	for _, file := range s.Result.Run.Started {
		for _, parameter := range file.Parameters {
			declared[parameter.Name] = true
		}
	}
	for _, step := range slices.Backward(s.Result.Packages[0].Steps) {
		if step.Gap != nil && step.Gap.Code == diag.UnknownVariable && !step.NeverRuns {
			for _, name := range step.Gap.Needs {
				places[name] = step.At
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(places)) {
		isListed := slices.ContainsFunc(slices.Concat(s.parameters, s.variables), func(item choice) bool { return item.name == name })
		if declared[name] == areParameters && !isListed && !strings.ContainsAny(name, `$/\`) && !kettle.IsSecretName(name) {
			unset = append(unset, choice{name: name, why: "needed at " + places[name].String(), isLeftOut: true})
		}
	}
	return unset
}

// Summary says in a line what was found.
func (s *Survey) Summary() string {
	var ddl []string
	for _, connection := range s.Result.Connections {
		ddl = append(ddl, s.ddl[connection.Schema].names()...)
	}
	entries := len(s.entries.taken())
	return fmt.Sprintf("entries %d, left out %d, DDL files %d, mapped folders %d, unset variables %d", entries, len(s.entries)-entries,
		len(slices.Compact(slices.Sorted(slices.Values(ddl)))), len(s.paths)+len(s.variables), len(s.unset(true))+len(s.unset(false)))
}
