package intrinsic

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Reading and writing XML. A node is the text of an element or a document, as XMLDocument has made it plain.
var (
	XMLDocument = define("kettle_xml_document", gives(ir.Varchar), text("text"), option[[]string]("needs"), mayBeNull, passesNull)
	XMLEscape   = define("kettle_xml_escape", gives(ir.Varchar), text("text"), option[bool]("in_attribute"), passesNull)
	XMLSelect   = define("kettle_xml_select", gives(ir.Array), text("node"), required[[]string]("path"), canFail)
	XMLValue    = define("kettle_xml_value", gives(ir.Varchar), text("node"), required[[]string]("path"), option[string]("gives"), mayBeNull, canFail)
)
