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
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

// variableUse is what the files do with a variable.
type variableUse struct {
	// file is a data file whose folder it gives.
	file string
	// isParameter is set where a file declares it. isMore is set where it may decide anything else, or has a value.
	isParameter, isMore bool
}

type variableUses map[string]*variableUse

var (
	variableReference = regexp.MustCompile(`\$\{([\w.-]+)\}`)
	ofJava            = regexp.MustCompile(`^(?:Internal|java|user|os|file|line|path)\.`)
	// valueTags are the settings whose text can end up in a row, choose a branch, or name a table or a script.
	valueTags = strings.Fields(`sql sqlfilename variable variablename variable_value value comparevalue jsscript_script script input
		default_value table tablename schema schemaname connection`)
)

// proposeFolders gives a value to each unset variable that only says where data files are, since no model depends on that.
// It reports whether there was one.
func (s *Survey) proposeFolders(pkg *estate.Package) (found bool) {
	uses := variableUses{}
	for _, file := range pkg.Files.Files {
		for _, parameter := range file.Parameters {
			use := uses.of(parameter.Name)
			use.isParameter, use.isMore = true, use.isMore || parameter.Default != ""
		}
		for _, node := range file.Nodes {
			uses.note(node, node.Element)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		use := uses[name]
		isListed := slices.ContainsFunc(s.variables, func(item choice) bool { return item.name == name })
		_, isSet := pkg.Variables[name]
		if name == "file.separator" && !isSet && !isListed {
			s.variables, found = append(s.variables, choice{name: name, value: "/", why: "Java sets it, to a backslash on Windows"}), true
		}
		if isSet || isListed || use.isMore || use.file == "" || kettle.IsSecretName(name) || ofJava.MatchString(name) {
			continue
		}
		// A folder of the package that is not there would pass for an empty one, and so empty the tables. One outside it fails the build.
		proposed := choice{
			name: name, value: path.Join("/landing", strings.ToLower(name)) + "/",
			why: fmt.Sprintf("CHECK the folder: it is only a place for intake to find data files, such as %s", scalar(use.file)),
		}
		if s.variables, found = append(s.variables, proposed), true; use.isParameter && !s.isPassed(name) {
			s.parameters = append(s.parameters, proposed)
		}
	}
	return found
}

// isPassed reports whether a script gives a parameter its value.
func (s *Survey) isPassed(name string) bool {
	for _, script := range s.scripts {
		for _, run := range script.Runs {
			if run.Parameters[name] != "" {
				return true
			}
		}
	}
	return false
}

func (u variableUses) of(name string) *variableUse {
	if u[name] == nil {
		u[name] = &variableUse{}
	}
	return u[name]
}

// note looks at the settings under an element of a step or an entry.
func (u variableUses) note(node *kettle.Node, holder *rules.Element) {
	for _, setting := range holder.Children {
		u.note(node, setting)
		if setting.Name == "variable_name" {
			u.of(setting.Text).isMore = true
		}
		if !strings.Contains(setting.Text, "${") {
			continue
		}
		tag, text := strings.ToLower(setting.Name), strings.TrimSpace(setting.Text)
		isFile := tag == "filename" || tag == "foldername" || tag == "name" && (strings.EqualFold(holder.Name, "file") || node.Type == "FILES_EXIST")
		_, callsChild := node.Reference()
		for _, match := range variableReference.FindAllStringSubmatch(text, -1) {
			use := u.of(match[1])
			switch rest, startsPath := strings.CutPrefix(text, match[0]); {
			case slices.Contains(valueTags, tag), isFile && !startsPath, callsChild && (isFile || strings.HasPrefix(tag, "directory")):
				use.isMore = true
			case isFile && node.Type != "SET_VARIABLES" && !kettle.HoldsSecret(text):
				rest = feed.Slashed(strings.ReplaceAll(rest, "${file.separator}", "/"))
				use.file = cmp.Or(use.file, rest[strings.LastIndexByte(rest, '/')+1:], holder.Value("filemask"))
			}
		}
	}
}
