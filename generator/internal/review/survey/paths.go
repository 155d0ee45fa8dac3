package survey

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// foreignPath fits a path from a root, a drive, a share or an unset variable. Its groups are that start, the variable, and the rest.
var foreignPath = regexp.MustCompile(`^(/{1,2}|[A-Za-z]:/|\$\{([\w.-]+)\}/?)([^${}]+)$`)

// sighting is a file of the package that a path of Kettle's machine may mean, if one folder is the other.
type sighting struct {
	from, to, file string
}

// mapPaths maps the folders of Kettle's machine onto those of the package that hold files of the same names, and reports
// whether it has found new ones. A trial, if there is one, adds the paths that only following the jobs can tell.
func (s *Survey) mapPaths(pkg *estate.Package, trial *compile.Result) (found bool) {
	byName := map[string][]string{}
	for _, name := range s.allPaths() {
		base := strings.ToLower(path.Base(name))
		byName[base] = append(byName[base], name)
	}
	sightings := map[string][]sighting{}
	for _, named := range namedPaths(pkg, trial) {
		for _, file := range closest(named, byName[strings.ToLower(path.Base(afterVariables(named)))]) {
			if seen, ok := sight(named, file); ok {
				key := strings.ToLower(seen.from)
				sightings[key] = append(sightings[key], seen)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(sightings)) {
		if seen, count := likeliest(sightings[key]); count > 0 {
			found = s.addMapping(seen, count) || found
		}
	}
	return found
}

func afterVariables(named string) string { return named[strings.LastIndexByte(named, '}')+1:] }

// closest keeps the files that are no backups, and whose paths end most like one.
func closest(named string, files []string) []string {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return markOf(file) != "" })
	longest := 0
	for _, file := range files {
		longest = max(longest, kettle.SharedEnding(afterVariables(named), file))
	}
	return slices.DeleteFunc(files, func(file string) bool { return kettle.SharedEnding(afterVariables(named), file) < longest })
}

func (s *Survey) allPaths() []string {
	names := slices.Concat(s.files.Others, slices.Collect(maps.Keys(s.files.PropertyFiles)))
	for _, file := range s.files.Files {
		names = append(names, file.Path)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// namedPaths lists the paths of the children, the scripts and the data that the files read.
func namedPaths(pkg *estate.Package, trial *compile.Result) (named []string) {
	if trial != nil {
		for _, trace := range trial.Run.Findings[0].Traces {
			named = append(named, trace.Declared.TextFile, trace.Declared.PropertiesFile)
		}
		for _, landed := range trial.Run.Estate.Feeds {
			for _, source := range landed.Sources {
				named = append(named, source.Path)
			}
		}
	}
	for _, file := range pkg.Files.Files {
		variables := pkg.VariablesOf(file)
		for _, node := range file.Nodes {
			reference, _ := node.Reference()
			texts := []string{reference.Filename, node.Element.Value("sqlfilename")}
			if node.Type == "SET_VARIABLES" || strings.HasSuffix(node.Type, "Input") {
				texts = append(texts, node.Element.Value("filename"), node.Element.Value("file/name"))
			}
			for _, text := range texts {
				if text != "" && markOf(file.ID) == "" {
					named = append(named, variables.Template(text).String())
				}
			}
		}
	}
	for i := range named {
		named[i] = feed.Slashed(named[i])
	}
	return slices.Compact(slices.Sorted(slices.Values(named)))
}

// sight takes away the ending that a path shares with a file. A variable must stand for all that is left.
func sight(named, file string) (seen sighting, ok bool) {
	match := foreignPath.FindStringSubmatch(named)
	if match == nil || strings.HasPrefix(named, kettle.VirtualRoot+"/") || strings.HasPrefix(match[2], "Internal.") || kettle.HoldsSecret(named) {
		return seen, false
	}
	there, here := strings.Split(path.Clean(match[3]), "/"), strings.Split(file, "/")
	shared := kettle.SharedEnding(match[3], file)
	if match[2] == "" {
		shared = min(shared, len(there)-1) // A whole drive would take in every other path.
	}
	seen = sighting{match[1] + path.Join(there[:len(there)-shared]...), path.Join(here[:len(here)-shared]...), file}
	return seen, shared > 0 && (match[2] == "" || shared == len(there))
}

// likeliest finds the folder that has most of the files, and counts them. It gives 0 where two have as many.
func likeliest(sightings []sighting) (best sighting, count int) {
	counts := map[string]int{}
	for _, seen := range sightings {
		counts[seen.to]++
	}
	compare := func(a, b sighting) int { return counts[a.to] - counts[b.to] }
	best = slices.MaxFunc(sightings, compare)
	if slices.ContainsFunc(sightings, func(seen sighting) bool { return seen.to != best.to && compare(seen, best) == 0 }) {
		return best, 0
	}
	return best, counts[best.to]
}

func (s *Survey) addMapping(seen sighting, count int) (isNew bool) {
	why := "it holds " + path.Base(seen.file)
	if count > 1 {
		why += fmt.Sprintf(" and %d more of the files that are named there", count-1)
	}
	add := func(list *choices, name, value string) {
		if !slices.ContainsFunc(*list, func(item choice) bool { return strings.EqualFold(item.name, name) }) {
			*list, isNew = append(*list, choice{name: name, value: value, why: why}), true
		}
	}
	variable := foreignPath.FindStringSubmatch(seen.from + "x")[2]
	if variable == "" {
		add(&s.paths, seen.from, path.Join(s.pkg().Path, seen.to))
	} else if !kettle.IsSecretName(variable) {
		add(&s.variables, variable, path.Join(kettle.VirtualRoot, seen.to)+"/")
	}
	return isNew
}
