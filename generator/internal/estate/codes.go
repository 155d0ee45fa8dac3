package estate

import "github.com/ekos-gen/ekos-gen/generator/diag"

var (
	missingChild = diag.Define(diag.Code{
		ID: "G016", Title: "child not found", Cause: diag.NeedsInput,
		Doc: "A job entry runs a file that is not in the package, so any table of that job may be incomplete. " +
			"Add the file, set the variable in its path, or list what it writes under the package's `writes`.",
		Example: "An entry that runs `${ETL_HOME}/load.ktr`, when the package has no `load.ktr`.",
	})
	unreadableFile = diag.Define(diag.Code{
		ID: "G017", Title: "unreadable file", Cause: diag.NeedsInput,
		Doc: "A Kettle file is not well-formed XML. The tables that its text names are disabled. If it may write others, so are " +
			"all tables of the job that runs it. Mend the file, or list what it writes under the package's `writes`.",
		Example: "A file that still holds a merge conflict.",
	})
	unordered = diag.Define(diag.Code{
		ID: "G018", Title: "order of runs needed", Cause: diag.NeedsInput,
		Doc:     "A table's rows depend on the order of two files that no job runs. List them, in order, under the package's `entry`.",
		Example: "`reload.ktr` truncates `sales`, and `fix.ktr` updates it.",
	})
	guessedChild = diag.Define(diag.Code{
		ID: "K006", Title: "child found by its name",
		Doc:     "The child's path starts from a place that is not known, so the package's only file whose path ends in the same way is taken.",
		Example: "`C:\\etl\\daily\\load.ktr` is taken to be `daily/load.ktr`.",
	})
)
