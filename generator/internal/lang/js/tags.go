package js

import (
	"github.com/dop251/goja/ast"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

type (
	val  = symexec.Value
	form = symexec.Form
)

// kind tags the values that have no identity of their own. It is spelled for a gap's reason.
type kind string

const (
	undefined   kind = "undefined"
	null        kind = "null"
	nan         kind = "NaN"
	invalidDate kind = "an invalid Date"

	// A number is held as a whole number, a decimal or a double, and is never NaN.
	number  kind = "a number"
	text    kind = "a string"
	boolean kind = "a boolean"
	// Kettle hands a field to the script as an object.
	boxedNumber  kind = "a number field"
	boxedText    kind = "a text field"
	boxedBoolean kind = "a boolean field"

	jsDate kind = "a Date"
	// A javaDate is of some subclass of java.util.Date, and a javaTimestamp is known to be a java.sql.Timestamp.
	javaDate      kind = "a Java date"
	javaTimestamp kind = "a Java timestamp"
	javaText      kind = "a Java string"
	bytes         kind = "a binary field"
	// A javaMethod is read like a property, and not called.
	javaMethod kind = "a Java method"
	// A javaWhole is a java.lang.Integer or Long.
	javaWhole kind = "a Java number"
	// javaPieces is what Java's split returns. Its expression still has the empty pieces at the end, which Java drops.
	javaPieces kind = "a Java array"
	// pieces is an array of texts whose length depends on the data.
	pieces kind = "an array"
	// unknown is a field whose type is not known, or what is computed from one.
	unknown kind = "a value of unknown type"
)

// The tags of the values that are known when generating.
type (
	function struct {
		literal *ast.FunctionLiteral
		outer   *scope
		program *program
	}
	// builtin is one of JavaScript's or Kettle's globals, or a member of one, by its dotted name.
	builtin string
	// javaName is a Java package, class or static member, by its dotted name.
	javaName string
)

// age is embedded in the objects whose contents are variables. One that a row makes cannot be carried to the next.
type age struct {
	madeByRow bool
	// depth counts the loops around its making that the data bounds.
	depth int
}

func (a *age) madeAt() int { return a.depth }

func (a *age) lasts() bool { return !a.madeByRow }

func (x *run) now() age { return age{madeByRow: x.fields != nil, depth: x.Depth()} }

func outlivesRow(tag symexec.Tag) bool {
	if f, ok := tag.(function); ok {
		return f.outer == nil
	}
	object, isObject := tag.(interface{ lasts() bool })
	return !isObject || object.lasts()
}

// cell is the variable that holds a part of an object.
func cell(object any, name string) symexec.Variable {
	return symexec.Variable{Scope: object, Name: name}
}

func global(name string) symexec.Variable { return symexec.Variable{Name: name} }

func just(tag symexec.Tag) val { return symexec.Just(tag) }

var (
	varchar   = ir.Varchar.Type()
	bigint    = ir.BigInt.Type()
	double    = ir.Double.Type()
	timestamp = ir.Timestamp.Type()
	truth     = ir.Boolean.Type()
)

// numberOf makes a number of an expression that is null for NaN.
func numberOf(e ir.Expr) val { return symexec.Either(number, e, nan) }

func wholeOf(n int) val { return numberOf(whole(n)) }

func whole(n int) ir.Expr { return ir.Whole(int64(n)) }

func textOf(e ir.Expr) val { return symexec.Either(text, e, null) }

func booleanOf(e ir.Expr) val { return symexec.Either(boolean, e, null) }

func describe(tag symexec.Tag) string {
	switch tag := tag.(type) {
	case kind:
		return string(tag)
	case builtin:
		return string(tag)
	case jobObject:
		return string(tag)
	case javaName:
		return "the Java name " + string(tag)
	case function:
		return "a function"
	case *kettleValue:
		return "a field in compatibility mode"
	case *mutableDate:
		return string(jsDate)
	}
	if tag == symexec.Stale {
		return "an object that an earlier row or turn made"
	}
	return "an object"
}
