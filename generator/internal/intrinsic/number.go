package intrinsic

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Arithmetic and rounding.
var (
	AllPlaces = define("kettle_all_places", likeFirstArgument, number("value"), required[int]("places"), required[string]("column"),
		canFail, passesNull)
	CutToInteger      = define("kettle_cut_to_integer", gives(ir.BigInt), number("value"), passesNull)
	DecimalArithmetic = define("kettle_decimal_arithmetic", gives(ir.Double), number("a"), number("b"), required[string]("operator"))
	Divide            = define("kettle_divide", gives(ir.BigInt), number("dividend"), number("divisor"), canFail, passesNull)
	DivideDecimals    = define("kettle_divide_decimals", chosenByCaller, number("dividend"), number("divisor"), canFail)
	Multiply          = define("kettle_multiply", chosenByCaller, number("left"), number("right"), required[int]("left_scale"),
		required[int]("right_scale"))
	QuotientAsInteger = define("kettle_quotient_as_integer", gives(ir.BigInt), number("quotient"))
	Round             = define("kettle_round", chosenByCaller, number("value"), number("places"), option[string]("mode"), option[string]("type"))
	RoundBinary       = define("kettle_round_binary", gives(ir.Double), number("value"), required[int]("places"))
	RoundHalfEven     = define("kettle_round_half_even", gives(ir.Double), number("value"), option[int]("places"))
	RoundToInteger    = define("kettle_round_to_integer", gives(ir.BigInt), number("value"), passesNull)
)

// Floats of four bytes, which the warehouse holds as doubles.
var (
	Real      = define("kettle_real", gives(ir.Double), number("value"))
	SixDigits = define("kettle_six_digits", gives(ir.Double), number("value"))
	WidenReal = define("kettle_widen_real", gives(ir.Double), number("value"))
)

// Numbers as text.
var (
	DoubleText   = define("kettle_double_text", gives(ir.Varchar), number("value"), passesNull)
	FormatNumber = define("kettle_format_number", gives(ir.Varchar), number("value"), option[string]("type"), option[int]("places"),
		option[int]("min_places"), option[int]("min_digits"), option[string]("decimal"), option[string]("grouping"), option[int]("group_size"),
		option[string]("prefix"), option[string]("suffix"), option[string]("negative_prefix"), option[string]("negative_suffix"), passesNull)
	ParseNumber = define("kettle_parse_number", chosenByCaller, text("text"), option[string]("type"), option[string]("decimal"),
		option[string]("grouping"), option[string]("prefix"), option[string]("suffix"), option[string]("negative_prefix"),
		option[string]("negative_suffix"), option[bool]("lenient"), option[bool]("or_null"), mayBeNull, canFail, passesNull)
)
