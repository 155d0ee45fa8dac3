package syntax

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// harmlessSetting changes only how fast, how safely or for whom statements run.
var harmlessSetting = regexp.MustCompile(`timeout|_mem$|buffer|cache|parallel|_cost$|^enable_|^optimizer|^log_|^jit|_size$|^(` +
	`application_name|check_function_bodies|default_table_access_method|default_tablespace|default_with_oids|` +
	`escape_string_warning|row_security|session_replication_role|sql_notes|statistics|xmloption|` +
	`characteristics|client_min_messages|constraints|deadlock_priority|fast_shutdown|foreign_key_checks|foreign_keys|` +
	`identity_insert|isolation_level|journal_mode|max_execution_time|nocount|query_group|recyclebin|sql_big_selects|` +
	`sql_log_bin|sql_safe_updates|synchronous|synchronous_commit|transaction|transaction_isolation|tx_isolation|unique_checks|xact_abort)$`)

// usualValues are those, in lower case, with which a setting leaves statements as they are translated. Few connections set any.
var usualValues = sync.OnceValue(func() map[string]*regexp.Regexp {
	byName := map[string]*regexp.Regexp{}
	for names, values := range map[string]string{
		"ansi_nulls ansi_padding ansi_warnings arithabort concat_null_yields_null quoted_identifier standard_conforming_strings autocommit": `on|1|true`,
		"character names client_encoding character_set_client character_set_connection character_set_results":                               `(set,)?(utf-?8\w*|unicode)(,collate,utf8\w*_(general|unicode)_ci)?`,
		"datestyle": `iso(, ?mdy)?`, "datefirst": `7`, "dateformat": `mdy`, "language": `(us_)?english`, "rowcount": `0`,
		"nls_language nls_date_language": `american|english`, "nls_territory": `america`, "nls_numeric_characters": `\.,`,
		// Whether the mode is strict is read where a value is stored.
		"sql_mode": `((strict_\w+|traditional|only_full_group_by|no_zero_\w+|error_for_division_by_zero|no_auto_create_user|` +
			`no_engine_substitution|allow_invalid_dates|default),?)*|(select,)?(replace|sys,list_drop),((global|session),)?sql_mode,only_full_group_by,*`,
	} {
		pattern := regexp.MustCompile(`^(?:` + values + `)$`)
		for name := range strings.FieldsSeq(names) {
			byName[name] = pattern
		}
	}
	return byName
})

// Value gives the setting's values in lower case, with commas between them.
func (s Setting) Value() string { return strings.ToLower(strings.Join(s.Values, ",")) }

// ChoosesSchema reports whether the setting says which tables bare names mean.
func (s Setting) ChoosesSchema() bool {
	return slices.Contains([]string{"search_path", "schema", "current_schema", "use"}, s.Name)
}

// IsHarmless reports whether statements give the same rows after it.
func (s Setting) IsHarmless() bool {
	usual := usualValues()[s.Name]
	// A dump puts back what it has saved, from variables of such names.
	putsBack := !s.Plain && len(s.Values) == 1 && strings.HasPrefix(s.Value(), "old_")
	return putsBack || harmlessSetting.MatchString(s.Name) || usual != nil && usual.MatchString(s.Value())
}
