package value

import "github.com/ekos-gen/ekos-gen/generator/diag"

var (
	untypedTarget = diag.Define(diag.Code{
		ID: "K401", Title: "the table's columns are not known",
		Doc: "No `CREATE TABLE` describes the table that the step writes, so its model has only the columns that the estate writes, " +
			"as the stream holds them: without the table's rounding, defaults or constraints. Add the table to the connection's `ddl`.",
		Example: "A Number written to a `numeric(10,2)` column keeps all of its decimals.",
	})
	assumedKeys = diag.Define(diag.Code{
		ID: "K402", Title: "the collation of a key is assumed",
		Doc: "Neither the DDL nor the connection's `collation` says how the database compares this key. The model takes MySQL to " +
			"ignore case, accents and trailing blanks, and SQL Server to ignore case and trailing blanks.",
		Example: "The key `ab` finds the stored row `AB`.",
	})
	cutFraction = diag.Define(diag.Code{
		ID: "K403", Title: "fractions of a second are cut",
		Doc: "The column holds fewer digits of a second than the value may have. MariaDB cuts the rest, and MySQL rounds it. " +
			"Nothing says [which the server is](sql.md#servers), and the model cuts.",
		Example: "`23:59:59.999` in a `datetime` column is stored as `23:59:59`.",
	})
)
