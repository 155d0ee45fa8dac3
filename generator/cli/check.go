package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/writer"
)

func (a *app) check() *cobra.Command {
	return &cobra.Command{
		Use: "check", Short: "Fail if the generated files are out of date; write nothing", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			dbt, result, err := a.compileProject(command)
			if err != nil {
				return err
			}
			differences, err := writer.Compare(dbt.Dir, outputOf(result))
			if err != nil {
				return err
			}
			out := command.OutOrStdout()
			if len(differences) == 0 {
				fmt.Fprintf(out, "%s up to date\n", count(len(result.Files), "generated file"))
				return nil
			}
			mend := "Run `ekos-gen generate`."
			for _, difference := range differences {
				if difference.Edited {
					fmt.Fprintf(out, "%s: %s, edited by hand\n", difference.Path, difference.State)
					mend = wayOut
				} else {
					fmt.Fprintf(out, "%s: %s\n", difference.Path, difference.State)
				}
			}
			fmt.Fprintln(out, mend)
			return errFinding
		},
	}
}
