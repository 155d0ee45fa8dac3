package intrinsic

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Java's operators and methods.
var (
	JavaArithmetic = define("kettle_java_arithmetic", gives(ir.BigInt), number("a"), number("b"), required[string]("operator"),
		option[int]("bits"))
	CharCode       = define("kettle_char_code", gives(ir.Int), text("text"), number("position"), mayBeNull, passesNull)
	JavaCompare    = define("kettle_java_compare", gives(ir.BigInt), text("a"), text("b"))
	JavaTrim       = define("kettle_java_trim", gives(ir.Varchar), text("text"))
	Reverse        = define("kettle_reverse", gives(ir.Varchar), text("text"))
	WholeSubstring = define("kettle_whole_substring", gives(ir.Varchar), text("text"), number("start"), number("end").optional(), canFail)
	CodeUnits      = define("kettle_code_units", gives(ir.Varchar), text("text"), passesNull)
	FromCodeUnits  = define("kettle_from_code_units", gives(ir.Varchar), text("text"), canFail, passesNull)
	IsNaN          = define("kettle_is_nan", gives(ir.Boolean), number("number"), neverNull)
	NarrowText     = define("kettle_narrow_text", gives(ir.Varchar), text("text"), canFail, passesNull)
	NotNaN         = define("kettle_not_nan", gives(ir.Double), number("number"), canFail, passesNull)
	NumberOrder    = define("kettle_number_order", gives(ir.Double), number("number"), passesNull)
	TextOrder      = define("kettle_text_order", gives(ir.Varchar), text("text"), passesNull)
	JavaWhole      = define("kettle_java_whole", gives(ir.BigInt), number("value"), option[int]("bits"), option[bool]("rounds"))
)

// JavaScript's operators and functions. Null stands for NaN.
var (
	JSBits          = define("kettle_js_bits", gives(ir.Int), number("a"), number("b"), required[string]("operator"))
	JSCount         = define("kettle_js_count", gives(ir.BigInt), array("texts"))
	JSElement       = define("kettle_js_element", gives(ir.Varchar), array("texts"), number("position"), mayBeNull)
	JSExistingTime  = define("kettle_js_existing_time", gives(ir.Timestamp), moment("value"), required[string]("time_zone"), passesNull)
	JSMarked        = define("kettle_js_marked", gives(ir.Array), text("text"), mayBeNull)
	JSNaNAsNull     = define("kettle_js_nan_as_null", gives(ir.Double), number("number"), mayBeNull, passesNull)
	JSNumber        = define("kettle_js_number", gives(ir.Double), text("text"), mayBeNull, passesNull)
	JSParseFloat    = define("kettle_js_parse_float", gives(ir.Double), text("text"), mayBeNull, passesNull)
	JSParseInt      = define("kettle_js_parse_int", gives(ir.BigInt), text("text"), option[int]("radix"), mayBeNull, passesNull)
	JSParseLong     = define("kettle_js_parse_long", gives(ir.BigInt), text("text"), mayBeNull, passesNull)
	JSPosition      = define("kettle_js_position", gives(ir.BigInt), array("texts"), text("text"))
	JSShownWhole    = define("kettle_js_shown_whole", gives(ir.BigInt), number("number"), passesNull)
	JSTotal         = define("kettle_js_total", gives(ir.BigInt), number("number"), canFail, passesNull)
	JSWhole         = define("kettle_js_whole", gives(ir.BigInt), number("number"), passesNull)
	JSText          = define("kettle_js_text", gives(ir.Varchar), number("number"), passesNull)
	JSTimestampText = define("kettle_js_timestamp_text", gives(ir.Varchar), moment("moment"), passesNull)
	JSToFixed       = define("kettle_js_to_fixed", gives(ir.Varchar), number("number"), required[int]("places"), passesNull)
	JSToLong        = define("kettle_js_to_long", gives(ir.BigInt), number("number"), passesNull)
	JSTrim          = define("kettle_js_trim", gives(ir.Varchar), text("text"), passesNull)
)
