package intrinsic

import "github.com/ekos-gen/ekos-gen/generator/ir"

// The values of a group. Those that take an array take it from array_agg.
var (
	Concatenate = define("kettle_concatenate", gives(ir.Varchar), array("texts"), text("separator"),
		option[bool]("keep_leading_empty"), mayBeNull)
	First      = define("kettle_first", likeFirstArgument, anything("value"), anything("position"), mayBeNull)
	Last       = define("kettle_last", likeFirstArgument, anything("value"), anything("position"), mayBeNull)
	Percentile = define("kettle_percentile", gives(ir.Double), array("sorted_numbers"), number("percentile"),
		option[bool]("nearest_rank"), mayBeNull)
	SumInOrder = define("kettle_sum_in_order", gives(ir.Double), array("numbers"), mayBeNull)
	SumReals   = define("kettle_sum_reals", gives(ir.Double), array("numbers"), mayBeNull)
)

// Making, numbering and joining rows.
var (
	CountTo = define("kettle_count_to", gives(ir.Array), number("last"), mayBeNull)
	Rank    = define("kettle_rank", likeFirstArgument, number("number"))
	SameKey = define("kettle_same_key", gives(ir.Boolean), anything("a"), anything("b"), option[string]("type"), neverNull)
	Series  = define("kettle_series", chosenByCaller, number("count"))
)

// The run itself.
var (
	Fail      = define("kettle_fail", chosenByCaller, text("message"), option[string]("type"), neverNull, canFail)
	Parameter = define("kettle_parameter", gives(ir.Varchar), required[string]("name"), required[string]("default"),
		required[string]("package"), option[bool]("in_sql"), neverNull)
	Random = define("kettle_random", chosenByCaller, option[string]("kind"), neverNull)
)
