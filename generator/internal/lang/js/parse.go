package js

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
)

const (
	longestScript = 1 << 20
	// deepestTree keeps the executor, which recurses, within the stack.
	deepestTree = 2000
)

// program is one parsed script.
type program struct {
	*ast.Program
	// title says which script a gap is in, and is empty for the row's.
	title string
}

func (p *program) locate(err error) error {
	if err == nil || p == nil || p.title == "" {
		return err
	}
	return fmt.Errorf("%s, %w", p.title, err)
}

// usage is what the scripts do with names, wherever they do it.
type usage struct {
	read, called, assigned, members, variables, pushedTo map[string]bool
	// writes counts the places that set each variable, by an assignment or in any other way.
	writes    map[string]int
	functions map[*ast.FunctionLiteral]bool
}

func newUsage() usage {
	return usage{
		read: map[string]bool{}, called: map[string]bool{}, assigned: map[string]bool{}, members: map[string]bool{}, variables: map[string]bool{},
		pushedTo: map[string]bool{}, writes: map[string]int{}, functions: map[*ast.FunctionLiteral]bool{},
	}
}

// extensions are Rhino's additions to the language, which the parser rejects.
var extensions = []struct {
	pattern *regexp.Regexp
	name    string
}{
	{regexp.MustCompile(`\bfor\s+each\b`), "a for each loop"},
	{regexp.MustCompile(`\bnew\s+XML\b|=\s*<\w|\.@\w`), "XML (E4X)"},
}

func (s *Script) parse(title, text string) (*program, error) {
	p := &program{title: title}
	if len(text) > longestScript {
		return nil, p.locate(symexec.TooLarge.Gapf("the script has more than %d bytes", longestScript))
	}
	var err error
	if p.Program, err = parser.ParseFile(nil, "", text, parser.IgnoreRegExpErrors, parser.WithDisableSourceMaps); err != nil {
		return nil, p.locate(syntaxGap(text, err))
	}
	if !s.usage.visit(reflect.ValueOf(p.Body), 0) {
		return nil, p.locate(symexec.TooLarge.Gapf("the script is nested too deeply"))
	}
	return p, nil
}

func syntaxGap(text string, err error) error {
	line, reason := 1, err.Error()
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		line, reason = list[0].File.Position(list[0].Offset).Line, list[0].Message
	}
	for _, extension := range extensions {
		if extension.pattern.MatchString(text) {
			return diag.Construct.Gapf("line %d: it uses %s", line, extension.name)
		}
	}
	return diag.Construct.Gapf("line %d: the script cannot be read: %s", line, reason)
}

// visit records the names in a tree, which has no walker of its own. It reports whether the tree is shallow enough.
func (u usage) visit(node reflect.Value, depth int) bool {
	ok := depth < deepestTree
	switch node.Kind() {
	case reflect.Interface:
		return node.IsNil() || u.visit(node.Elem(), depth)
	case reflect.Pointer:
		if node.IsNil() || !ok {
			return ok
		}
		u.record(node.Interface())
		return u.visit(node.Elem(), depth+1)
	case reflect.Slice:
		for i := 0; ok && i < node.Len(); i++ {
			ok = u.visit(node.Index(i), depth)
		}
	case reflect.Struct:
		for i := 0; ok && i < node.NumField(); i++ {
			// A declaration list repeats what the body holds.
			if field := node.Type().Field(i); field.IsExported() && field.Name != "DeclarationList" {
				ok = u.visit(node.Field(i), depth)
			}
		}
	}
	return ok
}

func (u usage) record(node any) {
	mark := func(names map[string]bool, e any) {
		if identifier, ok := e.(*ast.Identifier); ok {
			names[identifier.Name.String()] = true
		}
	}
	write := func(target any) {
		if identifier, ok := target.(*ast.Identifier); ok {
			u.writes[identifier.Name.String()]++
		}
	}
	switch n := node.(type) {
	case *ast.Identifier:
		mark(u.read, n)
	case *ast.CallExpression:
		mark(u.called, n.Callee)
		if callee, ok := n.Callee.(*ast.Identifier); ok && callee.Name == "setVariable" && len(n.ArgumentList) > 0 {
			if name, ok := n.ArgumentList[0].(*ast.StringLiteral); ok {
				u.variables[name.Value.String()] = true
			}
		}
	case *ast.NewExpression:
		mark(u.called, n.Callee)
	case *ast.AssignExpression:
		mark(u.assigned, n.Left)
		write(n.Left)
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT {
			write(n.Operand)
		}
	case *ast.Binding:
		if n.Initializer != nil {
			write(n.Target)
		}
	case *ast.ForIntoVar:
		write(n.Binding.Target)
	case *ast.ForIntoExpression:
		write(n.Expression)
	case *ast.FunctionLiteral:
		u.functions[n] = true
	case *ast.DotExpression:
		u.members[n.Identifier.Name.String()] = true
		if n.Identifier.Name == "push" {
			mark(u.pushedTo, n.Left)
		}
	}
}

func (u usage) hasMember(names ...string) bool {
	for _, name := range names {
		if u.members[name] {
			return true
		}
	}
	return false
}

// SetVariables lists those of Kettle's variables that the scripts name in a call of setVariable.
func (s *Script) SetVariables() []string { return slices.Sorted(maps.Keys(s.usage.variables)) }
