package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/eject"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/emit"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/writer"
)

func (a *app) eject() *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use: "eject TABLE... | --all", Short: "Hand the models of some tables, or of all, over to you",
		RunE: func(command *cobra.Command, args []string) error {
			if all == (len(args) > 0) {
				return errors.New("name the tables to eject, or give --all")
			}
			dbt, result, err := a.compileProject(command)
			if err != nil {
				return err
			}
			gold, err := goldModels(result.Plan, args)
			if err != nil {
				return err
			}
			files := eject.Files(maps.Clone(result.Files))
			if !all {
				if files, err = files.Of(result.Plan.Handover(gold)); err != nil {
					return err
				}
			}
			for name, text := range files {
				files[name] = emit.WithoutWayBack(text)
			}
			if err := keepEdits(command, dbt, result, files); err != nil {
				return err
			}
			if err := handOver(command, dbt, result, gold, files); err != nil {
				return err
			}
			if _, result, err = a.compileProject(command); err != nil {
				return err
			}
			_, err = writer.Write(dbt.Dir, outputOf(result), true)
			return err
		},
	}
	command.Flags().BoolVar(&all, "all", false, "eject every model, test and macro")
	return command
}

// goldModels finds tables by their models' names or their own. With no names it gives all.
func goldModels(planned *plan.Plan, names []string) ([]*plan.Model, error) {
	all := slices.DeleteFunc(slices.Clone(planned.Models), func(model *plan.Model) bool { return model.Kind != plan.Gold })
	if len(names) == 0 {
		return all, nil
	}
	var chosen []*plan.Model
	for _, name := range names {
		var matches []string
		for _, model := range all {
			spellings := []string{model.Name, model.Alias, model.Table.Name.Name, model.Table.Name.String()}
			if slices.ContainsFunc(spellings, func(spelled string) bool { return strings.EqualFold(spelled, name) }) {
				chosen, matches = append(chosen, model), append(matches, model.Name)
			}
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("no generated model holds a table %s; give its name, or its gold model's", name)
		} else if len(matches) > 1 {
			return nil, fmt.Errorf("%s could be %s; give the model's name", name, strings.Join(matches, " or "))
		}
	}
	return chosen, nil
}

// keepEdits hands over SQL as the user has edited it, and refuses if any other edit would be lost.
func keepEdits(command *cobra.Command, dbt *project.Project, result *compile.Result, files eject.Files) error {
	differences, err := writer.Compare(dbt.Dir, outputOf(result))
	if err != nil {
		return err
	}
	var lost []writer.Difference
	for _, difference := range differences {
		switch {
		case !difference.Edited:
		case files[difference.Path] == nil || path.Ext(difference.Path) != ".sql":
			lost = append(lost, difference)
		default:
			if files[difference.Path], err = os.ReadFile(dbt.Resolve(difference.Path)); err != nil {
				return err
			}
		}
	}
	if len(lost) > 0 {
		return refuseEdits(command, lost)
	}
	return nil
}

// handOver writes the lock first, since a record there does nothing until its model exists.
func handOver(command *cobra.Command, dbt *project.Project, result *compile.Result, gold []*plan.Model, files eject.Files) error {
	err := lock.Update(dbt.Dir, func(l *lock.Lock) error {
		if l.Ejected == nil {
			l.Ejected = map[string]lock.Ejected{}
		}
		for _, model := range gold {
			record := compile.EjectedRecord(model.Table)
			for _, load := range model.Loads {
				if load != model {
					record.Loads = append(record.Loads, load.Name)
				}
			}
			l.Ejected[model.Name] = record
		}
		return nil
	})
	if err != nil {
		return err
	}
	written, err := files.Write(dbt.Dir, result.Folders)
	if err != nil {
		return err
	}
	// An edit may have taken the mark off a file, which the writer would then leave as a second model of that name.
	for name := range files {
		if text, err := os.ReadFile(dbt.Resolve(name)); err == nil && !project.IsGenerated(text) {
			if err := os.Remove(dbt.Resolve(name)); err != nil {
				return err
			}
		}
	}
	out := command.OutOrStdout()
	for _, name := range written {
		fmt.Fprintln(out, name)
	}
	for _, model := range gold {
		if !model.Enabled() {
			fmt.Fprintf(out, "%s is disabled until you write it\n", model.Name)
		}
	}
	if len(result.Plan.Feeds) > 0 {
		fmt.Fprintf(out, "`ekos-gen intake` still lands the data files, so keep %s and the Kettle files that read them\n", config.FileName)
	}
	fmt.Fprintf(out, "%s ejected; %s now yours\n", count(len(gold), "table"), count(len(written), "file"))
	return nil
}
