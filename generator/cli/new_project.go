package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
)

const (
	newProject = "name: pentaho\nprofile: pentaho\n"
	newProfile = `pentaho:
  target: sandbox
  outputs:
    sandbox:
      type: duckdb
      path: pentaho_sandbox.duckdb
      threads: 4
`
	newIgnoreList = "/target/\n/logs/\n/.user.yml\n/pentaho_sandbox.duckdb*\n"
)

// offeringProject lets a command start a dbt project on DuckDB where there is none. If the command fails, it leaves none.
func (a *app) offeringProject(command *cobra.Command) *cobra.Command {
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		dir := cmp.Or(a.projectDir, ".")
		if a.hasProject() || !agrees(command, "There is no dbt project here. Start one on DuckDB?") {
			return run(command, args)
		}
		written, err := startProject(dir)
		if err == nil {
			err = run(command, args)
		}
		if err != nil {
			for _, name := range written {
				err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
			}
			return err
		}
		fmt.Fprintf(command.OutOrStdout(), "There was no dbt project, so it also wrote %s.\n", strings.Join(written, ", "))
		if !slices.Contains(written, "profiles.yml") {
			fmt.Fprintf(command.OutOrStdout(), "profiles.yml was there already. Name one of its profiles in %s.\n", project.FileName)
		}
		fmt.Fprintln(command.OutOrStdout(), "To build the models on empty tables, run `ekos-gen`, `ekos-gen sandbox` and `dbt build`.")
		return nil
	}
	return command
}

func (a *app) hasProject() bool {
	if a.projectDir != "" {
		return exists(filepath.Join(a.projectDir, project.FileName))
	}
	_, err := project.Find(".")
	return err == nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// agrees asks whoever is at the terminal. With nobody to ask, the answer is yes.
func agrees(command *cobra.Command, question string) bool {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
		return true
	}
	command.PrintErr(question, " [Y/n] ")
	answer, err := bufio.NewReader(command.InOrStdin()).ReadString('\n')
	return err == nil && slices.Contains([]string{"", "y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

// startProject writes those of a new project's files that are not there, and returns their names.
func startProject(dir string) (written []string, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	for _, file := range [][2]string{{project.FileName, newProject + freePaths(dir)}, {"profiles.yml", newProfile}, {".gitignore", newIgnoreList}} {
		if name := filepath.Join(dir, file[0]); !exists(name) {
			if err := os.WriteFile(name, []byte(file[1]), 0o644); err != nil {
				return written, err
			}
			written = append(written, file[0])
		}
	}
	return written, nil
}

// freePaths moves each of dbt's folders whose usual name is taken, since dbt would run the SQL files in it.
func freePaths(dir string) (settings string) {
	for _, usual := range [][2]string{
		{"model", "models"}, {"snapshot", "snapshots"}, {"test", "tests"}, {"macro", "macros"}, {"seed", "seeds"}, {"analysis", "analyses"},
		{"function", "functions"},
	} {
		if exists(filepath.Join(dir, usual[1])) {
			settings += fmt.Sprintf("%s-paths: [dbt_%s]\n", usual[0], usual[1])
		}
	}
	return settings
}
