package cli

import (
	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/diff"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/explain"
)

func (a *app) explain() *cobra.Command {
	var request explain.Request
	var asJSON bool
	command := &cobra.Command{
		Use: "explain TABLE", Short: "Walk from a table to its sources, in plain English", Args: cobra.ExactArgs(1),
		Long:    "Walk from a table to its sources, in plain English.\nTABLE may also be a model, a Kettle or SQL file, or an id from the report.",
		Example: "  ekos-gen explain fact_orders\n  ekos-gen explain fact_orders --column amount",
		RunE: func(command *cobra.Command, args []string) error {
			input, err := a.loadInput()
			if err != nil {
				return err
			}
			request.Subject = args[0]
			explanation, err := explain.In(command.Context(), diff.Workspace{Input: input, Dir: "."}, request)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(command.OutOrStdout(), explanation)
			}
			explanation.Print(command.OutOrStdout())
			return nil
		},
	}
	command.Flags().StringVar(&request.Column, "column", "", "follow this column alone")
	command.Flags().IntVar(&request.MaxHops, "max-hops", -1, "go back so many steps, or with -1 all the way")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
