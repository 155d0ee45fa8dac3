package intrinsic

import "github.com/ekos-gen/ekos-gen/generator/ir"

// The calendar.
var (
	AddToDate = define("kettle_add_to_date", gives(ir.Timestamp), moment("value"), number("amount"), required[string]("unit"),
		passesNull)
	DateDiff = define("kettle_date_diff", gives(ir.BigInt), moment("later"), moment("earlier"), option[string]("unit"), option[bool]("julian"),
		passesNull)
	DatePart    = define("kettle_date_part", gives(ir.BigInt), moment("value"), required[string]("part"), passesNull)
	DateDif     = define("kettle_datedif", gives(ir.BigInt), moment("start"), moment("finish"), required[string]("unit"))
	MakeDate    = define("kettle_make_date", gives(ir.Date), number("year"), number("month"), number("day"))
	WorkingDays = define("kettle_working_days", gives(ir.BigInt), moment("later"), moment("earlier"))
)

// Java's calendar, which is the Julian before 15 October 1582.
var (
	CalendarAdd = define("kettle_calendar_add", gives(ir.Timestamp), moment("value"), number("amount"), required[string]("unit"),
		canFail, passesNull)
	CalendarPart = define("kettle_calendar_part", gives(ir.BigInt), moment("value"), required[string]("part"), canFail, passesNull)
	Gregorian    = define("kettle_gregorian", gives(ir.Timestamp), moment("value"), passesNull)
	Julian       = define("kettle_julian", gives(ir.Timestamp), moment("value"), canFail, passesNull)
)

// Instants and time zones.
var (
	AddDays     = define("kettle_add_days", gives(ir.Timestamp), moment("instant"), number("days"), required[string]("time_zone"))
	EpochMillis = define("kettle_epoch_millis", gives(ir.BigInt), moment("value"), option[string]("time_zone"), option[bool]("julian"),
		passesNull)
	ExistingTime    = define("kettle_existing_time", gives(ir.Timestamp), moment("value"), required[string]("time_zone"))
	FromEpochMillis = define("kettle_from_epoch_millis", gives(ir.Timestamp), number("millis"), option[string]("time_zone"),
		passesNull)
	Now       = define("kettle_now", gives(ir.Timestamp), option[string]("time_zone"))
	ShiftZone = define("kettle_shift_zone", gives(ir.Timestamp), moment("value"), required[string]("from_zone"),
		required[string]("to_zone"))
	WallClock = define("kettle_wall_clock", likeFirstArgument, moment("value"), option[string]("time_zone"))
)

// Dates as text.
var (
	FormatDate = define("kettle_format_date", gives(ir.Varchar), moment("value"), required[string]("mask"), passesNull)
	ParseDate  = define("kettle_parse_date", gives(ir.Timestamp), text("text"), required[string]("mask"), option[bool]("lenient"),
		option[bool]("or_null"), option[string]("time_zone"), option[string]("months"), option[string]("days"), mayBeNull, canFail, passesNull)
	ParseTimestamp = define("kettle_parse_timestamp", gives(ir.Timestamp), text("text"), option[string]("mask"),
		option[bool]("lenient"), option[bool]("or_null"), option[string]("time_zone"), option[string]("months"), option[string]("days"),
		mayBeNull, canFail)
)
