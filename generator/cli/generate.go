package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/writer"
)

const wayOut = "To keep an edit, make it in the Kettle file, or take the table over with `ekos-gen eject TABLE`.\n" +
	"To drop it, delete the file, or run `ekos-gen generate --force`."

func (a *app) generate() *cobra.Command {
	var out string
	var force bool
	command := &cobra.Command{
		Use: "generate", Short: "Regenerate the marked directories", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.regenerate(command, out, force) },
	}
	command.Flags().StringVar(&out, "out", "", "write under this folder instead of the project, as a preview")
	command.Flags().BoolVar(&force, "force", false, "overwrite generated files that were edited by hand")
	command.Flags().BoolVar(&a.updatePacks, "update-packs", false, "pin the rule packs at the versions that are installed")
	return command
}

func refuseEdits(command *cobra.Command, edited []writer.Difference) error {
	for _, file := range edited {
		command.PrintErrf("%s: edited by hand\n", file.Path)
	}
	command.PrintErrln("Nothing was written.", wayOut)
	return errFinding
}

// regenerate writes the marked directories of the project, or with out those of a preview.
func (a *app) regenerate(command *cobra.Command, out string, force bool) error {
	dbt, result, err := a.compileProject(command)
	if err != nil {
		return err
	}
	dir := dbt.Dir
	if out != "" {
		dir, err = filepath.Abs(out)
		if err := errors.Join(err, os.MkdirAll(out, 0o755)); err != nil {
			return err
		}
	}
	differences, err := writer.Write(dir, outputOf(result), force)
	if edited, ok := errors.AsType[*writer.EditedError](err); ok {
		return refuseEdits(command, edited.Files)
	}
	if err == nil && out == "" && result.NewPins != nil {
		err = lock.Update(dbt.Dir, func(l *lock.Lock) error { l.Packs = result.NewPins; return nil })
	}
	if err == nil {
		printSummary(command.OutOrStdout(), result, differences)
	}
	return err
}

func outputOf(result *compile.Result) writer.Output {
	return writer.Output{Files: result.Files, Folders: result.Folders}
}

func printSummary(out io.Writer, result *compile.Result, differences []writer.Difference) {
	var tally compile.Tally
	for _, table := range result.Tables {
		if tally.Add(table); len(table.Gaps) == 0 {
			continue
		}
		fmt.Fprintf(out, "disabled %s: %s", modelName(table), table.Gaps[0].String())
		if more := len(table.Gaps) - 1; more > 0 {
			fmt.Fprintf(out, ", and %s", count(more, "other reason"))
		}
		fmt.Fprintln(out)
	}
	if len(result.Unplanned) > 0 {
		fmt.Fprintf(out, "%s not planned in this form; run `ekos-gen plan`\n", count(len(result.Unplanned), "model"))
	}
	removed := 0
	for _, difference := range differences {
		if difference.State == writer.Stale {
			removed++
		}
	}
	fmt.Fprintf(out, "%s; %s written, %d removed\n", enabledOf(tally), count(len(differences)-removed, "file"), removed)
}

func enabledOf(tally compile.Tally) string {
	text := fmt.Sprintf("%d of %s enabled", tally.Stored.Built, count(tally.Stored.Total, "table"))
	if tally.Exported.Total > 0 {
		text += fmt.Sprintf(", and %d of %s", tally.Exported.Built, count(tally.Exported.Total, "exported file"))
	}
	return text
}

func modelName(table compile.Table) string {
	if table.IsExport() {
		return table.Model + " (an exported file)"
	}
	return table.Model
}
