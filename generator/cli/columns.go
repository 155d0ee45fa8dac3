package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse/preflight"
)

func (a *app) columns() *cobra.Command {
	var query bool
	var catalogFile string
	command := &cobra.Command{
		Use: "columns", Short: "List the column types that disabled tables wait for, and those that are assumed", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if catalogFile != "" {
				return a.importCatalog(command, catalogFile)
			}
			_, result, err := a.compileProject(command)
			switch {
			case err != nil:
			case query:
				printQueries(command.OutOrStdout(), result)
			default:
				err = printNeeds(command.OutOrStdout(), result.Needs())
				printAssumptions(command.OutOrStdout(), result)
			}
			return err
		},
	}
	command.Flags().BoolVar(&query, "query", false, "print, for each connection, the query that exports its columns")
	command.Flags().StringVar(&catalogFile, "import", "", "copy types from this catalog.json of dbt's into the lock, and regenerate")
	command.MarkFlagsMutuallyExclusive("query", "import")
	return command
}

func (a *app) importCatalog(command *cobra.Command, file string) error {
	input, err := a.loadInput()
	if err != nil {
		return err
	}
	tables, imported, err := preflight.ImportCatalog(input, file)
	if err != nil {
		return err
	}
	if err := lock.Update(input.Project.Dir, func(l *lock.Lock) error { l.Tables = tables; return nil }); err != nil {
		return err
	}
	fmt.Fprintf(command.OutOrStdout(), "Imported the columns of %s.\n", count(imported, "table"))
	return a.regenerate(command, "", false)
}

// printAssumptions lists the landed tables of which the build checks something.
func printAssumptions(out io.Writer, result *compile.Result) {
	heading := "\nNothing describes these tables. The build checks what is assumed of them, and `ekos-gen catalog` or `ekos-gen plan` settles it.\n"
	for _, table := range result.Run.Estate.Tables {
		if table.Assumed == nil || table.IsBuilt() && !table.Adopted {
			continue
		}
		fmt.Fprintf(out, "%s%s\n", heading, table.Name)
		for _, column := range table.Assumed.Columns {
			fmt.Fprintf(out, "  %s: %s\n", column.Name, column.Accepts)
		}
		if heading = ""; table.Assumed.Listed {
			fmt.Fprintln(out, "  and no other columns")
		}
	}
}

func printNeeds(out io.Writer, needs []*compile.Need) error {
	if len(needs) == 0 {
		_, err := fmt.Fprintln(out, "No disabled table waits for column types.")
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "frees\tblocks\ttable\tcolumns")
	for _, need := range needs {
		columns := strings.Join(need.Columns, ", ")
		if need.Whole {
			columns = "all"
		}
		if len(need.Exports) > 0 {
			columns += " (and blocks " + count(len(need.Exports), "exported file") + ")"
		}
		fmt.Fprintf(table, "%d\t%d\t%s\t%s\n", len(need.Frees), len(need.Blocks), need.Table.Name, columns)
	}
	fmt.Fprintln(table, "Run `ekos-gen catalog` or `ekos-gen plan`, or add DDL to the connection's `ddl`, or the result of `ekos-gen columns --query` to its `columns`.")
	return table.Flush()
}

// printQueries asks for every table that its own database has not described, since one answer may show what else is needed.
func printQueries(out io.Writer, result *compile.Result) {
	printed := false
	for _, connection := range result.Run.Estate.Connections {
		var names []string
		for _, table := range result.Run.Estate.Tables {
			if table.Connection == connection && (!table.Last.Schema.Closed || table.TypesFrom != "") {
				names = append(names, strings.ToLower(table.Name.Name))
			}
		}
		if slices.Sort(names); len(names) > 0 {
			printed = true
			fmt.Fprintf(out, "-- Run this on the connection %q (%s). Save the result as CSV with its header, and list the file under its `columns`.\n%s\n",
				connection.Kettle.Name, connection.Kettle.Dialect, catalog.Query(connection.Kettle.Dialect, slices.Compact(names)))
		}
	}
	if !printed {
		fmt.Fprintln(out, "-- Every table is described.")
	}
}
