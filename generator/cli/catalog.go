package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse/sourcedb"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const addressVariable = "EKOS_CATALOG_URL"

func (a *app) catalog() *cobra.Command {
	var url string
	command := &cobra.Command{
		Use: "catalog [CONNECTION]", Short: "Save the DDL that the estate needs from a live PostgreSQL or MySQL, and regenerate", Args: cobra.MaximumNArgs(1),
		Example: "  PGPASSWORD=... ekos-gen catalog shop --url postgresql://reader@localhost:5432/shop\n" +
			"  MYSQL_PWD=... ekos-gen catalog crm --url mysql://reader@localhost:3306/crm",
		RunE: func(command *cobra.Command, args []string) error {
			return a.saveCatalog(command, cmp.Or(args...), cmp.Or(url, os.Getenv(addressVariable)))
		},
	}
	command.Flags().StringVar(&url, "url", "", "the database's address (default: $"+addressVariable+")")
	// The usual message quotes the flag, which may be mysql's -p with a password.
	command.SetFlagErrorFunc(func(*cobra.Command, error) error {
		return errors.New("catalog takes the flags --url URL and --project-dir DIR; see `ekos-gen catalog --help`")
	})
	return command
}

func (a *app) saveCatalog(command *cobra.Command, name, url string) error {
	if url == "" {
		return fmt.Errorf("give the database's address with --url or $%s; the one in a Kettle file is never used", addressVariable)
	}
	address, err := sourcedb.ParseAddress(url)
	if err != nil {
		return err
	}
	input, err := a.loadInput()
	if err != nil {
		return err
	}
	result, err := compile.Run(input)
	if err != nil {
		return err
	}
	connection, err := chooseConnection(result.Run.Estate.Connections, name, address.Dialect)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(command)
	defer stop()
	read, err := sourcedb.Read(ctx, address, result.Run.Estate, connection)
	if err != nil {
		return fmt.Errorf("cannot read the database of %q: %w\nNothing was changed", connection.Kettle.Name, err)
	}
	if len(read.Absent) > 0 {
		read.Warnings = append(read.Warnings, "the database shows no table or view called "+strings.Join(read.Absent, ", "))
	}
	for _, warning := range read.Warnings {
		command.PrintErrln("warning:", warning)
	}
	if len(read.Counts) == 0 {
		return fmt.Errorf("the database shows nothing that the estate uses on %q; check the address and the user's privileges\nNothing was changed", connection.Kettle.Name)
	}
	file := config.CatalogFile(connection.Kettle.Name)
	path := input.Project.Resolve(file)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), atomic.WriteFile(path, strings.NewReader(read.DDL)), os.Chmod(path, 0o644)); err != nil {
		return err
	}
	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(read.Counts)) {
		counts = append(counts, count(read.Counts[kind], kind.String()))
	}
	fmt.Fprintf(command.OutOrStdout(), "Saved %s in %s. Commit that file.\n", strings.Join(counts, ", "), file)
	return a.regenerate(command, "", false)
}

// chooseConnection never repeats a name that it does not know, since that may be an address in the wrong place.
func chooseConnection(inUse []*link.Connection, name string, dialect ir.Dialect) (*link.Connection, error) {
	var fitting []*link.Connection
	var names []string
	for _, connection := range inUse {
		kettle := connection.Kettle
		names = append(names, fmt.Sprintf("%q (%s)", kettle.Name, kettle.Dialect))
		if strings.EqualFold(kettle.Name, name) || name == "" && kettle.Dialect == dialect {
			fitting = append(fitting, connection)
		}
	}
	if slices.Sort(names); len(fitting) != 1 {
		return nil, fmt.Errorf("name the connection that the address is for; the estate uses %s", cmp.Or(strings.Join(names, ", "), "none"))
	}
	switch chosen := fitting[0]; {
	case chosen.Unlisted() != nil:
		return nil, fmt.Errorf("list the connection %q in %s first", chosen.Kettle.Name, config.FileName)
	case chosen.Kettle.Dialect == dialect:
		return chosen, nil
	case chosen.Kettle.Dialect == ir.Generic:
		return nil, fmt.Errorf("the Kettle files do not say which database %q is; set its `dialect` in %s", chosen.Kettle.Name, config.FileName)
	default:
		return nil, fmt.Errorf("the connection %q is %s, and the address is %s; for a database that catalog cannot read, use `ekos-gen columns --query`",
			chosen.Kettle.Name, chosen.Kettle.Dialect, dialect)
	}
}
