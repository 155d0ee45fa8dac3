package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse/intake"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse/sandbox"
)

func (a *app) sandbox() *cobra.Command {
	command := &cobra.Command{Use: "sandbox", Short: "Create the landed tables and feeds that the target lacks, empty", Args: cobra.NoArgs}
	choice := targetFlags(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		input, err := a.loadInput()
		if err != nil {
			return err
		}
		result, err := compile.Run(input)
		if err != nil {
			return err
		}
		target, err := warehouse.Find(input.Project.Dir, *choice)
		if err != nil {
			return err
		}
		defer target.Close()
		if err := target.KeepsTables(); err != nil {
			return err
		}
		ctx, stop := interruptible(command)
		defer stop()
		return fillSandbox(ctx, command.OutOrStdout(), input, result, target)
	}
	return command
}

func fillSandbox(ctx context.Context, out io.Writer, input compile.Input, result *compile.Result, target *warehouse.Target) error {
	tables, err := sandbox.Tables(ctx, input.Project, result, target)
	if err != nil {
		return err
	}
	var newTables, newFeeds int
	outdated, err := sandbox.Create(ctx, target, tables, func(table sandbox.Table) {
		newTables++
		if !table.IsAdopted {
			fmt.Fprintln(out, "created", table.Relation)
			return
		}
		fmt.Fprintf(out, "created %s, which is adopted: drop its gold table too when the real one lands\n", table.Relation)
	})
	if err != nil {
		return err
	}
	for _, table := range outdated {
		fmt.Fprintf(out, "warning: the models now want other columns in %s; drop it, and run `ekos-gen sandbox` again\n", table.Relation)
	}
	in := &intake.Intake{Plan: result.Plan, Target: target, Packages: input.Config.Packages}
	var packages []string
	for _, pkg := range result.Packages {
		if in.Has(pkg.Name) {
			packages = append(packages, pkg.Name)
		}
	}
	if len(packages) > 0 {
		err = in.LandEmpty(ctx, packages, func(feed string) {
			newFeeds++
			fmt.Fprintln(out, "created the feed", feed)
		})
	}
	if err == nil {
		fmt.Fprintf(out, "%d of %s and %d of %s created, empty, in the target %q; now run `dbt build`\n",
			newTables, count(len(tables), "landed table"), newFeeds, count(len(result.Plan.Feeds), "feed"), target.Name)
	}
	return err
}
