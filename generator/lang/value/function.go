package value

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Language is where a function is called.
type Language string

// The languages to which a rule pack can add functions.
const (
	SQL        Language = "sql"
	JavaScript Language = "javascript"
)

// Function is one that a rule pack adds: a database's own, or one that scripts can call. A built-in function of the
// same name and number of arguments comes first.
type Function struct {
	Language Language
	// Name ignores case in SQL, where it may have a schema in front.
	Name      string
	Arguments []ir.Type
	Result    ir.Type
	// Macro gives the result. It is called with the arguments, nulls included, cast to their types.
	Macro string
}

// Functions are those that the packs add.
type Functions []Function

// Find returns a function by its name and its number of arguments, or nil.
func (all Functions) Find(language Language, name string, arguments int) *Function {
	for i, f := range all {
		if f.Language == language && len(f.Arguments) == arguments && (f.Name == name || language == SQL && strings.EqualFold(f.Name, name)) {
			return &all[i]
		}
	}
	return nil
}

// Call applies the function to arguments that its types hold without loss. The error is a gap.
func (f *Function) Call(args ...ir.Expr) (ir.Expr, error) {
	if err := ir.RequireTypes(args...); err != nil {
		return nil, err
	}
	cast := make([]ir.Expr, len(args))
	for i, arg := range args {
		if common, ok := ir.Common(ir.TypeOf(arg), f.Arguments[i]); !ir.IsNullLiteral(arg) && (!ok || !common.SameStorage(f.Arguments[i])) {
			return nil, diag.Construct.Gapf("argument %d of %s is a %s, not a %s", i+1, f.Name, ir.TypeOf(arg), f.Arguments[i])
		}
		cast[i] = ir.CastTo(arg, f.Arguments[i])
	}
	return ir.CallMacro(f.Macro, f.Result, cast...), nil
}
