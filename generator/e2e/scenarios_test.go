package e2e

import (
	"fmt"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// TestRuns holds that no failure, dbt command or ordinary edit loses, doubles or renumbers a row.
func TestRuns(t *testing.T) {
	t.Parallel()
	scripts := map[string]func(*scenario){
		"failed_load_moves_watermark":     failedLoadMovesWatermark,
		"failure_in_each_place":           failureInEachPlace,
		"failed_reload_keeps_rows":        failedReloadKeepsRows,
		"empty_bulk_load_keeps_rows":      emptyBulkLoadKeepsRows,
		"unconditional_hop":               unconditionalHop,
		"dbt_run_passes_abort":            dbtRunPassesAbort,
		"retry_after_mending":             retryAfterMending,
		"retry_skips_watermark_rows":      retrySkipsWatermarkRows,
		"retry_skips_rows_of_a_statement": retrySkipsRowsOfAStatement,
		"retry_after_an_abort":            retryAfterAnAbort,
		"leftovers_of_a_killed_run":       leftoversOfAKilledRun,

		"retry_outruns_sequence":   retryOutrunsSequence,
		"adopted_numbers_repeated": adoptedNumbersRepeated,

		"orphan_fails_append":    orphanFailsItsLoad(k.Output("out", "@dim")),
		"orphan_fails_upsert":    orphanFailsItsLoad(k.Upsert("out", "@dim", "id", "v")),
		"orphan_fails_dimension": orphanFailsItsLoad(k.Dimension("out", "@dim", "id", "v")),

		"ejected_load_gains_column":  ejectedLoadGainsColumn,
		"rounded_key":                roundedKeyIsRefused,
		"earlier_row_after_a_change": earlierRowAfterAChangeIsRefused,
		"stale_spelling":             staleSpellingIsRefused,

		"one_job_runs_anothers_purge": oneJobRunsAnothersPurge,
		"two_jobs_double_rows":        twoJobsDoubleRows,
		"unordered_jobs":              unorderedJobs,
		"eject_keeps_the_order":       ejectKeepsTheOrder,
		"nested_job_tag":              nestedJobTag,

		"rename_resets_dimension":      renameResetsDimension,
		"new_key_resets_dimension":     newKeyResetsDimension,
		"adopt_off_resets_dimension":   adoptOffResetsDimension,
		"namesake_strands_table":       namesakeStrandsTable,
		"project_snapshot_settings":    projectSnapshotSettings,
		"watermark_of_unadopted_table": watermarkOfUnadoptedTable,
		"added_column_breaks_upsert":   addedColumnBreaksUpsert,
		"widened_column_rounds":        widenedColumnRounds,
		"boolean_becomes_integer":      booleanColumnBecomesInteger,
		"dropped_column_loses_values":  droppedColumnLosesValues,
		"narrowed_column_rounds":       narrowedColumnRounds,

		"empty_erases_history":          changesNoRows("build --empty"),
		"sample_erases_history":         changesNoRows(sampleCommand),
		"empty_before_adoption":         emptyBeforeAdoption,
		"empty_after_added_column":      emptyAfterAddedColumn,
		"full_refresh_erases_history":   fullRefreshErasesHistory,
		"snapshot_alone_renumbers_keys": snapshotAloneRenumbersKeys,
		"excluded_load":                 excludesLoad("@log"),
		"excluded_watermark":            excludesLoad("@mark"),
		"retried_exclusion":             retriedExclusion,
		"retried_beside_other_nodes":    retriedBesideOtherNodes,
		"load_alone_reads_stale_silver": loadAloneReadsStaleSilver,
		"deferred_build":                deferredBuild,

		"eject_stops_intake":         ejectStopsIntake,
		"retry_loses_delivered_file": retryLosesDeliveredFile,
		"lost_receipt_doubles_file":  lostReceiptDoublesFile,
	}
	for part := range singleNodeParts {
		scripts[fmt.Sprint("single_node_", part+1)] = singleNodes(part)
	}
	playScenarios(t, scripts)
}

const (
	sourceTable    = "@src (id integer primary key, v varchar(20))"
	logTable       = "@log (id integer, v varchar(5))"
	goneTable      = "@gone (id integer primary key)"
	versionColumns = "tk bigint primary key, version integer, date_from timestamp, date_to timestamp"
	dimensionTable = "@dim (" + versionColumns + ", id integer, v varchar(20))"

	readSource = "select id, v from @src order by id"
	logIDs     = "id from gold.@log"
	versions   = "tk, version, id, v from gold.@dim where tk > 0"

	sampleCommand = "build --sample {'start':'2020-01-01','end':'2020-01-02'}"
	tooLong       = "holds at most 5 characters"
	// toBeRetried keeps the failures of other scenarios out of the results that a retry reads.
	toBeRetried = "retried"
)

// appendToLog writes add.ktr.
func appendToLog(s *scenario) { s.transformation("add", readSource, k.Output("out", "@log")) }

// purgeLog writes purge.ktr, which deletes the ids of @gone.
func purgeLog(s *scenario) {
	s.transformation("purge", "select id from @gone", k.Delete("out", "@log", "id"))
}

// keepHistory writes dim.ktr, a plain type 2 dimension.
func keepHistory(s *scenario) {
	s.transformation("dim", readSource, k.Dimension("out", "@dim", "id", "v"))
}

// firstNight generates, and builds with some rows in @src.
func firstNight(s *scenario, rows string) {
	s.source(rows)
	s.generate()
	s.build()
}
