package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/survey"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
)

func (a *app) scan() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "scan PATH", Short: "Say which tables of some Kettle files would build, and what the rest wait for", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			found, err := a.survey(project.Default("."), args[0])
			if err == nil {
				err = found.Complete()
			}
			if err != nil {
				return err
			}
			report := found.Report()
			if asJSON {
				return printJSON(command.OutOrStdout(), report)
			}
			printWarnings(command, found.Result)
			report.Print(command.OutOrStdout())
			return nil
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print every file and step as JSON")
	return command
}

// survey finds out what the configuration of the Kettle files at a path from the project should say.
func (a *app) survey(dbt *project.Project, path string) (*survey.Survey, error) {
	absolute, err := filepath.Abs(dbt.Resolve(path))
	if err != nil {
		return nil, err
	}
	name := filepath.Base(absolute)
	pkg := config.Package{Name: naming.ASCII(name[:len(name)-len(filepath.Ext(name))]), Path: filepath.ToSlash(filepath.Clean(path))}
	return survey.Take(dbt, pkg, a.rules)
}
