package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/override"
)

func (a *app) override() *cobra.Command {
	var pkg string
	var writes []string
	var accept bool
	command := &cobra.Command{
		Use: "override FILE STEP", Short: "Start SQL of your own for one step or job entry", Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			input, err := a.loadInput()
			if err != nil {
				return err
			}
			result, err := compile.Run(input)
			if err != nil {
				return err
			}
			step, err := findStep(input, result, pkg, args[0], args[1])
			if err != nil {
				return err
			}
			existing := result.Overrides.Of(step.Origin.Package, step.File, step.Node)
			if accept {
				return acceptChange(command.OutOrStdout(), input.Project.Dir, step, existing)
			}
			if len(existing) > 0 && len(writes) == 0 {
				return fmt.Errorf("%s already overrides the step %q", existing[0].Path, step.Node.Name)
			}
			stubs, err := result.Stubs(step, writes)
			if err != nil {
				return fmt.Errorf("%s, %q: %w", step.File.ID, step.Node.Name, err)
			}
			return writeStubs(command.OutOrStdout(), input.Project.Dir, stubs)
		},
	}
	command.Flags().StringVar(&pkg, "package", "", "the package, where several have the file")
	command.Flags().StringSliceVar(&writes, "writes", nil, "a table that the step writes, as connection.table")
	command.Flags().BoolVar(&accept, "accept", false, "record that the override fits the step as it is now")
	command.MarkFlagsMutuallyExclusive("writes", "accept")
	return command
}

// findStep takes a file's path from the working directory, or any end of its path in the project.
func findStep(input compile.Input, result *compile.Result, pkg, file, name string) (override.Step, error) {
	typed := strings.ToLower(path.Clean(strings.ReplaceAll(file, `\`, "/")))
	fromHere, _ := fromProject(input.Project.Dir, file) // A path that has no such spelling matches nothing.
	packagePaths := map[string]string{}
	for _, settings := range input.Config.Packages {
		packagePaths[settings.Name] = settings.Path
	}
	var exact, near []override.Step
	for _, step := range result.Steps() {
		switch full := strings.ToLower(path.Join(packagePaths[step.Origin.Package], step.File.ID)); {
		case pkg != "" && pkg != step.Origin.Package:
		case strings.EqualFold(step.File.ID, typed), strings.EqualFold(full, filepath.ToSlash(fromHere)):
			exact = append(exact, step)
		case strings.HasSuffix("/"+full, "/"+typed):
			near = append(near, step)
		}
	}
	if len(exact) == 0 {
		exact = near
	}
	var files, names []string
	for _, step := range exact {
		files, names = append(files, step.File.ID+" in "+step.Origin.Package), append(names, step.Node.Name)
	}
	switch files = slices.Compact(slices.Sorted(slices.Values(files))); {
	case len(files) == 0:
		return override.Step{}, fmt.Errorf("no package has a readable file %s with a step to override", file)
	case len(files) > 1:
		return override.Step{}, fmt.Errorf("%s could be %s; give more of its path, or --package", file, strings.Join(files, " or "))
	}
	i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(strings.TrimSpace(other), strings.TrimSpace(name)) })
	if i < 0 {
		return override.Step{}, fmt.Errorf("%s has no step %q to override; it has %q", file, name, slices.Compact(slices.Sorted(slices.Values(names))))
	}
	return exact[i], nil
}

func writeStubs(out io.Writer, dir string, stubs []override.Stub) error {
	for _, stub := range stubs {
		if err := writeNew(dir, stub.SQL); err != nil {
			return err
		}
		// Tests that an earlier override has left are the user's.
		if err := writeNew(dir, stub.Tests); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		fmt.Fprintf(out, "Wrote %s\nIts unit test is in %s\n", stub.SQL.Path, stub.Tests.Path)
	}
	fmt.Fprintln(out, "Write the SQL, delete the TODO line, then run `ekos-gen`.")
	return nil
}

func writeNew(dir string, stub override.File) error {
	target := filepath.Join(dir, stub.Path)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(stub.Text)
	return errors.Join(err, file.Close())
}

func acceptChange(out io.Writer, dir string, step override.Step, overrides override.Set) error {
	if len(overrides) == 0 {
		return fmt.Errorf("the step %q has no override", step.Node.Name)
	}
	for _, o := range overrides {
		text, err := o.Accepted(dir, step)
		if err != nil {
			return err
		}
		if err := atomic.WriteFile(filepath.Join(dir, o.Path), strings.NewReader(text)); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s now stands for the step as it is\n", o.Path)
	}
	return nil
}
