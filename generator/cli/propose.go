package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/writer"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/propose"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/report"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/override"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse/preflight"
)

// reportFile is outside dbt's paths, where Markdown would be read as Jinja.
const reportFile = "pentaho_report.md"

type proposeFlags struct {
	target        *warehouse.Options
	plan          *preflight.Options
	branch        string
	noPlan, force bool
}

func (a *app) propose() *cobra.Command {
	var f proposeFlags
	command := &cobra.Command{
		Use: "propose", Short: "Commit the generated files and a report to a new Git branch", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.runPropose(command, f) },
	}
	f.target, f.plan = targetFlags(command), planFlags(command)
	command.Flags().StringVar(&f.branch, "branch", "", "the new branch (default: ekos-gen/ and a digest of its content)")
	command.Flags().BoolVar(&f.noPlan, "no-plan", false, "do not ask Trino; use the lock as it is")
	command.Flags().BoolVar(&f.force, "force", false, "overwrite, on the branch, generated files that were edited by hand")
	return command
}

func (a *app) runPropose(command *cobra.Command, f proposeFlags) error {
	input, err := a.loadInput()
	if err != nil {
		return err
	}
	repository, err := propose.Open(command.Context(), input.Project.Dir, f.branch)
	if err != nil {
		return err
	}
	if !f.noPlan {
		if err := planInMemory(command, &input, f); err != nil {
			return err
		}
	}
	result, err := compile.Run(input)
	if err != nil {
		return err
	}
	printWarnings(command, result)
	proposal, err := proposalOf(input, result)
	if err != nil {
		return err
	}
	proposal.Force = f.force
	outcome, err := repository.Commit(command.Context(), proposal)
	if edited, ok := errors.AsType[*writer.EditedError](err); ok {
		return refuseEdits(command, edited.Files)
	}
	switch out := command.OutOrStdout(); {
	case err != nil:
		return err
	case outcome.Branch == "":
		fmt.Fprintln(out, "Nothing to propose: the last commit has these files already.")
	case !outcome.IsNew:
		fmt.Fprintf(out, "The same was proposed before, on the branch %s.\n", outcome.Branch)
	default:
		fmt.Fprintf(out, "Committed to the new branch %s, with the report in %s.\n", outcome.Branch, reportFile)
	}
	return warnOfUncommitted(command, repository, input.Config)
}

// planInMemory plans where the target is Trino. A machine with no dbt or no profiles.yml has no target, unless the user names one.
func planInMemory(command *cobra.Command, input *compile.Input, f proposeFlags) error {
	target, err := warehouse.Find(input.Project.Dir, *f.target)
	if errors.Is(err, fs.ErrNotExist) && *f.target == (warehouse.Options{}) {
		command.PrintErrln("Not planned:", err)
		return nil
	} else if err != nil {
		return fmt.Errorf("%w\nTo propose without asking Trino, pass --no-plan", err)
	}
	defer target.Close()
	if target.Adapter != warehouse.TrinoAdapter {
		command.PrintErrf("Not planned: the target %q is %s, not Trino\n", target.Name, target.Adapter)
		return nil
	}
	outcome, err := askWarehouse(command, *input, target, *f.plan)
	if err == nil {
		outcome.Record(&input.Lock)
	}
	return err
}

func proposalOf(input compile.Input, result *compile.Result) (propose.Proposal, error) {
	proposal := propose.Proposal{Output: outputOf(result)}
	review, err := report.Of(input.Project.Name, result, "")
	if err != nil {
		return proposal, err
	}
	if result.NewPins != nil {
		input.Lock.Packs = result.NewPins
	}
	var markdown bytes.Buffer
	locked, err := input.Lock.Bytes()
	err = errors.Join(err, review.Markdown(&markdown))
	proposal.Files = map[string][]byte{reportFile: markdown.Bytes(), lock.FileName: locked}
	proposal.Message = fmt.Sprintf("Regenerate the Pentaho models\n\n%s. %s has the labels, the gaps and the open questions.\n",
		enabledOf(review.Summary.Tally), reportFile)
	return proposal, err
}

// warnOfUncommitted never commits the inputs itself: a Kettle file may hold a password.
func warnOfUncommitted(command *cobra.Command, repository *propose.Repository, cfg *config.Config) error {
	const mostNamed = 10
	inputs := slices.Concat([]string{config.FileName, override.Folder}, cfg.Kettle.Properties)
	for _, pkg := range cfg.Packages {
		inputs = append(inputs, pkg.Path)
	}
	for _, connection := range cfg.Connections {
		inputs = slices.Concat(inputs, connection.DDL, connection.Columns)
	}
	files, err := repository.Uncommitted(command.Context(), inputs)
	if len(files) > 0 {
		command.PrintErrf("warning: the proposal is made from %s with uncommitted changes, so `ekos-gen check` needs those too: %s\n",
			count(len(files), "file"), strings.Join(files[:min(len(files), mostNamed)], ", "))
	}
	return err
}
