package intrinsic

import (
	"fmt"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// JSON. A value is held as its text, just as it was written, since each engine's own functions spell numbers and order keys anew.
var (
	JSON         = define("kettle_json", gives(ir.Varchar), text("text"), canFail, passesNull)
	JSONChildren = define("kettle_json_children", gives(ir.Array), text("value"), canFail)
	JSONElement  = define("kettle_json_element", gives(ir.Varchar), text("value"), number("position"), mayBeNull, passesNull)
	JSONFault    = define("kettle_json_fault", gives(ir.Varchar), text("text"), mayBeNull, passesNull)
	JSONHasValue = define("kettle_json_has_value", gives(ir.Boolean), array("values"))
	JSONItems    = define("kettle_json_items", gives(ir.Array), text("value"), option[string]("brackets"), neverNull)
	JSONKeys     = define("kettle_json_keys", gives(ir.Array), text("value"), canFail)
	JSONMember   = define("kettle_json_member", gives(ir.Varchar), text("value"), text("key"), option[string]("twice"),
		option[bool]("refuses_array"), mayBeNull, canFail, passesNull)
	JSONMasked = define("kettle_json_masked", gives(ir.Varchar), text("value"), required[string]("type"), mayBeNull, canFail, passesNull)
	JSONNative = define("kettle_json_native", chosenByCaller, text("value"), required[string]("type"), mayBeNull, canFail, passesNull)
	JSONSource = define("kettle_json_source", gives(ir.Varchar), text("text"), neverNull)
	JSONSteps  = define("kettle_json_steps", gives(ir.Array), array("values"), required[[]string]("steps"), option[bool]("missing_as_null"),
		canFail)
	JSONPath = define("kettle_json_path", gives(ir.Array), text("value"), required[[]string]("steps"), option[bool]("missing_as_null"),
		neverNull, canFail)
	JSONQuote   = define("kettle_json_quote", gives(ir.Varchar), text("text"), option[bool]("for_web"), passesNull)
	JSONRows    = define("kettle_json_rows", gives(ir.Array), array("values"), option[bool]("keeps_nulls"), variadic)
	JSONSpelled = define("kettle_json_spelled", gives(ir.Varchar), text("value"), required[string]("style"), canFail, passesNull)
	JSONString  = define("kettle_json_string", gives(ir.Varchar), text("value"), mayBeNull, passesNull)
	JSONText    = define("kettle_json_text", gives(ir.Varchar), text("value"), required[string]("style"), option[string]("nested"),
		option[bool]("keeps_null"), mayBeNull, canFail, passesNull)
	JSONTrim = define("kettle_json_trim", gives(ir.Varchar), text("text"), passesNull)

	JSJSONArray    = define("kettle_js_json_array", gives(ir.Varchar), array("texts"), passesNull)
	JSJSONJoin     = define("kettle_js_json_join", gives(ir.Varchar), text("value"), text("separator"), canFail)
	JSJSONPosition = define("kettle_js_json_position", gives(ir.BigInt), text("value"), text("sought"), canFail)
)

// The faults that JSONFault names.
const (
	JSONCutShort   = "cut short"
	JSONMalformed  = "malformed"
	JSONUnreadable = "unreadable"
)

// The methods that give another array of a script's texts.
var (
	JSReorder = define("kettle_js_reorder", gives(ir.Array), array("texts"), required[string]("method"), passesNull)
	JSSlice   = define("kettle_js_slice", gives(ir.Array), array("texts"), number("start"), number("end"), passesNull)
)

// A script's loop whose turns the data counts.
var (
	Loop = define("kettle_loop", chosenByCaller, number("turns"), anything("values"), required[[]string]("names"), required[[]string]("types"),
		option[int]("depth"), variadic, mayBeNull)
	LoopVariable = define("kettle_loop_variable", chosenByCaller, required[string]("name"), option[int]("depth"), mayBeNull, isName)
	InTurn       = define("kettle_in_turn", chosenByCaller, anything("value"), anything("body"), required[string]("name"), mayBeNull)
	TurnValue    = define("kettle_turn_value", chosenByCaller, required[string]("name"), mayBeNull, isName)
)

// NameIn gives the SQL of a call that only reads what a macro around it has named. It is empty for any other call.
func NameIn(call *ir.Macro) string {
	if f := Of(call); f == nil || !f.IsName {
		return ""
	}
	name, _ := call.Options[0].Value.(string)
	if Of(call) == TurnValue {
		return name
	}
	depth, _ := call.Options[len(call.Options)-1].Value.(int) // The outermost loop has no such option.
	return fmt.Sprintf("(_loop%d).%s", depth, name)
}
