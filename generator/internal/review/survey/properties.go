package survey

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
)

var (
	production  = regexp.MustCompile(`(?i)(?:^|[/\s._-])(?:prod|pro|prd|production)[/\s._-]`)
	development = regexp.MustCompile(`(?i)(?:^|[/\s._-])(?:dev|development|local|test|qa|uat|migrations?)[/\s._-]`)
)

// chooseProperties picks among several kettle.properties, by one test after another. Those that no test tells apart all stay.
func (s *Survey) chooseProperties() {
	all := slices.Sorted(maps.Keys(s.files.PropertyFiles))
	left, why := all, map[string]string{}
	for _, test := range []struct {
		passes func(name string) bool
		fault  string
	}{
		{s.isAtHome, "a script's KETTLE_HOME holds another"},
		{func(name string) bool { return markOf(name) == "" }, "it is among backups or tests"},
		{func(name string) bool { return !development.MatchString(name) }, "it is not for production"},
		{production.MatchString, "another is for production"},
		{s.isAboveAll, "another stands above all the Kettle files"},
		{func(name string) bool { return path.Base(path.Dir(name)) == ".kettle" && s.isAboveAll(name) }, "Kettle reads the one in .kettle"},
	} {
		passing := slices.DeleteFunc(slices.Clone(left), func(name string) bool { return !test.passes(name) })
		if len(passing) == 0 {
			continue
		}
		for _, name := range left {
			if !slices.Contains(passing, name) {
				why[name] = test.fault
			}
		}
		left = passing
	}
	if len(all) < 2 {
		return
	}
	for _, name := range all {
		s.properties = append(s.properties, choice{name: name, why: why[name], isLeftOut: why[name] != ""})
	}
}

// isAtHome reports whether a file is in the .kettle of a folder that a script names as KETTLE_HOME.
func (s *Survey) isAtHome(name string) bool {
	for _, script := range s.scripts {
		for _, run := range script.Runs {
			if run.Home != "" && kettle.SharedEnding(run.Home+"/.kettle/kettle.properties", name) > 2 {
				return true
			}
		}
	}
	return false
}

func (s *Survey) isAboveAll(name string) bool {
	folder := strings.TrimSuffix(strings.TrimSuffix(name, path.Base(name)), ".kettle/")
	return !slices.ContainsFunc(s.files.Files, func(file *kettle.File) bool { return markOf(file.ID) == "" && !strings.HasPrefix(file.Path, folder) })
}
