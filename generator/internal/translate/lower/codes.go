package lower

import "github.com/ekos-gen/ekos-gen/generator/diag"

// UnknownWrites is the code of something untranslated that may write tables which it does not name.
var UnknownWrites = diag.Define(diag.Code{
	ID: "G011", Title: "may write any table", Cause: diag.NeedsInput,
	Doc: "A procedure, a statement or a file that cannot be read may change any table, so none of them can be called complete. " +
		"Add the routine to the connection's `ddl`, or [say what it does](untranslated.md): the reason ends in a line for the package's `writes`.",
	Example: "A SQL entry that runs `call refresh_balances()`.",
})

// IsRuleFault reports whether a gap, which may be nil, is that of a rule which crashed or built invalid IR.
func IsRuleFault(gap *diag.Gap) bool { return gap != nil && gap.Code == ruleFault }

var (
	ruleFault = diag.Define(diag.Code{
		ID: "G009", Title: "fault in a rule", Cause: diag.Unsupported,
		Doc:     "The step's rule crashed or built invalid IR. That is a bug in the rule: please report it with the step.",
		Example: "A rule that uses a column which its input does not have.",
	})
	race = diag.Define(diag.Code{
		ID: "G012", Title: "steps race for a table", Cause: diag.Unsupported,
		Doc:     "Two steps of one transformation use a table at the same time, and Kettle's own result depends on their timing. Move one to a later job entry.",
		Example: "Two Table outputs that both truncate `sales`.",
	})
	errorText = diag.Define(diag.Code{
		ID: "G013", Title: "Kettle's error text", Cause: diag.Unsupported,
		Doc:     "An error hop's description field holds a Java exception's message. It disables only a table that stores it.",
		Example: "Rejects from Select values, written with their description.",
	})
	heldSecret = diag.Define(diag.Code{
		ID: "G015", Title: "holds a password", Cause: diag.Unsupported,
		Doc: "A password was cut out of the step's SQL, script or value when the file was read, so what is left is not what Kettle runs. " +
			"A pack's rule for a shell, SSH, mail, transfer or web step ends here too, since it is not given the step's text.",
		Example: "A query through `dblink('... password=...')`.",
	})
	unreadSetting = diag.Define(diag.Code{
		ID: "K002", Title: "a setting is not read",
		Doc:     "The step has a setting that is not at a default and that its rule does not know. Check that it cannot change a row.",
		Example: "An option added by a Kettle version later than 9.4.",
	})
	readsOldRows = diag.Define(diag.Code{
		ID: "K003", Title: "reads the table as it was at the start",
		Doc: "Another step of the same transformation writes the table. Kettle may or may not see those rows, by commit size and timing; " +
			"the model sees none of them.",
		Example: "A Database lookup in `customers`, then a Table output that adds the missing ones.",
	})
	writersInTurn = diag.Define(diag.Code{
		ID: "K004", Title: "writers take turns",
		Doc: "Several steps of one transformation change a table at the same time. The model applies all rows of one, then all of the next, " +
			"in hop order. That is Kettle's result unless they touch the same keys.",
		Example: "An Update whose error hop leads to a Table output on the same table.",
	})
	noRejects = diag.Define(diag.Code{
		ID: "K005", Title: "no row takes the error hop",
		Doc:     "The step has an error hop, and its rule knows of no row that would take it. The hop is taken to stay empty.",
		Example: "An error hop that catches a lost connection.",
	})
)

// NoRule is the code of a step or an entry whose type no rule translates.
var NoRule = diag.Define(diag.Code{
	ID: "G001", Title: "no rule for this type", Cause: diag.Unsupported,
	Doc:     "No rule translates this type of step or job entry.",
	Example: "A Univariate statistics step.",
})
