package scalar

import "github.com/ekos-gen/ekos-gen/generator/diag"

// The gaps of SQL.
var (
	Untranslated = diag.Define(diag.Code{
		ID: "G301", Title: "SQL that is not translated", Cause: diag.Unsupported,
		Doc: "The SQL does not parse, or uses a function, type or construct for which no SQL is known to give the source " +
			"database's result. The reason names it.",
		Example: "A call of a stored function, or `CONNECT BY`.",
	})
	NeedsDialect = diag.Define(diag.Code{
		ID: "G302", Title: "dialect needed", Cause: diag.NeedsInput,
		Doc:     "The connection does not say which database it reaches, and databases differ on this SQL. Set the connection's `dialect`.",
		Example: "`7 / 2` is 3 in PostgreSQL and 3.5 in MySQL.",
	})
)

var (
	assumedCollation = diag.Define(diag.Code{
		ID: "K301", Title: "the collation is assumed",
		Doc: "Neither the DDL nor the connection's `collation` says how the database compares this text. The query takes MySQL to " +
			"ignore case and accents, SQL Server to ignore case, and PostgreSQL to sort by code point.",
		Example: "In MySQL, `status = 'open'` also finds `OPEN`.",
	})
	foldedText = diag.Define(diag.Code{
		ID: "K302", Title: "text is compared by a collation",
		Doc: "The query compares and sorts text in a form that follows the collation for Latin, Greek and Cyrillic letters. " +
			"Of texts that the collation takes for equal, a group shows the first in the table's order, or else the least.",
		Example: "`group by city` puts `Oslo` and `OSLO` in one group.",
	})
	fixedPlaces = diag.Define(diag.Code{
		ID: "K303", Title: "a number keeps a fixed number of places",
		Doc: "The source database chooses how many decimals a result has from its value, and a warehouse's decimal has a fixed " +
			"scale. The query keeps 20 places of a quotient, and 10 of a number that is read from text or of two quotients that are multiplied. " +
			"A root, a power or a logarithm has 15 digits, and fails the build where it is rounded to more.",
		Example: "`avg(price)` in PostgreSQL or Oracle.",
	})
	unsetVariable = diag.Define(diag.Code{
		ID: "K304", Title: "a variable has no value",
		Doc: "A quoted text in the SQL holds a variable that has no value, and stays as written, as in Kettle. " +
			"If the variable is set when the estate runs, give its value under `variables`.",
		Example: "`where region = '${REGION}'` finds no rows.",
	})
	numericVariable = diag.Define(diag.Code{
		ID: "K305", Title: "a variable is taken for a number",
		Doc:     "A variable that is set during the run stands unquoted in the SQL. It is read as a decimal number, and any other text fails the build.",
		Example: "`where id > ${LAST_ID}`",
	})
	assumedText = diag.Define(diag.Code{
		ID: "K306", Title: "text is taken to have no padding",
		Doc: "The query can only run if a column of unknown type is text. It is taken not to be a `char(n)`, whose padding " +
			"PostgreSQL would drop. Add the table to the connection's `ddl` to settle it.",
		Example: "`length(code)`",
	})
	sessionZone = diag.Define(diag.Code{
		ID: "K307", Title: "the session's time zone is UTC",
		Doc:     "The result depends on the time zone of the MySQL server, and is computed for UTC.",
		Example: "`from_unixtime(created)`",
	})
	standardSQL = diag.Define(diag.Code{
		ID: "K308", Title: "the database is not known",
		Doc:     "The connection does not say which database it reaches. The query sorts nulls last, and text by code point. Set the connection's `dialect`.",
		Example: "`order by name` on a generic JDBC connection.",
	})
	zeroDate = diag.Define(diag.Code{
		ID: "K314", Title: "no date is zero",
		Doc: "MySQL can store the date `0000-00-00`, and a warehouse cannot. The query takes `0001-01-01` for it. " +
			"Land zero dates as that day, or as null where the query treats both alike.",
		Example: "`where closed_on <> '0000-00-00'`",
	})
	englishSeparators = diag.Define(diag.Code{
		ID: "K315", Title: "numbers are spelled as in English",
		Doc:     "`G` and `D` in a number's format stand for the separators of the database server's locale. The query writes a comma and a point.",
		Example: "`to_char(total, '999G999D00')`",
	})
	dollars = diag.Define(diag.Code{
		ID: "K342", Title: "money is spelled in dollars",
		Doc:     "PostgreSQL spells `money` by the server's `lc_monetary`. The query reads and writes it as `C` and `en_US` do, such as `-$1,234.50`.",
		Example: "`fee::money::text`",
	})
	assumedLongestList = diag.Define(diag.Code{
		ID: "K309", Title: "GROUP_CONCAT's limit is assumed",
		Doc: "MySQL cuts the result of `GROUP_CONCAT` at `group_concat_max_len`. Nothing gives that limit, so a list that passes the default " +
			"of 1,024 bytes fails the build. If your server has another, add `SET GLOBAL group_concat_max_len = ...;` to the connection's `ddl`.",
		Example: "A list of a thousand ids.",
	})
	assumedMariaDB = diag.Define(diag.Code{
		ID: "K316", Title: "a small unsigned result is an Integer",
		Doc: "Kettle reads a small unsigned number that SQL has computed as an Integer from MariaDB, and as a BigNumber from MySQL. " +
			"Nothing says [which the server is](sql.md#servers), and the field is an Integer.",
		Example: "`select quantity + 1`, where `quantity` is a `smallint unsigned`.",
	})
)
