package compile

import (
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

func readProperties(input Input) (map[string]string, error) {
	all := map[string]string{}
	for _, file := range input.Config.Kettle.Properties {
		properties, err := kettle.ReadProperties(input.Project.Resolve(file))
		if err != nil {
			return nil, err
		}
		maps.Copy(all, properties)
	}
	return all, nil
}

// readPackage gives a package its properties: its own kettle.properties, then the configured ones, then variables.
func readPackage(input Input, settings *config.Package, properties map[string]string) (*estate.Package, error) {
	files, err := input.Read[settings.Path], error(nil)
	if files == nil {
		if files, err = kettle.ReadPackage(input.Project.Resolve(settings.Path)); err != nil {
			return nil, err
		}
	}
	own := files.PropertyFiles
	if len(settings.Properties) > 0 {
		own = map[string]map[string]string{}
	}
	for _, name := range settings.Properties {
		if own[name] = files.PropertyFiles[name]; own[name] == nil {
			return nil, diag.Problemf(settings.At, "%s is no kettle.properties of the package that can be read: list any other file under kettle.properties", name)
		}
	}
	texts, conflicts := kettle.MergeProperties(own)
	maps.Copy(texts, properties)
	maps.Copy(texts, input.Config.Variables)
	variables := estate.Texts(texts)
	variables[rules.CharsetVariable] = ir.PlainText(input.Config.Kettle.Charset)
	return &estate.Package{Settings: settings, Files: files, Properties: texts, Variables: variables, Conflicts: conflicts}, nil
}

// problemsOf lists what could not be read in a package, by paths from the project.
func problemsOf(pkg *estate.Package) diag.Problems {
	var problems diag.Problems
	add := func(problem *diag.Problem) {
		at := problem.At
		if folder := filepath.ToSlash(pkg.Settings.Path); path.Base(folder) != at.File {
			at.File = path.Join(folder, at.File)
		}
		problems = append(problems, &diag.Problem{At: at, Message: problem.Message})
	}
	for _, file := range pkg.Files.Files {
		if file.Unreadable != nil {
			add(file.Unreadable.Problem)
		}
	}
	for _, problem := range slices.Concat(pkg.Files.Problems, pkg.Conflicts) {
		add(problem)
	}
	return problems
}
