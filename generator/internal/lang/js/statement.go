package js

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// scope is one call of a function, or the fields of one row.
type scope struct {
	names map[string]bool
	outer *scope
	// isCaptured is set once a function may outlive the call.
	isCaptured bool
	// depth counts the loops around its making that the data bounds.
	depth int
}

// target is a statement that break or continue can name. Next is nil unless it is a loop.
type target struct {
	name      string
	end, next *symexec.Label
	// onlyByName is set for a labelled block.
	onlyByName bool
}

func (x *run) variable(name string) symexec.Variable {
	for s := x.scope; s != nil; s = s.outer {
		if s.names[name] {
			return cell(s, name)
		}
	}
	if x.fields != nil && x.fields.names[name] {
		return cell(x.fields, name)
	}
	return global(name)
}

func (x *run) at(node ast.Node) {
	x.Spend(4)
	x.Line = x.current.File.Position(max(int(node.Idx0())-x.current.File.Base(), 0)).Line
}

func (x *run) execute(p *program) {
	x.current = p
	if p != x.row {
		x.declare(p.DeclarationList)
	}
	x.hoist(p.Body)
	x.statements(p.Body)
}

// declare makes the variables of a script or a function. One that exists keeps its value.
func (x *run) declare(declarations []*ast.VariableDeclaration) {
	for _, declaration := range declarations {
		for _, binding := range declaration.List {
			name := x.nameOf(binding.Target)
			if x.scope != nil {
				x.scope.names[name] = true
			}
			if old := x.Get(x.variable(name)); old.May(symexec.Unset) {
				x.Set(x.variable(name), x.Merge(x.Is(old, symexec.Unset), just(undefined), x.Without(old, symexec.Unset)))
			}
		}
	}
}

func (x *run) nameOf(target ast.Node) string {
	identifier, ok := target.(*ast.Identifier)
	if !ok {
		x.Refuse("it uses destructuring")
	}
	return identifier.Name.String()
}

func (x *run) hoist(body []ast.Statement) {
	for _, statement := range body {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			x.define(declaration.Function)
		}
	}
}

func (x *run) define(literal *ast.FunctionLiteral) {
	name := literal.Name.Name.String()
	if x.scope != nil {
		x.scope.names[name] = true
	}
	x.Set(x.variable(name), x.closure(literal))
}

func (x *run) closure(literal *ast.FunctionLiteral) val {
	for s := x.scope; s != nil; s = s.outer {
		s.isCaptured = true
	}
	return just(function{literal, x.scope, x.current})
}

func (x *run) callFunction(f function, args []val) val {
	literal, name := f.literal, "result"
	if literal.Name != nil {
		name = literal.Name.Name.String()
	}
	if literal.Async || literal.Generator || literal.ParameterList.Rest != nil {
		x.Refuse("the function %s is of a kind that Kettle's engine does not have", name)
	}
	caller := *x
	line := x.Line
	x.scope, x.current, x.targets = &scope{names: map[string]bool{}, outer: f.outer, depth: x.Depth()}, f.program, nil
	for i, parameter := range literal.ParameterList.List {
		if parameter.Initializer != nil {
			x.Refuse("a parameter of %s has a default", name)
		}
		x.scope.names[x.nameOf(parameter.Target)] = true
		x.Set(x.variable(x.nameOf(parameter.Target)), arg(args, i))
	}
	x.declare(literal.DeclarationList)
	x.hoist(literal.Body.List)
	result := x.Call(name, func(leave func(val)) {
		x.leave = leave
		if x.statements(literal.Body.List); !x.Ended() {
			leave(just(undefined))
		}
	})
	if !x.scope.isCaptured {
		x.Forget(x.scope)
	}
	x.scope, x.current, x.targets, x.leave, x.Line = caller.scope, caller.current, caller.targets, caller.leave, line
	return result
}

func arg(args []val, i int) val {
	if i < len(args) {
		return args[i]
	}
	return just(undefined)
}

func (x *run) statements(list []ast.Statement) {
	for _, statement := range list {
		x.statement(statement, "")
	}
}

func (x *run) statement(statement ast.Statement, label string) {
	if statement == nil || x.Ended() {
		return
	}
	x.at(statement)
	switch s := statement.(type) {
	case *ast.EmptyStatement:
	case *ast.FunctionDeclaration:
		if old := x.Get(x.variable(s.Function.Name.Name.String())); old.May(symexec.Unset) {
			x.define(s.Function)
		}
	case *ast.ExpressionStatement:
		if v := x.eval(s.Expression); x.job != nil && x.leave == nil {
			x.Set(global(lastValue), v)
		}
	case *ast.BlockStatement:
		x.statements(s.List)
	case *ast.VariableStatement:
		x.initialise(s.List)
	case *ast.IfStatement:
		if b, ok := x.breaks[s]; ok {
			x.breakOnKeys(s, b)
		} else {
			x.branchOn(x.condition(s.Test), s)
		}
	case *ast.SwitchStatement:
		x.switchOn(s, label)
	case *ast.ReturnStatement:
		x.leave(x.evalOr(s.Argument, just(undefined)))
	case *ast.ThrowStatement:
		x.throw(s)
	case *ast.BranchStatement:
		x.jump(s)
	case *ast.LabelledStatement:
		name := s.Label.Name.String()
		x.Block(func(end *symexec.Label) {
			x.within(target{name: name, end: end, onlyByName: true}, func() { x.statement(s.Statement, name) })
		})
	case *ast.ForStatement, *ast.WhileStatement, *ast.DoWhileStatement, *ast.ForInStatement:
		x.loop(s, label)
	case *ast.TryStatement:
		x.try(s)
	case *ast.WithStatement:
		x.withMath(s)
	case *ast.LexicalDeclaration:
		x.Refuse("it declares a variable with %s, which Kettle's engine does not scope as the standard does", s.Token)
	default:
		x.Refuse("it has a statement that is not translated: %s", x.excerpt(s))
	}
}

func (x *run) branchOn(test ir.Expr, s *ast.IfStatement) {
	x.If(test, func() { x.statement(s.Consequent, "") }, func() { x.statement(s.Alternate, "") })
}

func (x *run) initialise(bindings []*ast.Binding) {
	for _, binding := range bindings {
		if binding.Initializer != nil {
			x.Set(x.variable(x.nameOf(binding.Target)), x.eval(binding.Initializer))
		}
	}
}

func (x *run) within(t target, code func()) {
	x.targets = append(x.targets, t)
	code()
	x.targets = x.targets[:len(x.targets)-1]
}

func (x *run) jump(s *ast.BranchStatement) {
	continues := s.Token.String() == "continue"
	for _, t := range slices.Backward(x.targets) {
		switch {
		case s.Label == nil && t.onlyByName, s.Label != nil && s.Label.Name.String() != t.name, continues && t.next == nil:
		case continues:
			x.Exit(t.next)
			return
		default:
			x.Exit(t.end)
			return
		}
	}
	x.Refuse("its %s leads nowhere", s.Token)
}

func (x *run) loop(statement ast.Statement, label string) {
	var test, advance ast.Expression
	var body ast.Statement
	skipsTest := false
	switch s := statement.(type) {
	case *ast.ForInStatement:
		x.forIn(s, label)
		return
	case *ast.WhileStatement:
		test, body = s.Test, s.Body
	case *ast.DoWhileStatement:
		test, body, skipsTest = s.Test, s.Body, true
	case *ast.ForStatement:
		test, advance, body = s.Test, s.Update, s.Body
		switch start := s.Initializer.(type) {
		case nil:
		case *ast.ForLoopInitializerExpression:
			x.eval(start.Expression)
		case *ast.ForLoopInitializerVarDeclList:
			x.initialise(start.List)
		default:
			x.Refuse("it declares a loop's variable with let or const")
		}
	}
	x.Loop(func() ir.Expr {
		if test == nil || skipsTest {
			skipsTest = false
			return ir.Bool(true)
		}
		if x.dataDecides(test) {
			x.repeat(test, advance, body, label)
			return ir.Bool(false)
		}
		return x.condition(test)
	}, func(end, next *symexec.Label) {
		x.within(target{name: label, end: end, next: next}, func() { x.statement(body, "") })
	}, func() { x.evalOr(advance, val{}) })
}

func (x *run) forIn(s *ast.ForInStatement, label string) {
	var name string
	switch into := s.Into.(type) {
	case *ast.ForIntoVar:
		name = x.nameOf(into.Binding.Target)
	case *ast.ForIntoExpression:
		name = x.nameOf(into.Expression)
	default:
		x.Refuse("it declares a loop's variable with let or const")
	}
	v := x.eval(s.Source)
	source, isOnly := v.Only()
	o, isObject := source.Tag.(*object)
	if !isOnly || !isObject || o.isGrown {
		x.forInData(v, name, s, label)
		return
	}
	keys, turn := x.fixedKeys(o), -1
	if !o.isArray && slices.ContainsFunc(keys, func(key string) bool { _, err := strconv.Atoi(key); return err == nil }) {
		x.Refuse("it loops over numeric keys, whose order depends on the engine's version")
	}
	x.Loop(func() ir.Expr { turn++; return ir.Bool(turn < len(keys)) }, func(end, next *symexec.Label) {
		x.Set(x.variable(name), textOf(ir.Text(keys[turn])))
		x.within(target{name: label, end: end, next: next}, func() { x.statement(s.Body, "") })
	}, nil)
}

// switchOn runs each group of cases for the rows that match it, and for those that fall through to it.
func (x *run) switchOn(s *ast.SwitchStatement, label string) {
	subject := x.eval(s.Discriminant)
	matches, listed := make([]ir.Expr, len(s.Body)), ir.Expr(ir.Bool(false))
	var seen []val
	for i, clause := range s.Body {
		if clause.Test == nil {
			continue
		}
		candidate := x.eval(clause.Test)
		matches[i] = x.equals(subject, candidate, true)
		// A row that an earlier case took has left or fallen through, unless the default lies between.
		if s.Default >= 0 && i > s.Default || slices.ContainsFunc(seen, func(v val) bool { return !ir.IsBool(x.equals(v, candidate, true), false) }) {
			matches[i] = ir.And(x.Not(listed), matches[i])
		}
		listed, seen = x.Name("is_listed", ir.Or(listed, matches[i])), append(seen, candidate)
	}
	if s.Default >= 0 {
		matches[s.Default] = x.Not(listed)
	}
	x.Block(func(end *symexec.Label) {
		x.within(target{name: label, end: end}, func() {
			runs := ir.Expr(ir.Bool(false))
			for i, clause := range s.Body {
				if runs = ir.Or(runs, matches[i]); len(clause.Consequent) == 0 {
					continue
				}
				if i == s.Default && i == len(s.Body)-1 && allLeave(s.Body[:i]) {
					runs = ir.Bool(true)
				}
				x.If(runs, func() { x.statements(clause.Consequent) }, nil)
				if leaves(clause.Consequent) {
					runs = ir.Bool(false)
				}
			}
		})
	})
}

func leaves(statements []ast.Statement) bool {
	switch last := statements[len(statements)-1].(type) {
	case *ast.BranchStatement, *ast.ReturnStatement:
		return true
	case *ast.BlockStatement:
		return len(last.List) > 0 && leaves(last.List)
	}
	return false
}

func allLeave(clauses []*ast.CaseStatement) bool {
	return !slices.ContainsFunc(clauses, func(c *ast.CaseStatement) bool { return len(c.Consequent) > 0 && !leaves(c.Consequent) })
}

var mathMembers = strings.Fields("E LN2 LN10 PI SQRT2 abs acos asin atan atan2 ceil cos exp floor log max min pow random round sin sqrt tan")

// withMath runs a block in which the members of Math need no prefix.
func (x *run) withMath(s *ast.WithStatement) {
	if f, ok := x.eval(s.Object).Only(); !ok || f.Tag != builtin("Math") {
		x.Refuse("it has a with block for another object than Math")
	}
	block := &scope{names: map[string]bool{}, outer: x.scope, depth: x.Depth()}
	for _, name := range mathMembers {
		block.names[name] = true
		x.Set(cell(block, name), x.builtinMember("Math."+name))
	}
	x.scope = block
	x.statement(s.Body, "")
	if x.scope = block.outer; !block.isCaptured {
		x.Forget(block)
	}
}
