package cli

import (
	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// targetFlags gives a command dbt's flags for choosing a warehouse. Pass the result to warehouse.Find.
func targetFlags(command *cobra.Command) *warehouse.Options {
	options, flags := &warehouse.Options{}, command.Flags()
	flags.StringVar(&options.ProfilesDir, "profiles-dir", "", "the folder of profiles.yml (default: $DBT_PROFILES_DIR, here, the project, then ~/.dbt)")
	flags.StringVar(&options.Profile, "profile", "", "the profile (default: $DBT_PROFILE, then the project's)")
	flags.StringVarP(&options.Target, "target", "t", "", "the profile's target (default: $DBT_TARGET, then the profile's own)")
	flags.StringVar(&options.Vars, "vars", "", "variables for dbt, as YAML")
	return options
}
