package rules

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Scope says how far a variable reaches. It also holds in every job on the way there.
type Scope string

// The scopes. For a step, CurrentJob is the job that runs its transformation.
const (
	CurrentJob Scope = "current job"
	ParentJob  Scope = "parent job"
	RootJob    Scope = "root job"
	// JVM is RootJob, and also reaches a transformation that is passed none of its job's variables.
	JVM Scope = "jvm"
)

// Assignment gives a variable a value for the job entries that follow.
type Assignment struct {
	// Name is AnyVariable in the declaration of a step that may set any variable.
	Name  string
	Scope Scope
	// Value is nil in a declaration.
	Value ir.Template
}

// Sets declares a variable that the step sets, or with AnyVariable, that it may set any. Declare it before refusing anything:
// if the step is a gap, so is whatever reads the variable.
func (s *Step) Sets(name string, scope Scope) {
	s.Declared.Sets = append(s.Declared.Sets, Assignment{Name: name, Scope: scope})
}

// SetVariable gives a declared variable its value. For one that only the run can tell, see Computed.
// The value stands even if the lowering goes on to return a gap.
func (f *Flow) SetVariable(name string, scope Scope, value ir.Template) {
	f.Result.Assignments = append(f.Result.Assignments, Assignment{Name: name, Scope: scope, Value: value})
}

// Computed makes a variable's value of a varchar that is never null and refers to no row, such as a scalar subquery.
func Computed(name string, text ir.Expr) ir.Template {
	if literal, ok := text.(*ir.Literal); ok {
		return ir.Template{{Text: literal.Text, Variable: name}}
	}
	return ir.Template{{Text: "${" + name + "}", Variable: name, RunTime: true, Value: text}}
}

// ComputedFrom is Computed for the text of a value of a Kettle type, which a query may take as a hint of its own type.
func ComputedFrom(name string, kind ir.Kind, text ir.Expr) ir.Template {
	if _, isLiteral := text.(*ir.Literal); !isLiteral && kind != ir.KindString {
		text = &ir.Conversion{From: kind, To: ir.KindString, Result: text}
	}
	return Computed(name, text)
}

// CopyToResult hands rows to the next job entry. The step must have declared WritesResult.
func (f *Flow) CopyToResult(stream ir.Stream) { f.Result.ResultRows = &stream }

// SucceedIf gives a job entry's result: a boolean that refers to no row, such as a constant or a comparison with a
// scalar subquery. Null is failure. The entry must have declared Decides.
func (f *Flow) SucceedIf(condition ir.Expr) { f.Result.Succeeds = condition }
