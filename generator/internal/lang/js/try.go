package js

import (
	"github.com/dop251/goja/ast"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const (
	// exception is what the engine or Java has thrown. Its words depend on their versions.
	exception kind = "an exception"
	// ownError is an Error that the script has made. Its expression is the message.
	ownError kind = "an Error"
)

func (x *run) try(s *ast.TryStatement) {
	guarded := func() { x.statements(s.Body.List) }
	if s.Catch != nil {
		guarded = func() { x.catch(s.Body, s.Catch) }
	}
	if s.Finally == nil {
		guarded()
	} else {
		x.Finally(guarded, func() { x.statements(s.Finally.List) })
	}
}

func (x *run) catch(body *ast.BlockStatement, clause *ast.CatchStatement) {
	if clause.Parameter == nil {
		x.Refuse("its catch names no variable, which Kettle's engine does not allow")
	}
	name, outer := x.nameOf(clause.Parameter), x.thrown
	block := &scope{names: map[string]bool{name: true}, outer: x.scope, depth: x.Depth()}
	x.thrown = cell(block, name)
	x.Try(
		func() { x.statements(body.List); x.thrown = outer },
		func() { x.Set(cell(block, name), just(exception)) },
		func() { x.scope = block; x.statements(clause.Body.List); x.scope = block.outer },
	)
	if !block.isCaptured {
		x.Forget(block)
	}
}

func (x *run) throw(s *ast.ThrowStatement) {
	if !x.IsTrying() {
		x.FailIf(ir.Bool(true), "it throws an error")
		return
	}
	x.Set(x.thrown, x.eval(s.Argument))
	x.Throw()
}

func (x *run) newError(message val) val {
	return symexec.Of(ownError, x.Case(x.Is(message, undefined), ir.Text(""), x.toText(message)))
}

func (x *run) errorMember(f form, name string) val {
	switch {
	case f.Tag == ownError && name == "message":
		return textOf(f.Expr)
	case f.Tag == ownError && name == "name":
		return textOf(ir.Text("Error"))
	}
	return textOf(x.cannot(varchar, "give the "+name+" of", f))
}
