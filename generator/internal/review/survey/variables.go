package survey

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/rules"
)

// variableUse is what the files do with a variable.
type variableUse struct {
	// file is a data file whose folder it gives, and tables are those whose schema it gives.
	file   string
	tables []string
	// isParameter is set where a file declares it. isMore is set where it may decide anything else, or has a value.
	isParameter, isMore bool
}

// variableUses gathers those by name, and the schemas in which the files name each table outright.
type variableUses struct {
	byName  map[string]*variableUse
	schemas map[string][]string
}

var (
	variableReference = regexp.MustCompile(`\$\{([\w.-]+)\}(?:["\x60\]]?\.["\x60\[]?(\w+))?`)
	qualifiedTable    = regexp.MustCompile(`(?i)\b(?:from|join|into|update|table|truncate)\s+["\x60\[]?(\w+)["\x60\]]?\.["\x60\[]?(\w+)`)
	plainName         = regexp.MustCompile(`^\w+$`)
	// valueTags are the settings whose text can end up in a row, choose a branch or name a script.
	valueTags = strings.Fields(`sql sqlfilename variable variablename variable_value value comparevalue jsscript_script script input
		default_value table tablename connection`)
)

// proposeVariables gives a value to each unset variable that only says where things are, and reports whether there was one.
func (s *Survey) proposeVariables(pkg *estate.Package) (found bool) {
	uses := variableUses{byName: map[string]*variableUse{}, schemas: map[string][]string{}}
	for _, file := range pkg.Files.Files {
		for _, parameter := range file.Parameters {
			use := uses.of(parameter.Name)
			use.isParameter, use.isMore = true, use.isMore || parameter.Default != ""
		}
		for _, node := range file.Nodes {
			uses.note(node, node.Element)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(uses.byName)) {
		use, proposed := uses.byName[name], choice{name: name}
		isListed := slices.ContainsFunc(slices.Concat(s.variables, s.parameters), func(item choice) bool { return item.name == name })
		if _, isSet := pkg.Variables[name]; isSet || isListed || use.isMore || kettle.IsSecretName(name) || ofJava.MatchString(name) {
			continue
		}
		switch schema, table := uses.likeliestSchema(use.tables); {
		case use.file != "" && use.tables == nil:
			proposed.value = path.Join(kettle.VirtualRoot, strings.ToLower(name)) + "/"
			proposed.why = fmt.Sprintf("CHECK: say where the data files are, such as %s. Only intake looks there", use.file)
		case use.file == "" && schema != "":
			proposed.value, proposed.why = schema, fmt.Sprintf("CHECK: it names the schema of %s, which other steps spell %s.%[1]s", table, schema)
		default:
			continue
		}
		if s.variables, found = append(s.variables, proposed), true; use.isParameter {
			s.parameters = append(s.parameters, proposed)
		}
	}
	return found
}

var ofJava = regexp.MustCompile(`^(?:Internal|java|user|os|file|line|path)\.`)

func (u variableUses) of(name string) *variableUse {
	if u.byName[name] == nil {
		u.byName[name] = &variableUse{}
	}
	return u.byName[name]
}

// note looks at the settings under an element of a step or an entry.
func (u variableUses) note(node *kettle.Node, holder *rules.Element) {
	_, callsChild := node.Reference()
	for _, setting := range holder.Children {
		u.note(node, setting)
		tag, text := strings.ToLower(setting.Name), strings.TrimSpace(setting.Text)
		isSchema := tag == "schema" || tag == "schemaname"
		table := strings.ToLower(cmp.Or(holder.Value("table"), holder.Value("tablename"), holder.Value("name")))
		switch {
		case tag == "variable_name":
			u.of(text).isMore = true
		case isSchema && plainName.MatchString(text):
			u.schemas[table] = append(u.schemas[table], text)
		case tag == "sql":
			for _, match := range qualifiedTable.FindAllStringSubmatch(text, -1) {
				u.schemas[strings.ToLower(match[2])] = append(u.schemas[strings.ToLower(match[2])], match[1])
			}
		}
		if !strings.Contains(text, "${") {
			continue
		}
		for _, match := range variableReference.FindAllStringSubmatch(text, -1) {
			use, reference := u.of(match[1]), "${"+match[1]+"}"
			rest, startsPath := strings.CutPrefix(text, reference)
			isFile := tag == "filename" || tag == "foldername" || tag == "name" && (strings.EqualFold(holder.Name, "file") || node.Type == "FILES_EXIST")
			switch {
			case isSchema && text == reference:
				use.tables = append(use.tables, table)
			case (tag == "sql" || tag == "table") && match[2] != "":
				use.tables = append(use.tables, strings.ToLower(match[2]))
			case isSchema, slices.Contains(valueTags, tag), isFile && !startsPath, callsChild && (isFile || strings.HasPrefix(tag, "directory")):
				use.isMore = true
			case isFile && node.Type != "SET_VARIABLES" && !kettle.HoldsSecret(text):
				if name := path.Base(strings.ReplaceAll("/"+rest, `\`, "/")); name != "/" {
					use.file = cmp.Or(use.file, scalar(name))
				} else if mask := holder.Value("filemask"); mask != "" {
					use.file = cmp.Or(use.file, scalar(mask))
				}
			}
		}
	}
}

// likeliestSchema finds the schema in which most of some tables are named outright, and one of those. It gives "" unless that
// is true of twice as many as in all other schemas.
func (u variableUses) likeliestSchema(tables []string) (schema, example string) {
	found, all := map[string][]string{}, 0
	for _, table := range slices.Compact(slices.Sorted(slices.Values(tables))) {
		for _, spelled := range slices.Compact(slices.Sorted(slices.Values(u.schemas[table]))) {
			found[spelled], all = append(found[spelled], table), all+1
		}
	}
	for spelled, named := range found {
		if 3*len(named) >= 2*all {
			return spelled, named[0]
		}
	}
	return "", ""
}
