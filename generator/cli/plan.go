package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse/preflight"
)

func (a *app) plan() *cobra.Command {
	var sqlDir string
	command := &cobra.Command{Use: "plan", Short: "Read column types from the warehouse, have it plan every model, and regenerate", Args: cobra.NoArgs}
	choice, options := targetFlags(command), planFlags(command)
	command.Flags().StringVar(&sqlDir, "sql", "", "save each query that is planned in this folder")
	command.RunE = func(command *cobra.Command, _ []string) error {
		input, err := a.loadInput()
		if err != nil {
			return err
		}
		target, err := warehouse.Find(input.Project.Dir, *choice)
		if err != nil {
			return err
		}
		defer target.Close()
		outcome, err := askWarehouse(command, input, target, *options)
		if err != nil {
			return err
		}
		if err := saveSQL(sqlDir, outcome.SQL); err != nil {
			return err
		}
		if err := lock.Update(input.Project.Dir, func(l *lock.Lock) error { outcome.Record(l); return nil }); err != nil {
			return err
		}
		if err := a.regenerate(command, "", false); err != nil || len(outcome.Undecided) == 0 {
			return err
		}
		return errFinding
	}
	return command
}

func planFlags(command *cobra.Command) *preflight.Options {
	options := &preflight.Options{}
	command.Flags().IntVar(&options.Threads, "threads", 4, "how many queries the warehouse plans at once")
	command.Flags().DurationVar(&options.Timeout, "timeout", 2*time.Minute, "how long the warehouse may take over one query")
	return options
}

// interruptible lets a command cancel its queries and remove its scratch files when it is stopped.
func interruptible(command *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
}

// askWarehouse plans the project, and prints the verdicts.
func askWarehouse(command *cobra.Command, input compile.Input, target *warehouse.Target, options preflight.Options) (*preflight.Outcome, error) {
	if options.Threads < 1 || options.Timeout <= 0 {
		return nil, errors.New("--threads and --timeout must be above 0")
	}
	ctx, stop := interruptible(command)
	defer stop()
	options.Progress = command.ErrOrStderr()
	outcome, err := preflight.Run(ctx, input, target, options)
	if err != nil {
		return nil, fmt.Errorf("%w\nNothing was changed", err)
	}
	out, refused := command.OutOrStdout(), 0
	for _, name := range slices.Sorted(maps.Keys(outcome.Plans)) {
		if message := outcome.Plans[name].Refused; message != "" {
			refused++
			fmt.Fprintf(out, "refused %s: %s\n", name, message)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(outcome.Undecided)) {
		fmt.Fprintf(out, "no verdict on %s: %s\n", name, outcome.Undecided[name])
	}
	if len(outcome.Missing) > 0 {
		fmt.Fprintf(out, "not landed yet: %s\n", strings.Join(outcome.Missing, ", "))
	}
	fmt.Fprintf(out, "%d planned, %d refused, %d without a verdict; the lock has the columns of %s\n",
		len(outcome.Plans)-refused, refused, len(outcome.Undecided), count(len(outcome.Tables), "table"))
	return outcome, nil
}

func saveSQL(dir string, queries map[string]string) error {
	if dir == "" {
		return nil
	}
	err := os.MkdirAll(dir, 0o755)
	for name, text := range queries {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return err
}
