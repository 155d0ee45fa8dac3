package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/writer"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/baseline"
)

const (
	onDrift   = "drift"
	onNewGaps = "new-gaps"
	onGaps    = "gaps"
)

func (a *app) check() *cobra.Command {
	var failOn []string
	var since string
	command := &cobra.Command{
		Use: "check", Short: "Fail if the generated files are out of date; write nothing", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if len(failOn) == 0 || slices.ContainsFunc(failOn, func(kind string) bool { return kind != onDrift && kind != onNewGaps && kind != onGaps }) {
				return fmt.Errorf("--fail-on takes %s, %s or %s", onDrift, onNewGaps, onGaps)
			}
			if command.Flags().Changed("since") && !slices.Contains(failOn, onNewGaps) {
				return fmt.Errorf("--since goes with --fail-on %s", onNewGaps)
			}
			dbt, result, err := a.compileProject(command)
			if err != nil {
				return err
			}
			out, failed := command.OutOrStdout(), false
			for _, kind := range failOn {
				var found bool
				switch kind {
				case onDrift:
					found, err = checkDrift(out, dbt.Dir, result)
				case onGaps:
					found = checkGaps(out, result, baseline.Baseline{}, "gap")
				case onNewGaps:
					var known baseline.Baseline
					if known, err = baseline.At(command.Context(), dbt.Dir, since, result.Folders); err == nil {
						found = checkGaps(out, result, known, "new gap")
					}
				}
				if failed = failed || found; err != nil {
					return err
				}
			}
			if failed {
				return errFinding
			}
			return nil
		},
	}
	command.Flags().StringSliceVar(&failOn, "fail-on", []string{onDrift}, "what fails the check: drift, new-gaps or gaps")
	command.Flags().StringVar(&since, "since", "HEAD", "the Git revision whose gaps are not new")
	return command
}

func checkDrift(out io.Writer, dir string, result *compile.Result) (found bool, err error) {
	differences, err := writer.Compare(dir, outputOf(result))
	if err != nil {
		return false, err
	}
	if result.NewPins != nil {
		differences = append(differences, writer.Difference{Path: lock.FileName, State: writer.Changed})
	}
	if len(result.Notices) > 0 {
		fmt.Fprintf(out, "%s to deal with: see the warnings\n", count(len(result.Notices), "change"))
	}
	if len(differences) == 0 {
		fmt.Fprintf(out, "%s up to date\n", count(len(result.Files), "generated file"))
		return len(result.Notices) > 0, nil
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
	return true, nil
}

func checkGaps(out io.Writer, result *compile.Result, known baseline.Baseline, what string) (found bool) {
	for _, table := range result.Tables {
		for _, gap := range known.Unknown(table.Model, table.Gaps) {
			found = true
			fmt.Fprintf(out, "%s in %s: %s\n", what, modelName(table), gap.String())
		}
	}
	if !found {
		fmt.Fprintf(out, "no %ss\n", what)
	}
	return found
}
