package survey

import (
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/launch"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/rules"
)

const largestScript = 1 << 20

// text reads one of the package's other files, with any secrets that it holds. It warns of one that cannot be read.
func (s *Survey) text(name string) string {
	text, err := catalog.ReadText(filepath.Join(s.files.Dir, name))
	if err != nil {
		s.warnf(diag.Position{File: name}, "cannot be read, so nothing is taken from it: %v", errors.Unwrap(err))
	}
	return text
}

// findScripts finds those that run the estate. Where a crontab does, the others are taken to be run by hand.
func (s *Survey) findScripts() {
	texts := map[string]string{}
	for _, name := range s.files.Others {
		if !launch.MayBeScript(name) || markOf(name) != "" {
			continue
		}
		if info, err := os.Stat(filepath.Join(s.files.Dir, name)); err == nil && info.Size() < largestScript && !isProse(name) {
			if text := s.text(name); !strings.Contains(text, "\x00") {
				texts[name] = text
			}
		}
	}
	s.scripts = launch.Find(texts)
	isByHand := func(script launch.Script) bool { return !script.IsCrontab }
	if crontabs := slices.DeleteFunc(slices.Clone(s.scripts), isByHand); len(crontabs) > 0 {
		s.scripts = crontabs
	}
	for _, script := range s.scripts {
		for _, run := range script.Runs {
			if s.target(run) == nil {
				s.warnf(run.At, "it is not clear which file this runs, so the entries lack its order and its parameters")
			}
		}
	}
}

func isProse(name string) bool {
	return slices.Contains([]string{"readme", "install", "notes", "changelog", "todo"}, strings.ToLower(stem(name))) && path.Ext(name) == ""
}

// target finds the file that a script runs, or gives nil.
func (s *Survey) target(run launch.Run) *kettle.File {
	from := &kettle.File{Path: run.At.File, ID: run.At.File}
	if file, _ := s.files.Resolve(from, run.Target); file != nil {
		return file
	}
	// Of several that fit equally, a backup is not meant.
	wanted := path.Base(strings.ReplaceAll(run.Target.String(), `\`, "/"))
	fitting := slices.DeleteFunc(slices.Clone(s.files.Files), func(file *kettle.File) bool {
		return !strings.EqualFold(path.Base(file.ID), wanted) || markOf(file.ID) != ""
	})
	beside := slices.DeleteFunc(slices.Clone(fitting), func(file *kettle.File) bool { return path.Dir(file.Path) != path.Dir(run.At.File) })
	for _, files := range [][]*kettle.File{fitting, beside} {
		if len(files) == 1 {
			return files[0]
		}
	}
	return nil
}

// listStarts lists each run that a script makes, and each other file that no file calls, by their names.
func (s *Survey) listStarts(pkg *estate.Package) {
	s.starts, s.entries = nil, nil
	for _, script := range s.scripts {
		var earlier []*start
		for _, run := range script.Runs {
			if next := s.startOf(run); next != nil && !slices.Contains(earlier, next) {
				next.after, earlier = append(next.after, earlier...), append(earlier, next)
			}
		}
	}
	for _, file := range estate.Uncalled(pkg) {
		if !slices.ContainsFunc(s.starts, func(other *start) bool { return other.file == file }) {
			s.starts = append(s.starts, &start{file: file})
		}
	}
	slices.SortStableFunc(s.starts, func(a, b *start) int { return compareNaturally(a.file.ID, b.file.ID) })
	for _, listed := range s.starts {
		s.entries = append(s.entries, choice{name: listed.file.ID, parameters: listed.parameters, arguments: listed.arguments})
	}
}

// startOf finds or makes the start of a script's run. It gives nil where the file is not found.
func (s *Survey) startOf(run launch.Run) *start {
	next := &start{file: s.target(run), runBy: run.At.String(), parameters: map[string]string{}}
	if next.file == nil {
		return nil
	}
	if slices.ContainsFunc(s.files.Files, readsArguments) {
		next.arguments = run.Arguments
	}
	for _, declared := range next.file.Parameters {
		switch value := run.Parameters[declared.Name]; {
		case value == "" || kettle.IsSecretName(declared.Name) || kettle.HoldsSecret(value):
		case strings.Contains(value, "${"):
			next.computed = append(next.computed, declared.Name)
		default:
			next.parameters[declared.Name] = value
		}
	}
	for _, other := range s.starts {
		if other.file == next.file && maps.Equal(other.parameters, next.parameters) {
			return other
		}
	}
	s.starts = append(s.starts, next)
	return next
}

func readsArguments(file *kettle.File) bool {
	return slices.ContainsFunc(file.Nodes, func(node *kettle.Node) bool {
		return node.Type == "SystemInfo" && slices.ContainsFunc(node.Element.All("fields/field"), func(field *rules.Element) bool {
			return strings.HasPrefix(strings.ToLower(field.Value("type")), "command line argument")
		})
	})
}

// knowsAllRuns reports whether there are scripts, and each of their runs is of a file that is here.
func (s *Survey) knowsAllRuns() bool {
	return len(s.scripts) > 0 && !slices.ContainsFunc(s.scripts, func(script launch.Script) bool {
		return slices.ContainsFunc(script.Runs, func(run launch.Run) bool { return s.target(run) == nil })
	})
}

// shareParameters moves a parameter to the package, where every entry that has it is given the same value.
func (s *Survey) shareParameters(entries []*start) {
	for _, entry := range entries {
		for _, name := range slices.Sorted(maps.Keys(entry.parameters)) {
			value := entry.parameters[name]
			if slices.ContainsFunc(entries, func(other *start) bool { return other.declares(name) && other.parameters[name] != value }) {
				continue
			}
			s.parameters = append(s.parameters, choice{name: name, value: value, why: "from " + entry.runBy})
			for _, other := range entries {
				delete(other.parameters, name)
			}
		}
		for _, name := range entry.computed {
			if !slices.ContainsFunc(s.parameters, func(item choice) bool { return item.name == name }) {
				s.parameters = append(s.parameters, choice{name: name, isLeftOut: true, why: entry.runBy + " computes it for each run: give it to dbt with --vars"})
			}
		}
	}
}

func (s *start) declares(name string) bool {
	return slices.ContainsFunc(s.file.Parameters, func(declared kettle.Parameter) bool { return declared.Name == name })
}
