package estate

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower/perrow"
)

var (
	missingChild = diag.Define(diag.Code{
		ID: "G016", Title: "child not found", Cause: diag.NeedsInput,
		Doc: "A job entry runs a file that is not in the package, so any table of that job, or of another package, may be incomplete. " +
			"Add the file, set the variable in its path, or list what it writes under the package's `writes`.",
		Example: "An entry that runs `${ETL_HOME}/load.ktr`, when the package has no `load.ktr`.",
	})
	unreadableFile = diag.Define(diag.Code{
		ID: "G017", Title: "unreadable file", Cause: diag.NeedsInput,
		Doc: "A Kettle file or its folder cannot be read. The tables that it wrote before are disabled, with those that its text names " +
			"and the loads that wait for its success. If neither tells what it writes, every table is. Mend the file, or list what it " +
			"writes under the package's `writes`.",
		Example: "A file that still holds a merge conflict.",
	})
	unordered = diag.Define(diag.Code{
		ID: "G018", Title: "order of runs needed", Cause: diag.NeedsInput,
		Doc: "A table's rows depend on the order of two entry points, and one is a transformation, which has no tag to run it alone. " +
			"List them, in order, under the package's `entry`.",
		Example: "`reload.ktr` truncates `sales`, and `fix.ktr` updates it.",
	})
	loop = diag.Define(diag.Code{
		ID: "G501", Title: "a job loops", Cause: diag.Unsupported,
		Doc: "A job's hops lead back to an entry that has already run, or a file calls itself. dbt builds each model once, so the tables " +
			"that the loop and the entries after it write are disabled. A loop that is only taken after an error is no gap.",
		Example: "A job that loads one day, adds one to a variable, and goes round again.",
	})
	tooManyRuns = diag.Define(diag.Code{
		ID: "G502", Title: "too many runs", Cause: diag.Unsupported,
		Doc:     "Following the job would pass one of the [limits](jobs.md#limits) that keep generation quick.",
		Example: "Ten pairs of parallel entries in a row, each of which runs all that follows twice.",
	})
	eachRow      = perrow.Dependent
	branchesRace = diag.Define(diag.Code{
		ID: "G504", Title: "parallel branches race for a table", Cause: diag.Unsupported,
		Doc:     "One branch of a parallel launch empties a table that another uses, so Kettle's own result depends on their timing. Run them in turn.",
		Example: "Two parallel branches that both lead to one reload, which then runs twice at once.",
	})
	branchesInTurn = diag.Define(diag.Code{
		ID: "K501", Title: "parallel branches take turns",
		Doc:     "A parallel branch of the job uses the table that this step writes. The models run the branches in the order of their hops.",
		Example: "One branch updates `customers` while another looks rows up in it.",
	})
	allRunsAtOnce = diag.Define(diag.Code{
		ID: "K502", Title: "all runs at once",
		Doc:     "Kettle runs the child once for each result row. The models join those rows to the child's queries, and load all runs' rows in their order.",
		Example: "A transformation that totals the sales of `${REGION}`, run for each region.",
	})
	failureNotCaught = diag.Define(diag.Code{
		ID: "K503", Title: "a caught failure fails the build",
		Doc: "The transformation can abort after it has written some rows, and its job then goes on. Which rows those are depends on timing, " +
			"so the models load none of them, and `dbt build` fails.",
		Example: "A load with an Abort step, whose failure hop leads to Success.",
	})
	childFailureStops = diag.Define(diag.Code{
		ID: "K510", Title: "an error in the child fails the build",
		Doc: "An executor goes on when a step of its child fails, and keeps whatever that run had stored by then. " +
			"The models load none of it, and `dbt build` fails.",
		Example: "A Job executor for each year, where one year has a text that is too long for its column.",
	})
	guessedChild = diag.Define(diag.Code{
		ID: "K006", Title: "child found by its name",
		Doc:     "The child's path starts from a place that is not known, so the package's only file whose path ends in the same way is taken.",
		Example: "`C:\\etl\\daily\\load.ktr` is taken to be `daily/load.ktr`.",
	})
)
