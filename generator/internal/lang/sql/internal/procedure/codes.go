package procedure

import "github.com/ekos-gen/ekos-gen/generator/diag"

var undefinedRoutine = diag.Define(diag.Code{
	ID: "G320", Title: "a routine's definition is needed", Cause: diag.NeedsInput,
	Doc: "The SQL calls a [stored routine](routines.md) that neither the connection's `ddl` nor an earlier entry of the job defines. " +
		"Add its definition to the `ddl`, or let `ekos-gen catalog` fetch it.",
	Example: "`call refresh_balances()`",
})

var (
	handlerNotRun = diag.Define(diag.Code{
		ID: "K320", Title: "an error stops the build, and no handler runs",
		Doc: "The routine catches any error, and goes on or returns. The models do what it does when no statement fails. " +
			"Where the database would refuse a row, the build fails instead.",
		Example: "`exception when others then insert into load_errors ...`",
	})
	roundsApart = diag.Define(diag.Code{
		ID: "K321", Title: "each round of a loop has a key of its own",
		Doc: "Several statements of a [loop](routines.md#loops) use one table, each for the rows of the round's key. They are translated " +
			"as one statement each, which is the same unless two rounds have one key. The build fails if they do.",
		Example: "`update stock set qty = r.qty where sku = r.sku; if not found then insert ...`",
	})
)
