package diag

// The codes that every rule and front end shares.
var (
	Construct = Define(Code{
		ID: "G002", Title: "unsupported option or construct", Cause: Unsupported,
		Doc:     "The step has a rule, but uses an option or construct for which no SQL is known to give Kettle's rows. The reason names it.",
		Example: "A Table output that takes its table's name from a field.",
	})
	NotWarehouseWork = Define(Code{
		ID: "G003", Title: "not a warehouse's work", Cause: OutOfScope,
		Doc:     "The step or entry acts outside the database. It belongs in your scheduler.",
		Example: "Mail, FTP, a shell script, a web service.",
	})
	UnknownType = Define(Code{
		ID: "G004", Title: "column types needed", Cause: NeedsInput,
		Doc:     "The result depends on columns or types that nothing describes, and that cannot be assumed: the evidence is in conflict, or the build could not check it. `ekos-gen columns` lists them, and [column types](types.md) says where they can come from.",
		Example: "One query multiplies `code`, and another takes its `upper`.",
	})
	UnknownVariable = Define(Code{
		ID: "G005", Title: "variable needed", Cause: NeedsInput,
		Doc:     "A variable has no value. Give it one under `variables`, under the package's `parameters`, or in a file under `kettle.properties`.",
		Example: "`select * from ${STAGE}.orders`",
	})
	hiddenInput = Define(Code{
		ID: "G007", Title: "behind another gap", Cause: Upstream,
		Doc:     "The step's own settings were accepted, but an earlier gap hides its input. Close that one first.",
		Example: "A Filter rows after a step that has no rule.",
	})
	KettleFails = Define(Code{
		ID: "G008", Title: "cannot run in Kettle either", Cause: Unsupported,
		Doc:     "As saved, the step stops in Kettle when it starts, or at the first row whose values reach the fault. Mend it in Spoon.",
		Example: "A Calculator that names a field which its input does not have.",
	})
	UndeclaredColumn = Define(Code{
		ID: "G110", Title: "the DDL lacks a column", Cause: NeedsInput,
		Doc: "The step names a column that the DDL or the catalog does not list for its table. If the database has that column, bring the " +
			"connection's `ddl` or its catalog up to date. If it has not, the step fails in Kettle too.",
		Example: "A column that a later migration has added with `alter table`.",
	})
	ModelDrafted = Define(Code{
		ID: "K931", Title: "drafted by a language model",
		Doc: "The step's SQL is a [draft](overrides.md#draft), and its label is `llm-drafted`. It has the right fields and types, but nothing has " +
			"checked that it gives Kettle's values.",
		Example: "A script that calls a library of your own.",
	})
	AssumedOrder = Define(Code{
		ID: "K001", Title: "row order is assumed",
		Doc: "The step's result depends on the order of its rows, and Kettle leaves that order to the database or to thread timing. " +
			"The model uses the table's configured `order`, else its key, else all columns.",
		Example: "Add sequence after `select * from orders`, with no `order by`.",
	})
)
