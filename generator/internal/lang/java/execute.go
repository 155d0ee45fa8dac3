package java

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/java/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// frame is one call of a method.
type frame struct {
	scopes    []*scope
	result    string
	leave     func(symexec.Value)
	end, next *symexec.Label
}

// scope holds the types of a block's variables.
type scope struct{ types map[string]string }

// place is something that can be assigned.
type place struct {
	typ string
	get func() val
	set func(val)
}

// lookUp finds a variable and its type, which is empty if there is none.
func (in *interpreter) lookUp(name string) (symexec.Variable, string) {
	for _, s := range slices.Backward(in.frame.scopes) {
		if typ, ok := s.types[name]; ok {
			return symexec.Variable{Scope: s, Name: name}, typ
		}
	}
	return symexec.Variable{Name: name}, in.members[name]
}

func (in *interpreter) variableOf(n *syntax.Node) (symexec.Variable, string) {
	switch {
	case n.Kind == syntax.Name:
		return in.lookUp(n.Text)
	case n.Kind == syntax.Member && n.Parts[0].Is(syntax.Name, "this"):
		return symexec.Variable{Name: n.Text}, in.members[n.Text]
	}
	return symexec.Variable{}, ""
}

// isMember reports whether a node names a variable of the class that a method assigns.
func (in *interpreter) isMember(n *syntax.Node) bool {
	variable, typ := in.variableOf(n)
	return typ != "" && variable.Scope == nil && slices.ContainsFunc(in.methods, func(method *syntax.Node) bool {
		return method.Has(func(inner *syntax.Node) bool {
			in.Spend(1)
			return (inner.Kind == syntax.Assign || inner.Kind == syntax.Postfix) && inner.Parts[0].Text == n.Text
		})
	})
}

func (in *interpreter) place(n *syntax.Node) place {
	if n.Kind == syntax.Index {
		return in.element(in.evaluate(n.Parts[0]), in.evaluate(n.Parts[1]))
	}
	variable, typ := in.variableOf(n)
	if _, isField := in.fieldNamed(n.Text); typ == "" && n.Kind == syntax.Name && in.fieldsAreNames && !isField {
		in.Must(diag.KettleFails.Gapf("its input has no field %q, in that case", n.Text).Lacking(n.Text))
	}
	if typ == "" {
		in.Refuse("%q is not a variable", n.Text)
	}
	return place{typ, func() val { return val{typ, in.Get(variable)} }, func(v val) { in.Set(variable, v.Value) }}
}

func (in *interpreter) scoped(code func()) {
	s, f := &scope{map[string]string{}}, in.frame
	f.scopes = append(f.scopes, s)
	code()
	f.scopes = f.scopes[:len(f.scopes)-1]
	if len(s.types) > 0 {
		in.Forget(s)
	}
}

// declare makes a variable of the innermost block, or of the class.
func (in *interpreter) declare(n *syntax.Node, v val) {
	if scopes := in.frame.scopes; len(scopes) > 0 {
		scopes[len(scopes)-1].types[n.Text] = n.Type
	} else {
		in.members[n.Text] = n.Type
	}
	variable, _ := in.lookUp(n.Text)
	in.Set(variable, in.assigned(v, n.Type).Value)
}

func (in *interpreter) execute(statements ...*syntax.Node) {
	for _, n := range statements {
		if n != nil && !in.Ended() {
			in.Spend(1)
			in.Line = n.Line
			in.statement(n)
		}
	}
}

func (in *interpreter) statement(n *syntax.Node) {
	f := in.frame
	switch n.Kind {
	case syntax.Block:
		in.scoped(func() { in.execute(n.Parts...) })
	case syntax.Sequence:
		in.execute(n.Parts...)
	case syntax.Declare:
		v := initial(n.Type)
		if n.Parts[0] != nil {
			v = in.evaluate(n.Parts[0])
		}
		in.declare(n, v)
	case syntax.If:
		in.branch(n)
	case syntax.Loop:
		in.scoped(func() { in.loop(n) })
	case syntax.ForEach:
		in.scoped(func() { in.forEach(n) })
	case syntax.Switch:
		in.scoped(func() { in.choose(n) })
	case syntax.Break:
		in.jump(f.end)
	case syntax.Continue:
		in.jump(f.next)
	case syntax.Return:
		v := nothing()
		if n.Parts[0] != nil {
			v = in.assigned(in.evaluate(n.Parts[0]), f.result)
		}
		f.leave(v.Value)
	case syntax.Throw:
		in.FailIf(ir.Bool(true), "it throws an exception")
		// These rows have failed, so any result will do. True is what processRow must give.
		if v := initial(f.result); f.result != "boolean" {
			f.leave(v.Value)
		} else {
			f.leave(truth(ir.Bool(true)).Value)
		}
	default:
		in.evaluate(n)
	}
}

func (in *interpreter) branch(n *syntax.Node) {
	condition, then := in.condition(n.Parts[0]), n.Parts[1]
	if then.Kind == syntax.Block && len(then.Parts) == 1 {
		then = then.Parts[0]
	}
	if then.Kind != syntax.Throw {
		in.If(condition, func() { in.execute(n.Parts[1]) }, func() { in.execute(n.Parts[2]) })
		return
	}
	// A guard needs no branch, since its rows fail the run.
	in.Line = then.Line
	in.FailIf(condition, "it throws an exception")
	in.execute(n.Parts[2])
}

func (in *interpreter) jump(label *symexec.Label) {
	if label == nil {
		in.Must(diag.KettleFails.Gapf("a break or continue is in no loop"))
	}
	in.Exit(label)
}

// inside runs the body of a loop or a switch.
func (in *interpreter) inside(end, next *symexec.Label, body func()) {
	f := in.frame
	outerEnd, outerNext := f.end, f.next
	f.end, f.next = end, next
	body()
	f.end, f.next = outerEnd, outerNext
}

func (in *interpreter) loop(n *syntax.Node) {
	in.execute(n.Parts[0])
	in.Loop(func() ir.Expr {
		if n.Parts[1] == nil {
			return ir.Bool(true)
		}
		return in.condition(n.Parts[1])
	}, func(end, next *symexec.Label) {
		in.inside(end, next, func() { in.execute(n.Parts[3]) })
	}, func() { in.execute(n.Parts[2]) })
}

func (in *interpreter) forEach(n *syntax.Node) {
	elements, i := objectIn[*array](in, in.evaluate(n.Parts[1]), "a loop over something"), 0
	in.Loop(func() ir.Expr { return ir.Bool(i < elements.length) }, func(end, next *symexec.Label) {
		in.declare(n.Parts[0], elements.get(in, i))
		in.inside(end, next, func() { in.execute(n.Parts[2]) })
	}, func() { i++ })
}

func (in *interpreter) choose(n *syntax.Node) {
	subject, cases := in.present(in.evaluate(n.Parts[0])), n.Parts[1:]
	matches := make([]ir.Expr, len(cases))
	var listed []ir.Expr
	for i, c := range cases {
		switch {
		case c.Parts[0] == nil:
			continue
		case subject.class() == stringClass:
			matches[i] = in.equals(subject, in.evaluate(c.Parts[0]))
		default:
			matches[i] = in.same(subject, in.evaluate(c.Parts[0]))
		}
		listed = append(listed, matches[i])
	}
	in.Block(func(end *symexec.Label) {
		var entered ir.Expr = ir.Bool(false)
		for i, c := range cases {
			if matches[i] == nil {
				matches[i] = in.Not(ir.Or(listed...))
			}
			entered = ir.Or(entered, matches[i])
			fallsThrough := true
			in.If(entered, func() {
				in.inside(end, in.frame.next, func() { in.execute(c.Parts[1:]...) })
				fallsThrough = !in.Ended()
			}, nil)
			if !fallsThrough {
				entered = ir.Bool(false)
			}
		}
	})
}

// callOwn inlines a method of the class.
func (in *interpreter) callOwn(method *syntax.Node, args []val) val {
	caller := in.frame
	result := in.Call(method.Text, func(leave func(symexec.Value)) {
		in.frame = &frame{result: method.Type, leave: leave}
		in.scoped(func() {
			for i, parameter := range method.Parts[1:] {
				in.declare(parameter, args[i])
			}
			in.execute(method.Parts[0])
		})
		if !in.Ended() {
			leave(initial(method.Type).Value)
		}
	})
	in.frame = caller
	return val{method.Type, result}
}
