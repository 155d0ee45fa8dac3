// Package cli is the ekos-gen command line.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/builtin"
	"github.com/ekos-gen/ekos-gen/rules"
)

const (
	exitFinding = 1
	exitFailure = 2
)

// errFinding ends a command that has printed a finding.
var errFinding = errors.New("finding")

// app is what all commands share.
type app struct {
	rules      []rules.Rule
	projectDir string
	// updatePacks takes the packs at whatever versions they have.
	updatePacks bool
}

// Main runs the command in os.Args, and returns its exit code.
func Main() (code int) {
	defer func() {
		if fault := recover(); fault != nil {
			fmt.Fprintf(os.Stderr, "ekos-gen has a bug; please report it with this text: %v\n%s", fault, debug.Stack())
			code = exitFailure
		}
	}()
	switch err := (&app{rules: builtin.Rules()}).root().Execute(); {
	case errors.Is(err, errFinding):
		return exitFinding
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
		return exitFailure
	}
	return 0
}

func (a *app) root() *cobra.Command {
	root := a.generate()
	root.Use, root.Short = "ekos-gen", "Regenerate dbt models from Pentaho Kettle files"
	root.Long = root.Short + ".\nWith no command, ekos-gen runs generate."
	root.Version, root.SilenceUsage, root.SilenceErrors = version(), true, true
	root.PersistentFlags().StringVar(&a.projectDir, "project-dir", "", "the dbt project (default: the nearest folder upward with dbt_project.yml)")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	root.Args = nil // cobra then suggests the nearest command for a mistyped one.
	root.AddCommand(a.generate(), a.check(), a.override(), a.eject(), a.draft(), a.hook(), a.scan(), a.offeringProject(a.initialize()))
	root.AddCommand(a.report(), a.explain(), a.diff(), a.identity(), a.mcp())
	root.AddCommand(a.columns(), a.catalog(), a.plan(), a.simplify(), a.verify(), a.propose())
	root.AddCommand(a.intake(), a.sandbox())
	return root
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "(devel)" {
		return cmp.Or(build.Main.Version, "development")
	}
	return "development"
}

func (a *app) loadProject() (*project.Project, error) {
	dir := a.projectDir
	if dir == "" {
		var err error
		if dir, err = project.Find("."); err != nil {
			return nil, err
		}
	}
	return project.Load(dir)
}

// loadInput reads the configured project and its lock.
func (a *app) loadInput() (input compile.Input, err error) {
	input.Rules = a.rules
	if input.Project, err = a.loadProject(); err != nil {
		return input, err
	}
	if input.Config, err = config.Load(input.Project.Dir); err != nil {
		return input, err
	}
	input.Lock, err = lock.Load(input.Project.Dir)
	if a.updatePacks {
		input.Lock.Packs = nil
	}
	return input, err
}

// compileProject compiles the configured project, and prints its warnings.
func (a *app) compileProject(command *cobra.Command) (*project.Project, *compile.Result, error) {
	input, err := a.loadInput()
	if err != nil {
		return nil, nil, err
	}
	result, err := compile.Run(input)
	if err != nil {
		return nil, nil, err
	}
	printWarnings(command, result)
	return input.Project, result, nil
}

func printWarnings(command *cobra.Command, result *compile.Result) {
	for _, warning := range slices.Concat(result.Warnings.Grouped(), result.Notices) {
		command.PrintErrln("warning:", warning)
	}
}

// count spells a number of things.
func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
