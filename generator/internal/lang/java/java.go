// Package java translates the Java of Kettle's expression, filter and class steps, by running it on symbolic values.
package java

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/java/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Expression is a parsed expression, all of whose methods are known.
type Expression struct{ root *syntax.Node }

// ParseExpression reads the text of an expression. The error is a gap.
func ParseExpression(source string) (*Expression, error) {
	root, err := syntax.Expression(source)
	if err == nil {
		err = check(root, nil)
	}
	if err != nil {
		return nil, err
	}
	return &Expression{root}, nil
}

// Value computes the expression on a stream's fields, as the only result of a program. It must be of a Kettle type.
// The error is a gap.
func (e *Expression) Value(env value.Env, rows ir.Stream, name string, kind ir.Kind) (symexec.Program, error) {
	return e.run(env, rows, func(in *interpreter, result val) symexec.Result {
		if kind == ir.KindInteger {
			result.Value = in.Each(result.Value, func(form symexec.Form) symexec.Value {
				if form.Tag == intClass {
					form.Tag = longClass
				}
				return form.Value()
			})
		}
		if mismatched := in.mismatched(result, kind); ir.IsBool(mismatched, true) {
			in.Must(diag.KettleFails.Gapf("it gives %s, but is declared as %s", result.typ, kind))
		} else {
			in.FailIf(mismatched, "the result is not of the declared type")
		}
		return symexec.Result{Name: name, Expr: in.stored(result, kind)}
	})
}

// Condition is Value for a filter. The result may be null for false.
func (e *Expression) Condition(env value.Env, rows ir.Stream) (symexec.Program, error) {
	return e.run(env, rows, func(in *interpreter, result val) symexec.Result {
		return symexec.Result{Expr: in.expr(result, booleanClass)}
	})
}

func (e *Expression) run(env value.Env, rows ir.Stream, deliver func(*interpreter, val) symexec.Result) (program symexec.Program, err error) {
	in := newInterpreter(env, rows, e.root)
	in.fieldsAreNames = true
	err = in.Run(func() { program = in.Finish(rows, deliver(in, in.evaluate(e.root))) })
	return program, err
}

// interpreter is one symbolic run.
type interpreter struct {
	*symexec.Machine
	env   value.Env
	jdk   jdk.Library
	input ir.Stream
	// fieldsAreNames is set for an expression, and step for a class.
	fieldsAreNames bool
	step           *stepRun

	members map[string]string
	methods []*syntax.Node
	frame   *frame

	bounds map[ir.Expr]float64
	// interned holds the texts that stand in the source, and scaled the decimals whose places are those of their type.
	interned, scaled map[ir.Expr]bool
	notNumbers       map[ir.Expr]bool
	types            map[*syntax.Node]string
	constructsBoxes  bool
}

func newInterpreter(env value.Env, input ir.Stream, source *syntax.Node) *interpreter {
	machine, env := symexec.New(), env.Forgiving()
	in := &interpreter{
		Machine: machine, env: env, jdk: jdk.New(machine, env), input: input, members: map[string]string{}, frame: &frame{},
		bounds: map[ir.Expr]float64{}, interned: map[ir.Expr]bool{}, scaled: map[ir.Expr]bool{}, notNumbers: map[ir.Expr]bool{},
		types: map[*syntax.Node]string{},
		constructsBoxes: source.Has(func(n *syntax.Node) bool {
			return n.Kind == syntax.New && slices.Contains([]string{"Long", "Integer", "Boolean"}, n.Type)
		}),
	}
	machine.Amend = in.refuseNaN
	return in
}

func (in *interpreter) must(result ir.Expr, err error) ir.Expr {
	in.Must(err)
	return result
}
