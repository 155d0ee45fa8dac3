package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
)

func (a *app) initialize() *cobra.Command {
	return &cobra.Command{
		Use: "init PATH", Short: "Write " + config.FileName + " for the Kettle files at PATH", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			dbt, err := a.loadProject()
			if err != nil {
				return err
			}
			target := filepath.Join(dbt.Dir, config.FileName)
			if _, err := os.Lstat(target); err == nil {
				return fmt.Errorf("%s exists already; add the package to it, or delete it first", target)
			}
			path, err := fromProject(dbt.Dir, args[0])
			if err != nil {
				return err
			}
			found, err := a.survey(dbt, path)
			if err != nil {
				return err
			}
			result := found.Result
			printWarnings(command, result)
			if len(result.Packages[0].Files) == 0 {
				return fmt.Errorf("%s holds no Kettle file", args[0])
			}
			if err := os.WriteFile(target, found.Configuration(), 0o644); err != nil {
				return err
			}
			fmt.Fprintf(command.OutOrStdout(), "Wrote %s for %s and %s: %s.\nCheck the order of the entries and each connection's schema, then run `ekos-gen`.\n",
				config.FileName, count(len(result.Packages[0].Files), "Kettle file"), count(len(result.Connections), "connection"), found.Summary())
			return nil
		},
	}
}

// fromProject respells a path from the working directory as one from the project.
func fromProject(dir, path string) (string, error) {
	dir, dirErr := filepath.Abs(dir)
	path, pathErr := filepath.Abs(path)
	if err := errors.Join(dirErr, pathErr); err != nil {
		return "", err
	}
	return filepath.Rel(dir, path)
}
