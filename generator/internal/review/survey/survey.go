// Package survey finds out from a bare folder what its configuration should say, and presents that: as a report, and as a first configuration.
package survey

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/launch"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Survey is what has been found out about one package.
type Survey struct {
	// Result is the compilation of its entries with all that was found, and with every connection listed.
	Result *compile.Result

	input   compile.Input
	files   *kettle.Package
	scripts []launch.Script

	warnings diag.Problems
	// starts are the runs that may be entries.
	starts []*start

	entries, properties, paths, parameters, variables, kettle choices
	// ddl holds the files of each database, by its landing schema. unplaced are those that were given to none.
	ddl      map[string]choices
	unplaced choices
}

// choice is an item of the configuration, and why it is there. One that is left out is only shown in a comment.
type choice struct {
	name, value, why string
	isLeftOut        bool
	// parameters are an entry's own, and arguments counts those that its script passes after the options.
	parameters map[string]string
	arguments  int
}

var notInName = regexp.MustCompile(`\W+`)

// argumentVariables stands for an entry's arguments, which are not copied from its script: nothing tells a password among them.
func (c choice) argumentVariables() (texts []string) {
	name := strings.ToUpper(notInName.ReplaceAllString(strings.TrimSuffix(path.Base(c.name), path.Ext(c.name)), "_"))
	for n := range c.arguments {
		texts = append(texts, fmt.Sprintf("${%s_ARGUMENT_%d}", name, n+1))
	}
	return texts
}

type choices []choice

func (c choices) taken() choices {
	return slices.DeleteFunc(slices.Clone(c), func(item choice) bool { return item.isLeftOut })
}

func (c choices) names() (names []string) {
	for _, item := range c.taken() {
		names = append(names, item.name)
	}
	return names
}

func (c choices) values() map[string]string {
	values := map[string]string{}
	for _, item := range c.taken() {
		values[item.name] = item.value
	}
	return values
}

// mostTrials bounds how often the files are followed for paths: a properties file that one finds may name the next.
const mostTrials = 3

// Take surveys the Kettle files at a package's path.
func Take(dbt *project.Project, pkg config.Package, all []rules.Rule) (*Survey, error) {
	files, err := kettle.ReadPackage(dbt.Resolve(pkg.Path))
	if err != nil {
		return nil, err
	}
	cfg := config.Default()
	cfg.Packages = []config.Package{pkg}
	s := &Survey{files: files, input: compile.Input{
		Project: dbt, Config: cfg, Rules: all, Survey: true, EntriesOnly: true, Read: map[string]*kettle.Package{pkg.Path: files},
	}}
	s.findScripts()
	s.chooseProperties()
	read, trial, err := s.follow()
	if err != nil {
		return nil, err
	}
	starts := s.chooseEntries(trial.Run)
	s.chooseDDL(read, trial, starts)
	s.configure()
	if err := s.compile(); err != nil || !s.nameSources() {
		return s, err
	}
	return s, s.compile()
}

func (s *Survey) compile() (err error) {
	if s.Result, err = compile.Run(s.input); err == nil {
		s.Result.Warnings = append(s.Result.Warnings, s.warnings...)
	}
	return err
}

// warnf notes something about a file of the package that the compilation will not meet.
func (s *Survey) warnf(at diag.Position, format string, args ...any) {
	at.File = s.fromProject(at.File)
	s.warnings = append(s.warnings, diag.Problemf(at, format, args...))
}

// follow maps the paths that the files spell out, and translates every start on trial. It does so again if that finds more paths.
func (s *Survey) follow() (read *estate.Package, trial *compile.Result, err error) {
	for trials := 0; ; {
		s.configure()
		source, err := compile.Open(s.input)
		if err != nil {
			return nil, nil, err
		}
		if read = source.Opened()[0]; trial == nil && (s.mapPaths(read, nil) || s.proposeFolders(read)) {
			source.Close()
			continue
		}
		s.listStarts(read)
		s.configure()
		trial, err = source.Lower(nil)
		source.Close()
		if trials++; err != nil || trials == mostTrials {
			return read, trial, err
		}
		if hasPaths, hasSchemas := s.mapPaths(read, trial), s.nameSchemas(read, trial); !hasPaths && !hasSchemas {
			return read, trial, nil
		}
	}
}

func (s *Survey) pkg() *config.Package { return &s.input.Config.Packages[0] }

// configure puts the choices that have been made into the configuration.
func (s *Survey) configure() {
	pkg := s.pkg()
	pkg.Entry = nil
	for _, entry := range s.entries.taken() {
		pkg.Entry = append(pkg.Entry, config.Entry{File: entry.name, Parameters: entry.parameters, Arguments: entry.argumentVariables()})
	}
	pkg.Properties, pkg.Paths, pkg.Parameters = s.properties.names(), s.paths.values(), s.parameters.values()
	s.input.Config.Variables = s.variables.values()
}

// fromProject gives the path by which the configuration knows a file of the package.
func (s *Survey) fromProject(name string) string {
	if s.files.Dir != s.input.Project.Resolve(s.pkg().Path) {
		return s.pkg().Path
	}
	return path.Join(s.pkg().Path, name)
}

// Complete compiles again with the adopted tables and all files, so that Result is what generate will find.
func (s *Survey) Complete() error {
	adopted := toAdopt(s.Result.Run)
	s.input.EntriesOnly = false
	s.listConnections(s.Result)
	for name := range adopted {
		connection := s.input.Config.Connections[name]
		connection.Adopt = adopted[name]
		s.input.Config.Connections[name] = connection
	}
	return s.compile()
}

// listConnections keeps the landing schemas that a compilation has proposed, and gives each database its DDL.
func (s *Survey) listConnections(result *compile.Result) {
	listed := map[string]config.Connection{}
	for _, connection := range result.Connections {
		listed[connection.Name] = config.Connection{Schema: connection.Schema, Schemas: connection.Schemas, DDL: s.ddl[connection.Schema].names()}
	}
	s.input.Config.Connections = listed
}
