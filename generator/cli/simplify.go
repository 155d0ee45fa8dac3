package cli

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse/facts"
)

const allFacts = "all"

func (a *app) simplify() *cobra.Command {
	var forgotten []string
	var reconsiders bool
	command := &cobra.Command{Use: "simplify", Short: "Record facts of the landed data that let generate write plainer SQL", Args: cobra.NoArgs}
	choice := targetFlags(command)
	command.Flags().StringSliceVar(&forgotten, "forget", nil, "take back a fact, those of a column or a table, or all, and regenerate")
	command.Flags().BoolVar(&reconsiders, "reconsider", false, "also check the facts that were taken back")
	command.MarkFlagsMutuallyExclusive("forget", "reconsider")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if command.Flags().Changed("forget") {
			return a.forget(command, forgotten)
		}
		return a.findFacts(command, *choice, reconsiders)
	}
	return command
}

func (a *app) findFacts(command *cobra.Command, choice warehouse.Options, reconsiders bool) error {
	input, err := a.loadInput()
	if err != nil {
		return err
	}
	prepare := func(l *lock.Lock) {
		for table, known := range l.Facts {
			if reconsiders {
				l.SetFacts(table, lock.Facts{True: known.True})
			}
		}
	}
	prepare(&input.Lock)
	target, err := warehouse.Find(input.Project.Dir, choice)
	if err != nil {
		return err
	}
	defer target.Close()
	ctx, stop := interruptible(command)
	defer stop()
	outcome, err := facts.Find(ctx, input, target, command.ErrOrStderr())
	if err != nil {
		return fmt.Errorf("%w\nNothing was changed", err)
	}
	if err := lock.Update(input.Project.Dir, func(l *lock.Lock) error { prepare(l); outcome.Record(l); return nil }); err != nil {
		return err
	}
	printFacts(command.OutOrStdout(), outcome, input.Lock.TrueFacts())
	return nil
}

func printFacts(out io.Writer, outcome *facts.Outcome, earlier map[string][]fact.Fact) {
	total, isChanged := 0, false
	for _, table := range slices.Sorted(maps.Keys(outcome.Facts)) {
		for _, found := range outcome.Facts[table] {
			total, isChanged = total+1, isChanged || !slices.ContainsFunc(earlier[table], found.Is)
			fmt.Fprintf(out, "%s: %s\n", found.ID(table), found)
		}
	}
	for _, table := range slices.Sorted(maps.Keys(earlier)) {
		for _, old := range earlier[table] {
			if slices.ContainsFunc(outcome.Facts[table], old.Is) {
				continue
			}
			reason := "no longer needed"
			if isChanged = true; slices.ContainsFunc(outcome.Broken[table], old.Is) {
				reason = "no longer true"
			}
			fmt.Fprintf(out, "dropped %s: %s\n", old.ID(table), reason)
		}
	}
	for _, table := range slices.Sorted(maps.Keys(outcome.Unchecked)) {
		fmt.Fprintf(out, "%s proves nothing: %s\n", fact.TableID(table), outcome.Unchecked[table])
	}
	if total == 0 {
		fmt.Fprintln(out, "No fact of the data would shorten the SQL.")
	} else {
		fmt.Fprintf(out, "With %s the SQL has %d characters in place of %d.\n", count(total, "fact"), outcome.After, outcome.Before)
	}
	if isChanged {
		fmt.Fprintln(out, "Run `ekos-gen generate`.")
	}
}

// isNamed reports whether a name is a fact's ID, or that of its columns or its table.
func isNamed(id, name string) bool {
	rest, starts := strings.CutPrefix(id, strings.ToLower(name))
	return name == allFacts || name != "" && starts && (rest == "" || rest[0] == '.' || rest[0] == ':')
}

// forget reaches no warehouse. It regenerates, since it is run when a build has stopped.
func (a *app) forget(command *cobra.Command, names []string) error {
	dbt, err := a.loadProject()
	if err != nil {
		return err
	}
	var ids []string
	err = lock.Update(dbt.Dir, func(l *lock.Lock) error {
		for _, name := range names {
			named := takeBack(l, name)
			if ids = append(ids, named...); named == nil && name != allFacts {
				return fmt.Errorf("%s has no fact %s; name one as its test does, such as raw.orders.note:not_empty", lock.FileName, name)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		fmt.Fprintln(command.OutOrStdout(), "forgot", id)
	}
	if err := warnOfEjectedTests(command, dbt, ids); err != nil {
		return err
	}
	return a.regenerate(command, "", false)
}

// takeBack returns the IDs of the facts that a name stands for, which include those that were taken back before.
func takeBack(l *lock.Lock, name string) (ids []string) {
	for table, known := range l.Facts {
		next := lock.Facts{Forgotten: slices.Clone(known.Forgotten)}
		for _, held := range known.True {
			if isNamed(held.ID(table), name) {
				next.Forgotten = append(next.Forgotten, held)
			} else {
				next.True = append(next.True, held)
			}
		}
		slices.SortFunc(next.Forgotten, fact.Compare)
		for _, gone := range next.Forgotten {
			if isNamed(gone.ID(table), name) {
				ids = append(ids, gone.ID(table))
			}
		}
		l.SetFacts(table, next)
	}
	return ids
}

func warnOfEjectedTests(command *cobra.Command, dbt *project.Project, ids []string) error {
	for _, test := range dbt.Tests {
		text, err := os.ReadFile(dbt.Resolve(test.Path))
		if err != nil {
			return err
		}
		if slices.ContainsFunc(strings.Fields(string(text)), func(word string) bool { return slices.Contains(ids, word) }) {
			command.PrintErrf("warning: %s stays, since ejected SQL may still rely on its fact\n", test.Path)
		}
	}
	return nil
}
