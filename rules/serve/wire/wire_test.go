package wire

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

func TestEveryTypeOfTheContractCanCross(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var visit func(at reflect.Type, path string)
	visit = func(at reflect.Type, path string) {
		if seen[at] {
			return
		}
		seen[at] = true
		switch kind := at.Kind(); {
		case at == columnRefType, at == reflect.TypeFor[ir.Routines]():
		case kind == reflect.Struct:
			for field := range at.Fields() {
				visit(field.Type, at.String()+"."+field.Name)
			}
		case kind == reflect.Map:
			visit(at.Key(), path)
			visit(at.Elem(), path)
		case kind == reflect.Pointer, kind == reflect.Slice:
			visit(at.Elem(), path)
		case at == reflect.TypeFor[ir.Expr](), at == reflect.TypeFor[ir.Relation](), path == "ir.Option.Value":
		case kind != reflect.String && kind != reflect.Bool && !reflect.Zero(at).CanInt() && !reflect.Zero(at).CanUint():
			t.Errorf("%s is a %s, which cannot cross to a pack", path, at)
		}
	}
	visit(reflect.TypeFor[Request](), "")
	visit(reflect.TypeFor[Answer](), "")
	for _, held := range dynamic {
		visit(held, "")
	}
}

func TestEveryNodeIsListed(t *testing.T) {
	files, _ := filepath.Glob("../../../generator/ir/*.go")
	nodes := 0
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && (method.Name.Name == "exprType" || method.Name.Name == "isRelation") {
				nodes++
				if node := "*ir." + method.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident).Name; dynamic[node] == nil {
					t.Errorf("add %s to dynamic", node)
				}
			}
		}
	}
	if nodes == 0 {
		t.Error("found no node")
	}
}

// call sends a flow to a rule and takes its answer, which tamper may first change.
func call(flow *rules.Flow, rule func(*rules.Flow), tamper func(*Message)) error {
	host, pack := Graph{Codes: KnownCodes()}, Graph{Codes: map[string]*diag.Code{}}
	var arrived Request
	request, err := host.Encode(&Request{Flow: flow})
	if err := errors.Join(err, pack.Decode(request, &arrived)); err != nil {
		return err
	}
	rule(arrived.Flow)
	answer, err := pack.Encode(&Answer{})
	if err != nil {
		return err
	}
	tamper(&answer)
	return host.Decode(answer, &Answer{})
}

func newFlow() *rules.Flow {
	parameter := &ir.Parameter{Name: "DAY"}
	step := &rules.Step{
		Settings:  rules.NewSettings(&rules.Element{Children: []*rules.Element{{Name: "read", Text: "\xff"}, {Name: "unread", Text: "x"}}}),
		Variables: rules.Variables{"DAY": {{Text: "1", Variable: "DAY", Parameter: parameter}}},
	}
	step.Values.Notes = &diag.Notes{}
	return &rules.Flow{Step: step, Input: ir.Stream{Rows: ir.OneRow()}.Add("id", ir.Value{Expr: ir.Whole(1)})}
}

func TestAnAnswerKeepsPointersAndChanges(t *testing.T) {
	flow := newFlow()
	input, notes := flow.Input, flow.Values.Notes
	err := call(flow, func(f *rules.Flow) {
		day, _ := f.Variables.Expand("${DAY}")
		f.Note(diag.AssumedOrder, day)
		f.Emit(f.Input.Add("text", ir.Value{Expr: ir.Text(f.Settings.Text("read"))}))
	}, func(*Message) {})
	if err != nil {
		t.Fatal(err)
	}
	out := flow.Result.Outputs[0].Stream
	if extend := out.Rows.(*ir.Extend); extend.Input != input.Rows || out.Fields[0].Column != input.Fields[0].Column ||
		extend.Bindings[0].Column != out.Fields[1].Column || extend.Bindings[0].Value.(*ir.Literal).Text != "\xff" {
		t.Errorf("the output is\n%s", ir.Dump(out.Rows))
	}
	if unread := flow.Settings.Unread(); len(unread) != 1 || unread[0] != "unread" {
		t.Errorf("the unread settings are %q", unread)
	}
	if len(*notes) != 1 || (*notes)[0].Code != diag.AssumedOrder || !flow.Variables["DAY"][0].Parameter.Fixed {
		t.Errorf("the notes are %v, and the parameter is %v", *notes, flow.Variables["DAY"][0].Parameter)
	}
}

func TestFaultyAnswersAreRefused(t *testing.T) {
	emit := func(f *rules.Flow) { f.Emit(f.Input.Where(ir.Bool(false))) }
	for want, c := range map[string]struct {
		rule   func(*rules.Flow)
		tamper func(*Message)
	}{
		"changed a ir.Column": {func(f *rules.Flow) { f.Input.Fields[0].Column.Name = "other" }, func(*Message) {}},
		"contains itself": {func(f *rules.Flow) {
			loop := &ir.Filter{}
			loop.Input = loop
			f.Emit(ir.Stream{Rows: loop})
		}, func(*Message) {}},
		"float64 cannot cross": {func(f *rules.Flow) {
			f.Emit(f.Input.Where(ir.CallMacro("m", ir.Type{}).With("n", 1.5)))
		}, func(*Message) {}},
		"knows the field Novel of ir.Filter": {emit, func(m *Message) { m.Objects[0].Fields[0] = "Novel" }},
		"knows the type *ir.Novel":           {emit, func(m *Message) { m.Objects[0].Items[0].Text = "*ir.Novel" }},
		"another shape":                      {emit, func(m *Message) { m.Objects = nil }},
	} {
		if err := call(newFlow(), c.rule, c.tamper); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
