package intrinsic

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Values as the source database stores them.
var (
	DoubleAsStoredDecimal = define("kettle_double_as_stored_decimal", chosenByCaller, number("value"), required[int]("precision"),
		required[int]("scale"), option[bool]("all_digits"), canFail, passesNull)
	DoubleAsStoredText = define("kettle_double_as_stored_text", gives(ir.Varchar), number("value"), canFail)
	EmptyAsNull        = define("kettle_empty_as_null", likeFirstArgument, anything("value"), mayBeNull)
	SecondFraction     = define("kettle_second_fraction", likeFirstArgument, moment("value"), required[int]("digits"),
		option[bool]("cut"))
	Store = define("kettle_store", likeFirstArgument, anything("value"), required[string]("column"), option[int]("max_length"),
		option[string]("blanks"), option[int]("at_least"), option[int]("at_most"), option[bool]("not_null"), canFail)
	TextKey = define("kettle_text_key", gives(ir.Varchar), text("texts"), required[string]("alphabet"), option[bool]("ignores_blanks"),
		option[bool]("empty_is_null"), variadic, neverNull, canFail)
)

// Landed columns, whose types depend on the tool that landed them.
var (
	Timestamp = define("kettle_timestamp", gives(ir.Timestamp), anything("value"))
	Year      = define("kettle_year", gives(ir.Int), anything("value"))
)

// The text of what PostgreSQL has and the warehouse has not.
var (
	SQLArrayItem     = define("kettle_sql_array_item", gives(ir.Varchar), text("text"), neverNull)
	SQLIntervalShare = define("kettle_sql_interval_share", gives(ir.BigInt), number("days"), number("microseconds"), number("divisor"))
	SQLIntervalText  = define("kettle_sql_interval_text", gives(ir.Varchar), number("months"), number("days"), number("microseconds"))
)

// IN, for a list that differs from row to row.
var (
	SQLAmong  = define("kettle_sql_among", gives(ir.Boolean), anything("sought"), array("members"), anything("form"), mayBeNull)
	SQLMember = define("kettle_sql_member", gives(ir.Varchar), mayBeNull)
)

// The functions of the source databases' SQL.
var (
	SQLAddMicroseconds = define("kettle_sql_add_microseconds", gives(ir.Timestamp), moment("value"), number("amount"))
	SQLAgeDays         = define("kettle_sql_age_days", gives(ir.BigInt), moment("later"), moment("earlier"))
	SQLBits            = define("kettle_sql_bits", gives(ir.BigInt), number("a"), number("b"), required[string]("operation"))
	SQLByteLength      = define("kettle_sql_byte_length", gives(ir.BigInt), text("text"))
	SQLDatetime        = define("kettle_sql_datetime", gives(ir.Timestamp), moment("value"), option[bool]("small"), option[bool]("thirds"))
	SQLElapsed         = define("kettle_sql_elapsed", gives(ir.BigInt), moment("later"), moment("earlier"), required[string]("unit"))
	SQLElement         = define("kettle_sql_element", chosenByCaller, array("array"), number("position"), mayBeNull)
	SQLInitCap         = define("kettle_sql_initcap", gives(ir.Varchar), text("text"))
	SQLHeldPlaces      = define("kettle_sql_held_places", chosenByCaller, number("value"), required[int]("places"), canFail, passesNull)
	SQLInexact         = define("kettle_sql_inexact", chosenByCaller, number("value"), canFail, passesNull)
	SQLInteger         = define("kettle_sql_integer", chosenByCaller, text("text"), option[string]("type"), option[bool]("or_null"), canFail)
	SQLJoin            = define("kettle_sql_join", gives(ir.Varchar), array("texts"), text("separator"), option[bool]("distinct"))
	SQLLastDay         = define("kettle_sql_last_day", gives(ir.Date), moment("value"))
	SQLLeadingNumber   = define("kettle_sql_leading_number", chosenByCaller, text("text"), option[string]("type"))
	SQLList            = define("kettle_sql_list", gives(ir.Array), text("text"), required[string]("variable"), option[string]("quote"),
		option[bool]("backslashes"), option[bool]("numbers"), mayBeNull, canFail)
	SQLMD5       = define("kettle_sql_md5", gives(ir.Varchar), text("text"))
	SQLPair      = define("kettle_sql_pair", chosenByCaller, anything("first"), anything("second"))
	SQLParseDate = define("kettle_sql_parse_date", gives(ir.Timestamp), text("text"), required[string]("format"),
		option[string]("rules"), option[bool]("or_null"), canFail)
	SQLPosition = define("kettle_sql_position", gives(ir.BigInt), text("text"), text("sought"), number("start"))
	SQLQuoted   = define("kettle_sql_quoted", gives(ir.Varchar), text("text"), required[string]("variable"), option[string]("quote"),
		option[bool]("backslashes"), canFail)
	SQLQuotient = define("kettle_sql_quotient", chosenByCaller, number("dividend"), number("divisor"), required[int]("scale"),
		option[int]("dividend_scale"), option[int]("divisor_scale"), option[bool]("cut"), canFail)
	SQLRight     = define("kettle_sql_right", gives(ir.Varchar), text("text"), number("size"))
	SQLSplitPart = define("kettle_sql_split_part", gives(ir.Varchar), text("text"), text("delimiter"), number("position"))
	SQLSubstring = define("kettle_sql_substring", gives(ir.Varchar), text("text"), number("start"), number("size").optional(),
		option[string]("rules"), canFail)
	SQLSubstringIndex = define("kettle_sql_substring_index", gives(ir.Varchar), text("text"), text("delimiter"), number("count"))
	SQLTimestamp      = define("kettle_sql_timestamp", gives(ir.Timestamp), text("text"), option[bool]("or_null"), canFail)
	SQLTimestampText  = define("kettle_sql_timestamp_text", gives(ir.Varchar), moment("value"), option[int]("digits"))
	SQLUncut          = define("kettle_sql_uncut", gives(ir.Varchar), text("list"), required[int]("bytes"), canFail)
)
