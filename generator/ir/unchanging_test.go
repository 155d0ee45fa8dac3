package ir_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

const module = "github.com/ekos-gen/ekos-gen"

// TestNoCodeChangesANode reads the source of the whole generator. A function may fill in the fields of a node that it has
// just made, or of its own copy of one. Any other write to a node would reach everything else that shares it.
func TestNoCodeChangesANode(t *testing.T) {
	for _, change := range findChanges(t, module+"/generator/...", module+"/rules/...", module+"/cmd/...") {
		t.Errorf("%s changes a node that it has not made: copy the node, or use an ir.Rewriter", change)
	}
}

func TestChangesAreFound(t *testing.T) {
	var found []string
	for _, change := range findChanges(t, "./testdata/changes") {
		found = append(found, change.function)
	}
	want := []string{"field", "whole", "nested", "operand", "operandOfCopy", "address", "sorted", "reassigned", "embedded", "handedOut"}
	if !slices.Equal(found, want) {
		t.Errorf("found %q, want %q", found, want)
	}
}

type change struct {
	at       token.Position
	function string
}

func (c change) String() string { return fmt.Sprintf("%s: %s", c.at, c.function) }

// source is the functions of some packages, by their full names.
type source map[string]*function

type function struct {
	*ast.FuncDecl
	*types.Info
	all source
}

// builders make one node over several calls, and are not checked. The SQL binder adds keys, conditions and columns to the
// nodes of a query as it meets them, and hands out none before the query is whole. A scan of a table whose columns are
// not known gains those that its own step asks for.
var builders = regexp.MustCompile(`/lang/sql/internal/bind\.|/ir\.Scan\)\.Column$`)

var changesInPlace = regexp.MustCompile(`^(copy|clear|sort\.\w+|slices\.(Sort(Stable)?|Delete|Compact|Reverse|Insert|Replace)(Func)?)$`)

func findChanges(t *testing.T, patterns ...string) (changes []change) {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load:", err)
	}
	all, inOrder := source{}, []*function{}
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			for _, declaration := range file.Decls {
				if declared, ok := declaration.(*ast.FuncDecl); ok && declared.Body != nil {
					f := &function{declared, pkg.TypesInfo, all}
					name := f.Defs[declared.Name].(*types.Func).FullName()
					if all[name] = f; !builders.MatchString(name) {
						inOrder = append(inOrder, f)
					}
				}
			}
		}
	}
	for _, f := range inOrder {
		for _, place := range f.writtenPlaces() {
			if f.isShared(place, false) {
				changes = append(changes, change{loaded[0].Fset.Position(place.Pos()), f.Name.Name})
			}
		}
	}
	return changes
}

// writtenPlaces lists what a function assigns to, takes the address of, or has a library reorder.
func (f *function) writtenPlaces() (places []ast.Expr) {
	for node := range ast.Preorder(f.Body) {
		switch n := node.(type) {
		case *ast.AssignStmt:
			places = append(places, n.Lhs...)
		case *ast.IncDecStmt:
			places = append(places, n.X)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				places = append(places, n.X)
			}
		case *ast.CallExpr:
			if changesInPlace.MatchString(types.ExprString(n.Fun)) {
				places = append(places, &ast.IndexExpr{X: n.Args[0]})
			}
		}
	}
	return places
}

// isShared reports whether a place lies in a node that the function has not made. A copy of a node still shares its
// lists, so isItem tells whether the way to the place leads through one.
func (f *function) isShared(place ast.Expr, isItem bool) bool {
	switch e := ast.Unparen(place).(type) {
	case *ast.IndexExpr:
		return f.isShared(e.X, true)
	case *ast.SliceExpr:
		return f.isShared(e.X, isItem)
	case *ast.StarExpr:
		return isNode(f.TypeOf(e)) && !f.isNew(e.X)
	case *ast.SelectorExpr:
		selection := f.Selections[e]
		if selection == nil {
			return false
		}
		holder, path := selection.Recv(), selection.Index()
		for _, i := range path[:len(path)-1] {
			holder = pointee(holder).Underlying().(*types.Struct).Field(i).Type()
		}
		if isPointer := holder != pointee(holder); isNode(pointee(holder)) && (isPointer || isItem) {
			return len(path) > 1 && isPointer || !f.isNew(e.X)
		} else if isPointer {
			return false
		}
		return f.isShared(e.X, isItem)
	}
	return false
}

// isNew reports whether an expression is sure to give a node that nothing outside the function knows of.
func (f *function) isNew(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return true
	case *ast.UnaryExpr:
		name, isCopy := e.X.(*ast.Ident)
		return isCopy && isNode(f.TypeOf(name)) || f.isNew(e.X)
	case *ast.CallExpr:
		callee := typeutil.StaticCallee(f.Info, e)
		return callee != nil && f.all[callee.FullName()] != f && f.all[callee.FullName()].isConstructor()
	case *ast.Ident:
		values := f.valuesOf(f.ObjectOf(e))
		return len(values) > 0 && !slices.ContainsFunc(values, func(value ast.Expr) bool { return !f.isNew(value) })
	}
	return false
}

// valuesOf lists what a variable is given. It returns nothing for one that has not been declared with :=, such as a parameter.
func (f *function) valuesOf(variable types.Object) (values []ast.Expr) {
	isDeclared := false
	for node := range ast.Preorder(f.Body) {
		assignment, ok := node.(*ast.AssignStmt)
		for i := 0; ok && i < len(assignment.Lhs); i++ {
			if name, ok := assignment.Lhs[i].(*ast.Ident); ok && f.ObjectOf(name) == variable {
				isDeclared = isDeclared || f.Defs[name] != nil
				values = append(values, assignment.Rhs[min(i, len(assignment.Rhs)-1)])
			}
		}
	}
	if !isDeclared {
		return nil
	}
	return values
}

// isConstructor reports whether a function returns one node, which is new and which it hands to nothing else.
func (f *function) isConstructor() bool {
	if f == nil || f.Type.Results.NumFields() != 1 {
		return false
	}
	result, ok := f.Body.List[len(f.Body.List)-1].(*ast.ReturnStmt)
	if !ok || len(result.Results) != 1 || !f.isNew(result.Results[0]) {
		return false
	}
	name, _ := result.Results[0].(*ast.Ident)
	otherUses := 0
	ast.Inspect(f.Body, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncLit:
			return name != nil
		case *ast.SelectorExpr:
			return false
		case *ast.ReturnStmt:
			ok = ok && len(n.Results) == 1 && f.isNew(n.Results[0])
			return false
		case *ast.Ident:
			if name != nil && f.Uses[n] == f.Uses[name] {
				otherUses++
			}
		}
		return true
	})
	return ok && otherUses == 0
}

func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// isNode holds for the expressions and the relations, and for the other types of the IR that they or a step's result point to.
func isNode(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Pkg().Path() != module+"/generator/ir" {
		return false
	}
	return slices.Contains([]string{"Write", "Assert", "History", "Batch", "Frame", "FormatChoice", "HandwrittenInput"}, named.Obj().Name()) ||
		slices.ContainsFunc(slices.Collect(named.Methods()), func(m *types.Func) bool { return m.Name() == "exprType" || m.Name() == "isRelation" })
}
