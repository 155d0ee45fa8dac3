package js

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// rhinoGlobals are the names that every script has, besides those that are translated.
var rhinoGlobals = strings.Fields(`Call CallSite Continuation Error EvalError Function InternalError Iterator JavaAdapter JavaException
	JavaImporter Namespace QName RangeError ReferenceError Script StopIteration SyntaxError TypeError URIError With XMLList decodeURI
	decodeURIComponent edu encodeURI encodeURIComponent escape eval getClass isFinite isNaN isXMLName net parseFloat parseInt unescape uneval`)

// meetUndefined deals with a name that nothing sets. In a branch, it fails only the rows that take that branch.
func (x *run) meetUndefined(name string) {
	if slices.Contains(rhinoGlobals, name) {
		x.Refuse("it uses %s as a value", name)
	}
	if ir.IsBool(x.Reached(), true) {
		x.Must(diag.KettleFails.Gapf("%s is no field, variable or function", name).Lacking(name))
	}
	x.env.Values.Evidence().Wants(name)
}
